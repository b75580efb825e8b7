"""Finding the puzzles that repeat earlier ones, in any disguise."""

import contextlib
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Unpack

import numpy as np

from ..batch.checkpoints import Tally
from ..batch.delivery import deliver
from ..batch.layouts import csv_layout
from ..batch.pool import work_through
from ..batch.puzzle_layouts import grid_layout
from ..batch.results import Results
from ..batch.table import MISSING, Flags, Grids, Labels, Numbers, Table
from ..batch.verdicts import OK, STATUSES, is_ok
from ..errors import WorkbenchError
from ..files import open_output
from ..formats import Batch, Reading, Source, Sources
from ..phrasing import counted
from ..progress import Progress, note
from ..puzzle import About, Puzzle
from .forms import COLUMNS as CANON_COLUMNS, Canonicaliser, canon_batches

if TYPE_CHECKING:
    import pandas as pd

MATCH_COLUMNS = ("same_as_source", "same_as_line", "leak")
COLUMNS = (*CANON_COLUMNS, "kept", *MATCH_COLUMNS)

DROPPED_COLUMNS = ("source", "line", "puzzle", *MATCH_COLUMNS)
_DROPPED = "dropped {source}, line {line}: the same as {same_as_source}, line {same_as_line}"
_UNORDERED = {"Cage", "Sum", "AllDifferent", "Renban", "WhiteDot", "BlackDot", "X", "V"}
_FIRST = (None, MISSING, MISSING)


def _identified(batches: Iterable[Batch], jobs: int | None) -> Iterator[Table]:
    canon_batches((), jobs)  # loads the kernel
    return work_through(batches, _Identifier, jobs)


class _Identifier(Canonicaliser):
    """Adds `identity`: the canonical form or, for a variant, a digest that only its exact repeats share."""

    def work(self, batch: Batch) -> tuple[Table, int]:
        table, done = super().work(batch)
        identities, statuses = table["canonical"].codes.copy(), table["status"].codes.copy()
        columns = {"identity": Grids(identities), "status": Labels(statuses, STATUSES)}
        if variants := batch.part(0, done).variants:
            messages = dict(enumerate(table["message"].values()))
            for row, puzzle in variants.items():
                identities[row], statuses[row], messages[row] = digest_of(puzzle), OK, puzzle.caveat
            columns["message"] = Labels.sparse(
                done, {row: str(text) for row, text in messages.items() if text}
            )
        return Table(table.columns | columns, done), done


def digest_of(puzzle: Puzzle) -> str:
    """The order of the clues does not count, nor that of the cells where a clue has none."""
    line = str(replace(puzzle, about=About()))
    items = [item.split("~") for item in line.split(".")] if "~" in line else [[line]]
    clues = sorted(sorted(item) if item[0] in _UNORDERED else item for item in items)
    about = puzzle.about
    return hashlib.sha256(repr((clues, about.unread and (about.prose, about.leftovers))).encode()).hexdigest()


class Classes:
    """Where each canonical form was first met."""

    def __init__(self, held_out: Sources, jobs: int | None) -> None:
        """Held-out forms are not to be kept. A bad entry among them is an error: it could hide a leak."""
        self._first: dict[bytes, tuple[str, int, bool]] = {}  # source, line, and whether it is held out
        with Progress(lambda: held_out.expected_rows) as progress:
            for table in _identified(held_out, jobs):
                for row in table.select(~is_ok(table)).records():
                    raise WorkbenchError(
                        f"cannot compare against {row['source']}, line {row['line']}: {row['message']}"
                    )
                progress.done += self.meet(table, held_out=True).entries
        self.has_held_out = bool(self._first)

    def meet(self, table: Table, *, held_out: bool = False) -> Table:
        """Note a table of canonical forms, and add `kept` and the columns that name an earlier match."""
        source = str(table["source"].value_of(0))
        matches: list[tuple[str | None, int, int]] = []
        for form, line in zip(table["identity"].codes.tolist(), table["line"].codes.tolist(), strict=True):
            place = (source, line, held_out)
            first = self._first.setdefault(form, place) if form else place
            matches.append(_FIRST if first is place else first)
        sources, lines, leaks = zip(*matches, strict=True)
        columns = {
            "kept": Flags(np.where(table["identity"].codes == b"", MISSING, np.array(lines) == MISSING)),
            "same_as_source": Labels.sparse(len(table), {i: name for i, name in enumerate(sources) if name}),
            "same_as_line": Numbers(np.array(lines)),
            "leak": Flags(np.array(leaks, np.int8)),
        }
        return Table(table.columns | columns, table.entries)


def dedupe(
    sources: Source | Iterable[Source],
    *,
    against: Source | Iterable[Source] = (),
    keep_columns: bool = False,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """A row for each entry. `kept` marks the first of each class that `against` does not have.

    The others name their match in `same_as_source` and `same_as_line`, and `leak` says whether it
    lies in `against`. Raises `WorkbenchError` for a bad entry there, as it could hide a leak.

    >>> frame = dedupe(["1" + "." * 80, "." * 80 + "9", "12" + "." * 79])
    >>> frame["kept"].tolist(), frame["same_as_line"].tolist()
    ([True, False, True], [<NA>, 1, <NA>])
    """
    opened = Sources(sources, keep_fields=keep_columns, **reading)
    classes = Classes(Sources(against, **reading), jobs)
    return Results(opened, lambda batches: map(classes.meet, _identified(batches, jobs)), COLUMNS).frame()


def write_distinct(
    sources: Sources,
    against: Sources,
    format_: str,
    output: Path | None,
    dropped: Path | None,
    jobs: int | None,
) -> Tally:
    """Write the first of each class, and list the others in the file `dropped` or else in notes."""
    if dropped and dropped.resolve() in [
        p.resolve() for p in (*sources.files, *against.files, output or Path("-"))
    ]:
        raise WorkbenchError(f"{dropped} is also an input or the output; give --dropped another file")
    classes = Classes(against, jobs)
    with open_output(dropped) if dropped else contextlib.nullcontext() as file:
        account = _Account(file)
        results = Results(
            sources,
            lambda batches: account.sift(map(classes.meet, _identified(batches, jobs))),
            CANON_COLUMNS,
        )
        command = ["dedupe", *(word for name in against.names for word in ("--against", name))]
        tally = deliver(sources, results.work, grid_layout(results, format_, "puzzle", command), output)
    note(account.summary(with_leaks=classes.has_held_out))
    return tally


class _Account:
    """Takes the duplicates out of tables, and gives an account of them."""

    def __init__(self, file: BinaryIO | None) -> None:
        self._file, self._layout = file, csv_layout(DROPPED_COLUMNS)
        self._totals: Counter[str] = Counter()
        if file:
            file.write(self._layout.opening())

    def sift(self, tables: Iterator[Table]) -> Iterator[Table]:
        for table in tables:
            kept, leak = table["kept"].codes, table["leak"].codes
            self._totals.update(
                kept=int((kept == 1).sum()), repeats=int((leak == 0).sum()), leaks=int((leak == 1).sum())
            )
            dropped = table.select(kept == 0)
            if self._file:
                self._file.write(self._layout.rows(dropped))
            else:
                for row in dropped.records():
                    note(_DROPPED.format_map(row))
            yield table.select(kept != 0)

    def summary(self, *, with_leaks: bool) -> str:
        kept, repeats, leaks = (self._totals[name] for name in ("kept", "repeats", "leaks"))
        text = f"kept {kept:,} of {self._totals.total():,}; dropped {counted(repeats, 'duplicate')}"
        return f"{text} and {counted(leaks, 'leak')}" if with_leaks else text
