"""Pages as lists of texts and drawings, and the PDF of some pages.

Lengths are in points. A point is x + yj, from the top left corner of the page, as in a diagram.
"""

import functools
import io
import itertools
import string
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas

from ..diagram import Curve, Dot, Label, Outline, Path, Point, Ruling, Shape
from ..diagram.shapes import INK
from ..drawing.fonts import Style
from ..support.progress import log
from .design import Design
from .typefaces import Fonts, Typeface

LEFT, CENTRE, RIGHT = 0, 0.5, 1
_ROUND = 1  # as a line's ends and joints
_NEARLY_GREY = 0.1  # the most that the parts of a colour differ


class Text(NamedTuple):
    at: Point  # on its baseline
    words: str
    size: float
    style: Style = Style.REGULAR
    align: float = LEFT
    fill: str = INK


class Drawing(NamedTuple):
    """These are shapes in cell units. They are asked for once, when their page is drawn."""

    origin: Point
    cell: float
    shapes: Iterable[Shape]
    symbols: str = ""  # those that its labels may have beyond ASCII


@dataclass
class Page:
    items: list[Text | Drawing] = field(default_factory=list)
    bookmark: str = ""


def bar(start: Point, length: float, width: float) -> Drawing:
    return Drawing(start, 1, [Outline(((0, length),), stroke=INK, width=width)])


def pdf_of(pages: Sequence[Page], size: tuple[float, float], design: Design, fonts: Fonts) -> bytes:
    """The same pages give the same bytes."""
    file, names = io.BytesIO(), _embed(pages, fonts)
    first: Any = names[fonts.runs("1", Style.REGULAR)[0][0]]
    canvas = Canvas(
        file, size, invariant=True, initialFontName=first, lang=design.wording.lang, trimBox=(0, 0, *size)
    )
    canvas.setTitle(design.heading)
    canvas.setCreator("Sudoku Workbench")
    canvas.setAuthor(design.author)
    canvas.setSubject(design.subtitle)
    press = _Press(canvas, size[1], fonts, names)
    for number, page in enumerate(pages, 1):
        if page.bookmark:
            canvas.addOutlineEntry(page.bookmark, str(number))
            canvas.bookmarkPage(str(number))
        for item in page.items:
            if isinstance(item, Drawing):
                press.draw(item)
            else:
                press.write([item])
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _embed(pages: Sequence[Page], fonts: Fonts) -> dict[Typeface, str]:
    """Make a font of the characters that each typeface has to give."""
    in_labels = string.ascii_letters + string.digits + " *"
    wanted = {style: set("" if style is Style.MONOSPACED else in_labels) for style in Style}
    for item in (item for page in pages for item in page.items):
        if isinstance(item, Text):
            wanted[item.style].update(*(run for _, run in fonts.runs(item.words, item.style)))
        else:
            wanted[Style.REGULAR].update(item.symbols)
            wanted[Style.BOLD].update(item.symbols)
    characters = defaultdict[Typeface, set[str]](set)
    for style in Style:
        for face, run in (run for character in sorted(wanted[style]) for run in fonts.runs(character, style)):
            characters[face].update(run)
    used = set[str]().union(*characters.values())
    if backwards := [each for each in used if unicodedata.bidirectional(each) in ("R", "AL")]:
        log.warning(f"{min(backwards)!r} is of a script that runs right to left, and is printed backwards")
    return {face: face.registered("".join(sorted(each))) for face, each in characters.items()}


class _Press:
    def __init__(self, canvas: Canvas, height: float, fonts: Fonts, names: dict[Typeface, str]) -> None:
        self._canvas, self._height = canvas, height

        @functools.lru_cache(maxsize=256)
        def measured(words: str, style: Style) -> tuple[float, list[tuple[str, str]]]:
            return fonts.width_of(words, 1, style), [(names[f], run) for f, run in fonts.runs(words, style)]

        self._measured = measured

    def write(self, texts: Iterable[Text]) -> None:
        pen, font, colour = self._canvas.beginText(), None, None
        for at, words, size, style, align, fill in texts:
            width, runs = self._measured(words, style)
            pen.setTextOrigin(at.real - align * width * size, self._height - at.imag)
            if fill != colour:
                _set_ink(colour := fill, pen.setFillColor, pen.setFillGray)
            for name, run in runs:
                if (name, size) != font:
                    pen.setFont(*(font := (name, size)))
                pen.textOut(run)
        self._canvas.drawText(pen)

    def draw(self, drawing: Drawing) -> None:
        origin, cell, shapes, _ = drawing
        for is_bold, run in itertools.groupby(shapes, lambda shape: getattr(shape, "is_bold", None)):
            style = Style.BOLD if is_bold else Style.REGULAR
            labels = []
            for shape in run:
                if isinstance(shape, Label):
                    at, size = origin + cell * shape.baseline, cell * shape.size
                    labels.append(Text(at, shape.text, size, style, CENTRE, shape.fill))
                else:
                    self._trace(_outline_of(shape) if isinstance(shape, Ruling) else shape, origin, cell)
            if labels:
                self.write(labels)

    def _trace(self, shape: Outline | Path | Curve | Dot, origin: Point, cell: float) -> None:
        def place(point: Point) -> tuple[float, float]:
            return origin.real + cell * point.real, self._height - origin.imag - cell * point.imag

        canvas, path, fill = self._canvas, self._canvas.beginPath(), getattr(shape, "fill", "")
        if isinstance(shape, Dot):
            path.circle(*place(shape.centre), cell * shape.radius)
        elif isinstance(shape, Curve):
            points = shape.points
            path.moveTo(*place(points[0]))
            for start, bend, end in zip(points[:-1:2], points[1::2], points[2::2], strict=True):
                path.curveTo(*place((start + 2 * bend) / 3), *place((end + 2 * bend) / 3), *place(end))
        else:
            for first, *rest in [shape.points] if isinstance(shape, Path) else shape.loops:
                path.moveTo(*place(first))
                for point in rest:
                    path.lineTo(*place(point))
                if isinstance(shape, Outline) and rest[1:]:
                    path.close()
        canvas.saveState()
        if fill:
            _set_ink(fill, canvas.setFillColor, canvas.setFillGray)
        if shape.stroke:
            _set_ink(shape.stroke, canvas.setStrokeColor, canvas.setStrokeGray)
            canvas.setLineWidth(cell * shape.width)
        if isinstance(shape, Path):
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
        if dashes := getattr(shape, "dashes", ()):
            canvas.setDash([cell * length for length in dashes])
        canvas.drawPath(path, bool(shape.stroke), bool(fill))
        canvas.restoreState()


def _outline_of(ruling: Ruling) -> Outline:
    lines = []
    for start, end in ruling.edges:
        beyond = (end - start) / abs(end - start) * ruling.width / 2
        lines.append((start - beyond, end + beyond))
    return Outline(tuple(lines), "", ruling.stroke, ruling.width)


def _set_ink(colour: str, set_colour: Callable[[str], None], set_grey: Callable[[float], None]) -> None:
    if (grey := _grey(colour)) is None:
        set_colour(colour)
    else:
        set_grey(grey)


@functools.cache
def _grey(colour: str) -> float | None:
    """Greys take black ink alone. Mixed from colours, they would blur and be charged as colour."""
    parts = colors.toColor(colour).rgb()
    if max(parts) - min(parts) > _NEARLY_GREY:
        return None
    return 0 if colour == INK else round(sum(parts) / 3, 2)
