"""Canonical forms: two puzzles have the same one exactly if a symmetry turns one into the other."""

import functools
import threading
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from strategies.jit import allocate
from strategies.standard.minlex import Minlex, minlex_some

from ..batch.pool import work_through
from ..batch.results import Results
from ..batch.table import Grids, Table
from ..batch.verdicts import Verdicts, origin_columns
from ..errors import WorkbenchError
from ..formats import Batch, PuzzleLike, Reading, Source, Sources, as_puzzle
from ..puzzle import Status, require_standard
from .symmetries import Symmetry, symmetry_between

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("source", "line", "puzzle", "status", "canonical", "message")
_RESTRICTED = "its candidates are restricted, and a canonical form covers only givens"


class _PerThread(threading.local):
    @functools.cached_property
    def job(self) -> Minlex:
        """Fresh memory would cost more than the search."""
        return allocate(Minlex)


_per_thread = _PerThread()


@overload
def canon(puzzle: PuzzleLike, *, return_symmetry: Literal[False] = False) -> str: ...
@overload
def canon(puzzle: PuzzleLike, *, return_symmetry: Literal[True]) -> tuple[str, Symmetry]: ...
def canon(puzzle: PuzzleLike, *, return_symmetry: bool = False) -> str | tuple[str, Symmetry]:
    """The minlex form: the smallest string, blanks lowest, over all arrangements and relabellings.

    `return_symmetry` adds one that turns the puzzle into it.
    Raises `WorkbenchError` for a puzzle whose candidates are restricted.

    >>> canon("7" + "." * 79 + "3").lstrip(".")
    '1.......................2...'
    """
    puzzle = as_puzzle(puzzle)
    require_standard(puzzle)
    if puzzle.marks:
        raise WorkbenchError(_RESTRICTED)
    job = _per_thread.job
    job.count, job.givens[0][:] = 1, puzzle.givens.encode()
    minlex_some(job)
    form = bytes(job.forms[0]).decode()
    return (form, symmetry_between(puzzle.givens, form)) if return_symmetry else form


def canon_many(
    sources: Source | Iterable[Source],
    *,
    keep_columns: bool = False,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """The minlex forms of files, folders or puzzles. The columns are those of `wb canon --format csv`."""
    return canonicalised(Sources(sources, keep_fields=keep_columns, **reading), jobs).frame()


def canonicalised(sources: Sources, jobs: int | None) -> Results:
    return Results(sources, lambda batches: canon_batches(batches, jobs), COLUMNS)


def canon_batches(batches: Iterable[Batch], jobs: int | None) -> Iterator[Table]:
    minlex_some.load()
    return work_through(batches, Canonicaliser, jobs)


class Canonicaliser:
    def __init__(self) -> None:
        self._job = allocate(Minlex)
        self._givens = np.frombuffer(memoryview(self._job.givens).cast("B"), "S81")  # type: ignore[arg-type]
        self._forms = np.frombuffer(memoryview(self._job.forms).cast("B"), "S81")  # type: ignore[arg-type]

    def forms(self, givens: bytes | bytearray) -> NDArray[np.bytes_]:
        """Those of the first grids, which have 81 characters each."""
        count = self._job.count = len(givens) // 81
        self._givens[:count] = np.frombuffer(givens, "S81")
        return self._forms[: minlex_some(self._job)].copy()

    def work(self, batch: Batch) -> tuple[Table, int]:
        forms = self.forms(batch.givens)
        done = len(forms)
        batch = batch.part(0, done)
        verdicts = Verdicts(batch, np.ones(done))  # nothing is solved: any grid has a form
        for row, value in batch.unusual.items():
            if isinstance(value, str) or not value.is_standard:
                forms[row] = b""
            elif value.marks:
                forms[row] = b""
                verdicts.set(row, Status.UNREADABLE, _RESTRICTED)
        return Table(origin_columns(batch) | verdicts.columns() | {"canonical": Grids(forms)}, done), done

    def abort(self) -> None:
        """The kernel returns soon in any case."""
