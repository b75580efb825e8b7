"""What to point out on a board so that a step can be seen. Nothing here knows how marks look."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from ..catalogue import BUILT_IN
from ..position import Position, digit_mask
from ..rules import PEERS, STANDARD, Candidate, Cell, House
from ..step import Count, Joint, Split, Step
from . import parts
from .parts import places_in

if TYPE_CHECKING:
    from .nodes import Proof

# With more eliminations than this, the lines to what they see would hide the chain.
MOST_SIGHTED = 4
# An inner technique joins each of its reasons to each effect. More than this are left to the graph.
MOST_STEP_LINKS = 8


class Role(StrEnum):
    """This holds the part that a candidate or a cell plays in a step."""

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
    case: int | None = None  # the branch, if the proof has several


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
    cases: Mapping[Candidate, int] = field(default_factory=dict)  # of those that just one case of several has
    outer_assumptions: Mapping[Candidate, Role] = field(default_factory=dict)  # of an inner chain
    has_inner_steps: bool = False  # even if their links are left to the graph
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()


def link_between(
    these: Sequence[Candidate], those: Sequence[Candidate], kind: LinkKind, *, directed: bool = True
) -> Link:
    """Return a link between the nearest members of two groups. Only a 9x9 has groups of several."""

    def distance(pair: tuple[Candidate, Candidate]) -> tuple[bool, float]:
        first, second = (complex(*STANDARD.place_of(candidate.cell)) for candidate in pair)
        return pair[0] == pair[1], abs(first - second)  # groups that cross share a candidate

    return Link(*min(itertools.product(these, those), key=distance), kind, directed)


def marks_of(step: Step, position: Position) -> Marks:
    """Return the marks of any step: from its proof if it is a chain, or else from its evidence.

    >>> position = Position.from_digits("12345678" + "." * 73)
    >>> marks = marks_of(BUILT_IN["naked-single"].find_all(position)[0], position)
    >>> print(*marks.placements, *marks.cells.values())
    (9)r1c9 pattern
    """
    if step.chain:
        from .proof import proof_of

        return proof_marks(step, proof_of(step))

    marks = Marks(
        candidates={c: role for c, role in _pattern_roles(step, position) if c in position},
        cells={
            **dict.fromkeys(step.cells, Role.PATTERN),
            **dict.fromkeys(step.subset_cells, Role.SUBSET),
            **dict.fromkeys(() if family_of(step) == "direct" else step.extra_cells, Role.EXTRA),
        },
        houses=step.houses,
        cover_houses=step.cover_houses,
        placements=step.placements,
        eliminations=step.eliminations,
    )
    return _REFINERS[step.technique](marks, step, position) if step.technique in _REFINERS else marks


def proof_marks(step: Step, proof: "Proof", branch: int | None = None) -> Marks:
    """Return the marks of a chain step, or of one of its branches."""
    nodes = [node for node in proof if branch in (None, node.branch)]
    roles: dict[Candidate, Role] = {}
    for node in nodes:
        role = Role.ON if node.holds else Role.OFF
        for candidate in node.candidates:
            roles[candidate] = role if roles.get(candidate, role) is role else Role.BOTH
    has_cases = len(proof.graph["assumptions"]) > 1
    branches = {(candidate, node.branch) for node in nodes if has_cases for candidate in node.candidates}
    uses = Counter(candidate for candidate, _ in branches)
    links = [
        link_between(parent.candidates, node.candidates, LinkKind(edge["kind"]))._replace(
            case=node.branch if has_cases else None
        )
        for node in nodes
        for parent, edge in proof.pred[node].items()
    ]
    step_links = sum(link.kind is LinkKind.STEP for link in links)
    if step_links > MOST_STEP_LINKS:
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
        cases={candidate: case for candidate, case in branches if uses[candidate] == 1},
        has_inner_steps=step_links > 0,
        placements=step.placements,
        eliminations=step.eliminations,
    )


def family_of(step: Step) -> str:
    return BUILT_IN[step.technique].family if step.technique in BUILT_IN else "custom"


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
            yield Candidate(cell, digit), Role.EXTRA
    for cell in step.subset_cells or step.extra_cells:
        yield from ((Candidate(cell, digit), Role.SUBSET) for digit in step.subset_digits)


def blockers_of(single: Candidate, house: House, position: Position) -> tuple[list[Cell], set[Cell]]:
    """Return a few placed digits that shut a single out of other cells, and the cells that none sees."""
    unseen = {cell for cell in house.cells if not position.digits[cell]} - {single.cell}
    placed = [cell for cell, digit in enumerate(position.digits) if digit == single.digit]
    peers, blockers = position.rules.peers, []
    while any(peers[cell] & unseen for cell in placed):
        blockers.append(max(placed, key=lambda cell: len(peers[cell] & unseen)))
        unseen -= peers[blockers[-1]]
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
    is_evident = bool(step.chain and step.chain.path)  # it may see them through a constraint
    for doomed in step.eliminations:
        for pair in pairs:
            if is_evident or all(doomed.excludes(each) for node in pair for each in node.candidates):
                for node in pair:
                    yield link_between([doomed], node.candidates, LinkKind.SIGHT, directed=False)
                break


_Refiner = Callable[[Marks, Step, Position], Marks]
_REFINERS: dict[str, _Refiner] = {}


def refines(*ids: str) -> Callable[[_Refiner], _Refiner]:
    """Register what some techniques show beyond their evidence."""

    def register(refiner: _Refiner) -> _Refiner:
        _REFINERS.update(dict.fromkeys(ids, refiner))
        return refiner

    return register


@refines("trial", "dead-end")
def _consequences(marks: Marks, step: Step, position: Position) -> Marks:
    """Show the digits that the supposition places, and where it breaks."""
    assert step.trial
    placed = [candidate for each in step.trial.steps for candidate in each.placements]
    return replace(
        marks,
        candidates=dict.fromkeys([*step.eliminations, *placed], Role.ON),
        cells=dict.fromkeys(step.trial.broken_cells, Role.PATTERN),
        houses=(step.trial.house,) if step.trial.house else (),
        assumptions=step.eliminations,
    )


@refines("case-split")
def _cases(marks: Marks, step: Step, position: Position) -> Marks:
    """Show the digits that each case places, in its own colour."""
    assert isinstance(step.argument, Split)
    placed = [
        [supposed, *(candidate for each in steps for candidate in each.placements)]
        for supposed, steps in step.argument.cases
    ]
    uses = Counter(itertools.chain(*placed))
    return replace(
        marks,
        candidates=dict.fromkeys(uses, Role.ON),
        cells={},
        assumptions=tuple(supposed for supposed, *_ in placed),
        cases={each: case for case, some in enumerate(placed) for each in some if uses[each] == 1},
    )


@refines("counting", "set-equivalence")
def _sides(marks: Marks, step: Step, position: Position) -> Marks:
    """The two groups are shaded. The houses that are added are tinted, and those taken off are outlined."""
    assert isinstance(step.argument, Count)
    whole = [(term.house, term.weights[0]) for term in step.argument.terms if term.house and term.total]
    added, taken = (tuple(house for house, weight in whole if sign * weight > 0) for sign in (1, -1))
    return replace(marks, candidates={}, houses=added or taken, cover_houses=taken if added else ())


@refines("digit-classes")
def _class(marks: Marks, step: Step, position: Position) -> Marks:
    """The class is coloured throughout the house, and the cells that have nothing else are shaded."""
    assert isinstance(step.argument, Count)
    cells, digits, masks = step.houses[0].cells, set(step.digits), position.masks
    others = ~digit_mask(step.digits)
    pieces = (cell for term in step.argument.terms if term.demand for cell in term.cells)
    return replace(
        marks,
        candidates={each: Role.PATTERN for each in position if each.cell in cells and each.digit in digits},
        cells={cell: Role.PATTERN for cell in cells if not masks[cell] & others}
        | dict.fromkeys(pieces, Role.EXTRA),
    )


@refines("whole-clue", "clue-pair", "clue-trio")
def _joint(marks: Marks, step: Step, position: Position) -> Marks:
    """Each clue has its own shade. On a line that alternates, each class of digits has its colour."""
    from ..general.arguments.classes import alternation_of

    assert isinstance(step.argument, Joint)
    demands = step.argument.demands
    if classes := demands[1:] and alternation_of(demands, position.rules.size):
        colours = {d: role for some, role in zip(classes, (Role.ON, Role.OFF), strict=True) for d in some}
        coloured = (each for each in position if each.cell in step.cells and each.digit in colours)
        return replace(marks, candidates={each: colours[each.digit] for each in coloured})
    clues = [list(some) for _, some in itertools.groupby(demands, lambda each: each.constraint or each.cells)]
    shades = zip(clues, itertools.cycle((Role.PATTERN, Role.EXTRA, Role.SUBSET)))
    cells = {cell: role for clue, role in shades for demand in clue for cell in demand.cells}
    return replace(marks, candidates={}, cells=cells)


@refines("same-digit")
def _copies(marks: Marks, step: Step, position: Position) -> Marks:
    return replace(marks, candidates={})


@refines("hidden-single")
def _blocked(marks: Marks, step: Step, position: Position) -> Marks:
    if not (step.houses and step.placements):
        return marks
    blockers, _ = blockers_of(step.placements[0], step.houses[0], position)
    return replace(marks, cells={**marks.cells, **dict.fromkeys(blockers, Role.EXTRA)})


@refines("bug-1", "bug-2", "bug-3", "bug-4")
def _grave(marks: Marks, step: Step, position: Position) -> Marks:
    """One guardian's extra digit may be an ordinary candidate of another."""
    extras = parts.extras_of_grave(step, position)
    roles = {
        candidate: role
        for candidate, role in _pattern_roles(step, position)
        if candidate in position and (role is not Role.EXTRA or candidate in extras)
    }
    return replace(marks, candidates=roles)


@refines("simple-colouring")
def _conjugates(marks: Marks, step: Step, position: Position) -> Marks:
    (digit,) = step.digits
    pairs = parts.conjugates_of(step.cells, digit, position)
    return replace(marks, links=tuple(_strong(pair, digit) for pair in pairs))


def _strong(pair: tuple[int, ...], digit: int) -> Link:
    return Link(Candidate(pair[0], digit), Candidate(pair[1], digit), LinkKind.STRONG, directed=False)


@refines("remote-pair")
def _remote_pair(marks: Marks, step: Step, position: Position) -> Marks:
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


@refines("unique-rectangle-4", "unique-rectangle-6", "hidden-rectangle")
def _confined(marks: Marks, step: Step, position: Position) -> Marks:
    """A strong link shows better than a colour that a digit has no place outside the rectangle."""
    (digit,) = step.subset_digits
    roles = {c: Role.PATTERN if role is Role.SUBSET else role for c, role in marks.candidates.items()}
    links = (_strong(position.places(house, digit), digit) for house in step.houses)
    return replace(marks, candidates=roles, links=tuple(links))


@refines("sue-de-coq")
def _sets(marks: Marks, step: Step, position: Position) -> Marks:
    roles = {each: marks.cells[each.cell] for each in position if each.cell in marks.cells}
    return replace(marks, candidates=roles)


@refines("als-xz", "als-xy-wing")
def _restricted(marks: Marks, step: Step, position: Position) -> Marks:
    sides = [
        [tuple(Candidate(cell, digit) for cell in places_in(position, cells, digit)) for cells in sets]
        for digit, *sets in parts.restrictions_of(step, position)
    ]
    return replace(
        _sets(marks, step, position),
        links=tuple(link_between(these, those, LinkKind.WEAK, directed=False) for these, those in sides),
        groups=tuple(group for pair in sides for group in pair if len(group) > 1),
    )


@refines("multi-colouring")
def _clusters(marks: Marks, step: Step, position: Position) -> Marks:
    (digit,), (first, second) = step.digits, parts.clashing_colours(step, position)
    rivals = [second, step.extra_cells] if step.eliminations[0].cell in first else [second]
    clashes = (next(parts.sightings(first, cells)) for cells in rivals)
    links = [
        *(_strong(pair, digit) for pair in parts.conjugates_of(step.subset_cells, digit, position)),
        *(_strong(pair, digit)._replace(kind=LinkKind.WEAK) for pair in clashes),
    ]
    return replace(marks, links=tuple(links))


@refines("death-blossom")
def _petals(marks: Marks, step: Step, position: Position) -> Marks:
    (stem,), petals = step.cells, parts.petals_of(step, position)
    cells = {stem: Role.PATTERN, **{cell: Role.SUBSET for petal in petals.values() for cell in petal}}
    roles = {
        c: Role.EXTRA if c.digit in step.extra_digits else cells[c.cell] for c in position if c.cell in cells
    }
    groups = [tuple(Candidate(c, d) for c in places_in(position, petal, d)) for d, petal in petals.items()]
    links = tuple(link_between([Candidate(stem, group[0].digit)], group, LinkKind.WEAK) for group in groups)
    larger = tuple(group for group in groups if len(group) > 1)
    return replace(marks, candidates=roles, cells=cells, links=links, groups=larger)


@refines("template")
def _claimed(marks: Marks, step: Step, position: Position) -> Marks:
    claims, _ = parts.claims_before(step, position)
    roles = dict.fromkeys(claims, Role.ON)
    roles |= {Candidate(cell, step.digits[0]): Role.PATTERN for cell in step.cells}
    return replace(marks, candidates=roles, cells={})


@refines("sk-loop", "msls")
def _sectors(marks: Marks, step: Step, position: Position) -> Marks:
    """A candidate's colour tells which kind of house links it. So many houses would hide the set."""
    colours = {"row": Role.PATTERN, "column": Role.EXTRA, "box": Role.SUBSET}
    roles = {
        Candidate(cell, digit): colours[house.kind]
        for house, digits in parts.sector_links(step, position).items()
        for digit in digits
        for cell in position.places(house, digit)
        if cell in step.cells
    }
    return replace(marks, candidates=roles, houses=())


@refines("exocet")
def _exocet(marks: Marks, step: Step, position: Position) -> Marks:
    cells = {**dict.fromkeys(step.cells, Role.PATTERN), **dict.fromkeys(step.extra_cells, Role.EXTRA)}
    shown = dict.fromkeys(parts.cross_cells(step), Role.SUBSET) | cells
    roles = {c: shown[c.cell] for c in position if c.cell in shown and c.digit in step.digits}
    return replace(marks, candidates=roles, cells=cells)


@refines("tridagon")
def _guarded(marks: Marks, step: Step, position: Position) -> Marks:
    consequences, removers = parts.refutation_of(step, position)
    if not consequences:
        return marks
    roles = dict.fromkeys(removers, Role.OFF) | dict.fromkeys(removers.values(), Role.ON)
    roles |= dict.fromkeys(parts.guardians_of(step, position), Role.EXTRA)
    links = [Link(remover, victim, LinkKind.WEAK) for victim, remover in removers.items()]
    links += (Link(rival, single, LinkKind.STRONG) for single, _, rivals in consequences for rival in rivals)
    return replace(
        marks, candidates={**marks.candidates, **roles}, links=tuple(links), assumptions=step.eliminations
    )
