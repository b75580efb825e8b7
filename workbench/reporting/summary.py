"""A report in a few lines of text."""

from collections.abc import Iterator

import pandas as pd

from ..puzzles.puzzle import Status
from ..support.phrasing import counted, span_in_words
from ..tasks.rating.human import CAVEAT
from ..tasks.rating.request import MEASURE_COLUMNS
from .engines import faulty
from .kinds import PLAIN
from .statistics import Tables

MOST_TECHNIQUES = MOST_KINDS = 4
_MISHAPS = {"timeouts": "out of time", "wrong": "WRONG", "failed": "failed"}


def headline(report: Tables) -> str:
    entries, rated, rejected = len(report.puzzles), report.sources["puzzles"].sum(), len(report.rejected)
    parts = [f"{rated:,} rated", f"{rejected:,} rejected"]
    if instances := int(report.puzzles["status"].ne(Status.OK).sum()) - rejected:
        parts.append(f"{instances:,} only searched")
    if complete := entries - rated - rejected - instances:
        parts.append(counted(complete, "complete grid"))
    sources = counted(len(report.sources), "source")
    return f"{counted(entries, 'entry', 'entries')} from {sources}: {', '.join(parts)}"


def timed_part(report: Tables) -> str:
    """Return a warning to put beside minutes, if saved ratings left some puzzles without them."""
    timed = report.puzzles["minutes"].count()
    return f" (of {counted(timed, 'puzzle')} only)" if timed < report.sources["puzzles"].sum() else ""


def has_variants(report: Tables) -> bool:
    return bool(((report.rules["size"] != 9) | (report.rules["rules"] != PLAIN)).any())


def summary(report: Tables) -> str:
    lines = [headline(report)]
    if len(report.hardest):
        figures = dict(_figures(report))
        lines += [f"  {name:<13} {text}" for name, text in figures.items()]
        if "minutes" in figures and not report.puzzles["minutes_validated"].all():
            lines.append(CAVEAT)
    return "\n".join([*lines, *_engines(report), *_ladders(report)])


def _figures(report: Tables) -> Iterator[tuple[str, str]]:
    techniques, quantiles = report.techniques.set_index("technique"), report.quantiles.set_index("quantile")
    yield "levels", _shares(report.difficulty.query("scale == 'level'").set_index("value")["share"])
    if has_variants(report):
        kinds = report.rules.nlargest(MOST_KINDS, "puzzles")[["size", "rules", "puzzles"]]
        named = ", ".join(f"{size}x{size} {rules} {count:,}" for size, rules, count in kinds.to_numpy())
        yield "rules", f"{named}, ..." if len(report.rules) > MOST_KINDS else named
    if quantiles["er"].count():
        yield "ER", _span(quantiles["er"])
    yield "hardest step", _shares(techniques["hardest_share"].nlargest(MOST_TECHNIQUES))
    if "needed_share" in techniques:
        yield "needed", _shares(techniques["needed_share"].nlargest(MOST_TECHNIQUES))
    for column in MEASURE_COLUMNS:
        if len(values := report.labels.loc[report.labels["column"] == column, ["label", "puzzles"]]):
            yield column, "; ".join(f"{label}: {count:,}" for label, count in values.to_numpy())
    if "minutes" in quantiles and quantiles["minutes"].notna().all():
        yield "minutes", _span(quantiles["minutes"]) + timed_part(report)


def _engines(report: Tables) -> Iterator[str]:
    for each in report.engines.to_dict("records"):
        mishaps = "".join(f", {word} on {each[key]:,}" for key, word in _MISHAPS.items() if each[key])
        yield "  {engine} solved {solved:,} of {puzzles:,} in {seconds:.3g} s".format_map(each) + mishaps
    if len(report.searches) and len(bad := faulty(report.searches)):
        yield "  {engine}, on line {line} of {source}: {message}".format_map(bad.iloc[0].to_dict())


def _ladders(report: Tables) -> Iterator[str]:
    width = max(map(len, report.ladders["ladder"]), default=0)
    for place, each in enumerate(report.ladders.to_dict("records")):
        line = f"  {each['ladder']:<{width}} solves {each['solved']:,} of {each['puzzles']:,}"
        if each["puzzles"]:
            line += f" ({each['share']:.1%})"
        if place:
            line += f", {each['gained']:,} gained, {each['lost']:,} lost"
        yield f"{line}, out of time on {each['undecided']:,}" if each["undecided"] else line


def _shares(shares: "pd.Series[float]") -> str:
    return ", ".join(f"{name} {share:.1%}" for name, share in shares.items() if share > 0) or "none"


def _span(quantiles: "pd.Series[float]") -> str:
    return span_in_words(*quantiles.loc[[0, 1, 0.5]])
