"""Chains in Eureka notation: `=` is a strong link, `-` a weak one, and `(3=5)r1c2` a link within a cell.

`(3)r1c1,r1c2` is a group, and `(3=5)r1c1,r1c2` a link within an almost locked set.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from strategies import Cell
from strategies.proofs.nodes import Proof, ProofNode, is_path

from ..language import Wording
from .phrases import run_of


class Term(NamedTuple):
    """This is a candidate, or a group: one digit in several cells, or several digits in one."""

    cells: tuple[Cell, ...]
    digits: tuple[int, ...]
    holds: bool
    branch: int = 0


class _Line(NamedTuple):
    lead: str  # what brings the first term about, if that is not a single link
    terms: list[Term]


def _write_terms(terms: Sequence[Term], wording: Wording) -> str:
    """Write terms that follow from one another. A chain arrives at an ON term by a strong link."""
    text = ""
    for cells, group in itertools.groupby(terms, lambda term: term.cells):
        linked = "".join("-="[term.holds] + run_of(term.digits, wording) for term in group)
        text += f" {linked[0]} " if text else ""
        text += f"({linked[1:]}){','.join(map(wording.cell, cells))}"
    return text


def eureka_lines(proof: Proof, wording: Wording) -> list[str]:
    """Return one line for a chain or a cycle, and one for each unbranched stretch of anything else."""
    sets = {node: link["als"] for *ends, link in proof.edges(data=True) if "als" in link for node in ends}
    terms = [_term([node])._replace(cells=sets.get(node, node.cells)) for node in proof]
    kind = proof.graph["kind"]
    if kind == "cycle":
        return [_write_terms(terms[1:] + terms[:1], wording) + " - loop"]
    if is_path(proof):
        # A chain is written between its strong ends; a candidate that both ends refute is left off.
        return [_write_terms(terms[1:-1] if terms[0].holds else terms, wording)]
    lines: list[_Line] = []
    for node in proof:
        reason = proof.nodes[node]["reason"]
        is_end = node in proof.graph["ends"] and not (reason == "assumption" and proof[node])
        if reason in ("strong", "step") or is_end:
            stretch = _stretch_to(node, proof, wording)
            before = (line for line in lines if not stretch.lead and line.terms[-1] == stretch.terms[0])
            if line := next(before, None):
                line.terms.extend(stretch.terms[1:])
            else:
                lines.append(stretch)
    return [lead + _write_terms(terms, wording) for lead, terms in lines]


def _stretch_to(node: ProofNode, proof: Proof, wording: Wording) -> _Line:
    """Return the links that reach a node from what is already written.

    Several that combine go in brackets.
    """
    about, term = proof.nodes[node], _term([node])
    if about["reason"] == "weak":
        return _Line("", _ruling_out([node], proof)[0])
    causes = _ruling_out(list(proof.pred[node]), proof)
    combined = f"[{' & '.join(_write_terms(terms, wording) for terms in causes)}] " if causes else ""
    if about["reason"] == "step":
        return _Line(f"{combined}{{{about['step'].technique}}} - ", [term])
    if len(causes) > 1:
        return _Line(f"{combined}= ", [term])
    return _Line("", [*itertools.chain(*causes), term])


def _ruling_out(nodes: list[ProofNode], proof: Proof) -> list[list[Term]]:
    """Return some OFF nodes, each after the ON node that rules it out.

    Those with the same one make a group.
    """
    in_one_cell = len({node.candidate.cell for node in nodes}) == 1
    groups: dict[tuple[tuple[ProofNode, ...], int], list[ProofNode]] = {}
    for node in nodes:
        cause = tuple(proof.pred[node]) if proof.nodes[node]["reason"] == "weak" else ()
        groups.setdefault((cause, 0 if in_one_cell else node.candidate.digit), []).append(node)
    return [[*(_term([on]) for on in cause), _term(group)] for (cause, _), group in groups.items()]


def _term(nodes: Sequence[ProofNode]) -> Term:
    cells, digits = zip(*(node.candidate for node in nodes), strict=True)
    return Term(tuple(sorted(set(cells))), tuple(sorted(set(digits))), nodes[0].holds, nodes[0].branch)
