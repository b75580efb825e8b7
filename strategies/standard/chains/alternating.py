"""The classic ladder's forcing chain, for batches. `link_graph` finds the same one with networkx."""

from ...jit import bits, entry, kernel, record
from ..board import Board
from ..findings import Findings, accept_ranked, propose
from ..tables import CELL_OF, DIGIT_OF, ONLY
from .links import Links, Mode, find_links
from .ranking import ChainKind, off, on
from .survey import WIDTH, Survey, advance, begin_survey, list_sources, one_holds, share_a_victim, victims


@record
class AlternatingSearch:
    survey: Survey
    links: Links


@entry
def forcing_chain(board: Board, found: Findings, search: AlternatingSearch) -> None:
    """If a being OFF turns b ON, one of the two holds, so every rival of both is false.

    Of the shortest such chains, this takes the one that removes most, and then the lowest (a, b).
    """
    survey, links = search.survey, search.links
    list_sources(survey, board)
    find_links(links, board, Mode.XY)
    begin_survey(survey, links)
    while not survey.end_count:
        if not advance(survey, links):
            return
    for index in range(survey.end_count):
        for other in range(index + 1):
            first = min(survey.ends[index], survey.ends[other])
            last = max(survey.ends[index], survey.ends[other])
            if share_a_victim(survey, first, last) and one_holds(survey, links, first, last):
                _report(found, survey, first, last)


@kernel
def _report(found: Findings, survey: Survey, first: int, last: int) -> None:
    finding, removals = propose(found), 0
    for number in range(survey.sweep_count):
        for index in bits(victims(survey.sweeps[number], first) & victims(survey.sweeps[number], last)):
            victim = survey.sources[number * WIDTH + index]
            finding.removed[DIGIT_OF[victim]] |= ONLY[CELL_OF[victim]]
            removals += 1
    chain = finding.chain
    chain.kind, chain.mode, chain.length = ChainKind.ALTERNATING, Mode.XY, 2 * survey.rounds
    chain.premise, chain.conclusion = off(first), on(last)
    accept_ranked(found, (-removals * 729 + first) * 729 + last)
