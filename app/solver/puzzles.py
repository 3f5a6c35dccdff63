"""Monte Carlo endgames in which a pair has to be held back. A number is the same cards for ever.

So a puzzle depends only on the deal generator and on exact verdicts, never on how a search runs.
"""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.deals import LAST_DEAL, shuffles
from app.engine.games.monte_carlo import MonteCarlo
from app.engine.table import Table
from app.solver.sliding.grid import laid_out
from app.solver.sliding.packed import encode, packing
from app.solver.sliding.rounds import rounds
from app.solver.sliding.search import Search

RULES = MonteCarlo()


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


def puzzle(number: int) -> Table:
    grade, size = _SET[(number - 1) % IN_A_SET]
    packs = shuffles(LAST_DEAL + number)  # no deal has these
    while not _is_puzzle(cards := _endgame(packs, size), grade):
        pass
    return laid_out(RULES, cards)


def _endgame(packs: Iterator[tuple[Card, ...]], size: int) -> list[Card]:
    """One pack picks the cards, all four of some ranks and two of others; the next orders them."""
    by_rank: dict[str, list[Card]] = {}
    for card in next(packs):
        by_rank.setdefault(card[0], []).append(card)
    whole = size // 6
    picked = [c for n, four in enumerate(by_rank.values()) for c in four[: 4 if n < whole else 2]]
    return [card for card in next(packs) if card in picked[:size]]


def _is_puzzle(cards: list[Card], grade: Grade) -> bool:
    """Whether just one first round wins, and it leaves a pair that could have been taken."""
    ranks = encode(cards)
    pairs = packing(RULES).removals(ranks)
    options, winning = rounds(ranks, pairs)[1:], []
    if len(options) < grade.fewest_rounds:
        return False
    search = Search(packing(RULES), float("inf"))
    for left, taken in reversed(options):  # the largest first, since a win by one settles it
        if search.win(left) is not None:
            places = sum(cells for cells, _, _ in taken)
            winning.append([card for place, card in enumerate(cards) if not places >> place & 1])
            if len(winning) > 1 or all(cells & places for cells, _, _ in pairs):
                return False
    if not winning:
        return False
    return grade.then_plain in (None, _plain_play_wins(laid_out(RULES, winning[0])))


def _plain_play_wins(table: Table) -> bool:
    while moves := RULES.moves(table):
        table = RULES.apply(table, moves[0])
    return not RULES.cards_left(table)
