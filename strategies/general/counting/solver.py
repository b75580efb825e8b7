"""The kernel as Python sees it."""

from array import array
from collections.abc import Iterator, Sequence

from ...jit import allocate
from ...jit.stopwatch import Stopwatch
from ...problem import Problem, with_shortcuts
from ...relations import Automaton
from ...rules import Rules
from ...threads import per_thread
from ..tables import graph_table, write_words
from .model import Model, model_of
from .search import find_novelty, find_solutions, set_up
from .state import SearchState, literal

HIGHEST_LIMIT = 1 << 62
TRIAL_CONFLICTS = TRIAL_SOLUTIONS = 100  # a puzzle that is settled within these needs no derived sums


class Solver:
    """This is one thread's solver.

    Use it inside `with solver.stopwatch`, whose expiry raises `TimeoutError`.
    """

    def __init__(self) -> None:
        set_up.load()
        self._search = allocate(SearchState)
        self.stopwatch = Stopwatch(self._search.clock)

    @property
    def found(self) -> int:
        return self._search.solutions

    @property
    def guesses(self) -> int:
        return self._search.guesses

    @property
    def conflicts(self) -> int:
        return self._search.conflicts

    def begin(
        self,
        rules: Rules,
        allowed: Sequence[int],
        most_conflicts: int = HIGHEST_LIMIT,
        *,
        wanted: int = HIGHEST_LIMIT,
    ) -> None:
        """Take up a puzzle. Each cell has a mask of the digits that it may hold, with bit 0 for the 1.

        If only a few solutions are `wanted`, and they come quickly, the work on a stronger model is saved.

        After so many conflicts, a search ends as if time had run out. Seeded puzzles depend on what a search
        of `TRIAL_CONFLICTS` settles, so that one uses neither restated clues nor the means for hard puzzles.
        """
        is_short = most_conflicts <= TRIAL_CONFLICTS
        self._tabulate(problem := with_shortcuts(rules, is_restated=not is_short))
        model, search, patience = model_of(problem), self._search, TRIAL_CONFLICTS
        if model.has_sums:
            self._load(model, allowed, TRIAL_CONFLICTS, patience)
            find_solutions(search, min(wanted, TRIAL_SOLUTIONS))
            if search.is_exhausted and self.found == 1:  # it need not be looked for again
                effort = self.guesses, self.conflicts
                self._load(model, [1 << digit - 1 for digit in self._solution()], HIGHEST_LIMIT, patience)
                search.guesses, search.conflicts = effort
                return
            if not search.is_exhausted and self.found < wanted:
                model = model.with_derived_sums if is_short else model.for_long_search
                patience = patience if is_short else 0
        self._load(model, allowed, most_conflicts, patience)

    def count(self, limit: int) -> int:
        """Search on until so many solutions have been found in all, or there are no more."""
        find_solutions(self._search, min(limit, HIGHEST_LIMIT))
        if self.found < limit and not self._search.is_exhausted:
            raise TimeoutError
        return self.found

    def solutions(self) -> Iterator[bytes]:
        """Yield one after another, as a digit for each cell."""
        while self.found < self.count(self.found + 1):
            yield self._solution()

    def witnesses(self) -> Iterator[bytes]:
        """Yield solutions that between them show every digit that a cell has in any solution."""
        search = self._search
        unseen = search.domains[: search.cells]
        while True:
            search.lesson.count = len(unseen)
            search.lesson.items[: len(unseen)] = [literal(cell, values) for cell, values in enumerate(unseen)]
            if not find_novelty(search):
                break
            yield (solution := self._solution())
            unseen = [values & ~(1 << digit - 1) for values, digit in zip(unseen, solution, strict=True)]
        if not search.is_exhausted:
            raise TimeoutError

    def _tabulate(self, problem: Problem) -> None:
        """An automaton's table takes a while, so mind the time between them."""
        for relation in problem.demands:
            if isinstance(relation, Automaton):
                graph_table(relation.layers(problem.rules.size))
                if self.stopwatch.expired:
                    raise TimeoutError

    def _load(self, model: Model, allowed: Sequence[int], most_conflicts: int, patience: int) -> None:
        search = self._search
        search.most_conflicts, search.patience = most_conflicts, patience
        domains = array("q", map(int.__and__, model.domains, allowed))
        domains.extend(model.domains[len(allowed) :])
        search.size, search.variables, search.program_length = model.size, len(domains), len(model.program)
        search.cells = len(allowed)
        write_words(search.domains, domains)
        write_words(search.program, model.program)
        write_words(search.tables, model.tables)
        set_up(search)

    def _solution(self) -> bytes:
        return bytes(self._search.solution)[: self._search.cells]


solver_of_thread = per_thread(Solver)
