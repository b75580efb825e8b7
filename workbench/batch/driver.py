"""The one driver of jobs: on threads, in child processes or on a cluster, and always in input order."""

import contextlib
import functools
import operator
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import TypeVar

from strategies.threads import interruptibly
from strategies.variants.clue import is_built_in

from ..formats import Batch
from ..puzzles.puzzle import Puzzle
from ..support.processes import Child
from ..support.progress import Progress
from .jobs import Job
from .kit import Kit, borrowed_kit
from .pool import thread_count, work_through
from .table import Row, Table

T = TypeVar("T")

ERRAND_SECONDS = 0.5  # of work that is sent away at once, as the journey costs some milliseconds

Courier = Callable[[Callable[[], list[Table]], Kit], list[Table]]  # it has a function called elsewhere


def tables_of(
    job: Job, batches: Iterable[Batch], jobs: int | None = None, cluster: str | None = None
) -> Generator[Table]:
    """Yield a job's rows for some batches. Memory stays bounded, and closing the iterator stops the work."""
    with contextlib.ExitStack() as stack:
        if cluster is not None:
            from .cluster import connected

            courier, tasks = stack.enter_context(connected(cluster))
            work, jobs = functools.partial(_away, courier, job), jobs or tasks
        else:
            job.prepare()
            work = functools.partial(_here, job)
            if job.needs_process and thread_count(jobs) > 1:
                work = functools.partial(_in_child, job)
        pieces = work_through(_cut(batches, job.batch_rows), work, jobs)
        for tables in stack.enter_context(contextlib.closing(pieces)):
            yield from tables


def counting_off(
    tables: Generator[Table], expected: Callable[[], int | None], unit: str = "puzzles"
) -> Generator[Table]:
    """Yield some tables, with a bar of the progress on standard error."""
    with contextlib.closing(tables), Progress(expected, unit) as progress:
        for table in tables:
            yield table
            progress.done += table.entries


def row_for(job: Job, puzzle: Puzzle) -> Row:
    """Return a job's row for one puzzle, with every column."""
    return with_kit(functools.partial(job.record, puzzle))


def with_kit(work: Callable[[Kit], T], *, is_quick: bool = False) -> T:
    """Do some work with a kit, which Ctrl-C cancels. Quick work is over before it could be handed over."""
    with borrowed_kit() as kit:
        return work(kit) if is_quick else interruptibly(functools.partial(work, kit), kit.cancel)


def _cut(batches: Iterable[Batch], rows: int) -> Iterator[Batch]:
    return (batch.part(start, start + rows) for batch in batches for start in range(0, len(batch), rows))


def _here(job: Job, batch: Batch, kit: Kit) -> tuple[list[Table], int]:
    table = job.table(batch, kit)
    return [table], table.entries


def _in_child(job: Job, batch: Batch, kit: Kit) -> tuple[list[Table], int]:
    """Work in a child process, but for a run's first slice, so that a few puzzles start no process."""
    puzzles = (each for each in batch.unusual.values() if isinstance(each, Puzzle))
    needs_plugins = not all(is_built_in(rule) for puzzle in puzzles for rule in puzzle.rules.constraints)
    if batch.first == 0 or needs_plugins:  # which a child lacks
        return _here(job, batch, kit)
    return _away(lambda errand, kit: kit.tool(_Child).run(errand), job, batch, kit)


def _away(courier: Courier, job: Job, batch: Batch, kit: Kit) -> tuple[list[Table], int]:
    """Have a batch done elsewhere. The input's own columns stay behind, unless the job reads them."""
    tables, done = [], 0
    for table in courier(
        functools.partial(_errand, job, batch if job.reads_fields else replace(batch, fields=None)), kit
    ):
        fields = batch.part(done, done + table.entries).fields
        tables.append(replace(table, batch=replace(table.batch, fields=fields)))
        done += table.entries
    return tables, done


def _errand(job: Job, batch: Batch) -> list[Table]:
    """Do the first rows of a batch, in the child or on the cluster."""
    tables, done, deadline = [], 0, time.monotonic() + ERRAND_SECONDS
    with borrowed_kit() as kit:
        while not done or (done < len(batch) and time.monotonic() < deadline):
            tables.append(job.table(batch.part(done, len(batch)), kit))
            done += tables[-1].entries
    return tables


class _Child(Child):
    """This process calls each function that it is sent."""

    def __init__(self) -> None:
        super().__init__(functools.partial(SimpleNamespace, run=operator.call))

    def run(self, errand: Callable[[], list[Table]]) -> list[Table]:
        tables: list[Table] = self.call("run", errand)
        return tables

    def abort(self) -> None:
        self.kill()
