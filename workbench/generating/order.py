"""From the options that choose puzzles to an order."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict, Unpack

import numpy as np

from strategies import STANDARD, Ladder
from strategies.ladder import CLASSIC, rungs_of

from ..formats.ladders import ladder_with
from ..puzzles.game_ids import MINIMAL, MOST_CLUES, ClueSymmetry, Recipe, VariantRecipe
from ..puzzles.kinds import Kind
from ..puzzles.puzzle import FEWEST_CLUES
from ..support.errors import WorkbenchError
from ..support.phrasing import range_in, split_commas
from ..tasks.rating.grades import Grades, grades_named
from ..tasks.rating.request import Filter, levels_named, member_named
from .clue_patterns import PatternLike, load_pattern
from .filled_order import FilledOrder, Shares, shares_named
from .makers import Order
from .standard_order import StandardOrder, clues_for
from .variant_order import VariantOrder

Clues = int | tuple[int, int] | str


class Conditions(TypedDict, total=False):
    """These options of `wb generate` choose its puzzles."""

    size: int
    variant: str | Iterable[str] | None
    level: str | Iterable[str] | None
    min_er: float | None
    max_er: float | None
    technique: str | Iterable[str] | None
    grade: Grades
    hardest: str | None
    symmetry: str
    clues: Clues | None
    pattern: PatternLike | None
    filled: Shares | None
    minimal: bool


def order_for(ladder: Ladder, **conditions: Unpack[Conditions]) -> Order:
    """Return the order for some conditions. Raises `WorkbenchError` if no puzzle can meet them."""
    for name in conditions.keys() - Conditions.__annotations__.keys():
        raise TypeError(f"generate() got an unexpected keyword argument {name!r}")
    levels, techniques = levels_named(conditions.get("level")), split_commas(conditions.get("technique"))
    keep = Filter(levels, conditions.get("min_er"), conditions.get("max_er"), tuple(techniques))
    kind = Kind.of(conditions.get("size", 9), conditions.get("variant"))
    grades, hardest = grades_named(conditions.get("grade")), conditions.get("hardest")
    symmetry, is_minimal = conditions.get("symmetry", "none"), conditions.get("minimal")
    clues, pattern = conditions.get("clues"), conditions.get("pattern")
    has_spare_clues = clues is not None or pattern is not None

    if (filled := conditions.get("filled")) is not None:
        others = (value for name, value in conditions.items() if name not in ("size", "variant", "filled"))
        if any(value not in (None, "none", False) for value in others) or ladder != CLASSIC:
            raise WorkbenchError("--filled keeps cells at random, so it goes only with --size and --variant")
        return FilledOrder(VariantOrder(VariantRecipe(kind)).tried_out().recipe, shares=shares_named(filled))
    if is_minimal and has_spare_clues:
        raise WorkbenchError("--clues and --pattern keep spare clues, so they do not go with --minimal")

    if kind.is_standard:
        if not (is_minimal or has_spare_clues):
            clues = clues_for(grades)
        if hardest is not None:
            keep = replace(keep, techniques=(*keep.techniques, hardest))
            ladder = _ending_in(hardest, ladder_with(hardest, ladder))
        return StandardOrder(_recipe_for(symmetry, clues, pattern), keep, ladder, grades, hardest)

    if pattern is not None or keep != Filter(keep.levels) or ladder.techniques != CLASSIC.techniques:
        raise WorkbenchError(
            f"a {kind} puzzle is chosen by level, grade, hardest step, symmetry and clues; "
            "ratings, techniques, ladders and patterns choose among standard puzzles only"
        )
    fewest, most = (0, None) if clues is None else _clue_range(clues)
    kind, depth = (kind.with_loose_cages, MINIMAL) if is_minimal else (kind, 1)
    recipe = VariantRecipe(kind, depth, member_named(ClueSymmetry, "symmetry", symmetry), max(fewest, 0))
    if most is not None:
        _check_symmetry(recipe.symmetry, kind.size, fewest, most)
    levels = frozenset(keep.levels if conditions.get("level") else ())
    return VariantOrder(recipe, levels, most, grades, hardest).tried_out()


def _ending_in(technique: str, ladder: Ladder) -> Ladder:
    """Cut a ladder after a technique, and after those that are searched for together with it."""
    if technique not in ladder.ids:
        return ladder  # and the order says why it cannot be met
    last = next(rung[-1] for rung in rungs_of(ladder) if technique in (each.id for each in rung))
    return Ladder(ladder.name, ladder.techniques[: ladder.techniques.index(last) + 1])


def _recipe_for(symmetry: str, clues: Clues | None, pattern: PatternLike | None) -> Recipe:
    if pattern is not None:
        if clues is not None or symmetry != ClueSymmetry.NONE:
            raise WorkbenchError("a pattern says where the clues are; leave out --symmetry and --clues")
        cells = load_pattern(pattern)
        return Recipe(ClueSymmetry.NONE, len(cells), len(cells), cells)
    fewest, most = (FEWEST_CLUES, MOST_CLUES) if clues is None else _clue_range(clues)
    if most < FEWEST_CLUES:
        raise WorkbenchError(f"no puzzle with fewer than {FEWEST_CLUES} clues has just one solution")
    if fewest > MOST_CLUES or most > 81:
        raise WorkbenchError(f"a puzzle has at most {MOST_CLUES} clues")
    fewest, most = max(fewest, FEWEST_CLUES), min(most, MOST_CLUES)
    recipe = Recipe(member_named(ClueSymmetry, "symmetry", symmetry), fewest, most)
    _check_symmetry(recipe.symmetry, STANDARD.size, fewest, most)
    return recipe


def _check_symmetry(symmetry: ClueSymmetry, size: int, fewest: int, most: int) -> None:
    """Clues come in whole orbits, so a symmetry rules out some numbers of them."""
    lengths = [len(orbit) for orbit in symmetry.orbits_in(size)]
    step, alone = max(lengths), lengths.count(1)
    if all(count % step > alone for count in range(fewest, min(most, fewest + step) + 1)):
        more = ", or one more" if alone else ""
        raise WorkbenchError(f"with {symmetry} the number of clues is a multiple of {step}{more}")


def _clue_range(clues: Clues) -> tuple[int, int]:
    """Read a number, the fewest and the most, or text such as `30` or `30-35`."""
    match clues:
        case int() | np.integer():
            fewest = most = int(clues)
        case (int() | np.integer(), int() | np.integer()):
            fewest, most = map(int, clues)
        case str() if found := range_in(clues):
            fewest, most = found
        case _:
            raise WorkbenchError(f"clues are a number or a range, such as 30 or 30-35, not {clues!r}")
    if fewest > most:
        raise WorkbenchError(f"the range of clues runs backwards; write {most}-{fewest}")
    return fewest, most
