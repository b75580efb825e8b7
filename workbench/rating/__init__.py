"""Rating puzzles: their level, their place on Sudoku Explainer's scale, and the techniques they take."""

from .ratings import Rating, rate, rate_many

__all__ = ["Rating", "rate", "rate_many"]
