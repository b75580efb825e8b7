"""Rating from Python."""

import functools
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from strategies import Level

from ..batch.pool import thread_count
from ..formats import Batch, PuzzleLike, Source, Sources, as_puzzle
from ..ladders import LadderLike, load_ladder
from ..puzzle import Puzzle, Status
from .rater import Rater, rate_batches
from .request import RatingRequest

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


def rate(
    puzzle: PuzzleLike, *, ladder: LadderLike = "classic", time_limit: float | None = 60, human: bool = False
) -> Rating:
    """Rate one puzzle. If it has no single solution, the status says so.

    `human` adds `minutes`, which is validated only on puzzles that need little more than singles.
    Raises `WorkbenchError` for text that is not one puzzle.

    >>> rating = rate("74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5")
    >>> rating.er, rating.er_technique, rating.solved
    (7.7, 'nishio', False)
    >>> rate("11" + "." * 79).message
    'box 1 has 1 twice: r1c1, r1c2'
    """
    puzzle, options = as_puzzle(puzzle), RatingRequest(load_ladder(ladder), time_limit, human=human)
    rater = vars(_last_used).pop("rater", None)  # taken out, as a Python technique may rate too
    if rater is None or rater.options != options:
        rater = Rater(options)
    (batch,) = Sources(puzzle)
    (row,) = rater.work(batch)[0].records()
    _last_used.rater = rater
    return Rating(
        puzzle=puzzle,
        status=Status(row["status"]),
        level=row["level"] and Level(row["level"]),
        techniques={id_: row[id_] for id_ in options.ladder.ids if row[id_]},
        **{
            name: row[name]
            for name in ("er", "ep", "ed", "er_technique", "hardest", "steps", "solved", "message")
        },
        **{name: row[name] for name in options.human_columns},
    )


def rate_many(
    sources: Source | Iterable[Source],
    *,
    ladder: LadderLike = "classic",
    time_limit: float | None = 60,
    human: bool = False,
    keep_columns: bool = False,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """Rate files, folders or puzzles on every core. The columns are those of `wb rate --format csv`.

    `keep_columns` adds the input's own columns, with `input_` before a name that the results use.

    >>> frame = rate_many("datasets/beginner.txt")
    >>> set(frame["level"]), set(frame["status"])
    ({'beginner'}, {'ok'})
    """
    import pandas as pd

    jobs = thread_count(jobs)
    options = RatingRequest(load_ladder(ladder), time_limit, human=human)
    batches, names = Sources(sources, keep_fields=keep_columns), options.columns
    work = functools.partial(rate_batches, options=options, jobs=jobs)
    if keep_columns:
        from ..batch.kept import KeptColumns

        kept = KeptColumns(batches, options.reserved_names)
        work, names = functools.partial(kept.beside, work), [*names, *kept.names]
    frames = [table.frame(names) for table in work(batches)]
    return pd.concat(frames or [Rater(options).work(Batch(""))[0].frame(options.columns)], ignore_index=True)
