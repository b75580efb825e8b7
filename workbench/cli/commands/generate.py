"""`wb generate`"""

from pathlib import Path
from typing import Annotated

import typer

from strategies import Level

from ...formats.plugins import constraints_in
from ...puzzles.game_ids import ClueSymmetry
from ...puzzles.kinds import SIZES, VARIANTS
from ...support.errors import WorkbenchError
from ...support.phrasing import split_commas
from ..help import Heading
from ..options import (
    PATTERN_HELP,
    BookOptions,
    JobsOption,
    LadderOptions,
    MaxSecondsOption,
    Output,
    formats,
)
from ..parameters import Reads

_AS_ON_SHEETS = {"paper": "a4", "per_page": 4, "solutions": True}  # these say nothing new


def command(
    *,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, metavar="N", help="How many puzzles to make.  [default: 1]"),
    ] = None,
    size: Annotated[
        int, Heading.RULES.option(metavar="N", help=f"The number of rows: {', '.join(map(str, SIZES))}.")
    ] = 9,
    variant: Annotated[
        list[str] | None,
        Heading.RULES.option(
            metavar="NAME,...",
            help=f"Any mix of {', '.join(VARIANTS)}. Other clues work too, such as renban, whisper, "
            "sandwich, little-killer, xv and those of a --plugin.",
        ),
    ] = None,
    level: Annotated[
        list[str] | None,
        Heading.DIFFICULTY.option(
            metavar="LEVEL,...", help=f"Make puzzles of these levels: {', '.join(Level)}."
        ),
    ] = None,
    min_er: Annotated[
        float | None,
        Heading.DIFFICULTY.option(
            metavar="ER", help="The lowest ER to accept. ER rates the hardest step, from 1.0 to 11.9."
        ),
    ] = None,
    max_er: Annotated[
        float | None, Heading.DIFFICULTY.option(metavar="ER", help="The highest ER to accept.")
    ] = None,
    technique: Annotated[
        list[str] | None,
        Heading.DIFFICULTY.option(
            metavar="ID,...", help="Keep only puzzles whose solution uses all of these techniques."
        ),
    ] = None,
    grade: Annotated[
        list[str] | None,
        Heading.DIFFICULTY.option(
            metavar="N,...",
            help="Make puzzles of these grades, from 1 (easy) to 10. A range such as 3-5 works too.",
        ),
    ] = None,
    hardest: Annotated[
        str | None,
        Heading.DIFFICULTY.option(
            metavar="ID", help="Keep only puzzles whose hardest step uses this technique."
        ),
    ] = None,
    ladder: LadderOptions,
    symmetry: Annotated[
        ClueSymmetry,
        Heading.GIVENS.option(
            metavar="KIND",
            help="Arrange the givens symmetrically: none, rotate180, rotate90, mirror or diagonal.",
        ),
    ] = ClueSymmetry.NONE,
    clues: Annotated[
        str | None,
        Heading.GIVENS.option(
            metavar="MIN-MAX", help="How many givens to have. Spare ones are kept to reach the number."
        ),
    ] = None,
    minimal: Annotated[
        bool,
        Heading.GIVENS.option(
            "--minimal", help="Remove every clue that is not needed, however hard the puzzle gets."
        ),
    ] = False,
    pattern: Annotated[
        Path | None, Heading.GIVENS.option(metavar="FILE", help=PATTERN_HELP), Reads.MAYBE
    ] = None,
    filled: Annotated[
        list[str] | None,
        Heading.GIVENS.option(
            metavar="SHARE,...",
            help="For studies of search: keep this share of a full grid, even if several solutions remain. "
            "Give 40%, or a range with a step, such as 30-60%/5.",
        ),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Any number or text. The same seed gives the same puzzles."),
    ] = None,
    ids: Annotated[
        list[str] | None,
        typer.Option("--id", metavar="ID,...", help="Rebuild the puzzles that have these game IDs."),
    ] = None,
    max_seconds: MaxSecondsOption = 60,
    jobs: JobsOption = None,
    output: Annotated[Output, formats("line", "text", "csv", "jsonl", "pdf")],
    design: BookOptions,
) -> None:
    """Make new puzzles, or a printable book of them.

    Each puzzle has exactly one solution, and a game ID: a short code from which it can be rebuilt. Every
    format except line shows the ID. With --filled, puzzles have no ID and may have several solutions.

    \b
    Examples:
      wb generate -n 10 --level expert
      wb generate -n 12 --size 6 --variant killer -o book.pdf
    """
    from ...batch.layouts import Layout
    from ...generating.order import order_for
    from ...generating.production import Production
    from ...generating.standard_order import StandardOrder
    from ...generating.writing import columns_shown, layout_for, write_puzzles, write_rebuilt

    lesson, techniques = None if ids else design.get("lesson"), ladder.load()
    for path in filter(constraints_in, ladder.plugins):
        raise WorkbenchError(f"{path} has constraints, and puzzles cannot be generated under those")
    if lesson and hardest not in (None, lesson):
        raise WorkbenchError("after a lesson, its technique is the hardest; leave out --hardest")
    order = order_for(
        techniques, size=size, variant=variant, level=level, min_er=min_er, max_er=max_er,
        technique=technique, grade=grade, hardest=hardest or lesson, symmetry=symmetry, clues=clues,
        pattern=pattern, filled=filled, minimal=minimal,
    )  # fmt: skip
    columns = columns_shown(order, output.format)
    if output.format == "pdf":
        from ...books.design import Design, check_size
        from ...books.printing import BookLayout, check_book

        if filled is not None:
            raise WorkbenchError("a book needs puzzles with one solution; leave out --filled")
        check_size(count or 1)
        check_book(book := Design(**design), output.path)
        layout: Layout = BookLayout(book, techniques)
    else:
        for name in (name for name in design if name != "lang" and design[name] != _AS_ON_SHEETS.get(name)):
            raise WorkbenchError(
                f"options such as --{name.replace('_', '-')} are for a book; add -o book.pdf"
            )
        layout = layout_for(output.format, columns)
    if ids is None:
        count = count or order.usual_count
        run = Production(order, count, seed=seed, max_seconds=max_seconds, jobs=jobs, columns=columns)
        write_puzzles(run, layout, output.path)
    elif order != StandardOrder() or seed is not None or count not in (None, len(split_commas(ids))):
        raise WorkbenchError("an ID says all about its puzzle; leave out the options that choose puzzles")
    else:
        write_rebuilt(split_commas(ids) or [""], columns, layout, output.path)
