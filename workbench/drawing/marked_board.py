"""The board, with its candidates and a step's marks."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping

from strategies import Candidate, Position
from strategies.proofs.marks import Marks

from ..diagram import Diagram, Label, Point, Shape, diagram_of
from ..diagram.board import BoardStyle, line_names, paint
from ..diagram.mark_styles import ON_SCREEN, TYPE_SIZE
from ..diagram.marks import Mark, MarkPainter
from ..diagram.shapes import BASELINE
from ..language import Notation, Wording
from ..support.markup import joined, number, tag
from .svg import MUTED, Figure, draw_shapes, group, moved, text

CELL = 80
PITCH = 25  # between the candidates of a cell
EDGE = 26  # for the names of rows and columns
SIDE = EDGE + 9 * CELL + 10
LIVE_CELL, LIVE_CANDIDATE_SIZE = 62, 15
SOLVED_INK = "#3d6f9e"

_NAME_GAP, _NAME_SIZE = 15 + 13j, 13
_CORNER = EDGE * (1 + 1j)


def draw_board(position: Position, marks: Marks, wording: Wording, givens: Position | None = None) -> Figure:
    """Digits that `givens` lacks are drawn as solved."""
    return MarkedBoard(position, marks).draw(str(givens or position), wording)


def mark_name(*ends: Candidate) -> str:
    """Return what a live board calls the marks on a candidate, or a link between two."""
    return ">".join(f"{cell}.{digit}" for cell, digit in ends)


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
        self._candidate_size = LIVE_CANDIDATE_SIZE if live else TYPE_SIZE * scale

    def draw(self, givens: str, wording: Wording) -> Figure:
        diagram, rules, shown = self._diagram, self._position.rules, set(self._diagram.cells)
        candidates = (each for each in self._position if each.cell in shown)
        board = paint(
            diagram, self._style, rules.spelled(givens), rules.spelled(str(self._position)), candidates
        )
        marks = MarkPainter(board, self._marks, ON_SCREEN, rules.symbols, 1 / self.cell, self.cell)
        layers = [
            *self._named(marks.tints()),
            _rendered((*board.under, *board.rulings), self.cell),
            _names(diagram, self.cell, lettered=wording.notation is Notation.A1),
            _rendered(board.over, self.cell),
            group(
                [self._digits(board.givens, "givens"), self._digits(board.entered, "solved")],
                font_size=self._style.digit_size * self.cell,
                text_anchor="middle",
            ),
            *self._named(marks.lines()),
            self._candidates(marks.unmarked),
            *self._named(marks.badges()),
        ]
        margin = self.cell * diagram.margin
        counts = diagram.columns, diagram.rows
        if self._is_live:  # the page's board is square
            counts = max(counts), max(counts)
        width, height = (EDGE + count * self.cell + 2 * margin + 10 for count in counts)
        return Figure(width, height, moved(Figure(width, height, joined(layers)), margin * (1 + 1j)))

    @property
    def offsets(self) -> list[Point]:
        """The offsets lead from the middle of a cell to each of its candidates, in cells."""
        return [self._style.pitch * offset for offset in self._diagram.offsets]

    def _digits(self, labels: list[Label], name: str) -> str:
        placed = ((self._scaled(each.baseline), each.text) for each in labels)
        return group(_scattered(placed), fill=labels[0].fill, class_=name) if labels else ""

    def _candidates(self, spots: Mapping[Candidate, Point]) -> str:
        size, signs = self._candidate_size, self._position.rules.symbols
        placed = ((self._scaled(at) + BASELINE * size, signs[each.digit - 1]) for each, at in spots.items())
        return group(
            _scattered(placed), font_size=size, fill=MUTED, text_anchor="middle", class_="candidates"
        )

    def _named(self, marks: Iterable[Mark]) -> Iterator[str]:
        for about, run in itertools.groupby(marks, lambda mark: mark.about):
            drawn = joined(
                group([draw_shapes(each.shapes, _CORNER, self.cell)], class_=each.name) for each in run
            )
            yield group([drawn], data_mark=mark_name(*about)) if about and self._is_live else drawn

    def _scaled(self, point: Point) -> Point:
        return _CORNER + self.cell * point


@functools.lru_cache(maxsize=8)
def _rendered(shapes: tuple[Shape, ...], cell: int) -> str:
    """A game or a solution draws the same ones again and again."""
    return draw_shapes(shapes, _CORNER, cell)


@functools.lru_cache(maxsize=8)
def _names(diagram: Diagram, cell: int, *, lettered: bool) -> str:
    labels = line_names(diagram, _NAME_GAP / cell, _NAME_SIZE / cell, lettered=lettered)
    from_the_corner = sorted(labels, key=lambda each: max(each.centre.real, each.centre.imag))
    names = (text(each.text, _CORNER + cell * each.centre + 4j) for each in from_the_corner)
    return group(names, font_size=_NAME_SIZE, fill=MUTED, text_anchor="middle", class_="labels")


def _scattered(digits: Iterable[tuple[Point, str]]) -> Iterator[str]:
    """Yield one element for all the digits on a line, which keeps a page of many boards small."""
    for y, placed in itertools.groupby(sorted(digits, key=lambda d: d[0].imag), key=lambda d: d[0].imag):
        points, on_line = zip(*placed, strict=True)
        yield tag("text", "".join(on_line), x=" ".join(number(point.real) for point in points), y=y)
