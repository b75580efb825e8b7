"""The areas that whole houses make up. A set of cells is a mask here, with a bit for each cell."""

import functools
import itertools
import operator
from collections.abc import Collection, Iterable, Sequence

from ..jit import bits
from ..rules import Cell, Rules


def mask_of(cells: Iterable[Cell]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


@functools.cache
def line_masks(size: int) -> tuple[list[int], list[int]]:
    """Return the rows, and the columns."""
    lines = [mask_of(line.cells) for line in Rules(size, (), rows=size, columns=size).lines]
    return lines[:size], lines[size:]


@functools.lru_cache(maxsize=64)
def areas_of(size: int, houses: tuple[int, ...]) -> list[int]:
    """Return each house, runs of rows and of columns, and a few other houses that touch."""
    areas = dict.fromkeys(houses)
    for lines in line_masks(size):
        present = [line for line in lines if line in houses]
        for first in range(len(present)):
            areas |= dict.fromkeys(itertools.accumulate(present[first:], operator.or_))
    clusters = others = [house for house in houses if house not in itertools.chain(*line_masks(size))]
    for _ in range(3 if len(others) <= 11 else 1):
        touching = (
            (each, house) for each in clusters for house in others if house & surroundings(each, size)
        )
        clusters = list(dict.fromkeys(each | house for each, house in touching if not house & each))
        areas |= dict.fromkeys(clusters)
    return list(areas)


def areas_across(grids: Iterable[Sequence[Cell]], size: int, houses: Collection[int]) -> list[int]:
    """Return the areas within each of several overlapping grids, which are given by their cells."""
    areas = dict.fromkeys(houses)
    for cells in grids:
        inside = (house for house in houses if not house & ~mask_of(cells))
        own = tuple(mask_of(map(cells.index, bits(house))) for house in inside)
        areas |= dict.fromkeys(mask_of(cells[place] for place in bits(area)) for area in areas_of(size, own))
    return list(areas)


def surroundings(cells: int, size: int) -> int:
    """Return roughly the neighbours of some cells: it does no harm that rows wrap."""
    return cells << 1 | cells >> 1 | cells << size | cells >> size
