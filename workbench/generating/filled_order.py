"""Instances for the study of search: a random full grid, of which a share of the cells is kept.

Each has at least one solution, and most have many. So they have no level and no game ID.
"""

import hashlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from strategies.rules import grid_text

from ..batch.kit import Kit
from ..batch.table import Row, Values
from ..puzzles.game_ids import VariantRecipe
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from ..support.phrasing import split_commas
from .makers import Order, RowMaker, row_of

Shares = float | str | Iterable[float | str]

MOST_SHARES = 1001
_USUAL_STEP = Fraction(5, 100)
_NUMBER = r"([0-9]{0,3}\.?[0-9]{1,20})\s*%?"
_RANGE = re.compile(rf"{_NUMBER}(?:\s*[-–]\s*{_NUMBER}(?:\s*/\s*{_NUMBER})?)?")


def shares_named(shares: Shares) -> tuple[Fraction, ...]:
    """Return the shares in numbers, or in text such as `0.4`, `40%`, `30-60%` or `30-60%/10`.

    >>> [float(share) for share in shares_named("0.1, 30-40%, 50-70%/20")]
    [0.1, 0.3, 0.35, 0.4, 0.5, 0.7]
    """
    items = split_commas(
        map(str, shares if isinstance(shares, Iterable) and not isinstance(shares, str) else [shares])
    )
    return tuple(dict.fromkeys(share for item in items or [""] for share in _shares_in(item)))


def _shares_in(text: str) -> list[Fraction]:
    found, unit = _RANGE.fullmatch(text), 100 if "%" in text else 1
    if not found or max(Fraction(number or 0) for number in found.groups()) > unit:
        raise WorkbenchError(
            f"a share of the cells is written as 0.4 or 40%, and a range as 30-60% or 30-60%/2, not {text!r}"
        )
    least, most = Fraction(found[1]) / unit, Fraction(found[2] or found[1]) / unit
    step = Fraction(found[3]) / unit if found[3] else _USUAL_STEP
    if least > most:
        raise WorkbenchError(f"the range {text} runs backwards")
    if not step or (most - least) // step >= MOST_SHARES:
        raise WorkbenchError(f"the step in {text} is too small: a range has at most {MOST_SHARES:,} shares")
    return [least + turn * step for turn in range((most - least) // step + 1)]


@dataclass(frozen=True)
class FilledOrder(Order):
    """The instances take the shares in turn."""

    recipe: VariantRecipe
    shares: tuple[Fraction, ...]

    @property
    def columns(self) -> list[str]:
        return ["puzzle", "solution", "clues", "filled"]

    @property
    def usual_count(self) -> int:
        return len(self.shares)

    def maker(self, columns: Collection[str]) -> "FilledMaker":
        return FilledMaker(self)


class FilledMaker(RowMaker):
    results = RowMaker.results | {"filled": Values()}

    def __init__(self, order: FilledOrder) -> None:
        super().__init__(order.recipe)
        self._order = order

    def row(self, number: int, seed: bytes, kit: Kit) -> Row:
        share = self._order.shares[number % len(self._order.shares)]
        cells = self._order.recipe.kind.size**2
        while not (built := self._builder.build(seed, depth=1, fewest_clues=cells)):
            seed = _mixed(seed, cells)  # to pass it over would leave this share short
        shuffled = sorted(range(cells), key=lambda cell: _mixed(seed, cell))
        kept = set(shuffled[: round(share * cells)])
        givens = grid_text([digit if cell in kept else 0 for cell, digit in enumerate(built.solution)])
        return row_of(Puzzle(givens, rules=built.rules), built.solution) | {"filled": float(share)}


def _mixed(seed: bytes, number: int) -> bytes:
    """Derive another seed. Unlike `random`, a hash is the same in every release of Python."""
    return hashlib.blake2s(seed + number.to_bytes(2, "big"), digest_size=len(seed)).digest()
