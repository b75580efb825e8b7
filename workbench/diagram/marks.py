"""The one painter of a step's marks and of their key. A style makes them fit for a screen or for print."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from strategies import Candidate
from strategies.proofs.marks import Link, LinkKind, Marks, Role

from .board import PaintedBoard
from .mark_styles import HEAD, PEN, RING, TYPE_SIZE, Badge, MarkStyle, Stroke, arrowhead
from .shapes import Curve, Dot, Label, Loops, MarkShape, Outline, Point, loops_around, rectangle, transformed

if TYPE_CHECKING:
    from .routes import Chart

KEY_WIDTH = 34  # of a sample, in a style's units

_COVER_INSET = 0.05  # in cells
_CHART_MARGIN = 26  # pixels around the grid
_SWATCH, _SWATCH_FRAME = rectangle(0, 28, 19), "#c3c9d0"


class Mark(NamedTuple):
    name: str
    shapes: Sequence[MarkShape]
    about: tuple[Candidate, ...] = ()  # the candidate that it is on, or the ends of a link


class MarkPainter:
    """This paints three layers for a board: `tints` under it, and `lines` and then `badges` over it.

    A unit of the style is `unit` cells long. Links are routed as if a cell had so many `pixels`.
    """

    def __init__(
        self, board: PaintedBoard, marks: Marks, style: MarkStyle, symbols: str, unit: float, pixels: int = 80
    ) -> None:
        self._board, self._marks, self._style = board, _shown(marks, style), style
        self._rules, self._symbols, self._unit, self._pixels = board.diagram.rules, symbols, unit, pixels
        self._roles = {**self._marks.outer_assumptions, **self._marks.candidates}
        self._marked = {*self._roles, *marks.placements, *marks.eliminations}
        self.unmarked = {each: at for each, at in board.spots.items() if each not in self._marked}

    def tints(self) -> Iterator[Mark]:
        for house in self._marks.houses:
            yield Mark("house", [Outline(loops_around(house.cells, self._rules), self._style.house_tint)])
        for cell, role in self._marks.cells.items():
            tint = self._style.cell_tints[role]
            yield Mark(f"{role}-cell", [Outline(loops_around([cell], self._rules), tint)])

    def lines(self) -> Iterator[Mark]:
        def urgency(link: Link) -> tuple[bool, float]:
            """Short links have the fewest ways to go."""
            return link.kind is LinkKind.SIGHT, abs(self._on_chart(link.end) - self._on_chart(link.start))

        for house in self._marks.cover_houses:
            border = loops_around(house.cells, self._rules, _COVER_INSET)
            yield Mark("cover", [_border(border, self._in_cells(self._style.cover))])
        yield from map(self._band, self._marks.groups)
        for link in sorted(self._marks.links, key=urgency):
            yield from self._link(link)

    def badges(self) -> Iterator[Mark]:
        marks, style = self._marks, self._style
        for name, ring, assumed in _rings(marks, style):
            yield from (Mark(name, self._on(each, [ring])) for each in dict.fromkeys(assumed))
        for each in sorted(self._marked):
            role, is_struck = self._roles.get(each), each in marks.eliminations
            if each in marks.placements:
                name, look, strike = "placed", style.placed, list[MarkShape]()
            elif role and (role in (Role.ON, Role.BOTH) or not is_struck):
                name, look = role, style.badge_for(role, marks.cases.get(each))
                strike = list(style.strike_over_badge if is_struck else ())
            else:
                name, look, strike = "eliminated", style.eliminated, list(style.strike)
            yield Mark(name, self._on(each, _badge(look, self._symbols[each.digit - 1], style)), (each,))
            if strike:
                yield Mark("struck", self._on(each, strike), (each,))

    def _band(self, members: tuple[Candidate, ...]) -> Mark:
        """A band bends around the candidates between its members, which would seem to belong to it."""
        stretches = itertools.pairwise(map(self._on_chart, members))
        routes = (self._chart.route(*ends, clearances=(0, 0), head=0) for ends in stretches)
        stroke = self._in_cells(self._style.band)
        return Mark("band", [Curve(self._off_chart(*each.spline), *stroke) for each in routes], members[:1])

    def _link(self, link: Link) -> Iterator[Mark]:
        """An arrow stops short of the badges. Where there are no arrows, a link runs on under them."""
        style, ends, scale = self._style, (link.start, link.end), self._unit * self._pixels

        def clearance(end: Candidate) -> float:
            reach = RING if end in self._marks.assumptions else style.radius
            return scale * (reach + 1.5) if style.has_arrows else 0

        route = self._chart.route(
            *map(self._on_chart, ends),
            clearances=(clearance(link.start), clearance(link.end)),
            head=scale * HEAD if link.directed else 0,
        )
        stroke = self._in_cells(style.stroke_for(link.kind, link.case))
        yield Mark(link.kind, [Curve(self._off_chart(*route.spline), *stroke)], ends)
        if link.directed:
            base, tip = self._off_chart(route.end, route.tip)
            yield Mark("head", [arrowhead(base, tip, stroke)], ends)

    @functools.cached_property
    def _chart(self) -> "Chart":
        from .routes import Chart

        board, pixels = self._board, self._pixels
        lines = [_CHART_MARGIN + pixels * line for line in range(max(self._rules.extent) + 1)]
        digits = (self._in_pixels(label.centre) for label in (*board.givens, *board.entered))
        unmarked, marked = map(self._on_chart, self.unmarked), map(self._on_chart, self._marked)
        return Chart(lines, digits, unmarked, marked, round(self._unit * pixels, 6))

    def _in_pixels(self, point: Point) -> Point:
        at = _CHART_MARGIN * (1 + 1j) + self._pixels * point
        return complex(round(at.real, 6), round(at.imag, 6))  # or an error of rounding would break ties

    def _on_chart(self, candidate: Candidate) -> Point:
        return self._in_pixels(self._board.spot(candidate))

    def _off_chart(self, *points: Point) -> tuple[Point, ...]:
        return tuple((point - _CHART_MARGIN * (1 + 1j)) / self._pixels for point in points)

    def _on(self, candidate: Candidate, shapes: Iterable[MarkShape]) -> list[MarkShape]:
        at = self._board.spot(candidate)
        return [transformed(shape, at, self._unit) for shape in shapes]

    def _in_cells(self, stroke: Stroke) -> Stroke:
        colour, width, dashes = stroke
        return Stroke(colour, self._unit * width, tuple(self._unit * length for length in dashes))


def key_to(marks: Marks, style: MarkStyle) -> Iterator[Mark]:
    """Yield a sample of each kind of mark that is used. It lies around the origin, in the style's units."""
    marks = _shown(marks, style)
    for kind, stroke in style.links.items():
        if link := next((link for link in marks.links if link.kind is kind), None):
            yield Mark(kind, _sample(stroke, is_directed=link.directed))
        elif kind is LinkKind.STEP and marks.has_inner_steps:
            yield Mark(kind, _sample(stroke, is_directed=True))
    if marks.cases and style.case_hues:
        strokes = {6j * (case - 1): style.stroke_for(LinkKind.STRONG, case) for case in range(3)}
        yield Mark("cases", [shape for at, stroke in strokes.items() for shape in _sample(stroke, at)])
    if marks.groups:
        yield Mark("group", _sample(style.band))
    yield from (Mark(name, [ring]) for name, ring, _ in _rings(marks, style))
    badges = {role for each, role in marks.candidates.items() if each not in marks.placements}
    tints_differ = len(set(style.cell_tints.values())) > 1
    for role in Role:
        if role in badges:
            yield Mark(role, _badge(style.badges[role], "n", style))
        elif role in marks.cells.values() and tints_differ:
            yield Mark(f"{role}-cell", [Outline(_SWATCH, style.cell_tints[role], _SWATCH_FRAME, PEN)])
    if marks.houses:
        yield Mark("house", [Outline(_SWATCH, style.house_tint, _SWATCH_FRAME, PEN)])
    if marks.cover_houses:
        yield Mark("cover", [_border(_SWATCH, style.cover)])
    if marks.placements:
        yield Mark("placed", _badge(style.placed, "n", style))
    if marks.eliminations:
        yield Mark("eliminated", [*_badge(style.eliminated, "n", style), *style.strike])


def _shown(marks: Marks, style: MarkStyle) -> Marks:
    """Leave out the links and the badges that a style cannot show."""
    links = tuple(
        link if style.has_arrows else link._replace(directed=False)
        for link in marks.links
        if link.kind in style.links
    )
    bare = set[Candidate]()
    if most := style.most_in_a_cell:
        pattern = [each for each, role in marks.candidates.items() if role is Role.PATTERN]
        crowds = Counter(each.cell for each in pattern)
        bare = {each for each in pattern if crowds[each.cell] > most or each in marks.eliminations}
    return replace(
        marks, links=links, candidates={c: r for c, r in marks.candidates.items() if c not in bare}
    )


def _rings(marks: Marks, style: MarkStyle) -> Iterator[tuple[str, Dot, Iterable[Candidate]]]:
    if style.ring and marks.assumptions:
        yield "assumed", style.ring, marks.assumptions
    if style.outer_ring and marks.outer_assumptions:
        yield "outer", style.outer_ring, marks.outer_assumptions


def _badge(look: Badge, sign: str, style: MarkStyle) -> list[MarkShape]:
    corners, fill, outline, ink = look
    ground = Outline(corners, fill, outline, PEN) if corners else Dot(0, style.radius, fill, outline, PEN)
    label = Label(0, sign, TYPE_SIZE, ink, is_bold=style.is_bold)
    return [ground, label] if fill else [label]


def _border(loops: Loops, stroke: Stroke) -> Outline:
    return Outline(loops, "", *stroke)


def _sample(stroke: Stroke, at: Point = 0, *, is_directed: bool = False) -> list[MarkShape]:
    start, tip = at - KEY_WIDTH / 2, at + KEY_WIDTH / 2
    if is_directed:
        return [Curve((start, at, tip - HEAD), *stroke), arrowhead(tip - HEAD, tip, stroke)]
    return [Curve((start, at, tip), *stroke)]
