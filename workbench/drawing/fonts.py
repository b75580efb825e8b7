"""Finding font files. Some come with our dependencies, so that pictures and books need none installed."""

import functools
import importlib.util
import os
import re
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ..support.errors import WorkbenchError

_SUFFIXES = "*.[otOT][tT][fcFC]"


class Style(StrEnum):
    REGULAR = "DejaVuSans"
    BOLD = "DejaVuSans-Bold"
    MONOSPACED = "DejaVuSansMono"


class FontFile(NamedTuple):
    path: Path
    number: int = 0  # of the font, in a collection


@functools.cache
def dejavu(style: Style) -> FontFile:
    return FontFile(_folder_of("matplotlib") / "mpl-data" / "fonts" / "ttf" / f"{style}.ttf")


@functools.cache
def noto_chinese() -> FontFile:
    return _main_font(_folder_of("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc")


def find_font(name: str) -> FontFile:
    """Return a file, or else the installed font with that name, as a menu or its file has it."""
    if os.path.isfile(name):
        return _main_font(Path(name))
    if path := next((path for path in _installed() if _key(path.stem) == _key(name)), None):
        return _main_font(path)
    if font := _named(name, _installed()):
        return font
    raise WorkbenchError(f"no font {name!r}: give a .ttf or .otf file, or a name such as DejaVu Serif")


@functools.cache
def bold_of(font: FontFile) -> FontFile:
    """Return the bold font of a font's family, beside it or installed, or else the font itself."""
    family, _ = _names_in(font.path)[font.number]
    beside = sorted(font.path.parent.glob(_SUFFIXES))
    if (bold := _named(f"{family} Bold", beside)) or font == noto_chinese():
        return bold or font
    alike = (path for path in _installed() if _key(path.stem) == _key(font.path.stem) + "bold")
    return _named(f"{family} Bold", alike) or font


def _folder_of(package: str) -> Path:
    spec = importlib.util.find_spec(package)  # importing matplotlib would take longer than the drawing
    assert spec and spec.origin
    return Path(spec.origin).parent


def _key(name: str) -> str:
    return re.sub(r"[\W_]|regular$", "", name.lower())


def _main_font(path: Path) -> FontFile:
    """A Chinese collection also holds the Japanese and Korean forms of the same characters."""
    families = [family for family, _ in _names_in(path)]
    return FontFile(path, next((n for n, family in enumerate(families) if family.endswith(" SC")), 0))


def _named(name: str, paths: Iterable[Path]) -> FontFile | None:
    fonts = ((path, *each) for path in paths for each in enumerate(_names_in(path)))
    return next((FontFile(path, n) for path, n, names in fonts if _key(" ".join(names)) == _key(name)), None)


@functools.cache
def _names_in(path: Path) -> list[tuple[str, str]]:
    """Return the family and the style of each of its fonts; none if it is damaged."""
    from fontTools import ttLib

    try:
        with path.open("rb") as file:
            if path.suffix.lower() in (".ttc", ".otc"):
                fonts = ttLib.TTCollection(file, lazy=True).fonts
            else:
                fonts = [ttLib.TTFont(file, lazy=True)]
            names = [[font["name"].getDebugName(part) or "" for part in (1, 2)] for font in fonts]
    except Exception:  # fontTools raises all kinds
        return []
    return [(family, "" if style in ("Book", "Roman", "Normal") else style) for family, style in names]


@functools.cache
def _installed() -> list[Path]:
    """List the font files. Those that come with our dependencies are first."""
    folders = [dejavu(Style.REGULAR).path.parent, noto_chinese().path.parent]
    from matplotlib.font_manager import findSystemFonts

    ours = [path for folder in folders for path in sorted(folder.glob(_SUFFIXES))]
    return [*ours, *map(Path, sorted(findSystemFonts()))]
