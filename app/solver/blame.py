"""Judging the move that lost: what would have won, and whether the player could have known."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import Any, Literal, NamedTuple

from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser
from app.solver.general.chances import Chance, trial
from app.solver.general.hindsight import as_far_as_seen, is_all_known
from app.solver.general.steps import awaits_a_shuffle


class Blame(NamedTuple):
    cause: Literal["mistake", "bad luck", "unknown"]
    foresight: Phrase  # whether anyone could have known
    chances: tuple[Chance, Chance] | None = None  # of the move played, and of the better one


class Way(NamedTuple):
    """A way to keep the win."""

    plan: tuple[Move, ...]
    win: tuple[Move, ...]  # which begins with the plan
    coach: Phrase | None = None  # what the coach would have done, if that loses


def way_to_win(
    expert: Adviser[Any],
    table: Table,
    losing_move: Move,
    win: tuple[Move, ...],
    budget: float,
    effort: float,
) -> Way:
    """The coach's way, if that keeps the win; or else the start of the solver's."""
    solvers = Way(expert.opening(table, win), win)
    # With nothing hidden a coach only searches, and that search can't be made smaller.
    if effort < 1 and is_all_known(expert.rules, table):
        return solvers
    if expert.hint(table).move == losing_move:
        return solvers._replace(coach=Phrase("coach agrees"))
    plan = expert.opening(table, _hints(expert, table))
    if plan == win[: len(plan)]:
        return Way(plan, win)
    then = expert.solve(reduce(expert.rules.apply, plan, table), budget)
    if then.verdict == "winnable":
        return Way(plan, plan + then.moves)
    return solvers._replace(coach=Phrase("hints lose") if then.verdict == "unwinnable" else None)


def _hints(expert: Adviser[Any], table: Table) -> Iterator[Move]:
    """The coach's moves, until the game ends or they lead in a circle."""
    met = set()
    while table not in met and expert.rules.moves(table):
        met.add(table)
        for move in expert.hint(table).plan:
            yield move
            table = expert.rules.apply(table, move)


def blame(expert: Adviser[Any], table: Table, move: Move, way: Way, effort: float) -> Blame:
    """Bad luck takes proof that luck could have saved the move, and no clearly better choice."""
    rules = expert.rules
    if is_all_known(rules, table):
        return Blame("mistake", Phrase("nothing was hidden"))
    plan = as_far_as_seen(rules, table, way.plan, table)
    tried = trial(rules, table, move, plan, partial(expert.outcome, effort=effort))
    yours, other = tried.chances
    can_save = yours.wins > 0 or expert.luck_can_save(table, move, effort)
    if can_save is False:
        yours = Chance(0, 0, yours.tried, is_exact=True)
    chances = (yours, other) if yours.is_worth_telling and other.is_worth_telling else None
    if can_save is False:
        return Blame("mistake", Phrase("no luck could save"), chances)
    looked_worse = expert.looked_worse(table, move, plan, tried)
    # Following a hint is no mistake, as long as it has a chance.
    was_hinted = way.coach == Phrase("coach agrees")
    if looked_worse and not was_hinted:
        # Where it is the waste of a card that shows a mistake, the chances may say nothing.
        told = chances if other.tenths > yours.tenths else None
        return Blame("mistake", Phrase("the cards in view told"), told)
    if not can_save or (looked_worse is None and not was_hinted):
        return Blame("unknown", Phrase("can't tell if it was luck"), chances)
    if looked_worse:
        return Blame("bad luck", Phrase("too hard to see"), chances)
    code = "it hung on the redeal" if awaits_a_shuffle(rules, table) else "it hung on hidden cards"
    return Blame("bad luck", Phrase(code), chances)
