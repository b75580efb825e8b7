"""Batches for work that is done in Python, one entry at a time."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from strategies.sieve import SLICE_MILLISECONDS

from ..formats import Batch, Entry
from .layouts import Layout
from .table import Column, Labels, Spelling, Table
from .verdicts import STATUSES, origin_columns

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]

SMALL_BATCH_ROWS = 16
_PANDAS_TYPES: dict[type, Any] = {bool: "boolean", int: "Int64", float: float, str: "string", object: object}


@dataclass(frozen=True)
class Values(Column):
    """A Python value a row: a number or a word, say, or a list for JSON."""

    kind: type = object  # bool, int, float or str, if every value but None is one

    @classmethod
    def of(cls, values: Sequence[Any], kind: type = object) -> Self:
        return cls(np.fromiter(values, object, len(values)), kind)

    def value_of(self, code: Any) -> Any:
        return code

    def values(self) -> list[Any]:
        return list(self.codes.tolist())

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        return np.array([spell(value).encode(errors="backslashreplace") for value in self.codes], np.bytes_)

    def series(self) -> "pd.Series[Any]":
        import pandas as pd

        return pd.Series(self.codes, dtype=object).astype(_PANDAS_TYPES[self.kind])

    def arrow(self) -> Any:
        import pyarrow as pa

        kind = {bool: pa.bool_(), int: pa.int64(), float: pa.float64()}.get(self.kind)
        return pa.array(self.values(), kind) if kind else super().arrow()


@dataclass(frozen=True)
class Prose(Layout):
    """A layout with some lines of text for each row."""

    describe: Callable[[Row], str]

    def rows(self, table: Table) -> bytes:
        return "".join(map(self.describe, table.records())).encode(errors="backslashreplace")


def in_small_batches(batches: Iterable[Batch], rows: int = SMALL_BATCH_ROWS) -> Iterator[Batch]:
    """With milliseconds a row, whole batches would hold back the first results for minutes."""
    for batch in batches:
        for start in range(0, len(batch), rows):
            yield batch.part(start, start + rows)


def within_slice(batch: Batch) -> Iterator[Entry]:
    """The first entries, until the caller has spent a slice of time on them."""
    deadline = time.monotonic() + SLICE_MILLISECONDS / 1000
    for entry in batch:
        yield entry
        if time.monotonic() > deadline:
            return


def table_of(batch: Batch, rows: Sequence[Row], names: Iterable[str], **kinds: type) -> Table:
    """The results for the first entries of a batch. Each row has a status, and some of the columns."""
    columns: dict[str, Column] = {
        name: Values.of([row.get(name) for row in rows], kinds.get(name, object)) for name in names
    }
    columns |= origin_columns(batch.part(0, len(rows)))
    columns["status"] = Labels(np.array([STATUSES.index(row["status"]) for row in rows]), STATUSES)
    return Table(columns, len(rows))
