"""Checking each step that a ladder takes against the puzzle's solution."""

import contextlib
from collections.abc import Iterable, Iterator

from strategies import Ladder, Rules, Step

from ..errors import UnmetRequestError
from ..formats import Batch, Entry
from ..puzzle import Puzzle, digits_of
from ..solving import solve

ROWS_AT_A_TIME = 64  # this is slow work, and results should flow meanwhile


class CounterexampleError(UnmetRequestError):
    """A step contradicts the solution. The message ends with the position where it was taken."""


def verified(batches: Iterable[Batch], ladder: Ladder, time_limit: float | None) -> Iterator[Batch]:
    """Pass batches on once their proper puzzles are verified. Raises `CounterexampleError`."""
    for batch in batches:
        for start in range(0, len(batch), ROWS_AT_A_TIME):
            part = batch.part(start, start + ROWS_AT_A_TIME)
            for entry in part:
                if entry.puzzle and (solution := solve(entry.puzzle, time_limit=time_limit).solution):
                    with contextlib.suppress(TimeoutError):  # its rating will run out of time too
                        _verify(entry, entry.puzzle, solution, ladder, time_limit)
            yield part


def _verify(entry: Entry, puzzle: Puzzle, solution: str, ladder: Ladder, time_limit: float | None) -> None:
    digits = digits_of(puzzle, solution)
    for number, step in enumerate(ladder.steps(puzzle.position, time_limit=time_limit), 1):
        if fault := _fault_in(step, digits, puzzle.rules):
            assert step.position
            cause = f"{entry.source}, line {entry.line}, step {number}: {step.technique} {fault}"
            where = (
                f"The position before that step, which wb hint reads:\n{Puzzle.from_position(step.position)}"
            )
            raise CounterexampleError(f"{cause}. {where}")


def _fault_in(step: Step, solution: tuple[int, ...], rules: Rules) -> str | None:
    for cell, digit in step.placements:
        if solution[cell] != digit:
            return f"places {digit} in {rules.cell_name(cell)}, where the solution has {solution[cell]}"
    for cell, digit in step.eliminations:
        if solution[cell] == digit:
            return f"removes {digit} from {rules.cell_name(cell)}, where the solution has it"
    return None
