"""A position: the digits placed so far, and the candidates of the empty cells."""

import functools
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

from .rules import STANDARD, SYMBOLS, Candidate, Cell, House, Rules, grid_text

_BITS = [1 << digit >> 1 for digit in range(len(SYMBOLS) + 1)]  # and none for an empty cell


class Effects(Protocol):
    """This says what a step does."""

    @property
    def placements(self) -> Iterable[Candidate]: ...

    @property
    def eliminations(self) -> Iterable[Candidate]: ...


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """This is an immutable board.

    >>> position = Position.from_digits("12345678" + "." * 73)
    >>> sorted(position.candidates[8]), position.digits[0]
    ([9], 1)
    """

    digits: tuple[int, ...]  # for each cell; 0 where it is empty
    candidates: tuple[frozenset[int], ...]  # for each cell; a filled one has none
    rules: Rules = field(default=STANDARD, kw_only=True)

    @classmethod
    def from_digits(cls, digits: str | Sequence[int], *, rules: Rules = STANDARD) -> Self:
        """Every empty cell gets the digits that none of its peers holds. Blanks are 0 or a dot."""
        placed = tuple(0 if d == "." else int(d, 36) if isinstance(d, str) else int(d) for d in digits)
        if len(placed) != len(rules.cells) or not all(0 <= digit <= rules.size for digit in placed):
            raise ValueError(
                f"a position needs {len(rules.cells)} cells, each a digit from 1 to {rules.size} or a blank"
            )
        every = frozenset(rules.digits)
        candidates = tuple(
            frozenset() if digit else every - {placed[peer] for peer in peers}
            for digit, peers in zip(placed, rules.peers, strict=True)
        )
        return cls(placed, candidates, rules=rules)

    def __str__(self) -> str:
        """Return a character a cell, with dots for the empty ones."""
        return grid_text(self.digits)

    def __repr__(self) -> str:
        return f"<Position {self}>"

    def _repr_svg_(self) -> str | None:
        return svg_of(self)

    def __contains__(self, candidate: Candidate) -> bool:
        return candidate.digit in self.candidates[candidate.cell]

    def __iter__(self) -> Iterator[Candidate]:
        """Yield every candidate, in order."""
        for cell, digits in enumerate(self.candidates):
            yield from (Candidate(cell, digit) for digit in sorted(digits))

    @property
    def is_full(self) -> bool:
        return all(self.digits)

    @property
    def empty_cells(self) -> int:
        """Count those of the grid, and not the extras."""
        return self.digits[: len(self.rules.grid_cells)].count(0)

    @property
    def masks(self) -> list[int]:
        """Return the digits that each cell holds or may hold, with bit 0 for the 1."""
        return list(map(operator.or_, map(_BITS.__getitem__, self.digits), map(digit_mask, self.candidates)))

    @property
    def unmarked(self) -> Self:
        """Return the position with no candidate struck out."""
        return self.from_digits(self.digits, rules=self.rules)

    def places(self, house: House, digit: int) -> tuple[Cell, ...]:
        """Return the cells of a house that have a digit as a candidate."""
        candidates = self.candidates
        return tuple([cell for cell in house.cells if digit in candidates[cell]])

    def place(self, candidate: Candidate) -> Self:
        """Return the position with a digit placed, and gone from the candidates of the cell's peers."""
        cell, digit = candidate
        digits, candidates = list(self.digits), list(self.candidates)
        digits[cell], candidates[cell] = digit, frozenset()
        for peer in self.rules.peers[cell]:
            if digit in candidates[peer]:
                candidates[peer] -= {digit}
        return type(self)(tuple(digits), tuple(candidates), rules=self.rules)

    def without(self, eliminations: Iterable[Candidate]) -> Self:
        candidates = list(self.candidates)
        for cell, digit in eliminations:
            candidates[cell] -= {digit}
        return type(self)(self.digits, tuple(candidates), rules=self.rules)

    def after(self, step: Effects) -> Self:
        position = self.without(step.eliminations) if step.eliminations else self
        for placement in step.placements:
            position = position.place(placement)
        return position


@functools.lru_cache(maxsize=1 << 14)
def digit_mask(digits: frozenset[int] | tuple[int, ...]) -> int:
    """Return a mask of some different digits, with bit 0 for the 1."""
    return sum(1 << digit - 1 for digit in digits)


def svg_of(value: object) -> str | None:
    """Return a step or a position for a notebook, if an installed application lends its painter."""
    from importlib.metadata import entry_points

    return next((painter.load()(value) for painter in entry_points(group="strategies.painters")), None)
