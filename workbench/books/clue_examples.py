"""A small worked example of each kind of clue, for a book's page of rules."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from strategies import Constraint, Rules
from strategies.rules import USUAL_KINDS
from strategies.variants import Form
from strategies.variants.clue import form_of

from ..diagram import Edge, Point, Ruling, Shape, diagram_of
from ..engines.backtracking import Backtracking
from ..engines.engine import DEFAULT_TIME_LIMIT, Limits
from ..language import Wording
from ..language.rule_words import constraint_in_words
from ..puzzles.puzzle import Puzzle
from .design import Design
from .pdf import Drawing
from .printed_grids import PrintedGrid

_TELLING_CELLS = 4  # a clue of so many shows its rule best


@dataclass(frozen=True)
class ClueExample:
    """This is one clue of a puzzle with the cells around it.

    It is filled in from an empty grid, so it gives away nothing of the puzzle's solution.
    """

    clue: Constraint
    rules: Rules  # the puzzle's

    @property
    def size(self) -> Point:
        """Return its width and its height, in cells."""
        return self._corners[1] - self._corners[0]

    @property
    def least_cell(self) -> float:
        return self._plate.least_side / self._plate.span

    def drawn(self, corner: Point, cell: float, design: Design, totals: float) -> Drawing:
        unshaded = replace(design, shade_givens=False)
        whole = self._plate.drawn(0, cell * self._plate.span, unshaded, totals=totals)
        return whole._replace(origin=corner - cell * self._corners[0], shapes=map(self._cut, whole.shapes))

    @functools.cached_property
    def _alone(self) -> Rules:
        houses = tuple(house for house in self.rules.houses if house.kind in USUAL_KINDS)
        return replace(self.rules, houses=houses, constraints=(self.clue,))

    @functools.cached_property
    def puzzle(self) -> Puzzle:
        """Return the clue alone, with digits in its cells."""
        empty = Puzzle.blank(self._alone)
        grids = Backtracking().search(empty, Limits(1, DEFAULT_TIME_LIMIT)).solutions or [empty.givens]
        shown = (sign if cell in self.clue.cells else "." for cell, sign in enumerate(grids[0]))
        return replace(empty, givens="".join(shown))

    @functools.cached_property
    def _plate(self) -> PrintedGrid:
        return PrintedGrid(self.puzzle)

    @functools.cached_property
    def _corners(self) -> tuple[Point, Point]:
        diagram = diagram_of(self._alone)
        spots = [*map(diagram.centre, self.clue.cells)]
        spots += (glyph.signs[0][0] for glyph in diagram.glyphs if glyph.form is Form.OUTSIDE)
        xs, ys = [at.real for at in spots], [at.imag for at in spots]
        return complex(min(xs) - 0.5, min(ys) - 0.5), complex(max(xs) + 0.5, max(ys) + 0.5)

    def _cut(self, shape: Shape) -> Shape:
        return replace(shape, edges=tuple(self._within(shape.edges))) if isinstance(shape, Ruling) else shape

    def _within(self, edges: Iterable[Edge]) -> Iterator[Edge]:
        low, high = self._corners
        for start, end in edges:
            start = complex(max(start.real, low.real), max(start.imag, low.imag))
            end = complex(min(end.real, high.real), min(end.imag, high.imag))
            if start != end and start.real <= end.real and start.imag <= end.imag:
                yield start, end


def examples_for(puzzles: Iterable[Puzzle], wording: Wording) -> dict[str, ClueExample]:
    """Return the most compact example for each sentence that states a drawn clue's rule."""
    best: dict[str, tuple[tuple[int, int, int], ClueExample]] = {}
    for rules in dict.fromkeys(puzzle.rules for puzzle in puzzles if not puzzle.rules.extras):
        for clue in (each for each in rules.constraints if form_of(each, rules) is not Form.GRID):
            rows, columns = zip(*map(rules.place_of, clue.cells), strict=True)
            shortfall = max(0, _TELLING_CELLS - len(clue.cells))
            merit = shortfall, max(rows) - min(rows), max(columns) - min(columns)
            sentence = constraint_in_words(clue, wording.on(rules))
            if sentence not in best or merit < best[sentence][0]:
                best[sentence] = merit, ClueExample(clue, rules)
    return {sentence: example for sentence, (_, example) in best.items()}
