"""Whether a puzzle can be played, and the game that it then begins."""

from collections.abc import Hashable
from dataclasses import replace

from ..engines.backtracking import counters_are_loaded
from ..engines.engine import Limits
from ..engines.registry import engine_named
from ..engines.verdicts import Verdict, examine, solves, verdict_on
from ..puzzles.puzzle import Puzzle, Status
from .game import Game, moves_to

UNCOMPILED_SECONDS = 2  # after that, waiting for the compiled solver is the better bet


def examined(puzzle: Puzzle, limit: int = 2) -> tuple[Verdict, list[str]]:
    """Give the verdict on a puzzle, and some of its solutions.

    Until the compiled solver is ready, plain Python stands in for a 9x9.
    """
    if puzzle.clashes():
        return verdict_on(puzzle, 0, ""), []
    if any(extra.is_overlay for extra in puzzle.rules.extras):
        return Verdict(Status.UNSUPPORTED, "a game needs regions that are known"), []
    if puzzle.is_standard and not counters_are_loaded():
        limits = Limits(limit, UNCOMPILED_SECONDS, limit)
        verdict, found = examine(puzzle, engine_named("constraint")(), limits)
        if not found.timed_out:
            return verdict, found.solutions
    verdict, found = examine(puzzle, engine_named("backtracking")(), Limits(limit, listed=limit))
    return verdict, found.solutions


def is_playable(verdict: Verdict) -> bool:
    """A player may know the rules that were not read, so such a puzzle can always be played."""
    return verdict.status in (Status.OK, Status.UNREAD_RULES)


def game_key(puzzle: Puzzle) -> Hashable:
    """Equal grids are different puzzles if they differ in what was not read, which may be all their clues."""
    about = puzzle.about
    return (puzzle, about.unread, about.prose, about.leftovers) if puzzle.caveat else puzzle


def game_of(puzzle: Puzzle, verdict: Verdict) -> Game:
    """Begin a game of a playable puzzle. A player's progress becomes its first moves.

    A game has the usual symbols. Where the rules that were read leave no single solution, the source's own
    stands in, if it keeps them.
    """
    about, solution = replace(puzzle.about, progress=None, alphabet=""), verdict.solution
    if not solution:
        about = replace(about, unread=about.unread_with(verdict.count), unclear=())
        solution = about.solution if about.solution and solves(about.solution, puzzle) else ""
    start, progress = replace(puzzle, about=about), puzzle.about.progress
    return Game.of(start, solution, moves_to(progress, start) if progress else ())
