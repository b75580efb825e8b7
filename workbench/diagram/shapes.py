"""The shapes that a board is drawn with. They are plain data, and colours are `#rrggbb` or empty."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from strategies import Cell, Rules
from strategies.variants import Form

Point = complex
Edge = tuple[Point, Point]  # level or upright, from its top or left end
Loops = tuple[tuple[Point, ...], ...]  # the corners of some polygons
Sign = tuple[Point, str, str]  # where some characters stand for a shape in a terminal, and their colour

INK, WHITE, GIVEN_SHADE = "#1b1f24", "#ffffff", "#e8e8e8"
BASELINE = 0.365j  # from the middle of a digit, in its size


@dataclass(frozen=True)
class Outline:
    """These are closed polygons. One inside another is a hole."""

    loops: Loops
    fill: str = ""
    stroke: str = ""
    width: float = 0.02
    dashes: tuple[float, ...] = ()  # the lengths of a dash and a gap


@dataclass(frozen=True)
class Path:
    """This is a line with round ends and joints."""

    points: tuple[Point, ...]
    stroke: str
    width: float


@dataclass(frozen=True)
class Curve:
    """This is a chain of quadratic arcs. Every second point is a bend, which it does not pass through."""

    points: tuple[Point, ...]
    stroke: str
    width: float
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Ruling:
    """These are straight lines, each of which runs on by half its width to fill the corners."""

    edges: tuple[Edge, ...]
    stroke: str
    width: float


@dataclass(frozen=True)
class Dot:
    """This is a circle, filled or hollow."""

    centre: Point
    radius: float
    fill: str = ""
    stroke: str = ""
    width: float = 0.02
    is_literal: bool = False  # black and white tell rules apart, so a dark theme must not swap them
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Label:
    """These are digits or capitals, centred on a point."""

    centre: Point
    text: str
    size: float
    fill: str = INK
    is_literal: bool = False
    is_bold: bool = False

    @property
    def baseline(self) -> Point:
        return self.centre + BASELINE * self.size


MarkShape = Outline | Path | Curve | Dot | Label
Shape = MarkShape | Ruling


class Layer(Enum):
    """The first three lie under the grid's lines, and the others over them."""

    TINT = auto()
    PATH = auto()
    MARK = auto()
    FRAME = auto()
    TOP = auto()


@dataclass
class Glyph:
    """This is one clue as it is drawn. Pictures render its shapes, and text needs only the other fields."""

    form: Form
    cells: Sequence[Cell]  # a cage's label stands in the first
    colour: str = ""  # of a line or a shaded area; an outlined cage has none
    label: str = ""
    signs: list[Sign] = field(default_factory=list)
    shapes: list[tuple[Layer, Shape]] = field(default_factory=list)

    def add(self, layer: Layer, *shapes: Shape, sign: Sign | None = None) -> Self:
        self.shapes += [(layer, shape) for shape in shapes]
        if sign:
            self.signs.append(sign)
        return self

    def without_top(self) -> Self:
        """Keep only what lies under the grid's lines, for a board that is too small for labels."""
        shapes = [each for each in self.shapes if each[0] not in (Layer.FRAME, Layer.TOP)]
        return replace(self, label="", shapes=shapes)


def transformed(shape: MarkShape, origin: Point, scale: float) -> MarkShape:
    """Scale a shape about (0, 0), and then move that point to an origin."""

    def moved(points: Iterable[Point]) -> tuple[Point, ...]:
        return tuple(origin + scale * point for point in points)

    if isinstance(shape, Label):
        return replace(shape, centre=origin + scale * shape.centre, size=scale * shape.size)
    width, dashes = scale * shape.width, tuple(scale * length for length in getattr(shape, "dashes", ()))
    match shape:
        case Outline(loops, fill, stroke):
            return Outline(tuple(map(moved, loops)), fill, stroke, width, dashes)
        case Path(points, stroke):
            return Path(moved(points), stroke, width)
        case Curve(points, stroke):
            return Curve(moved(points), stroke, width, dashes)
        case Dot(centre, radius):
            return replace(
                shape, centre=origin + scale * centre, radius=scale * radius, width=width, dashes=dashes
            )


def centre_of(cell: Cell, rules: Rules) -> Point:
    row, column = rules.place_of(rules.shown_at(cell))
    return complex(column + 0.5, row + 0.5)


def rectangle(centre: Point, width: float, height: float) -> Loops:
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return (tuple(centre + complex(x * width, y * height) / 2 for x, y in signs),)


def diamond(centre: Point, reach: float) -> Loops:
    return (tuple(centre + reach * 1j**turn for turn in range(4)),)


def loops_around(cells: Collection[Cell], rules: Rules, inset: float = 0) -> Loops:
    """Return the corners of the border of some cells, drawn a little inside it.

    >>> loops_around([0, 1], Rules.boxed(2, 2), 0.25)
    (((1.75+0.25j), (1.75+0.75j), (0.25+0.75j), (0.25+0.25j)),)
    """
    inside = dict.fromkeys(centre_of(cell, rules) for cell in cells)
    # Each side is a cell's centre and a heading, with the cell on the right hand.
    sides = {(at, way): None for at in inside for way in (1, 1j, -1, -1j) if at - way * 1j not in inside}
    loops = []
    while sides:
        at, way = next(iter(sides))
        corners = []
        while (at, way) in sides:
            del sides[at, way]
            right = way * 1j
            corner = at + (way - right) / 2
            if at + way not in inside:
                corners.append(corner + inset * (right - way))
                way = right
            elif at + way - right in inside:
                corners.append(corner + inset * (right + way))
                at, way = at + way - right, -right
            else:
                at += way
        loops.append(tuple(corners))
    return tuple(loops)
