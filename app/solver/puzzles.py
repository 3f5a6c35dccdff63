"""Monte Carlo endgames in which a pair has to be held back. A number is the same cards for ever.

So a puzzle depends only on the deal generator and on exact verdicts, never on how a search runs.
"""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.deals import LAST_DEAL, shuffles
from app.engine.grid import GAP, Grid
from app.engine.monte_carlo import CELLS, MonteCarlo
from app.engine.moves import cards_of
from app.solver.answers import Hint
from app.solver.sliding.adviser import SlidingAdviser
from app.solver.sliding.packed import encode, packing
from app.solver.sliding.search import Search

RULES = MonteCarlo()
_POSITIONS_A_HINT = 60_000


class Grade(NamedTuple):
    name: str
    sizes: tuple[int, ...]  # the cards in each of its puzzles in a set
    fewest_rounds: int  # to choose the first from
    then_plain: bool | None  # whether taking every pair wins after the right round, if it matters


GRADES = (
    Grade("easy", (10,) * 5 + (12,) * 5, 3, then_plain=True),
    Grade("medium", (12,) * 3 + (14,) * 7, 5, then_plain=None),
    Grade("hard", (16,) * 7 + (18,) * 3, 3, then_plain=False),
)
_SET = [(grade, size) for grade in GRADES for size in grade.sizes]
IN_A_SET = len(_SET)


def grade_of(number: int) -> str:
    return _SET[(number - 1) % IN_A_SET][0].name


def puzzle(number: int) -> Grid:
    grade, size = _SET[(number - 1) % IN_A_SET]
    packs = shuffles(LAST_DEAL + number)  # no deal has these
    while not _is_puzzle(grid := laid_out(_endgame(packs, size)), grade):
        pass
    return grid


def hint(rules: MonteCarlo, state: Grid) -> Hint:
    return SlidingAdviser(rules).hint_that_wins(state, _POSITIONS_A_HINT)


def laid_out(cards: list[Card]) -> Grid:
    return Grid((*cards, *[GAP] * (CELLS - len(cards))), ())


def _endgame(packs: Iterator[tuple[Card, ...]], size: int) -> list[Card]:
    """One pack picks the cards, all four of some ranks and two of others; the next orders them."""
    by_rank: dict[str, list[Card]] = {}
    for card in next(packs):
        by_rank.setdefault(card[0], []).append(card)
    whole = size // 6
    picked = [c for n, four in enumerate(by_rank.values()) for c in four[: 4 if n < whole else 2]]
    return [card for card in next(packs) if card in picked[:size]]


def _first_rounds(grid: Grid) -> list[Grid]:
    """The position after each set of pairs that can be taken together, before consolidating."""
    found = [grid]
    for cards in map(cards_of, RULES.removals(grid)):
        found += [after.without(cards) for after in found if set(cards) <= set(after.cells)]
    return found[1:]


def _is_puzzle(grid: Grid, grade: Grade) -> bool:
    rounds, winning = _first_rounds(grid), []
    if len(rounds) < grade.fewest_rounds:
        return False
    search = Search(packing(RULES), float("inf"))
    for after in reversed(rounds):  # the largest first, since a win by one of those settles it
        if search.win(encode(filter(None, after.cells))) is not None:
            winning.append(after)
            if len(winning) > 1 or not RULES.removals(after):
                return False
    return bool(winning) and grade.then_plain in (None, _plain_play_wins(winning[0].packed()))


def _plain_play_wins(grid: Grid) -> bool:
    while moves := RULES.moves(grid):
        grid = RULES.apply(grid, moves[0])
    return not any(grid.cells)
