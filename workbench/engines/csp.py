"""The puzzle as a constraint satisfaction problem for python-constraint."""

from collections.abc import Callable, Sequence
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem

from strategies.rules import DIGITS, HOUSES, Cell

from ..puzzle import Puzzle
from .engine import Engine, Enumeration, allowed_digits

SURVEY_INTERVAL = 100  # assignments; a survey costs as much as several


class PythonConstraint(Engine):
    effort_unit = "assignments"
    holds_gil = True

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        def on_assignment() -> None:
            enumeration.effort += 1
            self.check_time()

        domains = [allowed_digits(puzzle, cell) for cell in range(81)]
        if not all(domains):
            return  # the library refuses an empty domain
        problem = Problem(BacktrackingSolver())  # the default solver takes seconds on a hard puzzle
        for cell, digits in enumerate(domains):
            problem.addVariable(cell, digits)
        problem.addConstraint(_Watch(on_assignment))
        problem.addConstraint(_EveryHouseCanBeFilled())
        for house in HOUSES:
            problem.addConstraint(_EachDigitOnce(), house.cells)

        for solution in problem.getSolutionIter():
            enumeration.add("".join(str(solution[cell]) for cell in range(81)))
            if enumeration.is_enough:
                return


class _EachDigitOnce(AllDifferentConstraint):  # type: ignore[misc]
    """Nine different digits in nine cells leave none out, so a digit with one place goes there."""

    def __call__(
        self, cells: Sequence[Cell], domains: dict[Cell, Any], assigned: dict[Cell, int], forward: Any = False
    ) -> bool:
        if not super().__call__(cells, domains, assigned, forward):
            return False
        vacant = [domains[cell] for cell in cells if cell not in assigned]
        placed = [assigned.get(cell) for cell in cells]
        for digit in DIGITS:
            if digit not in placed:
                places = [domain for domain in vacant if digit in domain]
                if not places:
                    return False
                if forward and len(places) == 1:
                    for other in set(places[0]) - {digit}:
                        places[0].hideValue(other)
        return True


class _EveryHouseCanBeFilled(Constraint):  # type: ignore[misc]
    """A survey of all houses, now and then.

    The library tests only the houses of the cell that it assigns. On a sparse grid it could search
    on and on elsewhere while one house has, say, three digits that fit only two cells.
    """

    def __init__(self) -> None:
        self._wait = SURVEY_INTERVAL

    def __call__(
        self, _cells: Sequence[Cell], domains: dict[Cell, Any], assigned: dict[Cell, int], *_: object
    ) -> bool:
        self._wait -= 1
        if self._wait > 0:
            return True
        options = [[assigned[cell]] if cell in assigned else domains[cell] for cell in range(81)]
        if not all(_can_be_filled(house.cells, options) for house in HOUSES):
            return False  # and survey again at once, until the search has backed out of the cause
        self._wait = SURVEY_INTERVAL
        return True


def _can_be_filled(cells: Sequence[Cell], options: Sequence[Sequence[int]]) -> bool:
    """Whether each cell can have a digit of its own: a matching, by augmenting paths."""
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
    """Always holds. It is the one way into the library's compiled loop, which no signal interrupts."""

    def __init__(self, on_assignment: Callable[[], None]) -> None:
        self._on_assignment = on_assignment

    def __call__(self, *_: object) -> bool:
        self._on_assignment()
        return True
