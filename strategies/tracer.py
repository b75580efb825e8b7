"""The effects of a standard puzzle's steps, without their evidence and with no Python between them."""

from .jit import allocate
from .ladder import Ladder
from .rules import STANDARD, Candidate, digits_in
from .sieve import LadderFilter, Sieve
from .standard.search import Finder
from .standard.tracing import REMOVED, STEP, Trace, trace_climb

Move = tuple[str, tuple[Candidate, ...], tuple[Candidate, ...]]  # a technique, placements and eliminations

_CANDIDATES = [Candidate(cell, digit) for cell in STANDARD.cells for digit in STANDARD.digits]


def is_compiled(ladder: Ladder) -> bool:
    return all(isinstance(technique.finder, Finder) for technique in ladder.techniques)


class Tracer(Sieve):
    """This traces the climbs of a ladder that `is_compiled`, for one thread."""

    def __init__(self, ladder: Ladder) -> None:
        super().__init__(LadderFilter(ladder))
        trace_climb.load()
        self._ids, self._trace = ladder.ids, allocate(Trace)

    def moves(self, givens: str, time_limit: float | None) -> tuple[list[Move], bool]:
        """Return those of a puzzle with exactly one solution, and whether they solve it."""
        trace, rungs = self._trace, self._job.stages[0].rungs
        trace.grid.digits[:81] = list(digits_in(givens))
        with self.stopwatch:
            self.stopwatch.limit(time_limit)
            unfilled = trace_climb(rungs, self._board, self.found, trace)
        self._raise_any_error()
        moves: list[Move] = []
        technique, removed = "", list[Candidate]()
        for event in [*trace.events[: trace.count], STEP]:
            if event < REMOVED:
                moves.append((technique, (_CANDIDATES[event],), ()))
            elif event < STEP:
                removed.append(_CANDIDATES[event - REMOVED])
            else:
                if removed:
                    moves.append((technique, (), tuple(removed)))
                    removed.clear()
                technique = self._ids[event - STEP]
        return moves, not unfilled
