"""Many rows in disguise: their puzzles, and any grids in the input's own columns."""

import functools
import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from strategies.rules import digits_in

from ...batch.kit import borrowed_kit
from ...batch.statuses import is_understood
from ...formats import Batch
from ...formats.answers import answer_text, solution_in
from ...puzzles.puzzle import Puzzle
from .shuffling import disguised, random_symmetry

_GRID = re.compile("[0-9.]{81}")
_LONGEST_ID = 20  # figures, so one can be as long as a 4x4


def shuffled(batch: Batch, seed: int | str) -> Batch:
    """Return the batch in disguise. A puzzle whose rules may not all have been read stays as it is."""
    with borrowed_kit() as kit:
        spared = {
            row
            for row, each in batch.unusual.items()
            if not (isinstance(each, Puzzle) and is_understood(each, kit))
        }
    disguises = Disguises(seed, batch.first, batch, range(len(batch)), spared)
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
        self, seed: int | str, first: int, batch: Batch, places: Sequence[int], spared: Collection[int] = ()
    ) -> None:
        """Each row's puzzle is at one of the `places` in the batch."""
        self._seed, self._first, self._batch, self._places = seed, first, batch, places
        self._spared = spared
        self._symmetry = functools.cache(lambda row: random_symmetry(self._puzzle(row), seed, first + row))

    @functools.cached_property
    def _rows(self) -> list[int]:
        return [row for row in range(len(self._places)) if row not in self._spared]

    def _puzzle(self, row: int) -> Puzzle:
        return cast("Puzzle", self._batch.entry(self._places[row]).puzzle)

    @property
    def images(self) -> dict[int, Puzzle]:
        """Return by row the puzzles that are more than 81 digits."""
        if not self._batch.unusual:
            return {}
        rows = (row for row in self._rows if self._places[row] in self._batch.unusual)
        return {row: self._symmetry(row).image_of(self._puzzle(row)) for row in rows}

    def of_column(self, values: list[Any]) -> list[Any]:
        moved, plain = list(values), {}
        for row in self._rows:
            value, is_plain = values[row], self._places[row] not in self._batch.unusual
            if is_plain and isinstance(value, str) and _GRID.fullmatch(value):
                plain[row] = value
            elif isinstance(value, str | list) and (not is_plain or _may_be_a_9x9(value)):
                moved[row] = self._of_value(value, row)
        if plain:
            grids = np.array([plain.get(row, "") for row in range(len(values))], "S81")
            images = disguised(grids, self._seed, self._first).astype(str).tolist()
            for row, old in plain.items():
                moved[row] = _with_blanks_of(old, images[row])
        return moved

    def _of_value(self, value: str | list[Any], row: int) -> Any:
        """Other numbers can look like a grid, so most forms must also agree with the givens."""
        puzzle = self._puzzle(row)

        def moved(grid: str) -> str:
            return self._symmetry(row).grid(grid.ljust(len(puzzle.givens), "."))[: len(grid)]

        lengths = len(puzzle.givens), len(puzzle.grid_givens)  # a solution leaves out the extras
        if isinstance(value, str) and len(value) in lengths and set(value) <= {*puzzle.symbols, *".0"}:
            if not value.strip("01"):
                return _with_blanks_of(value, moved(value.replace("0", ".")))
            grid = puzzle.stored(value).replace("0", ".")
            if len(value) <= _LONGEST_ID and not _fits(grid, puzzle):
                return value
            line = puzzle.spelled(moved(grid))
            return line if "0" in puzzle.symbols else _with_blanks_of(value, line)
        is_whole = len(answer_text(value)) >= len(puzzle.grid_givens)  # and not just the empty cells
        if not (is_whole and _fits(grid := solution_in(value, puzzle), puzzle)):
            return value
        return (
            puzzle.spelled(moved(grid))
            if isinstance(value, str)
            else _in_lists_like(value, moved(grid), puzzle)
        )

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


def _fits(grid: str, puzzle: Puzzle) -> bool:
    """Tell whether a grid agrees with the givens, and repeats no digit in a house."""
    whole = grid.ljust(len(puzzle.givens), ".")
    return bool(grid and re.match(puzzle.grid_givens, grid)) and not replace(puzzle, givens=whole).clashes()


def _may_be_a_9x9(value: str | list[Any]) -> bool:
    return len(value) in (1, 3, 9, 81) if isinstance(value, list) else 81 <= len(value) < 1000


def _with_blanks_of(old: str, new: str) -> str:
    """Write the blanks as they were. A mask of ones and zeros is moved, but not relabelled."""
    if not old.strip("01"):
        new = re.sub("[^.]", "1", new)
    return new.replace(".", "0") if "0" in old else new


def _in_lists_like(old: list[Any], grid: str, puzzle: Puzzle) -> list[Any]:
    """Write a full grid with the nesting and the types of some lists. A text in them may be a whole row."""
    faces, signs = map(puzzle.rules.face, digits_in(grid)), iter(puzzle.spelled(grid))
    leaves = _leaves(old)
    are_signs = all(isinstance(each, str) for each in leaves) and len("".join(leaves)) == len(grid)

    def filled(item: Any) -> Any:
        if isinstance(item, list):
            return list(map(filled, item))
        return "".join(itertools.islice(signs, len(item))) if are_signs else type(item)(next(faces))

    return list(map(filled, old)) if are_signs or len(leaves) == len(grid) else old


def _leaves(items: list[Any]) -> list[Any]:
    return [leaf for item in items for leaf in (_leaves(item) if isinstance(item, list) else [item])]
