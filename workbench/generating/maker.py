"""One thread's generator: it feeds seeds to the kernel, and turns those that pass into a table."""

from collections.abc import Collection, Sequence

import numpy as np

from strategies import Ladder, Level
from strategies.jit import allocate
from strategies.ladder import LEVELS, SE
from strategies.sieve import Driver, load_ladders

from ..batch.table import Column, Grids, Labels, Numbers, Table
from ..batch.verdicts import view
from ..engines.backtracking import SolutionCounter, best_counter
from ..game_ids.builder import set_up
from ..game_ids.names import SEED_BYTES, parse_id
from . import kernel
from .order import Order

COLUMNS = ("id", "puzzle", "solution", "clues", "level", "er")


def ladders_for(order: Order, columns: Collection[str]) -> dict[str, Ladder]:
    """The ladders that have to be climbed, by their names in the kernel's job. This loads them."""
    ladders = {}
    if "level" in columns or order.levels != list(Level):
        ladders["for_levels"] = LEVELS
    if order.uses_ladder:
        ladders["chosen"] = order.ladder
    if "er" in columns or order.limits_rating:
        ladders["se"] = SE
    load_ladders(*ladders.values(), also=(kernel.try_some, best_counter()))
    return ladders


class Maker:
    """Its tables have all of `COLUMNS`, but a level or a rating that is not asked for may be missing."""

    def __init__(self, order: Order, columns: Collection[str]) -> None:
        ladders = ladders_for(order, columns)
        self._driver, self._counter = Driver(), SolutionCounter()
        self._suffix = order.recipe.suffix
        job = self._job = allocate(kernel.Job)
        set_up(job.site, order.recipe, self._counter)
        for name, ladder in ladders.items():
            self._driver.set_up(ladder, getattr(job, name))
        job.most_clues = order.recipe.most_clues
        job.wanted_levels = sum(1 << list(Level).index(level) for level in order.levels)
        if order.limits_rating:
            job.least_er, job.se.most_difficulty = order.ratings[0], order.ratings[-1]
        positions = sorted({order.ladder.ids.index(id_) for id_ in order.keep.techniques})
        job.technique_count, job.techniques[: len(positions)] = len(positions), positions

    def try_seeds(self, seeds: Sequence[bytes], time_limit: float | None = None) -> Table:
        """The puzzles that pass among the first seeds. The table's `entries` says how many were tried."""
        driver, candidates = self._driver, view(self._job.candidates, kernel.Candidate)
        candidates["seed"][: len(seeds)] = np.frombuffer(b"".join(seeds), np.uint8).reshape(-1, SEED_BYTES)

        def work() -> int:
            driver.stopwatch.limit(time_limit)
            return kernel.try_some(self._job, len(seeds), driver.board, driver.found)

        tried = driver.run(work)
        rows = np.flatnonzero(candidates["passed"][:tried])
        passed = candidates[rows]
        ids = [seeds[row].hex() + self._suffix for row in rows.tolist()]
        columns: dict[str, Column] = {
            "id": Labels(np.arange(len(ids)), ids),
            "puzzle": Grids(np.frombuffer(passed["givens"].tobytes(), "S81")),
            "solution": Grids(np.frombuffer(passed["solution"].tobytes(), "S81")),
            "clues": Numbers(passed["clues"]),
            "level": Labels(passed["level"], list(Level)),
            "er": Numbers(passed["er"], decimals=1),
        }
        return Table(columns, tried)

    def keep_any_number_of_clues(self) -> None:
        self._job.most_clues = 81

    @property
    def ran_out_of_time(self) -> bool:
        return self._driver.stopwatch.expired

    def abort(self) -> None:
        self._driver.stopwatch.abort()


def rebuild(game_id: str, columns: Collection[str]) -> Table:
    """The row of the puzzle that an ID names."""
    seed, recipe = parse_id(game_id)
    maker = Maker(Order(recipe), columns)
    maker.keep_any_number_of_clues()
    return maker.try_seeds([seed])
