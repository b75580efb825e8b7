"""Symmetries: they change a puzzle's looks and keep its logic."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, cast

import numpy as np

from strategies import STANDARD, Cell, Constraint, Rules
from strategies.relations import relations_in
from strategies.rules import SYMBOLS
from strategies.variants.clue import Frozen, is_built_in
from strategies.variants.grids import box_of, lines_of, moved_houses

from ...formats import PuzzleLike, as_puzzle
from ...puzzles.alphabets import size_for
from ...puzzles.puzzle import About, Puzzle
from ...support.errors import UnmetRequestError, WorkbenchError
from ..proper import unread_in
from .relabelling import Relabellings, automaton_of


@dataclass(frozen=True)
class Symmetry:
    """A symmetry is a way to disguise a puzzle or its solution.

    >>> from workbench import shuffle
    >>> puzzle, symmetry = shuffle("123" + "." * 78, seed=1, return_symmetry=True)
    >>> symmetry.inverse().apply(puzzle).givens[:5]
    '123..'
    """

    cells: tuple[int, ...] = tuple(STANDARD.cells)  # where each cell's content comes from
    digits: tuple[int, ...] = tuple(STANDARD.digits)  # what each digit, from 1, becomes
    inverts: bool = False  # whether the clues change as high and low swap, as a cage's total must

    def __post_init__(self) -> None:
        if sorted(self.digits) != [*range(1, len(self.digits) + 1)] or not self._is_shuffle:
            raise WorkbenchError("a symmetry reorders the cells, line onto line, and the digits")

    def apply(self, puzzle: PuzzleLike) -> Puzzle:
        """Return a puzzle in this disguise. Raises `UnmetRequestError` if its rules would not be kept."""
        puzzle = as_puzzle(puzzle)
        with contextlib.suppress(ValueError):
            if self._keeps(puzzle.rules) and not unread_in(puzzle):
                return self.image_of(puzzle)
        raise UnmetRequestError("this symmetry does not keep the puzzle's rules")

    def inverse(self) -> Self:
        """Return the symmetry that undoes this one."""
        return replace(self, cells=tuple(self._places), digits=tuple((np.argsort(self.digits) + 1).tolist()))

    def then(self, digits: Sequence[int]) -> Self:
        """Return this symmetry, followed by a relabelling."""
        return replace(self, digits=tuple(digits[digit - 1] for digit in self.digits))

    def image_of(self, puzzle: Puzzle) -> Puzzle:
        """Return the same as `apply`, for a puzzle whose rules it is known to keep."""
        rules, size, marks, about = puzzle.rules, puzzle.rules.size, puzzle.marks, puzzle.about
        if marks:
            olds = np.argsort(self.digits).tolist()
            moved_marks = "".join(marks[cell * size + old] for cell in self.cells for old in olds)
            marks = moved_marks.translate(self._labels)
        constraints = inverted(rules) if self.inverts else rules.constraints
        clues = tuple(_moved(each, self._places, rules) for each in constraints)
        moved = replace(rules, houses=moved_houses(rules, self._places), constraints=clues)
        told = About(about.title, about.author, alphabet=about.alphabet)
        return Puzzle(self.grid(puzzle.givens), marks, rules=moved, about=told)

    def grid(self, symbols: str) -> str:
        """Return the image of some givens, or of a solution."""
        return "".join([symbols[cell] for cell in self.cells]).translate(self._labels)

    @property
    def _is_shuffle(self) -> bool:
        """Tell whether it keeps the lines of a square grid. Other outlines are tested against their rules."""
        if len(self.cells) == len(self.digits) ** 2 >= 16:
            return _keeps_lines(self.cells)
        return sorted(self.cells) == [*range(len(self.cells))]

    @functools.cached_property
    def _places(self) -> list[Cell]:
        places: list[Cell] = np.argsort(self.cells).tolist()
        return places

    @functools.cached_property
    def _labels(self) -> dict[int, int]:
        return {ord(SYMBOLS[old]): ord(SYMBOLS[new - 1]) for old, new in enumerate(self.digits)}

    def _keeps(self, rules: Rules) -> bool:
        if (len(self.cells), len(self.digits)) != (len(rules.cells), rules.size):
            return False
        if box_of(rules):
            return bool(box_of(replace(rules, houses=moved_houses(rules, self._places))))
        digits = self.digits[::-1] if self.inverts else self.digits
        relabellings = Relabellings(inverted(rules) if self.inverts else rules.constraints, rules)
        return self.cells in turns_of(rules) and relabellings.keep(dict(enumerate(digits, 1)))


@functools.lru_cache(maxsize=64)
def _keeps_lines(cells: tuple[Cell, ...]) -> bool:
    size = size_for(len(cells))
    lines = {house.cells for house in lines_of(size)} if size else set()
    return bool(lines) and {tuple(sorted(cells[cell] for cell in line)) for line in lines} == lines


def turns_of(rules: Rules) -> list[tuple[Cell, ...]]:
    """Return the rotations and reflections of a grid, each as where the cells' contents come from."""
    cells = np.full((rules.rows, rules.columns), -1)
    cells[tuple(zip(*map(rules.place_of, rules.grid_cells), strict=True))] = rules.grid_cells
    turned = (np.rot90(side, quarters) for side in (cells, cells.T) for quarters in range(4))
    orders = (each[each >= 0].tolist() for each in turned if np.array_equal(each < 0, cells < 0))
    return [(*order, *_extras_after(order, rules)) for order in orders]


def _extras_after(order: list[Cell], rules: Rules) -> Iterator[Cell]:
    """Turn the extras that lie on the grid, or have its shape, with it. The others stay."""
    for extra in rules.extras:
        cells = rules.cells_of(extra)
        shape = extra.length, extra.columns or rules.columns
        is_alike = shape == (len(order), rules.columns) and not rules.holes
        yield from (cells[cell] for cell in order) if is_alike else cells


def inverted(rules: Rules) -> tuple[Constraint, ...]:
    """Return the constraints for the digits upside down.

    Raises `ValueError` if some clue has no such twin.
    """
    twins: dict[Constraint, Any] = {
        each: isinstance(each, Frozen) and each.inverted(rules.faces[0] + rules.faces[-1] - 1)
        for each in rules.constraints
    }
    unchanged = (each for each, twin in twins.items() if not twin)
    if not Relabellings(unchanged, rules).keep(dict(enumerate(reversed(rules.digits), 1))):
        raise ValueError("the rules do not hold upside down")
    return tuple(twin or each for each, twin in twins.items())


def turned_ways(puzzle: Puzzle) -> Iterator[tuple[Symmetry, Puzzle, Relabellings]]:
    """Yield each way to turn a variant and invert its clues, with its image and that one's relabellings."""
    rules = puzzle.rules
    for inverts in (False, True):
        with contextlib.suppress(ValueError):
            constraints = inverted(rules) if inverts else rules.constraints
            if inverts and constraints == rules.constraints:
                return
            relabellings = Relabellings(constraints, rules)
            for cells in turns_of(rules):
                with contextlib.suppress(ValueError, WorkbenchError):
                    symmetry = Symmetry(cells, tuple(rules.digits)[:: -1 if inverts else 1], inverts)
                    yield symmetry, symmetry.image_of(puzzle), relabellings


def _moved(constraint: Constraint, to: Sequence[Cell], rules: Rules) -> Constraint:
    """Move a constraint. A user's own must be a `Clue` that asks the same of its cells wherever they are."""
    is_own = not is_built_in(constraint)
    if is_own and all(to[cell] == cell for cell in constraint.cells):
        return constraint
    moved = constraint.moved(to) if hasattr(constraint, "moved") else None
    if moved is None or (is_own and _asks(moved, rules) != _asks(constraint, rules)):
        raise ValueError("the constraint is tied to its place")
    return cast("Constraint", moved)


def _asks(constraint: Constraint, rules: Rules) -> list[object]:
    """Return what its relations ask, with each cell known by its place in the constraint."""
    place_of = constraint.cells.index
    return [
        (list(map(place_of, each.cells)), automaton_of(each, rules), getattr(each, "total", None))
        for each in relations_in(constraint)
    ]
