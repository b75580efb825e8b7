"""Layouts: how the rows of a table become lines of text."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO, Protocol, cast, runtime_checkable

import numpy as np

from ..markup import printable
from .table import Labels, Spelling, Table, Value
from .verdicts import is_ok


class Layout:
    def opening(self) -> bytes:
        return b""

    def rows(self, table: Table) -> bytes:
        raise NotImplementedError

    def closing(self) -> bytes:
        return b""


@runtime_checkable
class Packed(Protocol):
    """A layout whose bytes are only a draft of the file."""

    def pack(self, draft: BinaryIO, stream: BinaryIO) -> None: ...


def as_plain(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))


def as_csv(value: Value) -> str:
    if not isinstance(value, str):
        return as_plain(value)
    if re.match(r"\s*[=+@-].|[\t\r]", value, re.DOTALL):
        value = f"'{value}"  # or a spreadsheet would run it as a formula
    return '"' + value.replace('"', '""') + '"' if re.search(r'[",\r\n]', value) else value


def csv_line(values: Iterable[Value]) -> str:
    return ",".join(map(as_csv, values))


def as_json(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Template(Layout):
    """Lines made of fixed text (`bytes`) and the values of columns (their names)."""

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
        return bytes(text.translate(None, b"\0") if 0 in text else text)


def csv_layout(names: Sequence[str]) -> Template:
    pieces: list[bytes | str] = [piece for name in names for piece in (name, b",")]
    return Template([*pieces[:-1], b"\n"], as_csv, f"{csv_line(names)}\n".encode())


def jsonl_layout(names: Sequence[str], **groups: Sequence[str]) -> Template:
    """An object a line. Each group is a nested object with some of the columns."""
    pieces = _members(names)
    for group, members in groups.items():
        pieces += [f', "{group}": {{'.encode(), *_members(members), b"}"]
    return Template([b"{", *pieces, b"}\n"], as_json)


def _members(names: Sequence[str]) -> list[bytes | str]:
    keys = [f"{', ' * (index > 0)}{as_json(name)}: ".encode() for index, name in enumerate(names)]
    return [piece for key, name in zip(keys, names, strict=True) for piece in (key, name)]


class JsonList(Layout):
    """One document: a list with an object a line."""

    def __init__(self, names: Sequence[str]) -> None:
        self._objects = jsonl_layout(names)
        self._separator = b"\n"

    def opening(self) -> bytes:
        return b"["

    def rows(self, table: Table) -> bytes:
        if not len(table):
            return b""
        text = self._separator + self._objects.rows(table)[:-1].replace(b"\n", b",\n")
        self._separator = b",\n"
        return text

    def closing(self) -> bytes:
        return b"\n]\n"


class LineLayout(Template):
    """A line an entry. One that is not `ok` becomes a comment, which the reader skips."""

    def rows(self, table: Table) -> bytes:
        good = is_ok(table)
        if good.all():
            return super().rows(table)
        lines = np.empty(len(table), object)
        lines[good] = super().rows(table.select(good)).splitlines(keepends=True)
        lines[~good] = _COMMENT.rows(table.select(~good)).splitlines(keepends=True)
        return b"".join(lines)


_COMMENT = Template([b"# line ", "line", b": ", "message", b"\n"])


class RemarkedLines(LineLayout):
    """A column's value a line, with the message of an entry that is `ok` as a comment beside it."""

    def __init__(self, column: str) -> None:
        super().__init__([column, "remark", b"\n"])

    def rows(self, table: Table) -> bytes:
        messages = cast("Labels", table["message"])
        remarks = replace(messages, labels=[f"  # {message}" for message in messages.labels])
        return super().rows(replace(table, columns=table.columns | {"remark": remarks}))
