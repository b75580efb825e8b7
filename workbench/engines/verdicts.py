"""The one place where a search becomes a verdict on a puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from strategies.relations import beyond_techniques, relations_in, told_relations
from strategies.rules import SYMBOLS, digits_in
from strategies.variants.clue import is_built_in, noun_for

from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import UnmetRequestError
from ..support.phrasing import counted, one_message
from .engine import Engine, Enumeration, Limits

if TYPE_CHECKING:
    from .backtracking import Backtracking

MOST_LISTED = 100_000  # solutions that are held in memory, unless a limit asks for more

_USUAL_SENSE = "its clues were taken in their usual sense, and its rules text may give them another"


@dataclass(frozen=True, slots=True)
class Verdict:
    """This says what became of a puzzle, and why."""

    status: Status
    message: str = ""
    count: int | None = None  # of the solutions under the rules that were read, up to a limit
    solution: str | None = None  # in the symbols of the givens; an `unread-rules` puzzle may have one too

    @property
    def cause(self) -> str:
        return cause_of(self.status, self.message)


def cause_of(status: str, message: str) -> str:
    """Return the message for a place that does not show the status. Only unread rules need it said."""
    return f"{status}: {message}" if status == Status.UNREAD_RULES else message


def examine(puzzle: Puzzle, engine: Engine, limits: Limits) -> tuple[Verdict, Enumeration]:
    """Search for a puzzle's solutions, and keep enough of them for the verdict to be tested."""
    if not all(map(is_built_in, puzzle.rules.constraints)):
        limits = replace(limits, listed=max(limits.listed, min(limits.solutions, MOST_LISTED)))
    found = engine.search(puzzle, limits)
    return verdict_of(puzzle, found), found


def verdict_of(puzzle: Puzzle, found: Enumeration) -> Verdict:
    """Return the verdict that a search supports.

    Engines go by relations, but it is `holds` that defines a rule.
    """
    if found.fault:
        return Verdict(Status.UNSUPPORTED, disagreement(f"the engine {found.fault}"))
    if fault := found.refusal or fault_of_relations(puzzle, found.solutions):
        return Verdict(Status.UNSUPPORTED, fault)
    if found.count is None:
        return out_of_time(puzzle, f"after {counted(found.found, 'solution')}")
    return verdict_on(puzzle, found.count, next(iter(found.solutions), ""), found.limits.solutions)


def true_digits(puzzle: Puzzle, engine: "Backtracking", seconds: float | None) -> list[frozenset[int]]:
    """Return the digits that each cell has in some solution.

    Raises `TimeoutError`, and `UnmetRequestError` if a solution that the engine gives breaks a rule.
    """
    grids = engine.witnesses(puzzle, seconds)
    if fault := fault_among(dict.fromkeys(grids), puzzle):
        raise UnmetRequestError(disagreement(f"backtracking {fault}"))
    return digits_by_cell(grids, puzzle)


def digits_by_cell(grids: Iterable[str], puzzle: Puzzle) -> list[frozenset[int]]:
    columns = list(map(frozenset, zip(*map(digits_in, grids), strict=True)))
    return columns or [frozenset()] * len(puzzle.rules.cells)


def disagreement(*faults: str) -> str:
    return f"ENGINES DISAGREE: {'; '.join(faults)}"


def fault_among(grids: Iterable[str], puzzle: Puzzle) -> str:
    """Say what is wrong with the solutions that an engine gave, if anything."""
    seen = set()
    for grid in grids:
        if not solves(grid, puzzle):
            return f"gave {grid[: 2 * len(puzzle.givens)]}, which does not solve the puzzle"
        if grid in seen:
            return f"gave {grid} twice"
        seen.add(grid)
    return ""


def fault_of_missing(found: Enumeration, others: Iterable[str]) -> str:
    """Name a solution that an engine lacks, though it said that it had found all."""
    if found.count is None or found.is_enough or not (missed := set(others).difference(found.solutions)):
        return ""
    return (
        f"found {counted(found.found, 'solution') if found.found else 'no solution'} and missed {min(missed)}"
    )


def solves(grid: str, puzzle: Puzzle) -> bool:
    """Test a grid by the houses and each constraint's `holds`, which share no logic with any engine."""
    if not is_grid(grid, puzzle):
        return False
    digits = digits_in(grid)
    return not puzzle.rules.broken_by(digits) and all(
        digit == given or (not given and puzzle.allows(cell, digit))
        for cell, (given, digit) in enumerate(zip(digits_in(puzzle.givens), digits, strict=True))
    )


def is_grid(grid: str, puzzle: Puzzle) -> bool:
    return len(grid) == len(puzzle.givens) and set(grid) <= set(SYMBOLS[: puzzle.rules.size])


def out_of_time(puzzle: Puzzle, when: str) -> Verdict:
    return Verdict(Status.TIMEOUT, one_message(f"time ran out {when}", puzzle.caveat))


def verdict_on(puzzle: Puzzle, count: int, first: str, limit: int = 2) -> Verdict:
    """Return the verdict on a count of solutions that stopped at a limit, given the first of them."""
    about, solutions = puzzle.about, counted(count, "solution")
    if count >= limit:
        solutions = f"at least {solutions}"
    if count == 1 and (not about.unread or about.solution == first):
        return Verdict(Status.OK, puzzle.remark, count, first)
    if unread := about.unread_with(count):
        is_only = count == 1 < limit  # more rules could not bring another
        allowed = "exactly one solution" if is_only else solutions if count else "no solution"
        message = f"not read: {', '.join(unread)}; the rules that were read allow {allowed}"
        return Verdict(Status.UNREAD_RULES, message, count, first if is_only else None)
    if count:
        status, cause = Status.MULTIPLE_SOLUTIONS, f"it has {solutions.replace(',', '')}"
    elif clashes := puzzle.clashes():
        status, cause = Status.CLASH, str(clashes[0])
    else:
        status, cause = Status.NO_SOLUTION, "it has no solution"
    is_in_doubt = about.prose and puzzle.rules.constraints
    return Verdict(status, f"{cause}, but {_USUAL_SENSE}" if is_in_doubt else cause, count)


def beyond_patterns(puzzle: Puzzle) -> str:
    """Say why the techniques cannot read a puzzle's rules without a search. It is empty if they can."""
    try:
        clues = beyond_techniques(puzzle.rules) if puzzle.rules.constraints else []
    except ValueError as error:
        return str(error)
    names = dict.fromkeys(map(noun_for, clues))
    return f"the techniques cannot reason about its {', '.join(names)}" if names else ""


def beyond_logic(puzzle: Puzzle) -> str:
    """Say why the techniques cannot work on a puzzle at all. It is empty if they can.

    They search a rule that is too wide for them, so all they need is its relations and to know the houses.
    """
    if any(extra.is_overlay for extra in puzzle.rules.extras):
        return beyond_patterns(puzzle)
    try:
        if puzzle.rules.constraints:
            told_relations(puzzle.rules)
    except ValueError as error:
        return str(error)
    return ""


def fault_of_relations(puzzle: Puzzle, solutions: Iterable[str]) -> str:
    """Name a constraint whose relations allow a grid that its `holds` bans, if there is one."""
    for grid in solutions if puzzle.rules.constraints else ():
        digits = list(map(puzzle.rules.face, digits_in(grid)))
        for rule in puzzle.rules.constraints:
            if not rule.holds(tuple(digits[cell] for cell in rule.cells)) and all(
                relation.holds([digits[cell] for cell in relation.cells]) for relation in relations_in(rule)
            ):
                return f"the relations of the {noun_for(rule)} allow {grid}, for which it does not hold"
    return ""
