"""One thread's rater: it feeds the kernel, and turns what comes back into a table."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategies.jit import allocate
from strategies.jit.stopwatch import milliseconds
from strategies.ladder import CLASSIC, LEVELS, SE
from strategies.sieve import Driver, load_ladders
from strategies.standard import sifting as kernel
from strategies.standard.climb import Cap, Outcome

from ..batch.pool import work_through
from ..batch.table import MISSING, Column, Flags, Labels, Numbers, Table
from ..batch.verdicts import Puzzles, Verdicts, load_puzzles, origin_columns, view
from ..engines.backtracking import SolutionCounter, best_counter
from ..formats import Batch
from ..puzzle import Status
from . import human
from .request import Filter, RatingRequest

BEYOND_THE_SCALE = 200  # Sudoku Explainer's 20.0, for a puzzle that none of its techniques solves


def rate_batches(batches: Iterable[Batch], options: RatingRequest, jobs: int | None) -> Iterator[Table]:
    """Tables with the options' columns, and with `milliseconds`, `number` and `text` if it was kept."""
    load_kernels(options)
    return work_through(batches, lambda: Rater(options), jobs)


def load_kernels(options: RatingRequest) -> None:
    load_ladders(SE, LEVELS, options.ladder, also=(kernel.rate_some, best_counter()))
    if options.human:
        human.load_model()


class Rater:
    def __init__(self, options: RatingRequest) -> None:
        load_kernels(options)
        self.options = options
        self._driver, self._counter = Driver(), SolutionCounter()
        self._human = human.HumanModel() if options.human else None
        self._puzzles = allocate(Puzzles)
        job = self._job = allocate(kernel.Job)
        job.counter, job.counter_memory, job.count.limit = (
            self._counter.address,
            self._counter.memory,
            2,
        )
        job.time_limit = milliseconds(options.time_limit)
        job.chosen_is_levels = options.ladder.techniques == CLASSIC.techniques
        job.chosen_is_se = options.ladder.techniques == SE.techniques
        self._driver.set_up(CLASSIC if job.chosen_is_levels else LEVELS, job.for_levels)
        self._driver.set_up(options.ladder, job.chosen)
        self._driver.set_up(SE, job.se)

        keep = options.keep
        job.wanted_levels = sum(1 << kernel.LEVELS.index(level) for level in keep.levels)
        job.se.cap = (
            Cap.AT_FIRST_STEP if keep.diamond else Cap.AT_FIRST_PLACEMENT if keep.pearl else Cap.NEVER
        )
        if keep.max_er is not None:
            job.se.most_difficulty = math.floor(round(keep.max_er * 10, 6))

    def work(self, batch: Batch) -> tuple[Table, int]:
        driver = self._driver
        load_puzzles(self._puzzles, batch)
        done = driver.run(lambda: kernel.rate_some(self._job, self._puzzles, driver.board, driver.found))
        results = view(self._job.results, kernel.Result)[:done]
        return self._table(batch.part(0, done), results), done

    def abort(self) -> None:
        self._driver.stopwatch.abort()

    def _table(self, batch: Batch, results: NDArray[Any]) -> Table:
        verdicts = Verdicts(batch, results["solutions"])
        proper = verdicts.having(Status.OK)
        se, chosen = results["se"], results["chosen"]
        timed_out = (se["outcome"] == Outcome.OUT_OF_TIME) | (chosen["outcome"] == Outcome.OUT_OF_TIME)
        for row in np.flatnonzero(timed_out).tolist():
            reached = f"the rating had reached {se['er'][row] / 10}"
            verdicts.set(row, Status.TIMEOUT, f"time ran out after {self.options.time_limit:g} s; {reached}")
        for row in np.flatnonzero((se["outcome"] == Outcome.STUCK) & ~timed_out).tolist():
            verdicts.set(row, Status.OK, "no technique of the scale solves it")

        givens = np.frombuffer(batch.givens, np.uint8).reshape(-1, 81)
        clues = (givens != ord(".")).sum(axis=1, dtype=np.int16)
        columns = origin_columns(batch) | verdicts.columns()
        columns["clues"] = Numbers(np.where(verdicts.having(Status.UNREADABLE), MISSING, clues))
        columns["level"] = Labels(results["level"].copy(), kernel.LEVELS)
        columns |= _scale_columns(se, proper & ~timed_out)
        columns |= self._ladder_columns(chosen, proper & (chosen["outcome"] != Outcome.OUT_OF_TIME))
        columns["milliseconds"] = Numbers(results["milliseconds"].copy())
        columns["number"] = Numbers(np.arange(len(batch)) + batch.first + 1)
        if batch.texts is not None:
            columns["text"] = Labels(np.arange(len(batch)), batch.texts)
        table = Table(columns, len(batch))
        ok = verdicts.having(Status.OK)
        kept = ~ok | (self.options.keep == Filter() or self._passes(table, se))
        if self._human:
            columns["minutes"] = self._human.minutes(batch, ok & kept)
            columns["minutes_validated"] = human.validated(columns["er"])
        return Table(columns, len(batch)).select(kept)

    def _ladder_columns(self, tallies: NDArray[Any], known: NDArray[np.bool_]) -> dict[str, Column]:
        ids, solved = self.options.ladder.ids, tallies["outcome"] == Outcome.SOLVED
        uses = np.where(known, tallies["uses"][:, : len(ids)].T, MISSING)
        return {
            "hardest": Labels(np.where(known & solved, tallies["hardest"], MISSING), ids),
            "steps": Numbers(np.where(known, tallies["steps"], MISSING)),
            "solved": Flags(np.where(known, solved, MISSING)),
            **{id_: Numbers(counts) for id_, counts in zip(ids, uses, strict=True)},
        }

    def _passes(self, table: Table, se: NDArray[Any]) -> NDArray[np.bool_]:
        keep, er = self.options.keep, table["er"].codes
        passes = np.asarray(se["outcome"] != Outcome.TOO_HARD)
        if keep.levels != Filter().levels:
            passes &= np.isin(table["level"].codes, [kernel.LEVELS.index(level) for level in keep.levels])
        if keep.min_er is not None or keep.max_er is not None:
            passes &= (er >= round((keep.min_er or 0) * 10, 6)) & (er <= self._job.se.most_difficulty)
        if keep.pearl or keep.diamond:
            passes &= (er > 0) & (er == se["ed" if keep.diamond else "ep"])
        for name in keep.techniques:
            passes &= table[name].codes > 0
        return passes


def _scale_columns(tallies: NDArray[Any], finished: NDArray[np.bool_]) -> dict[str, Column]:
    stuck = tallies["outcome"] == Outcome.STUCK
    er = np.where(stuck, BEYOND_THE_SCALE, tallies["er"])
    return {
        "er": Numbers(np.where(finished & (er > 0), er, MISSING), decimals=1),
        "ep": Numbers(np.where(tallies["ep"] > 0, tallies["ep"], MISSING), decimals=1),
        "ed": Numbers(np.where(tallies["ed"] > 0, tallies["ed"], MISSING), decimals=1),
        "er_technique": Labels(np.where(finished & ~stuck, tallies["er_technique"], MISSING), SE.ids),
    }
