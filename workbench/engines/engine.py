"""What every engine has in common: a puzzle and two limits go in, and findings come out."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from strategies.rules import Cell, digits_in

from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError

if TYPE_CHECKING:
    from .search_tree import Node

Settings = Mapping[str, tuple[str, ...]]  # the choices for each argument of an engine, the default first


DEFAULT_TIME_LIMIT = 60.0


def time_limit_option(seconds: float | None) -> dict[str, object]:
    """Return the option as a command line spells it, for a record of how results were made."""
    return {"--time-limit": None if seconds == DEFAULT_TIME_LIMIT else f"{seconds or 0:g}"}


def check_time_limit(seconds: float | None) -> None:
    if not (seconds or 0) >= 0:
        raise WorkbenchError("the time limit must be a number of seconds, or 0 for none")


@dataclass(frozen=True)
class Limits:
    solutions: int = 2  # where counting stops
    seconds: float | None = None  # None and 0 mean no limit
    listed: int = 2  # how many of the solutions to keep
    tree_nodes: int = 0  # how much of its tree the textbook engine keeps

    def __post_init__(self) -> None:
        if self.solutions < 1:
            raise WorkbenchError(f"the limit on solutions must be at least 1, not {self.solutions}")
        check_time_limit(self.seconds)


@dataclass
class Enumeration:
    """This says what a search has found."""

    limits: Limits
    solutions: list[str] = field(default_factory=list)  # the first ones
    found: int = 0
    effort: int = 0  # the nodes of the search, as the engine counts them
    backtracks: int | None = None  # the dead ends that it met, if it can tell
    seconds: float = 0
    timed_out: bool = False
    refusal: str = ""  # why the rules could not be put to the engine, or how a user's failed
    fault: str = ""  # how a user's engine was found to be wrong
    has_effort: bool = True  # a user's engine need not count
    tree: "list[Node]" = field(default_factory=list)  # in the order of the search

    @property
    def count(self) -> int | None:
        """Return the number of solutions, up to the limit.

        None is "unknown": there may be more than were found.
        """
        return None if self.timed_out or self.refusal or self.fault else self.found

    @property
    def is_enough(self) -> bool:
        return self.found >= self.limits.solutions

    def add(self, solution: str) -> None:
        self.found += 1
        if len(self.solutions) < self.limits.listed:
            self.solutions.append(solution)


class Engine:
    """This is one thread's means of counting solutions."""

    effort_unit: ClassVar[str] = "steps"
    holds_gil: ClassVar[bool] = False
    settings: ClassVar[Settings] = {}

    def __init__(self) -> None:
        self._deadline = math.inf
        self._aborted = False

    def search(self, puzzle: Puzzle, limits: Limits) -> Enumeration:
        self.prepare_for(puzzle)
        enumeration, started = Enumeration(limits), time.perf_counter()
        self._deadline = started + (limits.seconds or math.inf)
        try:
            self.check_time()
            self.explore(puzzle, enumeration)
        except TimeoutError:
            enumeration.timed_out = True
        except ValueError as error:
            if not puzzle.rules.constraints:
                raise
            enumeration.refusal = str(error)
        enumeration.seconds = time.perf_counter() - started
        return enumeration

    def prepare_for(self, puzzle: Puzzle) -> None:
        """Do what must not count against the time limit, such as compiling."""

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        """Add solutions until there are enough or none is left, or else raise `TimeoutError`."""
        raise NotImplementedError

    def abort(self) -> None:
        """Called from another thread: this search and all later ones end as if time had run out."""
        self._aborted = True

    @property
    def is_aborted(self) -> bool:
        return self._aborted

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.perf_counter())

    def check_time(self) -> None:
        if self._aborted or time.perf_counter() > self._deadline:
            raise TimeoutError


def allowed_digits(puzzle: Puzzle, cell: Cell) -> list[int]:
    """Return what the puzzle itself says of a cell. Drawing conclusions is left to each engine."""
    if puzzle.givens[cell] != ".":
        return list(digits_in(puzzle.givens[cell]))
    return [digit for digit in puzzle.rules.digits if puzzle.allows(cell, digit)]
