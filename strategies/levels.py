"""The four levels of difficulty."""

from enum import StrEnum


class Level(StrEnum):
    """A puzzle's level is the first whose techniques, with those of the levels before, solve it."""

    BEGINNER = "beginner"
    ADVANCED = "advanced"
    EXPERT = "expert"
    HARDCORE = "hardcore"

    @property
    def rank(self) -> int:
        """Count the levels that are easier."""
        return list(Level).index(self)
