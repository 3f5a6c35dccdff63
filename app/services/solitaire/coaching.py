"""Questions for the solver."""

import asyncio
from contextlib import suppress

from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.solitaire import AnySolitaire, as_seen
from app.machinery.searches import HINT, REVIEW, VERDICT, Busy
from app.services.caller import Caller
from app.services.learning import mistakes
from app.services.solitaire.playing import Mistake, OpenDeal
from app.solver import coach, review
from app.solver.answers import Hint, Verdict
from app.solver.review import Review

# Budgets, in positions.
_AT_ONCE = 200
_AT_THE_TABLE = 20_000
_THOROUGHLY = 500_000

_PATIENCE = 2  # seconds, for a verdict that nearly always takes a few milliseconds
_PATIENCE_FOR_A_MISTAKE = 1  # after that, the ending goes without it, and its page asks again


async def hint(caller: Caller, game: Game) -> Hint:
    """Positions that look the same are the same question, and share one answer."""
    return await caller.ask(HINT, coach.hint, game.rules, as_seen(game.rules, game.state))


async def verdict(caller: Caller, rules: AnySolitaire, deal: int) -> Verdict:
    return (await caller.ask(VERDICT, coach.solve_deal, rules, deal, _THOROUGHLY)).verdict


async def with_hindsight(caller: Caller, opened: OpenDeal, *, may_queue: bool = True) -> OpenDeal:
    """After a loss, with whether a rescue is possible at all, and the mistake to go back to."""
    if not opened.can_rescue:
        return opened
    opened = await _with_verdict(caller, opened)
    if opened.game.legal or opened.verdict != "winnable":
        return opened
    try:
        mistake = await _mistake_in(caller, opened.game, may_queue=may_queue)
    except (Refusal, TimeoutError):
        return opened._replace(coach_is_late=True)
    if not mistake or mistake.was_unlucky:
        return opened
    await mistakes.keep(caller, opened.game, mistake.step)
    return opened._replace(mistake=mistake)


async def _mistake_in(caller: Caller, game: Game, *, may_queue: bool = True) -> Mistake | None:
    """Raises if the coach would keep the player waiting."""
    if not game.rules.takes_skill:
        return None
    found = await asyncio.to_thread(review.review_at_once, game.rules, game.deal, game.moves)
    if found is None:
        if not may_queue and caller.machinery.searches.is_crowded(REVIEW):
            raise Busy
        found = await asyncio.wait_for(review_of(caller, game), _PATIENCE_FOR_A_MISTAKE)
    if found.cause not in ("mistake", "bad luck") or (step := found.last_chance) is None:
        return None
    return Mistake(step, game.moves[step], was_unlucky=not found.mistake)


async def back_at_mistake(caller: Caller, opened: OpenDeal) -> OpenDeal:
    """With the move that lost, if a rescue has gone back to just before it."""
    game, moves = opened.game, opened.game.moves
    if not (opened.can_rescue and game.legal) or opened.preferences.classic:
        return opened
    if lost := [ended for ended in game.endings() if ended.moves[: len(moves)] == moves]:
        with suppress(Refusal, TimeoutError):
            mistake = await _mistake_in(caller, lost[-1])
            if mistake and mistake.step == len(moves):
                return opened._replace(mistake=mistake)
    return opened


async def _with_verdict(caller: Caller, opened: OpenDeal) -> OpenDeal:
    rules, deal = opened.game.rules, opened.game.deal
    known = caller.machinery.dealer.verdicts  # every move of a rescue asks again
    if found := known.get((rules, deal)):
        return opened._replace(verdict=found)
    # Most deals take less time to solve than to queue for behind other players' reviews.
    found = (await asyncio.to_thread(coach.solve_deal, rules, deal, _AT_ONCE)).verdict
    if found == "unknown":
        with suppress(Refusal, TimeoutError):
            asked = caller.ask(REVIEW, coach.solve_deal, rules, deal, _AT_THE_TABLE)
            found = (await asyncio.wait_for(asked, _PATIENCE)).verdict
    if found != "unknown":
        known[rules, deal] = found
    return opened._replace(verdict=found)


async def review_of(caller: Caller, game: Game) -> Review:
    return await caller.ask(REVIEW, review.review, game.rules, game.deal, game.moves)
