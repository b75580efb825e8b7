"""SudokuPad's own object. Only its regions, cages and a few flags are rules; all else is drawn."""

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

from strategies import Cell, Rules, variants as v

from ...language.unreadable import refusal
from ...puzzles.puzzle import Puzzle
from .drawings import Colour, Drawing, Outline, Point, Shape, Stroke
from .drawn_puzzles import with_drawings
from .editors import (
    NOTE,
    Remarks,
    as_text,
    cells_at,
    checked_shapes,
    is_note,
    negatives,
    total_in,
    whole_number,
    with_notes,
    with_windows,
)

DRAWN = "drawn"  # our style for a cage of which only the look is known

_LONG_KEYS = {
    "ce": "cells", "ca": "cages", "re": "regions", "v": "value", "l": "lines", "a": "arrows", "o": "overlays",
    "u": "underlays", "cs": "cellSize", "t": "title", "c": "color", "d": "duration", "ct": "center",
    "c1": "borderColor", "c2": "backgroundColor", "w": "width", "h": "height", "r": "rounded", "te": "text",
    "th": "thickness", "wp": "wayPoints",
}  # fmt: skip
_TOKEN = re.compile(r"""'((?>[^'\\]|\\.)*+)'|("(?>[^"\\]|\\.)*+")|([^\s'"{}\[\],:]+)(\s*:)?|(\S)""", re.S)
_WORDS = {"t": "true", "f": "false", "true": "true", "false": "false", "null": "null"}
_DRAWINGS = ("lines", "arrows", "overlays", "underlays")
_CELL_SIZE = 64  # in the units of a line's thickness
_FLAGS = {
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "nonconsecutive": "non-consecutive",
    "disjoint": "disjoint",
}
_HARMLESS = set("id cellSize cells regions cages metadata metaData settings duration foglight global".split())
_TOLD = {"title", "author", "rules", "solution", "source", "norowcol", *_FLAGS}


def parse_shorthand(text: str) -> Any:
    """Return the object in SudokuPad's abridged JSON, or None.

    >>> parse_shorthand("{ce:[[,{v:5},]],unique:t,c:a1a1a1}")
    {'cells': [[{}, {'value': 5}, {}]], 'unique': True, 'color': 'a1a1a1'}
    """
    parts = [""]
    for single, double, word, is_key, sign in _TOKEN.findall(text):
        if (parts[-1], sign) in ((",", ","), ("[", ","), (",", "]")):
            parts.append("{}")
        if is_key:
            parts.append(json.dumps(_LONG_KEYS.get(word, word)) + ":")
        elif word:
            is_number = re.fullmatch(r"-?(?:0|[1-9]\d{0,8})(?:\.\d+)?", word)
            parts.append(word if is_number else _WORDS.get(word) or json.dumps(word))
        else:
            inner = re.sub(r"""\\.|\"""", lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), single)
            parts.append(sign or double or f'"{inner}"')
    try:
        return json.loads("".join(parts), strict=False)
    except ValueError:
        return None


@checked_shapes("SudokuPad")
def read_sudokupad(document: dict[str, Any]) -> Puzzle:
    """Return the puzzle in SudokuPad's object. Raises `ValueError`."""
    rows, remarks = document["cells"], Remarks()
    size = len(rows)
    if any(len(row) != size for row in rows):
        raise refusal("not-square")
    board = v.grid(size)
    told = {key: value for key, value in document.items() if key in _TOLD}
    told |= document.get("metadata") or document.get("metaData") or {}
    regions = [_cells(region, board) for region in document.get("regions") or () if region]
    if size == 21 and any(len(region) == 9 for region in regions):
        raise refusal("samurai")
    region_of = {cell: number for number, cells in enumerate(regions) for cell in cells}
    if len(region_of) < sum(map(len, regions)):
        raise refusal("overlap")
    rules: Rules = v.jigsaw(size, list(map(region_of.get, board.cells)))
    outlines = list(filter(None, document.get("cages") or ()))
    told = with_notes(told, outlines)
    parts = [part for cage in outlines for part in _read_cage(cage, rules, remarks)]
    cages = [part for part in parts if not isinstance(part, Outline)]
    if told.get("norowcol"):
        raise refusal("no-lines")
    flags = [key for key in _FLAGS if told.get(key) not in (None, False, "false")]
    flags += document.get("global") or ()
    rules = rules.adding(*with_windows(cages, size))
    _note_unknown_fields(document, told, remarks)
    digits = _givens([cell or {} for row in rows for cell in row], rules, remarks)
    drawings = [*_drawings(document, remarks), *(part for part in parts if isinstance(part, Outline))]
    finish = functools.partial(_with_flags, flags=flags, remarks=remarks)
    return with_drawings(digits, rules, drawings, told, remarks, finish)


def _note_unknown_fields(document: dict[str, Any], told: dict[str, Any], remarks: Remarks) -> None:
    for key, value in document.items():
        if value and key not in {*_HARMLESS, *_TOLD, *_DRAWINGS}:
            remarks.field(key)
            remarks.leftovers.setdefault("sudokupad", {})[key] = value
    for key in (key for key, value in told.items() if value is True and key not in _TOLD):
        remarks.field(key)


def _givens(cells: list[dict[str, Any]], rules: Rules, remarks: Remarks) -> list[int]:
    marked = [cell for cell in cells if cell.get("pencilMarks") or cell.get("centremarks")]
    remarks.count("cell with pencilmarks", len(marked), "cells with pencilmarks")
    values = [cell.get("value") for cell in cells]
    if None not in values and "" not in values:  # some programs write every blank as 0
        values = [each or None for each in values]
    return remarks.givens(values, rules)


def _drawings(document: dict[str, Any], remarks: Remarks) -> Iterator[Drawing]:
    for key in _DRAWINGS:
        for item in filter(None, document.get(key) or ()):
            try:
                yield _stroke(item, key == "arrows") if key in ("lines", "arrows") else _shape(item)
            except (LookupError, TypeError, ValueError):  # such as a line that is given as an SVG path
                remarks.count("other drawing")


def _stroke(item: dict[str, Any], has_head: bool) -> Stroke:
    first, second, *others = map(_point, item["wayPoints"])
    width = float(item.get("thickness") or 2) / _CELL_SIZE
    return Stroke((first, second, *others), _colour(item.get("color")), width, has_head)


def _shape(item: dict[str, Any]) -> Shape:
    width, height, angle = (float(item.get(key) or 0) for key in ("width", "height", "angle"))
    fill, outline = _colour(item.get("backgroundColor")), _colour(item.get("borderColor"))
    text = "" if item.get("text") is None else str(item["text"]).strip()
    return Shape(_point(item["center"]), width, height, bool(item.get("rounded")), fill, outline, text, angle)


def _point(pair: Any) -> Point:
    row, column = map(float, pair)
    if not abs(row) + abs(column) < 1000:
        raise ValueError(pair)
    return row, column


def _colour(value: object) -> Colour:
    """The shorthand drops the sign before six figures, and has `#0` for black and `#F` for white."""
    text = str(value or "")
    if re.fullmatch("[0-9a-fA-F]{6}", text):
        return Colour(f"#{text}")
    return Colour({"#0": "#000000", "#F": "#FFFFFF"}.get(text, text))


def _with_flags(rules: Rules, flags: list[str], remarks: Remarks) -> Rules:
    for flag in dict.fromkeys(flags):
        if flag in _FLAGS:
            rules = v.with_variant(rules, _FLAGS[flag])
        elif flag in ("antidifference", "antiratio", "antixv"):
            rules = rules.adding(*negatives(rules.constraints, rules.size, flag.removeprefix("anti")))
        else:
            remarks.name(f"the global rule {flag[:20]}")
    return rules


def _read_cage(cage: dict[str, Any], rules: Rules, remarks: Remarks) -> list[Any]:
    """A cage that does not say `unique` has different digits too, if it has a total."""
    label = cage.get("sum", cage.get("value", ""))
    is_hidden_note = cage.get("hidden") and NOTE.match(str(label))
    if is_note(label) or is_hidden_note or not (cells := _cells(cage.get("cells") or (), rules)):
        return []
    if cage.get("style") == DRAWN:
        return [Outline(cells, as_text(label))]
    if cage.get("style") == "extraregion":  # its `sum` is 1 + 2 + ... for any length, and is not shown
        return [v.ExtraRegion(cells)]
    if cage.get("type") == "disjoint" and not v.is_jigsaw(rules):
        groups = [house for house in v.disjoint_groups(rules) if set(house.cells) == set(cells)]
        return groups[:1] or [v.ExtraRegion(cells)]
    total, is_unique = total_in(label), cage.get("unique")
    if label not in ("", None) and total is None:
        remarks.name(f"the cage label {str(label)[:20]!r}")
    if not total and is_unique and len(cells) == rules.size:
        diagonals = (rules.diagonal(rising=rising) for rising in (False, True))
        houses = [house for house in (*rules.houses, *diagonals) if set(house.cells) == set(cells)]
        return houses[:1] or [v.ExtraRegion(cells) if cage.get("hidden") else v.Cage(cells)]
    if is_unique or (total and is_unique is None):
        return [v.Cage(cells, total or None)]
    if total:
        return [v.Sum(cells, total)]
    return [] if cage.get("hidden") else [Outline(cells, as_text(label))]


def _cells(pairs: Any, board: Rules) -> tuple[Cell, ...]:
    places = [[whole_number(place, "place") for place in pair] for pair in pairs]
    return tuple(dict.fromkeys(cells_at(places, board)))
