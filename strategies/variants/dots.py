"""Marks on the edge between two cells."""

import functools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ..relations import Allowed, Relation, Test
from ..rules import Rules
from .cages import Total
from .clue import CellOrder, Clue, Form, noun_for


@dataclass(frozen=True)
class EdgeMark(Clue):
    """This is a mark between two cells."""

    form = Form.EDGE
    cell_order = CellOrder.ANY

    def __post_init__(self) -> None:
        super().__post_init__()
        if not len(self.cells) == len(set(self.cells)) == 2:
            raise ValueError(f"the {noun_for(self)} needs two cells")


@dataclass(frozen=True)
class Difference(EdgeMark):
    """A white Kropki dot: the two digits differ by its value."""

    value: int = 1

    noun = "white dot"
    number_field = "value"

    @classmethod
    def usual_number(cls, rules: Rules) -> int:
        return 1

    def holds(self, digits: Sequence[int]) -> bool:
        return max(digits) - min(digits) == self.value

    def relations(self) -> Iterator[Relation]:
        yield Allowed(self.cells, _differ_by(self.value))


@dataclass(frozen=True)
class Ratio(EdgeMark):
    """A black Kropki dot: one digit is the other times its value."""

    value: int = 2

    noun = "black dot"
    number_field = "value"

    @classmethod
    def usual_number(cls, rules: Rules) -> int:
        return 2

    def holds(self, digits: Sequence[int]) -> bool:
        return max(digits) == min(digits) * self.value

    def relations(self) -> Iterator[Relation]:
        yield Allowed(self.cells, _in_ratio(self.value))


@dataclass(frozen=True)
class XV(EdgeMark, Total):
    """The two digits total 10 across an X, and 5 across a V."""

    signs: ClassVar = {10: "X", 5: "V"}  # these stand for their numbers

    @property
    def noun(self) -> str:
        return self.signs.get(self.total, "sum")

    def inverted(self, size: int) -> None:
        """Another total would have no sign."""


@dataclass(frozen=True)
class GreaterThan(EdgeMark):
    """The first digit exceeds the second."""

    noun = "greater-than sign"
    cell_order = CellOrder.FIXED

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] > digits[1]

    def relations(self) -> Iterator[Relation]:
        yield Allowed(self.cells, operator.gt)

    def inverted(self, size: int) -> Self:
        return replace(self, cells=self.cells[::-1])


# One test for all dots of a value, so that its table is made once.
@functools.cache
def _differ_by(value: int) -> Test:
    return lambda a, b: abs(a - b) == value


@functools.cache
def _in_ratio(value: int) -> Test:
    return lambda a, b: a == b * value or b == a * value
