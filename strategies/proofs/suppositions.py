"""A dead end, a split or a trial as a graph, in which each fact follows from those that it needs."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..general.reasoning.premises import Past, cut_down, losses_of, premises_of_fault
from ..position import Position
from ..rules import Candidate
from ..step import Split, Step
from .nodes import Proof, ProofNode


def is_supposition(step: Step) -> bool:
    return bool(step.trial) or isinstance(step.argument, Split)


def supposition_proof(step: Step) -> Proof:
    """Return a graph like that of `proof_of`. A contradiction leads to the opposite of what was supposed."""
    position, proof = step.before, Proof()
    if trial := step.trial:
        case = _Case(proof, 0, step.eliminations[0], trial.steps, position)
        premises, broken = premises_of_fault(trial, case.end, case.past), trial.broken_cells
        ends = [case.add(case.supposed, False, premises, reason="fault", house=trial.house, broken=broken)]
        cases = [case]
    else:
        assert isinstance(step.argument, Split)
        cases = [_Case(proof, number, *each, position) for number, each in enumerate(step.argument.cases)]
        ends = [case.add(each, False, [each], reason="weak") for case in cases for each in step.eliminations]
    proof.graph.update(assumptions=tuple(case.start for case in cases), ends=tuple(ends))
    return proof


class _Case:
    """This adds one supposition and its consequences to a proof."""

    def __init__(
        self, proof: Proof, branch: int, supposed: Candidate, steps: Sequence[Step], position: Position
    ) -> None:
        self._proof, self._branch, self.supposed = proof, branch, supposed
        losses, self.end = losses_of(supposed, steps, position)
        self.past, self.start = Past({}).after(losses), ProofNode(supposed, True, branch)
        proof.add_node(self.start, reason="assumption")
        self._causes = dict.fromkeys(losses[0], self.start)
        for step, lost in zip(steps, losses[1:], strict=True):
            _, premises = cut_down(step, set(step.eliminations), self.past)
            placed = [self.add(each, True, premises, reason="step", step=step) for each in step.placements]
            for each in sorted(lost - self._causes.keys()):
                cause = placed[0] if placed else self.add(each, False, premises, reason="step", step=step)
                self._causes[each] = cause

    def add(
        self, candidate: Candidate, holds: bool, premises: Iterable[Candidate], **about: Any
    ) -> ProofNode:
        node = ProofNode(candidate, holds, self._branch)
        if node not in self._proof:
            parents = sorted({self._causes[each] for each in premises if each in self._causes})
            self._proof.add_node(node, **about)
            kind = "weak" if about["reason"] == "weak" else "step"
            self._proof.add_edges_from(((each, node) for each in parents), kind=kind, house=None, cell=None)
        return node
