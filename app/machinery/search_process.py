"""What runs inside a search process. It imports little, as a worker has eight of them.

Most searches take a few megabytes, and a rare one over a hundred. So each process has a usual size,
and only one of a worker's processes at a time may outgrow it. Another that does waits where it is,
and then goes on, so no answer changes. Only Linux tells a process its size this cheaply.
"""

import importlib
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

_LEAST_ROOM = 4_000_000  # bytes, so that a small search never waits for what earlier ones left
_LOOK_EVERY = 0.01  # seconds of CPU


def start(lifeline: Any, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def exit_with_server() -> None:
        # The pipe closes however the server ends, even by kill -9.
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    threading.Thread(target=exit_with_server, daemon=True).start()
    importlib.import_module("app.solver.coach")


def run(usual_size: int, search: Callable[[], T]) -> tuple[T, bool]:
    """Run a search. Return its answer, and whether this process has grown, and so must be ended.

    Python gives little of a large search's memory back, and the turn to be large ends only with
    the process.
    """
    if sys.platform != "linux":
        return search(), False
    most, has_turn = max(usual_size, _size() + _LEAST_ROOM), False

    def look(*_: object) -> None:
        nonlocal has_turn
        if not has_turn and _size() > most:
            has_turn = True
            _wait_for_turn()

    signal.signal(signal.SIGVTALRM, look)
    signal.setitimer(signal.ITIMER_VIRTUAL, _LOOK_EVERY, _LOOK_EVERY)
    try:
        answer = search()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return answer, has_turn or _size() > usual_size


def _size() -> int:
    """This process's resident bytes."""
    with open("/proc/self/statm", "rb") as pages:
        return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _wait_for_turn() -> None:
    """Lock the worker's folder in /proc. The system unlocks it however this process ends."""
    import fcntl  # Windows has none

    fcntl.flock(os.open(f"/proc/{os.getppid()}", os.O_RDONLY), fcntl.LOCK_EX)
