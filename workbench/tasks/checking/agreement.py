"""Judging what engines have found. A solution can be verified; "there are no more" can only be refuted."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...batch.kit import Kit
from ...batch.table import Row, Table
from ...engines.engine import Enumeration, Limits
from ...engines.verdicts import (
    Verdict,
    disagreement,
    fault_among,
    fault_of_missing,
    fault_of_relations,
    is_grid,
    out_of_time,
    solves,
    verdict_on,
)
from ...puzzles.puzzle import Puzzle, Status

UNKNOWN = "unknown"
SEVERAL = 2  # where counting stops
SECOND_ENGINE = "cpsat"  # it cross-checks work that has counted already, such as rating

CLAIMS = {0: "no solution", 1: "one solution", SEVERAL: "several solutions", None: UNKNOWN}


class Comparison(NamedTuple):
    verdict: Verdict
    solutions: tuple[str, ...]  # those that passed the rules
    faults: tuple[str, ...]  # how engines went wrong; none if they agree


def compared(puzzle: Puzzle, enumeration: Mapping[str, Enumeration]) -> Comparison:
    """Return the status that the evidence supports. It is `timeout` as soon as one engine does not know.

    Many a variant is beyond some engine. There, two engines that agree will do, or two solutions.
    """
    offered = dict.fromkeys(grid for each in enumeration.values() for grid in each.solutions)
    refusal = max(each.refusal for each in enumeration.values())
    if cause := refusal or fault_of_relations(puzzle, (grid for grid in offered if is_grid(grid, puzzle))):
        return Comparison(Verdict(Status.UNSUPPORTED, cause), (), ())
    valid = tuple(grid for grid in offered if solves(grid, puzzle))
    faults = {name: fault for name, each in enumeration.items() if (fault := _fault(each, puzzle, valid))}
    undecided = [name for name, each in enumeration.items() if each.timed_out and not each.fault]
    decided = [name for name, each in enumeration.items() if each.count is not None]
    is_proven = len(valid) >= SEVERAL or any(name not in faults for name in enumeration)
    is_confirmed = not puzzle.is_standard and max(len(valid), len(decided)) >= 2

    if all(each.fault for each in enumeration.values()):
        verdict = Verdict(Status.UNSUPPORTED)
    elif (undecided and not is_confirmed) or not is_proven:
        claims = (f"{name}: {CLAIMS.get(each.count, each.count)}" for name, each in enumeration.items())
        verdict = out_of_time(puzzle, f"({', '.join(claims)})")
    else:
        verdict = verdict_on(puzzle, min(len(valid), SEVERAL), next(iter(valid), ""))
    named = tuple(f"{name} {fault}" for name, fault in faults.items())
    return Comparison(replace(verdict, message=disagreement(*named)) if named else verdict, valid, named)


def _fault(enumeration: Enumeration, puzzle: Puzzle, valid: tuple[str, ...]) -> str:
    if fault := enumeration.fault or fault_among(enumeration.solutions, puzzle):
        return fault
    if len(enumeration.solutions) != enumeration.found:
        return f"counted {enumeration.found} and showed {len(enumeration.solutions)}"
    return fault_of_missing(enumeration, valid)


def cross_checked(table: Table, kit: Kit, time_limit: float | None) -> Table:
    """Add CP-SAT's count, and `agree`, to rows that have a count. A disagreement replaces the message."""
    opinions = {
        index: _opinion(row, puzzle, kit, time_limit)
        for index, (row, puzzle) in enumerate(zip(table.records(), table.puzzles(), strict=True))
        if puzzle and row["status"] != Status.UNSUPPORTED
    }
    return table.overlaid(opinions)


def _opinion(row: Row, puzzle: Puzzle, kit: Kit, time_limit: float | None) -> Row:
    claimed = row["solutions"]
    enumeration = kit.engine(SECOND_ENGINE).search(puzzle, Limits(SEVERAL, time_limit))
    faults = list(compared(puzzle, {SECOND_ENGINE: enumeration}).faults)
    if claimed is not None and (enumeration.found > claimed or enumeration.count not in (None, claimed)):
        found = CLAIMS[min(enumeration.found, SEVERAL)]
        faults.append(f"backtracking found {CLAIMS[claimed]}, and {SECOND_ENGINE} found {found}")
    count = UNKNOWN if enumeration.timed_out else enumeration.count
    message = disagreement(*faults) if faults else row["message"]
    return {SECOND_ENGINE: count, "agree": None if count is None else not faults, "message": message}
