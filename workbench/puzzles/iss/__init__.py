"""A puzzle of any rules on one line, in the text of Interactive Sudoku Solver (ISS), and back.

The text is a list of items, `.Name~argument~argument`. What ISS has no item for is written as its
class: the name, the other fields and then the cells. So a user's own `Clue` needs nothing more.
"""

from .reading import IssPuzzle, parse_iss, read_item
from .writing import item_for, item_text, write_iss

__all__ = ["IssPuzzle", "item_for", "item_text", "parse_iss", "read_item", "write_iss"]
