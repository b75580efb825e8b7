"""A second opinion from CP-SAT on work that has counted solutions already, such as rating."""

from ...batch.kit import Kit
from ...batch.table import Row, Table
from ...engines.engine import Limits
from ...engines.verdicts import disagreement
from ...puzzles.puzzle import Puzzle, Status
from .agreement import CLAIMS, SEVERAL, UNKNOWN, compared

ENGINE = "cpsat"


def cross_checked(table: Table, kit: Kit, time_limit: float | None) -> Table:
    """Fill in `cpsat` and `agree`. A disagreement also replaces the message."""
    opinions = {
        index: _opinion(row, puzzle, kit, time_limit)
        for index, (row, puzzle) in enumerate(zip(table.records(), table.puzzles(), strict=True))
        if puzzle and row["status"] != Status.UNSUPPORTED
    }
    return table.overlaid(opinions)


def _opinion(row: Row, puzzle: Puzzle, kit: Kit, time_limit: float | None) -> Row:
    claimed, enumeration = row["solutions"], kit.engine(ENGINE).search(puzzle, Limits(SEVERAL, time_limit))
    faults = list(compared(puzzle, {ENGINE: enumeration}).faults)
    if claimed is not None and (enumeration.found > claimed or enumeration.count not in (None, claimed)):
        found = CLAIMS[min(enumeration.found, SEVERAL)]
        faults.append(f"backtracking found {CLAIMS[claimed]}, and {ENGINE} found {found}")
    count = UNKNOWN if enumeration.timed_out else enumeration.count
    message = disagreement(*faults) if faults else row["message"]
    return {ENGINE: count, "agree": None if count is None else not faults, "message": message}
