"""Writing a book or a column: of some sources, of a book file, or of rows as they come."""

import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from strategies import Ladder, Level

from ..batch.layouts import Layout
from ..batch.table import Table
from ..drawing.fonts import Style
from ..formats import Reading, Source, Sources
from ..generating.production import filling_in, puzzle_in
from ..support.errors import WorkbenchError
from ..support.files import check_folder, open_output, spare_inputs
from .book_file import read_book
from .column import check_pattern, is_pattern, write_column
from .design import Design
from .pdf import pdf_of
from .problems import Problem
from .sections import Chapter, Section, Selection, arranged, as_set_in, warn_of_repeats
from .sheets import loose_sheets
from .typefaces import Fonts


def print_book(
    sources: Source | Iterable[Source] | None,
    output: str | os.PathLike[str],
    *,
    book: str | os.PathLike[str] | None = None,
    **options: Any,
) -> list[str]:
    """Write a PDF book or, if the output's name has `{n}` or `{date}`, a file for each grid.

    The puzzles are those of some sources, of a book file, or of both. The options are those of
    `wb print`, and the other keys at the top of a book file. An entry that is not a proper puzzle is
    left out, and the result says so for each.
    """
    reading = {name: options.pop(name) for name in options.keys() & Reading.__annotations__}
    if unknown := options.keys() - {field.name for field in fields(Design) if field.init}:
        raise WorkbenchError(f"a book has no option {min(unknown)!r}")
    path, given = Path(output), None if sources is None else Sources(sources, keep_text=True, **reading)
    if book is not None:
        design, sections = read_book(Path(book), options, given)
    elif given:
        sections = [Section(design := Design(**options), sources=given)]
    else:
        raise WorkbenchError("there is nothing to print; give a SOURCE, or --book FILE.toml")
    inputs = [file for each in sections if each.sources for file in each.sources.noting_skipped().files]
    if book:
        inputs.append(Path(book))
    spare_inputs(path, inputs)
    selection = Selection(design, sections)
    if is_pattern(path):
        check_pattern(path, has_dates=any(section.dates for section in sections))
        check_folder(path.parent, [], [])
        Fonts(design)  # a missing one is refused before the work
        write_column(_problems_of(selection.chapters()), design, path, inputs)
    else:
        if path.suffix.lower() not in ("", ".pdf"):
            raise WorkbenchError(
                f"{path}: a book's name must end in .pdf; for a file a grid, write 'FOLDER/{{n}}.svg'"
            )
        check_book(design, path)
        with open_output(path) as stream:
            stream.write(_book(selection.chapters(), design))
    return list(selection.left_out)


def check_book(design: Design, output: Path | None) -> None:
    """Refuse what would fail only after the work is done."""
    if output and is_pattern(output):
        raise WorkbenchError(f"for a file a grid, pipe --format csv to wb print - -o '{output}'")
    if (output is None or str(output) == "-") and sys.stdout.isatty():
        raise WorkbenchError("a PDF cannot be shown in a terminal; add -o book.pdf")
    Fonts(design).runs(design.heading, Style.BOLD)


def _problems_of(chapters: Sequence[Chapter]) -> list[Problem]:
    problems = [problem for chapter in chapters for problem in chapter.problems]
    warn_of_repeats(problems)
    return problems


def _book(chapters: Sequence[Chapter], design: Design) -> bytes:
    problems, fonts = _problems_of(chapters), Fonts(design)
    if design.is_bound:
        from .volume import bound_volume

        pages = bound_volume(chapters, design, fonts)
    else:
        pages = loose_sheets(problems, design, fonts)
    return pdf_of(pages, design.page[1:], design, fonts)


class BookLayout(Layout):
    """A book can be written only when all its puzzles are known."""

    def __init__(self, design: Design, ladder: Ladder) -> None:
        self._section = Section(design, ladder=ladder)
        self._problems: list[Problem] = []

    def rows(self, table: Table) -> bytes:
        for row in table.records():
            level = row["level"] and Level(row["level"])
            problem = Problem(puzzle_in(row), filling_in(row), level, row["id"], row.get("grade"))
            if kept := as_set_in(self._section, problem):
                self._problems.append(kept)
        return b""

    def closing(self) -> bytes:
        design = self._section.design
        if not self._problems:
            raise WorkbenchError(f"none of these puzzles needs {design.lesson}")
        return _book([Chapter(self._section, arranged(self._problems, design))], design)
