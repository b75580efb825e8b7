"""The search that subsets and fish share: n of nine masks that together cover just n bits."""

from typing import Annotated

from ...jit import Int16, bits, inline, kernel, popcount, record

MOST = 126  # the ways to choose four of nine


@record
class LockedSets:
    masks: Annotated[list[int], 9]
    count: int
    chosen: Annotated[list[Int16], MOST]
    covered: Annotated[list[Int16], MOST]


@kernel
def find_locked_sets(sets: LockedSets, eligible: int, size: int) -> int:
    """List the sets of 2, 3 or 4 eligible masks, ascending by `chosen`, and give their number."""
    sets.count = 0
    for a in bits(eligible):
        for b in bits(eligible & (1 << a) - 1):
            pair = sets.masks[a] | sets.masks[b]
            if not _may_grow(sets, 1 << a | 1 << b, pair, size):
                continue
            for c in bits(eligible & (1 << b) - 1):
                triple = pair | sets.masks[c]
                if not _may_grow(sets, 1 << a | 1 << b | 1 << c, triple, size):
                    continue
                for d in bits(eligible & (1 << c) - 1):
                    _may_grow(sets, 1 << a | 1 << b | 1 << c | 1 << d, triple | sets.masks[d], size)
    return sets.count


@inline
def _may_grow(sets: LockedSets, chosen: int, covered: int, size: int) -> bool:
    """Note a choice that is complete and locked. True if it is neither complete nor hopeless."""
    if popcount(covered) > size:
        return False
    if popcount(chosen) < size:
        return True
    if popcount(covered) == size:
        sets.chosen[sets.count] = chosen
        sets.covered[sets.count] = covered
        sets.count += 1
    return False
