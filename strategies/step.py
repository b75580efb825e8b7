"""A step: one deduction, with its evidence."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from .position import Position, svg_of
from .rules import STANDARD, Candidate, Cell, Constraint, House, Rules

LinkData = tuple[tuple[str, Any], ...]  # the attributes of an edge in a link graph, as a value


class ChainKey(NamedTuple):
    """This says what the chain kernels need to find a chain again. Only `length` has a meaning elsewhere."""

    kind: int
    mode: int
    premise: int
    conclusion: int
    length: int  # in nodes, as Sudoku Explainer counts them
    path: tuple[tuple[Candidate, LinkData], ...] = ()  # off the 9x9: each node, and the link to it


class Demand(NamedTuple):
    """This is what the rules ask of a few cells: a part of one constraint, or what some houses leave over."""

    kind: int  # as the kernel sorts them
    cells: tuple[Cell, ...]
    weights: tuple[int, ...] = ()  # of a sum's cells; for leftovers, 1 within the lines and -1 outside
    total: int = 0
    constraint: Constraint | None = None
    layers: Any = None  # the moves of its automaton, if it has one
    houses: tuple[House, ...] = ()  # of innies, outies and leftovers
    others: tuple[House, ...] = ()  # the boxes that leftovers set against those houses
    parts: tuple["Demand", ...] = ()  # the sums that innies and outies set against them; or a line's links
    rests: tuple[tuple[Cell, int, int], ...] = ()  # for a cell, the least and the most of the other terms


class Trial(NamedTuple):
    """This says what a false candidate leads to, and what breaks: a cell, a house's digit, or a demand."""

    steps: tuple["Step", ...]
    cell: Cell | None = None  # it has no candidate; or its `digit` is also in a cell that must differ
    house: House | None = None
    digit: int = 0
    demand: Demand | None = None

    @property
    def broken_cells(self) -> tuple[Cell, ...]:
        """Return the cell that fails, or the cells of the demand. There are none if a house fails."""
        if self.demand:
            return self.demand.cells
        return () if self.cell is None else (self.cell,)


class Joint(NamedTuple):
    """These are some demands and houses that are filled together."""

    demands: tuple[Demand, ...]
    houses: tuple[House, ...] = ()

    @property
    def cells(self) -> tuple[Cell, ...]:
        parts = [each.cells for each in self.demands] + [each.cells for each in self.houses]
        return tuple(dict.fromkeys(cell for cells in parts for cell in cells))


class Term(NamedTuple):
    """These are weighted cells in a count: a whole house or sum, or a part whose total is bounded."""

    cells: tuple[Cell, ...]
    weights: tuple[int, ...]
    house: House | None = None  # it holds all the cells
    demand: Demand | None = None  # or this does
    total: int | None = None  # with the weights, if the rules fix it


def side_of(sum_: Demand | Term, sign: int) -> list[Cell]:
    """Return the cells that a sum adds, for the sign 1, or those that it takes off, for -1."""
    return [cell for cell, weight in zip(sum_.cells, sum_.weights, strict=True) if sign * weight > 0]


class Count(NamedTuple):
    """These are terms in which the weights of each cell cancel, so that their totals add up to nothing.

    A cell counts as its digit. If there are `digits`, it counts as 1 with one of those, and else as 0.
    """

    terms: tuple[Term, ...]
    digits: tuple[int, ...] = ()


class Match(NamedTuple):
    """This says where some equal cells' digit must be again: by a clue, or among a house's places."""

    cells: tuple[Cell, ...]
    house: House | None = None
    demand: Demand | None = None


class Sameness(NamedTuple):
    """This is a cell's digit, followed through the grid. Each match but the last has just one cell."""

    start: Cell
    matches: tuple[Match, ...]


class Split(NamedTuple):
    """These are the candidates of a cell, or the places of a digit, each with its consequences."""

    cases: tuple[tuple[Candidate, tuple["Step", ...]], ...]
    house: House | None = None


Argument = Joint | Count | Sameness | Split


@dataclass(frozen=True, slots=True)
class Step:
    """This says what a technique places or removes, and the pattern that justifies it.

    The eliminations that a placement implies are not listed. The evidence is optional:

    | Technique | `cells`, `digits` | `extra_cells`, `extra_digits` | `houses`, `cover_houses` |
    |---|---|---|---|
    | single | the cell and its digit | | a hidden single's house |
    | intersection | the digit's places | if direct, the places ruled out | locked in, removed from |
    | subset | the subset | if direct, the places ruled out | its house |
    | fish | the corners and the digit | | base lines, cross lines |
    | wing | the pivot | the pincers, the digit removed | |
    | rectangle, loop | the cells and the pair | guardians and their extras | types 3, 4: the house |
    | BUG | the guardians | guardians and their extras | types 3, 4: the house |
    | aligned set | the set | the witnesses | |
    | of a constraint | its cells, or a digit's places in them | | of innies, outies and leftovers |

    In type 3 of a loop or a BUG, `subset_cells` and `subset_digits` are the subset that the
    guardians complete; it is a hidden one if the eliminations lie in its own cells. In type 4,
    `subset_digits` is the digit that one of the guardians must hold.
    """

    technique: str
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    _: KW_ONLY
    cells: tuple[Cell, ...] = ()
    digits: tuple[int, ...] = ()
    houses: tuple[House, ...] = ()
    cover_houses: tuple[House, ...] = ()
    extra_cells: tuple[Cell, ...] = ()
    extra_digits: tuple[int, ...] = ()
    subset_cells: tuple[Cell, ...] = ()
    subset_digits: tuple[int, ...] = ()
    difficulty: float | None = None  # on Sudoku Explainer's scale, for techniques that are on it
    reason: str = field(default="", repr=False, compare=False)  # why it holds, in a Python technique's words
    chain: ChainKey | None = field(default=None, repr=False)
    demand: Demand | None = field(default=None, repr=False, compare=False)  # for a constraint's technique
    trial: Trial | None = field(default=None, repr=False, compare=False)
    argument: Argument | None = field(default=None, repr=False, compare=False)  # across clues and houses
    position: Position | None = field(default=None, repr=False, compare=False)  # where it was found

    @property
    def before(self) -> Position:
        """Return the position where it was found. Raises `ValueError` if the step does not say."""
        if self.position is None:
            raise ValueError(f"this {self.technique} step does not say where it was found")
        return self.position

    @property
    def rules(self) -> Rules:
        return self.position.rules if self.position else STANDARD

    @property
    def effects(self) -> tuple[str, ...]:
        """Return its placements as `r1c2=3`, and then its eliminations as `r1c2<>3`."""
        rules = self.rules
        return (*equations(self.placements, "=", rules), *equations(self.eliminations, "<>", rules))

    def _repr_svg_(self) -> str | None:
        return svg_of(self)

    def __str__(self) -> str:
        return f"{self.technique}: {' '.join(self.effects)}"


def equations(candidates: Iterable[Candidate], sign: str, rules: Rules) -> list[str]:
    """Write each candidate as `r1c2=3`, or with another sign such as `<>`."""
    return [f"{rules.cell_name(cell)}{sign}{rules.face(digit)}" for cell, digit in candidates]
