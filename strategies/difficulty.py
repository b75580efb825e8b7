"""How hard a variant's solution is, from the kind and the size of its steps; and which step breaks in.

The scale continues Sudoku Explainer's, so that a standard puzzle's difficulty is its rating.
"""

import itertools
import math
from collections.abc import Sequence

from .catalogue import TECHNIQUES
from .levels import Level
from .position import Position
from .rules import Candidate
from .step import Count, Joint, Sameness, Split, Step

# For a step of the least size. A technique that is not listed has its SE rating.
_COSTS = {
    "hidden-single": 1.5,
    "no-repeat": 1.5,
    "naked-single": 1.8,
    "thermometer-bounds": 1.8,
    "simple-clue": 1.8,
    "cage-combination": 1.8,
    "arrow-bounds": 2.0,
    "sum-bounds": 2.0,
    "innies-outies": 2.4,
    "required-digit": 2.8,
    "clue-filling": 2.9,
    "shared-peer": 3.4,
    "leftovers": 3.7,
    "wide-innies-outies": 3.9,
    "naked-set": 5.0,
    "hidden-set": 5.4,
    "large-fish": 5.4,
    "digit-classes": 4.0,
    "whole-clue": 4.0,
    "same-digit": 4.4,
    "counting": 4.4,
    "set-equivalence": 4.8,
    "clue-pair": 4.6,
    "clue-trio": 5.2,
    "forcing-chain": 5.6,
    "dead-end": 6.0,
    "case-split": 6.2,
    "wide-rule": 6.4,
    "trial": 6.4,
}
_IN_BOXES = 1.0
_FOR_NUMBER = 0.04  # each time that the number of steps of the highest cost doubles, below hardcore
_FOR_SIZE = 0.25  # each time that a step's size doubles
_SOFTNESS = 0.3  # each time that the number of the hardest steps doubles, in a hardcore puzzle


def difficulty_of(steps: Sequence[Step]) -> float:
    """Rate a whole solution: the cost of its hardest step, and more for each that comes near it.

    Below hardcore, it is the cost of the easiest techniques that suffice, whichever the ladder took.
    """
    if all(TECHNIQUES[step.technique].level is not Level.HARDCORE for step in steps):
        least = _least_cost(steps[0].before)
        return least + _FOR_NUMBER * math.log2(1 + sum(_cost_of(step.technique) >= least for step in steps))
    costs = (_cost_of(step.technique) + _FOR_SIZE * math.log2(max(1, _size_of(step))) for step in steps)
    return _SOFTNESS * math.log2(sum(2 ** (cost / _SOFTNESS) for cost in costs))


def _cost_of(id_: str) -> float:
    return _COSTS.get(id_) or TECHNIQUES[id_].er or _COSTS["forcing-chain"]


def _least_cost(start: Position) -> float:
    from .general.reasoning.reasoner import IDS
    from .general.reasoning.trials import is_solved_by

    costs = sorted({_cost_of(id_) for id_ in IDS})
    enough = (cost for cost in costs if is_solved_by([id_ for id_ in IDS if _cost_of(id_) <= cost], start))
    least = next(enough, costs[-1])
    return _IN_BOXES if least == costs[0] and _is_solved_in_boxes(start) else least


def _is_solved_in_boxes(position: Position) -> bool:
    """Tell whether it takes only hidden singles in boxes, which are the easiest to see."""
    boxes, before = position.rules.boxes, None
    while position != before:
        before = position
        for box, digit in itertools.product(boxes, position.rules.digits):
            if len(box.cells) == position.rules.size and len(places := position.places(box, digit)) == 1:
                position = position.place(Candidate(places[0], digit))
    return position.is_full


def break_in_of(steps: Sequence[Step]) -> Step:
    """Return the first step of the highest level. A single is the last choice."""
    return max(steps, key=rank_of)


def rank_of(step: Step) -> int:
    """Return the rank of a step's level. Singles and repeats are below all others."""
    technique = TECHNIQUES.get(step.technique)
    if technique and (technique.family == "single" or technique.id == "no-repeat"):
        return -1
    return (technique.level if technique else Level.HARDCORE).rank


def _size_of(step: Step) -> float:
    """Estimate how much has to be kept in mind, where 1 is little."""
    if step.trial:
        return 1 + sum(map(_size_of, step.trial.steps))
    match step.argument:
        case Split(cases):
            return sum(1 + len(steps) for _, steps in cases)
        case Joint() as joint:
            return sum(not step.before.digits[cell] for cell in joint.cells) / 3
        case Count(terms):
            return len(terms) / 4
        case Sameness(_, matches):
            return len(matches)
    return step.chain.length / 4 if step.chain else 1
