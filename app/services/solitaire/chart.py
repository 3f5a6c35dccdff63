"""The chart of the coach's estimate, which is drawn under a game's steps."""

from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.stocks import Consolidate
from app.machinery.searches import REVIEW
from app.machinery.shared import if_ready
from app.services.caller import Caller
from app.solver import review

# Seconds.
_PATIENCE = 20
_PATIENCE_IN_A_CROWD = 0.1


async def estimates(caller: Caller, game: Game) -> tuple[float, ...]:
    """The coach's chance from each position. The page does without, if the coach is busy."""
    if not isinstance(game.rules.stock, Consolidate):
        return ()  # no other coach has an estimate
    patience = _PATIENCE_IN_A_CROWD if caller.machinery.searches.is_crowded(REVIEW) else _PATIENCE
    asked = caller.ask(REVIEW, review.estimates, game.rules, game.deal, game.moves)
    try:
        return await if_ready(asked, patience)
    except (Refusal, TimeoutError):
        return ()
