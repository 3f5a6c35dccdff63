"""Why a card that could go home can wait. A player would send it there without a thought."""

from app.engine.cards import Card, is_red
from app.engine.moves import HOME, STOCK, Move, ends
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw
from app.engine.table import Table
from app.solver.answers import Hint


def with_card_that_waits(rules: Solitaire, table: Table, hint: Hint) -> Hint:
    """The hint, with an aside if it sends no card home although one could go."""
    ready = [ends(move)[0] for move in rules.moves(table) if move.endswith(HOME)]
    if not ready or hint.move.endswith(HOME) or hint.reason.code != "advice":
        return hint
    wastes = rules.piles_of("waste")
    on_waste = [card for card in ready if rules.find(table, card)[0] in wastes]
    card = (on_waste or ready)[0]
    is_left_behind = hint.move == STOCK
    return hint._replace(
        asides=(_why(rules, table, card[:2], hint.move, is_on_waste=bool(on_waste)),),
        passes_over=(card[:2],) if is_left_behind and on_waste else (),
    )


def _why(rules: Solitaire, table: Table, card: Card, move: Move, *, is_on_waste: bool) -> Phrase:
    if card in move and ends(move)[1] != "cell":
        return Phrase("more use in a column", waits=card)
    if not is_on_waste:
        return Phrase("can go home later", waits=card)
    if isinstance(rules.stock, Draw) and rules.stock.cards > 1:
        is_seen = not table.unseen[rules.stock_pile]
        return Phrase("changes the draws" if is_seen else "see the draws first", waits=card)
    home = {card for pile in rules.foundations for card in table.piles[pile]}
    builds = [pile.builds for pile in rules.piles if pile.builds and pile.spreads]
    need_it = [it for it in builds[0].takes[card] if it not in home] if builds else []
    if move == STOCK and need_it and need_it[0][0] != "A" and builds[0].suits == "other colour":
        code = "holds a red" if is_red(need_it[0]) else "holds a black"
        return Phrase(code, waits=card, index=need_it[0][0])
    return Phrase("can go home later", waits=card)
