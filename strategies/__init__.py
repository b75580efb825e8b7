"""The logic of Sudoku: positions, techniques, the steps that they find, and ladders of them.

>>> position = Position.from_digits(
...     "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
... )
>>> print(next(LADDERS["classic"].steps(position)))
hidden-single: r1c1=4
"""

import importlib
from typing import TYPE_CHECKING

from .catalogue import TECHNIQUES
from .ladder import LADDERS, Ladder
from .position import Position
from .rules import HOUSES, PEERS, Candidate, Cell, House, cell_name, houses_of, parse_cell
from .step import Step
from .technique import Level, Technique, TechniqueError

if TYPE_CHECKING:
    from .proofs.link_graph import link_graph
    from .proofs.proof import ProofNode, proof_of

__all__ = [
    "HOUSES",
    "LADDERS",
    "PEERS",
    "TECHNIQUES",
    "Candidate",
    "Cell",
    "House",
    "Ladder",
    "Level",
    "Position",
    "ProofNode",
    "Step",
    "Technique",
    "TechniqueError",
    "cell_name",
    "houses_of",
    "link_graph",
    "parse_cell",
    "proof_of",
]

_NEEDING_NETWORKX = {"link_graph": "link_graph", "ProofNode": "proof", "proof_of": "proof"}


def __getattr__(name: str) -> object:
    if name not in _NEEDING_NETWORKX:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.proofs.{_NEEDING_NETWORKX[name]}"), name)
