"""Layouts: how the rows of a table become lines of text."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import BinaryIO, ClassVar, Protocol, runtime_checkable

import numpy as np

from ..puzzles.puzzle import Puzzle, Status
from ..support.markup import guarded, printable
from .statuses import cause_in, is_filled, is_ok
from .table import MISSING, PLACE, PROVISIONAL, Row, Spelling, Table, Value


class Layout:
    has_columns: ClassVar[bool] = False  # so the input's own can be kept
    has_summary: ClassVar[bool] = False  # of all the rows, so it cannot be resumed
    hides_causes: ClassVar[bool] = False  # so bad entries are named on standard error

    def opening(self) -> bytes:
        return b""

    def rows(self, table: Table) -> bytes:
        raise NotImplementedError

    def closing(self) -> bytes:
        return b""


@runtime_checkable
class Packed(Protocol):
    """A packed layout's bytes are only a draft, from which `pack` makes the file."""

    def pack(self, draft: BinaryIO, stream: BinaryIO) -> None: ...


def as_plain(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))


def as_csv(value: Value | list[object]) -> str:
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return as_plain(value)
    value = guarded(value)
    return '"' + value.replace('"', '""') + '"' if re.search(r'[",\r\n]', value) else value


def csv_line(values: Iterable[Value]) -> str:
    return ",".join(map(as_csv, values))


def as_json(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Template(Layout):
    """A line is made of fixed text, given as `bytes`, and the values of columns, given by name."""

    pieces: Sequence[bytes | str]
    spell: Spelling = as_plain
    header: bytes = b""

    def opening(self) -> bytes:
        return self.header

    def rows(self, table: Table) -> bytes:
        """Lay every row out at one width, padded with NULs, and squeeze those out at the end."""
        parts = [
            piece if isinstance(piece, bytes) else table[piece].spelled(self.spell) for piece in self.pieces
        ]
        if any(not isinstance(part, bytes) and part.dtype == object for part in parts):
            columns = ([part] * len(table) if isinstance(part, bytes) else part.tolist() for part in parts)
            return b"".join(map(b"".join, zip(*columns, strict=True))).replace(b"\0", b"")
        rows = len(table)
        blank = b"".join(part if isinstance(part, bytes) else bytes(part.itemsize) for part in parts)
        text = bytearray(blank) * rows
        offset = 0
        for part in parts:
            if not isinstance(part, bytes) and rows:
                np.ndarray(rows, part.dtype, text, offset, (len(blank),))[:] = part
            offset += len(part) if isinstance(part, bytes) else part.itemsize
        if 0 in text:
            text = text.translate(None, b"\0")  # this frees the padded text before the copy is made
        return bytes(text)


class _Columns(Template):
    has_columns = True


def csv_layout(names: Sequence[str]) -> Template:
    pieces: list[bytes | str] = [piece for name in names for piece in (name, b",")]
    return _Columns([*pieces[:-1], b"\n"], as_csv, f"{csv_line(names)}\n".encode())


def jsonl_layout(names: Sequence[str], **groups: Sequence[str]) -> Template:
    """Lay each row out as a JSON object. Each group is a nested object with some of the columns."""
    pieces = _members(names)
    for group, members in groups.items():
        pieces += [f', "{group}": {{'.encode(), *_members(members), b"}"]
    return _Columns([b"{", *pieces, b"}\n"], as_json)


def _members(names: Sequence[str]) -> list[bytes | str]:
    pieces: list[bytes | str] = []
    for name in names:
        pieces += [b", ", f"{as_json(name)}: ".encode(), name]
    return pieces[1:]


class JsonList(Layout):
    """The file is one JSON list, with an object on each line."""

    has_columns = True

    def __init__(self, names: Sequence[str]) -> None:
        self._objects = jsonl_layout(names)

    def opening(self) -> bytes:
        return b"["

    def rows(self, table: Table) -> bytes:
        if not len(table):
            return b""
        separator = b"\n" if table[PLACE].codes[0] == 1 else b",\n"
        return separator + self._objects.rows(table)[:-1].replace(b"\n", b",\n")

    def closing(self) -> bytes:
        return b"\n]\n"


@dataclass(frozen=True)
class LineLayout(Template):
    """Each entry gets a line. One that has no result becomes a comment, which the reader skips."""

    remarks: str = "{line}  # {cause}"  # for a line that comes with a message
    only_bad: bool = False  # whether the message of an entry that is `ok` is left out

    def rows(self, table: Table) -> bytes:
        filled, remarked = is_filled(table), table["message"].codes != MISSING
        if self.only_bad:
            remarked &= ~is_ok(table)
        if not remarked.any():
            return self.lines(table)
        lines = np.empty(len(table), object)
        lines[filled] = self.lines(table.select(filled)).splitlines(keepends=True)
        told = Table({name: table[name] for name in ("line", "status", "message")}, 0).select(remarked)
        for place, row in zip(np.flatnonzero(remarked).tolist(), told.records(), strict=True):
            line = lines[place].decode()[:-1] if filled[place] else None
            text = (self.remarks if line else _COMMENT).format(
                line=line, number=row["line"], cause=_cause(row)
            )
            lines[place] = f"{text}\n".encode()
        return b"".join(lines)

    def lines(self, table: Table) -> bytes:
        """Return the lines for rows that all have their results."""
        return super().rows(table)


_COMMENT = "# line {number}: {cause}"
ABOVE, UNSAID = _COMMENT + "\n{line}", "{line}"  # other places for remarks


def comment_on(row: Row) -> str:
    """Return the line that gives an entry's message, if it has one. The reader skips it."""
    return _COMMENT.format(number=row["line"], cause=_cause(row)) + "\n" if row["message"] else ""


def _cause(row: Row) -> str:
    return printable(cause_in(row))


@dataclass(frozen=True)
class Prose(Layout):
    """Each row becomes some lines of text, which a function makes from the row and its puzzle."""

    describe: Callable[[Row, Puzzle | None], str]

    def rows(self, table: Table) -> bytes:
        return "".join(map(self.describe, table.records(), table.puzzles())).encode(errors="backslashreplace")


def drawn_layout(draw: Callable[[Row, Puzzle], str]) -> Prose:
    """Return a drawing for each row that has its results, and an empty line after it."""

    def describe(row: Row, puzzle: Puzzle | None) -> str:
        if puzzle and row[PROVISIONAL]:  # the reader takes this comment back
            return f"# {_cause(row)}\n{draw(row, puzzle)}\n\n"
        if puzzle and row["status"] == Status.OK:
            return f"{comment_on(row)}{draw(row, puzzle)}\n\n"
        return f"{comment_on(row)}\n"

    return Prose(describe)
