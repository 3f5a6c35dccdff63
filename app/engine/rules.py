"""The rules of play, written once over piles: dealing, the legal moves and what they do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import ClassVar

from app.engine import deals
from app.engine.cards import PACK, RANKS, Card
from app.engine.moves import STOCK, Move, cards_of, ends, is_card, removal
from app.engine.piles import Build, Pile, Role, Room
from app.engine.removals import Outranked, Pairs
from app.engine.stocks import Redeal, Stock
from app.engine.table import DOWN, Cards, Put, Table


class Rules:
    """A game states its rules in these attributes. The page's script is sent the same ones."""

    piles: ClassVar[Sequence[Pile]]
    pack: ClassVar[Cards] = PACK
    # The piles that are dealt a card each, in order: first face down, then face up.
    dealt_down: ClassVar[Sequence[int]] = ()
    dealt_up: ClassVar[Sequence[int]] = ()
    stock: ClassVar[Stock] = Stock()
    removes: ClassVar[Pairs | Outranked | None] = None
    # Whether a run may only be as long as the empty cells and columns could move card by card.
    runs_need_room: ClassVar[bool] = False
    # How many cards are still on the table in a win.
    cards_that_stay: ClassVar[int] = 0

    def piles_of(self, *roles: Role) -> tuple[int, ...]:
        return tuple(number for number, pile in enumerate(self.piles) if pile.role in roles)

    @cached_property
    def tableau(self) -> tuple[int, ...]:
        return self.piles_of("column", "fan", "grid")

    @cached_property
    def foundations(self) -> tuple[int, ...]:
        return self.piles_of("foundation")

    @cached_property
    def has_stock_pile(self) -> bool:
        return bool(self.piles_of("stock"))

    @cached_property
    def stock_pile(self) -> int:
        return self.piles_of("stock")[0]

    @cached_property
    def waste_pile(self) -> int:
        return self.piles_of("waste")[0]

    @cached_property
    def takers(self) -> tuple[int, ...]:
        """The piles that cards can be put on."""
        return tuple(number for number, pile in enumerate(self.piles) if pile.builds or pile.starts)

    @cached_property
    def whole_runs(self) -> int:
        """How many runs must leave the table, in a game where they do."""
        return len(self.pack) // len(RANKS) if any(pile.clears for pile in self.piles) else 0

    @cached_property
    def faces_repeat(self) -> bool:
        return len(set(self.pack)) < len(self.pack)

    def shuffles(self, number: int) -> Iterator[Cards]:
        return deals.shuffles(number, None if self.pack is PACK else self.pack)

    def deal(self, number: int) -> Table:
        pack = iter(next(self.shuffles(number)))
        piles: list[Cards] = [()] * len(self.piles)
        for pile in (*self.dealt_down, *self.dealt_up):
            piles[pile] += (next(pack),)
        if rest := tuple(pack):
            piles[self.stock_pile] = rest[::-1]
        table = self.table_of(piles, self.dealt_down)
        return table._replace(deal=number) if isinstance(self.stock, Redeal) else table

    def table_of(self, piles: Iterable[Iterable[Card]], dealt_down: Iterable[int] = ()) -> Table:
        """A table with these piles, on which the stock is unseen. Other cards count as gone."""
        laid = tuple(map(tuple, piles))
        unseen = [0] * len(laid)
        for pile in dealt_down:
            unseen[pile] += 1
        if self.has_stock_pile:
            unseen[self.stock_pile] = len(laid[self.stock_pile])
        gone = () if sum(map(len, laid)) == len(self.pack) else self._besides(laid)
        return self.turned_up(Table(laid, tuple(unseen), gone, self.stock.redeals or 0))

    def view(self, table: Table) -> Table:
        """All that a player with a perfect memory knows: the table, with `??` for unseen cards."""
        piles = zip(table.piles, table.unseen, strict=True)
        masked = [(DOWN,) * unseen + cards[unseen:] if unseen else cards for cards, unseen in piles]
        return Table(tuple(masked), table.unseen, table.gone, table.redeals)

    def imagine(self, view: Table) -> Table:
        """A table that has this view, with the unseen cards in a made-up order."""
        rest = iter(self.unseen_cards(view))
        piles = (tuple([next(rest) if it == DOWN else it for it in cards]) for cards in view.piles)
        return view._replace(piles=tuple(piles))

    def unseen_cards(self, view: Table) -> Cards:
        """The cards that the player has not seen, as counting would tell, in no useful order."""
        return self._besides((*view.piles, view.gone))

    def _besides(self, piles: Iterable[Cards]) -> Cards:
        rest = Counter(self.pack) - Counter([card for cards in piles for card in cards])
        return tuple(sorted(rest.elements()))

    def cards_left(self, table: Table) -> int:
        """How many are still to be got rid of. A game with none is won."""
        return sum(map(len, compress(table.piles, self._must_empty))) - self.cards_that_stay

    @cached_property
    def _must_empty(self) -> list[bool]:
        return [pile.must_empty for pile in self.piles]

    def moves(self, table: Table) -> list[Move]:
        """Every move that the rules allow: removals, then puts, then the stock."""
        if not self.cards_left(table):
            return []
        moves = [self.spell_removal(table, piles) for piles in self.removals(table)]
        moves += dict.fromkeys([self.spell_put(table, put) for put in self.puts(table)])
        return [*moves, STOCK] if self.stock.can_play(self, table) else moves

    def removals(self, table: Table) -> list[tuple[int, ...]]:
        """Each way to remove cards, as the piles whose top cards would leave."""
        if not self.removes:
            return []
        free = {
            number: cards[-1]
            for number, (pile, cards) in enumerate(zip(self.piles, table.piles, strict=True))
            if cards and cards[-1] != DOWN and pile.lifts != "none"
            if not (pile.covered_by and self.is_covered(table, number))
        }
        return self.removes.removals(free)

    def puts(self, table: Table) -> list[Put]:
        """Each way to move cards: first home, then onto a card, then to an empty pile or a cell.

        A card that it could move with comes before any other.
        """
        if not (wanted := self.wanted(table)):
            return []
        puts = [
            Put(source, depth, target)
            for source, cards in enumerate(table.piles)
            for depth in range(table.unseen[source], len(cards))
            if cards[depth] in wanted and self.can_lift(table, source, depth)
            for target in wanted[cards[depth]]
            if not self._are_alike(source, target)
            and self._has_room(table, len(cards) - depth, target)
        ]
        return sorted(puts, key=lambda put: self._appeal(table, put))

    def wanted(self, table: Table, piles: Iterable[int] | None = None) -> dict[Card, list[int]]:
        """The cards that some pile, or one of these, would take now; each with those piles."""
        wanted: dict[Card, list[int]] = {}
        for number in self.takers if piles is None else piles:
            pile, cards = self.piles[number], table.piles[number]
            on_top = pile.builds.takes.get(cards[-1], ()) if cards and pile.builds else ()
            for card in on_top if cards else pile.starts:
                wanted.setdefault(card, []).append(number)
        return wanted

    def is_free(self, table: Table, number: int) -> bool:
        """Whether a pile has a top card that is in play."""
        return bool(table.piles[number]) and self.can_lift(table, number, -1)

    def can_lift(self, table: Table, number: int, depth: int) -> bool:
        """Whether a face-up card may be lifted, with the cards on it."""
        run = table.piles[number][depth:]
        return self.piles[number].can_lift(run) and not self.is_covered(table, number)

    def is_covered(self, table: Table, number: int) -> bool:
        """Whether other piles keep this one out of play."""
        return any(table.piles[other] for other in self.piles[number].covered_by)

    def _are_alike(self, one: int, other: int) -> bool:
        """Whether a move between them would change nothing: as from one cell to another."""
        return (self.piles[one].word or one) == (self.piles[other].word or other)

    def _has_room(self, table: Table, run: int, target: int) -> bool:
        if run == 1 or not (self.piles[target].spreads and self.runs_need_room):
            return run == 1 or self.piles[target].spreads
        return run <= self.room(table, target).cards

    def room(self, table: Table, target: int) -> Room:
        """The empty piles that a run could use on its way to that one."""
        empty = [self.piles[n].role for n in self.takers if not table.piles[n] and n != target]
        return Room(empty.count("cell"), empty.count("column"))

    def _appeal(self, table: Table, put: Put) -> tuple[bool, bool, bool, bool]:
        """A key that sorts the likelier targets first."""
        pile, top = self.piles[put.target], table.piles[put.target][-1:]
        is_home = pile.role == "foundation"
        two = (*top, table.piles[put.source][put.depth])
        is_loose = isinstance(pile.lifts, Build) and not pile.lifts.is_run(two)
        return not is_home, not (is_home or top), pile.role == "cell", is_loose

    def apply(self, table: Table, move: Move) -> Table:
        """The table after a legal move, and after all that then happens by itself."""
        if move == STOCK:
            table = self.stock.played(self, table)
        elif ">" in move:
            table = table.after_put(self.put_of(table, move))
        else:
            table = table.without_top([self.find(table, card)[0] for card in cards_of(move)])
        return self.turned_up(self.without_whole_runs(self.stock.after_any_move(self, table)))

    def without_whole_runs(self, table: Table) -> Table:
        for number in self.takers:
            if clears := self.piles[number].clears:
                run = table.piles[number][table.unseen[number] :][-len(RANKS) :]
                if len(run) == len(RANKS) and clears.is_run(run):
                    table = table.without_top([number], len(run))
        return table

    def turned_up(self, table: Table) -> Table:
        """The table once the player has seen each top card that is in view and uncovered."""
        unseen = list(table.unseen)
        for number, count in enumerate(table.unseen):
            if count and count >= len(cards := table.piles[number]):
                is_seen = cards and self.piles[number].shows and not self.is_covered(table, number)
                unseen[number] = len(cards) - bool(is_seen)
        return Table(table.piles, tuple(unseen), *table[2:])

    def name_of(self, card: Card, pile: int) -> Card:
        """What a move calls a card of that pile."""
        return f"{card}@{pile}" if self.faces_repeat else card

    def find(self, table: Table, name: Card) -> tuple[int, int]:
        """The pile and depth of the card with that name. Raises `KeyError` if there is none."""
        card, _, named_pile = name.partition("@")
        for pile, cards in enumerate(table.piles):
            if card in cards and named_pile in ("", str(pile)):
                return pile, len(cards) - 1 - cards[::-1].index(card)
        raise KeyError(name)

    def spell_removal(self, table: Table, piles: Iterable[int]) -> Move:
        return removal(*[self.name_of(table.piles[pile][-1], pile) for pile in piles])

    def spell_put(self, table: Table, put: Put) -> Move:
        cards, onto = table.piles[put.source], table.piles[put.target]
        top = onto[-1] if onto and not self.faces_repeat else ""
        target = self.piles[put.target].word or top or put.target
        return f"{self.name_of(cards[put.depth], put.source)}>{target}"

    def put_of(self, table: Table, move: Move) -> Put:
        """What a legal move such as `7H>8S` does. A word means the first pile that takes it."""
        card, target = ends(move)
        if is_card(target):
            pile = self.find(table, target)[0]
        elif target.isdigit():
            pile = int(target)
        else:
            pile = next(it for it in self.wanted(table)[card[:2]] if self.piles[it].word == target)
        return Put(*self.find(table, card), pile)
