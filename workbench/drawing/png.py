"""SVG to PNG, with no system program."""

import math
import re
from collections.abc import Iterable

import resvg_py

from .fonts import FontFile, Style, dejavu, noto_chinese

ZOOM = 2.0
MOST_PIXELS = 40_000_000


def to_png(svg: str) -> bytes:
    """Render one of our pictures."""
    width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', svg)[0])
    return rendered(svg, zoom=min(ZOOM, math.sqrt(MOST_PIXELS / (width * height))))


def rendered(svg: str, *, zoom: float = 1, own_fonts: Iterable[FontFile] = ()) -> bytes:
    """Render any SVG. With fonts of its own, it takes none of the system's."""
    # resvg drops text silently if it finds no font, so it always gets ours.
    own = list(own_fonts)
    fonts = [*own, dejavu(Style.REGULAR), dejavu(Style.BOLD), *([] if svg.isascii() else [noto_chinese()])]
    files = [str(font.path) for font in fonts]
    png = resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, font_files=files, skip_system_fonts=bool(own))
    return bytes(png)
