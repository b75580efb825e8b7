"""An order for another size or other rules, and one thread's means of meeting it."""

import contextlib
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from strategies import Level
from strategies.catalogue import TECHNIQUES
from strategies.ladder import CLASSIC
from strategies.rules import grid_text

from ..batch.kit import Kit
from ..batch.table import Row, Values
from ..engines.verdicts import beyond_patterns
from ..formats.ladders import find_technique
from ..puzzles.game_ids import MINIMAL, SEED_BYTES, VariantRecipe
from ..puzzles.kinds import Kind
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from ..tasks.rating.climbing import Climb, climb
from ..tasks.rating.grades import GRADE_OF_PAIRS, LEVEL_AT, MOST_EMPTY_CELLS, grade_of_singles, variant_grade
from .makers import Order, RowMaker, row_of

if TYPE_CHECKING:
    from strategies.general.digging.setter import Setter, Thinned

_CLUES_FOR_A_CHILD = {4: 6, 6: 14}
_DEPTHS = dict(zip(Level, (1, 3, 4, 5), strict=True))
_DEPTH_OF_PAIRS = 2
_NEVER_HARDCORE = (("anti-knight",), ("disjoint", "anti-knight"))  # of 6x6s: not one in 100,000 digs
_RARE_GRADES, _RARE_6X6_GRADES = (8, 9), (7, 10)
_KILLERS_A_TURN = {Level.EXPERT: 6, Level.HARDCORE: 48}  # one dig in 7 is expert, and one in 15 hardcore
_TRIAL_GRIDS, _TRIAL_SECONDS = 50, 5
_SECONDS_A_CLIMB = 60


class Aim(NamedTuple):
    """An aim says how a candidate is dug, and at which levels it is kept. With none, any will do."""

    recipe: VariantRecipe
    levels: Collection[Level] = ()


@dataclass(frozen=True)
class VariantOrder(Order):
    """With no levels, the easier ones are made."""

    recipe: VariantRecipe
    levels: frozenset[Level] = frozenset()
    most_clues: int | None = None
    grades: frozenset[int] = frozenset()
    hardest: str | None = None  # of the techniques that the classic ladder uses

    def __post_init__(self) -> None:
        kind, cells, most = self.recipe.kind, self.recipe.kind.size**2, self.most_clues
        if (self.grades or self.hardest) and not self.wanted_levels:
            raise WorkbenchError(f"no {kind} puzzle has that grade, level and hardest step")
        if kind.size == 4 and self.wanted_levels and Level.BEGINNER not in self.wanted_levels:
            raise WorkbenchError("4x4 puzzles are made at the beginner level only; try a larger size")
        if self._easiest is Level.HARDCORE and kind.size == 6 and kind.variants in _NEVER_HARDCORE:
            raise WorkbenchError(
                f"the generator finds no hardcore {kind} puzzle; try expert, or a larger size"
            )
        if self._easiest is not Level.BEGINNER and 3 * self.recipe.fewest_clues > 2 * cells:
            raise WorkbenchError(
                f"with over two thirds of its cells given, a {kind} puzzle comes out at the beginner level"
            )
        if most is not None and not kind.has_drawn_clues and (most < kind.size - 1):
            raise WorkbenchError(f"with {most} clues, two digits that are not given could change places")
        if most is not None and not kind.variants and 5 * most < cells:
            raise WorkbenchError(
                f"digging never leaves a {kind} puzzle so few clues: under a fifth of its cells"
            )

    def tried_out(self) -> Self:
        """Return the order, unless the first grids show that its sampled clues cannot be made or graded."""
        if self.recipe.kind.is_sampled:
            setter = self.recipe.setter()
            try:
                with contextlib.suppress(TimeoutError), setter.stopwatch:  # then the search will tell
                    setter.stopwatch.limit(_TRIAL_SECONDS)
                    self._try_out(setter)
            except (ValueError, TypeError) as error:
                raise WorkbenchError(f"no {self.recipe.kind} puzzle can be made: {error}") from None
        return self

    def _try_out(self, setter: "Setter") -> None:
        seeds = (bytes([number]) * SEED_BYTES for number in range(_TRIAL_GRIDS))
        fitted, layout = set[str](), None
        for layout in filter(None, map(setter.layout, seeds)):
            fitted.update(name for name, clues in layout.kinds.items() if clues)
            if fitted == layout.kinds.keys():
                break
        if not layout:
            raise ValueError("the generator finds no grid that keeps all its rules")
        for name in sorted(layout.kinds.keys() - fitted):
            raise ValueError(f"{name} finds no place in {_TRIAL_GRIDS} random grids")
        rules = layout.rules.adding(*layout.clues)
        if self.wanted_levels and (cause := beyond_patterns(Puzzle(grid_text(layout.solution), rules=rules))):
            raise ValueError(f"{cause}, so it has no level or grade")

    @property
    def warning(self) -> str:
        kind = self.recipe.kind
        slow = [str(g) for g in (_RARE_GRADES if kind.size > 6 else _RARE_6X6_GRADES) if g in self.grades]
        if slow and kind.size > 4 and not self._rarity:
            return f"few {kind} puzzles are of grade {' or '.join(slow)}; each can take many seconds"
        return self._rarity

    @property
    def _rarity(self) -> str:
        kind, names = self.recipe.kind, set(self.recipe.kind.variants)
        is_crowded = 2 * self.recipe.fewest_clues > kind.size**2
        tightening = {"kropki"}
        if self._easiest is Level.EXPERT:
            tightening |= {"disjoint", "non-consecutive"}
        is_tight = kind.size == 6 and not kind.is_sampled and not names.isdisjoint(tightening)
        is_tight |= "killer" in names and (kind.size == 25 or "kropki" in names)
        if is_crowded and self._easiest is not Level.BEGINNER:
            return f"few {kind} puzzles with so many clues are {self._easiest}; this may find none"
        if is_tight and self._easiest in (Level.EXPERT, Level.HARDCORE):
            return f"few {kind} puzzles are {self._easiest}; this may take a minute, or find none"
        return ""

    @property
    def remedy(self) -> str:
        return "another level or size, or fewer variants or clues." if self._rarity else ""

    @property
    def _easiest(self) -> Level:
        return min(self.wanted_levels or Level, key=lambda level: level.rank)

    @property
    def wanted_levels(self) -> set[Level]:
        """Return the levels that fit all that is asked for; none if nothing is."""
        choices = [set(self.levels)] if self.levels else []
        if self.grades:
            choices.append({LEVEL_AT[grade] for grade in self.grades if self._may_have(grade)})
        if self.hardest is not None:
            technique = find_technique(self.hardest, TECHNIQUES.values())
            if technique.id not in CLASSIC.with_extras.ids or technique.family == "uniqueness":
                raise WorkbenchError(f"{technique.id} is not used on a {self.recipe.kind} puzzle")
            choices.append({technique.level})
        return set.intersection(*choices) if choices else set()

    def maker(self, columns: Collection[str]) -> "VariantMaker":
        return VariantMaker(self, self._aims(), columns)

    def _aims(self) -> list[Aim]:
        """Return the aims that candidates take in turn. Levels weed them out, as a grade costs far more."""
        kind, wanted = self.recipe.kind, self.wanted_levels
        levels = wanted or ([Level.BEGINNER, Level.ADVANCED] if kind.size > 6 else [Level.BEGINNER])
        if self.recipe.depth == MINIMAL:
            return [Aim(self.recipe, wanted)]
        if self.hardest == "naked-pair":
            return [Aim(self._at(_DEPTH_OF_PAIRS), wanted)]
        if grades := [g for g in sorted(self.grades) if LEVEL_AT[g] in levels and self._may_have(g)]:
            turns = _KILLERS_A_TURN if "killer" in kind.variants else {}
            pairs = dict.fromkeys((self._for_grade(grade), LEVEL_AT[grade]) for grade in grades)
            return [Aim(recipe, [level]) for recipe, level in pairs for _ in range(turns.get(level, 1))]
        depths = sorted({_depth_for(kind, level) for level in levels})
        return [Aim(self._at(depth), wanted) for depth in depths]

    @property
    def _takes_thought(self) -> bool:
        """Tell whether singles seldom do, which adds one to the lowest grades."""
        return self.recipe.kind.has_drawn_clues or "non-consecutive" in self.recipe.kind.variants

    def _may_have(self, grade: int) -> bool:
        """Tell whether a grade occurs. A killer has no givens, and so just one of the lowest grades."""
        kind = self.recipe.kind
        highest = grade_of_singles(kind.size**2, self._takes_thought)
        if grade >= GRADE_OF_PAIRS:
            return kind.size > 4
        return grade == highest if "killer" in kind.variants else grade <= highest

    def _for_grade(self, grade: int) -> VariantRecipe:
        kind = self.recipe.kind
        recipe = self._at(_DEPTH_OF_PAIRS if grade == GRADE_OF_PAIRS else _depth_for(kind, LEVEL_AT[grade]))
        empty = MOST_EMPTY_CELLS.get(max(1, grade - self._takes_thought), kind.size**2)
        needs_no_spare = kind.is_sampled and grade == GRADE_OF_PAIRS - 1
        if self.most_clues is not None or "killer" in kind.variants or needs_no_spare:
            return recipe
        return replace(recipe, fewest_clues=max(recipe.fewest_clues, kind.size**2 - empty))

    def _at(self, depth: int) -> VariantRecipe:
        recipe = replace(self.recipe, depth=depth)
        if depth == 1 and self.most_clues is None and not recipe.kind.variants:
            return replace(recipe, fewest_clues=_CLUES_FOR_A_CHILD.get(recipe.kind.size, 0))
        return recipe


def _depth_for(kind: Kind, level: Level) -> int:
    """Return the depth that most often gives a level. Experts know more about cages than digging does."""
    if kind.size == 4:
        return 1
    return _DEPTHS[Level.HARDCORE if level is Level.EXPERT and "killer" in kind.variants else level]


class VariantMaker(RowMaker):
    results = RowMaker.results | dict.fromkeys(["grade", "filling"], Values())

    def __init__(self, order: VariantOrder, aims: Sequence[Aim], columns: Collection[str]) -> None:
        from strategies.general.reasoning.reasoner import Reasoner

        super().__init__(order.recipe)
        self._order, self._aims = order, aims
        self._reasoner = Reasoner() if order.wanted_levels or "level" in columns else None

    def row(self, number: int, seed: bytes, kit: Kit) -> Row | None:
        recipe, levels = self._aims[number % len(self._aims)]
        if not (built := recipe.built(seed, self._builder)):
            return None
        puzzle, order = Puzzle(grid_text(built.givens), rules=built.rules), self._order
        if order.most_clues is not None and puzzle.clues > order.most_clues:
            return None
        level: Level | None
        if recipe.is_sampled:
            recipe = replace(recipe, kept=cast("Thinned", built).kept)
            level = None if beyond_patterns(puzzle) else self._level_of(puzzle, built.givens, levels)
        elif recipe.depth == 1 and (built.rules.size <= 9 or "killer" not in recipe.kind.variants):
            level = Level.BEGINNER  # its techniques go that deep, but may give up on a large grid's cage
        else:
            level = self._level_of(puzzle, built.givens, levels)
        if levels and level not in levels:
            return None
        grade = None
        if order.grades or order.hardest:
            climbed = self._climb(puzzle, kit)
            if not climbed or order.hardest not in (None, climbed.hardest_in(CLASSIC)):
                return None
            if order.grades:
                grade = variant_grade(puzzle.position, climbed.uses, solved=climbed.is_solved)
                if grade not in order.grades:
                    return None
        rated = {"id": seed.hex() + recipe.suffix, "level": level and str(level), "grade": grade}
        return row_of(puzzle, built.solution) | rated | {"filling": grid_text(built.solution)}

    def _climb(self, puzzle: Puzzle, kit: Kit) -> Climb | None:
        """Climb the classic ladder, or give a slow candidate up. Raises `TimeoutError` if the run is over."""
        left = max(self._deadline - time.monotonic(), 1e-3)
        try:
            return climb(puzzle.position, CLASSIC, min(_SECONDS_A_CLIMB, left), kit)
        except TimeoutError:
            if left < _SECONDS_A_CLIMB:
                raise
            return None

    def _level_of(self, puzzle: Puzzle, givens: bytes, levels: Collection[Level]) -> Level | None:
        most = max(levels or Level, key=lambda level: level.rank)
        return self._reasoner.level_of(puzzle.rules, givens, most) if self._reasoner else None
