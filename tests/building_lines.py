"""Lines of play for the games that build. They use no solver, so no better one changes them."""

from functools import cache
from itertools import count

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import ends


def greedy_move(game):
    """Home, else a move that uncovers something, else the waste's card, else the stock."""
    rules, view = game.rules, game.rules.view(game.state)
    tableau = [view.piles[pile] for pile in rules.tableau]
    if rules.has_stock_pile:
        free = [pile[pile.count("??")] for pile in tableau if "??" in pile]
        waste = view.piles[rules.waste_pile]
    else:
        free, waste = [pile[-1] for pile in tableau if len(pile) > 1], ()
    for wanted in (
        lambda card, place: place == "home",
        lambda card, place: card in free,
        lambda card, place: card in waste,
        lambda card, place: not card,
    ):
        if move := next((move for move in game.legal if wanted(*ends(move))), None):
            return move
    return game.legal[0]


def greedy_game(slug, deal):
    """It stops after 190 moves, since it may go round the stock for ever."""
    game = Game.replay(GAMES[slug], deal)
    while game.legal and game.version < 190:
        game = game.play(greedy_move(game))
    return game


@cache
def greedy_deal(slug, status):
    """The first deal that greedy play ends in that status, with its moves."""
    games = (greedy_game(slug, deal) for deal in count(1))
    return next((game.deal, list(game.log)) for game in games if game.status == status)


def until_finish(slug, deal, line):
    """The moves before the game first offers to finish itself."""
    game = Game.replay(GAMES[slug], deal)
    while not game.rules.finishing_moves(game.state):
        game = game.play(line[game.version])
    return list(game.log)
