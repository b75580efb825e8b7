"""The last resort: suppose a candidate, and solve on with the other techniques until something breaks."""

from collections.abc import Iterable, Iterator

from ...position import Position
from ...rules import Candidate
from ...step import Step, Trial
from ...technique import Level
from . import climb
from .board import NONE, Fault
from .reasoner import LAST_WAY, PATIENCE, Reasoner

HASTE = 40  # the patience of a first round of trials

_ROUNDS = ((Level.BEGINNER, HASTE), (Level.ADVANCED, HASTE), (Level.EXPERT, HASTE), (Level.EXPERT, PATIENCE))


def trials(reasoner: Reasoner, position: Position) -> Iterator[Step]:
    """A candidate from which sound steps lead to a contradiction is false. This gives just the quickest."""
    board = reasoner.board
    reasoner.load(position)
    reasoner.derive()
    try:
        for level, board.patience in _ROUNDS:
            number = reasoner.stopwatch.run(lambda last=LAST_WAY[level]: climb.best_trial(board, last))  # type: ignore[misc]
            if number != NONE:
                climb.suppose(board, number, LAST_WAY[level])
            if number != NONE and board.marks.fault:
                break
            reasoner.load(position)
        else:
            return
    finally:
        board.patience = PATIENCE
    supposed = Candidate(number // board.size, number % board.size + 1)
    trial = _told(reasoner, position.place(supposed))
    yield Step("trial", (), (supposed,), cells=(supposed.cell,), trial=trial, position=position)


def _told(reasoner: Reasoner, position: Position) -> Trial:
    """The steps of the kernel's last climb that its fault rests on."""
    marks, rules, taken = reasoner.board.marks, position.rules, []
    for index in range(reasoner.board.finding_count):
        step = reasoner.step(index, position)
        position = position.after(step)
        taken.append((step, position))
    if marks.fault == Fault.HOUSE:
        trial = Trial((), house=rules.houses[marks.culprit], digit=marks.missing.bit_length())
        needed = _among(rules.houses[marks.culprit].cells, [trial.digit])
    elif marks.fault == Fault.DEMAND:
        trial = Trial((), demand=reasoner.demands[marks.culprit])
        needed = _among(reasoner.demands[marks.culprit].cells, rules.digits)
    else:
        trial = Trial((), cell=marks.culprit, digit=marks.missing.bit_length())
        needed = _among(rules.cells if trial.digit else [marks.culprit], rules.digits)
    kept = []
    for step, after in reversed(taken):
        assert step.position
        changes = enumerate(zip(step.position.candidates, after.candidates, strict=True))
        lost = {Candidate(cell, d) for cell, (old, new) in changes if old is not new for d in old - new}
        if not needed.isdisjoint(lost):
            kept.append(step)
            needed |= _read_by(step, rules.digits)
    return trial._replace(steps=tuple(reversed(kept)))


def _read_by(step: Step, digits: range) -> set[Candidate]:
    """The candidates whose absence a step may rest on."""
    if step.demand:
        return _among(step.demand.cells, digits)
    if step.houses and not step.technique.startswith("naked"):
        return _among((cell for house in step.houses for cell in house.cells), step.digits)
    return _among(step.cells, digits)


def _among(cells: Iterable[int], digits: Iterable[int]) -> set[Candidate]:
    return {Candidate(cell, digit) for cell in cells for digit in digits}
