"""Judging what engines have found. A solution can be verified; "there are no more" can only be refuted."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..batch.verdicts import verdict
from ..engines.engine import Enumeration
from ..puzzle import Puzzle, Status

UNKNOWN = "unknown"
SEVERAL = 2  # where counting stops

CLAIMS = {0: "no solution", 1: "one solution", SEVERAL: "several solutions", None: UNKNOWN}


@dataclass(frozen=True)
class Judgement:
    status: Status
    message: str
    solutions: tuple[str, ...]  # those that passed the rules
    faults: tuple[str, ...]  # how engines went wrong; none if they agree


def solves(grid: str, puzzle: Puzzle) -> bool:
    """The rules, written out again so that they share nothing with any engine."""
    if len(grid) != 81:
        return False
    rows = [grid[first : first + 9] for first in range(0, 81, 9)]
    columns = [grid[first::9] for first in range(9)]
    boxes = ["".join(row[x : x + 3] for row in rows[y : y + 3]) for y in (0, 3, 6) for x in (0, 3, 6)]
    return all(set(house) == set("123456789") for house in rows + columns + boxes) and all(
        given == digit or (given == "." and (not puzzle.marks or digit in puzzle.marks[9 * at : 9 * at + 9]))
        for at, (given, digit) in enumerate(zip(puzzle.givens, grid, strict=True))
    )


def judge(puzzle: Puzzle, enumeration: Mapping[str, Enumeration]) -> Judgement:
    """The status that the evidence supports. It is `timeout` as soon as one engine does not know."""
    offered = dict.fromkeys(grid for each in enumeration.values() for grid in each.solutions)
    valid = tuple(grid for grid in offered if solves(grid, puzzle))
    faults = {name: fault for name, each in enumeration.items() if (fault := _fault(each, valid))}
    undecided = [name for name, each in enumeration.items() if each.timed_out]
    is_proven = len(valid) >= SEVERAL or any(name not in faults for name in enumeration)

    if undecided or not is_proven:
        claims = (f"{name}: {CLAIMS.get(each.count, each.count)}" for name, each in enumeration.items())
        status, message = Status.TIMEOUT, f"time ran out ({', '.join(claims)})"
    else:
        status, message = verdict(puzzle, min(len(valid), SEVERAL))
    named = tuple(f"{name} {fault}" for name, fault in faults.items())
    return Judgement(status, disagreement(*named) if named else message, valid, named)


def disagreement(*faults: str) -> str:
    return f"ENGINES DISAGREE: {'; '.join(faults)}"


def _fault(enumeration: Enumeration, valid: tuple[str, ...]) -> str | None:
    if broken := [grid for grid in enumeration.solutions if grid not in valid]:
        return f"gave {broken[0]}, which does not solve the puzzle"
    if (different := len(set(enumeration.solutions))) != enumeration.found:
        return f"counted {enumeration.found} and showed {different} different"
    missed = [grid for grid in valid if grid not in enumeration.solutions]
    if enumeration.count is not None and enumeration.count < SEVERAL and missed:
        return f"found {CLAIMS[enumeration.count]} and missed {missed[0]}"
    return None
