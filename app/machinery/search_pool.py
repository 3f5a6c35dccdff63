"""A few search processes, of which any one can be ended without disturbing the others."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from queue import Empty, LifoQueue
from typing import TypeVar, TypeVarTuple

from app.machinery import search_process

Args = TypeVarTuple("Args")
T = TypeVar("T")


class SearchPool:
    """They start as needed, with one to spare at first. One that outgrows `megabytes` is ended.

    A search raises `BrokenProcessPool` if its process dies, or the pool is closed.
    """

    def __init__(self, processes: int, niceness: int, megabytes: int) -> None:
        self._niceness, self._usual_size = niceness, megabytes * 1_000_000
        self._context = multiprocessing.get_context("spawn")
        self._lifeline, self._our_end = self._context.Pipe(duplex=False)
        self._threads = ThreadPoolExecutor(processes)  # each waits for one process's answer
        self._idle: LifoQueue[ProcessPoolExecutor] = LifoQueue()
        self._is_new = True

    async def run(self, search: Callable[[*Args], T], *args: *Args) -> T:
        self._check_open()
        if self._is_new:
            self._is_new = False
            self._threads.submit(self._run, int)  # an empty job, which starts the spare process
        return await asyncio.wrap_future(self._threads.submit(self._run, partial(search, *args)))

    def close(self) -> None:
        self._our_end.close()
        self._threads.shutdown()
        while not self._idle.empty():
            self._idle.get().shutdown()

    def _run(self, search: Callable[[], T]) -> T:
        self._check_open()
        job = partial(search_process.run, self._usual_size, search)
        try:
            process = self._idle.get_nowait()
            work = process.submit(job)
        except (Empty, BrokenProcessPool):
            process = self._new_process()
            work = process.submit(job)
        must_end = True  # a search that fails may have grown too
        try:
            answer, must_end = work.result()
        finally:
            if must_end:
                process.shutdown()
            else:
                self._idle.put(process)
        return answer

    def _new_process(self) -> ProcessPoolExecutor:
        arguments = self._lifeline, self._niceness
        return ProcessPoolExecutor(1, self._context, search_process.start, arguments)

    def _check_open(self) -> None:
        if self._our_end.closed:
            raise BrokenProcessPool
