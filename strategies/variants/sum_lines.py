"""Lines whose parts have totals."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..layers import Step
from ..relations import Allowed, AnyRelation, Automaton, Distinct, Linear, Nested, Relation
from ..rules import Cell, Rules
from .clue import CellOrder, Form, Frozen, Line

LONGEST_PILL = 6


@dataclass(frozen=True)
class Arrow(Frozen):
    """The shaft adds up to the bulb. A bulb of several cells, a pill, is read as a decimal number."""

    bulb: tuple[Cell, ...]
    shaft: tuple[Cell, ...]  # from the bulb to the tip, without the bulb

    form = Form.LINE
    cell_fields = ("bulb", "shaft")
    cell_order = CellOrder.ANY

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.shaft and 0 < len(self.bulb) <= LONGEST_PILL):
            raise ValueError(f"an arrow needs a shaft, and a bulb of 1 to {LONGEST_PILL} cells")

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        return cls(tuple(cells[:1]), tuple(cells[1:]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.bulb + self.shaft

    @property
    def variety(self) -> str:
        return "PillArrow" if self.bulb[1:] else "Arrow"

    def moved(self, to: Sequence[Cell]) -> Self:
        arrow = super().moved(to)
        if _rises(self.bulb) and not _rises(arrow.bulb):
            raise ValueError("a pill is read to the right or downwards")
        return arrow

    def holds(self, digits: Sequence[int]) -> bool:
        bulb, shaft = digits[: len(self.bulb)], digits[len(self.bulb) :]
        return all(map(_is_decimal, bulb[1:])) and int("".join(map(str, bulb))) == sum(shaft)

    def relations(self) -> Iterator[Relation]:
        places = [-(10**power) for power in reversed(range(len(self.bulb)))]
        yield Linear(self.cells, 0, places + [1] * len(self.shaft))
        yield from (Allowed((cell,), _is_decimal) for cell in self.bulb[1:])


def _rises(cells: Sequence[Cell]) -> bool:
    return list(cells) == sorted(cells)


def _is_decimal(digit: int) -> bool:
    return digit <= 9


@dataclass(frozen=True)
class DoubleArrow(Line):
    """The two ends total as much as the inner cells."""

    fewest_cells = 3

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] + digits[-1] == sum(digits[1:-1])

    def relations(self) -> Iterator[Relation]:
        yield Linear.balance((self.cells[0], self.cells[-1]), self.cells[1:-1])


@dataclass(frozen=True)
class Zipper(Line):
    """Pairs equally far from the middle share a total, which is the middle digit if there is one."""

    noun = "zipper line"
    lengths = range(3, 8, 2)

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(map(sum, _folded(digits)))) == 1

    def relations(self) -> Iterator[Relation]:
        *pairs, middle = _folded(self.cells)
        return (Linear.balance(pair, middle) for pair in pairs)


def _folded(line: Sequence[int]) -> list[tuple[int, ...]]:
    half, odd = divmod(len(line), 2)
    middle = [(line[half],)] if odd else []
    return [*((line[k], line[~k]) for k in range(half)), *middle]


@dataclass(frozen=True)
class RegionSumLine(Frozen):
    """The pieces into which the regions' borders cut a line have equal totals."""

    pieces: tuple[tuple[Cell, ...], ...]

    form = Form.LINE
    cell_fields = ("pieces",)
    cell_order = CellOrder.EITHER_WAY

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.pieces and all(self.pieces)):
            raise ValueError("the region sum line has too few cells")

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        """The boxes cut the line into pieces. One that ends where it starts is a loop."""
        box_of = {cell: house for house in rules.boxes for cell in house.cells}
        is_loop = len(cells) > 2 and cells[0] == cells[-1]
        pieces = [
            tuple(piece) for _, piece in itertools.groupby(cells[:-1] if is_loop else cells, box_of.get)
        ]
        if is_loop and len(pieces) > 1 and box_of.get(cells[0]) == box_of.get(cells[-2]):
            pieces = [pieces[-1] + pieces[0], *pieces[1:-1]]
        return cls(tuple(pieces))

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """A line within one box would say nothing."""
        if (line := cls.on(cells, rules)).pieces[1:]:
            yield line

    def lessened(self, rules: Rules) -> Iterator[Self]:
        if self.form is Form.LINE and self.pieces[2:]:
            yield from (replace(self, pieces=pieces) for pieces in (self.pieces[:-1], self.pieces[1:]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(itertools.chain(*self.pieces))

    def holds(self, digits: Sequence[int]) -> bool:
        rest = iter(digits)
        return len({sum(itertools.islice(rest, len(piece))) for piece in self.pieces}) == 1

    def relations(self) -> Iterator[Relation]:
        return (Linear.balance(*pair) for pair in itertools.combinations(self.pieces, 2))


@dataclass(frozen=True)
class EqualSums(RegionSumLine):
    """Some groups of cells have equal totals."""

    form = Form.CAGE
    noun = "set of equal sums"
    lengths = range(3, 7)

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        """A cell that shares no edge with the group so far begins the next one."""
        pieces: list[tuple[Cell, ...]] = []
        for cell in cells:
            is_joined = pieces and not set(pieces[-1]).isdisjoint(rules.neighbours(cell))
            pieces.append((*(pieces.pop() if is_joined else ()), cell))
        return cls(tuple(pieces))

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """The cells fall into two groups, each of which is in one piece."""
        for cut in range(1, len(cells)):
            if len(cls.on(cells[cut:], rules).pieces) == 1:
                yield cls((tuple(cells[:cut]), tuple(cells[cut:])))

    def tidied(self) -> Self:
        return replace(self, pieces=tuple(sorted(tuple(sorted(piece)) for piece in self.pieces)))


@dataclass(frozen=True)
class SumLine(Line):
    """The line can be cut into pieces that each make the total. On a loop, a piece may pass its start."""

    total: int = 10
    is_loop: bool = False

    number_field = "total"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.total <= 1000:
            raise ValueError("the total of a sum line is from 1 to 1,000")

    def holds(self, digits: Sequence[int]) -> bool:
        def is_cut(line: Sequence[int]) -> bool:
            sums = {0, *itertools.accumulate(line)}
            return sum(line) % self.total == 0 and sums.issuperset(range(0, sum(line), self.total))

        turns = ([*digits[start:], *digits[:start]] for start in range(len(digits)))
        return any(digits) and any(map(is_cut, turns)) if self.is_loop else is_cut(digits)

    def relations(self) -> Iterator[Relation]:
        if self.is_loop:
            yield Automaton(self.cells, (1 << self.total) - 1, _cutting_loop(self.total), bool)
            yield Automaton(self.cells, 0, _adding_modulo(self.total), 0)
            yield Automaton(self.cells, 0, _is_any_digit, 1)
        else:
            yield Automaton(self.cells, 0, _cutting(self.total), 0)

    def restated(self, rules: Rules) -> Iterator[AnyRelation]:
        """A long loop has far fewer states as a choice of how much of a piece lies before its start."""
        if self.is_loop and rules.lowest == 1 and self.total <= 2 * rules.size < len(self.cells):
            ways = [Automaton(self.cells, part, _cutting(self.total), part) for part in range(self.total)]
            yield Nested(ways, Automaton(range(self.total), 0, max, 1))
            yield Automaton(self.cells, 0, _adding_modulo(self.total), 0)
            yield from self.shortcuts(rules)

    def lessened(self, rules: Rules) -> Iterator[Self]:
        return iter(()) if self.is_loop else super().lessened(rules)

    def shortcuts(self, rules: Rules) -> Iterator[Relation]:
        """Where the line covers whole houses, its other cells make up a multiple of the total."""
        rest, total = list(self.cells), 0
        for house in rules.full_houses:
            if set(house.cells) <= set(rest):
                total += sum(rules.faces)
                for cell in house.cells:
                    rest.remove(cell)
        if total and rest:
            yield Automaton(rest, total % self.total, _adding_modulo(self.total), 0)


@functools.cache
def _adding_modulo(modulus: int) -> Step:
    return lambda rest, digit: (rest + digit) % modulus


@functools.cache
def _cutting(total: int) -> Step:
    """The state is the total of the piece so far."""
    return lambda part, digit: (part + digit) % total if part + digit <= total else None


@functools.cache
def _cutting_loop(total: int) -> Step:
    """The state is a mask of the totals that the piece so far may have, wherever it began."""

    def step(parts: int, digit: int) -> int | None:
        return parts << digit & (1 << total) - 1 | parts << digit >> total & 1 or None

    return step


def _is_any_digit(is_seen: int, digit: int) -> int:
    return int(bool(is_seen or digit))


@dataclass(frozen=True)
class Lunchbox(Line):
    """Different digits, of which those between the lowest and the highest make the total."""

    total: int

    number_field = "total"
    fewest_cells = 2

    def holds(self, digits: Sequence[int]) -> bool:
        first, last = sorted(map(list(digits).index, (min(digits), max(digits))))
        return len(set(digits)) == len(digits) and sum(digits[first + 1 : last]) == self.total

    def relations(self) -> Iterator[Relation]:
        yield Distinct(self.cells)
        yield Automaton(self.cells, (), _packing(self.total), _is_packed)

    def restated(self, rules: Rules) -> Iterator[Relation]:
        """Once the grid's lowest or highest digit has come, there is less to keep in mind."""
        yield Distinct(self.cells)
        yield Automaton(self.cells, (), _packing(self.total, rules.faces[0], rules.faces[-1]), _is_packed)


@functools.cache
def _packing(total: int, lowest: int | None = None, highest: int | None = None) -> Step:
    """The state is the lowest and highest digits, the totals since each, and whether the filling is right."""
    over = total + 1

    def step(state: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if not state:
            return digit, digit, 0, 0, False
        low, high, since_low, since_high, is_right = state
        if digit < low:
            low, since_low, since_high, is_right = digit, 0, since_high + digit, since_high == total
        elif digit > high:
            high, since_low, since_high, is_right = digit, since_low + digit, 0, since_low == total
        elif low < digit < high:
            since_low, since_high = since_low + digit, since_high + digit
        else:
            return None
        since_low = over if since_low > total or high == highest else since_low
        return low, high, since_low, over if since_high > total or low == lowest else since_high, is_right

    return step


def _is_packed(state: tuple[int, ...]) -> bool:
    return bool(state[-1])
