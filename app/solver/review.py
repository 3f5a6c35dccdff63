"""Where a game was lost, and whether the player could have known."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.solver.adviser import Adviser, Comparison, Round
from app.solver.answers import Hint, Verdict
from app.solver.coach import adviser

_POSITIONS_A_STEP = 60_000
_POSITIONS_AT_ONCE = 200
_MOST_UNKNOWNS = 3

Cause = Literal["won", "mistake", "bad luck", "unwinnable deal", "gave up", "unknown"]


class Review(NamedTuple):
    cause: Cause
    verdicts: tuple[Verdict, ...]  # of the deal, then of the position after each move
    win: tuple[Move, ...] = ()  # from the last position that is known to be winnable
    mistake: Comparison | None = None
    excuse: Phrase | None = None  # for bad luck: why it was no mistake

    @property
    def last_chance(self) -> int | None:
        """How many moves had been made when a win was last known to be possible."""
        return self.verdicts.count("winnable") - 1 if self.verdicts[0] == "winnable" else None


class Details(NamedTuple):
    """What only the review's page needs. A game's ending does without it, to be quick."""

    chances: tuple[float, ...]  # the coach's, from each position; none if it has no estimate
    luck: Phrase | None  # what had to be dealt
    rounds: tuple[Round, ...]  # in a game with redeals


@runtime_checkable
class LongGameAdviser(Protocol):
    """For a game of hundreds of moves, most of which commit the player to nothing."""

    def trace(
        self, tables: Sequence[Any], budget: int
    ) -> tuple[tuple[Verdict, ...], tuple[Move, ...]]:
        """In place of solving each position in turn."""

    def alternative(self, table: Any) -> Hint:
        """The coach's play up to its first move that can't be taken back."""


def positions(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> list[Any]:
    return list(accumulate(moves, rules.apply, initial=rules.deal(deal)))


def review_at_once(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> Review | None:
    """If it takes next to no search: the win lasted to the end, or until nothing was hidden."""
    tables, expert = positions(rules, deal, moves), adviser(rules)
    late = next(filter(expert.is_endgame, tables), tables[-1])
    if expert.solve(late, _POSITIONS_AT_ONCE).verdict != "winnable":
        return None
    found = review(rules, deal, moves, _POSITIONS_AT_ONCE)
    return None if found.cause == "unknown" else found


def _trace(
    expert: Adviser[Any], tables: list[Any], budget: int
) -> tuple[tuple[Verdict, ...], tuple[Move, ...]]:
    """Each position's verdict, and a win from the last that is known to have one."""
    if isinstance(expert, LongGameAdviser):
        return expert.trace(tables, budget)
    verdicts: list[Verdict] = ["unknown"] * len(tables)
    win: tuple[Move, ...] = ()
    unknowns = 0
    # From the end: late positions are cheap, and one winnable position settles all before it.
    for step in reversed(range(len(tables))):
        patient = unknowns < _MOST_UNKNOWNS or step == 0
        verdict, win = expert.solve(tables[step], budget // (1 if patient else 50))
        if verdict == "winnable":
            verdicts[: step + 1] = [verdict] * (step + 1)
            break
        if verdict == "unwinnable":
            verdicts[step:] = [verdict] * (len(tables) - step)
        unknowns += verdict == "unknown"
    return tuple(verdicts), win


def review(
    rules: Solitaire, deal: int, moves: tuple[Move, ...], budget: int = _POSITIONS_A_STEP
) -> Review:
    tables = positions(rules, deal, moves)
    expert = adviser(rules)
    found = Review("unknown", *_trace(expert, tables, budget))
    verdicts, win = found.verdicts, found.win
    last = found.last_chance
    if last is None:
        return found._replace(cause="unwinnable deal") if verdicts[0] == "unwinnable" else found
    if last == len(moves):
        return found._replace(cause="gave up" if win else "won")
    if verdicts[last + 1] == "unknown":
        return found
    # A mistake needs both: the coach saw a clearly better plan, and all of it kept the win.
    ask = expert.alternative if isinstance(expert, LongGameAdviser) else expert.hint
    better = ask(tables[last])
    removals = [move for move in better.plan if move != STOCK]
    if moves[last] in (better.move, *removals):
        return found._replace(cause="bad luck", excuse=Phrase("coach agrees"))
    instead = expert.solve(reduce(rules.apply, better.plan, tables[last]), budget)
    if instead.verdict == "unwinnable":
        return found._replace(cause="bad luck", excuse=Phrase("coach loses too"))
    if instead.verdict == "unknown":
        return found
    if not expert.is_clear_error(tables[last], moves[last]):
        return found._replace(cause="bad luck", excuse=expert.close_call)
    mistake = expert.compare(tables[last], moves[last:], better, instead.moves)
    return found._replace(cause="mistake", mistake=mistake)


def details(rules: Solitaire, deal: int, moves: tuple[Move, ...], unlucky: int | None) -> Details:
    """`unlucky` is how many moves came before one that lost by bad luck."""
    tables, expert = positions(rules, deal, moves), adviser(rules)
    chances = (expert.chance(rules.as_seen(table)) for table in tables)
    return Details(
        tuple(chance for chance in chances if chance is not None),
        None if unlucky is None else expert.luck(tables[unlucky], moves[unlucky:]),
        expert.rounds(tables, moves),
    )
