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


_TECHNIQUES_AT = {
    Level.BEGINNER: """
        naked-single hidden-single naked-pair no-repeat thermometer-bounds cage-combination arrow-bounds
        sum-bounds simple-clue
        """.split(),
    Level.ADVANCED: """
        direct-pointing direct-claiming direct-hidden-pair pointing claiming hidden-pair naked-triple
        innies-outies required-digit clue-filling
        """.split(),
    Level.EXPERT: """
        direct-hidden-triple hidden-triple naked-quad hidden-quad x-wing swordfish jellyfish
        unique-rectangle-1 unique-rectangle-2 shared-peer leftovers wide-innies-outies naked-set hidden-set
        large-fish
        """.split(),
}


def level_for(id_: str) -> Level:
    """Return the level of a built-in technique."""
    return next((level for level, ids in _TECHNIQUES_AT.items() if id_ in ids), Level.HARDCORE)
