"""The research measures of a standard puzzle. A `Sieve` takes them; docs/measures.md defines them."""

from dataclasses import dataclass

from .standard.measures.sample import BEYOND_DEPTH_ONE, TOO_LATE, UNDEFINED
from .standard.search import Finder

__all__ = [
    "BEYOND_DEPTH_ONE",
    "CHEAPEST_FIRST",
    "MEASURES",
    "RESISTANCE",
    "SPARE_CLUES",
    "TOO_LATE",
    "UNDEFINED",
    "Measure",
]


@dataclass(frozen=True)
class Measure:
    id: str
    column: str
    name: str
    finder: Finder
    lacking: str = ""  # why a puzzle may have none


def _measure(id_: str, name: str, module: str, lacking: str = "", column: str = "") -> Measure:
    return Measure(id_, column or id_, name, Finder(f"measures.{module}", f"measure_{id_}"), lacking)


MEASURES: dict[str, Measure] = {
    measure.id: measure
    for measure in (
        _measure("te", "T&E depth", "depth", column="te_depth"),
        _measure("b", "B", "lengths", "braids do not solve it, so it has no B"),
        _measure("w", "W", "lengths", "whips do not solve it, so it has no W"),
        _measure("bxb", "BxB", "lengths", "its T&E depth is over 2, so it has no BxB"),
        _measure("backdoor", "backdoor size", "backdoors"),
        _measure("automorphisms", "automorphisms", "automorphisms"),
        _measure("minimal", "minimality", "minimality", "minimality is for clues alone, not pencilmarks"),
    )
}
CHEAPEST_FIRST = [MEASURES[id_] for id_ in "automorphisms minimal backdoor te b w bxb".split()]

# These only steer a hunt.
RESISTANCE = _measure("resistance", "resistance", "depth")
SPARE_CLUES = _measure("spare_clues", "spare clues", "minimality")
