"""What a player does at a deal: moving, asking for a hint, leaving. A refusal is in the answer."""

import time
from collections.abc import Sequence

from app.engine.errors import Illegal, Refusal
from app.engine.game import HINT
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services import preferences
from app.services.caller import Caller, CookiesBlocked
from app.services.identity import find_player
from app.services.solitaire import coaching, hints, playing
from app.services.solitaire.playing import Action, OpenDeal
from app.store import entries
from app.store.entries import Entered
from app.store.transaction import Tx


async def _refuse(caller: Caller, rules: Solitaire, deal: int, refusal: Refusal) -> OpenDeal:
    return (await caller.read(playing.open_deal, rules, deal))._replace(refusal=refusal)


async def act(caller: Caller, rules: Solitaire, deal: int, actions: Sequence[Action]) -> OpenDeal:
    """Play moves, or one command."""
    if actions[0].text == HINT:
        return await _ask_for_hint(caller, rules, deal, actions[0])
    return await _store(caller, rules, deal, *actions)


async def leave(
    caller: Caller, rules: Solitaire, deal: int, level: str | None, resignation: Action | None
) -> bool:
    """Whether the deal was left. A started game is lost by that, so it takes a resignation."""
    opened = await caller.read(playing.open_deal, rules, deal)
    if level:
        await caller.admit()
        await caller.write(preferences.choose_level, rules, level, time.time())
    if opened.standing == "counts" and resignation:
        await _store(caller, rules, deal, resignation)
    return bool(resignation) or opened.standing != "counts"


async def _store(caller: Caller, rules: Solitaire, deal: int, *actions: Action) -> OpenDeal:
    try:
        await caller.admit()
    except Refusal as refusal:
        return await _refuse(caller, rules, deal, refusal)
    opened = await caller.write(playing.act, rules, deal, actions, time.time())
    if caller.is_new and actions[0].version:
        # It has seen its own moves, yet sent no cookie.
        return opened._replace(refusal=CookiesBlocked())
    if opened.standing == "rescue":
        return opened._replace(was_race=bool(await caller.read(_races_on, rules, deal)))
    return opened


def _races_on(tx: Tx, token: str, rules: Solitaire, deal: int) -> list[Entered]:
    player = find_player(tx, token)
    entered = entries.on_deal(tx, player.id, rules.slug, deal) if player else []
    return [one for one in entered if one.challenge.is_race]


async def _ask_for_hint(caller: Caller, rules: Solitaire, deal: int, action: Action) -> OpenDeal:
    """Gives a hint. A repeated request is shown only what is left of one that has been counted."""
    before = await caller.read(playing.open_deal, rules, deal)
    game = before.game
    if action.version is None:
        action = action._replace(version=game.version)
    races = await caller.read(_races_on, rules, deal)
    if any(not (race.ended_at or entry.finish) for race, entry in races):
        return before._replace(refusal=Illegal(Phrase("no hints in a race")))
    try:
        if hint := await hints.prepare(caller, game, action.version, coaching.hint):
            return before._replace(hint=hint)
    except Refusal as refusal:
        return before._replace(refusal=refusal)
    opened = await _store(caller, rules, deal, action)
    if opened.refusal:
        return opened
    hint = await hints.still_showing(caller, opened.game, coaching.hint)
    return opened._replace(hint=hint)
