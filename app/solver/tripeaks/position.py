"""A position of TriPeaks as the player knows it, in numbers. Ranks run from 0, for an Ace."""

from typing import NamedTuple

from app.engine.cards import RANKS, Card
from app.engine.games.tripeaks import COVERS, PLACES, TriPeaks
from app.engine.table import DOWN, Table
from app.solver.shapes import Shape, free_finder, shape_of

NO_RANK = len(RANKS)  # of a place that is face down or empty. It has no neighbours
# By rank: the one below and the one above.
NEIGHBOURS = (*[((rank - 1) % NO_RANK, (rank + 1) % NO_RANK) for rank in range(NO_RANK)], ())

free_places = free_finder(COVERS)


def rank_of(card: Card) -> int:
    return NO_RANK if card == DOWN else RANKS.index(card[0])


def ranks_in(table: Table) -> tuple[int, ...]:
    """By place."""
    return tuple(rank_of(cards[0]) if cards else NO_RANK for cards in table.piles[:PLACES])


class Position(NamedTuple):
    shape: Shape
    ranks: tuple[int, ...]  # by place. They stay as they are when cards are played
    top: int  # the rank on top of the waste
    stock: int  # how many cards it has
    unseen: tuple[int, ...]  # how many of each rank, in the stock or face down

    def playable(self) -> list[int]:
        """The places whose cards are known to go on the waste."""
        return [it for it in free_places(self.shape) if self.ranks[it] in NEIGHBOURS[self.top]]

    def after(self, place: int) -> "Position":
        """Once a card is played. Any that it turns up stay unknown."""
        return self._replace(shape=self.shape ^ 1 << place, top=self.ranks[place])

    def face_down(self) -> int:
        """How many cards in the peaks are unknown."""
        return sum(self.shape >> it & 1 for it, rank in enumerate(self.ranks) if rank == NO_RANK)

    def turned_up(self) -> int:
        """How many of those are free, by the cards that have been played."""
        return [self.ranks[place] for place in free_places(self.shape)].count(NO_RANK)


def position_of(rules: TriPeaks, table: Table) -> Position:
    view = rules.view(table)
    unseen = list(map(rank_of, rules.unseen_cards(view)))
    return Position(
        shape_of(view, COVERS),
        ranks_in(view),
        top=rank_of(view.piles[rules.waste_pile][-1]),
        stock=len(view.piles[rules.stock_pile]),
        unseen=tuple(unseen.count(rank) for rank in range(NO_RANK)),
    )
