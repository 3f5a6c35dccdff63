"""After a loss, with every card known: what was better, or what the stock had to deal."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from app.engine.cards import RANKS, Card
from app.engine.grid import Grid
from app.engine.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.solver.adviser import Adviser, Comparison
from app.solver.answers import Verdict
from app.solver.sliding.reasons import after, cards_in

SHUFFLES = 50
_POSITIONS_A_RANK = 10_000
_POSITIONS_A_SHUFFLE = 1000


def _removals(line: Sequence[Move]) -> list[Move]:
    """Those of its first round."""
    return list(takewhile(STOCK.__ne__, line))


def compare(
    rules: MonteCarlo,
    state: Grid,
    line: Sequence[Move],
    better: tuple[Move, ...],
    win: Sequence[Move],
) -> Comparison:
    """Whole rounds: within one, the order of the removals makes no difference."""
    theirs, ours = _removals(line), _removals(better)
    leave = tuple(card for card in cards_in(theirs) if card not in cards_in(ours))
    take = tuple(move for move in ours if move not in theirs)
    if leave and take:
        step = Phrase("take and leave", leave=leave, take=take)
    elif leave:
        step = Phrase("leave instead of taking", leave=leave)
    else:
        step = Phrase("take instead", take=take) if theirs else Phrase("take first", take=take)

    lacking = rules.upcoming(after(rules, state, theirs))
    gained = [move for move in rules.upcoming(after(rules, state, ours)) if move not in lacking]
    # The pair to point out is one that the win goes on to use.
    gained.sort(key=lambda move: win.index(move) if move in win else len(win))
    met = [move for move in gained if move not in rules.removals(state)]
    meets = tuple(cards_of(met[0])) if met else ()
    if meets:
        outcome = Phrase("then they meet", meet=meets)
    elif gained:
        outcome = Phrase("then a move is left", leave=cards_in(gained[:1]))
    else:
        outcome = Phrase("then it can be won")
    advice = Phrase("advice", step=step, outcome=outcome)
    return Comparison(tuple(line[: len(theirs) + 1]), better, advice, meets)


def dealt_next(stock: tuple[Card, ...], rank: str) -> tuple[Card, ...]:
    """With the nearest card of that rank brought to the top."""
    card = next(card for card in stock if card[0] == rank)
    return (card, *(other for other in stock if other != card))


def luck(expert: Adviser[MonteCarlo], state: Grid, move: Move) -> Phrase:
    def verdict(stock: Sequence[Card], budget: int) -> Verdict:
        return expert.solve(expert.rules.apply(Grid(state.cells, tuple(stock)), move), budget)[0]

    unseen = [card[0] for card in state.stock]
    ranks = [rank for rank in RANKS if rank in unseen]
    verdicts = {rank: verdict(dealt_next(state.stock, rank), _POSITIONS_A_RANK) for rank in ranks}
    good = tuple(rank for rank in ranks if verdicts[rank] == "winnable")
    bad = tuple(rank for rank in ranks if verdicts[rank] == "unwinnable")
    if good and len(good) + len(bad) == len(ranks):
        cards = sum(map(unseen.count, good))
        if len(good) <= len(bad):
            return Phrase("had to be dealt", any_of=good, cards=cards, unseen=len(unseen))
        return Phrase("had not to be dealt", any_of=bad, cards=cards, unseen=len(unseen))
    draw = Random(0).random
    orders = (sorted(state.stock, key=lambda _: draw()) for _ in range(SHUFFLES))
    if wins := sum(verdict(order, _POSITIONS_A_SHUFFLE) == "winnable" for order in orders):
        return Phrase("other orders", tried=SHUFFLES, winnable=wins)
    return Phrase("no order", tried=SHUFFLES)
