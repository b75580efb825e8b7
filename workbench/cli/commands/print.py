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
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A PDF book, or one puzzle's SVG or PNG.")
    ],
    design: BookOptions,
    reading: ReadingOptions,
) -> Exit:
    """Make a printable book of existing puzzles, or a picture of one.

    An entry that is not a puzzle with exactly one solution is named, and left out of a book.
    """
    from ...books.printing import check_book, print_book
    from ...drawing.puzzle_picture import write_picture
    from ...formats import Sources, as_puzzle

    if output.suffix.lower() in (".svg", ".png"):
        if len(sources) > 1:
            raise WorkbenchError("a picture is of one puzzle; give one, or write a PDF")
        Sources(sources, **reading).prepare_for(output)
        write_picture(as_puzzle(sources[0], **reading), design.wording, output)
        return Exit.OK
    if output.suffix.lower() not in ("", ".pdf"):
        raise WorkbenchError(f"{output}: a book's name must end in .pdf, and a picture's in .svg or .png")
    check_book(design, output)
    left_out = print_book(Sources(sources, keep_text=True, **reading).prepare_for(output), design, output)
    return Exit.NOT_ALL_OK if left_out else Exit.OK
