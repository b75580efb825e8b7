"""Tools of which each thread needs its own, because a kernel writes to their memory."""

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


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
