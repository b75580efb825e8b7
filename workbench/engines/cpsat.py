"""The puzzle as a model for OR-Tools' CP-SAT: a variable a cell, and a constraint a relation."""

from ortools.sat.python import cp_model

from strategies import Allowed, Automaton, Distinct, Linear
from strategies.relations import Layers, Relation, relations_of

from ..puzzle import Puzzle
from .engine import Engine, Enumeration, allowed_digits, grid_text


def cpsat_model(puzzle: Puzzle) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """The model, and its variable for each cell."""
    model, rules, cells = cp_model.CpModel(), puzzle.rules, []
    for cell in rules.cells:
        digits = allowed_digits(puzzle, cell)
        if not digits:
            model.add_bool_or([])  # to CP-SAT an empty domain is a malformed model
        domain = cp_model.Domain.from_values(digits or [1])
        cells.append(model.new_int_var_from_domain(domain, rules.cell_name(cell)))
    for relation in relations_of(rules):
        _add(model, relation, [cells[cell] for cell in relation.cells], rules.size)
    return model, cells


def _add(model: cp_model.CpModel, relation: Relation, cells: list[cp_model.IntVar], size: int) -> None:
    match relation:
        case Distinct():
            model.add_all_different(cells)
        case Linear() if _is_in_reach(relation, size):
            model.add(cp_model.LinearExpr.weighted_sum(cells, relation.weights) == relation.total)
        case Allowed() if rows := relation.rows(size):
            model.add_allowed_assignments(cells, rows)
        case Automaton() if moves := _moves_in(relation.layers(size)):
            model.add_automaton(cells, 0, [len(cells)], moves)
        case _:
            model.add_bool_or([])  # no digits can keep it


def _is_in_reach(relation: Linear, size: int) -> bool:
    """A mistyped total might not even fit CP-SAT's integers."""
    return abs(relation.total) <= size * sum(map(abs, relation.weights))


def _moves_in(layers: Layers) -> list[tuple[int, int, int]]:
    """With states that differ from layer to layer. The start is 0, and the end is the number of layers."""
    stride = len(layers) + 1
    return [
        (state * stride + place, digit, after * stride + place + 1)
        for place, moves in enumerate(layers)
        for state, digit, after in moves
    ]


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
        model, cells = cpsat_model(puzzle)
        self.check_time()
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
            self._findings.add(grid_text(map(self.value, self._cells)))
        if self._findings.is_enough:
            self.stop_search()
