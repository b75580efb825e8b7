"""Random symmetries: they change a puzzle's looks and keep its logic."""

import itertools
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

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


def shuffle(puzzle: PuzzleLike, *, seed: int) -> Puzzle:
    """The puzzle under a random symmetry: lines reordered, perhaps transposed, and digits relabelled.

    >>> shuffle("123" + "." * 78, seed=1).clues
    3
    """
    (batch,) = Sources(require_standard(as_puzzle(puzzle)))
    (entry,) = shuffled(batch, seed)
    assert entry.puzzle
    return entry.puzzle


def shuffled(batch: Batch, seed: int) -> Batch:
    """Each entry gets a symmetry of its own, which depends only on the seed and its place in the run.

    Variants stay as they are.
    """
    cells, digits = _symmetries(seed, batch.first, len(batch))
    characters = np.frombuffer(batch.givens, np.uint8).reshape(-1, 81)
    moved = np.maximum(np.take_along_axis(characters, cells, axis=1), ord("0")) - ord("0")
    signs = np.insert(digits + ord("1"), 0, ord("."), axis=1).astype(np.uint8)
    givens = bytearray(np.take_along_axis(signs, moved, axis=1).tobytes())
    unusual = dict(batch.unusual)
    for row, value in batch.unusual.items():
        if isinstance(value, Puzzle) and value.is_standard:
            old_digits = np.argsort(digits[row]).tolist()
            marks = value.marks and _moved_marks(value.marks, cells[row].tolist(), old_digits)
            about = replace(value.about, solution="")
            unusual[row] = Puzzle(givens[81 * row : 81 * row + 81].decode(), marks, about=about)
    return replace(batch, givens=givens, unusual=unusual, texts=None)


def _symmetries(seed: int, first: int, count: int) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """For each entry, where each cell comes from and what each digit becomes, counted from 0."""
    if seed < 0:
        raise WorkbenchError(f"a seed is a whole number from 0 up, not {seed}")
    # NumPy promises that the raw stream never changes, but not what `Generator` makes of it.
    draws = np.random.PCG64(seed).advance(first * _DRAWS).random_raw((count, _DRAWS))
    rows, columns = (LINE_ORDERS[draws[:, index] % len(LINE_ORDERS)] for index in (0, 1))
    cells = rows[:, :, None] * 9 + columns[:, None, :]
    cells = np.where((draws[:, 2] % 2 == 1)[:, None, None], cells.transpose(0, 2, 1), cells)
    return cells.reshape(count, 81), np.argsort(draws[:, 3:], axis=1, kind="stable")


def _moved_marks(marks: str, cells: list[int], old_digits: list[int]) -> str:
    return "".join(
        "." if marks[cell * 9 + old] == "." else str(new)
        for cell in cells
        for new, old in enumerate(old_digits, 1)
    )
