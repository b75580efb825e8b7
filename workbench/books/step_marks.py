"""A step's marks in black and white, where shapes must do what colours do on a screen."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from strategies import Candidate, Rules, Step
from strategies.proofs.marks import LinkKind, Marks, Role, marks_of

from ..diagram import Diagram, Dot, Label, Outline, Path, Point, Shape
from ..diagram.shapes import INK, WHITE, Loops, diamond, loops_around, rectangle
from ..drawing.marked_board import CELL, EDGE, chart_of

PLACED, ELIMINATED = "placed", "eliminated"

_HOUSE, _CELL, _BAND = "#eeeeee", "#d6d6d6", "#a8a8a8"
_SOLID = (Role.ON, PLACED)  # with a white digit
_LINKS = (LinkKind.STRONG, LinkKind.WEAK)
_DASH = 0.07  # in cells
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


def shading(marks: Marks, rules: Rules) -> Iterator[Shape]:
    yield from (Outline(loops_around(house.cells, rules), _HOUSE) for house in marks.houses)
    yield from (Outline(loops_around([cell], rules), _CELL) for cell in marks.cells)


def candidates(
    marks: Marks, spots: Mapping[Candidate, Point], symbols: str, type_size: float, diagram: Diagram
) -> Iterator[Shape]:
    """Yield all the candidates, with their badges and the links between those."""
    reach = _REACH * type_size
    badges = _badges(marks)
    yield from (_cover(loops_around(house.cells, diagram.rules, 0.05)) for house in marks.cover_houses)
    for group in marks.groups:
        yield Path(tuple(spots[each] for each in group if each in spots), _BAND, reach)
    yield from _links(marks, spots, diagram)
    yield from (_badge(name, spots[each], reach) for each, name in badges.items() if each in spots)
    for each, at in spots.items():
        yield Label(at, symbols[each.digit - 1], type_size, WHITE if badges.get(each) in _SOLID else INK)
    for each in marks.eliminations:
        yield from _cross(spots[each], reach)


def key_to(marks: Marks) -> Iterator[tuple[str, list[Shape]]]:
    """Yield the name of each kind of mark that is used, and a sample two units wide around the origin."""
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
        return Outline(diamond(at, 1.3 * reach), fill, INK, width)
    return Outline(rectangle(at, 1.75 * reach, 1.85 * reach), fill, INK, width)


def _cross(at: Point, reach: float, width: float = 0.02) -> Iterator[Shape]:
    """A cross spares its middle, so that the digit can be read."""
    for turn in range(4):
        way = (1 + 1j) * 1j**turn * reach
        yield Path((at + 0.4 * way, at + way), INK, 1.5 * width)


def _cover(loops: Loops, scale: float = 1) -> Outline:
    return Outline(loops, "", INK, 0.04 * scale, (0.16 * scale, 0.09 * scale))


def _links(marks: Marks, spots: Mapping[Candidate, Point], diagram: Diagram) -> Iterator[Shape]:
    """The links bend around the digits, as they do on a screen."""
    links = [each for each in marks.links if each.kind in _LINKS and spots.keys() >= {each.start, each.end}]
    if not links:
        return
    corner, marked = EDGE * (1 + 1j), {*_badges(marks), *marks.eliminations}
    at = {each: corner + CELL * spot for each, spot in spots.items()}
    filled = {*diagram.rules.cells} - {each.cell for each in spots}
    digits = (corner + CELL * diagram.centre(cell) for cell in filled)
    unmarked = (at[each] for each in at if each not in marked)
    chart = chart_of(diagram, CELL, digits, unmarked, (at[each] for each in at if each in marked))
    for link in links:
        route = chart.route(at[link.start], at[link.end], clearances=(0, 0), head=0)
        yield from _link([(point - corner) / CELL for point in route.points(CELL * _DASH)], link.kind)


def _link(points: Sequence[Point], kind: LinkKind, width: float = 0.03) -> Iterator[Path]:
    parts = [points] if kind is LinkKind.STRONG else list(itertools.pairwise(points))[::2]
    return (Path(tuple(part), INK, width) for part in parts)
