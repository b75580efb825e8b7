"""Further passes over puzzles that are rated already: another ladder, ablation and human times."""

import contextlib
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from strategies import Ladder, Level
from strategies.jit import allocate
from strategies.jit.stopwatch import milliseconds
from strategies.ladder import CLASSIC
from strategies.sieve import Driver, load_ladders
from strategies.standard.climb import Ascent, Outcome

from ..batch.pool import Worker, thread_count, work_through
from ..batch.table import MISSING, Flags, Labels, Numbers
from ..batch.verdicts import Puzzles, load_puzzles, view
from ..engines.backtracking import SolutionCounter, best_counter
from ..engines.engine import check_time_limit
from ..formats import Batch
from ..formats.entries import Found, Stretch
from ..formats.fields import puzzle_in_cell
from ..formats.sources import BATCH_ROWS
from ..rating.human import HumanModel, load_model
from . import kernel

# Given how many rows are expected and what is done to them, something with a count `done` to add to.
Watch = Callable[[Callable[[], int | None], str], contextlib.AbstractContextManager[Any]]

TIMED_AT_ONCE = 256  # rows, which take about a slice of time


def unwatched(expected: Callable[[], int | None], unit: str) -> contextlib.AbstractContextManager[Any]:
    return contextlib.nullcontext(SimpleNamespace(done=0))


@dataclass(frozen=True)
class Passes:
    time_limit: float | None
    jobs: int | None
    watch: Watch = unwatched

    def __post_init__(self) -> None:
        """Refuse bad values at once, even if saved ratings leave them unused."""
        check_time_limit(self.time_limit)
        thread_count(self.jobs)

    def minutes(self, puzzles: "pd.Series[str]") -> "pd.Series[float]":
        load_model()
        results = self._run(puzzles, _Timer, "timed")
        return pd.Series(np.concatenate([np.empty(0), *results]), puzzles.index)

    def climb(self, puzzles: "pd.Series[str]", ladder: Ladder, unit: str = "solved") -> pd.DataFrame:
        """The columns of `wb rate` that follow the ladder. They are missing where time ran out."""
        load_ladders(ladder, also=(kernel.climb_some, best_counter()))
        results = self._run(puzzles, lambda: _Climber(ladder, self.time_limit), unit)
        outcome, steps, hardest, *uses = np.concatenate(
            [np.empty((0, 3 + len(ladder.ids)), np.int16), *results]
        ).T
        solved = outcome == Outcome.SOLVED
        known = solved | (outcome == Outcome.STUCK)
        columns = {
            "hardest": Labels(np.where(solved, hardest, MISSING), ladder.ids).series(),
            "solved": Flags(np.where(known, solved, MISSING)).series(),
        }
        for name, counts in zip(["steps", *ladder.ids], [steps, *uses], strict=True):
            columns[name] = Numbers(np.where(known, counts, MISSING)).series().astype("Int16")
        return pd.DataFrame(columns, copy=False).set_axis(puzzles.index)

    def ablate(self, puzzles: "pd.Series[str]", ladder: Ladder) -> pd.DataFrame:
        """For each technique, how many puzzles the ladder solves with it and not without it.

        A solve that never uses a technique is the same without it, so only the others are tried.
        """
        whole = self.climb(puzzles, ladder)
        solved, counts = whole["solved"].fillna(False), {}
        for id_ in ladder.ids:
            users = puzzles[solved & (whole[id_] > 0)]
            still_solved = pd.Series(False, users.index, "boolean")
            if len(users) and len(ladder.ids) > 1:
                fewer = Ladder(ladder.name, (each for each in ladder.techniques if each.id != id_))
                still_solved = self.climb(users, fewer, f"tried without {id_}")["solved"]
            undecided = still_solved.isna().sum() + whole["solved"].isna().sum()
            counts[id_] = {"needed": (~still_solved).sum(), "undecided": undecided}
        return pd.DataFrame.from_dict(counts, orient="index").astype("Int64")

    def _run(
        self, puzzles: "pd.Series[str]", new_worker: Callable[[], Worker[NDArray[Any]]], unit: str
    ) -> Iterator[NDArray[Any]]:
        results = cast("Generator[NDArray[Any]]", work_through(_batches(puzzles), new_worker, self.jobs))
        with contextlib.closing(results), self.watch(lambda: len(puzzles), unit) as progress:
            for result in results:
                progress.done += len(result)
                yield result


def ladder_to_ablate(ladder: Ladder) -> Ladder:
    """In `classic` the chain can replace most other techniques, so it is left out."""
    patterns = [technique for technique in ladder.techniques if technique.level is not Level.HARDCORE]
    is_classic = ladder.name == CLASSIC.name and set(ladder.ids) <= set(CLASSIC.ids)
    return Ladder(ladder.name, patterns) if is_classic and patterns else ladder


def _batches(puzzles: "pd.Series[str]") -> Iterator[Batch]:
    for start in range(0, len(puzzles), BATCH_ROWS):
        batch, texts = Batch(""), puzzles.iloc[start : start + BATCH_ROWS].fillna("")
        if texts.str.fullmatch("[1-9.]{81}").all():
            batch.add(Stretch(1, "".join(texts.tolist()), ""))
        else:
            for line, text in enumerate(texts.tolist(), 1):
                batch.add(Found(line, puzzle_in_cell(text) or "not a puzzle"))
        yield batch


class _Timer:
    def __init__(self) -> None:
        self._model = HumanModel()

    def work(self, batch: Batch) -> tuple[NDArray[Any], int]:
        part = batch.part(0, TIMED_AT_ONCE)
        return self._model.minutes(part).series().to_numpy(), len(part)

    def abort(self) -> None:
        """Its work is never long."""


class _Climber:
    """Its result has a row a puzzle: the outcome, the steps, the hardest technique, then the uses."""

    def __init__(self, ladder: Ladder, time_limit: float | None) -> None:
        self._width = len(ladder.ids)
        self._driver, self._counter, self._puzzles = Driver(), SolutionCounter(), allocate(Puzzles)
        job = self._job = allocate(kernel.Job)
        job.counter, job.counter_memory, job.count.limit = self._counter.address, self._counter.memory, 2
        job.time_limit = milliseconds(time_limit)
        self._driver.set_up(ladder, job.ladder)

    def work(self, batch: Batch) -> tuple[NDArray[Any], int]:
        driver = self._driver
        load_puzzles(self._puzzles, batch)
        done = driver.run(lambda: kernel.climb_some(self._job, self._puzzles, driver.board, driver.found))
        tallies = view(self._job.tallies, Ascent)[:done]
        columns = [
            tallies["outcome"],
            tallies["steps"],
            tallies["hardest"],
            tallies["uses"][:, : self._width],
        ]
        return np.column_stack(columns).astype(np.int16), done

    def abort(self) -> None:
        self._driver.stopwatch.abort()
