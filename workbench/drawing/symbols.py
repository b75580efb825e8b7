"""How each mark looks, on the board, in the legend and in the graph of a proof.

The hues are Okabe and Ito's, which stay apart for colour-blind readers. No meaning rests on hue
alone: marks also differ in shape, lightness or dashes.
"""

from collections.abc import Iterable
from typing import NamedTuple

from strategies.proofs.marks import LinkKind, Role

from ..diagram import Point
from ..diagram.shapes import INK
from ..support.markup import tag
from .svg import PAPER, Attributes, group, pair, text

BLUE, ORANGE, GREEN, RED, PURPLE = "#0065a3", "#a86a00", "#007a58", "#c8400a", "#96467a"

RADIUS = 8.5  # of the badge around a candidate
RING = 12  # around an assumption
HEAD = 8  # the length of an arrowhead
CANDIDATE_SIZE = 13
BASELINE = 4.7j  # from the middle of a candidate


class Badge(NamedTuple):
    shape: str
    fill: str
    outline: str
    ink: str = INK


class Stroke(NamedTuple):
    colour: str
    width: float
    dashes: str | None = None


BADGES = {
    Role.ON: Badge("circle", BLUE, BLUE, PAPER),
    Role.OFF: Badge("square", "#fff3d1", ORANGE),
    Role.BOTH: Badge("diamond", "#f3d3e7", PURPLE),
    Role.PATTERN: Badge("circle", "#b5ddf7", BLUE),
    Role.EXTRA: Badge("square", "#f5c24d", ORANGE),
    Role.SUBSET: Badge("diamond", "#f3d3e7", PURPLE),
}
PLACED = Badge("hexagon", GREEN, GREEN, PAPER)
ELIMINATED = Badge("circle", "#ffe4d9", "none", "#8f2600")

CELL_TINTS = {Role.PATTERN: "#d3e9f8", Role.EXTRA: "#fdedc0", Role.SUBSET: "#f8e6f1"}
HOUSE_TINT = "#e9f1f7"
COVER = Stroke(GREEN, 1.8, "9 4")
BAND = Stroke("#b9c2cc", 7)  # between the candidates of a group

STROKES = {
    LinkKind.STRONG: Stroke("#12395b", 2.2),
    LinkKind.WEAK: Stroke("#b36b00", 1.9, "6 3.5"),
    LinkKind.STEP: Stroke(PURPLE, 1.5, "9 3 2 3"),
    LinkKind.SIGHT: Stroke(RED, 1.5, "1.5 3"),
}

# Dark enough to carry a white digit. A case's dashes and shapes are those of any chain.
CASE_HUES = (BLUE, PURPLE, GREEN, ORANGE, "#4b3fb5", "#5c5c5c", "#00808a", "#7a4a21", "#b3245a")

_CORNERS = {
    "square": [8 + 8j, -8 + 8j, -8 - 8j, 8 - 8j],
    "diamond": [11.5, 11.5j, -11.5, -11.5j],
    "hexagon": [11.5j, -10 + 5.8j, -10 - 5.8j, -11.5j, 10 - 5.8j, 10 + 5.8j],
}


def stroke_for(kind: LinkKind, case: int | None = None) -> Stroke:
    return STROKES[kind] if case is None else STROKES[kind]._replace(colour=CASE_HUES[case % len(CASE_HUES)])


def badge_for(role: Role, case: int | None = None) -> Badge:
    if case is None:
        return BADGES[role]
    hue = CASE_HUES[case % len(CASE_HUES)]
    return BADGES[role]._replace(outline=hue, fill=hue if role is Role.ON else BADGES[role].fill)


def badge(look: Badge, at: Point, sign: str, name: str) -> str:
    if look.shape == "circle":
        shape = tag("circle", cx=at.real, cy=at.imag, r=RADIUS, fill=look.fill, stroke=look.outline)
    else:
        corners = " ".join(pair(at + corner) for corner in _CORNERS[look.shape])
        shape = tag("polygon", points=corners, fill=look.fill, stroke=look.outline)
    return tag("g", shape + text(sign, at + BASELINE, fill=look.ink), class_=name)


def badges(elements: Iterable[str]) -> str:
    """Group some badges under the font and the pen that they share."""
    font: Attributes = {"font_size": CANDIDATE_SIZE, "font_weight": "bold", "text_anchor": "middle"}
    return group(elements, **font, stroke_width=1.3)


def ring(at: Point, *, outer: bool = False) -> str:
    """Draw the ring around an assumption. That of an outer chain is dotted."""
    look = {"stroke_dasharray": "2.5 2.2", "class_": "outer"} if outer else {"class_": "assumed"}
    return tag("circle", cx=at.real, cy=at.imag, r=RING, fill=PAPER, stroke=INK, stroke_width=2, **look)


def strike(at: Point, *, over_badge: bool = False) -> str:
    """Return a slash. Over a badge it spares the middle, where it would hide the digit."""
    reach, gap = (15 - 15j, 5.5 - 5.5j) if over_badge else (8.5 - 8.5j, 0j)
    path = f"M{pair(at - reach)}L{pair(at - gap)}M{pair(at + gap)}L{pair(at + reach)}"
    return tag("path", d=path, stroke=RED, stroke_width=4 if over_badge else 1.3, class_="struck")


def line(path: str, stroke: Stroke, name: str | None = None) -> str:
    colour, width, dashes = stroke
    pen: Attributes = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
    return tag("path", d=path, fill="none", **pen, class_=name)


def arrowhead(base: Point, tip: Point, stroke: Stroke) -> str:
    wing = (tip - base) * 0.48j
    corners = " ".join(map(pair, (tip, base + wing, base - wing)))
    return tag("polygon", points=corners, fill=stroke.colour, class_="head")
