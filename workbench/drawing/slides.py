"""Self-contained HTML: a solution to step through, or one picture."""

from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

from strategies import Position, Step
from strategies.proofs.marks import Marks, family_of

from ..language import Wording
from ..support.markup import Markup, joined, on_lines, tag
from .legend import draw_legend
from .marked_board import draw_board
from .pictures import panels_of
from .svg import document

_LEGEND_WIDTH = 400


class Slide(NamedTuple):
    """This is a step, with its position, and the words for it."""

    step: Step
    name: str
    text: str
    number: str = ""  # by default, its place among the slides


def solution_page(
    start: Position, slides: Sequence[Slide], wording: Wording, *, outcome: str = "", rules: str = ""
) -> str:
    """Return a slide for each step, and one for where they lead. Without scripts, all show at once."""
    sections, options, end = [], [], start
    for number, slide in enumerate(slides, 1):
        title = wording.say("picture.step", number=slide.number or number, name=slide.name)
        sections.append(_step_section(slide, title, start, wording))
        options.append(tag("option", title, class_=family_of(slide.step)))
        end = end.after(slide.step)
    result, title = wording.say("page.result"), wording.say("page.title")
    board = draw_board(end, Marks(), wording, start)
    sections.append(_section(document(board, result), result, outcome))
    options.append(tag("option", result))
    controls = [
        tag("h1", title),
        tag("button", wording.say("page.previous"), id="previous"),
        tag("select", *options, aria_label=wording.say("page.steps")),
        tag("button", wording.say("page.next"), id="next"),
        tag("small", wording.say("page.keys")),
    ]
    body = [
        tag("nav", *controls),
        tag("main", on_lines(*sections), aria_live="polite"),
        *([tag("p", rules, class_="rules")] if rules else []),
        tag("footer", str(start)),
        tag("script", _asset("slides.js")),
    ]
    return _page(title, on_lines(*body), wording)


def picture_page(svg: str, title: str, wording: Wording) -> str:
    return _page(title, tag("main", svg, class_="picture"), wording)


def _step_section(slide: Slide, title: str, givens: Position, wording: Wording) -> str:
    # Inner chains are left to the text: their boards would multiply the page's size.
    panels = list(panels_of(slide.step, wording, givens=givens, most_inner=0))
    pictures: list[str] = []
    for caption, _, board, graph in panels:
        if caption:
            pictures.append(tag("h3", caption))
        pictures.append(document(board, caption or title))
        if graph.body:
            pictures.append(tag("div", document(graph, wording.say("page.graph")), class_="graph"))
    legend = draw_legend([panel.marks for panel in panels], slide.step.technique, wording, _LEGEND_WIDTH)
    return _section(joined(pictures), title, slide.text, document(legend, wording.say("page.legend")))


def _section(pictures: str, title: str, text: str, legend: str = "") -> str:
    words = tag("h2", title) + tag("p", text) + legend
    return tag("section", tag("div", pictures, class_="boards") + tag("div", words, class_="words"))


def _page(title: str, body: str, wording: Wording) -> str:
    return (
        f'<!doctype html>\n<html lang="{wording.lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{_asset('slides.css')}</style></head>\n<body>{body}</body></html>"
    )


def _asset(name: str) -> str:
    return Markup((resources.files(__package__) / name).read_text(encoding="utf-8"))
