"""Ladders side by side: which puzzles each solves without search."""

from collections.abc import Sequence

import pandas as pd

from strategies import Ladder

from ..support.errors import WorkbenchError
from .passes import Passes
from .statistics import share

ORIGIN = ["source", "line", "puzzle", "level", "er"]


def check_names(ladders: Sequence[Ladder]) -> None:
    for name in {ladder.name for ladder in ladders}.intersection([*ORIGIN, "puzzles"]):
        raise WorkbenchError(f"{name!r} names a column of the tables; give the ladder another name")


def climbs(rated: pd.DataFrame, ladders: Sequence[Ladder], passes: Passes) -> pd.DataFrame:
    """Tell for each puzzle whether each ladder solves it, unless time ran out."""
    solved = {each.name: passes.solved(rated["puzzle"], each, f"tried with {each.name}") for each in ladders}
    return rated[ORIGIN].join(pd.DataFrame(solved, rated.index, dtype="boolean")).reset_index(drop=True)


def outcomes(climbs: pd.DataFrame) -> pd.DataFrame:
    """Return the ladders' columns alone."""
    return climbs.drop(columns=ORIGIN)


def gains(solved: pd.DataFrame) -> pd.DataFrame:
    """Count the puzzles that a row's ladder solves and a column's is stuck on."""
    won, stuck = (each.fillna(False).to_numpy(int) for each in (solved, ~solved))
    return pd.DataFrame(won.T @ stuck, solved.columns, solved.columns)


def comparison(climbs: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each ladder. Puzzles are gained and lost against the first."""
    solved = outcomes(climbs)
    counts, records = gains(solved), []
    for row, (name, own) in enumerate(solved.items()):
        won, gained, lost = own.sum(), counts.iloc[row, 0], counts.iloc[0, row]
        records.append([name, len(own), won, share(won, len(own)), gained, lost, own.isna().sum()])
    return pd.DataFrame(records, columns="ladder puzzles solved share gained lost undecided".split())


def by_source(climbs: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each source, with the share of its puzzles that each ladder solves."""
    solved = outcomes(climbs).fillna(False).astype(float)
    groups = solved.groupby(climbs["source"].astype("string"), sort=False)
    table = groups.mean()
    table.insert(0, "puzzles", groups.size())
    return table.reset_index()
