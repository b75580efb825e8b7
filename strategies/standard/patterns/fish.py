"""X-wing, swordfish and jellyfish."""

from ...jit import bits, entry, inline, kernel, popcount, scratch
from ...scale import Er
from ..board import Board, cells_at, places
from ..findings import Findings, accept_ranked, changed_digits, propose
from ..tables import FIRST_COLUMN, FIRST_ROW
from .locked_sets import CHOICE, Claims, locked_sets, options_of


@entry
def x_wing(board: Board, found: Findings) -> None:
    find_fish(board, found, 2, Er.X_WING)


@entry
def swordfish(board: Board, found: Findings) -> None:
    find_fish(board, found, 3, Er.SWORDFISH)


@entry
def jellyfish(board: Board, found: Findings) -> None:
    find_fish(board, found, 4, Er.JELLYFISH)


@inline
def find_fish(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """If a digit's places in n parallel lines lie in n cross lines, it is nowhere else in those.

    The n base lines put the digit into n different cross lines, which is all of them.
    """
    claims = scratch(Claims)
    for digit in bits(changed_digits(found)):
        if found.in_turn and open_rows(board, digit) < 2 * size:
            continue
        for first_cross in (FIRST_ROW, FIRST_COLUMN):
            for line in range(9):
                claims.on[line] = places(board, first_cross + line, digit)
            for choice in bits(locked_sets(claims, size)):
                _report(found, claims, difficulty, digit, first_cross, CHOICE[choice])


@inline
def open_rows(board: Board, digit: int) -> int:
    """Tell how many rows have a place for a digit."""
    rows = 0
    for column in range(9):
        rows |= places(board, FIRST_COLUMN + column, digit)
    return popcount(rows)


@kernel
def _report(
    found: Findings, claims: Claims, difficulty: int, digit: int, first_cross: int, base: int
) -> None:
    finding, cover = propose(found, difficulty), options_of(claims, base)
    for line in bits(cover):
        finding.removed[digit] |= cells_at(first_cross + line, claims.on[line] & ~base)
        finding.cells |= cells_at(first_cross + line, claims.on[line] & base)
    finding.digits = 1 << digit
    finding.houses = base << FIRST_COLUMN + FIRST_ROW - first_cross
    finding.cover_houses = cover << first_cross
    accept_ranked(found, finding.houses * 9 + digit)
