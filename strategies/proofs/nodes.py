"""What proofs are made of."""

from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from ..rules import Candidate, Cell

# Where a link lies: its `house` and its `cell`, either of which may be None, and any `als` or `constraint`.
Place = dict[str, Any]


class ProofNode(NamedTuple):
    """This is a candidate that holds (ON) or does not (OFF), under the assumption of one branch.

    A *group* has the same digit in more cells. It is ON if one of its candidates holds.
    """

    candidate: Candidate
    holds: bool
    branch: int = 0
    more_cells: tuple[Cell, ...] = ()

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.candidate.cell, *self.more_cells)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return tuple(Candidate(cell, self.candidate.digit) for cell in self.cells)


if TYPE_CHECKING:
    Proof = nx.DiGraph[ProofNode]
else:
    Proof = nx.DiGraph


def is_path(proof: Proof) -> bool:
    """Tell whether a proof is one chain or cycle, with no branches."""
    return proof.graph["kind"] in ("alternating", "chain", "cycle")
