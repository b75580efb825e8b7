"""The rules as a value: cells, houses and constraints, and the names that players give them."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, NamedTuple, Protocol, Self, TypeVar

T = TypeVar("T")

Cell = int  # in reading order, from 0; people see r1c1
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"  # of the digits, where each must be one character
ROW_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
SAMURAI = ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12))  # the top left corners of its grids
MOST_CELLS = 1000
USUAL_KINDS = ("row", "column", "box")  # of houses

SYMBOL_OF_DIGIT = bytes.maketrans(bytes(range(len(SYMBOLS) + 1)), f".{SYMBOLS}".encode())
DIGIT_OF_SYMBOL = bytes.maketrans(f"0.{SYMBOLS}".encode(), bytes([0, *range(len(SYMBOLS) + 1)]))

Place = tuple[int, int]  # a row and a column, both counted from 0
Box = tuple[int, int]  # a height and a width
Shape = tuple[int, int, frozenset[Place]]  # rows, columns and holes


def grid_text(digits: Iterable[int]) -> str:
    """Return a symbol for each digit, and a dot for 0."""
    return bytes(digits).translate(SYMBOL_OF_DIGIT).decode()


def digits_in(grid: str) -> bytes:
    """Return a digit for each cell, and 0 for a blank."""
    return grid.encode().translate(DIGIT_OF_SYMBOL)


def cells_by_label(labels: Iterable[T]) -> dict[T, list[Cell]]:
    """Group the cells by a label for each, such as its region's.

    >>> cells_by_label("abba")
    {'a': [0, 3], 'b': [1, 2]}
    """
    groups: dict[T, list[Cell]] = {}
    for cell, label in enumerate(labels):
        groups.setdefault(label, []).append(cell)
    return groups


class Candidate(NamedTuple):
    """This is a digit, from 1, in a cell. Its methods assume the standard rules."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"({self.digit}){cell_name(self.cell)}"

    def excludes(self, other: Self) -> bool:
        """Tell whether the two cannot both hold, by the rules alone."""
        return STANDARD.are_rivals(self, other)


class _HouseName(NamedTuple):
    kind: str
    number: int


class House(_HouseName):
    """Cells that hold no digit twice, such as a row. Its kind and number, from 1, identify it."""

    def __new__(cls, kind: str, number: int, cells: Iterable[Cell] = ()) -> Self:
        house = super().__new__(cls, kind, number)
        if listed := tuple(sorted(cells)):
            vars(house)["cells"] = listed
        return house

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "cells": self.cells, **changes})

    @property
    def key(self) -> tuple[str, int, tuple[Cell, ...]]:
        """This tells apart the houses of different grids, which are equal if their names are."""
        return self.kind, self.number, self.cells

    @functools.cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Return its cells in reading order: by default, those of the standard house of that name."""
        return HOUSES[HOUSES.index(self)].cells


def numbered(kind: str, groups: Iterable[Iterable[Cell]]) -> tuple[House, ...]:
    """Return a house of some kind for each group of cells, numbered in their order."""
    return tuple(House(kind, number, cells) for number, cells in enumerate(groups, 1))


class Constraint(Protocol):
    """This is a rule beyond the houses. It must be immutable and hashable.

    One over more than a few cells also needs a method `relations()`, which says the same in the
    solvers' terms: `Distinct`, `Linear`, `Allowed` and `Automaton`.
    """

    @property
    def cells(self) -> tuple[Cell, ...]: ...

    def holds(self, digits: Sequence[int]) -> bool:
        """Tell whether these digits, one for each of its cells, keep the rule."""


class Extra(NamedTuple):
    """A group of variables beside the grid. They are cells like any other, named `VA1`, `VA2` and so on."""

    name: str
    length: int = 1
    columns: int = 0  # in which its cells are laid out, if not in as many as the grid has
    label: str = ""
    is_overlay: bool = False  # it has a cell for each of the grid's, and is not drawn

    @property
    def cell_names(self) -> list[str]:
        if self.length <= 1:
            return [self.name]
        return [f"{self.name}{number}" for number in range(1, self.length + 1)]


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """This says what a solution must keep to.

    `size` is the number of digits, and by default of rows and columns.

    The cells are numbered in reading order, past any holes, and the extras follow them. Digits are stored
    from 1 to `size`. People and constraints see their face values, which run from `lowest`.

    >>> six = Rules.boxed(2, 3)
    >>> print(six.size, six.cell_name(11), *six.houses_of(11))
    6 r2c6 box 2 row 2 column 6
    >>> Rules.boxed(3, 3) == STANDARD
    True
    """

    size: int
    houses: tuple[House, ...]
    constraints: tuple[Constraint, ...] = ()
    _: KW_ONLY
    rows: int = 0
    columns: int = 0
    lowest: int = 1
    holes: frozenset[Place] = frozenset()
    extras: tuple[Extra, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "houses", tuple(sorted(self.houses)))
        object.__setattr__(self, "constraints", tuple(self.constraints))
        object.__setattr__(self, "holes", frozenset(self.holes))
        object.__setattr__(self, "extras", tuple(sorted(self.extras)))
        if not self.rows and not 4 <= self.size <= len(SYMBOLS):
            raise ValueError(f"a grid has from 4 to {len(SYMBOLS)} rows, not {self.size}")
        object.__setattr__(self, "rows", self.rows or self.size)
        object.__setattr__(self, "columns", self.columns or self.size)
        self._check_outline()
        if len(set(self.houses)) < len(self.houses):
            raise ValueError("two houses have the same kind and number")
        cells = _set_of(self.cells)
        for place in _misfits(tuple([house.cells for house in self.houses]), self.size, self.cells):
            raise ValueError(f"{self.houses[place]} needs {self.size} different cells of the grid, or fewer")
        for constraint in self.constraints:
            if not cells.issuperset(constraint.cells):
                raise ValueError(f"{constraint} leaves the grid")

    def _check_outline(self) -> None:
        most = len(SYMBOLS)
        if not (2 <= self.size <= most and self.lowest in (0, 1)):
            raise ValueError(f"a grid has from 2 to {most} digits, of which the lowest is 0 or 1")
        if not (0 < self.rows <= most and 0 < self.columns <= most):
            raise ValueError(f"a grid has at most {most} rows and columns, not {self.rows}x{self.columns}")
        if not all(0 <= row < self.rows and 0 <= column < self.columns for row, column in self.holes):
            raise ValueError("a hole lies outside the grid")
        if not 0 < len(self.grid_cells) <= len(self.cells) <= MOST_CELLS:
            raise ValueError(f"a puzzle has from 1 to {MOST_CELLS:,} cells and variables")
        if len({extra.name for extra in self.extras}) < len(self.extras):
            raise ValueError("two groups of variables have the same name")

    @classmethod
    def boxed(cls, height: int, width: int) -> Self:
        """Return rows, columns, and boxes of some height and width in reading order."""
        bare = cls(height * width, ())
        return replace(bare, houses=bare.lines + numbered("box", bare.blocks((height, width))))

    def adding(self, *extras: House | Constraint) -> Self:
        """Return these rules with more houses and constraints. What is there already is not repeated."""
        if not extras:
            return self
        houses, more = self.houses, [extra for extra in extras if isinstance(extra, House)]
        if more:
            houses = tuple({house.key: house for house in (*houses, *more)}.values())
        constraints = [extra for extra in (*self.constraints, *extras) if not isinstance(extra, House)]
        return replace(self, houses=houses, constraints=tuple(dict.fromkeys(constraints)))

    def with_boxes(self, boxes: Iterable[Iterable[Cell]]) -> Self:
        """Return these rules with other boxes, or with none."""
        others = (house for house in self.houses if house.kind != "box")
        return replace(self, houses=(*others, *numbered("box", boxes)))

    def broken_by(self, digits: Sequence[int]) -> list[House | Constraint]:
        """Return the houses and constraints that a full grid does not keep."""
        houses = [each for each in self.houses if len({digits[c] for c in each.cells}) < len(each.cells)]
        return [*houses, *(each for each in self.constraints if not self.keeps(each, digits))]

    def keeps(self, constraint: Constraint, digits: Sequence[int]) -> bool:
        """Tell whether a constraint holds in a grid of stored digits, in which its cells are filled."""
        shift = self.face(0)
        return constraint.holds(tuple([digits[cell] + shift for cell in constraint.cells]))

    def face(self, digit: int, count: int = 1) -> int:
        """Return the value that people see for a stored digit, or for a total of so many."""
        return digit + (self.lowest - 1) * count

    def stored(self, face: int) -> int:
        """Return the digit that is stored for a value that people see."""
        return face + 1 - self.lowest

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules) or bool(self.constraints) != bool(other.constraints):
            return False
        return self is other or self._identity == other._identity

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> str | tuple[object, ...]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return "STANDARD" if self is STANDARD else (functools.partial(Rules, **values), ())

    def __repr__(self) -> str:
        counts = f"{len(self.houses)} houses, {len(self.constraints)} constraints"
        return "STANDARD" if self == STANDARD else f"<Rules {self.rows}x{self.columns}: {counts}>"

    @property
    def shape(self) -> Shape:
        return self.rows, self.columns, self.holes

    @property
    def side(self) -> int:
        """Return the number of rows if the outline is a square without holes, and otherwise 0."""
        return self.rows if self.rows == self.columns and not self.holes else 0

    @functools.cached_property
    def grid_cells(self) -> range:
        return range(self.rows * self.columns - len(self.holes))

    @functools.cached_property
    def cells(self) -> range:
        """Return the cells of the grid, and then the extras."""
        return range(len(self.grid_cells) + sum(extra.length for extra in self.extras))

    @property
    def digits(self) -> range:
        return range(1, self.size + 1)

    @property
    def faces(self) -> range:
        """Return the digits as people see them."""
        return range(self.lowest, self.lowest + self.size)

    @property
    def symbols(self) -> str:
        """Give each digit as one character, by its face value."""
        return f"0{SYMBOLS}"[self.lowest : self.lowest + self.size]

    def spelled(self, grid: str) -> str:
        """Turn the symbols of stored digits into those of their face values."""
        return grid if self.lowest == 1 else grid.translate(str.maketrans(SYMBOLS[: self.size], self.symbols))

    @functools.cached_property
    def full_houses(self) -> tuple[House, ...]:
        """Return the houses that hold every digit. A shorter house only keeps its digits apart."""
        return tuple(house for house in self.houses if len(house.cells) == self.size)

    @property
    def boxes(self) -> list[House]:
        return [house for house in self.houses if house.kind == "box"]

    @property
    def extra_houses(self) -> list[House]:
        """Return the houses beyond rows, columns and boxes, such as diagonals."""
        return [house for house in self.houses if house.kind not in USUAL_KINDS]

    @functools.cached_property
    def is_square(self) -> bool:
        """Tell whether it is `size` by `size`, with digits from 1, full houses, and no holes or extras."""
        is_plain = self.side == self.size and self.lowest == 1 and not self.extras
        return is_plain and self.full_houses == self.houses

    @functools.cached_property
    def extent(self) -> Place:
        """Count how many rows and columns it takes to draw the grid, with its extras below."""
        shown = [
            self.place_of(cell) for each in self.extras if not each.is_overlay for cell in self.cells_of(each)
        ]
        rows, columns = zip((self.rows - 1, self.columns - 1), *shown, strict=True)
        return max(rows) + 1, max(columns) + 1

    def cells_of(self, extra: Extra) -> range:
        start = len(self.grid_cells) + sum(each.length for each in self.extras[: self.extras.index(extra)])
        return range(start, start + extra.length)

    def extra_of(self, cell: Cell) -> Extra | None:
        return next((extra for extra in self.extras if cell in self.cells_of(extra)), None)

    def shown_at(self, cell: Cell) -> Cell:
        """Return the cell itself or, for one of an overlay, the cell of the grid that it lies on."""
        extra = None if cell in self.grid_cells else self.extra_of(cell)
        return self.cells_of(extra).index(cell) if extra and extra.is_overlay else cell

    @functools.cached_property
    def peers(self) -> tuple[frozenset[Cell], ...]:
        """Return, for each cell, the others that share a house with it."""
        return tuple(
            frozenset(peer for house in self.houses_of(cell) for peer in house.cells) - {cell}
            for cell in self.cells
        )

    def houses_of(self, cell: Cell) -> tuple[House, ...]:
        """Return a cell's box, row and column, and then any others."""
        return self._houses_by_cell[cell]

    def houses_with(self, first: Cell, *others: Cell) -> list[House]:
        """Return the houses that hold all of some cells."""
        return [house for house in self.houses_of(first) if all(cell in house.cells for cell in others)]

    def are_rivals(self, one: Candidate, other: Candidate) -> bool:
        """Tell whether a cell or a house keeps two candidates from both holding."""
        if one.cell == other.cell:
            return one.digit != other.digit
        return one.digit == other.digit and other.cell in self.peers[one.cell]

    def place_of(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column, both counted from 0."""
        return self._layout[0][cell] if self.holes or self.extras else divmod(cell, self.columns)

    def has_place(self, row: int, column: int) -> bool:
        return (row, column) in self._layout[1]

    def cell_at(self, row: int, column: int) -> Cell:
        """Return the cell in a row and a column, both counted from 0."""
        return self._layout[1][row, column] if self.holes or self.extras else row * self.columns + column

    def ray(self, row: int, column: int, down: int, right: int) -> tuple[Cell, ...]:
        """Return the cells from a place to the edge of the grid, in steps of so many rows and columns."""
        places = zip(itertools.count(row, down), itertools.count(column, right), strict=False)
        inside = itertools.takewhile(lambda place: self.has_place(*place), places)
        return tuple(itertools.starmap(self.cell_at, inside))

    def block(self, corner: Place, box: Box) -> list[Cell]:
        """Return the cells of a rectangle with some top left corner, in reading order."""
        places = places_in(corner, box)
        return [self.cell_at(*place) for place in places if self.has_place(*place)]

    def blocks(self, box: Box | None, gap: int = 0) -> list[list[Cell]]:
        """Return the rectangles that tile the grid. With a gap, they keep apart and away from the edge."""
        if not box:
            return []
        tops = range(gap, self.rows - box[0] - gap + 1, box[0] + gap)
        lefts = range(gap, self.columns - box[1] - gap + 1, box[1] + gap)
        return [self.block(corner, box) for corner in itertools.product(tops, lefts)]

    def squares(self, cells: Iterable[Cell]) -> Iterator[list[Cell]]:
        """Yield each square of four cells whose top left is one of some cells."""
        blocks = (self.block(self.place_of(cell), (2, 2)) for cell in cells)
        return (block for block in blocks if len(block) == 4)

    @property
    def lines(self) -> tuple[House, ...]:
        """Return the whole rows and columns of the outline, whether or not they are among the houses."""
        rows, columns = self.blocks((1, self.columns)), self.blocks((self.rows, 1))
        return numbered("row", rows) + numbered("column", columns)

    def diagonal(self, *, rising: bool) -> House:
        """Diagonal 1 falls from the top left, and diagonal 2 rises from the bottom left."""
        return House(
            "diagonal", 1 + rising, self.ray(self.rows - 1, 0, -1, 1) if rising else self.ray(0, 0, 1, 1)
        )

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the cells that share an edge with a cell, in reading order."""
        return _neighbours_in(self.shape, self.extras)[cell]

    def step_from(self, cell: Cell, down: int, right: int) -> Cell:
        """Find the next drawn cell in some direction, past any holes and round the edges."""
        (row, column), (rows, columns) = self.place_of(cell), self.extent
        places = (
            ((row + step * down) % rows, (column + step * right) % columns) for step in itertools.count(1)
        )
        return self.cell_at(*next(place for place in places if self.has_place(*place)))

    def in_rows(self, values: Sequence[T]) -> list[Sequence[T]]:
        """Cut a list with a value for each cell into the grid's rows. Holes make a row shorter."""
        lengths = (self.columns - sum(row == hole for hole, _ in self.holes) for row in range(self.rows))
        return [values[start:end] for start, end in itertools.pairwise([0, *itertools.accumulate(lengths)])]

    def cell_name(self, cell: Cell) -> str:
        """Return the name of a cell, such as `r8c5`."""
        if self.extras and cell not in self.grid_cells:
            return self._extra_names[cell - len(self.grid_cells)]
        row, column = self.place_of(cell)
        return f"r{row + 1}c{column + 1}"

    def parse_cell(self, name: str) -> Cell:
        """Return the cell named `r8c5` or, with the rows lettered from A, `H5`."""
        if name.strip().upper() in self._extra_names:
            return len(self.grid_cells) + self._extra_names.index(name.strip().upper())
        if match := re.fullmatch(r"(?:R([1-9][0-9]?)C|([A-Y]))([1-9][0-9]?)", name.strip().upper()):
            row, column = int(match[1] or ROW_LETTERS.index(match[2]) + 1), int(match[3])
            if self.has_place(row - 1, column - 1):
                return self.cell_at(row - 1, column - 1)
        raise ValueError(f"{name!r} is not a cell; write one as r8c5 or H5")

    @functools.cached_property
    def _houses_by_cell(self) -> list[tuple[House, ...]]:
        order = {"box": 0, "row": 1, "column": 2}
        houses: list[tuple[House, ...]] = [()] * len(self.cells)
        for house in sorted(self.houses, key=lambda house: order.get(house.kind, len(order))):
            for cell in house.cells:
                houses[cell] += (house,)
        return houses

    @functools.cached_property
    def _hash(self) -> int:
        return hash((self.size, len(self.houses), frozenset(self.constraints)))

    @functools.cached_property
    def _identity(self) -> tuple[object, ...]:
        outline = self.size, self.lowest, self.shape, self.extras
        return outline, [house.key for house in self.houses], frozenset(self.constraints)

    @functools.cached_property
    def _layout(self) -> tuple[list[Place], dict[Place, Cell]]:
        return _layout_of(self.shape, self.extras)

    @functools.cached_property
    def _extra_names(self) -> list[str]:
        return [name for extra in self.extras for name in extra.cell_names]


def places_in(corner: Place, box: Box) -> Iterator[Place]:
    """Yield the places of a rectangle with some top left corner, in reading order."""
    return itertools.product(range(corner[0], corner[0] + box[0]), range(corner[1], corner[1] + box[1]))


@functools.lru_cache(maxsize=64)
def _set_of(cells: range) -> frozenset[Cell]:
    return frozenset(cells)


@functools.lru_cache(maxsize=64)
def _misfits(houses: tuple[tuple[Cell, ...], ...], size: int, cells: range) -> list[int]:
    """Tell which houses repeat a cell, leave the grid or are too long. Many puzzles have the same ones."""
    known = _set_of(cells)
    return [at for at, own in enumerate(houses) if not len(own) == len(known.intersection(own)) <= size]


@functools.lru_cache(maxsize=64)
def _layout_of(shape: Shape, extras: tuple[Extra, ...]) -> tuple[list[Place], dict[Place, Cell]]:
    """Return each cell's place, and the cell at each place.

    Extras lie below the grid, where no two groups touch.
    """
    rows, columns, holes = shape
    blocks: dict[Extra, list[Place]] = {}
    top, bottom, left = rows + 2, rows, 0
    for extra in sorted(extras, key=lambda extra: extra.is_overlay):
        width = min(extra.columns or columns, extra.length)
        if left and (left + width > columns or extra.is_overlay):
            top, left = bottom + 2, 0
        blocks[extra] = [(top + index // width, left + index % width) for index in range(extra.length)]
        bottom, left = max(bottom, blocks[extra][-1][0]), left + width + 1
    places = [place for place in places_in((0, 0), (rows, columns)) if place not in holes]
    places += [place for extra in extras for place in blocks[extra]]
    return places, {place: cell for cell, place in enumerate(places)}


@functools.lru_cache(maxsize=64)
def _neighbours_in(shape: Shape, extras: tuple[Extra, ...]) -> list[tuple[Cell, ...]]:
    places, cells = _layout_of(shape, extras)
    around = (((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) for r, c in places)
    return [tuple([cells[place] for place in each if place in cells]) for each in around]


STANDARD = Rules.boxed(3, 3)

# Views of the standard rules. Code for any rules must not use them.
DIGITS, HOUSES, PEERS = STANDARD.digits, STANDARD.houses, STANDARD.peers


def cell_name(cell: Cell) -> str:
    """Return the name of a standard cell, such as `r8c5`."""
    return STANDARD.cell_name(cell)


def parse_cell(name: str) -> Cell:
    """Return the standard cell named `r8c5` or `H5`."""
    return STANDARD.parse_cell(name)


def houses_of(cell: Cell) -> tuple[House, ...]:
    """Return a standard cell's box, row and column."""
    return STANDARD.houses_of(cell)
