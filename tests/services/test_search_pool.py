"""Only one search at a time is large, and its memory is given back."""

import asyncio
import os
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing

import psutil
import pytest

from app.machinery.search_pool import SearchPool

pytestmark = [pytest.mark.anyio, pytest.mark.skipif(sys.platform != "linux", reason="Linux")]

# Searches are given as text, since another process can't import this file.
GROW = """
import os, pathlib, time
pathlib.Path(path).with_suffix(".pid").write_text(str(os.getpid()))
held, until = b"x" * 30_000_000, time.process_time() + 0.2
while time.process_time() < until:
    sum(range(10_000))
pathlib.Path(path).touch()
while not os.path.exists(path + ".go"):
    time.sleep(0.01)
"""


@pytest.fixture
def pool():
    with closing(SearchPool(3, niceness=0, megabytes=45)) as pool:
        yield pool


def grow(pool, path):
    """Starts a search that makes this file once it is large, and ends when it is told to."""
    return asyncio.create_task(pool.run(exec, GROW, {"path": str(path)}))


async def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up, "gave up waiting"
        await asyncio.sleep(0.02)


def pid_of(path):
    file = path.with_suffix(".pid")
    return int((file.exists() and file.read_text()) or 0)


def waits_for_a_lock(path):
    with open("/proc/locks") as locks:
        return any("->" in line and str(pid_of(path)) in line.split() for line in locks)


@pytest.mark.parametrize("is_killed", [False, True])
async def test_a_second_large_search_waits_and_a_small_one_does_not(pool, tmp_path, is_killed):
    one, two = tmp_path / "one", tmp_path / "two"
    first = grow(pool, one)
    await until(one.exists)
    second = grow(pool, two)
    await until(lambda: waits_for_a_lock(two) or two.exists())
    assert await pool.run(sum, range(5_000_000)) == 12_499_997_500_000
    assert not two.exists()

    two.with_suffix(".go").touch()
    if is_killed:
        psutil.Process(pid_of(one)).kill()
        with pytest.raises(BrokenProcessPool):
            await first
    else:
        one.with_suffix(".go").touch()
        await first
    await second
    assert not psutil.pid_exists(pid_of(one)) and not psutil.pid_exists(pid_of(two))


async def test_a_process_that_stays_small_is_used_again(pool):
    assert len({await pool.run(os.getpid) for _ in range(6)}) <= 2
