"""What kernels need of threads: memory of their own, and a way to be stopped by Ctrl-C."""

import contextlib
import functools
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

T = TypeVar("T")

WAKE_SECONDS = 0.1  # an endless wait ignores Ctrl-C on Windows


def per_thread(make: Callable[[], T]) -> Callable[[], T]:
    """Return a function that gives the calling thread's own value, which is made on its first call.

    >>> notes = per_thread(list)
    >>> notes() is notes()
    True
    """
    local = threading.local()

    def own() -> T:
        if not hasattr(local, "value"):
            local.value = make()
        value: T = local.value
        return value

    return own


def interruptibly(work: Callable[[], T], abort: Callable[[], None]) -> T:
    """Do work that may be long. The main thread hands it to another, so as to hear Ctrl-C and `abort` it."""
    main = threading.main_thread()
    if threading.current_thread() is not main or not main.is_alive():
        return work()  # no signal comes here, or Python is exiting and starts no more threads
    future = _helper(os.getpid()).submit(work)
    try:
        return awaited(future)
    finally:
        if not future.done():
            _helper.cache_clear()  # a user's code may hold it up for good
        while not future.done():  # a search that is just starting resets its clock
            abort()
            _wait(future, 0.005)


def awaited(future: "Future[T]") -> T:
    while not future.done():
        _wait(future, WAKE_SECONDS)
    return future.result()


def _wait(future: "Future[T]", seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        future.exception(seconds)


@functools.cache
def _helper(process: int) -> "ThreadPoolExecutor":
    """Starting a thread takes longer than most puzzles do, so it is kept. A forked process needs its own."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1, "helper")
