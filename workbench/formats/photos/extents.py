"""Which nine rows and columns are the grid. A digit pad or a line of print beside it can pass for one."""

from dataclasses import replace

import numpy as np

from .digits import Array
from .lattices import Lattice, walls_in

HEAVIER = 1.3  # times the ink of the other walls, for those between boxes to stand out


def extents_of(picture: Array, lattice: Lattice) -> list[Lattice]:
    """Return the lattice, and any a row or a column off that may be the grid, the likeliest first."""
    walls = walls_in(picture, lattice, -2, 13)  # the frame's sides are its lines 1 and 10
    weights = np.median(walls[:, :, 2:-2], axis=2)
    ranked = [(1.1, lattice)]
    for axis, step in ((0, -1), (0, 1), (1, -1), (1, 1)):
        own, other = (_boxes_standing_out(weights[axis], shift) for shift in (0, step))
        crossing = np.median(walls[1 - axis, 2:-2, 1 if step < 0 else -2])
        has_cells = max(crossing, weights[axis, 0 if step < 0 else -1]) > 0.4 * np.median(weights[:, 2:-2])
        x, y = lattice.origin
        rival = replace(lattice, origin=(x, y + step) if axis else (x + step, y))
        if rival.lies_in(picture) and (other > max(HEAVIER, own) or (has_cells and own < HEAVIER)):
            ranked.append((other / own if other > HEAVIER else 1, rival))
    return [each for _, each in sorted(ranked, key=lambda pair: -pair[0])]


def _boxes_standing_out(weights: Array, shift: int) -> float:
    box_walls = [4 + shift, 7 + shift]
    others = [line for line in range(3, 9) if line not in box_walls]
    return float((weights[box_walls].min() + 1) / (np.median(weights[others]) + 1))
