"""The page of a report: one file, with no script and nothing to fetch."""

from importlib import resources

from ..support.markup import Markup, on_lines, tag
from ..support.phrasing import capitalised
from . import sections
from .frames import is_rated
from .statistics import TABLES, Tables
from .summary import headline, timed_part

TITLE = "Sudoku difficulty report"

_HEAD = Markup(
    '<meta charset="utf-8">\n'
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)


def page(report: Tables) -> str:
    puzzles = report.puzzles
    rated = puzzles.loc[is_rated(puzzles), puzzles.columns.intersection(["level", "er", "minutes", "solved"])]
    contents = {"Engines": sections.engines(report), "Ladders": sections.ladders(report)}  # if asked for
    if len(rated):
        contents |= {
            "Difficulty": sections.difficulty(report, rated),
            "Sizes and rules": sections.rules(report),
            "Solving time": sections.solving_time(rated),
            "Techniques": sections.techniques(report, rated),
            "Used together": sections.pairs(report),
            "Clues": sections.clues(report),
            "Measures": sections.measures(report),
            "Labels": sections.labels(report),
        }
    contents |= {
        "Sources": sections.sources(report),
        "Hardest puzzles": sections.hardest(report),
        "Rejected entries": sections.rejected(report),
        "About this report": _about(report),
    }
    anchors = {title: title.lower().replace(" ", "-") for title, content in contents.items() if content}
    figures: str = _key_figures(report) if len(rated) else ""
    if not len(rated) and not len(report.searches):
        figures = tag("p", "There is no rated puzzle to report on.", class_="caveat")
    links = tag("nav", *(tag("a", title, href=f"#{anchor}") for title, anchor in anchors.items()))
    header = on_lines(tag("h1", TITLE), tag("p", f"{headline(report)}."), figures, links)
    main = (
        tag("section", on_lines(tag("h2", title), *contents[title]), id=id_) for title, id_ in anchors.items()
    )
    style = Markup(resources.files(__package__).joinpath("page.css").read_text("utf-8"))
    head = tag("head", on_lines(_HEAD, tag("title", TITLE), tag("style", style)))
    body = tag("body", on_lines(tag("header", header), tag("main", on_lines(*main))))
    return f"<!doctype html>\n{tag('html', on_lines(head, body), lang='en')}\n"


def _key_figures(report: Tables) -> Markup:
    quantiles = report.quantiles.set_index("quantile").astype(float)
    figures = {
        "puzzles rated": f"{report.sources['puzzles'].sum():,}",
        "entries rejected": f"{len(report.rejected):,}",
        "median ER": f"{quantiles['er'].loc[0.5]:.1f}",
        "highest ER": f"{quantiles['er'].loc[1]:.1f}",
        "median clues": f"{quantiles['clues'].loc[0.5]:.0f}",
    }
    figures = {name: value for name, value in figures.items() if value != "nan"}  # ER may have been skipped
    if "minutes" in quantiles and quantiles["minutes"].notna().all():
        figures[f"median minutes{timed_part(report)}"] = f"{quantiles['minutes'].loc[0.5]:.1f}"
    boxes = (tag("div", tag("b", value), name) for name, value in figures.items())
    return tag("div", *boxes, class_="figures")


def _about(report: Tables) -> list[str]:
    facts = {capitalised(name): value for name, value in report.about.items()}
    facts["Version"] = f"Sudoku Workbench {facts['Version']}"
    facts["Tables"] = Markup(", ".join(tag("a", f"{name}.csv", href=f"{name}.csv") for name in TABLES))
    entries = (tag("dt", name) + tag("dd", value) for name, value in facts.items())
    return [tag("dl", on_lines(*entries))]
