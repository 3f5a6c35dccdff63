"""What a search may do in a position, and which changes can never be taken back."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from app.engine.moves import STOCK, Move
from app.engine.piles import Pile
from app.engine.removals import Outranked, Pairs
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
    if not rules.takes_skill:
        return next(iter(rules.moves(table)), None)
    if rules.removes:
        safe = (it for it in rules.removals(table) if _is_safe_to_remove(rules, table, it))
        return next((rules.spell_removal(table, piles) for piles in safe), None)
    # A card that goes home changes a redeal, and may leave a gap that stops a row.
    stops_a_row = isinstance(rules.stock, DealRow) and rules.stock.needs_no_gap
    if not rules.foundations or rules.faces_repeat or stops_a_row or awaits_a_shuffle(rules, table):
        return None
    return rules.automatic_move(table)


def _is_safe_to_remove(rules: Solitaire, table: Table, piles: tuple[int, ...]) -> bool:
    """Whether taking the top cards of these piles now can never be worse than keeping them."""
    stock, removes, cards = rules.stock, rules.removes, [table.piles[it][-1] for it in piles]
    if rules.faces_repeat or any(rules.piles[pile].builds for pile in rules.takers):
        return False
    if isinstance(removes, Outranked):
        # A card can be needed only to outrank a lower one, after a row has covered its own better.
        lower = [rank + cards[0][1] for rank in removes.ranks[: removes.ranks.index(cards[0][0])]]
        is_rows = isinstance(stock, DealRow) and not stock.needs_no_gap
        return is_rows and (not table.piles[rules.stock_pile] or {*lower} <= {*table.gone})
    keeps_its_order = stock.kind == "none" or (isinstance(stock, Draw) and stock.cards == 1)
    if not (isinstance(removes, Pairs) and keeps_its_order) or removes.touching:
        return False
    # A lone card has nothing to wait for. Nor has a pair, with no card of its ranks out of reach.
    ranks = {card[0] for card in cards}
    free = [it[-1] for pile, it in enumerate(table.piles) if rules.is_free(table, pile)]
    return len(cards) == 1 or {it for it in rules.pack if it[0] in ranks} <= {*free, *table.gone}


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
    in_stock, kept, out_of_place = 0, 0, 0
    for pile, cards, unseen in zip(rules.piles, table.piles, table.unseen, strict=True):
        if pile.role == "stock" or (endless and pile.role == "waste"):
            in_stock += len(cards)
        elif pile.lifts == "none":
            kept += len(cards)
        else:
            out_of_place += misplaced(pile, cards, unseen)
    return table.redeals, table.gone, in_stock, kept, out_of_place
