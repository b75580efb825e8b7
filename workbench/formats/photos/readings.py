"""What was read from a grid in a picture."""

from dataclasses import dataclass, field

from strategies import Cell

from ...language.unreadable import Unreadable
from ...puzzles.puzzle import Puzzle


@dataclass(frozen=True)
class GridReading:
    """This holds the best reading of one grid. It can be trusted if `is_sure`."""

    puzzle: Puzzle  # the givens; its `about` has the player's progress, and the cells that were unclear
    refusal: str = ""  # why the grid is no standard Sudoku
    photo: bytes = field(default=b"", repr=False)  # a square JPEG of just the grid, straight and upright
    cause: Unreadable | None = field(default=None, repr=False, compare=False)  # the refusal, for any language
    is_blurred: bool = False  # this is told only of a reading that is in doubt, or is no proper puzzle
    may_be_shifted: bool = False  # by a row or a column, so that the cells at its edge are all doubtful

    @property
    def is_sure(self) -> bool:
        return not (self.doubtful or self.refusal)

    @property
    def doubtful(self) -> tuple[Cell, ...]:
        return self.puzzle.about.doubtful

    @property
    def settled(self) -> tuple[Cell, ...]:
        return self.puzzle.about.settled

    @property
    def digits(self) -> str:
        """Return the givens and the player's digits together."""
        return self.puzzle.resumed.givens

    @property
    def message(self) -> str:
        if self.doubtful and not self.refusal:
            where = "the grid's edge" if self.may_be_shifted else self.puzzle.listed(self.doubtful)
            where += ", which may lie a row or a column off" if self.may_be_shifted else ""
            fault = "blurred, and unclear" if self.is_blurred else "unclear"
            advice = f"the best reading is {self.puzzle}, and wb play lets you correct it"
            return f"the picture is {fault} at {where}; {advice}"
        return self.refusal or self.puzzle.remark
