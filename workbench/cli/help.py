"""How the help is laid out."""

import re
from enum import StrEnum
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

JOBS = {
    "Play and learn": ("play", "serve", "hint", "explain", "chain", "techniques"),
    "Rate and compare": ("rate", "report"),
    "Check and tidy files": ("check", "solve", "dedupe", "canon", "convert"),
    "Make and publish": ("generate", "hunt", "print"),
    "Train and test models": ("dataset", "score"),
}

_NAMES_WIDTH = 22
_RANGE = re.compile(r"  \[[\d<=]*x[<>]=\d+\]|; [\d<=]*x[<>]=\d+")  # as in [x>=1]; an error tells it anyway


class Heading(StrEnum):
    """A command's help lists its options under these headings, in this order."""

    OTHERS = "Options"  # for a plain `typer.Option`
    RULES = "Size and rules"
    DIFFICULTY = "Difficulty"
    GIVENS = "Givens"
    SETTING = "For setters"
    COLUMNS = "What to measure"
    FILTERS = "Which puzzles to keep"
    COMPARISONS = "Comparisons"
    OUTPUT = "Output"
    BOOK = "Printing"
    TECHNIQUES = "Techniques"
    READING = "Reading puzzles"
    RUNNING = "Running"

    def option(self, *names: str, **settings: Any) -> Any:
        """Return a `typer.Option` that is listed under this heading."""
        return typer.Option(*names, rich_help_panel=self, **settings)


class GroupedCommands(TyperGroup):
    """This lists the commands by the user's job."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, names in JOBS.items():
            rows = [
                (name.ljust(width), self.commands[name].short_help) for name in names if name in self.commands
            ]
            with formatter.section(job):
                formatter.write_dl(rows)


class PlainCommand(TyperCommand):
    """This lists options under their headings, and arguments without Typer's braces and Python types."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = {"Arguments": self._arguments()}
        sections |= {heading: [] for heading in Heading}
        for option in self.get_params(ctx):
            if not isinstance(option, TyperArgument) and (record := option.get_help_record(ctx)):
                heading = getattr(option, "rich_help_panel", None) or Heading.OTHERS
                names = re.sub("[<>]", "", record[0])
                sections[Heading.RUNNING if option.name == "help" else heading].append(
                    (names.ljust(_NAMES_WIDTH), _RANGE.sub("", record[1]))
                )
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=_NAMES_WIDTH)

    def _arguments(self) -> list[tuple[str, str]]:
        return [
            (each.metavar or "", each.help or "") for each in self.params if isinstance(each, TyperArgument)
        ]
