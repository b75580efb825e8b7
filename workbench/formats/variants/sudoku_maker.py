"""The JSON of Sudoku Maker. Its constraints have numbers for types, and its custom code is never run."""

import contextlib
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from strategies import Cell, House, Rules, variants as v
from strategies.rules import Constraint, cells_by_label

from ...language.unreadable import cause_in, refusal
from ...puzzles.clue_table import VARIETIES
from ...puzzles.puzzle import Puzzle
from .drawings import Colour, Drawing, Outline, Point, Shape, Stroke
from .drawn_puzzles import with_drawings
from .editors import (
    Remarks,
    as_text,
    cells_at,
    checked_shapes,
    is_note,
    line_beside,
    little_killer_from,
    whole_number,
    with_notes,
    with_windows,
)
from .plain import has_one_solution

Element = dict[str, Any]

# The names that it shares with `VARIETIES` are spelled as there.
_TYPES = {
    0: "Givens", 1: "Regions", 10: "FallingDiagonal", 11: "RisingDiagonal", 12: "AntiKing", 13: "AntiKnight",
    14: "DisjointGroups", 15: "NonConsecutive", 16: "GlobalEntropy",
    100: "Even", 101: "Odd", 102: "Maximum", 103: "Minimum", 200: "Difference", 201: "Ratio", 202: "XV",
    300: "Thermometer", 301: "Cage", 302: "Clone", 303: "Quadruple", 304: "LookAndSay", 305: "ExtraRegion",
    400: "Renban", 401: "Whisper", 402: "Palindrome", 403: "Between", 404: "RegionSumLine", 405: "Sequence",
    406: "GroupLine", 407: "Lockout", 408: "Arrow", 409: "DoubleArrow",
    500: "LittleKiller", 501: "Sandwich", 502: "XSum", 503: "Skyscraper", 504: "NumberedRoom",
    600: "RowIndexer", 601: "ColumnIndexer", 1000: "Custom",
    2000: "CosmeticLine", 2001: "CosmeticCage", 2002: "CosmeticSymbol", 2003: "RowsAndColumns",
    4000: "Fog", 4001: "Fog",
}  # fmt: skip
_SQUARES: dict[tuple[str, int | None], str] = {
    ("Entropic", None): "GlobalEntropy",
    ("Modular", 3): "GlobalMod",
}
_NO_CLUES = ("Givens", "Regions", "RowsAndColumns", "Fog", "CosmeticLine", "CosmeticCage", "CosmeticSymbol")


@checked_shapes("Sudoku Maker")
def read_sudoku_maker(document: dict[str, Any]) -> Puzzle:
    """Return the puzzle in a Sudoku Maker document. Raises `ValueError`."""
    puzzle = _with_numbers(document.get("puzzle") or document.get("sudoku") or document)
    elements = [
        each | {"type": _TYPES.get(each["type"], f"type {each['type']}")}
        for each in puzzle["constraints"]
        if not each.get("disabled")
    ]
    board = _board(puzzle, elements)
    if not any(each["type"] == 1 for each in puzzle["constraints"]) and board.is_square:
        # The editor would show no boxes, but other programs that write the format take them for granted.
        with contextlib.suppress(ValueError):
            if has_one_solution(boxed := _read(puzzle, elements, v.grid(board.size))):
                return boxed
    return _read(puzzle, elements, board)


def _with_numbers(value: Any) -> Any:
    """Other programs may write 3 as 3.0 or as text."""
    if isinstance(value, dict):
        return {key: _with_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_with_numbers, value))
    whole = re.fullmatch(r"(0|-?[1-9][0-9]{0,8})(?:\.0)?", str(value))
    return int(whole[1]) if whole else value


def _read(puzzle: dict[str, Any], elements: list[Element], board: Rules) -> Puzzle:
    remarks = Remarks()
    cells = [cell or {} for cell in puzzle["cells"]]
    if len(cells) > len(board.cells):
        raise refusal("size-of-grid", size=board.size)
    cells += [{}] * (len(board.cells) - len(cells))
    clues: list[House | Constraint] = []
    for element in (each for each in elements if each["type"] not in _NO_CLUES):
        if element.get("solverIgnored"):  # it is drawn, and its setter gives it some other meaning
            remarks.name(f"the {element['type']} that the editor's solver ignores")
            continue
        try:
            clues += _read_element(element, board, remarks)
        except ValueError as error:
            raise refusal("within", part=element["type"], cause=cause_in(error)) from None
    clues = with_windows(clues, board.size) if board.is_square else clues
    rules = board.adding(*clues, *_negatives(elements, board, remarks))
    values = [
        None if cell.get("value") is None else board.stored(whole_number(cell["value"], "given"))
        for cell in cells
    ]
    givens = [value if cell.get("given") else None for cell, value in zip(cells, values, strict=True)]
    digits = remarks.givens(givens, rules)
    if puzzle.get("export", {}).get("sudokuPad", {}).get("showColorMarks"):
        remarks.count("coloured cell", sum(bool(cell.get("colors")) for cell in cells))
    told = {"title": puzzle.get("name"), "author": puzzle.get("author"), "rules": puzzle.get("comment")}
    told["solution"] = [cell.get("value") for cell in cells]  # a full grid is exported as the solution
    drawings = [drawing for element in elements for drawing in _drawings(element, board)]
    cages = [cage for element in elements if element["type"] == "CosmeticCage" for cage in element["cages"]]
    return with_drawings(digits, rules, drawings, with_notes(told, cages), remarks)


def _board(puzzle: dict[str, Any], elements: list[Element]) -> Rules:
    """Return the rows, columns and regions. One that is smaller than a row only keeps its digits apart."""
    width = whole_number(puzzle.get("size") or puzzle.get("width") or 9, "size")
    height, lowest, highest = width, 1, width
    if puzzle.get("type") == "custom":
        usual = {"height": 9, "minDigit": 1, "maxDigit": 9}
        height, lowest, highest = (whole_number(puzzle.get(key, usual[key]), "size") for key in usual)
        if not any(each["type"] == "RowsAndColumns" and not each.get("areas") for each in elements):
            raise refusal("no-lines")
    boxed = v.board(height, width, highest + 1 - lowest, lowest=lowest)
    board = Rules(boxed.size, (), rows=height, columns=width, lowest=lowest)
    boxes, others = list[tuple[Cell, ...]](), list[tuple[Cell, ...]]()
    maps = (each for each in elements if each["type"] == "Regions" and not each.get("solverIgnored"))
    for number, element in enumerate(maps):
        for label, numbers in cells_by_label(element["regions"]).items():
            if label not in (-1, None):
                is_box = not number and len(numbers) == max(height, width)
                (boxes if is_box else others).append(_cells(numbers, board))
    return boxed.with_boxes(boxes).adding(*map(v.ExtraRegion, others))


def _read_element(element: Element, board: Rules, remarks: Remarks) -> Iterator[House | Constraint]:
    name = element["type"]
    cells = _cells(element.get("cells") or (), board)
    lines = [
        _cells(line, board) for line in element.get("lines") or element.get("thermometers") or () if line
    ]
    clues = [clue for clue in element.get("clues") or () if clue.get("value", clue.get("digits")) is not None]
    match name:
        case "FallingDiagonal" | "RisingDiagonal" if board.side:
            yield board.diagonal(rising=name == "RisingDiagonal")
        case "GlobalEntropy" if rule := _SQUARES.get(_groups_in(element["groups"], board) or ("", 0)):
            yield VARIETIES[rule].on((), board)
        case "LookAndSay":
            for cage in (cage for cage in element["cages"] if cage.get("value")):
                digits = tuple(whole_number(sign, "digit") for sign in str(cage["value"]))
                yield v.LookAndSay(_cells(cage["cells"], board), digits)
        case "Sequence":
            for line in lines:
                yield v.Nfa.of(line, (), _in_step, lambda _: True, "sequence", board.faces)
        case "AntiKing" | "AntiKnight" | "NonConsecutive":
            yield VARIETIES[name].on((), board)
        case "DisjointGroups":
            yield from v.disjoint_groups(board)
        case "Even" | "Odd" | "RowIndexer" | "ColumnIndexer":
            yield from (VARIETIES[name].on([cell], board) for cell in cells)
        case "Maximum" | "Minimum":
            yield from v.Fortress.among(cells, board, is_maximum=name == "Maximum")
        case "ExtraRegion":
            yield from [v.ExtraRegion(cells)] if cells else []
        case "Difference" | "Ratio" | "XV":
            for clue in element.get("clues") or ():
                yield VARIETIES[name].on(_edge(clue["edge"], board), board, _number(clue) or None)
        case "Cage":
            cages = (cage for cage in element["cages"] if cage["cells"])
            yield from (v.Cage(_cells(cage["cells"], board), _number(cage) or None) for cage in cages)
        case "Clone":
            yield from _clones([_cells(group, board) for group in element["groups"]], board)
        case "Quadruple":
            for clue in (clue for clue in clues if clue["digits"]):
                row, column = divmod(clue["corner"], board.columns + 1)
                around = cells_at(itertools.product((row - 1, row), (column - 1, column)), board)
                yield v.Quadruple(around, tuple(whole_number(digit, "digit") for digit in clue["digits"]))
        case "Thermometer":
            yield from (v.Thermometer(line, bool(element.get("slow"))) for line in lines)
        case "RegionSumLine" if element.get("singleRegionTotals"):
            yield from (_by_whole_regions(line, board) for line in lines)
        case "Renban" | "Whisper" | "Palindrome" | "Between" | "RegionSumLine" | "Lockout" | "DoubleArrow":
            gap = element.get("minDifference")
            gap = None if gap is None else whole_number(gap, "digit")
            yield from (VARIETIES[name].on(line, board, gap) for line in lines)
        case "GroupLine" if kind := _groups_in(element["groups"], board):
            yield from (VARIETIES[kind[0]].on(line, board, kind[1]) for line in lines)
        case "Arrow":
            for arrow in element["bulbsWithArrows"]:
                bulb = _cells(arrow["bulbCells"], board)[::-1]  # it lists the units first
                yield from (v.Arrow(bulb, _cells(line[1:], board)) for line in arrow["arrows"] if line[1:])
        case "LittleKiller":
            yield from (_little_killer(clue, board) for clue in clues)
        case "Sandwich" | "XSum" | "Skyscraper" | "NumberedRoom":
            for clue in clues:
                line = line_beside(_outside(clue, board), clue["outerCell"], board)
                yield VARIETIES[name].on(line, board, _number(clue))
        case "Custom":
            remarks.name(f"the custom code {str(element.get('definition', {}).get('name', ''))[:40]!r}")
        case _:
            remarks.name(f"the constraint {name[:40]}")


def _negatives(elements: list[Element], board: Rules, remarks: Remarks) -> Iterator[Constraint]:
    """A dot spares its pair from the other colour's ban only if it is set to override that."""
    heeded = (each for each in elements if not each.get("solverIgnored"))
    marks = [each for each in heeded if each["type"] in ("Difference", "Ratio", "XV")]
    for element in (each for each in marks if each.get("negative")):
        name, banned = element["type"], tuple(sorted(whole_number(n, "digit") for n in element["negative"]))
        sparing = (each for each in marks if each["type"] == name or each.get(f"overrideNegative{name}s"))
        pairs = (_edge(clue["edge"], board) for each in sparing for clue in each.get("clues") or ())
        spared = frozenset((first, second) for first, second in pairs)
        if name == "Ratio":
            yield replace(v.NoRatio.on((), board), spared=spared, ratios=banned)
        elif (name, banned) in (("Difference", (1,)), ("XV", (5, 10))):
            yield replace((v.NoXV if name == "XV" else v.NonConsecutive).on((), board), spared=spared)
        else:
            remarks.name(f"the negative constraint {name} of {', '.join(map(str, banned))}")


def _clones(groups: list[tuple[Cell, ...]], board: Rules) -> Iterator[v.Clone]:
    """Each group lists cells with one digit. Pairs that lie alike make one shape and its copy."""
    by_shift: dict[tuple[int, int], list[tuple[Cell, Cell]]] = {}
    for first, *others in filter(None, groups):
        for other in others:
            (row, column), (to_row, to_column) = board.place_of(first), board.place_of(other)
            by_shift.setdefault((to_row - row, to_column - column), []).append((first, other))
    return (v.Clone(*zip(*pairs, strict=True)) for pairs in by_shift.values())


def _by_whole_regions(line: tuple[Cell, ...], board: Rules) -> v.RegionSumLine:
    boxes = [box.cells for box in board.boxes]
    pieces: dict[object, list[Cell]] = {}
    for cell in dict.fromkeys(line):
        pieces.setdefault(next((box for box in boxes if cell in box), None), []).append(cell)
    return v.RegionSumLine(tuple(map(tuple, pieces.values())))


def _groups_in(masks: list[int], board: Rules) -> tuple[str, int | None] | None:
    """Return the variety and number of the line on which some sets of digits, given as bits, take turns."""
    classes: dict[tuple[str, int | None], Sequence[int]] = {
        ("Modular", len(masks)): [digit % max(1, len(masks)) for digit in board.faces]
    }
    if board.lowest == 1:
        classes["Entropic", None] = v.Entropic((0,), board.size).classes
    for kind, of_digit in classes.items():
        pairs = list(zip(board.faces, of_digit, strict=True))
        bits = [sum(1 << digit for digit, each in pairs if each == one) for one in set(of_digit)]
        if sorted(bits) == sorted(masks):
            return kind
    return None


def _in_step(last: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
    """The digits of a sequence line go up or down in equal steps. The state is the last two."""
    return None if last[1:] and digit != 2 * last[1] - last[0] else (*last[-1:], digit)


def _little_killer(clue: Element, board: Rules) -> Constraint:
    """Its `diagonal` is 1 if it rises to the right."""
    (row, column), slope = _outside(clue, board), 1 if clue["diagonal"] == 1 else -1
    down = (row < 0) - (row >= board.rows) or (-slope if column < 0 else slope)
    return little_killer_from(row, column, down, -slope * down, _number(clue), board)


def _drawings(element: Element, board: Rules) -> Iterator[Drawing]:
    match element["type"]:
        case "CosmeticCage":
            for cage in element["cages"]:
                if cage["cells"] and not is_note(label := as_text(cage.get("value"))):
                    yield Outline(_cells(cage["cells"], board), label)
        case "CosmeticLine":
            style = element.get("style", {})
            for line in (line for line in element["lines"] if line[1:]):
                points = tuple((float(point["y"]), float(point["x"])) for point in line)
                yield Stroke(points, Colour(str(style.get("color", ""))), float(style.get("thickness", 0.15)))
        case "CosmeticSymbol":
            for x, y, *more in element["symbols"]:
                yield _symbol(element["params"][more[0] if more else 0], (float(y), float(x)))


def _symbol(look: Element, centre: Point) -> Drawing:
    fill, outline = Colour(str(look.get("fill"))), Colour(str(look.get("stroke")))
    angle = float(look.get("angle", 0))
    if look["type"] == "arrow":
        reach = [float(look["length"]) / 2 * along(math.radians(angle)) for along in (math.sin, math.cos)]
        ends = tuple((centre[0] + way * reach[0], centre[1] + way * reach[1]) for way in (-1, 1))
        return Stroke(ends, outline, 0.05, has_head=True)
    if look["type"] == "text":
        return Shape(centre, text=str(look["text"]).strip(), angle=angle)
    width, height = float(look.get("width") or 2 * look["rx"]), float(look.get("height") or 2 * look["ry"])
    return Shape(centre, width, height, look["type"] == "ellipse", fill, outline, angle=angle)


def _number(clue: Element) -> int:
    return whole_number(clue.get("value") or 0, "digit")


def _cells(numbers: Any, board: Rules) -> tuple[Cell, ...]:
    return cells_at((divmod(whole_number(number, "place"), board.columns) for number in numbers), board)


def _edge(number: int, board: Rules) -> tuple[Cell, ...]:
    """Edges are numbered row by row: first those left of its cells, and then those under them."""
    (row, is_under), column = divmod(number // board.columns, 2), number % board.columns
    return cells_at(
        [(row, column), (row + 1, column)] if is_under else [(row, column - 1), (row, column)], board
    )


def _outside(clue: Element, board: Rules) -> tuple[int, int]:
    """Outer cells are numbered as if the grid had a ring of them."""
    row, column = divmod(clue["outerCell"], board.columns + 2)
    return row - 1, column - 1
