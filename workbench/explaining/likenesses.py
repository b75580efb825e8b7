"""The familiar pattern that a chain amounts to, such as a skyscraper."""

from collections.abc import Iterator

from strategies import STANDARD, TECHNIQUES, Candidate, Position, Step
from strategies.proofs.nodes import Proof, is_path

# What to compare a chain with, by how many cells and how many houses its strong links lie in.
_PATTERNS = {
    (0, 1): "pointing claiming",
    (2, 0): "naked-pair",
    (0, 2): "x-wing skyscraper two-string-kite empty-rectangle finned-x-wing sashimi-x-wing",
    (0, 3): "swordfish finned-swordfish sashimi-swordfish",
    (3, 0): "naked-triple xy-wing xyz-wing",
    (2, 1): "w-wing",
}
_HIDDEN_SUBSETS = {(2, 2): ["hidden-pair"], (3, 3): ["hidden-triple"]}  # by digits and cells

_Choice = frozenset[Candidate]  # all the candidates of a cell, or all the places for a digit in a house


def likeness_of(step: Step, proof: Proof) -> str | None:
    """Return a technique's id, or `turbot-fish`, `x-cycle` or `xy-cycle`.

    None if the step's name says it all.
    """
    position = step.position
    if position is None or step.technique not in TECHNIQUES or TECHNIQUES[step.technique].family != "chain":
        return None
    if any("als" in link or link["kind"] == "step" for *_, link in proof.edges(data=True)):
        return None
    choices = set(_choices(proof, position))
    likeness = _pattern(step, position, choices) or _plain_chain(step, proof, choices)
    return None if likeness == step.technique else likeness


def _choices(proof: Proof, position: Position) -> Iterator[_Choice]:
    """Yield what the proof rests on: its strong links, and the cell or house whose cases it goes through."""
    links = [(link, node.candidate.digit) for _, node, link in proof.edges(data=True) if node.holds]
    for link, digit in [*links, (proof.graph, proof.graph.get("digit", 0))]:
        if (cell := link.get("cell")) is not None:
            yield frozenset(Candidate(cell, each) for each in position.candidates[cell])
        elif house := link.get("house"):
            yield frozenset(Candidate(each, digit) for each in position.places(house, digit))


def _is_cell(choice: _Choice) -> bool:
    return len({cell for cell, _ in choice}) == 1


def _pattern(step: Step, position: Position, choices: set[_Choice]) -> str | None:
    """Return the pattern that is made of the same candidates, and removes all that the chain does."""
    if step.placements or position.rules != STANDARD:
        return None
    in_cells = sum(map(_is_cell, choices))
    cells = {cell for choice in choices for cell, _ in choice}
    digits = {digit for choice in choices for _, digit in choice}
    ids = _PATTERNS.get((in_cells, len(choices) - in_cells), "").split()
    if in_cells == len(choices) > 3 and len(digits) == 2:
        ids = ["remote-pair"]
    elif not in_cells and len(digits) > 1:
        ids = _HIDDEN_SUBSETS.get((len(digits), len(cells)), [])
    for id_ in ids:
        for pattern in TECHNIQUES[id_].find_all(position):
            is_alike = {*pattern.cells, *pattern.extra_cells} == cells
            if is_alike and set(step.eliminations) <= set(pattern.eliminations):
                return id_
    return None


def _plain_chain(step: Step, proof: Proof, choices: set[_Choice]) -> str | None:
    """Return the name of an unbranched chain that keeps to one digit, or to cells with two candidates."""
    kind = proof.graph["kind"]
    if not is_path(proof) or len(choices) < 2 or any(n.more_cells for n in proof):
        return None
    if len({candidate.digit for candidate in (*(node.candidate for node in proof), *step.eliminations)}) == 1:
        return "x-cycle" if kind == "cycle" else "turbot-fish" if len(choices) == 2 else "x-chain"
    if len(choices) > 2 and all(map(_is_cell, choices)):
        return "xy-cycle" if kind == "cycle" else "xy-chain"
    return None
