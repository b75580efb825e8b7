"""What the solver's and the techniques' kernels read alike: automata as tables of words, and masks."""

import functools
from array import array
from typing import Any

from ..jit import inline, popcount
from ..layers import MOST_STATES, Exits, Layers

STATE_BITS = (2 * MOST_STATES).bit_length()
STATE = (1 << STATE_BITS) - 1


@functools.lru_cache(maxsize=256)
def graph_table(layers: Layers) -> "array[int]":
    """Tell where each layer's edges start, and then the edges. The states are numbered through all layers."""
    starts, edges, first = [], list[int](), 0
    for number, layer in enumerate(layers.exits, 1):
        following = 1 if number == len(layers) else max(2, first + len(layer))
        starts.append(len(layers) + 1 + len(edges))
        shift = following << STATE_BITS | first
        edges += [edge + source for source, exits in enumerate(layer, shift) for edge in _edges_of(exits)]
        first = following
    return array("q", [*starts, len(layers) + 1 + len(edges), *edges])


@functools.lru_cache(maxsize=1 << 14)
def _edges_of(exits: Exits) -> list[int]:
    """Return an edge to each state that some digits lead to. Many states have the same exits."""
    values: dict[int, int] = {}
    for value, after in enumerate(exits):
        if after is not None:
            values[after] = values.get(after, 0) | 1 << value
    return [(mask << STATE_BITS | after) << STATE_BITS for after, mask in values.items()]


def write_words(target: Any, source: "array[int]") -> None:
    """Copy numbers into an array of a kernel's record, which must have the room and the same width."""
    memoryview(target).cast("B")[: len(source) * source.itemsize] = memoryview(source).cast("B")


@inline
def highest(mask: int) -> int:
    """Return the index of the highest set bit."""
    for step in range(6):
        mask |= mask >> (1 << step)
    return popcount(mask) - 1
