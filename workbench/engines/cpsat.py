"""The puzzle as a model for OR-Tools' CP-SAT: a variable a cell, and an AllDifferent a house."""

from ortools.sat.python import cp_model

from strategies import HOUSES, cell_name

from ..puzzle import Puzzle
from .engine import Engine, Enumeration, allowed_digits


class CpSat(Engine):
    effort_unit = "branches"

    def __init__(self) -> None:
        super().__init__()
        self._solver = cp_model.CpSolver()
        parameters = self._solver.parameters
        parameters.enumerate_all_solutions = True
        parameters.num_workers = 1  # several would each report the same solution
        parameters.catch_sigint_signal = False  # or Ctrl-C never reaches Python
        # Presolve is quicker on easy puzzles, but it hides the search: even hard ones show no branches.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = parameters.linearization_level = parameters.symmetry_level = 0

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        domains = [allowed_digits(puzzle, cell) for cell in range(81)]
        if not all(domains):
            return  # to CP-SAT an empty domain is a malformed model
        model = cp_model.CpModel()
        cells = [
            model.new_int_var_from_domain(cp_model.Domain.from_values(digits), cell_name(cell))
            for cell, digits in enumerate(domains)
        ]
        for house in HOUSES:
            model.add_all_different(cells[cell] for cell in house.cells)

        self._solver.parameters.max_time_in_seconds = enumeration.limits.seconds or float("inf")
        status = self._solver.solve(model, _Collector(cells, enumeration))
        enumeration.effort = self._solver.num_branches
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused the model: {self._solver.solution_info()}")
        # FEASIBLE says only that it was stopped: there may be more solutions.
        if not enumeration.is_enough and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise TimeoutError

    def abort(self) -> None:
        super().abort()
        self._solver.stop_search()


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, cells: list[cp_model.IntVar], enumeration: Enumeration) -> None:
        super().__init__()
        self._cells, self._findings = cells, enumeration

    def on_solution_callback(self) -> None:
        if not self._findings.is_enough:
            self._findings.add("".join(str(self.value(cell)) for cell in self._cells))
        if self._findings.is_enough:
            self.stop_search()
