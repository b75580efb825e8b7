"""X-wing, swordfish and jellyfish."""

from ...jit import bits, entry, kernel, popcount, scratch
from ..board import Board, cells_at, places
from ..findings import Findings, accept_ranked, changed_digits, propose
from ..tables import FIRST_COLUMN, FIRST_ROW, CellSet
from .locked_sets import LockedSets, find_locked_sets


@entry
def x_wing(board: Board, found: Findings) -> None:
    find_fish(board, found, 2, 32)


@entry
def swordfish(board: Board, found: Findings) -> None:
    find_fish(board, found, 3, 38)


@entry
def jellyfish(board: Board, found: Findings) -> None:
    find_fish(board, found, 4, 52)


@kernel
def find_fish(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """If a digit's places in n parallel lines lie in n cross lines, it is nowhere else in those.

    The n base lines put the digit into n different cross lines, which is all of them.
    """
    for digit in bits(changed_digits(found)):
        _find_in_lines(board, found, size, difficulty, digit, FIRST_COLUMN)
        _find_in_lines(board, found, size, difficulty, digit, FIRST_ROW)


@kernel
def _find_in_lines(board: Board, found: Findings, size: int, difficulty: int, digit: int, first: int) -> None:
    sets = scratch(LockedSets)
    eligible = 0
    for line in range(9):
        options = sets.masks[line] = places(board, first + line, digit)
        eligible |= (1 if 2 <= popcount(options) <= size else 0) << line
    if popcount(eligible) < size:
        return
    for index in range(find_locked_sets(sets, eligible, size)):
        base, cover = sets.chosen[index], sets.covered[index]
        outside = 0
        for line in range(9):
            outside |= 0 if base >> line & 1 else sets.masks[line]
        if outside & cover:
            finding = propose(found, difficulty)
            finding.removed[digit] = _crossings(sets, first, ~base, cover)
            finding.cells = _crossings(sets, first, base, cover)
            finding.digits = 1 << digit
            finding.houses = base << first
            finding.cover_houses = cover << FIRST_COLUMN + FIRST_ROW - first
            accept_ranked(found, finding.houses * 9 + digit)


@kernel
def _crossings(sets: LockedSets, first: int, lines: int, cover: int) -> CellSet:
    cells: CellSet = 0
    for line in range(9):
        if lines >> line & 1:
            cells |= cells_at(first + line, sets.masks[line] & cover)
    return cells
