"""How the help is laid out."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

JOBS = {
    "Play and learn": ("play", "serve", "hint", "explain", "chain", "techniques"),
    "Rate and compare": ("rate", "report"),
    "Check and tidy files": ("check", "solve", "dedupe", "canon", "convert"),
    "Make and publish": ("generate", "hunt", "print"),
    "Train and test models": ("dataset", "score"),
}


class GroupedCommands(TyperGroup):
    """Lists the commands by the user's job."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, names in JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].short_help)
                        for name in names
                        if name in self.commands
                    ]
                )


class PlainCommand(TyperCommand):
    """Shows each argument as its metavar stands, where Typer would add braces and a Python type."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = [each for each in self.get_params(ctx) if not isinstance(each, TyperArgument)]
        records = [record for option in options if (record := option.get_help_record(ctx))]
        for title, rows in (("Arguments", self._arguments()), ("Options", records)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=24)

    def _arguments(self) -> list[tuple[str, str]]:
        return [
            (each.metavar or "", each.help or "") for each in self.params if isinstance(each, TyperArgument)
        ]
