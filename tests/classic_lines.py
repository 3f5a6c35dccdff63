"""Lines of play for FreeCell, Spider, Pyramid and TriPeaks."""

from functools import cache
from itertools import count, islice
from random import Random

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver import coach, levels
from app.solver.general import casual

CLASSICS = ["freecell", "spider", "spider-2", "spider-4", "pyramid", "tripeaks"]
ONE_OF_EACH = ["freecell", "spider", "pyramid", "tripeaks"]


@cache
def winning_line(slug):
    """A deal, and the moves that win it. They end with Finish, if the game has that."""
    rules = GAMES[slug]
    deal = levels.first_winnable(rules, 2027010100)
    moves = coach.solve_deal(rules, deal).moves
    game = Game.replay(rules, deal)
    while game.legal and not rules.finishing_moves(game.state):
        game = game.play(moves[game.version])
    return deal, [*game.log, "finish"] if game.legal else list(game.log)


def hasty_game(slug, deal):
    """It takes whatever looks good, until it is stuck, stalled or back where it was."""
    rules, chance, met = GAMES[slug], Random(deal).random, set()
    game = Game.replay(rules, deal)
    while game.legal and game.state not in met and not rules.has_stalled(game.state):
        met.add(game.state)
        if choices := casual.choices(rules, game.state):
            game = game.play(max(choices, key=lambda choice: choice[0] + chance())[1])
    return game


@cache
def stalled_game(slug, skip=0):
    """A game whose last move left moves, of which none gets any further."""
    games = (hasty_game(slug, deal) for deal in count(1))
    return next(islice((it for it in games if it.rules.has_stalled(it.state)), skip, None))
