"""Techniques that look for a fixed pattern, one family a file.

Each meets its instances in Sudoku Explainer's order, as a rating depends on which comes first.
docs/rating.md lists the quirks (Q1, Q2, ...) that the comments refer to.
"""
