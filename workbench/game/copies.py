"""What can be copied out of a game, as text."""

from collections.abc import Iterator

from strategies import Position

from ..engines.verdicts import cause_of
from ..explaining import solution_path
from ..explaining.transcripts import as_text
from ..puzzles.puzzle import Puzzle, Status
from ..tasks.proper import ImproperPuzzleError
from .events import Hinted
from .refusals import RefusalError
from .replay import Reviewer
from .state import State

SUBJECTS = ("position", "givens", "path", "moves")


def copy_of(subject: str, state: State, reviewer: Reviewer) -> str:
    """A path, or the verdicts on the moves, may take long to work out."""
    return "\n".join(_lines(subject, state, reviewer)) + "\n"


def line_of(puzzle: Puzzle, position: Position | None = None) -> str:
    """Return a puzzle, or a position in it, as a line. A comment, which is read back, keeps unread rules."""
    line = str(Puzzle.from_position(position) if position else puzzle)
    return f"{line}  # {cause_of(Status.UNREAD_RULES, puzzle.caveat)}" if puzzle.caveat else line


def _lines(subject: str, state: State, reviewer: Reviewer) -> Iterator[str]:
    game, ladder, words = reviewer.game, reviewer.ladder, reviewer.words
    if subject in ("position", "givens"):
        yield line_of(state.puzzle, state.position if subject == "position" else None)
        return
    if subject == "path":
        try:
            path = solution_path(game.puzzle, ladder=ladder, time_limit=None)
        except ImproperPuzzleError as error:
            if not game.puzzle.caveat:
                raise
            raise RefusalError("unread-rules") from error
        yield as_text(path, words.wording)
        return
    yield line_of(game.puzzle)
    for number, (index, event) in enumerate(game.moves, 1):
        verdict = "" if isinstance(event, Hinted) else f"  [{reviewer.review(index).verdict}]"
        depth = min(len(each.trials) for each in game.states[index : index + 2])
        yield f"{number}. {'  ' * depth}{words.event(event)}{verdict}"
