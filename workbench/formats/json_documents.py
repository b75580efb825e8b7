"""Puzzles anywhere in JSON: as strings, as nine lists of nine, or under a telling key."""

import bisect
import functools
import json
import json.decoder
import json.scanner
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..errors import UnreadableError
from ..puzzle import Puzzle
from .entries import Fields, Found
from .fields import without_solutions
from .grid_rows import GridRow, row_of_items
from .grids import GridBuilder, puzzle_in_text, read_flat_grid
from .headers import PUZZLE_NAMES
from .variants import variant_in_json

DEEPEST = 100
_TOO_DEEP = f"JSON nested more than {DEEPEST} deep"


class _Text(str):
    line = 0


class _Digits(str):
    """An integer, kept as it was written: it may be a puzzle."""


class _List(list[Any]):
    line = 0


_DECODER = json.JSONDecoder(parse_int=_Digits)


def read_json_line(number: int, line: str) -> list[Found] | None:
    """The entries in one line of JSON Lines, or None if it is not JSON."""
    try:
        return [found._replace(text=line) for found in _search(_DECODER.decode(line.strip()), number, 0)]
    except (RecursionError, UnreadableError):
        return [Found(number, _TOO_DEEP)]
    except ValueError:
        return None


def read_json_document(text: str) -> list[Found] | None:
    """The entries in a whole document, or None if it is not JSON."""
    try:
        return _search(_LineTracker(text).decode(text), 1, 0)
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError:
        return None


class _LineTracker(json.JSONDecoder):
    """A decoder whose strings and lists know their line."""

    def __init__(self, text: str) -> None:
        super().__init__(parse_int=_Digits)
        ends = [match.start() for match in re.finditer("\n", text)]

        def tracked(parse: Callable[..., Any], kind: type[_Text | _List], start: Callable[..., int]) -> Any:
            def parse_and_note(*arguments: Any) -> tuple[Any, int]:
                value, end = parse(*arguments)
                noted = kind(value)
                noted.line = bisect.bisect_left(ends, start(*arguments) - 1) + 1
                return noted, end

            return parse_and_note

        self.parse_string = tracked(vars(self)["parse_string"], _Text, lambda _text, at, *_: at)
        self.parse_array = tracked(vars(self)["parse_array"], _List, lambda place, *_: place[1])
        self.scan_once = json.scanner.py_make_scanner(self)  # type: ignore[attr-defined]


def _search(value: Any, line: int, depth: int) -> list[Found]:
    if depth > DEEPEST:
        raise UnreadableError(_TOO_DEEP)
    line = getattr(value, "line", line)
    if variant := variant_in_json(value, _untracked):
        return [Found(line, variant, is_record=isinstance(value, dict))]
    if isinstance(value, dict):
        return _search_object(value, line, depth + 1)
    if isinstance(value, list):
        return _as_grid(value, line) or _search_items(value, line, depth + 1)
    puzzle = puzzle_in_text(str(value)) if isinstance(value, str | float) else None
    return [Found(line, puzzle)] if puzzle else []


def _search_object(record: dict[str, Any], line: int, depth: int) -> list[Found]:
    found = _search_members(record, line, depth)
    if len(found) > 1:
        return [each for _, each in found]
    return [each._replace(fields=functools.partial(_beside, record, key, each)) for key, each in found]


def _search_members(record: dict[str, Any], line: int, depth: int) -> list[tuple[str, Found]]:
    """Each entry with the key that it stands under."""
    named = next((key for key in record if key.lower() in PUZZLE_NAMES), None)
    if named and (entries := _search(record[named], line, depth)):
        return [(named, each._replace(is_record=True)) for each in entries]
    found = [(key, each) for key, value in record.items() for each in _search(value, line, depth)]
    values = [each.value for _, each in found]
    if named and record[named] != [] and not any(isinstance(v, Puzzle) and "." in v.givens for v in values):
        line = next((v.line for v in (record[named], *record.values()) if isinstance(v, _Text)), line)
        cause = f"the field {named} holds {json.dumps(record[named])[:40]}, which is not a puzzle"
        return [(named, Found(line, cause))]
    if len(found) > 9:  # a collection, not a record
        puzzles = [(key, each) for key, each in found if not _is_answer(key, each.value)]
        return puzzles or found
    return [found[index] for index in without_solutions(values)]


def _is_answer(key: str, value: Puzzle | str) -> bool:
    return (
        key.lower().startswith(("solution", "answer"))
        and isinstance(value, Puzzle)
        and "." not in value.givens
    )


def _beside(record: dict[str, Any], key: str, found: Found) -> Fields:
    return {name: _untracked(value) for name, value in record.items() if name != key} | dict(found.fields())


def _untracked(value: Any, depth: int = 0) -> Any:
    if depth > DEEPEST:
        return None
    if isinstance(value, dict):
        return {name: _untracked(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list):
        return [_untracked(item, depth + 1) for item in value]
    if isinstance(value, _Digits) and len(value) < 20:
        return int(value)
    return str(value) if isinstance(value, str) else value


def _search_items(items: list[Any], line: int, depth: int) -> list[Found]:
    found: list[Found] = []
    before: Puzzle | str = ""
    for each in (each for item in items for each in _search(item, line, depth)):
        if not each.solves(before):
            found.append(each)
        before = each.value
    return found


def _as_grid(items: list[Any], line: int) -> list[Found]:
    flat = _row(items, line)
    if flat and len(flat.cells) >= 60:
        return [read_flat_grid(flat)]
    rows = [row for item in items[:100] if (row := _row(item, line)) and 4 <= len(row.cells) <= 25]
    if len(rows) < max(4, len(items) - 2):
        return []
    builder = GridBuilder()
    found = [each for row in rows for each in builder.add(row)] + list(builder.end())
    if found and isinstance(found[0].value, Puzzle):
        found[0] = found[0]._replace(line=line)
    return found


def _row(items: Any, line: int) -> GridRow | None:
    if not isinstance(items, list) or len(items) > 100 or any(isinstance(i, list | dict) for i in items):
        return None
    row = row_of_items(getattr(items, "line", line), [str(item) for item in items])
    return row and replace(row, cells=[cell or "." for cell in row.cells])
