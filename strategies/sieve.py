"""Setting ladders up for `climb`, which reaches every technique through an address.

A compiled technique is called directly. A plain Python one is a callback. So is a rarely needed
one at first: the callback compiles it, and puts it in its own place.
"""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from .jit import Callback, EntryPoint, allocate, load
from .ladder import Ladder, rungs_of
from .standard.board import Board
from .standard.climb import UNLIMITED, Rung, Rungs
from .standard.findings import CAPACITY
from .standard.search import Workspace, find_in_python
from .standard.translation import to_position, write_step
from .technique import Finder, Technique


def load_ladders(*ladders: Ladder, also: Iterable[EntryPoint[..., Any]] = ()) -> None:
    """Make the techniques of some ladders ready in one go, rare ones aside, with any other entries."""
    finders = [technique.finder for ladder in ladders for technique in ladder.techniques]
    load(
        *also,
        *(finder.entry for finder in finders if isinstance(finder, Finder) and not finder.rare),
    )


class Driver(Workspace):
    """One thread's board, findings and ladders. Kernels must climb with this `board` and `found`."""

    def __init__(self) -> None:
        super().__init__()
        self.board = Board()
        self._callbacks: list[Callback] = []
        self._error: BaseException | None = None

    def set_up(self, ladder: Ladder, rungs: Rungs | None = None) -> Rungs:
        """Fill in some rungs, or new ones, for a ladder."""
        rungs = rungs or allocate(Rungs)
        groups = rungs_of(ladder)
        rungs.count, rungs.most_difficulty = len(groups), UNLIMITED
        for rung, techniques in zip(rungs.rungs, groups, strict=False):
            for technique in techniques:
                rung.variants |= 1 << technique.variant
                rung.techniques[technique.variant] = ladder.ids.index(technique.id)
            rung.least_difficulty = round(10 * min(technique.er or 0 for technique in techniques))
            finder = techniques[0].finder
            rung.limit = CAPACITY if isinstance(finder, Finder) and finder.all_at_once else 1
            if not isinstance(finder, Finder):
                self._call_back(rung, functools.partial(self._run_python, techniques[0]))
            elif finder.rare:
                self._call_back(rung, functools.partial(self._load_and_run, rung, finder))
            else:
                self._connect(rung, finder)
        return rungs

    def run(self, kernel: Callable[[], int]) -> int:
        """Call a kernel that climbs, with the clock running. Raises what a callback raised."""
        with self.stopwatch:
            result = self.stopwatch.run(kernel)
        error, self._error = self._error, None
        if error:
            raise error
        return result

    def _connect(self, rung: Rung, finder: Finder) -> None:
        rung.finder, rung.memory = finder.entry.address, self.address_for(finder)

    def _call_back(self, rung: Rung, function: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                function()
            except BaseException as error:  # it cannot pass through compiled code
                self._error = error
                self.stopwatch.abort()

        self._callbacks.append(Callback(guarded))
        rung.finder = self._callbacks[-1].address

    def _run_python(self, technique: Technique) -> None:
        for step in find_in_python(technique, to_position(self.board)):
            write_step(self.found, step)

    def _load_and_run(self, rung: Rung, finder: Finder) -> None:
        with self.stopwatch.paused():
            self._connect(rung, finder)
        finder.entry(self.board, self.found, *self.memory_for(finder))
