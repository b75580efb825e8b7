"""The kernel's entries: fill a grid, bend its boxes into a jigsaw, and take givens away or merge cages."""

from ...jit import bits, clear, copy, entry, inline, kernel, lowest, popcount
from ...jit.stopwatch import out_of_time
from ...standard.dice import below, start_dice
from .deductions import Depth, DigState, begin, narrow, restore, settle, solves

MOST_STARTS, DEAD_ENDS = 200, 50  # the nth start of a fill may meet n times so many
ROUNDS, EXCHANGES, FREE_DIGITS = 32, 6, 7  # of bending a jigsaw; a round tries so many for each cell
MOST_ATTEMPTS = 32  # at a puzzle that needs its whole depth
CELLS_PER_LONER = 16  # a killer should have no more cages of one cell, unless it is too large to make twice


@entry
def sow(site: DigState) -> None:
    start_dice(site.dice)


@entry
def set_up(site: DigState) -> None:
    """Work out what follows from the houses and the pairs."""
    for cell in range(site.size * site.size):
        site.row_of[cell], site.column_of[cell] = cell // site.size, cell % site.size
    _find_rivals(site)
    _find_overlaps(site)


@kernel
def _find_overlaps(site: DigState) -> None:
    for house in range(site.house_count):
        clear(site.is_in[house])
        for at in range(site.size):
            site.is_in[house][site.houses[house][at]] = 1
    site.overlap_count = 0
    for house in range(site.house_count):
        for other in range(site.house_count):
            places = 0
            for at in range(site.size):
                places |= site.is_in[other][site.houses[house][at]] << at
            if other != house and places & places - 1:
                overlap = site.overlaps[site.overlap_count]
                overlap.house, overlap.other, overlap.places = house, other, places
                site.overlap_count += 1


@kernel
def _find_rivals(site: DigState) -> None:
    size = site.size
    for cell in range(size * size):
        clear(site.rival_rows[cell])
    for house in range(site.house_count):
        clear(site.matrix)
        for at in range(size):
            site.matrix[site.row_of[site.houses[house][at]]] |= 1 << site.column_of[site.houses[house][at]]
        for at in range(size):
            for row in range(size):
                site.rival_rows[site.houses[house][at]][row] |= site.matrix[row]
    for index in range(2 * site.pair_count):
        other = site.pairs[index ^ 1]
        site.rival_rows[site.pairs[index]][site.row_of[other]] |= 1 << site.column_of[other]
    for cell in range(size * size):
        site.rival_rows[cell][site.row_of[cell]] &= ~(1 << site.column_of[cell])
        site.rival_counts[cell] = 0
        for row in range(size):
            for column in bits(site.rival_rows[cell][row]):
                site.rivals[cell][site.rival_counts[cell]] = row * size + column
                site.rival_counts[cell] += 1


@entry
def fill(site: DigState) -> bool:
    """Find a random solution. A search that goes astray early seldom recovers, so it starts over."""
    clear(site.givens)
    site.has_cages = False
    start = 1
    while start <= MOST_STARTS and not _search(site, start * DEAD_ENDS):
        start += 1
    return start <= MOST_STARTS


@kernel
def _search(site: DigState, patience: int) -> bool:
    begin(site)
    guesses = 0
    while not out_of_time(site.clock):
        settle(site, False)
        if site.has_failed:
            patience -= 1
            if not guesses or not patience:
                return False
            guesses -= 1
            restore(site, site.saved[guesses])
            narrow(site, site.guesses[guesses][0], ~site.guesses[guesses][1])
        elif site.marks.solved == site.size * site.size:
            for cell in range(site.size * site.size):
                site.solution[cell] = lowest(site.marks.options[cell]) + 1
            return True
        else:
            cell = _tightest(site)
            options = site.marks.options[cell]
            for _ in range(below(site.dice, popcount(options))):
                options &= options - 1
            copy(site.saved[guesses], site.marks)
            site.guesses[guesses][0], site.guesses[guesses][1] = cell, options & -options
            guesses += 1
            narrow(site, cell, options & -options)
    return False


@inline
def _tightest(site: DigState) -> int:
    best, fewest = 0, site.size + 1
    for cell in range(site.size * site.size):
        if 1 < popcount(site.marks.options[cell]) < fewest:
            best, fewest = cell, popcount(site.marks.options[cell])
    return best


@entry
def straighten(site: DigState) -> None:
    """Turn a jigsaw's pieces back into boxes."""
    copy(site.pieces, site.boxes)
    _house_pieces(site)


@entry
def bend(site: DigState) -> bool:
    """Few layouts fit one solution, and few solutions are found for a random layout. So they change by turns.

    False if the result hardly looks like a jigsaw.
    """
    size = site.size
    at_home, free = size * size, max(FREE_DIGITS, size // 2 + 1)
    for _ in range(ROUNDS):
        at_home -= _exchange(site)
        _house_pieces(site)
        if 4 * at_home <= 3 * size * size:
            break
        _shuffle(site, size)
        for cell in range(size * size):
            site.givens[cell] = 0 if site.order[site.solution[cell] - 1] < free else site.solution[cell]
        _search(site, DEAD_ENDS)
    clear(site.givens)
    unbent = 0
    for piece in range(size):
        boxes = 0
        for at in range(size):
            boxes |= 1 << site.boxes[site.houses[piece][at]]
        unbent += int(popcount(boxes) == 1)
    if unbent > size // 8:
        return False
    _find_overlaps(site)
    return True


@kernel
def _house_pieces(site: DigState) -> None:
    """The pieces become the first houses, which were the boxes."""
    clear(site.turned)
    for cell in range(site.size * site.size):
        site.houses[site.pieces[cell]][site.turned[site.pieces[cell]]] = cell
        site.turned[site.pieces[cell]] += 1
    _find_rivals(site)


@kernel
def _exchange(site: DigState) -> int:
    """Two or three pieces pass on their cells with one digit, so the solution always fits them.

    It gives how many cells have left their boxes. Left free to, they would drift back.
    """
    pieces, holders, left = site.pieces, site.order, 0
    for cell in range(site.size * site.size):
        holders[pieces[cell] * site.size + site.solution[cell] - 1] = cell
    for _ in range(EXCHANGES * site.size * site.size):
        a = below(site.dice, site.size * site.size)
        digit, first, second = site.solution[a] - 1, pieces[a], _piece_beside(site, a)
        if second == first:
            continue
        b = holders[second * site.size + digit]
        third = _piece_beside(site, b)
        if third == second:
            continue
        c = holders[third * site.size + digit]  # between two pieces, this is the first cell again
        before = _at_home(site, a, b, c)
        pieces[c] = first
        pieces[a], pieces[b] = second, third
        gone = before - _at_home(site, a, b, c)
        if gone >= 0 and _is_shapely(site, a) and _is_shapely(site, b) and _is_shapely(site, c):
            left += gone
            holders[first * site.size + digit] = c
            holders[second * site.size + digit], holders[third * site.size + digit] = a, b
        else:
            pieces[a], pieces[b], pieces[c] = first, second, third
    return left


@inline
def _at_home(site: DigState, a: int, b: int, c: int) -> int:
    pieces, boxes = site.pieces, site.boxes
    return int(pieces[a] == boxes[a]) + int(pieces[b] == boxes[b]) + int(c != a and pieces[c] == boxes[c])


@inline
def _piece_beside(site: DigState, cell: int) -> int:
    return site.pieces[site.neighbours[cell][below(site.dice, 4)]]


@kernel
def _is_shapely(site: DigState, start: int) -> bool:
    """Tell whether a cell's piece is connected, is no line, and has too many inner edges for tendrils."""
    site.queue[0], site.is_reached[start] = start, 1
    done, count, sides = 0, 1, 0
    while done < count:
        for way in range(4):
            other = site.neighbours[site.queue[done]][way]
            if other != site.queue[done] and site.pieces[other] == site.pieces[start]:
                sides += 1
                if not site.is_reached[other]:
                    site.queue[count], site.is_reached[other] = other, 1
                    count += 1
        done += 1
    rows = columns = 0
    for index in range(count):
        cell = site.queue[index]
        site.is_reached[cell] = 0
        rows, columns = rows | 1 << site.row_of[cell], columns | 1 << site.column_of[cell]
    return (
        count == site.size
        and popcount(rows) > 1
        and popcount(columns) > 1
        and sides // 2 >= count - 1 + (count - 4) // 3
    )


@entry
def dig(site: DigState, depth: int, fewest: int) -> None:
    """Leave the givens that the deductions up to a depth need, but no fewer than some number."""
    for _ in range(MOST_ATTEMPTS):
        copy(site.givens, site.solution)
        clues = site.size * site.size
        _shuffle(site, site.orbit_count)
        for turn in range(site.orbit_count):
            orbit = site.orbits[site.order[turn]]
            if clues - orbit.count >= fewest and not out_of_time(site.clock):
                copy(site.goal, orbit)  # with these cells back, the rest is known to follow
                for index in range(orbit.count):
                    site.givens[orbit.cells[index]] = 0
                if (orbit.count == 1 and _is_naked(site, orbit.cells[0])) or solves(site, depth):
                    clues -= orbit.count
                else:
                    for index in range(orbit.count):
                        site.givens[orbit.cells[index]] = site.solution[orbit.cells[index]]
        site.goal.count = 0
        if _needs(site, depth):
            return


@inline
def _is_naked(site: DigState, cell: int) -> bool:
    """Tell whether its rivals' givens leave it one digit, as they do for most of a dig."""
    seen = 1
    for index in range(site.rival_counts[cell]):
        seen |= 1 << site.givens[site.rivals[cell][index]]
    return popcount(seen) == site.size


@entry
def merge_cages(site: DigState, depth: int, largest: int) -> None:
    """Each cell starts as a cage. Lone cells are merged first, while there is the most to spare."""
    cells, site.has_cages = site.size * site.size, True
    for _ in range(MOST_ATTEMPTS):
        for cell in range(cells):
            cage, site.cage_of[cell] = site.cages[cell], cell
            cage.count, cage.total, cage.cells[0] = 1, site.solution[cell], cell
        _shuffle(site, 2 * cells)
        for sweep in range(3):
            for turn in range(2 * cells):
                cell = site.order[turn] // 2
                other = site.neighbours[cell][site.order[turn] % 2]
                if other != cell and not out_of_time(site.clock):
                    a, b = site.cage_of[cell], site.cage_of[other]
                    lone = int(site.cages[a].count == 1) + int(site.cages[b].count == 1)
                    if lone >= 2 - sweep and site.cages[a].count + site.cages[b].count <= largest:
                        _try_merging(site, a, b, depth)
        loners = 0
        for cell in range(cells):
            loners += int(site.cages[cell].count == 1)
        if (loners * CELLS_PER_LONER <= cells or site.size > 16) and _needs(site, depth):
            return


@kernel
def _try_merging(site: DigState, a: int, b: int, depth: int) -> None:
    first, second = site.cages[a], site.cages[b]
    for one in range(first.count):
        for other in range(second.count):
            if site.solution[first.cells[one]] == site.solution[second.cells[other]]:
                return
    moved = second.count
    for index in range(moved):
        first.cells[first.count + index], site.cage_of[second.cells[index]] = second.cells[index], a
    first.count, first.total, second.count = first.count + moved, first.total + second.total, 0
    if not solves(site, depth):
        first.count, first.total, second.count = first.count - moved, first.total - second.total, moved
        for index in range(moved):
            site.cage_of[second.cells[index]] = b


@inline
def _needs(site: DigState, depth: int) -> bool:
    return depth == Depth.SINGLES or out_of_time(site.clock) or not solves(site, depth - 1)


@kernel
def _shuffle(site: DigState, count: int) -> None:
    for index in range(count):
        other = below(site.dice, index + 1)
        site.order[index] = site.order[other]
        site.order[other] = index
