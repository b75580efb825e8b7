"""The time that a game has taken."""

import time
from collections.abc import Callable

from .saves import SavedGame


class Timer:
    """Adds the time that passes to whichever game it was last told is being played."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._since = now, now()
        self._record: SavedGame | None = None

    def run_for(self, record: SavedGame | None) -> None:
        moment = self._now()
        if self._record:
            self._record.seconds = round(self._record.seconds + moment - self._since, 3)
        self._record, self._since = record, moment
