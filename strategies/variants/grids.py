"""Grids and their houses: boxes, jigsaw pieces, diagonals, windows and disjoint groups."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from ..rules import STANDARD, Box, Cell, Constraint, House, Rules, cells_by_label, numbered
from .dots import XV, Difference, Ratio
from .negatives import AntiKing, AntiKnight, NonConsecutive, NoRatio, NoXV

SQUARE_SIZES = (4, 9, 16, 25)  # whose usual boxes are squares
_STRAIGHT = ("row", "column", "diagonal")


def box_for(rows: int, columns: int, cells: int) -> Box | None:
    """Return the height and width of the squarest boxes of so many cells that tile a grid, if any do."""
    sides = ((side, cells // side) for side in range(math.isqrt(cells), 1, -1) if cells % side == 0)
    boxes = (box for each in sides for box in (each, each[::-1]))
    return next(((height, width) for height, width in boxes if rows % height == columns % width == 0), None)


def default_box(size: int) -> Box | None:
    """Return the height and width of a size's usual boxes. A prime size has none.

    >>> default_box(6), default_box(7), default_box(12)
    ((2, 3), None, (3, 4))
    """
    return box_for(size, size, size)


@functools.cache
def grid(size: int, box: Box | None = None) -> Rules:
    """Return rows, columns, and boxes of some height and width: by default, the usual ones."""
    cells = Rules(size, ()).cells  # this refuses a wrong size
    box = box or default_box(size)
    if box is None:
        return jigsaw(size, [None] * len(cells))
    if min(box) < 1 or math.prod(box) != size:
        raise ValueError(f"boxes of {box[0]}x{box[1]} do not fit a grid of {size} rows")
    return STANDARD if box == (3, 3) else Rules.boxed(*box)


def jigsaw(size: int, regions: Sequence[Hashable | None]) -> Rules:
    """Return rows, columns, and a box for each label. `regions` has a label, or None, for each cell."""
    bare = Rules(size, ())
    if len(regions) != len(bare.cells):
        raise ValueError(f"a layout needs a region for each of {len(bare.cells)} cells, not {len(regions)}")
    pieces = cells_by_label(regions)
    pieces.pop(None, None)
    for cells in pieces.values():
        if len(cells) != size:
            raise ValueError(f"the region at {bare.cell_name(cells[0])} has {len(cells)} cells, not {size}")
    return Rules(size, lines_of(size) + numbered("box", pieces.values()))


@functools.cache
def lines_of(size: int) -> tuple[House, ...]:
    """Return the rows and the columns."""
    return Rules(size, ()).lines


def diagonal(size: int, *, rising: bool) -> House:
    """Return one of the two long diagonals of a grid of some size."""
    return Rules(size, ()).diagonal(rising=rising)


def windows(size: int) -> tuple[House, ...]:
    """Return the squares of a windoku, a cell apart from each other and from the edge."""
    if size not in SQUARE_SIZES:
        raise ValueError(f"windoku needs square boxes, which a grid of {size} rows cannot have")
    return numbered("window", Rules(size, ()).blocks(default_box(size), gap=1))


@functools.lru_cache(maxsize=8)
def is_jigsaw(rules: Rules) -> bool:
    """Tell whether the boxes differ in shape."""
    shapes = ([complex(*rules.place_of(cell)) for cell in box.cells] for box in rules.boxes)
    return len({tuple(place - shape[0] for place in shape) for shape in shapes}) > 1


def disjoint_groups(rules: Rules) -> tuple[House, ...]:
    """Return, for each place in a box, the cells that stand there."""
    boxes = [box.cells for box in rules.boxes]
    if len(boxes) != rules.size or is_jigsaw(rules):
        raise ValueError("disjoint groups need regular boxes")
    return numbered("group", zip(*boxes, strict=True))


VARIANTS: dict[str, Callable[[Rules], Iterable[House | Constraint]]] = {
    "diagonal": lambda rules: [rules.diagonal(rising=rising) for rising in (False, True)],
    "windoku": lambda rules: windows(rules.size),
    "disjoint": disjoint_groups,
    "anti-knight": lambda rules: [AntiKnight.on((), rules)],
    "anti-king": lambda rules: [AntiKing.on((), rules)],
    "non-consecutive": lambda rules: bans_beside(rules.constraints, rules, "difference"),
}


def with_variant(rules: Rules, *names: str) -> Rules:
    """Return the rules with some of those that need no clues, by their names in `VARIANTS`."""
    for name in names:
        if name not in VARIANTS:
            raise ValueError(f"there is no variant {name!r}; choose from {', '.join(VARIANTS)}")
        if name in ("diagonal", "windoku") and rules.side != rules.size:
            raise ValueError(f"the variant {name} needs a square grid with as many digits as rows")
        rules = rules.adding(*VARIANTS[name](rules))
    return rules


def bans_beside(clues: Iterable[object], grid: int | Rules, *kinds: str) -> list[Constraint]:
    """Return the rules that every mark of some kinds is given: `difference`, `ratio` or `xv`."""
    marks = [clue for clue in clues if isinstance(clue, Difference | Ratio | XV)]
    dots, letters = (
        frozenset((mark.cells[0], mark.cells[1]) for mark in marks if isinstance(mark, XV) == is_xv)
        for is_xv in (False, True)
    )
    rules = grid if isinstance(grid, Rules) else Rules(grid, ())
    bans: dict[str, Constraint] = {
        "difference": replace(NonConsecutive.on((), rules), spared=dots),
        "ratio": replace(NoRatio.on((), rules), spared=dots),
        "xv": replace(NoXV.on((), rules), spared=letters),
    }
    return [bans[kind] for kind in kinds]


def moved_houses(rules: Rules, to: Sequence[Cell]) -> tuple[House, ...]:
    """Return the houses with each cell at its new place, under the names that they would have there."""
    named = rules.houses
    if (side := rules.side) >= 4:
        named = (*lines_of(side), diagonal(side, rising=False), diagonal(side, rising=True))
    straight = {house.cells: house for house in named if house.kind in _STRAIGHT}
    houses, others = [], defaultdict(list)
    for house in rules.houses:
        cells = tuple(sorted([to[cell] for cell in house.cells]))
        if len(rules.grid_cells) == 1:  # its row is its column
            houses.append(house)
        elif house.kind in _STRAIGHT and cells in straight:
            houses.append(straight[cells])
        else:
            others[house.kind].append(cells)
    return (*houses, *(house for kind, each in others.items() for house in numbered(kind, sorted(each))))


def box_of(rules: Rules) -> Box | None:
    """Return the height and width of the boxes, if there is no other rule.

    Without boxes, the rows stand in.
    """
    size = rules.size
    if rules.constraints or not rules.is_square or size < 4:
        return None
    if rules == Rules(size, lines_of(size)):
        return 1, size
    shapes = ((height, size // height) for height in range(2, size // 2 + 1) if size % height == 0)
    return next((shape for shape in shapes if rules == grid(size, shape)), None)
