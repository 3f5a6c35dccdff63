"""What a search may do in a position, and which changes can never be taken back."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise

from app.engine.moves import STOCK, Move
from app.engine.piles import Pile
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import DealRow, Draw, Redeal
from app.engine.table import DOWN, Cards, Table

Step = tuple[Move, ...]  # a move, after any turns of an endless stock that it needs


def endless_stock(rules: Solitaire) -> Draw | None:
    """The game's stock, if it can be turned for ever."""
    return rules.stock if isinstance(rules.stock, Draw) and rules.stock.redeals is None else None


def awaits_a_shuffle(rules: Solitaire, table: Table) -> bool:
    return isinstance(rules.stock, Redeal) and table.redeals > 0


def rewound(rules: Solitaire, table: Table) -> Table:
    """The table with the waste back on top of the stock, as at the start of a pass."""
    stock, waste = rules.stock_pile, rules.waste_pile
    return table.with_piles({stock: table.piles[stock] + table.piles[waste][::-1], waste: ()})


def steps(rules: Solitaire, table: Table) -> Iterator[tuple[Step, Table]]:
    """Each step worth trying, and where it leads. If any move leads to a win, one of these does."""
    forced = forced_move(rules, table)
    moves = [forced] if forced else rules.moves(table)
    turns_for_ever = STOCK in moves and endless_stock(rules)
    for move in moves[:-1] if turns_for_ever else moves:
        yield (move,), rules.apply(table, move)
    if not turns_for_ever:
        return
    # Any other move can as well be made before turning the stock.
    others = {STOCK, *rules.moves(table.with_piles({rules.stock_pile: (), rules.waste_pile: ()}))}
    turns: Step = (STOCK,)
    met = {table.piles}
    while (table := rules.apply(table, STOCK)).piles not in met:
        met.add(table.piles)
        if DOWN in table.piles[rules.waste_pile]:
            yield turns, table
            return
        for move in rules.moves(table):
            if move not in others:
                yield (*turns, move), rules.apply(table, move)
        turns += (STOCK,)


def forced_move(rules: Solitaire, table: Table) -> Move | None:
    """A move that can't cost the win, so that no other need be tried."""
    stock = rules.stock
    if not rules.takes_skill:
        return next(iter(rules.moves(table)), None)
    if rules.foundations and not (rules.removes or rules.faces_repeat):
        # A card that goes home changes a redeal, and may leave a gap that stops a row.
        stops_a_row = isinstance(stock, DealRow) and stock.needs_no_gap
        return (
            None if stops_a_row or awaits_a_shuffle(rules, table) else rules.automatic_move(table)
        )
    if not isinstance(rules.removes, Pairs) or rules.removes.touching or rules.takers:
        return None
    if stock.kind != "none" and not (isinstance(stock, Draw) and stock.cards == 1):
        return None
    # A lone card has nothing to wait for. Nor has a pair, with no card of its ranks out of reach.
    free = [cards[-1] for pile, cards in enumerate(table.piles) if rules.is_free(table, pile)]
    reached = Counter([card[0] for card in (*free, *table.gone)])
    of_a_rank = len(rules.pack) // len({card[0] for card in rules.pack})
    for piles in rules.removals(table):
        ranks = [table.piles[pile][-1][0] for pile in piles]
        if len(piles) == 1 or all(reached[rank] == of_a_rank for rank in ranks):
            return rules.spell_removal(table, piles)
    return None


def misplaced(pile: Pile, cards: Cards, unseen: int) -> int:
    """How many of a pile's cards lie where no move could put them back."""
    takes = pile.builds.takes if pile.builds else {}
    on_cards = sum([card not in takes.get(under, ()) for under, card in pairwise(cards[unseen:])])
    return unseen + on_cards + bool(cards and (unseen or cards[0] not in pile.starts))


def commitments(rules: Solitaire, table: Table) -> Hashable:
    """A value that changes just when a move can't be taken back, and never returns."""
    endless = endless_stock(rules)
    if not (rules.takers or endless):
        return table
    talon = (rules.stock_pile, rules.waste_pile) if endless else ()
    counts = [
        len(cards) if pile.lifts == "none" or number in talon else misplaced(pile, cards, unseen)
        for number, (pile, cards, unseen) in enumerate(
            zip(rules.piles, table.piles, table.unseen, strict=True)
        )
    ]
    if endless:
        counts[rules.stock_pile] += counts[rules.waste_pile]
        counts[rules.waste_pile] = 0
    in_stock = [counts[pile] for pile in rules.piles_of("stock", "foundation")]
    return table.redeals, table.gone, tuple(in_stock), sum(counts)
