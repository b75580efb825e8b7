"""A thread's tools, and the means to stop them."""

import contextlib
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Protocol, TypeVar, TypeVarTuple

from strategies.threads import per_thread

from ..engines.engine import Engine
from ..engines.registry import DEFAULT_ENGINE, own_parts_in, start_engine

MOST_TOOLS = 16  # their buffers are large


class Abortable(Protocol):
    def abort(self) -> None:
        """Make the work end soon. Another thread calls this."""


T = TypeVar("T")
A = TypeVar("A", bound=Abortable)
Arguments = TypeVarTuple("Arguments")


class Kit:
    """A kit holds one thread's solvers and buffers. Each is made on first use; `cancel` stops them all."""

    def __init__(self) -> None:
        self._tools: dict[Hashable, Any] = {}
        self._watched: weakref.WeakSet[Abortable] = weakref.WeakSet()
        self._lock, self._is_cancelled = threading.Lock(), False

    def tool(self, make: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return what `make` gives for some arguments, which must be hashable.

        It is kept for the next time.
        """
        if (tool := self._tools.get((make, arguments))) is None:
            if len(self._tools) == MOST_TOOLS:
                del self._tools[next(iter(self._tools))]
            tool = self._tools[make, arguments] = make(*arguments)
            if hasattr(tool, "abort"):
                self.watch(tool)
        return tool

    def engine(self, name: str = DEFAULT_ENGINE) -> Engine:
        return self.tool(start_engine, name, () if name == DEFAULT_ENGINE else own_parts_in(name))

    def watch(self, search: A) -> A:
        with self._lock:
            self._watched.add(search)
            if self._is_cancelled:
                search.abort()
        return search

    @property
    def is_cancelled(self) -> bool:
        return self._is_cancelled

    def cancel(self) -> None:
        with self._lock:
            self._is_cancelled = True
            for search in self._watched:
                search.abort()


# A thread may need several kits at once, as a Python technique may solve or rate too.
_idle_kits = per_thread(list[Kit])


@contextlib.contextmanager
def borrowed_kit() -> Iterator[Kit]:
    """Provide a kit for a single puzzle.

    Setting tools up takes longer than most puzzles do, so it is used again.
    """
    idle = _idle_kits()
    kit = idle.pop() if idle else Kit()
    yield kit
    idle.append(kit)
