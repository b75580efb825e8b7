"""Writing the rows of a batch as they come: straight to a stream, or to a draft that can be resumed."""

import contextlib
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ..formats import Sources
from ..support.errors import WorkbenchError
from ..support.files import is_closed_pipe, naming_failures, open_output, put_in_place
from ..support.phrasing import counted
from ..support.progress import Progress, bar_hidden, log, note
from .checkpoints import Draft, Plan, Tally
from .layouts import Layout, Packed
from .statuses import is_ok, warn_of
from .table import IS_BAD, MISSING, PLACE, Table

MOST_NAMED = 20  # of the entries on which engines disagree


def deliver(
    sources: Sources,
    tables_after: Callable[[int], Iterable[Table]],
    layout: Layout,
    output: Path | None,
    plan: Plan | None,
    *,
    resume: bool,
) -> Tally:
    """Write the tables that follow the entries which are done. With a plan, the file can be resumed."""
    opening = _drafted(output, layout, plan, resume) if output and plan else streamed(output, layout)
    with opening as destination:
        tables = tables_after(destination.tally.entries)
        tally = write_tables(tables, layout, destination, Progress(lambda: sources.expected_rows))
    if tally.disputed:
        entries = counted(tally.disputed, "entry", "entries")
        log.error(f"THE ENGINES DISAGREE on {entries}. That is a bug: trust none of those verdicts.")
    elif tally.bad and output:
        note(f"{counted(tally.bad, 'entry was', 'entries were')} not ok; {output} gives the causes")
    return tally


class Stream:
    """Rows go straight to a file, which cannot be resumed as a `Draft` can."""

    def __init__(self, file: BinaryIO) -> None:
        self.tally, self.file = Tally(), file

    def add(self, data: bytes, tally: Tally) -> None:
        self.file.write(data)
        self.file.flush()
        self.tally = tally


def write_tables(
    tables: Iterable[Table], layout: Layout, destination: Stream | Draft, progress: Progress
) -> Tally:
    tally = destination.tally
    opening = b"" if tally.entries else layout.opening()  # held back, in case the work cannot start
    progress.done = tally.entries
    try:
        with progress:
            for table in tables:
                tally, text = _counted(table, tally, layout.hides_causes), opening + layout.rows(table)
                progress.done, opening = tally.entries, b""
                with bar_hidden() if text and destination.file.isatty() else contextlib.nullcontext():
                    destination.add(text, tally)
        destination.add(opening + layout.closing(), tally)
    except OSError as error:
        if not (is_closed_pipe(error) and tally.disputed):  # whose alarm must still be raised
            raise
    finally:
        if isinstance(tables, Generator):
            tables.close()
    return tally


def _counted(table: Table, tally: Tally, complain: bool) -> Tally:
    nowhere = np.zeros(len(table), bool)
    bad = ~is_ok(table) if "status" in table.columns else nowhere
    if IS_BAD in table.columns:
        bad = np.where(table[IS_BAD].codes == MISSING, bad, table[IS_BAD].codes == 1)
    disputed = table["agree"].codes == 0 if "agree" in table.columns else nowhere
    warn_of(table, (bad & complain) | (disputed & (tally.disputed < MOST_NAMED)))
    bad_entries = len(np.unique(table[PLACE].codes[bad])) if bad.any() else 0  # one may have many rows
    return Tally(tally.entries + table.entries, tally.bad + bad_entries, tally.disputed + int(disputed.sum()))


@contextlib.contextmanager
def streamed(output: Path | None, layout: Layout) -> Iterator[Stream]:
    with open_output(output) as stream:
        if not isinstance(layout, Packed):
            yield Stream(stream)
            return
        if stream.isatty():
            raise WorkbenchError("this format is not for a terminal; add -o FILE")
        with tempfile.TemporaryFile() as draft:
            yield Stream(draft)
            layout.pack(draft, stream)


@contextlib.contextmanager
def _drafted(output: Path, layout: Layout, plan: Plan, resume: bool) -> Iterator[Draft]:
    draft = _open_draft(output, plan, resume)
    try:
        yield draft
        draft.save()
        if isinstance(layout, Packed):
            with draft.packed.open("wb") as stream:
                layout.pack(draft.file, stream)
            put_in_place(draft.packed, output.resolve())
        else:
            draft.file.close()  # Windows cannot rename an open file
            put_in_place(draft.path, output.resolve())
    except BaseException as error:
        advice = ""
        if draft.set_aside():
            advice = "the same command with --resume goes on from where it stopped"
        if isinstance(error, OSError):
            cause = f"cannot write {output}: {error.strerror or error}"
            raise WorkbenchError(f"{cause}; once that is mended, {advice}" if advice else cause) from error
        if advice:
            note(f"{output} is unfinished after {draft.tally.entries:,} entries; {advice}")
        raise
    draft.discard()


def _open_draft(output: Path, plan: Plan, resume: bool) -> Draft:
    with naming_failures(output):
        draft = Draft(output.resolve(), plan)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(draft.file.close)
        if resume and draft.was_left:
            draft.resume()
            note(f"resuming after {draft.tally.entries:,} entries")
        else:
            draft.restart()
            if resume:
                note(f"{output} has no unfinished run, so this one starts from the beginning")
            elif draft.was_left:
                note(f"starting {output} again, as --resume was not given")
        on_failure.pop_all()
    return draft
