"""A digit locked into the three cells that a box shares with a line."""

from ...jit import Byte, bits, entry, inline, kernel, lowest, popcount, table
from ..board import Board, cells_at, digits_with_places, places
from ..findings import Finding, Findings, accept, changed_digits, changed_houses, propose, wanted
from ..tables import BOXES, CELL_AT, COLUMNS, OVERLAP, ROWS

POINTING, CLAIMING = 0, 1


def _crossing(base: int, covers: int) -> tuple[int, ...]:
    return tuple(cover for cover in bits(covers) if OVERLAP[base][cover])


# The four passes: the houses that a digit is locked in, and those that cross them.
_PASSES = ((BOXES, COLUMNS), (BOXES, ROWS), (COLUMNS, BOXES), (ROWS, BOXES))
_BASES = table((bases for bases, _ in _PASSES), int)
_CROSSING = table(  # [pass][base]: the three houses that cross it
    (
        tuple(_crossing(base, covers) if bases >> base & 1 else (0, 0, 0) for base in range(27))
        for bases, covers in _PASSES
    ),
    Byte,
)
_OPPOSITE_PASS = table((2, 3, 0, 1), Byte)

# [pass][places]: which of the three crossing houses has all of two or more places; 3 if none has
_DOWN, _ACROSS = (0o111, 0o222, 0o444), (0o007, 0o070, 0o700)
_THIRD_HOLDING = table(
    (
        tuple(next((i for i, third in enumerate(thirds) if not mask & ~third), 3) for mask in range(512))
        for thirds in (_DOWN, _ACROSS, _ACROSS, _ACROSS)
    ),
    Byte,
)


@entry
def intersection(board: Board, found: Findings) -> None:
    """If all of a digit's places in one house lie in a second, it is in neither's other cells.

    The first house must hold the digit, and that uses up the second's too. It is *pointing* when
    the first is a box, and *claiming* when it is a line.
    """
    find_intersections(board, found)


@kernel
def find_intersections(board: Board, found: Findings) -> None:
    for scan in range(4):
        if not wanted(found, scan >> 1):
            continue
        for base in bits(_BASES[scan] & changed_houses(found)):
            for lock in bits(_locks_in(board, found, scan, base)):
                cover, digit = _CROSSING[scan][base][lock >> 4], lock & 15
                doomed = places(board, cover, digit) & ~OVERLAP[cover][base]
                if doomed:
                    finding = propose(found, 26 if scan < 2 else 28, scan >> 1)
                    _describe(board, finding, base, cover, digit)
                    finding.removed[digit] = cells_at(cover, doomed)
                    if accept(found):
                        return


@entry
def direct_intersection(board: Board, found: Findings) -> None:
    """What an intersection would remove leaves the digit one place in a neighbouring house."""
    for scan in range(4):
        if not wanted(found, scan >> 1):
            continue
        for base in bits(_BASES[scan]):
            for lock in bits(_locks_in(board, found, scan, base)):
                if _place_beside(board, found, scan, base, _CROSSING[scan][base][lock >> 4], lock & 15):
                    return


@kernel
def _place_beside(board: Board, found: Findings, scan: int, base: int, cover: int, digit: int) -> bool:
    for index in range(3):  # the base is among them, but has no place outside the cover
        neighbour = _CROSSING[_OPPOSITE_PASS[scan]][cover][index]
        options = places(board, neighbour, digit)
        left = options & ~OVERLAP[neighbour][cover]
        if (popcount(left) == 1) & (options != left):
            finding = propose(found, 17 if scan < 2 else 19, scan >> 1)
            _describe(board, finding, base, cover, digit)
            finding.extra_cells = cells_at(neighbour, options & ~left)
            finding.placement = CELL_AT[neighbour][lowest(left)] * 9 + digit
            if accept(found):
                return True
    return False


@inline
def _locks_in(board: Board, found: Findings, scan: int, base: int) -> int:
    """The changed digits that are locked into each crossing house, in sixteen bits for each."""
    digits, locks = digits_with_places(board, base, 2, 3) & changed_digits(found), 0
    for digit in range(9):
        locks |= 1 << 16 * _THIRD_HOLDING[scan][places(board, base, digit)] + digit
    return locks & digits * 0x0001_0001_0001


@kernel
def _describe(board: Board, finding: Finding, base: int, cover: int, digit: int) -> None:
    finding.cells = cells_at(base, places(board, base, digit))
    finding.digits = 1 << digit
    finding.houses = 1 << base
    finding.cover_houses = 1 << cover
