"""Cells that take turns: `cells` have one colour and `extra_cells` the other."""

from typing import Annotated

from ...jit import bits, entry, kernel, lowest, popcount, record, scratch
from ..board import Board, candidates, cells_matching, cells_with, cells_with_candidates, seeing_any
from ..findings import Findings, accept, accept_ranked, changed_digits, propose
from ..tables import HOUSE_SET, HOUSES_OF, ONLY, PEER_SET, CellSet

FEWEST_CELLS = 4  # fewer make an intersection or a naked pair


@entry
def simple_colouring(board: Board, found: Findings) -> None:
    """Where a house has two places for a digit, give them opposite colours, and spread the colours.

    One colour holds the digit throughout, and the other nowhere. A colour that is twice in a house
    (`houses`) is the false one, and is given as `extra_cells`. A cell that sees both loses the digit.
    """
    for digit in bits(changed_digits(found)):
        everywhere = uncoloured = cells_with(board, digit)
        while uncoloured:
            these, those = colour(everywhere, lowest(uncoloured))
            uncoloured &= ~(these | those)
            if popcount(these | those) < FEWEST_CELLS:
                continue
            if _wrap(found, digit, these, those) or _wrap(found, digit, those, these):
                return
            trapped = everywhere & seeing_any(these) & seeing_any(those) & ~(these | those)
            if trapped and _report(found, digit, these, those, trapped, 0):
                return


@kernel
def colour(everywhere: CellSet, first: int) -> tuple[CellSet, CellSet]:
    these = waiting = ONLY[first]
    those: CellSet = 0
    while waiting:
        cell = lowest(waiting)
        waiting ^= ONLY[cell]
        for k in range(3):
            pair = everywhere & HOUSE_SET[HOUSES_OF[cell][k]]
            if popcount(pair) == 2:
                partner = pair & ~(these | those)
                waiting |= partner
                if these & ONLY[cell]:
                    those |= partner
                else:
                    these |= partner
    return these, those


@kernel
def _wrap(found: Findings, digit: int, true: CellSet, false: CellSet) -> bool:
    for house in range(27):
        if popcount(false & HOUSE_SET[house]) > 1:
            return _report(found, digit, true, false, false, 1 << house)
    return False


@kernel
def _report(
    found: Findings, digit: int, these: CellSet, those: CellSet, doomed: CellSet, houses: int
) -> bool:
    finding = propose(found)
    finding.removed[digit] = doomed
    finding.cells, finding.extra_cells = these, those
    finding.digits = finding.extra_digits = 1 << digit
    finding.houses = houses
    return accept(found)


@record
class Rings:
    """This holds the cells at each distance from a start."""

    at: Annotated[list[CellSet], 82]


@entry
def remote_pair(board: Board, found: Findings) -> None:
    """Along a chain of cells that hold just {a,b}, each seeing the next, the two digits take turns.

    With an even number of cells, one end is a and the other b: cells that see both lose both digits.
    """
    bivalue = cells_with_candidates(board, 2, 2)
    while bivalue:
        alike = cells_matching(board, candidates(board, lowest(bivalue)), -1)
        bivalue ^= alike
        for start in bits(alike if popcount(alike) >= FEWEST_CELLS else 0):
            _walk(board, found, alike, start)


@kernel
def _walk(board: Board, found: Findings, alike: CellSet, start: int) -> None:
    rings, distance = scratch(Rings), 0
    rings.at[0] = ONLY[start]
    while rings.at[distance]:
        alike &= ~rings.at[distance]
        distance += 1
        rings.at[distance] = alike & seeing_any(rings.at[distance - 1])
        for end in bits(rings.at[distance] if distance & 1 and distance > 1 else 0):
            if start < end:
                _report_chain(board, found, rings, end, distance)


@kernel
def _report_chain(board: Board, found: Findings, rings: Rings, end: int, distance: int) -> None:
    finding, cell = propose(found), end
    finding.digits = finding.extra_digits = candidates(board, end)
    finding.extra_cells = ONLY[end]
    for ring in range(distance - 1, -1, -1):
        cell = lowest(rings.at[ring] & PEER_SET[cell])
        if ring & 1:
            finding.extra_cells |= ONLY[cell]
        else:
            finding.cells |= ONLY[cell]
    removals = 0
    for digit in bits(finding.digits):
        finding.removed[digit] = cells_with(board, digit) & PEER_SET[cell] & PEER_SET[end]
        removals += popcount(finding.removed[digit])
    if removals:
        accept_ranked(found, distance * 81 - removals)
