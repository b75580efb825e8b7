"""What to mend in a puzzle. Each finding comes from solving the puzzle with some clues changed."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from strategies.rules import DIGITS, SYMBOLS, Candidate, Cell

from ..engines.backtracking import Backtracking
from ..engines.engine import Enumeration, Limits
from ..puzzle import Clash, Puzzle, with_givens

COUNT_LIMIT = 10_000
SAMPLE = 1000  # solutions that the choice of a clue looks at


class Repair(NamedTuple):
    """A likely typo: a given that, once mended, leaves exactly one solution."""

    cell: Cell
    given: int
    digits: tuple[int, ...]  # it may become any one of these
    removable: bool  # or it may go


@dataclass(frozen=True)
class Diagnosis:
    """Why a puzzle does not have exactly one solution. What does not apply is empty."""

    clashes: tuple[Clash, ...] = ()
    conflict: tuple[Candidate, ...] = ()  # givens that cannot all hold, though any fewer of them can
    struck: tuple[Candidate, ...] = ()  # the same among struck candidates, if the givens alone can hold
    repairs: tuple[Repair, ...] = ()
    count: int = 0  # of solutions, up to the limit
    solutions: tuple[str, ...] = ()  # two of them
    additions: tuple[Candidate, ...] = ()  # clues that together leave only the first of the two

    @property
    def differing(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in range(81) if len({grid[cell] for grid in self.solutions}) > 1)


class Examination:
    """Questions about one puzzle, under one time limit. Each may raise `TimeoutError`."""

    def __init__(self, puzzle: Puzzle, engine: Backtracking, time_limit: float | None) -> None:
        self._puzzle, self._unmarked, self._engine = puzzle, replace(puzzle, marks=None), engine
        self._deadline = time_limit and time.monotonic() + time_limit
        self._clues = [
            Candidate(cell, int(given)) for cell, given in enumerate(puzzle.givens) if given != "."
        ]

    def diagnose(self, limit: int = COUNT_LIMIT) -> Diagnosis:
        puzzle = self._puzzle
        if count := self._count(puzzle, limit):
            return self._ambiguity(count) if count > 1 else Diagnosis(count=count)
        if puzzle.marks and self._count(self._unmarked, 1):
            return Diagnosis(struck=self._struck_in_error())
        clashes = tuple(puzzle.clashes())
        return Diagnosis(clashes, () if clashes else self._conflict(), repairs=tuple(self._repairs()))

    def redundant_clues(self) -> tuple[Candidate, ...]:
        """Of a puzzle with one solution, the clues that could each go alone."""
        return tuple(
            clue for clue in self._clues if self._count(with_givens(self._puzzle, [(clue.cell, 0)])) == 1
        )

    def _conflict(self) -> tuple[Candidate, ...]:
        """There are many minimal sets, and the order of deleting decides which is found."""

        empty = with_givens(self._unmarked, ((cell, 0) for cell, _ in self._clues))

        def conflicting(clues: Sequence[Candidate]) -> bool:
            return not self._count(with_givens(empty, clues), 1)

        by_digit = sorted(self._clues, key=lambda clue: clue.digit)
        orders = (self._clues, self._clues[::-1], by_digit, by_digit[::-1])
        return min((_irreducible(order, conflicting) for order in orders), key=len)

    def _struck_in_error(self) -> tuple[Candidate, ...]:
        allowed = self._puzzle.position

        def conflicting(struck: Sequence[Candidate]) -> bool:
            marks = list("123456789" * 81)
            for cell, digit in struck:
                marks[cell * 9 + digit - 1] = "."
            return not self._count(replace(self._puzzle, marks="".join(marks)), 1)

        return _irreducible([each for each in self._unmarked.position if each not in allowed], conflicting)

    def _repairs(self) -> Iterator[Repair]:
        """Only among the givens alone: pencilmarks made from a wrong given are wrong with it."""
        puzzle = self._unmarked
        for cell, given in self._clues:
            if without := self._count(with_givens(puzzle, [(cell, 0)])):
                digits = tuple(
                    digit for digit in DIGITS if self._count(with_givens(puzzle, [(cell, digit)])) == 1
                )
                if digits:
                    yield Repair(cell, given, digits, removable=without == 1)

    def _ambiguity(self, count: int) -> Diagnosis:
        """Add the clue that fewest solutions share until one is left, then drop the clues not needed."""
        puzzle, added = self._puzzle, list[Candidate]()
        solutions = sample = self._search(puzzle, SAMPLE, SAMPLE).solutions
        while len(solutions) > 1:
            added.append(rarest_clue(solutions))
            solutions = self._search(with_givens(puzzle, added), SAMPLE, SAMPLE).solutions
        additions = _irreducible(added, lambda clues: self._count(with_givens(puzzle, clues)) == 1)
        (first,) = solutions
        others = (grid for grid in sample if grid != first)
        nearest = min(others, key=lambda grid: sum(map(str.__ne__, grid, first)))
        return Diagnosis(count=count, solutions=(first, nearest), additions=additions)

    def _count(self, puzzle: Puzzle, limit: int = 2) -> int:
        return self._search(puzzle, limit, 0).found

    def _search(self, puzzle: Puzzle, limit: int, listed: int) -> Enumeration:
        seconds = max(self._deadline - time.monotonic(), 1e-9) if self._deadline else None
        enumeration = self._engine.search(puzzle, Limits(limit, seconds, listed))
        if enumeration.timed_out:
            raise TimeoutError
        return enumeration


def _irreducible(
    candidates: Sequence[Candidate], suffice: Callable[[Sequence[Candidate]], bool]
) -> tuple[Candidate, ...]:
    """Some of the candidates that still suffice, and of which none can be spared."""
    kept = list(candidates)
    for candidate in candidates:
        if suffice(fewer := [other for other in kept if other != candidate]):
            kept = fewer
    return tuple(sorted(kept))


def rarest_clue(solutions: Sequence[str]) -> Candidate:
    """The one that the fewest of some solutions share."""
    counts = (Counter(column) for column in zip(*solutions, strict=True))
    _, cell, sign = min((n, cell, sign) for cell, each in enumerate(counts) for sign, n in each.items())
    return Candidate(cell, SYMBOLS.index(sign) + 1)
