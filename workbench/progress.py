"""A progress bar on standard error, for a terminal and a run that takes a while."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from datetime import timedelta

DELAY_SECONDS = 0.4
REFRESH_SECONDS = 0.2
BAR_WIDTH = 20


class Progress:
    """Use it in a `with` block, add to `done`, and write to the terminal only inside `hidden`."""

    def __init__(self, expected: Callable[[], int | None], unit: str = "puzzles", done: int = 0) -> None:
        self.done = self._done_before = done
        self._expected, self._unit = expected, unit
        self._started = time.monotonic()
        self._finished = threading.Event()
        self._drawing = threading.Lock()
        self._width = 0

    def __enter__(self) -> "Progress":
        if sys.stderr.isatty():
            threading.Thread(target=self._animate, name="progress", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self.hidden():
            self._finished.set()

    @contextlib.contextmanager
    def hidden(self) -> Iterator[None]:
        with self._drawing:
            if self._width:
                self._draw("")
            yield

    def describe(self) -> str:
        rate = (self.done - self._done_before) / max(time.monotonic() - self._started, 1e-3)
        speed = f"{rate:,.{0 if rate >= 100 else 1}f}/s"
        expected = self._expected()
        if not expected:
            return f"{self.done:,} {self._unit}  {speed}"
        share = min(self.done / expected, 1)
        left = timedelta(seconds=round(max(expected - self.done, 0) / rate)) if rate else "-:--:--"
        bar = ("#" * round(BAR_WIDTH * share)).ljust(BAR_WIDTH, "-")
        return f"[{bar}] {share:.0%}  {self.done:,} {self._unit}  {speed}  {left} left"

    def _animate(self) -> None:
        pause = DELAY_SECONDS
        while not self._finished.wait(pause):
            pause = REFRESH_SECONDS
            with self._drawing:
                if not self._finished.is_set():
                    self._draw(self.describe())

    def _draw(self, line: str) -> None:
        sys.stderr.write(f"\r{line.ljust(self._width)}\r")
        sys.stderr.flush()
        self._width = len(line)
