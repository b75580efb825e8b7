"""Time limits and Ctrl-C for compiled code.

A kernel can neither read the system's clock nor receive a signal. It compares two numbers in a
`Clock` instead: a deadline, and the time, which a background thread keeps up to date.
"""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

from ..threads import interruptibly
from . import fresh, inline, record

T = TypeVar("T")

TICK_SECONDS = 0.005
FOREVER = 1 << 50  # milliseconds
_ABORTED = 1 << 60  # a time that is past every deadline

_lock = threading.Lock()
_running: set["Stopwatch"] = set()
_ticker: threading.Thread | None = None


NOW, DEADLINE = 0, 1


@record
class Clock:
    times: Annotated[list[int], 2]  # NOW and DEADLINE, in milliseconds


@inline
def now(clock: Clock) -> int:
    return fresh(clock.times, NOW)


@inline
def out_of_time(clock: Clock) -> bool:
    """Long searches ask often, and give up with whatever they have. The caller discards it."""
    return fresh(clock.times, NOW) > fresh(clock.times, DEADLINE)


def milliseconds(seconds: float | None) -> int:
    """Return a time limit as kernels take it. None and 0 mean no limit."""
    return max(1, round(min(seconds * 1000, FOREVER))) if seconds else FOREVER


class Stopwatch:
    """Drives a clock inside a `with` block."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock.times
        self._origin = time.monotonic()

    def __enter__(self) -> "Stopwatch":
        global _ticker
        self._origin = time.monotonic()
        self._clock[NOW], self._clock[DEADLINE] = 0, FOREVER
        with _lock:
            _running.add(self)
            if _ticker is None or not _ticker.is_alive():
                _ticker = threading.Thread(target=_tick, name="stopwatch", daemon=True)
                _ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        with _lock:
            _running.discard(self)

    def limit(self, seconds: float | None) -> None:
        self._clock[DEADLINE] = milliseconds(seconds)

    def abort(self) -> None:
        """Make the kernel give up as soon as it next looks at the clock."""
        with _lock:
            _running.discard(self)
            self._clock[NOW] = _ABORTED

    @property
    def expired(self) -> bool:
        return self._clock[NOW] > self._clock[DEADLINE]

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Leave some time out, such as that spent compiling."""
        started, self._origin = self._origin, float("inf")
        since = time.monotonic()
        try:
            yield
        finally:
            self._origin = started + time.monotonic() - since

    def run(self, work: Callable[[], T]) -> T:
        """Do work that may be long in such a way that Ctrl-C interrupts it."""
        return interruptibly(work, self.abort)

    def _advance(self, moment: float) -> None:
        if moment >= (origin := self._origin):
            self._clock[NOW] = int((moment - origin) * 1000)


def _tick() -> None:
    global _ticker
    while True:
        time.sleep(TICK_SECONDS)
        with _lock:
            if not _running:
                _ticker = None
                return
            for stopwatch in _running:
                stopwatch._advance(time.monotonic())
