"""Players, and the tokens that their devices hold."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from app.store.locks import lock
from app.store.schema import deletions, players, tokens
from app.store.transaction import Tx


class Player(NamedTuple):
    id: int
    latest_place: int = 0
    reset_place: int = 0
    preferences: str = "{}"
    links_replaced: int = 0


class Dates(NamedTuple):
    """When a record began and was last reset. A move that arrives late is compared with these."""

    created_at: float
    reset_at: float


class BeingMerged(Exception):
    """The record is closed until that player's merge has been finished."""

    def __init__(self, owner_id: int) -> None:
        self.owner_id = owner_id


_BY_ID = select(*players.c[Player._fields]).where(players.c.id == bindparam("player"))
_DATES = _BY_ID.with_only_columns(*players.c[Dates._fields])
_FIND = (
    select(*players.c[Player._fields], players.c.merging_into)
    .join_from(tokens, players)
    .where(tokens.c.hash == bindparam("hash"))
)
_FIND_TO_CHANGE = _FIND.with_for_update(of=players, key_share=True)
_HOLDING = (
    select(tokens.c.hash, *players.c[Player._fields])
    .join_from(tokens, players)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)))
)
_LOCK_ALL = (
    select(players.c.id)
    .where(players.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)
_KEEP = (
    select(players.c.id)
    .where(players.c.id == bindparam("player"))
    .with_for_update(read=True, key_share=True)
)
_ADD = insert(players).returning(players.c.id)
_ADD_TOKEN = insert(tokens)
_SAVE = update(players).where(players.c.id == bindparam("player"))
_DELETE = players.delete().where(players.c.id == bindparam("player"))
_THEIR_TOKENS = tokens.c.player_id == bindparam("player")
_GIVE_TOKENS = update(tokens).where(_THEIR_TOKENS)
_BEGIN_DELETING = insert(deletions)
_BEING_DELETED = select(deletions.c.player_id)
_DROP_OTHER_TOKENS = (
    tokens.delete()
    .where(_THEIR_TOKENS, tokens.c.hash != bindparam("kept"))
    .returning(tokens.c.hash)
)


def find(tx: Tx, token_hash: str) -> Player | None:
    """Find a token's player. A writing transaction locks them, or the right to create them."""
    row = tx.first(_FIND_TO_CHANGE if tx.writes else _FIND, hash=token_hash)
    if row is None and tx.writes and tx.has_many_writers:
        lock(tx, token_hash)
        # A locking read also finds nothing if the player that it waited for was merged away.
        while row is None and tx.first(_FIND, hash=token_hash):
            row = tx.first(_FIND_TO_CHANGE, hash=token_hash)
    if row and row[-1]:
        raise BeingMerged(row[-1])
    return Player(*row[:-1]) if row else None


def by_id(tx: Tx, player_id: int) -> Player:
    (row,) = tx.all(_BY_ID, player=player_id)
    return Player(*row)


def dates(tx: Tx, player_id: int) -> Dates:
    (row,) = tx.all(_DATES, player=player_id)
    return Dates(*row)


def save_dates(tx: Tx, player_id: int, changed: Dates) -> None:
    tx.run(_SAVE, player=player_id, **changed._asdict())


def lock_all(tx: Tx, player_ids: Iterable[int]) -> bool:
    """Lock these players, and return whether any exists. One fixed order avoids deadlocks."""
    return bool(tx.all(_LOCK_ALL, ids=list(player_ids)))


def holding(tx: Tx, token_hashes: list[str]) -> dict[str, Player]:
    """Find the players who hold these tokens, without locking or waiting for a merge."""
    return {row[0]: Player(*row[1:]) for row in tx.all(_HOLDING, hashes=token_hashes)}


def keep(tx: Tx, player_id: int) -> bool:
    """Keep a player from being deleted during this transaction. Return whether they exist."""
    return tx.first(_KEEP, player=player_id) is not None


def add(tx: Tx, token_hash: str, now: float) -> Player:
    player_id = tx.value(_ADD, created_at=now, latest_place=0, reset_place=0, preferences="{}")
    add_token(tx, player_id, token_hash, now)
    return Player(player_id)


def save(tx: Tx, player: Player) -> None:
    values = player._asdict()
    tx.run(_SAVE, player=values.pop("id"), **values)


def begin_deleting(tx: Tx, player_id: int) -> None:
    """Drop all of a player's tokens, and list the player as being deleted."""
    drop_other_tokens(tx, player_id, "")
    if not tx.first(_BEING_DELETED.where(deletions.c.player_id == player_id)):
        tx.run(_BEGIN_DELETING, player_id=player_id)


def being_deleted(tx: Tx) -> list[int]:
    return [row[0] for row in tx.all(_BEING_DELETED)]


def delete(tx: Tx, player_id: int) -> None:
    """Delete a player, with their tokens, games and figures."""
    tx.run(_DELETE, player=player_id)


def add_token(tx: Tx, player_id: int, token_hash: str, now: float) -> None:
    tx.run(_ADD_TOKEN, hash=token_hash, player_id=player_id, created_at=now)


def give_tokens(tx: Tx, to_player: int, from_player: int) -> None:
    tx.run(_GIVE_TOKENS, player=from_player, player_id=to_player)


def drop_other_tokens(tx: Tx, player_id: int, kept_hash: str) -> list[str]:
    """Drop all of a player's tokens but one, and return the hashes of those dropped."""
    return [row[0] for row in tx.all(_DROP_OTHER_TOKENS, player=player_id, kept=kept_hash)]
