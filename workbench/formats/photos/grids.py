"""Reading one grid that has been found."""

from dataclasses import replace

import cv2
import numpy as np

from strategies import Position

from ...language.unreadable import Unreadable
from ...puzzles.puzzle import FEWEST_CLUES, About, Puzzle, with_about
from .digits import SIDE, Array, look_at, paper_of
from .extents import extents_of
from .flaws import covered_cells, is_blurred
from .inks import players_cells
from .lattices import Lattice, walls_in
from .pictures import as_jpeg
from .readings import GridReading
from .settling import Solver, as_text, settle_givens, settle_progress
from .variants import variant_seen

_EDGE = [cell for cell in range(81) if {cell // 9, cell % 9} & {0, 8}]


def read_grid(picture: Array, lattice: Lattice, solve: Solver) -> GridReading:
    """Where the grid may lie a row or a column off, the rules settle that as they do an unclear digit."""
    extents, readings = extents_of(picture, lattice), []
    for extent in extents:
        readings.append(reading := _read_at(picture, extent, solve))
        if not reading.refusal and len(solve(reading.puzzle)) == 1:
            return replace(reading, is_blurred=bool(reading.doubtful) and is_blurred(picture))
    first = replace(readings[0], is_blurred=is_blurred(picture))
    if first.refusal and first.is_blurred:
        cause = Unreadable("photo.blurred-grid")
        return replace(first, refusal=str(cause), cause=cause)
    if len(extents) == 1:
        return first
    puzzle = with_about(first.puzzle, doubtful=tuple(sorted({*first.doubtful, *_EDGE})), settled=())
    return replace(first, puzzle=puzzle, may_be_shifted=True)


def _read_at(picture: Array, lattice: Lattice, solve: Solver) -> GridReading:
    image = lattice.straighten(picture, 2 * SIDE)
    sight = look_at(_halved(_cells_of(image)))
    if turns := int(((1 - sight.digits[:, 0]) @ np.log(sight.turns + 0.02)).argmax()):
        image = np.rot90(image, -turns)
        sight = look_at(_halved(_cells_of(image)))
    # A hard shadow can hide a digit. Where a second look without it disagrees, the cell is unclear.
    second = look_at(_halved(_cells_of(_evenly_lit(image))))
    sight = sight._replace(digits=(sight.digits + second.digits) / 2)
    cells = _cells_of(image)
    players = players_cells(cells, sight, solve)
    givens = settle_givens(_share_of(sight.digits, 1 - players), solve)
    entered = _share_of(sight.digits, np.where(givens.digits > 0, 0, players > 0.02))
    progress = settle_progress(entered, givens.solution)

    cause, walls = None, walls_in(picture, lattice)
    if variant := variant_seen(sight, walls, paper_of(cells), bool(givens.solution)):
        cause = Unreadable(f"photo.{variant}")
    elif (count := np.count_nonzero(givens.digits)) < FEWEST_CLUES:
        cause = Unreadable("photo.few-givens", count=int(count))
    doubtful, digits = givens.doubtful | progress.doubtful, givens.digits + progress.digits
    upright = _cells_of(np.rot90(image, turns))  # as the walls were measured
    is_covered = np.rot90(covered_cells(upright, walls).reshape(9, 9), -turns).ravel()
    doubtful |= set(np.flatnonzero(is_covered & (digits == 0)).tolist())
    about = About(
        progress=Position.from_digits(as_text(digits)) if progress.digits.any() else None,
        doubtful=tuple(sorted(doubtful)),
        settled=tuple(sorted((givens.settled | progress.settled) - doubtful)),
    )
    return GridReading(Puzzle(as_text(givens.digits), about=about), str(cause or ""), as_jpeg(image), cause)


def _evenly_lit(image: Array) -> Array:
    background = cv2.medianBlur(np.ascontiguousarray(image), 2 * SIDE - 1)
    return np.asarray(image.astype(np.float32) - background)


def _share_of(chances: Array, share: Array) -> Array:
    """Return the chances if only so much of each digit counts, and the rest is as good as an empty cell."""
    digits = chances[:, 1:] * share[:, None]
    return np.column_stack([(1 - digits.sum(axis=1)).clip(0), digits])


def _cells_of(image: Array) -> Array:
    side = len(image) // 9
    return image.reshape(9, side, 9, side, 3).swapaxes(1, 2).reshape(81, side, side, 3).astype(np.float32)


def _halved(cells: Array) -> Array:
    return np.asarray(cells.reshape(81, SIDE, 2, SIDE, 2, 3).mean(axis=(2, 4)))
