"""Players of Pyramid and TriPeaks, and a plain search. They know the games only by the engine."""

from functools import cache
from itertools import permutations
from random import Random

from app.engine.games.pyramid import Pyramid
from app.engine.games.tripeaks import TriPeaks
from app.engine.moves import STOCK
from app.solver import coach

PYRAMID, TRIPEAKS = Pyramid(), TriPeaks()


def hasty(rules, table, chance):
    """Plays the first card that it can."""
    return rules.moves(table)[0]


def careless(rules, table, chance):
    """Plays any card, and one time in ten turns the stock without looking."""
    moves = rules.moves(table)
    plays = [move for move in moves if move != STOCK]
    return plays[int(chance() * len(plays))] if plays and chance() > 0.1 else moves[-1]


def sensible(rules, table, chance):
    """Leaves the fewest cards, and then the most cards free."""

    def outlook(move):
        after = rules.apply(table, move)
        return rules.cards_left(after), sum(rules.is_covered(after, it) for it in rules.tableau)

    moves = rules.moves(table)
    return min(moves, key=outlook) if len(moves) > 2 else moves[0]


def coached(rules, table, chance):
    return coach.hint(rules, table).move


@cache
def game_of(rules, player, deal):
    """Its positions, from the deal to the end, and its moves."""
    tables, moves, chance = [rules.deal(deal)], [], Random(deal).random
    while rules.moves(tables[-1]):
        moves.append(player(rules, tables[-1], chance))
        tables.append(rules.apply(tables[-1], moves[-1]))
    return tuple(tables), tuple(moves)


def wins(rules, player, deal):
    return not rules.cards_left(game_of(rules, player, deal)[0][-1])


def clears(rules, table, moves):
    """Whether the moves, which must all be legal, win."""
    for move in moves:
        assert move in rules.moves(table)
        table = rules.apply(table, move)
    return not rules.cards_left(table)


def plainly_winnable(rules, table):
    """Tries every move in every position."""
    waiting, met = [table], {table}
    while waiting:
        if not rules.cards_left(table := waiting.pop()):
            return True
        for move in reversed(rules.moves(table)):
            if (after := rules.apply(table, move)) not in met:
                met.add(after)
                waiting.append(after)
    return False


def unseen_in(table):
    piles = zip(table.piles, table.unseen, strict=True)
    return [card for cards, count in piles for card in cards[:count]]


def with_unseen(table, order):
    """The table that looks the same, with its unseen cards in that order."""
    swap = dict(zip(unseen_in(table), order, strict=True))
    return table._replace(piles=tuple(tuple(swap.get(it, it) for it in p) for p in table.piles))


def every_order(table):
    return (with_unseen(table, order) for order in permutations(unseen_in(table)))


def shuffled(table, seed):
    chance = Random(seed).random
    return with_unseen(table, sorted(unseen_in(table), key=lambda _: chance()))
