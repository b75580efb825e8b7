"""`wb dedupe`: finding the puzzles that repeat earlier ones, in any disguise."""

import contextlib
import hashlib
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Unpack

import numpy as np

from ...batch.checkpoints import Tally
from ...batch.driver import counting_off, tables_of
from ...batch.jobs import LEADING
from ...batch.kit import Kit
from ...batch.layouts import Layout, LineLayout, csv_layout, drawn_layout
from ...batch.runs import Run
from ...batch.statuses import complaint_of, is_filled, is_ok, is_understood
from ...batch.table import MISSING, PLACE, Column, Flags, Grids, Labels, Numbers, Row, Table
from ...formats import Batch, Reading, Source, Sources
from ...formats.writers import as_grid
from ...puzzles.puzzle import Puzzle
from ...support.errors import WorkbenchError
from ...support.files import open_output
from ...support.markup import printable
from ...support.phrasing import counted
from ...support.progress import note
from .canon import Canon

if TYPE_CHECKING:
    import pandas as pd

MATCH_COLUMNS = ("same_as_source", "same_as_line", "leak")
DROPPED_COLUMNS = ("source", "line", "puzzle", *MATCH_COLUMNS)
_DROPPED = "dropped {source}, line {line}: the same as {same_as_source}, line {same_as_line}"
_FIRST = (None, MISSING, MISSING)


@dataclass(frozen=True)
class Identify(Canon):
    """This job gives each puzzle an identity, unless some rules were not read: it may differ in those."""

    against: tuple[str, ...] = ()  # the names of the held-out sources
    held_out: tuple[Path, ...] = ()  # and their files

    name = "dedupe"

    @property
    def results(self) -> dict[str, Column]:
        return {"canonical": Grids(), "identity": Grids()}

    @property
    def columns(self) -> list[str]:
        return [*LEADING, "canonical", "message"]

    @property
    def options(self) -> dict[str, object]:
        return {"--against": list(self.against)}

    @property
    def files(self) -> list[Path]:
        return list(self.held_out)

    @property
    def reserved(self) -> set[str]:
        return {*super().reserved, "kept", *MATCH_COLUMNS}

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        row = super().row(puzzle, kit)
        return row | {"identity": identity_of(row["canonical"]) if is_understood(puzzle, kit, row) else None}

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        table = super().bulk(batch, kit)
        return table.adding({"identity": table["canonical"]})

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        if format_ == "text":
            return drawn_layout(lambda _, puzzle: as_grid(puzzle))
        return LineLayout(["puzzle", b"\n"]) if format_ == "line" else super().layout(format_, columns)


def identity_of(form: str) -> str:
    """Return what a canonical form is remembered by: itself or, if it is long, its digest."""
    return form if len(form) <= 81 else hashlib.sha256(form.encode()).hexdigest()


class Deduplication(Run):
    """This run remembers where it first met each puzzle, in any disguise. It keeps no held-out one."""

    def __init__(self, sources: Sources, held_out: Sources, jobs: int | None, cluster: str | None) -> None:
        super().__init__(Identify(tuple(held_out.names), tuple(held_out.files)), sources, jobs, cluster)
        self._held_out, self._first = held_out, dict[bytes, tuple[str, int, bool]]()
        self._dropped: BinaryIO | None = None
        self._totals = Counter[str]()

    def tables(self, batches: Iterable[Batch] | None = None) -> Generator[Table]:
        """Yield the rows with `kept`, and with the columns that name an earlier match."""
        held_out = tables_of(self.job, self._held_out, self._jobs, self._cluster)
        with contextlib.closing(counting_off(held_out, lambda: self._held_out.expected_rows)) as tables:
            for table in tables:
                for row in table.select(~is_ok(table)).records():  # it could hide a leak
                    raise WorkbenchError(f"cannot compare against {complaint_of(row)}")
                self._meet(table, is_held_out=True)
        with contextlib.closing(super().tables(batches)) as tables:
            yield from map(self._meet, tables)

    def tables_after(self, entries: int) -> Generator[Table]:
        """Yield the rows still to be written. Earlier ones are met again, as these may repeat them."""
        with contextlib.closing(self.tables()) as tables:
            for table in map(self._without_repeats, tables):
                if (new := table.batch.first + table.entries - entries) > 0:
                    yield replace(table.select(table[PLACE].codes > entries), entries=min(new, table.entries))

    def write_distinct(
        self, output: Path | None, format_: str, dropped: Path | None, *, resume: bool
    ) -> Tally:
        """Write the first of each class, and list the others in the file `dropped` or else in notes."""
        if dropped and output and dropped.resolve() == output.resolve():
            raise WorkbenchError(f"{dropped} is also the output; give --dropped another file")
        self._held_out.noting_skipped()
        with open_output(dropped) if dropped else contextlib.nullcontext() as self._dropped:
            if self._dropped:
                self._dropped.write(csv_layout(DROPPED_COLUMNS).opening())
            tally = self.write(output, format_, resume=resume)
        kept, repeats, leaks = (self._totals[name] for name in ("kept", "repeats", "leaks"))
        summary = f"kept {kept:,} of {self._totals.total():,}; dropped {counted(repeats, 'duplicate')}"
        note(f"{summary} and {counted(leaks, 'leak')}" if self._held_out.names else summary)
        return tally

    def _meet(self, table: Table, *, is_held_out: bool = False) -> Table:
        source = printable(table.batch.source)
        matches: list[tuple[str | None, int, int]] = []
        for identity, line in zip(
            table["identity"].codes.tolist(), table["line"].codes.tolist(), strict=True
        ):
            place = (source, line, is_held_out)
            first = self._first.setdefault(identity, place) if identity else place
            matches.append(_FIRST if first is place else first)
        sources, lines, leaks = zip(*matches, strict=True)
        columns = {
            "kept": Flags(np.where(is_filled(table), np.array(lines) == MISSING, MISSING)),
            "same_as_source": Labels().holding(sources),
            "same_as_line": Numbers(np.array(lines)),
            "leak": Flags(np.array(leaks, np.int8)),
        }
        return table.adding(columns)

    def _without_repeats(self, table: Table) -> Table:
        kept, leak = table["kept"].codes, table["leak"].codes
        self._totals.update(
            kept=int((kept == 1).sum()), repeats=int((leak == 0).sum()), leaks=int((leak == 1).sum())
        )
        dropped = table.select(kept == 0)
        if self._dropped:
            self._dropped.write(csv_layout(DROPPED_COLUMNS).rows(dropped))
        else:
            for row in dropped.records():
                note(_DROPPED.format_map(row))
        return table.select(kept != 0)


def dedupe(
    sources: Source | Iterable[Source],
    *,
    against: Source | Iterable[Source] = (),
    keep_columns: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Return a row for each entry. `kept` marks the first of each class that `against` does not have.

    The others name their match in `same_as_source` and `same_as_line`, and `leak` says whether it
    lies in `against`. Raises `WorkbenchError` for a bad entry there, as it could hide a leak.

    >>> frame = dedupe(["1" + "." * 80, "." * 80 + "9", "12" + "." * 79])
    >>> frame["kept"].tolist(), frame["same_as_line"].tolist()
    ([True, False, True], [<NA>, 1, <NA>])
    """
    opened = Sources(sources, keep_fields=keep_columns, **reading)
    return Deduplication(opened, Sources(against, **reading), jobs, cluster).frame("kept", *MATCH_COLUMNS)
