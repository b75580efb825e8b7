"""Drawing one grid's diagram on a page, where y runs upwards."""

import contextlib
import functools
from collections.abc import Iterable, Iterator

from reportlab.pdfgen.canvas import Canvas

from strategies.rules import SYMBOLS

from ..diagram import Diagram, Dot, Label, Path, Point, Shape, diagram_of
from ..puzzle import Puzzle
from . import typefaces as fonts

_DIGIT_SIZE, _MARK_SIZE, _PITCH = 0.6, 0.24, 0.28
_DIGIT_HEIGHT = 0.73  # as a share of the font's size
_ROUND, _SQUARE_CAP = 1, 2

_Digit = tuple[str, Point]  # and where its centre is in the diagram


def draw_puzzle(canvas: Canvas, x: float, y: float, side: float, puzzle: Puzzle) -> None:
    """Candidates are shown only if the puzzle restricts them."""
    with _grid(canvas, x, y, side, diagram := diagram_of(puzzle.rules)):
        _digits(canvas, _in_cells(diagram, puzzle.spelled(puzzle.givens)), fonts.REGULAR, _DIGIT_SIZE)
        if puzzle.marks:
            marks = (
                (puzzle.spelled(SYMBOLS[digit - 1]), diagram.centre(cell) + _PITCH * diagram.spot(digit))
                for cell, digit in puzzle.shown_candidates
            )
            _digits(canvas, marks, fonts.REGULAR, _MARK_SIZE * diagram.candidate_scale)


def draw_solution(canvas: Canvas, x: float, y: float, side: float, puzzle: Puzzle, solution: str) -> None:
    """The givens are bold, and the rest grey."""
    found = (digit if given == "." else "." for given, digit in zip(puzzle.givens, solution, strict=True))
    with _grid(canvas, x, y, side, diagram := diagram_of(puzzle.rules)):
        _digits(canvas, _in_cells(diagram, puzzle.spelled(puzzle.givens)), fonts.BOLD, _DIGIT_SIZE)
        canvas.setFillGray(0.3)
        _digits(canvas, _in_cells(diagram, found), fonts.REGULAR, _DIGIT_SIZE)


@contextlib.contextmanager
def _grid(canvas: Canvas, x: float, y: float, side: float, diagram: Diagram) -> Iterator[None]:
    canvas.saveState()
    cell = side / (diagram.size + 2 * diagram.margin)
    canvas.translate(x + cell * diagram.margin, y + side - cell * diagram.margin)
    canvas.scale(cell, cell)
    for shape in diagram.under:
        _draw(canvas, shape)
    canvas.setLineCap(_SQUARE_CAP)
    for edges, gray, width in ((diagram.lines, 0.45, 0.018), (diagram.walls, 0, 0.06)):
        canvas.setStrokeGray(gray)
        canvas.setLineWidth(width)
        canvas.lines([(start.real, -start.imag, end.real, -end.imag) for start, end in edges])
    for shape in diagram.over:
        _draw(canvas, shape)
    yield
    canvas.restoreState()


def _draw(canvas: Canvas, shape: Shape) -> None:
    fill, stroke = getattr(shape, "fill", ""), getattr(shape, "stroke", "")
    canvas.saveState()
    canvas.setFillColor(fill or "white")
    canvas.setStrokeColor(stroke or "white")
    canvas.setLineWidth(getattr(shape, "width", 0))
    if isinstance(shape, Label):
        canvas.setFont(fonts.font_named(fonts.REGULAR).fontName, shape.size)
        canvas.drawCentredString(shape.baseline.real, -shape.baseline.imag, shape.text)
    elif isinstance(shape, Dot):
        canvas.circle(shape.centre.real, -shape.centre.imag, shape.radius, bool(stroke), bool(fill))
    else:
        path = canvas.beginPath()
        for first, *rest in [shape.points] if isinstance(shape, Path) else shape.loops:
            path.moveTo(first.real, -first.imag)
            for point in rest:
                path.lineTo(point.real, -point.imag)
            if not isinstance(shape, Path):
                path.close()
        canvas.setLineCap(_ROUND if isinstance(shape, Path) else 0)
        canvas.setLineJoin(_ROUND if isinstance(shape, Path) else 0)
        canvas.setDash(list(getattr(shape, "dashes", ())))
        canvas.drawPath(path, bool(stroke), bool(fill))
    canvas.restoreState()


def _in_cells(diagram: Diagram, digits: Iterable[str]) -> Iterator[_Digit]:
    return ((digit, diagram.centre(cell)) for cell, digit in enumerate(digits) if digit != ".")


def _digits(canvas: Canvas, digits: Iterable[_Digit], font: str, size: float) -> None:
    width_of = functools.cache(lambda digit: fonts.font_named(font).stringWidth(digit, size))
    text = canvas.beginText()
    text.setFont(font, size)
    for digit, at in digits:
        text.setTextOrigin(at.real - width_of(digit) / 2, -at.imag - size * _DIGIT_HEIGHT / 2)
        text.textOut(digit)
    canvas.drawText(text)
