"""An engine in a process of its own, so that several that hold the GIL can work side by side.

Requests and findings travel as pickles over the child's standard streams. Unlike
`multiprocessing`, this neither forks a threaded program nor imports the caller's script again.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import weakref
from typing import IO, cast

from ..puzzle import Puzzle
from .engine import Engine, Enumeration, Limits


class InChild(Engine):
    def __init__(self, kind: type[Engine]) -> None:
        super().__init__()
        self._at_home = kind()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which then ends the child
        )
        weakref.finalize(self, _end, self._child)
        _send(self._child.stdin, kind)

    def search(self, puzzle: Puzzle, limits: Limits) -> Enumeration:
        """The child keeps the time, so that starting it does not count against the limit."""
        if not all(type(each).__module__.startswith("strategies.") for each in puzzle.rules.constraints):
            return self._at_home.search(puzzle, limits)  # the child could not import a user's own class
        try:
            _send(self._child.stdin, (puzzle, limits))
            return cast("Enumeration", pickle.load(cast("IO[bytes]", self._child.stdout)))
        except (EOFError, OSError, pickle.UnpicklingError):
            if self._aborted:
                return Enumeration(limits, timed_out=True)
            raise RuntimeError(f"an engine's process ended with status {self._child.wait()}") from None

    def abort(self) -> None:
        super().abort()
        self._at_home.abort()
        self._child.kill()


def _send(stream: IO[bytes] | None, value: object) -> None:
    assert stream
    stream.write(pickle.dumps(value))
    stream.flush()


def _end(child: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError), child:
        child.kill()


def _serve() -> None:
    requests: queue.SimpleQueue[tuple[Puzzle, Limits]] = queue.SimpleQueue()

    def listen() -> None:
        """Leave with the parent, however it ends, even in the middle of a search."""
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    with contextlib.suppress(EOFError, BrokenPipeError):
        engine = pickle.load(sys.stdin.buffer)()
        threading.Thread(target=listen, daemon=True).start()
        while True:
            _send(sys.stdout.buffer, engine.search(*requests.get()))
    os._exit(0)


if __name__ == "__main__":
    _serve()
