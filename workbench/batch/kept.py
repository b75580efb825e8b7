"""Carrying the input's own columns, such as ids and labels, into the results."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..formats import Sources
from ..formats.headers import distinct
from ..support.errors import WorkbenchError
from ..support.progress import note
from .layouts import as_json
from .table import Column, Spelling, Table, arrow_texts

PREFIX = "input_"
MOST_COLUMNS = 1000
WIDEST_PADDED = 1000  # bytes; one long note must not make every row as wide

_TYPES = {type(None): pa.null(), bool: pa.bool_(), int: pa.int64(), float: pa.float64()}


class KeptColumns:
    """These are the columns that any source has. The sources must have been opened with `keep_fields`.

    They are read through once, as the names and types have to be known before the first row.
    """

    def __init__(self, sources: Sources, reserved: Iterable[str]) -> None:
        sources.copy_pipes()
        self._types: dict[str, Any] = {}
        for batch in sources:
            for name, kind in _types_in(batch.fields):
                self._types[name] = _common_type(self._types.get(name, kind), kind)
            if len(self._types) > MOST_COLUMNS:
                raise WorkbenchError(f"{batch.source}: more than {MOST_COLUMNS:,} columns cannot be kept")
        # Databases and spreadsheets take Level and level for one name.
        ours = {name.lower() for name in reserved}
        clashing = [name for name in self._types if name.lower() in ours]
        others = [name for name in self._types if name not in clashing]
        new_names = distinct([*others, *(PREFIX + name for name in clashing)])[len(others) :]
        self.renamed = dict(zip(clashing, new_names, strict=True))
        self.names = [self.renamed.get(name, name) for name in self._types]

    def tell_of_renamed(self) -> None:
        if self.renamed:
            changes = ", ".join(f"{name} as {new_name}" for name, new_name in self.renamed.items())
            note(f"names that the results use are changed: keeping {changes}")

    def beside(self, table: Table) -> Table:
        return table.adding(self._columns(table.batch.fields, table.places))

    def _columns(self, fields: Any, rows: NDArray[Any]) -> dict[str, Column]:
        columns: dict[str, Column] = {}
        for (name, kind), new_name in zip(self._types.items(), self.names, strict=True):
            if isinstance(fields, list):
                values = [fields[row].get(name) for row in rows.tolist()]
            else:
                values = fields[name].take(rows) if name in fields.schema.names else [None] * len(rows)
            columns[new_name] = _Kept(np.arange(len(rows)), values, kind)
        return columns


@dataclass(frozen=True)
class _Kept(Column):
    """Each row is an index into `items`: a list of JSON's values, or an Arrow array."""

    items: Any = None
    kind: Any = None  # the Arrow type of the whole column

    def holding(self, values: Sequence[Any]) -> Self:
        return replace(self, codes=np.arange(len(values)), items=list(values))

    def values(self) -> list[Any]:
        if isinstance(self.items, list):
            return [_plain(self.items[code]) for code in self.codes.tolist()]
        items = self.items.take(self.codes)
        if items.type == pa.float32():  # or 0.1 becomes 0.10000000149
            items = items.cast(pa.string()).cast(pa.float64())
        return [_plain(item) for item in items.to_pylist()]

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        values = self.values()
        if spell is not as_json:
            values = [_as_text(value) if isinstance(value, str | list | dict) else value for value in values]
        elif self.kind == pa.string():
            values = [value if isinstance(value, list | dict) else _as_text(value) for value in values]
        texts = [spell(value).encode(errors="backslashreplace") for value in values]
        return np.array(texts, np.bytes_ if max(map(len, texts), default=0) <= WIDEST_PADDED else object)

    def arrow(self) -> Any:
        if not isinstance(self.items, list) and self.items.type == self.kind:
            return self.items.take(self.codes)
        if self.kind == pa.string():
            return arrow_texts(map(_as_text, self.values()))
        if self.kind == pa.float64():
            return pa.array([value if value is None else float(value) for value in self.values()], self.kind)
        if isinstance(self.items, list) or self.items.type == pa.null():
            return pa.array(self.values(), self.kind)
        return self.items.take(self.codes).cast(self.kind)


def _types_in(fields: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(fields, list):
        for field in fields.schema:
            kind = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
            yield field.name, pa.string() if kind == pa.large_string() else kind
        return
    for name, kind in {(name, type(value)): None for row in fields for name, value in row.items()}:
        yield name, _TYPES.get(kind, pa.string())


def _common_type(one: Any, other: Any) -> Any:
    if one == other or pa.null() in (one, other):
        return other if one == pa.null() else one
    if all(pa.types.is_integer(kind) and kind != pa.uint64() for kind in (one, other)):
        return pa.int64()
    numeric = all(pa.types.is_signed_integer(kind) or pa.types.is_floating(kind) for kind in (one, other))
    return pa.float64() if numeric else pa.string()


def _plain(value: Any) -> Any:
    """Return a value in the terms that JSON has."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, dict):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def _as_text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
