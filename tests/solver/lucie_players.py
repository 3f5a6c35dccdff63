"""Simple players of La Belle Lucie. They know only the engine, and redeal when they are stuck."""

import random

from app.engine.cards import value_of
from app.engine.games.la_belle_lucie import LaBelleLucie
from app.engine.moves import HOME, STOCK, ends

LUCIE = LaBelleLucie()


def fan_of(state, card):
    return next(fan for fan in state.piles if card in fan)


def careless(state, moves, chance):
    """Any move at all."""
    return chance.choice(moves)


def hasty(state, moves, chance):
    """Home if it can, or else any move."""
    return chance.choice([move for move in moves if ends(move)[1] == HOME] or moves)


def _useful(state, moves):
    home = [move for move in moves if ends(move)[1] == HOME]
    return home or [move for move in moves if len(fan_of(state, ends(move)[0])) > 1] or moves


def digging(state, moves, chance):
    """Home, or else the move that is nearest to uncovering a card that can go home."""

    due = LUCIE.wanted(state, LUCIE.foundations)

    def depth(move):
        buried = fan_of(state, ends(move)[0])[-2::-1]
        return next((i for i, card in enumerate(buried) if card in due), 9)

    return min(_useful(state, moves), key=lambda move: (depth(move), chance.random()))


def highest_first(state, moves, chance):
    """Home, or else the highest card that has another under it."""
    return max(_useful(state, moves), key=lambda move: (value_of(move), chance.random()))


PLAYERS = (careless, hasty, digging, highest_first)


def game_of(player, deal, seed=0):
    """Its moves, and whether they won."""
    chance, state, line = random.Random(f"{deal} {seed}"), LUCIE.deal(deal), []
    while legal := LUCIE.moves(state):
        moves = [move for move in legal if move != STOCK]
        line.append(player(state, moves, chance) if moves else STOCK)
        state = LUCIE.apply(state, line[-1])
    return tuple(line), not LUCIE.cards_left(state)
