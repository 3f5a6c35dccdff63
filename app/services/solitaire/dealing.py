"""Getting to a deal: resuming one, dealing one, and a first look at it."""

import asyncio
import time
from contextlib import suppress

from app.engine.catalogue import DEFAULT_GAME
from app.engine.game import HINT
from app.engine.solitaire import AnySolitaire
from app.machinery.limits import TooMany
from app.machinery.searches import Busy
from app.services import preferences
from app.services.caller import Caller
from app.services.solitaire import coaching, daily, playing
from app.services.solitaire.playing import OpenDeal

_PATIENCE = 0.3  # seconds


async def new_deal(caller: Caller, rules: AnySolitaire, level: str | None) -> int:
    """With no level, of the player's usual one."""
    level = level or (await caller.read(preferences.find)).level
    return await caller.machinery.dealer.deal(rules, level)


async def resume(
    caller: Caller, wanted: AnySolitaire | None, level: str | None
) -> tuple[AnySolitaire, int]:
    """The latest unfinished game, or else a new deal."""
    rules = wanted or DEFAULT_GAME
    latest = await caller.read(playing.latest_unfinished, wanted)
    return latest or (rules, await new_deal(caller, rules, level))


async def look(caller: Caller, rules: AnySolitaire, deal: int) -> OpenDeal:
    """With whatever the solver can add without keeping the player waiting."""
    day = daily.day_in(deal)
    if day and rules.takes_skill and day <= daily.last_open_day(time.time()):
        with suppress(Busy, TooMany, TimeoutError):
            await asyncio.wait_for(daily.deal_of(caller, rules, day), _PATIENCE)
    opened = await caller.read(playing.open_deal, rules, deal)
    log = opened.game.log
    with suppress(Busy, TooMany, TimeoutError):
        if log[-1:] == (HINT,):
            opened = opened._replace(hint=await coaching.hint(caller, opened.game))
        elif not (log or opened.daily or caller.machinery.dealer.vouches(rules, deal)):
            opened = opened._replace(doubtful=True)
            glance = coaching.verdict(caller, rules, deal, coaching.AT_A_GLANCE)
            if await asyncio.wait_for(glance, _PATIENCE) == "winnable":
                opened = opened._replace(doubtful=False)
    return await coaching.with_verdict(caller, opened)
