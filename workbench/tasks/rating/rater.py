"""The job of `wb rate`."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from strategies import Level, Position
from strategies.difficulty import break_in_of, difficulty_of
from strategies.ladder import CLASSIC, LEVELS, SE
from strategies.measures import CHEAPEST_FIRST, TOO_LATE, UNDEFINED
from strategies.sieve import (
    BATCH_ROWS,
    Bounds,
    Cap,
    LadderFilter,
    Outcome,
    Sieve,
    grid_texts,
    levels_of,
    load_sieve,
)

from ...batch.checkpoints import Plan
from ...batch.jobs import FEW_ROWS, Job
from ...batch.kit import Kit
from ...batch.layouts import Layout, jsonl_layout
from ...batch.statuses import is_filled, is_ok, sifted_verdicts
from ...batch.table import MISSING, PROVISIONAL, Column, Flags, Grids, Labels, Numbers, Row, Table, Values
from ...engines.engine import time_limit_option
from ...engines.registry import engine_named
from ...formats import Batch
from ...puzzles.puzzle import Puzzle, Status
from ...support.phrasing import one_message
from . import human
from .climbing import Climb, climb, ladder_columns, ladder_results, reasoned_row, verify
from .grades import standard_grades, variant_grade
from .overview import Summary
from .request import COLUMNS, SCALE_COLUMNS, Filter, RatingRequest
from .templates import line_layout, template_layout

BEYOND_THE_SCALE = 200  # Sudoku Explainer's 20.0, for a puzzle that none of its techniques solves
FORMS_AT_ONCE = 512  # the kernel may stop early, and then the other forms were found in vain
_FAILS = "(fails)"  # it marks the rows that the kernel has found to miss the filter


@dataclass(frozen=True)
class Rate(RatingRequest, Job):
    """Beside the columns that users see, rows have `solutions`, `milliseconds` and any `text` that was kept.

    A rating of the canonical form also has `solution` and `canonical`.
    """

    ladder_words: tuple[tuple[str, object], ...] = ()  # the options that chose the ladder
    template: str | None = None

    name = "rate"
    bulk_reads_marks = True

    @property
    def results(self) -> dict[str, Column]:
        results: dict[str, Column] = {
            **dict.fromkeys(["clues", "solutions", "milliseconds"], Numbers()),
            **dict.fromkeys(SCALE_COLUMNS, Numbers(decimals=1)),
            "level": Labels(labels=list(Level)),
            "er_technique": Labels(),
            _FAILS: Flags(),
            **ladder_results(self.ladder),
            **{name: Flags() if name == "minimal" else Numbers() for name in self.measure_columns},
        }
        if self.canonical:
            results |= {"solution": Grids(), "canonical": Grids()}
        if self.human:
            results |= {"minutes": Numbers(decimals=human.DECIMALS), "minutes_validated": Flags()}
        if self.cross_check:
            results |= {"cpsat": Values(), "agree": Flags()}
        if self.grade:
            results |= {"grade": Numbers(), "difficulty": Numbers(decimals=1), "break_in": Labels()}
        return results

    @property
    def options(self) -> dict[str, object]:
        keep = self.keep
        return dict(self.ladder_words) | {
            "--template": self.template,
            "--level": None if keep.levels == Filter().levels else ",".join(sorted(keep.levels)),
            "--min-er": keep.min_er,
            "--max-er": keep.max_er,
            "--technique": ",".join(sorted(keep.techniques)) or None,
            "--measure": ",".join(measure.id for measure in self.measures) or None,
            "--at-least": ",".join(f"{b.measure.id}={b.least}" for b in keep.bounds) or None,
            "--at-most": ",".join(f"{b.measure.id}={b.most}" for b in keep.bounds if b.has_most) or None,
            **time_limit_option(self.time_limit),
            "--pearl": keep.pearl,
            "--diamond": keep.diamond,
            "--no-er": not self.er,
            "--canonical": self.canonical,
            "--verify": self.verify,
            "--human": self.human,
            "--grade": self.grade,
            "--cross-check": self.cross_check,
        }

    @property
    def provenance(self) -> dict[str, Any]:
        return {"ladder": self.ladder.name, "techniques": self.counted}

    def resuming(self, plan: Plan) -> Self:
        """Go on without the columns that an earlier release's draft lacks."""
        extras = {extra.id for extra in self.ladder.extras}.difference(plan.techniques)
        return replace(self, lacking=frozenset(extras | {"difficulty", "break_in"}.difference(plan.columns)))

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        added = columns[len(COLUMNS) + len(self.counted) + len(self.optional_columns) :]
        match format_:
            case "text":
                return Summary(self, added)
            case "jsonl":
                return jsonl_layout([*COLUMNS, *self.optional_columns, *added], techniques=self.counted)
            case "line":
                return line_layout(self)
            case "template":
                return template_layout(self.template or "", self)
        return super().layout(format_, columns)

    def prepare(self) -> None:
        ladders = [SE, LEVELS, self.ladder] if self.er else [LEVELS, self.ladder]
        load_sieve(*ladders, measures=(each.measure for each in self._gauges))
        if self.human or self.grade:
            human.load_model()
        if self.cross_check:
            engine_named("cpsat")

    @property
    def batch_rows(self) -> int:
        return FEW_ROWS if self.verify or self.cross_check else BATCH_ROWS

    def table(self, batch: Batch, kit: Kit) -> Table:
        """Rate and filter a batch. What is slow is done only for the rows that the filter keeps."""
        if self.verify:
            for entry in batch:
                verify(entry, self.ladder, self.time_limit, kit)
        table = super().table(batch, kit)
        kept = self._kept(table)
        if table.batch.texts is not None:
            table = table.adding({"text": Labels(np.arange(len(table)), table.batch.texts)})
        if not self.cross_check:
            return table.select(kept)
        from ..checking.agreement import cross_checked

        return cross_checked(table.select(kept), kit, self.time_limit)

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        row = reasoned_row(puzzle, kit, self.time_limit, functools.partial(self._findings, puzzle, kit))
        return row | {"clues": puzzle.clues, _FAILS: bool(self.keep.bounds)}  # a variant has no measures

    def _findings(self, puzzle: Puzzle, kit: Kit, solution: str) -> Iterator[Row]:
        from strategies.general.reasoning.reasoner import level_at

        rated = puzzle
        if self.canonical:
            from ..equivalence.forms import canonical_form

            rated = canonical_form(puzzle, kit)
            yield {"canonical": str(rated), "solution": puzzle.shown(solution)}
        start = rated.position
        yield {"level": (level := level_at(start))}
        climbed = climb(start, self.ladder, self.time_limit, kit)
        if self.grade and level:  # the chosen ladder never changes it
            is_classic = self.ladder.with_extras.ids == CLASSIC.with_extras.ids
            yield _graded(start, climbed if is_classic else climb(start, CLASSIC, self.time_limit, kit))
        yield climbed.row(self.ladder)

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        rated, verdicts = self._in_canonical_form(batch, kit) if self.canonical else (batch, None)
        hurdles, gauges = self._hurdles, self._gauges
        # If the chosen ladder is one of the other two, one climb serves both.
        own = [hurdle.ladder.techniques for hurdle in hurdles].index(self.ladder.techniques)
        sieve = kit.tool(_sieve_for, hurdles[: max(1 + self.er, own + 1)], gauges)
        _, results, ascents = sieve.sift(rated.givens, rated.positions, self.time_limit)
        done, se = len(results), ascents[1] if self.er else np.zeros_like(ascents[0])
        table = sifted_verdicts(batch, results) if verdicts is None else verdicts.select(np.arange(done))
        proper = is_filled(table)
        late = (se["outcome"] == Outcome.OUT_OF_TIME) | (ascents[own]["outcome"] == Outcome.OUT_OF_TIME)
        givens = np.frombuffer(batch.givens, np.uint8).reshape(-1, 81)[:done]
        columns = {
            "clues": Numbers((givens != ord(".")).sum(axis=1, dtype=np.int16)),
            "solutions": Numbers(np.where(results["gave_up"], MISSING, results["solutions"])),
            "level": Labels(levels_of(ascents[0]), list(Level)),
            "milliseconds": Numbers(results["milliseconds"].copy()),
            _FAILS: Flags((se["outcome"] == Outcome.TOO_HARD) | ~results["passed"].astype(bool)),
            **_scale_columns(se, proper & ~late & self.er),
            **ladder_columns(self.ladder, ascents[own], proper),
        }
        for (measure, _, _), codes in zip(gauges, results["measures"].T, strict=False):
            columns[measure.column] = replace(self.results[measure.column], codes=np.maximum(codes, MISSING))
        if self.grade:
            model = kit.tool(human.HumanModel)
            columns["grade"] = standard_grades(rated.part(0, done), columns["er"].codes, model)
            columns |= {"difficulty": columns["er"], "break_in": columns["er_technique"]}
        table = table.adding(columns)
        values = results["measures"][:, : len(gauges)]
        remarked = proper & (late | (se["outcome"] == Outcome.STUCK) | (values < MISSING).any(axis=1))
        rows = np.flatnonzero(remarked).tolist()
        table = table.overlaid(
            {row: self._remarks(table, row, late[row], se[row], values[row].tolist()) for row in rows}
        )
        if not self.human:
            return table
        minutes = kit.tool(human.HumanModel).minutes(
            rated.part(0, done), is_filled(table) & self._kept(table)
        )
        return table.adding({"minutes": minutes, "minutes_validated": human.validated(table["er"])})

    def _in_canonical_form(self, batch: Batch, kit: Kit) -> tuple[Batch, Table]:
        """Return the forms of the first puzzles, and their verdicts, which name each puzzle's own cells."""
        from ..equivalence.forms import Canonicaliser, canonical_form

        forms = kit.tool(Canonicaliser).forms(batch.part(0, FORMS_AT_ONCE).givens)
        batch = batch.part(0, len(forms))
        results = kit.tool(Sieve).sift(batch.givens, batch.positions, self.time_limit).results
        batch, forms = batch.part(0, len(results)), forms[: len(results)]
        unusual = {
            row: canonical_form(each, kit) if isinstance(each, Puzzle) and self.takes(each) else each
            for row, each in batch.unusual.items()
        }
        named = {"solution": Grids(grid_texts(results["solution"])), "canonical": Grids(forms)}
        lines = {row: {"canonical": str(each)} for row, each in unusual.items() if isinstance(each, Puzzle)}
        verdicts = sifted_verdicts(batch, results).adding(named).overlaid(lines)
        return replace(batch, givens=bytearray(forms.tobytes()), unusual=unusual), verdicts

    def _remarks(self, table: Table, row: int, is_late: bool, se: Any, values: list[int]) -> Row:
        """Return the verdict on a proper puzzle that lacks its rating or a measure, which says why."""
        status, message = table["status"].value_at(row), table["message"].value_at(row)
        measured = list(zip((each.measure for each in self._gauges), values, strict=True))
        causes = [measure.lacking for measure, value in measured if value == UNDEFINED]
        timeout = f"time ran out after {self.time_limit or 0:g} s"
        if is_late:
            reached = f"the rating had reached {se['er'] / 10}" if self.er else ""
            status, causes = Status.TIMEOUT, [timeout, reached]
        elif late := ", ".join(measure.name for measure, value in measured if value == TOO_LATE):
            status, causes = Status.TIMEOUT, [timeout, f"not measured: {late}", *causes]
        told = one_message(*causes or ["no technique of the scale solves it"], message)
        return {"status": status, "message": told, PROVISIONAL: status == Status.UNREAD_RULES}

    @functools.cached_property
    def _hurdles(self) -> tuple[LadderFilter, ...]:
        """Return the climbs for the level, for the ER if it is wanted, and of the chosen ladder."""
        keep = self.keep
        cap = Cap.AT_FIRST_STEP if keep.diamond else Cap.AT_FIRST_PLACEMENT if keep.pearl else Cap.NEVER
        scale = LadderFilter(SE, least_er=keep.least_er, most_er=keep.most_er, cap=cap)
        scale = scale._replace(counts_steps=self.ladder.techniques == SE.techniques)
        is_classic = self.ladder.techniques == CLASSIC.techniques
        levels = LadderFilter.of_levels(keep.levels, CLASSIC if is_classic else LEVELS)
        own = LadderFilter(self.ladder)
        return (levels, scale, own) if self.er else (levels, own)

    @functools.cached_property
    def _gauges(self) -> tuple[Bounds, ...]:
        """Return the measures to take. Those that filter come first, and then the cheap before the dear."""
        bounded = {bounds.measure: bounds for bounds in self.keep.bounds}
        wanted = [measure for measure in CHEAPEST_FIRST if measure.column in self.measure_columns]
        return tuple(
            bounded.get(each, Bounds(each)) for each in sorted(wanted, key=lambda each: each not in bounded)
        )

    def _kept(self, table: Table) -> NDArray[np.bool_]:
        """Tell which rows the filter keeps. It never hides a bad one."""
        return np.ones(len(table), bool) if self.keep == Filter() else ~is_ok(table) | self._passes(table)

    def _passes(self, table: Table) -> NDArray[np.bool_]:
        keep, er = self.keep, table["er"].codes
        passes = np.asarray(table[_FAILS].codes != 1)
        if keep.levels != Filter().levels:
            passes &= np.isin(table["level"].codes, [level.rank for level in keep.levels])
        if keep.min_er is not None or keep.max_er is not None:
            passes &= (er >= keep.least_er) & (er <= keep.most_er)
        if keep.pearl or keep.diamond:
            passes &= (er > 0) & (er == table["ed" if keep.diamond else "ep"].codes)
        for name in keep.techniques:
            passes &= table[name].codes > 0
        return passes


def _graded(start: Position, climbed: Climb) -> Row:
    """Return what `--grade` adds for a variant."""
    row: Row = {"grade": variant_grade(start, climbed.uses, solved=climbed.is_solved)}
    if climbed.is_solved:
        row["difficulty"] = round(difficulty_of(climbed.steps), 1)
        row["break_in"] = break_in_of(climbed.steps).technique
    return row


def _sieve_for(hurdles: tuple[LadderFilter, ...], gauges: tuple[Bounds, ...]) -> Sieve:
    return Sieve(*hurdles, measures=gauges)


def _scale_columns(ascents: NDArray[Any], finished: NDArray[np.bool_]) -> dict[str, Column]:
    stuck = ascents["outcome"] == Outcome.STUCK
    er = np.where(stuck, BEYOND_THE_SCALE, ascents["er"])
    return {
        "er": Numbers(np.where(finished & (er > 0), er, MISSING), decimals=1),
        "ep": Numbers(np.where(ascents["ep"] > 0, ascents["ep"], MISSING), decimals=1),
        "ed": Numbers(np.where(ascents["ed"] > 0, ascents["ed"], MISSING), decimals=1),
        "er_technique": Labels(np.where(finished & ~stuck, ascents["er_technique"], MISSING), SE.ids),
    }
