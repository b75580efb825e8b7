"""The small language in which a setter writes a rule that has no clue of its own."""

import functools
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..choices import any_of
from ..relations import Allowed, AnyRelation, Relation, Test, relations_in
from ..rules import Cell, Constraint, Rules
from .clue import CellOrder, Clue, Form, Frozen, spelling_of, tidied
from .counts import CountingCircles
from .machines import BREAK, Machine, machine_for
from .single_cells import CellMark
from .sum_lines import EqualSums

_TAGS = "abcdefghjkmnpqrstuwyz"


@dataclass(frozen=True)
class Pair(Clue):
    """Each digit and the next are one of some pairs. List the pairs, or give a test that they pass.

    >>> Pair((0, 1, 2), lambda a, b: b % a == 0, "multiples").holds([2, 4, 8])
    True
    """

    allowed: Test | frozenset[tuple[int, int]]
    label: str = ""

    form = Form.LINE

    def __post_init__(self) -> None:
        super().__post_init__()
        if not callable(self.allowed):
            object.__setattr__(self, "allowed", frozenset(self.allowed))

    @property
    def noun(self) -> str:
        return self.label or "pair rule"

    def allows(self, a: int, b: int) -> bool:
        return bool(self.allowed(a, b)) if callable(self.allowed) else (a, b) in self.allowed

    def table(self, rules: Rules) -> list[tuple[int, int]]:
        """List the pairs of a grid's digits that are allowed."""
        return [(a, b) for a in rules.faces for b in rules.faces if self.allows(a, b)]

    def pairs_in(self, items: Sequence[int]) -> Iterable[tuple[int, int]]:
        return itertools.pairwise(items)

    def holds(self, digits: Sequence[int]) -> bool:
        return all(itertools.starmap(self.allows, self.pairs_in(digits)))

    def relations(self) -> Iterator[Relation]:
        return (Allowed(pair, self.allowed) for pair in self.pairs_in(self.cells))


@dataclass(frozen=True)
class AllPairs(Pair):
    """Any two of the digits, in either order, are one of some pairs."""

    cell_order = CellOrder.ANY

    def pairs_in(self, items: Sequence[int]) -> Iterable[tuple[int, int]]:
        is_even = not callable(self.allowed) and all((b, a) in self.allowed for a, b in self.allowed)
        return (itertools.combinations if is_even else itertools.permutations)(items, 2)


@dataclass(frozen=True)
class Regex(Clue):
    """The digits, in order, match a regular expression. In it A stands for 10.

    >>> Regex((0, 1, 2), "1[2-4]+").holds([1, 4, 2])
    True
    """

    pattern: str

    form = Form.LINE
    noun = "pattern line"

    def __post_init__(self) -> None:
        super().__post_init__()
        machine_for(self.pattern)  # so that a wrong one is refused at once

    def holds(self, digits: Sequence[int]) -> bool:
        return machine_for(self.pattern).accepts(digits)

    def relations(self) -> Iterator[Relation]:
        yield machine_for(self.pattern).automaton([self.cells])


@dataclass(frozen=True)
class Nfa(Frozen):
    """A state machine accepts the digits, in order. Between two segments it reads `BREAK`.

    >>> Nfa.of((0, 1, 2), 0, lambda rest, digit: (rest + digit) % 7, lambda rest: rest == 0).holds([9, 4, 1])
    True
    """

    segments: tuple[tuple[Cell, ...], ...]
    machine: Machine
    label: str = ""

    form = Form.LINE
    cell_fields = ("segments",)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "machine", Machine(*self.machine))
        if not self.cells:
            raise ValueError("the state machine has too few cells")

    @classmethod
    def of(
        cls,
        cells: Sequence[Cell],
        start: Hashable,
        step: Callable[[Any, int], Any],
        accepts: Callable[[Any], bool],
        label: str = "",
        digits: Iterable[int] = range(1, 10),
    ) -> Self:
        """Make one from a function that gives the next state, a list of several, or None for a dead end."""
        return cls((tuple(cells),), Machine.explored(start, step, accepts, digits), label)

    @property
    def noun(self) -> str:
        return self.label or "state machine"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(itertools.chain(*self.segments))

    def holds(self, digits: Sequence[int]) -> bool:
        rest = iter(digits)
        read = [each for segment in self.segments for each in (BREAK, *itertools.islice(rest, len(segment)))]
        return self.machine.accepts(read[1:])

    def relations(self) -> Iterator[Relation]:
        yield self.machine.automaton(self.segments)


@dataclass(frozen=True)
class OneOf(CellMark):
    """A cell holds one of some digits. This is how a given stands in a branch of `AnyOf`."""

    digits: frozenset[int]

    noun = "choice of digits"

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        yield cls(cells[0], frozenset([solution[cells[0]]]))

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] in self.digits

    def relations(self) -> Iterator[Relation]:
        yield Allowed(self.cells, [(digit,) for digit in self.digits])


@dataclass(frozen=True)
class AnyOf(Frozen):
    """At least one branch holds. A branch is a constraint, or a list of constraints that must all hold.

    >>> AnyOf([OneOf(0, {1}), [OneOf(0, {2}), OneOf(1, {3})]]).holds([2, 3])
    True
    """

    branches: tuple[tuple[Constraint, ...], ...]

    form = Form.CAGE
    cell_fields = ()
    noun = "choice of rules"

    def __post_init__(self) -> None:
        super().__post_init__()
        branches = tuple(each if isinstance(each, tuple) else (each,) for each in self.branches)
        object.__setattr__(self, "branches", branches)
        if not self.cells:
            raise ValueError("the choice of rules has too few cells")

    @property
    def parts(self) -> list[Constraint]:
        return [part for branch in self.branches for part in branch]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for part in self.parts for cell in part.cells))

    def holds(self, digits: Sequence[int]) -> bool:
        at = dict(zip(self.cells, digits, strict=True))
        return any(
            all(part.holds(tuple(map(at.__getitem__, part.cells))) for part in each) for each in self.branches
        )

    def relations(self) -> Iterator[AnyRelation]:
        yield any_of([[each for part in branch for each in relations_in(part)] for branch in self.branches])

    def moved(self, to: Sequence[Cell]) -> Self:
        can_move = all(isinstance(each, Frozen) for each in self.parts)
        if not can_move and any(to[cell] != cell for cell in self.cells):
            raise ValueError("the constraint is tied to its place")
        return self._changed(lambda part: part.moved(to)).tidied()

    def tidied(self) -> Self:
        branches = [sorted(each, key=_place) for each in self._changed(tidied).branches]
        branches.sort(key=lambda branch: list(map(_place, branch)))
        return replace(self, branches=tuple(map(tuple, branches)))

    def _changed(self, change: Callable[[Any], Constraint]) -> Self:
        branches = (
            [change(each) if isinstance(each, Frozen) else each for each in branch]
            for branch in self.branches
        )
        return replace(self, branches=tuple(map(tuple, branches)))


def _place(part: Constraint) -> tuple[object, ...]:
    return tuple(part.cells), spelling_of(part)


@functools.lru_cache(maxsize=16)
def tags_of(rules: Rules) -> dict[Constraint, str]:
    """Give each rule that has no look of its own a tag, by which its picture and its words go together.

    Lines that keep the same rule share their tag. The rules within a choice have theirs last.
    """
    kinds: dict[object, int] = {}
    tags: dict[Constraint, str] = {}
    clues = list(rules.constraints)
    for index, each in enumerate(clues):
        if isinstance(each, AnyOf):
            clues += each.parts
            if index >= len(rules.constraints):
                continue  # it is spelled out within the choice that holds it
        if isinstance(each, Pair | Regex | Nfa | AnyOf | EqualSums | CountingCircles):
            own = [value for name, value in vars(each).items() if name not in ("cells", "segments")]
            number = kinds.setdefault((type(each), *own) if each.form is Form.LINE else each, len(kinds))
            tags[each] = _TAGS[number % len(_TAGS)] + str(number // len(_TAGS) or "")
    return tags
