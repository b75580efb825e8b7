"""Clues outside the grid. Their cells run across the whole grid, from the one nearest to the clue."""

import functools
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations
from typing import Self

from ..layers import Step
from ..relations import Allowed, Automaton, Relation
from ..rules import Cell, Constraint, Rules
from .cages import Total
from .clue import CellOrder, Clue, Form
from .single_cells import implies

State = tuple[int, int]  # of an automaton
DONE = (0, 0)
_MOST_SLICES = 10  # a longer sandwich has too many fillings to list


@dataclass(frozen=True)
class Outside(Clue):
    """This is a number beside the grid."""

    form = Form.OUTSIDE
    number_field = "total"


@dataclass(frozen=True)
class LittleKiller(Total, Outside):
    """This is a diagonal's total. Its digits may repeat."""

    direction: str = ""  # UL, UR, DL or DR; only a diagonal of one cell needs it, to be drawn

    cell_order = CellOrder.EITHER_WAY
    is_diagonal = True

    @classmethod
    def from_cell(cls, start: Cell, direction: str, total: int, rules: Rules) -> Self:
        """Return the diagonal that runs from a cell to the edge."""
        cells = rules.ray(*rules.place_of(start), *steps_of(direction))
        return cls(cells, total, direction if len(cells) == 1 else "")

    def tidied(self) -> Self:
        return replace(super().tidied(), direction="")


@dataclass(frozen=True)
class Sandwich(Outside):
    """The total of the digits that lie between a line's lowest and highest digits. The line has them all."""

    total: int
    lowest: int = field(default=1, kw_only=True, repr=False)

    cell_order = CellOrder.EITHER_WAY

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        return replace(super().on(cells, rules, number), lowest=rules.lowest)

    @property
    def crusts(self) -> tuple[int, int]:
        return self.lowest, self.lowest + len(self.cells) - 1

    def holds(self, digits: Sequence[int]) -> bool:
        crusts = [place for place, digit in enumerate(digits) if digit in self.crusts]
        return (
            len(crusts) == 2
            and digits[crusts[0]] != digits[crusts[1]]
            and sum(digits[crusts[0] + 1 : crusts[1]]) == self.total
        )

    def relations(self) -> Iterator[Relation]:
        low, high = self.crusts
        yield Automaton(self.cells, (low + high + 2, self.total), _sandwich_step(low, high), DONE)

    def restated(self, rules: Rules) -> Iterator[Relation]:
        """In a house, the filling is one of a few sets of different digits."""
        is_house = tuple(sorted(self.cells)) in [house.cells for house in rules.full_houses]
        if is_house and self.lowest == rules.lowest and rules.size <= _MOST_SLICES:
            yield Automaton(self.cells, "before", _filling_step(*self.crusts, self.total), "after")


@functools.lru_cache(maxsize=256)
def _filling_step(low: int, high: int, total: int) -> Step:
    """Between the crusts, the state is the sets of digits, as masks, that could complete the filling."""
    inner = range(low + 1, high)
    sets = (each for count in range(len(inner) + 1) for each in combinations(inner, count))
    fillings = frozenset(sum(1 << digit for digit in each) for each in sets if sum(each) == total)

    def step(state: str | frozenset[int], digit: int) -> Hashable:
        if isinstance(state, str):
            return state if low < digit < high else fillings if state == "before" else None
        if digit in (low, high):
            return "after" if 0 in state else None
        return frozenset([rest ^ 1 << digit for rest in state if rest >> digit & 1]) or None

    return step


@functools.cache
def _sandwich_step(low: int, high: int) -> Callable[[State, int], State | None]:
    """The state is what is still to come: the total of the crusts, each plus 1, and that of the filling."""

    def step(state: State, digit: int) -> State | None:
        crusts, filling = state
        if digit in (low, high):
            is_due = crusts == low + high + 2 or state == (digit + 1, 0)
            return (crusts - digit - 1, filling) if is_due else None
        if crusts in (low + 1, high + 1):
            return (crusts, filling - digit) if digit <= filling else None
        return state

    return step


@dataclass(frozen=True)
class XSum(Outside):
    """If the nearest digit is X, the nearest X digits make the total."""

    total: int

    noun = "X-sum"

    def holds(self, digits: Sequence[int]) -> bool:
        return 0 < digits[0] <= len(digits) and sum(digits[: digits[0]]) == self.total

    def relations(self) -> Iterator[Relation]:
        yield Automaton(self.cells, (None, self.total), _x_sum_step, DONE)


def _x_sum_step(state: tuple[int | None, int], digit: int) -> State | None:
    """The state is what is still to come: how many digits, and their total."""
    count, total = state
    if count is None and digit == 0:
        return None
    if count == 0:
        return DONE if total == 0 else None
    return ((count or digit) - 1, total - digit) if digit <= total else None


@dataclass(frozen=True)
class Skyscraper(Outside):
    """This says how many digits exceed all those nearer to the clue. A 0 is never seen."""

    count: int
    is_full: bool = field(default=True, kw_only=True, repr=False)  # its digits are 1 to its length

    number_field = "count"

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        return replace(super().on(cells, rules, number), is_full=rules.faces == range(1, len(cells) + 1))

    def holds(self, digits: Sequence[int]) -> bool:
        is_seen = len(set(accumulate(digits, max)) - {0}) == self.count
        return is_seen and (max(digits) == len(digits) or not self.is_full)

    def relations(self) -> Iterator[Relation]:
        end = (len(self.cells), 0) if self.is_full else _are_all_seen
        yield Automaton(self.cells, (0, self.count), _skyscraper_step, end)


def _skyscraper_step(state: State, digit: int) -> State | None:
    """The state is the highest digit so far, and how many are still to be seen."""
    highest, unseen = state
    if digit <= highest:
        return state
    return (digit, unseen - 1) if unseen else None


def _are_all_seen(state: State) -> bool:
    return state[1] == 0


@dataclass(frozen=True)
class HiddenSkyscraper(Outside):
    """The first digit that is lower than one nearer to the clue."""

    digit: int

    number_field = "digit"

    @property
    def text(self) -> str:
        return f"|{self.digit}|"

    def holds(self, digits: Sequence[int]) -> bool:
        hidden = (digit for digit, top in zip(digits, accumulate(digits, max), strict=True) if digit < top)
        return next(hidden, None) == self.digit

    def relations(self) -> Iterator[Relation]:
        yield Automaton(self.cells, 0, _hiding(self.digit), "found")


@functools.cache
def _hiding(wanted: int) -> Step:
    """The state is the highest digit so far, until one is hidden."""

    def step(highest: int | str, digit: int) -> int | str | None:
        if isinstance(highest, str):
            return highest
        return digit if digit >= highest else "found" if digit == wanted else None

    return step


@dataclass(frozen=True)
class NumberedRoom(Outside):
    """If the nearest digit is N, the clue is the digit in the Nth cell."""

    digit: int

    number_field = "digit"

    @property
    def text(self) -> str:
        return f":{self.digit}:"

    def holds(self, digits: Sequence[int]) -> bool:
        return 0 < digits[0] <= len(digits) and digits[digits[0] - 1] == self.digit

    def relations(self) -> Iterator[Relation]:
        places = range(1 if self.digit == 1 else 2, len(self.cells) + 1)
        yield Allowed(self.cells[:1], [(place,) for place in places])
        for place, cell in enumerate(self.cells[1:], 2):
            yield Allowed((self.cells[0], cell), implies(place, self.digit))


def heading_of(clue: Constraint, rules: Rules) -> tuple[int, int]:
    """Return the step, down and to the right, by which a clue outside enters the grid."""
    (row, column), direction = rules.place_of(clue.cells[0]), getattr(clue, "direction", "")
    if len(clue.cells) > 1:
        next_row, next_column = rules.place_of(clue.cells[1])
        return next_row - row, next_column - column
    return steps_of(direction or "DU"[row == 0] + "LR"[column == 0])


def direction_of(down: float, right: float) -> str:
    """Return a diagonal's direction as a little killer has it, such as `DL` for down and to the left."""
    return ("D" if down > 0 else "U") + ("R" if right > 0 else "L")


def steps_of(direction: str) -> tuple[int, int]:
    """Return how far down and to the right a direction goes."""
    return 1 - 2 * ("U" in direction), 1 - 2 * ("L" in direction)
