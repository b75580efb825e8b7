"""`wb chain`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ...errors import WorkbenchError
from ...language import Notation, Wording
from ..ladder_options import PluginOption, chosen_ladder
from ..options import (
    DEFAULT_TIME_LIMIT,
    LadderOption,
    OutputOption,
    SourceArgument,
    TimeLimitOption,
    WithoutOption,
)
from ..output import choose_format, give_up, open_output, say
from ..wording_options import LangOption, NotationOption

if TYPE_CHECKING:
    from strategies import Position

    from ...drawing.graph_files import PlainGraph
    from ...explaining import SolutionPath


class Format(StrEnum):
    SVG = "svg"
    PNG = "png"
    HTML = "html"
    DOT = "dot"
    GRAPHML = "graphml"


SUFFIXES = {f".{format_}": format_ for format_ in Format} | {".htm": Format.HTML, ".gv": Format.DOT}
GRAPHS = (Format.DOT, Format.GRAPHML)


def command(
    source: SourceArgument,
    step: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="A step as `wb explain` numbers it.  [default: the first chain]"
        ),
    ] = None,
    links: Annotated[
        bool, typer.Option("--links", help="Draw the links of the puzzle, or of the position before --step.")
    ] = False,
    digit: Annotated[
        int | None, typer.Option(min=1, max=9, metavar="D", help="With --links, only those of one digit.")
    ] = None,
    format_: Annotated[Format | None, typer.Option("--format", help="[default: svg]")] = None,
    output: OutputOption = None,
    ladder: LadderOption = "classic",
    without: WithoutOption = None,
    plugin: PluginOption = None,
    lang: LangOption = None,
    notation: NotationOption = Notation.RC,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
) -> None:
    """Draw a chain of a puzzle's solution, any other step, or a position's links."""
    from ...explaining import ImproperPuzzleError, solution_path
    from ...explaining.mistakes import checked

    format_, wording = choose_format(format_, output, SUFFIXES, Format.SVG), Wording(lang, notation)
    if digit and not links:
        raise WorkbenchError("--digit goes with --links")
    techniques = chosen_ladder(ladder, without, plugin)
    try:
        position = checked(source)
    except ImproperPuzzleError as error:
        give_up(str(error))
    if links and step is None:
        content = _draw_links(position, digit, format_, wording)
    else:
        path = solution_path(position, ladder=techniques, time_limit=time_limit)
        number = _choose_step(path, step, wording)
        if links:
            for earlier in path.steps[: number - 1]:
                position = position.after(earlier)
            content = _draw_links(position, digit, format_, wording)
        else:
            content = _draw_step(path, number, format_, wording)
    with open_output(output) as stream:
        stream.write(content)


def _choose_step(path: "SolutionPath", asked: int | None, wording: Wording) -> int:
    number = asked or next((n for n, step in enumerate(path.steps, 1) if step.chain), None)
    if number is None or number > len(path.steps):
        problem = "timed-out" if path.timed_out else "no-step" if asked else "no-chain"
        give_up(wording.say(f"picture.{problem}", number=asked, count=len(path.steps)))
    return number


def _draw_step(path: "SolutionPath", number: int, format_: Format, wording: Wording) -> bytes:
    from ...drawing.graph_files import plain_proof
    from ...drawing.pictures import step_svg
    from ...explaining import Explanation

    step = path.steps[number - 1]
    told = Explanation(step, wording, path.ladder)
    title = wording.say("picture.step", number=number, name=told.name)
    if told.note:
        say(f"wb: {told.note}")
    if format_ not in GRAPHS:
        return _picture(
            step_svg(step, wording, title=title, text=told.text, givens=path.start), title, format_, wording
        )
    if not step.chain:
        give_up(wording.say("picture.no-graph", number=number))
    return _graph(plain_proof(step, title, wording), format_)


def _draw_links(position: "Position", digit: int | None, format_: Format, wording: Wording) -> bytes:
    from strategies.proofs.link_graph import link_graph

    from ...drawing.graph_files import plain_links
    from ...drawing.pictures import links_svg

    links = link_graph(position)
    links.remove_nodes_from([candidate for candidate in links if digit not in (None, candidate.digit)])
    title = wording.say("picture.digit-links" if digit else "picture.links", digit=digit)
    if format_ in GRAPHS:
        return _graph(plain_links(links, title, wording), format_)
    return _picture(links_svg(position, links, title, wording), title, format_, wording)


def _picture(svg: str, title: str, format_: Format, wording: Wording) -> bytes:
    from ...drawing.png import to_png
    from ...drawing.slides import picture_page

    if format_ is Format.PNG:
        return to_png(svg)
    return f"{picture_page(svg, title, wording) if format_ is Format.HTML else svg}\n".encode()


def _graph(graph: "PlainGraph", format_: Format) -> bytes:
    from ...drawing.graph_files import to_dot, to_graphml

    return f"{to_dot(graph) if format_ is Format.DOT else to_graphml(graph)}\n".encode()
