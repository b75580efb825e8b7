"""Game IDs: short names from which a puzzle is rebuilt, on any machine and in every release.

One is 24 hex digits of seed, and a suffix for a recipe that is not the default. docs/generating.md
specifies the rest. Nothing here may change the puzzle that an ID names.
"""

import functools
import re
from dataclasses import dataclass
from enum import StrEnum

from strategies import Cell
from strategies.standard.digging import Digger

from .errors import WorkbenchError
from .puzzle import Puzzle

SEED_BYTES = 12
FEWEST_CLUES, MOST_CLUES = 17, 80  # no proper puzzle has fewer, and one with more is no puzzle


class ClueSymmetry(StrEnum):
    """What leaves the pattern of clues unchanged."""

    NONE = "none"
    ROTATE180 = "rotate180"
    ROTATE90 = "rotate90"
    MIRROR = "mirror"  # left to right
    DIAGONAL = "diagonal"  # about the line from r1c1 to r9c9

    @functools.cached_property
    def orbits(self) -> list[list[Cell]]:
        """The sets of cells that are clues together or not at all, in order of their first cells."""
        return [sorted(self._orbit(cell)) for cell in range(81) if cell == min(self._orbit(cell))]

    def _orbit(self, cell: Cell) -> set[Cell]:
        row, column = divmod(cell, 9)
        quarter_turn = column * 9 + 8 - row
        return {
            ClueSymmetry.NONE: {cell},
            ClueSymmetry.ROTATE180: {cell, 80 - cell},
            ClueSymmetry.ROTATE90: {cell, 80 - cell, quarter_turn, 80 - quarter_turn},
            ClueSymmetry.MIRROR: {cell, row * 9 + 8 - column},
            ClueSymmetry.DIAGONAL: {cell, column * 9 + row},
        }[self]


_TAGS = {
    ClueSymmetry.NONE: "",
    ClueSymmetry.ROTATE180: "-r180",
    ClueSymmetry.ROTATE90: "-r90",
    ClueSymmetry.MIRROR: "-m",
    ClueSymmetry.DIAGONAL: "-d",
}
_SYMMETRIES = {tag: symmetry for symmetry, tag in _TAGS.items()}
_SUFFIX = re.compile(f"({'|'.join(_SYMMETRIES)})(?:-c([0-9]{{2}})(?:-([0-9]{{2}}))?)?")
_PATTERN = re.compile("-p([01][0-9a-f]{20})")
_LIKE_AN_ID = re.compile(r"([0-9]{24}|(?=[0-9]*[a-f])[0-9a-f]{20,28})(-[\w-]*)?")


@dataclass(frozen=True)
class Recipe:
    """All but the seed that goes into a puzzle."""

    symmetry: ClueSymmetry = ClueSymmetry.NONE
    fewest_clues: int = FEWEST_CLUES
    most_clues: int = MOST_CLUES
    pattern: frozenset[Cell] = frozenset()  # the clues' cells, if they are given

    @property
    def suffix(self) -> str:
        """The end of an ID.

        >>> Recipe().suffix, Recipe(ClueSymmetry.ROTATE180, 30, 35).suffix
        ('', '-r180-c30-35')
        """
        if self.pattern:
            return f"-p{self._pattern_bits:021x}"
        fewest, most = self.fewest_clues, self.most_clues
        if (fewest, most) == (FEWEST_CLUES, MOST_CLUES):
            return _TAGS[self.symmetry]
        return f"{_TAGS[self.symmetry]}-c{fewest}" + (f"-{most}" if most > fewest else "")

    def digger(self, most_wanted: int = 81) -> Digger:
        return Digger(
            self.symmetry.orbits, self.fewest_clues, self.most_clues, most_wanted, self._pattern_bits
        )

    @property
    def _pattern_bits(self) -> int:
        return sum(1 << cell for cell in self.pattern)


def is_game_id(text: str) -> bool:
    """Whether text is meant as an ID. A near miss is, so that `puzzle_for_id` can say what is wrong."""
    return bool(_LIKE_AN_ID.fullmatch(text.strip().lower()))


def parse_id(text: str) -> tuple[bytes, Recipe]:
    """The seed and the recipe in an ID of either case."""
    text = text.strip()
    digits = text.lower().partition("-")[0]
    if not re.fullmatch("[0-9a-f]{24}", digits):
        count = f", not {len(digits)}" if re.fullmatch("[0-9a-f]+", digits) else ""
        raise WorkbenchError(f"{text!r} is not a game ID: one starts with 24 hex digits{count}")
    if pattern := _PATTERN.fullmatch(text[24:].lower()):
        cells = frozenset(cell for cell in range(81) if int(pattern[1], 16) >> cell & 1)
        if not FEWEST_CLUES <= len(cells) <= MOST_CLUES:
            raise WorkbenchError(f"game ID {text}: a pattern has from {FEWEST_CLUES} to {MOST_CLUES} clues")
        return bytes.fromhex(digits), Recipe(ClueSymmetry.NONE, len(cells), len(cells), cells)
    suffix = _SUFFIX.fullmatch(text[24:].lower())
    if not suffix:
        raise WorkbenchError(
            f"game ID {text}: the digits may be followed by a symmetry (-r180, -r90, -m or -d), "
            "then by clues (-c30 or -c30-35); or by a pattern (-p and 21 hex digits); and by nothing else"
        )
    fewest, most = int(suffix[2] or FEWEST_CLUES), int(suffix[3] or suffix[2] or MOST_CLUES)
    if not FEWEST_CLUES <= fewest <= most <= MOST_CLUES:
        raise WorkbenchError(f"game ID {text}: clues run from {FEWEST_CLUES} up to {MOST_CLUES}")
    return bytes.fromhex(digits), Recipe(_SYMMETRIES[suffix[1]], fewest, most)


def puzzle_for_id(text: str) -> Puzzle:
    """The puzzle that a game ID names. Raises `WorkbenchError` for a malformed ID.

    >>> print(puzzle_for_id("0123456789abcdef01234567"))
    .4..6..2......7..46.7...59...2...7.........43..41.9.6....3.8...81..7...25...9..7.
    """

    seed, recipe = parse_id(text)
    if not (givens := recipe.digger().givens_for(seed)):
        raise WorkbenchError(f"game ID {text.strip()} names no puzzle: its seed does not fit its pattern")
    return Puzzle(givens)
