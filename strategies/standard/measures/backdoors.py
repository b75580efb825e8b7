"""Backdoors: the smallest sets of cells that, filled from the solution, let singles finish."""

from typing import Annotated

from ...jit import Byte, entry, inline, record
from ...jit.stopwatch import Clock, out_of_time
from ..tables import ONLY, CellSet
from .packed import PackedBoard, assume, is_full, members, start_from
from .sample import Sample

MOST_BACKDOORS = 1 << 20


@record
class BackdoorSearch:
    boards: Annotated[list[PackedBoard], 82]  # after each of the chosen cells
    chosen: Annotated[list[Byte], 82]
    wants_all: bool
    count: int
    found: Annotated[list[CellSet], MOST_BACKDOORS]


@entry
def measure_backdoor(sample: Sample, clock: Clock, search: BackdoorSearch) -> None:
    start_from(search.boards[0], sample.grid)
    sample.value, search.count, search.found[0] = 0, 1 if is_full(search.boards[0]) else 0, 0
    while not search.count and not out_of_time(clock):
        sample.value += 1
        _try_sets(search, sample, sample.value, clock)


@inline
def _try_sets(search: BackdoorSearch, sample: Sample, size: int, clock: Clock) -> None:
    """A smallest backdoor has no cell that the others fill."""
    depth = cell = 0
    while (depth or cell < 81) and not out_of_time(clock):
        board, after = search.boards[depth], search.boards[depth + 1]
        if cell == 81:
            depth -= 1
            cell = search.chosen[depth]
        elif members(board, cell):
            search.chosen[depth] = cell
            assume(after, board, cell * 9 + sample.solution.digits[cell] - 1)
            if depth + 1 < size:
                depth += 1
            elif is_full(after):
                _keep(search, size)
                if not search.wants_all or search.count == MOST_BACKDOORS:
                    return
        cell += 1


@inline
def _keep(search: BackdoorSearch, size: int) -> None:
    search.found[search.count] = 0
    for index in range(size):
        search.found[search.count] |= ONLY[search.chosen[index]]
    search.count += 1
