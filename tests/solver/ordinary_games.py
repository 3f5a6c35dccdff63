"""Seeded games by ordinary players, in every solitaire that has a review."""

from functools import cache
from itertools import count
from random import Random

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver.review import positions
from tests.solver import freecell_players, lucie_players, peaks_players, players
from tests.solver.klondike_games import hasty_game
from tests.solver.klondike_players import greedy_move
from tests.solver.scratch_games import hasty_moves
from tests.solver.spider_players import plain_game

REVIEWED = [rules for rules in GAMES.values() if rules.takes_skill]


@cache
def ordinary_game(rules, deal):
    """Its moves. Most games have two players, who take turns with the deals."""
    turn = deal % 2
    match rules.slug:
        case "monte-carlo" | "thirteens":
            return played_by((players.in_any_order, players.looking_ahead)[turn], rules, deal)
        case "klondike" | "klondike-3" if turn:
            return hasty_game(rules, deal).moves
        case "freecell":
            return freecell_players.hasty(deal)
        case "spider" | "spider-2" | "spider-4":
            return plain_game(rules, deal)[0]
        case "pyramid" | "tripeaks":
            player = (peaks_players.careless, peaks_players.sensible)[turn]
            return peaks_players.game_of(rules, player, deal)[1]
        case "la-belle-lucie":
            return lucie_players.game_of((lucie_players.hasty, lucie_players.digging)[turn], deal)[
                0
            ]
    return hasty_moves(rules, deal)


def greedy_game(rules, deal, start=()):
    """Of Klondike, after these moves."""
    game, met = Game.replay(rules, deal, start), set()
    while game.legal and game.state not in met and (move := greedy_move(rules, game.state)):
        met.add(game.state)
        game = game.play(move)
    return game.moves


def played_by(player, rules, deal):
    table, chance, line = rules.deal(deal), Random(deal), []
    while moves := rules.moves(table):
        line.append(player(rules, table, moves, chance))
        table = rules.apply(table, line[-1])
    return tuple(line)


def ordinary_games(rules, *, won, first=1, last=None):
    """The deal and the moves of each game that they win, or of each that they lose."""
    for deal in range(first, last + 1) if last else count(first):
        moves = ordinary_game(rules, deal)
        if moves and won == (not rules.cards_left(positions(rules, deal, moves)[-1])):
            yield deal, moves
