"""What a hunt is after, and one thread's means of going after it."""

import itertools
import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple, Self

from strategies import Cell
from strategies.anatomy import Explorer, Move, Spare
from strategies.ladder import SE
from strategies.measures import BEYOND_DEPTH_ONE, MEASURES, RESISTANCE, SPARE_CLUES, TOO_LATE, Measure
from strategies.sieve import BATCH_ROWS, Bounds, LadderFilter, Outcome, Sieve, grid_texts

from ..puzzles.game_ids import SEED_BYTES, Recipe
from ..support.errors import WorkbenchError
from ..tasks.equivalence.forms import Canonicaliser
from ..tasks.rating.rater import BEYOND_THE_SCALE
from .clue_patterns import PatternLike, load_pattern

GOALS = ("er", "clues", *(id_ for id_ in MEASURES if id_ != "minimal"))

RANDOM_STARTS = 256
ER_IN_RESISTANCE = 4  # what a tenth of ER is worth
DECISIVE = 1 << 12  # more than any resistance


class Stride(NamedTuple):
    """A stride removes each set of so many clues, or a sample of the sets, and then makes a move."""

    removed: int
    move: Move
    sample: int = 4096


_TO_FEWER_CLUES = [Stride(1, Move(1, Spare.PARED)), Stride(2, Move(1, Spare.PARED))]
_TO_MORE_CLUES = [Stride(1, Move(2, Spare.DROPPED))]
_TO_OTHER_LOGIC = [Stride(1, Move(1, Spare.PARED)), Stride(2, Move(2, Spare.PARED, in_place=True))]
_WITHIN_PATTERN = [
    Stride(2, Move(2, Spare.KEPT, in_place=True), 400),
    Stride(3, Move(3, Spare.KEPT, in_place=True), 200),
]


@dataclass(frozen=True)
class Goal:
    what: str
    sign: int  # 1 to maximise, -1 to minimise
    until: float | None = None
    pattern: frozenset[Cell] = frozenset()

    @classmethod
    def of(
        cls, maximise: str | None, minimise: str | None, until: float | None, pattern: PatternLike | None
    ) -> Self:
        """Read a goal from the options. Raises `WorkbenchError`."""
        if (maximise is None) == (minimise is None):
            raise WorkbenchError(
                "say what to hunt for with one of --maximise and --minimise, as in --maximise er"
            )
        what = (maximise or minimise or "").lower()
        what = next((each.id for each in MEASURES.values() if each.column == what), what)
        if what == "minimal":
            raise WorkbenchError("every puzzle of a hunt is minimal; try --maximise clues")
        if what not in GOALS:
            raise WorkbenchError(f"cannot hunt for {what!r}: use {', '.join(GOALS)}")
        if what == "clues" and pattern is not None:
            raise WorkbenchError("a pattern fixes the number of clues; hunt for er or a measure")
        if until is not None and not (isinstance(until, Real) and 0 <= until < math.inf):
            raise WorkbenchError(f"the value to stop at is a number from 0 up, not {until!r}")
        cells = frozenset() if pattern is None else load_pattern(pattern)
        return cls(what, 1 if minimise is None else -1, until, cells)

    def is_met_by(self, value: int) -> bool:
        return self.until is not None and self.sign * (self._as_shown(value) - self.until) >= 0

    def in_words(self, value: int) -> str:
        """Word a value, as in `er 9.3`."""
        return f"{self.what} {self._as_shown(value)}"

    def _as_shown(self, value: int) -> float:
        return value / 10 if self.what == "er" else value

    def misfit(self, puzzle: str) -> str:
        """Tell why a puzzle with one solution cannot be a seed; empty if it can."""
        if not re.fullmatch("[1-9.]{81}", puzzle):
            return "a hunt starts from standard 9x9 puzzles, without other rules or pencilmarks"
        if self.pattern and self.pattern != set(_clue_cells(puzzle.encode())):
            return "its clues are not those of the pattern"
        return ""

    @property
    def measure(self) -> Measure | None:
        return MEASURES.get(self.what)

    @property
    def strides(self) -> list[Stride]:
        if self.what == "clues":
            return _TO_MORE_CLUES if self.sign > 0 else _TO_FEWER_CLUES
        return _WITHIN_PATTERN if self.pattern else _TO_OTHER_LOGIC


class Lead(NamedTuple):
    """A lead is a puzzle to look into. Until it is appraised, its value is a guess: that of its parent."""

    givens: bytes
    form: int  # a hash of the canonical form
    value: int
    resistance: int
    spare_clues: int
    is_appraised: bool = False

    def promise(self, goal: Goal) -> int:
        """Tell how promising it is. ER is too jagged to climb by itself, so resistance counts beside it."""
        worth = ER_IN_RESISTANCE if goal.what == "er" else DECISIVE
        return goal.sign * (worth * self.value + self.resistance) - self.spare_clues * DECISIVE**2


class Scale(NamedTuple):
    """These are a puzzle's three ratings, in tenths."""

    er: int
    ep: int
    ed: int


class Scout:
    def __init__(self, goal: Goal, time_limit: float | None, dice: random.Random) -> None:
        self._goal, self._time_limit, self._dice = goal, time_limit, dice
        self._explorer, self._canonicaliser = Explorer(), Canonicaliser()
        self._digger = Recipe(pattern=goal.pattern).digger()
        guides = [] if goal.what == "clues" else [RESISTANCE, SPARE_CLUES] if goal.pattern else [RESISTANCE]
        self._guide, self._rater = Sieve(measures=list(map(Bounds, guides))), Sieve(LadderFilter(SE))
        self._gauge = Sieve(measures=[Bounds(goal.measure)] if goal.measure else [])

    def abort(self) -> None:
        for sieve in (self._guide, self._rater, self._gauge):
            sieve.abort()

    def random_puzzles(self) -> list[bytes]:
        """Dig some puzzles: as many on a slow machine as on a fast one, so that a hunt can be repeated."""
        seeds = [self._dice.randbytes(SEED_BYTES) for _ in range(RANDOM_STARTS)]
        seeds, puzzles = seeds[: 1 if self._goal.pattern else None], []
        while seeds:
            grids, results, _ = self._guide.dig(self._digger, seeds, None)
            puzzles += grid_texts(grids["digits"][results["solutions"] == 1]).tolist()
            seeds = seeds[len(results) :]
        return puzzles

    def minimal_within(self, givens: bytes) -> bytes:
        return givens if self._goal.pattern else self._explorer.pare(givens)

    def neighbours(self, givens: bytes) -> list[bytes]:
        clues, found = _clue_cells(givens), []
        for removed, move, sample in self._goal.strides:
            removals = list(itertools.combinations(clues, removed))
            if len(removals) > sample:
                removals = self._dice.sample(removals, sample)
            found += self._explorer.neighbours(givens, removals, move)
        return list(dict.fromkeys(found))[:BATCH_ROWS]

    def leads(self, puzzles: Sequence[bytes], guess: int) -> list[Lead]:
        """Take the cheap measures of some puzzles, the most promising first."""
        goal, leads = self._goal, []
        for givens, form, measures in zip(puzzles, self._forms(puzzles), self._guides(puzzles), strict=True):
            if goal.what == "clues":  # ties go to chance
                leads.append(Lead(givens, form, 81 - givens.count(b"."), self._dice.randrange(DECISIVE), 0))
            elif goal.what not in ("b", "w") or measures[0] < BEYOND_DEPTH_ONE:
                leads.append(Lead(givens, form, guess, measures[0], measures[1] if goal.pattern else 0))
        return sorted(leads, key=lambda lead: -lead.promise(goal))

    def appraise(self, lead: Lead) -> tuple[int | None, Scale | None]:
        """Return its true value, or None if it has none, and its rating if that came with it."""
        if self._goal.what == "er":
            scale = self.rate(lead.givens)
            return scale.er, scale
        if self._goal.what == "clues":
            return lead.value, None
        value = int(self._gauge.sift(lead.givens, {}, self._time_limit).results["measures"][0, 0])
        if value == TOO_LATE:
            raise TimeoutError
        return (value if value >= 0 else None), None

    def rate(self, givens: bytes) -> Scale:
        ((ascent,),) = self._rater.sift(givens, {}, self._time_limit).ascents
        if ascent["outcome"] == Outcome.OUT_OF_TIME:
            raise TimeoutError
        er = BEYOND_THE_SCALE if ascent["outcome"] == Outcome.STUCK else int(ascent["er"])
        return Scale(er, int(ascent["ep"]), int(ascent["ed"]))

    def _guides(self, puzzles: Sequence[bytes]) -> list[list[int]]:
        rows: list[list[int]] = []
        while len(rows) < len(puzzles):
            rows += self._guide.sift(b"".join(puzzles[len(rows) :]), {}, None).results["measures"].tolist()
        return rows

    def _forms(self, puzzles: Sequence[bytes]) -> list[int]:
        forms: list[int] = []
        while rest := puzzles[len(forms) :]:
            forms += map(hash, self._canonicaliser.forms(b"".join(rest)).tolist())
        return forms


def _clue_cells(givens: bytes) -> list[Cell]:
    return [cell for cell, sign in enumerate(givens) if sign != ord(".")]
