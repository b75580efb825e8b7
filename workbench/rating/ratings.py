"""The rating of one puzzle as a value, and of many as a DataFrame."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from strategies import Level

from ..formats import PuzzleLike, Source, Sources, as_puzzle
from ..ladders import LadderLike, load_ladder
from ..puzzle import Puzzle, Status
from .rater import Rater
from .request import Names, RatingRequest, measures_named
from .run import RatingRun

if TYPE_CHECKING:
    import pandas as pd

_last_used = threading.local()  # setting a rater up takes longer than most puzzles


@dataclass(frozen=True)
class Rating:
    """A row of `wb rate`. What does not apply is None."""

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


def rate(
    puzzle: PuzzleLike,
    *,
    ladder: LadderLike = "classic",
    time_limit: float | None = 60,
    human: bool = False,
    measure: Names = None,
    er: bool = True,
    grade: bool = False,
) -> Rating:
    """Rate one puzzle. If it has no single solution, the status says so.

    `human` adds `minutes`, which is validated only on puzzles that need little more than singles.
    `measure` names research measures to add, and without `er` the SE rating is skipped.
    `grade` adds one from 1 to 10.
    Raises `WorkbenchError` for text that is not one puzzle.

    >>> rating = rate("74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5")
    >>> rating.er, rating.er_technique, rating.solved
    (7.7, 'nishio', False)
    >>> rate("11" + "." * 79).message
    'box 1 has 1 twice: r1c1, r1c2'
    """
    puzzle = as_puzzle(puzzle)
    options = RatingRequest(
        load_ladder(ladder),
        time_limit,
        human=human,
        measures=measures_named(measure),
        er=er,
        variants=not puzzle.is_standard,
        grade=grade,
    )
    (batch,) = Sources(puzzle)
    rater = vars(_last_used).pop("rater", None)  # taken out, as a Python technique may rate too
    if rater is None or rater.request != options:
        rater = Rater(options)
    (row,) = rater.work(batch)[0].records()
    _last_used.rater = rater
    return Rating(
        puzzle=puzzle,
        status=Status(row["status"]),
        level=row["level"] and Level(row["level"]),
        techniques={id_: row[id_] for id_ in options.counted if row[id_]},
        **{
            name: row[name]
            for name in ("er", "ep", "ed", "er_technique", "hardest", "steps", "solved", "message")
        },
        **{name: row[name] for name in options.optional_columns},
    )


def rate_many(
    sources: Source | Iterable[Source],
    *,
    ladder: LadderLike = "classic",
    time_limit: float | None = 60,
    human: bool = False,
    keep_columns: bool = False,
    jobs: int | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """Rate files, folders or puzzles on every core. The columns are those of `wb rate --format csv`.

    `keep_columns` adds the input's own columns, with `input_` before a name that the results use.
    Further options, such as filters and `measure`, are those of `RatingRun`.

    >>> frame = rate_many("datasets/beginner.txt")
    >>> set(frame["level"]), set(frame["status"])
    ({'beginner'}, {'ok'})
    """
    return RatingRun(
        sources,
        ladder=ladder,
        time_limit=time_limit,
        human=human,
        keep_columns=keep_columns,
        jobs=jobs,
        **options,
    ).frame()
