"""Making puzzles to order: by level, rating, technique, symmetry or number of clues."""

from .library import GeneratedPuzzle, generate

__all__ = ["GeneratedPuzzle", "generate"]
