"""Many rows in disguise: their puzzles, and any grids in the input's own columns."""

import itertools
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...batch.kit import borrowed_kit
from ...batch.statuses import is_understood
from ...formats import Batch
from ...formats.entries import Value
from ...puzzles.puzzle import Puzzle
from .shuffling import disguised, random_symmetry
from .symmetries import Symmetry

_GRID = re.compile("[0-9.]{81}")
_DIGITS = {digit: digit for digit in "0123456789"}


def shuffled(batch: Batch, seed: int | str) -> Batch:
    """Return the batch in disguise. A puzzle whose rules may not all have been read stays as it is."""
    with borrowed_kit() as kit:
        spared = {
            row
            for row, each in batch.unusual.items()
            if not (isinstance(each, Puzzle) and is_understood(each, kit))
        }
    disguises = Disguises(seed, batch.first, batch.unusual, spared)
    givens = disguised(np.frombuffer(batch.givens, "S81"), seed, batch.first)
    return replace(
        batch,
        givens=bytearray(givens.tobytes()),
        unusual=batch.unusual | disguises.images,
        texts=None,
        fields=batch.fields and disguises.of_fields(batch.fields),
    )


class Disguises:
    """These are for consecutive places in a run. A grid beside a puzzle, such as its solution, follows it."""

    def __init__(
        self, seed: int | str, first: int, unusual: Mapping[int, Value], spared: Collection[int] = ()
    ) -> None:
        self._seed, self._first, self._spared = seed, first, spared
        self._unusual = {
            row: (each, random_symmetry(each, seed, first + row))
            for row, each in unusual.items()
            if isinstance(each, Puzzle) and row not in spared
        }

    @property
    def images(self) -> dict[int, Puzzle]:
        """Return by row the puzzles that are more than 81 digits."""
        return {row: symmetry.image_of(puzzle) for row, (puzzle, symmetry) in self._unusual.items()}

    def of_column(self, values: list[Any]) -> list[Any]:
        signs = list(map(_signs_in, values))
        plain = [text if _GRID.fullmatch(text) else "" for text in signs]
        moved = (
            disguised(np.array(plain, "S81"), self._seed, self._first).astype(str).tolist()
            if any(plain)
            else plain
        )
        moved = [grid if text else "" for grid, text in zip(moved, plain, strict=True)]
        for row, (puzzle, symmetry) in self._unusual.items():
            moved[row] = _moved(signs[row], puzzle, symmetry)
        return [
            _written_like(value, old, new) if new and row not in self._spared else value
            for row, (value, old, new) in enumerate(zip(values, signs, moved, strict=True))
        ]

    def of_fields(self, fields: Any) -> Any:
        """Take a batch's own columns, as rows or from Arrow."""
        if isinstance(fields, list):
            names = dict.fromkeys(itertools.chain.from_iterable(fields))
            columns = {name: self.of_column([row.get(name) for row in fields]) for name in names}
            return [{name: columns[name][at] for name in row} for at, row in enumerate(fields)]
        import pyarrow as pa

        for at, field in enumerate(fields.schema):
            values = [] if pa.types.is_primitive(field.type) else fields[at].to_pylist()
            if values and (moved := self.of_column(values)) != values:
                fields = fields.set_column(at, field, pa.array(moved, field.type))
        return fields


def _signs_in(value: Any) -> str:
    """Return the cells of a value that may be a grid: a text, or a list of digits or of rows."""
    if isinstance(value, list):
        return "".join(
            _signs_in(each) if isinstance(each, list) else _DIGITS.get(repr(each), "?") for each in value
        )
    return value if isinstance(value, str) else ""


def _moved(signs: str, puzzle: Puzzle, symmetry: Symmetry) -> str:
    lengths = len(puzzle.givens), len(puzzle.rules.grid_cells)  # a solution leaves out the extras
    if len(signs) not in lengths or not set(signs) <= {*puzzle.symbols, *".0"}:
        return ""
    moved = puzzle.spelled(symmetry.grid(puzzle.stored(signs).ljust(len(puzzle.givens), ".")))
    return moved[: len(signs)]


def _written_like(value: Any, old: str, new: str) -> Any:
    """Keep a grid's blanks and its lists. A mask of ones and zeros is moved, but not relabelled."""
    if "0" in old and "0" not in new:
        new = new.replace(".", "0")
    if not old.strip("01"):
        new = re.sub("[^0]", "1", new)
    if isinstance(value, str):
        return new
    digits = map(int, new)

    def filled(items: list[Any]) -> list[Any]:
        return [filled(each) if isinstance(each, list) else next(digits) for each in items]

    return filled(value)
