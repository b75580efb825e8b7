"""`wb play`"""

from typing import Annotated

import typer

from strategies import Level

from ...errors import WorkbenchError
from ...language import Notation, Wording
from ..ladder_options import PluginOption, chosen_ladder
from ..options import LadderOption, WithoutOption
from ..output import Exit, give_up, say
from ..wording_options import LangOption, NotationOption


def command(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SOURCE]",
            help="A puzzle, a game ID, a file, or - for standard input. "
            "With --resume or --replay, the name of a saved game.",
            show_default=False,
        ),
    ] = None,
    level: Annotated[Level | None, typer.Option(help="The level of a new game.  [default: beginner]")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the latest unfinished game.")] = False,
    replay: Annotated[bool, typer.Option("--replay", help="Step through the latest game.")] = False,
    list_: Annotated[bool, typer.Option("--list", help="List the saved games.")] = False,
    edit: Annotated[bool, typer.Option("--edit", help="Type the givens in, or change SOURCE's.")] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Read one command a line, for pipes and screen readers.")
    ] = False,
    ladder: LadderOption = "classic",
    without: WithoutOption = None,
    plugin: PluginOption = None,
    lang: LangOption = None,
    notation: NotationOption = Notation.RC,
) -> None:
    """Play in the terminal, with hints that teach."""
    from ...game.supply import UnplayableError
    from ...game.words import Words
    from ...terminal.launching import Start, launch, list_games

    ways = {"--level": level, "--resume": resume, "--replay": replay, "--list": list_, "--edit": edit}
    chosen = [name for name, value in ways.items() if value]
    if source is not None and (level or list_):
        chosen.append("SOURCE")
    if len(chosen) > 1:
        raise WorkbenchError(f"{chosen[0]} and {chosen[1]} cannot be used together")
    words, techniques = Words(Wording(lang, notation)), chosen_ladder(ladder, without, plugin)
    if list_:
        raise typer.Exit(Exit.OK if list_games(words, _warn) else Exit.NOT_ALL_OK)
    start = Start(source, level or Level.BEGINNER, resume, replay, edit)
    try:
        launch(start, techniques, words, plain=plain, warn=_warn)
    except UnplayableError as error:
        give_up(f"{error}; --edit lets you put it right")


def _warn(message: str) -> None:
    say(f"wb: {message}")
