"""What to point out on a board so that a step can be seen. Nothing here knows how marks look."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from .. import PEERS, TECHNIQUES, Candidate, Cell, House, Position, Step, houses_of

if TYPE_CHECKING:
    from .proof import Proof

# With more eliminations than this, the lines to what they see would hide the chain.
MOST_SIGHTED = 4
# An inner technique joins each of its reasons to each effect. More than this are left to the graph.
MOST_STEP_LINKS = 8


class Role(StrEnum):
    """The part that a candidate or a cell plays in a step."""

    PATTERN = "pattern"
    EXTRA = "extra"  # pincers, guardians, witnesses
    SUBSET = "subset"
    ON = "on"
    OFF = "off"
    BOTH = "both"  # ON in one place of a proof, and OFF in another


class LinkKind(StrEnum):
    STRONG = "strong"
    WEAK = "weak"
    STEP = "step"  # an inner technique of a nested chain
    SIGHT = "sight"  # from an elimination to a candidate that excludes it


class Link(NamedTuple):
    start: Candidate
    end: Candidate
    kind: LinkKind
    directed: bool = True


@dataclass(frozen=True, kw_only=True)
class Marks:
    """A candidate has at most one role, and may also be assumed, and placed or eliminated."""

    candidates: Mapping[Candidate, Role] = field(default_factory=dict)
    cells: Mapping[Cell, Role] = field(default_factory=dict)
    houses: tuple[House, ...] = ()
    cover_houses: tuple[House, ...] = ()
    links: tuple[Link, ...] = ()
    groups: tuple[tuple[Candidate, ...], ...] = ()  # candidates that act as one end of a link
    assumptions: tuple[Candidate, ...] = ()
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()


def link_between(
    these: Sequence[Candidate], those: Sequence[Candidate], kind: LinkKind, *, directed: bool = True
) -> Link:
    """A link between the nearest members of two groups."""

    def distance(pair: tuple[Candidate, Candidate]) -> tuple[bool, float]:
        first, second = (complex(*divmod(candidate.cell, 9)) for candidate in pair)
        return pair[0] == pair[1], abs(first - second)  # groups that cross share a candidate

    return Link(*min(itertools.product(these, those), key=distance), kind, directed)


def marks_of(step: Step, position: Position) -> Marks:
    """The marks of any step: from its proof if it is a chain, or else from its evidence.

    >>> position = Position.from_digits("12345678" + "." * 73)
    >>> marks = marks_of(TECHNIQUES["naked-single"].find_all(position)[0], position)
    >>> print(*marks.placements, *marks.cells.values())
    (9)r1c9 pattern
    """
    if step.chain:
        from .proof import proof_of

        return proof_marks(step, proof_of(step))
    from .modern_marks import refined

    marks = Marks(
        candidates={c: role for c, role in _pattern_roles(step, position) if c in position},
        cells={
            **dict.fromkeys(step.cells, Role.PATTERN),
            **dict.fromkeys(step.subset_cells, Role.SUBSET),
            **dict.fromkeys(_extra_cells(step, position), Role.EXTRA),
        },
        houses=step.houses,
        cover_houses=step.cover_houses,
        placements=step.placements,
        eliminations=step.eliminations,
    )
    return refined(marks, step, position)


def proof_marks(step: Step, proof: "Proof", branch: int | None = None) -> Marks:
    """The marks of a chain step, or of one of its branches."""
    nodes = [node for node in proof if branch in (None, node.branch)]
    roles: dict[Candidate, Role] = {}
    for node in nodes:
        role = Role.ON if node.holds else Role.OFF
        for candidate in node.candidates:
            roles[candidate] = role if roles.get(candidate, role) is role else Role.BOTH
    links = [
        link_between(parent.candidates, node.candidates, LinkKind(edge["kind"]))
        for node in nodes
        for parent, edge in proof.pred[node].items()
    ]
    if sum(link.kind is LinkKind.STEP for link in links) > MOST_STEP_LINKS:
        links = [link for link in links if link.kind is not LinkKind.STEP]
    cell, house = proof.graph.get("cell"), proof.graph.get("house")
    sets = {member: Role.SUBSET for *_, link in proof.edges(data=True) for member in link.get("als", ())}
    return Marks(
        candidates=roles,
        cells=sets if cell is None else {cell: Role.PATTERN},
        houses=step.houses if house is None else (house,),
        links=(*dict.fromkeys(links), *_sights(step, proof)),
        groups=tuple(dict.fromkeys(node.candidates for node in nodes if node.more_cells)),
        assumptions=tuple(c for node in proof.graph["assumptions"] if node in nodes for c in node.candidates),
        placements=step.placements,
        eliminations=step.eliminations,
    )


def family_of(step: Step) -> str:
    return TECHNIQUES[step.technique].family if step.technique in TECHNIQUES else "custom"


def _pattern_roles(step: Step, position: Position) -> Iterator[tuple[Candidate, Role]]:
    """A later role takes the place of an earlier one."""
    for cell in step.cells:
        yield from ((Candidate(cell, d), Role.PATTERN) for d in step.digits or position.candidates[cell])
    for cell in step.extra_cells:
        if step.placements and not step.extra_digits:  # places that the pattern rules out
            yield from ((Candidate(cell, digit), Role.OFF) for _, digit in step.placements)
            continue
        yield from ((Candidate(cell, digit), Role.PATTERN) for digit in step.digits)
        for digit in step.extra_digits or position.candidates[cell]:
            if not step.technique.startswith("bug-") or _breaks_the_grave(position, cell, digit):
                yield Candidate(cell, digit), Role.EXTRA
    for cell in step.subset_cells or step.extra_cells:
        yield from ((Candidate(cell, digit), Role.SUBSET) for digit in step.subset_digits)


def _breaks_the_grave(position: Position, cell: Cell, digit: int) -> bool:
    """One guardian's extra digit may be an ordinary candidate of another."""
    return all(len(position.places(house, digit)) > 2 for house in houses_of(cell))


def _extra_cells(step: Step, position: Position) -> list[Cell]:
    """For a hidden single, a few placed digits that shut it out of the rest of its house."""
    if family_of(step) == "direct":
        return []
    if step.technique != "hidden-single" or not (step.houses and step.placements):
        return list(step.extra_cells)
    return blockers_of(step.placements[0], step.houses[0], position)[0]


def blockers_of(single: Candidate, house: House, position: Position) -> tuple[list[Cell], set[Cell]]:
    """A few placed digits that shut a single out of its house's other cells, and the cells that none sees."""
    unseen = {cell for cell in house.cells if not position.digits[cell]} - {single.cell}
    placed = [cell for cell in range(81) if position.digits[cell] == single.digit]
    blockers = []
    while any(PEERS[cell] & unseen for cell in placed):
        blockers.append(max(placed, key=lambda cell: len(PEERS[cell] & unseen)))
        unseen -= PEERS[blockers[-1]]
    return blockers, unseen


def _sights(step: Step, proof: "Proof") -> Iterator[Link]:
    """Where a chain shows that one of two candidates holds, each elimination sees both."""
    if len(step.eliminations) > MOST_SIGHTED:
        return
    pairs = []
    if proof.graph["kind"] == "alternating":
        pairs = [(proof.graph["assumptions"][0], proof.graph["ends"][0])]
    elif proof.graph["kind"] == "cycle":
        pairs = list(proof.edges)
    for doomed in step.eliminations:
        seen = (pair for pair in pairs if all(doomed.excludes(c) for node in pair for c in node.candidates))
        for node in next(seen, ()):
            yield link_between([doomed], node.candidates, LinkKind.SIGHT, directed=False)
