"""Which column of a table holds its puzzles, and what the other columns hold."""

import functools
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import size_for
from ..puzzles.game_ids import is_game_id
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle
from ..support.markup import unguarded
from .entries import Value, is_unfinished
from .fields import UNCOMPUTED, WIDEST_SHEET, may_be_a_puzzle, puzzle_of, puzzle_with_id, spaced_puzzle
from .grid_rows import sign_of
from .prompts import is_prompt
from .side_fields import beside, columns_tell_rules
from .text import plain
from .texts import puzzle_in_text
from .unread_rules import may_tell_rules
from .variants.plain import is_like_a_label, is_plausible

PUZZLE_NAMES = {"puzzle", "puzzles", "quiz", "quizzes", "question", "initial_board", "initial board"}
SAMPLE_ROWS = 200
LINE_BREAK = "\v"  # within a sheet's cell, as a row must stay one line

_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,20})?")


@dataclass(frozen=True)
class Header:
    """This says how to read the rows of a table."""

    names: list[str]
    columns: list[int]  # those that could be the puzzles; more than one is an error
    holds_ids: bool = False
    span: int = 1  # more if each cell of the puzzle has a column
    is_padded: bool = False  # spaces around its cells are there for the eye
    tells_rules: bool = False  # its other columns may say that a row is a variant

    @property
    def ambiguity(self) -> Unreadable | None:
        names = " and ".join(map(self._title, self.columns))
        return Unreadable("columns", names=names) if self.columns[1:] else None

    def text(self, record: Sequence[str]) -> str:
        cells = record[self.columns[0] : self.columns[0] + self.span]
        if self.span > 1:
            return ",".join(map(_one_cell, cells))
        text = "".join(cells)
        has_blanks = text.strip() if len(text) == 81 else spaced_puzzle(text)  # its spaces may be those
        return text if has_blanks else text.strip()

    def value(self, text: str) -> Value | None:
        if self.span > 1:
            return _from_cells(text.split(","), self.span)
        return puzzle_with_id(text) if self.holds_ids else puzzle_in_text(text)

    def checked(self, value: Value, record: Sequence[str]) -> Value:
        """Return a row's puzzle, with any rules that its other cells tell of."""
        is_suspect = self.tells_rules or may_tell_rules(
            "\t".join(record[at] for at in self.others if at < len(record)), self.names
        )
        return beside(value, self.fields(record)) if is_suspect else value

    def fault(self, text: str) -> Unreadable:
        key = "column-empty" if not text else "column-no-id" if self.holds_ids else "column-no-puzzle"
        return Unreadable(key, name=self._title(self.columns[0]), text=text[:40])

    @functools.cached_property
    def others(self) -> dict[int, str]:
        """Return the other columns by their place, each with a name of its own."""
        puzzle = () if self.holds_ids else range(self.columns[0], self.columns[0] + self.span)
        names = distinct(name or _unnamed(place) for place, name in enumerate(self.names))
        return {place: name for place, name in enumerate(names) if place not in puzzle}

    def fields(self, record: Sequence[str]) -> dict[str, Any]:
        """Return the values beside the puzzle, those that the header has no name for included."""
        fields, names = {}, self.names
        for place, text in enumerate(map(str.strip, record) if self.is_padded else record):
            name = self.others.get(place) if place < len(names) else _unnamed(place)
            if name and (text or (place < len(names) and names[place])):  # else a margin
                fields[name] = typed(text)
        return fields

    def _title(self, column: int) -> str:
        return self.names[column] or f"number {column + 1}"


def puzzle_names_in(names: Iterable[str]) -> list[str]:
    """List the names that are meant for puzzles. A question may be only words, so it comes last."""
    plainly = {name: plain(name).strip().lower() for name in names}
    named = (name for name in plainly if plainly[name] in PUZZLE_NAMES)
    return sorted(named, key=lambda name: plainly[name] == "question")


def columns_named(names: Sequence[str], first: Iterable[object] = ()) -> list[int]:
    """List the columns that are named for puzzles, and then those with a prompt in the first row."""
    named = list(map(names.index, puzzle_names_in(names)))
    return named + [index for index, value in enumerate(first) if is_prompt(value)]


def header_for(names: list[str], sample: list[list[str]], *, by_name_only: bool = False) -> Header | None:
    """Tell how to read a table, judged by its first rows. None if it holds no puzzles."""
    if (header := _puzzle_columns(names, sample, by_name_only)) is None:
        return None
    return replace(header, tells_rules=columns_tell_rules(names, map(header.fields, sample)))


def _puzzle_columns(names: list[str], sample: list[list[str]], by_name_only: bool) -> Header | None:
    values: dict[int, list[Value]] = {}
    for record in sample:
        for index, text in enumerate(record[: len(names)]):
            if len(text) > 4 and (value := puzzle_in_text(text)):
                values.setdefault(index, []).append(value)
    named = columns_named(names, sample[0][: len(names)] if sample else ())
    if chosen := [index for index in named if index in values]:
        return Header(names, chosen[:1])
    if values:
        return None if by_name_only else Header(names, _likeliest(values, sample, named, len(names)))
    if cells := _cell_columns(names, sample):
        return Header(names, [cells.start], span=len(cells))
    for index in named + [index for index, name in enumerate(names) if name.strip().lower() == "id"]:
        if any(is_game_id(text) for record in sample for text in record[index : index + 1]):
            return Header(names, [index], holds_ids=True)
    return None


def _likeliest(
    values: dict[int, list[Value]], sample: list[list[str]], named: list[int], width: int
) -> list[int]:
    """Choose among the columns that gave values, though none is named for puzzles."""
    values = {index: found for index, found in values.items() if not _are_labels(found)} or values
    if unfinished := [index for index in sorted(values) if any(map(is_unfinished, values[index]))]:
        return unfinished
    broken = [index for index in sorted(values) if all(isinstance(v, Unreadable) for v in values[index])]
    unread = [  # or else their solutions would be read in their place
        index
        for record in sample
        for index, text in enumerate(record[:width])
        if index not in values and (may_be_a_puzzle(text) or (index in named and len(text) >= FEWEST_CLUES))
    ]
    return (broken or unread or sorted(values))[:1]


def _are_labels(values: list[Value]) -> bool:
    puzzles = [value for value in values if isinstance(value, Puzzle)]
    return bool(puzzles) and all(map(is_like_a_label, puzzles))


def _cell_columns(names: list[str], sample: list[list[str]]) -> range | None:
    """Find a column for each cell, with names that differ only by their numbers, such as r1c1 to r9c9."""
    first = 0
    for _, alike in itertools.groupby(re.sub(r"^[A-Pa-p](?=\d+$)|\d+", "", name) for name in names):
        width = len(list(alike))
        if size_for(width - 1) and not names[first]:  # pandas' index, before columns that are just numbers
            first, width = first + 1, width - 1
        if size_for(width) and sample:
            grids = [_from_cells(list(map(_one_cell, row[first : first + width])), width) for row in sample]
            fit = [isinstance(grid, Puzzle) if width == 81 else is_plausible(grid) for grid in grids]
            if any(fit) if width > WIDEST_SHEET else all(fit):  # a few columns may also be those of one grid
                return range(first, first + width)
        first += width
    return None


def _one_cell(text: str) -> str:
    sign = sign_of(plain(text))
    return text.strip() if sign is None else sign or "."


def _from_cells(cells: list[str], count: int) -> Value:
    if len(cells) != count:
        return Unreadable("cells", count=len(cells), wanted=count)
    for index, cell in enumerate(cells):
        if count <= 81 and not sign_of(cell):
            return Unreadable("item", item=cell[:40], cell=index + 1)
    return puzzle_of(cells)


def typed(text: str) -> str | int | float | None:
    """Return a cell as a number, if that would be written the same way again.

    >>> [typed(text) for text in ("7", "-2.5", "007", "1.10", "")]
    [7, -2.5, '007', '1.10', None]
    """
    if match := _NUMBER.fullmatch(text):
        number = float(text) if match[1] else int(text)
        return number if str(number) == text else text
    return None if text in ("", UNCOMPUTED) else unguarded(text).replace(LINE_BREAK, "\n")


def distinct(names: Iterable[str]) -> list[str]:
    """Return the names with a number after each repeat.

    >>> distinct(["note", "id", "note"])
    ['note', 'id', 'note_2']
    """
    taken: dict[str, None] = {}
    for name in names:
        numbered = (f"{name}_{number}" for number in itertools.count(2))
        taken[next(each for each in itertools.chain([name], numbered) if each not in taken)] = None
    return list(taken)


def _unnamed(place: int) -> str:
    return f"column_{place + 1}"


def cell_text(value: object) -> str:
    """Return a value as a text table would have it. A puzzle may be a list of cells, or of rows."""
    if isinstance(value, list):
        return ",".join([cell_text(item) or "0" for item in value])
    if isinstance(value, bytes):
        return (
            cell_text(list(value)) if len(value) == 81 and max(value) <= 9 else value.decode(errors="replace")
        )
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
