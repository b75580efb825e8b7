"""An order for the standard 9x9: what logic alone says about it, and the fast way to meet it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from strategies import Ladder, Level, Technique
from strategies.catalogue import SINGLES
from strategies.ladder import CLASSIC, LEVELS, SE
from strategies.scale import Er
from strategies.sieve import UNLIMITED, LadderFilter, Outcome, Sieve, grid_texts, levels_of, load_sieve

from ..batch.kit import Kit
from ..batch.table import MISSING, Column, Grids, Labels, Numbers, Table
from ..formats import Batch
from ..puzzles.game_ids import Recipe
from ..puzzles.puzzle import FEWEST_CLUES
from ..support.errors import WorkbenchError
from ..tasks.rating.grades import GRADES, grades_at, standard_grades
from ..tasks.rating.human import HumanModel
from ..tasks.rating.request import Filter, RatingRequest, require_techniques
from .makers import Order

# Ratings are in tenths here. Below uniqueness each technique has a fixed one, and hidden singles three.
_UNIQUENESS, _HIGHEST_KNOWN = Er.UNIQUE_RECTANGLE_1, 119
_RATINGS = sorted({*map(int, Er), *range(_UNIQUENESS, 120)})

# A level's techniques bound its ratings from above, and those that it lacks from below. Expert has
# no upper bound, as the scale's steps may destroy the rectangle that makes a puzzle expert.
_RATINGS_AT = {
    Level.BEGINNER: (10, 30),
    Level.ADVANCED: (17, 36),
    Level.EXPERT: (25, _HIGHEST_KNOWN),
    Level.HARDCORE: (42, _HIGHEST_KNOWN),
}

# Random digging gives these once in some minutes, if at all.
_RARE_RATING, _RARELY_FEW_CLUES = 94, 19

# A minimal puzzle takes too long for the lowest grades.
_FEWEST_CLUES_AT, _MOST_CLUES_AT, _FEWEST_SPARE_CLUES = {1: 36, 2: 30}, {1: 42, 2: 34}, 26
_SELDOM_BELOW = {1: 30, 2: 26}  # clues, with which under one puzzle in 100 has the grade

# With no single, a proper puzzle has a cell with three candidates. Its column has three empty cells,
# its own row three, and the two other rows two each.
_MOST_CLUES_WITHOUT_A_SINGLE = 81 - 7
# At the lowest rating every step fills the last cell of a house, and there are 27 houses.
_FEWEST_CLUES_AT_LOWEST_RATING = 81 - 27


@dataclass(frozen=True)
class StandardOrder(Order):
    recipe: Recipe = field(default_factory=Recipe)
    keep: Filter = field(default_factory=Filter)
    ladder: Ladder = CLASSIC
    grades: frozenset[int] = frozenset()
    hardest: str | None = None  # the last technique of the ladder that is used

    def __post_init__(self) -> None:
        require_techniques(self.keep.techniques, self.ladder.ids, self.ladder)
        RatingRequest(self.ladder, keep=self.keep)  # refuses what `wb rate` does
        if not self.ratings:
            raise WorkbenchError(self._why_no_rating())
        if self.ratings == _RATINGS[:1] and not self._may_keep(_FEWEST_CLUES_AT_LOWEST_RATING):
            raise WorkbenchError(
                f"an ER of {_RATINGS[0] / 10} takes {_FEWEST_CLUES_AT_LOWEST_RATING} clues or more, "
                "far more than a minimal puzzle has; ask for clues such as 70-75"
            )
        if not self.levels:
            reasons = (self._why_not(level) for level in Level if level in self.keep.levels)
            raise WorkbenchError("; ".join(dict.fromkeys(reasons)))

    @property
    def ratings(self) -> list[int]:
        """Return the ratings that are wanted and occur, in tenths."""
        ratings = (rating for rating in _RATINGS if self.keep.least_er <= rating <= self.keep.most_er)
        return [each for each in ratings if not self.grades or self.grades.intersection(grades_at(each))]

    @property
    def levels(self) -> list[Level]:
        """Return the levels that are wanted and fit the other conditions. They are the cheapest to check."""
        return [level for level in Level if level in self.keep.levels and not self._why_not(level)]

    @property
    def limits_rating(self) -> bool:
        return self.ratings != _RATINGS

    @property
    def uses_ladder(self) -> bool:
        """Tell whether the ladder has to solve the puzzle."""
        return bool(self.keep.techniques) or self.ladder.techniques != CLASSIC.techniques

    @property
    def warning(self) -> str:
        if grades := " or ".join(map(str, self._unlikely_grades)):
            return (
                f"hardly any puzzle with {self.recipe.most_clues} clues is as easy as grade {grades}, "
                f"so this will most likely fall short. Try {self.remedy}"
            )
        return self.remedy and f"random digging seldom gets that far; a climb does: {self.remedy}"

    @property
    def _unlikely_grades(self) -> list[int]:
        return [g for g in sorted(self.grades) if self.recipe.most_clues < _SELDOM_BELOW.get(g, 0)]

    @property
    def remedy(self) -> str:
        if grades := self._unlikely_grades:
            easiest = min(grade for grade in GRADES if self.recipe.most_clues >= _SELDOM_BELOW.get(grade, 0))
            return f"a grade from {easiest} up, or {_FEWEST_CLUES_AT[grades[0]]} clues or more."
        pattern = " --pattern FILE" if self.recipe.pattern else ""
        if self.ratings[0] >= _RARE_RATING:
            return f"wb hunt --maximise er --until {self.ratings[0] / 10}{pattern}"
        if self.recipe.most_clues <= _RARELY_FEW_CLUES and not pattern:
            return f"wb hunt --minimise clues --until {self.recipe.most_clues}"
        return ""

    def maker(self, columns: Collection[str]) -> "StandardMaker":
        return StandardMaker(self, columns, self.recipe.most_clues)

    def _may_keep(self, clues: int) -> bool:
        """Tell whether a puzzle may have so many clues. Spare ones are kept only to reach the range."""
        return self.recipe.fewest_clues > FEWEST_CLUES and self.recipe.most_clues >= clues

    def _why_no_rating(self) -> str:
        if self.grades and replace(self, grades=frozenset()).ratings:
            return "no puzzle of that grade has such a rating"
        least = self.keep.min_er or 0
        lower = [rating / 10 for rating in _RATINGS if rating / 10 < least]
        higher = [rating / 10 for rating in _RATINGS if rating / 10 >= least]
        if lower and higher:
            return f"no puzzle has such a rating: the scale goes from {lower[-1]} straight to {higher[0]}"
        return f"no known puzzle has such a rating: they run from {_RATINGS[0] / 10} to {_RATINGS[-1] / 10}"

    def _why_not(self, level: Level) -> str:
        """Tell why no puzzle of a level meets the other conditions; empty if one may."""
        least, most = _RATINGS_AT[level]
        if not any(least <= rating <= most for rating in self.ratings):
            bound = f"{least / 10} or more" if self.ratings[-1] < least else f"{most / 10} or less"
            return f"{level} puzzles have an ER of {bound}"
        crowded = self.recipe.fewest_clues > _MOST_CLUES_WITHOUT_A_SINGLE
        if crowded and (level is not Level.BEGINNER or self.ratings[0] > Er.NAKED_SINGLE):
            return f"singles solve every puzzle with {self.recipe.fewest_clues} clues"
        if level is Level.HARDCORE and set(self.ladder.ids) <= set(LEVELS.ids):
            return "that ladder solves no hardcore puzzle"
        for id_ in self.keep.techniques:
            earlier = self.ladder.techniques[: self.ladder.ids.index(id_)]
            if crowded and SINGLES.issubset(technique.id for technique in earlier):
                return f"singles solve every puzzle with {self.recipe.fewest_clues} clues"
            if _solve_rating(earlier, self.ratings[-1]):
                return f"a puzzle with an ER of {self.ratings[-1] / 10} or less is solved without {id_}"
            if _solve_level(earlier, level):
                return f"{level} puzzles are solved without {id_}"
        return ""


def clues_for(grades: Collection[int]) -> tuple[int, int] | None:
    """Return the range of clues that makes the lowest grades likely, if any of them is wanted."""
    if grades and (most := _MOST_CLUES_AT.get(min(grades))):
        return _FEWEST_CLUES_AT.get(max(grades), _FEWEST_SPARE_CLUES), most
    return None


def _solve_level(techniques: tuple[Technique, ...], level: Level) -> bool:
    """Tell whether a ladder that starts with some techniques is sure to need no others at a level."""
    if level is Level.HARDCORE:
        return False
    if level is Level.EXPERT:  # the order matters, as a step can destroy a rectangle
        return techniques[: len(LEVELS.techniques)] == LEVELS.techniques
    return set(techniques) >= {t for t in LEVELS.techniques if t.level in (Level.BEGINNER, level)}


def _solve_rating(techniques: tuple[Technique, ...], rating: int) -> bool:
    """Tell whether some techniques solve every puzzle with at most some rating."""
    needed = tuple(t for t in SE.techniques if round(10 * (t.er or 0)) <= rating)
    if techniques[: len(needed)] == needed:
        return True
    ids = {technique.id for technique in techniques}
    return rating < _UNIQUENESS and all({t.id, t.id.removeprefix("direct-")} & ids for t in needed)


class StandardMaker:
    """This digs and sifts many seeds at once, in the kernel."""

    def __init__(self, order: StandardOrder, columns: Collection[str], most_clues: int) -> None:
        self._ladder_filters, self._suffix = _ladder_filters(order, columns), order.recipe.suffix
        load_sieve(*(wanted.ladder for wanted in self._ladder_filters.values()), digging=True)
        self._sieve, self._digger = Sieve(*self._ladder_filters.values()), order.recipe.digger(most_clues)
        self._order, self._model = order, HumanModel() if order.grades else None

    def try_seeds(
        self, numbered: Iterable[tuple[int, bytes]], kit: Kit, time_limit: float | None = None
    ) -> tuple[Table, bool]:
        seeds = [seed for _, seed in numbered]
        grids, results, ascents = kit.watch(self._sieve).dig(self._digger, seeds, time_limit)
        late = np.flatnonzero(ascents[-1]["outcome"] == Outcome.OUT_OF_TIME).tolist() if ascents else []
        rows = np.flatnonzero(results["passed"][: min(late, default=len(results))])
        climbs = {name: each[rows] for name, each in zip(self._ladder_filters, ascents, strict=True)}
        digits, missing = grids["digits"][rows], np.full(len(rows), MISSING)
        er = climbs["er"]["er"] if "er" in climbs else missing
        columns: dict[str, Column] = {
            "id": Labels(np.arange(len(rows)), [seeds[row].hex() + self._suffix for row in rows.tolist()]),
            "puzzle": Grids(grid_texts(digits)),
            "solution": Grids(grid_texts(results["solution"][rows])),
            "clues": Numbers(np.count_nonzero(digits, axis=1)),
            "level": Labels(levels_of(climbs["level"]) if "level" in climbs else missing, list(Level)),
            "er": Numbers(np.where(er > 0, er, MISSING), decimals=1),
        }
        order, fits = self._order, np.ones(len(rows), bool)
        if order.hardest:
            fits &= climbs["ladder"]["hardest"] == order.ladder.ids.index(order.hardest)
        if self._model:
            batch = Batch("", lines=rows.tolist(), givens=bytearray(columns["puzzle"].codes.tobytes()))
            columns["grade"] = standard_grades(batch, er, self._model)
            fits &= np.isin(columns["grade"].codes, list(order.grades))
        return Table(columns, late[0] + 1 if late else len(results)).select(fits), bool(late)


def _ladder_filters(order: StandardOrder, columns: Collection[str]) -> dict[str, LadderFilter]:
    """List the filters that the order or the columns call for, from the cheapest up."""
    filters = {}
    if "level" in columns or order.levels != list(Level):
        filters["level"] = LadderFilter.of_levels(order.levels)
    if order.uses_ladder:
        filters["ladder"] = LadderFilter(order.ladder, may_be_stuck=False, required=order.keep.techniques)
    if "er" in columns or order.limits_rating or order.grades:
        least, most = (order.ratings[0], order.ratings[-1]) if order.limits_rating else (0, UNLIMITED)
        filters["er"] = LadderFilter(SE, may_be_stuck=False, least_er=least, most_er=most)
    return filters
