"""The logic of Sudoku: positions, techniques, the steps that they find, and ladders of them.

>>> position = Position.from_digits(
...     "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
... )
>>> print(next(LADDERS["classic"].steps(position)))
hidden-single: r1c1=4
"""

import lazy_loader

# The stub lists the names. Each is imported on first use, so a program pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
