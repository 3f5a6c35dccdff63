"""A race: a round whose players wait in a lobby, and all get the cards at one moment."""

import asyncio
import time
from collections.abc import Iterable

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.services.caller import Caller
from app.services.challenges import finishes, joining, standings
from app.services.challenges.pulses import PRESENT_FOR
from app.services.challenges.standings import Standings
from app.services.identity import find_player
from app.services.solitaire import results
from app.store import activity, challenges, entries, games
from app.store.challenges import Challenge
from app.store.entries import Entry
from app.store.transaction import Tx

COUNTDOWN_SECONDS = 5
_NOTED_FOR = 2  # seconds. Someone who was seen in the lobby as lately as this is not noted again.


def _locked_race(tx: Tx, token: str, code: str) -> Standings:
    player, race = joining.locked(tx, token, code)
    if not race.is_race:
        raise Illegal(Phrase("not a race"))
    return standings.seen_by(tx, race, player)


def start(tx: Tx, token: str, code: str) -> None:
    """Begin the countdown. Asking again changes nothing."""
    found, now = _locked_race(tx, token, code), time.time()
    if found.pulse.phase != "lobby":
        return
    if not found.may_start:
        raise Illegal(Phrase("starter starts"))
    note_present(tx, code, [found.viewer or 0], now)
    activity.forget_absent(tx, code, now - PRESENT_FOR)
    starter = found.member.number if found.member else 0
    challenges.change(tx, code, starts_at=now + COUNTDOWN_SECONDS, starter=starter)
    challenges.touch(tx, found.challenge.group_id)


def end(tx: Tx, token: str, code: str) -> None:
    """Stop a race. Those still playing are placed by the cards that they have left, and play on."""
    found, now = _locked_race(tx, token, code), time.time()
    if found.pulse.phase == "over":
        return
    if found.pulse.phase != "running" or not found.may_end:
        raise Illegal(Phrase("cannot end race"))
    race = found.challenge
    for entry in entries.best_first(tx, code):
        saved = None if entry.finish else games.find(tx, entry.player_id, race.game, int(race.deal))
        if saved:
            finish = finishes.as_it_stands(saved.id, results.replayed(saved), None)
            finishes.place_in_race(tx, race, entry.player_id, finish, now)
    finishes.close_race(tx, race, now)


def note_present(tx: Tx, code: str, player_ids: Iterable[int], now: float) -> None:
    """Note that these players have a race's lobby open."""
    race, present = challenges.find(tx, code), list(player_ids)
    if race is None or race.is_dealt(now):
        return
    challenges.lock(tx, [race.group_id])
    activity.mark_present(tx, code, present, now)
    members = challenges.members(tx, race.group_id)
    starters = [member.player_id for member in members if member.number == race.starter]
    if (starters[0] if starters else race.maker_id) in present:
        challenges.change(tx, code, starter_here_at=now)


async def look(caller: Caller, code: str) -> Standings:
    """Return a round's standings. Opening a race's page is being in its lobby."""
    found, now = await caller.read(standings.find, code), time.time()
    if not (found.viewer and found.belongs) or found.challenge.is_dealt(now):
        return found
    seen_at = found.own.here_at if found.own else found.challenge.starter_here_at
    if now - (seen_at or 0) < _NOTED_FOR:
        return found
    await caller.write_if_possible(lambda tx, _: note_present(tx, code, [found.viewer or 0], now))
    return await caller.read(standings.find, code)


async def at_the_start(caller: Caller, code: str) -> Challenge:
    """Return a round to play; during a race's countdown, not until that has run out."""
    race, entry = await caller.read(_own_entry, code)
    if race.starts_at and not race.ended_at:
        if entry and entry.here_at is None:  # they are late, and the race must now wait for them
            await caller.machinery.database.write(
                activity.mark_present, code, [entry.player_id], time.time()
            )
        await asyncio.sleep(min(race.starts_at - time.time() + 0.01, COUNTDOWN_SECONDS + 1))
    return race


def _own_entry(tx: Tx, token: str, code: str) -> tuple[Challenge, Entry | None]:
    player = find_player(tx, token)
    return joining.load(tx, code), entries.find(tx, code, player.id) if player else None
