"""A job: what a command works out for each puzzle, whatever its rules."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from strategies.sieve import BATCH_ROWS, SLICE_MILLISECONDS

from ..formats import Batch
from ..formats.entries import Found
from ..formats.sources import ARGUMENT
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import WorkbenchError
from ..support.markup import printable
from .checkpoints import Plan
from .kit import Kit
from .layouts import JsonList, Layout, csv_layout, jsonl_layout
from .statuses import VERDICT
from .table import PLACE, Column, Grids, Labels, Numbers, Row, Table

LEADING = ("source", "line", "puzzle", "status")  # the columns with which results begin
TABLE_FORMATS = {"csv": csv_layout, "json": JsonList, "jsonl": jsonl_layout}
FEW_ROWS = 16  # in a batch of slow work, as whole ones would hold back the first results for minutes


class Job:
    """A subclass is a frozen dataclass of options, with `results`, `columns` and `row`.

    It may add `bulk`, a fast path that gives the same rows for plain 9x9 puzzles. Threads, order, time
    slices, cancelling, checkpoints and clusters are the driver's business.
    """

    name: ClassVar[str] = ""  # of its command
    bulk_reads_marks: ClassVar[bool] = False  # so it takes every standard puzzle, and not just 81 givens
    reads_fields: ClassVar[bool] = False  # the input's other columns

    @property
    def results(self) -> dict[str, Column]:
        """Return the type of each value that a row may have, beside its verdict."""
        return {}

    @property
    def columns(self) -> list[str]:
        """Return the columns that users see, in order."""
        return [*LEADING, *self.results, "message"]

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        """Return a puzzle's verdict and results."""
        raise NotImplementedError

    def bulk(self, batch: Batch, kit: Kit) -> Table | None:
        """Give the first rows of a batch at once, or None.

        Those that it does not `take` may hold anything.
        """
        return None

    def takes(self, puzzle: Puzzle) -> bool:
        """Tell whether `bulk` also serves a puzzle that is more than 81 givens."""
        return self.bulk_reads_marks and puzzle.is_standard

    def prepare(self) -> None:
        """Compile what the work needs side by side, before threads and clocks start."""

    @property
    def batch_rows(self) -> int:
        return FEW_ROWS if type(self).bulk is Job.bulk else BATCH_ROWS

    @property
    def needs_process(self) -> bool:
        """Tell whether its work holds the GIL, so that threads alone would take turns."""
        return False

    @property
    def options(self) -> dict[str, object]:
        """These options decide its results, and are spelled as on a command line."""
        return {}

    @property
    def files(self) -> list[Path]:
        """Return the files that its results depend on, apart from the sources and the ladder."""
        return []

    @property
    def reserved(self) -> set[str]:
        """Return the names that the input's own columns must not take."""
        return {*self.columns, *self.results}

    @property
    def provenance(self) -> dict[str, Any]:
        """Return what a Parquet file and a checkpoint record of it, beside its command."""
        return {}

    def resuming(self, plan: Plan) -> Self:
        """Return the job whose rows fit an unfinished file, which an earlier release may have begun."""
        return self

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        if format_ not in TABLE_FORMATS:
            raise WorkbenchError(f"wb {self.name} has no format {format_!r}")
        return TABLE_FORMATS[format_](columns)

    @property
    def no_rows(self) -> Table:
        return self.table(Batch(""), Kit())

    def record(self, puzzle: Puzzle, kit: Kit) -> Row:
        """Return the row that a table would have for one puzzle, with every column."""
        return next(self.table(Batch(ARGUMENT).holding(Found(1, puzzle)), kit).records())

    def table(self, batch: Batch, kit: Kit) -> Table:
        """Return the rows for as many entries as a slice of time allows, and for at least one."""
        deadline = time.monotonic() + SLICE_MILLISECONDS / 1000
        others = [
            row for row, each in batch.unusual.items() if not (isinstance(each, Puzzle) and self.takes(each))
        ]
        bulk = self.bulk(batch, kit) if len(others) < len(batch) else None
        done, rows = len(batch) if bulk is None else len(bulk), {}
        for row in range(done) if bulk is None else [row for row in sorted(others) if row < done]:
            entry = batch.entry(row)
            if entry.puzzle is None:
                rows[row] = {"status": Status.UNREADABLE, "message": entry.message}
                continue
            rows[row] = self.row(entry.puzzle, kit)
            if time.monotonic() > deadline:
                done = row + 1
                break
        kinds, batch = VERDICT | self.results, batch.part(0, done)
        given = {} if bulk is None else bulk.select(np.arange(len(bulk)) < done).columns
        columns = {name: given.get(name) or kind.blank(done) for name, kind in kinds.items()}
        return Table(_origins(batch) | columns, done, batch).overlaid(rows, whole=given.keys() & kinds)


def table_layout(format_: str, columns: Sequence[str], provenance: dict[str, Any]) -> Layout:
    """Return one of `TABLE_FORMATS`, or Parquet or .npz, which also record how they were made."""
    if format_ in TABLE_FORMATS:
        return TABLE_FORMATS[format_](columns)
    from .npz_layout import NpzLayout
    from .parquet_layout import ParquetLayout

    return (NpzLayout if format_ == "npz" else ParquetLayout)(columns, provenance)


def _origins(batch: Batch) -> dict[str, Column]:
    puzzles: Column = Grids(np.frombuffer(batch.givens, "S81"))
    if batch.unusual:
        lines = [str(each) if isinstance(each, Puzzle) else None for each in batch.unusual.values()]
        puzzles = puzzles.overlaid(np.fromiter(batch.unusual, np.intp), lines)
    return {
        "source": Labels(np.zeros(len(batch), np.intp), [printable(batch.source)]),
        "line": Numbers(np.array(batch.lines, np.int64)),
        "puzzle": puzzles,
        PLACE: Numbers(np.arange(len(batch)) + batch.first + 1),
    }
