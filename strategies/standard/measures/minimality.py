"""Minimality: whether a puzzle needs every one of its clues."""

from ...jit import entry, inline
from ...jit.stopwatch import Clock
from ..counting.counter import is_spare
from .sample import UNDEFINED, Sample


@entry
def measure_minimal(sample: Sample, clock: Clock) -> None:
    spare = _count_spare_clues(sample, 1)
    sample.value = UNDEFINED if spare == UNDEFINED else 1 - spare


@entry
def measure_spare_clues(sample: Sample, clock: Clock) -> None:
    """Count how many clues could each be left out."""
    sample.value = _count_spare_clues(sample, 81)


@inline
def _count_spare_clues(sample: Sample, limit: int) -> int:
    """Struck candidates may stand for a clue, so with any there is no telling."""
    grid, count = sample.grid, 0
    for cell in range(81):
        if grid.struck[cell]:
            return UNDEFINED
    for cell in range(81):
        if count < limit and grid.digits[cell] and is_spare(sample.solver, grid, cell):
            count += 1
    return count
