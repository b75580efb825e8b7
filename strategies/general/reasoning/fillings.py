"""Ways to fill one demand's cells with their candidates, such that cells which must differ do."""

from ...jit import bits, inline, kernel, lowest, popcount
from ..tables import STATE, STATE_BITS, highest
from .board import (
    DEMAND_WORDS,
    GRAPH,
    KIND,
    LENGTH,
    LONGEST_REMEMBERED,
    MEMORIES,
    MOST_DEMANDS,
    NONE,
    START,
    TOTAL,
    Board,
    DemandKind,
    are_apart,
    values_at,
)
from .descent import FOUND, GAVE_UP, IMPOSSIBLE, backtracked, branch, note_filling, try_next

HASH_MASK = (1 << 24) - 1


@inline
def word_of(board: Board, demand: int, word: int) -> int:
    return board.demands[demand * DEMAND_WORDS + word]


@inline
def cell_of(board: Board, demand: int, term: int) -> int:
    return board.terms[word_of(board, demand, START) + 2 * term]


@inline
def weight_of(board: Board, demand: int, term: int) -> int:
    return board.terms[word_of(board, demand, START) + 2 * term + 1]


@kernel
def recall(board: Board, demand: int) -> int:
    """Return the index of a demand's memory for its present candidates. It is blank if they are new."""
    length, index = word_of(board, demand, LENGTH), demand
    key = (board.edition * 1024 + board.patience) * MOST_DEMANDS + demand
    for term in range(length):
        mixed = (index * 1_000_003 + values_at(board, cell_of(board, demand, term))) * 40_503
        index = mixed >> 7 & HASH_MASK
    memory = board.memories[index % MEMORIES]
    is_same = memory.key == key and length <= LONGEST_REMEMBERED
    for term in range(min(length, LONGEST_REMEMBERED)):
        values = values_at(board, cell_of(board, demand, term))
        is_same, memory.values[term] = is_same and memory.values[term] == values, values
    if not is_same:
        memory.key, memory.has_kept, memory.tested, memory.required = key, False, 0, 0
    return index % MEMORIES


@kernel
def take_up(board: Board, demand: int) -> None:
    """Read its cells into `whole`, and part them into cliques: of one weight, and all different."""
    board.clique_count = 0
    for term in range(word_of(board, demand, LENGTH)):
        cell, rivals = cell_of(board, demand, term), 0
        for other in range(word_of(board, demand, LENGTH)):
            rivals |= int(are_apart(board, cell, cell_of(board, demand, other))) << other
        board.descent.whole[term], board.descent.rivals[term] = values_at(board, cell), rivals
        clique = 0
        while clique < board.clique_count and (
            board.cliques[clique] & ~rivals
            or weight_of(board, demand, lowest(board.cliques[clique])) != weight_of(board, demand, term)
        ):
            clique += 1
        if clique == board.clique_count:
            board.cliques[clique] = 0
            board.clique_count += 1
        board.cliques[clique] |= 1 << term


@inline
def start_over(board: Board, demand: int, allowed: int) -> None:
    for term in range(word_of(board, demand, LENGTH)):
        board.descent.rows[0][term] = board.descent.whole[term] & allowed


@kernel
def range_of(board: Board, demand: int, depth: int, terms: int) -> tuple[int, int]:
    """Return the least and the most that some terms can add up to.

    A clique needs as many digits as it has cells.
    """
    least = most = 0
    for clique in range(board.clique_count):
        low = high = fixed = lows = count = 0
        for term in bits(board.cliques[clique] & terms):
            digits = board.descent.rows[depth][term]
            if digits & digits - 1:
                low, high = low + lowest(digits) + 1, high + highest(digits) + 1
                lows, count = lows | digits, count + 1
            else:
                fixed += highest(digits) + 1
        highs, smallest, largest = lows, 0, 0
        for _ in range(min(count, popcount(lows))):
            smallest, largest = smallest + lowest(lows) + 1, largest + highest(highs) + 1
            lows, highs = lows & lows - 1, highs ^ 1 << highest(highs)
        weight = weight_of(board, demand, lowest(board.cliques[clique]))
        low, high = weight * (fixed + max(low, smallest)), weight * (fixed + min(high, largest))
        least, most = least + (low if weight > 0 else high), most + (high if weight > 0 else low)
    return least, most


@kernel
def fill(board: Board, demand: int) -> int:
    """Look for a filling within the first row, and add its digits to `used`."""
    length, depth, patience = word_of(board, demand, LENGTH), 0, board.patience
    is_possible = _narrow(board, demand, 0)
    while True:
        if is_possible:
            if not branch(board.descent, length, depth):
                note_filling(board.descent, length, depth)
                return FOUND
            depth += 1
        depth, patience = backtracked(board.descent, depth), patience - 1
        if not depth or patience < 0:
            return GAVE_UP if depth else IMPOSSIBLE
        try_next(board.descent, length, depth, True)
        is_possible = _narrow(board, demand, depth)


@kernel
def _narrow(board: Board, demand: int, depth: int) -> bool:
    """Return False if a row plainly has no filling. If it has one digit a cell, that is exact."""
    graph = word_of(board, demand, GRAPH)
    if not _keep_apart(board, demand, depth):
        return False
    if word_of(board, demand, KIND) >= DemandKind.CAGE:
        least, most = range_of(board, demand, depth, -1)
        return least <= word_of(board, demand, TOTAL) <= most
    while graph != NONE and follow_graph(board, demand, depth, graph):
        if not _keep_apart(board, demand, depth):
            return False
    return True


@kernel
def _keep_apart(board: Board, demand: int, depth: int) -> bool:
    unseen = (1 << word_of(board, demand, LENGTH)) - 1
    while unseen:
        term = lowest(unseen)
        unseen &= unseen - 1
        digits = board.descent.rows[depth][term]
        if not digits:
            return False
        for other in bits(0 if digits & digits - 1 else board.descent.rivals[term]):
            if board.descent.rows[depth][other] & digits:
                board.descent.rows[depth][other] ^= digits
                unseen |= 1 << other
    for clique in range(board.clique_count):
        digits = 0
        for term in bits(board.cliques[clique]):
            digits |= board.descent.rows[depth][term]
        if popcount(digits) < popcount(board.cliques[clique]):
            return False
    return True


@kernel
def follow_graph(board: Board, demand: int, depth: int, graph: int) -> bool:
    """Keep the digits that lie on some path from the start to the end. True if any is lost."""
    board.stamp += 1
    board.reached[0] = board.leads_on[1] = stamp = board.stamp
    length, row, has_lost = word_of(board, demand, LENGTH), board.descent.rows[depth], False
    for term in range(length):
        for index in range(graph + board.graphs[graph + term], graph + board.graphs[graph + term + 1]):
            edge = board.graphs[index]
            if board.reached[edge & STATE] == stamp and edge >> 2 * STATE_BITS & row[term]:
                board.reached[edge >> STATE_BITS & STATE] = stamp
    for term in range(length - 1, -1, -1):
        kept = 0
        for index in range(graph + board.graphs[graph + term], graph + board.graphs[graph + term + 1]):
            edge = board.graphs[index]
            digits = edge >> 2 * STATE_BITS & row[term]
            leads_on = board.leads_on[edge >> STATE_BITS & STATE] == stamp
            if digits and leads_on and board.reached[edge & STATE] == stamp:
                board.leads_on[edge & STATE] = stamp
                kept |= digits
        has_lost |= kept != row[term]
        row[term] = kept
    return has_lost
