"""Why Pyramid's coach makes a move, and why it leaves a pair. No unseen card is named."""

from app.engine.cards import RANKS, value_of
from app.engine.games.pyramid import COVERS, PLACES, Pyramid
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.answers import Hint
from app.solver.general.outcomes import freed_by, plain_outcome
from app.solver.pyramid.partners import KING, has_partners
from app.solver.pyramid.search import Pair


def explained(rules: Pyramid, table: Table, move: Move, coming: Pair = ()) -> Hint:
    """The hint for a move. `coming` is the next pair of a win, if one is known."""
    if move != STOCK:
        outcome = _of_removal(rules, table, move)
    elif coming and set(coming).isdisjoint(rules.unseen_cards(rules.view(table))):
        outcome = Phrase("coming for a pair", aim=coming[0], onto=coming[1])
    elif wanted := _wanted(rules, table):
        outcome = Phrase("look for a partner", any_of=wanted)
    else:
        outcome = plain_outcome(rules, table, move)
    # The coach turns the stock only if no pair that shows will do. Beside another pair, a player
    # need only be warned of one that is never right.
    pairs = [it for it in rules.moves(table) if len(cards_of(it)) == 2 and it != move]
    left = [it for it in pairs if move == STOCK or not has_partners(table, cards_of(it))]
    passed_over = [card for pair in left for card in cards_of(pair)] if move == STOCK else []
    return Hint(
        (move,),
        Phrase("advice", step=rules.instruction(move), outcome=outcome),
        asides=tuple(_why_leave(rules, table, pair) for pair in left),
        passes_over=tuple(dict.fromkeys(passed_over)),
    )


def ranks_of(pair: Move) -> tuple[str, ...]:
    return tuple(card[0] for card in sorted(cards_of(pair), key=value_of))


def _places(rules: Pyramid, table: Table, move: Move) -> list[int]:
    """Those in the pyramid that a move empties."""
    return [pile for card in cards_of(move) if (pile := rules.find(table, card)[0]) < PLACES]


def _of_removal(rules: Pyramid, table: Table, move: Move) -> Phrase:
    view = rules.view(table)
    after = rules.apply(view, move)
    if not rules.cards_left(after):
        return Phrase("clears")
    if freed := freed_by(rules, view, after):
        return Phrase("frees", freed=freed)
    if places := _places(rules, table, move):
        above = next(place for place, covers in enumerate(COVERS) if places[0] in covers)
        return Phrase("helps to free", aim=table.piles[above][0])
    return Phrase("leaves alone" if len(cards_of(move)) == 1 else "out of the way")


def _wanted(rules: Pyramid, table: Table) -> tuple[str, ...]:
    """The ranks in the stock and the waste that a free card of the pyramid could do with."""
    free = [table.piles[place][0] for place in range(PLACES) if rules.is_free(table, place)]
    ranks = {
        partner[0]
        for partner in table.piles[rules.stock_pile] + table.piles[rules.waste_pile]
        for card in free
        if value_of(card) + value_of(partner) == KING and has_partners(table, (card, partner))
    }
    return tuple(sorted(ranks, key=RANKS.index))


def _why_leave(rules: Pyramid, table: Table, pair: Move) -> Phrase:
    if not has_partners(table, cards_of(pair)):
        return Phrase("would leave no partner", coming=(pair,), any_of=ranks_of(pair))
    if not _places(rules, table, pair):
        return Phrase("not in the pyramid", coming=(pair,))
    return Phrase("would run out of turns", coming=(pair,))
