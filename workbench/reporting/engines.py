"""Engines side by side on a report's instances, which may have any number of solutions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..engines.registry import shortest_name
from ..engines.verdicts import disagreement
from ..puzzles.puzzle import Puzzle, Status
from ..tasks.solving import Solve
from .kinds import puzzle_in_row
from .passes import Passes

_COUNTS = {Status.OK: 1, Status.MULTIPLE_SOLUTIONS: 2, Status.NO_SOLUTION: 0, Status.CLASH: 0}
_FIGURES = ["seconds", "nodes", "backtracks"]
_INSTANCE = ["source", "line", "puzzle", "er"]
_FOUND = ["status", *_FIGURES, "solutions", "agree", "message"]


def searches(
    rows: pd.DataFrame, engines: Sequence[str], limit: int, time_limit: float | None
) -> pd.DataFrame:
    """Return a row for each instance and engine, with the index of the instance's row.

    The engines run one at a time, so that none slows another.
    """
    rows = rows[rows["status"].isin([*_COUNTS, Status.TIMEOUT, Status.UNSUPPORTED])] if engines else rows[:0]
    if not len(rows):
        return pd.DataFrame(columns=[*_INSTANCE, "engine", *_FOUND, "size", "filled"])
    frames, shapes = [], _shapes(rows["puzzle"])
    for name in dict.fromkeys(map(shortest_name, engines)):
        job = Solve(limit, time_limit, name, stats=True)
        found = Passes(time_limit, jobs=1).results(job, rows["puzzle"], _FOUND, f"searches by {name}")
        frames.append(rows[_INSTANCE].assign(engine=name).join(found).join(shapes))
    return _cross_checked(pd.concat(frames), rows["status"], limit)


def _shapes(puzzles: "pd.Series[str]") -> pd.DataFrame:
    """Return each puzzle's size, and the share of its cells that are filled."""
    shapes = [
        (each.rules.size, each.clues / len(each.rules.grid_cells))
        if isinstance(each, Puzzle)
        else (None, None)
        for each in map(puzzle_in_row, puzzles)
    ]
    return pd.DataFrame(shapes, puzzles.index, ["size", "filled"]).round(6)


def _cross_checked(searches: pd.DataFrame, statuses: "pd.Series[str]", limit: int) -> pd.DataFrame:
    """Hold each count to the one that was made for the rating, and beyond that to the other engines'."""
    counts = searches["solutions"].astype(float)
    rated = statuses.astype(object).map(_COUNTS).astype(float).clip(upper=limit)[searches.index]
    is_wrong = rated.notna() & (counts.clip(upper=2) != rated)
    rivals = counts.mask(is_wrong).groupby(level=0).transform("nunique")
    is_disputed = counts.notna() & (is_wrong | (rivals > 1))
    agree = searches["agree"].astype("boolean")
    fault = disagreement("their counts of the solutions differ")
    return searches.assign(
        agree=agree.mask(counts.notna(), ~is_disputed),
        message=searches["message"].astype("string").mask(is_disputed, fault),
    )


def is_solved(searches: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which searches counted the solutions up to the limit, and were not contradicted."""
    return searches["status"].isin(list(_COUNTS)) & searches["agree"].astype("boolean").fillna(False)


def faulty(searches: pd.DataFrame) -> pd.DataFrame:
    """Return the searches that failed or were contradicted."""
    return searches.query("status == 'unsupported' or agree == False")


def comparison(searches: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each engine. The medians and the correlation are over the instances that it solved."""
    records = []
    for name, own in searches.groupby("engine", sort=False):
        solved = own.loc[is_solved(own), [*_FIGURES, "er"]].astype(float)
        late, wrong = (own["status"] == Status.TIMEOUT).sum(), (~own["agree"]).sum()
        medians = [solved[each].median() if solved[each].count() else np.nan for each in _FIGURES]
        correlation = solved.corr("spearman").loc["nodes", "er"]
        failed = len(own) - len(solved) - late - wrong
        records.append(
            [name, len(own), len(solved), late, own["seconds"].sum(), *medians, correlation, wrong, failed]
        )
    names = ["engine", "puzzles", "solved", "timeouts", "seconds", *(f"median_{each}" for each in _FIGURES)]
    return pd.DataFrame(records, columns=[*names, "nodes_with_er", "wrong", "failed"])


def by_filling(searches: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each size, engine and share of the cells filled.

    A search that ran out of time counts with what it had spent by then. To leave the hardest instances out
    would flatten the very peak that this table is for.
    """
    searches = searches.reset_index(drop=True)
    solved, late = is_solved(searches), searches["status"] == Status.TIMEOUT
    figures = searches[_FIGURES].astype(float).where(solved | late).assign(solved=solved, timeouts=late)
    engines = searches["engine"].astype(pd.CategoricalDtype(searches["engine"].unique()))
    groups = figures.groupby([searches["size"], engines, searches["filled"]], observed=True)
    table = groups[["solved", "timeouts"]].sum()
    table.insert(0, "puzzles", groups.size())
    for name in ("median", "mean"):
        table = table.join(groups[_FIGURES].agg(name).add_prefix(f"{name}_"))
    return table.reset_index().astype({"engine": str})
