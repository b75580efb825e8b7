"""One thread's rater: it feeds the kernel, and turns what comes back into a table."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategies import Ladder, Level
from strategies.ladder import CLASSIC, LEVELS, SE
from strategies.measures import CHEAPEST_FIRST, TOO_LATE, UNDEFINED
from strategies.sieve import UNLIMITED, Bounds, Cap, Hurdle, Outcome, Sieve, levels_of, load_sieve

from ..batch.pool import work_through
from ..batch.table import MISSING, Column, Flags, Labels, Numbers, Table
from ..batch.verdicts import Verdicts, origin_columns
from ..formats import Batch
from ..puzzle import Status
from . import human
from .grades import standard_grades
from .request import Filter, RatingRequest, counted_by
from .variants import Climb, VariantClimber, with_climbs

BEYOND_THE_SCALE = 200  # Sudoku Explainer's 20.0, for a puzzle that none of its techniques solves


def rate_batches(batches: Iterable[Batch], request: RatingRequest, jobs: int | None) -> Iterator[Table]:
    """Tables with the request's columns, and with `milliseconds`, `number` and `text` if it was kept."""
    load_kernels(request)
    return work_through(batches, lambda: Rater(request), jobs)


def load_kernels(request: RatingRequest) -> None:
    measures = (bounds.measure for bounds in _gauges(request))
    load_sieve(*[SE] * request.er, LEVELS, request.ladder, measures=measures)
    if request.human or request.grade:
        human.load_model()


def _gauges(request: RatingRequest) -> list[Bounds]:
    """Those that filter come first, and the cheap before the dear, which may use up the time."""
    bounded = {bounds.measure: bounds for bounds in request.keep.bounds}
    wanted = [measure for measure in CHEAPEST_FIRST if measure.column in request.measure_columns]
    return [bounded.get(each, Bounds(each)) for each in sorted(wanted, key=lambda each: each not in bounded)]


class Rater:
    def __init__(self, request: RatingRequest) -> None:
        load_kernels(request)
        self.request, keep, chosen = request, request.keep, request.ladder
        self._human = human.HumanModel() if request.human or request.grade else None
        self._most_er = UNLIMITED if keep.max_er is None else math.floor(round(keep.max_er * 10, 6))
        least_er = math.floor(round((keep.min_er or 0) * 10, 6))
        cap = Cap.AT_FIRST_STEP if keep.diamond else Cap.AT_FIRST_PLACEMENT if keep.pearl else Cap.NEVER
        hurdles = [
            Hurdle.of_levels(keep.levels, CLASSIC if chosen.techniques == CLASSIC.techniques else LEVELS),
            *[Hurdle(SE, least_er=least_er, most_er=self._most_er, cap=cap)] * request.er,
            Hurdle(chosen),
        ]
        # If the chosen ladder is one of the other two, one climb serves both.
        self._chosen = [hurdle.ladder.techniques for hurdle in hurdles].index(chosen.techniques)
        self._gauges = _gauges(request)
        self._sieve = Sieve(*hurdles[: max(1 + request.er, self._chosen + 1)], measures=self._gauges)
        self._variants = VariantClimber(chosen, request.time_limit, grades=request.grade)

    def work(self, batch: Batch) -> tuple[Table, int]:
        _, results, ascents = self._sieve.sift(batch.givens, batch.positions, self.request.time_limit)
        climbs, done = self._variants.climb_some(batch, len(results))
        return self._table(
            batch.part(0, done), results[:done], [each[:done] for each in ascents], climbs
        ), done

    def abort(self) -> None:
        self._sieve.abort()
        self._variants.abort()

    def _table(
        self, batch: Batch, results: NDArray[Any], ascents: list[NDArray[Any]], climbs: dict[int, Climb]
    ) -> Table:
        verdicts = Verdicts(batch, results["solutions"])
        proper = verdicts.having(Status.OK)
        se, chosen = ascents[1] if self.request.er else np.zeros_like(ascents[0]), ascents[self._chosen]
        timed_out = (se["outcome"] == Outcome.OUT_OF_TIME) | (chosen["outcome"] == Outcome.OUT_OF_TIME)
        for row in np.flatnonzero(timed_out).tolist():
            reached = f"; the rating had reached {se['er'][row] / 10}" * self.request.er
            verdicts.set(row, Status.TIMEOUT, f"time ran out after {self.request.time_limit:g} s{reached}")
        for row in np.flatnonzero((se["outcome"] == Outcome.STUCK) & ~timed_out).tolist():
            verdicts.set(row, Status.OK, "no technique of the scale solves it")
        measured = self._measure_columns(results["measures"], verdicts)
        levels, climbed = levels_of(ascents[0]), proper.copy()
        for row, climb in climbs.items():
            verdicts.set(row, climb.status, self._message_for(climb))
            levels[row] = list(Level).index(climb.level) if climb.level else MISSING
            climbed[row] = climb.status is Status.OK
            for column in measured.values():
                column.codes[row] = MISSING

        givens = np.frombuffer(batch.givens, np.uint8).reshape(-1, 81)
        clues = (givens != ord(".")).sum(axis=1, dtype=np.int16)
        for row, puzzle in batch.variants.items():
            clues[row] = puzzle.clues
        columns = origin_columns(batch) | verdicts.columns()
        columns["clues"] = Numbers(np.where(verdicts.having(Status.UNREADABLE), MISSING, clues))
        columns["level"] = Labels(levels, list(Level))
        columns |= _scale_columns(se, proper & ~timed_out & self.request.er) | measured
        ladder = self.request.ladder
        columns |= ladder_columns(ladder, with_climbs(chosen, climbs, ladder), climbed, self.request.counted)
        columns["milliseconds"] = Numbers(results["milliseconds"].copy())
        if batch.texts is not None:
            columns["text"] = Labels(np.arange(len(batch)), batch.texts)
        table = Table(columns, len(batch))
        ok = verdicts.having(Status.OK)
        passed = np.where(proper, results["passed"], not self.request.keep.bounds)
        kept = ~ok | (self.request.keep == Filter() or self._passes(table, se) & passed)
        if self._human and self.request.grade:
            columns["grade"] = standard_grades(batch, columns["er"].codes, self._human)
            for row, climb in climbs.items():
                columns["grade"].codes[row] = climb.grade or MISSING
        if self._human and self.request.human:
            columns["minutes"] = self._human.minutes(batch, proper & ok & kept)
            columns["minutes_validated"] = human.validated(columns["er"])
        return Table(columns, len(batch)).select(kept)

    def _message_for(self, climb: Climb) -> str:
        """It takes the counts that have no column, as no variant was in sight when those were chosen."""
        lacking = [f"{id_} {count}" for id_, count in climb.uses.items() if id_ not in self.request.counted]
        return "; ".join(filter(None, [climb.message, bool(lacking) * f"it also uses {', '.join(lacking)}"]))

    def _measure_columns(self, values: NDArray[Any], verdicts: Verdicts) -> dict[str, Column]:
        """A measure without a value leaves an empty cell, and the verdict says why."""
        measures, values = [bounds.measure for bounds in self._gauges], values[:, : len(self._gauges)]
        for row in np.flatnonzero((values < MISSING).any(axis=1) & verdicts.having(Status.OK)).tolist():
            pairs = list(zip(measures, values[row].tolist(), strict=True))
            causes = [measure.lacking for measure, value in pairs if value == UNDEFINED]
            if late := ", ".join(measure.name for measure, value in pairs if value == TOO_LATE):
                causes.insert(0, f"time ran out after {self.request.time_limit:g} s; not measured: {late}")
            verdicts.set(row, Status.TIMEOUT if late else Status.OK, "; ".join(causes))
        return {
            measure.column: (Flags if measure.id == "minimal" else Numbers)(np.maximum(codes, MISSING))
            for measure, codes in zip(measures, values.T, strict=True)
        }

    def _passes(self, table: Table, se: NDArray[Any]) -> NDArray[np.bool_]:
        keep, er = self.request.keep, table["er"].codes
        passes = np.asarray(se["outcome"] != Outcome.TOO_HARD)
        if keep.levels != Filter().levels:
            passes &= np.isin(table["level"].codes, [list(Level).index(level) for level in keep.levels])
        if keep.min_er is not None or keep.max_er is not None:
            passes &= (er >= round((keep.min_er or 0) * 10, 6)) & (er <= self._most_er)
        if keep.pearl or keep.diamond:
            passes &= (er > 0) & (er == se["ed" if keep.diamond else "ep"])
        for name in keep.techniques:
            passes &= table[name].codes > 0
        return passes


def _scale_columns(ascents: NDArray[Any], finished: NDArray[np.bool_]) -> dict[str, Column]:
    stuck = ascents["outcome"] == Outcome.STUCK
    er = np.where(stuck, BEYOND_THE_SCALE, ascents["er"])
    return {
        "er": Numbers(np.where(finished & (er > 0), er, MISSING), decimals=1),
        "ep": Numbers(np.where(ascents["ep"] > 0, ascents["ep"], MISSING), decimals=1),
        "ed": Numbers(np.where(ascents["ed"] > 0, ascents["ed"], MISSING), decimals=1),
        "er_technique": Labels(np.where(finished & ~stuck, ascents["er_technique"], MISSING), SE.ids),
    }


def ladder_columns(
    ladder: Ladder, ascents: NDArray[Any], proper: NDArray[np.bool_], ids: Sequence[str]
) -> dict[str, Column]:
    """The columns that follow the chosen ladder. They are missing where time ran out."""
    solved = ascents["outcome"] == Outcome.SOLVED
    known = proper & (ascents["outcome"] != Outcome.OUT_OF_TIME)
    uses = np.where(known, ascents["uses"][:, : len(ids)].T, MISSING)
    return {
        "hardest": Labels(np.where(known & solved, ascents["hardest"], MISSING), counted_by(ladder)),
        "steps": Numbers(np.where(known, ascents["steps"], MISSING)),
        "solved": Flags(np.where(known, solved, MISSING)),
        **{id_: Numbers(counts) for id_, counts in zip(ids, uses, strict=True)},
    }
