"""Further passes over puzzles that are rated already: another ladder, ablation, measures and human times."""

import contextlib
from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from strategies import Ladder, Level
from strategies.ladder import CLASSIC, LEVELS
from strategies.measures import Measure
from strategies.sieve import BATCH_ROWS, Hurdle, Sieve, load_sieve

from ..batch.pool import Worker, thread_count, work_through
from ..batch.table import Table
from ..engines.engine import check_time_limit
from ..formats import Batch
from ..formats.entries import Found, Stretch
from ..progress import Progress
from ..puzzle import Status
from ..rating.human import HumanModel, load_model
from ..rating.rater import Rater, ladder_columns, load_kernels
from ..rating.request import RatingRequest, counted_by
from ..rating.variants import VariantClimber, with_climbs
from .kinds import is_standard, puzzle_in_row

R = TypeVar("R", bound=Sized)
TIMED_AT_ONCE = 256  # rows, which take about a slice of time


@dataclass(frozen=True)
class Passes:
    time_limit: float | None
    jobs: int | None

    def __post_init__(self) -> None:
        """Refuse bad values at once, even if saved ratings leave them unused."""
        check_time_limit(self.time_limit)
        thread_count(self.jobs)

    def minutes(self, puzzles: "pd.Series[str]") -> "pd.Series[float]":
        load_model()
        results = self._run(puzzles, _Timer, "timed")
        return pd.Series(np.concatenate([np.empty(0), *results]), puzzles.index)

    def measure(self, puzzles: "pd.Series[str]", measure: Measure) -> pd.DataFrame:
        """Its column, and the message that says why a cell is empty."""
        load_kernels(request := RatingRequest(LEVELS, self.time_limit, measures=(measure,), er=False))
        tables = self._run(puzzles, lambda: Rater(request), "measured")
        return pd.concat([table.frame([measure.column, "message"]) for table in tables]).set_axis(
            puzzles.index
        )

    def climb(self, puzzles: "pd.Series[str]", ladder: Ladder, unit: str = "solved") -> pd.DataFrame:
        """The columns of `wb rate` that follow the ladder. They are missing where time ran out."""
        load_sieve(ladder)
        ids = _ids_for(puzzles, ladder)
        tables = list(self._run(puzzles, lambda: _Climber(ladder, self.time_limit, ids), unit))
        tables = tables or [_Climber(ladder, None, ids).work(Batch(""))[0]]
        columns = {name: column.series() for name, column in Table.joined(tables).columns.items()}
        counts = dict.fromkeys(["steps", *ids], "Int16")
        return pd.DataFrame(columns, copy=False).astype(counts).set_axis(puzzles.index)

    def ablate(self, puzzles: "pd.Series[str]", ladder: Ladder) -> pd.DataFrame:
        """For each technique, how many puzzles the ladder solves with it and not without it.

        A solve that never uses a technique is the same without it, so only the others are tried.
        """
        whole = self.climb(puzzles, ladder)
        solved, counts = whole["solved"].fillna(False), {}
        for id_ in _ids_for(puzzles, ladder):
            users = puzzles[solved & (whole[id_] > 0)]
            still_solved = pd.Series(False, users.index, "boolean")
            if len(users) and ladder.ids != (id_,):
                kept, extras = (
                    [t for t in some if t.id != id_] for some in (ladder.techniques, ladder.extras)
                )
                fewer = Ladder(ladder.name, kept, extras=extras)
                still_solved = self.climb(users, fewer, f"tried without {id_}")["solved"]
            undecided = still_solved.isna().sum() + whole["solved"].isna().sum()
            counts[id_] = {"needed": (~still_solved).sum(), "undecided": undecided}
        return pd.DataFrame.from_dict(counts, orient="index").astype("Int64")

    def _run(self, puzzles: "pd.Series[str]", new_worker: Callable[[], Worker[R]], unit: str) -> Iterator[R]:
        results = work_through(_batches(puzzles), new_worker, self.jobs)
        with contextlib.closing(results), Progress(lambda: len(puzzles), unit) as progress:
            for result in results:
                progress.done += len(result)
                yield result


def ladder_to_ablate(ladder: Ladder) -> Ladder:
    """In `classic` the chain can replace most other techniques, so it is left out."""
    patterns, extras = (
        [technique for technique in some if technique.level is not Level.HARDCORE]
        for some in (ladder.techniques, ladder.extras)
    )
    is_classic = ladder.name == CLASSIC.name and set(ladder.ids) <= set(CLASSIC.ids)
    return Ladder(ladder.name, patterns, extras=extras) if is_classic and patterns else ladder


def _ids_for(puzzles: "pd.Series[str]", ladder: Ladder) -> tuple[str, ...]:
    return ladder.ids if is_standard(puzzles).all() else counted_by(ladder)


def _batches(puzzles: "pd.Series[str]") -> Iterator[Batch]:
    for start in range(0, len(puzzles), BATCH_ROWS):
        batch, texts = Batch(""), puzzles.iloc[start : start + BATCH_ROWS].fillna("")
        if texts.str.fullmatch("[1-9.]{81}").all():
            batch.add(Stretch(1, "".join(texts.tolist()), ""))
        else:
            for line, text in enumerate(texts.tolist(), 1):
                batch.add(Found(line, puzzle_in_row(text)))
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
    def __init__(self, ladder: Ladder, time_limit: float | None, ids: tuple[str, ...]) -> None:
        self._ladder, self._time_limit, self._sieve = ladder, time_limit, Sieve(Hurdle(ladder))
        self._ids, self._variants = ids, VariantClimber(ladder, time_limit)

    def work(self, batch: Batch) -> tuple[Table, int]:
        _, results, (ascents,) = self._sieve.sift(batch.givens, batch.positions, self._time_limit)
        climbs, done = self._variants.climb_some(batch, len(results))
        proper, ascents = results["solutions"][:done] == 1, with_climbs(ascents[:done], climbs, self._ladder)
        proper[list(climbs)] = [climb.status is Status.OK for climb in climbs.values()]
        return Table(ladder_columns(self._ladder, ascents, proper, self._ids), done), done

    def abort(self) -> None:
        self._variants.abort()
        self._sieve.abort()
