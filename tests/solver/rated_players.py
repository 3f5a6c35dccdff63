"""Simulated players of rising skill, and the ratings that they get."""

from functools import lru_cache
from itertools import pairwise
from random import Random
from statistics import fmean

from app.engine.catalogue import GAMES
from app.engine.moves import HOME, STOCK, ends
from app.solver import coach, levels
from app.solver.rating.estimate import Rated, rating_after
from app.solver.rating.suiting import grade_to_deal
from tests.solver import players
from tests.solver.klondike_players import greedy_move, hiding_cards

_LONGEST_GAME = 400  # moves


def _is_cleared_by(choose):
    """A player who makes `choose`'s moves, until it has none, or comes round to where it was."""

    def wins(rules, deal):
        state, seen, random = rules.deal(deal), set(), Random(f"{choose.__name__} {deal}")
        while len(seen) < _LONGEST_GAME and state not in seen:
            seen.add(state)
            if (moves := rules.moves(state)) and (move := choose(rules, state, moves, random)):
                state = rules.apply(state, move)
        return not rules.cards_left(state)

    return wins


def _greedily(rules, state, moves, random):
    return greedy_move(rules, state)


def _klondike_at_random(rules, state, moves, random):
    """Any move but a card's trip back, from home or between two columns, which would circle."""
    hiding, waste = hiding_cards(state), state.piles[rules.waste_pile]
    onward = [
        move
        for move in moves
        if move == STOCK or ends(move)[1] == HOME or ends(move)[0] in (*hiding, *waste)
    ]
    return random.choice(onward) if onward else None


def _turning_moves(rules, state):
    hiding = hiding_cards(state)
    return [move for move in rules.moves(state) if ends(move)[0] in hiding]


@lru_cache(maxsize=64)
def _prepares_a_turn(rules, state):
    """A move after which a card can be turned up. It looks at no hidden card."""
    moves = (move for move in rules.moves(state) if move != STOCK)
    return next((move for move in moves if _turning_moves(rules, rules.apply(state, move))), None)


def _is_in_the_stock(rules, state):
    """Whether going through the stock comes to such a move."""
    seen = set()
    while state not in seen and STOCK in rules.moves(state):
        seen.add(state)
        if _prepares_a_turn(rules, state := rules.apply(state, STOCK)):
            return True
    return False


def _klondike_looking_ahead(rules, state, moves, random):
    """Turns up the deepest card that it can, now or after one move. Otherwise it is greedy."""
    if turning := _turning_moves(rules, state):
        return max(turning, key=lambda move: rules.find(rules.view(state), ends(move)[0])[::-1])
    if move := _prepares_a_turn(rules, state):
        return move
    move = greedy_move(rules, state)
    return STOCK if move != STOCK and _is_in_the_stock(rules, state) else move


def coach_wins(rules, deal):
    return coach.autoplay(rules, deal).status == "won"


# From the weakest to the strongest. Each says whether it wins a deal.
PLAYERS = {
    GAMES["monte-carlo"]: {
        "random": _is_cleared_by(players.at_random),
        "take everything": _is_cleared_by(players.in_any_order),
        "look ahead": _is_cleared_by(players.looking_ahead),
        "coach": coach_wins,
    },
    GAMES["klondike"]: {
        "random": _is_cleared_by(_klondike_at_random),
        "take everything": _is_cleared_by(_greedily),
        "look ahead": _is_cleared_by(_klondike_looking_ahead),
        "coach": coach_wins,
    },
}


def results_of(rules, names, deals):
    """Each player's game on each of the deals that have a level."""
    graded = [(deal, *levels.ease_and_level(rules, deal)) for deal in deals]
    return {
        name: [
            Rated(ease, PLAYERS[rules][name](rules, deal)) for deal, ease, level in graded if level
        ]
        for name in names
    }


def at_level(rules, results, level):
    return [game for game in results if levels.grade_for(rules, game.ease) == level]


def rating_from(rules, results, random, games=40):
    """The rating after so many of these games, drawn at random."""
    return rating_after(rules, tuple(random.choices(results, k=games)))


def share_in_order(rules, results, trials):
    """How often the players' ratings are in their order, when each has deals of its own."""
    random = Random(1)
    ratings = ([rating_from(rules, it, random) for it in results.values()] for _ in range(trials))
    return sum(all(a.value < b.value for a, b in pairwise(each)) for each in ratings) / trials


def share_that_agree(rules, results, trials):
    """How often the spans of one player's ratings on easy deals and on hard ones overlap."""
    random, easy, hard = (
        Random(2),
        at_level(rules, results, "easy"),
        at_level(rules, results, "hard"),
    )
    pairs = (
        (rating_from(rules, easy, random), rating_from(rules, hard, random)) for _ in range(trials)
    )
    return sum(abs(a.value - b.value) <= a.doubt + b.doubt for a, b in pairs) / trials


def wins_when_matched(rules, results, random):
    """The share of games 21 to 60 that they win, when each deal follows their rating."""
    played = ()
    for _ in range(60):
        grade = grade_to_deal(rating_after(rules, played), random.random())
        played += (random.choice(at_level(rules, results, grade)),)
    return fmean(game.won for game in played[20:])
