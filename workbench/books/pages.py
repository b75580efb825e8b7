"""Laying a book out: pages of puzzles, and then pages of solutions. Lengths are in points."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from ..drawing.puzzle_picture import heading_for, rules_for
from ..drawing.svg import wrap
from .design import ARRANGEMENTS, Design, Paper, Problem
from .figures import draw_puzzle, draw_solution
from .lettering import CENTRE, RIGHT, width_of, write
from .typefaces import BOLD, MONOSPACED, REGULAR, font_named

_SIZES = {Paper.A4: A4, Paper.LETTER: LETTER}
_SOLUTIONS = (3, 4)  # across and down
_MARGIN, _HEADER, _FOOTER = 42, 34, 8
_GUTTER, _CAPTION = 26, 42  # beside a grid, and under it
_TITLE_SIZE = 16
_RULES_SIZE, _LEADING = 9.0, 1.3


class _Place(NamedTuple):
    """A grid's bottom left corner, and its size."""

    x: float
    y: float
    side: float


def book(problems: Sequence[Problem], design: Design) -> bytes:
    """A PDF file. The same book gives the same bytes."""
    file = io.BytesIO()
    pages, say = _Pages(file, design), design.wording.say
    for number, problem, place in pages.section(say("book.puzzles"), problems, ARRANGEMENTS[design.per_page]):
        above_rules = pages.rules(place, problem)
        draw_puzzle(pages.canvas, *above_rules, problem.puzzle)
        pages.caption(above_rules, number, problem)
    solved = problems if design.solutions else []
    for number, problem, place in pages.section(say("book.solutions"), solved, _SOLUTIONS, named=True):
        draw_solution(pages.canvas, *place, problem.puzzle, problem.solution)
        write(pages.canvas, place.x, place.y - 13, say("book.puzzle", number=number), REGULAR, 9)
    pages.canvas.save()
    return file.getvalue()


class _Pages:
    def __init__(self, file: io.BytesIO, design: Design) -> None:
        self.design = design
        self.width, self.height = size = _SIZES[design.paper]
        font = font_named(REGULAR).fontName
        self.canvas = Canvas(file, size, invariant=True, initialFontName=font, lang=design.wording.lang)
        self.canvas.setTitle(design.heading)
        self.canvas.setCreator("Sudoku Workbench")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def section(
        self, name: str, problems: Sequence[Problem], arrangement: tuple[int, int], *, named: bool = False
    ) -> Iterator[tuple[int, Problem, _Place]]:
        """Each problem's number and place, turning pages as they fill. `named` heads them with the name."""
        places = self._places(*arrangement)
        for first in range(0, len(problems), len(places)):
            if not first:
                self.canvas.addOutlineEntry(name, str(self.canvas.getPageNumber()))
                self.canvas.bookmarkPage(str(self.canvas.getPageNumber()))
            self._frame(name if named else "")
            on_page = problems[first : first + len(places)]
            yield from zip(range(first + 1, len(problems) + 1), on_page, places, strict=False)
            self.canvas.showPage()

    def caption(self, place: _Place, number: int, problem: Problem) -> None:
        wording, (x, y, side) = self.design.wording, place
        size = min(9 + side / 150, 12)
        y -= size + 5
        write(self.canvas, x, y, wording.say("book.puzzle", number=number), BOLD, size)
        if problem.level:
            write(self.canvas, x + side, y, wording.level(problem.level), REGULAR, size, RIGHT)
        if problem.id:
            write(self.canvas, x, y - size - 1, problem.id, MONOSPACED, size - 2.5)

    def rules(self, place: _Place, problem: Problem) -> _Place:
        """Write a variant's rules at the foot of a place, in at most half of it. The result is the rest."""
        wording, size = self.design.wording, min(_RULES_SIZE, place.side / 26)
        if not (rules := rules_for(problem.puzzle, wording)):
            return place
        text = [*filter(None, [heading_for(problem.puzzle, wording)]), wording.sentences(rules)]
        while True:
            lines = [line for paragraph in text for line in wrap(paragraph, place.side, size)]
            if (height := len(lines) * size * _LEADING) <= place.side * (0.25 if size > 6.5 else 0.5):
                break
            size *= 0.95
        height = max(0, height - _CAPTION / 6)  # the caption has room to spare, as a variant has no ID
        for row, line in enumerate(lines, 1):
            write(self.canvas, place.x, place.y + height - 21 - row * size * _LEADING, line, REGULAR, size)
        return _Place(place.x, place.y + height, place.side - height)

    def _frame(self, section: str) -> None:
        canvas, title = self.canvas, self.design.heading
        left, right, top = _MARGIN, self.width - _MARGIN, self.height - _MARGIN - _TITLE_SIZE / 2
        room = right - left - (width_of(section, REGULAR, 12) + _GUTTER if section else 0)
        write(canvas, left, top, title, BOLD, min(_TITLE_SIZE, room / (width_of(title, BOLD, 1) or 1)))
        write(canvas, right, top, section, REGULAR, 12, RIGHT)
        canvas.setLineWidth(0.5)
        canvas.line(left, top - 8, right, top - 8)
        write(canvas, self.width / 2, _MARGIN - _FOOTER, str(canvas.getPageNumber()), REGULAR, 9, CENTRE)

    def _places(self, across: int, down: int) -> list[_Place]:
        """The largest grids that fit, in reading order, each centred in its share of the page."""
        top = self.height - _MARGIN - _HEADER
        wide, high = (self.width - 2 * _MARGIN + _GUTTER) / across, (top - _MARGIN) / down
        side = min(wide - _GUTTER, high - _CAPTION)
        x, y = _MARGIN + (wide - _GUTTER - side) / 2, top - (high - _CAPTION + side) / 2
        return [_Place(x + wide * c, y - high * r, side) for r in range(down) for c in range(across)]
