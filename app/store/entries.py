"""Each member's place in one challenge, with their first ending on its deal."""

from typing import NamedTuple

from sqlalchemy import and_, bindparam, exists, func, insert, literal, or_, select, update

from app.store.challenges import COLUMNS, WITH_GROUPS, Challenge, challenge_in
from app.store.schema import challenge_groups as groups
from app.store.schema import challengers, challenges, entries, games
from app.store.transaction import Row, Tx

OPENED = 1  # as `seen`: the player knows of the challenge, but of none of its results
_FOLLOWED = 100  # Every page looks for news in this many of a player's latest entries.


class Finish(NamedTuple):
    game_id: int
    length: int
    cards_left: int
    hints: int
    undos: int
    restarts: int
    moves: int
    seconds: float | None
    rescued: int

    @property
    def outcome(self) -> str:
        return "lost" if self.cards_left else "won"

    @property
    def aids(self) -> int:
        return self.hints + self.undos + self.restarts

    @property
    def score(self) -> int:
        """The ranking as one number: fewer cards left, then fewer aids, then fewer moves."""
        return (self.cards_left * 10**5 + self.aids) * 10**5 + self.moves

    def score_in_race(self, arrived: int) -> int:
        """A race's ranking as one number: wins in their order of arrival, then fewer cards left.

        Whoever had hints before joining comes after those who cleared it with none.
        """
        return self.cards_left * 10**10 or bool(self.hints) * 10**9 + arrived


class Entry(NamedTuple):
    player_id: int
    number: int
    name: str
    joined_at: float
    seen: int
    arrived: int | None
    score: int | None
    here_at: float | None
    wrong_sums: str
    progress: int | None  # the cards left in their game now, once it has begun
    finish: Finish | None

    @property
    def awaits_rematch(self) -> bool:
        """Whether this is a rematch that they have neither played nor dismissed."""
        return not (self.seen or self.finish)


class Entered(NamedTuple):
    challenge: Challenge
    entry: Entry


_OWN = (
    entries.c.player_id,
    *challengers.c["number", "name"],
    *entries.c["joined_at", "seen", "arrived", "score", "here_at", "wrong_sums"],
    games.c.cards_left.label("progress"),
)
_OF_CHALLENGE = entries.c.code == bindparam("challenge")
_THEIRS = entries.c.player_id == bindparam("player")
_IN_GROUP = challenges.c.group_id == bindparam("group")
_ITS_MEMBER = and_(
    challengers.c.group_id == groups.c.id, challengers.c.player_id == entries.c.player_id
)
ITS_GAME = and_(
    games.c.player_id == entries.c.player_id,
    games.c.game == challenges.c.game,
    games.c.deal == challenges.c.deal,
    games.c.attempt == 0,
)
_JOINED = WITH_GROUPS.join(entries).join(challengers, _ITS_MEMBER).outerjoin(games, ITS_GAME)
_ENTRIES = select(*_OWN, *entries.c[Finish._fields]).select_from(_JOINED)
_BEST_FIRST = _ENTRIES.where(_OF_CHALLENGE).order_by(
    entries.c.score.nulls_last(), challengers.c.number
)
_ONE = _ENTRIES.where(_OF_CHALLENGE, _THEIRS)
_ENTERED = (
    _ENTRIES.add_columns(*COLUMNS)
    .where(_THEIRS)
    .order_by(entries.c.joined_at.desc(), challenges.c.round.desc())
)
_ON_DEAL = _ENTERED.where(
    challenges.c.game == bindparam("game"), challenges.c.deal == bindparam("deal")
)
_OF_PLAYER_IN_GROUP = _ENTERED.where(_IN_GROUP)
_PAGE = _ENTERED.limit(bindparam("most")).offset(bindparam("first"))

_others = entries.alias("others")
_BESIDE = _others.c.code == entries.c.code
_IS_UNSEEN = and_(_BESIDE, _others.c.arrived > entries.c.seen)
_FOLLOWS = or_(
    and_(entries.c.score.is_not(None), groups.c.hides_ranking == 0),
    groups.c.maker_id == entries.c.player_id,
)
_LATEST = (
    select(_others.c.code)
    .where(_others.c.player_id == bindparam("player"))
    .order_by(_others.c.joined_at.desc())
    .limit(_FOLLOWED)
)
_WITH_NEWS = (
    _ENTERED.where(entries.c.code.in_(_LATEST))
    .where(or_(entries.c.seen == 0, and_(_FOLLOWS, exists().where(_IS_UNSEEN))))
    .order_by(None)
    .order_by(entries.c.seen == 0, entries.c.joined_at.desc())
    .limit(1)
)
_FRESH = _ENTRIES.where(_OF_CHALLENGE, entries.c.arrived > bindparam("since"), ~_THEIRS).order_by(
    entries.c.arrived
)
_COUNTS = select(
    func.count(), func.count(entries.c.score).filter(entries.c.score < bindparam("than"))
).where(_OF_CHALLENGE)
_BEST = select(func.min(_others.c.score)).where(_others.c.code == challenges.c.code)
_HAS_RIVAL = and_(_BESIDE, _others.c.score.is_not(None), _others.c.player_id != entries.c.player_id)
_FIRST_PLACES = (
    select(entries.c.player_id, func.count())
    .join_from(challenges, entries)
    .where(_IN_GROUP, entries.c.score == _BEST.scalar_subquery())
    .where(or_(entries.c.cards_left == 0, exists().where(_HAS_RIVAL)))
    .group_by(entries.c.player_id)
)

_ADD = insert(entries)
_ADD_GROUP = _ADD.from_select(
    ["code", "player_id", "joined_at", "seen"],
    select(
        bindparam("challenge", type_=entries.c.code.type),
        challengers.c.player_id,
        bindparam("now", type_=entries.c.joined_at.type),
        literal(0),
    ).where(challengers.c.group_id == bindparam("group"), challengers.c.removed == 0),
)
_SAVE = update(entries).where(_OF_CHALLENGE, _THEIRS)
_SEE = _SAVE.where(entries.c.seen < bindparam("version")).values(seen=bindparam("version"))
_OF_GROUP = entries.c.code.in_(select(challenges.c.code).where(_IN_GROUP))
_DROP = entries.delete().where(_THEIRS, _OF_GROUP)
_DROP_IF_OVERTAKEN = entries.delete().where(
    _OF_GROUP,
    entries.c.player_id == bindparam("heir"),
    exists().where(
        _BESIDE,
        _others.c.player_id == bindparam("player"),
        _others.c.score.is_not(None),
        or_(entries.c.score.is_(None), _others.c.arrived < entries.c.arrived),
    ),
)
_GIVE = update(entries).where(
    _THEIRS, _OF_GROUP, ~exists().where(_BESIDE, _others.c.player_id == bindparam("heir"))
)


def _entry(row: Row) -> Entry:
    own, finish = row[: len(_OWN)], row[len(_OWN) : len(_OWN) + len(Finish._fields)]
    return Entry._make((*own, Finish(*finish) if finish[0] else None))


def _entered(row: Row) -> Entered:
    return Entered(challenge_in(row[-len(COLUMNS) :]), _entry(row))


def best_first(tx: Tx, code: str) -> list[Entry]:
    return list(map(_entry, tx.all(_BEST_FIRST, challenge=code)))


def find(tx: Tx, code: str, player_id: int) -> Entry | None:
    row = tx.first(_ONE, challenge=code, player=player_id)
    return _entry(row) if row else None


def of_player(tx: Tx, player_id: int, first: int = 0, most: int = 2**31 - 1) -> list[Entered]:
    """Return a page of the player's entries, the latest first."""
    return list(map(_entered, tx.all(_PAGE, player=player_id, first=first, most=most)))


def on_deal(tx: Tx, player_id: int, game: str, deal: int) -> list[Entered]:
    return list(map(_entered, tx.all(_ON_DEAL, player=player_id, game=game, deal=str(deal))))


def in_group(tx: Tx, player_id: int, group_id: int) -> list[Entered]:
    return list(map(_entered, tx.all(_OF_PLAYER_IN_GROUP, player=player_id, group=group_id)))


def with_news(tx: Tx, player_id: int) -> Entered | None:
    """Return one of the player's entries that has news, if any has.

    Unseen results come first, where they have finished or are the maker; then a rematch to play.
    """
    row = tx.first(_WITH_NEWS, player=player_id)
    return _entered(row) if row else None


def results_since(tx: Tx, entered: Entered, version: int) -> list[Entry]:
    """Return the other players' results that arrived after this version of the group."""
    challenge, entry = entered
    rows = tx.all(_FRESH, challenge=challenge.code, player=entry.player_id, since=version)
    return list(map(_entry, rows))


def counts(tx: Tx, code: str, score: int) -> tuple[int, int]:
    """Count all of a challenge's entries, and those with a better score than this."""
    ((everyone, ahead),) = tx.all(_COUNTS, challenge=code, than=score)
    return everyone, ahead


def first_places(tx: Tx, group_id: int) -> dict[int, int]:
    """Count each player's first places in a group. A loss needs a finished rival to count."""
    return {row[0]: row[1] for row in tx.all(_FIRST_PLACES, group=group_id)}


def add(tx: Tx, code: str, player_id: int, now: float, seen: int) -> None:
    tx.run(_ADD, code=code, player_id=player_id, joined_at=now, seen=seen)


def add_whole_group(tx: Tx, code: str, group_id: int, now: float) -> None:
    tx.run(_ADD_GROUP, challenge=code, group=group_id, now=now)


def save_finish(
    tx: Tx, code: str, player_id: int, finish: Finish, score: int, arrived: int
) -> None:
    values = finish._asdict() | {"score": score, "arrived": arrived}
    tx.run(_SAVE, challenge=code, player=player_id, **values)


def save_wrong_sums(tx: Tx, code: str, player_id: int, wrong_sums: str) -> None:
    tx.run(_SAVE, challenge=code, player=player_id, wrong_sums=wrong_sums)


def mark_seen(tx: Tx, code: str, player_id: int, version: int) -> None:
    tx.run(_SEE, challenge=code, player=player_id, version=version)


def drop(tx: Tx, group_id: int, player_id: int) -> None:
    """Delete the player's entries in every round of the group."""
    tx.run(_DROP, group=group_id, player=player_id)


def give(tx: Tx, group_id: int, to_player: int, from_player: int) -> None:
    """Hand one player's entries to another.

    Where both have one, `to_player`'s is kept, unless `from_player`'s had a result first.
    """
    tx.run(_DROP_IF_OVERTAKEN, group=group_id, player=from_player, heir=to_player)
    tx.run(_GIVE, group=group_id, player=from_player, heir=to_player, player_id=to_player)
