"""What stands in a cell, according to a small network. `benchmarks/digit_model.py` trains it."""

import functools
from importlib import resources
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[Any]

SIDE = 32  # of a cell, in the network's pixels
FAINT = 0.45  # marks with less than this share of the print's contrast stay faint, as the page's back does
SMALL = 0.6  # a digit of less than this share of the others' height is a pencilmark
STRIDES = (2, 2, 1, 2)  # of the convolutions
DIGIT, TURN, PEN, CAGE, SUM = slice(0, 10), slice(10, 14), 14, 15, 16  # the network's outputs


class Perception(NamedTuple):
    """This holds, for each cell, the chances of what is in it."""

    digits: Array  # 0 is an empty cell, or one with pencilmarks only
    turns: Array  # by how many quarter turns its digit lies anticlockwise
    pen: Array  # that its digit is handwritten
    cage: Array  # that a killer's dashes run through it
    sum: Array  # that a small number is printed in its corner


def ink_in(cells: Array) -> Array:
    """Tell how far each pixel is from its cell's background, towards the colour of what is written there.

    So light on dark, and one colour on another, come out the same as black on white.
    """
    ink = cells - paper_of(cells)[:, None, None]
    middle = middle_of(ink)
    colour = (middle * (middle**2).sum(axis=3, keepdims=True)).sum(axis=(1, 2))
    colour /= np.linalg.norm(colour, axis=1, keepdims=True) * np.sqrt(cells.shape[3]) + 1e-6
    return np.asarray(np.einsum("nyxc,nc->nyx", ink, colour), np.float32)


def middle_of(cells: Array) -> Array:
    """Return what is clear of the grid's lines."""
    rim = cells.shape[1] // 5
    return cells[:, rim:-rim, rim:-rim]


def paper_of(cells: Array) -> Array:
    rim = cells.shape[1] // 10
    return np.asarray(np.median(cells[:, rim:-rim, rim:-rim], axis=(1, 2)))


def contrast_of(ink: Array) -> Array:
    return np.asarray(middle_of(ink).max(axis=(1, 2)))


def scaled(ink: Array, print_contrast: Array | float) -> Array:
    """Return the network's input."""
    scale = np.maximum(contrast_of(ink), FAINT * print_contrast)
    return np.asarray(np.clip(ink / scale[:, None, None], -1, 1.5), np.float32)


def look_at(cells: Array) -> Perception:
    """`cells` are the 81 of one grid, each `SIDE` by `SIDE` and in colour."""
    ink = ink_in(cells)
    print_contrast = max(float(np.sort(contrast_of(ink))[-12]), 20)  # a puzzle has more digits than that
    scores = _network(scaled(ink, print_contrast))
    pen, cage, corner = (1 / (1 + np.exp(-scores[:, [PEN, CAGE, SUM]]))).T
    digits = _softmax(scores[:, DIGIT])
    digits[_are_small(ink, digits[:, 0] < 0.5)] = np.eye(10)[0]
    return Perception(digits, _softmax(scores[:, TURN]), pen, cage, corner)


def _are_small(ink: Array, filled: Array) -> Array:
    """One app's pencilmark is as large as another's digit, which only the rest of the grid can tell."""
    rows = ink[:, 3:-3, 8:-8].max(axis=2) > 0.35 * contrast_of(ink)[:, None]
    heights = rows.sum(axis=1)
    if not filled.any():
        return filled
    return np.asarray(filled & (heights < SMALL * np.percentile(heights[filled], 70)))


def _network(cells: Array) -> Array:
    *convolutions, hidden, last = _layers()
    signal = cells[..., None]
    for (weights, bias), stride in zip(convolutions, STRIDES, strict=True):
        width = weights.shape[-1]
        padded = np.pad(signal, [(0, 0), (width // 2,) * 2, (width // 2,) * 2, (0, 0)])
        windows = sliding_window_view(padded, (width, width), axis=(1, 2))[:, ::stride, ::stride]
        signal = np.maximum(np.tensordot(windows, weights, axes=([3, 4, 5], [1, 2, 3])) + bias, 0)
    signal = signal.transpose(0, 3, 1, 2).reshape(len(cells), -1)
    return np.asarray(np.maximum(signal @ hidden[0].T + hidden[1], 0) @ last[0].T + last[1], float)


@functools.cache
def _layers() -> list[tuple[Array, Array]]:
    with (resources.files(__package__) / "digits.npz").open("rb") as file, np.load(file) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
