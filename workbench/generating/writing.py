"""Writing generated puzzles as they come."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from ..batch.delivery import streamed, write_tables
from ..batch.jobs import TABLE_FORMATS
from ..batch.layouts import Layout, Template
from ..batch.table import Row, Table
from ..formats.writers import as_grid, boxed
from ..support.errors import UnmetRequestError
from ..support.phrasing import counted
from ..support.progress import Progress, note
from .makers import Order
from .production import Production, rebuild


def columns_shown(order: Order, format_: str) -> list[str]:
    """Return the columns that a format needs. A rating can take far longer than making the puzzle."""
    return {"line": ["puzzle"], "pdf": ["id", "puzzle", "solution", "level"]}.get(format_, order.columns)


def layout_for(format_: str, columns: Sequence[str]) -> Layout:
    if format_ == "text":
        return _CommentedGrids()
    return Template(["puzzle", b"\n"]) if format_ == "line" else TABLE_FORMATS[format_](columns)


class _CommentedGrids(Layout):
    """Each grid follows a comment with its ID, so the reader takes this layout too."""

    def rows(self, table: Table) -> bytes:
        return "".join(f"{_comment(row)}\n{_grid(row)}\n" for row in table.records()).encode()


def _comment(row: Row) -> str:
    if "filled" in row:
        return f"# {100 * row['filled']:g}% filled, {counted(row['clues'], 'clue')}"
    level = row["level"] or ("complete" if row["puzzle"] == row["solution"] else "no level")
    rating = f", ER {row['er']}" if row["er"] else ""
    grade = f", grade {row['grade']}" if row.get("grade") else ""
    return f"# {row['id']}  {level}{grade}{rating}, {counted(row['clues'], 'clue')}"


def _grid(row: Row) -> str:
    """Draw a row's puzzle. A standard one has no frame."""
    if "value" in row:
        return as_grid(row["value"]) + "\n"
    return "".join(f"{line[2:-2]}\n" for line in boxed(row["puzzle"])[1:-1])


def write_puzzles(run: Production, layout: Layout, output: Path | None) -> None:
    """Write what a run finds, if anything. Raises `UnmetRequestError` if time runs out."""
    with streamed(output, layout) as destination:
        if run.order.warning:
            note(run.order.warning)
        write_tables(_unless_fruitless(run), layout, destination, _Search(run))
    if run.shortfall:
        _fall_short(run)


def write_rebuilt(ids: Iterable[str], columns: Collection[str], layout: Layout, output: Path | None) -> None:
    tables = [rebuild(game_id, columns) for game_id in ids]
    with streamed(output, layout) as destination:
        write_tables(tables, layout, destination, Progress(tables.__len__))


def _unless_fruitless(run: Production) -> Iterator[Table]:
    is_warned = bool(run.order.warning)
    for table in run:
        yield table
        if run.doubt and not is_warned:
            note(f"{run.doubt}. {_advice(run)}")
            is_warned = True
    if run.shortfall and not run.found:
        _fall_short(run)


def _fall_short(run: Production) -> None:
    raise UnmetRequestError(f"time ran out: {run.shortfall}. {_advice(run)}")


def _advice(run: Production) -> str:
    remedy = run.order.remedy
    return f"Try {remedy}" if remedy else "Raise --max-seconds (0 for no limit), or ask for less."


class _Search(Progress):
    """The count of candidates moves even while a rare request finds nothing."""

    def __init__(self, run: Production) -> None:
        super().__init__(lambda: run.count, "found")
        self._run = run

    def describe(self, done: int) -> str:
        return f"{super().describe(self._run.found)}  {done:,} tried"
