"""Trial-and-error depth: how deep assumptions must be nested for singles to solve a puzzle."""

from typing import Annotated

from ...jit import Int16, Int32, bits, clear, entry, kernel, popcount, record
from ...jit.stopwatch import Clock, out_of_time
from ..tables import CONSTRAINTS, CONSTRAINTS_OF
from .packed import PackedBoard, assume, count_candidates, delete, is_full, members, settle, start_from
from .sample import BEYOND_DEPTH_ONE, Sample, Solution
from .trials import Trials, close_by_trials


@record
class Agenda:
    """This holds the candidates of a board that have not been tried since it last changed."""

    count: int
    untried: Annotated[list[Int32], 729]  # each under its priority, in the bits from 10 up
    tries: Annotated[list[Int16], 729]  # how often each has been
    tensions: Annotated[list[Int16], CONSTRAINTS]
    current: int


@record
class DepthSearch:
    boards: Annotated[list[PackedBoard], 82]  # the puzzle, and each assumption within the last
    trials: Trials
    agendas: Annotated[list[Agenda], 82]


@entry
def measure_te(sample: Sample, clock: Clock, search: DepthSearch) -> None:
    start_from(search.boards[0], sample.grid)
    sample.value = 0
    while not is_full(search.boards[0]) and not out_of_time(clock):
        sample.value += 1
        close_to_depth(search, sample.solution, sample.value, clock)


@entry
def measure_resistance(sample: Sample, clock: Clock, search: DepthSearch) -> None:
    """Estimate difficulty quickly: the rounds that trials take, or else the candidates that they leave."""
    start_from(search.boards[0], sample.grid)
    search.trials.rounds = 0
    close_by_trials(search.trials, search.boards[0], sample.solution)
    left = count_candidates(search.boards[0])
    sample.value = BEYOND_DEPTH_ONE + left if left else search.trials.rounds


@kernel
def close_to_depth(search: DepthSearch, solution: Solution, depth: int, clock: Clock) -> None:
    """Delete from the first board all that trials nested `depth` deep can."""
    trials, level = search.trials, 0
    stands = close_by_trials(trials, search.boards[0], solution)
    if depth > 1:
        begin(search.agendas[0], search.boards[0], solution)
    while not out_of_time(clock):
        board, agenda = search.boards[level], search.agendas[level]
        if stands and level < depth - 1 and take_next(agenda):
            level += 1
            trial = search.boards[level]
            stands = assume(trial, board, agenda.current) and close_by_trials(trials, trial, trials.unknown)
            if stands and level < depth - 1:
                begin(search.agendas[level], trial, trials.unknown)
        elif level == 0:
            return
        elif stands:
            level -= 1
        else:
            level -= 1
            board, agenda = search.boards[level], search.agendas[level]
            known = trials.unknown if level else solution
            delete(board, agenda.current)
            stands = settle(board) and close_by_trials(trials, board, known)
            renew(agenda, board, known)


@kernel
def begin(agenda: Agenda, board: PackedBoard, solution: Solution) -> None:
    clear(agenda.tries)
    renew(agenda, board, solution)


@kernel
def renew(agenda: Agenda, board: PackedBoard, solution: Solution) -> None:
    """Those least often tried come first, then those whose rivals are in the tightest constraints."""
    clear(agenda.tensions)
    agenda.count = 0
    for cell in range(81):
        for digit in bits(members(board, cell)):
            candidate, tightness = cell * 9 + digit, 0
            for k in range(4):
                tightness += 64 >> popcount(members(board, CONSTRAINTS_OF[candidate][k]))
            for k in range(4):
                agenda.tensions[CONSTRAINTS_OF[candidate][k]] += tightness
            agenda.untried[agenda.count] = candidate
            agenda.count += 0 if digit + 1 == solution.digits[cell] else 1
    for index in range(agenda.count):
        candidate, tension = agenda.untried[index], 0
        for k in range(4):
            tension += agenda.tensions[CONSTRAINTS_OF[candidate][k]]
        agenda.untried[index] |= (255 - min(agenda.tries[candidate], 255) << 12 | tension + 1) << 10


@kernel
def take_next(agenda: Agenda) -> bool:
    """Choose the `current` candidate. False if all have been tried."""
    best = 0
    for index in range(agenda.count):
        best = max(best, agenda.untried[index] << 10 | index)
    if best:
        agenda.count -= 1
        agenda.untried[best & 1023], agenda.current = agenda.untried[agenda.count], best >> 10 & 1023
        agenda.tries[agenda.current] += 1
    return best != 0
