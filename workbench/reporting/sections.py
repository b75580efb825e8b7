"""What each section of the page holds. One with nothing to say is empty, and is left out."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from strategies.measures import MEASURES

from ..language import Wording
from ..support.markup import Markup, tag
from ..support.phrasing import capitalised, counted
from ..tasks.rating.human import CAVEAT, VALIDATED_ER
from ..tasks.rating.request import MEASURE_COLUMNS
from . import charts
from .cells import Columns, decimal, grid, percent, shaded, table, text, whole
from .engines import faulty, is_solved
from .frames import LEVEL_NAMES
from .ladders import gains, outcomes
from .statistics import Tables, shares_of_levels
from .summary import has_variants

# The page stays quick to open however large the report is. The CSV files hold every row.
MOST_BARS, MOST_ROWS, MOST_REJECTED = 30, 200, 1000
MOST_IN_MATRIX, MOST_LABEL_COLUMNS = 16, 12

_PROFILE: Columns = {
    "puzzles": ("Rated", whole),
    **{f"{level}_share": (level.capitalize(), shaded) for level in LEVEL_NAMES},
    "least_er": ("Lowest ER", decimal(1)),
    "median_er": ("Median ER", decimal(1)),
    "most_er": ("Highest ER", decimal(1)),
    "median_minutes": ("Median minutes", decimal(1)),
}
_ORIGIN: Columns = {"source": ("Source", text), "line": ("Line", whole)}


def difficulty(report: Tables, rated: pd.DataFrame) -> list[str]:
    levels = report.difficulty.query("scale == 'level'")
    names = {0: "lowest", 0.5: "median", 1: "highest"}
    quantiles = report.quantiles.assign(name=[names.get(q, f"{q:.0%}") for q in report.quantiles["quantile"]])
    measures = {"name": ("Quantile", text), "er": ("ER", decimal(1)), "clues": ("Clues", whole)}
    measures |= {"steps": ("Steps", whole), "minutes": ("Minutes", decimal(1))}
    counts = {"value": ("Level", text), "puzzles": ("Puzzles", whole), "share": ("Share", shaded)}
    return [
        tag(
            "p",
            "A level names the first group of techniques that solves a puzzle. ER rates its hardest step.",
        ),
        _figure(charts.ratings, "Puzzles by ER and level", rated) if rated["er"].count() else "",
        tag("div", table(levels, counts), table(quantiles, measures), class_="beside"),
    ]


def rules(report: Tables) -> list[str]:
    if not has_variants(report):
        return []
    kinds = report.rules.assign(size=[f"{size}×{size}" for size in report.rules["size"]])
    names = kinds["size"] + " " + kinds["rules"]
    return [
        tag("p", "ER, minutes and the measures are for the standard 9×9 only. Every puzzle has a level."),
        _levels_by("size and rules", names, kinds),
        _profile(kinds.head(MOST_ROWS), {"size": ("Size", text), "rules": ("Rules", text)}),
        _rest(len(kinds), MOST_ROWS, "kinds", "rules.csv"),
    ]


def solving_time(rated: pd.DataFrame) -> list[str]:
    timed = rated.dropna(subset="minutes") if "minutes" in rated else rated[:0]
    if not len(timed):
        return []
    beyond = int((timed["er"] > VALIDATED_ER).sum())
    flag = f" {beyond:,} of these {counted(len(timed), 'puzzle')} are beyond it." if beyond else ""
    return [
        tag("p", "An estimate from a simulated solver, fitted to the mean times of players of a Sudoku app."),
        tag("p", CAVEAT, flag, class_="caveat"),
        _figure(charts.minutes, "Puzzles by time and level", timed),
    ]


def techniques(report: Tables, rated: pd.DataFrame) -> list[str]:
    usage = report.techniques
    used, unused = usage[usage["puzzles"] > 0], usage[usage["puzzles"] == 0]
    solved = int(rated["solved"].sum())
    notes = [
        f"The ladder ({report.about['ladder']}) takes the first of its techniques that applies, and solves "
        f"{solved:,} of {counted(len(rated), 'puzzle')}. "
        "A solved puzzle's hardest step is the one that stands last in the ladder."
    ]
    if late := int(rated["solved"].isna().sum()):
        notes.append(f"It ran out of time on {counted(late, 'puzzle')}, which count as using nothing.")
    if "needed" in usage:
        notes.append("A technique is needed where the ladder solves a puzzle with it and not without it.")
        if usage["needed"].isna().any():
            notes[-1] += " That is tried without chains and trials, which can replace most of the others."
        if usage["undecided"].sum():
            notes[-1] += " Some tries ran out of time; techniques.csv counts them as undecided."
    columns = {
        "name": ("Technique", text),
        "puzzles": ("Puzzles", whole),
        "share": ("Used in", percent),
        "uses_per_puzzle": ("Uses per puzzle", decimal(2)),
        "hardest_share": ("Hardest step in", percent),
        "needed_share": ("Needed in", percent),
        **{f"{level}_share": (f"Of {level}", shaded) for level in LEVEL_NAMES},
    }
    return [
        *(tag("p", note) for note in notes),
        _figure(charts.usage, "Techniques", used) if len(used) else "",
        table(used, columns),
        tag("p", "The last four columns give the share of each level's puzzles that use the technique."),
        tag("p", f"Never used: {', '.join(unused['name'])}.") if len(unused) else "",
    ]


def pairs(report: Tables) -> list[str]:
    if not len(report.pairs):
        return []
    used = report.techniques.query("puzzles > 0")
    shown = used.nlargest(MOST_IN_MATRIX, "puzzles").sort_index().set_index("technique")
    both = report.pairs.pivot(index="first", columns="second", values="puzzles")
    both = both.reindex(index=shown.index, columns=shown.index).fillna(0)
    diagonal = np.eye(len(shown), dtype=bool)
    shares = (both + both.T).div(shown["puzzles"], axis=0).mask(diagonal)
    columns: Columns = {"": ("Of the puzzles that use", text)}
    columns |= {str(id_): (name, shaded) for id_, name in shown["name"].items()}
    return [
        tag("p", "Of the puzzles that use a row's technique, the share that also use a column's."),
        table(shares.assign(**{"": shown["name"]}), columns),
        _rest(len(used), MOST_IN_MATRIX, "techniques", "pairs.csv"),
    ]


def clues(report: Tables) -> list[str]:
    if not len(report.clues):
        return []
    return [
        _correlation(report, "clues", "the number of clues"),
        _figure(charts.clues, "Puzzles by clues and level", report.clues),
        _profile(report.clues, {"clues": ("Clues", whole)}),
    ]


def measures(report: Tables) -> list[str]:
    content: list[str] = []
    for measure in MEASURES.values():
        if len(block := report.labels[report.labels["column"] == measure.column]):
            lacking = report.sources["puzzles"].sum() - block["puzzles"].sum()
            content += [
                tag("h3", capitalised(measure.name)),
                _correlation(report, measure.column, "this measure"),
                _profile(block, {"label": ("Value", text)}),
                tag("p", f"There is no value for {counted(lacking, 'puzzle')}.") if lacking else "",
            ]
    return content


def labels(report: Tables) -> list[str]:
    theirs = report.labels[~report.labels["column"].isin(MEASURE_COLUMNS)]
    blocks = [(str(name), block) for name, block in theirs.groupby("column", sort=False)]
    content: list[str] = []
    for name, block in blocks[:MOST_LABEL_COLUMNS]:
        content += [
            tag("h3", name),
            _correlation(report, name, "this column"),
            _figure(charts.level_shares, f"Levels by {name[:20]}", list(block["label"]), block),
            _profile(block, {"label": ("Label", text)}),
        ]
    opening = tag("p", "The columns that came with the puzzles, against our levels and ratings.")
    rest = _rest(len(blocks), MOST_LABEL_COLUMNS, "columns", "labels.csv")
    return [opening, *content, rest] if blocks else []


def sources(report: Tables) -> list[str]:
    if not len(report.sources):
        return []
    charted = report.sources.query("puzzles > 0")
    counts = {"source": ("Source", text), "entries": ("Entries", whole), "rejected": ("Rejected", whole)}
    return [
        _levels_by("source", charted["source"], charted),
        _profile(report.sources.head(MOST_ROWS), counts),
        _rest(len(report.sources), MOST_ROWS, "sources", "sources.csv"),
    ]


def hardest(report: Tables) -> list[str]:
    if not report.hardest["er"].count():
        return []
    ids = report.hardest["er_technique"].astype(object)
    columns = {
        **{name: (name.upper(), decimal(1)) for name in ("er", "ep", "ed")},
        "name": ("ER set by", text),
        "level": ("Level", text),
        "clues": ("Clues", whole),
        **_ORIGIN,
        "puzzle": ("Puzzle", grid),
    }
    return [
        tag("p", "By ER, then by EP (the hardest step up to the first placement) and ED (the first step)."),
        table(report.hardest.assign(name=ids.map(Wording("en").technique, na_action="ignore")), columns),
    ]


def rejected(report: Tables) -> list[str]:
    if not len(report.rejected):
        return [tag("p", "None.")]
    counts = report.rejected["status"].value_counts()
    columns = {**_ORIGIN, "status": ("Status", text), "message": ("Cause", text), "puzzle": ("Puzzle", grid)}
    return [
        tag("p", ", ".join(f"{count:,} {status}" for status, count in counts.items() if count), "."),
        table(report.rejected.head(MOST_REJECTED), columns),
        _rest(len(report.rejected), MOST_REJECTED, "entries", "rejected.csv"),
    ]


def engines(report: Tables) -> list[str]:
    engines, searches = report.engines, report.searches
    if not len(engines):
        return []
    solved = searches[is_solved(searches)]
    columns = {
        "engine": ("Engine", text),
        "solved": ("Solved", whole),
        "timeouts": ("Out of time", whole),
        "wrong": ("Wrong", whole),
        "failed": ("Failed", whole),
        "seconds": ("Seconds in all", decimal(3)),
        "milliseconds": ("Median ms", decimal(3)),
        "median_nodes": ("Median nodes", whole),
        "median_backtracks": ("Median backtracks", whole),
        "nodes_with_er": ("Rank correlation of nodes with ER", decimal(2)),
    }
    names = list(engines["engine"])
    cactus = "Cactus plot: puzzles solved within a time"
    task = f"To solve an instance is to count its solutions, {report.about['solutions counted']}."
    return [
        tag("p", f"{task} Each engine counts nodes its own way."),
        table(engines.assign(milliseconds=1000 * engines["median_seconds"]), columns),
        *_faults(faulty(searches)),
        *_filling(report, names),
        _figure(charts.cactus, cactus, names, solved) if len(solved) else "",
        _figure(charts.effort, "Effort against ER", names, solved) if solved["er"].count() else "",
    ]


def _faults(faults: pd.DataFrame) -> list[str]:
    if not len(faults):
        return []
    return [
        tag("p", "These searches were wrong, or failed. None counts as solved.", class_="caveat"),
        table(faults.head(MOST_BARS), {"engine": ("Engine", text), **_ORIGIN, "message": ("Cause", text)}),
        _rest(len(faults), MOST_BARS, "searches", "searches.csv"),
    ]


def _filling(report: Tables, names: list[str]) -> list[str]:
    figures = [
        _figure(charts.filling, f"{size}×{size}: {what} against the share of cells filled", names, own, what)
        for size, own in report.filling.groupby("size")
        for what in ("backtracks", "nodes", "seconds")
        if own.loc[own[f"median_{what}"].notna(), "filled"].nunique() > 1
    ]
    key = (
        "Solid lines are medians and dotted ones means. A search that ran out of time counts with what it "
        "had spent, so a ringed point, which has some, may lie too low."
    )
    return [tag("p", key), *figures] if figures else []


def ladders(report: Tables) -> list[str]:
    if not len(report.ladders) or not len(report.climbs):
        return []
    names, solved = list(report.ladders["ladder"]), outcomes(report.climbs)
    columns = {
        "ladder": ("Ladder", text),
        "solved": ("Solved", whole),
        "share": ("Share", shaded),
        "gained": (f"Gained on {names[0]}", whole),
        "lost": ("Lost", whole),
        "undecided": ("Out of time", whole),
    }
    shares = {"source": ("Source", text), "puzzles": ("Puzzles", whole)} | {n: (n, shaded) for n in names}
    counts = {"source": ("Solved by", text)} | {name: (name, whole) for name in names}
    where = _link("climbs.csv"), " says which they are."
    return [
        tag("p", "A ladder solves a puzzle if its techniques fill the grid with no search."),
        _figure(charts.ladders, "Puzzles solved by each ladder", report.ladders),
        table(report.ladders, columns),
        tag("h3", "The share solved in each source"),
        table(report.ladder_sources.head(MOST_ROWS), shares),
        _rest(len(report.ladder_sources), MOST_ROWS, "sources", "ladder_sources.csv"),
        tag("h3", "Gained and lost"),
        tag("p", "The puzzles that a row's ladder solves and a column's does not. ", *where),
        table(gains(solved).assign(source=names), counts),
    ]


def _figure(chart: Callable[..., str], title: str, *data: Any) -> Markup:
    return tag("figure", Markup(chart(title, *data)), role="img", aria_label=title)


def _levels_by(what: str, names: "pd.Series[str]", profile: pd.DataFrame) -> str:
    if len(profile) < 2:
        return ""
    return _figure(charts.level_shares, f"Levels by {what}", list(names)[:MOST_BARS], profile.head(MOST_BARS))


def _profile(profile: pd.DataFrame, first: dict[str, Any]) -> Markup:
    shares = shares_of_levels(profile).add_suffix("_share")
    return table(profile.join(shares), first | _PROFILE)


def _correlation(report: Tables, column: str, subject: str) -> str:
    names = {"level": "the level", "er": "ER", "minutes": "the minutes"}
    scores = report.correlations.set_index("column").reindex([column], columns=list(names)).iloc[0].dropna()
    listed = Wording("en").listing(f"{score:.2f} with {names[str(name)]}" for name, score in scores.items())
    return tag("p", f"The rank correlation (Spearman) of {subject} is {listed}.") if listed else ""


def _rest(count: int, most: int, what: str, file: str) -> str:
    if count <= most:
        return ""
    return tag("p", f"This shows {most:,} of the {count:,} {what}. ", _link(file), " has them all.")


def _link(file: str) -> Markup:
    return tag("a", file, href=file)
