"""Short codes, each of which leads to a group for a few hours."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, or_, select

from app.store.schema import invitations
from app.store.transaction import Tx


class Invitation(NamedTuple):
    group_id: int
    code: str
    expires_at: float


_OPEN = select(*invitations.c[Invitation._fields]).where(
    invitations.c.expires_at > bindparam("now")
)
_HAS_CODE = invitations.c.code == bindparam("code")
_OF_GROUP = invitations.c.group_id == bindparam("group")
_FIND = _OPEN.where(_HAS_CODE)
_FIND_OF_GROUP = _OPEN.where(_OF_GROUP)
_ADD = insert(invitations)
_DROP = invitations.delete().where(_OF_GROUP)
_MAKE_ROOM = invitations.delete().where(or_(_OF_GROUP, _HAS_CODE))


def find(tx: Tx, code: str, now: float) -> Invitation | None:
    """Return the invitation with this code, unless it has expired."""
    row = tx.first(_FIND, code=code, now=now)
    return Invitation(*row) if row else None


def of_group(tx: Tx, group_id: int, now: float) -> Invitation | None:
    row = tx.first(_FIND_OF_GROUP, group=group_id, now=now)
    return Invitation(*row) if row else None


def save(tx: Tx, invitation: Invitation) -> None:
    """Store an invitation, in place of its group's last one and of any expired one of its code."""
    tx.run(_MAKE_ROOM, group=invitation.group_id, code=invitation.code)
    tx.run(_ADD, **invitation._asdict())


def drop(tx: Tx, group_id: int) -> None:
    tx.run(_DROP, group=group_id)
