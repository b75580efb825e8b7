"""Finding grids in a picture, and straightening them.

An outer frame may be missing or touch other print, so the search starts from the inside: it finds tiles,
which are four-sided spaces between lines, and joins neighbours into a lattice that bridges any it missed.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from .digits import Array

FEWEST_TILES = 30
SMALLEST_TILE = 11  # pixels a side
MOST_TILES = 1500  # a page of 18 grids
LARGEST_GROUP = 180  # of tiles; a larger one is squared paper or a crossword

# The picture's longer side at most, the blur, and by how much a line is darker than its surroundings.
# With 0 for that, a line is known by its valley instead.
View = tuple[int, float, float]
_VIEWS: list[View] = [(700, 1.2, 1.5), (700, 0.8, 5), (1700, 1.0, 3), (1700, 1.0, -3), (900, 0.7, -2)]
# These are tried only if those find nothing: finer for pale lines, and coarser for a blurred picture.
_OTHER_VIEWS: list[list[View]] = [
    [(1100, 0.7, 2)],
    [(1100, 0.7, -2)],
    [(350, 0.8, 1.5), (450, 0.8, 2)],
    [(800, 1.5, 0)],
    [(800, 3, 0)],
]
_REACHES = (1.4, 1.95)  # from a tile to the next, in its own widths: blur makes lines wide
_SAMPLES = 24  # across a cell, for measuring its walls


@dataclass(frozen=True)
class Lattice:
    """This is a map from (column, row) to pixels: a perspective, and a cubic for the curve of the page."""

    perspective: Array
    curve: Array
    origin: tuple[int, int] = (0, 0)  # of the grid's top left corner

    @classmethod
    def through(cls, places: Array, pixels: Array) -> Self | None:
        perspective, _ = cv2.findHomography(places, pixels)
        if perspective is None:
            return None
        terms, left_over = _cubic(places), pixels - _projected(places, perspective)
        return cls(perspective, np.linalg.solve(terms.T @ terms + 0.05 * np.eye(10), terms.T @ left_over))

    def pixels_at(self, places: Array) -> Array:
        places = places + self.origin
        return np.asarray(_projected(places, self.perspective) + _cubic(places) @ self.curve)

    def places_at(self, pixels: Array) -> Array:
        back = np.linalg.inv(self.perspective)
        places = _projected(pixels, back)
        return _projected(pixels - _cubic(places.clip(-8, 8)) @ self.curve, back) - self.origin

    @property
    def corners(self) -> Array:
        return self.pixels_at(np.array([(0, 0), (9, 0), (9, 9), (0, 9)], float))

    @property
    def rim(self) -> Array:
        """Return points just inside the grid's edge, and its centre."""
        return self.pixels_at(np.array(list(itertools.product((0.25, 4.5, 8.75), repeat=2))))

    def covers(self, pixels: Array) -> Array:
        return np.asarray(abs(self.places_at(pixels) - 4.5).max(axis=1) < 4.5)

    def lies_in(self, picture: Array) -> bool:
        return bool((self.rim >= 0).all() and (self.rim <= picture.shape[1::-1]).all())

    def straighten(self, picture: Array, side: int, start: float = 0, cells: float = 9) -> Array:
        """Return an image of so many cells each way, of `side` pixels each."""
        (left, top), (right, bottom) = self.corners.min(axis=0), self.corners.max(axis=0)
        pixels_a_cell = max(right - left, bottom - top) / 9
        finer = int(np.clip(np.ceil(pixels_a_cell / side), 1, 4))  # or thin lines vanish
        size, knots = round(cells * side), 40
        step = cells / knots
        along = start + step * (np.arange(-1, knots + 1) + 0.5)
        coarse = self.pixels_at(np.dstack(np.meshgrid(along, along)).reshape(-1, 2))
        zoom = knots / (size * finer)
        spread = np.array([[zoom, 0, 0.5 + zoom / 2], [0, zoom, 0.5 + zoom / 2]])
        field = cv2.warpAffine(
            coarse.reshape(knots + 2, knots + 2, 2).astype(np.float32),
            spread,
            (size * finer, size * finer),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        fine = cv2.remap(
            picture, field[..., 0], field[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(cv2.resize(fine, (size, size), interpolation=cv2.INTER_AREA))


def find_grids(picture: Array) -> list[Lattice]:
    """Return the whole 9×9 grids, in reading order."""
    return next(filter(None, (_grids_in(picture, views) for views in (_VIEWS, *_OTHER_VIEWS))), [])


def _grids_in(picture: Array, views: list[View]) -> list[Lattice]:
    centres, sides = _tiles(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), views)
    grids: list[Lattice] = []
    for reach in _REACHES:
        for group in sorted(_groups(centres, sides, reach), key=len, reverse=True):
            tiles, places = list(group), np.array(list(group.values()))
            if any(grid.covers(centres[tiles]).mean() > 0.5 for grid in grids):
                continue
            grown = _grown(places - np.median(places, axis=0).round() + 0.5, tiles, centres, sides)
            grid = grown and _framed(*grown, picture)
            if grid and not any(other.covers(grid.rim).any() for other in grids):
                grids.append(grid)
    return _in_reading_order(grids)


def walls_in(picture: Array, lattice: Lattice, start: int = 0, cells: int = 9) -> Array:
    """Return the ink in the wall after each cell, by (axis, line, cell). Upright walls come first."""
    image = lattice.straighten(picture, _SAMPLES, start, cells).astype(np.float32)
    half, walls = _SAMPLES // 2, []
    for view in (image, image.transpose(1, 0, 2)):
        pieces = view[:, half:-half].reshape(cells, _SAMPLES, cells - 1, _SAMPLES, 3)
        across = np.median(pieces[:, 3:-3:2, :, half - 5 : half + 5], axis=1)
        sides = across[:, :, [0, -1]]
        # A change of background is no ink: only what is darker or lighter than both sides is.
        darker = (sides.min(axis=2, keepdims=True) - across).clip(0).sum(axis=2)
        lighter = (across - sides.max(axis=2, keepdims=True)).clip(0).sum(axis=2)
        walls.append(np.maximum(darker, lighter).max(axis=2).T)
    return np.array(walls)


def _tiles(grey: Array, views: list[View]) -> tuple[Array, Array]:
    """Return the centres of the tiles, and two sides of each as vectors: rightwards and downwards."""
    found = []
    for longest, blur, darker in views:
        zoom = min(1, longest / max(grey.shape))
        if min(grey.shape) * zoom < 9 * SMALLEST_TILE:
            continue
        view = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA).astype(np.float32)
        smooth = cv2.GaussianBlur(view, (0, 0), blur)
        relief = smooth - cv2.blur(view, (13, 13))
        for lines in (relief / darker < -1, _long_strokes(relief / darker)) if darker else [_valleys(smooth)]:
            found += [(quad + 0.5) / zoom - 0.5 for quad in _quadrilaterals(~lines)]
    quads = np.array(found).reshape(-1, 4, 2)
    a, b, c, d = quads.transpose(1, 0, 2)
    centres, sides = quads.mean(axis=1), np.stack([b - a + c - d, d - a + c - b], axis=1) / 2
    # Several views see the same tile, and the largest outline is the one that no digit has bitten into.
    sizes = np.sqrt(abs(np.linalg.det(sides)))
    is_new = np.ones(len(quads), bool)
    kept: list[int] = []
    for tile in np.argsort(-sizes):
        if is_new[tile] and len(kept) < MOST_TILES:
            kept.append(tile)
            is_apart = abs(centres - centres[tile]).max(axis=1) > 0.25 * sizes[tile]
            is_new &= is_apart | (sizes < 0.6 * sizes[tile])
    return centres[kept], sides[kept]


def _long_strokes(relief: Array) -> Array:
    """Smearing along a line mends a faint one, and dropping short marks frees it of handwriting."""
    level, upright = (
        cv2.morphologyEx((cv2.blur(relief, smear) < -0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones(length))
        for smear, length in [((13, 1), (1, 35)), ((1, 13), (35, 1))]
    )
    return np.asarray(level | upright, bool)


def _valleys(grey: Array) -> Array:
    """A line that blur has all but wiped out still curves the brightness across it, all along its length."""
    lines = np.zeros(grey.shape, bool)
    for order, along in (((0, 2), (1, 21)), ((2, 0), (21, 1))):
        curve = cv2.blur(cv2.Sobel(grey, cv2.CV_32F, *order), along[::-1])
        is_floor = (curve > 0.1) & (curve > 0.6 * cv2.dilate(curve, np.ones((7, 7))))
        lines |= cv2.morphologyEx(is_floor.astype(np.uint8), cv2.MORPH_OPEN, np.ones(along)) > 0
    return lines


def _quadrilaterals(spaces: Array) -> Iterator[Array]:
    """Yield the corners of each, clockwise from the top left."""
    contours, _ = cv2.findContours(spaces.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    # Outlines of spaces run one way round, and those of the marks within them the other way.
    largest = min(spaces.shape) ** 2 / 40
    outlines = [
        each for each in contours if SMALLEST_TILE**2 < -cv2.contourArea(each, oriented=True) < largest
    ]
    for contour in outlines if len(outlines) <= MOST_TILES else ():
        hull = cv2.convexHull(contour)
        centre, (width, height), angle = cv2.minAreaRect(hull)
        box = cv2.boxPoints((centre, (width, height), angle))
        points = hull[:, 0].astype(np.float32)
        quad = points[((points - centre) @ (box - centre).T).argmax(axis=0)]
        if 0.5 < width / height < 2 and cv2.contourArea(quad) > 0.8 * cv2.contourArea(hull):
            yield np.roll(quad, -int((np.roll(quad, -1, axis=0) - quad)[:, 0].argmax()), axis=0)


def _groups(centres: Array, sides: Array, reach: float) -> Iterator[dict[int, tuple[int, int]]]:
    """Yield the groups of tiles that adjoin, with their places."""
    sizes, is_free = np.sqrt(abs(np.linalg.det(sides))), np.ones(len(centres), bool)
    for seed in range(len(centres)):
        if not is_free[seed]:
            continue
        is_free[seed] = False
        group, waiting = {seed: (0, 0)}, [(seed, sides[seed])]
        for tile, axes in waiting:
            steps = (centres - centres[tile]) @ np.linalg.inv(axes)
            along, across = abs(steps).max(axis=1), abs(steps).min(axis=1)
            is_alike = abs(np.log(sizes / sizes[tile])) < 0.25
            is_next = (along > 0.95) & (along < reach) & (across < 0.22)
            for other in np.flatnonzero(is_free & is_alike & is_next):
                x, y = (steps[other] / along[other]).round().astype(int) + group[tile]
                is_free[other], group[int(other)] = False, (x, y)
                # At 45 degrees, neighbours disagree on which side is the top.
                turn = (axes @ np.linalg.inv(sides[other])).round().clip(-1, 1)
                waiting.append((int(other), turn @ sides[other] if abs(np.linalg.det(turn)) > 0.5 else axes))
        if 7 <= len(group) <= LARGEST_GROUP and np.ptp(list(group.values()), axis=0).min() >= 2:
            yield group


def _grown(places: Array, tiles: list[int], centres: Array, sides: Array) -> tuple[Lattice, Array] | None:
    """Return the lattice through some tiles and all others in line with them, and the cells that have one."""
    pixels = centres[tiles]
    for _ in range(5):
        if len(places) < 6 or (lattice := Lattice.through(places, pixels)) is None:
            return None
        if abs(np.linalg.det(lattice.perspective)) < 1e-6:
            return None
        seen = lattice.places_at(centres)
        spans = [lattice.places_at(centres + sides[:, axis]) - seen for axis in (0, 1)]
        nearest, size = np.floor(seen) + 0.5, np.sqrt(abs(np.linalg.det(np.stack(spans, axis=1))))
        low, high = places.min(axis=0), places.max(axis=0)
        room = (9 - (high - low)).clip(0, 2)  # enough to see a tenth row, but not the next grid
        is_near = ((nearest >= low - room) & (nearest <= high + room)).all(axis=1)
        fits = is_near & (abs(seen - nearest).max(axis=1) < 0.13) & (size > 0.48) & (size < 1.05)
        places, pixels = nearest[fits], centres[fits]
    cells = np.unique(np.floor(places).astype(int), axis=0)
    return (lattice, cells) if lattice and len(cells) >= FEWEST_TILES else None


def _framed(lattice: Lattice, cells: Array, picture: Array) -> Lattice | None:
    """Return the nine rows and columns that have the tiles and the walls, if the lattice is a grid's."""
    if len(cells) > LARGEST_GROUP:
        return None
    start, span = max(int(cells.min()) - 3, -14), min(int(np.ptp(cells)) + 7, 28)
    if span < 9:
        return None
    has_tile = np.zeros((span, span), bool)
    has_tile[tuple((cells - start).clip(0, span - 1).T)] = True
    walls = walls_in(picture, lattice, start, span)
    is_wall = walls > 0.3 * np.percentile(walls[0][has_tile[:-1]], 40)

    def inner_walls(x: int, y: int) -> Array:
        return np.array([is_wall[0, x : x + 8, y : y + 9], is_wall[1, y : y + 8, x : x + 9]])

    def tiles(x: int, y: int) -> int:
        return int(has_tile[x : x + 9, y : y + 9].sum())

    x, y = max(
        itertools.product(range(span - 8), repeat=2), key=lambda at: tiles(*at) + inner_walls(*at).sum()
    )
    inner, grid = inner_walls(x, y), replace(lattice, origin=(x + start, y + start))
    # A highlight may hide the walls of a row, but not of the tiles that were found in it.
    window = has_tile[x : x + 9, y : y + 9]
    is_there = (inner.mean(axis=1) > 0.2) | (np.array([window.sum(axis=0), window.sum(axis=1)]) >= 4)
    is_smaller = not is_there[:, [0, -1]].all() or inner.mean() < 0.55
    is_smaller |= min(window.any(axis=0).sum(), window.any(axis=1).sum()) < 7
    around = np.pad(has_tile, 1)[x : x + 11, y : y + 11]
    is_larger = all(view[[0, -1]].sum(axis=1).max() >= 5 for view in (around, around.T))
    return None if is_smaller or is_larger or not grid.lies_in(picture) else grid


def _in_reading_order(grids: list[Lattice]) -> list[Lattice]:
    ordered: list[Lattice] = []
    while rest := [grid for grid in grids if not any(grid is done for done in ordered)]:
        bottom = min(grid.corners[:, 1].max() for grid in rest)
        row = [grid for grid in rest if grid.corners[:, 1].mean() <= bottom]
        ordered += sorted(row, key=lambda grid: grid.corners[:, 0].mean())
    return ordered


def _projected(points: Array, perspective: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(float), perspective)[0])


def _cubic(places: Array) -> Array:
    x, y = places.T / 5
    return np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=1)
