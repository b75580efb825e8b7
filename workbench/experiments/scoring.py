"""Marking a table of a model's predictions."""

import contextlib
import itertools
import json
import math
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from strategies import Level
from strategies.rules import digits_in

from ..batch.driver import counting_off
from ..batch.jobs import FEW_ROWS, LEADING, Job
from ..batch.kept import KeptColumns
from ..batch.kit import Kit
from ..batch.layouts import Layout, csv_line
from ..batch.runs import Run
from ..batch.statuses import complaint_of, row_of, verdict_for
from ..batch.table import IS_BAD, MISSING, Column, Flags, Row, Table, Values
from ..engines.engine import DEFAULT_TIME_LIMIT, time_limit_option
from ..formats import Batch, Reading, Source, Sources
from ..formats.fields import SCIENTIFIC
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import WorkbenchError
from ..support.markup import printable
from ..support.phrasing import aligned, counted, split_commas
from ..support.progress import log
from ..tasks.rating.overview import er_band
from ..tasks.rating.request import Names, listed
from . import marking
from .labels import CLUES, RESERVED, column_named, labelling, labels_beside
from .replies import final_answer, reply_text
from .rewards import Key

if TYPE_CHECKING:
    import pandas as pd

PREDICTIONS = ("prediction", "predictions", "response", "completion", "reply", "output", "messages")

_Group = tuple[int, float, str]  # which grouping, its place in that, and its name
_MARKS = "exact cells all_cells malformed reward answer".split()
_COUNTS = "(counts)"  # this column has what a row adds to its groups
_DECIMALS, _ROWS_AT_ONCE = 6, 512
_SHARES = ("cells", "all_cells", "earned", "explained")


@dataclass(frozen=True)
class Score(Job):
    """This job marks the prediction beside each puzzle."""

    inputs: KeptColumns
    prediction: str  # the one among them that is marked
    steps: bool
    er: bool
    time_limit: float | None

    name = "score"
    reads_fields = True

    @property
    def results(self) -> dict[str, Column]:
        return dict.fromkeys([*_marks_in(self.steps), _COUNTS], Values()) | {IS_BAD: Flags()}

    @property
    def columns(self) -> list[str]:
        return _columns_of_each(self.steps)

    @property
    def options(self) -> dict[str, object]:
        return {"--each": True, "--steps": self.steps, **time_limit_option(self.time_limit)}

    @property
    def needs_process(self) -> bool:
        return self.steps

    @property
    def batch_rows(self) -> int:
        return FEW_ROWS if self.steps else _ROWS_AT_ONCE

    def prepare(self) -> None:
        labelling(self.time_limit, er=self.er).prepare()

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        """Only JSON has room for the list of `marks`."""
        has_no_room = self.steps and format_ != "jsonl"
        return super().layout(format_, [name for name in columns if not (has_no_room and name == "marks")])

    def table(self, batch: Batch, kit: Kit) -> Table:
        table = labelling(self.time_limit, er=self.er).table(batch, kit)
        replies = self.inputs.beside(table)[self.prediction].values()
        rows = map(self._marked, table.records(), table.puzzles(), replies, itertools.repeat(kit))
        blank = {name: kind.blank(len(table)) for name, kind in self.results.items()}
        return table.adding(blank).overlaid(dict(enumerate(rows)))

    def _marked(self, labels: Row, puzzle: Puzzle | None, reply: object, kit: Kit) -> Row:
        row = {name: labels[name] for name in ("status", "message")}
        if puzzle is None:
            return row
        solution = labels["solution"] and puzzle.stored(labels["solution"])
        lacks_level = row["status"] in (Status.UNSUPPORTED, Status.TIMEOUT)
        if lacks_level or puzzle.rules.extras:  # a label leaves out their digits
            verdict = verdict_for(puzzle, kit, self.time_limit)
            row, solution = row_of(verdict), verdict.solution
        if row["status"] not in (Status.OK, Status.MULTIPLE_SOLUTIONS):
            return row
        only = solution if row["status"] == Status.OK else None
        marks, counts = _marks(puzzle, only, reply_text(reply), self.steps, self.time_limit)
        counts["rounded"] = bool(SCIENTIFIC.fullmatch(str(reply).strip()))
        shares = {name: round(each, _DECIMALS) for name, each in marks.items() if isinstance(each, float)}
        return row | marks | shares | {_COUNTS: counts, IS_BAD: False}


def _marks_in(steps: bool) -> list[str]:
    return [*_MARKS, *marking.COLUMNS] if steps else _MARKS


def _columns_of_each(steps: bool) -> list[str]:
    return [*LEADING, "level", *_marks_in(steps), "message"]


class Scoring(Run):
    """This run marks a table. It has a row for `each` prediction, or else for each group."""

    def __init__(
        self,
        sources: Sources,
        by: Names,
        time_limit: float | None,
        jobs: int | None,
        cluster: str | None,
        *,
        each: bool,
        steps: bool,
    ) -> None:
        inputs = KeptColumns(
            sources, [*RESERVED, _COUNTS, IS_BAD, *(_columns_of_each(steps) if each else ())]
        )
        prediction = _predictions_in(sources, inputs)
        self._groupings = _groupings_in(by, inputs)
        self._score = Score(inputs, prediction, steps, "er" in self._groupings, time_limit)
        self._has_each = each
        super().__init__(self._score, sources, jobs, cluster)

    def _columns_to_keep(self) -> KeptColumns | None:
        return self._score.inputs if self._has_each else None

    @property
    def _kept_names(self) -> list[str]:
        return [name for name in super()._kept_names if name != self._score.prediction]

    def tables(self, batches: Iterable[Batch] | None = None) -> Generator[Table]:
        rounded = 0
        with contextlib.closing(super().tables(batches)) as tables:
            for table in tables:
                rounded += sum(counts["rounded"] for counts in table[_COUNTS].codes if counts)
                yield table
        if rounded:
            log.warning(
                f"a spreadsheet turned {counted(rounded, 'prediction')} into scientific notation, "
                "and the digits are lost; keep that column as text"
            )

    def scores(self) -> "pd.DataFrame":
        self.sources.noting_skipped()
        self._tell_of_kept_columns()
        rejected = 0

        def tables() -> Iterator[Table]:
            nonlocal rejected
            for table in counting_off(self.tables(), lambda: self.sources.expected_rows):
                for row in table.select(table[IS_BAD].codes == MISSING).records():  # it has no marks
                    rejected += 1
                    log.warning(complaint_of(row))
                yield table

        frame = self._of_each(tables()) if self._has_each else self._of_groups(tables())
        frame.attrs["rejected"] = rejected
        return frame

    def _of_each(self, tables: Iterable[Table]) -> "pd.DataFrame":
        whole = [name for name in self.job.columns if name in marking.COUNTS or name.endswith("_line")]
        frame = self._frame_of(list(tables), self.columns).astype(dict.fromkeys(whole, "Int64"))
        marks = _marks_in(self._score.steps)
        frame[marks] = frame[marks].infer_objects()
        return frame

    def _of_groups(self, tables: Iterable[Table]) -> "pd.DataFrame":
        import pandas as pd

        totals: defaultdict[_Group, Counter[str]] = defaultdict(Counter)
        for table in tables:
            labels = labels_beside(table, self._score.inputs).records()
            for counts, beside in zip(table[_COUNTS].codes, labels, strict=True):
                for group in _groups(beside, self._groupings) if counts else ():
                    totals[group].update(counts)
        if not totals:
            raise WorkbenchError("no puzzle has a solution, so there is nothing to mark")
        return pd.DataFrame([_summary(each[2], totals[each], self._score.steps) for each in sorted(totals)])


def score(
    sources: Source | Iterable[Source],
    *,
    by: Names = "level",
    each: bool = False,
    steps: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    cluster: str | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Mark a table with the columns `puzzle` and `prediction`: a row for `all`, and one for each group.

    A prediction may be free text, of which the final answer counts. `exact` is the share of puzzles that are
    right, `cells` that of their empty cells, and `all_cells` counts the givens too. A prediction with no
    answer is wrong in every cell, and is counted in `malformed`. `by` is `level`, `er`, `clues` or a column
    of the table. With `each` there is a row for each prediction instead, and `steps` also marks its claims.
    `attrs["rejected"]` counts the puzzles that could not be used.
    """
    opened = Sources(sources, keep_fields=True, **reading)
    return Scoring(opened, by, time_limit, jobs, cluster, each=each, steps=steps).scores()


def scores_text(scores: "pd.DataFrame", format_: str) -> str:
    """Lay out the groups as `text`, `csv` or `jsonl`, or each prediction as `text`."""
    if "first_leap" in scores:
        scores = scores.drop(columns="marks")
    decimals = dict.fromkeys(scores.select_dtypes("number"), _DECIMALS)
    rows = scores.round(decimals).astype(object).where(scores.notna(), None).to_dict("records")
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


def _groupings_in(by: Names, kept: KeptColumns) -> dict[str, str]:
    """Return the columns to group by, under their titles. A comma divides names, unless a column has it."""
    names = (name for item in listed(by) for name in ([item] if item in kept.names else split_commas(item)))
    columns = (column_named(name, kept, "group by") for name in names)
    return {"clues" if column == CLUES else column: column for column in columns}


def _marks(
    puzzle: Puzzle, solution: str | None, text: str, steps: bool, time_limit: float | None
) -> tuple[Row, Counter[str]]:
    """Return a prediction's own row, and what it adds to its groups."""
    key = Key(puzzle, solution and solution[: len(puzzle.grid_givens)], time_limit)
    grid = final_answer(puzzle, text)
    marks = key.marks(grid)
    counts = Counter(puzzles=1, malformed=int(not grid), exact=int(marks.is_exact), cells=len(key.givens))
    counts.update(right=marks.filled + marks.kept, empty=key.empty, filled=marks.filled)
    row: Row = _shares(counts) | {"exact": marks.is_exact, "malformed": not grid}
    row |= {"reward": key.reward(marks), "answer": grid and puzzle.shown(grid)}
    if steps and solution:
        row |= marking.marked(puzzle, digits_in(solution), text, time_limit)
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
