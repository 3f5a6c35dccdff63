"""Simple players of Klondike that go through the rules engine, to check coach and levels."""

from app.engine.catalogue import GAMES
from app.engine.moves import HOME, STOCK, ends
from app.solver.klondike.coach import choice, position
from app.solver.klondike.piles import (
    WASTE,
    face_down,
    face_up,
)

KLONDIKES = (GAMES["klondike"], GAMES["klondike-3"])


def forget():
    """A player's hint may go to a process that has not seen the rest of the game."""
    choice.chosen_line.cache_clear()
    choice._outlook.cache_clear()
    position._shown.cache_clear()


def hiding_cards(state):
    return [up[0] for up, down in zip(face_up(state), face_down(state), strict=True) if down]


def greedy_move(rules, state):
    """Turns up a card, or else sends one home, or else plays the waste, or else turns the stock."""
    hiding = hiding_cards(state)
    bases = [up[0] for up in face_up(state) if up and up[0][0] != "K"]

    def keenness(move):
        card, place = ends(move)
        return (
            card in hiding,
            place == HOME,
            card in state.piles[WASTE],
            card in bases,
            move == STOCK,
        )

    move = max(rules.moves(state), key=keenness, default=None)
    return move if move and any(keenness(move)) else None


def greedy_states(rules, deal):
    """Until it has no move, or comes round to where it has been."""
    state, seen = rules.deal(deal), {}
    while state not in seen:
        seen[state] = None
        if move := greedy_move(rules, state):
            state = rules.apply(state, move)
    return list(seen)


def greedy_wins(rules, deal):
    return not rules.cards_left(greedy_states(rules, deal)[-1])


def after_random_moves(rules, state, count, random):
    """Taking cards back and splitting runs too. Stops short of the game's end."""
    for _ in range(count):
        then = rules.apply(state, random.choice(rules.moves(state)))
        if not rules.legal_moves(then):
            break
        state = then
    return state
