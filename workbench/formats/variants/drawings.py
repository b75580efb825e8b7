"""Lines and shapes that are only drawn on a grid, in the same terms for every editor."""

import colorsys
import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from strategies import Cell, Rules
from strategies.rules import Place

Point = tuple[float, float]  # down and to the right from the grid's corner, in cells

HUES = {
    "red": 0, "brown": 25, "peach": 25, "orange": 30, "gold": 48, "yellow": 57, "lime": 100, "green": 120,
    "teal": 172, "turquoise": 174, "cyan": 183, "blue": 215, "lavender": 265, "purple": 282, "violet": 282,
    "magenta": 305, "pink": 325,
}  # fmt: skip
_GREYS = {"white": 1.0, "black": 0.0, "grey": 0.7, "gray": 0.7, "silver": 0.75}
_NEAR = 0.08  # of a cell: a point so close to a grid line lies on it


@dataclass(frozen=True)
class Colour:
    text: str = ""  # as CSS has it; empty for none

    @property
    def _hue_and_lightness(self) -> tuple[float | None, float | None]:
        """A grey has no hue, and what is transparent has neither."""
        text = self.text.lower()
        if re.fullmatch("#[0-9a-f]{3,4}", text):
            text = "#" + "".join(2 * sign for sign in text[1:])
        if re.fullmatch("#(?:[0-9a-f]{2}){3,4}", text):
            parts = [each / 255 for each in bytes.fromhex(text[1:])]
        elif text.startswith("rgb") and len(numbers := re.findall(r"\d*\.?\d+", text)) >= 3:
            parts = [*(min(1, float(each) / 255) for each in numbers[:3]), *map(float, numbers[3:4])]
        elif name := next((name for name in (*_GREYS, *HUES) if name in text), None):
            return HUES.get(name), _GREYS.get(name, 0.5)
        else:
            return None, None
        opacity = min(1, parts[3]) if parts[3:] else 1
        hue, lightness, _ = colorsys.rgb_to_hls(*parts[:3])
        is_grey = max(parts[:3]) - min(parts[:3]) < 0.07
        return (None if is_grey else 360 * hue, 1 - opacity * (1 - lightness)) if opacity else (None, None)

    @property
    def name(self) -> str:
        """Return one of `HUES`; white, grey or black; or nothing if it is transparent."""
        hue, lightness = self._hue_and_lightness
        if hue is not None:
            return min(HUES, key=lambda name: _apart(hue, HUES[name]))
        if lightness is None:
            return ""
        if lightness > 0.96:
            return "white"
        return "grey" if lightness > 0.22 else "black"

    def distance(self, name: str) -> float:
        """Tell how far it is from a colour's name, in degrees of hue."""
        if name == self.name:
            return 0
        hue, _ = self._hue_and_lightness
        return math.inf if hue is None or name not in HUES else _apart(hue, HUES[name])


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    colour: Colour
    width: float = 0.15
    has_head: bool = False

    @property
    def noun(self) -> str:
        return "drawn arrow" if self.has_head else "drawn line"

    def cells(self, board: Rules) -> tuple[Cell, ...]:
        """Return the cells that it runs through, or none unless it joins them in straight steps."""
        if any(_is_on_a_line(along) for point in self.points for along in point):
            return ()
        corners = [(math.floor(row), math.floor(column)) for row, column in self.points]
        if not _cells_at(corners, board):
            return ()
        places = corners[:1]
        for (row, column), end in itertools.pairwise(corners):
            down, right = end[0] - row, end[1] - column
            if down and right and abs(down) != abs(right):
                return ()
            steps = max(abs(down), abs(right))
            places += [(row + n * down // steps, column + n * right // steps) for n in range(1, steps + 1)]
        return _cells_at(places, board) if places[1:] else ()


@dataclass(frozen=True)
class Shape:
    centre: Point
    width: float = 0
    height: float = 0
    is_round: bool = False
    fill: Colour = Colour()
    outline: Colour = Colour()
    text: str = ""
    angle: float = 0

    noun = "drawn shape"

    @property
    def is_visible(self) -> bool:
        return bool(self.text or {self.fill.name, self.outline.name} - {"", "white"})

    def cells(self, board: Rules) -> tuple[Cell, ...]:
        """Return the cell under its centre, or the two or four that meet there; none at the edge."""
        rows, columns = (
            (round(along) - 1, round(along)) if _is_on_a_line(along) else (math.floor(along),)
            for along in self.centre
        )
        return _cells_at(list(itertools.product(rows, columns)), board)

    def covered(self, board: Rules) -> tuple[Cell, ...]:
        """Return the cells whose centres lie under it."""
        tall, wide = (self.width, self.height) if self.angle % 180 == 90 else (self.height, self.width)

        def is_under(row: int, column: int) -> bool:
            return (
                abs(row + 0.5 - self.centre[0]) < tall / 2 and abs(column + 0.5 - self.centre[1]) < wide / 2
            )

        return tuple(cell for cell in board.cells if is_under(*board.place_of(cell)))


@dataclass(frozen=True)
class Outline:
    """This is a dashed cage, from a source that does not say whether its digits differ."""

    cells: tuple[Cell, ...]
    text: str = ""

    noun = "drawn cage"
    is_visible = True


Drawing = Stroke | Shape | Outline


def as_fpuzzles_drawings(drawings: Sequence[Drawing], board: Rules) -> dict[str, list[dict[str, Any]]]:
    """Return them as fields of f-puzzles. SudokuPad takes a cell's name with fractions, as in `R1.5C2`."""
    fields: dict[str, list[dict[str, Any]]] = {}
    for key, item in (_as_field(each, board) for each in drawings):
        fields.setdefault(key, []).append(item)
    return fields


def _as_field(drawing: Drawing, board: Rules) -> tuple[str, dict[str, Any]]:
    if isinstance(drawing, Outline):
        names = [board.cell_name(cell).upper() for cell in drawing.cells]
        return "cage", {"cells": names, "value": drawing.text}
    if isinstance(drawing, Stroke):
        lines = [drawing.points, *([_head_of(*drawing.points[-2:])] if drawing.has_head else [])]
        look = {"outlineC": drawing.colour.text, "width": round(2 * drawing.width, 3)}
        return "line", {"lines": [list(map(_name_of, line)) for line in lines], **look}
    item = {"cells": [_name_of(drawing.centre)], "width": drawing.width, "height": drawing.height}
    look = {"baseC": drawing.fill.text or "#FFFFFF00", "outlineC": drawing.outline.text or "#FFFFFF00"}
    label = {"value": drawing.text, "fontC": "#FFFFFF" if drawing.fill.name == "black" else "#000000"}
    return "circle" if drawing.is_round else "rectangle", item | look | label | {"angle": drawing.angle}


def _cells_at(places: Sequence[Place], board: Rules) -> tuple[Cell, ...]:
    """Return the cells at some places, or none if any is off the grid."""
    is_on_the_grid = all(board.has_place(*place) for place in places)
    return tuple(board.cell_at(*place) for place in places) if is_on_the_grid else ()


def _head_of(before: Point, tip: Point) -> tuple[Point, ...]:
    back = math.atan2(before[0] - tip[0], before[1] - tip[1])
    left, right = (
        (tip[0] + 0.2 * math.sin(back + turn), tip[1] + 0.2 * math.cos(back + turn)) for turn in (-0.7, 0.7)
    )
    return left, tip, right


def _name_of(point: Point) -> str:
    return "R{:g}C{:g}".format(*(round(max(0, along + 0.5), 3) for along in point))


def _is_on_a_line(along: float) -> bool:
    return abs(along - round(along)) < _NEAR


def _apart(hue: float, other: float) -> float:
    return abs((hue - other + 180) % 360 - 180)
