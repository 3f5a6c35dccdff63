"""The solver's front door: verdicts, hints and whole games, for any rules."""

from typing import Any

from app.engine.game import Game
from app.engine.monte_carlo import MonteCarlo
from app.engine.rules import AnyRules
from app.solver.adviser import Adviser
from app.solver.answers import Hint, Solution
from app.solver.plain import PlainAdviser
from app.solver.sliding import SlidingAdviser


def adviser(rules: AnyRules) -> Adviser:
    return SlidingAdviser(rules) if isinstance(rules, MonteCarlo) else PlainAdviser(rules)


def solve_deal(rules: AnyRules, deal: int, budget: float = float("inf")) -> Solution:
    return adviser(rules).solve(rules.deal(deal), budget)


def hint(rules: AnyRules, state: Any) -> Hint:
    return adviser(rules).hint(state)


def autoplay(rules: AnyRules, deal: int) -> Game:
    """The game that comes of following every hint."""
    game = Game.replay(rules, deal)
    while game.legal:
        game = game.play(hint(rules, game.state).move)
    return game
