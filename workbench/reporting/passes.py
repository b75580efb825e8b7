"""Further passes over puzzles that are rated already: another ladder, ablation, measures and human times."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from strategies import Ladder, Level
from strategies.ladder import CLASSIC, LEVELS
from strategies.measures import Measure
from strategies.sieve import BATCH_ROWS

from ..batch.driver import counting_off, tables_of
from ..batch.jobs import Job
from ..batch.pool import thread_count
from ..engines.engine import check_time_limit
from ..formats.entries import batches_of_lines
from ..tasks.rating.climbing import Climbing
from ..tasks.rating.human import Timing
from ..tasks.rating.rater import Rate
from ..tasks.rating.request import counted_by
from .kinds import is_standard, puzzle_in_row


@dataclass(frozen=True)
class Passes:
    time_limit: float | None
    jobs: int | None

    def __post_init__(self) -> None:
        """Refuse bad values at once, even if saved ratings leave them unused."""
        check_time_limit(self.time_limit)
        thread_count(self.jobs)

    def minutes(self, puzzles: "pd.Series[str]") -> "pd.Series[float]":
        return self.results(Timing(), puzzles, ["minutes"], "timed")["minutes"]

    def measure(self, puzzles: "pd.Series[str]", measure: Measure) -> pd.DataFrame:
        """Return a measure's column, and the message that says why a cell is empty."""
        job = Rate(LEVELS, self.time_limit, measures=(measure,), er=False)
        return self.results(job, puzzles, [measure.column, "message"], "measured")

    def climb(self, puzzles: "pd.Series[str]", ladder: Ladder, ids: Sequence[str]) -> pd.DataFrame:
        """Return how a ladder fares, and how often it uses some techniques, unless time ran out."""
        job, counts = Climbing(ladder, self.time_limit), ["steps", *ids]
        return self.results(job, puzzles, ["hardest", "solved", *counts], "solved", counts)

    def solved(self, puzzles: "pd.Series[str]", ladder: Ladder, unit: str) -> "pd.Series[bool]":
        """Tell whether a ladder solves each puzzle. That is missing where time ran out."""
        return self.results(Climbing(ladder, self.time_limit), puzzles, ["solved"], unit)["solved"]

    def ablate(self, puzzles: "pd.Series[str]", ladder: Ladder, ids: Sequence[str]) -> pd.DataFrame:
        """Count for some techniques the puzzles that the ladder solves with each, and not without it.

        In `classic` a chain or a trial can replace most other techniques, so those are tried without both.
        Among variants, each of the two is then tried in the whole ladder.
        """
        patterns = _without_last_resorts(ladder)
        last = [id_ for id_ in ids if id_ not in counted_by(patterns)]
        counts = self._needed(puzzles, patterns, [id_ for id_ in ids if id_ not in last])
        if last and not is_standard(puzzles).all():
            counts |= self._needed(puzzles, ladder, last)
        return pd.DataFrame.from_dict(counts, orient="index").astype("Int64")

    def _needed(
        self, puzzles: "pd.Series[str]", ladder: Ladder, ids: Sequence[str]
    ) -> dict[str, dict[str, int]]:
        """Count the puzzles that need each technique. Only those whose solution uses it can."""
        whole = self.climb(puzzles, ladder, ids)
        solved, counts = whole["solved"].fillna(False), {}
        for id_ in ids:
            users = puzzles[solved & (whole[id_] > 0)]
            still_solved = pd.Series(False, users.index, "boolean")
            if len(users) and ladder.ids != (id_,):
                still_solved = self.solved(users, ladder.without(id_), f"tried without {id_}")
            undecided = still_solved.isna().sum() + whole["solved"].isna().sum()
            counts[id_] = {"needed": (~still_solved).sum(), "undecided": undecided}
        return counts

    def results(
        self, job: Job, puzzles: "pd.Series[str]", names: Sequence[str], unit: str, small: Sequence[str] = ()
    ) -> pd.DataFrame:
        """Return some columns of a job's rows. The `small` ones are numbers that take two bytes each."""
        batches = batches_of_lines(puzzles.fillna(""), BATCH_ROWS, puzzle_in_row)
        tables = counting_off(tables_of(job, batches, self.jobs), lambda: len(puzzles), unit)
        types = dict.fromkeys(small, "Int16")
        frames = [table.frame(names).astype(types) for table in (tables if len(puzzles) else [job.no_rows])]
        return pd.concat(frames).set_axis(puzzles.index)


def _without_last_resorts(ladder: Ladder) -> Ladder:
    patterns, extras = (
        [technique for technique in some if technique.level is not Level.HARDCORE]
        for some in (ladder.techniques, ladder.extras)
    )
    is_classic = ladder.name == CLASSIC.name and set(ladder.ids) <= set(CLASSIC.ids)
    return Ladder(ladder.name, patterns, extras=extras) if is_classic and patterns else ladder
