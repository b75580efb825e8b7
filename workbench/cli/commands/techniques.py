"""`wb techniques`"""

from typing import Annotated

import typer

from strategies.catalogue import TECHNIQUES

from ...formats.ladders import find_technique
from ...support.errors import WorkbenchError
from ...support.phrasing import aligned
from ..help import Heading
from ..options import ChosenLadderOptions, Output, ReadingOptions, WordingOptions, formats
from ..parameters import Reads


def command(
    *,
    id_: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="The technique to learn, such as x-wing.", show_default=False),
    ] = None,
    output: Annotated[Output, formats("text", "csv")],
    ladder: ChosenLadderOptions,
    source: Annotated[
        str | None,
        Heading.TECHNIQUES.option(
            "--for", metavar="SOURCE", help="List only the techniques that apply to this puzzle's rules."
        ),
        Reads.MAYBE,
    ] = None,
    wording: WordingOptions,
    reading: ReadingOptions,
) -> None:
    """List the techniques, or teach one with a worked example.

    With --ladder, it lists only that ladder's techniques, in order.

    \b
    Examples:
      wb techniques
      wb techniques skyscraper
    """
    from ...batch.layouts import csv_line

    if source is None and (unfit := [name for name, value in reading.items() if value and name != "plugins"]):
        raise WorkbenchError(f"--{unfit[0].replace('_', '-')} says how to read a puzzle; add --for SOURCE")
    format_ = output.format
    techniques = [*TECHNIQUES.values(), *ladder.custom()]
    if ladder.name or ladder.without:
        loaded = ladder.load()
        techniques = list((loaded.with_extras if source or id_ else loaded).techniques)
    if source:
        from ...formats import as_puzzle

        rules = as_puzzle(source, **reading).rules
        techniques = [each for each in techniques if each.applies_to(rules)]
    if id_ is not None:
        techniques = [find_technique(id_, techniques)]
    if id_ is not None and format_ == "text":
        from ...explaining.lessons import lesson

        output.write(lesson(techniques[0], wording))
        return
    level = str if format_ == "csv" else wording.level  # scripts get the id that other commands take
    rows = [["id", "name", "family", "level", "er"]]
    rows += [[t.id, wording.technique(t), t.family, level(t.level), str(t.er or "")] for t in techniques]
    output.write("\n".join(map(csv_line, rows) if format_ == "csv" else aligned(rows)))
