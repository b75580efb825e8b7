"""Sums that follow from the houses and the clues: what killer players call innies and outies.

A set of cells is a mask here, with a bit for each cell.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...rules import Cell

MOST_TERMS = 8  # a longer sum seldom says anything in time


class Balance(NamedTuple):
    """The digits of some cells, less those of others, make a total."""

    added: int
    taken: int
    total: int

    @property
    def terms(self) -> int:
        return (self.added | self.taken).bit_count()


def mask_of(cells: Iterable[Cell]) -> int:
    return sum(1 << cell for cell in set(cells))


def derived_sums(size: int, houses: tuple[int, ...], clues: Sequence[Balance]) -> list[Balance]:
    """For each area that whole houses make up, what is left of its total once the clues are taken off."""
    if not clues:
        return []
    clues = sorted(clues, key=lambda clue: -clue.terms)
    found: dict[Balance, None] = {}
    for area in _areas(size, houses):
        whole = Balance(area, 0, area.bit_count() * (size + 1) // 2)
        near = [clue for clue in clues if clue.added & area]
        rests = [_less(whole, near, area, 0.5)]
        if area.bit_count() == size:
            rests += [_less(whole, near, area, 0.99)]
        found |= {rest: None for rest in rests if rest != whole and rest.terms <= MOST_TERMS}
    return list(found)


def _less(whole: Balance, clues: Iterable[Balance], area: int, share: float) -> Balance:
    """Take off the clues that have more than some share of their cells in what is left."""
    added, taken, total = whole
    for plus, minus, amount in clues:
        is_inside = (plus & added).bit_count() > share * plus.bit_count()
        if is_inside and not (plus & taken or minus & added):  # no cell may come to count twice
            added, taken = added & ~plus | minus & ~taken, taken & ~minus | plus & ~added
            total -= amount
    return Balance(added, taken, total)


@functools.lru_cache(maxsize=64)
def _areas(size: int, houses: tuple[int, ...]) -> list[int]:
    """Each house, runs of rows and of columns, and a few other houses that touch."""
    rows = [mask_of(range(row * size, (row + 1) * size)) for row in range(size)]
    columns = [mask_of(range(column, size * size, size)) for column in range(size)]
    areas = dict.fromkeys(houses)
    for lines in (rows, columns):
        present = [line for line in lines if line in areas]
        for first in range(len(present)):
            areas |= dict.fromkeys(itertools.accumulate(present[first:], operator.or_))
    others = [house for house in houses if house not in rows and house not in columns]
    clusters = others
    for _ in range(3 if size <= 9 else 1):
        clusters = list(dict.fromkeys(_grown(clusters, others, size)))
        areas |= dict.fromkeys(clusters)
    return list(areas)


def _grown(clusters: Iterable[int], houses: Sequence[int], size: int) -> Iterator[int]:
    for cluster in clusters:
        around = cluster << 1 | cluster >> 1 | cluster << size | cluster >> size
        yield from (cluster | house for house in houses if house & around and not house & cluster)
