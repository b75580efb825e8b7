"""Game IDs: short names from which a puzzle is rebuilt, on any machine and in every release.

docs/generating.md specifies how. Nothing here may change the puzzle that an ID names.
"""

from ..puzzle import Puzzle
from .names import ClueSymmetry, is_game_id, parse_id

__all__ = ["ClueSymmetry", "is_game_id", "puzzle_for_id"]


def puzzle_for_id(text: str) -> Puzzle:
    """The puzzle that a game ID names. Raises `WorkbenchError` for a malformed ID.

    >>> print(puzzle_for_id("0123456789abcdef01234567"))
    .4..6..2......7..46.7...59...2...7.........43..41.9.6....3.8...81..7...25...9..7.
    """
    from .builder import build

    return build(*parse_id(text))
