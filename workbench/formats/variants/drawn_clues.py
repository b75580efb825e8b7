"""Telling clues from their drawings: by their shape, or by a colour that the rules text defines.

Such a reading is a guess. It stands only if it leaves one solution, and the stored one if there is any.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from strategies import Cell, House, Rules, variants as v
from strategies.rules import Constraint
from strategies.variants.clue import noun_for

from ...puzzles.clue_table import VARIETIES
from ...support.phrasing import counted
from .drawings import Drawing, Outline, Shape, Stroke
from .editors import line_from, little_killer_from, negatives
from .legend import Legend, LineKind

MOST_DRAWINGS = 3000  # more are a picture

Path = tuple[Cell, ...]


class DrawnClues(NamedTuple):
    clues: list[House | Constraint]
    left: list[Drawing]  # those that were not recognised

    def __str__(self) -> str:
        nouns = Counter(each.kind if isinstance(each, House) else noun_for(each) for each in self.clues)
        return ", ".join(
            f"the {noun}" if "rule" in noun else counted(count, noun) for noun, count in nouns.items()
        )


def clues_in(drawings: Sequence[Drawing], prose: str, board: Rules) -> DrawnClues:
    visible = [each for each in dict.fromkeys(drawings) if isinstance(each, Stroke) or each.is_visible]
    if not visible or len(visible) > MOST_DRAWINGS or not board.is_square:
        return DrawnClues([], visible)
    sketch = _Sketch(visible, Legend(prose), board)
    clues: list[House | Constraint] = [
        *sketch.diagonals(),
        *sketch.cages(),
        *sketch.arrows(),
        *sketch.thermometers(),
        *sketch.lines(),
        *sketch.outside_clues(),
        *sketch.quadruples(),
        *sketch.marks(),
    ]
    marked = {"difference": (v.Difference, v.Ratio), "ratio": (v.Difference, v.Ratio), "xv": (v.XV,)}
    for kind in sketch.legend.negatives:
        if any(isinstance(clue, marked[kind]) for clue in clues):
            clues += negatives(clues, board.size, kind)
    return DrawnClues(list(dict.fromkeys(clues)), [each for each in visible if each not in sketch.used])


class _Sketch:
    """Each method gives the clues of one look, from the drawings that no earlier clue has used."""

    def __init__(self, drawings: list[Drawing], legend: Legend, board: Rules) -> None:
        self.legend, self._board = legend, board
        self.used: set[Drawing] = set()
        self._strokes = {each: each.cells(board) for each in drawings if isinstance(each, Stroke)}
        self._shapes = {each: each.cells(board) for each in drawings if isinstance(each, Shape)}
        self._outlines = [each for each in drawings if isinstance(each, Outline)]
        self._bulbs = {  # what may stand at the end of a line, with the cells under it
            shape: cells
            for shape in self._shapes
            if not shape.text
            and 0.45 < min(shape.width, shape.height) < 1.01
            and (cells := shape.covered(board))
        }

    def diagonals(self) -> Iterator[House]:
        size = self._board.size
        for stroke in self._strokes:
            for rising, corners in enumerate([[(0, 0), (size, size)], [(0, size), (size, 0)]]):
                if sorted(stroke.points) == corners and self.legend.allows("diagonal|sudoku.?x"):
                    self.used.add(stroke)
                    yield v.diagonal(size, rising=bool(rising))

    def cages(self) -> Iterator[v.Cage]:
        """One without a total is a killer cage only if the text says that digits do not repeat in cages."""
        has_no_repeats = self.legend.says(r"(?=[^.]*\bcage)[^.]*(?:not|n't|no|without) repeat")
        for outline in self._outlines:
            if re.fullmatch("[1-9][0-9]{0,2}", outline.text) or (has_no_repeats and not outline.text):
                self.used.add(outline)
                yield v.Cage(outline.cells, int(outline.text) if outline.text else None)

    def arrows(self) -> Iterator[v.Arrow]:
        strokes = [stroke for stroke, cells in self._strokes.items() if stroke.has_head and cells]
        for bulb, path in self._grown(strokes, [shape for shape in self._bulbs if shape.is_round]):
            if shaft := tuple(cell for at, cell in enumerate(path) if not set(path[: at + 1]) <= set(bulb)):
                yield v.Arrow(bulb, shaft)

    def thermometers(self) -> Iterator[v.Thermometer]:
        is_slow, strokes = self.legend.says(r"\bslow|stay the same"), self._lines()
        for colour in dict.fromkeys(stroke.colour.name for stroke in strokes):
            alike = [stroke for stroke in strokes if stroke.colour.name == colour]
            is_other_line = self.legend.line(alike[0].colour, [each.colour for each in strokes])
            if is_other_line and not self.legend.says("thermo|bulb"):
                continue
            bulbs = [
                shape
                for shape, cells in self._bulbs.items()
                if shape.is_round and shape.fill.name == colour and len(cells) == 1 and shape not in self.used
            ]
            yield from (v.Thermometer(path, is_slow) for _, path in self._grown(alike, bulbs))

    def _grown(self, strokes: list[Stroke], bulbs: list[Shape]) -> Iterator[tuple[Path, Path]]:
        """Yield the cells of each bulb, and a path from it. A stroke that starts on another is its branch."""
        trunks = {cell: (shape, tuple[Cell, ...]()) for shape in bulbs for cell in self._bulbs[shape]}
        roots = set(trunks)

        def start_of(stroke: Stroke) -> int | None:
            cells = self._strokes[stroke]
            places = [0] if stroke.has_head else [0, len(cells) - 1]
            middles = [] if stroke.has_head else [at for at, cell in enumerate(cells) if cell in roots]
            on_bulbs, on_others = ([at for at in places if cells[at] in each] for each in (roots, trunks))
            return next(iter([*on_bulbs, *middles, *on_others]), None)

        while ready := [
            (each, at) for each in strokes if each not in self.used and (at := start_of(each)) is not None
        ]:
            for stroke, at in ready:
                cells = self._strokes[stroke]
                shape, before = trunks[cells[at]]
                self.used |= {stroke, shape}
                for branch in (cells[at:], cells[at::-1]):
                    if branch[1:]:
                        yield self._bulbs[shape], before + branch
                    for place, cell in enumerate(branch):
                        trunks.setdefault(cell, (shape, before + branch[:place]))

    def _lines(self) -> list[Stroke]:
        strokes = (each for each, cells in self._strokes.items() if cells and each not in self.used)
        return [each for each in strokes if not each.has_head and each.colour.name not in ("", "white")]

    def lines(self) -> Iterator[Constraint]:
        strokes = self._lines()
        ends = {stroke: self._ends_of(self._strokes[stroke]) for stroke in strokes}
        bare, with_ends = (
            {each.colour for each in strokes if bool(ends[each]) == has} for has in (False, True)
        )
        for stroke, shapes in ends.items():
            kind = self.legend.line(stroke.colour, with_ends, has_ends=True) if shapes else None
            kind = kind or self.legend.line(stroke.colour, bare | with_ends if shapes else bare)
            if not kind and shapes and shapes[0].is_round and self.legend.allows("between"):
                kind = LineKind("Between")
            if kind:
                variety = VARIETIES[kind.name]
                self.used |= {stroke, *(shapes if variety.ends else ())}
                yield variety.on(self._strokes[stroke], self._board, kind.number)

    def _ends_of(self, cells: Path) -> list[Shape]:
        """Return the shapes at the two ends of a line, or none unless both have one."""
        first, last = (
            [shape for shape, under in self._bulbs.items() if under == (cells[at],)] for at in (0, -1)
        )
        return first + last if first and last and cells[2:] else []

    def outside_clues(self) -> Iterator[Constraint]:
        pointers = [each for each, cells in self._strokes.items() if each.has_head and not cells]
        for shape, cells in self._shapes.items():
            if cells or not re.fullmatch("[0-9]{1,3}", shape.text):
                continue
            row, column = map(math.floor, shape.centre)
            near = [each for each in pointers if math.dist(each.points[0], shape.centre) < 0.65]
            if near:
                pointer = min(near, key=lambda each: math.dist(each.points[0], shape.centre))
                (top, left), (bottom, end) = pointer.points[0], pointer.points[-1]
                is_diagonal = abs(abs(bottom - top) - abs(end - left)) < 0.05
                down, right = 1 if bottom > top else -1, 1 if end > left else -1
                if is_diagonal and self._board.has_place(row + down, column + right):
                    self.used |= {shape, pointer}
                    yield little_killer_from(row, column, down, right, int(shape.text), self._board)
            elif self.legend.outside and (line := line_from(row, column, self._board)):
                self.used.add(shape)
                yield VARIETIES[self.legend.outside].on(line, self._board, int(shape.text))

    def quadruples(self) -> Iterator[v.Quadruple]:
        """Some editors draw each digit in the circle by itself."""
        for circle, cells in self._shapes.items():
            if len(cells) == 4 and circle.is_round and 0.4 < circle.width < 1:
                parts = [each for each in self._shapes if math.dist(each.centre, circle.centre) < 0.3]
                text = " ".join(each.text for each in parts)
                digits = re.findall(r"\d" if self._board.size < 10 else r"\d\d?", text)
                if 0 < len(digits) <= 4 and not re.search(r"[^\d\s,]", text):
                    self.used.update(parts)
                    yield v.Quadruple(cells, tuple(map(int, digits)))

    def marks(self) -> Iterator[Constraint]:
        for shape, cells in self._shapes.items():
            mark = {1: self._parity, 2: _on_edge}.get(len(cells))
            if shape not in self.used and mark and (clue := mark(shape, cells, self._board)):
                self.used.add(shape)
                yield clue

    def _parity(self, shape: Shape, cells: Path, board: Rules) -> Constraint | None:
        name = "Odd" if shape.is_round else "Even"
        is_plain = shape.fill.name == "grey" and 0.5 <= shape.width < 0.96 and not (shape.text or shape.angle)
        is_meant = is_plain and self.legend.allows(rf"\b{name.lower()}\b")
        return VARIETIES[name].on(cells, board) if is_meant else None


def _on_edge(shape: Shape, cells: Path, board: Rules) -> Constraint | None:
    is_level = board.place_of(cells[0])[0] == board.place_of(cells[1])[0]
    first_is_greater = {">": True, "<": False} if is_level else {"v": True, "∨": True, "^": False, "∧": False}
    if shape.text in first_is_greater and not shape.angle:
        return v.GreaterThan(cells if first_is_greater[shape.text] else cells[::-1])
    if shape.text.upper() in ("X", "V") and not shape.angle:
        return v.XV(cells, 5 if shape.text.upper() == "V" else 10)
    name = {"white": "Difference", "black": "Ratio"}.get(shape.fill.name)
    is_dot = shape.is_round and max(shape.width, shape.height) <= 0.5
    if name and is_dot and re.fullmatch("[0-9]{0,2}", shape.text):
        return VARIETIES[name].on(cells, board, int(shape.text) if shape.text else None)
    return None
