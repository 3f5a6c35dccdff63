"""Where a game was lost, and whether the player could have known."""

from itertools import accumulate
from typing import Any, Literal, NamedTuple

from app.engine.moves import Move
from app.engine.solitaire import AnySolitaire
from app.solver.answers import Hint, Verdict
from app.solver.coach import adviser

_POSITIONS_A_STEP = 60_000
_MOST_UNKNOWNS = 3

Cause = Literal["won", "mistake", "bad luck", "unwinnable deal", "gave up", "unknown"]


class Review(NamedTuple):
    cause: Cause
    verdicts: tuple[Verdict, ...]  # of the deal, then of the position after each move
    win: tuple[Move, ...] = ()  # from the last position that is known to be winnable
    better: Hint | None = None  # for a mistake

    @property
    def last_chance(self) -> int | None:
        """How many moves had been made when a win was last known to be possible."""
        return self.verdicts.count("winnable") - 1 if self.verdicts[0] == "winnable" else None


def positions(rules: AnySolitaire, deal: int, moves: tuple[Move, ...]) -> list[Any]:
    return list(accumulate(moves, rules.apply, initial=rules.deal(deal)))


def review(rules: AnySolitaire, deal: int, moves: tuple[Move, ...]) -> Review:
    states = positions(rules, deal, moves)
    expert = adviser(rules)
    verdicts: list[Verdict] = ["unknown"] * len(states)
    win: tuple[Move, ...] = ()
    unknowns = 0
    # From the end: late positions are cheap, and one winnable position settles all before it.
    for step in reversed(range(len(states))):
        patient = unknowns < _MOST_UNKNOWNS or step == 0
        verdict, win = expert.solve(states[step], _POSITIONS_A_STEP // (1 if patient else 50))
        if verdict == "winnable":
            verdicts[: step + 1] = [verdict] * (step + 1)
            break
        if verdict == "unwinnable":
            verdicts[step:] = [verdict] * (len(states) - step)
        unknowns += verdict == "unknown"

    found = Review("unknown", tuple(verdicts), win)
    last = found.last_chance
    if last is None:
        return found._replace(cause="unwinnable deal") if verdicts[0] == "unwinnable" else found
    if last == len(moves):
        return found._replace(cause="gave up" if win else "won")
    if verdicts[last + 1] == "unknown":
        return found
    # A mistake needs both: the coach saw a clearly better move, and that move kept the win.
    better = expert.hint(states[last])
    if better.move != moves[last] and expert.is_clear_error(states[last], moves[last]):
        instead = expert.solve(rules.apply(states[last], better.move), _POSITIONS_A_STEP)
        if instead.verdict == "winnable":
            return found._replace(cause="mistake", better=better)
    return found._replace(cause="bad luck")
