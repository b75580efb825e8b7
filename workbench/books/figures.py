"""Drawing one grid's diagram on a page, where y runs upwards."""

import contextlib
from collections.abc import Iterable, Iterator

from reportlab.pdfgen.canvas import Canvas

from ..diagram import Diagram, Point, diagram_of
from ..puzzle import Puzzle
from . import typefaces as fonts

_DIGIT_SIZE, _MARK_SIZE, _PITCH = 0.6, 0.24, 0.28
_DIGIT_HEIGHT = 0.73  # as a share of the font's size
_SQUARE_CAP = 2

_Digit = tuple[str, Point]  # and where its centre is in the diagram


def draw_puzzle(canvas: Canvas, x: float, y: float, side: float, puzzle: Puzzle) -> None:
    """Candidates are shown only if the puzzle restricts them."""
    with _grid(canvas, x, y, side, diagram := diagram_of(puzzle.rules)):
        _digits(canvas, _in_cells(diagram, puzzle.givens), fonts.REGULAR, _DIGIT_SIZE)
        if puzzle.marks:
            marks = (
                (str(digit), diagram.centre(cell) + _PITCH * diagram.slot(digit))
                for cell, digit in puzzle.position
            )
            _digits(canvas, marks, fonts.REGULAR, _MARK_SIZE)


def draw_solution(canvas: Canvas, x: float, y: float, side: float, puzzle: Puzzle, solution: str) -> None:
    """The givens are bold, and the rest grey."""
    found = (digit if given == "." else "." for given, digit in zip(puzzle.givens, solution, strict=True))
    with _grid(canvas, x, y, side, diagram := diagram_of(puzzle.rules)):
        _digits(canvas, _in_cells(diagram, puzzle.givens), fonts.BOLD, _DIGIT_SIZE)
        canvas.setFillGray(0.3)
        _digits(canvas, _in_cells(diagram, found), fonts.REGULAR, _DIGIT_SIZE)


@contextlib.contextmanager
def _grid(canvas: Canvas, x: float, y: float, side: float, diagram: Diagram) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y + side)
    canvas.scale(side / diagram.size, side / diagram.size)
    canvas.setLineCap(_SQUARE_CAP)
    for edges, gray, width in ((diagram.lines, 0.45, 0.018), (diagram.walls, 0, 0.06)):
        canvas.setStrokeGray(gray)
        canvas.setLineWidth(width)
        canvas.lines([(start.real, -start.imag, end.real, -end.imag) for start, end in edges])
    yield
    canvas.restoreState()


def _in_cells(diagram: Diagram, digits: Iterable[str]) -> Iterator[_Digit]:
    return ((digit, diagram.centre(cell)) for cell, digit in enumerate(digits) if digit != ".")


def _digits(canvas: Canvas, digits: Iterable[_Digit], font: str, size: float) -> None:
    width = fonts.font_named(font).stringWidth("0", size)  # that of every digit
    text = canvas.beginText()
    text.setFont(font, size)
    for digit, at in digits:
        text.setTextOrigin(at.real - width / 2, -at.imag - size * _DIGIT_HEIGHT / 2)
        text.textOut(digit)
    canvas.drawText(text)
