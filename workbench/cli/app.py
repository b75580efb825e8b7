"""The list of commands, and what becomes of errors."""

import contextlib
import importlib
import logging
import os
import pkgutil
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from strategies import TechniqueError
from strategies.soundness import UnsoundStepError

from .. import __version__
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.files import is_closed_pipe
from ..support.markup import printable
from ..support.progress import bar_hidden, log
from . import commands
from .exits import Exit
from .help import GroupedCommands, PlainCommand
from .parameters import for_typer

COMMANDS = [module.name for module in pkgutil.iter_modules(commands.__path__)]


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """Return `wb`, with some of its commands."""
    app = typer.Typer(
        cls=GroupedCommands,
        callback=_options,
        help="Rate, explain, check, generate and play Sudoku.",
        epilog="`wb COMMAND --help` shows examples and options. The manual is docs/README.md.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in names:
        command = importlib.import_module(f"{commands.__name__}.{name}").command
        summary = (command.__doc__ or "").partition("\n")[0]  # Typer would cut it short
        app.command(name, cls=PlainCommand, short_help=summary)(for_typer(command))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"wb {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Show a traceback with an error.")] = False,
) -> None:
    pass


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit status."""
    debug = "--debug" in arguments  # wherever it stands
    for logger in map(logging.getLogger, ("strategies", "workbench")):
        logger.setLevel(logging.INFO)
        logger.handlers = [_Notes()]
    status = None
    try:
        arguments = [argument for argument in arguments if argument != "--debug"]
        named = [name for name in arguments[:1] if name in COMMANDS]  # the others would only slow its start
        command = typer.main.get_command(application(named or COMMANDS))
        with command.make_context("wb", arguments) as context:
            status = command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as stop:
        return stop.exit_code
    except UnmetRequestError as error:
        log.error(error)
        return Exit.NOT_ALL_OK
    except UnsoundStepError as error:
        position = Puzzle.from_position(error.step.position) if error.step.position else ""
        log.error(f"{error}. The position before that step, which wb hint reads:\n{position}")
        return Exit.NOT_ALL_OK
    except Exception as error:
        if is_closed_pipe(error):
            with contextlib.suppress(OSError):  # or Python complains again as it exits
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return status or Exit.OK
        if hasattr(error, "show"):  # wrong usage, which Typer words itself
            error.show()
        elif debug:
            raise
        else:
            log.error(_describe(error))
        return Exit.UNUSABLE
    return status or Exit.OK


def _describe(error: Exception) -> str:
    if isinstance(error, WorkbenchError | TechniqueError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"unexpected {type(error).__name__}: {error} (--debug shows where)"


class _Notes(logging.Handler):
    """All that is not a result goes to standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        with bar_hidden():
            print(f"wb: {printable(record.getMessage(), lines=True)}", file=sys.stderr, flush=True)
