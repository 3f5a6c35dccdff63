"""After a loss, with every card known: what was better, or what the stock had to deal.

To explain bad luck, each unseen card in turn is moved to the top of the stock, and the position
after the losing move is solved. A rank is named if any card of it saves the game, and the odds
count every unseen card of the ranks named. If no card saves it, a search runs out, or no short list
of ranks says which do, no rank is named.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from app.engine.cards import RANKS, Card
from app.engine.games.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison
from app.solver.answers import Verdict
from app.solver.sliding.grid import cells_of, laid_out, on_offer, stock_of, upcoming
from app.solver.sliding.reasons import after, cards_in

_MOST_RANKS = 6  # in one sentence
_POSITIONS_A_CARD = 10_000


def first_removals(line: Iterable[Move]) -> list[Move]:
    """Those of its first round."""
    return list(takewhile(STOCK.__ne__, line))


def compare(
    rules: MonteCarlo,
    table: Table,
    line: Sequence[Move],
    better: tuple[Move, ...],
    win: Sequence[Move],
) -> Comparison:
    """Whole rounds: within one, the order of the removals makes no difference."""
    theirs, ours = first_removals(line), first_removals(better)
    leave = tuple(card for card in cards_in(theirs) if card not in cards_in(ours))
    take = tuple(ours)  # all of them, as the advice is followed from before any was taken
    if leave and take:
        step = Phrase("take and leave", leave=leave, take=take)
    elif leave:
        step = Phrase("leave instead of taking", leave=leave)
    else:
        step = Phrase("take instead", take=take) if theirs else Phrase("take first", take=take)

    lacking = upcoming(rules, after(rules, table, theirs))
    gained = [move for move in upcoming(rules, after(rules, table, ours)) if move not in lacking]
    # The pair to point out is one that the win goes on to use.
    gained.sort(key=lambda move: win.index(move) if move in win else len(win))
    met = [move for move in gained if move not in on_offer(rules, table)]
    meets = tuple(cards_of(met[0])) if met else ()
    if meets:
        outcome = Phrase("then they meet", meet=meets)
    elif gained:
        outcome = Phrase("keeps in hand", leave=cards_in(gained[:1]))
    else:
        outcome = Phrase("then it can be won")
    advice = Phrase("advice", step=step, outcome=outcome)
    return Comparison(tuple(line[: len(theirs) + 1]), better, advice, meets)


def luck(
    expert: Adviser[MonteCarlo], table: Table, line: Sequence[Move], effort: float
) -> Phrase | None:
    def verdict(stock: Sequence[Card]) -> Verdict:
        moved = expert.rules.apply(laid_out(expert.rules, cells_of(table), stock), line[0])
        return expert.solve(moved, _POSITIONS_A_CARD * effort).verdict

    needed = _next_card(stock_of(table), verdict)
    if not needed or STOCK not in line:  # if the card never came, it stays hidden
        return needed
    return Phrase("advice", step=needed, outcome=Phrase("came", came=stock_of(table)[:1]))


def _next_card(
    stock: tuple[Card, ...], verdict: Callable[[Sequence[Card]], Verdict]
) -> Phrase | None:
    """Each card is tried on top. Two of a rank may differ, as each leaves a different place."""
    saving = []
    for card in stock[1:]:
        found = verdict([card, *(other for other in stock if other != card)])
        if found == "unknown":
            return None
        if found == "winnable":
            saving.append(card)
    good, bad = _ranks(saving), _ranks(set(stock) - set(saving))
    # The odds are those of the ranks named, as a player who counts cards would work them out.
    cards = sum(card[0] in good for card in stock)
    if len(bad) <= min(len(good) - 1, _MOST_RANKS) and not {*good} & {*bad}:
        return Phrase("had not to be dealt", any_of=bad, cards=cards, unseen=len(stock))
    if 0 < len(good) <= _MOST_RANKS and stock[0][0] not in good:
        return Phrase("had to be dealt", any_of=good, cards=cards, unseen=len(stock))
    return None


def _ranks(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(sorted({card[0] for card in cards}, key=RANKS.index))
