"""A round's pulse: a little that is quick to read, and changes whenever its page would."""

import zlib
from typing import NamedTuple

from app.store import activity
from app.store.activity import Activity
from app.store.challenges import Challenge, Phase
from app.store.transaction import Tx

# In seconds.
PRESENT_FOR = 8  # after someone was last seen in a lobby
_STARTER_GONE_AFTER = 45  # which leaves them time to send the link from another app
_STALLED_AFTER = 120  # with no move by anyone who is still racing


class Pulse(NamedTuple):
    challenge: Challenge
    activity: Activity
    phase: Phase
    starter_is_gone: bool
    has_stalled: bool

    @property
    def mark(self) -> int:
        """One number for all of it that a page can show."""
        facts = self.challenge.version, self.activity[:3], *self[2:]
        return zlib.crc32(repr(facts).encode()) % 10**9


def read(tx: Tx, rounds: list[Challenge], now: float) -> dict[str, Pulse]:
    """Return these rounds' pulses, by their codes."""
    found = activity.of_rounds(tx, [one.code for one in rounds], now - PRESENT_FOR)
    return {one.code: _pulse(one, found[one.code], now) for one in rounds}


def _pulse(challenge: Challenge, going_on: Activity, now: float) -> Pulse:
    phase = challenge.phase(now)
    is_gone = phase == "lobby" and now - (challenge.starter_here_at or 0) > _STARTER_GONE_AFTER
    idle_seconds = now - max(going_on.moved_at, challenge.starts_at or 0)
    has_stalled = phase == "running" and idle_seconds > _STALLED_AFTER
    return Pulse(challenge, going_on, phase, is_gone, has_stalled)
