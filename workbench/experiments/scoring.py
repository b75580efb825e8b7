"""Marking a table of a model's predictions."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Unpack

from strategies import Level
from strategies.rules import digits_in

from ..batch.driver import counting_off, tables_of
from ..batch.kept import KeptColumns
from ..batch.layouts import csv_line
from ..batch.statuses import complaint_of
from ..batch.table import Row
from ..engines.engine import DEFAULT_TIME_LIMIT
from ..formats import Reading, Source, Sources
from ..formats.fields import SCIENTIFIC
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import WorkbenchError
from ..support.markup import printable
from ..support.phrasing import aligned, counted, split_commas
from ..support.progress import log
from ..tasks.proper import solution_of
from ..tasks.rating.overview import er_band
from ..tasks.rating.rater import Rate
from ..tasks.rating.request import Names, listed
from ..tasks.solving import solve
from . import marking
from .labels import RESERVED, column_named, labelling, labels_beside
from .replies import final_answer, reply_text
from .rewards import Key

if TYPE_CHECKING:
    import pandas as pd

EACH = "source line puzzle status level exact cells all_cells malformed reward answer".split()
PREDICTIONS = ("prediction", "predictions", "response", "completion", "reply", "output", "messages")

_Group = tuple[int, float, str]  # which grouping, its place in that, and its name
_SHARES = ("cells", "all_cells", "earned", "explained")


def score(
    sources: Source | Iterable[Source],
    *,
    by: Names = "level",
    each: bool = False,
    steps: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Mark a table with the columns `puzzle` and `prediction`: a row for `all`, and one for each group.

    A prediction may be free text, of which the final answer counts. `exact` is the share of puzzles that are
    right, `cells` that of their empty cells, and `all_cells` counts the givens too. A prediction with no
    answer is wrong in every cell, and is counted in `malformed`. `by` is `level`, `er`, `clues` or a column
    of the table. With `each` there is a row for each prediction instead, and `steps` also marks its claims.
    `attrs["rejected"]` counts the puzzles that could not be used.
    """
    import pandas as pd

    opened = Sources(sources, keep_fields=True, **reading).noting_skipped()
    own = [*EACH, *marking.COLUMNS, "message"] if steps else [*EACH, "message"]
    kept = KeptColumns(opened, [*RESERVED, *own] if each else RESERVED)
    if each:
        kept.tell_of_renamed()
    column = _predictions_in(opened, kept)
    groupings = {name: column_named(name, kept, "group by") for name in _columns_in(by, kept)}
    totals: defaultdict[_Group, Counter[str]] = defaultdict(Counter)
    rows, rejected, rounded = [], 0, 0
    for row, beside, puzzle in _labelled(opened, kept, labelling(time_limit, er="er" in groupings), jobs):
        if puzzle and row["status"] in (Status.OK, Status.MULTIPLE_SOLUTIONS):
            only = row["solution"] if row["status"] == Status.OK else None
            marks, counts = _marks(puzzle, only, reply_text(beside[column]), steps, time_limit)
            row |= marks
            rounded += bool(SCIENTIFIC.fullmatch(str(beside[column]).strip()))
            for group in _groups(beside, groupings):
                totals[group].update(counts)
        else:
            rejected += 1
            log.warning(complaint_of(row))
        if each:
            others = {name: beside[name] for name in kept.names if name != column}
            rows.append({name: row.get(name) for name in own} | others)
    if rounded:
        log.warning(
            f"a spreadsheet turned {counted(rounded, 'prediction')} into scientific notation, "
            "and the digits are lost; keep that column as text"
        )
    if not (totals or each):
        raise WorkbenchError("no puzzle has a solution, so there is nothing to mark")
    if each:
        counted_columns = [name for name in own if name in marking.COUNTS or name.endswith("_line")]
        frame = pd.DataFrame(rows).astype(dict.fromkeys(counted_columns, "Int64"))
    else:
        frame = pd.DataFrame([_summary(group[2], totals[group], steps) for group in sorted(totals)])
    frame.attrs["rejected"] = rejected
    return frame


def _labelled(
    opened: Sources, kept: KeptColumns, job: Rate, jobs: int | None
) -> Iterator[tuple[Row, Row, Puzzle | None]]:
    """Yield each entry's verdict, its labels with the input's columns, and its puzzle."""
    for table in counting_off(tables_of(job, opened, jobs), lambda: opened.expected_rows):
        inputs = labels_beside(table, kept).records()
        for row, beside, puzzle in zip(table.records(), inputs, table.puzzles(), strict=True):
            if puzzle and row["status"] in (Status.UNSUPPORTED, Status.TIMEOUT):  # it only lacks a level
                found = solve(puzzle, time_limit=job.time_limit)
                row |= {"status": str(found.status), "solution": found.solution, "message": found.message}
            yield row, beside, puzzle


def scores_text(scores: "pd.DataFrame", format_: str) -> str:
    """Lay them out as `text`, `csv` or `jsonl`. Only the last has room for the list of `marks`."""
    if format_ != "jsonl" and "first_leap" in scores:
        scores = scores.drop(columns="marks")
    rows = scores.round(6).astype(object).where(scores.notna(), None).to_dict("records")
    if format_ == "jsonl":
        return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    if format_ == "csv":
        return "\n".join(map(csv_line, [list(scores.columns), *(row.values() for row in rows)]))
    is_each = "group" not in scores or "status" in scores
    hidden = ("source", "puzzle", "answer", "message") if is_each else ()
    shares = _SHARES if is_each else (*_SHARES, "exact")

    def shown(name: str, value: object) -> str:
        return "" if value is None else f"{value:.2%}" if name in shares else printable(str(value))[:60]

    names = [name for name in scores.columns if name not in hidden]
    table = [[shown(name, row[name]) for name in names] for row in rows]
    return "\n".join(aligned([list(map(printable, names)), *table]))


def _predictions_in(opened: Sources, kept: KeptColumns) -> str:
    columns = {name.strip().lower(): name for name in reversed(kept.names)}
    if column := next((columns[name] for name in PREDICTIONS if name in columns), None):
        return column
    first = next((entry for batch in opened for entry in batch), None)
    cause = f"{first.source}: {first.message}" if first and first.message else "there is no column prediction"
    raise WorkbenchError(f"{cause}; the table needs the columns puzzle and prediction")


def _columns_in(by: Names, kept: KeptColumns) -> list[str]:
    """A comma divides names, unless a column has it in its own. A name matches in any case."""
    names = [name for item in listed(by) for name in ([item] if item in kept.names else split_commas(item))]
    known = {name.lower(): name for name in (*kept.names, "level", "er", "clues")}
    return [name if name in kept.names else known.get(name.lower(), name) for name in names]


def _marks(
    puzzle: Puzzle, solution: str | None, text: str, steps: bool, time_limit: float | None
) -> tuple[Row, Counter[str]]:
    """Return a prediction's own row, and what it adds to its groups."""
    stored = solution and puzzle.stored(solution)
    key, grid = Key(puzzle, stored, time_limit), final_answer(puzzle, text)
    marks = key.marks(grid)
    counts = Counter(puzzles=1, malformed=int(not grid), exact=int(marks.is_exact), cells=len(key.givens))
    counts.update(right=marks.filled + marks.kept, empty=key.empty, filled=marks.filled)
    row: Row = _shares(counts) | {"exact": marks.is_exact, "malformed": not grid}
    row |= {"reward": key.reward(marks), "answer": grid and puzzle.shown(grid)}
    if steps and stored:
        digits = solution_of(puzzle, None) if puzzle.rules.extras else digits_in(stored)
        row |= marking.marked(puzzle, digits, text, time_limit)
        counts.update(row["tally"])
    return row, counts


def _groups(row: dict[str, Any], groupings: dict[str, str]) -> Iterator[_Group]:
    yield 0, 0, "all"
    for number, (name, column) in enumerate(groupings.items(), 1):
        value = row[column]
        if value is None:
            yield number, math.inf, f"no {name}"
        elif name == "level":
            yield number, Level(value).rank, value
        elif name == "er":
            yield number, int(value), f"er {er_band(value)}"
        else:
            yield number, value if isinstance(value, int | float) else 0, f"{name} {value}"


def _summary(group: str, total: Counter[str], steps: bool) -> Row:
    row = {"group": group, "puzzles": total["puzzles"], **_shares(total), "malformed": total["malformed"]}
    return row | marking.summary_of(total) if steps else row


def _shares(total: Counter[str]) -> Row:
    exact = total["exact"] / total["puzzles"]
    cells = total["filled"] / total["empty"] if total["empty"] else exact
    return {"exact": exact, "cells": cells, "all_cells": total["right"] / total["cells"]}
