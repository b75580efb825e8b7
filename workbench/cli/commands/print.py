"""`wb print`"""

from pathlib import Path
from typing import Annotated

import typer

from ...errors import WorkbenchError
from ..exits import Exit
from ..options import BookOptions, ReadingOptions, SourcesArgument


def command(
    *,
    sources: SourcesArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF file to write.")],
    design: BookOptions,
    reading: ReadingOptions,
) -> Exit:
    """Make a printable book of existing puzzles.

    An entry that is not a puzzle with exactly one solution is named, and left out.
    """
    from ...books.printing import check_book, print_book
    from ...formats import Sources

    if output.suffix.lower() not in ("", ".pdf"):
        raise WorkbenchError(f"{output}: a book is a PDF file, so its name must end in .pdf")
    check_book(design, output)
    left_out = print_book(Sources(sources, keep_text=True, **reading).prepare_for(output), design, output)
    return Exit.NOT_ALL_OK if left_out else Exit.OK
