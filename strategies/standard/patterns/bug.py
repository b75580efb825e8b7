"""The bivalue universal grave (BUG)."""

from typing import Annotated

from ...jit import Byte, bits, clear, entry, kernel, lowest, popcount, record, scratch
from ...scale import Er
from ..board import Board, Options, candidates, cells_at, cells_with_candidates, include, places
from ..findings import Finding, Findings, accept, propose, strike, strike_in, wanted
from ..tables import CONSTRAINTS, HOUSE_SET, HOUSES_OF, ONLY, PEER_ORDER, CellSet
from .guardians import (
    TYPE_1,
    TYPE_2,
    TYPE_3,
    TYPE_4,
    next_subset,
    places_among,
    seeing_all,
    shared_houses,
)

LARGEST_SUBSET = 6


@record
class Grave:
    guardians: CellSet
    first_guardian: int  # the one that a scan of boxes, rows and columns meets first
    extra_digits: int
    extras: Options
    neighbours: Annotated[list[Byte], 9]


@entry
def bug(board: Board, found: Findings) -> None:
    """With two candidates in each cell and two places for each digit, solutions come in pairs.

    Taking the other candidate everywhere turns one into another, so a guardian takes an extra. A
    lone guardian keeps only its extras (type 1). A lone extra digit leaves the cells that see every
    guardian (type 2). Guardians in one house act as one cell of a naked subset (type 3). Two that
    are the only places of a digit in their house hold that digit and an extra (type 4).
    """
    grave = scratch(Grave)
    if not _find_extras(board, grave) or not _is_grave(board, grave):
        return
    if popcount(grave.guardians) == 1:
        finding = _propose(found, grave, TYPE_1, Er.BUG_1)
        _keep_if(found, strike(finding, board, grave.first_guardian, ~grave.extra_digits))
        return
    if popcount(grave.extra_digits) == 1:
        digit = lowest(grave.extra_digits)
        doomed = _propose(found, grave, TYPE_2, Er.BUG_2).removed[digit] = seeing_all(
            board, grave.guardians, digit
        )
        if _keep_if(found, doomed != 0):
            return
    houses = shared_houses(grave.guardians)
    if popcount(grave.guardians) == 2 and houses and _use_common_digit(board, found, grave):
        return
    for k in range(3 if popcount(grave.extra_digits) >= 2 else 0):
        house = HOUSES_OF[grave.first_guardian][k]
        if houses >> house & 1 and _use_subsets(board, found, grave, house):
            return


@entry
def find_extras_again(board: Board, grave: Grave) -> None:
    _find_extras(board, grave)


@kernel
def _find_extras(board: Board, grave: Grave) -> bool:
    """Take a candidate as extra only if a house has no other guardian to blame (Q3)."""
    grave.guardians = cells_with_candidates(board, 3, 9)
    grave.extra_digits = 0
    clear(grave.extras)
    earliest = 2 * CONSTRAINTS
    for cell in bits(grave.guardians):
        for digit in bits(candidates(board, cell)):
            for k in range(3):
                house = HOUSES_OF[cell][k]
                options = places(board, house, digit)
                if popcount(options) != 2 and cells_at(house, options) & grave.guardians == ONLY[cell]:
                    include(grave.extras, cell * 9 + digit)
                    grave.extra_digits |= 1 << digit
                    met = (k * 9 + house % 9) * 9 + digit
                    if met < earliest:
                        earliest, grave.first_guardian = met, cell
        if popcount(candidates(board, cell) & ~grave.extras.of[cell]) != 2:
            return False
    return grave.guardians != 0


@kernel
def _is_grave(board: Board, grave: Grave) -> bool:
    for constraint in range(CONSTRAINTS):
        options = board.options.of[constraint]
        if options and popcount(options & ~grave.extras.of[constraint]) != 2:
            return False
    return True


@kernel
def _use_common_digit(board: Board, found: Findings, grave: Grave) -> bool:
    common = ~grave.extra_digits
    for cell in bits(grave.guardians):
        common &= candidates(board, cell)
    if popcount(common) != 1:
        return False
    finding = _propose(found, grave, TYPE_4, Er.BUG_4)
    finding.houses, finding.subset_digits = 1 << lowest(shared_houses(grave.guardians)), common
    removes = False
    for cell in bits(grave.guardians):
        removes |= strike(finding, board, cell, ~(common | grave.extras.of[cell]))
    return _keep_if(found, removes)


@kernel
def _use_subsets(board: Board, found: Findings, grave: Grave, house: int) -> bool:
    count = 0
    for index in range(20):
        peer = PEER_ORDER[grave.first_guardian][index]
        if ONLY[peer] & HOUSE_SET[house] & ~grave.guardians and candidates(board, peer):
            grave.neighbours[count] = peer
            count += 1
    pool = (1 << count) - 1
    for size in range(2, LARGEST_SUBSET + 1):
        subset = next_subset(0, pool)
        while subset:
            if popcount(subset) == size - 1 and _use_subset(board, found, grave, house, subset):
                return True
            subset = next_subset(subset, pool)
    return False


@kernel
def _use_subset(board: Board, found: Findings, grave: Grave, house: int, subset: int) -> bool:
    cells: CellSet = 0
    digits = 0
    for index in bits(subset):
        cells |= ONLY[grave.neighbours[index]]
        digits |= candidates(board, grave.neighbours[index])
    if popcount(digits) != popcount(subset) + 1 or grave.extra_digits & ~digits:
        return False
    finding = _propose(found, grave, TYPE_3, Er.BUG_3 + popcount(subset) - 1)
    finding.houses, finding.subset_cells, finding.subset_digits = 1 << house, cells, digits
    rest = ~places_among(house, cells | grave.guardians)
    return _keep_if(found, strike_in(finding, board, house, rest, digits))


@kernel
def _propose(found: Findings, grave: Grave, variant: int, difficulty: int) -> Finding:
    finding = propose(found, difficulty, variant)
    finding.cells = finding.extra_cells = grave.guardians
    finding.extra_digits = grave.extra_digits
    return finding


@kernel
def _keep_if(found: Findings, removes: bool) -> bool:
    """Accept the proposal if it is of use. True when the search may stop."""
    return removes and wanted(found, found.items[found.count].variant) and accept(found)
