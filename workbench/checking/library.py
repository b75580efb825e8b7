"""Checking from Python."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..batch.entrywise import frame_of
from ..errors import WorkbenchError
from ..formats import PuzzleLike, Source, Sources, as_puzzle
from .check import INDEPENDENT_ENGINES, RESTRICTED, Check, CheckRequest, check_batches
from .diagnosis import COUNT_LIMIT

if TYPE_CHECKING:
    import pandas as pd


def check(
    puzzle: PuzzleLike,
    *,
    engines: Iterable[str] = INDEPENDENT_ENGINES,
    minimal: bool = False,
    limit: int = COUNT_LIMIT,
    time_limit: float | None = 60,
) -> Check:
    """Count a puzzle's solutions with independent engines, and diagnose it unless it has just one.

    `minimal` also finds the redundant clues, and raises `WorkbenchError` if candidates are restricted.

    >>> result = check("..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......")
    >>> print(result.status, result.agree, result.counts)
    ok True {'backtracking': 1, 'cpsat': 1, 'constraint': 1}
    """
    puzzle = as_puzzle(puzzle)
    if minimal and puzzle.marks:
        raise WorkbenchError(RESTRICTED)
    (table,) = check_batches(
        Sources(puzzle), CheckRequest(_names(engines), time_limit, limit, minimal), jobs=1
    )
    result: Check = table["check"].codes[0]
    return result


def check_many(
    sources: Source | Iterable[Source],
    *,
    engines: Iterable[str] = INDEPENDENT_ENGINES,
    minimal: bool = False,
    time_limit: float | None = 60,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """Check files, folders or puzzles on every core. The columns are those of `wb check --format csv`."""
    options = CheckRequest(_names(engines), time_limit, None, minimal)
    types = {"agree": "boolean", "message": "string", "redundant": "string"}
    return frame_of(check_batches(Sources(sources), options, jobs), options.columns, types)


def _names(engines: Iterable[str]) -> tuple[str, ...]:
    return (engines,) if isinstance(engines, str) else tuple(engines)
