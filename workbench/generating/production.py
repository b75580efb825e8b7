"""A run: numbered candidates are tried on every core, and the first that pass are its puzzles.

A candidate's seed depends only on the run's seed and its own number, and results are taken in the
order of those numbers. So the number of threads never shows.
"""

import contextlib
import hashlib
import os
import time
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np

from strategies import Level

from ..batch.kit import Kit
from ..batch.pool import thread_count, work_through
from ..batch.table import Row, Table
from ..engines.engine import check_time_limit
from ..formats import Batch
from ..formats.ladders import LadderLike, load_ladder
from ..puzzles.game_ids import SEED_BYTES, VariantRecipe, parse_id, puzzle_for_id
from ..puzzles.puzzle import Puzzle
from ..support.phrasing import check_count, counted
from .makers import COLUMNS, Maker, Order
from .order import Conditions, order_for
from .standard_order import StandardMaker, StandardOrder
from .variant_order import Aim, VariantMaker, VariantOrder

MOST_CANDIDATES = 512  # in a batch
SECONDS_TO_JUDGE = 5  # whether a run will finish in time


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
        check_count(count, 0)
        jobs = thread_count(jobs)
        check_time_limit(max_seconds)
        self.order, self.count, self.columns = order, count, columns
        self.found = self.tried = 0
        self._max_seconds, self._jobs, self._spent = max_seconds, jobs, 0.0
        text = os.urandom(32).hex() if seed is None else str(seed)
        # With the suffix, runs that differ in symmetry or clues do not share their solutions.
        self._key = hashlib.sha256(f"{order.recipe.suffix}:{text}".encode(errors="surrogatepass")).digest()
        self._seen: set[bytes] = set()
        self._grades = list(order.possible_grades())
        self._due = set(self._grades)  # in this round

    def __iter__(self) -> Generator[Table]:
        if not self.count:
            return
        self._maker()  # it loads the kernels, before the clock starts
        slices = work_through(_numbered_batches(), self._work, self._jobs)
        with contextlib.closing(slices):
            resumed = time.monotonic()
            for table, ran_out_of_time in slices:
                self._spent += time.monotonic() - resumed
                self.tried += table.entries
                grades = table["grade"].values() if self._grades else [None] * len(table)
                takes = map(self._takes, table["puzzle"].codes.tolist(), grades)
                yield table.select(np.array(list(takes), bool))
                if self.found == self.count or ran_out_of_time or (self.seconds_left or 1) < 0:
                    return
                resumed = time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        return self._max_seconds - self._spent if self._max_seconds else None

    @property
    def shortfall(self) -> str:
        """Return what to say of a finished run that found too little; empty if it found enough."""
        if self.found == self.count:
            return ""
        found = (
            f"found {self._share_found} in {self._max_seconds:g} s, among {counted(self.tried, 'candidate')}"
        )
        return f"{found}; the next had to be of {self.awaited}" if self.awaited else found

    @property
    def doubt(self) -> str:
        """Return what to say once a run is seen to be too slow to finish in time; empty until then."""
        limit, spent = self._max_seconds or 0, self._spent
        if not SECONDS_TO_JUDGE <= spent <= limit / 2 or self.found * limit >= self.count * spent:
            return ""
        found = (
            f"after {spent:.0f} s it has found {self._share_found} among {counted(self.tried, 'candidate')}"
        )
        if self.awaited:
            found += f", and the next has to be of {self.awaited}"
        return f"{found}. At this rate {limit:g} s will not be enough"

    @property
    def _share_found(self) -> str:
        return f"{self.found:,} of {counted(self.count, 'puzzle')}"

    @property
    def awaited(self) -> str:
        """Return the grades that this round still lacks; empty if any will do."""
        return "" if self._due == set(self._grades) else f"grade {' or '.join(map(str, sorted(self._due)))}"

    def seed_of(self, number: int) -> bytes:
        return hashlib.blake2s(self._key + number.to_bytes(8, "big"), digest_size=SEED_BYTES).digest()

    def _work(self, batch: Batch, kit: Kit) -> tuple[tuple[Table, bool], int]:
        seeds = ((number, self.seed_of(number)) for number in batch.lines)
        made = kit.tool(self._maker).try_seeds(seeds, kit, self.seconds_left)
        return made, made[0].entries

    def _maker(self) -> Maker:
        return self.order.maker(self.columns)

    def _takes(self, givens: bytes, grade: object) -> bool:
        """Take a puzzle if it is new. A round takes one of each grade, or the commonest would crowd in."""
        digest = hashlib.blake2s(givens, digest_size=8).digest()  # half the memory of the puzzle itself
        if self.found == self.count or digest in self._seen or (grade and grade not in self._due):
            return False
        self._due = self._due - {grade} or set(self._grades)
        self._seen.add(digest)
        self.found += 1
        return True


def rebuild(game_id: str, columns: Collection[str]) -> Table:
    """Return the row of the puzzle that an ID names."""
    seed, recipe = parse_id(game_id)
    if isinstance(recipe, VariantRecipe):
        table, _ = VariantMaker(VariantOrder(recipe), [Aim(recipe)], columns).try_seeds([(0, seed)], Kit())
        if not len(table):
            puzzle_for_id(game_id)  # says why
        return table
    if recipe.pattern:
        puzzle_for_id(game_id)  # refuses a seed that does not fit
    return StandardMaker(StandardOrder(recipe), columns, most_clues=81).try_seeds([(0, seed)], Kit())[0]


def _numbered_batches() -> Iterator[Batch]:
    """Yield batches whose lines are candidates' numbers. Small ones come first, for a quick answer."""
    first = 0
    while True:
        size = min(4 + first // 4, MOST_CANDIDATES)
        yield Batch("", first, list(range(first, first + size)))
        first += size


@dataclass(frozen=True)
class GeneratedPuzzle:
    """This is a row of `wb generate`."""

    id: str  # the game ID, which rebuilds the puzzle; empty for an instance made by `filled`
    puzzle: Puzzle
    solution: str
    level: Level | None
    er: float | None  # only a standard puzzle has one
    grade: int | None = None  # if the order named any
    filling: str = field(default="", repr=False)  # the solution as `givens` would have it, with any extras


class GeneratedPuzzles(Iterator[GeneratedPuzzle]):
    """This gives the puzzles of a run as they are found."""

    def __init__(self, run: Production) -> None:
        self.run, self._found = run, _puzzles(run)

    def __next__(self) -> GeneratedPuzzle:
        return next(self._found)

    def close(self) -> None:
        self._found.close()


def _puzzles(run: Production) -> Generator[GeneratedPuzzle]:
    with contextlib.closing(iter(run)) as tables:
        for row in (row for table in tables for row in table.records()):
            ratings = row["level"] and Level(row["level"]), row["er"], row.get("grade")
            yield GeneratedPuzzle(row["id"] or "", puzzle_in(row), row["solution"], *ratings, filling_in(row))
    if run.shortfall:
        raise TimeoutError(run.shortfall)


def generate(
    count: int = 1,
    *,
    ladder: LadderLike = "classic",
    seed: int | str | None = None,
    max_seconds: float | None = 60,
    jobs: int | None = None,
    **conditions: Unpack[Conditions],
) -> GeneratedPuzzles:
    """Yield new puzzles, each as soon as it is found. The arguments are the options of `wb generate`.

    Raises `WorkbenchError` at once for a request that cannot be met. If time runs out, the
    iterator gives what was found and then raises `TimeoutError`.

    >>> (made,) = generate(level="expert", symmetry="rotate180", clues=(26, 30))
    >>> print(made.level, made.id[24:], 26 <= made.puzzle.clues <= 30)
    expert -r180-c26-30 True
    >>> (made,) = generate(size=6, variant="jigsaw,killer")
    >>> print(made.id[24:], made.puzzle.clues)
    -6x6-jigsaw-killer-d1 0
    """
    order = order_for(load_ladder(ladder), **conditions)
    return GeneratedPuzzles(Production(order, count, seed=seed, max_seconds=max_seconds, jobs=jobs))


def filling_in(row: Row) -> str:
    return str(row.get("filling") or row["solution"])


def puzzle_in(row: Row) -> Puzzle:
    return row.get("value") or Puzzle(row["puzzle"])
