"""One search from every candidate at once, to learn which few are worth a search of their own.

Each linked candidate carries two bit sets: the *sources* that, when ON, turn it ON, and those
that turn it OFF. A round pushes the sets along every weak and then every strong link. A source is
*refuted* when it turns one of its own rivals ON. Every chain and every useful cycle refutes
something, and its nodes are then reached both ways from that source; this marks them as *suspects*.
"""

from typing import Annotated

from ...jit import Bits256, Int16, bits, clear, inline, kernel, record, table
from ..board import Board, candidates, cells_with_candidates, rival, rivals
from ..tables import CONSTRAINTS, CONSTRAINTS_OF, DIGIT_OF
from .links import Links, Mode

BATCH = 256  # sources a pass; few positions have more candidates

_WHOLE_BATCH = table([(1 << BATCH) - 1], Bits256)
SOURCE = table((1 << index for index in range(BATCH)), Bits256)
EXHAUSTIVE = 1000


@record
class Survey:
    turned_on: Annotated[list[Bits256], 729]  # by a linked candidate's number
    turned_off: Annotated[list[Bits256], 729]
    rival_sources: Annotated[list[Bits256], 729]
    member_sources: Annotated[list[Bits256], CONSTRAINTS]
    sparing: Annotated[list[Bits256], CONSTRAINTS]  # the sources that leave some member alone
    source_count: int
    sources: Annotated[list[Int16], 729]  # every candidate, ascending
    source_index: Annotated[list[Int16], 729]
    loaded_batch: int
    end_counts: Annotated[list[int], 9]
    ends: Annotated[list[list[Int16]], 9, 81]
    weak_count: int
    weak_links: Annotated[list[list[Int16]], 729 * 28, 2]

    # The results. A number of strong links is 0 where there is no such chain.
    fewest_links: int
    refuted_in: Annotated[list[Int16], 729]  # the strong links of a candidate's shortest refutation
    suspect_in: Annotated[list[Int16], 729]  # no chain or cycle through it has fewer strong links
    may_hold: Annotated[list[bool], 729]  # by number: every rival is refuted
    may_cycle: Annotated[list[bool], 729]  # by number: it may lie on a cycle that removes something
    fruitful: Annotated[list[bool], CONSTRAINTS]


@kernel
def list_sources(survey: Survey, board: Board) -> None:
    """Prepare for surveys of this board."""
    count = 0
    for cell in bits(cells_with_candidates(board, 1, 9)):
        for digit in bits(candidates(board, cell)):
            survey.sources[count], survey.source_index[cell * 9 + digit] = cell * 9 + digit, count
            count += 1
    survey.source_count, survey.loaded_batch = count, -1


@kernel
def run_survey(survey: Survey, links: Links, most_links: int, beyond_first: int) -> bool:
    """Look for refutations of up to `most_links`, and at most `beyond_first` more than the shortest."""
    _list_weak_links(survey, links)
    clear(survey.refuted_in)
    clear(survey.suspect_in)
    survey.fewest_links = EXHAUSTIVE
    for number in range(links.linked_count):
        survey.may_hold[number], survey.may_cycle[number] = True, False
    for first in range(0, survey.source_count, BATCH):
        _start_batch(survey, links, first)
        refuted: Bits256 = 0
        used = 1
        while used <= min(most_links, survey.fewest_links + beyond_first):
            if used > 1:
                _follow_weak_links(survey)
            grew = _follow_strong_links(survey, links)
            refuted = _note_refutations(survey, links, first, used, refuted)
            if not grew:
                break
            used += 1
        _narrow_suspects(survey, links, refuted)
    return survey.fewest_links < EXHAUSTIVE


@kernel
def _list_weak_links(survey: Survey, links: Links) -> None:
    count = 0
    for number in range(links.linked_count):
        candidate = links.linked_candidates[number]
        for bit in bits(rivals(links.linked, candidate) & links.rival_mask):
            survey.weak_links[count][0] = number
            survey.weak_links[count][1] = links.number[rival(candidate, bit)]
            count += 1
    survey.weak_count = count


@kernel
def _start_batch(survey: Survey, links: Links, first: int) -> None:
    if survey.loaded_batch != first:
        survey.loaded_batch = first
        clear(survey.member_sources)
        for index in range(min(BATCH, survey.source_count - first)):
            for k in range(4):
                survey.member_sources[CONSTRAINTS_OF[survey.sources[first + index]][k]] |= SOURCE[index]
    for number in range(links.linked_count):
        near = _rivals_among_sources(survey, links.linked_candidates[number], links.mode)
        survey.turned_off[number] = survey.rival_sources[number] = near
        survey.turned_on[number] = 0


@inline
def _rivals_among_sources(survey: Survey, candidate: int, mode: int) -> Bits256:
    in_cell = survey.member_sources[CONSTRAINTS_OF[candidate][0]]
    in_houses: Bits256 = 0
    for k in range(1, 4):
        in_houses |= survey.member_sources[CONSTRAINTS_OF[candidate][k]]
    # Only the candidate itself is in both its cell and its houses.
    return in_houses & ~in_cell if mode == Mode.X else in_houses ^ in_cell


@kernel
def _follow_weak_links(survey: Survey) -> None:
    for index in range(survey.weak_count):
        link = survey.weak_links[index]
        survey.turned_off[link[1]] |= survey.turned_on[link[0]]


@kernel
def _follow_strong_links(survey: Survey, links: Links) -> bool:
    fresh: Bits256 = 0
    for index in range(links.pair_count):
        pair = links.pairs[index]
        for end in range(2):
            arriving = survey.turned_off[pair[1 - end]]
            fresh |= arriving & ~survey.turned_on[pair[end]]
            survey.turned_on[pair[end]] |= arriving
    return fresh != 0


@kernel
def _note_refutations(survey: Survey, links: Links, first: int, used: int, before: Bits256) -> Bits256:
    refuted: Bits256 = 0
    for number in range(links.linked_count):
        refuted |= survey.turned_on[number] & survey.rival_sources[number]
    if not refuted:
        return refuted
    survey.fewest_links = min(survey.fewest_links, used)
    for index in bits(refuted & ~before):
        survey.refuted_in[survey.sources[first + index]] = used
    for number in range(links.linked_count):
        candidate = links.linked_candidates[number]
        known = survey.suspect_in[candidate]
        suspect = survey.turned_on[number] & survey.turned_off[number] & refuted != 0
        survey.suspect_in[candidate] = used if suspect & ((known == 0) | (used < known)) else known
    return refuted


@kernel
def _narrow_suspects(survey: Survey, links: Links, refuted: Bits256) -> None:
    cyclic = refuted if not refuted or survey.source_count > BATCH else _removable_by_cycles(survey, links)
    for number in range(links.linked_count):
        survey.may_hold[number] &= survey.rival_sources[number] & ~refuted == 0
        survey.may_cycle[number] |= survey.turned_on[number] & survey.turned_off[number] & cyclic != 0


@kernel
def _removable_by_cycles(survey: Survey, links: Links) -> Bits256:
    """A cycle's victim turns ON two rivals of its own digit, each of which turns the other OFF."""
    clear(survey.end_counts)
    removable: Bits256 = 0
    for number in range(links.linked_count):
        victims = survey.turned_on[number] & survey.rival_sources[number]
        if not victims:
            continue
        candidate = links.linked_candidates[number]
        digit = DIGIT_OF[candidate]
        for index in range(survey.end_counts[digit]):
            other = survey.ends[digit][index]
            if survey.turned_off[other] & SOURCE[survey.source_index[candidate]]:
                removable |= victims & survey.turned_on[other] & survey.rival_sources[other]
        survey.ends[digit][survey.end_counts[digit]] = number
        survey.end_counts[digit] += 1
    return removable


@kernel
def mark_fruitful_constraints(survey: Survey, links: Links) -> None:
    """Find the constraints all of whose members, when ON, turn one same candidate OFF.

    An implication holds backwards too, so that candidate is a source that turns them all OFF.
    """
    _list_weak_links(survey, links)
    clear(survey.fruitful)
    for first in range(0, survey.source_count, BATCH):
        _start_batch(survey, links, first)
        while _follow_strong_links(survey, links):
            _follow_weak_links(survey)
        clear(survey.sparing)
        for index in range(survey.source_count):
            candidate = survey.sources[index]
            against = _rivals_among_sources(survey, candidate, Mode.XY)
            for bit in bits(rivals(links.linked, candidate)):
                against |= survey.turned_on[links.number[rival(candidate, bit)]]
            for k in range(4):
                survey.sparing[CONSTRAINTS_OF[candidate][k]] |= _WHOLE_BATCH[0] & ~against
        for constraint in range(CONSTRAINTS):
            survey.fruitful[constraint] |= survey.sparing[constraint] != _WHOLE_BATCH[0]
