"""The compiled loop that makes candidates, and tries them against a request from the cheapest test up."""

from typing import Annotated

from strategies.jit import Byte, copy, entry, inline, kernel, record
from strategies.jit.stopwatch import now, out_of_time
from strategies.standard.board import Board, lay_out
from strategies.standard.climb import MOST_TECHNIQUES, Ascent, Outcome, Rungs, climb
from strategies.standard.dice import Seed
from strategies.standard.digging import Site, dig
from strategies.standard.findings import Findings
from strategies.standard.sifting import level_of
from strategies.standard.tables import NONE

from ..batch.pool import SLICE_MILLISECONDS

MOST_CANDIDATES = 512  # in a batch


@record
class Candidate:
    seed: Seed
    passed: bool
    givens: Annotated[list[Byte], 81]  # as text, like the solution
    solution: Annotated[list[Byte], 81]
    clues: int
    level: int  # NONE unless it was needed, like the rating
    er: int


@record
class Job:
    """A ladder that is not needed has no rungs."""

    site: Site
    most_clues: int
    wanted_levels: int  # a mask
    least_er: int
    technique_count: int
    techniques: Annotated[list[Byte], MOST_TECHNIQUES]  # positions in the chosen ladder
    for_levels: Rungs
    chosen: Rungs
    se: Rungs
    start: Board
    tally: Ascent
    candidates: Annotated[list[Candidate], MOST_CANDIDATES]


@entry
def try_some(job: Job, count: int, board: Board, found: Findings) -> int:
    """Work until the slice of time is up, and say how many candidates are done."""
    for row in range(count):
        if row and now(found.clock) >= SLICE_MILLISECONDS:
            return row
        candidate = job.candidates[row]
        copy(job.site.dice.seed, candidate.seed)
        candidate.passed = dig(job.site, job.most_clues) and _passes(job, board, found, candidate)
        if out_of_time(found.clock):
            candidate.passed = False
            return row + 1
        if candidate.passed:
            _write_down(job.site, candidate)
    return count


@kernel
def _passes(job: Job, board: Board, found: Findings, candidate: Candidate) -> bool:
    candidate.level = candidate.er = NONE
    if job.for_levels.count or job.chosen.count or job.se.count:
        lay_out(job.start, job.site.grid)
    if job.for_levels.count:
        _solves(job, job.for_levels, board, found)
        candidate.level = level_of(job.tally)
        if candidate.level != NONE and not job.wanted_levels >> candidate.level & 1:
            return False
    if job.chosen.count and not (_solves(job, job.chosen, board, found) and _used_techniques(job)):
        return False
    if job.se.count:
        if not _solves(job, job.se, board, found) or job.tally.er < job.least_er:
            return False
        candidate.er = job.tally.er or NONE
    return True


@kernel
def _solves(job: Job, ladder: Rungs, board: Board, found: Findings) -> bool:
    copy(board, job.start)
    climb(ladder, board, found, job.tally)
    return job.tally.outcome == Outcome.SOLVED


@inline
def _used_techniques(job: Job) -> bool:
    used = 0
    for index in range(job.technique_count):
        used += 1 if job.tally.uses[job.techniques[index]] else 0
    return used == job.technique_count


_ZERO, _DOT = ord("0"), ord(".")


@inline
def _write_down(site: Site, candidate: Candidate) -> None:
    candidate.clues = site.clues
    for cell in range(81):
        candidate.solution[cell] = _ZERO + site.solution.digits[cell]
        candidate.givens[cell] = _ZERO + site.solution.digits[cell] if site.grid.digits[cell] else _DOT
