"""`wb rate` from Python: its options, the rating of one puzzle as a value, and of many as a DataFrame."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from strategies import Ladder, Level

from ...batch.checkpoints import Tally
from ...batch.kit import borrowed_kit
from ...batch.runs import Run, Running
from ...formats import PuzzleLike, Reading, Source, Sources, as_puzzle, parted
from ...formats.ladders import LadderChoice, LadderLike
from ...formats.sources import listed_sources
from ...puzzles.puzzle import Puzzle, Status
from ...support.errors import WorkbenchError
from ...support.files import choose_format, spare_inputs
from ...support.phrasing import split_commas
from ...support.progress import note
from .human import CAVEAT
from .rater import Rate
from .request import Filter, Names, bounds_of, levels_named, measures_named

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("text", "csv", "jsonl", "parquet", "line")


class RateOptions(Reading, total=False):
    """These are the options of `rate` and `rate_many`."""

    ladder: LadderLike | LadderChoice
    time_limit: float | None
    human: bool  # whether to add `minutes`, which is validated only on easy puzzles
    measure: Names  # the research measures to add
    er: bool  # without it, the SE rating is skipped
    grade: bool  # whether to add one from 1 to 10, with `difficulty` and `break_in`
    canonical: bool
    verify: bool
    cross_check: bool


class RunOptions(RateOptions, Running, total=False):
    """These add what only many puzzles need: which rows to keep, and how to run."""

    level: Names
    min_er: float | None
    max_er: float | None
    technique: Names
    pearl: bool
    diamond: bool
    at_least: Mapping[str, int] | None
    at_most: Mapping[str, int] | None


def _job_for(
    ladder: LadderLike | LadderChoice = "classic",
    measure: Names = None,
    level: Names = None,
    min_er: float | None = None,
    max_er: float | None = None,
    technique: Names = None,
    pearl: bool = False,
    diamond: bool = False,
    at_least: Mapping[str, int] | None = None,
    at_most: Mapping[str, int] | None = None,
    **others: Any,
) -> Rate:
    choice = LadderChoice.of(ladder)
    bounds = bounds_of(at_least, at_most)
    keep = Filter(levels_named(level), min_er, max_er, tuple(split_commas(technique)), pearl, diamond, bounds)
    loaded = ladder if isinstance(ladder, Ladder) else choice.load()
    words = tuple(choice.options.items())
    return Rate(loaded, keep=keep, measures=measures_named(measure), ladder_words=words, **others)


class RatingRun:
    """A rating run takes the options of `wb rate`, and `frame` or `write` carries it out.

    >>> RatingRun("datasets/expert.txt", technique="x-wing", cross_check=True).frame()["agree"].all()
    np.True_
    """

    def __init__(self, sources: Source | Iterable[Source], **options: Unpack[RunOptions]) -> None:
        own, self._reading = parted(options)
        self._keeps_columns = own.pop("keep_columns", False)
        self._jobs, self._cluster = own.pop("jobs", None), own.pop("cluster", None)
        self._names, self._job = listed_sources(sources), _job_for(**own)
        self._ladder_files = LadderChoice.of(options.get("ladder", "classic")).files

    def frame(self) -> "pd.DataFrame":
        """Return the rows, with the columns of `wb rate --format csv`."""
        return self._run(self._job).frame()

    def write(
        self,
        output: str | os.PathLike[str] | None = None,
        format: str | None = None,
        *,
        template: str | None = None,
        resume: bool = False,
    ) -> Tally:
        """Write the rows as they come, and count the `entries` and the `bad` ones."""
        path = None if output is None else Path(output)
        if template is not None and format:
            raise WorkbenchError("--template is a format of its own; leave out --format")
        spare_inputs(path, self._ladder_files)
        format = choose_format(format, path, FORMATS) if template is None else "template"
        tally = self._run(replace(self._job, template=template)).write(path, format, resume=resume)
        if self._job.human and template is not None:  # the other formats carry it
            note(CAVEAT)
        if self._job.verify:
            note("every step agrees with its puzzle's solution")
        return tally

    def _run(self, job: Rate) -> Run:
        keeps_text = "%g" in (job.template or "")
        sources = Sources(self._names, keep_text=keeps_text, keep_fields=self._keeps_columns, **self._reading)
        return Run(job, sources, self._jobs, self._cluster)


@dataclass(frozen=True)
class Rating:
    """This is a row of `wb rate`. What does not apply is None."""

    puzzle: Puzzle
    status: Status
    level: Level | None
    er: float | None  # the hardest step on Sudoku Explainer's scale
    ep: float | None  # the hardest up to the first placement
    ed: float | None  # the first step
    er_technique: str | None
    hardest: str | None  # this and the next three follow the chosen ladder
    steps: int | None
    solved: bool | None
    techniques: Mapping[str, int]  # how often each was used, if at all
    message: str | None
    minutes: float | None = None  # that a person takes, if that was asked for
    minutes_validated: bool | None = None  # whether it is the kind of puzzle that people were timed on
    te_depth: int | None = None  # this and the next six are the measures, where they were asked for
    b: int | None = None
    w: int | None = None
    bxb: int | None = None
    backdoor: int | None = None
    automorphisms: int | None = None
    minimal: bool | None = None
    grade: int | None = None  # from 1 to 10, if that was asked for
    cpsat: int | str | None = None  # this and the next are those of a cross-check
    agree: bool | None = None
    difficulty: float | None = None  # this and the next come with the grade
    break_in: str | None = None  # the technique that opens the puzzle


def rate(puzzle: PuzzleLike, **options: Unpack[RateOptions]) -> Rating:
    """Rate one puzzle. If it has no single solution, the status says so.

    The options are those of `wb rate`. Raises `WorkbenchError` for text that is not one puzzle.

    >>> rating = rate("74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5")
    >>> rating.er, rating.er_technique, rating.solved
    (7.7, 'nishio', False)
    >>> rate("11" + "." * 79).message
    'box 1 has 1 twice: r1c1, r1c2'
    """
    if filters := sorted(options.keys() - RateOptions.__annotations__):
        raise TypeError(f"rate() takes no {filters[0]!r}; filters and batch options are for rate_many()")
    own, reading = parted(options)
    job, puzzle = _job_for(**own), as_puzzle(puzzle, **reading)
    with borrowed_kit() as kit:
        row = job.record(puzzle, kit)
    plain = ("er", "ep", "ed", "er_technique", "hardest", "steps", "solved", "message")
    return Rating(
        puzzle=puzzle,
        status=Status(row["status"]),
        level=row["level"] and Level(row["level"]),
        techniques={id_: row[id_] for id_ in job.counted if row[id_]},
        **{name: row[name] for name in (*plain, *job.optional_columns, *job.cross_check_columns)},
    )


def rate_many(sources: Source | Iterable[Source], **options: Unpack[RunOptions]) -> "pd.DataFrame":
    """Rate files, folders or puzzles on every core. The columns are those of `wb rate --format csv`.

    `keep_columns` adds the input's own columns, with `input_` before a name that the results use.

    >>> frame = rate_many("datasets/beginner.txt")
    >>> set(frame["level"]), set(frame["status"])
    ({'beginner'}, {'ok'})
    """
    return RatingRun(sources, **options).frame()
