"""A player's median move while 2,000 visits arrive at once, against a quiet server."""

import asyncio
import time
from statistics import median

from tools.benchmarks.load import Visitor, moves_beside, percentile, ready_server
from tools.benchmarks.report import report

VISITS = 2000
PATHS = {
    "the front page": "/",
    "one picture": "/monte-carlo/48213/picture.png",
    "a new daily": "/monte-carlo/daily",
}
# As many systems start a service.
FEW_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
"""


async def burst(port, path):
    """Each follows its redirects to the end."""
    start = time.perf_counter()
    visits = (Visitor(port).visit(path) for _ in range(VISITS))
    statuses = await asyncio.gather(*visits, return_exceptions=True)
    return VISITS - statuses.count(200), time.perf_counter() - start


def run(folder):
    with ready_server(f"sqlite:///{folder}/burst.db", before=FEW_FILES) as server:
        for name, path in PATHS.items():
            alone, beside, (failed, seconds) = moves_beside(server.port, burst, path)
            report(f"{name}: visits that failed", failed, at_most=0)
            report(f"{name}: all served in", seconds, " s")
            report(f"{name}: {len(beside)} moves", median(beside) / median(alone), "×", at_most=10)
            slow = percentile(beside, 0.95) / percentile(alone, 0.95)
            report(f"{name}: their 95th percentile", slow, "×")
