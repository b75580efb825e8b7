"""Running the simulated solver on a batch, and the measures that the regression takes from it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategies.jit import allocate, load
from strategies.sieve import load_puzzles, view
from strategies.standard.board import Puzzles
from strategies.standard.counting.counter import SolutionCounter, best_counter
from strategies.standard.simulation import OPENING, SOLVES, UNIT, Observations, Simulation, simulate

from ...formats import Batch


def load_model() -> None:
    """Compile the simulated solver, or load it from the cache."""
    load(simulate, best_counter())


class Simulator:
    """One thread's simulated solver."""

    def __init__(self) -> None:
        load_model()
        self._counter, self._puzzles = SolutionCounter(), allocate(Puzzles)
        simulation = self._simulation = allocate(Simulation)
        simulation.counter, simulation.counter_memory = self._counter.address, self._counter.memory
        simulation.count.limit = 2

    def observe(self, batch: Batch, rows: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        """`Observations` for each row of a batch; zeros for those that `rows` leaves out."""
        load_puzzles(self._puzzles, batch.givens, batch.positions)
        view(self._simulation.wanted, bool)[: len(batch)] = True if rows is None else rows
        simulate(self._simulation, self._puzzles)
        return view(self._simulation.observed, Observations)[: len(batch)].copy()


def features(observed: NDArray[Any]) -> dict[str, NDArray[np.float64]]:
    """The regression's inputs, from the observations of puzzles that have empty cells.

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
