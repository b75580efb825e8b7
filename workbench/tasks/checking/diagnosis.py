"""What to mend in a puzzle. Each finding comes from solving the puzzle with some clues changed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, is_dataclass, replace
from typing import NamedTuple, TypeVar

from strategies.rules import Candidate, Cell, Constraint, House, digits_in
from strategies.variants import Chaos
from strategies.variants.clue import Frozen, with_number
from strategies.variants.dots import EdgeMark
from strategies.variants.negatives import Negative

from ...engines.backtracking import Backtracking
from ...engines.engine import Enumeration
from ...puzzles.breaches import Clash
from ...puzzles.placing import Rule, with_rule, without_rules
from ...puzzles.puzzle import Puzzle, with_givens, with_marks
from .budget import Budget
from .names import number_field

T = TypeVar("T")
_Clue = Candidate | Rule

COUNT_LIMIT = 10_000
SAMPLE = 1000  # solutions that the choice of a clue looks at
FEW = 20  # solutions that the choice of another total looks at
PATIENCE = 40  # so many searches that go nowhere would use up the time limit


class Repair(NamedTuple):
    """A repair mends a likely typo in a given, and leaves exactly one solution."""

    cell: Cell
    given: int
    digits: tuple[int, ...]  # it may become any one of these
    removable: bool  # or it may go


class RuleRepair(NamedTuple):
    """A rule repair mends a likely typo in a constraint, and leaves exactly one solution."""

    rule: Rule
    numbers: tuple[int, ...]  # its total or value may become any one of these
    removable: bool


class Reduction(NamedTuple):
    """A reduction makes a clue say less: it shortens a line, or drops a cage's spare total."""

    rule: Constraint
    reduced: Constraint  # with this in its place, the puzzle still has just the same solution


@dataclass(frozen=True)
class Diagnosis:
    """A diagnosis says why a puzzle does not have exactly one solution. What does not apply is empty."""

    clashes: tuple[Clash, ...] = ()
    conflict: tuple[Candidate, ...] = ()  # givens that cannot all hold, though any fewer of them can
    struck: tuple[Candidate, ...] = ()  # the same among struck candidates, if the givens alone can hold
    repairs: tuple[Repair, ...] = ()  # with several solutions, each has one digit, and the likeliest lead
    count: int = 0  # of solutions, up to the limit
    solutions: tuple[str, ...] = ()  # two of them
    additions: tuple[Candidate, ...] = ()  # clues that together leave only the first of the two
    conflicting_rules: tuple[Rule, ...] = ()  # those that belong to the conflict, beside its givens
    rule_repairs: tuple[RuleRepair, ...] = ()
    is_cut_short: bool = False  # some search was given up: there may be more solutions, or a smaller set

    @property
    def differing(self) -> tuple[Cell, ...]:
        columns = zip(*self.solutions, strict=True)
        return tuple(cell for cell, signs in enumerate(columns) if len(set(signs)) > 1)


class Examination:
    """This answers questions about one puzzle, under one time limit. Each may raise `TimeoutError`."""

    def __init__(self, puzzle: Puzzle, engine: Backtracking, time_limit: float | None) -> None:
        self._puzzle, self._unmarked = puzzle, replace(puzzle, marks=None)
        self._budget = Budget(engine, time_limit)
        # Searches of a standard puzzle are always quick. A variant can get far harder as it loses clues,
        # so there no one search may use up all the time.
        self._is_quick = puzzle.is_standard
        self._patience = time_limit / PATIENCE if time_limit and not self._is_quick else None
        self._is_cut_short = False
        self._clues = [Candidate(cell, digit) for cell, digit in enumerate(digits_in(puzzle.givens)) if digit]
        constraints = (each for each in puzzle.rules.constraints if not isinstance(each, Chaos))
        self._rules: list[Rule] = [*puzzle.rules.extra_houses, *constraints]

    def diagnose(self, limit: int = COUNT_LIMIT) -> Diagnosis:
        return replace(self._diagnose(limit), is_cut_short=self._is_cut_short)

    def redundant_clues(self) -> tuple[Candidate, ...]:
        """Find the givens that could each go alone from a puzzle with one solution."""
        puzzle = self._puzzle
        return tuple(clue for clue in self._clues if self._count(with_givens(puzzle, [(clue.cell, 0)])) == 1)

    def redundant_rules(self) -> tuple[Rule, ...]:
        """Find the rules that could each go alone. A dot cannot go from where a ban would take its place."""
        spared = {pair for ban in self._rules if isinstance(ban, Negative) for pair in ban.spared}
        free = [
            rule
            for rule in self._rules
            if not (isinstance(rule, EdgeMark) and tuple(sorted(rule.cells)) in spared)
        ]
        return tuple(rule for rule in free if self._count(without_rules(self._puzzle, [rule])) == 1)

    def reductions(self, skip: Collection[Rule] = ()) -> tuple[Reduction, ...]:
        """Cut down each clue of a puzzle with one solution as far as it goes, while the others stay whole."""
        puzzle, found = self._puzzle, []
        solution = digits_in(self._budget.search(puzzle, 1, 1).solutions[0])

        def least(rule: Constraint, reduced: Constraint) -> Constraint:
            for less in reduced.lessened(puzzle.rules) if isinstance(reduced, Frozen) else ():
                if puzzle.rules.keeps(less, solution) and self._count(with_rule(puzzle, rule, less)) == 1:
                    return least(rule, less)
            return reduced

        for rule in puzzle.rules.constraints:
            if rule not in skip and (reduced := least(rule, rule)) != rule:
                found.append(Reduction(rule, reduced))
        return tuple(found)

    def _diagnose(self, limit: int) -> Diagnosis:
        puzzle = self._puzzle
        count = self._count(puzzle, min(limit, 2))
        if count == 1:
            return Diagnosis(count=1)
        if count:
            return self._ambiguity(max(count, self._attempt(puzzle, limit).found))
        if puzzle.marks and self._count(self._unmarked, 1):
            return Diagnosis(struck=self._struck_in_error())
        clashes = tuple(puzzle.clashes())
        conflict = [] if clashes else self._conflict()
        givens = tuple(sorted(clue for clue in conflict if isinstance(clue, Candidate)))
        rules = tuple(rule for rule in self._rules if rule in conflict)
        return Diagnosis(
            clashes,
            givens,
            repairs=tuple(self._repairs(self._clues if clashes else givens)),
            conflicting_rules=rules,
            rule_repairs=tuple(self._rule_repairs(rules)),
        )

    def _conflict(self) -> list[_Clue]:
        """Find few clues that cannot all hold. The order of deleting decides which set is found."""
        empty = with_givens(self._unmarked, ((cell, 0) for cell, _ in self._clues))

        def conflicting(clues: Sequence[_Clue]) -> bool:
            puzzle = without_rules(empty, [rule for rule in self._rules if rule not in clues])
            givens = [clue for clue in clues if isinstance(clue, Candidate)]
            return self._attempt(with_givens(puzzle, givens), 1).count == 0

        for rule in self._rules:  # most slips show within one clue
            nearby: list[_Clue] = [*(clue for clue in self._clues if clue.cell in rule.cells), rule]
            if len(rule.cells) <= self._puzzle.rules.size and conflicting(nearby):
                return _irreducible(nearby, conflicting)
        by_digit = sorted(self._clues, key=lambda clue: clue.digit)
        orders: list[list[_Clue]] = [[*self._clues, *self._rules], [*self._rules, *self._clues][::-1]]
        if self._is_quick:
            orders += [[*by_digit], [*reversed(by_digit)]]
        return min((_irreducible(order, conflicting) for order in orders), key=len)

    def _struck_in_error(self) -> tuple[Candidate, ...]:
        allowed = self._puzzle.position

        def conflicting(struck: Sequence[Candidate]) -> bool:
            return self._attempt(with_marks(self._unmarked, struck, allowed=False), 1).count == 0

        struck = [each for each in self._unmarked.position if each not in allowed]
        return tuple(_irreducible(struck, conflicting))

    def _repairs(self, suspects: Iterable[Candidate]) -> Iterator[Repair]:
        """Try changing each suspect. Pencilmarks are left aside, as they may come from the wrong given."""
        puzzle = self._unmarked
        for cell, given in suspects:
            if without := self._attempt(with_givens(puzzle, [(cell, 0)])).count:
                changed = {digit: with_givens(puzzle, [(cell, digit)]) for digit in puzzle.rules.digits}
                if digits := tuple(digit for digit in changed if self._attempt(changed[digit]).count == 1):
                    yield Repair(cell, given, digits, removable=without == 1)

    def _rule_repairs(self, suspects: Iterable[Rule]) -> Iterator[RuleRepair]:
        for rule in suspects:
            rest = without_rules(self._unmarked, [rule])
            without = self._attempt(rest, FEW, FEW)
            changed = {
                number: replace(rest, rules=rest.rules.adding(mended))
                for grid in without.solutions
                for number, mended in _renumbered(rule, list(map(rest.rules.face, digits_in(grid))))
            }
            numbers = tuple(number for number in sorted(changed) if self._attempt(changed[number]).count == 1)
            if numbers or without.count == 1:
                yield RuleRepair(rule, numbers, removable=without.count == 1)

    def _ambiguity(self, count: int) -> Diagnosis:
        """Add the clue that fewest solutions share until one is left, then drop the clues not needed."""
        puzzle, added = self._puzzle, list[Candidate]()
        solutions = sample = self._sample(puzzle)
        while len(solutions) > 1:
            seen = [grid[: len(puzzle.rules.grid_cells)] for grid in solutions]
            added.append(rarest_clue(seen if len(set(seen)) > 1 else solutions))
            if not self._is_quick:  # the first sample of a large grid is far from where this ends
                sample = solutions
            solutions = self._sample(with_givens(puzzle, added))
        additions = _irreducible(added, lambda clues: self._attempt(with_givens(puzzle, clues)).count == 1)
        (first,) = solutions
        others = (grid for grid in sample if grid != first)
        nearest = min(others, key=lambda grid: sum(map(str.__ne__, grid, first)))
        return Diagnosis(
            count=count, solutions=(first, nearest), additions=tuple(sorted(additions)), repairs=self._typos()
        )

    def _typos(self) -> tuple[Repair, ...]:
        """Rank the changes of one given that leave one of several solutions.

        Setters leave few givens that are not needed, so the likeliest change is the one that leaves fewest.
        These searches are many, and the diagnosis stands without them, so the first slow one ends them.
        """

        def is_proper(*changes: tuple[Cell, int]) -> bool:
            found = self._attempt(with_givens(self._unmarked, changes))
            if found.timed_out:
                raise TimeoutError
            return found.count == 1

        def spare_givens(typo: Repair) -> int:
            return sum(is_proper((typo.cell, typo.digits[0]), (cell, 0)) for cell, _ in self._clues)

        typos, rules, digits = list[Repair](), self._puzzle.rules, digits_in(self._puzzle.givens)
        try:
            for cell, given in self._clues:
                free = set(rules.digits).difference([given], (digits[peer] for peer in rules.peers[cell]))
                typos += (Repair(cell, given, (d,), False) for d in sorted(free) if is_proper((cell, d)))
            return tuple(sorted(typos, key=spare_givens) if typos[1:] else typos)
        except TimeoutError:
            self._is_cut_short = True
            return tuple(typos)

    def _sample(self, puzzle: Puzzle) -> list[str]:
        most = SAMPLE if self._is_quick else SAMPLE * 10 // len(puzzle.givens)
        found = self._search(puzzle, most, most)
        if found.timed_out and found.found < 2:
            found = self._budget.search(puzzle, 2, 2)
        return found.solutions

    def _count(self, puzzle: Puzzle, limit: int = 2) -> int:
        return self._budget.search(puzzle, limit).found

    def _attempt(self, puzzle: Puzzle, limit: int = 2, listed: int = 0) -> Enumeration:
        """Run a search that the diagnosis can do without, and give it up if it is slow."""
        found = self._search(puzzle, limit, listed)
        self._is_cut_short |= found.timed_out
        return found

    def _search(self, puzzle: Puzzle, limit: int, listed: int) -> Enumeration:
        if self._patience is None:
            return self._budget.search(puzzle, limit, listed)
        return self._budget.attempt(puzzle, limit, listed, self._patience)


def _renumbered(rule: Rule, digits: Sequence[int]) -> Iterator[tuple[int, Constraint]]:
    """Give the rule with each number under which a grid keeps it."""
    from strategies.variants.sampling import numbers_for

    if isinstance(rule, House) or not (number_field(rule) and is_dataclass(rule)):
        return
    own = tuple(digits[cell] for cell in rule.cells)
    for number in numbers_for(rule, [own]) or range(sum(own) + 1):
        if (changed := with_number(rule, number)).holds(own):
            yield number, changed


def _irreducible(clues: Sequence[T], suffice: Callable[[Sequence[T]], bool]) -> list[T]:
    """Find some of the clues that still suffice, and of which none can be spared."""
    kept = list(clues)
    for clue in clues:
        if suffice(fewer := [other for other in kept if other is not clue]):
            kept = fewer
    return kept


def rarest_clue(solutions: Sequence[str]) -> Candidate:
    """Find the clue that the fewest of some solutions share."""
    counts = (Counter(column) for column in zip(*solutions, strict=True))
    _, cell, sign = min((n, cell, sign) for cell, each in enumerate(counts) for sign, n in each.items())
    return Candidate(cell, digits_in(sign)[0])
