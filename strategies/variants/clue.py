"""What the built-in constraints share."""

import re
from dataclasses import dataclass
from typing import Any, ClassVar

from ..rules import Cell, Constraint


@dataclass(frozen=True)
class Frozen:
    """Fields may be given as lists, ranges or sets. They are kept in a form that can be hashed."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, _frozen(value))


@dataclass(frozen=True)
class Clue(Frozen):
    """A constraint whose first field is its cells. Derive your own from it, as a frozen dataclass."""

    cells: tuple[Cell, ...]

    fewest_cells: ClassVar[int] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.cells) < self.fewest_cells:
            raise ValueError(f"the {noun_for(self)} has too few cells")


def noun_for(constraint: Constraint | Frozen) -> str:
    """What to call a constraint in a message: its `noun`, or else the name of its class."""
    return getattr(constraint, "noun", "") or re.sub(r"\B(?=[A-Z])", " ", type(constraint).__name__).lower()


def _frozen(value: Any) -> Any:
    if isinstance(value, list | tuple | range):
        return tuple([item if type(item) is int else _frozen(item) for item in value])
    return frozenset(value) if isinstance(value, set) else value
