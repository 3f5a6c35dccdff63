"""The chart of the coach's estimate, which is drawn under a game's steps."""

from app.engine.game import Game
from app.engine.stocks import Consolidate
from app.machinery.searches import REVIEW, Busy
from app.services.caller import Caller
from app.solver import review


async def estimates(caller: Caller, game: Game) -> tuple[float, ...]:
    """The coach's chance from each position. The page does without, if the coach is busy."""
    if not isinstance(game.rules.stock, Consolidate):
        return ()  # no other coach has an estimate
    try:
        return await caller.ask(REVIEW, review.estimates, game.rules, game.deal, game.moves)
    except Busy:
        return ()
