"""The pool's work on a Dask cluster.

Each thread of the pool hands its batch to the cluster and waits. So order, the splitting of slow
batches and the bound on work in flight are the pool's, and Dask repeats a lost worker's task.
"""

import contextlib
import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from .. import __version__
from ..support.errors import WorkbenchError
from .kit import Kit

TASKS_PER_THREAD = 2  # one running, and one on its way
CONNECT_SECONDS = 4
FIRST_WORKER_SECONDS = 10
DESERTED_SECONDS = 60  # how long a run outlives the last worker
_WAKE_SECONDS = 0.25


@contextlib.contextmanager
def connected(address: str) -> Iterator[tuple[Callable[[Callable[[], Any], Kit], Any], int]]:
    """Provide a means to have a function called on a cluster, and how many such tasks keep it busy."""
    with _connect(address) as client, _blaming_versions(client, address):
        threads = _check_workers(client, address)
        yield lambda task, kit: kit.tool(_Envoy, client, address).run(task), TASKS_PER_THREAD * threads


@contextlib.contextmanager
def _connect(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError as error:
        raise WorkbenchError("a cluster needs the cluster extra: pip install distributed") from error
    if not address.rpartition(":")[2].isdigit() or ":" not in address:
        raise WorkbenchError(f"{address!r} is not a scheduler's address, such as tcp://127.0.0.1:8786")
    with contextlib.ExitStack() as undo:
        # Dask prints tracebacks for what is reported here in a line. Its client has a level of its own.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            undo.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL + 1)
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise WorkbenchError(f"no Dask scheduler answers at {address} ({error})") from error
        undo.callback(client.close)
        yield client


@contextlib.contextmanager
def _blaming_versions(client: Any, address: str) -> Iterator[None]:
    """Name a mismatch of versions if the work fails. Many do no harm, and Dask never says which did."""
    mismatch = _mismatch(client.get_versions())
    try:
        yield
    except Exception as error:
        if not mismatch or (isinstance(error, WorkbenchError) and not error.__cause__):
            raise
        raise WorkbenchError(
            f"the cluster at {address} failed, probably because {mismatch}; install the same version on all"
        ) from error


def _mismatch(versions: dict[str, Any]) -> str:
    ours = versions["client"]["packages"]
    others = {"its scheduler": versions["scheduler"]}
    others |= {f"its worker {name}": each for name, each in versions["workers"].items()}
    for who, each in others.items():
        for package in ("distributed", "dask", "python"):
            parts = 2 if package == "python" else 3
            theirs = str(each.get("packages", ours).get(package))
            if theirs.split(".")[:parts] != str(ours[package]).split(".")[:parts]:
                return f"{who} has {package} {theirs} and this machine has {ours[package]}"
    return ""


def _check_workers(client: Any, address: str) -> int:
    """Return the number of threads in the cluster, if all of its workers can be used."""
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise WorkbenchError(f"the cluster at {address} has no workers") from None
    for worker, version in client.run(_by_value(), None, on_error="return").items():
        if not isinstance(version, OSError):  # one that has just died will be given no work
            _require_ours(version, f"the worker {worker}")
    return max(1, int(sum(client.nthreads().values())))


def _require_ours(version: object, who: str) -> None:
    if version != __version__:
        has = f"version {version}" if isinstance(version, str) else "no usable installation"
        raise WorkbenchError(f"{who} has {has} of sudoku-workbench; install version {__version__} on it")


def _by_value() -> Callable[[bytes | None], Any]:
    """Return the task as a local function. Dask sends that as code, so it runs where we are not installed."""
    ours = __version__

    def task(payload: bytes | None) -> Any:
        import importlib
        import pickle

        try:
            version = getattr(importlib.import_module("workbench"), "__version__", None)
        except ImportError:
            return None
        if payload is None or version != ours:
            return version
        return pickle.dumps(pickle.loads(payload)())

    return task


class _Envoy:
    """An envoy has the cluster do one thread's work."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._is_aborted = client, address, False

    def run(self, task: Callable[[], Any]) -> Any:
        try:
            answer = self._await(self._client.submit(_by_value(), pickle.dumps(task), pure=False))
        except WorkbenchError:
            raise
        except Exception as error:
            is_lost = isinstance(error, CancelledError) or self._client.status != "running"
            cause = "the connection to its scheduler was lost" if is_lost else str(error) or repr(error)
            raise WorkbenchError(f"the cluster at {self._address} failed: {cause}") from error
        if not isinstance(answer, bytes):
            _require_ours(answer, "a worker that joined the cluster")
        return pickle.loads(answer)

    def abort(self) -> None:
        self._is_aborted = True

    def _await(self, future: Any) -> Any:
        # A timeout in the middle of a fetch would break the client's later ones, so wait first.
        staffed, done = time.monotonic(), threading.Event()
        future.add_done_callback(lambda _: done.set())
        while not self._is_aborted:
            try:
                if done.wait(_WAKE_SECONDS) or future.done():
                    return future.result(DESERTED_SECONDS)
            except TimeoutError:
                if future.status == "error":
                    raise future.exception() from None
            if self._client.status != "running":
                break
            if time.monotonic() - staffed > DESERTED_SECONDS / 4 and self._client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > DESERTED_SECONDS:
                raise WorkbenchError(f"the cluster at {self._address} has lost all its workers")
        raise CancelledError
