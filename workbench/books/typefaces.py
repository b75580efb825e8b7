"""The fonts of a book: the user's own, then DejaVu, and then the system's for Chinese."""

import functools
import hashlib
import io
import itertools
import os
import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from ..drawing.fonts import bundled_font
from ..errors import WorkbenchError
from ..progress import log
from .design import Design

_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
)
_CHINESE_FILES = (  # how their names start, the best first
    "notosanscjk-regular",
    "notosanscjksc-regular",
    "notosanssc-regular",
    "sourcehansans-regular",
    "sourcehansanssc-regular",
    "msyh.",
    "hiragino sans gb",
    "stheiti",
    "wqy-",
    "simhei",
    "simsun.",
    "notosanscjk",
    "notoserifcjk",
    "droidsansfallback",
)
_RESTRICTED = 2  # as the low bits of a font's embedding rights


class Style(StrEnum):
    REGULAR = "DejaVuSans"
    BOLD = "DejaVuSans-Bold"
    MONOSPACED = "DejaVuSansMono"


class Typeface:
    """A TrueType or OpenType file."""

    def __init__(self, file: Path) -> None:
        try:
            is_collection = file.suffix.lower().endswith("c")
            faces = ttLib.TTCollection(file, lazy=True).fonts if is_collection else [ttLib.TTFont(file)]
            # A collection also holds the Japanese and Korean forms of the same characters.
            face = max(faces, key=lambda face: " SC" in (face["name"].getDebugName(1) or ""))
            self._glyphs: dict[int, str] = dict(face.getBestCmap())
            self._outlines, self._em = face.getGlyphSet(), face["head"].unitsPerEm
        except Exception as error:  # fontTools raises all kinds for a damaged file
            raise WorkbenchError(f"{file} is not a TrueType or OpenType font that can be read") from error
        if "OS/2" in face and face["OS/2"].fsType & 0xF == _RESTRICTED:
            raise WorkbenchError(f"the licence of {file} does not let it be embedded")
        self.file, self._face = file, face
        self.family: str = face["name"].getBestFamilyName() or file.stem

    def has(self, character: str) -> bool:
        return ord(character) in self._glyphs

    def width_of(self, character: str) -> float:
        return float(self._face["hmtx"][self._glyphs[ord(character)]][0] / self._em)

    def registered(self, characters: str) -> str:
        """The name by which ReportLab knows these characters. It knows a font by its name alone."""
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


class _ViewersChinese:
    """One of PDF's standard fonts, which is not embedded: the viewer supplies it."""

    def has(self, character: str) -> bool:
        return len(character.encode("gbk", "ignore")) == 2

    def width_of(self, character: str) -> float:
        return 1

    def registered(self, characters: str) -> str:
        log.warning(f"no Chinese font is installed, so a PDF viewer must supply one; {_ADVICE}")
        pdfmetrics.registerFont(font := UnicodeCIDFont("STSong-Light"))
        return str(font.fontName)


_ADVICE = "install one such as Noto Sans CJK, or name a font with --font"
_VIEWERS_CHINESE = _ViewersChinese()

Face = Typeface | _ViewersChinese


class Fonts:
    """Each character is set in the first typeface that has it."""

    def __init__(self, design: Design) -> None:
        self._embeds_all = design.is_bound
        regular = _typeface(find_font(design.font)) if design.font else None
        bold = _typeface(find_font(design.bold_font)) if design.bold_font else regular and _bolder(regular)
        self._own = {Style.REGULAR: regular, Style.BOLD: bold}
        self._chosen: dict[tuple[str, Style], tuple[Face, float]] = {}
        self._ems = functools.lru_cache(maxsize=1024)(self._measure)  # each caption is tried in many places

    def first(self, style: Style) -> Typeface:
        return self._own.get(style) or _typeface(Path(bundled_font(style)))

    def runs(self, text: str, style: Style) -> list[tuple[Face, str]]:
        """Raises `WorkbenchError` for a character that cannot be printed."""
        groups = itertools.groupby(_composed(text), lambda character: self._choose(character, style)[0])
        return [(face, "".join(run)) for face, run in groups]

    def width_of(self, text: str, size: float, style: Style = Style.REGULAR) -> float:
        return size * self._ems(text, style)

    def _measure(self, text: str, style: Style) -> float:
        return sum(self._choose(character, style)[1] for character in _composed(text))

    def legible(self, text: str) -> str:
        """A setter's words on one line. A character that cannot be printed must not stop the book."""
        return "".join(
            c if self._face_for(c, Style.REGULAR) else "?" for c in " ".join(_composed(text).split())
        )

    def _choose(self, character: str, style: Style) -> tuple[Face, float]:
        if (character, style) not in self._chosen:
            if not (face := self._face_for(character, style)):
                advice = f"; {_ADVICE}" * _VIEWERS_CHINESE.has(character)
                raise WorkbenchError(
                    f"no font at hand can print {character!r} (U+{ord(character):04X}){advice}"
                )
            self._chosen[character, style] = face, face.width_of(character)
        return self._chosen[character, style]

    def _face_for(self, character: str, style: Style) -> Face | None:
        faces = self._faces(style) if character.isprintable() else ()
        return next((face for face in faces if face.has(character)), None)

    def _faces(self, style: Style) -> Iterator[Face]:
        yield self.first(style)
        yield _typeface(Path(bundled_font(style)))
        if chinese := system_chinese():
            yield _bolder(chinese) if style is Style.BOLD else chinese
        elif not self._embeds_all:
            yield _VIEWERS_CHINESE


def find_font(name: str) -> Path:
    """A file, or else the installed one with that name: `Liberation Serif` is LiberationSerif-Regular.ttf."""

    def key(text: str) -> str:
        return re.sub(r"[\W_]|regular$", "", text.lower())

    if os.path.isfile(name):
        return Path(name)
    if file := next((file for file in _installed() if key(file.stem) == key(name)), None):
        return file
    raise WorkbenchError(f"no font {name!r}: give a .ttf or .otf file, or a name such as DejaVu Serif")


@functools.cache
def system_chinese() -> Typeface | None:
    files = _installed()
    for file in (f for start in _CHINESE_FILES for f in files if f.name.lower().startswith(start)):
        try:
            if _typeface(file).has("数"):
                return _typeface(file)
        except WorkbenchError:
            continue
    return None


@functools.cache
def _installed() -> list[Path]:
    """Those that come with matplotlib are first, as every machine has them."""
    folders = [Path(bundled_font(Style.REGULAR)).parent]
    folders += (Path(os.path.expandvars(os.path.expanduser(folder))) for folder in _FONT_FOLDERS)
    return [file for folder in folders for file in sorted(folder.rglob("*.[otOT][tT][fcFC]"))]


_typeface = functools.cache(Typeface)


def _bolder(face: Typeface) -> Typeface:
    """Its bold sibling, or else itself."""
    file = face.file.with_stem(face.file.stem.removesuffix("-Regular") + "-Bold")
    return _typeface(file) if file.is_file() else face


def _composed(text: str) -> str:
    """An accent that was typed after its letter would be set beside it."""
    return unicodedata.normalize("NFC", text)
