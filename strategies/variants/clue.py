"""How a clue describes itself, so that reading, writing, drawing and wording need not know its class."""

import itertools
import math
import re
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar, Self, cast

from ..rules import Cell, Constraint, Rules

_COLLECTIONS = (tuple, list, range, set)
OWN_KINDS: "weakref.WeakKeyDictionary[type[Frozen], None]" = weakref.WeakKeyDictionary()  # users', in order


def is_built_in(clue: Constraint | type) -> bool:
    return (clue if isinstance(clue, type) else type(clue)).__module__.startswith(f"{__package__}.")


class Form(StrEnum):
    """This says where a clue stands in the grid."""

    LINE = auto()
    CAGE = auto()
    EDGE = auto()
    CORNER = auto()
    CELL = auto()
    OUTSIDE = auto()
    GRID = auto()  # it holds everywhere, and is only told in words


class CellOrder(Enum):
    """This says how much the order of a clue's cells matters."""

    FIXED = auto()
    EITHER_WAY = auto()
    ANY = auto()


@dataclass(frozen=True)
class Frozen:
    """This says what all built-in constraints share. Fields may be given as lists, ranges or sets."""

    form: ClassVar[Form | None] = None  # or else its cells tell
    number_field: ClassVar[str] = ""  # the field that holds the number which is written on it
    lists_digits: ClassVar[bool] = False  # whether its field `digits` is written on it instead
    cell_fields: ClassVar[tuple[str, ...]] = ("cells",)
    cell_order: ClassVar[CellOrder] = CellOrder.FIXED
    is_diagonal: ClassVar[bool] = False  # whether, from outside, it runs along a diagonal
    lengths: ClassVar[range] = range(0)  # of the lines or cages that are sampled, if not the usual ones

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if not is_built_in(cls):
            OWN_KINDS[cls] = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, _COLLECTIONS):
                object.__setattr__(self, name, _frozen(value))

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        """Return the clue as a setter draws it on some cells, with the number written on it, if any."""
        is_single = cls.form is Form.CELL and not issubclass(cls, Clue)
        values: dict[str, Any] = {cls.cell_fields[0]: cells[0] if is_single else cells}
        if number is None:
            number = cls.usual_number(rules)
        if number is not None and (name := number_field_of(cls)):
            values[name] = number
        return cls(**values)

    @classmethod
    def added_to(cls, rules: Rules) -> Rules:
        """Return some rules with this one, which holds all over the grid, and with whatever it needs."""
        return rules.adding(cast("Constraint", cls.on(rules.cells, rules)))

    @classmethod
    def usual_number(cls, rules: Rules) -> int | None:
        """Return the number that a clue has when none is written."""
        return None

    @property
    def variety(self) -> str:
        """Return the name that its words and its look go by. A class may have several."""
        return type(self).__name__

    def moved(self, to: Sequence[Cell]) -> Self:
        """Return the clue with each cell at its new place.

        Raises `ValueError` if it cannot be drawn there.
        """
        clue = replace(self, **{name: _moved(getattr(self, name), to) for name in self.cell_fields})
        return clue if self.form is Form.LINE else clue.tidied()

    def tidied(self) -> Self:
        """Return the same clue, in the one way in which all that mean the same are written."""
        if self.cell_order is CellOrder.FIXED:
            return self
        cells = getattr(self, self.cell_fields[-1])
        tidy = sorted(cells) if self.cell_order is CellOrder.ANY else min(cells, _reversed(cells))
        return replace(self, **{self.cell_fields[-1]: tidy})

    def lessened(self, rules: Rules) -> Iterator[Any]:
        """Yield clues that say a little less than this, such as a shorter line."""
        return iter(())

    def inverted(self, size: int) -> "Frozen | None":
        """Return the clue that holds once each digit d is size + 1 - d, if that takes another clue."""
        return None


@dataclass(frozen=True)
class Clue(Frozen):
    """This is a constraint whose first field is its cells. Derive your own from it, as a frozen dataclass."""

    cells: tuple[Cell, ...]

    fewest_cells: ClassVar[int] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.cells) < self.fewest_cells:
            raise ValueError(f"the {noun_for(self)} has too few cells")

    def lessened(self, rules: Rules) -> Iterator[Self]:
        if self.form is not Form.LINE:
            return
        for start, end in ((0, -1), (1, None), (1, -1), (0, -2), (2, None)):
            if len(cells := self.cells[start:end]) >= max(2, self.fewest_cells):
                yield replace(self, cells=cells)


@dataclass(frozen=True)
class Line(Clue):
    """Its cells are in the order that it is drawn in, and may repeat."""

    form = Form.LINE
    cell_order = CellOrder.EITHER_WAY


@dataclass(frozen=True)
class Area(Clue):
    """Its cells are a set, in which the order does not matter."""

    form = Form.CAGE
    cell_order = CellOrder.ANY


def tidied(clue: Constraint) -> Constraint:
    """Return any clue in the one way in which all that mean the same are written, as far as it can tell."""
    return clue.tidied() if isinstance(clue, Frozen) else clue


def noun_for(constraint: Constraint | Frozen) -> str:
    """Return what to call a constraint in a message: its `noun`, or else the name of its class."""
    return getattr(constraint, "noun", "") or re.sub(r"\B(?=[A-Z])", " ", type(constraint).__name__).lower()


def form_of(constraint: Constraint, rules: Rules) -> Form:
    """Return the form that a constraint declares. One that declares none is a line if it can be."""
    if (declared := getattr(constraint, "form", None)) in list(Form):
        return Form(declared)
    places = list(map(rules.place_of, constraint.cells))
    if not places or not has_a_place(constraint, rules):
        return Form.GRID
    is_line = len(places) > 1 and all(math.dist(a, b) < 2 for a, b in itertools.pairwise(places))
    return Form.LINE if is_line else Form.CAGE


def number_field_of(clue: Constraint | type[Frozen]) -> str:
    """Return the field for the number of a clue, or of a kind. In your own class that is the first `int`."""
    if (declared := getattr(clue, "number_field", "")) or is_built_in(clue):
        return declared
    if isinstance(clue, type):
        whole = [each.name for each in fields(clue) if each.type in (int, "int")]
    else:
        whole = [name for name, value in getattr(clue, "__dict__", {}).items() if type(value) is int]
    return next((name for name in whole if name not in ("cell", "size")), "")


def number_of(constraint: Constraint) -> int | None:
    return getattr(constraint, number_field_of(constraint), None)


def numbers_on(clue: Constraint) -> tuple[int, ...]:
    """Return what is written on a clue: its listed digits, its number, or nothing."""
    if getattr(clue, "lists_digits", False):
        return tuple(vars(clue)["digits"])
    return () if (number := number_of(clue)) is None else (number,)


def with_number(clue: Any, number: int | tuple[int, ...]) -> Constraint:
    """Return a clue with something else written on it, such as another total."""
    name = "digits" if getattr(clue, "lists_digits", False) else number_field_of(clue)
    return cast("Constraint", replace(clue, **{name: number}))


def drawn_cells(clue: Any) -> tuple[Cell, ...]:
    """Return the cells that a clue is drawn on. It may be about more."""
    return (clue.cell,) if hasattr(clue, "cell") else getattr(clue, "line", clue.cells)


def has_a_place(clue: Constraint, rules: Rules) -> bool:
    """Tell whether a clue can be pointed at, unlike a rule for all the cells."""
    return len(set(clue.cells)) < len(rules.grid_cells)


def label_of(clue: Constraint, rules: Rules) -> str:
    """Return the number that a clue shows. It shows none where its look or the words of the rule tell it."""
    if is_built_in(clue) and hasattr(clue, "text"):
        return str(clue.text)
    number = number_of(clue)
    if isinstance(clue, Frozen) and clue.usual_number(rules) is not None:
        alike = {number_of(other) for other in rules.constraints if type(other) is type(clue)}
        if len(alike) == 1 if clue.form is Form.LINE else number == clue.usual_number(rules):
            return ""
    return "" if number is None or number in getattr(clue, "signs", ()) else str(number)


def spelling_of(value: object) -> str:
    """Return a clue as text that, unlike `repr`, does not depend on the order in which a set was filled."""
    if isinstance(value, frozenset):
        return f"[{', '.join(map(spelling_of, sorted(value)))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(spelling_of, value))}{',' * (len(value) == 1)})"
    if hasattr(value, "holds"):
        parts = map(spelling_of, getattr(value, "__dict__", {}).values())
        return f"{type(value).__name__}[{', '.join(parts)}]"
    return repr(value)


def _frozen(value: Any) -> Any:
    if isinstance(value, set):
        return frozenset(value)
    return tuple([_frozen(item) if isinstance(item, _COLLECTIONS) else item for item in value])


def _moved(cells: Any, to: Sequence[Cell]) -> Any:
    return to[cells] if isinstance(cells, int) else type(cells)([_moved(each, to) for each in cells])


def _reversed(cells: Any) -> Any:
    return cells if isinstance(cells, int) else tuple([_reversed(each) for each in reversed(cells)])
