"""Why something cannot be read, as a value that can be worded in either language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from . import Wording

T = TypeVar("T")


@dataclass(frozen=True, init=False)
class Unreadable:
    """A reader returns one in place of a puzzle, or raises it inside a `ValueError`.

    >>> cause = Unreadable("cells", count=80, wanted=81)
    >>> print(cause, "/", cause.words(Wording("zh")))
    80 cells instead of 81 / 有 80 格，应为 81 格
    """

    key: str  # of its message, under `unreadable` in `language/messages`
    values: dict[str, Any]

    def __init__(self, key: str, /, **values: Any) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", values)

    def __str__(self) -> str:
        return self.words(Wording("en"))

    def words(self, wording: Wording) -> str:
        values = {
            name: each.words(wording) if isinstance(each, Unreadable) else each
            for name, each in self.values.items()
        }
        return wording.say(f"unreadable.{self.key}", **values)


def cause_in(error: Exception) -> Unreadable:
    """Return the cause that an error carries. Another's own words stay as they are."""
    cause = error.args[0] if error.args else None
    return cause if isinstance(cause, Unreadable) else Unreadable("other", cause=str(error))


def refusal(key: str, /, **values: Any) -> ValueError:
    return ValueError(Unreadable(key, **values))


def attempted(read: Callable[..., T], *arguments: Any) -> T | Unreadable:
    """Return what a reader gives, or else the cause for which it refuses."""
    try:
        return read(*arguments)
    except ValueError as error:
        return cause_in(error)
    except RecursionError:
        return Unreadable("nested")


class UnreadableError(Exception):
    """The rest of a source cannot be read."""

    def __init__(self, cause: Unreadable, line: int = 0) -> None:
        super().__init__(cause)
        self.cause, self.line = cause, line
