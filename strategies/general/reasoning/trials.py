"""Suppositions: a dead end within a few steps, cases that agree, and a trial as the last resort."""

import contextlib
import ctypes
import functools
import operator
from collections.abc import Collection, Iterable, Iterator, Sequence

from ...jit import allocate
from ...levels import Level
from ...position import Position
from ...rules import Candidate, House
from ...step import Split, Step, Trial
from ...threads import per_thread
from . import climb, lengths
from .board import MOST_FINDINGS, NONE, Fault
from .lengths import STILL_THERE, Lengths
from .premises import Past, cut_split, cut_trial, replayed
from .reasoner import IDS, LAST_WAY, PATIENCE, reasoner

HASTE = 40  # the patience of the first rounds
LONGEST_DEAD_END = 4  # steps; a supposition with more consequences is a trial
MOST_CASES, LONGEST_CASE, LONGEST_SPLIT = 3, 4, 7
GLANCE = 40  # how many steps are followed in looking for those short ones
MOST_CUTS = 8  # how many suppositions are cut down, to see whether they are short enough
TRIAL_COST = 60  # in steps, for having to make a trial at all
ENOUGH_GAIN = 300  # that of filling in some eight cells; see `lengths.openness`

_Round = tuple[Level, int]  # the hardest techniques to go on with, and their patience
_ROUNDS = ((Level.BEGINNER, HASTE), (Level.EXPERT, HASTE), (Level.EXPERT, PATIENCE))
_SHORT = (Level.ADVANCED, HASTE)
_Within = Collection[str] | None  # the techniques of the ladder, if there is one

_lengths = per_thread(lambda: allocate(Lengths))


class _Prober:
    """This follows one supposition after another from a position."""

    def __init__(self, position: Position, round_: _Round, most: int = MOST_FINDINGS) -> None:
        self._board, self._lengths = reasoner().board, _lengths()
        self._position, self._round, self._most = position, round_, most
        self._last, self._cell_count = LAST_WAY[round_[0]], len(position.digits)
        self._begin()
        climb.suppose(self._board, 0, 0, False, NONE, 0)
        self._openness = lengths.openness(self._board, self._cell_count)

    def _begin(self) -> None:
        reasoner().load(self._position)
        reasoner().derive()
        self._board.patience = self._round[1]
        climb.begin_trials(self._board, self._last)

    def length(self, supposed: Candidate) -> int | None:
        """Tell roughly how many steps it takes to refute a candidate, if they do."""
        cell, digit = supposed.cell, 1 << supposed.digit - 1
        climb.suppose(self._board, cell, digit, True, self._last, self._most)
        length = lengths.measure(self._board, self._lengths, self._cell_count, cell, digit)
        return None if length == NONE else length

    def refuted(self, candidates: Iterable[Candidate]) -> dict[Candidate, int]:
        """Return those that lead to a fault, with lengths. What follows from a harmless one is spared."""
        found, spared = {}, [0] * self._cell_count
        for each in candidates:
            if spared[each.cell] >> each.digit - 1 & 1:
                continue
            if (length := self.length(each)) is not None:
                found[each] = length
            elif self._board.finding_count < self._most:
                spared = list(map(operator.or_, spared, self._board.marks.placed[: self._cell_count]))
        return found

    def losses(self) -> bytes:
        """Tell for the last supposition how many steps it takes to remove each candidate."""
        count = self._cell_count * self._board.size
        return ctypes.string_at(self._lengths.of_loss, count)  # type: ignore[arg-type]

    def gain(self, doomed: Sequence[Candidate], survivor: Candidate | None = None) -> int:
        """Tell how much nearer to the solution the same techniques get without a candidate, or with one."""
        cell, digit = survivor or doomed[0]
        climb.suppose(self._board, cell, 1 << digit - 1, survivor is not None, self._last, MOST_FINDINGS)
        return self._openness - lengths.openness(self._board, self._cell_count)

    def followed(self, supposed: Candidate) -> Trial:
        """Return all the steps from a candidate, and their fault. It may be called after other searches."""
        self._begin()
        self.length(supposed)
        self._board.patience = PATIENCE
        steps, _ = _steps_of(self._position.place(supposed))
        return _as_trial(steps, self._position)


@contextlib.contextmanager
def _keeping_to(within: _Within) -> Iterator[None]:
    board = reasoner().board
    board.skipped = sum(1 << way for way, id_ in enumerate(IDS) if id_ not in (within or IDS))
    try:
        yield
    finally:
        board.patience, board.skipped = PATIENCE, 0


def is_solved_by(ids: Collection[str], position: Position) -> bool:
    """Tell whether some of the compiled techniques are enough to fill the grid."""
    own = reasoner()
    with own.stopwatch, _keeping_to(ids):
        own.load(position)
        own.derive()
        climb.climb(own.board, LAST_WAY[Level.EXPERT])
        return not own.board.marks.unfilled


def dead_ends(position: Position, within: _Within) -> list[Step]:
    """A candidate is false if it breaks a rule within a few steps. This gives the one that helps most."""
    with _keeping_to(within):
        prober = _Prober(position, _SHORT, GLANCE)
        found = [(n, each) for each, n in prober.refuted(position).items() if n <= LONGEST_DEAD_END + 3]
        ranked = sorted(found, key=lambda each: -prober.gain([each[1]]) / (2 + each[0]) ** 2)
        for _, supposed in ranked[:MOST_CUTS]:
            step = _refuting("dead-end", supposed, prober.followed(supposed), position)
            if step.trial and len(step.trial.steps) <= LONGEST_DEAD_END:
                return [step]
    return []


def case_splits(position: Position, within: _Within) -> list[Step]:
    """One of a cell's candidates is true, as is one of a digit's places in a house.

    So a candidate is false if each of two or three such cases removes it. This gives one such split.
    """
    import numpy as np

    size, splits = position.rules.size, list(_splits(position, MOST_CASES))
    with _keeping_to(within):
        prober, losses, found = _Prober(position, _SHORT, GLANCE), {}, []
        for case in dict.fromkeys(case for cases, _ in splits for case in cases):
            prober.length(case)
            losses[case] = np.frombuffer(prober.losses(), np.uint8)
        for cases, house in splits:
            each = np.array([losses[case] for case in cases], int)
            totals = np.where(each.max(axis=0) <= LONGEST_CASE + 1, each.sum(axis=0), STILL_THERE)
            for index in np.flatnonzero(totals <= LONGEST_SPLIT + 2).tolist():
                found.append((int(totals[index]), Candidate(index // size, index % size + 1), cases, house))
        gain = functools.cache(lambda doomed: prober.gain([doomed]))
        found.sort(key=lambda each: -gain(each[1]) / (2 + each[0]) ** 2)
        for _, doomed, cases, house in found[:MOST_CUTS]:
            if step := _agreeing(doomed, cases, house, prober, position):
                return [step]
    return []


def _splits(position: Position, most: int) -> Iterator[tuple[list[Candidate], House | None]]:
    for cell, digits in enumerate(position.candidates):
        if 1 < len(digits) <= most:
            yield [Candidate(cell, digit) for digit in sorted(digits)], None
    for house in position.rules.full_houses:
        for digit in position.rules.digits:
            if 1 < len(places := position.places(house, digit)) <= most:
                yield [Candidate(cell, digit) for cell in places], house


def _agreeing(
    doomed: Candidate, cases: Sequence[Candidate], house: House | None, prober: _Prober, position: Position
) -> Step | None:
    whole = Split(tuple((case, prober.followed(case).steps) for case in cases), house)
    split, _ = cut_split(whole, {doomed}, position, Past({}))
    counts = [len(steps) for _, steps in split.cases]
    if max(counts) > LONGEST_CASE or sum(counts) > LONGEST_SPLIT:
        return None
    cells = tuple(dict.fromkeys(cell for cell, _ in cases))
    houses = (house,) if house else ()
    step = Step("case-split", (), (doomed,), cells=cells, houses=houses, argument=split, position=position)
    return next(replayed([step], position))


def trials(position: Position, within: _Within) -> list[Step]:
    """A candidate from which sound steps lead to a contradiction is false. This gives just one.

    It is the one that gains most for its length. If no candidate falls so, its steps may be trials too.
    """
    with _keeping_to(within):
        step = _simple_trial(position, _ROUNDS) or _nested_trial(position)
    return [step] if step else []


def _simple_trial(position: Position, rounds: Sequence[_Round]) -> Step | None:
    """Harder techniques are tried only while no trial fills in a few cells."""
    refuted: dict[Candidate, tuple[int, _Prober]] = {}

    def gain_per_step(plan: tuple[int, list[Candidate]]) -> float:
        gain, doomed = plan
        return gain / sum(TRIAL_COST + refuted[each][0] for each in doomed)

    best = None
    for round_ in rounds:
        if best and round_[1] == PATIENCE:
            break
        prober = _Prober(position, round_)
        found = prober.refuted(each for each in position if each not in refuted)
        refuted |= {each: (length, prober) for each, length in found.items()}
        if refuted:
            plans = [(prober.gain(doomed, left), doomed) for doomed, left in _plans(refuted, position)]
            gain, best = max(plans, key=gain_per_step)
            if gain >= ENOUGH_GAIN * len(best):
                break
    if not best or reasoner().stopwatch.expired:
        return None
    supposed = min(best, key=lambda each: refuted[each][0])
    return _refuting("trial", supposed, refuted[supposed][1].followed(supposed), position)


def _plans(
    refuted: Collection[Candidate], position: Position
) -> Iterator[tuple[list[Candidate], Candidate | None]]:
    """Yield what to refute: one candidate, or all the rivals of another, which is then left."""
    yield from (([each], None) for each in refuted)
    for cases, _ in _splits(position, position.rules.size):
        if cases[2:] and len(left := [case for case in cases if case not in refuted]) == 1:
            yield [case for case in cases if case in refuted], left[0]


def _nested_trial(position: Position) -> Step | None:
    for supposed in sorted(position, key=lambda candidate: len(position.candidates[candidate.cell])):
        steps, reached = list[Step](), position.place(supposed)
        while not reasoner().stopwatch.expired:
            reasoner().load(reached)
            climb.climb(reasoner().board, LAST_WAY[Level.EXPERT])
            more, reached = _steps_of(reached)
            steps += more
            if reasoner().board.marks.fault:
                return _refuting("trial", supposed, _as_trial(steps, position), position)
            if not (inner := _simple_trial(reached, _ROUNDS[1:2])):
                break
            steps.append(inner)
            reached = reached.after(inner)
    return None


def _steps_of(position: Position) -> tuple[list[Step], Position]:
    """Return the steps of the kernel's last climb, and where they lead."""
    steps = []
    for index in range(reasoner().board.finding_count):
        steps.append(reasoner().step(index, position))
        position = position.after(steps[-1])
    return steps, position


def _as_trial(steps: Sequence[Step], position: Position) -> Trial:
    """Make a trial of some steps and the kernel's fault."""
    marks, trial = reasoner().board.marks, Trial(tuple(steps))
    if marks.fault == Fault.HOUSE:
        return trial._replace(house=position.rules.houses[marks.culprit], digit=marks.missing.bit_length())
    if marks.fault == Fault.DEMAND:
        return trial._replace(demand=reasoner().demands[marks.culprit])
    return trial._replace(cell=marks.culprit, digit=marks.missing.bit_length()) if marks.fault else trial


def _refuting(id_: str, supposed: Candidate, trial: Trial, position: Position) -> Step:
    trial, _ = cut_trial(supposed, trial, position, Past({}))
    step = Step(id_, (), (supposed,), cells=(supposed.cell,), trial=trial, position=position)
    return next(replayed([step], position))
