"""Clues that a solution keeps, of any kind. Suggestions and generated puzzles are both made of them.

A kind of clue needs no code for this: its form says where it may stand, and `holds` whether it fits. One that
has more to choose than cells and a number gives a class method `sample(cells, solution, rules)`.

Game IDs rest on what is drawn from the dice, and in which order, so that must never change.
"""

import dataclasses
import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from ..rules import Cell, Constraint, Rules
from .clue import CellOrder, Form, Frozen, number_field_of, tidied, with_number
from .places import Cells, Spot, places_of, spots_of, spots_taken, ways_on

T = TypeVar("T")
Solution = Sequence[int]  # the face value of each cell
Maker = Callable[[Sequence[Cell], Rules, Any], Constraint]  # takes what `Frozen.on` does

MOST_SHAPES = 150  # to try from one cell, for a line or a cage that fits
MOST_SAMPLED = 25  # solutions for which a class's own `sample` is called
_LENGTHS = {Form.LINE: range(3, 7), Form.CAGE: range(2, 5)}
_LONGEST_TABLE = 4  # cells of a clue without `relations`, whose every filling is tried
_MISFITS = (ValueError, LookupError, ArithmeticError)  # what a clue raises on cells that are not for it


class Dice:
    """Its choices are the same in every release of Python, which promises that of `random()` alone."""

    def __init__(self, seed: bytes) -> None:
        self._random = random.Random(int.from_bytes(seed)).random

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Iterable[T], weight: Callable[[T], float] = lambda _: 1) -> list[T]:
        """Return some items in random order, in which the heavier tend to come first."""
        return sorted(items, key=lambda item: self._random() / weight(item))


class Sampler:
    """This finds clues of one kind for a grid.

    >>> from . import Cage
    >>> Sampler(Cage, Rules.boxed(2, 2)).fitting((0, 1), [1, 2, 3, 4] * 4)
    [Cage(cells=(0, 1), total=3)]
    """

    def __init__(self, kind: Any, rules: Rules, make: Maker | None = None) -> None:
        self._kind, self._rules = kind, rules
        self._make: Maker = make or self._kind.on
        self._numbers = _usual_numbers(kind, rules)
        self.form = Form(kind.form or (Form.LINE if self._numbers == [None] else Form.CAGE))
        self.places = places_of(self.form, rules, diagonal=kind.is_diagonal)
        if self.form is Form.OUTSIDE and kind.cell_order is CellOrder.EITHER_WAY and not kind.is_diagonal:
            self.places = [place for place in self.places if place[0] < place[-1]]  # above, and on the left
        self.lengths = kind.lengths or _LENGTHS.get(self.form, range(0))
        if not (kind.lengths or hasattr(kind, "relations")):
            self.lengths = range(self.lengths.start, min(self.lengths.stop, _LONGEST_TABLE + 1))

    @property
    def grows(self) -> bool:
        """Tell whether it is a line or a cage, which can be of many shapes."""
        return self.form in _LENGTHS

    def fitting(self, cells: Cells, solution: Solution) -> list[Constraint]:
        """List the clues on some cells that a solution keeps."""
        clues = [clue for clue in self.proposals(cells, [solution]) if keeps(solution, clue)]
        return clues if self.form in (Form.LINE, Form.OUTSIDE) else list(map(tidied, clues))

    def proposals(self, cells: Cells, solutions: Sequence[Solution]) -> list[Constraint]:
        """List clues on some cells, among which are those that any of some solutions keeps."""
        try:
            if hasattr(self._kind, "sample"):
                samples = (self._kind.sample(cells, each, self._rules) for each in solutions[:MOST_SAMPLED])
                return list(dict.fromkeys(itertools.chain(*samples)))
            numbers = self._numbers or self._numbers_on(cells, solutions)
            return [self._make(cells, self._rules, number) for number in numbers]
        except _MISFITS:
            return []

    def shapes(self, longest: int, taken: set[Spot]) -> Iterator[Cells]:
        """Yield every free place, and of a line or a cage every shape up to some length."""
        shapes = [place for place in self.places if self._is_free(place, taken)]
        if not self.grows:
            yield from shapes
        for length in range(2, min(longest + 1, self.lengths.stop)):
            longer = (each for shape in shapes for each in self._longer(shape, taken))
            is_set = self.form is Form.CAGE
            shapes = list(dict.fromkeys(tuple(sorted(each)) if is_set else each for each in longer))
            if length >= self.lengths.start or self._numbers:
                yield from shapes

    def at(self, place: Cells, solution: Solution, dice: Dice, taken: set[Spot]) -> Constraint | None:
        """Return a clue that a solution keeps and that takes no spot that is taken, if one is found.

        A line or a cage grows from the place towards a random length. The longest that fits is kept.
        """
        if not self._is_free(place, taken):
            return None
        if not self.grows:
            clues = self.fitting(place, solution)
            return dice.choice(clues) if clues else None
        wanted, best, stack = dice.choice(self.lengths), list[tuple[int, Constraint]](), [place]
        for _ in range(MOST_SHAPES):
            if not stack:
                break
            shape = stack.pop()
            fitting = self.fitting(shape, solution) if shape[1:] else []
            free = [clue for clue in fitting if taken.isdisjoint(self.spots(clue))]
            if free and len(shape) in self.lengths:
                best.append((len(shape), dice.choice(free)))
                if len(shape) == wanted:
                    break
            if len(shape) < wanted:
                longer = dice.shuffled(self._longer(shape, taken), self._neatness)[::-1]
                # What fits so far is the likeliest to go on fitting, so the rest waits.
                is_promising = fitting or len(shape) < self.lengths.start
                stack = stack + longer if is_promising else longer + stack
        return max(best, key=lambda each: each[0])[1] if best else None

    def spots(self, clue: Constraint) -> set[Spot]:
        """Return what a clue takes up. One without a form may grow as a cage, and be drawn as a line."""
        grown = spots_of(self.form, clue.cells, self._rules) if self._kind.form is None else set()
        return spots_taken(clue, self._rules) | grown

    def _neatness(self, shape: Cells) -> float:
        """Setters draw fewer slanting steps than straight ones."""
        return 3 if shape[-1] in self._rules.neighbours(shape[-2]) else 1

    def _longer(self, shape: Cells, taken: set[Spot]) -> Iterator[Cells]:
        ways = ways_on(self.form, shape, self._rules)
        return ((*shape, cell) for cell in ways if self._is_free((shape[-1], cell), taken))

    def _is_free(self, cells: Cells, taken: set[Spot]) -> bool:
        return not taken or taken.isdisjoint(spots_of(self.form, cells, self._rules))

    def _numbers_on(self, cells: Cells, solutions: Sequence[Solution]) -> Sequence[int | None]:
        clue = self._make(cells, self._rules, probe := Probe(1))
        fillings = ([solution[cell] for cell in clue.cells] for solution in solutions)
        return probe.numbers_met(clue, fillings) or range(1, len(cells) * self._rules.faces[-1] + 1)


def numbers_for(clue: Constraint, fillings: Iterable[Sequence[int]]) -> list[int]:
    """List the numbers under which some digits for its cells keep a clue, and perhaps more."""
    return (probe := Probe(1)).numbers_met(with_number(clue, probe), fillings)


class Probe(int):
    """This stands in for a clue's number, and notes what `holds` compares it with.

    So a total, a product or any other measure of the digits is found in one call, however large it is.
    """

    def __init__(self, _: int) -> None:
        self._met: set[int] = set()

    def numbers_met(self, clue: Constraint, fillings: Iterable[Sequence[int]]) -> list[int]:
        """List the numbers that a clue which has the probe asks for, given some digits for its cells."""
        self._met.clear()
        for digits in fillings:
            clue.holds(tuple(digits))
        return sorted(self._met)

    def _noted(self, other: Any, margin: int = 0) -> int:
        if type(other) is int:
            self._met.add(other + margin)
        return int(self)

    def __eq__(self, other: object) -> bool:
        return self._noted(other) == other

    def __ne__(self, other: object) -> bool:
        return self._noted(other) != other

    def __le__(self, other: int) -> bool:
        return self._noted(other) <= other

    def __ge__(self, other: int) -> bool:
        return self._noted(other) >= other

    def __lt__(self, other: int) -> bool:
        return self._noted(other, -1) < other

    def __gt__(self, other: int) -> bool:
        return self._noted(other, 1) > other

    def __hash__(self) -> int:
        return -1 << 40  # no digit or total has it, so that a search of a set notes nothing by chance


def keeps(solution: Solution, clue: Constraint) -> bool:
    try:
        return bool(clue.holds(tuple([solution[cell] for cell in clue.cells])))
    except _MISFITS:
        return False


def _usual_numbers(kind: type[Frozen], rules: Rules) -> Sequence[int | None]:
    """List the numbers that a kind is drawn with: None if it has none, and nothing if the digits decide."""
    field = next((each for each in dataclasses.fields(kind) if each.name == number_field_of(kind)), None)
    if field is None:
        return [None]
    usual = kind.usual_number(rules) or field.default
    return [usual] if isinstance(usual, int) else list(getattr(kind, "signs", ()))
