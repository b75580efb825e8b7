"""Work that outlasts a request. The page keeps asking for it, until it is done or no longer wanted."""

import concurrent.futures
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from strategies.ladder import is_compiling

from ..game.replies import in_background

Answer = dict[str, Any]  # as JSON

PATIENCE_SECONDS = 0.1  # how long a request waits for a job, and so holds up the next
FORSAKEN_SECONDS = 10  # after the last request for a job. Ending sooner would often lose a path for nothing
IDLE_SECONDS = 600
SENDING_SECONDS = 0.25  # for an answer to leave. A lost one is asked for again, and its move made twice


@dataclass
class Job:
    """`finish` runs when the future is done, on the thread that answers."""

    future: Future[Any]
    finish: Callable[[], "Answer | Job"]
    seconds: float = 0  # that it has run, without compiling
    asked_at: float = field(default_factory=time.monotonic)

    @classmethod
    def of(cls, work: Callable[[], Answer]) -> "Job":
        future = in_background(work)
        return cls(future, future.result)


class Jobs:
    """A thread cannot be stopped, so the process ends once it runs only what nobody waits for.

    It also ends after a long silence. Whoever holds `busy` keeps it alive.
    """

    def __init__(self, time_limit: float) -> None:
        self.busy = threading.Lock()
        self._time_limit, self._asked_at = time_limit or float("inf"), float("inf")
        self._jobs: dict[str, Job] = {}
        threading.Thread(target=self._watch, name="jobs", daemon=True).start()

    def answer(self, outcome: Answer | Job) -> Answer:
        """The answer if it comes soon, and else the name of a job to `wait` for."""
        self._asked_at = time.monotonic()
        while isinstance(outcome, Job):
            if not concurrent.futures.wait([outcome.future], PATIENCE_SECONDS).done:
                self._jobs[name := os.urandom(8).hex()] = outcome
                outcome.asked_at = time.monotonic()
                return {"job": name, "compiling": is_compiling()}
            outcome = outcome.finish()
        return outcome

    def wait(self, job: str) -> Job | None:
        """None if it has been given up. Raises `TimeoutError`."""
        if (found := self._jobs.get(job)) and found.seconds > self._time_limit and not found.future.done():
            self.stop(job)
            raise TimeoutError
        return self._jobs.pop(job, None)

    def stop(self, job: str) -> Answer:
        if job in self._jobs:
            self._jobs[job].asked_at = float("-inf")
        return {}

    def _watch(self) -> None:
        then = time.monotonic()
        while True:
            time.sleep(PATIENCE_SECONDS)
            with self.busy:
                now = time.monotonic()
                if not is_compiling():
                    self._review(now, now - then)
                then = now

    def _review(self, now: float, passed: float) -> None:
        for name, job in list(self._jobs.items()):
            job.seconds += passed
            if job.future.done() and now - job.asked_at > FORSAKEN_SECONDS:
                del self._jobs[name]
        silences = [now - job.asked_at for job in self._jobs.values()] or [0]
        is_forsaken = max(silences) > FORSAKEN_SECONDS and min(silences) > 1
        if now - self._asked_at > (SENDING_SECONDS if is_forsaken else IDLE_SECONDS):
            os._exit(0)
