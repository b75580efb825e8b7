"""What to rate with, and which puzzles to keep."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from numbers import Integral
from typing import TypeVar

from strategies import LADDERS, Ladder, Level
from strategies.catalogue import TECHNIQUES
from strategies.measures import MEASURES, Measure
from strategies.sieve import UNLIMITED, Bounds

from ...engines.engine import DEFAULT_TIME_LIMIT, check_time_limit
from ...support.errors import WorkbenchError
from ...support.phrasing import split_commas

COLUMNS = "source line puzzle status clues level er ep ed er_technique hardest steps solved message".split()
GRADE_COLUMNS = ("grade", "difficulty", "break_in")
SCALE_COLUMNS = ("er", "ep", "ed")
HUMAN_COLUMNS = ("minutes", "minutes_validated")
MEASURE_COLUMNS = tuple(measure.column for measure in MEASURES.values())
CROSS_CHECK_COLUMNS = ("cpsat", "agree")

# The techniques that the first release for variants did not have.
_LATER = """
    digit-classes whole-clue same-digit counting set-equivalence clue-pair clue-trio dead-end case-split
    wide-rule
    """.split()

E = TypeVar("E", bound=StrEnum)
Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Filter:
    """A puzzle must meet all of these conditions. Rows that are not `ok` are always kept."""

    levels: frozenset[Level] = frozenset(Level)
    min_er: float | None = None
    max_er: float | None = None
    techniques: tuple[str, ...] = ()  # each is used by the ladder
    pearl: bool = False  # no step is harder than those up to the first placement
    diamond: bool = False  # no step is harder than the first
    bounds: tuple[Bounds, ...] = ()  # on measures

    @property
    def least_er(self) -> int:
        """Give it in tenths, as kernels and tables have ratings."""
        return math.ceil(round((self.min_er or 0) * 10, 6))

    @property
    def most_er(self) -> int:
        return UNLIMITED if self.max_er is None else math.floor(round(self.max_er * 10, 6))

    @property
    def needs_er(self) -> bool:
        return self.min_er is not None or self.max_er is not None or self.pearl or self.diamond


@dataclass(frozen=True)
class RatingRequest:
    ladder: Ladder = LADDERS["classic"]
    time_limit: float | None = DEFAULT_TIME_LIMIT
    keep: Filter = field(default_factory=Filter)
    human: bool = False
    measures: tuple[Measure, ...] = ()
    er: bool = True
    grade: bool = False
    canonical: bool = False
    verify: bool = False
    cross_check: bool = False
    lacking: frozenset[str] = frozenset()  # the columns that an earlier release's draft does not have

    def __post_init__(self) -> None:
        keep = self.keep
        check_time_limit(self.time_limit)
        if not 0 <= (keep.min_er or 0) <= (99 if keep.max_er is None else keep.max_er) <= 99:
            raise WorkbenchError("no rating lies between that lowest and that highest ER")
        if not self.er and (keep.needs_er or self.human or self.grade):
            option = "--human" if self.human else "--grade" if self.grade else "that filter"
            raise WorkbenchError(f"{option} needs ER; leave out --no-er")
        require_techniques(keep.techniques, self.counted, self.ladder)
        if clashing := {*COLUMNS, *self.optional_columns} & set(self.ladder.ids):
            raise WorkbenchError(f"a technique cannot be called {min(clashing)}, as a column is")

    @property
    def columns(self) -> list[str]:
        return [*COLUMNS, *self.counted, *self.optional_columns, *self.cross_check_columns]

    @property
    def counted(self) -> tuple[str, ...]:
        """Return the techniques that have a column."""
        return tuple(id_ for id_ in counted_by(self.ladder) if id_ not in self.lacking)

    @property
    def optional_columns(self) -> list[str]:
        graded = [name for name in GRADE_COLUMNS if self.grade and name not in self.lacking]
        return [*graded, *(HUMAN_COLUMNS if self.human else ()), *self.measure_columns]

    @property
    def measure_columns(self) -> list[str]:
        """Return the columns of the measures that are asked for or filtered by, in their usual order."""
        wanted = {*self.measures, *(bounds.measure for bounds in self.keep.bounds)}
        return [measure.column for measure in MEASURES.values() if measure in wanted]

    @property
    def cross_check_columns(self) -> tuple[str, ...]:
        return CROSS_CHECK_COLUMNS if self.cross_check else ()

    @property
    def reserved(self) -> set[str]:
        """Return the names that could be taken for a result, whatever the options were."""
        return {*self.columns, *HUMAN_COLUMNS, *CROSS_CHECK_COLUMNS, *TECHNIQUES, "techniques"}


def require_techniques(names: Iterable[str], known: Collection[str], ladder: Ladder) -> None:
    """Raise `WorkbenchError` for a name that is not known, and tell which other ladders have it."""
    for name in (name for name in names if name not in known):
        others = [other for other in LADDERS.values() if other.name != ladder.name]
        tries = " or ".join(f"--ladder {other.name}" for other in others if name in other.ids)
        advice = f"try {tries}" if tries else "see wb techniques"
        if not tries and name in counted_by(ladder):
            advice = "only variants use it"
        raise WorkbenchError(f"the ladder {ladder.name} has no technique {name!r}; {advice}")


def counted_by(ladder: Ladder) -> tuple[str, ...]:
    """Return the ladder's ids, and then those that join it for variants."""
    return (*ladder.ids, *(extra.id for extra in ladder.extras))


def is_counted_by(columns: tuple[str, ...], ladder: Ladder) -> bool:
    """Tell whether some columns are a ladder's, in this release or in one with fewer techniques."""
    every = counted_by(ladder)
    return columns in (every, tuple(id_ for id_ in every if id_ in ladder.ids or id_ not in _LATER))


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def member_named(kind: type[E], noun: str, name: str) -> E:
    try:
        return kind(name)
    except ValueError:
        raise WorkbenchError(f"no {noun} {name!r}: use {', '.join(kind)}") from None


def measures_named(names: Names) -> tuple[Measure, ...]:
    """Find measures by id or by column, in any case. `all` names them all."""
    words = [word.lower() for word in split_commas(names)]
    if unknown := [word for word in words if word not in ("all", *MEASURES, *MEASURE_COLUMNS)]:
        raise WorkbenchError(f"no measure {unknown[0]!r}: use {', '.join(MEASURES)} or all")
    return tuple(each for each in MEASURES.values() if {"all", each.id, each.column}.intersection(words))


def bounds_of(at_least: Mapping[str, int] | None, at_most: Mapping[str, int] | None) -> tuple[Bounds, ...]:
    lowest, highest = _limits_in(at_least, "at_least"), _limits_in(at_most, "at_most")
    bounds = tuple(
        Bounds(measure, lowest.get(measure, 0), highest.get(measure, Bounds(measure).most))
        for measure in MEASURES.values()
        if measure in lowest or measure in highest
    )
    for measure, least, most in bounds:
        if least > most:
            raise WorkbenchError(f"no value of {measure.id} is at least {least} and at most {most}")
    return bounds


def _limits_in(limits: Mapping[str, int] | None, option: str) -> dict[Measure, int]:
    if not isinstance(limits, Mapping | None):
        raise WorkbenchError(f'{option} maps measures to numbers, as in {{"b": 7}}, not {limits!r}')
    found: dict[Measure, int] = {}
    for name, limit in (limits or {}).items():
        if not isinstance(limit, Integral) or int(limit) < 0:
            raise WorkbenchError(f"a bound on {name} is a whole number from 0 up, not {limit!r}")
        found |= dict.fromkeys(measures_named(name), int(limit))
    return found


def levels_named(names: Names) -> frozenset[Level]:
    """Return the levels with some names, or every level if there are none."""
    return frozenset(member_named(Level, "level", n.lower()) for n in split_commas(names)) or frozenset(Level)
