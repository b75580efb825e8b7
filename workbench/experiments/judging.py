"""Whether a claim is true, and how hard it is to see."""

import contextlib
import functools
import threading
from dataclasses import dataclass

from strategies import Ladder, Level, Position, Rules
from strategies.ladder import deeper_rungs, rungs_of
from strategies.soundness import follows
from strategies.technique import Search

from ..engines.engine import DEFAULT_TIME_LIMIT
from ..engines.verdicts import beyond_patterns
from ..formats import PuzzleLike
from ..formats.ladders import LadderLike, load_ladder
from ..puzzles.puzzle import About, Puzzle
from ..support.errors import WorkbenchError
from ..tasks.proper import solution_of
from .claims import claims_in
from .rewards import puzzle_of
from .routes import Link, Routes, Rungs, hardest_in
from .statements import Claim, Stance


@dataclass(frozen=True)
class Judgement:
    """This says whether a claim holds in the solution, and what it takes to show that. It is false if not."""

    true: bool
    technique: str | None = None  # the hardest on the way; None if the board shows it already
    steps: int | None = None  # None for a false claim, and where the techniques cannot reach it in time

    def __bool__(self) -> bool:
        return self.true


def judge(
    position: PuzzleLike,
    claim: str,
    *,
    ladder: LadderLike = "classic",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Judgement:
    """Judge a claim about one cell, such as `r3c4=7` or `r3c4<>7`, in a puzzle or a position.

    Raises `ImproperPuzzleError` unless that has exactly one solution, and `WorkbenchError` for other text.

    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> judge(puzzle, "r1c1=4"), judge(puzzle, "r1c1=5").true
    (Judgement(true=True, technique='hidden-single', steps=1), False)
    """
    case = _last.case_for(position, ladder, time_limit)
    claims = claims_in(claim, case.puzzle)
    if len(claims) != 1 or claims[0].stance is Stance.SUPPOSED:
        advice = "write it as r3c4=7 or r3c4<>7"
        raise WorkbenchError(f"{claim[:60]!r} is not one claim about this grid; {advice}")
    return case.judged(claims[0], time_limit)


def patterns_among(rungs: Rungs) -> Rungs:
    """Return those that a solver sees at a glance, and that are quickly searched for."""
    return [rung for rung in rungs if rung[0].level is not Level.HARDCORE or rung[0].family == "wing"]


@functools.lru_cache(maxsize=16)
def rungs_for(ladder: Ladder, rules: Rules) -> Rungs:
    """Return a ladder's rungs, and then those that step in where it is stuck."""
    return rungs_of(ladder.on(rules)) + deeper_rungs(ladder, rules)


class _Case:
    """This is a position with its solution, and the routes that have been found from it."""

    def __init__(self, puzzle: Puzzle, position: Position, solution: bytes, ladder: Ladder) -> None:
        self.puzzle, self.position, self.solution = puzzle, position, solution
        self._rungs = rungs_for(ladder, position.rules)

    @functools.cached_property
    def _routes(self) -> Routes:
        return Routes(self.position, self._rungs)

    @functools.cached_property
    def _knows_rules(self) -> bool:
        return not beyond_patterns(self.puzzle)

    def judged(self, claim: Claim, time_limit: float | None) -> Judgement:
        if self.solution[claim.cell] not in claim.digits:
            return Judgement(False)
        if claim.is_shown_by(self.position):
            return Judgement(True, None, 0)
        if single := self._routes.single(claim):
            return Judgement(True, single.technique, 1)
        if self._knows_rules:
            with contextlib.suppress(TimeoutError), Search(time_limit) as search:
                if route := self._route(claim, search):
                    return Judgement(True, hardest_in(route, self._rungs), len(route))
        return Judgement(True)

    def _route(self, claim: Claim, search: Search) -> list[Link] | None:
        rungs = patterns_among(self._rungs)
        if claim.placed:
            rungs = [rung for rung in rungs if rung[0].family in ("direct", "constraint", "custom")]
        link = self._routes.one_step(claim, rungs, search)
        return [link] if link else self._routes.to(claim, search)


class _Last(threading.local):
    """Claims come in runs about one position, or about the positions of one solve."""

    def __init__(self) -> None:
        self._given: tuple[Puzzle | Position, About | None, LadderLike] | None = None
        self._case: _Case | None = None

    def case_for(self, source: PuzzleLike, ladder: LadderLike, time_limit: float | None) -> _Case:
        value = source if isinstance(source, Position) else puzzle_of(source)
        given = value, getattr(value, "about", None), ladder
        if self._case is None or given != self._given:
            self._case, self._given = self._new_case(value, load_ladder(ladder), time_limit), given
        return self._case

    def _new_case(self, value: Puzzle | Position, ladder: Ladder, time_limit: float | None) -> _Case:
        if isinstance(value, Puzzle):
            puzzle = value.resumed
            return _Case(puzzle, puzzle.position, solution_of(puzzle, time_limit), ladder)
        last = self._case
        if last and not last.puzzle.about.alphabet and follows(value, last.position, last.solution):
            return _Case(last.puzzle, value, last.solution, ladder)
        return _Case(puzzle := Puzzle.from_position(value), value, solution_of(puzzle, time_limit), ladder)


_last = _Last()
