"""The compiled loop that takes puzzles up one ladder, without rating them again."""

from typing import Annotated

from strategies.jit import call, entry, record
from strategies.jit.stopwatch import DEADLINE, now
from strategies.standard.board import Board, lay_out
from strategies.standard.climb import Ascent, Rungs, climb
from strategies.standard.counting.bands import Count
from strategies.standard.findings import Findings
from strategies.standard.tables import NONE

from ..batch.pool import SLICE_MILLISECONDS
from ..batch.verdicts import Puzzles
from ..formats.sources import BATCH_ROWS

IMPROPER = NONE  # the outcome for an entry without exactly one solution


@record
class Job:
    counter: int
    counter_memory: int
    time_limit: int
    count: Count
    ladder: Rungs
    tallies: Annotated[list[Ascent], BATCH_ROWS]


@entry
def climb_some(job: Job, puzzles: Puzzles, board: Board, found: Findings) -> int:
    """Work until the slice of time is up, and say how many puzzles are done."""
    for row in range(puzzles.count):
        started = now(found.clock)
        if row and started >= SLICE_MILLISECONDS:
            return row
        found.clock.times[DEADLINE] = started + job.time_limit
        job.tallies[row].outcome = IMPROPER
        call(job.counter, puzzles.grids[row], job.count, job.counter_memory)
        if job.count.solutions == 1:
            lay_out(board, puzzles.grids[row])
            climb(job.ladder, board, found, job.tallies[row])
    return puzzles.count
