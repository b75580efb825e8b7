"""`wb print`"""

from pathlib import Path
from typing import Annotated

from ...support.errors import WorkbenchError
from ..exits import Exit
from ..help import Heading
from ..options import BookOptions, OptionalSourcesArgument, ReadingOptions
from ..parameters import Reads


def command(
    *,
    sources: OptionalSourcesArgument = None,
    output: Annotated[
        Path,
        Heading.OUTPUT.option(
            "--output",
            "-o",
            metavar="FILE",
            help="What to write: a book (.pdf), a picture of one puzzle (.svg or .png), or a file for each "
            "grid ('FOLDER/{n}.svg', .png or .pdf).",
        ),
    ],
    book: Annotated[
        Path | None,
        Heading.BOOK.option(
            metavar="FILE.toml",
            help="A file that describes a whole book or column. Options given here overrule it.",
        ),
        Reads.MAYBE,
    ] = None,
    design: BookOptions,
    width: Annotated[
        str | None,
        Heading.OUTPUT.option(
            metavar="LENGTH",
            help="With a file for each grid, its width: 80mm, 3in or 900px.  [default: 90mm]",
        ),
    ] = None,
    dpi: Annotated[
        int | None,
        Heading.OUTPUT.option(metavar="N", help="With a PNG for each grid, its resolution.  [default: 300]"),
    ] = None,
    reading: ReadingOptions,
) -> Exit:
    """Make a book or pictures of puzzles that you have.

    A book leaves out any puzzle that does not have exactly one solution, and names it.

    \b
    Examples:
      wb print puzzles.txt --paper 6x9 -o book.pdf
      wb print puzzle.txt -o puzzle.png
    """
    from ...books.column import is_pattern
    from ...books.design import wording_in
    from ...books.printing import print_book
    from ...drawing.puzzle_picture import write_picture
    from ...formats import as_puzzle
    from ...puzzles.puzzle import with_heading

    if sources and not book and sources[0].lower().endswith(".toml"):
        raise WorkbenchError(f"a book file goes after --book: wb print --book {sources[0]}")
    sizes = {name: value for name, value in {"width": width, "dpi": dpi}.items() if value is not None}
    if sizes and not is_pattern(output):
        raise WorkbenchError(f"--{min(sizes)} is for bare grids; add -o 'FOLDER/{{n}}.png'")
    if output.suffix.lower() in (".svg", ".png") and sources and not book and not is_pattern(output):
        if len(sources) > 1:
            raise WorkbenchError("a picture is of one puzzle; give one, or write a PDF or 'FOLDER/{n}.svg'")
        if unfit := design.keys() - {"lang", "title", "author", "ink", "shade_givens"}:
            option = min(unfit).replace("_", "-")
            raise WorkbenchError(f"options such as --{option} are for a book, or for -o 'FOLDER/{{n}}.svg'")
        puzzle = with_heading(as_puzzle(sources[0], **reading), design.get("title"), design.get("author"))
        wording = wording_in(design.get("ink", "colour"), design.get("lang"))
        write_picture(puzzle, wording, output, shade_givens="shade_givens" in design)
        return Exit.OK
    left_out = print_book(sources or None, output, book=book, **design, **sizes, **reading)
    return Exit.NOT_ALL_OK if left_out else Exit.OK
