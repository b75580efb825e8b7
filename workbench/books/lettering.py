"""Setting a line of text, Chinese included.

ReportLab cannot embed most Chinese fonts, so their characters are drawn as outlines, which look the
same in every viewer and printer. Invisible text over them keeps the page searchable. On a machine
with no Chinese font that text is made visible instead, and the viewer supplies the font.
"""

import functools
import itertools
from typing import Any, Final

from reportlab.pdfgen.canvas import Canvas

from ..errors import WorkbenchError
from . import typefaces as fonts

LEFT, CENTRE, RIGHT = 0, 0.5, 1
_INVISIBLE: Final = 3  # one of PDF's text rendering modes
_NON_ZERO: Final = 1  # the winding rule that fonts are drawn for


def check_printable(text: str) -> None:
    for character in text:
        if not (_has(fonts.BOLD, character) or _glyph(character) or _viewer_has(character)):
            raise WorkbenchError(f"no font at hand can print {character!r} (U+{ord(character):04X})")


def width_of(text: str, font: str, size: float) -> float:
    """A character that the font lacks is Chinese, and so is square."""
    return sum(
        fonts.font_named(font).stringWidth(run, size) if in_font else size * len(run)
        for in_font, run in _runs(text, font)
    )


def write(canvas: Canvas, x: float, y: float, text: str, font: str, size: float, align: float = LEFT) -> None:
    x -= align * width_of(text, font, size)
    for in_font, run in _runs(text, font):
        if in_font:
            canvas.setFont(font, size)
            canvas.drawString(x, y, run)
        else:
            for index, character in enumerate(run):
                _write_chinese(canvas, x + index * size, y, character, size)
        x += width_of(run, font, size)


def _runs(text: str, font: str) -> list[tuple[bool, str]]:
    return [(key, "".join(run)) for key, run in itertools.groupby(text, lambda c: _has(font, c))]


def _has(font: str, character: str) -> bool:
    return character.isprintable() and ord(character) in fonts.font_named(font).face.charToGlyph


def _viewer_has(character: str) -> bool:
    return len(character.encode("gbk", "ignore")) == 2


@functools.cache
def _glyph(character: str) -> str | None:
    """The character's name in the system's Chinese font."""
    face = fonts.system_chinese() if character.isprintable() else None
    return face.getBestCmap().get(ord(character)) if face else None


def _write_chinese(canvas: Canvas, x: float, y: float, character: str, size: float) -> None:
    glyph, form = _glyph(character), f"U{ord(character):X}"
    if glyph and not canvas.hasForm(form):
        _define_outline(canvas, form, glyph)
    canvas.saveState()
    canvas.translate(x, y)
    if _viewer_has(character):
        canvas.setFont(fonts.font_named(fonts.VIEWERS_CHINESE).fontName, size)
        canvas.drawString(0, 0, character, mode=_INVISIBLE if glyph else None)
    if glyph:
        scale = size / fonts.system_chinese()["head"].unitsPerEm
        canvas.scale(scale, scale)
        canvas.doForm(form)
    canvas.restoreState()


def _define_outline(canvas: Canvas, form: str, glyph: str) -> None:
    """Each outline is stored once, as a form."""
    from fontTools.pens.basePen import BasePen  # type: ignore[import-untyped]

    face = fonts.system_chinese()
    glyphs, em = face.getGlyphSet(), face["head"].unitsPerEm
    path = canvas.beginPath()
    pen: Any = BasePen(glyphs)  # it turns components and quadratic curves into these four
    pen._moveTo = lambda point: path.moveTo(*point)
    pen._lineTo = lambda point: path.lineTo(*point)
    pen._curveToOne = lambda first, second, end: path.curveTo(*first, *second, *end)
    pen._closePath = path.close
    glyphs[glyph].draw(pen)
    canvas.beginForm(form, -em, -em, 2 * em, 2 * em)
    canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)
    canvas.endForm()
