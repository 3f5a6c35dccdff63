"""How long this worker has been able to serve, so that an outage runs down nobody's clock."""

import asyncio
import sys
import time
from typing import NamedTuple

from app.store.database import Database

_PULSE_SECONDS = 1
_STALL_SECONDS = 6


def _elapsed() -> float:
    """Seconds on a clock that runs while the machine sleeps, as the monotonic one does not."""
    return time.clock_gettime(time.CLOCK_BOOTTIME) if sys.platform == "linux" else time.time()


class Moment(NamedTuple):
    now: float
    up_since: float


class Uptime:
    """Tracks since when this worker has served without a restart, a freeze or an outage."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._since, self._awake_at = time.time(), _elapsed()
        self._failed_at = database.failed_at
        self._pulse()

    def moment(self) -> Moment:
        now, failed_at = time.time(), self._database.failed_at
        if failed_at != self._failed_at:
            self._since = self._failed_at = failed_at
        was_set_back = now < self._since
        if was_set_back or _elapsed() - self._awake_at > _STALL_SECONDS:
            self._since = now
        self._awake_at = _elapsed()
        return Moment(now, self._since)

    def close(self) -> None:
        self._timer.cancel()

    def _pulse(self) -> None:
        self.moment()
        self._timer = asyncio.get_running_loop().call_later(_PULSE_SECONDS, self._pulse)
