"""What one device has yet to be told about a record: one thing at most."""

from typing import Literal

from sqlalchemy import bindparam, insert, select, update

from app.store.schema import notices, tokens
from app.store.transaction import Tx

# "apart" follows "signed out", once the device no longer wants to be told how to rejoin.
Kind = Literal["signed out", "apart", "joined"]

_FOR_DEVICE = notices.c.hash == bindparam("device")
_FIND = select(notices.c.details).where(_FOR_DEVICE, notices.c.kind == bindparam("of_kind"))
_ADD = insert(notices)
_CLEAR = notices.delete().where(_FOR_DEVICE)
_STAY_APART = (
    update(notices).where(_FOR_DEVICE, notices.c.kind == "signed out").values(kind="apart")
)
_GIVE = update(notices).where(notices.c.player_id == bindparam("player"))
_CLEAR_OWN_DEVICES = notices.delete().where(
    notices.c.player_id == bindparam("player"),
    notices.c.kind != "joined",
    notices.c.hash.in_(select(tokens.c.hash).where(tokens.c.player_id == bindparam("player"))),
)


def find(tx: Tx, token_hash: str, kind: Kind) -> str | None:
    """Return the details of the device's notice, if it has one of that kind."""
    details: str | None = tx.value(_FIND, device=token_hash, of_kind=kind)
    return details


def leave(tx: Tx, token_hash: str, player_id: int, kind: Kind, details: str = "") -> None:
    clear(tx, token_hash)
    tx.run(_ADD, hash=token_hash, player_id=player_id, kind=kind, details=details)


def clear(tx: Tx, token_hash: str) -> None:
    tx.run(_CLEAR, device=token_hash)


def stay_apart(tx: Tx, token_hash: str) -> None:
    tx.run(_STAY_APART, device=token_hash)


def hand_on(tx: Tx, old_hash: str, new_hash: str, new_player_id: int) -> None:
    """Moves a "signed out" notice to the device's new token, unless that leads to its record."""
    about = tx.value(_CLEAR.returning(notices.c.player_id), device=old_hash)
    if about not in (None, new_player_id):
        leave(tx, new_hash, about, "signed out")


def give(tx: Tx, to_player: int, from_player: int) -> None:
    """Hand a record's notices to another, once its tokens have been handed over.

    A device that the merge has brought back in is no longer signed out.
    """
    tx.run(_GIVE, player=from_player, player_id=to_player)
    tx.run(_CLEAR_OWN_DEVICES, player=to_player)
