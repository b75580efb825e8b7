"""From sources of any kind to rated rows that all follow one ladder."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from strategies import LADDERS, Ladder
from strategies.catalogue import BUILT_IN
from strategies.ladder import CLASSIC
from strategies.measures import Measure

from ..batch.driver import counting_off
from ..batch.runs import Run
from ..formats import Reading, Source, Sources
from ..puzzles.puzzle import Status
from ..support.errors import WorkbenchError
from ..support.progress import Progress
from ..tasks.rating.human import VALIDATED_ER
from ..tasks.rating.rater import Rate
from ..tasks.rating.request import COLUMNS, CROSS_CHECK_COLUMNS, HUMAN_COLUMNS, is_counted_by
from .frames import as_numbers_if_exact, is_rated, technique_columns, to_frame, typed_table
from .inputs import sort_inputs
from .kinds import is_standard
from .passes import Passes
from .saved import DAMAGE, Input, provenance, read_saved

AS_SAVED = "as saved"  # the name of a ladder that is known only from the columns of a file


@dataclass
class Part:
    """A part is the rated rows of one input."""

    tables: list[Any]
    techniques: tuple[str, ...]
    saved_in: str | None = None
    recorded: dict[str, str] = field(default_factory=dict)  # what a saved file says about its making


@dataclass(frozen=True)
class Gathered:
    rows: pd.DataFrame
    techniques: tuple[str, ...]
    ladder: Ladder | None  # None if saved ratings used techniques that we do not have
    kept: list[str]  # the columns that came with the puzzles, and the measures
    saved: dict[str, dict[str, str]]  # for each file of saved ratings, what it records


def gather(
    sources: Collection[Source],
    reading: Reading,
    ladder: Ladder | None,
    measures: tuple[Measure, ...],
    passes: Passes,
    *,
    human: bool | None,
    keep_columns: bool,
) -> Gathered:
    """Read saved ratings, rate the other puzzles, and add to the first what they lack."""
    inputs = [
        _read(each, reading.get("encoding")) if isinstance(each, Input) else each
        for each in list(sort_inputs(sources, keep_columns, reading))
    ]
    first = next((each for each in inputs if isinstance(each, Part) and each.techniques), None)
    techniques = ladder.ids if ladder else first.techniques if first else CLASSIC.ids
    ladder = ladder or _ladder_with(techniques, first.recorded if first else {})
    parts = [
        each if isinstance(each, Part) else _rate(each, usable(ladder), measures, passes)
        for each in inputs or [Sources([])]
    ]

    sizes = [sum(map(len, part.tables)) for part in parts]
    is_saved = np.repeat([part.saved_in is not None for part in parts], sizes)
    is_foreign = np.repeat([part.techniques != techniques for part in parts], sizes)
    rows = _join(parts, techniques)
    pa.default_memory_pool().release_unused()
    standard = is_standard(rows["puzzle"])
    if ladder and (is_rated(rows) & ~standard).any():  # only then do the techniques for variants count
        techniques = ladder.with_extras.ids
    if is_foreign.any():
        _climb_again(rows, is_foreign, usable(ladder), techniques, passes)
    if ladder:
        _settle_extras(rows, ladder, techniques)
    measurable = is_rated(rows) & standard
    _add_minutes(rows, measurable & (~is_saved if human is None else human), passes)
    for measure in measures:
        _add_measure(rows, measurable & is_saved, measure, passes)

    ours = [*COLUMNS, *techniques, *(name for name in (*HUMAN_COLUMNS, *CROSS_CHECK_COLUMNS) if name in rows)]
    kept = [name for name in rows.columns if name not in ours]
    for name in kept:
        rows[name] = as_numbers_if_exact(rows[name])
    records = {part.saved_in: part.recorded for part in parts if part.saved_in is not None}
    return Gathered(rows.reindex(columns=[*ours, *kept]), techniques, ladder, kept, records)


def _settle_extras(rows: pd.DataFrame, ladder: Ladder, techniques: Collection[str]) -> None:
    """Give each technique for variants a count in every row, or no column if it is not reported on."""
    for id_ in (extra.id for extra in ladder.extras):
        if id_ in techniques:
            counts = rows[id_] if id_ in rows else pd.Series(pd.NA, rows.index, "Int16")
            rows[id_] = counts.astype("Int16").fillna(rows["steps"] * 0)
        elif id_ in rows and rows[id_].dtype == "Int16":
            del rows[id_]


def _ladder_with(techniques: tuple[str, ...], recorded: dict[str, str]) -> Ladder | None:
    if not set(techniques) <= set(BUILT_IN):
        return None
    name = recorded.get("ladder", AS_SAVED)
    return next((each for each in LADDERS.values() if each.ids == techniques), Ladder(name, techniques))


def usable(ladder: Ladder | None) -> Ladder:
    if ladder is None:
        raise WorkbenchError("the saved ratings use techniques that are not built in; choose a --ladder")
    return ladder


def _read(saved: Input, encoding: str | None) -> Part:
    part = Part([], (), saved.name)
    try:
        with Progress(lambda: None, "read") as progress:
            for table in read_saved(saved, encoding):
                if not any(map(len, part.tables)):
                    part.tables, counted = [], technique_columns(table)
                    known = (each.ids for each in LADDERS.values() if is_counted_by(counted, each))
                    part.techniques = next(known, counted)
                part.recorded = part.recorded or provenance(table)
                part.tables.append(typed_table(table, counted))
                progress.done += len(table)
    except (*DAMAGE, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise WorkbenchError(f"{saved.name}: the saved ratings are damaged or cut short ({cause})") from error
    return part


def _rate(sources: Sources, ladder: Ladder, measures: tuple[Measure, ...], passes: Passes) -> Part:
    job = Rate(ladder, passes.time_limit, measures=measures)
    run = Run(job, sources, passes.jobs)
    names = run.columns
    extras = {extra.id for extra in ladder.extras}  # they take memory only in tables that use them
    typed = [typed_table(pa.table({name: pa.nulls(0) for name in names if name not in extras}), ladder.ids)]
    for table in counting_off(run.tables(), lambda: sources.expected_rows, "rated"):
        used = [name for name in names if name not in extras or (table[name].codes > 0).any()]
        typed.append(typed_table(pa.table({name: table[name].arrow() for name in used}), job.counted))
    return Part(typed, ladder.ids)


def _join(parts: list[Part], techniques: tuple[str, ...]) -> pd.DataFrame:
    """Join the parts. They give up their tables, so that no row is held twice for long."""
    tables = []
    for part in parts:
        unwanted = {"minutes_validated"}
        if part.techniques != techniques:
            unwanted |= {"hardest", "steps", "solved", *part.techniques, *techniques}
            unwanted |= {name for table in part.tables for name in table.column_names if name in BUILT_IN}
        tables += [table.drop_columns(unwanted & set(table.column_names)) for table in part.tables]
        part.tables = []
    return to_frame(tables)


def _climb_again(rows: pd.DataFrame, chosen: Any, ladder: Ladder, ids: Sequence[str], passes: Passes) -> None:
    climbed = passes.climb(rows["puzzle"][chosen & (rows["status"] == Status.OK)], ladder, ids)
    for name, values in climbed.items():
        values = values.reindex(rows.index)
        rows[name] = values.fillna(rows[name].astype(values.dtype)) if name in rows else values
    rows["hardest"] = rows["hardest"].astype("category")


def _add_measure(rows: pd.DataFrame, wanted: "pd.Series[bool]", measure: Measure, passes: Passes) -> None:
    """Fill in a measure as text, like the other columns that a saved file may or may not have."""
    if measure.column not in rows:
        rows[measure.column] = pd.Series(pd.NA, rows.index, "string")
    if (lacking := wanted & rows[measure.column].isna()).any():
        found = passes.measure(rows["puzzle"][lacking], measure)
        rows.loc[lacking, measure.column] = found[measure.column].astype("string").str.lower()
        rows["message"] = rows["message"].fillna(found["message"])


def _add_minutes(rows: pd.DataFrame, wanted: "pd.Series[bool]", passes: Passes) -> None:
    lacking = wanted & rows["minutes"].isna() if "minutes" in rows else wanted
    if lacking.any():
        rows.loc[lacking, "minutes"] = passes.minutes(rows["puzzle"][lacking])
    if "minutes" in rows:
        validated = (rows["er"] <= VALIDATED_ER).astype("boolean")
        rows["minutes_validated"] = validated.mask(rows["minutes"].isna())
