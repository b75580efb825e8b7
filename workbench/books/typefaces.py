"""The fonts of a book: DejaVu, which comes with matplotlib, and the system's own for Chinese."""

import functools
import os
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from ..drawing.fonts import bundled_font

REGULAR, BOLD, MONOSPACED = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"
VIEWERS_CHINESE = "STSong-Light"  # not embedded: a PDF viewer supplies it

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


@functools.cache
def font_named(name: str) -> Any:
    """One of the four above, registered with ReportLab."""
    font: Any = UnicodeCIDFont(name) if name == VIEWERS_CHINESE else TTFont(name, bundled_font(name))
    pdfmetrics.registerFont(font)
    return font


@functools.cache
def system_chinese() -> Any:
    """An installed Chinese font as fontTools reads it, or None."""
    from fontTools import ttLib  # type: ignore[import-untyped]

    folders = (Path(os.path.expandvars(os.path.expanduser(folder))) for folder in _FONT_FOLDERS)
    files = sorted(file for folder in folders for file in folder.rglob("*.[otOT][tT][fcFC]"))
    for file in (f for start in _CHINESE_FILES for f in files if f.name.lower().startswith(start)):
        try:
            is_collection = file.suffix.lower().endswith("c")
            faces = ttLib.TTCollection(file, lazy=True).fonts if is_collection else [ttLib.TTFont(file)]
            # A collection also holds the Japanese and Korean forms of the same characters.
            face = max(faces, key=lambda face: " SC" in (face["name"].getDebugName(1) or ""))
            if ord("数") in (face.getBestCmap() or ()):
                return face
        except (OSError, ttLib.TTLibError):
            continue
    return None
