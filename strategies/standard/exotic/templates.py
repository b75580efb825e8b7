"""Templates: the ways to put one digit into all the houses that lack it. `cells` are those that they use."""

from typing import Annotated

from ...jit import bits, copy, entry, kernel, lowest, record, scratch
from ..board import Board, as_cells, cells_with, places
from ..findings import Finding, Findings, accept, propose
from ..tables import FIRST_ROW, HOUSE_SET, ONLY, PEER_SET, CellSet


@record
class Laying:
    """This is a depth-first search, with a level for each row that lacks the digit."""

    rows: Annotated[list[CellSet], 9]
    free: Annotated[list[CellSet], 10]
    laid: Annotated[list[CellSet], 10]


@record
class Uses:
    """This holds for each digit the cells that some template uses, and those that every one does."""

    some: Annotated[list[CellSet], 9]
    every: Annotated[list[CellSet], 9]


@entry
def template(board: Board, found: Findings) -> None:
    """One of a digit's templates is true. So it is in no cell that all avoid, and in any that all use.

    Such a cell is lost to the other digits' templates, and so on in rounds. A step that needs the rounds
    comes after all that do not, and has the other digits' cells as `extra_cells`.
    """
    uses, alone = scratch(Uses), scratch(Uses)
    claimed = _narrow(board, uses, 0)
    for digit in range(9):
        if cells_with(board, digit) & ~uses.some[digit] and _report(board, found, uses, digit, 0):
            return
    copy(alone, uses)
    while claimed:
        more = _narrow(board, uses, claimed) & ~claimed
        if not more:
            break
        claimed |= more
    for digit in range(9):
        others = claimed & ~uses.every[digit]
        if alone.some[digit] & ~uses.some[digit] and _report(board, found, uses, digit, others):
            return


@kernel
def _narrow(board: Board, uses: Uses, claimed: CellSet) -> CellSet:
    """Lay each digit's templates round the cells that others have claimed. Returns all that now are."""
    now = as_cells(0)
    for digit in range(9):
        free = cells_with(board, digit) & ~(claimed & ~uses.every[digit])
        uses.some[digit], uses.every[digit] = template_cells(board, digit, free)
        now |= uses.every[digit]
    return now


@kernel
def _report(board: Board, found: Findings, uses: Uses, digit: int, claimed: CellSet) -> bool:
    """Return the removal, and then each placement."""
    if not uses.some[digit]:  # the position has no solution
        return False
    _propose(found, uses, digit, claimed).removed[digit] = cells_with(board, digit) & ~uses.some[digit]
    if accept(found):
        return True
    for cell in bits(uses.every[digit]):
        _propose(found, uses, digit, claimed).placement = cell * 9 + digit
        if accept(found):
            return True
    return False


@kernel
def _propose(found: Findings, uses: Uses, digit: int, claimed: CellSet) -> Finding:
    finding = propose(found)
    finding.cells, finding.digits, finding.extra_cells = uses.some[digit], 1 << digit, claimed
    return finding


@kernel
def template_cells(board: Board, digit: int, free: CellSet) -> tuple[CellSet, CellSet]:
    """Find the cells that some template within a set uses, and those that all of them do."""
    laying, count = scratch(Laying), 0
    for row in range(FIRST_ROW, FIRST_ROW + 9):
        if places(board, row, digit):
            laying.rows[count] = HOUSE_SET[row]
            count += 1
    some = as_cells(0)
    every = free
    laying.free[0], laying.laid[0], depth = free, 0, 0
    while depth >= 0 and (every or free & ~some):
        if depth == count:
            some |= laying.laid[depth]
            every &= laying.laid[depth]
            depth -= 1
        elif laying.free[depth] & laying.rows[depth]:
            cell = lowest(laying.free[depth] & laying.rows[depth])
            laying.free[depth] ^= ONLY[cell]
            laying.free[depth + 1] = laying.free[depth] & ~PEER_SET[cell]
            laying.laid[depth + 1] = laying.laid[depth] | ONLY[cell]
            depth += 1
        else:
            depth -= 1
    return some, every
