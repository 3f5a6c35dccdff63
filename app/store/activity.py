"""What goes on in a round between its results: who is in the lobby, and how each is doing.

None of this raises the group's version, so a move never waits for the group's lock.
"""

from typing import NamedTuple

from sqlalchemy import bindparam, exists, func, or_, select, update

from app.store.entries import ITS_GAME, OPENED
from app.store.schema import challengers, challenges, entries, games
from app.store.transaction import Tx


class Activity(NamedTuple):
    """A round's unfinished entries, summed up. The three sums are only for noticing a change."""

    progress: int = 0
    present: int = 0
    tried: int = 0
    moved_at: int = 0


_UNFINISHED = entries.c.score.is_(None)
_OF_CHALLENGE = entries.c.code == bindparam("challenge")
_WITH_GAMES = challenges.join(entries).outerjoin(games, ITS_GAME)
_ACTIVITY = (
    select(
        entries.c.code,
        func.sum(games.c.cards_left * entries.c.player_id),
        func.sum(entries.c.player_id).filter(entries.c.here_at > bindparam("since")),
        func.sum(func.length(entries.c.wrong_sums)),
        func.max(games.c.played_at),
    )
    .select_from(_WITH_GAMES)
    .where(entries.c.code.in_(bindparam("codes", expanding=True)), _UNFINISHED)
    .group_by(entries.c.code)
)
_ANY_RACER = (
    select(entries.c.player_id)
    .select_from(_WITH_GAMES)
    .where(_OF_CHALLENGE, _UNFINISHED, or_(entries.c.here_at.is_not(None), games.c.id.is_not(None)))
    .limit(1)
)
_CHANGE = update(entries).where(_OF_CHALLENGE)
_OF_PLAYERS = _CHANGE.where(entries.c.player_id.in_(bindparam("players", expanding=True)))
_OF_ABSENT = _CHANGE.where(entries.c.here_at <= bindparam("since"))
_OF_UNOPENED = _CHANGE.where(entries.c.seen < OPENED)
_BEGUN_BY_A_MEMBER = select(challengers.c.player_id).where(
    challengers.c.group_id == bindparam("group"),
    exists().where(
        games.c.player_id == challengers.c.player_id,
        games.c.game == bindparam("game"),
        games.c.deal == bindparam("deal"),
    ),
)


def of_rounds(tx: Tx, codes: list[str], present_since: float) -> dict[str, Activity]:
    rows = tx.all(_ACTIVITY, codes=codes, since=present_since)
    found = {code: Activity(*(int(fact or 0) for fact in facts)) for code, *facts in rows}
    return {code: found.get(code, Activity()) for code in codes}


def anyone_is_racing(tx: Tx, code: str) -> bool:
    """Whether anyone who was there at the start, or has begun since, has yet to finish."""
    return tx.first(_ANY_RACER, challenge=code) is not None


def is_begun_by_a_member(tx: Tx, group_id: int, game: str, deal: int) -> bool:
    return tx.first(_BEGUN_BY_A_MEMBER, group=group_id, game=game, deal=str(deal)) is not None


def mark_present(tx: Tx, code: str, player_ids: list[int], now: float) -> None:
    tx.run(_OF_PLAYERS, challenge=code, players=player_ids, here_at=now)


def forget_absent(tx: Tx, code: str, present_since: float) -> None:
    tx.run(_OF_ABSENT, challenge=code, since=present_since, here_at=None)


def stop_reminding(tx: Tx, code: str) -> None:
    """Stop telling the members that this round waits for them."""
    tx.run(_OF_UNOPENED, challenge=code, seen=OPENED)
