"""A report, from sources to its tables and its folder."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from .. import __version__
from ..engines.engine import DEFAULT_TIME_LIMIT, Limits
from ..engines.registry import engine_named
from ..formats import Reading, Source, Sources
from ..formats.ladders import LadderChoice, LadderLike, load_ladder, load_side_by_side
from ..formats.sources import listed_sources
from ..puzzles.puzzle import Status
from ..support.files import all_or_none, replacing
from ..support.markup import printable
from ..support.phrasing import split_commas
from ..tasks.rating.request import Names, measures_named
from . import engines as comparing, kinds, labels, ladders as climbing, statistics
from .frames import csv_text, is_rated
from .gathering import AS_SAVED, Gathered, gather, usable
from .passes import Passes
from .statistics import TABLES, Tables
from .summary import summary

PAGE = "index.html"
FILES = [PAGE, *(f"{name}.csv" for name in TABLES)]
DECIMALS = 6  # of shares and means


@dataclass(frozen=True, eq=False, repr=False)
class Report(Tables):
    """A report's tables are named like their CSV files. `str` gives the short summary."""

    _inputs: Sequence[Path] = field(default=(), kw_only=True)

    def __str__(self) -> str:
        return summary(self)

    def __repr__(self) -> str:
        return f"<Report on {len(self.puzzles):,} entries>"

    def write(self, folder: str | os.PathLike[str]) -> Path:
        """Write index.html and the CSV files into a folder, and give the page's path."""
        from .page import page

        folder, inputs = Path(folder), [path for path in self._inputs if path.exists()]
        contents = [[page(self)], *(csv_text(getattr(self, name)) for name in TABLES)]
        with all_or_none(folder, FILES, inputs) as drafts:
            for name, pieces in zip(FILES, contents, strict=True):
                with replacing(drafts / name) as file:
                    file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
        return folder / PAGE


def report(
    sources: Source | Iterable[Source],
    *,
    ladder: LadderLike | None = None,
    ablate: bool = False,
    human: bool | None = None,
    measure: Names = None,
    engines: Names = None,
    limit: int = 2,
    ladders: LadderLike | Iterable[LadderLike] | None = None,
    keep_columns: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    command: str | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Report on puzzles, on the saved output of `wb rate`, or on a mix.

    Usage follows the ladder of the saved ratings unless one is given, or else `classic`. By default,
    minutes are estimated for the puzzles that are rated now, and saved ratings keep what they have.
    The page records the `command` that made it, if you give one.

    >>> found = report("datasets/beginner.txt")
    >>> found.difficulty.head(2)
       scale     value  puzzles  share
    0  level  beginner      200    1.0
    1  level  advanced        0    0.0
    """
    custom = LadderChoice(plugins=list(map(Path, reading.get("plugins", ())))).custom()
    chosen = None if ladder is None else load_ladder(ladder, custom=custom)
    measures, engines = measures_named(measure), split_commas(engines)
    rivals, passes = load_side_by_side(ladders or (), custom), Passes(time_limit, jobs)
    listed = listed_sources(sources)
    inputs = [path.absolute() for path in Sources(listed, **reading).files]
    for name in engines:
        engine_named(name)
    Limits(limit)
    climbing.check_names(rivals)

    gathered = gather(listed, reading, chosen, measures, passes, human=human, keep_columns=keep_columns)
    rows, ids = gathered.rows, gathered.techniques
    compared = labels.label_columns(gathered.kept)
    # Choosing rows copies them, so the long texts are left behind.
    rated = rows.drop(columns=["puzzle", "message", *set(gathered.kept) - set(compared)])[is_rated(rows)]
    ablation = passes.ablate(rows["puzzle"][rated.index], usable(gathered.ladder), ids) if ablate else None
    searches = comparing.searches(rows, engines, limit, time_limit)
    is_rejected = rows["status"].ne(Status.OK)
    if len(searches):  # an instance need not have one solution, and an engine may well run out of time
        is_rejected &= ~rows.index.isin(searches.index)
    climbs = climbing.climbs(rows[is_rated(rows)] if rivals else rows[:0], rivals, passes)
    summaries = {
        "engines": comparing.comparison(searches),
        "filling": comparing.by_filling(searches),
        "ladders": climbing.comparison(climbs),
        "ladder_sources": climbing.by_source(climbs),
        "difficulty": statistics.difficulty(rated),
        "quantiles": statistics.quantiles(rated),
        "techniques": statistics.techniques(rated, ids, ablation),
        "pairs": statistics.pairs(rated, ids),
        "clues": statistics.clues(rated),
        "sources": statistics.sources(rows, rated, is_rejected),
        "rules": kinds.by_kind(rows["puzzle"], rated),
        "labels": labels.compare(rated, compared),
        "correlations": labels.correlations(rated, compared),
    }
    return Report(
        puzzles=rows,
        **{name: table.round(DECIMALS) for name, table in summaries.items()},
        hardest=statistics.hardest(rows, rated),
        searches=searches.reset_index(drop=True),
        climbs=climbs,
        rejected=statistics.rejected(rows, is_rejected),
        about=_about(gathered, command) | ({"solutions counted": f"up to {limit}"} if engines else {}),
        _inputs=inputs,
    )


def _about(gathered: Gathered, command: str | None) -> dict[str, str]:
    about = {
        "version": __version__,
        "ladder": gathered.ladder.name if gathered.ladder else AS_SAVED,
        "techniques": ", ".join(gathered.techniques),
    }
    if command:
        about["command"] = printable(command)
    for name, recorded in gathered.saved.items():
        facts = "; ".join(f"{key}: {value}" for key, value in recorded.items())
        about[f"ratings in {name}"] = facts or "the version and command that made them are not recorded"
    return about
