"""Classes of digits, such as low and odd: counting them in a house, and lines on which they alternate."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...position import Position
from ...rules import Cell, House, Rules
from ...step import Count, Demand, Joint, Step, Term
from ...variants.clue import has_a_place
from ..reasoning.demands import demands_by_clue, lines_of
from .counts import count_step, fillings_of, worths_of
from .filler import Fillings, filler, fits

MOST_COUNTS = 80  # that are worked out in one position, the simplest first
MOST_LINKS = 6  # of a line within a house; more leave too many fillings

Digits = tuple[int, ...]


@functools.cache
def classes_of(size: int) -> dict[Digits, str]:
    """List the classes that people count, the most familiar first, each with its name if it has one."""
    digits, half, third = range(1, size + 1), size // 2, (size + 1) // 3
    named = [
        (digits[:half], "low"),
        (digits[-half:], "high"),
        (digits[::2], "odd"),
        (digits[1::2], "even"),
        (digits[third:-third], ""),
        *((digits[start::3], "") for start in range(3)),
        *((ends, "") for count in range(half - 1, 1, -1) for ends in (digits[:count], digits[-count:])),
    ]
    classes: dict[Digits, str] = {}
    for members, name in named:
        classes.setdefault(tuple(members), name)
    return {members: name for members, name in classes.items() if members[1:]}


class _Piece(NamedTuple):
    """This is the part of a clue that lies in one house."""

    demand: Demand
    cells: tuple[Cell, ...]
    places: list[int]  # of those cells, in the demand's fillings


class _Share(NamedTuple):
    """This says how many digits of each class a piece takes, at least and at most."""

    piece: _Piece
    least: NDArray[np.int64]
    most: NDArray[np.int64]


def class_counts(position: Position) -> Iterator[Step]:
    """A house has just so many digits of a class. What some clues must take, or cannot, binds the others."""
    rules = position.rules
    if not (classes := list(classes_of(rules.size))):
        return
    worths = np.array([worths_of(digits, rules.size) for digits in classes], np.int8).T
    sizes = worths.sum(axis=0)
    offered = (np.array(position.masks)[:, None] >> np.arange(rules.size) & 1).astype(np.int8)
    may = (offered @ worths[1:] > 0).astype(int)
    must = (offered @ (1 - worths[1:]) == 0).astype(int)
    found = []
    for house, shares in _shares(position, worths):
        for taken in _packings(shares):
            pieces = [share.piece for share in taken]
            rest = [cell for cell in house.cells if all(cell not in piece.cells for piece in pieces)]
            spread = np.max([share.most - share.least for share in taken], axis=0).clip(1)
            least = sum(share.least for share in taken) + must[rest].sum(axis=0)
            most = sum(share.most for share in taken) + may[rest].sum(axis=0)
            for sign, spare in ((-1, sizes - least), (1, most - sizes)):
                for index in np.flatnonzero(spare < spread).tolist():
                    count = _count(house, classes[index], pieces, rest, sign)
                    found.append(((len(taken), index, sign), count))
    for _, count in sorted(found, key=lambda each: each[0])[:MOST_COUNTS]:
        if step := count_step("digit-classes", count, position):
            cells = tuple(cell for term in count.terms if term.demand for cell in term.cells)
            yield replace(step, cells=cells)


def _shares(position: Position, worths: NDArray[np.int8]) -> Iterator[tuple[House, list[_Share]]]:
    """Yield each house with its open pieces. A line that still gives a step by itself is left out."""
    rules, masks = position.rules, position.masks
    unsettled = {
        clue
        for clue, line in lines_of(rules).items()
        if fits(joint := Joint(line.parts)) and filler().narrowed(joint, rules, masks) != masks
    }
    fillings: dict[int, Fillings | None] = {}  # by the demand's identity, as it is slow to hash
    for house, pieces in _pieces_of(rules):
        shares = []
        for piece in (each for each in pieces if each.demand.constraint not in unsettled):
            if id(piece.demand) not in fillings:
                fillings[id(piece.demand)] = fillings_of(piece.demand, rules, masks)
            if (rows := fillings[id(piece.demand)]) is not None and len(rows) > 1:
                counted = worths[rows[:, piece.places]].sum(axis=1)
                shares.append(_Share(piece, counted.min(axis=0), counted.max(axis=0)))
        yield house, shares


def _count(house: House, digits: Digits, pieces: list[_Piece], rest: list[Cell], sign: int) -> Count:
    """Set a house against its pieces and its other cells."""
    whole = Term(house.cells, (-sign,) * len(house.cells), house, total=-sign * len(digits))
    parts = (Term(piece.cells, (sign,) * len(piece.cells), demand=piece.demand) for piece in pieces)
    return Count((whole, *parts, *(Term((cell,), (sign,)) for cell in rest)), digits)


def _packings(shares: Sequence[_Share]) -> Iterator[tuple[_Share, ...]]:
    """Yield up to three of a house's largest pieces that do not overlap."""
    for count in (1, 2, 3):
        for chosen in itertools.combinations(shares[:6], count):
            cells = [cell for share in chosen for cell in share.piece.cells]
            if len(set(cells)) == len(cells):
                yield chosen


@functools.lru_cache(maxsize=16)
def _pieces_of(rules: Rules) -> list[tuple[House, list[_Piece]]]:
    """List each house with its pieces of several cells, largest first."""
    return [
        (house, sorted(_pieces_in(house, rules), key=lambda piece: -len(piece.cells)))
        for house in rules.full_houses
    ]


def _pieces_in(house: House, rules: Rules) -> Iterator[_Piece]:
    lines, inside = lines_of(rules), set(house.cells)
    for clue, demands in demands_by_clue(rules).items():
        if not has_a_place(clue, rules):
            continue
        if clue in lines:
            if len(demands) > MOST_LINKS and inside.issuperset(clue.cells):
                continue
            links = tuple(link for link in demands if inside.issuperset(link.cells))
            demands = (lines[clue]._replace(cells=Joint(links).cells, parts=links),)
        for demand in demands:
            places = {cell: at for at, cell in enumerate(dict.fromkeys(demand.cells)) if cell in inside}
            if len(places) > 1 and (demand.layers or demand.weights or demand.parts):
                yield _Piece(demand, tuple(places), list(places.values()))


def alternation_of(links: Sequence[Demand], size: int) -> tuple[Digits, Digits] | None:
    """Find two classes of digits, such that each of some links between two cells has one of either."""
    if not links or any(len(link.cells) != 2 or not link.layers for link in links):
        return None
    pairs = {
        (first, second)
        for before, after in {link.layers for link in links}
        for _, first, state in before
        for start, second, _ in after
        if start == state
    }
    for one, other in itertools.combinations(list(classes_of(size))[:4], 2):
        crossing = {*itertools.product(one, other), *itertools.product(other, one)}
        if set(one).isdisjoint(other) and pairs <= crossing:
            return one, other
    return None
