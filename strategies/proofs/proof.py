"""The proof of a chain step, as a graph of implications."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..catalogue import TECHNIQUES
from ..position import Position
from ..rules import DIGITS, STANDARD, Candidate
from ..standard.chains.links import Mode
from ..standard.chains.ranking import ChainKind, off, on
from ..standard.search import Finder
from ..standard.tables import CONSTRAINTS, CONSTRAINTS_OF
from ..standard.translation import from_candidate, house_of, members_of
from ..step import ChainKey, Step
from ..technique import Search
from .derivations import Claim, Consequences, Derivation, braid_of, consequences_of, path_of, to_claim
from .nodes import Place, Proof, ProofNode

_Link = tuple[ProofNode, ProofNode, Place]  # a reason, its consequence, and where the link lies


def proof_of(step: Step) -> Proof:
    """Tell why a chain step holds. Edges lead from reasons to consequences, and nodes come in reading order.

    The graph's attributes:

    - `kind`: `alternating` (the assumption is false or the end is true), `chain` (the assumption
      leads to its opposite), `cycle`, `contradiction`, or one with a branch for each case: `double`
      (a candidate is ON or OFF), `cell` (with `cell`), `region` (with `house` and `digit`).
      A whip or a `braid` leaves a `cell`, or a `digit` in a `house`, with nothing; it has a `length`.
    - `assumptions`: a node for each branch.
    - `ends`: the last node of each branch; for a contradiction, the two nodes that clash; for a
      braid, the candidates that its last cell or house has lost.
    - `absent`: the candidates whose absence from the step's position the proof relies on.

    A node's `reason` is `assumption`, `weak` or `strong` (with the link's `house` or `cell`), or
    `step`. Then its `step` is that of an inner technique, on the position as the branch sees it, and
    its `proof` is that step's if it is a chain. An edge has the same `kind`, `house` and `cell`.
    A strong link between two digits of an almost locked set also has the set's cells, as `als`.
    A weak link that a constraint makes has that `constraint`.

    Raises `ValueError` for a step that is not a chain.
    """
    if step.chain is None or step.position is None:
        raise ValueError(f"this {step.technique} step is not a chain")
    kind = ChainKind(step.chain.kind)
    proof = Proof(kind=kind.name.lower(), absent=set())
    if step.position.rules != STANDARD and not step.chain.path:
        return proof_of(replace(step, position=replace(step.position, rules=STANDARD)))
    if step.chain.path:
        _add_path(proof, _known_path(step.chain), step.position)
    elif _is_modern(step.technique):
        _add_path(proof, _modern_path(step, step.chain), step.position)
    elif kind in (ChainKind.ALTERNATING, ChainKind.CHAIN, ChainKind.CYCLE):
        _add_path(proof, _replayed_path(step.chain, step.position), step.position)
    elif kind is ChainKind.BRAID:
        _add_braid(proof, braid_of(step.chain, step.position), step.position)
    else:
        _add_branches(proof, step.chain, step.technique, step.position)
    proof.graph["absent"] = frozenset(c for c in proof.graph["absent"] if c not in step.position)
    return proof


class InnerChain(NamedTuple):
    """This is a chain nested in a proof, and the assumptions that it stands under, outermost first."""

    number: int
    proof: Proof
    under: tuple[ProofNode, ...]


def inner_chains(proof: Proof) -> dict[Step, InnerChain]:
    """Number the chains at any depth in reading order, so that words and pictures name them alike."""

    def within(
        outer: Proof, under: tuple[ProofNode, ...]
    ) -> Iterator[tuple[Step, Proof, tuple[ProofNode, ...]]]:
        for node, about in outer.nodes.items():
            if "proof" in about:
                assumed = (*under, outer.graph["assumptions"][node.branch])
                yield about["step"], about["proof"], assumed
                yield from within(about["proof"], assumed)

    chains: dict[Step, InnerChain] = {}
    for step, inner, under in within(proof, ()):
        chains.setdefault(step, InnerChain(len(chains) + 1, inner, under))
    return chains


def _add_path(proof: Proof, path: Iterable[_Link], position: Position) -> None:
    """Add a chain that does not branch. The last link of a cycle leads back to its assumption."""
    links = list(path)
    first = links[0][0]
    proof.add_node(first, reason="assumption")
    for parent, node, place in links:
        if node.holds:
            proof.graph["absent"].update(_relied_on(place, node.candidate.digit, position))
        _add_link(proof, [parent], node, place)
    proof.graph.update(assumptions=(first,), ends=(parent if node == first else node,))


def _relied_on(place: Place, digit: int, position: Position) -> list[Candidate]:
    """Return the candidates that a strong link counts: those of them that are gone must stay gone."""
    if place["house"] and "als" not in place:
        return [Candidate(cell, digit) for cell in place["house"].cells]
    cells = place.get("als") or [place["cell"]]
    return [Candidate(cell, each) for cell in cells for each in position.rules.digits]


def _known_path(key: ChainKey) -> Iterator[_Link]:
    """Yield the links of a chain that was found in the link graph, and carries them."""
    nodes = [ProofNode(candidate, index % 2 == 1) for index, (candidate, _) in enumerate(key.path)]
    for (parent, node), (_, link) in zip(itertools.pairwise(nodes), key.path[1:], strict=True):
        yield parent, node, {name: value for name, value in link if name != "kind"}


def _replayed_path(key: ChainKey, position: Position) -> Iterator[_Link]:
    """Yield the links of a chain of single candidates, which its kernel finds again."""
    nodes = [ProofNode(*claim) for claim in path_of(key, position)]
    for parent, node in itertools.pairwise(nodes + nodes[:1] if key.kind == ChainKind.CYCLE else nodes):
        shared = _shared_constraints(parent.candidate, node.candidate)
        if node.holds:
            usable = (c for c in shared if key.mode != (Mode.X if c < 81 else Mode.Y))
            shared = [c for c in usable if sum(member in position for member in members_of(c)) == 2]
        yield parent, node, _place_of(shared[0])


def _is_modern(technique: str) -> bool:
    finder = TECHNIQUES[technique].finder if technique in TECHNIQUES else None
    return isinstance(finder, Finder) and finder.module.startswith("modern.")


def _modern_path(step: Step, key: ChainKey) -> Iterator[_Link]:
    """Yield the links of a chain that may go through groups and almost locked sets."""
    from .groups import nodes_of, strong_place, weak_place

    nodes = nodes_of(step, key)
    for parent, node in itertools.pairwise(nodes[-1:] + nodes if key.kind == ChainKind.CYCLE else nodes):
        yield parent, node, (strong_place if node.holds else weak_place)(parent, node, step)


def _add_branches(proof: Proof, key: ChainKey, technique: str, position: Position) -> None:
    if key.kind == ChainKind.CONTRADICTION:
        assumptions = [key.premise]
    elif key.kind == ChainKind.DOUBLE:
        assumptions = [on(key.premise), off(key.premise)]
    else:
        members = members_of(key.premise)
        assumptions = [on(from_candidate(member)) for member in members if member in position]
        _rest_on(proof, key.premise)
    starts, ends = [], []
    for number, assumption in enumerate(assumptions):
        consequences = consequences_of(assumption, technique, position)
        branch = _Branch(proof, number, position, consequences)
        starts.append(branch.add(to_claim(assumption)))
        if key.kind == ChainKind.CONTRADICTION and consequences.clash:
            candidate, holds = consequences.clash
            ends += [branch.add((candidate, not holds)), branch.add((candidate, holds))]
        else:
            ends.append(branch.add(to_claim(key.conclusion)))
    proof.graph.update(assumptions=tuple(starts), ends=tuple(ends))


def _rest_on(proof: Proof, constraint: int) -> None:
    """Name the constraint that the whole proof is about."""
    members, place = members_of(constraint), _place_of(constraint)
    proof.graph["absent"].update(members)
    proof.graph.update(
        {"house": place["house"], "digit": members[0].digit} if place["house"] else {"cell": constraint}
    )


def _add_braid(proof: Proof, placed: list[Candidate], position: Position) -> None:
    proof.add_node(ProofNode(placed[0], True), reason="assumption")
    for count, single in enumerate([*placed[1:], None], 1):
        earlier = placed[:count]
        constraint, lost = _link_of_braid(single, earlier, position)
        parents = [ProofNode(candidate, False) for candidate in lost]
        for node in (node for node in parents if node not in proof):
            cause = next(each for each in reversed(earlier) if each.excludes(node.candidate))
            _add_link(proof, [ProofNode(cause, True)], node, _clash_of(cause, node.candidate))
        if single:
            proof.graph["absent"].update(members_of(constraint))
            _add_link(proof, parents, ProofNode(single, True), _place_of(constraint))
    _rest_on(proof, constraint)
    proof.graph.update(assumptions=(ProofNode(placed[0], True),), ends=tuple(parents), length=len(placed))


def _link_of_braid(
    single: Candidate | None, earlier: list[Candidate], position: Position
) -> tuple[int, list[Candidate]]:
    """Return a constraint that the earlier candidates leave with just a single or nothing, and its losses.

    One that the last of them touches comes first, so that a whip reads as one; then one with least to say.
    """
    choices = []
    for constraint in CONSTRAINTS_OF[from_candidate(single)] if single else range(CONSTRAINTS):
        lost = [member for member in members_of(constraint) if member != single and member in position]
        if (single or lost) and all(any(map(member.excludes, earlier)) for member in lost):
            choices.append((not any(map(earlier[-1].excludes, lost)), len(lost), constraint, lost))
    return min(choices)[2:]


class _Branch:
    """This copies into a proof those nodes of one closure that its ends need."""

    def __init__(self, proof: Proof, number: int, position: Position, consequences: Consequences) -> None:
        self._proof, self._number, self._position = proof, number, position
        self._derivations = consequences.derivations
        self._inner_steps: dict[Derivation, list[Step]] = {}

    def add(self, claim: Claim) -> ProofNode:
        node, derivation = ProofNode(*claim, self._number), self._derivations[claim]
        if node in self._proof:
            return node
        if derivation.rival:
            place = _clash_of(derivation.rival, node.candidate)
            _add_link(self._proof, [self.add((derivation.rival, True))], node, place)
        elif derivation.constraint is not None:
            others = set(members_of(derivation.constraint)) - {node.candidate}
            _add_link(self._proof, self._rule_out(others), node, _place_of(derivation.constraint))
        elif derivation.techniques:
            self._add_inner_step(node, derivation)
        else:
            self._proof.add_node(node, reason="assumption")
        return node

    def _rule_out(self, candidates: set[Candidate] | frozenset[Candidate]) -> list[ProofNode]:
        """Return the OFF nodes of those that the position has."""
        self._proof.graph["absent"].update(candidates)
        return [self.add((each, False)) for each in sorted(candidates) if each in self._position]

    def _add_inner_step(self, node: ProofNode, derivation: Derivation) -> None:
        """Its parents are all that it needs, also where the rating counts others (Q11)."""
        if derivation not in self._inner_steps:
            lost = [candidate for candidate, holds in self._derivations if not holds][: derivation.lost]
            with Search() as search:
                rung = [TECHNIQUES[id_] for id_ in derivation.techniques]
                self._inner_steps[derivation] = search.find(rung, self._position.without(lost), every=True)
        step = next(step for step in self._inner_steps[derivation] if _removes(step, node.candidate))
        inner = {"proof": proof_of(step)} if step.chain else {}
        parents = self._rule_out(inner["proof"].graph["absent"] if inner else _absent_for_pattern(step))
        self._proof.add_node(node, reason="step", step=step, **inner)
        self._proof.add_edges_from(((parent, node) for parent in parents), kind="step", house=None, cell=None)


def _removes(step: Step, candidate: Candidate) -> bool:
    return candidate in step.eliminations or any(
        placed.cell == candidate.cell and placed != candidate for placed in step.placements
    )


def _absent_for_pattern(step: Step) -> set[Candidate]:
    """Return what must be gone for an intersection, a pair or an X-wing to stand."""
    if step.technique == "naked-pair":
        return {Candidate(cell, digit) for cell in step.cells for digit in DIGITS if digit not in step.digits}
    inside = {*step.cells, *(cell for house in step.cover_houses for cell in house.cells)}
    outside = {cell for house in step.houses for cell in house.cells} - inside
    return {Candidate(cell, digit) for cell in outside for digit in step.digits}


def _add_link(proof: Proof, parents: list[ProofNode], node: ProofNode, place: Place) -> None:
    kind = "strong" if node.holds else "weak"
    if node not in proof:  # a cycle ends at its assumption
        proof.add_node(node, reason=kind, **place)
    proof.add_edges_from(((parent, node) for parent in parents), kind=kind, **place)


def _clash_of(first: Candidate, second: Candidate) -> Place:
    return _place_of(_shared_constraints(first, second)[0])


def _place_of(constraint: int) -> Place:
    house = house_of(constraint)
    return {"house": house, "cell": None if house else constraint}


def _shared_constraints(first: Candidate, second: Candidate) -> list[int]:
    return [c for c in CONSTRAINTS_OF[from_candidate(first)] if c in CONSTRAINTS_OF[from_candidate(second)]]
