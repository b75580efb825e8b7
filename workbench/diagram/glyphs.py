"""Each clue as its solvers expect to see it. The words in `language/messages` name the same colours."""

import cmath
import itertools
import math
import string
from collections import Counter
from collections.abc import Iterator, Sequence

from strategies import Cell, House, Rules, variants as v
from strategies.rules import Constraint, Extra
from strategies.variants.clue import Form, drawn_cells, form_of, is_built_in
from strategies.variants.general import tags_of

from ..puzzles.clue_table import GREY, OWN_PEN, matching_groups, variety_of
from .black import in_grey, patterned
from .shapes import (
    INK,
    WHITE,
    Dot,
    Glyph,
    Label,
    Layer,
    Loops,
    Outline,
    Path,
    Point,
    centre_of,
    diamond,
    loops_around,
    rectangle,
)  # fmt: skip

DARK_GREY, SHADE = "#7d858f", "#e4e6e9"
_TINTS = (SHADE, "#fbe9c8", "#d9ecf7", "#e0f0d8", "#f6dfe6", "#e6dff5", "#d2f0ea", "#f7f3bf", "#e8d8cc")
_PENS = ("#d98f4e", "#4ea3d9", "#7cb85c", "#c56cc0", "#d9c23e", "#4cbfae", "#e06c7d", "#8b8be0")
_BLUE, _BULB = _PENS[1], 0.39
_MOST_OUTLINED = 6  # cells of a choice; a larger one is only told in words
_ARROWS, _WEDGES = "→↘↓↙←↖↑↗", ">↘v↙<↖^↗"


def glyphs_of(rules: Rules, corner_size: float, in_black: bool) -> tuple[Glyph, ...]:
    glyphs = tuple(_Draughtsman(rules, corner_size, in_black).glyphs())
    for glyph in glyphs if in_black else ():
        glyph.shapes = [(layer, in_grey(shape)) for layer, shape in glyph.shapes]
    return glyphs


class _Draughtsman:
    """The draughtsman remembers what is drawn, so that clues keep out of each other's way."""

    def __init__(self, rules: Rules, corner_size: float, in_black: bool) -> None:
        self._rules, self._corner_size, self._in_black = rules, corner_size, in_black
        self._cage_depths: list[set[Cell]] = []
        self._taken: set[Point] = set()  # places outside the grid
        self._corners: Counter[Cell] = Counter()  # how many characters stand in each cell's corner
        self._tinted: Counter[Cell] = Counter()
        self._tags = tags_of(rules)
        self._pens = dict(zip(dict.fromkeys(self._tags.values()), itertools.cycle(_PENS), strict=False))

    def glyphs(self) -> Iterator[Glyph]:
        houses, clues = self._rules.houses, self._rules.constraints
        yield from (self._diagonal(house) for house in houses if house.kind == "diagonal")
        shaded = (v.ExtraRegion, v.Clone, v.SameValues)
        for clue in clues:
            if clue in self._tags:
                yield from self._tagged(clue, self._tags[clue])
            elif not isinstance(clue, shaded) and (glyph := self._glyph(clue)):
                yield glyph
        yield from (self._caption(extra) for extra in self._rules.extras if not extra.is_overlay)
        regions = [
            house.cells for house in self._rules.extra_houses if house.kind not in ("group", "diagonal")
        ]
        regions += [clue.cells for clue in clues if isinstance(clue, v.ExtraRegion)]
        yield from self._regions(regions)
        yield from self._twins([clue for clue in clues if isinstance(clue, v.Clone | v.SameValues)])

    def _glyph(self, clue: Constraint) -> Glyph | None:
        by_form = {
            Form.LINE: self._line, Form.CAGE: self._cage, Form.EDGE: self._on_edge,
            Form.CORNER: self._on_corner, Form.CELL: self._in_cell, Form.OUTSIDE: self._outside,
        }  # fmt: skip
        if (form := form_of(clue, self._rules)) is Form.GRID:  # it is only told in words
            return None
        glyph = by_form[form](clue)
        if hasattr(clue, "glyph"):
            glyph.shapes = [(Layer.MARK, shape) for shape in clue.glyph(self._rules.size)]
        return glyph

    def _tagged(self, clue: Constraint, tag: str) -> Iterator[Glyph]:
        """Draw a rule that has no look of its own in the colour of its tag."""
        colour = self._pens[tag]
        groups = getattr(clue, "segments", None) or getattr(clue, "pieces", [clue.cells])
        if isinstance(clue, v.CountingCircles):
            is_alone = sum(isinstance(each, v.CountingCircles) for each in self._tags) == 1
            for cell in clue.cells:
                ring = Dot(self._at(cell), _BULB, "", colour, 0.04)
                glyph = Glyph(Form.CELL, (cell,)).add(Layer.MARK, ring, sign=(ring.centre, "○", colour))
                yield self._labelled(glyph, "" if is_alone else tag)
        elif form_of(clue, self._rules) is Form.LINE:
            for cells in filter(None, groups):
                glyph, start = Glyph(Form.LINE, cells, colour, tag), self._at(cells[0])
                for one, other in itertools.pairwise(self._through(cells)):  # a leap is drawn thin
                    glyph.add(Layer.PATH, Path((one, other), colour, 0.07 if abs(one - other) < 2 else 0.015))
                glyph.add(Layer.MARK, *(Dot(self._at(cell), 0.07, colour) for cell in cells))
                second = self._at(cells[1 % len(cells)])
                yield _with_disc(glyph, start + 0.3 * _unit(second - start), 0.14, 0.18)
        elif len(clue.cells) <= _MOST_OUTLINED or isinstance(clue, v.EqualSums):
            for cells in groups:
                glyph, loops = self._nested(cells)
                yield self._labelled(glyph.add(Layer.FRAME, Outline(loops, stroke=colour, width=0.035)), tag)

    def _caption(self, extra: Extra) -> Glyph:
        cells = self._rules.cells_of(extra)
        at = self._at(cells[0]) - 0.75j
        return Glyph(Form.GRID, cells).add(Layer.TOP, Label(at, extra.name, 0.26), sign=(at, extra.name, INK))

    def _at(self, cell: Cell) -> Point:
        return centre_of(cell, self._rules)

    def _label_of(self, clue: Constraint) -> str:
        return v.label_of(clue, self._rules)

    def _through(self, cells: Sequence[Cell]) -> tuple[Point, ...]:
        points = tuple(map(self._at, cells))
        return points if len(points) > 1 else (points[0] - 0.1, points[0] + 0.1)

    def _shaded(self, cells: Sequence[Cell], colour: str, inset: float = 0, form: Form = Form.CAGE) -> Glyph:
        shade = Outline(loops_around(cells, self._rules, inset), colour)
        return Glyph(form, cells, colour).add(Layer.TINT, shade)

    def _diagonal(self, house: House) -> Glyph:
        first, second, last = (self._at(house.cells[place]) for place in (0, 1, -1))
        path = Path((first - (second - first) / 2, last + (second - first) / 2), "#5db4e8", 0.035)
        return Glyph(Form.GRID, house.cells, path.stroke).add(Layer.PATH, path)

    def _nested(self, group: Sequence[Cell]) -> tuple[Glyph, Loops]:
        """Begin a cage, and give its outline. One that overlaps another lies further in."""
        cells = [self._rules.shown_at(cell) for cell in group]
        free = (depth for depth, taken in enumerate(self._cage_depths) if taken.isdisjoint(cells))
        if (depth := next(free, len(self._cage_depths))) == len(self._cage_depths):
            self._cage_depths.append(set())
        self._cage_depths[depth].update(cells)
        glyph = Glyph(Form.CAGE, sorted(cells, key=lambda cell: (self._corners[cell], cell)))
        return glyph, loops_around(cells, self._rules, 0.085 + 0.055 * min(depth, 4))

    def _cage(self, cage: Constraint) -> Glyph:
        glyph, loops = self._nested(cage.cells)
        if isinstance(cage, v.CountDistinct):
            ring = Dot(self._at(cage.cells[0]), 0.3, "", DARK_GREY, 0.03)
            glyph.add(Layer.MARK, ring, sign=(ring.centre, "○", DARK_GREY))
        if is_built_in(cage):
            dashes = (0.09, 0.055) if isinstance(cage, v.Cage) else (0.025, 0.045)
            glyph.add(Layer.FRAME, Outline(loops, stroke=INK, width=0.018, dashes=dashes))
            self._bridge(glyph, glyph.cells if self._rules.extras else cage.cells)
        else:
            loops = loops_around(cage.cells, self._rules, 0.13)
            glyph.add(Layer.FRAME, Outline(loops, stroke=OWN_PEN[0], width=0.05))
        return self._labelled(glyph, self._label_of(cage))

    def _bridge(self, glyph: Glyph, cells: Sequence[Cell]) -> None:
        """Join the separate parts of a cage by the shortest links."""
        joined, left = [self._at(cells[0])], {self._at(cell): None for cell in cells[1:]}
        while left:
            at, other = min(itertools.product(joined, left), key=lambda pair: abs(pair[0] - pair[1]))
            joined.append(other)
            del left[other]
            if 1 < abs(way := other - at) < 2:
                tie = Path((at + way * 0.41, at + way * 0.59), INK, 0.03)
                glyph.add(Layer.FRAME, tie, sign=(at + way / 2, "╲" if way.real * way.imag > 0 else "╱", INK))
            elif abs(way) >= 2:
                clearance = _unit(way) * 0.45
                glyph.add(Layer.PATH, Path((at + clearance, other - clearance), DARK_GREY, 0.015))

    def _labelled(self, glyph: Glyph, text: str) -> Glyph:
        if not text:
            return glyph
        cell, size, glyph.label = glyph.cells[0], self._corner_size, text
        width = 0.64 * size * len(text) + 0.03
        corner = self._at(cell) - 0.455 * (1 + 1j)
        at = corner + complex(width / 2 + 0.77 * size * self._corners[cell], size / 2)
        self._corners[cell] += len(text)
        return glyph.add(Layer.TOP, Outline(rectangle(at, width, size), WHITE), Label(at, text, size))

    def _regions(self, regions: list[tuple[Cell, ...]]) -> Iterator[Glyph]:
        """Regions that touch, or that are in pieces, differ in colour. Those that overlap get a rim.

        In black ink, the cells of one that only its colour would hold together share a letter.
        """
        for number, cells in enumerate(regions):
            others = [self._at(cell) for other in regions if other is not cells for cell in other]
            gap = min((abs(other - self._at(cell)) for other in others for cell in cells), default=2)
            overlaps, touches, is_in_pieces = gap == 0, gap <= 1, len(loops_around(cells, self._rules)) > 1
            tint = _TINTS[number % len(_TINTS)] if touches or is_in_pieces else SHADE
            glyph = self._shaded(cells, tint, 0.06 if touches else 0)
            if overlaps or (touches and len(regions) > len(_TINTS)):
                loops = loops_around(cells, self._rules, 0.06 + 0.04 * (number % 3) if overlaps else 0.06)
                glyph.add(Layer.FRAME, Outline(loops, stroke=DARK_GREY, width=0.015))
            if self._in_black and len(regions) > 1 and (overlaps or is_in_pieces):
                letter = _letter(number).lower()
                yield from (self._labelled(Glyph(Form.CAGE, [cell]), letter) for cell in cells)
            yield glyph

    def _twins(self, clues: list[v.Clone | v.SameValues]) -> Iterator[Glyph]:
        """All the groups that match each other share a colour and a letter."""
        unordered = {clue.first for clue in clues if isinstance(clue, v.SameValues)}
        for number, family in enumerate(matching_groups(clues)):
            for cells in sorted(family):
                glyph = self._shaded(cells, _TINTS[(number + 1) % len(_TINTS)], 0.04)
                glyph.cells = sorted(map(self._rules.shown_at, cells))
                yield self._labelled(glyph, _letter(number) + ("*" if family & unordered else ""))

    def _line(self, clue: Constraint) -> Glyph:
        if isinstance(clue, v.Arrow):
            return self._arrow(clue)
        variety, points, start = variety_of(clue), self._through(clue.cells), self._at(clue.cells[0])
        colour, width = variety.pen if is_built_in(clue) else OWN_PEN
        glyph = Glyph(Form.LINE, clue.cells, colour, self._label_of(clue))
        drawn = (*points, points[0]) if isinstance(clue, v.SumLine) and clue.is_loop else points
        if self._in_black and variety.pattern:
            glyph.add(Layer.PATH, *patterned(drawn, variety.pattern))
        else:
            glyph.add(Layer.PATH, Path(drawn, colour, width))
        if isinstance(clue, v.Thermometer):
            bulb = Dot(start, _BULB - 0.05, WHITE if clue.slow else GREY, GREY, 0.1)
            return glyph.add(Layer.MARK, bulb, sign=(start, "○" if clue.slow else "●", GREY))
        for end in (points[0], points[-1]):
            if variety.ends == "circle":
                glyph.add(Layer.MARK, Dot(end, _BULB, WHITE, colour, 0.045), sign=(end, "○", colour))
            elif variety.ends == "diamond":
                glyph.add(
                    Layer.MARK, Outline(diamond(end, 0.45), "#eef3fc", colour, 0.045), sign=(end, "◇", colour)
                )
        if isinstance(clue, v.ValueIndexing):
            way = _unit(points[-1] - points[-2])
            glyph.add(Layer.PATH, Path(_head(points[-1], way, 0.2), colour, width))
            glyph.add(Layer.MARK, Dot(start, 0.2, colour), sign=(start, "●", colour))
        elif isinstance(clue, v.Zipper):
            middle = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
            glyph.add(Layer.MARK, Dot(middle, 0.24, colour), sign=(middle, "●", colour))
        elif not is_built_in(clue):
            glyph.add(Layer.MARK, Dot(start, 0.16, colour), sign=(start, "●", colour))
        return _with_disc(glyph, (points[0] + points[1]) / 2, 0.15, 0.2) if glyph.label else glyph

    def _arrow(self, arrow: v.Arrow) -> Glyph:
        start = min(arrow.bulb, key=lambda cell: abs(self._at(cell) - self._at(arrow.shaft[0])))
        glyph = Glyph(Form.LINE, (start, *arrow.shaft), DARK_GREY)
        points = list(map(self._at, glyph.cells))
        way = _unit(points[-1] - points[-2])
        tip = points[-1] + 0.12 * way
        shaft, head = Path((*points[:-1], tip), DARK_GREY, 0.04), Path(_head(tip, way, 0.2), DARK_GREY, 0.04)
        glyph.add(Layer.PATH, shaft, head, sign=(points[-1], _pointing(way, _ARROWS), DARK_GREY))
        glyph.signs += [(self._at(cell), "○", DARK_GREY) for cell in arrow.bulb]
        if len(arrow.bulb) == 1:
            return glyph.add(Layer.MARK, Dot(points[0], _BULB, WHITE, DARK_GREY, 0.04))
        pill = self._through(arrow.bulb)
        for a, b in itertools.pairwise(pill):
            glyph.signs.append(((a + b) / 2, "═" if (a - b).real else "║", DARK_GREY))
        rim, inside = Path(pill, DARK_GREY, 2 * _BULB + 0.04), Path(pill, WHITE, 2 * _BULB - 0.04)
        return glyph.add(Layer.MARK, rim, inside)

    def _on_edge(self, dot: Constraint) -> Glyph:
        first, second = self._at(dot.cells[0]), self._at(dot.cells[-1])
        at, way, label = (first + second) / 2, _unit(second - first), self._label_of(dot)
        alike = (each for each in self._rules.constraints if getattr(each, "form", None) == Form.EDGE)
        sharing = [each for each in alike if {*each.cells} == {*dot.cells}]
        at += 0.3 * (sharing.index(dot) - (len(sharing) - 1) / 2) * (1 if way.imag else 1j)
        glyph = Glyph(Form.EDGE, dot.cells, label=label)
        if abs(first - second) >= 2:
            glyph.add(Layer.PATH, Path((first, second), DARK_GREY, 0.015))
        if isinstance(dot, v.GreaterThan):
            wedge = Path(_head(at + 0.08 * way, way, 0.21), INK, 0.035)
            return glyph.add(Layer.TOP, Dot(at, 0.14, WHITE), wedge, sign=(at, _pointing(way, _WEDGES), INK))
        if isinstance(dot, v.XV):
            letter = Label(at, label or dot.noun, 0.24 if label else 0.32)
            return glyph.add(Layer.TOP, Dot(at, 0.16, WHITE), letter, sign=(at, letter.text, INK))
        fill = INK if isinstance(dot, v.Ratio) else WHITE if is_built_in(dot) else OWN_PEN[0]
        sign = (at, label or ("○" if fill == WHITE else "●"), INK if is_built_in(dot) else fill)
        glyph.add(Layer.TOP, Dot(at, 0.14 if label else 0.11, fill, INK, is_literal=True), sign=sign)
        ink = WHITE if fill == INK else INK
        return glyph.add(Layer.TOP, Label(at, label, 0.2, ink, is_literal=True)) if label else glyph

    def _on_corner(self, clue: Constraint) -> Glyph:
        at = sum(map(self._at, clue.cells)) / len(clue.cells)
        texts = list(map(str, clue.digits)) if isinstance(clue, v.Quadruple) else [self._label_of(clue)]
        glyph = Glyph(Form.CORNER, clue.cells, label="".join(texts))
        ring = Dot(at, 0.27, WHITE, INK if is_built_in(clue) else OWN_PEN[0])
        glyph.add(Layer.TOP, ring, sign=(at, glyph.label or "○", INK))
        rows = [texts] if len(texts) <= 2 else [texts[:2], texts[2:]]
        for number, text in enumerate(map(" ".join, rows)):
            middle = at + 0.2j * (number - (len(rows) - 1) / 2)
            glyph.add(Layer.TOP, Label(middle, text, min(0.21, 0.68 / max(1, len(text)))))
        return glyph

    def _in_cell(self, clue: Constraint) -> Glyph:
        cell = drawn_cells(clue)[0]
        at, glyph = self._at(cell), Glyph(Form.CELL, (cell,))
        match clue:
            case v.Odd():
                return glyph.add(Layer.MARK, Dot(at, 0.36, GREY), sign=(at, "●", GREY))
            case v.Even():
                return glyph.add(Layer.MARK, Outline(rectangle(at, 0.7, 0.7), GREY), sign=(at, "■", GREY))
            case v.ChaosCount():
                return glyph.add(Layer.MARK, Dot(at, _BULB - 0.07, "", _BLUE, 0.04), sign=(at, "○", _BLUE))
            case v.ChaosArrow(arms=arms):
                for way in (_unit(self._at(arm[1]) - self._at(arm[0])) for arm in arms if arm[1:]):
                    head = Path(_head(at + 0.44 * way, way, 0.14, 0.8), _BLUE, 0.04)
                    glyph.add(Layer.MARK, head, sign=(at + way / 2, _pointing(way, _ARROWS), _BLUE))
                return glyph
            case v.Fortress(neighbours=neighbours, is_maximum=is_maximum):
                glyph = self._shaded((cell,), SHADE, form=Form.CELL)
                for way in (_unit(self._at(other) - at) for other in neighbours):
                    tip, heading = (at + 0.45 * way, way) if is_maximum else (at + 0.36 * way, -way)
                    sign = (at + way / 2, _pointing(heading, _WEDGES), INK)
                    glyph.add(Layer.MARK, Path(_head(tip, heading, 0.13, 0.9), INK, 0.025), sign=sign)
                return glyph
        colour = variety_of(clue).pen[0] or OWN_PEN[0]
        glyph = self._shaded((cell,), colour, 0.12 * self._tinted[cell], Form.CELL)
        self._tinted[cell] += 1
        if self._in_black and isinstance(clue, v.Indexer):
            return self._labelled(glyph, clue.variety[0])
        return self._labelled(glyph, self._label_of(clue))

    def _outside(self, clue: Constraint) -> Glyph:
        down, right = v.heading_of(clue, self._rules)
        step = complex(right, down) or 1
        places = (self._at(clue.cells[0]) - distance * step for distance in itertools.count(1))
        self._taken.add(at := next(place for place in places if place not in self._taken))
        text, ends = self._label_of(clue) or "?", variety_of(clue).ends
        glyph = Glyph(Form.OUTSIDE, clue.cells, label=text, signs=[(at, text, INK)])
        if down and right:
            tip = at + 0.44 * step
            arrow = Path((at + 0.2 * step, tip), INK, 0.03), Path(_head(tip, _unit(step), 0.14), INK, 0.03)
            glyph.add(Layer.TOP, *arrow, sign=(at + step / 2, _pointing(step, _ARROWS), INK))
            at -= 0.06 * step
        elif ends == "square":
            glyph.add(Layer.TOP, Outline(rectangle(at, 0.66, 0.66), stroke=INK))
        elif ends or not is_built_in(clue):
            glyph.add(Layer.TOP, Dot(at, 0.38, stroke=INK if ends else OWN_PEN[0]))
        return glyph.add(Layer.TOP, Label(at, text, min(0.42, 0.95 / len(text))))


def _with_disc(line: Glyph, at: Point, radius: float, size: float) -> Glyph:
    """Write a line's label on a white disc."""
    disc, label = Dot(at, radius, WHITE, line.colour), Label(at, line.label, size)
    return line.add(Layer.TOP, disc, label, sign=(at, line.label, INK))


def _letter(number: int) -> str:
    return string.ascii_uppercase[number % 26]


def _pointing(way: Point, signs: str) -> str:
    return signs[round(cmath.phase(way) / (math.pi / 4)) % 8]


def _unit(way: Point) -> Point:
    return way / abs(way) if way else 1


def _head(tip: Point, way: Point, length: float, spread: float = 0.65) -> tuple[Point, ...]:
    barbs = (tip - way * length * complex(math.cos(spread), side * math.sin(spread)) for side in (-1, 1))
    return next(barbs), tip, next(barbs)
