"""The batch kernel: count each puzzle's solutions, take a proper one up some ladders, and measure it."""

from typing import Annotated

from ..jit import Bits128, Byte, Int32, bits, call, clear, copy, entry, inline, record
from ..jit.stopwatch import DEADLINE, Clock, now, out_of_time
from .board import BATCH_ROWS, Board, Grid, Puzzles, lay_out
from .climb import Ascent, Outcome, Rungs, climb
from .counting.abreast import AbreastSearch, count_abreast
from .counting.bands import Count
from .counting.counter import Solver, count_solutions
from .findings import Findings
from .foresight import Foresight
from .measures.sample import TOO_LATE, UNDEFINED, Sample
from .tables import NONE

MOST_STAGES, MOST_GAUGES = 3, 8
BOUNDLESS = 1 << 30  # as a measure
SLICE_MILLISECONDS = 40


@record
class Stage:
    """This is a ladder, and what its climb must show for a puzzle to go on.

    Sets hold positions in the ladder.
    """

    rungs: Rungs
    may_be_stuck: bool
    may_be_hardest: Bits128
    required: Bits128
    least_difficulty: int


@record
class Gauge:
    """This is a measure, and the values that let a puzzle go on.

    One that is undefined counts as boundless.
    """

    address: int
    memory: int
    least: int
    most: int


@record
class Result:
    solutions: int
    gave_up: bool  # counting, as time ran out
    passed: bool  # every stage and gauge
    milliseconds: int
    measures: Annotated[list[Int32], MOST_GAUGES]  # NONE where a gauge was not reached
    solution: Annotated[list[Byte], 81]


@record
class SieveJob:
    solver: Solver  # a generator's entry also makes the grid
    is_digging: bool
    abreast: AbreastSearch
    time_limit: int
    start: Board
    foresight: Foresight
    stage_count: int
    stages: Annotated[list[Stage], MOST_STAGES]
    sample: Sample
    gauge_count: int
    gauges: Annotated[list[Gauge], MOST_GAUGES]
    results: Annotated[list[Result], BATCH_ROWS]
    ascents: Annotated[list[list[Ascent]], MOST_STAGES, BATCH_ROWS]  # blank where a stage was not reached


@entry
def sift_some(job: SieveJob, puzzles: Puzzles, board: Board, found: Findings) -> int:
    """Work until the slice of time is up, and say how many puzzles are done."""
    clock = found.clock if job.stage_count else job.solver.count.clock
    for row in range(puzzles.count):
        started, result = now(clock), job.results[row]
        slices = 2 if 2 * row > puzzles.count else 1  # a small rest is not worth a table of its own
        if row and started >= slices * SLICE_MILLISECONDS:
            return row
        clock.times[DEADLINE] = started + job.time_limit
        count = _count(job, puzzles, row)
        result.solutions, result.gave_up = count.solutions, count.gave_up
        copy(result.solution, count.solution)
        result.passed = _climb_stages(job, puzzles.grids[row], row, board, found)
        if job.gauge_count:
            _read_gauges(job, puzzles.grids[row], result, clock)
        result.milliseconds = now(clock) - started
    return puzzles.count


@inline
def _count(job: SieveJob, puzzles: Puzzles, row: int) -> Count:
    if not job.is_digging:
        count = count_abreast(job.abreast, puzzles, row, job.solver.count.limit)
        if not count.gave_up:
            return count
    count_solutions(job.solver, puzzles.grids[row], job.solver.count.limit)
    return job.solver.count


@inline
def _climb_stages(job: SieveJob, grid: Grid, row: int, board: Board, found: Findings) -> bool:
    passes = job.results[row].solutions == 1
    if passes and job.stage_count:
        lay_out(job.start, grid)
    for index in range(job.stage_count):
        stage, ascent = job.stages[index], job.ascents[index][row]
        if passes:
            copy(board, job.start)
            climb(stage.rungs, board, found, ascent, job.foresight)
            passes = _clears(stage, ascent)
        else:
            clear(ascent)
    return passes


@inline
def _read_gauges(job: SieveJob, grid: Grid, result: Result, clock: Clock) -> None:
    copy(job.sample.grid, grid)
    copy(job.sample.solution.digits, result.solution)
    for index in range(job.gauge_count):
        gauge, value = job.gauges[index], NONE
        if result.passed:
            call(gauge.address, job.sample, clock, gauge.memory)
            value = TOO_LATE if out_of_time(clock) else job.sample.value
            size = BOUNDLESS if value == UNDEFINED else value
            result.passed = value == TOO_LATE or gauge.least <= size <= gauge.most
        result.measures[index] = value


@inline
def _clears(stage: Stage, ascent: Ascent) -> bool:
    """A climb that runs out of time goes on, so that the later ones say so too."""
    if ascent.outcome != Outcome.SOLVED:
        return ascent.outcome == Outcome.OUT_OF_TIME or (
            ascent.outcome == Outcome.STUCK and stage.may_be_stuck
        )
    unused = 0
    for technique in bits(stage.required):
        unused += 0 if ascent.uses[technique] else 1
    fits = ascent.hardest == NONE or stage.may_be_hardest >> ascent.hardest & 1 != 0
    return fits and not unused and ascent.er >= stage.least_difficulty
