"""Game IDs: short names from which a puzzle is rebuilt, on any machine and in every release.

One is 24 hex digits of seed, and a suffix for a recipe that is not the default. docs/game-ids.md
specifies the rest. Nothing here may change the puzzle that an ID names.
"""

import functools
import re
import string
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, cast

from strategies import STANDARD, Cell, Rules
from strategies.rules import Place
from strategies.standard.digging import Digger

from ..support.errors import WorkbenchError
from .kinds import GRID_RULES, VARIANTS, Kind
from .puzzle import FEWEST_CLUES, Puzzle

if TYPE_CHECKING:
    from strategies.general.digging.builder import Builder, Built
    from strategies.general.digging.setter import Setter, Thinned

SEED_BYTES = 12
MOST_CLUES = 80  # one with more is no puzzle
MINIMAL = 6  # the depth at which all goes that one solution can do without


class ClueSymmetry(StrEnum):
    """This says what leaves the pattern of clues unchanged."""

    NONE = "none"
    ROTATE180 = "rotate180"
    ROTATE90 = "rotate90"
    MIRROR = "mirror"  # left to right
    DIAGONAL = "diagonal"  # about the line from r1c1 to r9c9

    @functools.cache
    def orbits_in(self, size: int) -> list[list[Cell]]:
        """Return the sets of cells that are clues together or not at all, in order of their first cells."""
        grid = Rules(size, ())
        images = (self._images(*grid.place_of(cell), size - 1) for cell in grid.cells)
        orbits = (sorted({cell, *(grid.cell_at(*place) for place in own)}) for cell, own in enumerate(images))
        return [orbit for cell, orbit in enumerate(orbits) if cell == orbit[0]]

    def _images(self, row: int, column: int, last: int) -> list[Place]:
        opposite = last - row, last - column
        return {
            ClueSymmetry.NONE: [],
            ClueSymmetry.ROTATE180: [opposite],
            ClueSymmetry.ROTATE90: [opposite, (column, last - row), (last - column, row)],
            ClueSymmetry.MIRROR: [(row, last - column)],
            ClueSymmetry.DIAGONAL: [(column, row)],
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
_SIZE = re.compile("-[0-9]+x")
_VARIANT_SUFFIX = re.compile(
    rf"-([1-9][0-9]?)x\1((?:-(?:{'|'.join(VARIANTS)}))*)-d([1-5])({'|'.join(_SYMMETRIES)})(?:-c([1-9][0-9]{{0,2}}))?"
)
_SAMPLED_SUFFIX = re.compile(r"-([1-9][0-9]?)x\1((?:-\w+)*)-k([0-9a-z]{1,400})")
_LIKE_AN_ID = re.compile(r"([0-9]{24}|(?=[0-9]*[a-f])[0-9a-f]{20,28})(-[\w-]*)?")


@dataclass(frozen=True)
class Recipe:
    """This holds all but the seed that goes into a puzzle."""

    symmetry: ClueSymmetry = ClueSymmetry.NONE
    fewest_clues: int = FEWEST_CLUES
    most_clues: int = MOST_CLUES
    pattern: frozenset[Cell] = frozenset()  # the clues' cells, if they are given

    kind: ClassVar[Kind] = Kind()

    @property
    def suffix(self) -> str:
        """Return the end of an ID.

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
        orbits = self.symmetry.orbits_in(STANDARD.size)
        return Digger(orbits, self.fewest_clues, self.most_clues, most_wanted, self._pattern_bits)

    def puzzle_from(self, seed: bytes) -> Puzzle | str:
        """Return the puzzle of a seed, or else why it has none."""
        givens = self.digger().givens_for(seed)
        return Puzzle(givens) if givens else "its seed does not fit its pattern"

    @property
    def _pattern_bits(self) -> int:
        return sum(1 << cell for cell in self.pattern)


@dataclass(frozen=True)
class VariantRecipe:
    """This is a recipe for another size or other rules. Raises `WorkbenchError` if its parts conflict."""

    kind: Kind
    depth: int = 1  # of the deductions that it is dug with
    symmetry: ClueSymmetry = ClueSymmetry.NONE
    fewest_clues: int = 0
    kept: int | None = None  # of sampled clues and their givens; with it, only the kind matters

    def __post_init__(self) -> None:
        if "killer" in self.kind.variants and (self.fewest_clues or self.symmetry is not ClueSymmetry.NONE):
            raise WorkbenchError("a killer has no givens, so it takes no number of clues and no symmetry")
        if self.fewest_clues >= self.kind.size**2:
            raise WorkbenchError(f"a {self.kind} puzzle has at most {self.kind.size**2 - 1} clues")

    @functools.cached_property
    def suffix(self) -> str:
        """Return the end of an ID.

        >>> VariantRecipe(Kind.of(6, "thermo,diagonal"), 2, ClueSymmetry.MIRROR).suffix
        '-6x6-diagonal-thermo-d2-m'
        >>> VariantRecipe(Kind.of(6, "little-killer"), kept=1000).suffix
        '-6x6-little_killer-krs'
        """
        if self.kept is not None:
            return f"-{str(self.kind).replace('-', '_').replace(' ', '-')}-k{_in_base_36(self.kept)}"
        clues = f"-c{self.fewest_clues}" if self.fewest_clues else ""
        return f"-{str(self.kind).replace(' ', '-')}-d{self.depth}{_TAGS[self.symmetry]}{clues}"

    @property
    def is_sampled(self) -> bool:
        """Tell whether it takes a `Setter`, so that a puzzle's ID lists what was kept."""
        return self.kind.is_sampled or self.depth == MINIMAL or self.kept is not None

    def builder(self) -> "Builder | Setter":
        from strategies.general.digging.builder import Builder

        if self.is_sampled:
            return self.setter()
        return Builder(self.kind.size, self.kind.variants, self.symmetry.orbits_in(self.kind.size))

    def setter(self) -> "Setter":
        from strategies.general.digging.setter import Setter

        from .clue_names import grid_rules_for, samplers_for

        size, names = self.kind.size, [name for name in self.kind.variants if name not in GRID_RULES]
        return Setter(
            size,
            set(self.kind.variants).difference(names),
            self.symmetry.orbits_in(size),
            grid_rules_for(names),
            lambda rules: {name: samplers for name in names if (samplers := samplers_for(name, rules))},
        )

    def built(self, seed: bytes, builder: "Builder | Setter") -> "Built | Thinned | None":
        """Return what one of its builders makes of a seed, if that is a puzzle."""
        try:
            if self.kept is not None:
                return cast("Setter", builder).rebuild(seed, self.kept)
            return builder.build(seed, self.depth, self.fewest_clues)
        except (ValueError, TypeError) as error:
            raise WorkbenchError(f"no {self.kind} puzzle can be made: {error}") from error

    def puzzle_from(self, seed: bytes) -> Puzzle | str:
        """Return the puzzle of a seed, or else why it has none."""
        builder = self.builder()
        if built := builder.stopwatch.run(lambda: self.built(seed, builder)):
            return Puzzle.from_digits(built.givens, rules=built.rules)
        return "its seed leads to no grid" if self.kept is None else "its end does not fit its seed"


def _in_base_36(number: int) -> str:
    rest, digit = divmod(number, 36)
    return (_in_base_36(rest) if rest else "") + (string.digits + string.ascii_lowercase)[digit]


def is_game_id(text: str) -> bool:
    """Tell whether text is meant as an ID. A near miss is, so that `puzzle_for_id` can say what is wrong."""
    return bool(_LIKE_AN_ID.fullmatch(text.strip().lower()))


def parse_id(text: str) -> tuple[bytes, Recipe | VariantRecipe]:
    """Return the seed and the recipe in an ID of either case."""
    text = text.strip()
    digits = text.lower().partition("-")[0]
    if not re.fullmatch("[0-9a-f]{24}", digits):
        count = f", not {len(digits)}" if re.fullmatch("[0-9a-f]+", digits) else ""
        raise WorkbenchError(f"{text!r} is not a game ID: one starts with 24 hex digits{count}")
    if _SIZE.match(text[24:].lower()):
        return bytes.fromhex(digits), _variant_recipe(text)
    if pattern := _PATTERN.fullmatch(text[24:].lower()):
        cells = frozenset(cell for cell in STANDARD.cells if int(pattern[1], 16) >> cell & 1)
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


def _variant_recipe(text: str) -> VariantRecipe:
    try:
        if (sampled := _SAMPLED_SUFFIX.fullmatch(text[24:].lower())) and f"k{sampled[3]}" not in VARIANTS:
            return VariantRecipe(Kind.of(int(sampled[1]), sampled[2].split("-")), kept=int(sampled[3], 36))
        if not (suffix := _VARIANT_SUFFIX.fullmatch(text[24:].lower())):
            raise WorkbenchError(
                "a size is followed by any variants, then by a depth (-d1 to -d5), "
                "and perhaps by a symmetry and clues, as in -6x6-jigsaw-d1-r180-c14; "
                "or by what is kept, as in -6x6-renban-k1x2y3z"
            )
        kind = Kind.of(int(suffix[1]), [name for name in VARIANTS if f"-{name}" in suffix[2]])
        if kind.is_standard:
            raise WorkbenchError("that of a standard puzzle names no size")
        return VariantRecipe(kind, int(suffix[3]), _SYMMETRIES[suffix[4]], int(suffix[5] or 0))
    except WorkbenchError as error:
        raise WorkbenchError(f"game ID {text}: {error}") from None


def kind_in(game_id: str) -> Kind:
    """Return the kind of puzzle that an ID names. Without an ID, it is the standard one."""
    return parse_id(game_id)[1].kind if game_id else Kind()


def puzzle_for_id(text: str) -> Puzzle:
    """Return the puzzle that a game ID names. Raises `WorkbenchError` for a malformed ID.

    >>> print(puzzle_for_id("0123456789abcdef01234567"))
    .4..6..2......7..46.7...59...2...7.........43..41.9.6....3.8...81..7...25...9..7.
    """
    seed, recipe = parse_id(text)
    if isinstance(made := recipe.puzzle_from(seed), str):
        raise WorkbenchError(f"game ID {text.strip()} names no puzzle: {made}")
    return made
