"""Questions for the solver: a hint, and whether a loss can be rescued, and from where.

An ending never waits for a search. The search goes on, and the page asks again for its answer.
"""

import asyncio
from contextlib import suppress

from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.solitaire import Solitaire
from app.machinery.searches import HINT, REVIEW, VERDICT, Need
from app.machinery.shared import if_ready
from app.services.caller import Caller
from app.services.learning import mistakes
from app.services.solitaire import findings, hints
from app.services.solitaire.playing import Mistake, OpenDeal
from app.solver import coach, review
from app.solver.answers import Hint, Verdict
from app.store.games import SavedGame

# Budgets, in positions.
_AT_ONCE = 200
_AT_THE_TABLE = 20_000
_THOROUGHLY = 500_000

# Seconds, too few to notice. On a quiet server most answers come in time, which spares a request.
_PATIENCE = 0.02  # for the deal's verdict
_PATIENCE_FOR_A_MISTAKE = 0.04
_LONGER_IN_A_RESCUE = 1  # for the mark on the losing move, which a page doesn't ask for again


async def hint(caller: Caller, game: Game) -> Hint:
    """The coach's hint. It owns up to leaving a pair that its last hint brought together."""
    found = await _hint_at(caller, game)
    if found.leaves and (earlier := hints.last_hinted_round(game)):
        promised = (await _hint_at(caller, earlier)).meets
        if set(promised) <= set(found.leaves):
            return found._replace(passes_over=promised)
    return found


async def _hint_at(caller: Caller, game: Game) -> Hint:
    """Positions that look the same are the same question, and share one answer."""
    return await caller.ask(HINT, coach.hint, game.rules, game.rules.as_seen(game.state))


async def verdict(caller: Caller, rules: Solitaire, deal: int) -> Verdict:
    return (await caller.ask(VERDICT, coach.solve_deal, rules, deal, _THOROUGHLY)).verdict


async def with_hindsight(caller: Caller, opened: OpenDeal) -> OpenDeal:
    """After a loss, with whether a rescue is possible at all, and the mistake to go back to."""
    game = opened.game
    if not (opened.can_rescue or (opened.standing == "decided" and game.status == "lost")):
        return opened
    try:
        opened = opened._replace(verdict=await _verdict_on_deal(caller, game))
        if game.legal or not opened.can_rescue or opened.verdict != "winnable":
            return opened
        patience = _patience(caller, REVIEW, _PATIENCE_FOR_A_MISTAKE)
        mistake = await _mistake_in(caller, opened.saved, game, patience)
    except (Refusal, TimeoutError):
        return opened._replace(coach_is_late=True)
    if not mistake or mistake.lucky_way:
        return opened
    await mistakes.keep(caller, game, mistake.step)
    return opened._replace(mistake=mistake)


async def back_at_mistake(caller: Caller, opened: OpenDeal) -> OpenDeal:
    """With the move that lost, if a rescue has gone back to just before it."""
    game, moves = opened.game, opened.game.moves
    if not (opened.can_rescue and game.legal):
        return opened
    if lost := [ended for ended in game.endings() if ended.moves[: len(moves)] == moves]:
        with suppress(Refusal, TimeoutError):
            patience = _PATIENCE_FOR_A_MISTAKE + _LONGER_IN_A_RESCUE
            mistake = await _mistake_in(caller, opened.saved, lost[-1], patience)
            if mistake and mistake.step == len(moves):
                return opened._replace(mistake=mistake)
    return opened


async def _verdict_on_deal(caller: Caller, game: Game) -> Verdict:
    """Raises if the search has not finished yet."""
    dealer, which = caller.machinery.dealer, (game.rules, game.deal)
    if dealer.levels.get(which):
        return "winnable"  # or it would have no level
    if which not in dealer.verdicts:  # every move of a rescue asks again
        # Most deals take less time to solve than to send to another process.
        found = (await asyncio.to_thread(coach.solve_deal, *which, _AT_ONCE)).verdict
        if found == "unknown":
            asked = caller.ask(VERDICT, coach.solve_deal, *which, _AT_THE_TABLE)
            # Without a verdict no mistake is looked for, so this may use that time too.
            patience = _patience(caller, VERDICT, _PATIENCE + _PATIENCE_FOR_A_MISTAKE)
            found = (await if_ready(asked, patience)).verdict
        dealer.verdicts[which] = found
    return dealer.verdicts[which]


async def _mistake_in(
    caller: Caller, saved: SavedGame | None, game: Game, patience: float
) -> Mistake | None:
    """Raises if the search has not finished yet."""
    if not (saved and game.rules.takes_skill):
        return None
    found = (
        await findings.stored(caller, saved, game)
        or await asyncio.to_thread(review.review_at_once, game.rules, game.deal, game.moves)
        or await if_ready(findings.search(caller, saved, game), patience)
    )
    if found.cause not in ("mistake", "bad luck") or (step := found.last_chance) is None:
        return None
    lucky_way = found.instead.better if found.instead and not found.mistake else ()
    return Mistake(step, game.moves[step], lucky_way)


def _patience(caller: Caller, need: Need, seconds: float) -> float:
    """Behind other players' searches, only long enough to collect an answer that is known."""
    return min(seconds, 0.01) if caller.machinery.searches.is_crowded(need) else seconds
