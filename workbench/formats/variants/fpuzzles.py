"""The JSON of f-puzzles, which most setters' tools read and write."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from strategies import Candidate, Cell, House, Rules, variants as v
from strategies.rules import Constraint
from strategies.variants import Form
from strategies.variants.outside import steps_of

from ...language.unreadable import cause_in, refusal
from ...puzzles.clue_table import VARIETIES
from ...puzzles.iss import read_item
from ...puzzles.puzzle import Puzzle
from .editors import (
    Remarks,
    cells_at,
    checked_shapes,
    is_note,
    line_beside,
    little_killer_from,
    negatives,
    total_in,
    whole_number,
    with_notes,
    with_windows,
)

Clue = dict[str, Any]

UNREAD = "unreadrules"  # ours: what an earlier reading could not carry over
OWN = "workbenchclues"  # ours: the ISS items of clues that f-puzzles has no field for
UNNUMBERED = {"modularline"}  # its field has no place for another number than the usual one

_BY_KEY = {variety.fpuzzles: variety for variety in VARIETIES.values() if variety.fpuzzles}
_FLAGS = [key for key, each in _BY_KEY.items() if each.kind.form is Form.GRID and key != "nonconsecutive"]
_CLUES = {
    key for key, each in _BY_KEY.items() if each.kind.form is not Form.GRID and each.kind is not v.Fortress
}
_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_OTHERS = {
    *_BY_KEY, *_DRAWINGS, "size", "grid", "title", "author", "ruleset", "solution", "diagonal+", "diagonal-",
    "disjointgroups", "negative", "disabledlogic", "truecandidatesoptions", "successMessage",
    "highlightConflicts", "fogofwar", "foglight", "id", UNREAD, OWN,
}  # fmt: skip
_IN_CELLS = {
    "value", "given", "region", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "candidates",
    "c", "cArray", "highlight",
}  # fmt: skip
_IN_CLUES = {
    "cell", "cells", "lines", "value", "values", "direction", "cloneCells", "outlineC", "fontC", "baseC",
    "width",
}  # fmt: skip
DIAGONALS = {"diagonal-": False, "diagonal+": True}  # whether each rises
_CELL_NAME = re.compile(r"[Rr](\d{1,4})[Cc](\d{1,4})")
_COLOURLESS = (None, 0, "0", "#FFFFFF")


@checked_shapes("f-puzzles")
def read_fpuzzles(document: dict[str, Any]) -> Puzzle:
    """Return the puzzle in an f-puzzles document. Raises `ValueError`."""
    size, remarks = whole_number(document.get("size", len(document["grid"])), "size"), Remarks()
    v.grid(size)  # this refuses a wrong size
    if len(document["grid"]) != size or any(len(row) != size for row in document["grid"]):
        raise refusal("size-of-grid", size=size)
    cells = [cell or {} for row in document["grid"] for cell in row]
    board = _board(cells, size)
    extras = [*_flags(document, board), *_clues(document, board, remarks)]
    negative = ["difference"] if document.get("nonconsecutive") else []
    for name in (*negative, *(document.get("negative") or ())):
        if name in ("difference", "ratio", "xv"):
            extras += negatives(extras, size, name)
        elif name != "foglight":
            remarks.name(f"the negative constraint {str(name)[:20]}")
    own = _own_clues(document, board, remarks)
    rules = board.adding(*with_windows(extras, size), *own)
    read = [key for key in document if document[key] and (key in _CLUES or (own and key == OWN))]
    remarks.leftovers = _left_over(document, read, remarks) | _colours(cells, rules, remarks)
    for key in sorted({key for cell in cells for key in cell} - _IN_CELLS):
        remarks.field(f"{key} of a cell")
    for phrase in document.get(UNREAD) or ():
        remarks.name(str(phrase)[:100])
    digits = remarks.givens([cell.get("value") if cell.get("given") else None for cell in cells], rules)
    if any(map(_has_own_marks, cells)):
        remarks.doubt("the centre pencilmarks, which were taken for a player's notes")
    about = remarks.about(rules, _told(document))
    return Puzzle.from_digits(digits, list(_struck(cells, digits, rules)), rules=rules, about=about)


def _told(document: dict[str, Any]) -> dict[str, object]:
    """Return the title, author, solution and rules text, from their fields or from notes in cages."""
    told = {key: document.get(key) for key in ("title", "author", "solution")} | {
        "rules": document.get("ruleset")
    }
    return with_notes(told, [*(document.get("cage") or ()), *(document.get("killercage") or ())])


@functools.cache
def usual_regions(size: int) -> tuple[int, ...]:
    """Return the region of each cell that does not name one. For a prime size they are the rows."""
    board = v.grid(size)
    return tuple(board.houses_of(cell)[0].number - 1 for cell in board.cells)


def _board(cells: list[Clue], size: int) -> Rules:
    if not any("region" in cell for cell in cells):
        return v.grid(size)
    labels = (cell.get("region", usual) for cell, usual in zip(cells, usual_regions(size), strict=True))
    regions = [None if label is None else whole_number(label, "region") for label in labels]
    rules = v.jigsaw(size, [None if region == -1 else region for region in regions])
    is_latin = {house.cells for house in rules.boxes} <= {house.cells for house in rules.lines}
    return rules.with_boxes(()) if is_latin else rules


def _struck(cells: list[Clue], digits: list[int], rules: Rules) -> Iterator[Candidate]:
    for cell, content in enumerate(cells):
        if (marks := content.get("givenPencilMarks")) and not digits[cell]:
            allowed = {whole_number(mark, "mark") for mark in marks}
            yield from (Candidate(cell, digit) for digit in rules.digits if digit not in allowed)


def _has_own_marks(cell: Clue) -> bool:
    marks = cell.get("centerPencilMarks")
    return bool(marks) and not cell.get("given") and marks != cell.get("givenPencilMarks")


def _flags(document: dict[str, Any], board: Rules) -> Iterator[House | Constraint]:
    yield from (board.diagonal(rising=rising) for key, rising in DIAGONALS.items() if document.get(key))
    yield from (_BY_KEY[key].on((), board) for key in _FLAGS if document.get(key))
    if document.get("disjointgroups"):
        yield from v.disjoint_groups(board)
    for key in filter(document.get, ("maximum", "minimum")):
        marked = _cells([clue["cell"] for clue in document[key]], board)
        yield from v.Fortress.among(marked, board, is_maximum=key == "maximum")


def _clues(document: dict[str, Any], board: Rules, remarks: Remarks) -> Iterator[Constraint]:
    for key in sorted(document.keys() & _CLUES):
        for clue in document[key] or ():
            try:
                yield from _read_clue(key, clue, board, remarks)
            except ValueError as error:
                raise refusal("within", part=key, cause=cause_in(error)) from None
            for unknown in sorted(clue.keys() - _IN_CLUES):
                remarks.field(f"{unknown} of a {key}")


def _own_clues(document: dict[str, Any], board: Rules, remarks: Remarks) -> list[House | Constraint]:
    """Without their plug-in they stay unread, as they do for any other program."""
    try:
        return [each for item in document.get(OWN) or () for each in read_item(item, board)]
    except ValueError as error:
        remarks.name(str(error))
        return []


def _read_clue(key: str, clue: Clue, board: Rules, remarks: Remarks) -> Sequence[Constraint]:
    variety, form = _BY_KEY[key], _BY_KEY[key].kind.form
    label = str("" if clue.get("value") is None else clue["value"]).strip()
    cells = _cells(clue.get("cells") or (), board)
    lines = [_cells(line, board) for line in clue.get("lines") or () if line]
    signs = {sign: number for number, sign in getattr(variety.kind, "signs", {}).items()}
    value = signs.get(label.upper(), total_in(label))
    if label and value is None:
        if not is_note(label):
            remarks.name(f"the label {label[:20]!r} of a {key}")
        if key != "killercage" or is_note(label):
            return []
    if not clue.keys() & ({"lines"} if form is Form.LINE else {"cell", "cells"}):
        raise refusal("no-cells")
    match key:
        case "arrow":
            shafts = (line[line[0] in cells :] for line in lines)
            if list(cells) != sorted(cells):
                remarks.doubt(f"the order of the digits in the pill at {board.cell_name(min(cells))}")
            return [v.Arrow(cells, shaft) for shaft in shafts if shaft]
        case "quadruple":
            digits = tuple(whole_number(digit, "digit") for digit in clue.get("values") or ())
            return [v.Quadruple(cells, digits)] if digits else []
        case "clone":
            return [v.Clone(cells, _cells(clue.get("cloneCells") or (), board))]
        case "rowindexer" | "columnindexer" | "boxindexer":
            return [variety.on([cell], board) for cell in cells]
        case "littlekillersum":
            return [_little_killer(clue, cells, value, board)] if value else []
    match form:
        case Form.LINE:
            return [variety.on(line, board, None if key in UNNUMBERED else value) for line in lines]
        case Form.CAGE:
            return [variety.on(tuple(dict.fromkeys(cells)), board, value or None)] if cells else []
        case Form.CELL:
            return [variety.on(_cells([clue["cell"]], board), board)]
        case Form.OUTSIDE:
            return (
                []
                if value is None
                else [variety.on(line_beside(_place(clue["cell"]), clue["cell"], board), board, value)]
            )
    return [] if signs and value is None else [variety.on(cells, board, value)]


def _place(name: object) -> tuple[int, int]:
    """Return the row and column, from 0, of a cell that may lie outside the grid."""
    if not (match := _CELL_NAME.fullmatch(str(name))):
        raise refusal("no-cell", text=str(name)[:20])
    return int(match[1]) - 1, int(match[2]) - 1


def _cells(names: Sequence[object], board: Rules) -> tuple[Cell, ...]:
    known = _cells_by_name(board.size)
    try:
        return tuple([known[name] for name in names])
    except (KeyError, TypeError):  # it is spelled otherwise, or is no cell
        return cells_at(list(map(_place, names)), board)


@functools.cache
def _cells_by_name(size: int) -> dict[object, Cell]:
    board = v.grid(size)
    return {board.cell_name(cell).upper(): cell for cell in board.cells}


def _little_killer(clue: Clue, cells: tuple[Cell, ...], total: int, board: Rules) -> Constraint:
    direction = str(clue.get("direction")).upper()
    if direction not in ("UL", "UR", "DL", "DR"):
        return v.LittleKiller(cells, total)
    if cells:
        return v.LittleKiller(cells, total, direction if len(cells) == 1 else "")
    return little_killer_from(*_place(clue["cell"]), *steps_of(direction), total, board)


def _left_over(document: dict[str, Any], read: list[str], remarks: Remarks) -> dict[str, Any]:
    """Return the fields that were not read, and the drawings that shadow no clue."""
    left = {key: value for key, value in document.items() if value and key not in _OTHERS}
    for key in left:
        remarks.field(key)
    if document.get(OWN) and OWN not in read:
        left[OWN] = document[OWN]
    lines = {
        key: [line for clue in document[key] for line in clue.get("lines") or () if line]
        for key in read
        if key != OWN
    }
    drawn = [line[::step] for each in lines.values() for line in each for step in (1, -1)]
    ends = [[line[at]] for key in lines if _BY_KEY[key].ends for line in lines[key] for at in (0, -1)]

    def is_shadow(drawing: Clue) -> bool:
        source = "lockout" if drawing.get("isLLConstraint") else str(drawing.get("fromConstraint", "?"))
        source = source.lower().replace(" ", "")
        if any(key in source or source in key for key in read):
            return True
        if "lines" in drawing:
            return all(line in drawn for line in drawing["lines"])
        label = str(drawing.get("value") or "")
        return bool(is_note(label)) or (drawing.get("cells") in ends and not label)

    for key in _DRAWINGS:
        if drawings := [drawing for drawing in document.get(key) or () if not is_shadow(drawing)]:
            left[key] = drawings
            remarks.count(f"drawn {key}", len(drawings))
    return left


def _colours(cells: list[Clue], rules: Rules, remarks: Remarks) -> dict[str, Any]:
    """Return the colours of cells, under `grid`. One that only tints clues or extra houses is no rule."""
    coloured = {
        cell: {key: content[key] for key in ("c", "cArray") if content.get(key)}
        for cell, content in enumerate(cells)
        if content.get("c") not in _COLOURLESS or content.get("cArray")
    }
    if not coloured:
        return {}
    extra = (house for house in rules.houses if house.kind not in ("row", "column", "group"))
    shapes = [house.cells for house in extra if house.kind != "box" or v.is_jigsaw(rules)]
    shapes += [each.cells for each in rules.constraints if len(each.cells) < len(rules.cells)]
    shapes += [each.cells[:1] for each in rules.constraints if isinstance(each, v.Fortress)]
    shapes += [(each.cell,) for each in rules.constraints if isinstance(each, v.Indexer)]
    by_colour: dict[str, set[Cell]] = {}
    for cell, colour in coloured.items():
        by_colour.setdefault(str(colour), set()).add(cell)
    for same in by_colour.values():
        tinted = {cell for shape in shapes if same.issuperset(shape) for cell in shape}
        remarks.count("coloured cell", len(same) if same != tinted else 0)
    return {"grid": coloured}
