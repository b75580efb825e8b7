"""Finding the grids among a spreadsheet's cells, where an empty edge looks just like the margin."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import SIZES
from ..puzzles.puzzle import Puzzle
from .grid_rows import GridRow
from .variants.plain import USUAL_SIZES, grid_of, has_one_solution

MOST_EMPTY = 2  # rows at the top of a grid


@dataclass(frozen=True)
class _Placing:
    """This is one way in which the first grid of a sheet could lie."""

    sheet: list[GridRow]
    top: int
    left: int
    size: int

    @cached_property
    def rows(self) -> list[GridRow]:
        return [row.part(self.left, self.size) for row in self.sheet[self.top : self.top + self.size]]

    @cached_property
    def puzzle(self) -> Puzzle | None:
        value = grid_of([cell or "." for row in self.rows for cell in row.cells])
        return value if isinstance(value, Puzzle) else None

    @property
    def ends_well(self) -> bool:
        rest = self.sheet[self.top + self.size :]
        return not rest or not any(rest[0].cells) or _is_number(rest[0]) or len(rest) % self.size == 0

    @property
    def is_usual(self) -> bool:
        return self.size in (9, *USUAL_SIZES)

    @property
    def keeps_boxes(self) -> bool:
        """A grid that is shifted by a row or a column hardly ever does."""
        return bool(self.puzzle and not self.puzzle.clashes())

    @property
    def is_proper(self) -> bool:
        return bool(self.puzzle and has_one_solution(self.puzzle))

    @property
    def is_plain_to_see(self) -> bool:
        """Tell whether it has no empty edge, or the sheet has no margin."""
        rows = [row.cells for row in self.rows]
        edges = (rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows])
        is_snug = not self.top and len(self.sheet[0].cells) == self.size and len(self.sheet) % self.size == 0
        return is_snug or all(map(any, edges))


# Each narrows the choice, unless it would leave none.
_SIGNS: list[Callable[[_Placing], bool]] = [
    attrgetter(name) for name in ("ends_well", "is_usual", "keeps_boxes", "is_proper", "is_plain_to_see")
]


def grids_in(rows: list[GridRow], size: int) -> Iterator[tuple[list[GridRow] | Unreadable, int, int]]:
    """Yield the rows of each grid without the margins, with its size and its line.

    The size given is a guess.
    """
    body = [row for row in rows if not _is_number(row)] or rows
    used = sorted({at for row in body for at, cell in enumerate(row.cells) if cell})
    width, cells = min(len(row.cells) for row in rows), {cell for row in body for cell in row.cells}
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    highest = max(numbers, default=0)
    is_ragged = bool(used) and used[-1] >= width
    has_pencilmarks = highest > max(SIZES[-1], width)
    is_side_by_side = bool(used) and used[-1] - used[0] >= 2 * max(highest, len(cells) - 2, 9) - 1
    if not used or is_ragged or has_pencilmarks or is_side_by_side:
        yield _without_empty_ends(rows, size), size if is_ragged or not used else 9, rows[0].line
        return
    least = max(used[-1] + 1 - used[0], SIZES[0], *(number for number in numbers if number <= width))
    sizes = {least, least + 1}
    if width <= 9 and len(rows) % width == 0:
        sizes.add(width)
    places = [
        (left, size)
        for size in sorted(sizes)
        if size in SIZES
        for left in range(max(0, used[-1] + 1 - size), min(used[0], width - size) + 1)
    ]
    while any(any(row.cells) for row in rows):
        choices = [
            _Placing(rows, top, left, size)
            for left, size in places
            for top in _tops(rows)
            if top + size <= len(rows)
        ]
        if not choices:
            left, size = next(iter(places), (0, size))
            yield [row.part(left, size) for row in _without_empty_ends(rows, size)], size, rows[0].line
            return
        for sign in _SIGNS:
            if choices[1:]:
                choices = list(filter(sign, choices)) or choices
        first = choices[0]
        yield Unreadable("unplaced") if choices[1:] else first.rows, first.size, rows[first.top].line
        rows, places = rows[max(each.top + each.size for each in choices) :], [(first.left, first.size)]


def _tops(rows: list[GridRow]) -> list[int]:
    """Tell where the first grid may begin.

    A row with a lone number may be its title, and not a part of it.
    """
    filled = (at for at, row in enumerate(rows) if any(row.cells))
    first, second = next(filled), next(filled, None)
    is_lone_grid = first <= len(rows[0].cells) and not rows[9:]
    tops = list(range(0 if is_lone_grid else max(0, first - MOST_EMPTY), first + 1))
    if second is not None and _is_number(rows[first]):
        tops += range(max(first + 1, second - MOST_EMPTY), second + 1)
    return tops


def _is_number(row: GridRow) -> bool:
    return row.cells[0].isdecimal() and not any(row.cells[1:])


def _without_empty_ends(rows: list[GridRow], size: int) -> list[GridRow]:
    """Rows that make whole grids, or a band of one, stay as they are."""
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    is_whole = len(rows) % size == 0 or len(rows) < size
    return rows if is_whole or not filled else rows[filled[0] : filled[-1] + 1]
