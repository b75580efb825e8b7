"""Choices between relations, and the truth of a relation, as relations of the plain kinds.

Both are deterministic automata, so they bring no free variable that would count a solution twice.
"""

import functools
import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from .layers import Step
from .relations import Allowed, AnyRelation, Automaton, Distinct, Linear, Nested, Relation, Test
from .rules import Cell

FEW_CELLS = 3  # up to here a choice is a table, which sees what its branches have in common
_LONGEST_SET = 4  # more cells that differ are read pair by pair

_KEPT = "kept"  # the state once some branch has held
Branches = tuple[tuple[Automaton, ...], ...]


def any_of(branches: Sequence[Sequence[AnyRelation]]) -> Relation | Nested:
    """Return the relation that all the relations of some branch hold.

    >>> any_of([[Linear((0, 1), 3)], [Linear((0,), 4), Linear((1,), 4)]]).rows(4)
    ((1, 2), (2, 1), (4, 4))
    """
    terms = [each for branch in branches for each in branch if isinstance(each, Relation | Nested)]
    if len(terms) < sum(map(len, branches)):
        raise ValueError("a rule of connectivity cannot be one of several choices")
    if any(isinstance(term, Nested) for term in terms):
        places = itertools.count()
        flags = [[Linear((next(places),), 1) for _ in branch] for branch in branches]
        return Nested(tuple(terms), cast("Relation", any_of(flags)))
    automaton = _in_turn(cast("Sequence[Sequence[Relation]]", branches))
    if len(cells := tuple(dict.fromkeys(automaton.cells))) > FEW_CELLS:
        return automaton
    return Allowed(cells, _test_of(replace(automaton, cells=tuple(map(cells.index, automaton.cells)))))


def truth_of(relation: Relation, flag: Cell) -> Automaton:
    """Return the relation that a flag is stored as 2 where another relation holds, and otherwise as 1."""
    parts = list(automata_of(relation)) if relation.cells else []
    own = parts[0] if len(parts) == 1 else _in_turn([[relation]])
    return Automaton((*own.cells, flag), (len(own.cells), own.start), _judging(own.step, own.end), _KEPT)


@functools.lru_cache(maxsize=1024)
def _judging(inner: Step, end: Hashable) -> Step:
    """The state is how many cells come before the flag, and the state of the relation that is judged."""
    accepts = Automaton((), None, inner, end).accepts

    def step(state: tuple[int, Hashable], digit: int) -> Hashable:
        left, own = state
        if left:
            return left - 1, None if own is None else inner(own, digit)
        return _KEPT if digit == 1 + (own is not None and accepts(own)) else None

    return step


@functools.lru_cache(maxsize=1024)
def _test_of(automaton: Automaton) -> Test:
    return lambda *digits: automaton.holds([digits[place] for place in automaton.cells])


def _in_turn(branches: Sequence[Sequence[Relation]]) -> Automaton:
    """Return one automaton that reads the cells of each relation of each branch, one after another."""
    possible = [branch for branch in branches if all(each.cells or each.holds([]) for each in branch)]
    parts = [[part for each in branch if each.cells for part in automata_of(each)] for branch in possible]
    if not all(parts) or not parts:
        cells = [cell for branch in branches for each in branch for cell in each.cells][:1]
        return Automaton(tuple(cells), _KEPT if parts else "broken", _staying, _KEPT)
    shapes = tuple(tuple(replace(part, cells=range(len(part.cells))) for part in branch) for branch in parts)
    cells = [cell for branch in parts for part in branch for cell in part.cells]
    return Automaton(tuple(cells), (0, parts[0][0].start), _choosing(shapes), _KEPT)


def _staying(state: Hashable, _: int) -> Hashable:
    return state


@functools.lru_cache(maxsize=1024)
def _choosing(branches: Branches) -> Step:
    """The state is a place, and that of the part which is read there: None if its branch has failed."""
    schedule = [
        (part, place == part.cells[-1], number == len(branch))
        for branch in branches
        for number, part in enumerate(branch, 1)
        for place in part.cells
    ]

    def step(state: Any, digit: int) -> Hashable:
        if state == _KEPT:
            return _KEPT
        place, own = state
        part, ends_part, is_last_part = schedule[place]
        own = None if own is None else part.step(own, digit)
        if not ends_part:
            return place + 1, own
        has_held = own is not None and part.accepts(own)
        if is_last_part and has_held:
            return _KEPT
        if place + 1 == len(schedule):
            return None
        return place + 1, schedule[place + 1][0].start if has_held or is_last_part else None

    return step


def automata_of(relation: Relation) -> Iterator[Automaton]:
    """Return automata that all hold exactly if a relation does. None of them starts in the state None."""
    cells = relation.cells
    match relation:
        case Distinct():
            groups = itertools.combinations(cells, 2) if len(cells) > _LONGEST_SET else [tuple(cells)]
            yield from (Distinct(group).automaton for group in groups)
        case Linear() | Allowed():
            yield relation.automaton
        case Automaton(start=None):
            yield replace(
                relation, start=(None,), step=_boxed(relation.step), end=_unboxed(replace(relation, cells=()))
            )
        case _:
            yield relation


@functools.lru_cache(maxsize=1024)
def _boxed(step: Step) -> Step:
    return lambda state, digit: None if (after := step(state[0], digit)) is None else (after,)


@functools.lru_cache(maxsize=1024)
def _unboxed(automaton: Automaton) -> Test:
    return lambda state: automaton.accepts(state[0])
