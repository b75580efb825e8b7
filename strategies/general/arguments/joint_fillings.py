"""A kernel that fills a few demands and houses together. Its cells are numbered within the joint.

A plan says what a joint consists of: how many demands, how many houses, and then the indexes of both.
"""

from typing import Annotated

from ...jit import Byte, Int32, bits, entry, inline, kernel, lowest, popcount, record
from ...jit.stopwatch import out_of_time
from ..reasoning.board import (
    GRAPH,
    KIND,
    LENGTH,
    MOST_CELLS,
    MOST_TERMS,
    NONE,
    TOTAL,
    Board,
    DemandKind,
    Descent,
    are_apart,
)
from ..reasoning.descent import FOUND, GAVE_UP, IMPOSSIBLE, backtracked, branch, note_filling, try_next
from ..reasoning.fillings import cell_of, follow_graph, weight_of, word_of
from ..tables import highest

MOST_PARTS, MOST_JOINTS, MOST_PLAN_WORDS = 256, 1 << 14, 1 << 21
MOST_LISTED = 4000  # fillings
MOST_COMBINED = 12  # the most digits for which the sets that make a total are listed
SUMS = 128  # more than those digits add up to
PATIENCE = 150  # digits to try for one filling; a candidate that takes more is kept
MOST_OPEN = 20  # empty cells; nobody takes in more at once
OWN = MOST_JOINTS - 1  # the plan of a joint that is looked at by itself


@record
class Bench:
    masks: Annotated[list[Int32], MOST_CELLS]  # of the grid: each cell's candidates, or its digit
    starts: Annotated[list[int], MOST_JOINTS]
    plans: Annotated[list[int], MOST_PLAN_WORDS]
    stamps: Annotated[list[int], MOST_JOINTS]  # a hash of the masks for which a joint has its score
    scores: Annotated[list[int], MOST_JOINTS]
    set_starts: Annotated[list[Int32], (MOST_COMBINED + 2) * SUMS]  # at `count * SUMS + total`
    sets: Annotated[list[Int32], 1 << MOST_COMBINED]

    # The joint in hand
    cell_count: int
    part_count: int
    house_count: int
    cells: Annotated[list[int], MOST_TERMS]
    parts: Annotated[list[int], MOST_PARTS]
    scopes: Annotated[list[int], MOST_PARTS]
    is_distinct: Annotated[list[Byte], MOST_PARTS]
    slots: Annotated[list[list[Byte]], MOST_PARTS, MOST_TERMS]
    houses: Annotated[list[int], MOST_PARTS]

    # The search
    changed: int
    is_broken: bool
    descent: Descent
    listed_count: int
    listed: Annotated[list[Byte], MOST_LISTED * MOST_TERMS]


@entry
def score_joints(board: Board, bench: Bench, first: int, end: int) -> None:
    """A joint scores for removing much from few empty cells, and has 0 if it removes nothing."""
    for joint in range(first, end):
        _gather(board, bench, joint)
        stamp, vacant = 1, 0
        for slot in range(bench.cell_count):
            mask = bench.masks[bench.cells[slot]]
            stamp = (stamp & (1 << 31) - 1) * 1_000_000_007 + (stamp >> 31) * 998_244_353 + mask * 6_700_417
            vacant += int(mask & mask - 1 != 0)
        if stamp == bench.stamps[joint]:
            continue
        gain = 0
        if 1 < vacant <= MOST_OPEN:
            _relate(board, bench)
            _keep_fillings(board, bench)
            for slot in range(bench.cell_count):
                before, after = popcount(bench.masks[bench.cells[slot]]), popcount(bench.descent.whole[slot])
                gain += 1000 * (before - after) // (before + after) if after else 0
        if out_of_time(board.clock):
            return
        bench.stamps[joint], bench.scores[joint] = stamp, 100 * gain // max(vacant, 1)


@entry
def narrow(board: Board, bench: Bench) -> None:
    """Leave in `masks` the candidates that some filling of the joint `OWN` uses."""
    _gather(board, bench, OWN)
    _relate(board, bench)
    _keep_fillings(board, bench)
    for slot in range(bench.cell_count):
        bench.masks[bench.cells[slot]] = bench.descent.whole[slot]


@entry
def list_fillings(board: Board, bench: Bench, most: int) -> bool:
    """List those of the joint `OWN`, one after the other. False if there may be more than so many."""
    _gather(board, bench, OWN)
    _relate(board, bench)
    for slot in range(bench.cell_count):
        bench.descent.rows[0][slot] = bench.masks[bench.cells[slot]]
    return _fill(board, bench, (1 << bench.cell_count) - 1, most, 8 * most + PATIENCE) == IMPOSSIBLE


@kernel
def _gather(board: Board, bench: Bench, joint: int) -> None:
    start = bench.starts[joint]
    bench.cell_count, bench.part_count, bench.house_count = 0, bench.plans[start], bench.plans[start + 1]
    for part in range(bench.part_count):
        demand = bench.parts[part] = bench.plans[start + 2 + part]
        bench.scopes[part] = 0
        for term in range(word_of(board, demand, LENGTH)):
            slot = _slot_for(bench, cell_of(board, demand, term))
            bench.slots[part][term] = slot
            bench.scopes[part] |= 1 << slot
    for index in range(bench.house_count):
        house, scope = bench.plans[start + 2 + bench.part_count + index], 0
        for at in range(board.size):
            scope |= 1 << _slot_for(bench, board.houses[house][at])
        bench.houses[index] = scope


@kernel
def _slot_for(bench: Bench, cell: int) -> int:
    for slot in range(bench.cell_count):
        if bench.cells[slot] == cell:
            return slot
    bench.cells[bench.cell_count] = cell
    bench.cell_count += 1
    return bench.cell_count - 1


@kernel
def _relate(board: Board, bench: Bench) -> None:
    for slot in range(bench.cell_count):
        rivals = 0
        for other in range(bench.cell_count):
            rivals |= int(are_apart(board, bench.cells[slot], bench.cells[other])) << other
        bench.descent.rivals[slot] = rivals
    for part in range(bench.part_count):
        is_distinct = True
        for term in range(word_of(board, bench.parts[part], LENGTH)):
            slot = bench.slots[part][term]
            is_plain = weight_of(board, bench.parts[part], term) == 1
            sees_all = bench.scopes[part] & ~bench.descent.rivals[slot] == 1 << slot
            is_distinct = is_distinct and is_plain and sees_all
        bench.is_distinct[part] = int(is_distinct)


@kernel
def _keep_fillings(board: Board, bench: Bench) -> None:
    """Put into `whole` what is left. That is nothing at all if there is no filling."""
    descent, length = bench.descent, bench.cell_count
    for slot in range(length):
        descent.rows[0][slot], descent.used[slot] = bench.masks[bench.cells[slot]], 0
    is_possible = _propagate(board, bench, 0, (1 << length) - 1)
    for slot in range(length):
        descent.whole[slot] = descent.rows[0][slot] if is_possible else 0
    unsettled = 0
    for slot in range(length):
        for digit in bits(descent.whole[slot]):
            if not descent.used[slot] >> digit & 1:
                for each in range(length):
                    descent.rows[0][each] = descent.whole[each]
                descent.rows[0][slot] = 1 << digit
                if _fill(board, bench, unsettled | 1 << slot, 0, PATIENCE) == IMPOSSIBLE:
                    descent.whole[slot] ^= 1 << digit
                    unsettled |= 1 << slot


@kernel
def _fill(board: Board, bench: Bench, changed: int, most: int, patience: int) -> int:
    """Look for a filling within the first row. So many are only listed, and the search goes on."""
    descent, length = bench.descent, bench.cell_count
    depth = bench.listed_count = 0
    is_possible = _propagate(board, bench, 0, changed)
    while True:
        if is_possible and branch(descent, length, depth):
            depth += 1
        elif is_possible and bench.listed_count == most:
            note_filling(descent, length, depth)
            return FOUND
        elif is_possible:
            for slot in range(length):
                bench.listed[bench.listed_count * length + slot] = lowest(descent.rows[depth][slot]) + 1
            bench.listed_count += 1
        depth, patience = backtracked(descent, depth), patience - 1
        if not depth or patience < 0:
            return GAVE_UP if depth else IMPOSSIBLE
        is_possible = _propagate(board, bench, depth, 1 << try_next(descent, length, depth, most == 0))


@kernel
def _propagate(board: Board, bench: Bench, depth: int, changed: int) -> bool:
    """Return False if a row plainly has no filling. If it has one digit a cell, that is exact."""
    bench.changed, bench.is_broken = changed, False
    while bench.changed and not bench.is_broken:
        changed = 0
        while bench.changed and not bench.is_broken:
            slot = lowest(bench.changed)
            bench.changed, changed = bench.changed & bench.changed - 1, changed | 1 << slot
            digits = bench.descent.rows[depth][slot]
            bench.is_broken = digits == 0
            for other in bits(0 if digits & digits - 1 else bench.descent.rivals[slot]):
                _keep(bench, depth, other, ~digits)
        for index in range(bench.house_count):
            if bench.houses[index] & changed and not bench.is_broken:
                _require(bench, depth, bench.houses[index], (1 << board.size) - 1)
        for part in range(bench.part_count):
            if bench.scopes[part] & changed and not bench.is_broken:
                _meet(board, bench, depth, part)
    return not bench.is_broken


@inline
def _keep(bench: Bench, depth: int, slot: int, digits: int) -> None:
    before = bench.descent.rows[depth][slot]
    if before & ~digits:
        bench.descent.rows[depth][slot] = before & digits
        bench.changed |= 1 << slot
        bench.is_broken = bench.is_broken or not before & digits


@kernel
def _require(bench: Bench, depth: int, scope: int, digits: int) -> None:
    """Each of some digits is in one of some cells."""
    once = twice = 0
    for slot in bits(scope):
        twice |= once & bench.descent.rows[depth][slot]
        once |= bench.descent.rows[depth][slot]
    bench.is_broken = bench.is_broken or digits & ~once != 0
    for slot in bits(scope):
        alone = bench.descent.rows[depth][slot] & digits & ~twice
        if alone:
            _keep(bench, depth, slot, 0 if alone & alone - 1 else alone)


@kernel
def _meet(board: Board, bench: Bench, depth: int, part: int) -> None:
    demand = bench.parts[part]
    length, graph = word_of(board, demand, LENGTH), word_of(board, demand, GRAPH)
    if graph != NONE:
        for term in range(length):
            board.descent.rows[0][term] = bench.descent.rows[depth][bench.slots[part][term]]
        follow_graph(board, demand, 0, graph)
        for term in range(length):
            _keep(bench, depth, bench.slots[part][term], board.descent.rows[0][term])
    elif word_of(board, demand, KIND) >= DemandKind.CAGE:
        if bench.is_distinct[part] and board.size <= MOST_COMBINED:
            _combine(bench, depth, bench.scopes[part], word_of(board, demand, TOTAL))
        else:
            _bound(board, bench, depth, part)


@kernel
def _combine(bench: Bench, depth: int, scope: int, total: int) -> None:
    """Different digits with a total are one of a few sets."""
    vacant = offered = 0
    for slot in bits(scope):
        digits = bench.descent.rows[depth][slot]
        if digits & digits - 1:
            vacant, offered = vacant | 1 << slot, offered | digits
        else:
            total -= lowest(digits) + 1
    is_in_reach = 0 <= total < SUMS and popcount(vacant) <= MOST_COMBINED
    key, some, every = popcount(vacant) * SUMS + total if is_in_reach else 1, 0, -1
    for index in range(bench.set_starts[key], bench.set_starts[key + 1]):
        digits = bench.sets[index]
        fits = digits & ~offered == 0
        for slot in bits(vacant if fits else 0):
            fits = fits and bench.descent.rows[depth][slot] & digits != 0
        if fits:
            some, every = some | digits, every & digits
    if every < 0:
        bench.is_broken = True
        return
    rivals = -1
    for slot in bits(vacant):
        _keep(bench, depth, slot, some)
        rivals &= bench.descent.rivals[slot]
    for slot in bits(rivals if vacant else 0):
        _keep(bench, depth, slot, ~every)
    _require(bench, depth, vacant, every)


@kernel
def _bound(board: Board, bench: Bench, depth: int, part: int) -> None:
    demand = bench.parts[part]
    least = most = -word_of(board, demand, TOTAL)
    for term in range(word_of(board, demand, LENGTH)):
        slot, weight = bench.slots[part][term], weight_of(board, demand, term)
        low, high = _range_of(bench.descent.rows[depth][slot], weight)
        least, most = least + low, most + high
    for term in range(word_of(board, demand, LENGTH)):
        slot, weight, kept = bench.slots[part][term], weight_of(board, demand, term), 0
        low, high = _range_of(bench.descent.rows[depth][slot], weight)
        for digit in bits(bench.descent.rows[depth][slot]):
            kept |= int(least - low <= -weight * (digit + 1) <= most - high) << digit
        _keep(bench, depth, slot, kept)


@inline
def _range_of(digits: int, weight: int) -> tuple[int, int]:
    low, high = weight * (lowest(digits) + 1), weight * (highest(digits) + 1)
    return min(low, high), max(low, high)
