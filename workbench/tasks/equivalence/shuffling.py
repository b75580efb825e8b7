"""Random disguises, each of which depends only on a seed and a puzzle's place in the run."""

import hashlib
import itertools
import re
from typing import Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from strategies.variants.grids import box_of

from ...formats import PuzzleLike, Reading, as_puzzle
from ...puzzles.puzzle import Puzzle
from ...support.errors import UnmetRequestError, WorkbenchError
from ..proper import unread_in
from .symmetries import Symmetry, turned_ways

_THREES = list(itertools.permutations(range(3)))

# The 1,296 orders of a 9x9's rows that keep the bands together, and so of columns and stacks
LINE_ORDERS = np.array(
    [
        [3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines]
        for bands in _THREES
        for within in itertools.product(_THREES, repeat=3)
    ],
    np.uint8,
)
_DRAWS = 12  # random numbers an entry: for a 9x9's rows, columns, transposing, and each digit


@overload
def shuffle(
    puzzle: PuzzleLike,
    *,
    seed: int | str,
    return_symmetry: Literal[False] = False,
    **reading: Unpack[Reading],
) -> Puzzle: ...
@overload
def shuffle(
    puzzle: PuzzleLike, *, seed: int | str, return_symmetry: Literal[True], **reading: Unpack[Reading]
) -> tuple[Puzzle, Symmetry]: ...
def shuffle(
    puzzle: PuzzleLike, *, seed: int | str, return_symmetry: bool = False, **reading: Unpack[Reading]
) -> Puzzle | tuple[Puzzle, Symmetry]:
    """Return the puzzle under a random symmetry that keeps its rules.

    A plain grid has its lines reordered, is perhaps transposed, and has its digits relabelled.
    A variant is rotated or reflected, and relabelled as far as its clues allow.

    >>> shuffle("123" + "." * 78, seed=1).clues
    3
    """
    puzzle = as_puzzle(puzzle, **reading)
    if unread := unread_in(puzzle):
        raise UnmetRequestError(f"a symmetry might not keep the puzzle's rules; not read: {unread}")
    symmetry = random_symmetry(puzzle, seed, 0)
    return (symmetry.image_of(puzzle), symmetry) if return_symmetry else symmetry.image_of(puzzle)


def seed_number(seed: int | str) -> int:
    """Return a seed as a number. A whole number stands for itself, and any other text for its digest."""
    if isinstance(seed, str) and not re.fullmatch(r" *\+?[0-9](_?[0-9]){0,99} *", seed):
        return int.from_bytes(hashlib.sha256(seed.encode(errors="backslashreplace")).digest()[:6])
    if int(seed) < 0:
        raise WorkbenchError(f"a seed is a text, or a whole number from 0 up, not {seed}")
    return int(seed)


def random_symmetry(puzzle: Puzzle, seed: int | str, place: int) -> Symmetry:
    if puzzle.is_standard:
        (cells,), (labels,) = _standard_symmetries(seed, place, 1)
        return Symmetry(tuple(cells.tolist()), tuple((labels + 1).tolist()))
    rules, stream = puzzle.rules, np.random.PCG64([seed_number(seed), place])

    def in_any_order(count: int) -> NDArray[np.intp]:
        return np.argsort(stream.random_raw(count))

    def lines(count: int, together: int) -> list[int]:
        return [
            band * together + line
            for band in in_any_order(count // together)
            for line in in_any_order(together)
        ]

    digits = (in_any_order(rules.size) + 1).tolist()
    if box := box_of(rules):
        rows, columns = lines(rules.rows, box[0]), lines(rules.columns, box[1])
        grid = np.array(rules.in_rows(rules.cells))[np.ix_(rows, columns)]
        is_transposed = box[0] in (1, box[1]) and stream.random_raw() % 2
        return Symmetry(tuple((grid.T if is_transposed else grid).ravel().tolist()), tuple(digits))
    ways = list(turned_ways(puzzle))
    symmetry, _, relabellings = ways[int(stream.random_raw()) % len(ways)]
    return symmetry.then(relabellings.choose(rules.digits, digits))


def disguised(grids: NDArray[np.bytes_], seed: int | str, first: int) -> NDArray[np.bytes_]:
    """Return many standard grids, each under the symmetry of its place in a run."""
    cells, digits = _standard_symmetries(seed, first, len(grids))
    characters = np.frombuffer(grids.tobytes(), np.uint8).reshape(-1, 81)
    moved = np.maximum(np.take_along_axis(characters, cells, axis=1), ord("0")) - ord("0")
    signs = np.insert(digits + ord("1"), 0, ord("."), axis=1).astype(np.uint8)
    return np.frombuffer(np.take_along_axis(signs, moved, axis=1).tobytes(), "S81")


def _standard_symmetries(
    seed: int | str, first: int, count: int
) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """Tell for each entry where each cell comes from and what each digit becomes, counted from 0."""
    # NumPy promises that the raw stream never changes, but not what `Generator` makes of it.
    draws = np.random.PCG64(seed_number(seed)).advance(first * _DRAWS).random_raw((count, _DRAWS))
    rows, columns = (LINE_ORDERS[draws[:, index] % len(LINE_ORDERS)] for index in (0, 1))
    cells = rows[:, :, None] * 9 + columns[:, None, :]
    cells = np.where((draws[:, 2] % 2 == 1)[:, None, None], cells.transpose(0, 2, 1), cells)
    return cells.reshape(count, 81), np.argsort(draws[:, 3:], axis=1, kind="stable")
