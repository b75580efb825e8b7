"""Grades from 1 to 10: one ramp for readers, where the levels overlap.

A standard puzzle in which every step fills a cell is graded by the minutes that a person takes, and
a harder one by its ER. Any other puzzle is graded by the hardest technique that the classic ladder uses.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategies import Level, Position
from strategies.catalogue import BUILT_IN
from strategies.ladder import CLASSIC, hardest_of

from ...batch.table import MISSING, Numbers
from ...formats import Batch
from ...support.errors import WorkbenchError
from ...support.phrasing import range_in
from .human import DECIMALS, HumanModel

Grades = int | str | Iterable[int | str] | None

GRADES = range(1, 11)
MINUTES_FROM = (0, 3.5, 5, 6.5, 8.5)  # grades 1 to 5
ER_FROM = (24, 32, 45, 65, 75)  # grades 6 to 10, in tenths

# For variants:
MOST_EMPTY_CELLS = {1: 44, 2: 50, 3: 57}  # as in the standard puzzles of those grades
GRADE_OF_PAIRS = 5
LEVEL_AT = dict.fromkeys(GRADES, Level.BEGINNER) | {6: Level.ADVANCED, 7: Level.EXPERT}
LEVEL_AT |= dict.fromkeys((8, 9, 10), Level.HARDCORE)


def grades_named(names: Grades) -> frozenset[int]:
    """Read grades from numbers, or from text such as `3`, `2-4` or `1,3`.

    >>> sorted(grades_named("1, 8-10"))
    [1, 8, 9, 10]
    """
    items = [names] if isinstance(names, int | np.integer | str) else names or ()
    grades: set[int] = set()
    for word in (word for item in items for word in str(item).split(",")):
        if not (ends := range_in(word)) or not 1 <= ends[0] <= ends[1] <= 10:
            raise WorkbenchError(f"a grade is a number from 1 to 10, or a range such as 3-5, not {word!r}")
        grades.update(range(ends[0], ends[1] + 1))
    return frozenset(grades)


def grades_at(er: int) -> range:
    """Return the grades that a standard puzzle with some rating may have."""
    if er < ER_FROM[0]:
        return GRADES[: len(MINUTES_FROM)]
    grade = len(MINUTES_FROM) + sum(er >= least for least in ER_FROM)
    return range(grade, grade + 1)


def standard_grades(batch: Batch, er: NDArray[Any], model: HumanModel) -> Numbers:
    """Grade a batch's puzzles, given their ER in tenths. Where that is missing, so is the grade."""
    is_timed = (er > 0) & (er < ER_FROM[0])
    by_time = np.digitize(model.minutes(batch, is_timed).codes / 10**DECIMALS, MINUTES_FROM)
    by_rating = len(MINUTES_FROM) + np.digitize(er, ER_FROM)
    return Numbers(np.select([is_timed, er > 0], [by_time, by_rating], MISSING))


def variant_grade(start: Position, used: Mapping[str, int], *, solved: bool = True) -> int:
    """Grade a variant by how often the classic ladder uses each technique on it."""
    hardest = BUILT_IN.get(hardest_of(used, CLASSIC.on(start.rules).techniques))
    if not solved or hardest is None or hardest.family == "trial":
        return 10
    hardcore = [each for each in CLASSIC.with_extras.techniques if each.level is Level.HARDCORE]
    if hardest.family == "chain" and sum(used.get(t.id, 0) for t in hardcore if t.family == "chain") > 1:
        return 9
    if hardest.level is not Level.BEGINNER:
        return min(g for g in GRADES if LEVEL_AT[g] is hardest.level)
    if hardest.family == "subset":
        return GRADE_OF_PAIRS
    takes_thought = hardest.family != "single" and hardest.id != "no-repeat"
    return grade_of_singles(start.digits.count(0), takes_thought)


def grade_of_singles(empty_cells: int, takes_thought: bool) -> int:
    """Grade a variant that needs no subsets. Having to work out a clue, such as a cage, adds one."""
    grade = 1 + sum(empty_cells > most for most in MOST_EMPTY_CELLS.values())
    return min(grade + takes_thought, GRADE_OF_PAIRS - 1)
