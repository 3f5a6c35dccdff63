"""The difficulty that follows a player's rating."""

from random import random

from app.engine.solitaire import Solitaire
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.preferences import EARLY_RESULTS
from app.services.skill import ratings
from app.solver.rating.suiting import grade_to_deal


async def next_level(caller: Caller, rules: Solitaire) -> str:
    """The level of their next deal, by the rating as it stands. A newcomer's deals are easy."""
    if not rules.has_levels:
        return "winnable"
    player = None if caller.is_new else await caller.read(find_player)
    if player is None or player.latest_place < EARLY_RESULTS:
        return "easy"
    return grade_to_deal((await ratings.current(caller, rules)).rating, random())
