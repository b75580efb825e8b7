"""Looking for steps in one position, for hints and explanations."""

import contextlib
import ctypes
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self, TypeVar, cast

from ..jit import allocate
from ..jit.stopwatch import Stopwatch
from ..position import Position
from ..rules import Candidate
from ..step import Step
from ..technique import Finder, Technique, TechniqueError
from .board import EVERYTHING, Board
from .findings import CAPACITY, Findings
from .translation import to_board, to_step

T = TypeVar("T")


class Workspace:
    """The buffers of one search at a time: its findings, and a record of each kind that finders ask for."""

    def __init__(self) -> None:
        self.found = allocate(Findings)
        self.stopwatch = Stopwatch(self.found.clock)
        self._memory: dict[type, Any] = {}

    def memory(self, kind: type[T]) -> T:
        if kind not in self._memory:
            self._memory[kind] = allocate(kind)
        return cast("T", self._memory[kind])

    def memory_for(self, finder: Finder) -> list[Any]:
        return [self.memory(kind) for kind in finder.entry.parameters[2:]]

    def address_for(self, finder: Finder) -> int:
        return next(map(ctypes.addressof, self.memory_for(finder)), 0)


class _Idle(threading.local):
    """Workspaces to use again. There can be several, as a Python technique may search too."""

    def __init__(self) -> None:
        self.workspaces: list[Workspace] = []


_idle = _Idle()


class Search:
    """A borrowed workspace and a time limit, for the length of a `with` block."""

    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit
        self._loaded: tuple[Position, Board] | None = None

    def __enter__(self) -> Self:
        self.workspace = _idle.workspaces.pop() if _idle.workspaces else Workspace()
        self.workspace.stopwatch.__enter__().limit(self._time_limit)
        return self

    def __exit__(self, *_: object) -> None:
        self.workspace.stopwatch.__exit__()
        _idle.workspaces.append(self.workspace)

    def find(self, rung: Sequence[Technique], position: Position, *, every: bool = False) -> list[Step]:
        """The first instance, or every one, of techniques that share a finder."""
        finder = rung[0].finder
        if not isinstance(finder, Finder):
            return find_in_python(rung[0], position, every=every)
        ids = {technique.variant: technique.id for technique in rung}
        found = self.workspace.found
        found.variants, found.scope = sum(1 << variant for variant in ids), EVERYTHING[0]
        found.limit = CAPACITY if every or finder.all_at_once else 1
        ranked: list[tuple[int, Step]] = []
        while True:
            found.skip, found.count = len(ranked), 0
            self._run(finder, position)
            ranked += [(f.rank, to_step(f, ids[f.variant], position)) for f in found.items[: found.count]]
            if found.count < CAPACITY:
                return list(dict.fromkeys(step for _, step in sorted(ranked, key=lambda pair: pair[0])))

    def board(self, position: Position) -> Board:
        if self._loaded is None or self._loaded[0] is not position:
            with self.workspace.stopwatch.paused():  # the first call may compile
                self._loaded = position, to_board(position)
        return self._loaded[1]

    def _run(self, finder: Finder, position: Position) -> None:
        workspace, stopwatch = self.workspace, self.workspace.stopwatch
        if not finder.entry.is_loaded:
            with stopwatch.paused():
                finder.entry.load()
        arguments = (self.board(position), workspace.found, *workspace.memory_for(finder))
        if finder.rare:
            stopwatch.run(lambda: finder.entry(*arguments))
        else:
            finder.entry(*arguments)
        if stopwatch.expired:
            raise TimeoutError(f"no step was found within {self._time_limit} seconds")


def find_in_python(technique: Technique, position: Position, *, every: bool = False) -> list[Step]:
    """Run a plain Python technique. Steps that change nothing are passed over."""
    assert not isinstance(technique.finder, Finder)
    steps = []
    with _blamed_on(technique):
        for step in technique.finder(position):
            useful = _trimmed(step, technique, position)
            if useful.placements or useful.eliminations:
                steps.append(useful)
                if not every:
                    break
    return steps


def _trimmed(step: Step, technique: Technique, position: Position) -> Step:
    if not isinstance(step, Step):
        raise TypeError(f"it gave {step!r} instead of a Step")
    placements = sorted({Candidate(*placement) for placement in step.placements})
    eliminations = sorted({Candidate(*elimination) for elimination in step.eliminations})
    for cell, digit in (*placements, *eliminations):
        if not (0 <= cell < 81 and 1 <= digit <= 9):
            raise ValueError(f"there is no digit {digit} in cell {cell}: cells are 0 to 80, digits 1 to 9")
    after = position.without(eliminations)
    for placement in placements:
        if placement not in after:
            raise ValueError(f"it places {placement}, which is not a candidate")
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
