"""What the bitboard solvers share.

A *band* is three rows. The solvers keep, for each digit and band, a 27-bit mask of the cells
where the digit may go, in reading order. A solved cell stays in the mask of its own digit.

Masks are written in octal, where a digit is a *triad* (the three cells that a row shares with a
box) and three digits are a row.
"""

from typing import Annotated

from ...jit import Byte, Int32, bits, inline, lowest, popcount, record, table
from ...jit.lanes import Lanes
from ...jit.stopwatch import Clock
from ...rules import PEERS
from ..tables import PEER_SET, CellSet

FULL_BAND = (1 << 27) - 1
DEEPEST = 83  # each guess settles a cell
PATIENCE = 500  # guesses a solution, before a search should start to learn from its dead ends
GUESSES_BETWEEN_LOOKS = 1 << 12  # at the clock

PEERS_IN_BAND = table((sum(1 << peer for peer in PEERS[cell] if peer < 27) for cell in range(27)), Int32)


@record
class Count:
    """This is a request to count solutions, and its answer. Without a stopwatch there is no time limit."""

    limit: int
    clock: Clock
    solutions: int
    guesses: int
    gave_up: bool  # as time ran out
    solution: Annotated[list[Byte], 81]  # the first that the latest call found


@inline
def most_entangled(cells: CellSet, undecided: CellSet) -> int:
    """Return the cell with most undecided peers. On hard puzzles, that saves a third of the guesses."""
    best = 0
    for cell in bits(cells):
        best = max(best, popcount(PEER_SET[cell] & undecided) << 7 | cell)
    return best & 127


@inline
def write_digit(count: Count, band: int, digit: int, cells: int) -> None:
    """Enter a digit's three cells in a band into the solution."""
    for _ in range(3):
        count.solution[band * 27 + lowest(cells)] = digit + 1
        cells &= cells - 1


@inline
def whole_rows(cells: Lanes) -> Lanes:
    """Return the rows that have any of the cells.

    The sum carries any of a row's low bits into its top bit.
    """
    top_bits = ((cells & 0o377377377) + 0o377377377 | cells) & 0o400400400
    return (top_bits << 1) - (top_bits >> 8)


@inline
def columns_of(cells: Lanes) -> Lanes:
    return (cells | cells >> 9 | cells >> 18) & 0o777


@inline
def next_column(columns: Lanes) -> Lanes:
    """Give for each column the flag of the next one in its box, going round."""
    return columns >> 1 & 0o333 | columns << 2 & 0o444


@inline
def _next_box(triads: Lanes) -> Lanes:
    return triads >> 3 & 0o011011011 | triads << 6 & 0o100100100


@inline
def _next_row(triads: Lanes) -> Lanes:
    """Give for each triad the flag of the one below it, going round. Bits past the band are junk."""
    return triads >> 9 | triads << 18


@inline
def surviving_triads(places: Lanes) -> Lanes:
    """Return the places whose triad leaves the two other rows a box each."""
    one_on = _next_box((places | places >> 1 | places >> 2) & 0o111111111)
    two_on = _next_box(one_on)
    completed = one_on & _next_row(two_on) | two_on & _next_row(one_on)
    triads = _next_row(completed) & 0o111111111
    return places & (triads << 3) - triads
