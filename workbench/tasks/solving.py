"""`wb solve`: counting and listing the solutions of puzzles."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Unpack

import numpy as np

from strategies.sieve import BATCH_ROWS, Sieve, grid_texts, load_sieve

from ..batch.driver import with_kit
from ..batch.jobs import FEW_ROWS, LEADING, Job
from ..batch.kit import Kit
from ..batch.layouts import ABOVE, Layout, LineLayout, Prose, comment_on
from ..batch.runs import Run, Running
from ..batch.statuses import having, is_ok, row_of, sifted_verdicts
from ..batch.table import MISSING, Column, Flags, Grids, Labels, Numbers, Row, Table, Values
from ..engines.engine import DEFAULT_TIME_LIMIT, Enumeration, Limits, time_limit_option
from ..engines.registry import (
    DEFAULT_ENGINE,
    TEXTBOOK,
    engine_named,
    need_a_process,
    shortest_name,
)
from ..engines.verdicts import MOST_LISTED, examine
from ..formats import Batch, PuzzleLike, Reading, Source, as_puzzle, parted
from ..formats.writers import boxed
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import WorkbenchError

if TYPE_CHECKING:
    import pandas as pd

_STATS: dict[str, Column] = {"engine": Labels(), "seconds": Values(kind=float)}
_STATS |= dict.fromkeys(["effort", "nodes", "backtracks"], Numbers())


class SolveOptions(Reading, total=False):
    """These are the options of `solve`."""

    limit: int | None  # on the count; 2, or 100,000 with `list_all`. With 1, `ok` means there is a solution
    time_limit: float | None
    engine: str  # backtracking, cpsat, constraint, textbook or your own, with any settings
    list_all: bool
    stats: bool  # whether tables have each search's time and effort, which `Solutions` always has


class SolveManyOptions(SolveOptions, Running, total=False):
    """These are the options of `solve_many`."""


@dataclass(frozen=True)
class Solve(Job):
    limit: int | None = None
    time_limit: float | None = DEFAULT_TIME_LIMIT
    engine: str = DEFAULT_ENGINE
    list_all: bool = False
    stats: bool = False
    row_each: bool = False  # whether each listed solution gets a row
    tree_nodes: int | None = None  # how much of its tree each search keeps
    searches: list[tuple[Puzzle, Enumeration]] | None = field(default=None, compare=False)  # it collects them

    name = "solve"

    def __post_init__(self) -> None:
        if self.tree_nodes is None:
            return
        if self._engine_name.partition(":")[0] != TEXTBOOK:
            raise WorkbenchError(f"only {TEXTBOOK} shows its tree, with any settings; {self.engine} does not")
        if self.tree_nodes < 1:
            raise WorkbenchError(f"a tree has at least 1 node, not {self.tree_nodes}")

    @functools.cached_property
    def _engine_name(self) -> str:
        return shortest_name(self.engine)

    @property
    def limits(self) -> Limits:
        most = (MOST_LISTED if self.list_all else 2) if self.limit is None else self.limit
        return Limits(
            most, self.time_limit, listed=most if self.list_all else 1, tree_nodes=self.tree_nodes or 0
        )

    @property
    def results(self) -> dict[str, Column]:
        listed: dict[str, Column] = {"listed": Values()} if self.list_all else {}
        found: dict[str, Column] = {"solutions": Numbers(), "solution": Grids(), "agree": Flags()}
        return found | listed | (_STATS if self.stats else {})

    @property
    def columns(self) -> list[str]:
        return [*LEADING, "solutions", "solution", "message", *(_STATS if self.stats else ())]

    @property
    def options(self) -> dict[str, object]:
        named = {
            "--engine": self.engine,
            "--limit": self.limits.solutions,
            "--all": self.list_all,
            "--stats": self.stats,
        }
        return named | time_limit_option(self.time_limit)

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        verdict, found = examine(puzzle, kit.engine(self.engine), self.limits)
        if self.searches is not None:
            self.searches.append((puzzle, found))
        effort = found.effort if found.has_effort else None
        listed = [] if verdict.status is Status.UNSUPPORTED else found.solutions
        return row_of(verdict) | {
            "agree": False if found.fault else None,
            "solutions": verdict.count,
            "solution": verdict.solution and puzzle.shown(verdict.solution),
            "listed": list(map(puzzle.shown, listed)),
            "engine": self._engine_name,
            "seconds": round(found.seconds, 6),
            "effort": effort,
            "nodes": effort,
            "backtracks": found.backtracks,
        }

    def bulk(self, batch: Batch, kit: Kit) -> Table | None:
        if not self._is_plain:
            return None
        sieve = kit.tool(_counting_sieve, self.limits.solutions)
        results = sieve.sift(batch.givens, dict.fromkeys(batch.unusual), self.time_limit).results
        table = sifted_verdicts(batch, results, self.limits.solutions)
        solutions = grid_texts(results["solution"])
        solutions[~is_ok(table)] = b""
        counts = np.where(having(table, Status.TIMEOUT), MISSING, results["solutions"])
        return table.adding({"solutions": Numbers(counts), "solution": Grids(solutions)})

    def table(self, batch: Batch, kit: Kit) -> Table:
        table = super().table(batch, kit)
        if not self.row_each:
            return table
        listed = [grids or [None] for grids in table["listed"].codes]
        solutions = Grids().holding([grid for grids in listed for grid in grids])
        repeated = np.repeat(np.arange(len(table)), list(map(len, listed)))
        return table.select(repeated).adding({"solution": solutions})

    def prepare(self) -> None:
        engine_named(self.engine)
        if self._is_plain:
            load_sieve()

    @property
    def batch_rows(self) -> int:
        return BATCH_ROWS if self._is_plain else FEW_ROWS

    @property
    def needs_process(self) -> bool:
        return need_a_process([self.engine])

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        if format_ not in ("line", "text"):
            return super().layout(format_, columns)
        if format_ == "line" and not (self.list_all or self.stats):
            return LineLayout(["solution", b"\n"], remarks=ABOVE)
        return Prose(lambda row, puzzle: self._describe(row, puzzle, is_drawn=format_ == "text"))

    @property
    def _is_plain(self) -> bool:
        """Tell whether the kernel that counts standard puzzles in bulk tells all that is asked."""
        return self.limits.listed == 1 and self.engine == DEFAULT_ENGINE and not (self.list_all or self.stats)

    def _describe(self, row: Row, puzzle: Puzzle | None, *, is_drawn: bool) -> str:
        """Write a row's solutions as lines or as drawn grids, and all else in comments."""
        grids = row["listed"] if self.list_all else [row["solution"]]
        lines = [comment_on(row)] if row["message"] else []
        for grid in filter(None, grids or ()):
            lines.append(
                "\n".join([*boxed(grid, rules=puzzle.rules), "\n"]) if puzzle and is_drawn else f"{grid}\n"
            )
        if is_drawn and not (row["solution"] or self.list_all or self.stats):
            lines.append("\n")
        if self.stats and row["engine"]:
            figures = f"{row['seconds'] * 1000:.3f} ms"
            if row["effort"] is not None:
                figures += f", {engine_named(self.engine).effort_unit}: {row['effort']}"
            if lines[0].count("\n") == 1:
                lines[0] = f"{lines[0][:-1]}  # {figures}\n"
            else:
                lines.insert(0, f"# {figures}\n")
        return "".join(lines)


def _counting_sieve(limit: int) -> Sieve:
    return Sieve(limit=limit)


@dataclass(frozen=True)
class Solutions:
    """This says how many solutions a puzzle has, up to a limit."""

    status: Status
    count: int | None  # None if time ran out
    solution: str | None  # a symbol a cell, if there is just one
    message: str | None
    listed: tuple[str, ...] = field(default=(), repr=False)  # every solution counted, if that was asked for
    effort: int | None = field(default=0, compare=False)  # guesses or the like, if the engine counts them
    seconds: float = field(default=0, compare=False)
    backtracks: int | None = field(default=None, compare=False)  # dead ends, if the engine can tell

    @property
    def nodes(self) -> int | None:
        """This is another name for `effort`."""
        return self.effort


def solve(puzzle: PuzzleLike, **options: Unpack[SolveOptions]) -> Solutions:
    """Count a puzzle's solutions up to a limit. The options are those of `wb solve`.

    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> solve(puzzle).solution[:9]
    '479382651'
    >>> solve("." * 81, limit=1000).message
    'it has at least 1000 solutions'
    >>> [grid[-9:] for grid in solve("." * 81, limit=2, engine="textbook", list_all=True).listed]
    ['978531642', '972538641']
    """
    own, reading = parted(options)
    own["stats"] = True
    job, puzzle = Solve(**own), as_puzzle(puzzle, **reading)
    is_quick = job.engine == DEFAULT_ENGINE and job.limits.solutions <= 2 and puzzle.is_standard
    row = with_kit(functools.partial(job.row, puzzle), is_quick=is_quick)
    listed = tuple(row["listed"] or ()) if job.list_all else ()
    found = row["solutions"], row["solution"], row["message"], listed
    return Solutions(Status(row["status"]), *found, row["effort"], row["seconds"], row["backtracks"])


def solve_many(sources: Source | Iterable[Source], **options: Unpack[SolveManyOptions]) -> "pd.DataFrame":
    """Solve files, folders or puzzles on every core. The columns are those of `wb solve --format csv`."""
    return Run.of(functools.partial(Solve, row_each=options.get("list_all", False)), sources, options).frame()
