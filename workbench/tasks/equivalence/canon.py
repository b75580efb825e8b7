"""`wb canon`: the form that a puzzle shares with all its disguises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Unpack, overload

from ...batch.jobs import Job
from ...batch.kit import Kit, borrowed_kit
from ...batch.layouts import Layout, LineLayout, drawn_layout
from ...batch.runs import Run, Running
from ...batch.statuses import all_ok, as_read, cause_in
from ...batch.table import Column, Grids, Row, Table
from ...formats import Batch, PuzzleLike, Reading, Source, as_puzzle
from ...formats.writers import as_grid
from ...puzzles.puzzle import Puzzle, Status
from ...support.progress import log
from .forms import Canonicaliser, canonical_form, load_canonicaliser, symmetry_to_form
from .symmetries import Symmetry

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Canon(Job):
    """This job finds canonical forms. Nothing is solved, so any grid has one."""

    name = "canon"

    @property
    def results(self) -> dict[str, Column]:
        return {"canonical": Grids()}

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        return as_read(puzzle, kit) | {"canonical": str(canonical_form(puzzle, kit))}

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        forms = kit.tool(Canonicaliser).forms(batch.givens)
        return all_ok(len(forms)).adding({"canonical": Grids(forms)})

    def prepare(self) -> None:
        load_canonicaliser()

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        if format_ == "text":
            return drawn_layout(lambda row, _: as_grid(Puzzle.parse(row["canonical"])))
        return LineLayout(["canonical", b"\n"]) if format_ == "line" else super().layout(format_, columns)


@overload
def canon(
    puzzle: PuzzleLike, *, return_symmetry: Literal[False] = False, **reading: Unpack[Reading]
) -> str: ...
@overload
def canon(
    puzzle: PuzzleLike, *, return_symmetry: Literal[True], **reading: Unpack[Reading]
) -> tuple[str, Symmetry]: ...
def canon(
    puzzle: PuzzleLike, *, return_symmetry: bool = False, **reading: Unpack[Reading]
) -> str | tuple[str, Symmetry]:
    """Return the line that a puzzle shares with all its disguises, and with no other puzzle.

    For a standard puzzle it is the minlex form: the smallest string, blanks lowest, over all arrangements
    and relabellings. `return_symmetry` adds one that turns the puzzle into it.

    If some rules were not read, the form is that of the others, as in `canon_many`, and a warning is logged.

    >>> canon("7" + "." * 79 + "3").lstrip(".")
    '1.......................2...'
    """
    puzzle = as_puzzle(puzzle, **reading)
    with borrowed_kit() as kit:
        row = Canon().row(puzzle, kit)
        if row["status"] is not Status.OK:
            log.warning(cause_in(row))
        form: str = row["canonical"]
        return (form, symmetry_to_form(puzzle, kit)) if return_symmetry else form


def canon_many(sources: Source | Iterable[Source], **options: Unpack[Running]) -> "pd.DataFrame":
    """Find the forms of files, folders or puzzles. The columns are those of `wb canon --format csv`."""
    return Run.of(Canon, sources, options).frame()
