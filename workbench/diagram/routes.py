"""Bending links around the digits.

A chart says what it costs to draw on each pixel. Each link takes the cheapest of a few hundred
curves and then raises the cost of its own pixels, so that later links keep clear of it.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .mark_styles import RADIUS
from .shapes import Point

_SWINGS = (0, 6, 12.5, 19, 26, 37, 52, 70)  # how far a bend may lie off the straight line
_OFFSETS = sorted({side * swing for swing in _SWINGS for side in (1, -1)})
_OFFSET_PAIRS = np.array(list(itertools.product(_OFFSETS, repeat=2)))

_OFF_THE_CHART = 50.0
_ON_A_LINK = 2.5
_ON_A_GRID_LINE = 0.8
_PER_DETOUR = 0.7  # for each pixel of extra length
_PER_SWING = 0.12
_PER_TWIST = 0.22  # for bends that differ, as an even arc is the easiest to follow


class Route(NamedTuple):
    """This is a curve out of the start, a straight run, a curve to the end, and room for an arrowhead."""

    start: Point
    first_bend: Point
    run_start: Point
    run_end: Point
    last_bend: Point
    end: Point
    tip: Point

    @property
    def spline(self) -> tuple[Point, ...]:
        """Return the points of its `Curve`."""
        start, first_bend, run_start, run_end, last_bend, end, _ = self
        return start, first_bend, run_start, (run_start + run_end) / 2, run_end, last_bend, end


class Chart:
    """A chart covers a board with some grid lines, digits and candidates. Lengths are in pixels."""

    def __init__(
        self,
        lines: Sequence[int],
        digits: Iterable[Point],
        unmarked: Iterable[Point],
        marked: Iterable[Point],
        scale: float = 1,
    ) -> None:
        """The scale says how much larger the type is than on a screen."""
        side, margin = lines[-1] + lines[0], lines[0] - 7
        self._costs = np.full((side, side), _OFF_THE_CHART, np.float32)
        self._costs[margin:-margin, margin:-margin] = 0
        for at in lines:
            self._costs[at - 3 : at + 4, :] += _ON_A_GRID_LINE
            self._costs[:, at - 3 : at + 4] += _ON_A_GRID_LINE
        self._avoid(digits, scale * 13, scale * 17, cost=6)
        self._avoid(unmarked, scale * 5, scale * 6.5, cost=9)
        self._avoid(marked, scale * RADIUS, scale * RADIUS, cost=25)

    def _avoid(self, centres: Iterable[Point], across: float, down: float, cost: float) -> None:
        """Keep links out of ellipses with these half axes, and by preference a little away."""
        reach = int(max(across, down)) + 4
        y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
        outside = (np.hypot(x / across, y / down) - 1) * min(across, down)
        stamp = cost * np.clip(1 - outside / 3, 0, 1) ** 2
        for centre in centres:
            row, column = round(centre.imag), round(centre.real)
            self._costs[row - reach : row + reach + 1, column - reach : column + reach + 1] += stamp

    def route(self, start: Point, end: Point, *, clearances: tuple[float, float], head: float) -> Route:
        """Return the best curve between two centres, which it stops short of by the clearances."""
        curves, penalties = _curves(start, end, clearances, head)
        points = _sample(curves, abs(end - start))
        lengths = np.abs(np.diff(points))
        costs = (self._costs[self._pixels(points[:, 1:])] * lengths).sum(1)
        best = np.argmin(costs + _PER_DETOUR * lengths.sum(1) + penalties)
        nearby = np.add.outer(np.arange(-4, 5), 1j * np.arange(-4, 5)).ravel()
        self._costs[self._pixels(np.add.outer(points[best], nearby))] += _ON_A_LINK
        return Route(*map(complex, curves[:, best]))

    def _pixels(self, points: NDArray[np.complex128]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        last = len(self._costs) - 1
        return (
            (points.imag + 0.5).astype(np.intp).clip(0, last),
            (points.real + 0.5).astype(np.intp).clip(0, last),
        )


def _curves(
    start: Point, end: Point, clearances: tuple[float, float], head: float
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """Return the points of a `Route` for every curve on offer, and how awkward each is."""
    length = abs(end - start)
    along = (end - start) / length
    leads = (length / 4, 18.0) if length > 100 else (length / 3, 1.0)
    offsets = _OFFSET_PAIRS[np.abs(_OFFSET_PAIRS).max(1) <= max(26, length / 2.5)]
    lead = np.repeat(leads, len(offsets))
    first, last = np.tile(offsets, (len(leads), 1)).T
    out, back = along * (lead + 1j * first), along * (-lead + 1j * last)
    leaving, arriving = clearances[0], clearances[1] + head
    cramped = np.maximum(0, leaving + 2 - np.abs(out)) + np.maximum(0, arriving + 2 - np.abs(back))
    first_bend, last_bend = start + out, end + back
    run = last_bend - first_bend
    rounding = run * np.minimum(0.5, np.maximum(lead, 20) / np.abs(run))
    out, back = out / np.abs(out), back / np.abs(back)
    curves = [
        start + out * leaving,
        first_bend,
        first_bend + rounding,
        last_bend - rounding,
        last_bend,
        end + back * arriving,
        end + back * clearances[1],
    ]
    swing = _PER_SWING * (np.abs(first) + np.abs(last)) + _PER_TWIST * np.abs(first - last)
    return np.array(curves), swing + 100 * cramped


def _sample(curves: NDArray[np.complex128], length: float) -> NDArray[np.complex128]:
    """Return points along each curve, close enough that no digit fits between two."""
    start, first_bend, run_start, run_end, last_bend, end, tip = curves[:, :, None]
    t = np.linspace(0, 1, 8 + int(length / 12))
    before, between, after = (1 - t) ** 2, 2 * t * (1 - t), t**2
    return np.hstack(
        [
            before * start + between * first_bend + after * run_start,
            run_start + (run_end - run_start) * np.linspace(0, 1, 2 + int(length / 6)),
            before * run_end + between * last_bend + after * end,
            (end + tip) / 2,
            tip,
        ]
    )
