"""The compiled loop that checks and rates a batch of puzzles."""

from typing import Annotated

from workbench.batch.pool import SLICE_MILLISECONDS
from workbench.batch.verdicts import Puzzles
from workbench.formats.sources import BATCH_ROWS

from .. import Level
from ..jit import Byte, call, clear, copy, entry, kernel, record, table
from ..jit.stopwatch import DEADLINE, now
from ..ladder import CLASSIC
from .board import Board, Grid, lay_out
from .climb import Ascent, Outcome, Rungs, climb
from .counting.bands import Count
from .findings import Findings
from .tables import NONE

LEVELS = list(Level)
HARDCORE = LEVELS.index(Level.HARDCORE)
_LEVEL_OF = table((LEVELS.index(technique.level) for technique in CLASSIC.techniques), Byte)


@record
class Result:
    solutions: int
    level: int  # NONE for a complete grid
    milliseconds: int
    chosen: Ascent
    se: Ascent


@record
class Job:
    counter: int
    counter_memory: int
    time_limit: int
    wanted_levels: int  # a mask; a puzzle of another level is not rated further
    chosen_is_levels: bool  # then one climb serves both
    chosen_is_se: bool
    count: Count
    start: Board
    for_levels: Rungs  # the classic ladder, with or without its chain
    chosen: Rungs
    se: Rungs
    results: Annotated[list[Result], BATCH_ROWS]


@entry
def rate_some(job: Job, puzzles: Puzzles, board: Board, found: Findings) -> int:
    """Work until the slice of time is up, and say how many puzzles are done."""
    for row in range(puzzles.count):
        started = now(found.clock)
        if row and started >= SLICE_MILLISECONDS:
            return row
        found.clock.times[DEADLINE] = started + job.time_limit
        _rate(job, puzzles.grids[row], board, found, job.results[row])
        job.results[row].milliseconds = now(found.clock) - started
    return puzzles.count


@kernel
def _rate(job: Job, grid: Grid, board: Board, found: Findings, result: Result) -> None:
    call(job.counter, grid, job.count, job.counter_memory)
    clear(result)
    result.solutions, result.level = job.count.solutions, NONE
    if result.solutions != 1:
        return
    lay_out(job.start, grid)
    _climb_from_start(job, job.for_levels, board, found, result.chosen)
    result.level = level_of(result.chosen)
    if result.level != NONE and not job.wanted_levels >> result.level & 1:
        return
    _climb_from_start(job, job.se, board, found, result.se)
    if job.chosen_is_se:
        copy(result.chosen, result.se)
    elif not job.chosen_is_levels and result.se.outcome != Outcome.TOO_HARD:
        _climb_from_start(job, job.chosen, board, found, result.chosen)


@kernel
def _climb_from_start(job: Job, ladder: Rungs, board: Board, found: Findings, tally: Ascent) -> None:
    copy(board, job.start)
    climb(ladder, board, found, tally)


@kernel
def level_of(tally: Ascent) -> int:
    """The level that a climb of the classic ladder shows, as an index into `LEVELS`, or NONE."""
    if tally.outcome == Outcome.STUCK:
        return HARDCORE
    if tally.outcome != Outcome.SOLVED or tally.hardest == NONE:
        return NONE
    return _LEVEL_OF[tally.hardest]
