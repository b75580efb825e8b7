"""What the modern patterns show beyond their evidence: colours, and the links that they rest on."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from .. import PEERS, Candidate, Position, Step, houses_of
from .marks import Link, LinkKind, Marks, Role, link_between
from .restrictions import places_in, restrictions_of


def refined(marks: Marks, step: Step, position: Position) -> Marks:
    match step.technique:
        case "simple-colouring":
            return replace(marks, links=tuple(_conjugates(step, position)))
        case "remote-pair":
            return _remote_pair(marks, step)
        case "unique-rectangle-4" | "unique-rectangle-6" | "hidden-rectangle":
            return _confined(marks, step, position)
        case "sue-de-coq":
            return _sets(marks, position)
        case "als-xz" | "als-xy-wing":
            return _restricted(_sets(marks, position), step, position)
    return marks


def _conjugates(step: Step, position: Position) -> Iterator[Link]:
    (digit,) = step.digits
    pairs = {position.places(house, digit) for cell in step.cells for house in houses_of(cell)}
    yield from (_strong(pair, digit) for pair in sorted(pairs) if len(pair) == 2)


def _strong(pair: tuple[int, ...], digit: int) -> Link:
    return Link(Candidate(pair[0], digit), Candidate(pair[1], digit), LinkKind.STRONG, directed=False)


def _remote_pair(marks: Marks, step: Step) -> Marks:
    """Colour the two ways to fill the chain."""
    colours = {
        Candidate(cell, digit): role
        for cells, digits in ((step.cells, step.digits), (step.extra_cells, step.digits[::-1]))
        for cell in cells
        for digit, role in zip(digits, (Role.PATTERN, Role.EXTRA), strict=True)
    }
    links = (
        Link(Candidate(a, step.digits[0]), Candidate(b, step.digits[0]), LinkKind.WEAK, directed=False)
        for a, b in itertools.product(step.cells, step.extra_cells)
        if b in PEERS[a]
    )
    return replace(marks, candidates=colours, cells={}, links=tuple(links))


def _confined(marks: Marks, step: Step, position: Position) -> Marks:
    """A strong link shows better than a colour that a digit has no place outside the rectangle."""
    (digit,) = step.subset_digits
    roles = {c: Role.PATTERN if role is Role.SUBSET else role for c, role in marks.candidates.items()}
    links = (_strong(position.places(house, digit), digit) for house in step.houses)
    return replace(marks, candidates=roles, links=tuple(links))


def _sets(marks: Marks, position: Position) -> Marks:
    roles = {
        candidate: marks.cells[candidate.cell] for candidate in position if candidate.cell in marks.cells
    }
    return replace(marks, candidates=roles)


def _restricted(marks: Marks, step: Step, position: Position) -> Marks:
    sides = [
        [tuple(Candidate(cell, digit) for cell in places_in(position, cells, digit)) for cells in sets]
        for digit, *sets in restrictions_of(step, position)
    ]
    return replace(
        marks,
        links=tuple(link_between(these, those, LinkKind.WEAK, directed=False) for these, those in sides),
        groups=tuple(group for pair in sides for group in pair if len(group) > 1),
    )
