"""The items that make the grid: its shape, digits, houses and extras. They are read, and written."""

import contextlib
import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from strategies import Cell, House, Rules, variants as v
from strategies.rules import Extra, cells_by_label, numbered
from strategies.variants.grids import box_for
from strategies.variants.outlines import corners_of

from ...language.unreadable import Unreadable, refusal
from ..alphabets import size_for
from .arguments import PLACES, Item, escaped, names_of, number_in, place_in, place_name
from .codes import pairs_code

OF_THE_GRID = ("Shape", "NoBoxes", "NoLines", "Jigsaw", "RegionSize", "Grids", "Holes", "Var", "Extra")
OF_HOUSES = (["Diagonal", "1"], ["Diagonal", "-1"], ["Windoku"], ["DisjointSets"])
_WITH_EXTRAS: dict[str, type[v.Chaos | v.Doppelganger]] = {
    "ChaosConstruction": v.Chaos,
    "Doppelganger": v.Doppelganger,
}
_SHAPE = re.compile(r"(\d\d?)x(\d\d?)(?:~(?:(?:([01])-)?(\d\d?))?(?:~(Raw|Sudoku))?)?")


class Outline(NamedTuple):
    """The grid that the other items are read on."""

    board: Rules
    box_cells: int = 0  # if not the usual number


def read_outline(named: Mapping[str, list[Item]]) -> Outline:
    """`named` has, for each name, the arguments of each item of that name."""
    shapes, sizes = ({"~".join(arguments) for arguments in named[name]} for name in ("Shape", "RegionSize"))
    layouts = {arguments[-1] for arguments in named["Jigsaw"] if arguments}
    if max(len(shapes), len(sizes), len(layouts)) > 1:
        raise refusal("iss-shapes")
    layout = next(iter(layouts), "")
    side, box_cells = size_for(len(layout)) or 9, sum(map(number_in, sizes))
    board = _shaped(next(iter(shapes), f"{side}x{side}"), box_cells, named)
    if named["NoBoxes"]:
        board = board.with_boxes(())
    if named["Jigsaw"]:
        kind = "region" if board.boxes else "box"
        board = board.adding(*numbered(kind, _pieces(layout, board)))
    extras = {*map(_variables, named["Var"]), *map(_extra, named["Extra"])}
    extras.update(
        each for name, kind in _WITH_EXTRAS.items() if named[name] for each in kind.extras_for(board)
    )
    return Outline(replace(board, extras=tuple(extras)) if extras else board, box_cells)


def _shaped(shape: str, box_cells: int, named: Mapping[str, list[Item]]) -> Rules:
    if not (match := _SHAPE.fullmatch(shape)) or not int(match[1]) * int(match[2]):
        raise refusal("iss-shape", shape=shape[:20])
    rows, columns, lowest = int(match[1]), int(match[2]), int(match[3] or 1)
    size = int(match[4]) + 1 - lowest if match[4] else max(rows, columns)
    if corners := list(map(place_in, itertools.chain(*named["Grids"]))):
        if (board := v.overlapping(corners, size, lowest=lowest)).shape[:2] != (rows, columns):
            raise refusal("iss-shape", shape=shape[:20])
        return board
    if match[5] == "Raw" or named["NoLines"] or named["Holes"]:
        holes = frozenset(map(place_in, itertools.chain(*named["Holes"])))
        return Rules(size, (), rows=rows, columns=columns, lowest=lowest, holes=holes)
    if size < max(rows, columns, box_cells):
        raise refusal("iss-shape", shape=shape[:20])
    return v.board(rows, columns, size, lowest=lowest, box_cells=box_cells)


def _pieces(layout: str, board: Rules) -> list[list[Cell]]:
    """The cells of no region are those marked `-`, or those of the one label that has too many or few."""
    if len(layout) != len(board.grid_cells):
        raise refusal("iss-layout", count=len(layout), wanted=len(board.grid_cells))
    pieces = cells_by_label(layout)
    has_blanks, fewest = bool(pieces.pop("-", None)), min(board.size, max(board.rows, board.columns))
    misfits = [cells for cells in pieces.values() if not fewest <= len(cells) <= board.size]
    if len(misfits) + has_blanks > 1:
        first = misfits[0]
        raise refusal("iss-region", cell=board.cell_name(first[0]), count=len(first), size=board.size)
    return [cells for cells in pieces.values() if cells not in misfits]


def _variables(arguments: Item) -> Extra:
    prefix, label, size = [*arguments, "", "", ""][:3]
    match = re.fullmatch(r"(?:([1-9]\d{,3})x)?([1-9]\d{,3})", size or "1")
    if not (match and re.fullmatch("[A-Z]+", prefix)):
        raise refusal("within", part=f".Var~{'~'.join(arguments)[:36]}", cause=Unreadable("iss-arguments"))
    rows, length = int(match[1] or 0), int(match[2])
    return Extra(f"V{prefix}", (rows or 1) * length, length if rows else 0, unquote(label))


def _extra(arguments: Item) -> Extra:
    name, length, columns, label, overlay = [*arguments, *[""] * 5][:5]
    return Extra(name, number_in(length), number_in(columns), unquote(label), bool(overlay))


def houses_in(item: Item, outline: Outline) -> tuple[House, ...]:
    """Return those of an item of `OF_HOUSES`. They go by the usual boxes, whichever the grid has."""
    board, box_cells = outline
    if not 0 < board.side <= board.size:
        raise refusal("iss-square")
    if item[0] == "Diagonal":
        return (board.diagonal(rising=item[1] == "1"),)
    box = box_for(board.rows, board.columns, box_cells or board.rows)
    if item[0] == "Windoku":
        return numbered("window", board.blocks(box, gap=1))
    return numbered("group", zip(*board.blocks(box), strict=True))


def group_item(house: House, board: Rules) -> Item:
    """Write a disjoint group of unusual boxes in a form that ISS reads too."""
    names = [names_of(board)[cell] for cell in house.cells]
    return ["PairX", pairs_code(int.__ne__, board.faces), f"_{escaped(str(house))}", *names]


def outline_items(rules: Rules) -> tuple[list[Item], Outline]:
    """Return the items for the houses and the extras, and the grid that the others are read on."""
    kinds = tuple(_WITH_EXTRAS.values())
    return _outline_items(
        replace(rules, constraints=tuple(c for c in rules.constraints if isinstance(c, kinds)))
    )


@functools.lru_cache(maxsize=16)
def _outline_items(rules: Rules) -> tuple[list[Item], Outline]:
    left = {house.key: house for house in rules.houses}

    def take(houses: Iterable[House]) -> bool:
        wanted = {house.key for house in houses}
        if is_there := wanted <= left.keys():
            for key in wanted:
                del left[key]
        return is_there

    longest, box_cells = max(rules.rows, rules.columns), _box_cells(rules)
    digits = f"0-{rules.faces[-1]}" if rules.lowest == 0 else "" if rules.size == longest else str(rules.size)
    shape = ["Shape", f"{rules.rows}x{rules.columns}", *filter(None, [digits])]
    items, has_boxes = [shape], False
    is_whole = not rules.holes and longest <= rules.size
    usual = v.board(rules.rows, rules.columns, rules.size, box_cells=box_cells) if is_whole else None
    if usual and usual.houses and take(house for house in usual.houses if house.kind != "box"):
        has_boxes = bool(usual.boxes)
        if not take(usual.boxes):
            items, has_boxes = [shape, ["NoBoxes"]], False
    elif (grids := _overlapping(rules)) and take(grids.houses):
        items.append(["Grids", *map(place_name, corners_of(grids))])
    else:
        items = [[*shape[:2], digits, "Raw"]]
        if rules.holes:
            items.append(["Holes", *map(place_name, sorted(rules.holes))])
    if box_cells:
        items.append(["RegionSize", str(box_cells)])
    pieces = [house for house in left.values() if house.kind == ("region" if has_boxes else "box")]
    if layout := _layout(pieces, rules):
        take(pieces)
        items.append(["Jigsaw", layout])
    houses = tuple(house for house in rules.houses if house.key not in left)
    outline = Outline(replace(rules, houses=houses, constraints=()), box_cells)
    for item in OF_HOUSES if left else ():
        with contextlib.suppress(ValueError):
            if (houses := houses_in(item, outline)) and take(houses):
                items.append(item)
    for house in left.values():
        names = [names_of(rules)[cell] for cell in house.cells]
        own = ["House", escaped(house.kind), str(house.number), *names]
        items.append(group_item(house, rules) if house.kind == "group" else own)
    return [*items, *_extra_items(rules)], outline


def _box_cells(rules: Rules) -> int:
    sizes = [each.region_size for each in rules.constraints if isinstance(each, v.Chaos)]
    sizes += [len(house.cells) for house in rules.houses if house.kind in ("box", "window", "group")]
    longest = max(rules.rows, rules.columns)
    return sizes[0] if sizes and sizes[0] != longest and longest <= rules.size else 0


def _overlapping(rules: Rules) -> Rules | None:
    corners = corners_of(rules)
    grids = v.overlapping(corners, rules.size, lowest=rules.lowest) if corners[1:] else None
    return grids if grids and grids.shape == rules.shape else None


def _layout(pieces: list[House], rules: Rules) -> str:
    """Return a label for each cell, if that reads back as just these houses."""
    label_of = {cell: label for house, label in zip(pieces, PLACES, strict=False) for cell in house.cells}
    layout = "".join(label_of.get(cell, "-") for cell in rules.grid_cells)
    try:
        read = numbered(pieces[0].kind, _pieces(layout, rules)) if pieces else ()
    except ValueError:
        return ""
    return layout if read and [each.key for each in read] == [each.key for each in pieces] else ""


def _extra_items(rules: Rules) -> Iterator[Item]:
    """Yield the items for the extras, but for those that a rule such as chaos construction brings."""
    kinds = [kind for kind in _WITH_EXTRAS.values() if any(isinstance(c, kind) for c in rules.constraints)]
    for extra in rules.extras:
        name, length, columns, label, is_overlay = extra
        usual = [name[1:], escaped(label), f"{length // columns}x{columns}" if columns else str(length)]
        if re.fullmatch("V[A-Z]+", name) and length >= columns and _variables(usual) == extra:
            yield ["Var", *usual]
        elif not any(extra in kind.extras_for(rules) for kind in kinds):
            own = ["Extra", name, str(length), str(columns), escaped(label)]
            yield [*own, "overlay"] if is_overlay else own
