"""Positions to practise a technique on, and the verdict on an answer."""

import contextlib
import itertools
import random
import time
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from strategies import LADDERS, STANDARD, Candidate, Ladder, Position, Step, Technique
from strategies.catalogue import VARIANT_TECHNIQUES
from strategies.ladder import load_ladders

from ..formats.ladders import TEACHING
from ..generating.production import generate
from ..puzzles.kinds import Kind
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError, WorkbenchError
from ..tasks.equivalence.shuffling import shuffle
from ..tasks.proper import solution_of
from .lessons import example_of
from .paths import all_steps, walk_from

_Fact = tuple[Candidate, bool]  # and whether it holds

FRESH_SECONDS = 2  # for finding a new puzzle, before the lesson's example is disguised instead

# Where a technique of the variants turns up.
_KINDS = {
    "no-repeat": "6 anti-knight",
    "thermometer-bounds": "6 thermo",
    "cage-combination": "6 killer",
    "arrow-bounds": "6 arrow",
    "sum-bounds": "6 killer",
    "simple-clue": "6 kropki",
    "innies-outies": "6 killer",
    "required-digit": "6 killer",
    "clue-filling": "6 killer",
    "shared-peer": "9 diagonal",
    "leftovers": "9 jigsaw",
    "wide-innies-outies": "9 killer",
    "digit-classes": "6 thermo",
    "whole-clue": "6 kropki",
    "same-digit": "6 diagonal",
    "counting": "6 arrow",
    "set-equivalence": "6 arrow",
    "clue-pair": "6 thermo",
    "clue-trio": "6 thermo",
    "dead-end": "6 diagonal",
    "case-split": "6 diagonal",
    "wide-rule": "4 full-rank",
    "trial": "9 anti-knight",
}
# Their finders keep only the best instance for each candidate.
_COUNTLESS = ("chain", "argument", "als", "structure", "franken-fish", "mutant-fish")
# No position is at hand where nothing easier applies.
_OUT_OF_REACH = """
    direct-claiming nested-chain nested-multiple-chain nested-dynamic-chain doubly-nested-chain msls
    naked-set hidden-set large-fish
    """.split()


class Outcome(StrEnum):
    RIGHT = "right"
    INCOMPLETE = "incomplete"  # the technique gives all of it, and more
    UNFOUNDED = "unfounded"  # it is true, but the technique does not give it
    FALSE = "false"


class Assessment(NamedTuple):
    outcome: Outcome
    step: Step  # the instance that the answer comes closest to
    placements: list[Candidate]  # these two have what is missing, unfounded or false
    eliminations: list[Candidate]


def practicable(ladder: Ladder) -> dict[str, Technique]:
    """List the ladder's techniques by id, and then the other built-in ones."""
    listed = (t for each in (ladder, *LADDERS.values()) for t in (*each.techniques, *each.extras))
    return {technique.id: technique for technique in listed if technique.id not in _OUT_OF_REACH}


def ladders_with(technique: Technique, ladder: Ladder) -> list[Ladder]:
    """List those that have a technique, among the user's ladder and then the built-in ones."""
    is_extra = technique.id in VARIANT_TECHNIQUES
    every = (ladder, *TEACHING)
    return [each for each in every if technique in (each.extras if is_extra else each.techniques)]


def exercise_for(technique: Technique, ladder: Ladder, dice: random.Random) -> tuple[Puzzle, Position]:
    """Find a puzzle, and a position of it where the technique is the next step.

    What is easier is for the ladder to say or, if it lacks the technique, for a built-in one that has it.
    Raises `UnmetRequestError`.
    """
    ladders = ladders_with(technique, ladder)
    load_ladders(ladders[0])
    for puzzle in _new_puzzles(technique, ladders[0], dice):
        if positions := _uses(technique, ladders[0], puzzle.position):
            earlier_half = positions[: (len(positions) + 1) // 2]  # the last are all but solved
            return puzzle, dice.choice(earlier_half)
    if (example := example_of(technique)) and example.position:
        start = example.position
        if start.rules == STANDARD:
            start = shuffle(Puzzle.from_position(start), seed=dice.getrandbits(32)).position
        for each in ladders:
            for position in _uses(technique, each, start) or _uses(technique, each, example.position):
                return Puzzle(str(position), rules=position.rules), position
    raise UnmetRequestError(f"no position was found where {technique.id} is the next step; try again")


def _new_puzzles(technique: Technique, ladder: Ladder, dice: random.Random) -> Iterator[Puzzle]:
    order: dict[str, Any] = {"technique": technique.id, "ladder": ladder}
    deadline = None
    if technique.id in _KINDS:
        kind = Kind.parse(_KINDS[technique.id])
        order = {"size": kind.size, "variant": kind.variants, "level": technique.level}
    with contextlib.suppress(TimeoutError, WorkbenchError):
        made = generate(99, **order, seed=dice.getrandbits(64), max_seconds=FRESH_SECONDS, jobs=1)
        for each in made:
            yield each.puzzle
            deadline = deadline or time.monotonic() + FRESH_SECONDS
            if time.monotonic() > deadline:
                return


def _uses(technique: Technique, ladder: Ladder, position: Position) -> list[Position]:
    """Find the positions on the way to the solution where a technique is the next step."""
    steps = (
        step for step in walk_from(position, ladder, goes_beyond=False) if step.technique == technique.id
    )
    most = 1 if technique.family == "chain" else None  # the rest of the way may be long
    return [step.before for step in itertools.islice(steps, most)]


def judge(
    technique: Technique,
    position: Position,
    placements: Collection[Candidate],
    eliminations: Collection[Candidate],
) -> Assessment:
    """An answer is right if it is all that one instance does, or that several do.

    Of a step that places, the placements are enough. Where instances are countless, any effect is.
    An answer may also strike what its placements rule out. Raises `UnmetRequestError`.
    """
    if not (steps := all_steps(position, technique=technique, time_limit=None)):
        raise UnmetRequestError(f"{technique.id} does not apply in this position")
    answer = _facts(placements, eliminations)
    asked = [_facts(step.placements, () if step.placements else step.eliminations) for step in steps]
    shown = set().union(*(_facts(step.placements, step.eliminations) for step in steps))
    rivals = [each for each in eliminations if any(position.rules.are_rivals(each, p) for p in placements)]
    implied = _facts((), rivals)
    whole = [n for n, facts in enumerate(asked) if facts <= answer]
    closest = sorted(range(len(steps)), key=lambda n: (-len(asked[n] & answer), len(asked[n])))
    solution = solution_of(Puzzle.from_position(position))

    def assessment(outcome: Outcome, index: int, facts: Collection[_Fact] = ()) -> Assessment:
        placed, removed = (sorted(c for c, holds in facts if holds is wanted) for wanted in (True, False))
        return Assessment(outcome, steps[index], placed, removed)

    if false := {(c, holds) for c, holds in answer if (solution[c.cell] == c.digit) is not holds}:
        return assessment(Outcome.FALSE, closest[0], false)
    if unfounded := answer - shown - implied:
        return assessment(Outcome.UNFOUNDED, closest[0], unfounded)
    done = implied.union(*(_facts(steps[n].placements, steps[n].eliminations) for n in whole))
    if answer and (answer <= done or not {technique.family, technique.id}.isdisjoint(_COUNTLESS)):
        return assessment(Outcome.RIGHT, min(closest, key=lambda n: n not in whole))
    begun = next(n for n in closest if n not in whole)
    return assessment(Outcome.INCOMPLETE, begun, asked[begun] - answer)


def _facts(placements: Iterable[Candidate], eliminations: Iterable[Candidate]) -> set[_Fact]:
    return {(each, True) for each in placements} | {(each, False) for each in eliminations}
