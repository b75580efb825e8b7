"""What each item of a clue means."""

import ast
import functools
import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from strategies import Cell, Constraint, House, Rules, variants as v
from strategies.relations import try_out
from strategies.rules import SYMBOLS
from strategies.variants.clue import Form
from strategies.variants.regions import labels_of

from ...language.unreadable import refusal
from ..clue_table import VARIETIES, Variety, kind_named
from .arguments import (
    Item,
    cells_by_name,
    cells_in,
    labelled_groups,
    line_in,
    number_in,
    numbers_in,
    segments_in,
)
from .codes import machine_in, pairs_in, pattern_in
from .outline import OF_HOUSES, OF_THE_GRID, Outline, group_item, houses_in

EXACT = "Exact"  # before the name of a class, where ISS has an item of that name
TIED_RANK = "TiedFullRank"  # what `FullRank` stands for beside `.FullRankTies~any`
OF_THE_PUZZLE = ("", "Alphabet", "StrictKropki", "StrictXV")

_BY_NAME = {variety.iss: variety for variety in VARIETIES.values() if variety.iss}
_SIGNS = {sign: total for total, sign in v.XV.signs.items()}
_LISTS = {"ContainAtLeast": v.Contains, "ContainExact": v.ContainsExactly}
_GROUP_LABEL = re.compile(r"_group%20(\d\d?)")
_OLD_SIGNS = str.maketrans("-_", "_-")  # in the tables of `Binary`
TAKEN = {
    *_BY_NAME, *_SIGNS, *_LISTS, *OF_THE_GRID, *OF_THE_PUZZLE, *(item[0] for item in OF_HOUSES), "Arrow",
    "PillArrow", "Quad", "SameValues", "Sandwich", "LittleKiller", "Indexing", "House", "Pair", "PairX",
    "Binary", "BinaryX", "Regex", "NFA", "Or", "And", "Replicate", "End", "LookAndSay", "EqualSum",
    "ConnectedValues", "ChaosConstruction", "ChaosArrow", "ChaosCount", "FullRankTies", "RegionSameValues",
    "SearchPriority", TIED_RANK,
}  # fmt: skip


def meaning_of(item: Item, outline: Outline) -> Sequence[House | Constraint]:
    """Return what an item that holds no others adds to a grid."""
    for read in (_clue, _general, _of_regions):
        if (meaning := read(item, outline)) is not None:
            return meaning
    if item[0] in TAKEN:
        raise refusal("iss-arguments")
    return [_of_class(item, outline.board)]


def _general(item: Item, outline: Outline) -> Sequence[House | Constraint] | None:
    board = outline.board
    match item:
        case ["PairX", _, label, *names] if all(names) and (group := _GROUP_LABEL.fullmatch(label)):
            house = House("group", int(group[1]), cells_in(names, board))
            return [house] if group_item(house, board) == item else _pairs(item, board)
        case ["Pair" | "PairX" | "Binary" | "BinaryX", _, *_]:
            return _pairs(item, board)
        case ["Regex", code, *rest]:
            lines, pattern = [cells_in(names, board) for _, names in labelled_groups(rest)], pattern_in(code)
            if board.lowest == 1 and pattern == entropic_pattern(board.size):
                return [v.Entropic.on(cells, board) for cells in lines]
            return [v.Regex(cells, pattern) for cells in lines]
        case ["NFA", code, *rest]:
            machine = machine_in(code, board.faces)
            return [
                v.Nfa(segments_in(names, board), machine, label) for label, names in labelled_groups(rest)
            ]
        case ["SearchPriority", *_]:  # it only guides ISS's own search
            return []
    return None


def _pairs(item: Item, board: Rules) -> list[Constraint]:
    name, code, *rest = item
    allowed = pairs_in(code.translate(_OLD_SIGNS) if name.startswith("Binary") else code, board.faces)
    kind = v.AllPairs if name.endswith("X") else v.Pair
    return [kind(cells_in(names, board), allowed, label) for label, names in labelled_groups(rest)]


@functools.cache
def entropic_pattern(size: int) -> str:
    """ISS has entropic lines only for nine digits, so any others are written as this expression."""
    classes = v.Entropic((0,), size).classes
    thirds = ["".join(SYMBOLS[at] for at, each in enumerate(classes) if each == third) for third in range(3)]
    return "|".join(f"([{a}][{b}][{c}])*([{a}][{b}]?)?" for a, b, c in itertools.permutations(thirds))


def _of_regions(item: Item, outline: Outline) -> Sequence[House | Constraint] | None:
    board = outline.board
    match item:
        case _ if item in OF_HOUSES:
            return houses_in(item, outline)
        case ["House", kind, number, *names]:
            return [House(unquote(kind), number_in(number), cells_in(names, board))]
        case ["RegionSameValues"]:
            longest = max((len(house.cells) for house in board.houses), default=board.size)
            houses = [house.cells for house in board.houses if len(house.cells) == longest < board.size]
            return [v.SameValues(houses[0], other) for other in houses[1:]]
        case ["ConnectedValues", name, digits, *count] if len(count) <= 1:
            groups = {"": board.grid_cells} | {extra.name: board.cells_of(extra) for extra in board.extras}
            if name in groups:
                size = number_in(count[0]) if any(count) else None
                return [v.ConnectedValues.among(groups[name], board, numbers_in(digits), size)]
        case ["ChaosConstruction"]:
            return [v.Chaos.on((), board, outline.box_cells)]
        case ["ChaosArrow" | "ChaosCount" as kind, name, *rest] if rest[:1] in ([], [""], ["0"], ["1"]):
            (cell,), offset = cells_in([name], board), int(rest[:1] == ["1"])
            if rest[1:]:
                return [_chaos_clue(kind, cell, segments_in(rest[1:], board), offset, board)]
            if cell in board.grid_cells:
                return [(v.ChaosArrow if kind == "ChaosArrow" else v.ChaosCount).around(cell, board, offset)]
    return None


def _chaos_clue(
    kind: str, cell: Cell, groups: Sequence[Sequence[Cell]], offset: int, board: Rules
) -> Constraint:
    """A cell of the grid that it lists stands for the number of that cell's region."""
    labels = dict(zip(board.grid_cells, labels_of(board), strict=False))
    arms = tuple(tuple(labels.get(each, each) for each in group) for group in groups)
    return (
        v.ChaosArrow(cell, arms, offset)
        if kind == "ChaosArrow"
        else v.ChaosCount(cell, sum(arms, ()), offset)
    )


def _clue(item: Item, outline: Outline) -> Sequence[Constraint] | None:
    board = outline.board
    cells = functools.partial(cells_in, board=board)
    match item:
        case ["Cage", total, *names]:
            return _cage(total, cells(names))
        case ["RegionSumLine", *_] if any(extra.is_overlay for extra in board.extras):
            raise refusal("iss-unknown-regions")
        case ["Sum", code, *names]:
            return [_sum(code.split("_"), cells(names), board)]
        case ["SumLine", total, *names, "LOOP"]:
            return [v.SumLine(cells(names), number_in(total), is_loop=True)]
        case [name, *arguments] if name in _BY_NAME:
            return _by_form(_BY_NAME[name], arguments, board)
        case [name, *names] if name in _SIGNS:
            return _by_form(VARIETIES["XV"], names, board, _SIGNS[name])
        case [name, digits, *names] if name in _LISTS:
            return [_LISTS[name](cells(names), numbers_in(digits))]
        case ["LookAndSay", digits, *names]:
            return [v.LookAndSay(cells(names), tuple(map(number_in, digits)))]
        case ["EqualSum", *names]:
            return [v.EqualSums(segments_in(names, board))]
        case ["FullRankTies", "none" | "only-unclued" | "any" as ties]:
            return [v.NoRankTies.on((), board)] if ties == "none" else []
        case ["Arrow", bulb, *names]:
            return [v.Arrow(cells([bulb]), cells(names))]
        case ["PillArrow", length, *names]:
            return [v.Arrow(tuple(sorted(cells(names[: number_in(length)]))), cells(names[int(length) :]))]
        case ["SameValues", sets, *names] if number_in(sets) > 1 and names and len(names) % int(sets) == 0:
            each = len(names) // int(sets)
            groups = [cells(names[start : start + each]) for start in range(0, len(names), each)]
            return [(v.Clone if each == 1 else v.SameValues)(*pair) for pair in itertools.pairwise(groups)]
        case ["Quad", name, *digits] if square := tuple(next(board.squares(cells([name])), ())):
            return [v.Quadruple(square, tuple(map(number_in, digits)))]
        case ["Sandwich", total, name]:
            if len(line := line_in(name, board)) < board.size:  # then its own extremes are the crusts
                return [v.Lunchbox(line, number_in(total))]
            return [v.Sandwich(line, number_in(total), lowest=board.lowest)]
        case ["LittleKiller", total, name]:
            return [_little_killer(cells([name])[0], number_in(total), board)]
        case ["Indexing", "C" | "R" as kind, *names]:
            return [v.Indexer.at(cell, "column" if kind == "C" else "row", board) for cell in cells(names)]
    return None


def _cage(total: str, cells: tuple[Cell, ...]) -> list[Constraint]:
    """A cell that is listed twice counts twice in the total."""
    different = tuple(dict.fromkeys(cells))
    if total in ("", "0"):
        return [v.Cage(different)]
    if different == cells:
        return [v.Cage(cells, number_in(total))]
    return [v.Cage(different), v.Sum(cells, number_in(total))]


def _sum(parts: Item, cells: tuple[Cell, ...], board: Rules) -> Constraint:
    """After the total may come weights or, which ISS passes over, the direction of a little killer."""
    total = number_in(parts[0], is_signed=True)
    match parts[1:]:
        case []:
            return v.Sum(cells, total)
        case ["=", *weights]:
            return v.WeightedSum(cells, total, tuple(number_in(each, is_signed=True) for each in weights))
        case ["UL" | "UR" | "DL" | "DR" as direction] if cells:
            if (clue := v.LittleKiller.from_cell(cells[0], direction, total, board)).cells == cells:
                return clue
    raise refusal("iss-arguments")


def _by_form(variety: Variety, arguments: Item, board: Rules, number: int | None = None) -> list[Constraint]:
    kind = variety.kind
    match kind.form, arguments:
        case Form.GRID, []:
            return [variety.on((), board)]
        case Form.EDGE, names:
            return [
                variety.on(pair, board, number) for pair in _neighbours_among(cells_in(names, board), board)
            ]
        case Form.OUTSIDE, [name, *clues] if len(clues) in (1, 2):
            line = line_in(name, board)
            sides = zip(clues, (line, line[::-1]), strict=False)
            return [variety.on(side, board, number_in(clue)) for clue, side in sides if clue]
        case Form.LINE | Form.CAGE, [first, *names] if kind.number_field:
            if first.isdigit() or kind.usual_number(board) is None:
                return [variety.on(cells_in(names, board), board, number_in(first))]
            return [variety.on(cells_in(arguments, board), board, vars(kind)[kind.number_field])]
        case Form.LINE | Form.CAGE, names if not kind.number_field:
            return [variety.on(cells_in(names, board), board)]
    raise refusal("iss-arguments")


def _of_class(item: Item, board: Rules) -> Constraint:
    name, *arguments = item
    kind: Any = kind_named(name.removeprefix(EXACT))
    if kind is None:
        raise refusal("iss-rule", name=name[:40])
    names = [argument for argument in arguments if argument.upper() in cells_by_name(board)]
    others = [unquote(argument) for argument in arguments if argument not in names]
    keyed = [each.split("=", 1) for each in others if re.match(r"\w+=", each)]
    try:
        values = [_literal_in(each, board) for each in others[: len(others) - len(keyed)]]
        if names:
            cells = cells_in(names, board)
            values.insert(0, cells if issubclass(kind, v.Clue) else cells[0])
        constraint: Constraint = kind(*values, **{key: _literal_in(value, board) for key, value in keyed})
        if vars(constraint).get("size", board.size) != board.size:
            raise refusal("iss-size")
        replace(board, houses=(), constraints=(constraint,))
        try_out(constraint)
    except (SyntaxError, ArithmeticError, LookupError, AttributeError, RecursionError, MemoryError):
        raise refusal("iss-arguments") from None
    return constraint


def _literal_in(text: str, board: Rules) -> Any:
    if re.fullmatch(r"[Rr]\d+[Cc]\d+", text):
        raise refusal("iss-cell", name=text[:20], rows=board.rows, columns=board.columns)
    try:
        return ast.literal_eval(text)
    except ValueError:
        raise refusal("iss-arguments") from None


def _neighbours_among(cells: Sequence[Cell], board: Rules) -> list[tuple[Cell, Cell]]:
    pairs = itertools.combinations(dict.fromkeys(cells), 2)
    if not (touching := [(a, b) for a, b in pairs if b in board.neighbours(a)]):
        raise refusal("iss-neighbours")
    return touching


def _little_killer(start: Cell, total: int, board: Rules) -> v.LittleKiller:
    row, column = board.place_of(start)
    is_low, is_right = row == board.rows - 1, column == board.columns - 1
    sides = {"DR": column == 0 and not is_low, "DL": row == 0, "UL": is_right, "UR": is_low}
    for direction in filter(sides.get, sides):
        return v.LittleKiller.from_cell(start, direction, total, board)
    raise refusal("iss-edge")
