"""Charts as SVG, the same bytes every time. Their text stays text, in the reader's own fonts."""

import functools
import io
import itertools
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, cast

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from ..support.markup import printable
from .frames import LEVEL_NAMES
from .statistics import shares_of_levels

P = ParamSpec("P")

# From light to dark, so that the order shows without colour too.
LEVEL_COLOURS = dict(zip(LEVEL_NAMES, ["#8ecfb8", "#4a9cc9", "#b5651d", "#5b2a6b"], strict=True))
BLUE, PALE_BLUE, ORANGE = "#2f6ea5", "#a9c9e4", "#d9822b"
WIDTH, ROW_HEIGHT = 10, 0.3  # inches
LONGEST_NAME = 36
MINUTE_BINS = 40

_ENGINE_LOOKS = [(f"C{number % 10}", "osD^vPX"[number % 7]) for number in range(70)]
_HATCHED: dict[str, Any] = {"fill": False, "hatch": "///", "edgecolor": ORANGE, "linewidth": 0}
_STYLE = {
    "svg.fonttype": "none",
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,  # a label may hold dollar signs
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a939b",
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "grid.color": "#e4e8eb",
    "legend.frameon": False,
}


def chart(draw: Callable[Concatenate[Axes, P], None]) -> Callable[Concatenate[str, P], str]:
    """Turn a function that draws on axes into one that takes a title and gives SVG."""

    @functools.wraps(draw)
    def render(title: str, /, *arguments: P.args, **keywords: P.kwargs) -> str:
        style: dict[Any, Any] = _STYLE | {"svg.hashsalt": title}
        with matplotlib.style.context(["default", style]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # only the browser needs the glyph
            figure = Figure((WIDTH, 3.4), layout="constrained")
            axes = figure.add_subplot()
            axes.set_title(_short(title, 70), pad=10)
            draw(axes, *arguments, **keywords)
            text = io.StringIO()
            figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
        svg = text.getvalue()
        return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])  # or a page would repeat the ids

    return render


@chart
def ratings(axes: Axes, rated: pd.DataFrame) -> None:
    counts = _by_level(rated["er"], rated["level"])
    _stack(axes, counts, 0.085)
    axes.set(
        xlabel="ER: the hardest step on Sudoku Explainer's scale",
        xlim=(0.8, max(counts.index.max(), 4) + 0.3),
    )
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True))


@chart
def minutes(axes: Axes, timed: pd.DataFrame) -> None:
    widths = (size * 10.0**power for power in range(-1, 300) for size in (1, 2, 5))
    longest = timed["minutes"].max()
    width = next((each for each in widths if each * 1.5 * MINUTE_BINS > longest), longest)
    _stack(axes, _by_level((timed["minutes"] // width + 0.5) * width, timed["level"]), 0.88 * width)
    axes.set(xlabel="Estimated minutes for a person", xlim=(0, longest + 2 * width))


@chart
def clues(axes: Axes, profile: pd.DataFrame) -> None:
    _stack(axes, profile.set_index(profile["clues"].astype(int))[LEVEL_NAMES], 0.8)
    axes.set(xlabel="Clues", xlim=(profile["clues"].min() - 2, profile["clues"].max() + 2))
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True))


@chart
def usage(axes: Axes, techniques: pd.DataFrame) -> None:
    series = [("share", "used", PALE_BLUE), ("hardest_share", "the hardest step", BLUE)]
    series += [("needed_share", "needed", ORANGE)] if "needed_share" in techniques else []
    height = 0.8 / len(series)
    for place, (name, label, colour) in enumerate(series):
        rows = np.arange(len(techniques)) - 0.4 + height * (place + 0.5)
        axes.barh(rows, techniques[name].fillna(0), height, label=label, color=colour)
    _name_rows(axes, list(techniques["name"]))


@chart
def level_shares(axes: Axes, names: Sequence[str], profile: pd.DataFrame) -> None:
    shares = shares_of_levels(profile).astype(float)
    starts = shares.cumsum(axis=1) - shares
    for level, colour in LEVEL_COLOURS.items():
        axes.barh(range(len(names)), shares[level], 0.7, starts[level], label=level, color=colour)
    _name_rows(axes, names)


@chart
def cactus(axes: Axes, names: Sequence[str], solved: pd.DataFrame) -> None:
    for name, (colour, marker) in zip(names, itertools.cycle(_ENGINE_LOOKS)):
        seconds = np.sort(solved.loc[solved["engine"] == name, "seconds"].to_numpy(float))
        counts, every = np.arange(len(seconds)) + 1, max(1, len(seconds) // 12)
        axes.plot(counts, seconds, color=colour, marker=marker, markevery=every, markersize=4, label=name)
    axes.set(xlabel="Puzzles solved", ylabel="Seconds for each", yscale="log", xlim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _name_engines(axes)


@chart
def effort(axes: Axes, names: Sequence[str], solved: pd.DataFrame) -> None:
    for name, (colour, marker) in zip(names, itertools.cycle(_ENGINE_LOOKS)):
        own = solved.loc[solved["engine"] == name, ["er", "nodes"]].astype(float)
        medians = own.groupby(own["er"] // 0.5).median()
        axes.plot(medians["er"], medians["nodes"], color=colour, marker=marker, markersize=4, label=name)
    axes.set(xlabel="ER, in bands of 0.5", ylabel="Median nodes", yscale="symlog")
    axes.set_ylim(bottom=-0.3)
    _name_engines(axes)


@chart
def filling(axes: Axes, names: Sequence[str], table: pd.DataFrame, what: str) -> None:
    for name, (colour, marker) in zip(names, itertools.cycle(_ENGINE_LOOKS)):
        own = table[(table["engine"] == name) & table[f"median_{what}"].notna()]
        shares, medians, is_late = own["filled"], own[f"median_{what}"], own["timeouts"] > 0
        if len(own):
            axes.plot(shares, medians, color=colour, marker=marker, markersize=4, label=name, clip_on=False)
            axes.plot(shares, own[f"mean_{what}"], ":", color=colour)
            axes.plot(shares[is_late], medians[is_late], "o", color=colour, markersize=10, fillstyle="none")
    values = table[[f"median_{what}", f"mean_{what}"]]
    is_narrow = values.max().max() < 50 * (values.min().min() if what == "seconds" else 1)
    scale = "linear" if is_narrow else "log" if what == "seconds" else "symlog"
    axes.set(xlabel="Share of cells filled", ylabel=what.capitalize(), yscale=scale)
    axes.autoscale_view()
    if scale != "log":
        axes.set_ylim(bottom=0 if is_narrow else -0.3)
    axes.xaxis.set_major_formatter(
        StrMethodFormatter("{x:.1%}" if np.ptp(axes.get_xlim()) < 0.2 else "{x:.0%}")
    )
    _name_engines(axes)


@chart
def ladders(axes: Axes, table: pd.DataFrame) -> None:
    rows, first = range(len(table)), _short(table["ladder"].iloc[0], 20)
    gained, lost = table["gained"] / table["puzzles"], table["lost"] / table["puzzles"]
    kept = (table["solved"] - table["gained"]) / table["puzzles"]
    axes.barh(rows, kept, 0.7, label=f"as by {first}", color=PALE_BLUE)
    axes.barh(rows, gained, 0.7, kept, label="gained", color=BLUE)
    if lost.any():
        axes.barh(rows, lost, 0.7, kept + gained, label="lost", **_HATCHED)
    _name_rows(axes, list(table["ladder"]))


def _name_engines(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))  # the default needs mathematical text
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _by_level(values: "pd.Series[float]", levels: "pd.Series[Any]") -> pd.DataFrame:
    return levels.groupby([values, levels], observed=False).size().unstack(fill_value=0)


def _stack(axes: Axes, counts: pd.DataFrame, width: float) -> None:
    below = counts.cumsum(axis=1) - counts
    for level, colour in LEVEL_COLOURS.items():
        if (shown := counts[level] > 0).any():
            heights = counts[level][shown]
            axes.bar(heights.index, heights, width, below[level][shown], label=level, color=colour)
    axes.set(ylabel="Puzzles", ylim=(0, 1.05 * counts.sum(axis=1).max()))
    axes.yaxis.set(major_locator=MaxNLocator(5, integer=True), major_formatter=StrMethodFormatter("{x:,.0f}"))
    axes.grid(axis="y")
    _add_legend(axes)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    cast("Figure", axes.figure).set_figheight(1.1 + ROW_HEIGHT * len(names))
    axes.set_yticks(range(len(names)), [_short(name, LONGEST_NAME) for name in names])
    axes.set(xlabel="Share of puzzles", xlim=(0, 1), ylim=(len(names) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    _add_legend(axes)


def _add_legend(axes: Axes) -> None:
    axes.legend(
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=4,
        borderaxespad=0.1,
        handlelength=1,
        columnspacing=1.2,
    )


def _short(name: str, longest: int) -> str:
    """Shorten a name in the middle, and escape the characters that XML forbids."""
    name = printable(name)
    return name if len(name) <= longest else f"{name[: longest // 3]}…{name[longest // 3 + 1 - longest :]}"
