"""Fish that use boxes, or rows and columns on one side. `cells` are the body and `extra_cells` the fins.

A digit's places in n base houses (`houses`) lie in n `cover_houses`, but for the fins. A place in two
base houses is a fin too. Unless a fin holds the digit, the base puts one into each cover house. So the
other cells of the cover lose it, if they see all the fins.

The search starts from a target that no template uses. With the target's peers gone, n base houses must
fit into n - 1 cover houses; the last one goes through the target.
"""

from typing import Annotated

from ...jit import bits, entry, inline, kernel, lowest, popcount, record
from ...jit.stopwatch import out_of_time
from ..board import Board, cells_with
from ..findings import Findings, changed_digits, propose
from ..modern.shortlist import Shortlist, begin, offer, publish
from ..tables import ALL_HOUSES, BOXES, COLUMNS, HOUSE_MASK, HOUSE_SET, NONE, PEER_SET, ROWS, CellSet
from .covers import Covers, begin_covers, cells_of, next_cover
from .templates import template_cells

LARGEST = 7
PLAIN, FRANKEN, MUTANT = 0, 1, 2


@record
class Fishing:
    kind: int
    digit: int
    target: int
    everywhere: CellSet  # the digit's places
    targets: Annotated[list[CellSet], 9]  # for each digit, those that no smaller fish removes
    base: Annotated[list[int], LARGEST + 1]  # at each depth of the search
    untried: Annotated[list[int], LARGEST + 1]
    body: Annotated[list[CellSet], LARGEST + 1]  # the base's places that do not see the target
    covers: Covers
    shortlist: Shortlist


@entry
def franken_fish(board: Board, found: Findings, fishing: Fishing) -> None:
    """It has rows on one side and columns on the other, with a box among either."""
    _find_fish(board, found, fishing, FRANKEN)


@entry
def mutant_fish(board: Board, found: Findings, fishing: Fishing) -> None:
    """It has any other mix of houses."""
    _find_fish(board, found, fishing, MUTANT)


@kernel
def _find_fish(board: Board, found: Findings, fishing: Fishing, kind: int) -> None:
    begin(fishing.shortlist)
    fishing.kind = kind
    for digit in bits(changed_digits(found)):
        some, _ = template_cells(board, digit, cells_with(board, digit))
        fishing.targets[digit] = cells_with(board, digit) & ~some
    for size in range(2, LARGEST + 1):
        for digit in bits(0 if found.count or out_of_time(found.clock) else changed_digits(found)):
            fishing.digit, fishing.everywhere = digit, cells_with(board, digit)
            for target in bits(fishing.targets[digit]):
                fishing.target = target
                if kind == MUTANT:
                    _try_bases(found, fishing, size, ALL_HOUSES, ALL_HOUSES)
                else:
                    _try_bases(found, fishing, size, ROWS | BOXES, COLUMNS | BOXES)
                    _try_bases(found, fishing, size, COLUMNS | BOXES, ROWS | BOXES)
    publish(fishing.shortlist, found)


@kernel
def _try_bases(found: Findings, fishing: Fishing, size: int, bases: int, covers: int) -> None:
    left, own = fishing.everywhere & ~PEER_SET[fishing.target], HOUSE_MASK[fishing.target]
    fishing.base[0], fishing.body[0], fishing.untried[0], depth = 0, 0, 0, 0
    for house in bits(bases & ~own):
        fishing.untried[0] |= 1 << house if left & HOUSE_SET[house] else 0
    while depth >= 0:
        if depth == size:
            base = fishing.base[depth]
            begin_covers(fishing.covers, fishing.body[depth], covers & ~base & ~own, size - 1)
            cover = next_cover(fishing.covers)
            while cover != NONE:
                for last in bits(covers & own if popcount(cover) == size - 1 else 0):
                    _report(found, fishing, base, cover | 1 << last, HOUSE_SET[last])
                cover = next_cover(fishing.covers)
            depth -= 1
        elif depth + popcount(fishing.untried[depth]) < size:
            depth -= 1
        else:
            house = lowest(fishing.untried[depth])
            fishing.untried[depth] ^= 1 << house
            if not fishing.body[depth] & HOUSE_SET[house]:
                fishing.base[depth + 1] = fishing.base[depth] | 1 << house
                fishing.body[depth + 1] = fishing.body[depth] | left & HOUSE_SET[house]
                fishing.untried[depth + 1] = fishing.untried[depth]
                depth += 1


@inline
def _kind(base: int, cover: int) -> int:
    if (base & ROWS or cover & COLUMNS) and (base & COLUMNS or cover & ROWS):
        return MUTANT
    return FRANKEN if (base | cover) & BOXES else PLAIN


@kernel
def _report(found: Findings, fishing: Fishing, base: int, cover: int, through_target: CellSet) -> None:
    if _kind(base, cover) != fishing.kind:
        return
    inside: CellSet = 0
    fins: CellSet = 0
    for house in bits(base):
        fins |= inside & HOUSE_SET[house]
        inside |= fishing.everywhere & HOUSE_SET[house]
    covered = fishing.everywhere & cells_of(cover)
    fins |= inside & ~covered
    if not inside & ~fins & through_target:
        return
    doomed = covered & ~inside
    for fin in bits(fins):
        doomed &= PEER_SET[fin]
    finding = propose(found)
    finding.removed[fishing.digit] = doomed
    finding.cells, finding.extra_cells = inside & ~fins, fins
    finding.digits = finding.extra_digits = 1 << fishing.digit
    finding.houses, finding.cover_houses = base, cover
    fishing.targets[fishing.digit] &= ~doomed
    offer(fishing.shortlist, found, popcount(base) * 81 + popcount(fins))
