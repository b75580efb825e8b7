"""The propagators of constraint programming, as techniques. They see the houses, and no other rule.

H. Simonis, "Sudoku as a Constraint Problem" (2005), compares schemes that are made of them.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..jit import bits
from ..position import Position
from ..rules import Candidate, Cell, House, Rules
from ..step import Step
from .alldifferent import Masks, arc_consistent, bounds_consistent, transposed

Filter = Callable[[Masks], Masks]
Finding = tuple[Iterable[Candidate], tuple[House, ...]]  # what goes, and the houses that show it


def steps(id_: str, position: Position, check_time: Callable[[], None]) -> Iterator[Step]:
    for doomed, houses in _PROPAGATORS[id_](position.rules, position.masks):
        check_time()
        if eliminations := tuple(sorted(each for each in doomed if each in position)):
            yield Step(id_, eliminations=eliminations, houses=houses, position=position)


def _lost(cells: Sequence[Cell], masks: Sequence[int], kept: Sequence[int]) -> list[Candidate]:
    pairs = zip(cells, kept, strict=True)
    return [Candidate(cell, bit + 1) for cell, mask in pairs for bit in bits(masks[cell] & ~mask)]


def _in_houses(filter_: Filter, rules: Rules, masks: list[int]) -> Iterator[Finding]:
    """The cells of a house all differ."""
    for house in rules.houses:
        yield _lost(house.cells, masks, filter_(tuple(masks[cell] for cell in house.cells))), (house,)


def _bounds_of_places(rules: Rules, masks: list[int]) -> Iterator[Finding]:
    """The digits of a house all have different places, which are numbered in reading order."""
    for house in rules.full_houses:
        cells = house.cells
        places = bounds_consistent(transposed([masks[cell] for cell in cells], rules.size))
        yield _lost(cells, masks, transposed(places, rules.size)), (house,)


def _same_digits(rules: Rules, masks: list[int]) -> Iterator[Finding]:
    """Outside their overlap, two houses hold the same digits, each once.

    That is one matching. Each cell of the first takes a digit. Each digit then takes a cell of the second,
    or else takes itself, which it can only if no cell of the first has.
    """
    for houses, first, second in _overlaps(rules):
        takers = transposed([masks[cell] for cell in second], rules.size)
        digits = (cells << rules.size | 1 << bit for bit, cells in enumerate(takers))
        kept = arc_consistent((*(masks[cell] for cell in first), *digits))
        given = transposed([mask >> rules.size for mask in kept[len(first) :]], len(second))
        yield _lost([*first, *second], masks, [*kept[: len(first)], *given]), houses


@functools.lru_cache(maxsize=16)
def _overlaps(rules: Rules) -> list[tuple[tuple[House, ...], list[Cell], list[Cell]]]:
    return [
        ((a, b), sorted(set(a.cells) - set(b.cells)), sorted(set(b.cells) - set(a.cells)))
        for a, b in itertools.combinations(rules.full_houses, 2)
        if len(set(a.cells) & set(b.cells)) > 1
    ]


def _paired(kinds: Iterable[tuple[str, str]], rules: Rules, masks: list[int]) -> Iterator[Finding]:
    """A digit's places pair off the houses of two kinds, where each kind covers the same cells once."""
    for pair in kinds:
        ones, others = ([house for house in rules.full_houses if house.kind == kind] for kind in pair)
        crossing = {cell: 1 << number for number, house in enumerate(others) for cell in house.cells}
        cells = sorted(cell for house in ones for cell in house.cells)
        for digit in rules.digits if len(ones) == len(others) and cells == sorted(crossing) else ():
            places = [[cell for cell in house.cells if masks[cell] >> digit - 1 & 1] for house in ones]
            kept = arc_consistent(tuple(sum({crossing[cell] for cell in each}) for each in places))
            pairs = zip(places, kept, strict=True)
            yield [Candidate(c, digit) for each, mask in pairs for c in each if not crossing[c] & mask], ()


def _shaved(filter_: Filter | None, rules: Rules, masks: list[int]) -> Iterator[Finding]:
    """A candidate goes if placing it makes propagation fail."""
    propagate, start = _propagation(rules, filter_), masks.copy()
    if not propagate(start, list(rules.cells)):
        return
    untried = masks.copy()
    for cell in sorted(rules.cells, key=lambda cell: masks[cell].bit_count()):
        for bit in bits(untried[cell]):
            trial = start.copy()
            trial[cell] &= 1 << bit
            if trial[cell] and (trial == start or propagate(trial, [cell])):
                # What this trial has placed cannot fail in a trial of its own, which would conclude less.
                untried = [a if b & b - 1 else a & ~b for a, b in zip(untried, trial, strict=True)]
                yield (), ()
            else:
                yield [Candidate(cell, bit + 1)], ()


@functools.lru_cache(maxsize=16)
def _propagation(rules: Rules, filter_: Filter | None) -> Callable[[list[int], list[Cell]], bool]:
    """Return what narrows masks after some cells have changed, and says whether they are still alive."""
    peers, houses = list(map(tuple, rules.peers)), [house.cells for house in rules.houses]
    around = [[n for n, cells in enumerate(houses) if filter_ and cell in cells] for cell in rules.cells]

    def propagate(masks: list[int], changed: list[Cell]) -> bool:
        waiting: set[int] = set()
        while changed or waiting:
            if changed:  # checking forward is cheap, so it goes first
                if not (mask := masks[cell := changed.pop()]):
                    return False
                waiting.update(around[cell])
                for peer in () if mask & mask - 1 else peers[cell]:
                    if masks[peer] & mask:
                        masks[peer] ^= mask
                        changed.append(peer)
            elif filter_:
                cells = houses[waiting.pop()]
                for cell, mask in zip(cells, filter_(tuple([masks[cell] for cell in cells])), strict=True):
                    if mask != masks[cell]:
                        masks[cell] = mask
                        changed.append(cell)
        return True

    return propagate


_PROPAGATORS: dict[str, Callable[[Rules, list[int]], Iterator[Finding]]] = {
    "bounds-consistency": functools.partial(_in_houses, bounds_consistent),
    "place-bounds": _bounds_of_places,
    "arc-consistency": functools.partial(_in_houses, arc_consistent),
    "same-digits": _same_digits,
    "line-matching": functools.partial(_paired, [("row", "column")]),
    "box-matching": functools.partial(_paired, [("row", "box"), ("column", "box")]),
    "forward-shaving": functools.partial(_shaved, None),
    "bounds-shaving": functools.partial(_shaved, bounds_consistent),
    "arc-shaving": functools.partial(_shaved, arc_consistent),
}
