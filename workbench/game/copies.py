"""What can be copied out of a game, as text."""

from collections.abc import Iterator

from ..explaining import solution_path
from ..explaining.mistakes import ImproperPuzzleError
from ..explaining.transcripts import as_text
from ..puzzles.puzzle import Puzzle
from .events import Hinted
from .refusals import RefusalError
from .replay import Reviewer
from .state import State

SUBJECTS = ("position", "givens", "path", "moves")


def copy_of(subject: str, state: State, reviewer: Reviewer) -> str:
    """A path, or the verdicts on the moves, may take long to work out."""
    return "\n".join(_lines(subject, state, reviewer)) + "\n"


def _lines(subject: str, state: State, reviewer: Reviewer) -> Iterator[str]:
    game, ladder, words = reviewer.game, reviewer.ladder, reviewer.words
    if subject in ("position", "givens"):
        yield str(Puzzle.from_position(state.position) if subject == "position" else state.puzzle)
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
    yield str(game.puzzle)
    for number, (index, event) in enumerate(game.moves, 1):
        verdict = "" if isinstance(event, Hinted) else f"  [{reviewer.review(index).verdict}]"
        depth = min(len(each.trials) for each in game.states[index : index + 2])
        yield f"{number}. {'  ' * depth}{words.event(event)}{verdict}"
