"""The board, with its candidates and a step's marks."""

import itertools
from collections.abc import Iterable, Iterator

from strategies import Candidate, Cell, Position
from strategies.proofs.marks import Link, LinkKind, Marks, Role

from . import symbols
from .svg import INK, MUTED, Figure, Point, group, number, pair, tag, text

CELL = 80
PITCH = 25  # between the candidates of a cell
EDGE = 26  # for the names of rows and columns
SIDE = EDGE + 9 * CELL + 10
SOLVED_INK = "#3d6f9e"

_LINES = [EDGE + CELL * index for index in range(10)]


def centre_of_cell(cell: Cell) -> Point:
    return complex(_LINES[cell % 9] + CELL / 2, _LINES[cell // 9] + CELL / 2)


def centre_of(candidate: Candidate) -> Point:
    row, column = divmod(candidate.digit - 1, 3)
    return centre_of_cell(candidate.cell) + PITCH * complex(column - 1, row - 1)


def draw_board(
    position: Position, marks: Marks, *, givens: Position | None = None, lettered: bool = False
) -> Figure:
    """Digits that `givens` lacks are drawn as solved. `lettered` names the rows A to I."""
    badges, marked = list(_badges(marks)), _marked(marks)
    layers = [
        *_tints(marks),
        _grid(lettered),
        *(_outline(house.cells, symbols.COVER, 4, "cover") for house in marks.cover_houses),
        *map(_band, marks.groups),
        _digits(position, givens or position),
        *_links(position, marks),
        _candidates(candidate for candidate in position if candidate not in marked),
        symbols.badges(badges) if badges else "",
    ]
    return Figure(SIDE, SIDE, "".join(layers))


def _marked(marks: Marks) -> set[Candidate]:
    return {*marks.candidates, *marks.placements, *marks.eliminations}


def _rectangle(cells: tuple[Cell, ...], inset: float = 0) -> str:
    corner = centre_of_cell(cells[0]) - (CELL / 2 - inset) * (1 + 1j)
    size = centre_of_cell(cells[-1]) - centre_of_cell(cells[0]) + (CELL - 2 * inset) * (1 + 1j)
    return f"M{corner.real:g} {corner.imag:g}h{size.real:g}v{size.imag:g}h{-size.real:g}z"


def _outline(cells: tuple[Cell, ...], stroke: symbols.Stroke, inset: float, name: str) -> str:
    return symbols.line(_rectangle(cells, inset), stroke, name)


def _band(candidates: tuple[Candidate, ...]) -> str:
    path = "M" + "L".join(pair(centre_of(candidate)) for candidate in candidates)
    return group([symbols.line(path, symbols.BAND, "band")], opacity=0.55)


def _tints(marks: Marks) -> Iterator[str]:
    for house in marks.houses:
        yield tag("path", d=_rectangle(house.cells), fill=symbols.HOUSE_TINT, class_="house")
    for cell, role in marks.cells.items():
        yield tag("path", d=_rectangle((cell,)), fill=symbols.CELL_TINTS[role], class_=f"{role}-cell")


def _grid(lettered: bool) -> str:
    def lines(places: list[int]) -> str:
        return "".join(f"M{EDGE} {at}h{9 * CELL}M{at} {EDGE}v{9 * CELL}" for at in places)

    names = []
    for index, at in enumerate(_LINES[:9]):
        row, column = ("ABCDEFGHI"[index], f"{index + 1}") if lettered else (f"r{index + 1}", f"c{index + 1}")
        names += [text(row, complex(11, at + CELL / 2 + 4)), text(column, complex(at + CELL / 2, 17))]
    return (
        tag("path", d=lines(_LINES), stroke="#c3c9d0")
        + tag("path", d=lines(_LINES[::3]), stroke="#6b737d", stroke_width=2.5, stroke_linecap="square")
        + group(names, font_size=13, fill=MUTED, text_anchor="middle")
    )


def _scattered(digits: Iterable[tuple[Point, int]]) -> Iterator[str]:
    """One element for all the digits on a line, which keeps a page of many boards small."""
    for y, placed in itertools.groupby(sorted(digits, key=lambda d: d[0].imag), key=lambda d: d[0].imag):
        points, on_line = zip(*placed, strict=True)
        yield tag("text", "".join(map(str, on_line)), x=" ".join(number(p.real) for p in points), y=y)


def _digits(position: Position, givens: Position) -> str:
    def layer(given: bool) -> Iterator[str]:
        cells = (c for c in range(81) if position.digits[c] and bool(givens.digits[c]) is given)
        return _scattered((centre_of_cell(cell) + 13j, position.digits[cell]) for cell in cells)

    return group(
        [
            group(layer(True), fill=INK, class_="givens"),
            group(layer(False), fill=SOLVED_INK, class_="solved"),
        ],
        font_size=36,
        text_anchor="middle",
    )


def _candidates(candidates: Iterable[Candidate]) -> str:
    return group(
        _scattered((centre_of(candidate) + symbols.BASELINE, candidate.digit) for candidate in candidates),
        font_size=symbols.CANDIDATE_SIZE,
        fill=MUTED,
        text_anchor="middle",
        class_="candidates",
    )


def _badges(marks: Marks) -> Iterator[str]:
    yield from (symbols.ring(centre_of(candidate)) for candidate in dict.fromkeys(marks.assumptions))
    for candidate in sorted(_marked(marks)):
        at, role = centre_of(candidate), marks.candidates.get(candidate)
        if candidate in marks.placements:
            yield symbols.badge(symbols.PLACED, at, candidate.digit, "placed")
        elif role and (role in (Role.ON, Role.BOTH) or candidate not in marks.eliminations):
            yield symbols.badge(symbols.BADGES[role], at, candidate.digit, role)
            if candidate in marks.eliminations:
                yield symbols.strike(at, over_badge=True)
        else:
            yield symbols.badge(symbols.ELIMINATED, at, candidate.digit, "eliminated")
            yield symbols.strike(at)


def _links(position: Position, marks: Marks) -> Iterator[str]:
    if not marks.links:
        return
    from .routes import Chart

    chart, marked = Chart(9 * CELL + 2 * EDGE, margin=EDGE - 7), _marked(marks)
    chart.avoid_grid(_LINES)
    chart.avoid((centre_of_cell(cell) for cell in range(81) if position.digits[cell]), 13, 17, cost=6)
    chart.avoid((centre_of(candidate) for candidate in position if candidate not in marked), 5, 6.5, cost=9)
    chart.avoid(map(centre_of, marked), symbols.RADIUS, symbols.RADIUS, cost=25)

    def clearance(candidate: Candidate) -> float:
        return (symbols.RING if candidate in marks.assumptions else symbols.RADIUS) + 1.5

    def urgency(link: Link) -> tuple[bool, float]:
        """Short links have the fewest ways to go."""
        return link.kind is LinkKind.SIGHT, abs(centre_of(link.end) - centre_of(link.start))

    for start, end, kind, directed in sorted(marks.links, key=urgency):
        route = chart.route(
            centre_of(start),
            centre_of(end),
            clearances=(clearance(start), clearance(end)),
            head=symbols.HEAD if directed else 0,
        )
        yield symbols.line(route.path, symbols.STROKES[kind], kind)
        if directed:
            yield symbols.arrowhead(route.end, route.tip, kind)
