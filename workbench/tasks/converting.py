"""Writing puzzles in another form, and perhaps under a random symmetry."""

import io
import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from strategies.rules import digits_in
from strategies.sieve import BATCH_ROWS
from strategies.variants import grid

from .. import engines
from ..batch.jobs import FEW_ROWS, LEADING, Job
from ..batch.kit import Kit, borrowed_kit
from ..batch.layouts import UNSAID, Layout, LineLayout, Prose, comment_on, drawn_layout
from ..batch.runs import Run, no_place_for_columns
from ..batch.statuses import all_ok, as_read, cause_in, is_understood
from ..batch.table import PROVISIONAL, Column, Labels, Row, Table
from ..formats import Batch, Entry, PuzzleLike, Reading, Source, Sources, as_puzzle
from ..formats.sources import only_puzzle
from ..formats.writers import as_grid, as_pencilmarks
from ..language import Wording
from ..puzzles.puzzle import Puzzle, Status, with_heading
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.markup import printable
from ..support.phrasing import check_choice
from .equivalence.disguises import shuffled
from .proper import unread_in

MODEL_FORMATS = {  # what writes each, and how it starts a comment
    "cnf": ("dimacs:dimacs_text", "c"),
    "mzn": ("minizinc:minizinc_text", "%"),
    "cpsat": ("cpsat:cpsat_text", "#"),
}
EXPORTS = ("fpuzzles", "link", "prompt")
TEXT_FORMATS = ("line", "grid", "pencilmarks", *EXPORTS, "csv", "json", "jsonl")  # those that read back


class _Exports(LineLayout):
    hides_causes = True


class _Prompts(Prose):
    hides_causes = True


@dataclass(frozen=True)
class Convert(Job):
    """This job writes what is read, and solves nothing."""

    format: str = "line"
    seed: int | str | None = None
    title: str | None = None
    author: str | None = None
    lang: str | None = None  # of a prompt

    name = "convert"
    reads_fields = True  # a disguise changes the grids among them

    def __post_init__(self) -> None:
        if (self.title or self.author) and self.format not in ("fpuzzles", "link"):
            raise WorkbenchError("--title and --author are for --format link or fpuzzles, and for wb print")

    @property
    def results(self) -> dict[str, Column]:
        return {"export": Labels()} if self.format in EXPORTS else {}

    @property
    def columns(self) -> list[str]:
        return [*LEADING, "message"]

    @property
    def options(self) -> dict[str, object]:
        lang = self.lang if self.format == "prompt" else None
        return {"--seed": self.seed, "--title": self.title, "--author": self.author, "--lang": lang}

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        puzzle = with_heading(puzzle, self.title, self.author)
        verdict = as_read(puzzle, kit)
        if self.format == "prompt" and not is_understood(puzzle, kit, verdict):  # a model would miss rules
            cause = puzzle.caveat if verdict["status"] is Status.OK else verdict["message"]
            return {"status": Status.UNREAD_RULES, "message": cause, PROVISIONAL: False}
        if self.format not in EXPORTS:
            return verdict
        try:
            return verdict | {"export": exported(puzzle, self.format, self.lang)}
        except ValueError as error:
            return {"status": Status.UNSUPPORTED, "message": str(error)}

    def bulk(self, batch: Batch, kit: Kit) -> Table | None:
        return None if self.format in EXPORTS else all_ok(len(batch))

    def table(self, batch: Batch, kit: Kit) -> Table:
        if self.seed is not None:  # a variant takes some milliseconds
            slow = sorted(row for row, each in batch.unusual.items() if isinstance(each, Puzzle))
            batch = shuffled(batch.part(0, slow[FEW_ROWS]) if slow[FEW_ROWS:] else batch, self.seed)
        return super().table(batch, kit)

    @property
    def batch_rows(self) -> int:
        return FEW_ROWS if self.format in EXPORTS else BATCH_ROWS

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        if format_ in ("grid", "text", "pencilmarks"):
            draw = as_pencilmarks if format_ == "pencilmarks" else as_grid
            return drawn_layout(lambda _, puzzle: draw(puzzle))
        if format_ == "prompt":
            return _Prompts(lambda row, _: f"{row['export'] or comment_on(row).strip()}\n\n")
        if format_ in EXPORTS:
            return _Exports(["export", b"\n"], remarks=UNSAID)
        return LineLayout(["puzzle", b"\n"]) if format_ == "line" else super().layout(format_, columns)


def exported(puzzle: Puzzle, format_: str, lang: str | None = None) -> str:
    """Return a puzzle as `fpuzzles` JSON, as a `link` or as a `prompt`.

    Raises `ValueError` for a rule that those cannot hold.
    """
    if format_ == "prompt":
        from ..formats.prompts.writing import as_prompt

        return as_prompt(puzzle, lang)
    from ..formats.variants.export import as_fpuzzles
    from ..formats.variants.links import link_to

    return link_to(as_fpuzzles(puzzle)) if format_ == "link" else as_fpuzzles(puzzle)


def prompt(puzzle: PuzzleLike, *, lang: str | None = None, **reading: Unpack[Reading]) -> str:
    """Return a puzzle as text for a language model: its rules, clues and grid, and the form of the answer.

    Raises `WorkbenchError` if its source has rules that were not read, or if a clue has no words.

    >>> print(prompt(".Shape~4x4.Cage~3~R1C1~R1C2", lang="en"))
    Solve this Sudoku. ...
    - cage with the sum 3: r1c1 r1c2
    ...
    """
    with borrowed_kit() as kit:
        row = Convert("prompt", lang=Wording(lang).lang).row(as_puzzle(puzzle, **reading), kit)
    if row["status"] is not Status.OK:
        raise UnmetRequestError(cause_in(row))
    return str(row["export"])


def convert(
    sources: Source | Iterable[Source],
    to: str = "line",
    *,
    seed: int | str | None = None,
    keep_columns: bool = False,
    title: str | None = None,
    author: str | None = None,
    lang: str | None = None,
    **reading: Unpack[Reading],
) -> str:
    """Return puzzles as `line`, `grid`, `pencilmarks`, `fpuzzles`, `link`, `csv`, `json` or `jsonl`.

    `cnf`, `mzn` and `cpsat` give the model of one puzzle, and `prompt` is text in the language `lang`.
    A seed gives each puzzle a random disguise.

    >>> print(convert("123" + "0" * 78, "grid"))
    +-------+-------+-------+
    | 1 2 3 | . . . | . . . |
    ...
    """
    check_choice("format", to, (*TEXT_FORMATS, *MODEL_FORMATS))
    job = Convert(to, seed, title, author, Wording(lang).lang)
    opened = Sources(sources, keep_fields=keep_columns, **reading)
    if to in MODEL_FORMATS:
        return model_text(opened, to, seed)[0]
    run = Run(job, opened, jobs=1)
    layout = run.layout(to)
    return b"".join([layout.opening(), *map(layout.rows, run.tables()), layout.closing()]).decode()


def to_array(
    sources: Source | Iterable[Source], *, seed: int | str | None = None, **reading: Unpack[Reading]
) -> NDArray[np.uint8]:
    """Return grids of one size as an array with the shape (N, 81), or the like, in which a blank is 0.

    Raises `WorkbenchError` for a bad entry, or one that its digits alone do not tell.

    >>> to_array(["12" + "." * 79]).reshape(-1, 9, 9)[0, 0].tolist()
    [1, 2, 0, 0, 0, 0, 0, 0, 0]
    """
    return array_of(Sources(sources, **reading), seed)


def _batches(sources: Sources, seed: int | str | None) -> Iterator[Batch]:
    if sources.keeps_fields:
        raise no_place_for_columns()
    return (batch if seed is None else shuffled(batch, seed) for batch in sources)


def array_of(sources: Sources, seed: int | str | None) -> NDArray[np.uint8]:
    digits, widths = bytearray(), set[int]()
    for batch in _batches(sources, seed):
        grids = np.frombuffer(batch.givens, "S81").astype(str).tolist()
        for row in batch.unusual:
            grids[row] = _plain_givens(batch.entry(row))
        widths.update(map(len, grids))
        if len(widths) > 1:
            raise WorkbenchError("the grids of an array must have one size")
        digits += digits_in("".join(grids))
    return np.frombuffer(digits, np.uint8).reshape(-1, max(widths, default=81))


def _plain_givens(entry: Entry) -> str:
    puzzle = entry.puzzle
    if puzzle and (unread := unread_in(puzzle)):
        raise WorkbenchError(f"{entry.origin}: not read: {unread}")
    if puzzle and puzzle.rules == grid(puzzle.rules.size) and not puzzle.marks:
        return puzzle.givens
    cause = entry.message or "an array has no place for its rules or candidates"
    raise WorkbenchError(f"{entry.origin}: {cause}")


def array_file(sources: Sources, format_: str, seed: int | str | None) -> bytes:
    """Write the grids as `npy`, or as `npz` with the one array `puzzle`."""
    array, file = array_of(sources, seed), io.BytesIO()
    if format_ == "npy":
        np.save(file, array)
    else:
        np.savez_compressed(file, puzzle=array)
    return file.getvalue()


def model_text(sources: Sources, format_: str, seed: int | str | None) -> tuple[str, str]:
    """Return the one puzzle of some sources for another solver, and the cause if some rules were not read."""
    puzzle = only_puzzle((entry for batch in _batches(sources, seed) for entry in batch), f"a {format_} file")
    writer, comment = MODEL_FORMATS[format_]
    try:
        text: str = pkgutil.resolve_name(f"{engines.__name__}.{writer}")(puzzle)
    except ValueError as error:
        raise UnmetRequestError(str(error)) from error
    with borrowed_kit() as kit:
        row = as_read(puzzle, kit)
    cause = "" if row["status"] is Status.OK else printable(cause_in(row))
    return (f"{comment} {cause}\n{text}" if cause else text), cause
