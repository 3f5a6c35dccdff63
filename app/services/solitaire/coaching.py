"""Questions for the solver."""

import asyncio
from contextlib import suppress

from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.solitaire import AnySolitaire, as_seen
from app.services.caller import Caller
from app.services.solitaire.playing import OpenDeal
from app.solver import coach, review
from app.solver.answers import Hint, Verdict
from app.solver.review import Review

# Budgets, in positions.
_AT_ONCE = 200
_AT_THE_TABLE = 20_000
THOROUGHLY = 500_000

_PATIENCE = 2  # seconds, for a verdict that nearly always takes a few milliseconds


async def hint(caller: Caller, game: Game) -> Hint:
    """Positions that look the same are the same question, and share one answer."""
    return await caller.searches().ask(coach.hint, game.rules, as_seen(game.rules, game.state))


async def verdict(
    caller: Caller, rules: AnySolitaire, deal: int, budget: int, *, counted: bool = True
) -> Verdict:
    searches = caller.searches(counted=counted)
    return (await searches.ask(coach.solve_deal, rules, deal, budget)).verdict


async def with_verdict(caller: Caller, opened: OpenDeal) -> OpenDeal:
    """After a loss, with whether a rescue is possible at all."""
    if not opened.can_rescue:
        return opened
    rules, deal = opened.game.rules, opened.game.deal
    # Most deals take less time to solve than to queue for behind other players' hints.
    found = (await asyncio.to_thread(coach.solve_deal, rules, deal, _AT_ONCE)).verdict
    if found == "unknown":
        with suppress(Refusal, TimeoutError):
            # A rescue's moves read the answer that its loss found, so only that is counted.
            asked = verdict(caller, rules, deal, _AT_THE_TABLE, counted=not opened.game.legal)
            found = await asyncio.wait_for(asked, _PATIENCE)
    return opened._replace(verdict=found)


async def review_of(caller: Caller, game: Game, *, counted: bool = True) -> Review:
    searches = caller.searches(counted=counted)
    return await searches.ask(review.review, game.rules, game.deal, game.moves)
