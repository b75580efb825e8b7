"""The few kinds of relation that solvers understand. Every constraint is told to them in these terms."""

import functools
import itertools
import operator
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar, cast

from .layers import MOST_STATES, Layers, Step, laid_out
from .rules import Cell, Constraint, Rules

MOST_TRIALS = 1_000_000  # of a test, to make a table of it
MOST_RELATIONS = 50_000  # of one puzzle
MOST_TERMS = 62  # of a relation that the techniques read, as they keep its cells in one word

T = TypeVar("T")
Test = Callable[..., bool]  # takes a digit for each cell
Neighbours = tuple[tuple[int, ...], ...]  # for each place in a list of cells, those that touch it


@dataclass(frozen=True)
class Distinct:
    """The cells hold different digits."""

    cells: Sequence[Cell]

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == len(digits)

    @property
    def automaton(self) -> "Automaton":
        return Automaton(self.cells, 0, _adding_new, always)


@dataclass(frozen=True)
class Linear:
    """The cells' digits, each times its weight, make a total. Without weights, each counts once."""

    cells: Sequence[Cell]
    total: int
    weights: Sequence[int] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", tuple(self.weights) or (1,) * len(self.cells))
        if len(self.weights) != len(self.cells):
            raise ValueError("a linear relation needs a weight for each cell")

    @classmethod
    def balance(cls, left: Sequence[Cell], right: Sequence[Cell]) -> Self:
        """Two groups of cells have the same total."""
        return cls((*left, *right), 0, (1,) * len(left) + (-1,) * len(right))

    @property
    def terms(self) -> dict[Cell, int]:
        """Return each cell that counts, once, with its whole weight."""
        terms = dict(zip(self.cells, self.weights, strict=True))
        if len(terms) == len(self.cells) and all(self.weights):
            return terms
        terms = {}
        for cell, weight in zip(self.cells, self.weights, strict=True):
            terms[cell] = terms.get(cell, 0) + weight
        return {cell: weight for cell, weight in terms.items() if weight}

    def is_in_reach(self, size: int) -> bool:
        """A mistyped total might not even fit a solver's integers."""
        return abs(self.total) <= size * sum(map(abs, self.weights))

    def holds(self, digits: Sequence[int]) -> bool:
        return sum(weight * digit for weight, digit in zip(self.weights, digits, strict=True)) == self.total

    @property
    def automaton(self) -> "Automaton":
        return Automaton(self.cells, (0, self.total), _taking(tuple(self.weights)), (len(self.cells), 0))

    def layers(self, size: int) -> Layers:
        return self.automaton.layers(size)


@dataclass(frozen=True)
class Allowed:
    """A few cells hold one of some rows of digits. List the rows, or give a test that they pass.

    >>> Allowed((0, 1), lambda a, b: a == 2 * b).rows(6)
    ((2, 1), (4, 2), (6, 3))
    """

    cells: Sequence[Cell]
    choices: Test | Collection[Sequence[int]]

    def __post_init__(self) -> None:
        if not callable(self.choices):
            object.__setattr__(self, "choices", frozenset(map(tuple, self.choices)))
            if any(len(row) != len(self.cells) for row in self.choices):
                raise ValueError("each allowed row needs a digit for each cell")

    def holds(self, digits: Sequence[int]) -> bool:
        return bool(self.choices(*digits)) if callable(self.choices) else tuple(digits) in self.choices

    def rows(self, size: int) -> tuple[tuple[int, ...], ...]:
        """Return the rows that a grid of some size can hold, in order."""
        return _rows(cast("Hashable", self.choices), len(self.cells), size)

    @property
    def automaton(self) -> "Automaton":
        return Automaton(self.cells, (), _listing(cast("Hashable", self.choices), len(self.cells)), always)

    def layers(self, size: int) -> Layers:
        return _table_layers(cast("Hashable", self.choices), len(self.cells), size)


@dataclass(frozen=True)
class Automaton:
    """Read in order, the cells' digits lead from a start to an end: for a rule too long to list its rows.

    `step` takes a state and a digit. It gives the next state, or None where the rule is broken.
    `end` is the last state, or a test that the last state passes.
    """

    cells: Sequence[Cell]
    start: Hashable
    step: Step
    end: Hashable
    most_states: int = field(default=MOST_STATES, kw_only=True)  # different ones, if each is costly to find

    def accepts(self, state: Hashable) -> bool:
        return bool(self.end(state)) if callable(self.end) else state == self.end

    def holds(self, digits: Sequence[int]) -> bool:
        state = self.start
        for digit in digits:
            if (state := self.step(state, digit)) is None:
                return False
        return self.accepts(state)

    def layers(self, size: int) -> Layers:
        """Return it laid out along its cells, for a grid with so many digits."""
        return _layers(len(self.cells), self.start, self.step, self.end, self.most_states, size)


Relation = Distinct | Linear | Allowed | Automaton


@dataclass(frozen=True)
class Nested:
    """A relation whose cells are places in a list of terms. A term is a cell, or a relation as 1 or 0.

    >>> two_of_three = Nested([Linear((cell, 3), 10) for cell in range(3)], Linear(range(3), 2))
    >>> two_of_three.cells, two_of_three.holds([4, 6, 4, 5])
    ((0, 3, 1, 2), True)
    """

    terms: Sequence["Cell | Relation | Nested"]
    relation: Relation

    @functools.cached_property
    def cells(self) -> tuple[Cell, ...]:
        groups = ([term] if isinstance(term, int) else term.cells for term in self.terms)
        return tuple(dict.fromkeys(itertools.chain(*groups)))

    def holds(self, digits: Sequence[int]) -> bool:
        at = dict(zip(self.cells, digits, strict=True))
        values = [
            at[term] if isinstance(term, int) else int(term.holds([at[cell] for cell in term.cells]))
            for term in self.terms
        ]
        return self.relation.holds([values[place] for place in self.relation.cells])


@dataclass(frozen=True)
class Connected:
    """The cells that hold some digits form one piece, which has so many cells if a count is given."""

    cells: Sequence[Cell]
    neighbours: Neighbours
    digits: frozenset[int]
    count: int | None = None

    def holds(self, digits: Sequence[int]) -> bool:
        apart = {place for place, digit in enumerate(digits) if digit in self.digits}
        if not apart or self.count not in (None, len(apart)):
            return False
        piece = [apart.pop()]
        for place in piece:
            piece += apart.intersection(self.neighbours[place])
            apart.difference_update(self.neighbours[place])
        return not apart


@dataclass(frozen=True)
class Partition:
    """The cells whose labels are equal form one piece, which holds each of `size` digits once."""

    members: Sequence[Cell]
    labels: Sequence[Cell]
    neighbours: Neighbours
    size: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (*self.members, *self.labels)

    def piece(self, label: int) -> Connected:
        return Connected(self.labels, self.neighbours, frozenset([label]), self.size)

    @property
    def pieces(self) -> dict[int, Connected]:
        """Return the piece for each stored label."""
        return {label: self.piece(label) for label in range(1, len(self.labels) // self.size + 1)}

    def holds(self, digits: Sequence[int]) -> bool:
        own, labels = digits[: len(self.members)], digits[len(self.members) :]
        are_apart = len(set(zip(own, labels, strict=True))) == len(own)
        return are_apart and all(self.piece(label).holds(labels) for label in set(labels))


AnyRelation = Relation | Nested | Connected | Partition  # the techniques read only the plain ones


def always(_: Hashable) -> bool:
    """Accept any state, as the end of an automaton that only has steps to refuse."""
    return True


def same(one: Cell, other: Cell) -> Linear:
    """Return the relation that two cells hold the same digit, which is one value in either order."""
    return Linear.balance([min(one, other)], [max(one, other)])


def relations_in(constraint: Constraint) -> Iterable[AnyRelation]:
    """Return a constraint's own `relations()` or else a table of the digits for which it `holds`."""
    if isinstance(constraint, AnyRelation):
        return [constraint]
    if not hasattr(constraint, "relations"):
        return [_tabulated(cast("Hashable", constraint))]
    relations = _few(constraint.relations())
    cells = set(constraint.cells)
    for relation in relations:
        if not isinstance(relation, AnyRelation) or not cells.issuperset(relation.cells):
            raise ValueError(
                f"{type(constraint).__name__}.relations() must give Distinct, Linear, Allowed or Automaton, "
                f"over its own cells, not {relation!r}"
            )
    return relations


def stored(relation: Relation, lowests: Sequence[int]) -> Relation:
    """Return the same relation over stored digits, given the lowest face value of each of its cells."""
    shifts = tuple([lowest - 1 for lowest in lowests])
    match relation:
        case Distinct() if len(set(shifts)) > 1:
            return stored(relation.automaton, lowests)
        case Linear() if any(shifts):
            return replace(relation, total=relation.total - sum(map(operator.mul, relation.weights, shifts)))
        case Allowed() if any(shifts):
            return Allowed(relation.cells, _shifted_test(cast("Hashable", relation.choices), shifts))
        case Automaton() if len(set(shifts)) > 1:
            step, end = _shifted_in_turn(replace(relation, cells=()), shifts)
            return replace(relation, start=(0, relation.start), step=step, end=end)
        case Automaton() if any(shifts):
            return replace(relation, step=_shifted_step(relation.step, shifts[0]))
    return relation


@functools.lru_cache(maxsize=1024)
def _shifted_test(choices: Any, shifts: tuple[int, ...]) -> Any:
    if callable(choices):
        return lambda *digits: choices(*map(operator.add, digits, shifts))
    return frozenset(tuple(map(operator.sub, row, shifts)) for row in choices)


@functools.lru_cache(maxsize=1024)
def _shifted_step(step: Step, shift: int) -> Step:
    return lambda state, digit: step(state, digit + shift)


@functools.lru_cache(maxsize=1024)
def _shifted_in_turn(automaton: Automaton, shifts: tuple[int, ...]) -> tuple[Step, Test]:
    def step(state: tuple[int, Hashable], digit: int) -> Hashable:
        after = automaton.step(state[1], digit + shifts[state[0]])
        return None if after is None else (state[0] + 1, after)

    return step, lambda state: automaton.accepts(state[1])


@functools.lru_cache(maxsize=256)
def _tabulated(constraint: Constraint) -> Allowed:
    return Allowed(constraint.cells, lambda *digits: constraint.holds(digits))


@functools.lru_cache(maxsize=1024)
def _rows(choices: Test | frozenset[tuple[int, ...]], length: int, size: int) -> tuple[tuple[int, ...], ...]:
    if not callable(choices):
        return tuple(sorted(row for row in choices if all(1 <= digit <= size for digit in row)))
    if size**length > MOST_TRIALS:
        raise ValueError(
            f"a rule over {length} cells has more than {MOST_TRIALS:,} fillings to try; "
            "give it `relations()` over fewer cells, or an Automaton"
        )
    return tuple(row for row in itertools.product(range(1, size + 1), repeat=length) if choices(*row))


@functools.lru_cache(maxsize=1024)
def _layers(length: int, start: Hashable, step: Step, end: Hashable, most_states: int, size: int) -> Layers:
    return laid_out(length, size, start, step, Automaton((), start, step, end).accepts, most_states)


@functools.lru_cache(maxsize=256)
def _table_layers(choices: Any, length: int, size: int) -> Layers:
    return Allowed(range(length), _rows(choices, length, size)).automaton.layers(size)


def _adding_new(seen: int, digit: int) -> int | None:
    return None if seen >> digit & 1 else seen | 1 << digit


@functools.lru_cache(maxsize=1024)
def _taking(weights: tuple[int, ...]) -> Step:
    """The state is a place, and what is left of the total."""
    return lambda state, digit: (state[0] + 1, state[1] - weights[state[0]] * digit)


@functools.lru_cache(maxsize=1024)
def _listing(choices: Any, length: int) -> Step:
    """The state is the digits so far."""
    holds = Allowed(range(length), choices).holds
    starts = None if callable(choices) else {row[:end] for row in choices for end in range(length)}

    def step(state: tuple[int, ...], digit: int) -> Hashable:
        if len(row := (*state, digit)) == length:
            return () if holds(row) else None
        return row if starts is None or row in starts else None

    return step


@functools.lru_cache(maxsize=16)
def told_relations(rules: Rules) -> list[tuple[AnyRelation, Constraint]]:
    """Return the relations of all the constraints, over face values, each with the one that it comes from."""
    return _few((relation, each) for each in rules.constraints for relation in relations_in(each))


@functools.lru_cache(maxsize=16)
def owned_relations(rules: Rules) -> list[tuple[Relation, Constraint]]:
    """Return the plain relations of all the constraints, over stored digits, each with its owner."""
    return [
        (relation if rules.lowest == 1 else stored(relation, [rules.lowest] * len(relation.cells)), owner)
        for relation, owner in told_relations(rules)
        if isinstance(relation, Relation)
    ]


@functools.lru_cache(maxsize=16)
def beyond_techniques(rules: Rules) -> list[Constraint]:
    """List the constraints that the techniques cannot read in full: not plain, or too long."""

    def is_read(relation: AnyRelation) -> bool:
        is_long = isinstance(relation, Automaton) and len(relation.cells) > MOST_TERMS
        return isinstance(relation, Relation) and not is_long

    return [*{owner: None for relation, owner in told_relations(rules) if not is_read(relation)}]


def _few(relations: Iterable[T]) -> list[T]:
    if len(listed := list(itertools.islice(relations, MOST_RELATIONS + 1))) > MOST_RELATIONS:
        raise ValueError(f"the rules come to more than {MOST_RELATIONS:,} relations between cells")
    return listed


def try_out(constraint: Constraint) -> None:
    """Use a constraint as the solvers will, so that a fault in it, such as a field's type, is raised now."""
    hash(constraint)
    constraint.holds((1,) * len(constraint.cells))
    relations_in(constraint)
