"""The fixed deductions that a puzzle is dug with. Digits count from 0 here, and come in masks.

What one of them removes from a position, they also remove from any narrower one. So they end in the
same position in whatever order they are made, and that order is no part of a game ID.
"""

from enum import IntEnum
from typing import Annotated

from ...jit import Byte, Int16, Int32, bits, copy, inline, kernel, lowest, popcount, record
from ...jit.stopwatch import Clock
from ...standard.dice import Dice

MOST_DIGITS, MOST_CELLS, MOST_HOUSES, MOST_PAIRS = 25, 625, 128, 8192
LARGEST_CAGE, MOST_INNIES, TOTALS = 5, 4, 128


class Depth(IntEnum):
    """This says how far the deductions go. Each takes in those before it."""

    SINGLES = 1
    PAIRS = 2
    INTERSECTIONS = 3
    SETS = 4
    TRIALS = 5


@record
class Group:
    """This is a cage, an arrow from its bulb on, or cells that are givens together."""

    count: int
    total: int
    is_stale: bool  # a cage's cells have changed since it was looked at
    required: int  # the digits that it then had to hold
    cells: Annotated[list[Int16], MOST_DIGITS]


@record
class Overlap:
    """This holds two houses that share more than a cell."""

    house: int
    other: int
    places: int  # of those cells, in the first


@record
class DigMarks:
    solved: int  # cells with one candidate
    options: Annotated[list[Int32], MOST_CELLS]


@record
class DigState:
    """This holds rules, their solution, and the puzzle that is being made of them."""

    clock: Clock
    dice: Dice
    size: int
    is_regular: bool  # all rivals share a row, a column or a box of the usual shape
    house_count: int
    houses: Annotated[list[list[Int16]], MOST_HOUSES, MOST_DIGITS]
    pair_count: int
    pairs: Annotated[list[Int16], 2 * MOST_PAIRS]  # further cells that differ
    link_count: int
    links: Annotated[list[Int16], 3 * MOST_PAIRS]  # a cell, another, and the row of `partners` between them
    partners: Annotated[list[list[Int32]], 8, MOST_DIGITS]
    arrow_count: int
    arrows: Annotated[list[Group], MOST_CELLS]
    orbit_count: int
    orbits: Annotated[list[Group], MOST_CELLS]
    has_cages: bool
    cage_of: Annotated[list[Int16], MOST_CELLS]
    cages: Annotated[list[Group], MOST_CELLS]
    combinations: Annotated[list[Int32], 1 << 14]
    first_combination: Annotated[list[Int32], (LARGEST_CAGE + 1) * TOTALS + 1]  # by count * TOTALS + total

    boxes: Annotated[list[Byte], MOST_CELLS]  # each cell's, before a jigsaw is bent
    neighbours: Annotated[list[list[Int16]], MOST_CELLS, 4]  # right, down, left and up; at an edge, itself

    row_of: Annotated[list[Byte], MOST_CELLS]
    column_of: Annotated[list[Byte], MOST_CELLS]
    is_in: Annotated[list[list[Byte]], MOST_HOUSES, MOST_CELLS]
    overlap_count: int
    overlaps: Annotated[list[Overlap], MOST_HOUSES * MOST_DIGITS]
    rival_counts: Annotated[list[Int16], MOST_CELLS]
    rivals: Annotated[list[list[Int16]], MOST_CELLS, 256]
    rival_rows: Annotated[list[list[Int32]], MOST_CELLS, MOST_DIGITS]  # the same, as columns in each row

    solution: Annotated[list[Byte], MOST_CELLS]  # from 1
    givens: Annotated[list[Byte], MOST_CELLS]
    pieces: Annotated[list[Byte], MOST_CELLS]  # of a jigsaw

    given_masks: Annotated[list[Int32], MOST_CELLS]
    marks: DigMarks
    has_changed: bool
    has_failed: bool
    spread: int  # how many of the solved cells have had their digit taken from their rivals
    queue: Annotated[list[Int16], MOST_CELLS + 1]
    goal: Group  # cells that are as good as the whole grid, if there are any
    saved: Annotated[list[DigMarks], MOST_CELLS]
    guesses: Annotated[list[list[Int32]], MOST_CELLS, 2]
    order: Annotated[list[Int16], 2 * MOST_CELLS]
    is_reached: Annotated[list[Byte], MOST_CELLS]
    ring: Annotated[list[Int16], 2 * MOST_DIGITS]  # cells whose two digits could change places
    spare: Group
    matrix: Annotated[list[Int32], MOST_DIGITS]
    turned: Annotated[list[Int32], MOST_DIGITS]


@kernel
def begin(site: DigState) -> None:
    """Set up the position with just the givens. It has no branches, as digging starts here often."""
    marks, every = site.marks, (1 << site.size) - 1
    marks.solved, site.has_failed = 0, False
    for cell in range(site.size * site.size):
        site.given_masks[cell] = 1 << site.givens[cell] >> 1
        marks.options[cell] = every & -int(site.givens[cell] == 0)
        if site.has_cages:
            site.cages[cell].is_stale = True
    for house in range(site.house_count):
        given = 0
        for at in range(site.size):
            given |= site.given_masks[site.houses[house][at]]
        for at in range(site.size):
            marks.options[site.houses[house][at]] &= ~given
    for cell in range(site.size * site.size):
        site.queue[marks.solved] = cell
        marks.solved += int(site.givens[cell] != 0)
    site.spread = 0 if site.pair_count else marks.solved
    for cell in range(site.size * site.size):
        site.queue[marks.solved] = cell
        marks.solved += int(popcount(marks.options[cell]) == 1)
        marks.options[cell] |= site.given_masks[cell]


@inline
def narrow(site: DigState, cell: int, kept: int) -> None:
    marks = site.marks
    if marks.options[cell] & ~kept:
        left = marks.options[cell] & kept
        marks.options[cell], site.has_changed = left, True
        if site.has_cages:
            site.cages[site.cage_of[cell]].is_stale = True
        if not left:
            site.has_failed = True
        elif not left & left - 1:
            site.queue[marks.solved] = cell
            marks.solved += 1


@inline
def restore(site: DigState, marks: DigMarks) -> None:
    """Go back to a position in which `settle` had nothing left to do."""
    copy(site.marks, marks)
    site.spread, site.has_failed = marks.solved, False


@kernel
def solves(site: DigState, depth: int) -> bool:
    """Tell whether the deductions up to a depth lead from the givens to the goal."""
    begin(site)
    while True:
        settle(site, True)
        if _is_done(site):
            return True
        if depth == Depth.SINGLES or _can_swap(site) or not _advances(site, depth):
            return False


@kernel
def _can_swap(site: DigState) -> bool:
    """Tell whether two digits can change places around the goal.

    No deduction helps then, and this is quicker.
    """
    if not site.goal.count or site.link_count or site.arrow_count:
        return False
    start, is_free = site.goal.cells[0], False
    own = 1 << site.solution[start] - 1
    for digit in bits(site.marks.options[start] & ~own):
        both, done, count = own | 1 << digit, 0, 1
        site.ring[0], site.is_reached[start], is_free = start, 1, True
        while done < count and is_free:
            cell = site.ring[done]
            for index in range(site.rival_counts[cell]):
                rival = site.rivals[cell][index]
                if both >> site.solution[rival] - 1 & 1 and not site.is_reached[rival]:
                    site.ring[count], site.is_reached[rival] = rival, 1
                    count, is_free = count + 1, is_free and not site.givens[rival]
            done += 1
        for index in range(count):
            site.is_reached[site.ring[index]] = 0
        if is_free:
            break
    return is_free


@kernel
def _advances(site: DigState, depth: int) -> bool:
    """Make some of a depth's further deductions in a settled position, if there are any."""
    if depth == Depth.PAIRS:
        _subsets(site, 2, 0)
    if depth >= Depth.INTERSECTIONS:
        _intersections(site)
    if depth >= Depth.INTERSECTIONS and site.has_cages:
        _cages_and_houses(site)
    if depth >= Depth.SETS and not site.has_changed and not site.is_regular:
        _shared_rivals(site)
    if depth >= Depth.INTERSECTIONS and not site.has_changed:
        _subsets(site, 4 if depth >= Depth.SETS else 3, 4 if depth >= Depth.SETS else 2)
    if depth >= Depth.SETS and not site.has_changed:
        _fish(site)
    if depth >= Depth.TRIALS and not site.has_changed:
        _trials(site)
    return site.has_changed


@kernel
def settle(site: DigState, stops_at_goal: bool) -> None:
    """Make the deductions of the first depth, until there are none or they fail."""
    site.has_changed = True
    while site.has_changed and not site.has_failed:
        while site.spread < site.marks.solved and not site.has_failed:
            cell = site.queue[site.spread]
            site.spread += 1
            others = ~site.marks.options[cell]
            for index in range(site.rival_counts[cell]):
                narrow(site, site.rivals[cell][index], others)
        site.has_changed = False
        if site.has_failed or (stops_at_goal and _is_done(site)):
            return
        _hidden_singles(site)
        _links(site)
        for index in range(site.arrow_count):
            _arrow(site, site.arrows[index])
        for index in range(site.size * site.size if site.has_cages else 0):
            if site.cages[index].is_stale and site.cages[index].count:
                _cage(site, site.cages[index])


@inline
def _is_done(site: DigState) -> bool:
    open_cells = 0
    for index in range(site.goal.count):
        open_cells += popcount(site.marks.options[site.goal.cells[index]]) - 1
    return open_cells == 0 if site.goal.count else site.marks.solved == site.size * site.size


@kernel
def _hidden_singles(site: DigState) -> None:
    for house in range(site.house_count):
        once = twice = placed = 0
        for at in range(site.size):
            options = site.marks.options[site.houses[house][at]]
            twice |= once & options
            once |= options
            placed |= 0 if options & options - 1 else options
        if once != (1 << site.size) - 1:
            site.has_failed = True
        for digit in bits(once & ~twice & ~placed):
            for at in range(site.size):
                if site.marks.options[site.houses[house][at]] >> digit & 1:
                    narrow(site, site.houses[house][at], 1 << digit)


@kernel
def _links(site: DigState) -> None:
    """A digit needs a partner in the cell that its own is linked to."""
    for link in range(site.link_count):
        other, kept = site.links[3 * link + 1], 0
        for digit in bits(site.marks.options[site.links[3 * link]]):
            kept |= site.partners[site.links[3 * link + 2]][digit]
            if not site.marks.options[other] & ~kept:
                break
        narrow(site, other, kept)


@kernel
def _arrow(site: DigState, arrow: Group) -> None:
    """The shaft less the bulb makes 0, which the other cells' extremes must leave room for."""
    least = most = 0
    for index in range(arrow.count):
        low, high = _extremes(site.marks.options[arrow.cells[index]])
        least, most = (least + low, most + high) if index else (-high, -low)
    for index in range(arrow.count):
        low, high = _extremes(site.marks.options[arrow.cells[index]])
        low, high = (high - most, low - least) if index else (least + high, most + low)
        low, high = min(max(low, 1), site.size + 1), min(max(high, 0), site.size)
        narrow(site, arrow.cells[index], (1 << high) - 1 & ~((1 << low - 1) - 1))


@inline
def _extremes(options: int) -> tuple[int, int]:
    highest = 0
    for digit in bits(options):
        highest = digit
    return lowest(options | 1 << MOST_DIGITS) + 1, highest + 1


@kernel
def _cage(site: DigState, cage: Group) -> None:
    """Its digits are one of the combinations that its cells cover, and that each cell has a part in."""
    offered = placed = possible = 0
    for index in range(cage.count):
        options = site.marks.options[cage.cells[index]]
        if not options & options - 1:
            site.has_failed = site.has_failed or placed & options != 0
            placed |= options
        offered |= options
    key, cage.required, cage.is_stale = cage.count * TOTALS + cage.total, offered, False
    for number in range(site.first_combination[key], site.first_combination[key + 1]):
        digits = site.combinations[number]
        fits = not digits & ~offered
        for index in range(cage.count if fits else 0):
            fits = fits and site.marks.options[cage.cells[index]] & digits != 0
        if fits:
            possible |= digits
            cage.required &= digits
    for index in range(cage.count):
        options = site.marks.options[cage.cells[index]]
        narrow(site, cage.cells[index], possible & ~placed if options & options - 1 else possible)


@kernel
def _intersections(site: DigState) -> None:
    """A digit whose places in one house all lie in another is nowhere else in that."""
    for index in range(site.overlap_count):
        overlap, inside, outside = site.overlaps[index], 0, 0
        for at in range(site.size):
            options = site.marks.options[site.houses[overlap.house][at]]
            is_open_inside = (overlap.places >> at & 1) * int(options & options - 1 != 0)
            inside, outside = inside | options & -is_open_inside, outside | options & is_open_inside - 1
        for at in range(site.size if inside & ~outside else 0):
            cell = site.houses[overlap.other][at]
            narrow(site, cell, ~inside | outside | -site.is_in[overlap.house][cell])


@kernel
def _shared_rivals(site: DigState) -> None:
    group = site.spare
    for house in range(site.house_count):
        group.count = offered = placed = 0
        for at in range(site.size):
            options = site.marks.options[site.houses[house][at]]
            if options & options - 1:
                group.cells[group.count] = site.houses[house][at]
                group.count, offered = group.count + 1, offered | options
            else:
                placed |= options
        group.required = offered & ~placed
        _claim(site, group)


@kernel
def _cages_and_houses(site: DigState) -> None:
    for house in range(site.house_count):
        if _find_innies(site, house, site.spare):
            _cage(site, site.spare)
            _claim(site, site.spare)
    for index in range(site.size * site.size):
        if site.cages[index].count > 1:
            _claim(site, site.cages[index])


@kernel
def _claim(site: DigState, group: Group) -> None:
    """A digit that some cells must hold is in no cell that is a rival of all its places there."""
    for digit in bits(group.required):
        places = last = 0
        for index in range(group.count):
            if site.marks.options[group.cells[index]] >> digit & 1:
                places, last = places | 1 << index, group.cells[index]
        if popcount(places) == 1:
            narrow(site, last, 1 << digit)
        for row in range(site.size if popcount(places) > 1 else 0):
            columns = site.rival_rows[last][row]
            for index in bits(places):
                columns &= site.rival_rows[group.cells[index]][row]
                if not columns:
                    break
            for column in bits(columns):
                narrow(site, row * site.size + column, ~(1 << digit))


@kernel
def _find_innies(site: DigState, house: int, innies: Group) -> bool:
    """The cells of a house whose cages reach out of it make what the other cages leave of its total."""
    innies.count = innies.total = 0
    for at in range(site.size):
        cell, inside = site.houses[house][at], 0
        cage = site.cages[site.cage_of[cell]]
        for index in range(cage.count):
            inside += site.is_in[house][cage.cells[index]]
        if inside < cage.count:
            if innies.count == MOST_INNIES:
                return False
            innies.cells[innies.count] = cell
            innies.count += 1
            innies.total += site.solution[cell]
    return innies.count > 0


@kernel
def _subsets(site: DigState, most_cells: int, most_digits: int) -> None:
    for house in range(site.house_count):
        for at in range(site.size):
            site.matrix[at] = site.marks.options[site.houses[house][at]]
        for at in range(site.size if _lock_both_ways(site, most_cells, most_digits) else 0):
            narrow(site, site.houses[house][at], site.matrix[at])


@kernel
def _fish(site: DigState) -> None:
    size = site.size
    for digit in range(size):
        for row in range(size):
            site.matrix[row] = 0
            for column in range(size):
                site.matrix[row] |= (site.marks.options[row * size + column] >> digit & 1) << column
        for row in range(size if _lock_both_ways(site, 4, 4) else 0):
            for column in bits(~site.matrix[row] & (1 << size) - 1):
                narrow(site, row * size + column, ~(1 << digit))


@kernel
def _lock_both_ways(site: DigState, most_rows: int, most_columns: int) -> bool:
    """Tell whether the matrix loses something. Its singles are settled, so a set leaves two open rows."""
    open_rows = 0
    for row in range(site.size):
        open_rows += int(popcount(site.matrix[row]) > 1)
    if open_rows < 4:
        return False
    if _lock_rows(site, min(most_rows, open_rows - 2)):
        return True
    most = min(most_columns, open_rows - most_rows - 1)  # the rest of a larger set is a set of rows
    if most < 2:
        return False
    _turn(site)
    if not _lock_rows(site, most):
        return False
    _turn(site)
    return True


@kernel
def _lock_rows(site: DigState, most: int) -> bool:
    """A few rows of the matrix that have only as many columns need them all."""
    small = lost = 0
    for row in range(site.size):
        count = popcount(site.matrix[row])
        small |= (int(count > 1) & int(count <= most)) << row
    for a in bits(small):
        for b in bits(small >> a + 1 << a + 1):
            two = site.matrix[a] | site.matrix[b]
            lost |= _lock(site, 1 << a | 1 << b, two)
            for c in bits(small >> b + 1 << b + 1 if most > 2 and popcount(two) <= most else 0):
                three = two | site.matrix[c]
                lost |= _lock(site, 1 << a | 1 << b | 1 << c, three)
                for d in bits(small >> c + 1 << c + 1 if most > 3 and popcount(three) <= most else 0):
                    lost |= _lock(site, 1 << a | 1 << b | 1 << c | 1 << d, three | site.matrix[d])
    return lost != 0


@inline
def _lock(site: DigState, rows: int, columns: int) -> int:
    lost = 0
    if popcount(rows) == popcount(columns):
        for row in bits(~rows & (1 << site.size) - 1):
            lost |= site.matrix[row] & columns
            site.matrix[row] &= ~columns
    return lost


@kernel
def _turn(site: DigState) -> None:
    """The matrix's rows become its columns."""
    for column in range(site.size):
        rows = 0
        for row in range(site.size):
            rows |= (site.matrix[row] >> column & 1) << row
        site.turned[column] = rows
    copy(site.matrix, site.turned)


@kernel
def _trials(site: DigState) -> None:
    """Of a cell's two candidates, one goes if the first depth fails with it. The true one never does."""
    has_changed = False
    copy(site.saved[0], site.marks)
    for cell in range(site.size * site.size):
        if popcount(site.marks.options[cell]) == 2 and not _is_done(site):
            truth = 1 << site.solution[cell] - 1
            narrow(site, cell, ~truth)
            settle(site, False)
            is_refuted = site.has_failed
            restore(site, site.saved[0])
            if is_refuted:
                narrow(site, cell, truth)
                settle(site, False)
                copy(site.saved[0], site.marks)
                has_changed = True
    for index in range(site.size * site.size if site.has_cages else 0):
        site.cages[index].is_stale = True  # what it required on trial no longer holds
    site.has_changed = has_changed
