"""A best-first search of any game."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, pairwise
from operator import attrgetter
from typing import NamedTuple

from app.engine.cards import RANKS
from app.engine.moves import STOCK, Move, cards_of
from app.engine.piles import Build
from app.engine.removals import Outranked, Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import Redeal
from app.engine.table import DOWN, Cards, Table
from app.solver.answers import OutOfBudget
from app.solver.general.steps import Step, endless_stock, misplaced, rewound, steps

# Points against a position: for each card that is left to play, is face down, is misplaced, lies
# above one that must leave first, or is built on one that it can't move with; for each pile in use
# that could take a card if it were empty; and for each step that it took to get there.
_LEFT, _FACE_DOWN, _MISPLACED, _BLOCKING, _LOOSE, _IN_USE, _STEP = 10, 20, 6, 6, 4, 4, 1


class Node(NamedTuple):
    """A position that the search has reached."""

    table: Table
    points: int  # lower is better
    depth: int = 0
    step: Step = ()
    parent: "Node | None" = None
    is_open: bool = True  # whether the search goes on from it

    def path(self) -> "list[Node]":
        """The positions after each step from the start, ending with this one."""
        node, found = self, []
        while node.parent:
            found.append(node)
            node = node.parent
        return found[::-1]

    def moves(self) -> list[Move]:
        return [move for node in self.path() for move in node.step]


def explore(rules: Solitaire, start: Table, *, is_view: bool = False) -> Iterator[Node]:
    """Every position that steps lead to, once each, and the likelier ones early.

    It follows the best steps while they help, then takes up a position that it passed. Those wait
    in a queue for each stage of the game, and the queues take turns, so that one bad start can't
    use up the budget. In a view, a line ends where the stock would bring unknown cards.
    """
    judge = Judge(rules)
    key, points = judge.weigh(start)
    seen, numbers = {key}, count()
    queues: defaultdict[Hashable, list[tuple[int, int, Node]]] = defaultdict(list)

    def children(node: Node) -> Iterator[Node]:
        for step, table in steps(rules, node.table):
            is_blind = table.unseen != node.table.unseen or isinstance(rules.stock, Redeal)
            if is_view and step[-1] == STOCK and is_blind:
                yield Node(table, node.points, node.depth + 1, step, node, is_open=False)
                continue
            key, points = judge.weigh(table)
            if key not in seen:
                seen.add(key)
                yield Node(table, points, node.depth + 1, step, node)

    def follow(node: Node | None) -> Iterator[Node]:
        while node:
            yield from (found := list(children(node)))
            found = sorted((it for it in found if it.is_open), key=attrgetter("points"))
            helps = found and (found[0].points < node.points or found[0].step == (STOCK,))
            node = found.pop(0) if helps else None
            # It is seldom right to keep an outranked card, so all such tries share one queue.
            keeps = node and isinstance(rules.removes, Outranked) and cards_of(node.step[-1])
            for child in found:
                turn = child.points + _STEP * child.depth, -next(numbers), child
                heappush(queues[None if keeps else judge.stage(child.table)], turn)

    yield from follow(Node(start, points))
    while waiting := [queue for queue in queues.values() if queue]:
        for queue in waiting:
            yield from follow(heappop(queue)[2])


def winning_moves(rules: Solitaire, table: Table, budget: float) -> list[Move] | None:
    if not rules.cards_left(table):
        return []
    for spent, node in enumerate(explore(rules, table), 1):
        if not rules.cards_left(node.table):
            return node.moves()
        if spent >= budget:
            raise OutOfBudget
    return None


class Judge:
    """Tells positions apart, and says how far each looks from a win."""

    def __init__(self, rules: Solitaire) -> None:
        self._rules, self._endless = rules, endless_stock(rules)
        self._stock = () if self._endless else rules.piles_of("stock")
        # The order in which ranks leave the table, in a game that has one.
        self._order = RANKS if rules.foundations else ""
        if isinstance(rules.removes, Outranked):
            self._order = rules.removes.ranks
        self._numbers = range(len(rules.piles))
        self._kinds = [rules.piles.index(pile) for pile in rules.piles]
        self._weigh_pile = cache(self._weighed_pile)
        touch = isinstance(rules.removes, Pairs) and rules.removes.touching
        self._places_matter = bool(touch) or any(pile.covered_by for pile in rules.piles)

    def stage(self, table: Table) -> Hashable:
        return sum(table.unseen), table.redeals, *[len(table.piles[it]) for it in self._stock]

    def weigh(self, table: Table) -> tuple[Hashable, int]:
        """The position's key and its points. The key ignores the order of piles that are alike."""
        rules = self._rules
        if self._endless and self._endless.cards == 1:
            table = rewound(rules, table)
        deals_by_place = self._stock and rules.stock.kind != "draw" and table.piles[self._stock[0]]
        kinds = self._numbers if self._places_matter or deals_by_place else self._kinds
        piles = sorted(map(self._weigh_pile, kinds, table.piles, table.unseen))
        return (table.redeals, *piles), sum([pile[0] for pile in piles])

    def _weighed_pile(self, number: int, cards: Cards, unseen: int) -> tuple[int, int, Cards, int]:
        pile = self._rules.piles[number]
        points = _LEFT * len(cards) * pile.must_empty
        if pile.role in ("stock", "waste"):
            return points + _MISPLACED * len(cards) * pile.must_empty, number, cards, 0
        if pile.must_empty:
            points += _FACE_DOWN * unseen + _MISPLACED * misplaced(pile, cards, unseen)
            points += _IN_USE * bool(cards and pile.starts) + _BLOCKING * self._blocking(cards)
        if pile.builds and isinstance(pile.lifts, Build):
            points += _LOOSE * sum(not pile.lifts.is_run(two) for two in pairwise(cards[unseen:]))
        return points, number, cards, unseen

    def _blocking(self, cards: Cards) -> int:
        """How many cards lie above one of a rank that leaves sooner."""
        ranks = [self._order.find(card[0]) for card in cards if card != DOWN]
        return sum(rank > min(ranks[:depth]) for depth, rank in enumerate(ranks) if depth)
