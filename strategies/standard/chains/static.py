"""Sudoku Explainer's cycles and forcing chains: single paths on an unchanging board."""

from typing import Annotated

from ...jit import Bits128, Int16, bits, clear, entry, inline, kernel, lowest, record, scratch, table
from ...scale import Er
from ..board import (
    Board,
    CellsByDigit,
    Options,
    candidates,
    cells_by_digit,
    cells_with,
    cells_with_candidates,
    include,
    rival,
    rivals,
)
from ..findings import ChainEvidence, Findings
from ..tables import CELL_OF, DIGIT_OF, NONE, ONLY, PEER_SET, CellSet
from .evidence import note_node, rely_on
from .links import NOBODY, Links, Mode, Tree, find_links, grow, strong_link, weak_link
from .ranking import (
    UNRANKED,
    XY_CHAIN,
    ChainKind,
    Ranking,
    begin_ranking,
    candidate_of,
    conclude,
    is_on,
    length_bonus,
    off,
    offer,
    on,
    propose_chain,
    rank_of,
    rank_to_beat,
    report,
)
from .survey import (
    Survey,
    advance,
    begin_survey,
    list_sources,
    one_holds,
    share_a_victim,
    turns_off,
    turns_on,
)

CYCLE, FORCING_CHAIN = 0, 1  # the variants

_BASE = table(
    [(Er.SE_CYCLE.value, Er.SE_FORCING_CHAIN.value), (Er.SE_CYCLE.value, 0), (XY_CHAIN, XY_CHAIN)]
)  # [mode][variant]
_OF_DIGIT = table((sum(1 << house * 9 + digit for house in range(9)) for digit in range(9)), Bits128)
LONGEST = 1458
_NAKED_TRIPLE = 6  # nodes; a cycle through so few bivalue cells lies in one house, as a naked subset


@record
class StaticSearch:
    survey: Survey
    links: Links
    tree: Tree
    ranking: Ranking
    variants: int
    barren: Annotated[list[CellSet], 9]  # each digit's cells, when they last had no chain in mode X
    to_beat: int  # a rank past that of the shortest chain, where only the best is wanted
    # In strong links, and 0 for none
    held_in: Annotated[list[Int16], 729]  # a candidate's shortest chain from OFF, less its first link
    cycles_in: Annotated[list[Int16], 729]  # no useful cycle through its ON node is shorter
    ends_cycle_in: Annotated[list[Int16], 729]  # nor is one of which it is an end


@record
class Sight:
    """This holds for each digit the cells that see an OFF node of a cycle, and those that see an ON node."""

    of: Annotated[list[list[CellSet]], 2, 9]


@entry
def static_chain(board: Board, found: Findings, search: StaticSearch) -> None:
    """A node that implies its own opposite is false: that is a *forcing chain*.

    In a *cycle* a node implies itself, so either all of the cycle's ON nodes hold or all of its OFF
    nodes do. A cell that sees a digit among each cannot hold it.
    """
    rank_static_chains(search, board, found.variants, found.limit > 1, found.in_turn)
    report(search.ranking, found)


@kernel
def rank_static_chains(search: StaticSearch, board: Board, variants: int, every: bool, in_turn: bool) -> None:
    search.variants = variants
    begin_ranking(search.ranking, every)
    list_sources(search.survey, board)
    if every:
        # Mode XY has every link, so if it finds nothing the others are spared.
        if _search_mode(search, board, Mode.XY):
            _search_mode(search, board, Mode.X)
            _search_mode(search, board, Mode.Y)
        return
    _search_mode(search, board, Mode.X)
    if not in_turn or _longest_useful(Mode.Y, search.ranking.best_rank) > _NAKED_TRIPLE:
        _search_mode(search, board, Mode.Y)
    _search_mode(search, board, Mode.XY)


@kernel
def _search_mode(search: StaticSearch, board: Board, mode: int) -> bool:
    survey, links, ranking = search.survey, search.links, search.ranking
    cycles = search.variants >> CYCLE & 1 != 0
    chains = mode != Mode.Y and search.variants >> FORCING_CHAIN & 1 != 0
    if not (cycles or chains) or not _longest_useful(mode, ranking.best_rank):
        return False
    among = _new_digits(search, board) if mode == Mode.X else _ring_cells(board) if mode == Mode.Y else -1
    if not among:
        return False
    find_links(links, board, mode, among)
    _run_survey(search, chains)
    if not survey.end_count:
        for digit in range(9 if mode == Mode.X else 0):
            search.barren[digit] = cells_with(board, digit)
        return False
    clear(search.cycles_in)
    if cycles:
        _bound_cycles(search)
    for index in range(survey.source_count):
        start = survey.sources[index]
        if search.cycles_in[start]:
            _find_cycles(search, board, start)
        if chains and survey.refuted_in[start]:
            _offer_chain(search, board, on(start), 2 * survey.refuted_in[start] + 2)
        if search.held_in[start]:
            _offer_chain(search, board, off(start), 2 * search.held_in[start] + 2)
    return True


@kernel
def _new_digits(search: StaticSearch, board: Board) -> Bits128:
    """Return the constraints of the digits that may have a chain of their own."""
    constraints: Bits128 = 0
    for digit in range(9):
        constraints |= _OF_DIGIT[digit] if cells_with(board, digit) != search.barren[digit] else 0
    return constraints


@kernel
def _ring_cells(board: Board) -> CellSet:
    """Return the bivalue cells that may lie on a cycle: each sees both of its digits in others of them."""
    cells = cells_with_candidates(board, 2, 2)
    having = cells_by_digit(board, scratch(CellsByDigit))
    before: CellSet = 0
    while cells != before:
        before = cells
        for cell in bits(before):
            pair, seen = candidates(board, cell), cells & PEER_SET[cell]
            is_linked = (seen & having.of[lowest(pair)] != 0) & (
                seen & having.of[lowest(pair & pair - 1)] != 0
            )
            cells ^= 0 if is_linked else ONLY[cell]
    return cells


@inline
def _run_survey(search: StaticSearch, chains: bool) -> None:
    """Go as far as a cycle could still win. No chain that could is longer."""
    survey, links = search.survey, search.links
    begin_survey(survey, links)
    clear(search.held_in)
    search.to_beat = search.ranking.best_rank
    while _rank(links.mode, CYCLE, 2 * survey.rounds + 2) < search.to_beat and advance(survey, links):
        if not chains or not survey.end_count:
            continue
        if not search.ranking.every:
            search.to_beat = min(search.to_beat, _rank(links.mode, FORCING_CHAIN, 2 * survey.rounds + 2) + 1)
        for index in range(survey.end_count):
            end = survey.ends[index]
            for k in range(4):
                partner = links.partners[end][k]
                if partner != NOBODY and turns_on(survey, partner, end) and not search.held_in[end]:
                    search.held_in[end] = survey.rounds


@kernel
def _bound_cycles(search: StaticSearch) -> None:
    """A useful cycle has two ends with the same digit and victim, of which exactly one holds."""
    survey, links = search.survey, search.links
    earlier, fewest = scratch(CellsByDigit), search.ends_cycle_in
    clear(earlier)
    for index in range(survey.end_count):
        end = survey.ends[index]
        fewest[end] = LONGEST
        for cell in bits(earlier.of[DIGIT_OF[end]]):
            other = cell * 9 + DIGIT_OF[end]
            is_pair = turns_off(survey, end, other) & share_a_victim(survey, end, other)
            if is_pair and one_holds(survey, links, end, other):
                way_back = 0 if PEER_SET[cell] & ONLY[CELL_OF[end]] else 1
                length = max(survey.end_in[end], survey.end_in[other]) + way_back
                fewest[end], fewest[other] = min(fewest[end], length), min(fewest[other], length)
        earlier.of[DIGIT_OF[end]] |= ONLY[CELL_OF[end]]
    for index in range(survey.end_count):
        end = survey.ends[index]
        if fewest[end] < LONGEST and _rank(links.mode, CYCLE, 2 * fewest[end]) < search.to_beat:
            _bound_equivalents(search, end, fewest[end])


@kernel
def _bound_equivalents(search: StaticSearch, end: int, fewest: int) -> None:
    """All ON nodes of a cycle imply each other."""
    for index in range(search.links.linked_count):
        start = search.links.linked_candidates[index]
        if turns_on(search.survey, start, end) & turns_on(search.survey, end, start):
            search.cycles_in[start] = min(search.cycles_in[start] or fewest, fewest)


@inline
def _rank(mode: int, variant: int, length: int) -> int:
    difficulty = _BASE[mode][variant] + length_bonus(length)
    # In floating point these sums from 6.6 fall just short of the same values from other bases (Q5).
    falls_short = _BASE[mode][variant] == Er.SE_FORCING_CHAIN and difficulty in (72, 74, 77, 79)
    return rank_of(2 * difficulty - (1 if falls_short else 0), length, 2 + mode)


@kernel
def _longest_useful(mode: int, to_beat: int) -> int:
    """Return the length of the longest cycle that beats a rank."""
    if to_beat == UNRANKED:
        return LONGEST
    length = 0
    while _rank(mode, CYCLE, length + 2) < to_beat:
        length += 2
    return length


@kernel
def _offer_chain(search: StaticSearch, board: Board, start: int, length: int) -> None:
    mode = search.links.mode
    rank = _rank(mode, FORCING_CHAIN, length)
    if rank < rank_to_beat(search.ranking, board, start ^ 1):
        difficulty = _BASE[mode][FORCING_CHAIN] + length_bonus(length)
        propose_chain(
            search.ranking, difficulty, FORCING_CHAIN, ChainKind.CHAIN, start, length
        ).chain.mode = mode
        conclude(search.ranking, board, start ^ 1, rank)


@kernel
def _index_of(tree: Tree, node: int) -> int:
    index = 0
    while tree.nodes[index] != node:
        index += 1
    return index


@kernel
def _find_cycles(search: StaticSearch, board: Board, start: int) -> None:
    """Close each path of the start's tree that ends next to one of the start's strong links."""
    tree, links = search.tree, search.links
    longest = _longest_useful(links.mode, min(search.to_beat, search.ranking.best_rank))
    if longest < max(2 * search.cycles_in[start], 4):
        return
    grow(tree, links, on(start), longest - 1)
    closing = scratch(Options)
    clear(closing)
    for k in range(4):
        if links.partners[start][k] != NOBODY:
            include(closing, links.partners[start][k])
    for index in range(1, tree.count):
        candidate = candidate_of(tree.nodes[index])
        for bit in bits(rivals(closing, candidate) & links.rival_mask & -(tree.nodes[index] & 1)):
            last = rival(candidate, bit)
            if not _on_path(tree, index, off(last)):
                _offer_cycle(search, board, index, last)


@kernel
def _on_path(tree: Tree, index: int, node: int) -> bool:
    while index and tree.nodes[index] != node:
        index = tree.parents[index]
    return index != 0


@kernel
def _offer_cycle(search: StaticSearch, board: Board, end: int, last: int) -> None:
    tree, mode = search.tree, search.links.mode
    length = tree.lengths[end] + 1
    difficulty = _BASE[mode][CYCLE] + length_bonus(length)
    finding = propose_chain(search.ranking, difficulty, CYCLE, ChainKind.CYCLE, tree.nodes[0], length)
    finding.chain.mode, finding.chain.conclusion = mode, tree.nodes[end] * 729 + last
    sight = scratch(Sight)
    clear(sight)
    node, index = off(last), end
    for _ in range(length):
        cell, digit = CELL_OF[candidate_of(node)], DIGIT_OF[candidate_of(node)]
        sight.of[node & 1][digit] |= PEER_SET[cell]
        finding.cells |= ONLY[cell]
        finding.digits |= 1 << digit
        node, index = tree.nodes[index], tree.parents[index]
    doomed: CellSet = 0
    for digit in bits(finding.digits):
        seeing_both = sight.of[0][digit] & sight.of[1][digit] & ~finding.cells  # not its own cells (Q6)
        finding.removed[digit] = seeing_both & cells_with(board, digit) if seeing_both else 0
        doomed |= finding.removed[digit]
    if doomed:
        offer(search.ranking, _rank(mode, CYCLE, length))


@kernel
def retrace(search: StaticSearch, chain: ChainEvidence) -> int:
    """Grow a chain's tree again, and give the index of the last node that the chain has in it.

    That is the end of a chain from OFF. A chain from ON, and a cycle, go on to one more OFF node.
    """
    tree = search.tree
    grow(tree, search.links, chain.premise, chain.length)
    if chain.kind == ChainKind.CYCLE:
        return _index_of(tree, chain.conclusion // 729)
    if is_on(chain.conclusion):
        return _index_of(tree, chain.conclusion)
    start, index = candidate_of(chain.premise), 1
    while True:
        link = weak_link(candidate_of(tree.nodes[index]), start)
        if is_on(tree.nodes[index]) and link != NONE and (link >= 81 or chain.mode != Mode.X):
            return index
        index += 1


@kernel
def describe_static_chain(search: StaticSearch, board: Board, chain: ChainEvidence) -> None:
    """Fill in the signature and supports that a nested search needs of an inner chain."""
    if search.links.mode != chain.mode:
        find_links(search.links, board, chain.mode)
    tree, index = search.tree, retrace(search, chain)
    if chain.kind == ChainKind.CYCLE:
        last = chain.conclusion % 729
        note_node(chain, off(last))
        rely_on(chain, weak_link(candidate_of(tree.nodes[index]), last))
        rely_on(chain, strong_link(search.links, last, candidate_of(chain.premise)))
    elif is_on(chain.premise):
        note_node(chain, chain.conclusion)
    note_node(chain, chain.premise)
    while index:
        node, parent = tree.nodes[index], candidate_of(tree.nodes[tree.parents[index]])
        note_node(chain, node)
        if is_on(node):
            rely_on(chain, strong_link(search.links, parent, candidate_of(node)))
        elif chain.kind == ChainKind.CYCLE:  # a weak link needs nothing, but is charged all the same (Q11)
            rely_on(chain, weak_link(parent, candidate_of(node)))
        index = tree.parents[index]
