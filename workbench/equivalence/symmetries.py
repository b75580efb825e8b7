"""Symmetries: they change a puzzle's looks and keep its logic."""

import hashlib
import itertools
import re
from dataclasses import dataclass, replace
from typing import Literal, Self, overload

import numpy as np
from numpy.typing import NDArray

from strategies import HOUSES

from ..alphabets import digits_in
from ..errors import WorkbenchError
from ..formats import Batch, PuzzleLike, Sources, as_puzzle
from ..puzzle import Puzzle, require_standard

_THREES = list(itertools.permutations(range(3)))

# The 1,296 orders of rows that keep the bands together, and so of columns and stacks
LINE_ORDERS = np.array(
    [
        [3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines]
        for bands in _THREES
        for within in itertools.product(_THREES, repeat=3)
    ],
    np.uint8,
)
_DRAWS = 12  # random numbers an entry: for rows, columns, transposing, and each digit


@dataclass(frozen=True)
class Symmetry:
    """A way to disguise any standard puzzle or solution.

    >>> puzzle, symmetry = shuffle("123" + "." * 78, seed=1, return_symmetry=True)
    >>> symmetry.inverse().apply(puzzle).givens[:5]
    '123..'
    """

    cells: tuple[int, ...] = tuple(range(81))  # where each cell's content comes from
    digits: tuple[int, ...] = tuple(range(1, 10))  # what each digit, from 1, becomes

    def __post_init__(self) -> None:
        houses = {house.cells for house in HOUSES}
        is_order = sorted(self.cells) == list(range(81)) and sorted(self.digits) == list(range(1, 10))
        if not is_order or {tuple(sorted(self.cells[cell] for cell in each)) for each in houses} != houses:
            raise WorkbenchError("a symmetry reorders the 81 cells, house onto house, and the 9 digits")

    def apply(self, puzzle: PuzzleLike) -> Puzzle:
        puzzle = require_standard(as_puzzle(puzzle))
        labels = str.maketrans("123456789", "".join(map(str, self.digits)))
        givens = "".join(puzzle.givens[cell] for cell in self.cells).translate(labels)
        old_digits = np.argsort(self.digits).tolist()
        return Puzzle(givens, puzzle.marks and _moved_marks(puzzle.marks, list(self.cells), old_digits))

    def inverse(self) -> Self:
        """The symmetry that undoes this one."""
        return type(self)(
            tuple(np.argsort(self.cells).tolist()), tuple((np.argsort(self.digits) + 1).tolist())
        )


def symmetry_between(givens: str, image: str) -> Symmetry:
    """One that turns a grid into another of its class."""
    start, goal = (np.frombuffer(digits_in(grid), np.uint8) for grid in (givens, image))
    _, firsts, labels = np.unique(goal, return_index=True, return_inverse=True)
    wanted = goal.reshape(9, 9) > 0
    for cells in (np.arange(81).reshape(9, 9), np.arange(81).reshape(9, 9).T):
        row_orders, column_orders = (  # each line must get the right number of clues
            LINE_ORDERS[((start[cells] > 0).sum(axis)[LINE_ORDERS] == wanted.sum(axis)).all(axis=1)]
            for axis in (1, 0)
        )
        for rows in row_orders:
            orders = cells[rows][:, column_orders].transpose(1, 0, 2).reshape(-1, 81)
            moved = start[orders]
            fits = (moved == moved[:, firsts[labels]]) & ((moved > 0) == (goal > 0))
            for order in orders[fits.all(axis=1)]:
                digits = dict(zip(start[order].tolist(), goal.tolist(), strict=True))
                unused = (digit for digit in range(1, 10) if digit not in goal)
                return Symmetry(
                    tuple(order.tolist()), tuple(digits.get(d) or next(unused) for d in range(1, 10))
                )
    raise WorkbenchError("no symmetry turns the one grid into the other")


@overload
def shuffle(puzzle: PuzzleLike, *, seed: int | str, return_symmetry: Literal[False] = False) -> Puzzle: ...
@overload
def shuffle(
    puzzle: PuzzleLike, *, seed: int | str, return_symmetry: Literal[True]
) -> tuple[Puzzle, Symmetry]: ...
def shuffle(
    puzzle: PuzzleLike, *, seed: int | str, return_symmetry: bool = False
) -> Puzzle | tuple[Puzzle, Symmetry]:
    """The puzzle under a random symmetry: lines reordered, perhaps transposed, and digits relabelled.

    >>> shuffle("123" + "." * 78, seed=1).clues
    3
    """
    (batch,) = Sources(require_standard(as_puzzle(puzzle)))
    (entry,) = shuffled(batch, seed)
    assert entry.puzzle
    if not return_symmetry:
        return entry.puzzle
    (cells,), (digits,) = _symmetries(seed, 0, 1)
    return entry.puzzle, Symmetry(tuple(cells.tolist()), tuple((digits + 1).tolist()))


def seed_number(seed: int | str) -> int:
    """A whole number stands for itself, and any other text for its digest."""
    if isinstance(seed, str) and not re.fullmatch(r" *\+?[0-9](_?[0-9]){0,99} *", seed):
        return int.from_bytes(hashlib.sha256(seed.encode(errors="backslashreplace")).digest()[:6])
    if int(seed) < 0:
        raise WorkbenchError(f"a seed is a text, or a whole number from 0 up, not {seed}")
    return int(seed)


def disguised(grids: NDArray[np.bytes_], seed: int | str, first: int) -> NDArray[np.bytes_]:
    """Grids of 81 characters, each under the symmetry of its place in a run."""
    return _moved(grids.tobytes(), *_symmetries(seed, first, len(grids)))


def shuffled(batch: Batch, seed: int | str) -> Batch:
    """Each entry gets a symmetry of its own, which depends only on the seed and its place in the run.

    Variants stay as they are.
    """
    cells, digits = _symmetries(seed, batch.first, len(batch))
    givens = bytearray(_moved(batch.givens, cells, digits).tobytes())
    unusual = dict(batch.unusual)
    for row, value in batch.unusual.items():
        if isinstance(value, Puzzle) and value.is_standard:
            old_digits = np.argsort(digits[row]).tolist()
            marks = value.marks and _moved_marks(value.marks, cells[row].tolist(), old_digits)
            about = replace(value.about, solution="")
            unusual[row] = Puzzle(givens[81 * row : 81 * row + 81].decode(), marks, about=about)
    return replace(batch, givens=givens, unusual=unusual, texts=None)


def _symmetries(seed: int | str, first: int, count: int) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """For each entry, where each cell comes from and what each digit becomes, counted from 0."""
    # NumPy promises that the raw stream never changes, but not what `Generator` makes of it.
    draws = np.random.PCG64(seed_number(seed)).advance(first * _DRAWS).random_raw((count, _DRAWS))
    rows, columns = (LINE_ORDERS[draws[:, index] % len(LINE_ORDERS)] for index in (0, 1))
    cells = rows[:, :, None] * 9 + columns[:, None, :]
    cells = np.where((draws[:, 2] % 2 == 1)[:, None, None], cells.transpose(0, 2, 1), cells)
    return cells.reshape(count, 81), np.argsort(draws[:, 3:], axis=1, kind="stable")


def _moved(
    givens: bytes | bytearray, cells: NDArray[np.uint8], digits: NDArray[np.intp]
) -> NDArray[np.bytes_]:
    characters = np.frombuffer(givens, np.uint8).reshape(-1, 81)
    moved = np.maximum(np.take_along_axis(characters, cells, axis=1), ord("0")) - ord("0")
    signs = np.insert(digits + ord("1"), 0, ord("."), axis=1).astype(np.uint8)
    return np.frombuffer(np.take_along_axis(signs, moved, axis=1).tobytes(), "S81")


def _moved_marks(marks: str, cells: list[int], old_digits: list[int]) -> str:
    return "".join(
        "." if marks[cell * 9 + old] == "." else str(new)
        for cell in cells
        for new, old in enumerate(old_digits, 1)
    )
