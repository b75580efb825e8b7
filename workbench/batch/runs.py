"""A run: a job on some sources, with its rows as a DataFrame or in a file that can be resumed."""

import contextlib
import shlex
from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from ..formats import Batch, Reading, Source, Sources, parted
from ..formats.sources import ARGUMENT
from ..support.errors import WorkbenchError
from ..support.files import is_stream, spare_inputs
from ..support.phrasing import option_words
from ..support.progress import note
from .checkpoints import Plan, Tally
from .delivery import deliver
from .driver import tables_of
from .jobs import Job, table_layout
from .layouts import Layout
from .pool import thread_count
from .table import PLACE, Table, frame_of

if TYPE_CHECKING:
    import pandas as pd

    from .kept import KeptColumns

MOST_SPELLED = 10  # puzzles, in a command that is recorded


class Running(Reading, total=False):
    """These are the options of every function that gives a row for each entry."""

    keep_columns: bool  # whether the input's own columns follow the results
    jobs: int | None  # how many threads to use; by default one for each core
    cluster: str | None  # the address of a Dask scheduler


class Run:
    """A run does a job on some sources. If those keep their fields, these follow the job's columns."""

    def __init__(
        self, job: Job, sources: Sources, jobs: int | None = None, cluster: str | None = None
    ) -> None:
        thread_count(jobs)
        if cluster is not None and sources.plugins:
            raise WorkbenchError("--plugin runs on this machine only; leave out --cluster")
        self.job, self.sources, self._jobs, self._cluster = job, sources, jobs, cluster
        self.kept = self._columns_to_keep()

    def _columns_to_keep(self) -> "KeptColumns | None":
        if not self.sources.keeps_fields:
            return None
        from .kept import KeptColumns

        return KeptColumns(self.sources, {*self.job.reserved, "agree"})

    @classmethod
    def of(
        cls,
        make_job: Callable[..., Job],
        sources: Source | Iterable[Source],
        options: Running,
        reader: Callable[..., Sources] = Sources,
    ) -> Self:
        """Set up a run from a function's options. Those that are not in `Running` make the job."""
        own, reading = parted(options)
        keep_columns, jobs, cluster = (own.pop(name, None) for name in ("keep_columns", "jobs", "cluster"))
        return cls(make_job(**own), reader(sources, keep_fields=bool(keep_columns), **reading), jobs, cluster)

    @property
    def columns(self) -> list[str]:
        return [*self.job.columns, *self._kept_names]

    @property
    def _kept_names(self) -> list[str]:
        return self.kept.names if self.kept else []

    def tables(self, batches: Iterable[Batch] | None = None) -> Generator[Table]:
        batches = self.sources if batches is None else batches
        with contextlib.closing(tables_of(self.job, batches, self._jobs, self._cluster)) as tables:
            yield from map(self.kept.beside, tables) if self.kept else tables

    def tables_after(self, entries: int) -> Generator[Table]:
        """Yield the rows that an unfinished run still lacks."""
        return self.tables(self.sources.after(entries))

    def frame(self, *more: str) -> "pd.DataFrame":
        """Return the rows, with `more` columns than a file has. Those for a Series have its index."""
        self._tell_of_kept_columns()
        return self._frame_of(list(self.tables()), [*self.job.columns, *more, *self._kept_names])

    def _frame_of(self, tables: list[Table], names: list[str]) -> "pd.DataFrame":
        if not tables:
            return self.job.no_rows.frame(self.job.columns).reindex(columns=names)
        frame = frame_of(tables, names)
        index = self.sources.index_of(np.concatenate([table[PLACE].codes for table in tables]) - 1)
        return frame if index is None else frame.set_axis(index)

    def layout(self, format_: str) -> Layout:
        if format_ == "parquet":
            command = command_line(self.sources, self.job.name, *self._words(format_))
            return table_layout(format_, self.columns, self.job.provenance | {"command": command})
        layout = self.job.layout(format_, self.columns)
        if self.kept and not layout.has_columns:
            raise no_place_for_columns()
        return layout

    def write(self, output: Path | None, format_: str, *, resume: bool = False) -> Tally:
        """Write the rows as they come, and count the entries and the bad ones."""
        spare_inputs(output, [*self.job.files, *self.sources.plugins, *self.sources.files])
        if resume and output and (left := Plan.left_for(output.resolve())):
            self.job = self.job.resuming(left)
        layout = self.layout(format_)
        plan = self._plan(output, format_, layout)
        if isinstance(plan, str) and resume:
            raise WorkbenchError(f"--resume needs {plan}")
        self.sources.noting_skipped()
        self._tell_of_kept_columns()
        resumable = None if isinstance(plan, str) else plan
        return deliver(self.sources, self.tables_after, layout, output, resumable, resume=resume)

    def _tell_of_kept_columns(self) -> None:
        if self.kept:
            self.kept.tell_of_renamed()
        if self.kept and not self.kept.names:
            note("the input has no named columns beside its puzzles, so none are kept")

    def _words(self, format_: str) -> list[str]:
        """Return the options that decide what is written, in one spelling."""
        named_format = None if format_ == "template" else format_  # --template says that already
        shared = {"--keep-columns": self.sources.keeps_fields, "--format": named_format}
        return option_words(self.job.options | self.sources.options | shared)

    def _plan(self, output: Path | None, format_: str, layout: Layout) -> Plan | str:
        """Return all that decides the file, or else what the run lacks to be resumed."""
        if output is None or is_stream(output):
            return "-o FILE"
        if layout.has_summary:
            return "a format with a row for each puzzle, such as csv"
        if (inputs := self.sources.fingerprints()) is None:
            return "files as its input, as it cannot tell whether a pipe's content changed"
        inputs += Sources([*self.sources.plugins, *self.job.files]).fingerprints() or []
        techniques = list(self.job.provenance.get("techniques", ()))
        named = list(map(list, inputs))
        return Plan(self.job.name, named, self._words(format_), techniques, columns=self.columns)


def no_place_for_columns() -> WorkbenchError:
    return WorkbenchError("this format has no place for --keep-columns; use csv, jsonl or parquet")


def command_line(sources: Sources, name: str, *options: str) -> str:
    """Return a command for the record. It names all files, but a table's puzzles would make it too long."""
    names = sources.names
    if len(names) > len(sources.files) + MOST_SPELLED:
        names = [*map(str, sources.files), ARGUMENT]
    return shlex.join(["wb", name, *names, *options])
