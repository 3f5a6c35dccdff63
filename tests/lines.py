"""Lines of play for tests."""

from itertools import combinations, groupby

from app.engine.cards import value_of
from app.engine.catalogue import GAMES
from app.engine.game import Game

MONTE_CARLO = GAMES["monte-carlo"]
THIRTEENS = GAMES["thirteens"]
BUILDING_GAMES = ["klondike", "klondike-3", "la-belle-lucie"]  # see also `classic_lines.py`
PAIRING_GAMES = ["monte-carlo", "thirteens", "nestor", "simple-pairs"]


def face_up(table):
    """The cards in a grid, in reading order."""
    return [card for cards in table.piles[:-1] for card in cards]


def eager_line(rules, deal):
    """Clear every pair, then consolidate, to the end. Returns the moves and the status."""
    game = Game.replay(rules, deal)
    while game.legal:
        game = game.play(game.legal[0])
    return list(game.log), game.status


def eager_deals(rules, status, count):
    """The first deals that eager play ends in that status, each with its moves."""
    found, deal = [], 0
    while len(found) < count:
        deal += 1
        line, ended = eager_line(rules, deal)
        if ended == status and len(line) > 3:
            found.append((deal, line))
    return found


def recount(outcomes):
    """The first five figures, from "clean", "won" and "lost" in order of time."""
    runs = [len(list(run)) for lost, run in groupby(outcomes, "lost".__eq__) if not lost]
    losses = outcomes.count("lost")
    current = runs[-1] if outcomes and outcomes[-1] != "lost" else 0
    return len(outcomes) - losses, losses, current, max(runs, default=0), outcomes.count("clean")


WINS = eager_deals(MONTE_CARLO, "won", 4)
LOSSES = eager_deals(MONTE_CARLO, "lost", 4)
NO_FIRST_MOVE = next(n for n in range(1, 9999) if not MONTE_CARLO.moves(MONTE_CARLO.deal(n)))


def wrong_pairs(deal):
    """Pairs of a Thirteens deal's first cards that don't make 13, by their sums, as "7 + 5"."""
    cards = [card for card in face_up(THIRTEENS.deal(deal)) if card[0] != "K"]
    valued = sorted(((value_of(card[0]), card) for card in cards), reverse=True)
    return {
        f"{high} + {low}": f"{one}-{other}"
        for (high, one), (low, other) in combinations(valued, 2)
        if high + low != 13
    }
