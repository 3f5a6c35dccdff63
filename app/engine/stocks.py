"""The things that the move `stock` can do, and the stock that deals by itself."""

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, ClassVar

from app.engine.cards import Card
from app.engine.phrases import Phrase
from app.engine.table import Cards, Table

if TYPE_CHECKING:
    from app.engine.rules import Rules


@dataclass(frozen=True)
class Stock:
    """The stock of a game that has none. The other kinds extend it."""

    kind: ClassVar[str] = "none"  # names it to the page, and in the codes of its sentences

    redeals: int | None = 0  # None for no limit

    @property
    def can_be_pressed(self) -> bool:
        return self.kind not in ("none", "refill")

    def can_play(self, rules: "Rules", table: Table) -> bool:
        return False

    def played(self, rules: "Rules", table: Table) -> Table:
        return table

    def after_any_move(self, rules: "Rules", table: Table) -> Table:
        return table

    def refusal(self, *, is_empty: bool) -> Phrase:
        """Why it can't be pressed."""
        return Phrase(f"can't press {self.kind}")


@dataclass(frozen=True)
class Draw(Stock):
    """Turns cards onto the waste. Once the stock is empty, it turns the waste back over."""

    kind = "draw"

    redeals: int | None = None
    cards: int = 1

    def can_play(self, rules: "Rules", table: Table) -> bool:
        may_turn_over = self.redeals is None or table.redeals > 0
        stock, waste = table.piles[rules.stock_pile], table.piles[rules.waste_pile]
        return bool(stock or (waste and may_turn_over))

    def played(self, rules: "Rules", table: Table) -> Table:
        stock, waste = rules.stock_pile, rules.waste_pile
        if table.piles[stock]:
            return table.dealt_onto([waste] * self.cards, stock)
        turned = table.with_piles({stock: table.piles[waste][::-1], waste: ()})
        return turned._replace(redeals=max(0, table.redeals - 1))

    def within_reach(self, rules: "Rules", table: Table) -> set[Card]:
        """The cards that pressing the stock, and nothing else, brings to the top of the waste."""
        waste = table.piles[rules.waste_pile]
        cards = waste + table.piles[rules.stock_pile][::-1]
        this_pass = cards[len(waste) - 1 :: self.cards] if waste else ()
        return {*this_pass, *cards[self.cards - 1 :: self.cards], *cards[-1:]}

    def refusal(self, *, is_empty: bool) -> Phrase:
        return Phrase("can't press draw" if self.redeals is None else "stock is spent")


@dataclass(frozen=True)
class Refill(Stock):
    """Fills the grid's gaps by itself, in reading order."""

    kind = "refill"

    def after_any_move(self, rules: "Rules", table: Table) -> Table:
        gaps = [pile for pile in rules.tableau if not table.piles[pile]]
        return table.dealt_onto(gaps, rules.stock_pile)


@dataclass(frozen=True)
class Consolidate(Stock):
    """Closes the grid's gaps in reading order, then fills the places at its end."""

    kind = "consolidate"

    def can_play(self, rules: "Rules", table: Table) -> bool:
        grid = [table.piles[pile] for pile in rules.tableau]
        return () in grid and bool(table.piles[rules.stock_pile] or any(grid[grid.index(()) :]))

    def played(self, rules: "Rules", table: Table) -> Table:
        cards = (table.piles[pile] for pile in rules.tableau if table.piles[pile])
        closed = table.with_piles({pile: next(cards, ()) for pile in rules.tableau})
        return Refill().after_any_move(rules, closed)


@dataclass(frozen=True)
class DealRow(Stock):
    """Deals a card to every column."""

    kind = "row"

    needs_no_gap: bool = False  # unless there are too few cards to fill the columns

    def can_play(self, rules: "Rules", table: Table) -> bool:
        sizes = [len(table.piles[pile]) for pile in rules.tableau]
        must_fill = self.needs_no_gap and 0 in sizes and sum(sizes) >= len(sizes)
        return bool(table.piles[rules.stock_pile]) and not must_fill

    def played(self, rules: "Rules", table: Table) -> Table:
        return table.dealt_onto(rules.tableau, rules.stock_pile)

    def refusal(self, *, is_empty: bool) -> Phrase:
        return Phrase("can't press row" if is_empty else "fill before a row")


@dataclass(frozen=True)
class Redeal(Stock):
    """Gathers the fans, and deals them again in the order of the deal's next shuffle."""

    kind = "redeal"

    fan_size: int = 3

    def can_play(self, rules: "Rules", table: Table) -> bool:
        return table.redeals > 0

    def played(self, rules: "Rules", table: Table) -> Table:
        shuffle = (self.redeals or 0) - table.redeals + 1
        pack = next(islice(rules.shuffles(table.deal), shuffle, None))
        gathered = {card for pile in rules.tableau for card in table.piles[pile]}
        cards = [card for card in pack if card in gathered]
        fans: dict[int, Cards] = dict.fromkeys(rules.tableau, ())
        for fan, card in zip(self.order(len(cards)), cards, strict=True):
            fans[fan] += (card,)
        return table.with_piles(fans)._replace(redeals=table.redeals - 1)

    def order(self, cards: int) -> list[int]:
        """The fan that gets each of so many cards. They are dealt row by row."""
        size = self.fan_size
        return [fan for row in range(size) for fan in range((cards + row) // size)]
