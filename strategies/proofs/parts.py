"""The parts of patterns that a step's evidence leaves to be worked out again."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..general.areas import mask_of
from ..jit import bits
from ..position import Position, digit_mask
from ..rules import DIGITS, HOUSES, PEERS, Candidate, Cell, House, houses_of
from ..standard.translation import from_candidate, house_of, members_of, to_candidate
from ..step import Step
from ..technique import Search


def places_in(position: Position, cells: Iterable[Cell], digit: int) -> list[Cell]:
    return sorted({cell for cell in cells if digit in position.candidates[cell]})


def digits_among(position: Position, cells: Iterable[Cell]) -> list[int]:
    """Return the candidates that some cells have between them, in order."""
    return sorted({digit for cell in cells for digit in position.candidates[cell]})


def conjugates_of(cells: Collection[Cell], digit: int, position: Position) -> list[tuple[Cell, ...]]:
    """Return the pairs that are a house's only places for a digit, and include one of some cells."""
    pairs = {position.places(house, digit) for cell in cells for house in houses_of(cell)}
    return sorted(pair for pair in pairs if len(pair) == 2)


def clashing_colours(step: Step, position: Position) -> tuple[list[Cell], list[Cell]]:
    """Return the opposite colours of a multi-colouring's `cells` and `extra_cells`."""
    first = {cell for pair in conjugates_of(step.cells, step.digits[0], position) for cell in pair}
    return sorted(first.intersection(step.subset_cells)), sorted(set(step.subset_cells) - first)


def sightings(these: Sequence[Cell], those: Sequence[Cell]) -> Iterator[tuple[Cell, Cell]]:
    return ((one, other) for one in these for other in those if other in PEERS[one])


class Restriction(NamedTuple):
    """At most one of two sets holds the digit."""

    digit: int
    first: tuple[Cell, ...]
    second: tuple[Cell, ...]


def restrictions_of(step: Step, position: Position) -> list[Restriction]:
    """Return those of an `als-xz` or an `als-xy-wing`."""
    if not (hinge := step.subset_cells):
        return [Restriction(digit, step.cells, step.extra_cells) for digit in step.subset_digits]
    choices = (
        [Restriction(x, step.cells, hinge), Restriction(y, step.extra_cells, hinge)]
        for x, y in itertools.permutations(step.subset_digits)
    )
    return next(choice for choice in choices if all(_is_restricted(each, position) for each in choice))


def _is_restricted(restriction: Restriction, position: Position) -> bool:
    digit, first, second = restriction
    these, those = places_in(position, first, digit), places_in(position, second, digit)
    return bool(these and those) and all(PEERS[cell].issuperset(those) for cell in these)


def petals_of(step: Step, position: Position) -> dict[int, tuple[Cell, ...]]:
    """Return a death blossom's almost locked set for each digit of its stem."""
    (stem,), (shared,) = step.cells, step.extra_digits
    targets = {cell for cell, _ in step.eliminations}

    def is_petal(cells: tuple[Cell, ...], digit: int) -> bool:
        digits = digits_among(position, cells)
        return (
            len(digits) == len(cells) + 1
            and {digit, shared}.issubset(digits)
            and PEERS[stem].issuperset(places_in(position, cells, digit))
            and all(PEERS[cell] >= targets for cell in places_in(position, cells, shared))
        )

    parts = [[cell for cell in house.cells if cell in step.extra_cells] for house in HOUSES]
    sets = [cells for size in range(1, 9) for part in parts for cells in itertools.combinations(part, size)]
    return {digit: next(cells for cells in sets if is_petal(cells, digit)) for digit in step.digits}


def _templates_of(digit: int, position: Position) -> list[tuple[Cell, ...]]:
    """Return every way to put a digit into the houses that lack it."""
    ways: list[tuple[Cell, ...]] = [()]
    for places in filter(None, (position.places(house, digit) for house in HOUSES if house.kind == "row")):
        ways = [(*way, cell) for way in ways for cell in places if PEERS[cell].isdisjoint(way)]
    return ways


def claims_before(step: Step, position: Position) -> tuple[list[Candidate], list[tuple[Cell, ...]]]:
    """Return the cells that earlier digits claim for a template step, and the templates that are left."""
    (digit,), claims = step.digits, []
    ways = {each: _templates_of(each, position) for each in (DIGITS if step.extra_cells else step.digits)}
    while {cell for way in ways[digit] for cell in way} != set(step.cells):
        always = {each: set(ways[each][0]).intersection(*ways[each]) for each in ways}
        claims += [
            c for each in ways for cell in sorted(always[each]) if (c := Candidate(cell, each)) not in claims
        ]
        for each, own in always.items():
            taken = {cell for cell, _ in claims} - own
            ways[each] = [way for way in ways[each] if taken.isdisjoint(way)]
    return claims, ways[digit]


def _covers(cells: Collection[Cell], houses: Sequence[House]) -> Iterator[tuple[House, ...]]:
    """Yield the sets of houses that hold some cells, smallest first."""
    useful = [house for house in houses if not set(cells).isdisjoint(house.cells)]
    for size in range(len(useful) + 1):
        for cover in itertools.combinations(useful, size):
            if {cell for house in cover for cell in house.cells}.issuperset(cells):
                yield cover


def sector_links(step: Step, position: Position) -> dict[House, list[int]]:
    """Return the digits that each house of an SK loop or an MSLS accounts for."""
    links: dict[House, list[int]] = {}
    for digit in step.digits:
        doomed = [cell for cell, other in step.eliminations if other == digit]
        for house in next(_covers([*places_in(position, step.cells, digit), *doomed], step.houses)):
            links.setdefault(house, []).append(digit)
    return {house: links[house] for house in step.houses if house in links}


def cross_cells(step: Step) -> list[Cell]:
    """Return an exocet's cross lines, outside the band of its base."""
    band = {houses_of(cell)[0] for cell in step.cells + step.extra_cells}
    return [cell for house in step.houses for cell in house.cells if houses_of(cell)[0] not in band]


def cross_covers(step: Step, position: Position) -> dict[int, tuple[House, ...]]:
    """Give for each digit of an exocet's base, the one or two houses that have all its cross cells."""
    cells, masks, covers = cross_cells(step), position.masks, {}
    for digit in step.digits:
        places = [cell for cell in cells if masks[cell] >> digit - 1 & 1]
        covers[digit] = next(_covers(places, HOUSES[::-1]))
    return covers


def guardians_of(step: Step, position: Position) -> list[Candidate]:
    return [c for c in position if c.cell in step.extra_cells and c.digit not in step.digits]


class Consequence(NamedTuple):
    """This is a single, once its rivals in a house, or else in its cell, are gone."""

    single: Candidate
    house: House | None
    rivals: list[Candidate]


class Refutation(NamedTuple):
    """This says how a candidate would leave a tridagon without guardians."""

    consequences: list[Consequence]
    removers: dict[Candidate, Candidate]  # for each rival and each guardian


def refutation_of(step: Step, position: Position) -> Refutation:
    """Refute the step's first elimination. Nothing need follow if it clashes with every guardian."""
    from ..standard.exotic.tridagon import Trial, retry

    with Search() as search:
        trial = search.workspace.memory(Trial)
        trial.cells, trial.digits = mask_of(step.cells), digit_mask(step.digits)
        retry(search.workspace.board_for(position), trial, from_candidate(step.eliminations[0]))
        consequences = []
        for move in bits(trial.needed & ~1):
            single, constraint = to_candidate(trial.placed[move]), trial.constraints[move]
            rivals = [c for c in members_of(constraint) if c in position and c != single]
            consequences.append(Consequence(single, house_of(constraint), rivals))
        gone = [*(rival for each in consequences for rival in each.rivals), *guardians_of(step, position)]
        removers = {c: to_candidate(trial.placed[trial.removers[from_candidate(c)]]) for c in gone}
    return Refutation(consequences, removers)


def extras_of_grave(step: Step, position: Position) -> list[Candidate]:
    from ..standard.patterns.bug import Grave, find_extras_again

    with Search() as search:
        find_extras_again(search.workspace.board_for(position), grave := search.workspace.memory(Grave))
        return [
            Candidate(cell, bit + 1) for cell in set(step.extra_cells) for bit in bits(grave.extras.of[cell])
        ]
