"""Entries that repeat one search of a chain, so that `proofs` can read it."""

from ...jit import entry
from ..board import Board
from ..findings import ChainEvidence
from .closure import Propagation
from .forcing import begin, close_dynamically, close_one_digit, close_statically
from .links import find_links
from .static import StaticSearch, retrace
from .weighing import Closures


@entry
def replay_tree(search: StaticSearch, board: Board, chain: ChainEvidence) -> int:
    find_links(search.links, board, chain.mode)
    return retrace(search, chain)


@entry
def replay_closure(closures: Closures, board: Board, assumption: int, propagation: int) -> None:
    begin(closures, board, False)
    if propagation == Propagation.STATIC:
        close_statically(closures, assumption)
    elif propagation == Propagation.DYNAMIC:
        close_dynamically(closures, assumption)
    else:
        close_one_digit(closures, assumption)
