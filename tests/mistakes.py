"""A game with a move that is proved to lose, in each solitaire. No coach has a part in them."""

from functools import cache
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver import coach
from app.solver.review import positions

# A deal, and how far along the solver's win to begin looking.
_WHERE = {
    "monte-carlo": (3, 19),
    "thirteens": (2, 27),
    "nestor": (1, 10),
    "klondike": (37, 97),
    "klondike-3": (1, 128),
    "freecell": (14, 39),
    "spider": (4, 57),
    "spider-2": (4, 70),
    "spider-4": (5, 102),
    "pyramid": (1, 21),
    "tripeaks": (3, 32),
    "la-belle-lucie": (1, 22),
}
SKILLED = [slug for slug, rules in GAMES.items() if rules.takes_skill]


class Slip(NamedTuple):
    game: Game  # its last move lost
    win: tuple[str, ...]  # from just before that move

    @property
    def step(self):
        return len(self.game.moves) - 1

    @property
    def start(self):
        return self.game.line[-2].state

    @property
    def path(self):
        return f"/{self.game.rules.slug}/mistakes/{self.game.deal}"


@cache
def slip_in(slug, where=None):
    rules, (deal, first) = GAMES[slug], where or _WHERE[slug]
    expert = coach.adviser(rules)
    win = expert.solve(rules.deal(deal), 20_000).moves
    return next(
        Slip(Game.replay(rules, deal, (*win[:step], move)), win[step:])
        for step, table in list(enumerate(positions(rules, deal, win)))[first:]
        for move in reversed(rules.moves(table))
        if expert.examine(rules.apply(table, move), 600).verdict == "unwinnable"
    )
