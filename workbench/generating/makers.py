"""What every order has in common, and the maker that meets one seed by seed."""

import contextlib
import math
import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any, ClassVar, Protocol, cast

from strategies.rules import grid_text
from strategies.sieve import SLICE_MILLISECONDS

from ..batch.kit import Kit
from ..batch.table import Column, Grids, Row, Table, Values
from ..puzzles.game_ids import Recipe, VariantRecipe
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError

COLUMNS = ("id", "puzzle", "solution", "clues", "level", "er")


class Maker(Protocol):
    """A maker meets an order for one thread."""

    def try_seeds(
        self, numbered: Iterable[tuple[int, bytes]], kit: Kit, time_limit: float | None = None
    ) -> tuple[Table, bool]:
        """Return the puzzles that pass among the first seeds, and whether time ran out after them.

        The table's `entries` says how many were tried.
        """


class Order:
    """A subclass is a frozen dataclass of conditions. It raises `WorkbenchError` if none can meet them."""

    recipe: Recipe | VariantRecipe
    grades: frozenset[int] = frozenset()  # any, if there are none

    def maker(self, columns: Collection[str]) -> Maker:
        """Return a maker. It may leave out a level or a rating that is not among the columns."""
        raise NotImplementedError

    def possible_grades(self) -> Iterator[int]:
        """Yield the grades that are wanted, and that fit the other conditions."""
        for grade in self.grades:
            with contextlib.suppress(WorkbenchError):
                replace(cast("Any", self), grades=frozenset([grade]))
                yield grade

    @property
    def columns(self) -> list[str]:
        return [*COLUMNS, "grade"] if self.grades else list(COLUMNS)

    @property
    def usual_count(self) -> int:
        return 1

    @property
    def warning(self) -> str:
        """Return what to say first if few candidates will pass."""
        return ""

    @property
    def remedy(self) -> str:
        """Return what to try when time has run out on such an order."""
        return ""


class RowMaker:
    """This makes a puzzle of each seed in turn, under any rules. Its tables have each `Puzzle` in `value`."""

    results: ClassVar[dict[str, Column]] = {
        **dict.fromkeys(["puzzle", "solution"], Grids()),
        **dict.fromkeys(["id", "clues", "level", "er", "value"], Values()),
    }

    def __init__(self, recipe: VariantRecipe) -> None:
        self._builder = recipe.builder()
        self._deadline = math.inf

    def row(self, number: int, seed: bytes, kit: Kit) -> Row | None:
        """Return the row of a candidate, if it passes. It may raise `TimeoutError`."""
        raise NotImplementedError

    def try_seeds(
        self, numbered: Iterable[tuple[int, bytes]], kit: Kit, time_limit: float | None = None
    ) -> tuple[Table, bool]:
        rows: list[Row] = []
        tried, is_late = 0, False
        deadline = time.monotonic() + SLICE_MILLISECONDS / 1000
        with kit.watch(self._builder.stopwatch) as stopwatch:
            stopwatch.limit(time_limit)
            self._deadline = time.monotonic() + (time_limit or math.inf)
            for number, seed in numbered:
                tried += 1
                try:
                    rows += filter(None, [self.row(number, seed, kit)])
                except TimeoutError:
                    is_late = True
                if is_late or time.monotonic() > deadline:
                    break
        columns = {name: kind.holding([row.get(name) for row in rows]) for name, kind in self.results.items()}
        return Table(columns, tried), is_late


def row_of(puzzle: Puzzle, solution: bytes) -> Row:
    """Return the values that every row of a `RowMaker` has."""
    shown = puzzle.shown(grid_text(solution))
    return {"value": puzzle, "puzzle": str(puzzle), "clues": puzzle.clues, "solution": shown}
