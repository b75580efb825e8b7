"""A grid as it is printed: a puzzle, its solution, or a position with a step. Shapes are in cell units."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from strategies import Candidate, Position, Step
from strategies.proofs.marks import Marks, marks_of
from strategies.rules import SYMBOLS
from strategies.variants.regions import with_regions_of

from ..diagram import Diagram, Label, Point, Shape, diagram_of
from ..diagram.board import BoardStyle, line_names, paint
from ..diagram.grid import CORNER_SIZE
from ..diagram.mark_styles import IN_PRINT, TYPE_SIZE
from ..diagram.marks import MarkPainter
from ..diagram.shapes import INK
from ..puzzles.puzzle import Puzzle
from .design import Design
from .pdf import Drawing

LEAST_LINE, LEAST_TYPE = 0.75, 7.0  # in points: what print shops ask for
DIGIT_SIZE = 0.6

_LEAST_WALL = 1.6  # points, to stand out among such lines
_CANDIDATE_SIZE = 0.24
_LARGEST_SMALL_TYPE = 0.3  # what candidates and the labels in corners may grow to
_LARGEST_UNDER_A_LABEL = 0.26
_NAMES_ROOM, _NAMES_GAP = 0.6, 0.33 + 0.3j  # for the names of the rows and columns
_LINE_GREY, _DIGIT_GREY = "#737373", "#4d4d4d"


@dataclass(frozen=True)
class PrintedGrid:
    puzzle: Puzzle
    solution: str = ""
    position: Position | None = None  # with all its candidates, and the names of rows and columns
    marks: Marks | None = None

    @classmethod
    def of_step(cls, step: Step, puzzle: Puzzle | None = None) -> Self:
        """Return a step on its position. Without a puzzle, all the digits there count as givens."""
        assert step.position
        puzzle = puzzle or Puzzle.from_position(step.position)
        return cls(puzzle, position=step.position, marks=marks_of(step, step.position))

    @functools.cached_property
    def span(self) -> float:
        """The span is its side, in cells."""
        return max(self.puzzle.rules.extent) + 2 * self._margin + self._names_room

    @functools.cached_property
    def least_side(self) -> float:
        """A print shop needs so many points. A solution does without the clues that would be too small."""
        sizes = [DIGIT_SIZE]
        if not self.solution:
            diagram = diagram_of(self.puzzle.rules, _LARGEST_SMALL_TYPE)
            sizes += _label_sizes(diagram)
            if self._candidates:
                largest = _LARGEST_UNDER_A_LABEL if diagram.has_corner_labels else _LARGEST_SMALL_TYPE
                sizes.append(largest * diagram.candidate_scale)
        return self.span * LEAST_TYPE / min(sizes)

    def drawn(
        self,
        corner: Point,
        side: float,
        design: Design,
        *,
        for_press: bool = True,
        totals: float = LEAST_TYPE,
    ) -> Drawing:
        """For a press, thin lines and small type grow to the least that it can print.

        The totals of cages grow to some size, as far as their cells allow.
        """
        cell, inset = side / self.span, self._margin + self._names_room
        shapes = self._shapes(design, cell, for_press, totals)
        return Drawing(corner + cell * inset * (1 + 1j), cell, shapes, self.puzzle.about.alphabet)

    @functools.cached_property
    def _margin(self) -> int:
        return diagram_of(self.puzzle.rules, _LARGEST_SMALL_TYPE).margin

    @property
    def _names_room(self) -> float:
        return _NAMES_ROOM if self.position else 0

    @property
    def _candidates(self) -> list[Candidate]:
        return [] if self.solution else list(self.position or self.puzzle.shown_candidates)

    def _shapes(self, design: Design, cell: float, for_press: bool, totals: float) -> Iterator[Shape]:
        point, totals = 1 / cell if for_press else 0, totals / cell  # in cells. Only a press has least sizes
        line, wall, small = LEAST_LINE * point, _LEAST_WALL * point, LEAST_TYPE * point
        if self.solution and not for_press:
            totals = 0
        corner_size = min(max(CORNER_SIZE, totals), _LARGEST_SMALL_TYPE)
        rules = with_regions_of(self.puzzle.rules, self.solution) if self.solution else self.puzzle.rules
        diagram = diagram_of(rules, corner_size, in_black=design.wording.in_black)
        if self.solution and min(_label_sizes(diagram), default=totals) < totals:
            diagram = replace(diagram, glyphs=tuple(glyph.without_top() for glyph in diagram.glyphs))
        spelled, filled = self.puzzle.spelled, self.solution or str(self.position or "")
        style = BoardStyle(
            line=(_LINE_GREY, max(0.018, line)),
            wall=(INK, max(0.06, wall)),
            digit_size=DIGIT_SIZE,
            entered_ink=INK if for_press else _DIGIT_GREY,
            drop=corner_size - CORNER_SIZE if diagram.has_corner_labels else 0,
            has_bold_givens=bool(filled),
            shades_givens=design.shade_givens,
        )
        board = paint(diagram, style, spelled(self.puzzle.givens), spelled(filled), self._candidates)
        symbols, size = spelled(SYMBOLS), max(_CANDIDATE_SIZE * diagram.candidate_scale, small)
        marks = MarkPainter(board, self.marks or Marks(), IN_PRINT, symbols, size / TYPE_SIZE)
        shapes = [
            *(shape for mark in marks.tints() for shape in mark.shapes),
            *board.shapes,
            *(shape for mark in (*marks.lines(), *marks.badges()) for shape in mark.shapes),
            *(Label(at, symbols[each.digit - 1], size) for each, at in marks.unmarked.items()),
            *(line_names(diagram, _NAMES_GAP, max(_LARGEST_SMALL_TYPE, small)) if self.position else ()),
        ]
        for shape in shapes:
            yield shape if isinstance(shape, Label) or shape.width >= line else replace(shape, width=line)


def _label_sizes(diagram: Diagram) -> list[float]:
    return [shape.size for shape in (*diagram.under, *diagram.over) if isinstance(shape, Label)]
