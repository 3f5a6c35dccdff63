"""Challenges, and the groups that play them: a rematch is the same group's next round."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, exists, func, insert, or_, select, update

from app.store.schema import challenge_groups as groups
from app.store.schema import challengers, challenges
from app.store.transaction import Tx


class Challenge(NamedTuple):
    code: str
    group_id: int
    round: int
    deal: str
    game: str
    maker_id: int | None
    version: int  # of the group


class Challenger(NamedTuple):
    player_id: int
    number: int
    name: str
    removed: int


WITH_GROUPS = challenges.join(groups)
COLUMNS = (*challenges.c[Challenge._fields[:4]], *groups.c[Challenge._fields[4:]])

_ALL = select(*COLUMNS).select_from(WITH_GROUPS)
_FIND = _ALL.where(challenges.c.code == bindparam("code"))
_MADE = groups.c.maker_id == bindparam("player")
_MADE_ON = _ALL.where(
    _MADE, groups.c.game == bindparam("game"), challenges.c.deal == bindparam("deal")
).order_by(groups.c.id)
_ROUNDS = _ALL.where(challenges.c.group_id == bindparam("group")).order_by(challenges.c.round)
_ADD = insert(challenges)
_ADD_GROUP = insert(groups).returning(groups.c.id)
_GROUP = update(groups).where(groups.c.id == bindparam("group"))
_TOUCH = _GROUP.values(version=groups.c.version + 1).returning(groups.c.version)
_LOCK = (
    select(groups.c.id)
    .where(groups.c.id.in_(bindparam("groups", expanding=True)))
    .order_by(groups.c.id)
    .with_for_update(key_share=True)
)
_ARRIVE = _GROUP.values(arrivals=groups.c.arrivals + 1).returning(groups.c.arrivals)
_GIVE_GROUPS = update(groups).where(_MADE, groups.c.id.in_(bindparam("groups", expanding=True)))
_DROP_UNSHARED = groups.delete().where(
    groups.c.id.in_(bindparam("groups", expanding=True)),
    or_(_MADE, groups.c.maker_id.is_(None)),
    ~exists().where(
        challengers.c.group_id == groups.c.id,
        challengers.c.player_id != bindparam("player"),
        challengers.c.removed == 0,
    ),
)

_IN_GROUP = challengers.c.group_id == bindparam("group")
_THEIRS = challengers.c.player_id == bindparam("player")
_MEMBERS = select(*challengers.c[Challenger._fields]).where(_IN_GROUP)
_MEMBER = _MEMBERS.where(_THEIRS)
_PRESENT = _MEMBERS.where(challengers.c.removed == 0).order_by(challengers.c.number)
_SIZE = select(func.count()).where(_IN_GROUP, challengers.c.removed == 0)
_GROUPS_OF = select(challengers.c.group_id).where(_THEIRS).union(select(groups.c.id).where(_MADE))
_ADD_MEMBER = insert(challengers)
_SAVE_MEMBER = update(challengers).where(_IN_GROUP, _THEIRS)
_DROP_MEMBER = challengers.delete().where(_IN_GROUP, _THEIRS)
_READMIT_MAKER = challengers.delete().where(
    _THEIRS,
    challengers.c.removed == 1,
    challengers.c.group_id.in_(select(groups.c.id).where(_MADE)),
)


def find(tx: Tx, code: str) -> Challenge | None:
    row = tx.first(_FIND, code=code)
    return Challenge(*row) if row else None


def made_by(tx: Tx, player_id: int, game: str, deal: int) -> Challenge | None:
    row = tx.first(_MADE_ON, player=player_id, game=game, deal=str(deal))
    return Challenge(*row) if row else None


def rounds(tx: Tx, group_id: int) -> list[Challenge]:
    """Return a group's challenges, the first round first."""
    return [Challenge(*row) for row in tx.all(_ROUNDS, group=group_id)]


def add(tx: Tx, code: str, group_id: int, number: int, deal: int) -> None:
    tx.run(_ADD, code=code, group_id=group_id, round=number, deal=str(deal))


def add_group(tx: Tx, game: str, maker_id: int) -> int:
    group_id: int = tx.value(_ADD_GROUP, game=game, maker_id=maker_id, arrivals=0, version=0)
    return group_id


def lock(tx: Tx, group_ids: Iterable[int]) -> None:
    """Lock groups before changing them or their entries. One fixed order avoids deadlocks."""
    if tx.has_many_writers:
        tx.all(_LOCK, groups=list(group_ids))


def touch(tx: Tx, group_id: int) -> int:
    """Raise the group's version, after a change that others can see, and return it."""
    version: int = tx.value(_TOUCH, group=group_id)
    return version


def groups_of(tx: Tx, player_id: int) -> set[int]:
    """Return the groups that the player made, is in, or was removed from."""
    return {row[0] for row in tx.all(_GROUPS_OF, player=player_id)}


def give_groups(tx: Tx, group_ids: list[int], to_player: int | None, from_player: int) -> None:
    """Make `to_player` the maker of those of these groups that `from_player` made."""
    tx.run(_GIVE_GROUPS, groups=group_ids, player=from_player, maker_id=to_player)


def readmit_maker(tx: Tx, player_id: int) -> None:
    """Undo the player's removal from any group that they made."""
    tx.run(_READMIT_MAKER, player=player_id)


def drop_unshared(tx: Tx, group_ids: Iterable[int], player_id: int) -> None:
    """Delete those of these groups that nobody else made or is in."""
    tx.run(_DROP_UNSHARED, groups=list(group_ids), player=player_id)


def member(tx: Tx, group_id: int, player_id: int) -> Challenger | None:
    row = tx.first(_MEMBER, group=group_id, player=player_id)
    return Challenger(*row) if row else None


def members(tx: Tx, group_id: int) -> list[Challenger]:
    """Return the members in order of arrival, without those who were removed."""
    return [Challenger(*row) for row in tx.all(_PRESENT, group=group_id)]


def size(tx: Tx, group_id: int) -> int:
    count: int = tx.value(_SIZE, group=group_id)
    return count


def add_member(tx: Tx, group_id: int, player_id: int, name: str) -> None:
    number = tx.value(_ARRIVE, group=group_id)
    tx.run(_ADD_MEMBER, group_id=group_id, **Challenger(player_id, number, name, 0)._asdict())


def save_member(tx: Tx, group_id: int, player_id: int, changed: Challenger) -> None:
    tx.run(_SAVE_MEMBER, group=group_id, player=player_id, **changed._asdict())


def drop_member(tx: Tx, group_id: int, player_id: int) -> None:
    tx.run(_DROP_MEMBER, group=group_id, player=player_id)
