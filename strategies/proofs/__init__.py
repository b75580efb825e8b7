"""Why a step holds: link graphs, proofs, and what to point out on a board."""
