"""The bitboard solver for CPUs with wide vectors: a `Lanes` holds one band for all nine digits."""

from typing import Annotated

from ...jit import Int32, bits, entry, inline, kernel, lowest, record, table, with_count
from ...jit.lanes import Lanes, load_lanes, nonzero_lanes, store_lanes, swap_lanes
from ..board import Grid, as_cells
from ..tables import CellSet
from .bands import (
    DEEPEST,
    FULL_BAND,
    PEERS_IN_BAND,
    Count,
    columns_of,
    most_entangled,
    next_column,
    surviving_triads,
    whole_rows,
    write_digit,
)
from .scalar import ScalarSearch, start_search

# It branches on cells alone, which on a sparse grid can go on for minutes.
MOST_GUESSES = 2000

_NINE_FULL_BANDS = table([FULL_BAND] * 9 + [0] * 7, Int32)


@record
class VectorSearch:
    stack: Annotated[list[list[list[Int32]]], DEEPEST, 3, 16]  # [depth][band][digit]
    fallback: ScalarSearch


@entry
def count_vector(grid: Grid, count: Count, search: VectorSearch) -> None:
    count.solutions, count.guesses, count.gave_up = 0, 0, False
    _start(grid, search)
    if not _search(count, search):
        start_search(grid, count, search.fallback)


@inline
def _start(grid: Grid, search: VectorSearch) -> None:
    for band in range(3):
        places = search.stack[0][band]
        store_lanes(places, load_lanes(_NINE_FULL_BANDS))
        for cell in bits(with_count(grid.digits, band * 27, 1, 8) & FULL_BAND):
            places[grid.digits[band * 27 + cell] - 1] &= ~PEERS_IN_BAND[cell]
        for cell in bits(with_count(grid.struck, band * 27, 1, 9) & FULL_BAND):
            for digit in bits(0 if grid.digits[band * 27 + cell] else grid.struck[band * 27 + cell]):
                places[digit] &= ~(1 << cell)


@inline
def _search(count: Count, search: VectorSearch) -> bool:
    """Return False if it gave up."""
    depth = 0
    while depth >= 0 and count.solutions < count.limit:
        state = search.stack[depth]
        top, middle, bottom = load_lanes(state[0]), load_lanes(state[1]), load_lanes(state[2])
        while True:
            in_top, in_middle, in_bottom = columns_of(top), columns_of(middle), columns_of(bottom)
            new_top, top_faults = _narrow(top & _left_by(in_middle, in_bottom))
            new_middle, middle_faults = _narrow(middle & _left_by(in_top, in_bottom))
            new_bottom, bottom_faults = _narrow(bottom & _left_by(in_top, in_middle))
            dead_end = nonzero_lanes(top_faults | middle_faults | bottom_faults)
            changed = nonzero_lanes(top ^ new_top | middle ^ new_middle | bottom ^ new_bottom)
            top, middle, bottom = new_top, new_middle, new_bottom
            if dead_end or not changed:
                break
        if not dead_end:
            for level in range(depth, depth + 2):
                store_lanes(search.stack[level][0], top)
                store_lanes(search.stack[level][1], middle)
                store_lanes(search.stack[level][2], bottom)
            if _guess(search, depth):
                depth += 1
                count.guesses += 1
                if count.guesses > MOST_GUESSES:
                    return False
                continue
            if not count.solutions:
                _write_solution(search, depth, count)
            count.solutions += 1
        depth -= 1
    return True


@inline
def _narrow(places: Lanes) -> tuple[Lanes, Lanes]:
    """Return one round of singles and intersections in a band. The second value is zero if all is well."""
    nine_digits = load_lanes(_NINE_FULL_BANDS)
    filled, undecided = _census(places)
    naked = places & (undecided ^ FULL_BAND)
    places = surviving_triads(places & (naked | whole_rows(naked) ^ FULL_BAND))
    but_first = places & places - (nine_digits & 0o001001001)
    alone_in_row = places & (whole_rows(but_first) ^ FULL_BAND)
    taken, taken_twice = _census(alone_in_row)
    faults = taken_twice | filled ^ FULL_BAND | whole_rows(places) ^ nine_digits
    return places & (alone_in_row | taken ^ FULL_BAND), faults


@inline
def _census(places: Lanes) -> tuple[Lanes, Lanes]:
    """In every lane: the cells that at least one digit has, and those that at least two have."""
    other = swap_lanes(places, 8)
    once, twice = places | other, places & other
    once, twice = _merge(once, twice, swap_lanes(once, 4), swap_lanes(twice, 4))
    once, twice = _merge(once, twice, swap_lanes(once, 2), swap_lanes(twice, 2))
    return _merge(once, twice, swap_lanes(once, 1), swap_lanes(twice, 1))


@inline
def _merge(once: Lanes, twice: Lanes, other_once: Lanes, other_twice: Lanes) -> tuple[Lanes, Lanes]:
    return once | other_once, twice | other_twice | once & other_once


@inline
def _left_by(first: Lanes, second: Lanes) -> Lanes:
    """Return the cells whose column leaves the two other bands a column each in the same stack."""
    columns = next_column(next_column(first) & second | first & next_column(second))
    return columns | columns << 9 | columns << 18


@inline
def _guess(search: VectorSearch, depth: int) -> bool:
    """Place a candidate one level down, and strike it at this one. False if no cell is open."""
    state = search.stack[depth]
    pairs: CellSet = 0
    undecided: CellSet = 0
    for band in range(3):
        once = twice = thrice = 0
        for digit in range(9):
            thrice |= twice & state[band][digit]
            twice |= once & state[band][digit]
            once |= state[band][digit]
        pairs |= as_cells(twice & ~thrice) << 27 * band
        undecided |= as_cells(twice) << 27 * band
    if not undecided:
        return False
    chosen_band, cell = divmod(most_entangled(pairs or undecided, undecided), 27)
    digit = lowest(nonzero_lanes(load_lanes(state[chosen_band]) & 1 << cell))
    state[chosen_band][digit] &= ~(1 << cell)
    search.stack[depth + 1][chosen_band][digit] &= ~PEERS_IN_BAND[cell]
    return True


@kernel
def _write_solution(search: VectorSearch, depth: int, count: Count) -> None:
    for band in range(3):
        for digit in range(9):
            write_digit(count, band, digit, search.stack[depth][band][digit])
