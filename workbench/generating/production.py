"""A run: numbered candidates are tried on every core, and the first that pass are its puzzles.

A candidate's seed depends only on the run's seed and its own number, and results are taken in the
order of those numbers. So the number of threads never shows.
"""

import contextlib
import hashlib
import os
import time
from collections.abc import Collection, Generator, Iterator

import numpy as np

from ..batch.pool import thread_count, work_through
from ..batch.table import Table
from ..engines.engine import check_time_limit
from ..errors import WorkbenchError
from ..formats import Batch
from ..game_ids.names import SEED_BYTES
from .kernel import MOST_CANDIDATES
from .maker import COLUMNS, Maker, ladders_for
from .order import Order

_Slice = tuple[Table, bool]  # what passed, and whether time ran out just after it


class Production:
    """Iterating gives tables, empty ones too, until enough is found or time is up.

    Time that is spent compiling, or waiting for the caller, does not count.
    """

    def __init__(
        self,
        order: Order,
        count: int,
        *,
        seed: int | str | None = None,
        max_seconds: float | None = None,
        jobs: int | None = None,
        columns: Collection[str] = COLUMNS,
    ) -> None:
        if not isinstance(count, int | np.integer) or count < 0:
            raise WorkbenchError(f"the number of puzzles must be a whole number from 0 up, not {count!r}")
        jobs = thread_count(jobs)
        check_time_limit(max_seconds)
        self.order, self.count, self.columns = order, count, columns
        self.found = self.tried = 0
        self._max_seconds, self._jobs, self._spent = max_seconds, jobs, 0.0
        text = os.urandom(32).hex() if seed is None else str(seed)
        # With the suffix, runs that differ in symmetry or clues do not share their solutions.
        self._key = hashlib.sha256(f"{order.recipe.suffix}:{text}".encode(errors="surrogatepass")).digest()
        self._seen: set[bytes] = set()

    def __iter__(self) -> Generator[Table]:
        if not self.count:
            return
        ladders_for(self.order, self.columns)
        slices = work_through(_numbered_batches(), lambda: _Worker(self), self._jobs)
        with contextlib.closing(slices):
            resumed = time.monotonic()
            for table, ran_out_of_time in slices:
                self._spent += time.monotonic() - resumed
                self.tried += table.entries
                yield table.select(np.array(list(map(self._takes, table["puzzle"].codes.tolist())), bool))
                if self.found == self.count or ran_out_of_time or (self.seconds_left or 1) < 0:
                    return
                resumed = time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        return self._max_seconds - self._spent if self._max_seconds else None

    @property
    def shortfall(self) -> str:
        """What to say of a finished run that found too little; empty if it found enough."""
        if self.found == self.count:
            return ""
        return (
            f"found {self.found:,} of {self.count:,} {'puzzle' if self.count == 1 else 'puzzles'} "
            f"in {self._max_seconds:g} s, among {self.tried:,} candidates"
        )

    def seed_of(self, number: int) -> bytes:
        return hashlib.blake2s(self._key + number.to_bytes(8, "big"), digest_size=SEED_BYTES).digest()

    def _takes(self, givens: bytes) -> bool:
        digest = hashlib.blake2s(givens, digest_size=8).digest()  # half the memory of the puzzle itself
        if self.found == self.count or digest in self._seen:
            return False
        self._seen.add(digest)
        self.found += 1
        return True


class _Worker:
    def __init__(self, run: Production) -> None:
        self._run, self._maker = run, Maker(run.order, run.columns)

    def work(self, batch: Batch) -> tuple[_Slice, int]:
        table = self._maker.try_seeds(list(map(self._run.seed_of, batch.lines)), self._run.seconds_left)
        return (table, self._maker.ran_out_of_time), table.entries

    def abort(self) -> None:
        self._maker.abort()


def _numbered_batches() -> Iterator[Batch]:
    """Endless batches whose lines are candidates' numbers. Small ones come first, for a quick answer."""
    first = 0
    while True:
        size = min(4 + first // 4, MOST_CANDIDATES)
        yield Batch("", first, list(range(first, first + size)))
        first += size
