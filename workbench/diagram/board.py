"""The one painter of a board. Pictures, books and the page only render the shapes that it makes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from strategies import Candidate

from .grid import Diagram
from .shapes import GIVEN_SHADE, INK, Label, Outline, Point, Ruling, Shape, loops_around


@dataclass(frozen=True)
class BoardStyle:
    """This says how a board looks on a screen or in print. Lengths are in cells."""

    line: tuple[str, float]  # a colour and a width
    wall: tuple[str, float]
    digit_size: float
    pitch: float = 0.28  # between the candidates of a cell
    entered_ink: str = INK
    drop: float = 0  # of digits, under large totals
    has_bold_givens: bool = False
    shades_givens: bool = False


class PaintedBoard(NamedTuple):
    """This holds the layers of a board, from the lowest. A step's marks go under and between them."""

    diagram: Diagram
    style: BoardStyle
    under: tuple[Shape, ...]
    rulings: tuple[Ruling, Ruling]
    over: tuple[Shape, ...]
    givens: list[Label]
    entered: list[Label]
    spots: dict[Candidate, Point]  # where the candidates stand

    @property
    def shapes(self) -> list[Shape]:
        return [*self.under, *self.rulings, *self.over, *self.givens, *self.entered]

    def spot(self, candidate: Candidate) -> Point:
        """Tell where any candidate would stand."""
        return self.diagram.spot(candidate, self.style.pitch)


def paint(
    diagram: Diagram, style: BoardStyle, givens: str, filled: str = "", candidates: Iterable[Candidate] = ()
) -> PaintedBoard:
    """Paint a board. The givens, and all that is filled in, have a sign or a dot for each cell."""

    def digit(cell: int, sign: str, ink: str, is_bold: bool = False) -> Label:
        return Label(diagram.centre(cell) + style.drop * 1j, sign, style.digit_size, ink, is_bold=is_bold)

    rules, given = diagram.rules, {cell: sign for cell, sign in enumerate(givens) if sign != "."}
    entered = {cell: sign for cell, sign in enumerate(filled) if sign != "." and cell not in given}
    shaded = given if style.shades_givens and not diagram.has_tints else ()  # or they would pass for clues
    return PaintedBoard(
        diagram,
        style,
        (*(Outline(loops_around([cell], rules), GIVEN_SHADE) for cell in shaded), *diagram.under),
        (Ruling(diagram.lines, *style.line), Ruling(diagram.walls, *style.wall)),
        diagram.over,
        [digit(cell, sign, INK, style.has_bold_givens) for cell, sign in given.items()],
        [digit(cell, entered[cell], style.entered_ink) for cell in diagram.cells if cell in entered],
        {each: diagram.spot(each, style.pitch) for each in candidates},
    )


def line_names(diagram: Diagram, gap: Point, size: float, *, lettered: bool = False) -> Iterator[Label]:
    """Name the rows and then the columns. The gap says how far left of the board, and how far above it."""
    for index, row in enumerate(diagram.row_labels(lettered)):
        yield Label(complex(-diagram.margin - gap.real, index + 0.5), row if lettered else f"r{row}", size)
    for column in range(1, diagram.rules.columns + 1):
        name = str(column) if lettered else f"c{column}"
        yield Label(complex(column - 0.5, -diagram.margin - gap.imag), name, size)
