"""What a nested search keeps of an inner chain: which one it is, and what it rests on."""

import hashlib

from ...jit import inline, table
from ..findings import ChainEvidence

# A signature is a sum of one pseudo-random 40-bit number a node, so it ignores their order.
_NOISE = hashlib.shake_128(b"nodes").digest(5 * 1458)
_NODE_CODE = table((int.from_bytes(_NOISE[5 * node : 5 * node + 5]) for node in range(1458)), int)


@inline
def note_node(chain: ChainEvidence, node: int) -> None:
    chain.signature += _NODE_CODE[node]


@inline
def next_branch(chain: ChainEvidence) -> None:
    """Keep the nodes that follow apart from those so far."""
    chain.signature = chain.signature * 61 & (1 << 56) - 1


@inline
def rely_on(chain: ChainEvidence, constraint: int) -> None:
    chain.supports[constraint >> 6] |= 1 << (constraint & 63)
