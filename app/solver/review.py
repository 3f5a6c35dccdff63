"""Where a game was lost, and whether the player could have known."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Round
from app.solver.answers import Hint, Verdict
from app.solver.coach import adviser
from app.solver.general.hindsight import is_all_known
from app.solver.general.steps import commitments
from app.solver.turning_point import trace

_POSITIONS_A_STEP = 60_000
_POSITIONS_AT_ONCE = 200

Cause = Literal["won", "mistake", "bad luck", "unwinnable deal", "gave up", "unknown"]


class Review(NamedTuple):
    cause: Cause
    verdicts: tuple[Verdict, ...]  # of the deal, then of the position after each move
    win: tuple[Move, ...] = ()  # from the last position that is known to be winnable
    mistake: Comparison | None = None
    excuse: Phrase | None = None  # for bad luck: why it was no mistake
    luck: Phrase | None = None  # what had to be dealt
    rounds: tuple[Round, ...] = ()  # in a game with redeals

    @property
    def last_chance(self) -> int | None:
        """How many moves had been made when a win was last known to be possible."""
        return self.verdicts.count("winnable") - 1 if self.verdicts[0] == "winnable" else None


def positions(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> list[Table]:
    """The deal, then the position after each move."""
    return list(accumulate(moves, rules.apply, initial=rules.deal(deal)))


def review(rules: Solitaire, deal: int, moves: tuple[Move, ...], effort: float = 1) -> Review:
    """All that a game's review says. A lower `effort` searches less, and so may say less."""
    expert, tables = adviser(rules), positions(rules, deal, moves)
    found = _reviewed(expert, tables, moves, effort * min(_POSITIONS_A_STEP, expert.budget / 5))
    unlucky = found.last_chance if found.cause == "bad luck" else None
    luck, rounds = expert.details(tables, moves, unlucky)
    return found._replace(luck=luck, rounds=rounds)


def review_at_once(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> Review | None:
    """The review, if it takes next to no search: the win lasted to the end, or outlasted luck."""
    tables, expert = positions(rules, deal, moves), adviser(rules)
    known = (step for step, table in enumerate(tables) if is_all_known(rules, table))
    late = next(known, 0) or len(moves)
    if expert.examine(tables[late], _POSITIONS_AT_ONCE).verdict != "winnable":
        return None
    found = _reviewed(expert, tables[late:], moves[late:], _POSITIONS_AT_ONCE)
    verdicts = found.verdicts[:1] * late + found.verdicts
    return None if found.cause == "unknown" else found._replace(verdicts=verdicts)


def estimates(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> tuple[float, ...]:
    """The coach's chance of winning from each position; or nothing, if it has no estimate."""
    return adviser(rules).estimates(positions(rules, deal, moves))


def _reviewed(
    expert: Adviser[Any], tables: Sequence[Table], moves: Sequence[Move], budget: float
) -> Review:
    found = _as_far_as_followed(Review("unknown", *trace(expert, tables, budget)), moves)
    if (last := found.last_chance) is None:
        is_lost = found.verdicts[0] == "unwinnable"
        return found._replace(cause="unwinnable deal") if is_lost else found
    if last == len(moves):
        return found._replace(cause="gave up" if found.win else "won")
    if found.verdicts[last + 1] == "unknown":
        return found
    rules, table = expert.rules, tables[last]
    blame = _blame(expert, table, moves[last:], budget)
    if not isinstance(blame, Comparison) and is_all_known(rules, table):
        # With nothing hidden there is no luck, even where the coach misses the win.
        step, outcome = rules.instruction(found.win[0]), Phrase("then it can be won")
        advice = Phrase("advice", step=step, outcome=outcome)
        blame = Comparison((moves[last],), found.win[:1], advice)
    if isinstance(blame, Comparison):
        return found._replace(cause="mistake", mistake=blame)
    return found._replace(cause="bad luck", excuse=blame) if blame else found


def _as_far_as_followed(found: Review, moves: Sequence[Move]) -> Review:
    """The review, with the win carried past any moves in which the player followed it."""
    verdicts, win = list(found.verdicts), found.win
    step = found.last_chance or 0
    while win and step < len(moves) and win[0] == moves[step]:
        step, win = step + 1, win[1:]
        verdicts[step] = "winnable"
    return found._replace(verdicts=tuple(verdicts), win=win)


def _blame(
    expert: Adviser[Any], table: Table, played: Sequence[Move], budget: float
) -> Comparison | Phrase | None:
    """The mistake, or why the losing move was none; or None if the search can't tell.

    A mistake needs both: the coach saw a clearly better plan, and all of it kept the win.
    """
    better = alternative(expert, table)
    comes_later = played[0] != STOCK and played[0] in better.plan
    # With nothing hidden, the right move at the wrong time is a mistake too.
    if played[0] == better.move or (comes_later and not is_all_known(expert.rules, table)):
        return Phrase("coach agrees")
    instead = expert.solve(reduce(expert.rules.apply, better.plan, table), budget)
    if instead.verdict == "winnable":
        return expert.blame(table, played, better, instead.moves)
    return Phrase("coach loses too") if instead.verdict == "unwinnable" else None


def alternative(expert: Adviser[Any], table: Table) -> Hint:
    """The coach's hints, up to the first that can't be taken back. Those before prove nothing."""
    rules, first = expert.rules, expert.hint(table)
    start, met = commitments(rules, table), set()
    plan: tuple[Move, ...] = ()
    while table not in met and rules.moves(table):
        met.add(table)
        more = expert.hint(table).plan if plan else first.plan
        plan, table = plan + more, reduce(rules.apply, more, table)
        if commitments(rules, table) != start:
            return first._replace(plan=plan)
    return first
