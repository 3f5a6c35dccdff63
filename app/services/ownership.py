"""The record is the player's: private links, resetting and deleting."""

import hmac

from app.engine.errors import Illegal
from app.services import rooms
from app.services.identity import add_player, find_player, hashed
from app.services.merging import merge
from app.store import players, stats, tables
from app.store.transaction import Tx


def _stored(key: str) -> str:
    # Keys share the tokens' table. The prefix keeps a key from ever working as a cookie.
    return hashed(f"link:{key}")


def private_key(tx: Tx, token: str, now: float, *, replace: bool = False) -> str:
    """Derived from the device's token, so it can be shown again though only its hash is stored."""
    player = find_player(tx, token) or add_player(tx, token, now)
    if replace:
        player = player._replace(links_replaced=player.links_replaced + 1)
        players.save(tx, player)
        players.drop_other_tokens(tx, player.id, hashed(token))
    salt = f"{player.id}:{player.links_replaced}"
    key = hmac.new(token.encode(), salt.encode(), "sha256").hexdigest()[:32]
    if players.find(tx, _stored(key)) is None:
        players.add_token(tx, player.id, _stored(key), now)
    return key


def open_record(tx: Tx, token: str, key: str, now: float) -> None:
    """This device joins the key's record, and brings along any games that it has."""
    owner, here = players.find(tx, _stored(key)), find_player(tx, token)
    if owner is None:
        raise Illegal("That link opens no record. It may have been replaced, or cut short.")
    if here is None:
        players.add_token(tx, owner.id, hashed(token), now)
    elif here.id != owner.id:
        merge(tx, owner, here)


def reset(tx: Tx, token: str) -> None:
    if player := find_player(tx, token):
        players.save(tx, player._replace(reset_place=player.latest_place))
        stats.clear(tx, player.id)
        tables.stop_counting(tx, player.id)


def delete(tx: Tx, token: str, now: float) -> None:
    player = find_player(tx, token)
    if player is None:
        return
    for code in {member.code for member in tables.memberships(tx, player.id) if not member.outcome}:
        room = rooms.load(tx, code)
        # After a merge, one player may hold two seats.
        while room.table.phase != "over" and (seat := room.seat_of(player.id)) is not None:
            play = room.play()
            play.do(seat, "leave")
            room = rooms.save(tx, room, play, now)
    # The others at a table keep their match, without this player's name.
    tables.forget_names(tx, player.id)
    players.delete(tx, player.id)
