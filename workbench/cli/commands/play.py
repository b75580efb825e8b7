"""`wb play`"""

from typing import Annotated

import typer

from strategies import Level

from ...puzzles.kinds import Kind
from ...support.errors import WorkbenchError
from ..exits import Exit
from ..options import LadderOptions, ReadingOptions, WordingOptions


def command(
    *,
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SOURCE]",
            help="A puzzle, a game ID, a file, or - for standard input. "
            "With --resume or --replay, the name of a saved game.",
            show_default=False,
        ),
    ] = None,
    level: Annotated[
        Level | None,
        typer.Option(
            metavar="LEVEL",
            help="The level of a new game: beginner, advanced, expert or hardcore.  [default: beginner]",
        ),
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="The number of rows in a new game. Add --variant for its rules, such as killer.",
        ),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the latest unfinished game.")] = False,
    replay: Annotated[bool, typer.Option("--replay", help="Step through the latest game.")] = False,
    list_: Annotated[bool, typer.Option("--list", help="List the saved games.")] = False,
    edit: Annotated[
        bool, typer.Option("--edit", help="Type in a puzzle, or change the givens of SOURCE.")
    ] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Use typed commands and plain text, for pipes and screen readers.")
    ] = False,
    ladder: LadderOptions,
    wording: WordingOptions,
    reading: ReadingOptions,
) -> Exit:
    """Play in the terminal, with hints that teach.

    In the game, ? shows the keys.

    \b
    Examples:
      wb play --level expert
      wb play --resume
    """
    from ...game.words import Words
    from ...terminal.launching import Start, launch, list_games

    ways = {"--level": level, "--resume": resume, "--replay": replay, "--list": list_, "--edit": edit}
    chosen = [name for name, value in ways.items() if value]
    if source is not None and (level or list_):
        chosen.append("SOURCE")
    is_new = source is None and not (resume or replay or list_)
    if size is not None and not is_new:
        raise WorkbenchError("--size is for a new game; a puzzle or a saved game has its own")
    kind = Kind.of(9 if size is None else size, reading.get("variant")) if is_new else Kind()
    if len(chosen) > 1:
        raise WorkbenchError(f"{chosen[0]} and {chosen[1]} cannot be used together")
    words, techniques = Words(wording), ladder.load()
    if list_:
        return Exit.OK if list_games(words) else Exit.NOT_ALL_OK
    start = Start(source, level or Level.BEGINNER, resume, replay, edit, reading, kind)
    launch(start, techniques, words, plain=plain)
    return Exit.OK
