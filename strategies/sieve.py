"""Sifting batches of standard puzzles in compiled code, with no Python between two of them.

The kernel reaches every technique through an address. A compiled one is called directly. A plain
Python one is a callback. So is a hardcore one at first: the callback compiles it, and puts it
in its own place.
"""

import functools
import weakref
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .catalogue import SIMPLER, TECHNIQUES
from .jit import Callback, allocate, load
from .jit.stopwatch import Stopwatch, milliseconds
from .ladder import CLASSIC, LEVELS, SE, Ladder, load_ladders, rungs_of
from .levels import Level
from .measures import Measure
from .position import Position
from .rules import DIGIT_OF_SYMBOL, SYMBOL_OF_DIGIT
from .standard.board import BATCH_ROWS, Board, Grid, Puzzles
from .standard.climb import Ascent, Cap, Opening, Outcome, Rung
from .standard.counting.counter import HIGHEST_LIMIT, SolutionCounter, best_counter
from .standard.digging import Digger, dig_next
from .standard.findings import CAPACITY
from .standard.foresight import UNLIMITED
from .standard.search import Finder, Workspace
from .standard.sifting import BOUNDLESS, SLICE_MILLISECONDS, Result, SieveJob, Stage, sift_some
from .standard.tables import ALL_NINE, NONE
from .standard.translation import to_position, write_grid, write_step
from .technique import Technique, find_in_python

__all__ = [
    "BATCH_ROWS", "SLICE_MILLISECONDS", "UNLIMITED", "Bounds", "Cap", "Digger", "LadderFilter", "Outcome",
    "Sieve", "Sifted", "grid_texts", "levels_of", "load_puzzles", "load_sieve", "view",
]  # fmt: skip

_NAKED, _HIDDEN = TECHNIQUES["naked-single"], TECHNIQUES["hidden-single"]
_LEVEL_OF = np.array([technique.level.rank for technique in CLASSIC.techniques])


class LadderFilter(NamedTuple):
    """This is a ladder to climb, and what the climb must show for a puzzle to go on.

    Ratings are in tenths.
    """

    ladder: Ladder
    may_be_stuck: bool = True
    levels: Collection[Level] = tuple(Level)  # of its hardest technique
    required: Collection[str] = ()  # techniques
    least_er: int = 0
    most_er: int = UNLIMITED  # only for ladders in rising order
    cap: Cap = Cap.NEVER
    counts_steps: bool = True  # if not, SE after `of_levels` skips the steps that cannot change its rating

    @classmethod
    def of_levels(cls, levels: Collection[Level] = tuple(Level), ladder: Ladder = LEVELS) -> Self:
        """Return one whose climbs tell the level.

        The ladder is the classic one, with or without its chain.
        """
        return cls(ladder, Level.HARDCORE in levels, levels)


class Bounds(NamedTuple):
    """This is a measure to take, and the values that let a puzzle go on.

    An undefined one is above all others.
    """

    measure: Measure
    least: int = 0
    most: int = BOUNDLESS

    @property
    def has_most(self) -> bool:
        return self.most < BOUNDLESS


class Sifted(NamedTuple):
    """These are arrays with a record for each puzzle that was done. The next sifting overwrites them."""

    grids: NDArray[Any]
    results: NDArray[Any]
    ascents: list[NDArray[Any]]  # for each filter


def load_sieve(
    *ladders: Ladder, digging: bool = False, measures: Iterable[Measure] = (), rare: bool = False
) -> None:
    """Compile what a sieve needs side by side, before threads and clocks start.

    Hardcore techniques take half of that time, and wait for a puzzle that needs them. Dug ones soon do.
    """
    finders = [t.finder for ladder in ladders for t in ladder.techniques if rare or not _can_wait(t)]
    finders += [measure.finder for measure in measures]
    entries = (finder.entry for finder in finders if isinstance(finder, Finder))
    if digging:
        load_ladders(*ladders, also=(sift_some, best_counter(), dig_next, *entries))
    else:
        load(sift_some, best_counter(), *entries)


class Sieve(Workspace):
    """A sieve counts solutions up to a limit, and takes proper puzzles up ladders. It serves one thread.

    Those that clear them all are then measured, each measure in turn.
    """

    def __init__(self, *filters: LadderFilter, limit: int = 2, measures: Sequence[Bounds] = ()) -> None:
        super().__init__()
        load_sieve(*(wanted.ladder for wanted in filters), measures=(each.measure for each in measures))
        self._counter, self._board, self._puzzles = SolutionCounter(), allocate(Board), allocate(Puzzles)
        self._ladders = [wanted.ladder for wanted in filters]
        self._callbacks: list[Callback] = []
        self._error: BaseException | None = None
        job = self._job = allocate(SieveJob)
        job.solver.count.limit, job.stage_count = min(limit, HIGHEST_LIMIT), len(filters)
        if not filters:
            self.stopwatch = Stopwatch(job.solver.count.clock)
        for index, wanted in enumerate(filters):
            self._set_up(job.stages[index], wanted)
            if index and not wanted.counts_steps:
                is_foreseen = wanted.ladder == SE and filters[index - 1].ladder in (CLASSIC, LEVELS)
                job.stages[index].rungs.only_rates = is_foreseen
        job.gauge_count, solver = len(measures), job.sample.solver
        solver.counter, solver.memory = self._counter.address, self._counter.memory
        for index, (measure, least, most) in enumerate(measures):
            gauge = job.gauges[index]
            gauge.address, gauge.memory = measure.finder.entry.address, self.address_for(measure.finder)
            gauge.least, gauge.most = min(least, BOUNDLESS), min(most, BOUNDLESS)

    def sift(
        self, givens: bytes | bytearray, unusual: Mapping[int, Position | None], time_limit: float | None
    ) -> Sifted:
        """Do the first puzzles, for a slice of time. They come as `load_puzzles` takes them."""
        load_puzzles(self._puzzles, givens, unusual)
        return self._sift(self._counter, time_limit)

    def dig(self, digger: Digger, seeds: Sequence[bytes], time_limit: float | None) -> Sifted:
        """Dig the puzzles of some seeds, and sift those.

        One with too many clues counts as having no solution.
        """
        digger.sow(seeds)
        self._puzzles.count = len(seeds)
        return self._sift(digger, time_limit)

    def abort(self) -> None:
        self.stopwatch.abort()

    def _sift(self, counter: SolutionCounter | Digger, time_limit: float | None) -> Sifted:
        job = self._job
        job.solver.counter, job.solver.memory = counter.address, counter.memory
        job.time_limit = milliseconds(time_limit)
        job.is_digging = isinstance(counter, Digger)
        with self.stopwatch:
            done = self.stopwatch.run(lambda: sift_some(job, self._puzzles, self._board, self.found))
        self._raise_any_error()
        ascents = [view(job.ascents[index], Ascent)[:done] for index in range(job.stage_count)]
        return Sifted(view(self._puzzles.grids, Grid)[:done], view(job.results, Result)[:done], ascents)

    def _raise_any_error(self) -> None:
        error, self._error = self._error, None
        if error:
            raise error

    def _set_up(self, stage: Stage, wanted: LadderFilter) -> None:
        ladder, groups = wanted.ladder, rungs_of(wanted.ladder)
        stage.may_be_stuck, stage.least_difficulty = wanted.may_be_stuck, wanted.least_er
        stage.may_be_hardest = sum(
            1 << i for i, t in enumerate(ladder.techniques) if t.level in wanted.levels
        )
        stage.required = sum(1 << ladder.ids.index(id_) for id_ in set(wanted.required))
        stage.rungs.count, stage.rungs.opening = len(groups), _opening_of(ladder)
        stage.rungs.most_difficulty, stage.rungs.cap = wanted.most_er, wanted.cap
        for rung, techniques in zip(stage.rungs.rungs, groups, strict=False):
            for technique in techniques:
                rung.variants |= 1 << technique.variant
                rung.techniques[technique.variant] = ladder.ids.index(technique.id)
            rung.least_difficulty = round(10 * min(technique.er or 0 for technique in techniques))
            finder, earlier = techniques[0].finder, ladder.techniques[: ladder.ids.index(techniques[0].id)]
            rung.in_turn = all(simpler in earlier for t in techniques for simpler in SIMPLER.get(t.id, ()))
            rung.is_direct = techniques[0].family == "direct"
            rung.is_past_basics = techniques[0].id == "unique-rectangle-1"
            rung.limit = CAPACITY if isinstance(finder, Finder) and finder.all_at_once else 1
            if not isinstance(finder, Finder):
                self._call_back(rung, functools.partial(Sieve._run_python, technique=techniques[0]))
            elif finder.rare or (_can_wait(techniques[0]) and not finder.entry.is_loaded):
                self._call_back(rung, functools.partial(Sieve._load_and_run, rung=rung, finder=finder))
            else:
                self._connect(rung, finder)

    def _connect(self, rung: Rung, finder: Finder) -> None:
        rung.finder, rung.memory = finder.entry.address, self.address_for(finder)

    def _call_back(self, rung: Rung, function: Callable[["Sieve"], None]) -> None:
        sieve = weakref.proxy(self)  # or its buffers would stay mapped until the garbage collector runs

        def guarded() -> None:
            try:
                function(sieve)
            except BaseException as error:  # it cannot pass through compiled code
                sieve._error = error
                sieve.stopwatch.abort()

        self._callbacks.append(Callback(guarded))
        rung.finder = self._callbacks[-1].address

    def _run_python(self, technique: Technique) -> None:
        for step in find_in_python(technique, to_position(self._board)):
            write_step(self.found, step)

    def _load_and_run(self, rung: Rung, finder: Finder) -> None:
        with self.stopwatch.paused():
            load_ladders(*self._ladders)
            self._connect(rung, finder)
        finder.entry(self._board, self.found, *self.memory_for(finder))


def _can_wait(technique: Technique) -> bool:
    return technique.level is Level.HARDCORE


def _opening_of(ladder: Ladder) -> Opening:
    finders = [technique.finder for technique in ladder.techniques[:2]]
    if finders[0] == _NAKED.finder:
        return Opening.NAKED_THEN_HIDDEN if _HIDDEN.finder in finders else Opening.NAKED
    return Opening.HIDDEN if finders[0] == _HIDDEN.finder else Opening.OTHER


def load_puzzles(puzzles: Puzzles, givens: bytes | bytearray, unusual: Mapping[int, Position | None]) -> None:
    """`givens` has 81 characters a row. An unusual row starts from a position, or is no puzzle at all."""
    digits = np.frombuffer(givens.translate(DIGIT_OF_SYMBOL), np.uint8).reshape(-1, 81)
    puzzles.count, grids = len(digits), view(puzzles.grids, Grid)[: len(digits)]
    grids["digits"][:, :81] = digits
    grids["struck"] = 0
    for row, position in unusual.items():
        if position is None:
            grids["struck"][row] = ALL_NINE  # so it fails at once
        else:
            write_grid(puzzles.grids[row], position)


def levels_of(ascents: NDArray[Any]) -> NDArray[np.intp]:
    """Return indices into `Level`, from the climbs of `LadderFilter.of_levels`; -1 stands for no level."""
    is_solved = (ascents["outcome"] == Outcome.SOLVED) & (ascents["steps"] > 0)
    unsolved = np.where(ascents["outcome"] == Outcome.STUCK, Level.HARDCORE.rank, NONE)
    return np.where(is_solved, _LEVEL_OF[ascents["hardest"]], unsolved)


def grid_texts(digits: NDArray[np.uint8]) -> NDArray[np.bytes_]:
    """Write rows of digits as 81 characters each."""
    return np.frombuffer(bytearray(digits[:, :81].tobytes()).translate(SYMBOL_OF_DIGIT), "S81")


def view(records: Any, kind: type) -> NDArray[Any]:
    """Return an array of records as a NumPy array that shares its memory."""
    return np.frombuffer(memoryview(records).cast("B"), _dtype_of(kind))


@functools.cache
def _dtype_of(kind: type) -> np.dtype[Any]:
    return np.dtype(kind)
