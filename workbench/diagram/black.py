"""Clues in black ink, where a line's pattern does what its colour does on a screen."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .shapes import WHITE, Dot, Path, Point, Shape

_THIN, _PALE = "#8a8a8a", "#c4c4c4"  # light enough to write over
_PEN = 0.03
_LUMINANCE = (0.3, 0.59, 0.11)

_Pattern = Callable[[Point, Point], Iterator[Shape]]  # it draws the stretch between two cells


def in_grey(shape: Shape) -> Shape:
    colours = {name: _grey(getattr(shape, name)) for name in ("fill", "stroke") if hasattr(shape, name)}
    return replace(shape, **colours)  # type: ignore[arg-type]


def patterned(points: Sequence[Point], pattern: str) -> list[Shape]:
    """Draw a line through some points in one of the `PATTERNS`."""
    return [shape for a, b in itertools.pairwise(points) if a != b for shape in PATTERNS[pattern](a, b)]


def _grey(colour: str) -> str:
    if not colour.startswith("#") or len(colour) != len(WHITE):
        return colour
    parts = bytes.fromhex(colour[1:])
    light = round(sum(weight * part for weight, part in zip(_LUMINANCE, parts, strict=True)))
    return colour if light < 48 else f"#{light:02x}{light:02x}{light:02x}"  # `INK` is printed as black


def _along(start: Point, end: Point, pitch: float, multiple: int = 1) -> list[Point]:
    """Return evenly spaced points, with both ends, so that a pattern goes on from cell to cell."""
    count = multiple * max(1, round(abs(end - start) / pitch / multiple))
    return [start + (end - start) * step / count for step in range(count + 1)]


def _across(start: Point, end: Point) -> Point:
    return 1j * (end - start) / abs(end - start)


def _swinging(start: Point, end: Point, pitch: float, points: int, height: float) -> Iterator[Shape]:
    """A swing is drawn with so many points: four make corners, and more a curve."""
    side, spots = _across(start, end), _along(start, end, pitch / points, points)
    swung = (at + height * side * math.sin(math.tau * step / points) for step, at in enumerate(spots))
    yield Path(tuple(swung), _THIN, _PEN)


def _hollow(start: Point, end: Point) -> Iterator[Shape]:
    yield from (Path((start, end), _THIN, 0.2), Path((start, end), WHITE, 0.2 - 2 * _PEN))


def _dashes(start: Point, end: Point, pitch: float, colour: str, width: float) -> Iterator[Shape]:
    for a, b in itertools.pairwise(_along(start, end, pitch)):
        inset = (b - a) * (0.17 + width / pitch / 2)
        yield Path((a + inset, b - inset), colour, width)


def _teeth(start: Point, end: Point) -> Iterator[Shape]:
    side = 0.11 * _across(start, end)
    yield Path((start, end), _THIN, _PEN)
    yield from (Path((at - side, at + side), _THIN, _PEN) for at in _along(start, end, 0.125)[1:-1])


def _crosses(start: Point, end: Point) -> Iterator[Shape]:
    for at, arm in itertools.product(_along(start, end, 0.25), (0.07 + 0.07j, 0.07 - 0.07j)):
        yield Path((at - arm, at + arm), _THIN, _PEN)


PATTERNS: dict[str, _Pattern] = {
    "zigzag": lambda start, end: _swinging(start, end, 0.25, 4, 0.11),
    "waves": lambda start, end: _swinging(start, end, 0.5, 16, 0.07),
    "hollow": _hollow,
    "dashes": lambda start, end: _dashes(start, end, 0.5, _PALE, 0.11),
    "thin dashes": lambda start, end: _dashes(start, end, 0.17, _THIN, 0.04),
    "dots": lambda start, end: (Dot(at, 0.075, _PALE) for at in _along(start, end, 0.25)),
    "rings": lambda start, end: (Dot(at, 0.085, WHITE, _THIN, 0.022) for at in _along(start, end, 0.2)),
    "teeth": _teeth,
    "crosses": _crosses,
}
