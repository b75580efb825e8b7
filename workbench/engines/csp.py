"""The puzzle as a constraint satisfaction problem for python-constraint."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from constraint import BacktrackingSolver, Constraint, Domain, Problem, Solver

from strategies import STANDARD, Cell, Distinct, House
from strategies.problem import FALSE, TRUE, problem_for
from strategies.rules import grid_text

from ..puzzles.puzzle import Puzzle
from .csp_constraints import constraint_for
from .engine import Engine, Enumeration, allowed_digits

SURVEY_INTERVAL = 100  # assignments; a survey costs as much as several

Domains = dict[Cell, Any]
Posted = tuple[Any, Sequence[Cell]]  # a constraint and its cells


def problem_of(puzzle: Puzzle, check_time: Callable[[], None] = lambda: None) -> Problem:
    """Return a variable for each cell, by its number, and a constraint for each relation."""
    rules = puzzle.rules
    # The library's default solver takes seconds on a hard puzzle, and its other one hours on a killer.
    problem = Problem(BacktrackingSolver() if rules == STANDARD else PropagatingSolver())
    for cell in rules.cells:
        digits = allowed_digits(puzzle, cell)
        problem.addVariable(cell, digits or [1])
        if not digits:  # the library refuses an empty domain
            problem.addConstraint(lambda _: False, [cell])
    for flag in problem_for(rules).flags.values():
        problem.addVariable(flag, [FALSE, TRUE])
    relations = problem_for(rules).relations()
    groups = [frozenset(relation.cells) for relation in relations if isinstance(relation, Distinct)]
    for relation in relations:
        check_time()
        if relation.cells:
            problem.addConstraint(constraint_for(relation, rules.size, groups), relation.cells)
    return problem


class PythonConstraint(Engine):
    effort_unit = "assignments"
    holds_gil = True

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        last_depth = -1

        def on_assignment(depth: int) -> None:
            nonlocal last_depth
            enumeration.effort += 1
            enumeration.backtracks = (enumeration.backtracks or 0) + (depth <= last_depth)
            last_depth = depth
            self.check_time()

        problem = problem_of(puzzle, self.check_time)
        if puzzle.rules == STANDARD:
            problem.addConstraint(_Watch(on_assignment))
            problem.addConstraint(_EveryHouseCanBeFilled(puzzle.rules.houses))
        else:
            problem.setSolver(PropagatingSolver(on_assignment))
        for solution in problem.getSolutionIter():
            enumeration.add(grid_text(solution[cell] for cell in puzzle.rules.cells))
            if enumeration.is_enough:
                return


class PropagatingSolver(Solver):  # type: ignore[misc]
    """This checks forward until nothing changes, and guesses where constraints have failed the most."""

    def __init__(self, on_assignment: Callable[[int], None] = lambda depth: None) -> None:
        self._on_assignment = on_assignment

    def getSolution(self, *problem: Any) -> dict[Cell, int] | None:  # noqa: N802
        return next(self.getSolutionIter(*problem), None)

    def getSolutions(self, *problem: Any) -> list[dict[Cell, int]]:  # noqa: N802
        return list(self.getSolutionIter(*problem))

    def getSolutionIter(  # noqa: N802
        self, domains: Domains, constraints: list[Posted], by_cell: dict[Cell, list[Posted]]
    ) -> Iterator[dict[Cell, int]]:
        failures = Counter({cell: len(by_cell[cell]) for cell in domains})
        branches = [(domains, constraints, 0)] if all(domains.values()) else []
        while branches:
            domains, due, depth = branches.pop()
            self._on_assignment(depth)
            domains = {cell: Domain(digits) for cell, digits in domains.items()}
            assigned = {cell: digits[0] for cell, digits in domains.items() if len(digits) == 1}
            if failed := _propagate(domains, assigned, due, by_cell):
                failures.update(failed)
            elif len(assigned) == len(domains):
                yield assigned
            else:
                cell = max(domains.keys() - assigned, key=lambda cell: failures[cell] / len(domains[cell]))
                digit, *others = domains[cell]
                branches += [
                    (domains | {cell: digits}, by_cell[cell], depth + 1) for digits in (others, [digit])
                ]


def _propagate(
    domains: Domains, assigned: dict[Cell, int], due: list[Posted], by_cell: dict[Cell, list[Posted]]
) -> Sequence[Cell]:
    """Return the cells of a constraint that fails, if one does."""
    queue = dict(due)
    while queue:
        cells = queue.pop(constraint := next(iter(queue)))
        before = [len(domains[cell]) for cell in cells]
        if not constraint(cells, domains, assigned, True):
            return cells
        for cell, count in zip(cells, before, strict=True):
            if len(domains[cell]) < count:
                queue.update(by_cell[cell])
                if len(domains[cell]) == 1:
                    assigned[cell] = domains[cell][0]
    return ()


class _EveryHouseCanBeFilled(Constraint):  # type: ignore[misc]
    """This surveys all the houses now and then.

    The library tests only the houses of the cell that it assigns. On a sparse grid it could search
    on and on elsewhere while one house has, say, three digits that fit only two cells.
    """

    def __init__(self, houses: Sequence[House]) -> None:
        self._houses, self._wait = houses, SURVEY_INTERVAL

    def __call__(
        self, _cells: Sequence[Cell], domains: dict[Cell, Any], assigned: dict[Cell, int], *_: object
    ) -> bool:
        self._wait -= 1
        if self._wait > 0:
            return True
        options = [[assigned[cell]] if cell in assigned else domains[cell] for cell in range(len(domains))]
        if not all(_can_be_filled(house.cells, options) for house in self._houses):
            return False  # and survey again at once, until the search has backed out of the cause
        self._wait = SURVEY_INTERVAL
        return True


def _can_be_filled(cells: Sequence[Cell], options: Sequence[Sequence[int]]) -> bool:
    """Tell whether each cell can have a digit of its own: a matching, by augmenting paths."""
    holders: dict[int, Cell] = {}

    def fill(cell: Cell, tried: set[int]) -> bool:
        for digit in options[cell]:
            if digit not in tried:
                tried.add(digit)
                if digit not in holders or fill(holders[digit], tried):
                    holders[digit] = cell
                    return True
        return False

    return all(fill(cell, set()) for cell in cells)


class _Watch(Constraint):  # type: ignore[misc]
    """This always holds. It is the one way into the library's compiled loop, which no signal interrupts."""

    def __init__(self, on_assignment: Callable[[int], None]) -> None:
        self._on_assignment = on_assignment

    def __call__(
        self, _cells: Sequence[Cell], _domains: Domains, assigned: dict[Cell, int], *_: object
    ) -> bool:
        self._on_assignment(len(assigned))
        return True
