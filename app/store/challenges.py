"""Challenges, and the groups that play them: each challenge is one round of its group."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, exists, func, insert, or_, select, update

from app.store.schema import challenge_groups as groups
from app.store.schema import challengers, challenges
from app.store.transaction import Row, Tx

# How a race stands. It is empty for a round that each plays in their own time.
Phase = Literal["", "lobby", "countdown", "running", "over"]
BEFORE_THE_START = ("lobby", "countdown")


class Options(NamedTuple):
    """What a group's maker has chosen for it."""

    title: str = ""
    maker_watches: int = 0
    maker_deals: int = 0
    hides_ranking: int = 0


class Challenge(NamedTuple):
    code: str
    group_id: int
    round: int
    game: str
    deal: str
    level: str
    made_at: float
    starter: int | None
    starter_here_at: float | None
    starts_at: float | None
    ended_at: float | None
    maker_watched: int
    # The rest are its group's.
    maker_id: int | None
    version: int
    options: Options

    @property
    def is_race(self) -> bool:
        return self.starter is not None

    def phase(self, now: float) -> Phase:
        if not self.is_race:
            return ""
        if self.starts_at is None:
            return "lobby"
        return "over" if self.ended_at else "countdown" if now < self.starts_at else "running"

    def is_dealt(self, now: float) -> bool:
        """Whether anyone may know the deal's number. A race keeps it secret until it starts."""
        return self.phase(now) not in BEFORE_THE_START


class Challenger(NamedTuple):
    player_id: int
    number: int
    name: str
    removed: int
    shares_dailies: int | None

    @property
    def was_told(self) -> bool:
        """Whether they know that the group can see their dailies, and the maker their sums."""
        return self.shares_dailies is not None


WITH_GROUPS = challenges.join(groups)
COLUMNS = (
    *challenges.c[Challenge._fields[:-3]],
    *groups.c["maker_id", "version"],
    *groups.c[Options._fields],
)

_ALL = select(*COLUMNS).select_from(WITH_GROUPS)
_FIND = _ALL.where(challenges.c.code == bindparam("code"))
_FIND_MANY = _ALL.where(challenges.c.code.in_(bindparam("codes", expanding=True)))
_MADE = groups.c.maker_id == bindparam("player")
_MADE_ON = _ALL.where(
    _MADE, challenges.c.game == bindparam("game"), challenges.c.deal == bindparam("deal")
).order_by(groups.c.id)
_OF_GROUP = challenges.c.group_id == bindparam("group")
_ROUNDS = _ALL.where(_OF_GROUP).order_by(challenges.c.round)
_CODES = select(challenges.c.code).where(_OF_GROUP).order_by(challenges.c.round)
_ADD = insert(challenges)
_CHANGE = update(challenges).where(challenges.c.code == bindparam("challenge"))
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
_later = challenges.alias("later")
_LATEST_ROUNDS = (
    _ALL.where(
        groups.c.id.in_(
            select(challengers.c.group_id)
            .where(_THEIRS, challengers.c.removed == 0)
            .union(select(groups.c.id).where(_MADE))
        ),
        ~exists().where(_later.c.group_id == groups.c.id, _later.c.round > challenges.c.round),
    )
    .order_by(challenges.c.made_at.desc())
    .limit(bindparam("most"))
)
_LATEST_OF_LASTING = _LATEST_ROUNDS.where(
    or_(groups.c.title != "", groups.c.maker_watches == 1, challenges.c.round > 1)
)


def challenge_in(row: Row) -> Challenge:
    """Make a challenge of the values of `COLUMNS`."""
    own = len(Challenge._fields) - 1
    return Challenge._make((*row[:own], Options(*row[own:])))


def find(tx: Tx, code: str) -> Challenge | None:
    row = tx.first(_FIND, code=code)
    return challenge_in(row) if row else None


def find_many(tx: Tx, codes: list[str]) -> list[Challenge]:
    return list(map(challenge_in, tx.all(_FIND_MANY, codes=codes)))


def made_by(tx: Tx, player_id: int, game: str, deal: int) -> Challenge | None:
    row = tx.first(_MADE_ON, player=player_id, game=game, deal=str(deal))
    return challenge_in(row) if row else None


def rounds(tx: Tx, group_id: int) -> list[Challenge]:
    """Return a group's challenges, the first round first."""
    return list(map(challenge_in, tx.all(_ROUNDS, group=group_id)))


def codes(tx: Tx, group_id: int) -> list[str]:
    """Return the codes of a group's rounds, the first first."""
    return [row[0] for row in tx.all(_CODES, group=group_id)]


def latest_rounds(tx: Tx, player_id: int, most: int, *, lasting: bool) -> list[Challenge]:
    """Return the latest round of each of a player's groups, or only of the `lasting` ones.

    A lasting group has a name, a second round, or a maker who runs it.
    """
    query = _LATEST_OF_LASTING if lasting else _LATEST_ROUNDS
    return list(map(challenge_in, tx.all(query, player=player_id, most=most)))


def add(tx: Tx, code: str, **columns: object) -> None:
    tx.run(_ADD, code=code, **columns)


def change(tx: Tx, code: str, /, **columns: object) -> None:
    tx.run(_CHANGE, challenge=code, **columns)


def add_group(tx: Tx, maker_id: int) -> int:
    group_id: int = tx.value(_ADD_GROUP, maker_id=maker_id, arrivals=0, version=0)
    return group_id


def save_options(tx: Tx, group_id: int, options: Options) -> None:
    tx.run(_GROUP, group=group_id, **options._asdict())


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
    added = Challenger(player_id, number, name, removed=0, shares_dailies=1)
    tx.run(_ADD_MEMBER, group_id=group_id, **added._asdict())


def save_member(tx: Tx, group_id: int, player_id: int, changed: Challenger) -> None:
    tx.run(_SAVE_MEMBER, group=group_id, player=player_id, **changed._asdict())


def drop_member(tx: Tx, group_id: int, player_id: int) -> None:
    tx.run(_DROP_MEMBER, group=group_id, player=player_id)
