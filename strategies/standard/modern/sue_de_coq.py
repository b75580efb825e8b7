"""Sue de Coq.

`cells` and `digits` are the core, where a line (`houses`) meets a box (`cover_houses`). The line's
further cells and their digits are the `extra` ones, and the box's are the `subset`.
"""

from typing import Annotated

from ...jit import Int16, entry, kernel, popcount, record, scratch
from ..board import Board, cells_at
from ..findings import Findings, propose, strike_in
from ..patterns.guardians import digits_at, next_subset, places_among
from ..tables import OVERLAP, CellSet
from .nodes import SEGMENT_HOUSES, SEGMENTS
from .shortlist import Shortlist, begin, offer, publish

MOST_WINGS = 128  # the subsets of a house's other seven cells


@record
class Wings:
    """This holds the sets of a house's other cells that must take some of a core's digits."""

    house: int
    others: int  # the empty places outside the core
    count: int
    places: Annotated[list[Int16], MOST_WINGS]
    digits: Annotated[list[Int16], MOST_WINGS]
    taken: Annotated[list[Int16], MOST_WINGS]  # how many of the core's digits, at least


@entry
def sue_de_coq(board: Board, found: Findings, shortlist: Shortlist) -> None:
    """Two or three cells where a line meets a box have at least two digits too many.

    Other cells of the line and of the box, with none of the core's digits in common, take just that
    many away. Then the cells need every digit that they have, the line's in the line and the box's in
    the box, and what neither wing has lies in both houses.
    """
    begin(shortlist)
    for segment in range(SEGMENTS):
        box, line = SEGMENT_HOUSES[segment][0], SEGMENT_HOUSES[segment][1]
        pool = board.vacant[line] & OVERLAP[line][box]
        core = next_subset(0, pool)
        while core:
            digits = digits_at(board, line, core)
            if 2 <= popcount(core) <= popcount(digits) - 2:
                _pair_wings(board, found, shortlist, line, box, cells_at(line, core), digits)
            core = next_subset(core, pool)
    publish(shortlist, found)


@kernel
def _list_wings(wings: Wings, board: Board, house: int, core: CellSet, digits: int) -> None:
    wings.house, wings.count = house, 0
    wings.others = board.vacant[house] & ~places_among(house, core)
    chosen = next_subset(0, wings.others)
    while chosen:
        held = digits_at(board, house, chosen)
        taken = popcount(chosen) - popcount(held & ~digits)
        if 0 < taken < popcount(digits) - popcount(core) and popcount(digits & ~held) > 1:
            wings.places[wings.count] = chosen
            wings.digits[wings.count] = held
            wings.taken[wings.count] = taken
            wings.count += 1
        chosen = next_subset(chosen, wings.others)


@kernel
def _pair_wings(
    board: Board, found: Findings, shortlist: Shortlist, line: int, box: int, core: CellSet, digits: int
) -> None:
    along, inside = scratch(Wings), scratch(Wings)
    _list_wings(along, board, line, core, digits)
    if not along.count:
        return
    _list_wings(inside, board, box, core, digits)
    for one in range(along.count):
        for another in range(inside.count):
            in_line, in_box = along.digits[one], inside.digits[another]
            taken = along.taken[one] + inside.taken[another]
            if in_line & in_box & digits or taken != popcount(digits) - popcount(core):
                continue
            finding = propose(found)
            finding.cells, finding.digits = core, digits
            finding.extra_cells, finding.extra_digits = cells_at(line, along.places[one]), in_line
            finding.subset_cells, finding.subset_digits = cells_at(box, inside.places[another]), in_box
            finding.houses, finding.cover_houses = 1 << line, 1 << box
            strike_in(finding, board, line, along.others & ~along.places[one], in_line | digits & ~in_box)
            strike_in(
                finding, board, box, inside.others & ~inside.places[another], in_box | digits & ~in_line
            )
            offer(shortlist, found, popcount(core | finding.extra_cells | finding.subset_cells))
