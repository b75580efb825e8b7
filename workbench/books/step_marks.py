"""A step's marks in black and white, where shapes must do what colours do on a screen."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from strategies import Candidate, Step
from strategies.proofs.marks import LinkKind, Marks, Role, marks_of

from ..diagram import Dot, Label, Outline, Path, Point, Shape
from ..diagram.shapes import INK, WHITE, loops_around, rectangle

PLACED, ELIMINATED = "placed", "eliminated"

_HOUSE, _CELL, _BAND = "#eeeeee", "#d6d6d6", "#a8a8a8"
_SOLID = (Role.ON, PLACED)  # with a white digit
_LINKS = (LinkKind.STRONG, LinkKind.WEAK)
_DASH, _BENDS = 0.07, (0.15, -0.15, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6)  # in cells
_MOST_RINGS = 4
_REACH = 0.6  # of a badge, as a share of its digit's size


def marks_in_print(step: Step) -> Marks:
    """Rings would blot out a candidate that is crossed out, or a cell with many."""
    assert step.position
    marks = marks_of(step, step.position)
    ringed = [each for each, role in marks.candidates.items() if role is Role.PATTERN]
    crowds = Counter(each.cell for each in ringed)
    bare = {each for each in ringed if each in marks.eliminations or crowds[each.cell] > _MOST_RINGS}
    return replace(marks, candidates={c: role for c, role in marks.candidates.items() if c not in bare})


def shading(marks: Marks, size: int) -> Iterator[Shape]:
    yield from (Outline(loops_around(house.cells, size), _HOUSE) for house in marks.houses)
    yield from (Outline(loops_around([cell], size), _CELL) for cell in marks.cells)


def candidates(
    marks: Marks, spots: Mapping[Candidate, Point], symbols: str, type_size: float, size: int
) -> Iterator[Shape]:
    """All of them, with their badges and the links between those."""
    reach = _REACH * type_size
    badges = _badges(marks)
    yield from (_cover(loops_around(house.cells, size, 0.05)) for house in marks.cover_houses)
    for group in marks.groups:
        yield Path(tuple(spots[each] for each in group if each in spots), _BAND, reach)
    for link in marks.links:
        if link.kind in _LINKS and link.start in spots and link.end in spots:
            yield from _link(_route(spots[link.start], spots[link.end], spots.values()), link.kind)
    yield from (_badge(name, spots[each], reach) for each, name in badges.items() if each in spots)
    for each, at in spots.items():
        yield Label(at, symbols[each.digit - 1], type_size, WHITE if badges.get(each) in _SOLID else INK)
    for each in marks.eliminations:
        yield from _cross(spots[each], reach)


def key_to(marks: Marks) -> Iterator[tuple[str, list[Shape]]]:
    """The name of each kind of mark that is used, and a sample two units wide around the origin."""
    for kind in _LINKS:
        if any(link.kind is kind for link in marks.links):
            yield kind, list(_link([at / 3.5 - 1 for at in range(8)], kind, 0.1))
    if marks.groups:
        yield "group", [Path((-0.8, 0.8), _BAND, 0.5)]
    shown = set(_badges(marks).values())
    for name in (*Role, PLACED):
        if name in shown:
            yield name, [_badge(name, 0, 0.5, width=0.1)]
    if marks.houses:
        yield "house", [Outline(rectangle(0, 1.8, 1.1), _HOUSE)]
    if marks.cover_houses:
        yield "cover", [_cover(rectangle(0, 1.8, 1.1), 2.5)]
    if marks.eliminations:
        yield ELIMINATED, list(_cross(0, 0.5, width=0.1))


def _badges(marks: Marks) -> dict[Candidate, str]:
    return {**marks.candidates, **dict.fromkeys(marks.placements, PLACED)}


def _badge(name: str, at: Point, reach: float, width: float = 0.02) -> Shape:
    fill = INK if name in _SOLID else WHITE
    if name in (Role.PATTERN, Role.ON):
        return Dot(at, reach, fill, INK, width)
    if name in (Role.SUBSET, Role.BOTH):
        return Outline((tuple(at + 1.3 * reach * 1j**turn for turn in range(4)),), fill, INK, width)
    return Outline(rectangle(at, 1.75 * reach, 1.85 * reach), fill, INK, width)


def _cross(at: Point, reach: float, width: float = 0.02) -> Iterator[Shape]:
    """It spares the middle, so that the digit can be read."""
    for turn in range(4):
        way = (1 + 1j) * 1j**turn * reach
        yield Path((at + 0.4 * way, at + way), INK, 1.5 * width)


def _cover(loops: tuple[tuple[Point, ...], ...], scale: float = 1) -> Outline:
    return Outline(loops, "", INK, 0.04 * scale, (0.16 * scale, 0.09 * scale))


def _route(start: Point, end: Point, spots: Collection[Point]) -> list[Point]:
    """Of some bows, the one that meets the fewest digits. A cell without candidates has a large one."""
    way, count = end - start, max(5, round(abs(end - start) / _DASH)) | 1
    by_cell = defaultdict[Point, list[Point]](list)
    for spot in spots:
        by_cell[_centre_near(spot)].append(spot)

    def bowed(bend: float) -> list[Point]:
        bow = 4j * way * bend / max(abs(way), 1.5)
        return [start + way * t + bow * t * (1 - t) for t in (index / count for index in range(count + 1))]

    def cost(at: Point) -> float:
        centre = _centre_near(at)
        is_on_a_line = max(abs((at - centre).real), abs((at - centre).imag)) > 0.45
        if centre not in by_cell:
            return (abs(at - centre) < 0.27) + is_on_a_line / 2
        return 2 * any(abs(at - spot) < 0.12 for spot in by_cell[centre]) + is_on_a_line / 2

    return min(map(bowed, _BENDS), key=lambda points: sum(map(cost, points)))


def _centre_near(at: Point) -> Point:
    return complex(at.real // 1 + 0.5, at.imag // 1 + 0.5)


def _link(points: Sequence[Point], kind: LinkKind, width: float = 0.03) -> Iterator[Path]:
    parts = [points] if kind is LinkKind.STRONG else list(itertools.pairwise(points))[::2]
    return (Path(tuple(part), INK, width) for part in parts)
