"""An object in a process of its own, so that several that hold the GIL can work side by side.

Requests and results travel as pickles over the child's standard streams. Unlike
`multiprocessing`, this neither forks a threaded program nor imports the caller's script again.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from typing import IO, Any, cast


class Child:
    def __init__(self, new_object: Callable[[], object]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which then ends the child
        )
        weakref.finalize(self, _end, self._process)
        _send(self._process.stdin, new_object)

    def call(self, method: str, *arguments: object) -> Any:
        """Call a method of the object. Raises `RuntimeError` if the process has ended."""
        try:
            _send(self._process.stdin, (method, arguments))
            return pickle.load(cast("IO[bytes]", self._process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            raise RuntimeError(f"a worker's process ended with status {self._process.wait()}") from None

    def kill(self) -> None:
        _kill(self._process)


def _send(stream: IO[bytes] | None, value: object) -> None:
    assert stream
    stream.write(pickle.dumps(value))
    stream.flush()


def _end(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError), process:
        _kill(process)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """Kill a process, with the programs that it has started."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32" and process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()


def _serve() -> None:
    requests: queue.SimpleQueue[tuple[str, tuple[object, ...]]] = queue.SimpleQueue()
    # A plug-in, or a program that it starts, may print or read.
    incoming, results, sys.stdout = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), sys.stderr
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def listen() -> None:
        """Leave with the parent, however it ends, even in the middle of the work."""
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            if sys.platform != "win32":
                os.killpg(os.getpid(), signal.SIGKILL)  # it leads a group of its own
            os._exit(0)

    with contextlib.suppress(EOFError, BrokenPipeError):
        served = pickle.load(incoming)()
        threading.Thread(target=listen, daemon=True).start()
        while True:
            method, arguments = requests.get()
            _send(results, getattr(served, method)(*arguments))
    os._exit(0)


if __name__ == "__main__":
    _serve()
