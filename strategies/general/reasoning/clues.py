"""The techniques of the constraints. Each looks at one demand at a time."""

from ...jit import bits, inline, kernel, popcount
from ...jit.stopwatch import out_of_time
from .board import (
    KIND,
    LENGTH,
    NONE,
    TOTAL,
    WIDTH,
    Board,
    DemandKind,
    Fault,
    TechniqueId,
    conclude,
    fail,
    strike,
    strike_common_peers,
    values_at,
)
from .descent import GAVE_UP, IMPOSSIBLE
from .fillings import cell_of, fill, range_of, recall, start_over, take_up, weight_of, word_of

BOUNDS, FILLINGS, REQUIRED = 0, 1, 2  # the ways of looking at a demand


@kernel
def no_repeats(board: Board) -> None:
    """A placed digit is in no cell that a constraint keeps different from it."""
    for cell in range(board.cell_count if board.group_words else 0):
        digit = board.marks.placed[cell]
        if digit and not board.marks.is_spread[cell]:
            board.marks.is_spread[cell] = int(board.is_climbing)
            for word in range(board.words):
                for bit in bits(board.apart[cell][word] & ~board.peers[cell][word]):
                    other = word * WIDTH + bit
                    strike(board, other, digit)
                    if board.marks.placed[other] == digit and board.is_climbing:
                        fail(board, Fault.CELL, other, digit)
            conclude(board, TechniqueId.NO_REPEAT, cell, digit, 0, NONE)


@kernel
def meet_demands(board: Board, way: int) -> None:
    """Use one technique on each demand that it is for, unless nothing has changed there."""
    look = _look_of(way)
    takes_derived = way >= TechniqueId.INNIES_OUTIES and way != TechniqueId.CLUE_FILLING
    for demand in range(board.demand_count):
        kind = word_of(board, demand, KIND)
        if kind >= DemandKind.INNIES and not takes_derived:
            return  # those come last
        if not _suits(way, kind, 0):
            continue
        vacant, left = _openings(board, demand)
        if board.settled[3 * demand + look] == left or not _suits(way, kind, vacant):
            continue
        if board.marks.fault or out_of_time(board.clock):
            return
        meet_demand(board, way, demand)
        if way != TechniqueId.LEFTOVERS:
            board.settled[3 * demand + look] = _openings(board, demand)[1] if look == FILLINGS else left


@kernel
def meet_demand(board: Board, way: int, demand: int) -> None:
    if way == TechniqueId.LEFTOVERS:
        _match_leftovers(board, demand)
    elif way != TechniqueId.SIMPLE_CLUE or _openings(board, demand)[0] <= 2:
        if _look_of(way) == BOUNDS:
            _bound(board, way, demand)
        elif _look_of(way) == FILLINGS:
            _keep_fillings(board, way, demand)
        else:
            _require_digits(board, demand)


@inline
def _look_of(way: int) -> int:
    is_bounds = way == TechniqueId.ARROW_BOUNDS or way == TechniqueId.SUM_BOUNDS
    return BOUNDS if is_bounds else REQUIRED if way == TechniqueId.REQUIRED_DIGIT else FILLINGS


@inline
def _openings(board: Board, demand: int) -> tuple[int, int]:
    """Return its empty cells, and a number that falls with every change to them and is never 0."""
    vacant, left = 0, 1
    for term in range(word_of(board, demand, LENGTH)):
        options = board.marks.options[cell_of(board, demand, term)]
        vacant, left = vacant + int(options != 0), left + popcount(options)
    return vacant, left


@inline
def _suits(way: int, kind: int, vacant: int) -> bool:
    if way == TechniqueId.LEFTOVERS or kind == DemandKind.LEFTOVERS:
        return way == TechniqueId.LEFTOVERS and kind == DemandKind.LEFTOVERS
    if way == TechniqueId.THERMOMETER_BOUNDS:
        return kind == DemandKind.THERMOMETER
    if way == TechniqueId.CAGE_COMBINATION:
        return kind == DemandKind.CAGE and vacant <= 4
    if way == TechniqueId.ARROW_BOUNDS:
        return kind == DemandKind.ARROW
    if way == TechniqueId.SUM_BOUNDS:
        return kind == DemandKind.CAGE or kind == DemandKind.SUM
    if way == TechniqueId.INNIES_OUTIES:
        return kind == DemandKind.INNIES and vacant <= 3
    if way == TechniqueId.WIDE_INNIES_OUTIES:
        return kind >= DemandKind.INNIES and vacant <= (6 if kind == DemandKind.INNIES else 4)
    if way == TechniqueId.REQUIRED_DIGIT:
        return kind < DemandKind.INNIES or (kind == DemandKind.INNIES and vacant <= 3)
    return kind < DemandKind.INNIES and (way == TechniqueId.CLUE_FILLING or vacant <= 2)


@kernel
def _bound(board: Board, way: int, demand: int) -> None:
    """A term must leave the others a total that lies between their least and their most."""
    take_up(board, demand)
    start_over(board, demand, -1)
    for term in range(word_of(board, demand, LENGTH)):
        cell, doomed = cell_of(board, demand, term), 0
        if board.marks.options[cell]:
            least, most = range_of(board, demand, 0, ~(1 << term))
            for digit in bits(board.marks.options[cell]):
                rest = word_of(board, demand, TOTAL) - weight_of(board, demand, term) * (digit + 1)
                doomed |= int(rest < least or rest > most) << digit
            strike(board, cell, doomed, least, most)
    conclude(board, way, demand, 0, 0, NONE)


@kernel
def _keep_fillings(board: Board, way: int, demand: int) -> None:
    """The solution fills the demand's cells in one of the possible ways, so a digit in none is false."""
    memory = board.memories[recall(board, demand)]
    if not memory.has_kept:
        _try_fillings(board, demand)
        memory.has_kept = True
        for term in range(word_of(board, demand, LENGTH)):
            memory.kept[term] = board.descent.whole[term]
    if memory.kept[0] == NONE:
        if board.is_climbing:
            fail(board, Fault.DEMAND, demand, 0)
        return
    for term in range(word_of(board, demand, LENGTH)):
        strike(board, cell_of(board, demand, term), ~memory.kept[term])
    conclude(board, way, demand, 0, 0, NONE)


@kernel
def _try_fillings(board: Board, demand: int) -> None:
    """Leave in `whole` the digits that some filling uses. It begins with `NONE` if there is none."""
    length = word_of(board, demand, LENGTH)
    take_up(board, demand)
    for term in range(length):
        board.descent.used[term] = 0
    start_over(board, demand, -1)
    if fill(board, demand) == IMPOSSIBLE:
        board.descent.whole[0] = NONE
        return
    for term in range(length):
        for digit in bits(board.descent.whole[term]):
            if not board.descent.used[term] >> digit & 1:
                start_over(board, demand, -1)
                board.descent.rows[0][term] = 1 << digit
                outcome = fill(board, demand)
                if outcome == IMPOSSIBLE:
                    board.descent.whole[term] ^= 1 << digit
                elif outcome == GAVE_UP:
                    board.descent.used[term] |= 1 << digit


@kernel
def _require_digits(board: Board, demand: int) -> None:
    """If every filling has a digit, a cell that must differ from all of its places there loses it."""
    length, open_digits, placed = word_of(board, demand, LENGTH), 0, 0
    memory = board.memories[recall(board, demand)]
    take_up(board, demand)
    for term in range(length):
        open_digits |= board.marks.options[cell_of(board, demand, term)]
        placed |= board.marks.placed[cell_of(board, demand, term)]
    for digit in bits(open_digits & ~placed & ~(memory.tested & ~memory.required)):
        places = 0
        for term in range(length):
            places |= (board.descent.whole[term] >> digit & 1) << term
        for word in range(board.words):
            board.common[word] = (1 << min(WIDTH, board.cell_count - word * WIDTH)) - 1
            for term in bits(places):
                board.common[word] &= board.apart[cell_of(board, demand, term)][word]
        strike_common_peers(board, 1 << digit)
        if board.effect_count > board.concluded and not memory.tested >> digit & 1:
            start_over(board, demand, ~(1 << digit))
            memory.tested |= 1 << digit
            memory.required |= int(fill(board, demand) == IMPOSSIBLE) << digit
        if not memory.required >> digit & 1:
            board.effect_count = board.concluded
        conclude(board, TechniqueId.REQUIRED_DIGIT, demand, 1 << digit, places, NONE)


@kernel
def _match_leftovers(board: Board, demand: int) -> None:
    """Two sets of as many houses hold the same digits, so what each has outside the other does too."""
    inside = outside = 0
    for term in range(word_of(board, demand, LENGTH)):
        digits = values_at(board, cell_of(board, demand, term))
        inside |= digits if weight_of(board, demand, term) > 0 else 0
        outside |= digits if weight_of(board, demand, term) < 0 else 0
    for term in range(word_of(board, demand, LENGTH)):
        strike(board, cell_of(board, demand, term), inside ^ outside)
    conclude(board, TechniqueId.LEFTOVERS, demand, inside & outside, 0, NONE)
