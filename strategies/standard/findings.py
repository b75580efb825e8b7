"""Where techniques write what they find.

A technique is an entry `(board, found)` or `(board, found, memory)`. It never changes the board.
For each instance it fills in `propose(found)` and calls `accept`, and it returns when that says so.
"""

from typing import Annotated

from ..jit import Int32, Word, bits, clear, copy, inline, kernel, record
from ..jit.stopwatch import Clock
from .board import DIGIT_CHANGES, HOUSE_CHANGES, Board, Changes, candidates, fill, remove
from .tables import ALL_CELLS, ALL_HOUSES, ALL_NINE, CELL_AT, NONE, ONLY, CellSet

# More than one position can hold of any pattern that must be collected whole.
CAPACITY = 1024


@record
class ChainEvidence:
    """This is enough to find a chain again. See `chains.ranking.ChainKind` for what the fields mean."""

    kind: Int32
    mode: Int32
    premise: Int32
    conclusion: Int32
    length: int
    signature: int  # equal for chains that consist of the same nodes
    supports: Annotated[list[Word], 6]  # the constraints whose lost members the chain relies on


@record
class Finding:
    """This is one instance of a technique. `Step` describes the evidence."""

    removed: Annotated[list[CellSet], 9]  # for each digit
    cells: CellSet
    extra_cells: CellSet
    subset_cells: CellSet
    rank: int  # for `accept_ranked`; lower is better
    placement: Int32  # a candidate, or NONE
    variant: Int32  # which of the techniques that share a finder
    difficulty: Int32  # on Sudoku Explainer's scale, in tenths
    digits: Int32
    extra_digits: Int32
    subset_digits: Int32
    houses: Int32
    cover_houses: Int32
    chain: ChainEvidence


@record
class Findings:
    """This is a request to a technique, and its answer."""

    limit: int  # 1 asks for the first instance, or the best if the technique ranks them
    skip: int  # instances to pass over, so that any number can be fetched a page at a time
    variants: int  # a mask of those wanted
    scope: Changes  # what has changed since this technique last found nothing
    in_turn: bool  # its `SIMPLER` relatives have found nothing on this board
    clock: Clock
    count: int
    items: Annotated[list[Finding], CAPACITY + 2]


@inline
def wanted(found: Findings, variant: int) -> bool:
    return found.variants >> variant & 1 != 0


@inline
def changed_cells(found: Findings) -> CellSet:
    return found.scope & ALL_CELLS[0]


@inline
def changed_houses(found: Findings) -> int:
    return int(found.scope >> HOUSE_CHANGES & ALL_HOUSES)


@inline
def changed_digits(found: Findings) -> int:
    return int(found.scope >> DIGIT_CHANGES & ALL_NINE)


@inline
def reset(finding: Finding, difficulty: int, variant: int) -> Finding:
    clear(finding)
    finding.placement = NONE
    finding.difficulty = difficulty
    finding.variant = variant
    return finding


@inline
def propose(found: Findings, difficulty: int = 0, variant: int = 0) -> Finding:
    """Return a blank finding, which counts only once it is accepted."""
    return reset(found.items[found.count], difficulty, variant)


@inline
def accept(found: Findings) -> bool:
    """Keep the proposal. True when the technique may stop."""
    if found.skip:
        found.skip -= 1
    else:
        found.count += 1
    return found.count >= found.limit


@kernel
def accept_ranked(found: Findings, rank: int) -> None:
    """Keep the proposal, in order of rank; among equals the earlier stays ahead."""
    found.items[found.count].rank = rank
    if found.skip:
        found.skip -= 1
    elif found.count < found.limit:
        found.count += 1
        _sink(found, found.count - 1)
    elif found.limit == 1:
        _sink(found, 1)


@kernel
def _sink(found: Findings, index: int) -> None:
    moving = found.items[CAPACITY + 1]
    copy(moving, found.items[index])
    while index and moving.rank < found.items[index - 1].rank:
        copy(found.items[index], found.items[index - 1])
        index -= 1
    copy(found.items[index], moving)


@kernel
def strike(finding: Finding, board: Board, cell: int, digits: int) -> bool:
    """Have a finding remove digits from a cell. False if the cell has none of them."""
    doomed = candidates(board, cell) & digits
    for digit in bits(doomed):
        finding.removed[digit] |= ONLY[cell]
    return doomed != 0


@kernel
def strike_in(finding: Finding, board: Board, house: int, some_places: int, digits: int) -> bool:
    """Have a finding remove digits from places of a house. False if that removes nothing."""
    struck = False
    for place in bits(some_places & board.vacant[house]):
        struck |= strike(finding, board, CELL_AT[house][place], digits)
    return struck


@inline
def cells_struck_by(finding: Finding) -> CellSet:
    cells: CellSet = 0
    for digit in range(9):
        cells |= finding.removed[digit]
    return cells


@kernel
def apply(board: Board, finding: Finding) -> bool:
    """Take a step. False if another step has done all of its work already."""
    if finding.placement != NONE:
        fill(board, finding.placement)
        return True
    changed, digits = False, 0
    for digit in range(9):
        digits |= (1 if finding.removed[digit] else 0) << digit
    for digit in bits(digits):
        for cell in bits(finding.removed[digit]):
            changed |= candidates(board, cell) >> digit & 1 != 0
            remove(board, cell * 9 + digit)
    return changed
