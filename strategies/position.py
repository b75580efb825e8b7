"""A position: the digits placed so far, and the candidates of the empty cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from .display import svg_of
from .rules import DIGITS, PEERS, Candidate, Cell, House

if TYPE_CHECKING:
    from .step import Step


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """An immutable board.

    >>> position = Position.from_digits("12345678" + "." * 73)
    >>> sorted(position.candidates[8]), position.digits[0]
    ([9], 1)
    """

    digits: tuple[int, ...]  # for each cell; 0 where it is empty
    candidates: tuple[frozenset[int], ...]  # for each cell; a filled one has none

    @classmethod
    def from_digits(cls, digits: str | Sequence[int]) -> Self:
        """Every empty cell gets the digits that none of its peers holds. Blanks are 0 or a dot."""
        placed = tuple(0 if digit == "." else int(digit) for digit in digits)
        if len(placed) != 81 or not all(0 <= digit <= 9 for digit in placed):
            raise ValueError("a position needs 81 cells, each a digit from 1 to 9 or a blank")
        candidates = tuple(
            frozenset(() if placed[cell] else set(DIGITS) - {placed[peer] for peer in PEERS[cell]})
            for cell in range(81)
        )
        return cls(placed, candidates)

    def __str__(self) -> str:
        """81 characters, with dots for the empty cells."""
        return "".join(str(digit or ".") for digit in self.digits)

    def __repr__(self) -> str:
        return f"<Position {self}>"

    def _repr_svg_(self) -> str | None:
        return svg_of(self)

    def __contains__(self, candidate: Candidate) -> bool:
        return candidate.digit in self.candidates[candidate.cell]

    def __iter__(self) -> Iterator[Candidate]:
        """Every candidate, in order."""
        for cell, digits in enumerate(self.candidates):
            yield from (Candidate(cell, digit) for digit in sorted(digits))

    @property
    def is_full(self) -> bool:
        return all(self.digits)

    def places(self, house: House, digit: int) -> tuple[Cell, ...]:
        """The cells of a house that have a digit as a candidate."""
        return tuple(cell for cell in house.cells if digit in self.candidates[cell])

    def place(self, candidate: Candidate) -> Self:
        """The position with a digit placed, and gone from the candidates of the cell's peers."""
        cell, digit = candidate
        digits, candidates = list(self.digits), list(self.candidates)
        digits[cell], candidates[cell] = digit, frozenset()
        for peer in PEERS[cell]:
            if digit in candidates[peer]:
                candidates[peer] -= {digit}
        return type(self)(tuple(digits), tuple(candidates))

    def without(self, eliminations: Iterable[Candidate]) -> Self:
        candidates = list(self.candidates)
        for cell, digit in eliminations:
            candidates[cell] -= {digit}
        return type(self)(self.digits, tuple(candidates))

    def after(self, step: "Step") -> Self:
        position = self.without(step.eliminations)
        for placement in step.placements:
            position = position.place(placement)
        return position
