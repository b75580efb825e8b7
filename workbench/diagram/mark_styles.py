"""How each mark of a step looks, on a screen and in print.

The screen's hues are Okabe and Ito's, which stay apart for colour-blind readers. No meaning rests on hue
alone: marks also differ in shape, lightness or dashes. In print, those must do it all.

Lengths are in units of which a marked candidate's type has `TYPE_SIZE`. On a screen they are pixels.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from strategies.proofs.marks import LinkKind, Role

from .shapes import INK, WHITE, Dot, Loops, MarkShape, Outline, Path, Point, diamond, rectangle

BLUE, ORANGE, GREEN, RED, PURPLE = "#0065a3", "#a86a00", "#007a58", "#c8400a", "#96467a"

TYPE_SIZE = 13
RADIUS = 8.5  # of the badge around a candidate
RING = 12  # around an assumption
HEAD = 8  # the length of an arrowhead
PEN = 1.2  # for the outline of a badge

_CIRCLE: Loops = ()
_SQUARE, _DIAMOND = rectangle(0, 16, 16), diamond(0, 11.5)
_HEXAGON = ((11.5j, -10 + 5.8j, -10 - 5.8j, -11.5j, 10 - 5.8j, 10 + 5.8j),)


class Badge(NamedTuple):
    """A badge lies behind a candidate's digit. Without corners it is a circle."""

    corners: Loops
    fill: str
    outline: str
    ink: str = INK


class Stroke(NamedTuple):
    colour: str
    width: float
    dashes: tuple[float, ...] = ()  # the lengths of dashes and gaps in turn


@dataclass(frozen=True, kw_only=True)
class MarkStyle:
    """A style leaves out the marks that it has no look for."""

    badges: Mapping[Role, Badge]
    placed: Badge
    eliminated: Badge
    strike: tuple[Path, ...]
    strike_over_badge: tuple[Path, ...]  # of a candidate that is also on
    cell_tints: Mapping[Role, str]
    house_tint: str
    cover: Stroke
    band: Stroke  # between the candidates of a group
    links: Mapping[LinkKind, Stroke]
    radius: float = RADIUS  # of a round badge
    has_arrows: bool = False
    is_bold: bool = False
    ring: Dot | None = None  # around an assumption
    outer_ring: Dot | None = None  # around that of an outer chain
    case_hues: tuple[str, ...] = ()  # dark enough to carry a white digit
    most_in_a_cell: int | None = None  # badges of a pattern; more would blot the cell out

    def stroke_for(self, kind: LinkKind, case: int | None = None) -> Stroke:
        """A case has its own hue, and the dashes and shapes of any chain."""
        stroke, hue = self.links[kind], self._hue_of(case)
        return stroke._replace(colour=hue) if hue else stroke

    def badge_for(self, role: Role, case: int | None = None) -> Badge:
        badge, hue = self.badges[role], self._hue_of(case)
        return badge._replace(outline=hue, fill=hue if role is Role.ON else badge.fill) if hue else badge

    def _hue_of(self, case: int | None) -> str:
        return self.case_hues[case % len(self.case_hues)] if self.case_hues and case is not None else ""


def arrowhead(base: Point, tip: Point, stroke: Stroke) -> MarkShape:
    wing = (tip - base) * 0.48j
    return Outline(((tip, base + wing, base - wing),), stroke.colour)


def _rays(count: int, start: float, end: float, colour: str, width: float) -> tuple[Path, ...]:
    """Return a slash of two rays, or a cross of four. They spare the middle, where the digit is."""
    ways = (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j)[:count]
    return tuple(Path((start * way, end * way), colour, width) for way in ways)


ON_SCREEN = MarkStyle(
    badges={
        Role.ON: Badge(_CIRCLE, BLUE, BLUE, WHITE),
        Role.OFF: Badge(_SQUARE, "#fff3d1", ORANGE),
        Role.BOTH: Badge(_DIAMOND, "#f3d3e7", PURPLE),
        Role.PATTERN: Badge(_CIRCLE, "#b5ddf7", BLUE),
        Role.EXTRA: Badge(_SQUARE, "#f5c24d", ORANGE),
        Role.SUBSET: Badge(_DIAMOND, "#f3d3e7", PURPLE),
    },
    placed=Badge(_HEXAGON, GREEN, GREEN, WHITE),
    eliminated=Badge(_CIRCLE, "#ffe4d9", "", "#8f2600"),
    strike=(Path((-8.5 + 8.5j, 8.5 - 8.5j), RED, 1.3),),
    strike_over_badge=_rays(2, 7, 14, RED, 4),
    cell_tints={Role.PATTERN: "#d3e9f8", Role.EXTRA: "#fdedc0", Role.SUBSET: "#f8e6f1"},
    house_tint="#e9f1f7",
    cover=Stroke(GREEN, 1.8, (9, 4)),
    band=Stroke("#ccd3da", 7),
    links={
        LinkKind.STRONG: Stroke("#12395b", 2.2),
        LinkKind.WEAK: Stroke("#b36b00", 1.9, (6, 3.5)),
        LinkKind.STEP: Stroke(PURPLE, 1.5, (9, 3, 2, 3)),
        LinkKind.SIGHT: Stroke(RED, 1.5, (1.5, 3)),
    },
    has_arrows=True,
    is_bold=True,
    ring=Dot(0, RING, WHITE, INK, 2),
    outer_ring=Dot(0, RING, WHITE, INK, 2, dashes=(2.5, 2.2)),
    case_hues=(BLUE, PURPLE, GREEN, ORANGE, "#4b3fb5", "#5c5c5c", "#00808a", "#7a4a21", "#b3245a"),
)

# Printed candidates stand closer together, so their badges are tighter.
_SMALL_SQUARE, _SMALL_DIAMOND = rectangle(0, 13.6, 14.4), diamond(0, 10.1)
_CROSS = _rays(4, 3.1, 7.8, INK, 1.5)

IN_PRINT = MarkStyle(
    badges={
        Role.ON: Badge(_CIRCLE, INK, INK, WHITE),
        Role.OFF: Badge(_SMALL_SQUARE, WHITE, INK),
        Role.BOTH: Badge(_SMALL_DIAMOND, WHITE, INK),
        Role.PATTERN: Badge(_CIRCLE, WHITE, INK),
        Role.EXTRA: Badge(_SMALL_SQUARE, WHITE, INK),
        Role.SUBSET: Badge(_SMALL_DIAMOND, WHITE, INK),
    },
    placed=Badge(_SMALL_SQUARE, INK, INK, WHITE),
    eliminated=Badge(_CIRCLE, "", ""),
    strike=_CROSS,
    strike_over_badge=_CROSS,
    cell_tints=dict.fromkeys(Role, "#d6d6d6"),
    house_tint="#eeeeee",
    cover=Stroke(INK, 2, (8, 4.5)),
    band=Stroke("#a8a8a8", 7.8),
    links={LinkKind.STRONG: Stroke(INK, 1.5), LinkKind.WEAK: Stroke(INK, 1.5, (5, 2.5))},
    radius=7.8,
    most_in_a_cell=4,
)
