"""What to rate with, and which puzzles to keep."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from strategies import LADDERS, TECHNIQUES, Ladder, Level

from ..engines.engine import check_time_limit
from ..errors import WorkbenchError

COLUMNS = "source line puzzle status clues level er ep ed er_technique hardest steps solved message".split()
HUMAN_COLUMNS = ("minutes", "minutes_validated")
CROSS_CHECK_COLUMNS = ("cpsat", "agree")

E = TypeVar("E", bound=StrEnum)
Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Filter:
    """Conditions that a puzzle must all meet. Rows that are not `ok` are always kept."""

    levels: frozenset[Level] = frozenset(Level)
    min_er: float | None = None
    max_er: float | None = None
    techniques: tuple[str, ...] = ()  # each is used by the ladder
    pearl: bool = False  # no step is harder than those up to the first placement
    diamond: bool = False  # no step is harder than the first


@dataclass(frozen=True)
class RatingRequest:
    ladder: Ladder = LADDERS["classic"]
    time_limit: float | None = 60  # seconds a puzzle
    keep: Filter = field(default_factory=Filter)
    human: bool = False

    def __post_init__(self) -> None:
        keep = self.keep
        check_time_limit(self.time_limit)
        if not 0 <= (keep.min_er or 0) <= (99 if keep.max_er is None else keep.max_er) <= 99:
            raise WorkbenchError("no rating lies between that lowest and that highest ER")
        for name in keep.techniques:
            if name not in self.ladder.ids:
                others = [other for other in LADDERS.values() if other.name != self.ladder.name]
                tries = " or ".join(f"--ladder {other.name}" for other in others if name in other.ids)
                advice = f"try {tries}" if tries else "see wb techniques"
                raise WorkbenchError(f"the ladder {self.ladder.name} has no technique {name!r}; {advice}")
        if clashing := {*COLUMNS, *self.human_columns} & set(self.ladder.ids):
            raise WorkbenchError(f"a technique cannot be called {min(clashing)}, as a column is")

    @property
    def columns(self) -> list[str]:
        return [*COLUMNS, *self.ladder.ids, *self.human_columns]

    @property
    def human_columns(self) -> tuple[str, ...]:
        return HUMAN_COLUMNS if self.human else ()

    @property
    def reserved_names(self) -> set[str]:
        """Those that could be taken for a result, whatever the options were."""
        return {*self.columns, *HUMAN_COLUMNS, *CROSS_CHECK_COLUMNS, *TECHNIQUES, "techniques"}


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def member_named(kind: type[E], noun: str, name: str) -> E:
    try:
        return kind(name)
    except ValueError:
        raise WorkbenchError(f"no {noun} {name!r}: use {', '.join(kind)}") from None


def levels_named(names: Names) -> frozenset[Level]:
    """Every level, if there are no names."""
    return frozenset(member_named(Level, "level", name) for name in listed(names)) or frozenset(Level)
