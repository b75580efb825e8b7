"""Sudoku Explainer's unique rectangles and loops.

Few loops remove anything. A quick search finds the cells of those that do, the *suspects*, and only
they are then searched in Sudoku Explainer's order.
"""

from typing import Annotated

from ...jit import bits, entry, inline, kernel, lowest, popcount, record, scratch
from ...scale import Er
from ..board import Board, candidates, cells_at, cells_matching, cells_with_candidates, places, tightest_house
from ..findings import CAPACITY, Finding, Findings, accept_ranked, propose, strike, strike_in, wanted
from ..tables import (
    ALL_NINE,
    CELL_AT,
    CELLS_BEFORE,
    HOUSE_MASK,
    HOUSE_SET,
    HOUSES_OF,
    NONE,
    ONLY,
    CellSet,
)
from .guardians import (
    TYPE_1,
    TYPE_2,
    TYPE_3,
    TYPE_4,
    digits_at,
    next_subset,
    places_among,
    seeing_all,
    shared_houses,
)

LONGEST = 18  # a house holds at most two cells of a loop


@record
class Part:
    """This is a part of a loop, as it stands after its latest cell."""

    untried: CellSet  # the cells that may come next
    cells: CellSet
    guardians: CellSet
    extras: int
    houses: int  # those of the cells that take one digit of the pair
    other_houses: int  # those of the cells that take the other


@record
class Visit:
    """This is a path of Sudoku Explainer's search, by its last cell."""

    cell: int
    ahead: int  # the places of its box, row and column that are still to try, nine bits each
    seen_extras: int
    cells: CellSet
    guardians: CellSet
    houses: int  # those of this cell, of the one two before it, and so on
    other_houses: int  # those of the cells in between


@record
class LoopSearch:
    parts: Annotated[list[Part], LONGEST + 1]
    visits: Annotated[list[Visit], LONGEST + 1]
    used_count: int
    used: Annotated[list[CellSet], 16]  # the latest loops, as each is met in many ways


@entry
def unique_loop(board: Board, found: Findings) -> None:
    """A loop of cells that alternate a and b, two to a house, could be filled both ways round.

    So a guardian takes an extra. A lone guardian loses a and b (type 1). A lone extra digit leaves
    the cells that see every guardian (type 2). Two guardians in a house act as one cell of a naked
    or hidden subset (type 3), and if one of them must be a, neither is b (type 4).
    """
    search = scratch(LoopSearch)
    bivalue, small = cells_with_candidates(board, 2, 2), cells_with_candidates(board, 2, 3)
    suspects: CellSet = 0
    for start in bits(bivalue):
        pair = candidates(board, start)
        usable = cells_matching(board, pair, pair) & ~(bivalue & CELLS_BEFORE[start] | ONLY[start])
        if not usable & bivalue:  # then there are three guardians or more, with one same extra
            usable &= small
        if _has_partners(start, usable):
            suspects |= _useful_loops(board, found, search, start, usable)
    search.used_count = 0
    for start in bits(suspects & bivalue):
        _search_from(board, found, search, start, suspects)


@inline
def _has_partners(cell: int, cells: CellSet) -> bool:
    has_all = True
    for k in range(3):
        has_all &= cells & HOUSE_SET[HOUSES_OF[cell][k]] != 0
    return has_all


@kernel
def _useful_loops(board: Board, found: Findings, search: LoopSearch, start: int, usable: CellSet) -> CellSet:
    """Return the cells of the loops that remove something. Each step gives a house its second cell."""
    pair, first = candidates(board, start), search.parts[0]
    first.untried, first.cells, first.guardians = ONLY[start], 0, 0
    first.extras = first.houses = first.other_houses = length = 0
    bivalue = cells_with_candidates(board, 2, 2)
    useful: CellSet = 0
    while length >= 0:
        part, longer = search.parts[length], search.parts[length + 1]
        if not part.untried:
            length -= 1
            continue
        cell = lowest(part.untried)
        part.untried ^= ONLY[cell]
        longer.cells, longer.guardians = part.cells | ONLY[cell], part.guardians | ONLY[cell] & ~bivalue
        longer.extras = part.extras | candidates(board, cell) & ~pair
        houses, other_houses = part.houses, part.other_houses | HOUSE_MASK[cell]
        waiting = houses ^ other_houses
        if part.other_houses & HOUSE_MASK[cell]:
            continue
        if not waiting:
            useful |= longer.cells if _is_useful(board, found, longer, pair) else 0
            continue
        cells = usable & ~longer.cells
        if popcount(longer.guardians) >= 2:
            alike = cells_matching(board, pair | longer.extras, -1) if popcount(longer.extras) == 1 else 0
            cells &= bivalue | alike
        house, longer.untried = tightest_house(waiting, cells)
        longer.houses, longer.other_houses = (
            (houses, other_houses) if houses >> house & 1 else (other_houses, houses)
        )
        length += 1 if longer.untried else 0
    return useful


@inline
def _is_useful(board: Board, found: Findings, loop: Part, pair: int) -> bool:
    """Count what a loop gives, by having it all passed over."""
    skip, found.skip = found.skip, CAPACITY
    _use_loop(board, found, loop.cells, loop.guardians, pair)
    passed_over, found.skip = CAPACITY - found.skip, skip
    return passed_over != 0


@kernel
def _search_from(board: Board, found: Findings, search: LoopSearch, start: int, usable: CellSet) -> None:
    """Walk some cells in Sudoku Explainer's order, which decides among equals and misses a few loops (Q2)."""
    pair, first = candidates(board, start), search.visits[0]
    first.cell, first.ahead = start, _continuations(board, start, pair, NONE)
    first.cells, first.guardians = ONLY[start], 0
    first.seen_extras, first.houses, first.other_houses = 0, HOUSE_MASK[start], 0
    length = 1
    while length:
        visit = search.visits[length - 1]
        if not visit.ahead:
            length -= 1
            continue
        k, place = divmod(lowest(visit.ahead), 9)
        visit.ahead &= visit.ahead - 1
        cell = CELL_AT[HOUSES_OF[visit.cell][k]][place]
        if cell == start and length >= 4 and visit.houses == visit.other_houses and _is_new(search, visit):
            _use_loop(board, found, visit.cells, visit.guardians, pair)
        if visit.cells & ONLY[cell]:
            continue
        extras = candidates(board, cell) & ~pair
        visit.seen_extras |= extras  # even if the cell is not entered (Q2)
        allowed = not extras or popcount(visit.guardians) < 2 or popcount(visit.seen_extras) == 1
        if allowed and usable & ONLY[cell] and not visit.other_houses & HOUSE_MASK[cell]:
            entered = search.visits[length]
            entered.cell, entered.ahead = cell, _continuations(board, cell, pair, k)
            entered.cells = visit.cells | ONLY[cell]
            entered.guardians = visit.guardians | (ONLY[cell] if extras else 0)
            entered.seen_extras = visit.seen_extras
            entered.houses, entered.other_houses = visit.other_houses | HOUSE_MASK[cell], visit.houses
            length += 1


@kernel
def _is_new(search: LoopSearch, loop: Visit) -> bool:
    for index in range(min(search.used_count, len(search.used))):
        if search.used[index] == loop.cells:
            return False
    search.used[search.used_count % len(search.used)] = loop.cells
    search.used_count += 1
    return True


@kernel
def _continuations(board: Board, cell: int, pair: int, arrived_by: int) -> int:
    ahead = 0
    for k in range(3):
        house = HOUSES_OF[cell][k]
        both = places(board, house, lowest(pair)) & places(board, house, lowest(pair & pair - 1))
        ahead |= both << 9 * k if k != arrived_by else 0
    return ahead


@kernel
def _use_loop(board: Board, found: Findings, cells: CellSet, guardians: CellSet, pair: int) -> None:
    loop = scratch(Finding)
    loop.cells, loop.extra_cells, loop.digits, loop.extra_digits = cells, guardians, pair, 0
    for cell in bits(guardians):
        loop.extra_digits |= candidates(board, cell) & ~pair
    if popcount(guardians) == 1:
        _keep_if(found, strike(_propose(found, loop, TYPE_1, 0), board, lowest(guardians), pair))
    elif popcount(loop.extra_digits) == 1:
        digit = lowest(loop.extra_digits)
        doomed = _propose(found, loop, TYPE_2, 0).removed[digit] = seeing_all(board, guardians, digit)
        _keep_if(found, doomed != 0)
    if popcount(guardians) == 2 and shared_houses(guardians):
        if popcount(loop.extra_digits) >= 2:
            _use_subsets(board, found, loop)
        _use_strong_link(board, found, loop)


@kernel
def _use_subsets(board: Board, found: Findings, loop: Finding) -> None:
    for size in range(popcount(loop.extra_digits), 5):
        for k in range(3):
            house = HOUSES_OF[lowest(loop.extra_cells)][k]
            guarded = places_among(house, loop.extra_cells)
            if popcount(guarded) == 2 and popcount(board.vacant[house]) >= 2 * size:
                _use_naked_subsets(board, found, loop, house, guarded, size)
                if popcount(board.vacant[house]) > 2 * size:
                    _use_hidden_subsets(board, found, loop, house, guarded, size)


@kernel
def _use_naked_subsets(
    board: Board, found: Findings, loop: Finding, house: int, guarded: int, size: int
) -> None:
    common, pool = loop.extra_digits, 0
    for cell in bits(loop.extra_cells):
        common &= candidates(board, cell)
    for place in bits(board.vacant[house] & ~guarded):
        digits = candidates(board, CELL_AT[house][place])
        if popcount(digits) >= 2 and popcount(digits | loop.extra_digits) <= size:
            pool |= 1 << place
    subset = next_subset(0, pool)
    while subset:
        digits = digits_at(board, house, subset) | common
        if popcount(subset) == size - 1 and popcount(digits) == size and not loop.extra_digits & ~digits:
            finding = _propose_subset(found, loop, house, subset, digits, size - 1)
            _keep_if(found, strike_in(finding, board, house, ~(subset | guarded), digits))
        subset = next_subset(subset, pool)


@kernel
def _use_hidden_subsets(
    board: Board, found: Findings, loop: Finding, house: int, guarded: int, size: int
) -> None:
    pool = digits_at(board, house, board.vacant[house]) & ALL_NINE & ~(loop.digits | loop.extra_digits)
    more = 0
    while True:
        if popcount(more) == size - 2:
            subset = 0
            for digit in bits(more | loop.digits):
                subset |= places(board, house, digit) & ~guarded
            if popcount(subset) == size - 1:
                finding = _propose_subset(found, loop, house, subset, more | loop.digits, size - 2)
                _keep_if(found, strike_in(finding, board, house, subset, ~finding.subset_digits))
        more = next_subset(more, pool)
        if not more:
            return


@kernel
def _use_strong_link(board: Board, found: Findings, loop: Finding) -> None:
    for digit in bits(loop.digits):
        for house in bits(shared_houses(loop.extra_cells)):
            if popcount(places(board, house, digit)) == 2:
                finding = _propose(found, loop, TYPE_4, 0)
                finding.houses, finding.subset_digits = 1 << house, 1 << digit
                finding.removed[lowest(loop.digits ^ 1 << digit)] = loop.extra_cells
                _keep_if(found, True)
                return


@kernel
def _propose(found: Findings, loop: Finding, variant: int, bonus: int) -> Finding:
    length = popcount(loop.cells)
    for_length = 5 if length >= 10 else length // 2 - 2
    finding = propose(found, Er.UNIQUE_LOOP_1 + for_length + bonus, variant)
    finding.cells, finding.digits = loop.cells, loop.digits
    finding.extra_cells, finding.extra_digits = loop.extra_cells, loop.extra_digits
    return finding


@kernel
def _propose_subset(
    found: Findings, loop: Finding, house: int, subset: int, digits: int, bonus: int
) -> Finding:
    finding = _propose(found, loop, TYPE_3, bonus)
    finding.houses = 1 << house
    finding.subset_cells, finding.subset_digits = cells_at(house, subset), digits
    return finding


@kernel
def _keep_if(found: Findings, removes: bool) -> None:
    finding = found.items[found.count]
    if removes and wanted(found, finding.variant):
        # In floating point, 4.6 + 0.1 and 4.6 + 0.3 fall just short of 4.7 and 4.9 (Q5).
        falls_short = popcount(finding.cells) == 6 and finding.difficulty in (47, 49)
        accept_ranked(found, finding.difficulty * 8 + (0 if falls_short else 4) + finding.variant)
