"""A grid and its clues as every drawing of them has it: SVG, PDF, the terminal and plain text.

Lengths are in cells. A point is x + yj, from the top left corner of the grid, with y downwards.
"""

from .grid import Diagram, diagram_of
from .shapes import Curve, Dot, Edge, Label, Outline, Path, Point, Ruling, Shape

__all__ = [
    "Curve",
    "Diagram",
    "Dot",
    "Edge",
    "Label",
    "Outline",
    "Path",
    "Point",
    "Ruling",
    "Shape",
    "diagram_of",
]
