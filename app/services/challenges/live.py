"""Following a round live. Each worker reads the pulses of all its open rounds in one go."""

import time
from collections import defaultdict
from collections.abc import AsyncGenerator
from typing import NamedTuple

from app.machinery.watching import Watching
from app.services.caller import Caller
from app.services.challenges import pulses, races, standings
from app.services.challenges.pulses import Pulse
from app.services.identity import find_player
from app.store import challenges, entries
from app.store.challenges import Challenger
from app.store.database import Database
from app.store.entries import Entry
from app.store.players import Player
from app.store.transaction import Tx

_PAUSE_SECONDS = 0.5
_STREAMS_A_SECOND = 200  # With more, the pause is longer: a race sends each stream every racer.
_LONGEST_PAUSE = 2  # well within a race's countdown
_NOTE_PRESENCE_EVERY = 3  # seconds
_QUIET_SECONDS = 20


class Live(NamedTuple):
    """What a round's streams are told."""

    pulse: Pulse
    racers: list[Entry]  # these two are empty unless a race is running
    members: list[Challenger]


def _live(tx: Tx, pulse: Pulse) -> Live:
    challenge = pulse.challenge
    if pulse.phase != "running":
        return Live(pulse, [], [])
    racers = entries.best_first(tx, challenge.code)
    return Live(pulse, racers, challenges.members(tx, challenge.group_id))


def _changes(tx: Tx, marks: dict[str, set[int]]) -> dict[str, Live | None]:
    """Return the rounds that are no longer as all their streams have them; None for one gone."""
    found = pulses.read(tx, challenges.find_many(tx, list(marks)), time.time())
    changed = {code: _live(tx, it) for code, it in found.items() if marks[code] != {it.mark}}
    return dict.fromkeys(marks.keys() - found.keys()) | changed


class Rounds(Watching[Live | None]):
    """The rounds that this worker's streams follow."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._noted_at = 0.0

    async def catch_up(self) -> float:
        await self._note_presence()
        marks = {
            code: {watcher.state.pulse.mark if watcher.state else 0 for watcher in watchers}
            for code, watchers in self.watchers.items()
        }
        for code, live in (await self._database.read(_changes, marks)).items():
            for watcher in self.watchers.get(code, ()):
                if not (live and watcher.state and watcher.state.pulse.mark == live.pulse.mark):
                    watcher.tell(live)
        streams = max(map(len, self.watchers.values()), default=0)
        return min(max(_PAUSE_SECONDS, streams / _STREAMS_A_SECOND), _LONGEST_PAUSE)

    async def _note_presence(self) -> None:
        """Store who has a lobby open, so that every worker knows."""
        now, waiting = time.time(), defaultdict(set)
        if now - self._noted_at < _NOTE_PRESENCE_EVERY:
            return
        self._noted_at = now
        for code, watchers in self.watchers.items():
            for watcher in watchers:
                if watcher.player_id and watcher.state and watcher.state.pulse.phase == "lobby":
                    waiting[code].add(watcher.player_id)
        for code, player_ids in waiting.items():
            await self._database.write(races.note_present, code, player_ids, now)


def look(tx: Tx, token: str, code: str) -> tuple[Live, Player | None]:
    """Return a round as it is now, and whoever is asking."""
    return _live(tx, standings.pulse(tx, token, code)), find_player(tx, token)


async def follow(
    caller: Caller, live: Live, viewer: int | None
) -> AsyncGenerator[Live | None, None]:
    """Yield the round at once and after each change, and None after each quiet spell.

    It ends when the server stops, or the round is gone.
    """
    rounds, sent = caller.machinery.rounds, None
    with (
        caller.machinery.limits.stream(caller.network),
        rounds.watch(live.pulse.challenge.code, live, viewer) as watcher,
    ):
        while (latest := watcher.state) and not rounds.closed:
            yield None if latest is sent else latest
            sent = latest
            await watcher.wait(_QUIET_SECONDS)
