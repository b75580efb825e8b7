"""The board, with its candidates and a step's marks."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from strategies import Candidate, Cell, Position
from strategies.proofs.marks import Link, LinkKind, Marks, Role

from ..diagram import Diagram, Label, Point, Shape, diagram_of
from ..diagram.board import BoardStyle, line_names, paint
from ..diagram.shapes import loops_around
from ..language import Notation, Wording
from ..support.markup import joined, number, tag
from . import symbols
from .svg import MUTED, Figure, draw_shapes, group, moved, path_through, text

if TYPE_CHECKING:
    from .routes import Chart

CELL = 80
PITCH = 25  # between the candidates of a cell
EDGE = 26  # for the names of rows and columns
SIDE = EDGE + 9 * CELL + 10
LIVE_CELL, LIVE_CANDIDATE_SIZE = 62, 15
SOLVED_INK = "#3d6f9e"

_NAME_GAP, _NAME_SIZE = 15 + 13j, 13
_BASELINE = 13j / 36  # from the middle of a digit, in its size


def draw_board(position: Position, marks: Marks, wording: Wording, givens: Position | None = None) -> Figure:
    """Digits that `givens` lacks are drawn as solved."""
    return MarkedBoard(position, marks).draw(str(givens or position), wording)


def mark_name(*ends: Candidate) -> str:
    """Return what a live board calls the marks on a candidate, or a link between two."""
    return ">".join(f"{cell}.{digit}" for cell, digit in ends)


def chart_of(
    diagram: Diagram, cell: int, digits: Iterable[Point], unmarked: Iterable[Point], marked: Iterable[Point]
) -> "Chart":
    """Chart a board for its links, in pixels, with the digits and candidates that they should avoid."""
    from .routes import Chart

    lines = [EDGE + cell * line for line in range(max(diagram.rules.extent) + 1)]
    return Chart(lines, digits, unmarked, marked)


class MarkedBoard:
    """A live board is for a screen: its digits fill their cells, and each mark has a name to be lit by."""

    def __init__(self, position: Position, marks: Marks, *, live: bool = False) -> None:
        self._position, self._marks, self._diagram = position, marks, diagram_of(position.rules)
        scale, self._is_live = self._diagram.candidate_scale, live
        self.cell = round(LIVE_CELL / scale) if live else CELL
        is_shrunk = live and max(position.rules.size, *position.rules.extent) > 9  # to fit the screen
        self._style = BoardStyle(
            line=("#c3c9d0", 1 / self.cell),
            wall=("#6b737d", (5 if self._diagram.has_corner_labels or is_shrunk else 2.5) / self.cell),
            digit_size=0.58 if live else 0.45,
            pitch=PITCH / CELL,
            entered_ink=SOLVED_INK,
        )
        self._candidate_size = LIVE_CANDIDATE_SIZE if live else symbols.CANDIDATE_SIZE * scale
        self._marked = {*marks.candidates, *marks.outer_assumptions, *marks.placements, *marks.eliminations}
        shown = set(self._diagram.cells)
        self._unmarked = [each for each in position if each not in self._marked and each.cell in shown]

    def draw(self, givens: str, wording: Wording) -> Figure:
        diagram, marks, spelled = self._diagram, self._marks, self._position.rules.spelled
        board = paint(diagram, self._style, spelled(givens), spelled(str(self._position)))
        covers = (self._border(house.cells, 4) for house in marks.cover_houses)
        layers = [
            *self._tints(),
            _rendered((*board.under, *board.rulings), self.cell),
            self._names(lettered=wording.notation is Notation.A1),
            _rendered(board.over, self.cell),
            *(symbols.line(border, symbols.COVER, "cover") for border in covers),
            *map(self._band, marks.groups),
            group(
                [self._digits(board.givens, "givens"), self._digits(board.entered, "solved")],
                font_size=self._style.digit_size * self.cell,
                text_anchor="middle",
            ),
            *self._links(),
            self._candidates(),
            symbols.badges(self._badges()),
        ]
        margin = self.cell * diagram.margin
        counts = diagram.columns, diagram.rows
        if self._is_live:  # the page's board is square
            counts = max(counts), max(counts)
        width, height = (EDGE + count * self.cell + 2 * margin + 10 for count in counts)
        return Figure(width, height, moved(Figure(width, height, joined(layers)), margin * (1 + 1j)))

    @functools.cached_property
    def offsets(self) -> list[Point]:
        """The offsets lead from the middle of a cell to each of its candidates."""
        pitch = self._style.pitch * self.cell
        return [pitch * self._diagram.spot(digit) for digit in self._position.rules.digits]

    @functools.cached_property
    def _middles(self) -> list[Point]:
        return [self._scaled(self._diagram.centre(cell)) for cell in self._position.rules.cells]

    def _spot(self, candidate: Candidate) -> Point:
        return self._middles[candidate.cell] + self.offsets[candidate.digit - 1]

    def _names(self, *, lettered: bool) -> str:
        labels = line_names(self._diagram, _NAME_GAP / self.cell, _NAME_SIZE / self.cell, lettered=lettered)
        from_the_corner = sorted(labels, key=lambda each: max(each.centre.real, each.centre.imag))
        names = (text(each.text, self._scaled(each.centre) + 4j) for each in from_the_corner)
        return group(names, font_size=_NAME_SIZE, fill=MUTED, text_anchor="middle", class_="labels")

    def _border(self, cells: tuple[Cell, ...], inset: float = 0) -> str:
        loops = loops_around(cells, self._diagram.rules, inset / self.cell)
        if [len(loop) for loop in loops] != [4]:
            return "".join(f"{path_through(map(self._scaled, loop))}z" for loop in loops)
        corner = self._middles[cells[0]] - (self.cell / 2 - inset) * (1 + 1j)
        size = self._middles[cells[-1]] - self._middles[cells[0]] + (self.cell - 2 * inset) * (1 + 1j)
        return f"M{corner.real:g} {corner.imag:g}h{size.real:g}v{size.imag:g}h{-size.real:g}z"

    def _band(self, candidates: tuple[Candidate, ...]) -> str:
        """A band bends around the candidates between its members, which would seem to belong to it."""
        stretches = itertools.pairwise(map(self._spot, candidates))
        path = "".join(self._chart.route(*ends, clearances=(0, 0), head=0).path for ends in stretches)
        return self._named(group([symbols.line(path, symbols.BAND, "band")], opacity=0.55), candidates[0])

    def _tints(self) -> Iterator[str]:
        for house in self._marks.houses:
            yield tag("path", d=self._border(house.cells), fill=symbols.HOUSE_TINT, class_="house")
        for cell, role in self._marks.cells.items():
            yield tag("path", d=self._border((cell,)), fill=symbols.CELL_TINTS[role], class_=f"{role}-cell")

    def _digits(self, labels: list[Label], name: str) -> str:
        placed = ((self._scaled(each.centre + _BASELINE * each.size), each.text) for each in labels)
        return group(_scattered(placed), fill=labels[0].fill, class_=name) if labels else ""

    def _candidates(self) -> str:
        size = self._candidate_size
        baseline = symbols.BASELINE * size / symbols.CANDIDATE_SIZE
        signs = self._position.rules.symbols
        placed = ((self._spot(each) + baseline, signs[each.digit - 1]) for each in self._unmarked)
        lines = _scattered(placed)
        return group(lines, font_size=size, fill=MUTED, text_anchor="middle", class_="candidates")

    def _badges(self) -> Iterator[str]:
        yield from (symbols.ring(self._spot(each)) for each in dict.fromkeys(self._marks.assumptions))
        yield from (symbols.ring(self._spot(each), outer=True) for each in self._marks.outer_assumptions)
        roles = {**self._marks.outer_assumptions, **self._marks.candidates}
        for candidate in sorted(self._marked):
            yield self._named(joined(self._badge(candidate, roles.get(candidate))), candidate)

    def _badge(self, candidate: Candidate, role: Role | None) -> Iterator[str]:
        at, sign = self._spot(candidate), self._position.rules.symbols[candidate.digit - 1]
        if candidate in self._marks.placements:
            yield symbols.badge(symbols.PLACED, at, sign, "placed")
        elif role and (role in (Role.ON, Role.BOTH) or candidate not in self._marks.eliminations):
            look = symbols.badge_for(role, self._marks.cases.get(candidate))
            yield symbols.badge(look, at, sign, role)
            if candidate in self._marks.eliminations:
                yield symbols.strike(at, over_badge=True)
        else:
            yield symbols.badge(symbols.ELIMINATED, at, sign, "eliminated")
            yield symbols.strike(at)

    @functools.cached_property
    def _chart(self) -> "Chart":
        filled = (at for at, digit in zip(self._middles, self._position.digits, strict=True) if digit)
        unmarked, marked = map(self._spot, self._unmarked), map(self._spot, self._marked)
        return chart_of(self._diagram, self.cell, filled, unmarked, marked)

    def _links(self) -> Iterator[str]:
        def clearance(candidate: Candidate) -> float:
            return (symbols.RING if candidate in self._marks.assumptions else symbols.RADIUS) + 1.5

        def urgency(link: Link) -> tuple[bool, float]:
            """Short links have the fewest ways to go."""
            return link.kind is LinkKind.SIGHT, abs(self._spot(link.end) - self._spot(link.start))

        for start, end, kind, directed, case in sorted(self._marks.links, key=urgency):
            route = self._chart.route(
                self._spot(start),
                self._spot(end),
                clearances=(clearance(start), clearance(end)),
                head=symbols.HEAD if directed else 0,
            )
            stroke = symbols.stroke_for(kind, case)
            head = symbols.arrowhead(route.end, route.tip, stroke) if directed else ""
            yield self._named(symbols.line(route.path, stroke, kind) + head, start, end)

    def _scaled(self, point: Point) -> Point:
        return EDGE * (1 + 1j) + self.cell * point

    def _named(self, elements: str, *candidates: Candidate) -> str:
        return group([elements], data_mark=mark_name(*candidates)) if self._is_live else elements


@functools.lru_cache(maxsize=8)
def _rendered(shapes: tuple[Shape, ...], cell: int) -> str:
    """A game or a solution draws the same ones again and again."""
    return draw_shapes(shapes, EDGE * (1 + 1j), cell)


def _scattered(digits: Iterable[tuple[Point, str]]) -> Iterator[str]:
    """Yield one element for all the digits on a line, which keeps a page of many boards small."""
    for y, placed in itertools.groupby(sorted(digits, key=lambda d: d[0].imag), key=lambda d: d[0].imag):
        points, on_line = zip(*placed, strict=True)
        yield tag("text", "".join(on_line), x=" ".join(number(point.real) for point in points), y=y)
