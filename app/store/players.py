"""Players, and the tokens that their devices hold."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from app.store.schema import players, tokens
from app.store.transaction import Tx


class Player(NamedTuple):
    id: int
    latest_place: int = 0
    reset_place: int = 0
    preferences: str = "{}"


_FIND = (
    select(*players.c[Player._fields])
    .join_from(tokens, players)
    .where(tokens.c.hash == bindparam("hash"))
)
_ADD = insert(players).returning(players.c.id)
_ADD_TOKEN = insert(tokens)
_SAVE = update(players).where(players.c.id == bindparam("player"))


def find(tx: Tx, token_hash: str) -> Player | None:
    row = tx.first(_FIND, hash=token_hash)
    return Player(*row) if row else None


def add(tx: Tx, token_hash: str, now: float) -> Player:
    player_id = tx.value(_ADD, created_at=now, latest_place=0, reset_place=0, preferences="{}")
    tx.run(_ADD_TOKEN, hash=token_hash, player_id=player_id, created_at=now)
    return Player(player_id)


def save(tx: Tx, player: Player) -> None:
    values = player._asdict()
    tx.run(_SAVE, player=values.pop("id"), **values)
