"""Getting to a deal: resuming one, dealing one, and a first look at it."""

import asyncio
import secrets
import time
from contextlib import suppress
from itertools import islice

from app.engine.solitaire import Solitaire
from app.machinery.limits import TooMany
from app.machinery.searches import DEAL, GRADE, Busy
from app.services import preferences
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.preferences import ADAPTIVE
from app.services.skill import suiting
from app.services.solitaire import coaching, daily, hints, playing
from app.services.solitaire.playing import OpenDeal
from app.solver import levels
from app.solver.proved import proved_deals
from app.store import games
from app.store.transaction import Tx

_PATIENCE = 0.3  # seconds
_LISTED_TRIED = 20  # if a player has begun them all, a new one is worth a search


async def new_deal(caller: Caller, rules: Solitaire, level: str | None) -> int:
    """With no level, of the player's usual one. But nobody queues for their very first deal."""
    dealer = caller.machinery.dealer
    # A crowd takes deals faster than they can be found, so it shares them, unless it names a level.
    shares = not level and caller.machinery.turnstile.is_crowded
    is_unasked = False
    if not level:
        player = None if caller.is_new else await caller.read(find_player)
        level = preferences.of(player).level
        is_first = not (player and player.latest_place)
        is_unasked = is_first and rules.has_levels and level == ADAPTIVE
    if level == ADAPTIVE:
        level = await suiting.next_level(caller, rules)
    if listed := await listed_deals(caller, rules, level, most=1):
        return next(iter(listed))
    if is_unasked and not dealer.can_deal_soon(rules, level, in_a_crowd=shares):
        level = "winnable"
    return await dealer.deal(rules, level, caller.token, in_a_crowd=shares)


async def listed_deals(caller: Caller, rules: Solitaire, level: str, most: int) -> dict[int, str]:
    """Deals from the game's list of proved ones that the player has not begun, with grades."""
    listed = proved_deals(rules) if level != "any" else {}
    fit = [deal for deal, grade in listed.items() if level in (grade, "winnable")]
    deals = secrets.SystemRandom().sample(fit, min(len(fit), _LISTED_TRIED))
    if deals and not caller.is_new:
        deals = await caller.read(_not_begun, rules, deals, most)
    return {deal: listed[deal] for deal in deals[:most]}


def _not_begun(tx: Tx, token: str, rules: Solitaire, deals: list[int], most: int) -> list[int]:
    player = find_player(tx, token)
    fresh = (deal for deal in deals if not (player and games.find(tx, player.id, rules.slug, deal)))
    return list(islice(fresh, most))


async def look(caller: Caller, rules: Solitaire, deal: int) -> OpenDeal:
    """With whatever the solver can add without keeping the player waiting."""
    day, is_daily = daily.day_in(deal), False
    if day and rules.takes_skill and day <= daily.last_open_day(time.time()):
        with suppress(Busy, TooMany, TimeoutError):
            is_daily = await asyncio.wait_for(daily.deal_of(caller, rules, day), _PATIENCE) == deal
    opened = await caller.read(playing.open_deal, rules, deal)
    hint = await hints.still_showing(caller, opened.game, coaching.hint)
    level = await _level(caller, rules, deal, is_promised=is_daily and not levels.is_stand_in(deal))
    opened = await coaching.with_hindsight(caller, opened._replace(hint=hint, level=level))
    return await coaching.back_at_mistake(caller, opened)


async def level_of(caller: Caller, rules: Solitaire, deal: int) -> str:
    """A deal's level, however long that takes. It is empty if a quick search does not win it."""
    known = proved_deals(rules).get(deal) or caller.machinery.dealer.levels.get((rules, deal))
    if known in levels.GRADES:
        return known
    is_winnable = known or await daily.find_day(caller, rules, deal)
    return await caller.ask(DEAL, levels.grade_of if is_winnable else levels.level_of, rules, deal)


async def _level(caller: Caller, rules: Solitaire, deal: int, *, is_promised: bool) -> str:
    """A deal that is known to be winnable may still need its grade."""
    known = caller.machinery.dealer.levels
    if deal in proved_deals(rules):
        known[rules, deal] = proved_deals(rules)[deal]
    level = known.get((rules, deal))
    level = level or ("winnable" if is_promised else level)
    if level is None or (level == "winnable" and rules.has_levels):
        with suppress(Busy, TooMany, TimeoutError):
            asked = caller.ask(GRADE, levels.grade_of if level else levels.level_of, rules, deal)
            level = known[rules, deal] = await asyncio.wait_for(asked, _PATIENCE)
    return level or ""
