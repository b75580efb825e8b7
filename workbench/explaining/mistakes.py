"""Where a player's position has left the way to the solution."""

from dataclasses import dataclass, field

from strategies import Candidate, Position, Rules
from strategies.rules import digits_in
from strategies.step import equations

from ..engines.engine import DEFAULT_TIME_LIMIT
from ..engines.verdicts import Verdict
from ..formats import PuzzleLike, as_position, as_puzzle
from ..language import Wording
from ..puzzles.puzzle import Puzzle, with_givens_placed
from ..support.errors import UnmetRequestError
from ..tasks.proper import ImproperPuzzleError, proper
from .drafts import true_candidates
from .phrases import candidates_in


@dataclass(frozen=True)
class Mistakes:
    """This says where a position has left the solution. It is false if there are none."""

    entries: tuple[Candidate, ...]  # filled in, and wrong
    removals: tuple[Candidate, ...]  # struck out, and right
    rules: Rules = field(kw_only=True, repr=False)

    def __bool__(self) -> bool:
        return bool(self.entries or self.removals)

    @property
    def record(self) -> dict[str, list[str]]:
        """Return them as `--format json` gives them."""
        rules = self.rules
        return {
            "entries": equations(self.entries, "=", rules),
            "removals": equations(self.removals, "<>", rules),
        }

    def text(self, wording: Wording) -> str:
        """Return a line for each kind of mistake."""
        kinds = {"mistakes.entries": self.entries, "mistakes.removals": self.removals}
        return "\n".join(
            wording.say(key, candidates=candidates_in(wrong, wording.on(self.rules)), count=len(wrong))
            for key, wrong in kinds.items()
            if wrong
        )


def start_of(
    puzzle: PuzzleLike, time_limit: float | None, *, partial: bool = False
) -> tuple[Position, Verdict]:
    """Return where reasoning starts, and the verdict. It starts at a player's progress, if there is any."""
    if isinstance(puzzle, Position):
        return puzzle, proper(Puzzle.from_position(puzzle), time_limit, partial=partial)
    found = proper(puzzle := as_puzzle(puzzle), time_limit, partial=partial)
    if not (progress := puzzle.about.progress):
        return puzzle.position, found
    if mistakes := _mistakes_in(_under_rules_of(puzzle, progress), puzzle, found):
        raise ImproperPuzzleError(mistakes.text(Wording()))
    if not found.solution:  # entries that each fit some solution may not fit one
        proper(Puzzle.from_position(progress), time_limit, partial=True)
    return progress, found


def find_mistakes(
    position: PuzzleLike,
    puzzle: PuzzleLike,
    *,
    partial: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Mistakes:
    """Compare a position with the solution of its puzzle or, with `partial`, with all its solutions.

    A candidate that is missing because a wrong entry sees it is not a mistake of its own.
    """
    position = as_position(position)
    position = _under_rules_of(puzzle := as_puzzle(puzzle), position)
    return _mistakes_in(position, puzzle, proper(puzzle, time_limit, partial=partial))


def _mistakes_in(position: Position, puzzle: Puzzle, found: Verdict) -> Mistakes:
    if found.solution:
        right = [Candidate(*pair) for pair in enumerate(digits_in(found.solution))]
    else:
        right = sorted(true_candidates(puzzle.position, None) or ())
    entries = (Candidate(cell, digit) for cell, digit in enumerate(position.digits) if digit)
    unmarked, in_order = position.unmarked, {each.cell for each in right if each in position}
    return Mistakes(
        tuple(entry for entry in entries if entry not in right),
        tuple(each for each in right if each in unmarked and each.cell not in in_order),
        rules=puzzle.rules,
    )


def _under_rules_of(puzzle: Puzzle, position: Position) -> Position:
    """A position that was given as a plain grid takes the rules of its puzzle."""
    from strategies.variants import grid

    if position.rules == puzzle.rules:
        return position
    if position.rules.size != puzzle.rules.size or position.rules != grid(position.rules.size):
        raise UnmetRequestError("the position and the puzzle have different rules")
    struck = (candidate for candidate in position.unmarked if candidate not in position)
    return Position.from_digits(position.digits, rules=puzzle.rules).without(struck)


def within(position: Position, puzzle: Puzzle) -> Position:
    """Add to a position without mistakes any givens and restrictions of its puzzle that it leaves out."""
    start, position = puzzle.position, with_givens_placed(_under_rules_of(puzzle, position), puzzle)
    return position.without(candidate for candidate in position if candidate not in start)
