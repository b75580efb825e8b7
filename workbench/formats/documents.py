"""Puzzles anywhere in a tree of objects, lists and text, such as JSON, YAML and XML all give."""

import functools
import json
import re
from dataclasses import replace
from typing import Any

from ..language.unreadable import Unreadable, UnreadableError
from ..puzzles.alphabets import SIZES, size_for
from ..puzzles.puzzle import Puzzle
from . import variants
from .answers import ANSWER
from .cell_lists import size_caged
from .cell_objects import masked, puzzle_in_objects
from .companions import extends
from .entries import Fields, Found, Value, is_unfinished
from .fields import is_solution, may_be_a_puzzle, puzzle_with_id
from .grid_rows import NINE, WIDEST, GridRow, Shape, parse_row, row_of_items, widths_of
from .grids import grids_of, read_flat_grid
from .headers import puzzle_names_in
from .members import (
    CAGES,
    GRID_NAME,
    HISTORY,
    PROGRESS,
    REPLY,
    Members,
    flattened,
    progress_keys,
    with_saved_games,
    without_asides,
    without_companions,
)
from .prompts import is_prompt
from .side_fields import SideFields, beside
from .texts import puzzle_in_text
from .unread_rules import flat_cells, names_a_kind
from .variants.plain import are_small_grids, from_cells, grid_of, is_plausible, plain_puzzle

DEEPEST = 100
LONGEST_GRID_LIST = 100  # items, if they are not just the cells of one grid
TOO_DEEP = Unreadable("too-deep", most=DEEPEST)


class Text(str):
    line = 0


class Digits(str):
    """This is an integer, kept as it was written: it may be a puzzle."""


class Items(list[Any]):
    line = 0


def text_at(line: int, content: str) -> Text:
    text = Text(content)
    text.line = line
    return text


def search(value: Any, line: int = 1, depth: int = 0) -> list[Found]:
    """Return the entries in a tree. A node that does not know its line takes its parent's."""
    if depth > DEEPEST:
        raise UnreadableError(TOO_DEEP)
    line = getattr(value, "line", line)
    if not isinstance(value, dict | list):
        is_text = isinstance(value, str | float) and len(str(value)) > 4
        return [Found(line, puzzle)] if is_text and (puzzle := puzzle_in_text(str(value))) else []
    if isinstance(value, list):
        return _as_grid(value, line) or _search_list(value, line, depth + 1)
    if variant := variants.variant_in_json(value, _untracked):
        return [Found(line, variant, is_record=True)]
    return _search_object(value, line, depth + 1)


def _search_list(items: list[Any], line: int, depth: int) -> list[Found]:
    """An item that is like those with puzzles has one too, even if it cannot be read."""
    by_item = [search(item, line, depth) for item in items]
    pairs = list(zip(items, by_item, strict=True))
    if asked := [each for item, found in pairs if _role_of(item) in ("user", "human") for each in found]:
        return asked  # the other messages of a chat give examples and answers
    model, entry = next(((item, found[0]) for item, found in pairs if len(found) == 1), (None, None))
    if entry is None or all(by_item) or isinstance(entry.value, Unreadable) or _role_of(model):
        return [each for found in by_item for each in found]
    keys = sorted(model.keys() - entry.fields().keys()) if isinstance(model, dict) else []
    for item, found in ((item, found) for item, found in pairs if not found):
        if isinstance(item, dict):
            own = [*keys, *(key for key in item if CAGES.fullmatch(key))]
            filled = [key for key in own if len(flattened(item.get(key))) > 15]
            found += [_unread_field(item, key, line) for key in filled[:1]]
        elif isinstance(item, str) and isinstance(model, str) and _is_like_a_grid(item):
            found.append(Found(getattr(item, "line", line), Unreadable("no-puzzle", text=item[:40])))
    return [each for found in by_item for each in found]


def _role_of(message: Any) -> str:
    return str(message.get("role", message.get("from", ""))).lower() if isinstance(message, dict) else ""


def _is_like_a_grid(value: Any) -> bool:
    """Tell whether it is long, and not prose."""
    text = value if isinstance(value, str) else "".join(map(str, flat_cells(value)))
    return bool(re.search(r"\S{81}", text)) and "://" not in text and not re.fullmatch("[0-9a-f]{96,}", text)


def _search_object(record: dict[str, Any], line: int, depth: int) -> list[Found]:
    if not (members := _search_members(record, line, depth)):
        return []
    # A key that has entries under it speaks only for those.
    keys = dict(members)
    shared = SideFields({key: value for key, value in record.items() if key not in keys})

    def under_rules(key: str, found: Found) -> Found:
        value = shared.applied(found.value)
        if names_a_kind(key) or key.startswith("."):
            value = beside(value, {key: True})
        return found._replace(value=value)

    members = [(key, under_rules(key, each)) for key, each in members]
    if len(members) > 1:
        return [each for _, each in members]
    return [each._replace(fields=functools.partial(_beside, record, key, each)) for key, each in members]


def _search_members(record: dict[str, Any], line: int, depth: int) -> Members:
    named = next(iter(puzzle_names_in(record)), None)
    named = named or next((key for key in record if is_prompt(record[key])), None)
    entries = search(record[named], line, depth) if named else []
    if named and entries and not (isinstance(record[named], list) and _is_collection(named, entries)):
        own = _as_played(record, [(named, each._replace(is_record=True)) for each in entries])
        return own + _further_records(record, entries, line, depth)
    found = [
        (key, each._replace(is_record=True) if key == named else each)
        for key, value in record.items()
        for each in (entries if key == named else search(value, line, depth))
    ]
    found = without_asides(record, found)
    if not any(is_unfinished(each.value) for _, each in found):
        if named and (made := _from_id(record[named], found)):
            return [(named, Found(line, made, is_record=True))]
        sizes = (size_caged(value) for key, value in record.items() if "cage" in key.lower())
        if size := next(filter(None, sizes), 0):
            return [("", Found(line, plain_puzzle([0] * size * size), is_record=True))]
        if len(found) == 1 and (played := _as_played(record, found)) != found:
            return played
        if key := _unread_key(record, found, None if entries else named):
            return [(key, _unread_field(record, key, line))]
    found = with_saved_games(record, found)
    if len(found) > 9:  # a collection, not a record
        return [(key, each) for key, each in found if not _is_answer(key, each.value)] or found
    return _as_played(record, without_companions(record, found))


def _from_id(text: Any, found: Members) -> Value | None:
    """A database's key looks like a game ID too, so any grid beside it must be its solution."""
    made = puzzle_with_id(text) if isinstance(text, str) else None
    grids = (each.value for _, each in found)
    fits = all(
        isinstance(made, Puzzle) and isinstance(grid, Puzzle) and is_solution(grid, made) for grid in grids
    )
    return made if fits else None


def _further_records(record: dict[str, Any], entries: list[Found], line: int, depth: int) -> Members:
    """A record may hold others, such as the next puzzle. Its own, solved or on the way, is not one."""
    inner = (
        (key, value)
        for key, value in record.items()
        if isinstance(value, dict) and not any(name.search(key) for name in (REPLY, PROGRESS, HISTORY))
        if puzzle_names_in(value) and not puzzle_names_in([key])
    )
    return [
        (key, each)
        for key, value in inner
        for each in search(value, line, depth)
        if is_unfinished(each.value)
        if not any(extends(each.value, own.value) for own in entries)
    ]


def _is_collection(key: str, entries: list[Found]) -> bool:
    """Tell whether a list is one of puzzles, which others may stand beside, and not the only one's rows."""
    return len(entries) > 1 or key.lower().endswith("s")


def _unread_field(record: dict[str, Any], key: str, line: int) -> Found:
    line = next((v.line for v in (record[key], *record.values()) if isinstance(v, Text)), line)
    return Found(line, Unreadable("field", name=key, text=json.dumps(record[key])[:40]), is_record=True)


def _unread_key(record: dict[str, Any], found: Members, named: str | None) -> str | None:
    """Tell where the puzzle may be, in a record that has given no more than complete grids."""
    if named and record[named] != []:
        return named
    if not any(isinstance(each.value, Puzzle) for _, each in found):
        grids = (key for key in record if GRID_NAME.search(key) and _is_like_a_grid(record[key]))
        return None if found else next(grids, None)
    read = dict(found)
    others = (key for key in record if key not in read and not (ANSWER.search(key) or HISTORY.search(key)))
    return next((key for key in others if may_be_a_puzzle(flattened(record[key]))), None)


def _is_answer(key: str, value: Value) -> bool:
    return bool(ANSWER.match(key)) and isinstance(value, Puzzle) and "." not in value.givens


def _as_played(record: dict[str, Any], members: Members) -> Members:
    """Return a record's one grid, with any mask of its givens or later position that stands beside it."""
    if len(members) != 1 or isinstance(grid := members[0][1].value, Unreadable):
        return members
    ((key, found),) = members
    for name, value in record.items():
        if name != key and (puzzle := masked(grid, name, value)):
            return [(key, found._replace(value=puzzle))]
    later = [(name, each) for name in progress_keys(record) if name != key for each in search(record[name])]
    games = [(name, each) for name, each in later if isinstance(each.value, Puzzle)]
    return with_saved_games(record, [*members, *games])[:1] if games else members


def _beside(record: dict[str, Any], key: str, found: Found) -> Fields:
    return {name: _untracked(value) for name, value in record.items() if name != key} | dict(found.fields())


def _untracked(value: Any, depth: int = 0) -> Any:
    if depth > DEEPEST:
        return None
    if isinstance(value, dict):
        return {name: _untracked(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list):
        return [_untracked(item, depth + 1) for item in value]
    if isinstance(value, Digits) and len(value) < 20:
        return int(value)
    return str(value) if isinstance(value, str) else value


def _as_grid(items: list[Any], line: int) -> list[Found]:
    """Read a list of cells or of rows. Only one that may be a 9x9 is reported when it is damaged."""
    if not SIZES[0] <= len(items) <= SIZES[-1] ** 2:
        return []
    if value := _in_square(_unnested(items)):
        return [Found(line, value)]
    if flat := _row(items, line, NINE):
        if size_for(len(flat.cells)) and is_plausible(grid := grid_of(flat.cells)):
            return [Found(line, grid)]
        if len(flat.cells) >= 60 and len(items) <= LONGEST_GRID_LIST:
            return [read_flat_grid(flat)]
    if value := puzzle_in_objects(_unnested([_unwrapped(item, min(len(items), 9)) for item in items])):
        return [Found(line, value)]
    found = _in_rows(items, line) if len(items) <= LONGEST_GRID_LIST else []
    if found and isinstance(found[0].value, Puzzle):
        found[0] = found[0]._replace(line=line)
    return found


def _unnested(items: list[Any]) -> list[Any]:
    is_square = all(isinstance(row, list) and len(row) == len(items) for row in items)
    return [cell for row in items for cell in row] if is_square else items


def _in_square(items: list[Any]) -> Value | None:
    """Read an item for each cell, or a word for each row, in the symbols that a 9x9 of digits has not."""
    if len(items) in SIZES and all(isinstance(row, str) and len(row) == len(items) for row in items):
        return None if are_small_grids(items) else from_cells("".join(items))
    if not size_for(len(items)) or any(isinstance(cell, list | dict | bool) for cell in items):
        return None
    return from_cells([str(cell).strip() for cell in items])


def _in_rows(items: list[Any], line: int) -> list[Found]:
    """Read grids from their rows, beside which there may be a caption or two."""
    unwrapped = [_unwrapped(item, NINE.size) for item in items]
    rows = [row for item in unwrapped if (row := _row(item, line, NINE)) and len(row.cells) in SIZES]
    are_words = any(isinstance(item, str) for item in unwrapped) and sum(not row.fault(9) for row in rows) < 7
    found = [] if are_words or len(rows) < max(SIZES[0], len(items) - 2) else grids_of(rows)
    if any(isinstance(each.value, Puzzle) for each in found):
        return found
    for shape in _shapes_for(items):
        read = (_row(_unwrapped(item, shape.size), line, shape) for item in items)
        rows = [row for row in read if row and not row.fault(shape.size)]
        grids = grids_of(rows, shape) if len(rows) >= len(items) - 2 else []
        if grids and all(is_plausible(each.value) for each in grids):
            return grids
    return found


def _shapes_for(items: list[Any]) -> list[Shape]:
    """List the other shapes that some rows may have, going by their number and by the length of one."""
    row = _unwrapped(items[1], SIZES[0])
    if not isinstance(row, list | str) or len(row) > WIDEST:
        return []
    widths = {len(row), *(widths_of(row) if isinstance(row, str) else ())}
    sizes = (size for size in SIZES if size in widths and size <= len(items) and len(items) % size <= 2)
    return [Shape(size, has_letters=size > 9) for size in sizes if size != NINE.size]


def _unwrapped(item: Any, size: int) -> Any:
    """A row may be an object, with its number beside its cells."""
    if not isinstance(item, dict) or len(item) > 3:
        return item
    rows = [value for value in item.values() if isinstance(value, list | str) and size <= len(value) < 40]
    is_row = len(rows) == 1 and all(value is rows[0] or len(str(value)) < 9 for value in item.values())
    return rows[0] if is_row else item


def _row(items: Any, line: int, shape: Shape) -> GridRow | None:
    line = getattr(items, "line", line)
    if isinstance(items, str):
        is_spaced = shape != NINE and len(items) == shape.size
        row = parse_row(line, items.replace(" ", ".") if is_spaced else items, shape)
    elif isinstance(items, list) and len(items) <= SIZES[-1] ** 2:
        is_flat = not any(isinstance(item, list | dict) for item in items)
        row = row_of_items(line, list(map(str, items)), shape) if is_flat else None
    else:
        return None
    return row and replace(row, cells=[cell or "." for cell in row.cells], in_sheet=False)
