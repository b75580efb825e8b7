"""Generating from Python."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from strategies import Level

from ..ladders import LadderLike, load_ladder
from ..puzzle import Puzzle
from ..rating.request import Filter
from .order import Clues, Order, levels_named, recipe_for
from .production import Production


@dataclass(frozen=True)
class GeneratedPuzzle:
    """A row of `wb generate`."""

    id: str  # the game ID, which rebuilds the puzzle
    puzzle: Puzzle
    solution: str
    level: Level
    er: float


def generate(
    count: int = 1,
    *,
    level: str | Iterable[str] | None = None,
    min_er: float | None = None,
    max_er: float | None = None,
    technique: str | Iterable[str] | None = None,
    ladder: LadderLike = "classic",
    symmetry: str = "none",
    clues: Clues | None = None,
    seed: int | str | None = None,
    max_seconds: float | None = 60,
    jobs: int | None = None,
) -> Iterator[GeneratedPuzzle]:
    """New puzzles, each as soon as it is found. The arguments are the options of `wb generate`.

    Raises `WorkbenchError` at once for a request that cannot be met. If time runs out, the
    iterator gives what was found and then raises `TimeoutError`.

    >>> (made,) = generate(level="expert", symmetry="rotate180", clues=(26, 30))
    >>> print(made.level, made.id[24:], 26 <= made.puzzle.clues <= 30)
    expert -r180-c26-30 True
    """
    keep = Filter(levels_named(_listed(level)), min_er, max_er, _listed(technique))
    order = Order(recipe_for(symmetry, clues), keep, load_ladder(ladder))
    return _puzzles(Production(order, count, seed=seed, max_seconds=max_seconds, jobs=jobs))


def _listed(names: str | Iterable[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def _puzzles(run: Production) -> Iterator[GeneratedPuzzle]:
    with contextlib.closing(iter(run)) as tables:
        for row in (row for table in tables for row in table.records()):
            yield GeneratedPuzzle(
                row["id"], Puzzle(row["puzzle"]), row["solution"], Level(row["level"]), row["er"]
            )
    if run.shortfall:
        raise TimeoutError(run.shortfall)
