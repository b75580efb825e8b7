"""Chains of two or three strong links that have names of their own.

`extra_cells` are the chain's ends and `cells` the rest of it. `houses` hold its strong links, and
`cover_houses` the weak ones between them. `proofs.groups` lays each out as a chain.
"""

from ...jit import bits, entry, kernel, lowest, popcount
from ..board import Board, candidates, cells_at, cells_with, cells_with_candidates, places
from ..chains.ranking import ChainKind
from ..findings import Finding, Findings, accept, changed_digits, propose
from ..tables import (
    ALL_HOUSES,
    BOXES,
    COLUMNS,
    FIRST_ROW,
    HOUSE_MASK,
    HOUSE_SET,
    HOUSES_OF,
    ONLY,
    PEER_SET,
    ROWS,
    CellSet,
)

LINES = ROWS | COLUMNS


@entry
def skyscraper(board: Board, found: Findings) -> None:
    """A digit has two places in each of two parallel lines, and one of each lies on a cross line.

    That line takes the digit once at most, so one of the other two places holds it.
    """
    for digit in bits(changed_digits(found)):
        lines = _with_two_places(board, digit, LINES)
        for first in bits(lines):
            lines ^= 1 << first
            parallel, across = (ROWS, COLUMNS) if first >= FIRST_ROW else (COLUMNS, ROWS)
            for second in bits(lines & parallel):
                staggered = places(board, first, digit) != places(board, second, digit)
                if staggered and _join(board, found, digit, first, second, across):
                    return


@entry
def two_string_kite(board: Board, found: Findings) -> None:
    """A digit has two places in a row and two in a column, and one of each lies in the same box.

    That box takes the digit once at most, so one of the other two places holds it.
    """
    for digit in bits(changed_digits(found)):
        lines = _with_two_places(board, digit, LINES)
        for row in bits(lines & ROWS):
            for column in bits(lines & COLUMNS):
                if _join(board, found, digit, row, column, BOXES):
                    return


@kernel
def _with_two_places(board: Board, digit: int, houses: int) -> int:
    chosen = 0
    for house in bits(houses):
        chosen |= (1 if popcount(places(board, house, digit)) == 2 else 0) << house
    return chosen


@kernel
def _join(board: Board, found: Findings, digit: int, first: int, second: int, joints: int) -> bool:
    """Join the strong links of two lines in one of some houses, which holds just one end of each."""
    these = cells_at(first, places(board, first, digit))
    those = cells_at(second, places(board, second, digit))
    if these & those:
        return False
    for inner in bits(these):
        joint = lowest(HOUSE_MASK[inner] & joints)
        inside = (these | those) & HOUSE_SET[joint]
        if popcount(inside) != 2 or not inside & those:
            continue
        start, end = lowest(these & ~inside), lowest(those & ~inside)
        doomed = cells_with(board, digit) & PEER_SET[start] & PEER_SET[end] & ~inside
        if doomed:
            finding = _propose(found, digit, doomed, start, end, 4)
            finding.cells, finding.digits = inside, 1 << digit
            finding.houses, finding.cover_houses = 1 << first | 1 << second, 1 << joint
            if accept(found):
                return True
    return False


@entry
def empty_rectangle(board: Board, found: Findings) -> None:
    """A digit's places in a box lie on one row and one column, and a line with two places meets one of them.

    If the digit is at that meeting, the box must put it on the other of the two. So either that
    happens or the line's far place holds it, and the cell that sees both loses it.
    """
    for digit in bits(changed_digits(found)):
        everywhere, lines = cells_with(board, digit), _with_two_places(board, digit, LINES)
        for box in range(9 if lines else 0):
            inside = everywhere & HOUSE_SET[box]
            for centre in bits(HOUSE_SET[box] if 2 <= popcount(inside) <= 5 else 0):
                row, column = HOUSES_OF[centre][1], HOUSES_OF[centre][2]
                off_row, off_column = inside & ~HOUSE_SET[row], inside & ~HOUSE_SET[column]
                if not off_row or not off_column or off_row & off_column:
                    continue
                if _turn(found, everywhere, digit, box, lines & COLUMNS, row, column):
                    return
                if _turn(found, everywhere, digit, box, lines & ROWS, column, row):
                    return


@kernel
def _turn(
    found: Findings, everywhere: CellSet, digit: int, box: int, lines: int, way_in: int, way_out: int
) -> bool:
    """Enter a box from one of some lines along one arm, and leave it along the other."""
    for line in bits(lines):
        pair = everywhere & HOUSE_SET[line]
        if HOUSE_SET[line] & HOUSE_SET[box] or not pair & HOUSE_SET[way_in]:
            continue
        start = lowest(pair & ~HOUSE_SET[way_in])
        doomed = everywhere & PEER_SET[start] & HOUSE_SET[way_out] & ~HOUSE_SET[box]
        if doomed:
            arm = everywhere & HOUSE_SET[box] & ~HOUSE_SET[way_in]
            finding = _propose(found, digit, doomed, start, lowest(arm), 4)
            finding.extra_cells |= arm
            finding.cells = (pair | everywhere & HOUSE_SET[box]) & HOUSE_SET[way_in]
            finding.digits = 1 << digit
            finding.houses, finding.cover_houses = 1 << box | 1 << line, 1 << way_in | 1 << way_out
            if accept(found):
                return True
    return False


@entry
def w_wing(board: Board, found: Findings) -> None:
    """Two cells hold just {x,y}, and each sees one of the two places of x in some house.

    They cannot both be x, so one is y, and the cells that see both lose y.
    """
    bivalue = cells_with_candidates(board, 2, 2)
    for start in bits(bivalue):
        bivalue ^= ONLY[start]
        pair = candidates(board, start)
        for end in bits(bivalue & ~PEER_SET[start]):
            for digit in bits(pair if candidates(board, end) == pair else 0):
                if _bridge(board, found, start, end, digit):
                    return


@kernel
def _bridge(board: Board, found: Findings, start: int, end: int, digit: int) -> bool:
    doomed = cells_with(board, digit) & PEER_SET[start] & PEER_SET[end]
    if not doomed:
        return False
    other = lowest(candidates(board, start) & ~(1 << digit))
    for house in bits(_with_two_places(board, other, ALL_HOUSES & ~HOUSE_MASK[start] & ~HOUSE_MASK[end])):
        link = cells_at(house, places(board, house, other))
        near, far = link & PEER_SET[start], link & PEER_SET[end]
        if near and far and near | far == link:
            finding = _propose(found, digit, doomed, start, end, 6)
            finding.cells, finding.digits, finding.houses = link, 1 << other, 1 << house
            if accept(found):
                return True
    return False


@kernel
def _propose(found: Findings, digit: int, doomed: CellSet, start: int, end: int, length: int) -> Finding:
    finding = propose(found)
    finding.removed[digit] = doomed
    finding.extra_cells, finding.extra_digits = ONLY[start] | ONLY[end], 1 << digit
    chain = finding.chain
    chain.kind, chain.length = ChainKind.ALTERNATING, length
    chain.premise, chain.conclusion = start * 9 + digit, end * 9 + digit
    return finding
