"""Measuring and embedding a book's fonts: the user's own, then DejaVu, and then Noto for Chinese."""

import functools
import hashlib
import io
import itertools
import re
import unicodedata
from collections.abc import Iterator

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from ..drawing.fonts import FontFile, Style, bold_of, dejavu, find_font, noto_chinese
from ..drawing.wrapping import wrap
from ..support.errors import WorkbenchError
from .design import Design

# A font's embedding rights, in `fsType`. A book embeds the outlines of just the characters that it uses.
_RESTRICTED, _NO_SUBSETTING, _BITMAPS_ONLY = 0x2, 0x100, 0x200


class Typeface:
    """This is a TrueType or OpenType font."""

    def __init__(self, file: FontFile) -> None:
        try:
            face = ttLib.TTFont(file.path, fontNumber=file.number)
            self._glyphs: dict[int, str] = dict(face.getBestCmap())
            self._outlines, self._em = face.getGlyphSet(), face["head"].unitsPerEm
        except Exception as error:  # fontTools raises all kinds for a damaged file
            message = f"{file.path} is not a TrueType or OpenType font that can be read"
            raise WorkbenchError(message) from error
        rights = face["OS/2"].fsType if "OS/2" in face else 0
        if rights & 0xF == _RESTRICTED or rights & _BITMAPS_ONLY:
            raise WorkbenchError(f"the licence of {file.path} does not let it be embedded")
        if rights & _NO_SUBSETTING:
            raise WorkbenchError(f"the licence of {file.path} does not let a part of it be embedded")
        self.file, self._face = file, face
        self.family: str = face["name"].getBestFamilyName() or file.path.stem

    def has(self, character: str) -> bool:
        return ord(character) in self._glyphs

    def width_of(self, character: str) -> float:
        return float(self._face["hmtx"][self._glyphs[ord(character)]][0] / self._em)

    def registered(self, characters: str) -> str:
        """Return the name by which ReportLab knows these characters. It knows a font by its name alone."""
        digest = hashlib.sha256(repr((characters, self._face["head"].checkSumAdjustment)).encode())
        own = re.sub("[^A-Za-z0-9-]", "", self._face["name"].getDebugName(6) or self.family)
        if (name := f"{own}-{digest.hexdigest()[:6]}") not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, self._as_truetype(characters, name)))
        return name

    def _as_truetype(self, characters: str, name: str) -> io.BytesIO:
        """ReportLab embeds no other kind, and most Chinese fonts have PostScript's cubic outlines."""
        names = {ord(character): f"u{ord(character):04X}" for character in characters}
        glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": 0}
        for code, new in names.items():
            outline, strokes = self._outlines[self._glyphs[code]], DecomposingRecordingPen(self._outlines)
            outline.draw(strokes)
            strokes.replay(Cu2QuPen(pen := TTGlyphPen(None), max_err=self._em / 2000))
            glyphs[new], widths[new] = pen.glyph(), outline.width
        font, heights = FontBuilder(self._em), self._face["hhea"]
        font.updateHead(created=self._face["head"].created, modified=self._face["head"].modified)
        font.setupGlyphOrder(list(glyphs))
        font.setupCharacterMap(names)
        font.setupGlyf(glyphs)
        font.setupHorizontalMetrics({g: (widths[g], getattr(glyphs[g], "xMin", 0)) for g in glyphs})
        font.setupHorizontalHeader(ascent=heights.ascent, descent=heights.descent)
        font.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
        font.setupOS2(fsType=0, sTypoAscender=heights.ascent, sTypoDescender=heights.descent)
        font.setupPost()
        font.save(file := io.BytesIO())
        return io.BytesIO(file.getvalue())


class Fonts:
    """Each character is set in the first typeface that has it."""

    def __init__(self, design: Design) -> None:
        own = _typeface(find_font(design.font)).file if design.font else None
        bold = find_font(design.bold_font) if design.bold_font else own and bold_of(own)
        files = {Style.REGULAR: own, Style.BOLD: bold}
        self._own = {style: _typeface(file) for style, file in files.items() if file}
        self._chosen: dict[tuple[str, Style], tuple[Typeface, float]] = {}
        self._ems = functools.lru_cache(maxsize=1024)(self._measure)  # each caption is tried in many places

    def first(self, style: Style) -> Typeface:
        return self._own.get(style) or _typeface(dejavu(style))

    def runs(self, text: str, style: Style) -> list[tuple[Typeface, str]]:
        """Raises `WorkbenchError` for a character that cannot be printed."""
        groups = itertools.groupby(_composed(text), lambda character: self._choose(character, style)[0])
        return [(face, "".join(run)) for face, run in groups]

    def width_of(self, text: str, size: float, style: Style = Style.REGULAR) -> float:
        return size * self._ems(text, style)

    def wrap(self, text: str, size: float, style: Style, width: float) -> list[str]:
        if self.width_of(text := " ".join(text.split()), size, style) <= width:
            return [text]
        return list(wrap(text, width, size, functools.partial(self.width_of, style=style)))

    def _measure(self, text: str, style: Style) -> float:
        return sum(self._choose(character, style)[1] for character in _composed(text))

    def legible(self, text: str) -> str:
        """Return a setter's words on one line. A character that cannot be printed must not stop the book."""
        line = " ".join(_composed(text).split())
        return "".join(character if self._face_for(character, Style.REGULAR) else "?" for character in line)

    def _choose(self, character: str, style: Style) -> tuple[Typeface, float]:
        if (character, style) not in self._chosen:
            if not (face := self._face_for(character, style)):
                raise WorkbenchError(
                    f"no font at hand can print {character!r} (U+{ord(character):04X}); name one that can"
                )
            self._chosen[character, style] = face, face.width_of(character)
        return self._chosen[character, style]

    def _face_for(self, character: str, style: Style) -> Typeface | None:
        faces = self._faces(style) if character.isprintable() else ()
        return next((face for face in faces if face.has(character)), None)

    def _faces(self, style: Style) -> Iterator[Typeface]:
        yield self.first(style)
        yield _typeface(dejavu(style))
        yield _typeface(bold_of(noto_chinese()) if style is Style.BOLD else noto_chinese())


_typeface = functools.cache(Typeface)


def _composed(text: str) -> str:
    """An accent that was typed after its letter would be set beside it."""
    return unicodedata.normalize("NFC", text)
