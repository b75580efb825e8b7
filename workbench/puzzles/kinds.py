"""The sizes and variants that puzzles can be made in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from strategies.variants.grids import SQUARE_SIZES

from ..support.errors import WorkbenchError

SIZES = (4, 6, 8, 9, 12, 16, 25)
GRID_RULES = ("jigsaw", "diagonal", "windoku", "disjoint", "anti-knight", "anti-king", "non-consecutive")
VARIANTS = (*GRID_RULES, "killer", "thermo", "arrow", "kropki")  # the compiled digger's; any other is sampled

_CONFLICTS = {
    ("jigsaw", "disjoint"): "disjoint groups need regular boxes",
    ("non-consecutive", "kropki"): "a white dot joins consecutive digits",
    **{("doppelganger", name): "a doppelganger has other digits" for name in (*GRID_RULES, "chaos")},
    **{("chaos", name): "the solver has to find the regions" for name in ("jigsaw", "disjoint")},
}

# For each size, the least mixes of rules that no full grid keeps, or none that the search for one finds.
_OUT_OF_REACH = {
    4: "anti-king non-consecutive diagonal+anti-knight disjoint+anti-knight",
    6: "diagonal+disjoint diagonal+anti-knight diagonal+anti-king diagonal+non-consecutive "
    "disjoint+non-consecutive anti-knight+anti-king anti-knight+non-consecutive "
    "anti-king+non-consecutive",
    8: "anti-king+non-consecutive diagonal+anti-knight+anti-king diagonal+anti-knight+non-consecutive "
    "disjoint+anti-knight+anti-king",
    9: "windoku+non-consecutive diagonal+windoku+anti-knight diagonal+anti-knight+anti-king "
    "diagonal+anti-knight+non-consecutive diagonal+anti-king+non-consecutive "
    "windoku+anti-knight+anti-king",
    12: "diagonal+non-consecutive disjoint+non-consecutive anti-knight+non-consecutive "
    "diagonal+disjoint+anti-knight diagonal+anti-knight+anti-king",
    16: "diagonal+windoku diagonal+non-consecutive windoku+disjoint windoku+anti-knight windoku+anti-king "
    "windoku+non-consecutive disjoint+anti-knight disjoint+non-consecutive "
    "diagonal+disjoint+anti-king anti-knight+anti-king+non-consecutive",
    25: "windoku disjoint diagonal+non-consecutive",
}


@dataclass(frozen=True)
class Kind:
    """This is a size, and variants in the order of `VARIANTS` and then of the alphabet.

    >>> print(Kind.of(6, "Killer, jigsaw"))
    6x6 jigsaw killer
    """

    size: int = 9
    variants: tuple[str, ...] = ()

    @classmethod
    def of(cls, size: int = 9, variants: str | Iterable[str] | None = None) -> Self:
        """Return the kind that some options ask for. Raises `WorkbenchError` if it cannot be made."""
        names = set(names_in(variants))
        if size not in SIZES:
            raise WorkbenchError(f"puzzles are made in the sizes {', '.join(map(str, SIZES))}, not {size!r}")
        if names.difference(VARIANTS):
            from .clue_names import clue_name

            names = {clue_name(name, VARIANTS) for name in sorted(names)}
        if names.difference(VARIANTS) and "killer" in names:
            return cls(size, tuple(names)).with_loose_cages
        for pair, cause in _CONFLICTS.items():
            if names.issuperset(pair):
                raise WorkbenchError(f"{' and '.join(pair)} do not go together: {cause}")
        if "windoku" in names and size not in SQUARE_SIZES:
            raise WorkbenchError(f"windoku needs square boxes, which a {size}x{size} grid does not have")
        for mix in (mix.split("+") for mix in _OUT_OF_REACH.get(size, "").split()):
            if names.issuperset(mix):
                there = "there is no" if size <= 6 else "the generator can find no"
                raise WorkbenchError(f"{there} {size}x{size} grid that is {' and '.join(mix)}")
        usual = [name for name in VARIANTS if name in names]
        return cls(int(size), (*usual, *sorted(names.difference(VARIANTS))))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read words such as `6 killer`, or `6x6 jigsaw,thermo`."""
        size = re.search(r"\b([0-9]{1,9})(?:x\1)?\b", text, re.IGNORECASE)
        return cls.of(int(size[1]), text.replace(size[0], "", 1)) if size else cls.of(9, text)

    def __str__(self) -> str:
        return " ".join([f"{self.size}x{self.size}", *self.variants])

    @property
    def with_loose_cages(self) -> Self:
        """Return it with cages here and there. Those of a killer cover the grid, so some can always go."""
        return self.of(self.size, ["cage" if name == "killer" else name for name in self.variants])

    @property
    def is_standard(self) -> bool:
        return self == Kind()

    @property
    def has_drawn_clues(self) -> bool:
        return any(name not in GRID_RULES for name in self.variants)

    @property
    def is_sampled(self) -> bool:
        """Tell whether its clues are sampled from a solution, as the compiled digger lacks some."""
        return any(name not in VARIANTS for name in self.variants)


def names_in(variants: str | Iterable[str] | None) -> list[str]:
    """Return the names that `--variant` lists, with commas or spaces between them."""
    text = variants if isinstance(variants, str) else ",".join(variants or ())
    return re.findall(r"[^,\s]+", text.lower())
