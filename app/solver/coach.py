"""The solver's front door: verdicts, hints and whole games."""

from collections.abc import Mapping
from typing import Any

from app.engine.game import RESIGN, Game
from app.engine.games.freecell import FreeCell
from app.engine.games.klondike import Klondike, KlondikeThree
from app.engine.games.la_belle_lucie import LaBelleLucie
from app.engine.games.monte_carlo import MonteCarlo
from app.engine.games.nestor import Nestor
from app.engine.games.pyramid import Pyramid
from app.engine.games.spider import Spider, SpiderFour, SpiderTwo
from app.engine.games.thirteens import Thirteens
from app.engine.games.tripeaks import TriPeaks
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.adviser import Adviser
from app.solver.answers import Hint, Solution
from app.solver.freecell.adviser import FreeCellAdviser
from app.solver.general.waiting import with_card_that_waits
from app.solver.klondike.adviser import KlondikeAdviser, KlondikeThreeAdviser
from app.solver.lucie.adviser import LucieAdviser
from app.solver.nestor import NestorAdviser
from app.solver.pyramid.adviser import PyramidAdviser
from app.solver.sliding.adviser import SlidingAdviser, ThirteensAdviser
from app.solver.spider.adviser import SpiderAdviser, SpiderFourAdviser, SpiderTwoAdviser
from app.solver.tripeaks.adviser import TriPeaksAdviser

# Each has one game's rules built in. A class that extends the game may have changed them.
_SPECIALISTS: Mapping[type, type[Adviser[Any]]] = {
    MonteCarlo: SlidingAdviser,
    Thirteens: ThirteensAdviser,
    Nestor: NestorAdviser,
    Klondike: KlondikeAdviser,
    KlondikeThree: KlondikeThreeAdviser,
    FreeCell: FreeCellAdviser,
    Spider: SpiderAdviser,
    SpiderTwo: SpiderTwoAdviser,
    SpiderFour: SpiderFourAdviser,
    Pyramid: PyramidAdviser,
    TriPeaks: TriPeaksAdviser,
    LaBelleLucie: LucieAdviser,
}


def adviser(rules: Solitaire) -> Adviser[Any]:
    """The game's specialist; or else the general adviser."""
    return _SPECIALISTS.get(type(rules), Adviser)(rules)


def solve_deal(rules: Solitaire, deal: int, budget: float | None = None) -> Solution:
    """With no budget, the game's usual one. In Monte Carlo, Thirteens and Nestor it is endless."""
    return adviser(rules).solve_deal(deal, budget)


def hint(rules: Solitaire, table: Table) -> Hint:
    return with_card_that_waits(rules, rules.view(table), adviser(rules).hint(table))


def autoplay(rules: Solitaire, deal: int) -> Game:
    """The game that comes of following every hint. It is given up if they lead in a circle."""
    game, seen = Game.replay(rules, deal), set()
    while game.legal:
        action = RESIGN if game.state in seen else hint(rules, game.state).move
        seen.add(game.state)
        game = game.play(action)
    return game
