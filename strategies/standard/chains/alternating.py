"""The classic ladder's forcing chain, for batches. `link_graph` finds the same one with networkx."""

from typing import Annotated

from ...jit import Int16, bits, entry, kernel, record
from ..board import Board, rival, rivals
from ..findings import Findings, accept_ranked, propose
from ..tables import CELL_OF, DIGIT_OF, NONE, ONLY
from .links import Links, Mode, Tree, find_links, grow, weak_link
from .ranking import Kind, candidate_of, off
from .survey import EXHAUSTIVE, Survey, list_sources, run_survey


@record
class AlternatingSearch:
    survey: Survey
    links: Links
    tree: Tree
    targets: Annotated[list[Int16], 28]


@entry
def forcing_chain(board: Board, found: Findings, search: AlternatingSearch) -> None:
    """If a being OFF turns b ON, one of the two holds, so every rival of both is false.

    Of the shortest such chains, this takes the one that removes most, and then the lowest (a, b).
    """
    survey = search.survey
    list_sources(survey, board)
    find_links(search.links, board, Mode.XY)
    if run_survey(survey, search.links, EXHAUSTIVE, 0):
        for number in range(search.links.linked_count):
            first = search.links.linked_candidates[number]
            if survey.suspect_in[first] == survey.fewest_links:
                _find_chains_from(board, found, search, first)


@kernel
def _find_chains_from(board: Board, found: Findings, search: AlternatingSearch, first: int) -> None:
    tree, length, count = search.tree, 2 * search.survey.fewest_links, 0
    for bit in bits(rivals(board.options, first)):
        target = search.targets[count] = rival(first, bit)
        count += 1 if search.survey.refuted_in[target] == search.survey.fewest_links else 0
    if not count:
        return
    grow(tree, board, search.links, off(first), length)
    index = tree.count - 1
    while tree.lengths[index] == length:
        last, doomed = candidate_of(tree.nodes[index]), 0
        for target in range(count):
            doomed |= (1 if weak_link(search.targets[target], last) != NONE else 0) << target
        if doomed and first <= last:
            finding, removals = propose(found), 0
            for target in bits(doomed):
                finding.removed[DIGIT_OF[search.targets[target]]] |= ONLY[CELL_OF[search.targets[target]]]
                removals += 1
            chain = finding.chain
            chain.kind, chain.mode, chain.length = Kind.ALTERNATING, Mode.XY, length
            chain.premise, chain.conclusion = off(first), tree.nodes[index]
            accept_ranked(found, (-removals * 729 + first) * 729 + last)
        index -= 1
