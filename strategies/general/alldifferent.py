"""What follows from "these variables all differ". A variable is a mask of its values, and 0 is a failure."""

import functools
from collections.abc import Sequence

from ..jit import bits

Masks = tuple[int, ...]


@functools.lru_cache(maxsize=1 << 15)
def arc_consistent(masks: Masks) -> Masks:
    """Keep the values that some way to make all the variables differ uses.

    Given one such way, a variable can change to a value if that value's holder can make room in turn,
    and so on until one takes the first variable's old value, or a value that nobody holds.

    >>> [bin(mask) for mask in arc_consistent((0b011, 0b011, 0b111))]
    ['0b11', '0b11', '0b100']
    """
    if not all(held := matching(masks)):
        return (0,) * len(masks)
    free = ~sum(held)
    reach = {value: mask for value, mask in zip(held, masks, strict=True) if mask != value}
    for middle in reach:
        for value, reached in reach.items():
            if reached & middle:
                reach[value] = reached | reach[middle]
    spare = free | sum(value for value, reached in reach.items() if reached & free)
    return tuple(
        mask & (own | spare | sum(value for value, reached in reach.items() if reached & own))
        if mask != own
        else own
        for own, mask in zip(held, masks, strict=True)
    )


@functools.lru_cache(maxsize=1 << 15)
def bounds_consistent(masks: Masks) -> Masks:
    """Trim each variable until its least and greatest values fit, if the others may take any within theirs.

    >>> [bin(mask) for mask in bounds_consistent((0b0101, 0b0101, 0b0101, 0b1111))]
    ['0b101', '0b101', '0b101', '0b1000']
    """
    fitting = arc_consistent(tuple(map(_span, masks)))
    trimmed = tuple(mask & _span(mask & fits) for mask, fits in zip(masks, fitting, strict=True))
    return masks if trimmed == masks else bounds_consistent(trimmed)


def transposed(masks: Sequence[int], values: int) -> Masks:
    """Return the dual view: for each value, a mask of the variables that may take it."""
    dual = [0] * values
    for variable, mask in enumerate(masks):
        for value in bits(mask):
            dual[value] |= 1 << variable
    return tuple(dual)


def _span(mask: int) -> int:
    return mask and (1 << mask.bit_length()) - (mask & -mask)


def matching(masks: Sequence[int]) -> list[int]:
    """Give each variable in turn a value of its own, as a mask, by augmenting paths; or 0 if none is left."""
    held, holder = [0] * len(masks), dict[int, int]()
    taken = seen = 0

    def settle(variable: int) -> bool:
        nonlocal taken, seen
        while options := masks[variable] & ~taken or masks[variable] & ~seen:
            value = options & -options
            seen |= value
            if not value & taken or settle(holder[value]):
                held[variable], holder[value] = value, variable
                taken |= value
                return True
        return False

    for variable in range(len(masks)):
        seen = 0
        settle(variable)
    return held
