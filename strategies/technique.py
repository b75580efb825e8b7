"""A technique: its name and place on the scales, and how to look for it."""

import functools
import importlib
import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from types import FunctionType
from typing import Any, cast

from .jit import EntryPoint
from .position import Position
from .step import Step


class Level(StrEnum):
    """A puzzle's level is the first whose techniques, with those of the levels before, solve it."""

    BEGINNER = "beginner"
    ADVANCED = "advanced"
    EXPERT = "expert"
    HARDCORE = "hardcore"


class TechniqueError(Exception):
    """A technique written in plain Python failed, or gave a step that cannot be taken."""


@dataclass(frozen=True)
class Finder:
    """A compiled search, named so that its module is imported only when it is needed."""

    module: str  # within this package
    function: str
    all_at_once: bool = False  # take every instance before the ladder starts over
    rare: bool = False  # compile it only when a puzzle gets this far; it may also run for long

    @functools.cached_property
    def entry(self) -> EntryPoint[..., Any]:
        module = importlib.import_module(f"{__package__}.standard.{self.module}")
        return cast("EntryPoint[..., Any]", getattr(module, self.function))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "entry"}


@dataclass(frozen=True)
class Technique:
    """A kind of deduction. Your own needs an id and a function from a position to its steps."""

    id: str
    finder: Callable[[Position], Iterable[Step]] | Finder
    _: KW_ONLY
    name: str = ""
    family: str = "custom"
    level: Level = Level.HARDCORE
    er: float | None = None  # the least that it scores on Sudoku Explainer's scale
    variant: int = 0  # among the techniques that share a compiled finder

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", self.id):
            raise ValueError(f"{self.id!r} cannot be a technique id: use a-z, 0-9 and hyphens")
        if not self.name:
            object.__setattr__(self, "name", self.id.replace("-", " ").capitalize())

    @property
    def description(self) -> str:
        """Why a Python technique holds: the first paragraph of its function's docstring."""
        docstring = self.finder.__doc__ if isinstance(self.finder, FunctionType) else None
        return " ".join((docstring or "").strip().split("\n\n")[0].split())

    def find_all(self, position: Position, *, time_limit: float | None = None) -> list[Step]:
        """Every instance in a position that has exactly one solution, in order of preference.

        Of chains it gives the best for each candidate that one removes. Raises `TimeoutError`
        after `time_limit` seconds.
        """
        from .standard.search import Search

        with Search(time_limit) as search:
            return search.find([self], position, every=True)
