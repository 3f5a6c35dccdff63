"""The table of a game that consolidates, read as a row of places and a stock."""

from collections.abc import Sequence

from app.engine.cards import Card
from app.engine.moves import Move
from app.engine.solitaire import Solitaire
from app.engine.table import Cards, Table

GAP = ""


def cells_of(table: Table) -> Cards:
    """The card in each place, in reading order, or `GAP`."""
    return tuple([cards[0] if cards else GAP for cards in table.piles[:-1]])


def stock_of(table: Table) -> Cards:
    """The stock, with its next card first."""
    return table.piles[-1][::-1]


def laid_out(rules: Solitaire, cells: Sequence[Card], stock: Sequence[Card] = ()) -> Table:
    """A table with these cards in its first places, and gaps in the rest."""
    places = [(card,) if card else () for card in cells]
    gaps = [()] * (len(rules.tableau) - len(places))
    return rules.table_of([*places, *gaps, reversed(stock)])


def on_offer(rules: Solitaire, table: Table) -> list[Move]:
    """The removals that can be made now."""
    return [rules.spell_removal(table, piles) for piles in rules.removals(table)]


def upcoming(rules: Solitaire, table: Table) -> list[Move]:
    """The removals that consolidating would leave among the cards now face up."""
    return on_offer(rules, rules.stock.played(rules, table.with_piles({rules.stock_pile: ()})))
