"""A technique: its name and place on the scales, and how to look for it."""

import contextlib
import itertools
import math
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from types import FunctionType
from typing import Self

from .levels import Level
from .position import Position
from .rules import HOUSES, STANDARD, Candidate, Rules
from .soundness import TechniqueError, require_sound, solutions
from .standard.search import Finder, Workspace
from .step import Step, equations
from .threads import per_thread


def is_standard(rules: Rules) -> bool:
    return rules == STANDARD


def has_standard_houses(rules: Rules) -> bool:
    """More rules never make a standard deduction false, unless it rests on uniqueness."""
    cells_of = {house: house.cells for house in rules.houses}
    is_nine = (rules.shape, rules.digits, rules.faces) == (STANDARD.shape, STANDARD.digits, STANDARD.faces)
    return is_nine and not rules.extras and all(cells_of.get(house) == house.cells for house in HOUSES)


def has_wide_rules(rules: Rules) -> bool:
    from .relations import beyond_techniques

    return bool(rules.constraints and beyond_techniques(rules))


def any_rules(rules: Rules) -> bool:
    return True


@dataclass(frozen=True)
class GeneralFinder:
    """This is a built-in search for any rules.

    Like a compiled one, its module is imported when it is needed.
    """

    id: str
    within: tuple[str, ...] | None = None  # for a supposition, the techniques that it may go on with

    def __call__(self, position: Position) -> Iterable[Step]:
        return self.find(position, None, None)

    def find(self, position: Position, most: int | None, time_limit: float | None) -> list[Step]:
        from .general.reasoning import finders

        return finders.find(self.id, self.within, position, most, time_limit)

    def load(self) -> None:
        """Compile its kernel, before a clock starts."""
        from .general.reasoning import finders

        finders.load(self.id)


class Propagator(GeneralFinder):
    """This is a search of constraint programming. It is plain Python, for any rules."""

    def __call__(self, position: Position) -> Iterator[Step]:
        return self._steps(position, math.inf)

    def find(self, position: Position, most: int | None, time_limit: float | None) -> list[Step]:
        deadline = time.monotonic() + (time_limit or math.inf)
        return list(itertools.islice(self._steps(position, deadline), most))

    def load(self) -> None:
        """It has no kernel."""

    def _steps(self, position: Position, deadline: float) -> Iterator[Step]:
        from .general import propagators

        def check_time() -> None:
            if time.monotonic() > deadline:
                raise TimeoutError("no step was found in time")

        return propagators.steps(self.id, position, check_time)


@dataclass(frozen=True)
class Technique:
    """This is a kind of deduction. Your own needs an id and a function from a position to its steps.

    It is used on standard puzzles only, unless `applies_to` accepts other rules.
    """

    id: str
    finder: Callable[[Position], Iterable[Step]] | Finder
    _: KW_ONLY
    name: str = ""
    family: str = "custom"
    level: Level = Level.HARDCORE
    er: float | None = None  # the least that it scores on Sudoku Explainer's scale
    variant: int = 0  # among the techniques that share a compiled finder
    applies_to: Callable[[Rules], bool] = is_standard
    twin: GeneralFinder | None = None  # takes the finder's place under other rules than the standard ones

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", self.id):
            raise ValueError(f"{self.id!r} cannot be a technique id: use a-z, 0-9 and hyphens")
        if not self.name:
            object.__setattr__(self, "name", self.id.replace("-", " ").capitalize())

    @property
    def is_pattern(self) -> bool:
        """Tell whether it is seen on the board, and does not follow a supposition as chains and trials do."""
        return self.family not in ("chain", "trial")

    @property
    def description(self) -> str:
        """Tell why a Python technique holds: the first paragraph of its function's docstring."""
        docstring = self.finder.__doc__ if isinstance(self.finder, FunctionType) else None
        return " ".join((docstring or "").strip().split("\n\n")[0].split())

    def find_all(self, position: Position, *, time_limit: float | None = None) -> list[Step]:
        """Return every instance in a position that has exactly one solution, in order of preference.

        Of chains it gives the best for each candidate that one removes, but of `forcing-chain` only
        those of the shortest length. Raises `TimeoutError` after `time_limit` seconds.
        """
        with Search(time_limit) as search:
            return search.find([self], position, every=True)


# These wait to be used again. There can be several, as a Python technique may search too.
_idle = per_thread(list[Workspace])


_loaded: set[str] = set()  # the general finders whose kernels are ready


class Search:
    """This looks for steps within a `with` block. It has a borrowed workspace and a time limit."""

    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit

    def __enter__(self) -> Self:
        self.workspace = _idle().pop() if _idle() else Workspace()
        self.workspace.stopwatch.__enter__().limit(self._time_limit)
        return self

    def __exit__(self, *_: object) -> None:
        self.workspace.stopwatch.__exit__()
        _idle().append(self.workspace)

    def abort(self) -> None:
        """Make the search give up as if its time had run out. Call it from another thread."""
        self.workspace.stopwatch.abort()

    def find(self, rung: Sequence[Technique], position: Position, *, every: bool = False) -> list[Step]:
        """Return the first instance, or every one, of techniques that share a finder."""
        finder = rung[0].finder
        if isinstance(finder, GeneralFinder) or position.rules != STANDARD:
            return self._find_for_any_rules(rung, position, every)
        if not isinstance(finder, Finder):
            return find_in_python(rung[0], position, every=every)
        steps = self.workspace.find(finder, {each.variant: each.id for each in rung}, position, every)
        self._check_time()
        return steps

    def first(self, rungs: Iterable[Sequence[Technique]], position: Position) -> list[Step]:
        """Return what the first rung that applies finds."""
        return next(filter(None, (self.find(rung, position) for rung in rungs)), [])

    def _check_time(self) -> None:
        if self.workspace.stopwatch.expired:
            raise TimeoutError(f"no step was found within {self._time_limit} seconds")

    def _find_for_any_rules(self, rung: Sequence[Technique], position: Position, every: bool) -> list[Step]:
        self._check_time()
        usable = [each for each in rung if each.applies_to(position.rules)]
        finders = [each.twin or each.finder for each in usable]
        if finders and isinstance(finders[0], Finder):  # it sees the standard houses, and no more
            steps = self.find(usable, replace(position, rules=STANDARD), every=every)
            return [replace(step, position=position) for step in steps]
        steps = []
        for technique, finder in zip(usable, finders, strict=True):
            if not isinstance(finder, GeneralFinder):
                steps += find_in_python(technique, position, every=every)
            elif every or not steps:
                if finder.id not in _loaded:
                    with self.workspace.stopwatch.paused():
                        finder.load()
                    _loaded.add(finder.id)
                now, deadline = self.workspace.found.clock.times
                steps += finder.find(position, None if every else 1, max(1, deadline - now) / 1000)
        return steps


def find_in_python(technique: Technique, position: Position, *, every: bool = False) -> list[Step]:
    """Run a plain Python technique. A step that changes nothing is passed over, and a wrong one fails."""
    assert not isinstance(technique.finder, Finder)
    steps = []
    with _blamed_on(technique):
        for step in technique.finder(position):
            useful = _trimmed(step, technique, position)
            if useful.placements or useful.eliminations:
                steps.append(useful)
                if not every:
                    break
    if steps and not isinstance(technique.finder, GeneralFinder) and (solution := solutions.only(position)):
        true = set(enumerate(solution))
        for step in steps:
            require_sound(step, true)
    return steps


def _trimmed(step: Step, technique: Technique, position: Position) -> Step:
    if not isinstance(step, Step):
        raise TypeError(f"it gave {step!r} instead of a Step")
    placements = sorted({Candidate(*placement) for placement in step.placements})
    eliminations = sorted({Candidate(*elimination) for elimination in step.eliminations})
    cells, digits = position.rules.cells, position.rules.digits
    for cell, digit in (*placements, *eliminations):
        if cell not in cells or digit not in digits:
            raise ValueError(
                f"there is no digit {digit} in cell {cell}: "
                f"cells are 0 to {cells[-1]}, digits 1 to {digits[-1]}"
            )
    after = position.without(eliminations)
    for placement in placements:
        if placement not in after:
            (placed,) = equations([placement], "=", position.rules)
            raise ValueError(f"it places {placed}, which is not a candidate")
        after = after.place(placement)
    return replace(
        step,
        technique=technique.id,
        placements=tuple(placements),
        eliminations=tuple(candidate for candidate in eliminations if candidate in position),
        reason=step.reason or technique.description,
        position=position,
    )


@contextlib.contextmanager
def _blamed_on(technique: Technique) -> Iterator[None]:
    try:
        yield
    except TechniqueError:
        raise
    except Exception as error:
        raise TechniqueError(f"technique {technique.id} failed: {error}") from error
