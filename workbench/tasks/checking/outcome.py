"""What the check of one puzzle found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from strategies import Candidate

from ...puzzles.placing import Rule
from ...puzzles.puzzle import Puzzle, Status
from .answers import Marking
from .diagnosis import Diagnosis, Reduction

if TYPE_CHECKING:
    from .suggestions import Suggestion

UNTESTED = "only a puzzle with one solution can be tested for redundant clues"


@dataclass(frozen=True)
class Check:
    """This is a row of `wb check`. What does not apply, or was not asked for, is None."""

    puzzle: Puzzle | None
    status: Status
    message: str | None
    counts: Mapping[str, int | None] = field(default_factory=dict)  # by engine: 0, 1, 2, or None if unknown
    agree: bool | None = None  # false if an engine is provably wrong
    solution: str | None = None
    diagnosis: Diagnosis | None = None  # also None if time ran out for it
    redundant: tuple[Candidate, ...] | None = None
    answer: Marking | None = None
    redundant_rules: tuple[Rule, ...] | None = None  # constraints, and houses such as a diagonal
    true_candidates: tuple[frozenset[int], ...] | None = None  # each cell's digits, over all solutions
    stored: Marking | None = None  # of the solution that came with the puzzle
    reductions: tuple[Reduction, ...] | None = None  # of the constraints that cannot go whole
    suggestions: "tuple[Suggestion, ...] | None" = None  # best first
    tried: "tuple[Suggestion, ...] | None" = None  # for each value that leaves a solution
    warnings: tuple[str, ...] = ()  # of lines whose cells do not touch

    @property
    def has_wrong_solution(self) -> bool:
        """Tell whether the one that came with the puzzle is wrong, or is no grid at all."""
        return bool(self.stored and (self.stored.wrong or not self.stored.grid))
