"""How long a person takes: a simulated solver, and a regression from what it meets to minutes.

benchmarks/human_times.py fits it to the mean solving times of Cloud Sudoku players on 1,189 puzzles,
from S.-W. Wang, IEEE Access 12 (2024), doi:10.1109/ACCESS.2024.3434632 (CC0).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategies.jit import allocate, load
from strategies.sieve import load_puzzles, view
from strategies.standard.board import Puzzles
from strategies.standard.counting.counter import SolutionCounter, best_counter
from strategies.standard.simulation import OPENING, SOLVES, UNIT, Observations, Simulation, simulate

from ...batch.jobs import Job
from ...batch.kit import Kit
from ...batch.statuses import all_ok
from ...batch.table import MISSING, Column, Flags, Numbers, Row, Table
from ...formats import Batch
from ...puzzles.puzzle import Puzzle, Status

DECIMALS = 2
TIMED_AT_ONCE = 256  # rows, which take about a slice of time
VALIDATED_ER = 2.8  # singles, pointing and claiming; few of the timed puzzles need more
CAVEAT = (
    "Minutes are validated only on puzzles that need little more than singles "
    f"(ER up to {VALIDATED_ER}); beyond that they are a rough extrapolation."
)

# A ridge regression of the logarithm of minutes per empty cell. An impasse also counts as a step with no
# box single and a scarcity of 1, and it takes work. So each adds time, although its own weight is negative.
INTERCEPT = -1.5039
WEIGHTS = {
    "log_box_singles": -0.2794,
    "log_line_singles": -0.3089,
    "log_naked_singles": 0.1146,
    "scarcity": 2.3689,
    "boxless_steps": 0.0203,
    "log_impasses": -0.0710,
    "log_work": 0.1680,
}


def estimate(observed: NDArray[Any]) -> NDArray[np.float64]:
    """Return the minutes, for the observations of puzzles that have empty cells."""
    log_pace = INTERCEPT + sum(WEIGHTS[name] * values for name, values in features(observed).items())
    return np.asarray(observed["empty_cells"] * np.exp(log_pace))


def validated(er: Column) -> Flags:
    """Tell for each ER whether the estimate was checked against people's times on such puzzles."""
    return Flags(np.where(er.codes == MISSING, MISSING, er.codes <= round(VALIDATED_ER * 10)))


def load_model() -> None:
    """Compile the simulated solver, or load it from the cache."""
    load(simulate, best_counter())


class HumanModel:
    """This is one thread's simulated solver."""

    def __init__(self) -> None:
        load_model()
        self._counter, self._puzzles = SolutionCounter(), allocate(Puzzles)
        simulation = self._simulation = allocate(Simulation)
        simulation.solver.counter, simulation.solver.memory = self._counter.address, self._counter.memory

    def observe(self, batch: Batch, rows: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        """Return the `Observations` for each row of a batch, and zeros for those that `rows` leaves out."""
        load_puzzles(self._puzzles, batch.givens, batch.positions)
        view(self._simulation.wanted, bool)[: len(batch)] = True if rows is None else rows
        simulate(self._simulation, self._puzzles)
        return view(self._simulation.observed, Observations)[: len(batch)].copy()

    def minutes(self, batch: Batch, rows: NDArray[np.bool_] | None = None) -> Numbers:
        """Return the time for each puzzle, which depends on that puzzle alone.

        It is missing where `rows` is false, and unless a puzzle has empty cells and one solution.
        """
        observed = self.observe(batch, rows)
        known = observed["empty_cells"] > 0
        codes = np.full(len(batch), MISSING)
        codes[known] = np.rint(estimate(observed[known]) * 10**DECIMALS)
        return Numbers(codes, DECIMALS)


@dataclass(frozen=True)
class Timing(Job):
    """This estimates the minutes for standard puzzles that are known to be proper."""

    bulk_reads_marks = True

    @property
    def results(self) -> dict[str, Column]:
        return {"minutes": Numbers(decimals=DECIMALS)}

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        return {"status": Status.UNSUPPORTED}

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        part = batch.part(0, TIMED_AT_ONCE)
        return all_ok(len(part)).adding({"minutes": kit.tool(HumanModel).minutes(part)})

    def prepare(self) -> None:
        load_model()


def features(observed: NDArray[Any]) -> dict[str, NDArray[np.float64]]:
    """Return the regression's inputs, from the observations of puzzles that have empty cells.

    Counts without a natural bound go in as logarithms, so that an unusual puzzle stays in proportion.
    """
    steps = observed["empty_cells"] * SOLVES
    opening_steps = np.minimum(observed["empty_cells"], OPENING) * SOLVES
    return {
        "log_box_singles": np.log1p(observed["box_singles"] / opening_steps),
        "log_line_singles": np.log1p(observed["line_singles"] / opening_steps),
        "log_naked_singles": np.log1p(observed["naked_singles"] / opening_steps),
        "scarcity": observed["scarcity"] / UNIT / steps,
        "boxless_steps": observed["boxless_steps"] / SOLVES,
        "log_impasses": np.log1p(observed["impasses"]),
        "log_work": np.log1p(observed["work"]),
    }
