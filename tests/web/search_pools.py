"""Search processes that pass from one test's app to the next, since starting them is slow."""

from app.machinery.search_pool import SearchPool
from app.machinery.searches import Busy


class SparePools:
    """Keeps the pools that no app is using."""

    def __init__(self):
        self._spare = {}

    def lend(self, processes, niceness, megabytes):
        """Stands in for `SearchPool`'s constructor."""
        kind = processes, niceness, megabytes
        pool = self._spare.pop(kind, None) or SearchPool(*kind)
        return _Loan(pool, lambda: self._take_back(kind, pool))

    def close(self):
        for pool in self._spare.values():
            pool.close()

    def _take_back(self, kind, pool):
        if self._spare.setdefault(kind, pool) is not pool:
            pool.close()


class _Loan:
    """A pool that is given back when it is closed, unless a search failed or may be running."""

    def __init__(self, pool, give_back):
        self._pool, self._give_back = pool, give_back
        self._unanswered, self._is_closed = 0, False

    async def run(self, search, *args):
        if self._is_closed:
            raise Busy
        self._unanswered += 1
        answer = await self._pool.run(search, *args)
        self._unanswered -= 1
        return answer

    def close(self):
        if self._is_closed:
            return
        self._is_closed = True
        if self._unanswered:
            self._pool.close()
        else:
            self._give_back()
