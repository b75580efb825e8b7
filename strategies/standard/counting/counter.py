"""The solver that suits this CPU, and how other kernels ask it."""

import ctypes
import functools
from typing import Any

from ...jit import EntryPoint, call, has_cpu_feature, inline, kernel, record
from ..board import Grid
from .bands import Count
from .scalar import count_scalar

HIGHEST_LIMIT = 1 << 62


@functools.cache
def best_counter() -> EntryPoint[..., None]:
    """Without AVX-512 the scalar solver is the quicker one on hard puzzles."""
    if has_cpu_feature("avx512f"):
        from .vector import count_vector

        return count_vector
    return count_scalar


class SolutionCounter:
    """This counts solutions for one thread. A kernel runs it with `call(address, grid, count, memory)`."""

    def __init__(self, entry: EntryPoint[..., None] | None = None) -> None:
        self._entry = entry or best_counter()
        self._search: Any = self._entry.parameters[2]()
        self.address, self.memory = self._entry.address, ctypes.addressof(self._search)

    def __call__(self, grid: Grid, count: Count) -> None:
        self._entry(grid, count, self._search)


@record
class Solver:
    """This is a `SolutionCounter` in a kernel's hands."""

    counter: int
    memory: int
    count: Count


@inline
def count_solutions(solver: Solver, grid: Grid, limit: int) -> int:
    solver.count.limit = limit
    call(solver.counter, grid, solver.count, solver.memory)
    return solver.count.solutions


@kernel
def is_spare(solver: Solver, grid: Grid, cell: int) -> bool:
    """Tell whether the other clues allow no other digit in a clue's cell. If they do, the solver has it."""
    digit = grid.digits[cell]
    grid.digits[cell], grid.struck[cell] = 0, 1 << digit - 1
    others = count_solutions(solver, grid, 1)
    grid.digits[cell], grid.struck[cell] = digit, 0
    return others == 0
