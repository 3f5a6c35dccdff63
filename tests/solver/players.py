"""Simple players that go through the rules engine, to check the levels from outside."""

from random import Random

from app.engine.moves import STOCK
from app.solver import levels
from app.solver.sliding.grid import cells_of, upcoming


def in_reading_order(rules, state, moves, random):
    """Takes everything, from the top left, then consolidates."""
    removals = [move for move in moves if move != STOCK]
    return min(
        removals, key=lambda move: min(map(cells_of(state).index, move.split("-"))), default=STOCK
    )


def in_any_order(rules, state, moves, random):
    return random.choice([move for move in moves if move != STOCK] or moves)


def at_random(rules, state, moves, random):
    return random.choice(moves)


def looking_ahead(rules, state, moves, random):
    """Makes the move that leaves most to take among the face-up cards, once they close up."""

    def worth(move):
        after = state if move == STOCK else rules.apply(state, move)
        return len(upcoming(rules, after)) + (move != STOCK), random.random()

    return max(moves, key=worth)


TAKING_ALL = (in_reading_order, in_any_order)
PLAYERS = (*TAKING_ALL, looking_ahead, at_random)


def win_rate(rules, player, deals, games=1):
    random, wins = Random("not a deal's seed"), 0
    for deal in deals * games:
        state = rules.deal(deal)
        while moves := rules.moves(state):
            state = rules.apply(state, player(rules, state, moves, random))
        wins += not rules.cards_left(state)
    return wins / len(deals) / games


def deals_by_level(rules, deals):
    """From easy to hard."""
    graded = {deal: levels.level_of(rules, deal) for deal in deals}
    return {level: [d for d in deals if graded[d] == level] for level in reversed(levels.GRADES)}
