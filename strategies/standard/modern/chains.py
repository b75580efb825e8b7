"""Alternating chains by their modern names: X-chains, XY-chains, AICs, loops and chains with sets.

If a node's being OFF turns another ON, one of the two holds, so every rival of both is false. The
shortest chain wins, then a loop, then the one with fewest cells. `proofs.groups` reads a chain back.
"""

from ...jit import entry, inline, kernel, popcount, record
from ..board import Board, candidates
from ..chains.ranking import ChainKind
from ..findings import Finding, Findings, propose, strike, wanted
from ..tables import NONE
from .almost_locked import Sets, list_sets
from .nodes import FIRST_GROUP, NODES, Reach, Web, find_strong_links, find_weak_links, link_sets
from .shortlist import Shortlist, begin, cost_to_beat, offer, publish
from .trees import LinkTree, grow

LOOP, OPEN = 0, 1
OPEN_COST = 18 * NODES  # more than the cells of any chain
LINK_COST = 2 * OPEN_COST


@record
class ChainSearch:
    web: Web
    tree: LinkTree
    sets: Sets
    shortlist: Shortlist


@entry
def x_chain(board: Board, found: Findings, search: ChainSearch) -> None:
    """This is a chain of one digit, whose strong links are its two places in a house."""
    _find_chains(board, found, search, Reach.ONE_DIGIT, 2)


@entry
def xy_chain(board: Board, found: Findings, search: ChainSearch) -> None:
    """This is a chain of three or more cells with two candidates each, with the same digit at both ends."""
    _find_chains(board, found, search, Reach.BIVALUE, 3)


@entry
def grouped_chain(board: Board, found: Findings, search: ChainSearch) -> None:
    """This is any chain (an AIC). If its ends are rivals it is a loop, and any weak link may be the ends."""
    _find_chains(board, found, search, Reach.GROUPED, 2)


@entry
def als_aic(board: Board, found: Findings, search: ChainSearch) -> None:
    """This AIC may also pass through almost locked sets: one that loses a digit holds all its others."""
    _find_chains(board, found, search, Reach.SETS, 2)


@entry
def regrow(board: Board, search: ChainSearch, reach: int, start: int) -> None:
    """Repeat one search, so that `proofs.groups` can read it."""
    _weave(search, board, reach)
    grow(search.tree, search.web, start, NODES)


@kernel
def _weave(search: ChainSearch, board: Board, reach: int) -> None:
    find_strong_links(search.web, board, reach)
    if reach == Reach.SETS:
        list_sets(search.sets, board)
        link_sets(search.web, search.sets)
    find_weak_links(search.web, board, reach)


@kernel
def _find_chains(board: Board, found: Findings, search: ChainSearch, reach: int, fewest_links: int) -> None:
    web, tree = search.web, search.tree
    opens = reach != Reach.GROUPED or wanted(found, OPEN)
    loops = reach == Reach.GROUPED and wanted(found, LOOP)
    _weave(search, board, reach)
    begin(search.shortlist)
    for index in range(web.start_count):
        start = web.starts[index]
        grow(tree, web, start, cost_to_beat(found) // LINK_COST)
        for link in range(tree.count):
            end = tree.ons[link]
            if tree.depths[link] < fewest_links or (reach < Reach.GROUPED and start % 9 != end % 9):
                continue
            if loops and _are_rivals(web, end, start) and _is_simple(tree, link):
                _offer_loop(board, found, search, link, start)
            if opens and _share_a_rival(web, board, start, end):
                finding = _propose(found, tree, link, start, reach, ChainKind.ALTERNATING)
                _strike_rivals(finding, board, web, start, end)
                offer(search.shortlist, found, _cost(search, link) + OPEN_COST)
    publish(search.shortlist, found)


@kernel
def _offer_loop(board: Board, found: Findings, search: ChainSearch, last: int, start: int) -> None:
    tree, link, following = search.tree, last, start
    finding = _propose(found, tree, last, start, Reach.GROUPED, ChainKind.CYCLE)
    while link != NONE:
        _strike_rivals(finding, board, search.web, tree.ons[link], following)
        link, following = tree.parents[link], tree.offs[link]
    offer(search.shortlist, found, _cost(search, last))


@kernel
def _propose(found: Findings, tree: LinkTree, link: int, start: int, reach: int, kind: int) -> Finding:
    finding = propose(found, 0, OPEN if reach == Reach.GROUPED and kind == ChainKind.ALTERNATING else 0)
    chain = finding.chain
    chain.kind, chain.mode, chain.length = kind, reach, 2 * tree.depths[link]
    chain.premise, chain.conclusion = start, tree.ons[link]
    return finding


@kernel
def _cost(search: ChainSearch, link: int) -> int:
    tree, nodes, cost = search.tree, search.web.nodes, 0
    while link != NONE:
        cost += LINK_COST + popcount(nodes[tree.offs[link]].cells) + popcount(nodes[tree.ons[link]].cells)
        link = tree.parents[link]
    return cost


@kernel
def _is_simple(tree: LinkTree, link: int) -> bool:
    """Tell whether no node is both OFF and ON along a path."""
    while link != NONE:
        earlier = tree.parents[link]
        while earlier != NONE:
            if tree.offs[earlier] == tree.ons[link] or tree.ons[earlier] == tree.offs[link]:
                return False
            earlier = tree.parents[earlier]
        link = tree.parents[link]
    return True


@inline
def _are_rivals(web: Web, first: int, second: int) -> bool:
    if first % 9 == second % 9:
        return not web.nodes[second].cells & ~web.nodes[first].seen
    return first < FIRST_GROUP and first // 9 == second // 9


@inline
def _sees_in_cell(web: Web, node: int, single: int) -> bool:
    """Tell whether a node rules its digit out of another node's one cell."""
    return single < FIRST_GROUP and web.nodes[node].seen & web.nodes[single].cells != 0


@inline
def _share_a_rival(web: Web, board: Board, first: int, second: int) -> bool:
    if first % 9 == second % 9:
        return web.nodes[first].seen & web.nodes[second].seen != 0 or first == second
    if first < FIRST_GROUP and first // 9 == second // 9:
        return popcount(candidates(board, first // 9)) > 2
    return _sees_in_cell(web, first, second) or _sees_in_cell(web, second, first)


@kernel
def _strike_rivals(finding: Finding, board: Board, web: Web, first: int, second: int) -> None:
    """Remove what clashes with both of two nodes."""
    if first < FIRST_GROUP and first // 9 == second // 9:
        strike(finding, board, first // 9, ~(1 << first % 9 | 1 << second % 9))
    if first % 9 == second % 9:
        finding.removed[first % 9] |= web.nodes[first].seen & web.nodes[second].seen
        return
    if _sees_in_cell(web, first, second):
        finding.removed[first % 9] |= web.nodes[second].cells
    if _sees_in_cell(web, second, first):
        finding.removed[second % 9] |= web.nodes[first].cells
