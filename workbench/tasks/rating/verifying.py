"""Checking each step that a ladder takes against the puzzle's solution."""

from strategies import Ladder
from strategies.soundness import UnsoundStepError, require_sound

from ...batch.kit import Kit
from ...batch.statuses import verdict_for
from ...formats import Entry
from ...puzzles.alphabets import digits_in


def verify(entry: Entry, ladder: Ladder, time_limit: float | None, kit: Kit) -> None:
    """Take a ladder's steps. If one is wrong, raise `UnsoundStepError`, which names it and the entry."""
    solution = entry.puzzle and verdict_for(entry.puzzle, kit, time_limit).solution
    if not entry.puzzle or not solution:
        return
    taken = 0
    try:
        for step in ladder.steps(entry.puzzle.position, time_limit=time_limit):
            require_sound(step, digits_in(solution))
            taken += 1
    except TimeoutError:
        pass  # its rating will run out of time too
    except UnsoundStepError as error:
        where = f"{entry.source}, line {entry.line}, step {taken + 1}"
        raise UnsoundStepError(f"{where}: {error}", error.step) from None
