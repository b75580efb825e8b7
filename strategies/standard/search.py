"""Running the compiled finders on one position."""

import ctypes
import functools
import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ..jit import EntryPoint, allocate
from ..jit.stopwatch import Stopwatch
from ..position import Position
from ..step import Step
from .board import EVERYTHING, Board
from .findings import CAPACITY, Findings
from .translation import to_board, to_step

T = TypeVar("T")


@dataclass(frozen=True)
class Finder:
    """This is a compiled search, named so that its module is imported only when it is needed."""

    module: str  # within this package
    function: str
    all_at_once: bool = False  # take every instance before the ladder starts over
    rare: bool = False  # compile it only when a puzzle gets this far; it may also run for long

    @functools.cached_property
    def entry(self) -> EntryPoint[..., Any]:
        module = importlib.import_module(f"{__package__}.{self.module}")
        return cast("EntryPoint[..., Any]", getattr(module, self.function))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "entry"}


class Workspace:
    """This holds the buffers of one search at a time: its findings, and the records that finders need."""

    def __init__(self) -> None:
        self.found = allocate(Findings)
        self.stopwatch = Stopwatch(self.found.clock)
        self._memory: dict[type, Any] = {}
        self._loaded: tuple[Position, Board] | None = None

    def memory(self, kind: type[T]) -> T:
        if kind not in self._memory:
            self._memory[kind] = allocate(kind)
        return cast("T", self._memory[kind])

    def memory_for(self, finder: Finder) -> list[Any]:
        return [self.memory(kind) for kind in finder.entry.parameters[2:]]

    def address_for(self, finder: Finder) -> int:
        return next(map(ctypes.addressof, self.memory_for(finder)), 0)

    def find(self, finder: Finder, ids: Mapping[int, str], position: Position, every: bool) -> list[Step]:
        """Return the steps of some variants, which `ids` names. They are void if the stopwatch expires."""
        found = self.found
        found.variants, found.scope = sum(1 << variant for variant in ids), EVERYTHING[0]
        found.limit = CAPACITY if every or finder.all_at_once else 1
        ranked: list[tuple[int, Step]] = []
        while True:
            found.skip, found.count = len(ranked), 0
            self._run(finder, position)
            if self.stopwatch.expired:
                return []
            ranked += [(f.rank, to_step(f, ids[f.variant], position)) for f in found.items[: found.count]]
            if found.count < CAPACITY:
                return list(dict.fromkeys(step for _, step in sorted(ranked, key=lambda pair: pair[0])))

    def board_for(self, position: Position) -> Board:
        if self._loaded is None or self._loaded[0] is not position:
            with self.stopwatch.paused():  # the first call may compile
                self._loaded = position, to_board(position)
        return self._loaded[1]

    def _run(self, finder: Finder, position: Position) -> None:
        if not finder.entry.is_loaded:
            with self.stopwatch.paused():
                finder.entry.load()
        arguments = (self.board_for(position), self.found, *self.memory_for(finder))
        if finder.rare:
            self.stopwatch.run(lambda: finder.entry(*arguments))
        else:
            finder.entry(*arguments)
