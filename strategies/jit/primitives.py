"""Operations that compile to a few instructions. These Python versions define their meaning."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")

WINDOW = 32  # how many masks `with_count` and `with_bits` look at

# Without compilation an address is a key here.
interpreted_functions: dict[int, Callable[..., object]] = {}


def _unsigned(mask: int) -> int:
    """Compiled, a negative number is its 64 bits."""
    return mask % (1 << 64) if mask < 0 else mask


def popcount(mask: int) -> int:
    """Return the number of set bits."""
    return _unsigned(mask).bit_count()


def lowest(mask: int) -> int:
    """Return the index of the lowest set bit of a mask that is not zero."""
    return (mask & -mask).bit_length() - 1


def bits(mask: int) -> Iterator[int]:
    """Yield the indices of the set bits, ascending."""
    mask = _unsigned(mask)
    while mask:
        bit = mask & -mask
        yield bit.bit_length() - 1
        mask ^= bit


def with_count(masks: list[int], start: int, least: int, most: int) -> int:
    """Tell which of the 32 masks from `start` on have from `least` to `most` bits."""
    return sum(1 << i for i in range(WINDOW) if least <= masks[start + i].bit_count() <= most)


def with_bits(masks: list[int], start: int, wanted: int, among: int) -> int:
    """Tell which of the 32 masks from `start` on have, among some bits, just the wanted ones."""
    return sum(1 << i for i in range(WINDOW) if masks[start + i] & among == wanted)


def fresh(values: list[int], index: int) -> int:
    """Read an item that another thread writes; a plain read would be hoisted out of loops."""
    return values[index]


def scratch(kind: type[T]) -> T:
    """Return a small record on the stack, with arbitrary content, that lasts until the kernel returns."""
    return kind()


def clear(data: Any) -> None:
    """Zero a record or an array."""
    ctypes.memset(ctypes.byref(data), 0, ctypes.sizeof(data))


def copy(target: Any, source: Any) -> None:
    """Overwrite a record or an array with another of its type."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(target))


def call(address: int, first: object, second: object, memory: int) -> None:
    """Call an entry or a callback with two records and the address of a third."""
    interpreted_functions[address](first, second, memory)
