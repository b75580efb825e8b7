"""The puzzle as a model for OR-Tools' CP-SAT: a variable a cell, and a constraint a relation."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, ClassVar

from ortools.sat.python import cp_model

from strategies import Allowed, Automaton, Distinct, Linear
from strategies.layers import Layers
from strategies.problem import FALSE, TRUE, FlatRelation, problem_for
from strategies.relations import Connected, Partition
from strategies.rules import grid_text

from ..puzzles.puzzle import Puzzle
from .dimacs import Formula
from .engine import Engine, Enumeration, Settings, allowed_digits


def model_of(
    puzzle: Puzzle, encoding: str = "integer", check_time: Callable[[], None] = lambda: None
) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """Return the model, and its variable for each cell."""
    return _boolean_model(puzzle, check_time) if encoding == "boolean" else _integer_model(puzzle, check_time)


def cpsat_text(puzzle: Puzzle) -> str:
    """Return a `CpModelProto` in the text format. Its first variables are the cells."""
    return str(model_of(puzzle)[0].proto)


def _boolean_model(
    puzzle: Puzzle, check_time: Callable[[], None]
) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """Return the clauses that a SAT solver gets. The cells' variables only read the digits off."""
    model, rules, formula = cp_model.CpModel(), puzzle.rules, Formula(puzzle, check_time)
    names = [f"{rules.cell_name(cell)}={digit}" for cell in rules.cells for digit in rules.digits]
    truths = [model.new_bool_var(name) for name in names + [""] * (formula.variables - len(names))]
    for clause in formula.clauses:
        check_time()
        model.add_bool_or([truths[each - 1] if each > 0 else ~truths[-each - 1] for each in clause])
    cells = [model.new_int_var(1, rules.size, rules.cell_name(cell)) for cell in rules.cells]
    for cell, variable in enumerate(cells):
        model.add_map_domain(variable, [truths[formula.holds(cell, digit) - 1] for digit in rules.digits], 1)
    return model, cells


def _integer_model(
    puzzle: Puzzle, check_time: Callable[[], None]
) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    model, rules, cells = cp_model.CpModel(), puzzle.rules, []
    for cell in rules.cells:
        digits = allowed_digits(puzzle, cell)
        if not digits:
            model.add_bool_or([])  # to CP-SAT an empty domain is a malformed model
        domain = cp_model.Domain.from_values(digits or [1])
        cells.append(model.new_int_var_from_domain(domain, rules.cell_name(cell)))
    problem = problem_for(rules)
    variables = cells + [model.new_int_var(FALSE, TRUE, "") for _ in problem.flags]
    sums = {flag: meaning for meaning, flag in problem.flags.items() if isinstance(meaning, Linear)}
    for flag, meaning in sums.items():
        _add_truth(model, meaning, [variables[cell] for cell in meaning.cells], variables[flag])
    for relation in problem.relations(undefined=sums):
        check_time()
        _add(model, relation, [variables[cell] for cell in relation.cells], rules.size, check_time)
    return model, cells


def _add(
    model: cp_model.CpModel,
    relation: FlatRelation,
    cells: list[cp_model.IntVar],
    size: int,
    check_time: Callable[[], None],
) -> None:
    match relation:
        case Distinct():
            model.add_all_different(cells)
        case Linear() if relation.is_in_reach(size):
            model.add(cp_model.LinearExpr.weighted_sum(cells, relation.weights) == relation.total)
        case Allowed() if rows := relation.rows(size):
            model.add_allowed_assignments(cells, rows)
        case Automaton() if all(layers := relation.layers(size)):
            _add_path(model, layers, cells, size, check_time)
        case Connected():
            _add_piece(model, relation, cells)
        case Partition():
            digits, labels = cells[: len(relation.members)], cells[len(relation.members) :]
            model.add_all_different(size * label + digit for label, digit in zip(labels, digits, strict=True))
            for piece in relation.pieces.values():
                _add_piece(model, piece, labels)
        case _:
            model.add_bool_or([])  # no digits can keep it


def _add_path(
    model: cp_model.CpModel,
    layers: Layers,
    cells: list[cp_model.IntVar],
    size: int,
    check_time: Callable[[], None],
) -> None:
    """Add a flag for each move. CP-SAT's own automaton has free variables, and would repeat solutions."""
    arriving: dict[int, list[Any]] = {0: [1]}
    for cell, moves in zip(cells, layers, strict=True):
        check_time()  # on a large grid a layer has thousands of moves
        leaving, by_digit, onward = (defaultdict[int, list[Any]](list) for _ in range(3))
        for state, digit, after in moves:
            taken = model.new_bool_var("")
            model.add(cell == digit).only_enforce_if(taken)
            leaving[state].append(taken)
            by_digit[digit].append(taken)
            onward[after].append(taken)
        for state, flags in leaving.items():
            model.add(sum(flags) == sum(arriving[state]))
        for digit in range(1, size + 1):
            model.add(cell != digit).only_enforce_if([~flag for flag in by_digit[digit]])
        arriving = onward


def _add_truth(
    model: cp_model.CpModel, meaning: Linear, cells: list[cp_model.IntVar], flag: cp_model.IntVar
) -> None:
    total, holds = cp_model.LinearExpr.weighted_sum(cells, meaning.weights), model.new_bool_var("")
    model.add(total == meaning.total).only_enforce_if(holds)
    model.add(total != meaning.total).only_enforce_if(~holds)
    model.add(flag == FALSE + holds)


def _add_piece(model: cp_model.CpModel, piece: Connected, cells: list[cp_model.IntVar]) -> None:
    """Each member has its distance from the first. Unlike a flow, that leaves no variable free."""
    far, digits = piece.count or len(cells), cp_model.Domain.from_values(sorted(piece.digits))
    members = [model.new_bool_var("") for _ in cells]
    distances = [model.new_int_var(0, far, "") for _ in cells]
    earlier = model.new_bool_var("")
    model.add(earlier == 0)
    for cell, member, distance, others in zip(cells, members, distances, piece.neighbours, strict=True):
        model.add_linear_expression_in_domain(cell, digits).only_enforce_if(member)
        model.add_linear_expression_in_domain(cell, digits.complement()).only_enforce_if(~member)
        nearest, so_far = model.new_int_var(0, far, ""), model.new_bool_var("")
        model.add_min_equality(nearest, [far, *(distances[other] for other in others)])
        model.add(distance == far).only_enforce_if(~member)
        model.add(distance < far).only_enforce_if(member)
        model.add(distance == 0).only_enforce_if([member, ~earlier])
        model.add(distance == nearest + 1).only_enforce_if([member, earlier])
        model.add_max_equality(so_far, [earlier, member])
        earlier = so_far
    model.add(earlier == 1)
    if piece.count is not None:
        model.add(sum(members) == piece.count)


class CpSat(Engine):
    effort_unit = "branches"
    settings: ClassVar[Settings] = {"encoding": ("integer", "boolean")}

    def __init__(self, encoding: str = "integer") -> None:
        super().__init__()
        self._encoding, self._solver = encoding, cp_model.CpSolver()
        parameters = self._solver.parameters
        parameters.enumerate_all_solutions = True
        parameters.num_workers = 1  # several would each report the same solution
        parameters.catch_sigint_signal = False  # or Ctrl-C never reaches Python
        # Presolve is quicker on easy puzzles, but it hides the search: even hard ones show no branches.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = parameters.linearization_level = parameters.symmetry_level = 0

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        model, cells = model_of(puzzle, self._encoding, self.check_time)
        self.check_time()
        self._solver.parameters.max_time_in_seconds = self.seconds_left
        status = self._solver.solve(model, _Collector(cells, enumeration))
        enumeration.effort, enumeration.backtracks = self._solver.num_branches, self._solver.num_conflicts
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
