"""The houses and clues that a step rests on. Its effects follow from those and the candidates alone."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..general.reasoning.demands import demands_by_clue, keepers_of
from ..general.reasoning.reasoner import IDS
from ..position import Position
from ..rules import Candidate, Cell, Constraint, House
from ..step import Count, Demand, Joint, Sameness, Split, Step, Term

if TYPE_CHECKING:
    from .nodes import Proof

Ground = House | Constraint


def uses_of(step: Step, proof: "Proof | None" = None) -> list[Ground]:
    """A technique that is not traced here, such as a nested chain or your own, uses all the rules.

    A chain's proof is found again, unless it is given.

    >>> from strategies import TECHNIQUES
    >>> single, *_ = TECHNIQUES["hidden-single"].find_all(Position.from_digits("12345678" + "." * 73))
    >>> print(*uses_of(single))
    row 1
    """
    return list(dict.fromkeys(_grounds(step, proof))) if step.position else list(step.houses)


def clues_of(step: Step) -> list[Constraint]:
    return [each for each in uses_of(step) if not isinstance(each, House)]


def _grounds(step: Step, proof: "Proof | None" = None) -> Iterator[Ground]:
    position, argument = step.before, step.argument
    if trial := step.trial:
        yield from _of_run(step.eliminations[0], trial.steps, position)
        yield from _of_demands([trial.demand], [trial.house], position)
        if trial.cell is not None and trial.digit:
            yield from keepers_of(position.rules)[trial.cell].values()
    elif isinstance(argument, Split):
        yield from step.houses
        for supposed, steps in argument.cases:
            yield from _of_run(supposed, steps, position)
    elif isinstance(argument, Joint):
        yield from _of_demands(argument.demands, argument.houses, position)
    elif isinstance(argument, Count):
        for term in argument.terms:
            yield from _of_term(term, position)
    elif isinstance(argument, Sameness):
        yield from _of_sameness(argument, position)
    elif step.technique in (*IDS, "xy-wing", "xyz-wing"):
        yield from _of_pattern(step)
    elif step.technique == "wide-rule" and step.demand:
        yield from (*position.rules.houses, *_sources(step.demand))
    elif step.technique == "forcing-chain" and step.chain:
        yield from _of_chain(step, position, proof)
    else:
        yield from position.rules.houses
        yield from position.rules.constraints


def _of_run(supposed: Candidate, steps: Iterable[Step], position: Position) -> Iterator[Ground]:
    """A placed digit leaves its houses."""
    yield from position.rules.houses_of(supposed.cell)
    for step in steps:
        yield from _grounds(step)
        yield from (house for cell, _ in step.placements for house in position.rules.houses_of(cell))


def _of_term(term: Term, position: Position) -> Iterator[Ground]:
    if term.demand:
        yield from _of_demands([term.demand], [], position) if term.total is None else _sources(term.demand)
    elif term.house:
        yield term.house
    else:
        yield from _keeping_apart(itertools.combinations(term.cells, 2), [], position)


def _of_pattern(step: Step) -> list[Ground]:
    known = [*step.houses, *step.cover_houses, *_of_demands([step.demand], [], step.before)]
    pairs = [*itertools.product(step.cells, step.extra_cells)]
    if not step.demand or step.technique == "required-digit":
        pairs += itertools.product((cell for cell, _ in step.eliminations), step.cells + step.extra_cells)
    return [*known, *_keeping_apart(pairs, known, step.before)]


def _of_demands(
    demands: Iterable[Demand | None], houses: Iterable[House | None], position: Position
) -> list[Ground]:
    joint = Joint(tuple(filter(None, demands)), tuple(filter(None, houses)))
    known = [*(source for demand in joint.demands for source in _sources(demand)), *joint.houses]
    return [*known, *_keeping_apart(itertools.combinations(joint.cells, 2), known, position)]


def _sources(demand: Demand) -> Iterator[Ground]:
    yield from (*demand.houses, *demand.others)
    yield from (each.constraint for each in (demand, *demand.parts) if each.constraint)


def _keeping_apart(
    pairs: Iterable[tuple[Cell, Cell]], known: list[Ground], position: Position
) -> Iterator[Ground]:
    """Yield what else makes the cells of some pairs differ, where their candidates let them be equal."""
    rules, masks, keepers = position.rules, position.masks, keepers_of(position.rules)
    houses = [each for each in known if isinstance(each, House)]
    for a, b in pairs:
        if a == b or not masks[a] & masks[b]:
            continue
        if b in keepers[a]:
            yield keepers[a][b]
            continue
        shared = rules.houses_with(a, b)
        if shared and set(shared).isdisjoint(houses):
            houses.append(shared[0])
            yield shared[0]


def _of_sameness(sameness: Sameness, position: Position) -> Iterator[Ground]:
    from ..general.arguments.sameness import ties_of

    equal, (_, unlike), rules = [sameness.start], ties_of(position.rules), position.rules
    open_grid = Position.from_digits([0] * len(rules.cells), rules=rules)  # ties hold whatever the candidates
    for cells, house, demand in sameness.matches:
        ties = [demand] if demand else []
        for other in (cell for cell in (house.cells if house else ()) if cell not in cells):
            seen = (list(_keeping_apart([(cell, other)], [], position)) for cell in equal)
            if apart := next(filter(None, seen), None):
                yield from apart
            else:
                ties += [unlike[cell][other] for cell in equal if other in unlike[cell]][:1]
        if house:
            yield house
        for tie in ties:
            yield from _of_demands([tie], [], open_grid)
        equal += cells


def _of_chain(step: Step, position: Position, proof: "Proof | None") -> Iterator[Ground]:
    from .link_graph import links_at
    from .proof import proof_of

    proof = proof or proof_of(step)
    ends = {node.candidate for key in ("assumptions", "ends") for node in proof.graph[key]}
    graph = links_at(ends, position)
    sights = [graph.edges[pair] for pair in itertools.product(sorted(ends), step.eliminations)]
    for link in (*(link for *_, link in proof.edges(data=True)), *sights):
        yield from (link[key] for key in ("house", "constraint") if link.get(key))
        if clue := link.get("constraint"):
            sums = [each for each in demands_by_clue(position.rules).get(clue, ()) if each.weights]
            yield from _of_demands(sums, [], position)
