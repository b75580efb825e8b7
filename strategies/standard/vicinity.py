"""{-a+b}: the puzzles with one solution that come from taking some clues away and adding others."""

import ctypes
from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, NamedTuple

from ..jit import Byte, Int16, allocate, bits, call, clear, copy, entry, inline, kernel, load, record, table
from ..rules import DIGIT_OF_SYMBOL
from .board import BATCH_ROWS, Grid
from .counting.counter import Solver, count_solutions, is_spare
from .counting.scalar import ScalarSearch, count_further, count_scalar
from .minlex import DOT, ZERO
from .tables import ALL_CELLS, ALL_NINE, CELL_OF, DIGIT_OF, PEER_ORDER, CellSet

MOST_ADDED, MOST_REMOVALS = 3, 4096
_SEVERAL = -1  # solutions
_WEIGHT = table((pow(48271, cell + 1, (1 << 31) - 1) for cell in range(81)), int)


class Spare(IntEnum):
    """This says what becomes of a neighbour that has clues to spare."""

    PARED = 0
    DROPPED = 1
    KEPT = 2


class Move(NamedTuple):
    added: int  # clues; fewer, where fewer leave one solution
    spare: Spare
    in_place: bool = False  # just as many as were removed, in their cells


@record
class Digits:
    of: Annotated[list[Int16], 81]  # a mask for each cell


@record
class Vicinity:
    centre: Grid
    removal_count: int
    removals: Annotated[list[CellSet], MOST_REMOVALS]
    order: Annotated[list[Byte], 81]  # in which clues are pared
    added: int
    in_place: bool
    spare: int
    solver: Solver
    search: ScalarSearch
    resume: int  # the address of `count_further`

    grid: Grid
    pared: Grid
    allowed: Digits
    chosen: Annotated[list[Int16], MOST_ADDED]
    seen_in: Annotated[list[int], 729]  # a digest of the solution that has a candidate, 0 or _SEVERAL
    witnessed: Annotated[list[Digits], 81]  # for each clue, additions that are known to leave it needed
    count: int
    found: Annotated[list[list[Byte]], BATCH_ROWS, 81]  # characters


class Explorer:
    """This finds a puzzle's neighbours for one thread. Puzzles are 81 digits and dots."""

    def __init__(self) -> None:
        load(explore, count_scalar)
        self._vicinity = vicinity = allocate(Vicinity)
        vicinity.solver.counter, vicinity.resume = count_scalar.address, count_further.address
        vicinity.order[:] = range(81)
        vicinity.solver.memory = ctypes.addressof(vicinity.search)  # type: ignore[arg-type]

    def neighbours(self, givens: bytes, removals: Sequence[Sequence[int]], move: Move) -> list[bytes]:
        """List for each set of clue cells in turn the neighbours that lack those clues. Some may repeat."""
        vicinity = self._centred_on(givens)
        vicinity.added, vicinity.spare, vicinity.in_place = move
        vicinity.removal_count = len(removals)
        for index, cells in enumerate(removals):
            vicinity.removals[index] = sum(1 << cell for cell in cells)
        explore(vicinity)
        return [bytes(found) for found in vicinity.found[: vicinity.count]]

    def pare(self, givens: bytes, order: Sequence[int] = range(81)) -> bytes:
        """Return a minimal puzzle within one that has one solution.

        Spare clues go in the order of the cells.
        """
        vicinity = self._centred_on(givens)
        vicinity.order[:] = order
        pare_centre(vicinity)
        vicinity.order[:] = range(81)
        return bytes(vicinity.found[0])

    def _centred_on(self, givens: bytes) -> Vicinity:
        self._vicinity.centre.digits[:81] = list(givens.translate(DIGIT_OF_SYMBOL))
        self._vicinity.count = 0
        return self._vicinity


@entry
def pare_centre(vicinity: Vicinity) -> None:
    vicinity.spare = Spare.PARED
    _keep(vicinity, vicinity.centre)


@entry
def explore(vicinity: Vicinity) -> None:
    for index in range(vicinity.removal_count):
        removed = vicinity.removals[index]
        copy(vicinity.grid, vicinity.centre)
        for cell in bits(removed):
            vicinity.grid.digits[cell] = 0
        clear(vicinity.allowed)
        for cell in bits(removed if vicinity.in_place else ALL_CELLS[0]):
            vicinity.allowed.of[cell] = _possible(vicinity.grid, cell)
        if vicinity.spare == Spare.DROPPED:
            _allow_only_harmless(vicinity)
        _add_clues(vicinity)


@kernel
def _possible(grid: Grid, cell: int) -> int:
    seen = 0
    for index in range(20):
        seen |= 1 << grid.digits[PEER_ORDER[cell][index]]
    return 0 if grid.digits[cell] else ALL_NINE & ~(seen >> 1)


@inline
def _allow_only_harmless(vicinity: Vicinity) -> None:
    """An addition that makes a clue spare does so whatever else is added."""
    grid, solver, culprit = vicinity.grid, vicinity.solver, 0
    clear(vicinity.witnessed)
    for cell in range(81):
        for digit in bits(vicinity.allowed.of[cell]):
            grid.digits[cell] = digit + 1
            for turn in range(81):
                clue = (culprit + turn) % 81
                if clue == cell or not grid.digits[clue] or vicinity.witnessed[clue].of[cell] >> digit & 1:
                    continue
                if is_spare(solver, grid, clue):
                    vicinity.allowed.of[cell] ^= 1 << digit
                    culprit = clue
                    break
                for other in range(81):
                    vicinity.witnessed[clue].of[other] |= 1 << solver.count.solution[other] - 1
            grid.digits[cell] = 0


@inline
def _add_clues(vicinity: Vicinity) -> None:
    """All but the last are tried here, in the order of their cells."""
    grid, depth, candidate = vicinity.grid, 0, 0
    while depth >= 0:
        if depth == vicinity.added - 1:
            _complete(vicinity, CELL_OF[vicinity.chosen[depth - 1]] + 1 if depth else 0)
            candidate = 729
        while candidate < 729 and not vicinity.allowed.of[CELL_OF[candidate]] >> DIGIT_OF[candidate] & 1:
            candidate += 1
        if candidate == 729:
            depth -= 1
            if depth >= 0:
                grid.digits[CELL_OF[vicinity.chosen[depth]]] = 0
                candidate = vicinity.chosen[depth] + 1
            continue
        cell = CELL_OF[candidate]
        grid.digits[cell] = DIGIT_OF[candidate] + 1
        solutions = 2 if vicinity.in_place else count_solutions(vicinity.solver, grid, 2)
        if solutions == 1:
            _keep_if_new(vicinity)
        if solutions == 2 and not (vicinity.in_place and _skips_a_cell(vicinity, cell)):
            vicinity.chosen[depth], candidate = candidate, cell * 9 + 9
            depth += 1
        else:
            grid.digits[cell] = 0
            candidate += 1


@inline
def _skips_a_cell(vicinity: Vicinity, cell: int) -> bool:
    skipped = 0
    for earlier in range(cell):
        skipped |= 0 if vicinity.grid.digits[earlier] else vicinity.centre.digits[earlier]
    return skipped != 0


@kernel
def _complete(vicinity: Vicinity, first_cell: int) -> None:
    """Find the clues that leave one solution. A candidate that two known solutions share is none."""
    grid, solver = vicinity.grid, vicinity.solver
    clear(vicinity.seen_in)
    for cell in range(first_cell, 81):
        for digit in bits(vicinity.allowed.of[cell] and vicinity.allowed.of[cell] & _possible(grid, cell)):
            grid.digits[cell] = digit + 1
            if vicinity.seen_in[cell * 9 + digit] != _SEVERAL and count_solutions(solver, grid, 1):
                _note_solution(vicinity)
                solver.count.limit = 2
                call(vicinity.resume, solver.count, vicinity.search, 0)
                if solver.count.solutions == 2:
                    _note_solution(vicinity)
                else:
                    _keep_if_new(vicinity)
            grid.digits[cell] = 0


@inline
def _note_solution(vicinity: Vicinity) -> None:
    solution, digest = vicinity.solver.count.solution, 1
    for cell in range(81):
        digest += solution[cell] * _WEIGHT[cell]
    for cell in range(81):
        candidate = cell * 9 + solution[cell] - 1
        earlier = vicinity.seen_in[candidate]
        vicinity.seen_in[candidate] = _SEVERAL if earlier and earlier != digest else digest


@inline
def _keep_if_new(vicinity: Vicinity) -> None:
    differences = 0
    for cell in range(81):
        differences |= vicinity.grid.digits[cell] ^ vicinity.centre.digits[cell]
    if differences:
        _keep(vicinity, vicinity.grid)


@kernel
def _keep(vicinity: Vicinity, grid: Grid) -> None:
    pared = vicinity.pared
    copy(pared, grid)
    for index in range(0 if vicinity.spare == Spare.KEPT else 81):
        cell = vicinity.order[index]
        if pared.digits[cell] and is_spare(vicinity.solver, pared, cell):
            if vicinity.spare == Spare.DROPPED:
                return
            pared.digits[cell] = 0
    if vicinity.count < BATCH_ROWS:
        for cell in range(81):
            vicinity.found[vicinity.count][cell] = ZERO + pared.digits[cell] if pared.digits[cell] else DOT
        vicinity.count += 1
