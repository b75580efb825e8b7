"""Threads that share out batches, and give the results back in input order.

Puzzles differ a millionfold in cost, so no batch size suits them all. A worker stops when its
slice of time is up, and what is left of its batch goes back in the queue in smaller pieces.
"""

import os
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

from strategies.threads import WAKE_SECONDS, awaited

from ..formats import Batch
from ..support.errors import WorkbenchError
from .kit import Kit

R = TypeVar("R")

# It gives a result for the first rows of a batch, and how many those are: at least one.
Work = Callable[[Batch, Kit], tuple[R, int]]

BATCHES_PER_JOB = 3  # how far reading may run ahead of writing
MOST_JOBS = 256


def thread_count(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise WorkbenchError(f"the number of jobs must be at least 1, not {jobs}")
    return jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def work_through(batches: Iterable[Batch], work: Work[R], jobs: int | None) -> Generator[R, None, None]:
    """Yield the results in order. Memory stays bounded, and closing the iterator stops the work."""
    pool = _Pool(work, min(thread_count(jobs), MOST_JOBS))
    threading.Thread(target=pool.feed, args=(batches,), name="reader", daemon=True).start()
    try:
        yield from pool.results()
    finally:
        pool.close()


@dataclass(eq=False, repr=False)
class _Piece(Generic[R]):
    """This is the result for the first rows of a batch, and the work on the others."""

    result: R
    rest: "list[Future[_Piece[R]]]"


class _Pool(Generic[R]):
    def __init__(self, work: Work[R], jobs: int) -> None:
        self._do, self._jobs = work, jobs
        self._executor = ThreadPoolExecutor(jobs, "worker")
        self._local = threading.local()
        self._kits: list[Kit] = []
        self._room = threading.Semaphore(BATCHES_PER_JOB * jobs)
        self._submitted: queue.SimpleQueue[Future[_Piece[R]] | BaseException | None] = queue.SimpleQueue()
        self._running = 0
        self._lock = threading.Lock()

    def feed(self, batches: Iterable[Batch]) -> None:
        """Submit the batches. This has a thread of its own, so that results flow while a pipe is silent."""
        try:
            for batch in batches:
                self._room.acquire()
                self._submitted.put(self._executor.submit(self._work, batch))
        except BaseException as error:
            self._submitted.put(error)
        else:
            self._submitted.put(None)

    def results(self) -> Iterator[R]:
        while (submitted := self._next_submitted()) is not None:
            if isinstance(submitted, BaseException):
                raise submitted
            waiting = [submitted]
            while waiting:
                piece = awaited(waiting.pop())
                waiting += reversed(piece.rest)
                piece.rest = []
                yield piece.result
            self._room.release()

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._room.release()
        # A search that is just starting resets its clock, so once may not be enough.
        for _ in range(100):
            if not self._running:
                break
            for kit in self._kits:
                kit.cancel()
            time.sleep(0.005)
        self._kits = []  # their buffers are large, and must not wait for the garbage collector

    def _next_submitted(self) -> Future[_Piece[R]] | BaseException | None:
        while True:
            try:
                return self._submitted.get(timeout=WAKE_SECONDS)
            except queue.Empty:
                continue

    def _work(self, batch: Batch) -> _Piece[R]:
        with self._lock:
            self._running += 1
        try:
            if not hasattr(self._local, "kit"):
                self._local.kit = Kit()
                self._kits.append(self._local.kit)
            result, done = self._do(batch, self._local.kit)
        finally:
            with self._lock:
                self._running -= 1
        left = len(batch) - done
        size = max(1, done, min(left // self._jobs, 4 * done))
        parts = (batch.part(start, start + size) for start in range(done, len(batch), size))
        return _Piece(result, [self._executor.submit(self._work, part) for part in parts])
