"""Groups of cells that count their digits."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ..layers import Step
from ..relations import (
    Allowed,
    AnyRelation,
    Automaton,
    Distinct,
    Linear,
    Nested,
    Relation,
    always,
    same,
)
from ..rules import SYMBOLS, Cell, Rules
from .clue import Area, Clue, Form

MOST_TALLIES = 300  # states of one automaton that counts several digits at once
_MOST_DIGITS_IN_A_SET = 10


@dataclass(frozen=True)
class Listed(Area):
    """The cells hold each listed digit, at least as often as it is listed."""

    digits: tuple[int, ...]

    lists_digits = True
    is_exact: ClassVar[bool] = False

    @property
    def counts(self) -> dict[int, int]:
        return Counter(self.digits)

    def holds(self, digits: Sequence[int]) -> bool:
        surpluses = [list(digits).count(digit) - count for digit, count in self.counts.items()]
        return not any(surpluses) if self.is_exact else min(surpluses, default=0) >= 0

    def relations(self) -> Iterator[Relation]:
        counts = sorted(self.counts.items())
        are_few = math.prod(count + 1 for _, count in counts) <= MOST_TALLIES
        for group in [counts] if are_few and counts else [[each] for each in counts]:
            digits, wanted = zip(*group, strict=True)
            yield Automaton(self.cells, wanted, _tally(digits, self.is_exact), (0,) * len(digits))

    def tidied(self) -> Self:
        return replace(super().tidied(), digits=tuple(sorted(self.digits)))

    def inverted(self, size: int) -> Self:
        return replace(self, digits=tuple(size + 1 - digit for digit in reversed(self.digits)))


@dataclass(frozen=True)
class Contains(Listed):
    """The cells of a cage hold each listed digit, at least as often as it is listed."""

    noun = "cage of listed digits"

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """It lists all the digits but one."""
        digits = sorted(solution[cell] for cell in cells)
        return (cls(tuple(cells), some) for some in itertools.combinations(digits, len(digits) - 1))

    @property
    def text(self) -> str:
        listed = ("," if max(self.digits, default=0) > 9 else "").join(map(str, self.digits))
        return f"={listed}" if self.is_exact else f"{{{listed}}}"


@dataclass(frozen=True)
class ContainsExactly(Contains):
    """The cells hold each listed digit, exactly as often as it is listed."""

    is_exact = True


@dataclass(frozen=True)
class LookAndSay(ContainsExactly):
    """The clue is read as pairs of a count and a digit: 1203 is one 2 and no 3."""

    noun = "look-and-say cage"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.digits or len(self.digits) != 2 * len(set(self.digits[1::2])):
            raise ValueError("a look-and-say clue is pairs of a count and a digit, with no digit twice")

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """It tells of two digits, each of which is written as one character."""
        counts = Counter(solution[cell] for cell in cells if solution[cell] <= 9)
        pairs = itertools.combinations(sorted(counts), 2)
        return (cls(tuple(cells), (counts[one], one, counts[other], other)) for one, other in pairs)

    @property
    def counts(self) -> dict[int, int]:
        return dict(zip(self.digits[1::2], self.digits[::2], strict=True))

    @property
    def text(self) -> str:
        return "#" + "".join(map(str, self.digits))

    def tidied(self) -> Self:
        pairs = [each for digit, count in sorted(self.counts.items()) for each in (count, digit)]
        return replace(self, cells=tuple(sorted(self.cells)), digits=tuple(pairs))

    def inverted(self, size: int) -> Self:
        pairs = ((count, size + 1 - digit) for digit, count in self.counts.items())
        return replace(self, digits=tuple(itertools.chain(*pairs))).tidied()


def having(cells: Sequence[Cell], digit: int) -> Automaton:
    """Return the relation that one of some cells holds a digit."""
    return Automaton(cells, (1,), _tally((digit,), False), (0,))


@functools.cache
def _tally(digits: tuple[int, ...], is_exact: bool) -> Step:
    """The state is how often each digit is still wanted."""

    def step(wanted: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if digit not in digits:
            return wanted
        if wanted[place := digits.index(digit)]:
            return (*wanted[:place], wanted[place] - 1, *wanted[place + 1 :])
        return None if is_exact else wanted

    return step


@dataclass(frozen=True)
class CountingCircles(Area):
    """A digit in a circle stands in just so many circles."""

    noun = "set of counting circles"
    lengths = range(3, 5)

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """Each digit of the cells is circled as often as it says, in its places that lie nearest to them."""
        row, column = rules.place_of(cells[0])
        distances = [(r - row) ** 2 + (c - column) ** 2 for r, c in map(rules.place_of, rules.grid_cells)]
        nearest = sorted(rules.grid_cells, key=distances.__getitem__)
        circles = []
        for digit in {solution[cell] for cell in cells}:
            circles += [cell for cell in nearest if solution[cell] == digit][:digit]
        yield cls(tuple(sorted(circles)))

    def holds(self, digits: Sequence[int]) -> bool:
        return all(digit == count for digit, count in Counter(digits).items())

    def relations(self) -> Iterator[Relation]:
        yield from (Allowed((cell,), _up_to(len(self.cells))) for cell in self.cells)
        for digit in range(1, min(len(self.cells), len(SYMBOLS)) + 1):
            yield Automaton(self.cells, (digit,), _tally((digit,), True), _all_or_none(digit))

    def shortcuts(self, rules: Rules) -> Iterator[AnyRelation]:
        """The different digits add up to the number of circles."""
        digits = [digit for digit in rules.faces if digit]
        present = [having(self.cells, digit) for digit in digits]
        yield Nested(present, Linear(range(len(digits)), len(self.cells), digits))

    def restated(self, rules: Rules) -> Iterator[AnyRelation]:
        """A house has a digit only once, so the circles are counted house by house."""
        if len(rest := set(self.cells)) < len(self.cells):
            return
        groups: list[list[Cell]] = []
        while rest:
            shared = ([cell for cell in house.cells if cell in rest] for house in rules.houses)
            groups.append(max([[min(rest)], *shared], key=len))
            rest.difference_update(groups[-1])
        cells, lengths = list(itertools.chain(*groups)), tuple(map(len, groups))
        yield from (Allowed((cell,), _up_to(len(groups))) for cell in cells)
        for digit in range(1, min(len(groups), rules.faces[-1]) + 1):
            count = Automaton(range(len(cells) + 1), (0, 0, False), _once_a_group(digit, lengths), ())
            yield Nested([*cells, having(self.cells, digit)], count)
        yield from self.shortcuts(rules)


@functools.lru_cache(maxsize=256)
def _once_a_group(wanted: int, lengths: tuple[int, ...]) -> Step:
    """The state is the place, the count, and whether this group had the digit. Last comes whether any had."""
    ends = list(itertools.accumulate(lengths))

    def step(state: tuple[int, int, bool], digit: int) -> tuple[int, ...] | None:
        place, count, is_taken = state
        if place == ends[-1]:
            return () if count == wanted * digit else None
        if digit == wanted:
            return None if is_taken or count == wanted else (place + 1, count + 1, place + 1 not in ends)
        return place + 1, count, is_taken and place + 1 not in ends

    return step


@functools.cache
def _up_to(highest: int) -> frozenset[tuple[int]]:
    return frozenset((digit,) for digit in range(1, highest + 1))


@functools.cache
def _all_or_none(digit: int) -> object:
    return lambda wanted: wanted[0] in (0, digit)


@dataclass(frozen=True)
class CountDistinct(Clue):
    """The first digit is the number of different digits in the other cells."""

    by_pairs: bool = field(default=False, kw_only=True)  # as is best for regions, and for many digits

    form = Form.CAGE
    fewest_cells = 2
    noun = "count of different digits"
    lengths = range(3, 7)

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        has_regions = any(rules.shown_at(cell) != cell for cell in cells)
        return cls(tuple(cells), by_pairs=has_regions or rules.size > _MOST_DIGITS_IN_A_SET)

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] == len(set(digits[1:]))

    def relations(self) -> Iterator[AnyRelation]:
        control, *cells = self.cells
        if not self.by_pairs:
            yield Automaton((*cells, control), (len(cells), 0), _count_distinct, ())
            return
        cells = list(dict.fromkeys(cells))
        repeats = [
            Nested([same(cell, other) for other in cells[:place]], Automaton(range(place), 0, max, 1))
            for place, cell in enumerate(cells)
            if place
        ]
        yield Nested([control, *repeats], Linear(range(len(cells)), len(cells)))

    def tidied(self) -> Self:
        return replace(self, cells=(self.cells[0], *sorted(self.cells[1:])))


def _count_distinct(state: tuple[int, int], digit: int) -> tuple[int, ...] | None:
    """The state is how many cells come before the count, and a mask of the digits so far."""
    left, seen = state
    if left:
        return left - 1, seen | 1 << digit
    return () if digit == seen.bit_count() else None


@dataclass(frozen=True)
class RellikCage(Area):
    """Different digits, of which no one or more add up to the total."""

    total: int

    number_field = "total"
    lengths = range(3, 6)

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """A total near the highest digit can be made in the most ways, and so says the most."""
        return (cls(tuple(cells), total) for total in range(2 * rules.size // 3, 4 * rules.size // 3 + 1))

    @property
    def text(self) -> str:
        return f"≠{self.total}"

    def holds(self, digits: Sequence[int]) -> bool:
        sums: set[int] = set()
        for digit in digits:
            sums |= {digit, *(digit + each for each in sums)}
        return len(set(digits)) == len(digits) and self.total not in sums

    def relations(self) -> Iterator[Relation]:
        yield Distinct(self.cells)
        yield Automaton(self.cells, frozenset(), _avoiding(self.total), always)


@functools.cache
def _avoiding(total: int) -> Step:
    """The state is the digits so far. Those above the total cannot matter."""

    @functools.cache
    def sums(digits: frozenset[int]) -> int:
        return functools.reduce(lambda mask, digit: mask | mask << digit, digits, 1)

    def step(seen: frozenset[int], digit: int) -> frozenset[int] | None:
        if digit > total:
            return seen
        return None if digit in seen or sums(seen) >> total - digit & 1 else seen | {digit}

    return step


@dataclass(frozen=True)
class EqualityCage(Area):
    """Different digits, as many odd as even and as many low as high. A middle digit is neither."""

    ends: int = 10  # the lowest digit and the highest together

    text = "="
    lengths = range(2, 7, 2)

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        return cls(tuple(cells), rules.faces[0] + rules.faces[-1])

    def holds(self, digits: Sequence[int]) -> bool:
        odd = sum(digit % 2 for digit in digits)
        low = sum(2 * digit < self.ends for digit in digits)
        high = sum(2 * digit > self.ends for digit in digits)
        return len(set(digits)) == len(digits) == 2 * odd == 2 * low == 2 * high

    def relations(self) -> Iterator[Relation]:
        yield Distinct(self.cells)
        yield Automaton(self.cells, (0, 0), _balancing(self.ends), (0, 0))


@functools.cache
def _balancing(ends: int) -> Step:
    """The state is the lead of the odd digits, and that of the low ones."""

    def step(leads: tuple[int, int], digit: int) -> tuple[int, int] | None:
        odd, low = leads[0] + (1 if digit % 2 else -1), leads[1] + (1 if 2 * digit < ends else -1)
        return None if 2 * digit == ends else (odd, low)

    return step
