"""The tables of a report. Each function takes the rated rows: those that are `ok` and have a level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from ..language import Wording
from .frames import LEVEL_NAMES

QUANTILES = [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1]
MOST_HARDEST = 20
ROWS_AT_ONCE = 1 << 16


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    """These are a report's tables, in the order in which its page links to them."""

    puzzles: pd.DataFrame
    difficulty: pd.DataFrame
    quantiles: pd.DataFrame
    techniques: pd.DataFrame
    pairs: pd.DataFrame
    clues: pd.DataFrame
    sources: pd.DataFrame
    rules: pd.DataFrame
    labels: pd.DataFrame
    correlations: pd.DataFrame
    hardest: pd.DataFrame
    rejected: pd.DataFrame
    engines: pd.DataFrame
    searches: pd.DataFrame
    filling: pd.DataFrame
    ladders: pd.DataFrame
    ladder_sources: pd.DataFrame
    climbs: pd.DataFrame
    about: Mapping[str, str]  # how it was made: the version, the ladder and so on


TABLES = [field.name for field in fields(Tables) if field.type is pd.DataFrame]


def share(count: Any, whole: int) -> Any:
    """Return a share of the whole, which is unknown if that is nothing."""
    return count / (whole or np.nan)


def difficulty(rated: pd.DataFrame) -> pd.DataFrame:
    """Tell how many puzzles have each level, and each ER."""
    counts = {
        "level": rated["level"].value_counts(sort=False).rename(str),
        "er": rated["er"].value_counts().sort_index().rename("{:.1f}".format),
    }
    listed = [(scale, value, count) for scale, each in counts.items() for value, count in each.items()]
    table = pd.DataFrame(listed, columns=["scale", "value", "puzzles"])
    return table.assign(share=share(table["puzzles"], len(rated)))


def shares_of_levels(profile: pd.DataFrame) -> pd.DataFrame:
    return profile[LEVEL_NAMES].div(profile["puzzles"].clip(lower=1), axis=0)


def finished_steps(rated: pd.DataFrame) -> "pd.Series[int]":
    """Return the number of steps where the ladder finishes, as it says little elsewhere."""
    return rated["steps"].where(rated["solved"].fillna(False))


def quantiles(rated: pd.DataFrame) -> pd.DataFrame:
    """Return the quantiles. Each is a value that some puzzle has: the lower, where it falls between two."""
    if {"steps", "solved"} <= set(rated):
        rated = rated.assign(steps=finished_steps(rated))
    measures = [name for name in ("er", "clues", "steps", "minutes") if name in rated]
    table = pd.DataFrame({name: rated[name].quantile(QUANTILES, interpolation="lower") for name in measures})
    return table.rename_axis("quantile").reset_index()


def techniques(rated: pd.DataFrame, ids: Sequence[str], ablation: pd.DataFrame | None) -> pd.DataFrame:
    by_level = pd.DataFrame(
        {id_: _uses(rated, id_).gt(0).groupby(rated["level"], observed=False).mean() for id_ in ids}
    )
    table = pd.DataFrame({"technique": ids, "name": map(Wording("en").technique, ids)}, index=list(ids))
    table["puzzles"] = [_uses(rated, id_).gt(0).sum() for id_ in ids]
    table["share"] = share(table["puzzles"], len(rated))
    table["uses"] = [_uses(rated, id_).sum() for id_ in ids]
    table["uses_per_puzzle"] = share(table["uses"], len(rated))
    table["hardest"] = [rated["hardest"].eq(id_).sum() for id_ in ids]
    table["hardest_share"] = share(table["hardest"], len(rated))
    table = table.join(by_level.T.rename(columns="{}_share".format))
    if ablation is not None:
        table["needed"] = ablation["needed"]
        table["needed_share"] = share(table["needed"].astype(float), len(rated))
        table["undecided"] = ablation["undecided"]
    return table.reset_index(drop=True)


def _uses(rated: pd.DataFrame, id_: str) -> "pd.Series[int]":
    return rated[id_].fillna(0).astype("int64")


def pairs(rated: pd.DataFrame, ids: Sequence[str]) -> pd.DataFrame:
    """Tell how many puzzles use both of two techniques. `lift` is 1 if that is as chance would have it."""
    both = np.zeros((len(ids), len(ids)))
    for start in range(0, len(rated), ROWS_AT_ONCE):
        used = rated.iloc[start : start + ROWS_AT_ONCE][list(ids)].to_numpy(float, na_value=0).clip(max=1)
        both += used.T @ used
    first, second = np.nonzero(np.triu(both, 1))
    together, alone, names = both[first, second], both.diagonal(), np.array(ids)
    return pd.DataFrame(
        {
            "first": names[first],
            "second": names[second],
            "puzzles": together.astype(int),
            "share": share(together, len(rated)),
            "lift": together * len(rated) / (alone[first] * alone[second]),
        }
    )


def profile(rated: pd.DataFrame, groups: "pd.Series[Any]") -> pd.DataFrame:
    """Tell for each group of puzzles how many there are at each level, and their ratings."""
    grouped = rated.groupby(groups, observed=False)
    table = pd.DataFrame({"puzzles": grouped.size()})
    for level in LEVEL_NAMES:
        table[level] = rated["level"].eq(level).groupby(groups, observed=False).sum()
    table["least_er"] = grouped["er"].min()
    table["median_er"] = grouped["er"].quantile(0.5, "lower")
    table["mean_er"] = grouped["er"].mean()
    table["most_er"] = grouped["er"].max()
    if "minutes" in rated:
        table["median_minutes"] = grouped["minutes"].quantile(0.5, "lower")
    return table


def clues(rated: pd.DataFrame) -> pd.DataFrame:
    return profile(rated, rated["clues"]).reset_index()


def sources(rows: pd.DataFrame, rated: pd.DataFrame, is_rejected: "pd.Series[bool]") -> pd.DataFrame:
    """Return the files side by side, in the order of the input."""
    groups = is_rejected.groupby(rows["source"], observed=False)
    table = pd.DataFrame({"entries": groups.size(), "rejected": groups.sum()})
    table = table.join(profile(rated, rated["source"]))
    table["mean_clues"] = rated["clues"].astype(float).groupby(rated["source"], observed=False).mean()
    table = table.loc[list(rows["source"].unique())].rename_axis("source").reset_index()
    return table.astype({"source": "string"})


def hardest(rows: pd.DataFrame, rated: pd.DataFrame) -> pd.DataFrame:
    """Return the hardest puzzles: by ER, then EP, then ED, and then in the order of the input."""
    order = rated[["er", "ep", "ed"]].sort_values(["er", "ep", "ed"], ascending=False, kind="stable")
    names = "source line puzzle clues level er ep ed er_technique minutes".split()
    chosen = rows.take(rows.index.get_indexer(order.index[:MOST_HARDEST]))
    return chosen[[name for name in names if name in rows]].reset_index(drop=True)


def rejected(rows: pd.DataFrame, is_rejected: "pd.Series[bool]") -> pd.DataFrame:
    names = ["source", "line", "puzzle", "status", "message"]
    return rows.loc[is_rejected, names].reset_index(drop=True)
