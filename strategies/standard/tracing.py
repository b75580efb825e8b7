"""A climb that writes down what each step does."""

from typing import Annotated

from ..jit import Int16, bits, entry, kernel, record
from ..jit.stopwatch import out_of_time
from .board import EVERYTHING, Board, Grid, candidates, lay_out
from .climb import Rungs, consult
from .findings import Finding, Findings, apply, cells_struck_by
from .tables import NONE

# An event is a candidate that is placed, or one of these plus a candidate or a technique's position.
REMOVED, STEP = 729, 2 * 729


@record
class Trace:
    grid: Grid
    count: int
    events: Annotated[list[Int16], 2 * 729]  # each step uses up a candidate


@entry
def trace_climb(ladder: Rungs, board: Board, found: Findings, trace: Trace) -> int:
    """Solve the trace's grid as far as the ladder can, and say how many cells are left."""
    lay_out(board, trace.grid)
    trace.count = found.skip = index = 0
    while board.unfilled and index < ladder.count:
        rung = ladder.rungs[index]
        rung.scope = EVERYTHING[0]
        consult(rung, board, found)
        if out_of_time(found.clock):
            break
        for finding in range(found.count):
            _take(trace, board, found.items[finding], rung.techniques[found.items[finding].variant])
        index = 0 if found.count else index + 1
    return board.unfilled


@kernel
def _take(trace: Trace, board: Board, finding: Finding, technique: int) -> None:
    end = trace.count + 1
    if finding.placement != NONE:
        trace.events[end] = finding.placement
        end += 1
    else:
        for cell in bits(cells_struck_by(finding)):
            for digit in bits(candidates(board, cell)):
                if finding.removed[digit] >> cell & 1:
                    trace.events[end] = REMOVED + cell * 9 + digit
                    end += 1
    if apply(board, finding):
        trace.events[trace.count], trace.count = STEP + technique, end
