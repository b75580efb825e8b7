"""Sudoku Workbench: rate, explain, check, generate and play Sudoku.

>>> import workbench
>>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
>>> rating = workbench.rate(puzzle)
>>> print(rating.level, rating.er)
beginner 2.6
"""

import lazy_loader

__version__ = "0.1.0"

# The stub lists the names. Each is imported on first use, so a program pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
