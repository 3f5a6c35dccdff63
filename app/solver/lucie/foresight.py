"""Whole games. A redeal depends only on which cards are home, so a game is a few such sets."""

from collections.abc import Iterator
from itertools import islice

from app.engine.cards import Card
from app.engine.deals import shuffles
from app.engine.moves import STOCK, Move
from app.engine.table import Table
from app.solver.lucie.lines import line
from app.solver.lucie.packed import ALL, BIT, RULES, Cards, Packed, each, next_home, pack, pack_fans
from app.solver.lucie.search import Meter, most_home, play_on, reach, worth

REDEALS = RULES.stock.redeals or 0

# The cards that are home at each redeal, and at the end.
Route = list[Cards]
# The cards that are home at a redeal, and the redeals left before it.
Redeal = tuple[Cards, int]


class Future:
    """A position, with the redeals that are to come."""

    def __init__(self, table: Table) -> None:
        self.fans = pack(table)
        self.redeals = table.redeals
        self._packs = list(islice(shuffles(table.deal), REDEALS - table.redeals + 1, REDEALS + 1))

    def redealt(self, home: Cards, redeals: int) -> Packed:
        """`redeals` counts this one and any after it."""
        cards = [card for card in self._packs[-redeals] if not BIT[card] & home]
        fans: list[list[Card]] = [[] for _ in RULES.tableau]
        for fan, card in zip(RULES.stock.order(len(cards)), cards, strict=True):
            fans[fan].append(card)
        return pack_fans(fans, home)

    def coach_route(self) -> Route:
        route = [most_home(self.fans)]
        for redeals in range(self.redeals, 0, -1):
            if route[-1] != ALL:
                route.append(most_home(self.redealt(route[-1], redeals)))
        return route

    def any_win(self, meter: Meter, lost: set[Redeal]) -> Route | None:
        """One with the most cards home at the next redeal. `lost` gains those that can't win."""

        def win(fans: Packed, redeals: int) -> Route | None:
            if reach(fans, ALL, meter):
                return [ALL]
            for home in sorted(stops(fans, meter), key=worth, reverse=True) if redeals else ():
                if (home, redeals) not in lost:
                    if rest := win(self.redealt(home, redeals), redeals - 1):
                        return [home, *rest]
                    lost.add((home, redeals))
            return None

        # The coach's own game costs about as much as a hint, and counts as one position a round.
        # So any budget of three or more confirms a deal that was promised.
        route = self.coach_route()
        for _ in route:
            meter.spend()
        return route if route[-1] == ALL else win(self.fans, self.redeals)

    def moves(self, route: Route) -> list[Move]:
        moves = line(self.fans, route[0])
        for done, home in enumerate(route[1:]):
            moves += [STOCK, *line(self.redealt(route[done], self.redeals - done), home)]
        return moves


def stops(fans: Packed, meter: Meter) -> Iterator[Cards]:
    """Every set of cards that can be home. Leaving a card out may make for a kinder redeal."""
    possible = play_on(fans, fans.start, held=0, hasty=ALL).home
    homes, seen = [fans.start.home], set()
    for home in homes:
        yield home
        for card in each(next_home(home) & possible):
            if (more := home | card) not in seen:
                seen.add(more)
                if reach(fans, more, meter):
                    homes.append(more)
