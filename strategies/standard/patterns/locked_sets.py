"""The search that subsets and fish share: n of nine items that together have just n options.

All the ways to choose two, three or four items are tried at once, each in one bit of a wide set.
"""

from typing import Annotated

from ...jit import Bits256, inline, record, table
from ..tables import ALL_NINE

CHOICE = table(items for items in range(512) if 2 <= items.bit_count() <= 4)


def _choices(is_chosen: bool) -> tuple[int, ...]:
    """For each set of items, the choices that have, or that lack, any of them."""
    unions = [0]
    for item in range(9):
        own = sum(1 << index for index, items in enumerate(CHOICE) if items >> item & 1 == is_chosen)
        unions += [choices | own for choices in unions]
    return table(unions, Bits256)


_MEETING, _LEAVING = _choices(True), _choices(False)
_OF_SIZE = table(
    (sum(1 << index for index, items in enumerate(CHOICE) if items.bit_count() == size) for size in range(5)),
    Bits256,
)


@record
class Claims:
    """For each of nine options, the items that have it."""

    on: Annotated[list[int], 9]


@inline
def locked_sets(claims: Claims, size: int) -> Bits256:
    """Return the choices, of items with several options each, that take an option from another item."""
    claiming = several = 0
    one = two = three = four = five = contested = _MEETING[0]  # the choices with so many options
    for option in range(9):
        items = claims.on[option]
        several |= claiming & items
        claiming |= items
        meeting = _MEETING[items]
        five |= four & meeting
        four |= three & meeting
        three |= two & meeting
        two |= one & meeting
        one |= meeting
        contested |= meeting & _LEAVING[items]
    locked = two & ~three if size == 2 else three & ~four if size == 3 else four & ~five
    return locked & contested & _OF_SIZE[size] & ~_MEETING[ALL_NINE & ~several]


@inline
def options_of(claims: Claims, items: int) -> int:
    options = 0
    for option in range(9):
        options |= (1 if claims.on[option] & items else 0) << option
    return options
