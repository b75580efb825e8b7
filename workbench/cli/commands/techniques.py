"""`wb techniques`"""

import csv
import sys
from typing import Annotated, Literal

import typer

from strategies.catalogue import EVERY_TECHNIQUE

from ...ladders import LadderChoice, find_technique
from ..options import PluginOption, WithoutOption, WordingOptions, split_commas

Format = Literal["text", "csv"]


def command(
    *,
    id_: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A technique to learn.", show_default=False)
    ] = None,
    format_: Annotated[Format, typer.Option("--format")] = "text",
    ladder: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Only those of a ladder, in its order.")
    ] = None,
    source: Annotated[
        str | None, typer.Option("--for", metavar="PUZZLE", help="Only those that apply to a puzzle's rules.")
    ] = None,
    without: WithoutOption = None,
    plugin: PluginOption = None,
    wording: WordingOptions,
) -> None:
    """List the techniques, or teach one with a worked example."""
    choice = LadderChoice(ladder, split_commas(without), plugin or ())
    techniques = [*EVERY_TECHNIQUE.values(), *choice.custom()]
    if ladder or without:
        loaded = choice.load()
        techniques = list((loaded.with_extras if source or id_ else loaded).techniques)
    if source:
        from ...formats import as_puzzle

        rules = as_puzzle(source).rules
        techniques = [each for each in techniques if each.applies_to(rules)]
    if id_ is not None:
        techniques = [find_technique(id_, techniques)]
    if id_ is not None and format_ == "text":
        from ...explaining.lessons import lesson

        print(lesson(techniques[0], wording))
        return
    level = str if format_ == "csv" else wording.level  # scripts get the id that other commands take
    rows = [["id", "name", "family", "level", "er"]]
    rows += [[t.id, wording.technique(t), t.family, level(t.level), str(t.er or "")] for t in techniques]
    if format_ == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
    else:
        _print_aligned(rows)


def _print_aligned(rows: list[list[str]]) -> None:
    from rich.cells import cell_len, set_cell_size  # a Chinese character is two columns wide

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
