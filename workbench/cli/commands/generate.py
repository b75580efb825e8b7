"""`wb generate`"""

from enum import StrEnum
from typing import Annotated

import typer

from strategies import Level

from ...books.design import Design, Paper, check_size
from ...errors import WorkbenchError
from ...game_ids import ClueSymmetry
from ...language import Wording
from ..book_options import PaperOption, PerPageOption, SolutionsOption, TitleOption, check_book
from ..ladder_options import PluginOption, chosen_ladder
from ..options import JobsOption, LadderOption, OutputOption, WithoutOption, split_commas
from ..output import choose_format
from ..wording_options import LangOption


class Format(StrEnum):
    LINE = "line"
    TEXT = "text"
    CSV = "csv"
    JSONL = "jsonl"
    PDF = "pdf"


SUFFIXES = {
    ".txt": Format.LINE,
    ".sdm": Format.LINE,
    ".csv": Format.CSV,
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".pdf": Format.PDF,
}

# What is not shown is not worked out: a rating can take far longer than making the puzzle.
_SHOWN = {Format.LINE: ["puzzle"], Format.PDF: ["id", "puzzle", "solution", "level"]}


def command(
    count: Annotated[
        int | None, typer.Option("--count", "-n", min=1, metavar="N", help="How many puzzles.  [default: 1]")
    ] = None,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVEL,...", help=f"Exactly this level, or one of these: {', '.join(Level)}."),
    ] = None,
    min_er: Annotated[float | None, typer.Option(metavar="ER", help="This rating or higher.")] = None,
    max_er: Annotated[float | None, typer.Option(metavar="ER", help="This rating or lower.")] = None,
    technique: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,...", help="The ladder solves the puzzle, and uses each of these."),
    ] = None,
    ladder: LadderOption = "classic",
    without: WithoutOption = None,
    plugin: PluginOption = None,
    symmetry: Annotated[
        ClueSymmetry, typer.Option(help="The symmetry of the clues' pattern.")
    ] = ClueSymmetry.NONE,
    clues: Annotated[
        str | None,
        typer.Option(metavar="MIN-MAX", help="How many clues; spare ones are kept if need be."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Any number or text; the same one repeats a run.")
    ] = None,
    ids: Annotated[
        list[str] | None, typer.Option("--id", metavar="ID,...", help="Rebuild the puzzles with these IDs.")
    ] = None,
    max_seconds: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="Then stop, and keep what was found; 0 for no limit."),
    ] = 60,
    jobs: JobsOption = None,
    format_: Annotated[Format | None, typer.Option("--format", help="[default: line]")] = None,
    output: OutputOption = None,
    title: TitleOption = None,
    paper: PaperOption = Paper.A4,
    per_page: PerPageOption = Design.per_page,
    solutions: SolutionsOption = True,
    lang: LangOption = None,
) -> None:
    """Make new puzzles to order, or a printable book of them.

    Each has exactly one solution and a game ID, which every format but `line` shows.
    """
    from ...batch.layouts import Layout, Template, csv_layout, jsonl_layout
    from ...generating.layouts import commented_grids
    from ...generating.maker import COLUMNS, rebuild
    from ...generating.order import Order, levels_named, recipe_for
    from ...generating.production import Production
    from ...rating.request import Filter
    from ..generating import BookLayout, write_run, write_tables

    keep = Filter(levels_named(split_commas(level)), min_er, max_er, tuple(split_commas(technique)))
    request = Order(recipe_for(symmetry, clues), keep, chosen_ladder(ladder, without, plugin))
    format_ = choose_format(format_, output, SUFFIXES, Format.LINE)
    columns = _SHOWN.get(format_, COLUMNS)
    design = Design(Wording(lang), title, paper, per_page, solutions)
    if format_ is Format.PDF:
        check_size(count or 1)
        check_book(design, output)
    elif design != Design(design.wording):
        raise WorkbenchError(
            "--title, --paper, --per-page and --no-solutions are for a book; add -o book.pdf"
        )
    layouts: dict[Format, Layout] = {
        Format.LINE: Template(["puzzle", b"\n"]),
        Format.TEXT: commented_grids(),
        Format.CSV: csv_layout(COLUMNS),
        Format.JSONL: jsonl_layout(COLUMNS),
        Format.PDF: BookLayout(design),
    }
    if ids is None:
        run = Production(request, count or 1, seed=seed, max_seconds=max_seconds, jobs=jobs, columns=columns)
        write_run(run, layouts[format_], output)
    elif request != Order() or seed is not None or count not in (None, len(split_commas(ids))):
        raise WorkbenchError("an ID says all about its puzzle; leave out the options that choose puzzles")
    else:
        tables = [rebuild(game_id, columns) for game_id in split_commas(ids) or [""]]
        write_tables(tables, layouts[format_], output)
