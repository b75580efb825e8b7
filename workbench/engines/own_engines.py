"""Searching with a user's code, which may be wrong, crash or hang. None of that may pass for a verdict.

Code from a plug-in runs in a process of its own, which is ended when time is up.
"""

import contextlib
import inspect
import operator
import pickle
import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from strategies.rules import grid_text

from ..puzzles.puzzle import Puzzle
from ..support.processes import Child
from ..support.user_code import failure_in, is_in_a_file, pickled, unpickled
from .backtracking import Backtracking
from .engine import Engine, Enumeration, Limits
from .own_parts import OwnPart
from .textbook import Textbook
from .verdicts import fault_among, fault_of_missing, is_grid

GRACE_SECONDS = 0.5  # after the time limit, for a search to stop by itself and tell what it has found

Choices = Mapping[str, str | OwnPart]  # an `engine`, or else the settings of the textbook engine


@dataclass
class Effort:
    """A user's engine adds to these."""

    nodes: int = 0
    backtracks: int = 0


class OwnEngine(Engine):
    """This is a user's engine, or the textbook's with a user's order, under guard."""

    effort_unit = "nodes"

    def __init__(self, name: str, choices: Choices) -> None:
        super().__init__()
        self._name, self._choices, self._witness = name, choices, Backtracking()
        self._child: Child | None = None
        self._host = _Host()

    def search(self, puzzle: Puzzle, limits: Limits) -> Enumeration:
        found = self._hosted(puzzle, replace(limits, listed=limits.solutions))
        if found.refusal:
            found.refusal = f"{self._name} failed: {found.refusal}"
        elif limits.seconds and found.seconds > limits.seconds:
            found.timed_out = True
        found.fault = fault_among(found.solutions, puzzle)
        if found.count is not None and not found.is_enough:
            self._confirm(puzzle, found)
        if found.fault:
            found.solutions, found.found = [], 0
        return replace(found, limits=limits, solutions=found.solutions[: limits.listed])

    def abort(self) -> None:
        super().abort()
        self._witness.abort()
        self._host.abort()
        if child := self._child:
            child.kill()

    def _confirm(self, puzzle: Puzzle, found: Enumeration) -> None:
        """A solution can be tested, but "there are no more" takes another engine's word."""
        more = found.found + 1
        second = self._witness.search(puzzle, Limits(more, found.limits.seconds, listed=more))
        found.fault = fault_of_missing(found, second.solutions) or found.fault
        found.timed_out, found.refusal = second.timed_out, second.refusal

    def _hosted(self, puzzle: Puzzle, limits: Limits) -> Enumeration:
        if self._aborted:
            return Enumeration(limits, timed_out=True, has_effort=False)
        if not all(is_in_a_file(each) for each in self._choices.values() if isinstance(each, OwnPart)):
            self._host.take(self._choices, puzzle)
            return self._host.search(limits)
        try:
            work = pickled((self._choices, puzzle), lambda each: isinstance(each, OwnPart) or _is_rule(each))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            return Enumeration(limits, refusal=f"the rules cannot be sent to it ({error})", has_effort=False)
        return self._in_child(work, limits)

    def _in_child(self, work: bytes, limits: Limits) -> Enumeration:
        child = self._child = self._child or Child(_Host)
        is_late = threading.Event()

        def stop() -> None:
            is_late.set()
            child.kill()

        timer = threading.Timer(min((limits.seconds or 0) + GRACE_SECONDS, threading.TIMEOUT_MAX), stop)
        timer.daemon, started = True, time.perf_counter()
        try:
            child.call("receive", work)  # running the plug-in does not count against the time limit
            started = time.perf_counter()
            if limits.seconds:
                timer.start()
            found: Enumeration = child.call("search", limits)
        except RuntimeError as error:
            self._child = None
            found = Enumeration(limits, seconds=time.perf_counter() - started, has_effort=False)
            found.timed_out = is_late.is_set() or self._aborted
            found.refusal = "" if found.timed_out else str(error)
        finally:
            timer.cancel()
        if is_late.is_set() or found.timed_out or found.refusal:  # it may have left programs running
            child.kill()
            self._child = None
        return found


def _is_rule(value: object) -> bool:
    return hasattr(value, "holds") and not isinstance(value, type)


class _Host:
    """This calls the user's code, in whichever process."""

    _engine: Engine | None = None

    def receive(self, work: bytes) -> None:
        self.take(*unpickled(work))

    def take(self, choices: Choices, puzzle: Puzzle) -> None:
        self._puzzle, self._parts = puzzle, [each for each in choices.values() if isinstance(each, OwnPart)]
        self._engine = _Function(*self._parts) if "engine" in choices else Textbook(**choices)

    def search(self, limits: Limits) -> Enumeration:
        assert self._engine
        started = time.perf_counter()
        try:
            return self._engine.search(self._puzzle, limits)
        except (Exception, SystemExit) as error:
            code = getattr(self._parts[0].function, "__code__", None)
            cause = failure_in(error, code.co_filename if code else "its function")
            return Enumeration(limits, seconds=time.perf_counter() - started, refusal=cause, has_effort=False)

    def abort(self) -> None:
        if self._engine:
            self._engine.abort()


class _Function(Engine):
    def __init__(self, part: OwnPart) -> None:
        super().__init__()
        self._function = part.function

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        effort = Effort()
        try:
            inspect.signature(self._function).bind(puzzle, effort)
        except TypeError:
            enumeration.has_effort = False
        given = self._function(puzzle, effort) if enumeration.has_effort else self._function(puzzle)
        try:
            for solution in [given] if isinstance(given, str) else () if given is None else given:
                enumeration.add(_as_grid(solution, puzzle))
                if enumeration.is_enough:
                    break
                self.check_time()
        finally:
            if inspect.isgenerator(given):
                given.close()
            if enumeration.has_effort:
                enumeration.effort, enumeration.backtracks = int(effort.nodes), int(effort.backtracks)


def _as_grid(solution: Any, puzzle: Puzzle) -> str:
    """A solution is text like the givens, or its digits, in one list or in rows."""
    if isinstance(solution, str):
        text = "".join(solution.split())
        is_spelled = set(text) <= set(puzzle.symbols) and not is_grid(text, puzzle)  # as `solve` writes it
        return puzzle.stored(text) if is_spelled else text
    with contextlib.suppress(TypeError):
        rows = (each if isinstance(each, Iterable) else [each] for each in solution)
        digits = [operator.index(digit) for row in rows for digit in row]
        if set(digits) <= {0, *puzzle.rules.digits}:
            return grid_text(digits)
    raise TypeError(f"a solution is text, or digits from 1 to {puzzle.rules.size}, not {solution!r:.60}")
