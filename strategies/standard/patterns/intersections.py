"""A digit locked into the three cells that a box shares with a line."""

from typing import Annotated

from ...jit import Byte, Int32, bits, entry, inline, kernel, lowest, popcount, record, scratch, table
from ...scale import Er
from ..board import Board, candidates, cells_at, places
from ..findings import Finding, Findings, accept, changed_digits, changed_houses, propose, wanted
from ..tables import ALL_HOUSES, ALL_NINE, BOXES, CELL_AT, COLUMNS, FIRST_COLUMN, FIRST_ROW, OVERLAP, ROWS

POINTING, CLAIMING = 0, 1
SCANS = 4  # boxes across columns and across rows, then columns and rows across boxes


def _crossing(house: int, others: int) -> tuple[int, ...]:
    return tuple(other for other in bits(others) if OVERLAP[house][other])


_COVERS = table(  # [scan][base]: the three houses that cross it
    (
        tuple(_crossing(first + base, others) for base in range(9))
        for first, others in ((0, COLUMNS), (0, ROWS), (FIRST_COLUMN, BOXES), (FIRST_ROW, BOXES))
    ),
    Byte,
)
_FIRST_BASE = table((0, 0, FIRST_COLUMN, FIRST_ROW), Byte)


@record
class Locks:
    """The digits of a base that lie in one cover, which has them elsewhere too: nine bits a cover."""

    of: Annotated[list[list[Int32]], SCANS, 9]
    bases: Annotated[list[int], SCANS]  # those with any


@entry
def intersection(board: Board, found: Findings) -> None:
    """If all of a digit's places in one house lie in a second, it is in neither's other cells.

    The first house must hold the digit, and that uses up the second's too. It is *pointing* when
    the first is a box, and *claiming* when it is a line.
    """
    find_intersections(board, found, False)


@entry
def direct_intersection(board: Board, found: Findings) -> None:
    """What an intersection would remove leaves the digit one place in a neighbouring house."""
    find_intersections(board, found, True)


@inline
def find_intersections(board: Board, found: Findings, is_direct: bool) -> None:
    locks = scratch(Locks)
    _find_locks(board, locks)
    houses = ALL_HOUSES if is_direct else changed_houses(found)
    for scan in range(SCANS):
        for index in bits(locks.bases[scan] & houses >> _FIRST_BASE[scan] if wanted(found, scan >> 1) else 0):
            for lock in bits(locks.of[scan][index] & changed_digits(found) * 0o001001001):
                base, cover, digit = _FIRST_BASE[scan] + index, _COVERS[scan][index][lock // 9], lock % 9
                if popcount(places(board, base, digit)) > 1 and (
                    _place_beside(board, found, scan, base, cover, digit)
                    if is_direct
                    else _clear_cover(board, found, scan, base, cover, digit)
                ):
                    return


@kernel
def _clear_cover(board: Board, found: Findings, scan: int, base: int, cover: int, digit: int) -> bool:
    finding = propose(found, Er.POINTING if scan < 2 else Er.CLAIMING, scan >> 1)
    _describe(board, finding, base, cover, digit)
    finding.removed[digit] = cells_at(cover, places(board, cover, digit) & ~OVERLAP[cover][base])
    return accept(found)


@kernel
def _place_beside(board: Board, found: Findings, scan: int, base: int, cover: int, digit: int) -> bool:
    for index in range(3):  # the base is among them, but has no place outside the cover
        neighbour = _COVERS[scan ^ 2][cover % 9][index]
        options = places(board, neighbour, digit)
        left = options & ~OVERLAP[neighbour][cover]
        if (popcount(left) == 1) & (options != left):
            finding = propose(found, Er.DIRECT_POINTING if scan < 2 else Er.DIRECT_CLAIMING, scan >> 1)
            _describe(board, finding, base, cover, digit)
            finding.extra_cells = cells_at(neighbour, options & ~left)
            finding.placement = CELL_AT[neighbour][lowest(left)] * 9 + digit
            if accept(found):
                return True
    return False


@kernel
def _find_locks(board: Board, locks: Locks) -> None:
    for chute in range(3):
        _lock_chute(board, locks, 0, chute)
        _lock_chute(board, locks, 1, chute)
    for scan in range(SCANS):
        bases = 0
        for index in range(9):
            bases |= (1 if locks.of[scan][index] else 0) << index
        locks.bases[scan] = bases


@inline
def _lock_chute(board: Board, locks: Locks, scan: int, chute: int) -> None:
    """A *chute* is three lines and three boxes: a stack in scan 0, and a band in scan 1."""
    first = _FIRST_BASE[scan + 2] + 3 * chute
    lines = (_digits_by_box(board, first), _digits_by_box(board, first + 1), _digits_by_box(board, first + 2))
    for line in range(3):
        own, in_box = lines[line], lines[(line + 1) % 3] | lines[(line + 2) % 3]
        in_line = own >> 9 | own >> 18 | own << 9 | own << 18
        locks.of[scan + 2][3 * chute + line] = own & in_box & ~in_line
        for third in range(3):
            box = _COVERS[scan + 2][3 * chute][third]
            pointing = (own & in_line & ~in_box) >> 9 * third & ALL_NINE
            locks.of[scan][box] = pointing << 9 * line | (locks.of[scan][box] if line else 0)


@inline
def _digits_by_box(board: Board, line: int) -> int:
    """Return the candidates of each third of a line, in nine bits each."""
    digits = 0
    for place in range(9):
        digits |= candidates(board, CELL_AT[line][place]) << place // 3 * 9
    return digits


@kernel
def _describe(board: Board, finding: Finding, base: int, cover: int, digit: int) -> None:
    finding.cells = cells_at(base, places(board, base, digit))
    finding.digits = 1 << digit
    finding.houses = 1 << base
    finding.cover_houses = 1 << cover
