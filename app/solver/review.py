"""Where a game was lost or won, what would have won it, and whether the player could have known."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Round
from app.solver.answers import Verdict
from app.solver.blame import blame, way_to_win
from app.solver.close_calls import CloseCall, close_calls
from app.solver.coach import adviser
from app.solver.general.chances import Chance
from app.solver.general.hindsight import advice, as_far_as_seen, is_all_known, to_first_choice
from app.solver.turning_point import trace

_POSITIONS_A_STEP = 60_000
_POSITIONS_AT_ONCE = 200

Cause = Literal["won", "mistake", "bad luck", "unwinnable deal", "gave up", "unknown"]


class Review(NamedTuple):
    cause: Cause
    verdicts: tuple[Verdict, ...]  # of the deal, then of the position after each move
    win: tuple[Move, ...] = ()  # from the last position that is known to be winnable
    instead: Comparison | None = None  # what keeps the win there; and what lost it, if we know
    foresight: Phrase | None = None  # whether anyone could have known
    chances: tuple[Chance, Chance] | None = None  # of the move that lost, and of the other
    coach: Phrase | None = None  # what the coach would have done, if that loses too
    luck: Phrase | None = None  # what the bad luck was
    rounds: tuple[Round, ...] = ()  # in a game with redeals
    close_calls: tuple[CloseCall, ...] = ()  # in a win

    @property
    def last_chance(self) -> int | None:
        """How many moves had been made when a win was last known to be possible."""
        return self.verdicts.count("winnable") - 1 if self.verdicts[0] == "winnable" else None

    @property
    def mistake(self) -> Comparison | None:
        return self.instead if self.cause == "mistake" else None

    @property
    def left_cards_behind(self) -> bool:
        """Whether a loss that was no plain mistake had a slip that the player could have seen."""
        has_slip = any(one.lesson and one.slip is not None for one in self.rounds)
        return has_slip and self.cause in ("bad luck", "unknown")


def positions(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> list[Table]:
    """The deal, then the position after each move."""
    return list(accumulate(moves, rules.apply, initial=rules.deal(deal)))


def review(rules: Solitaire, deal: int, moves: tuple[Move, ...], effort: float = 1) -> Review:
    """All that a game's review says. A lower `effort` searches less, and so may say less."""
    expert, tables = adviser(rules), positions(rules, deal, moves)
    if not rules.cards_left(tables[-1]):
        verdicts: tuple[Verdict, ...] = ("winnable",)
        calls = close_calls(expert, tables, moves, effort)
        found = Review("won", verdicts * len(tables), close_calls=calls)
    else:
        budget = effort * min(_POSITIONS_A_STEP, expert.budget / 5)
        found = _of_a_loss(expert, tables, moves, budget, effort)
    return found._replace(rounds=expert.rounds(tables, moves))


def review_at_once(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> Review | None:
    """A loss's review, if it takes next to no search: the win still stood, or outlasted luck."""
    tables, expert = positions(rules, deal, moves), adviser(rules)
    if not rules.cards_left(tables[-1]):
        return None
    known = (step for step, table in enumerate(tables) if is_all_known(rules, table))
    late = next(known, 0) or len(moves)
    if expert.examine(tables[late], _POSITIONS_AT_ONCE).verdict != "winnable":
        return None
    found = _of_a_loss(expert, tables[late:], moves[late:], _POSITIONS_AT_ONCE, effort=1)
    if found.cause == "unknown":
        return None
    verdicts = found.verdicts[:1] * late + found.verdicts
    return found._replace(verdicts=verdicts, rounds=expert.rounds(tables, moves))


def estimates(rules: Solitaire, deal: int, moves: tuple[Move, ...]) -> tuple[float, ...]:
    """The coach's chance of winning from each position; or nothing, if it has no estimate."""
    return adviser(rules).estimates(positions(rules, deal, moves))


def _of_a_loss(
    expert: Adviser[Any],
    tables: Sequence[Table],
    moves: Sequence[Move],
    budget: float,
    effort: float,
) -> Review:
    found = _as_far_as_followed(Review("unknown", *trace(expert, tables, budget)), moves)
    if (last := found.last_chance) is None:
        is_lost = found.verdicts[0] == "unwinnable"
        return found._replace(cause="unwinnable deal") if is_lost else found
    rules, table, played = expert.rules, tables[last], moves[last:]
    if not played or found.verdicts[last + 1] == "unknown":
        plan = as_far_as_seen(rules, table, to_first_choice(rules, table, found.win), tables[-1])
        instead = Comparison((), plan, advice(rules, plan))
        return found._replace(cause="unknown" if played else "gave up", instead=instead)
    way = way_to_win(expert, table, played[0], found.win, budget, effort)
    cause, foresight, chances = blame(expert, table, played[0], way, effort)
    # What a player should have done can't rest on cards that they saw only later.
    plan = as_far_as_seen(rules, table, way.plan, table if cause == "mistake" else tables[-1])
    return found._replace(
        cause=cause,
        win=way.win,
        instead=expert.compare(table, played, plan, way.win, effort),
        foresight=foresight,
        chances=chances,
        coach=way.coach,
        luck=expert.luck(table, played, way.win, effort) if cause == "bad luck" else None,
    )


def _as_far_as_followed(found: Review, moves: Sequence[Move]) -> Review:
    """The review, with the win carried past any moves in which the player followed it."""
    verdicts, win = list(found.verdicts), found.win
    step = found.last_chance or 0
    while win and step < len(moves) and win[0] == moves[step]:
        step, win = step + 1, win[1:]
        verdicts[step] = "winnable"
    return found._replace(verdicts=tuple(verdicts), win=win)
