"""What a command is answered with. Nothing here knows how it will look."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from strategies import Candidate
from strategies.proofs.marks import Marks

from .commands import Verb

T = TypeVar("T")


class Tone(StrEnum):
    NEUTRAL = "neutral"
    GOOD = "good"
    BAD = "bad"


class Offer(NamedTuple):
    """This is a command to suggest next. The label names a message under `play.offer`."""

    verb: Verb
    label: str


LEAVE = Offer(Verb.LEAVE, "leave")


@dataclass(frozen=True)
class Reply:
    text: str = ""
    heading: str = ""
    tone: Tone = Tone.NEUTRAL
    offers: tuple[Offer, ...] = ()
    marks: Marks = field(default_factory=Marks)
    wrong: frozenset[Candidate] = frozenset()  # mistakes to point out
    solution: tuple[int, ...] | None = None  # to show in place of the position
    needs_candidates: bool = False  # even if the player has hidden them
    new_board: bool = False  # the board is worth printing again
    aside: bool = False  # the reply before it still stands
    spoken: bool = False
    to_copy: str = ""  # text that found no system clipboard

    @property
    def whole_text(self) -> str:
        return f"{self.heading}\n{self.text}"


@dataclass(frozen=True)
class Pending:
    """This is work that may take long. `finish` gets its result, on the thread that gave the command."""

    future: Future[Any]
    finish: Callable[[Any], "Reply | Pending"]
    note: str = "thinking"  # a message under `play.wait`
    aside: bool = False  # later commands do not cancel it

    def is_done_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)


Response = Reply | Pending


def in_background(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's, this thread is not waited for when the player quits."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="play", daemon=True).start()
    return future
