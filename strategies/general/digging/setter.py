"""From a seed to a puzzle under any clues: fill a grid, scatter clues over it, and take away what can go.

The seed alone decides the grid and the clues. What can go is for the techniques and the solver to say, and
they are free to improve, so a game ID lists what was kept.
"""

import functools
import itertools
import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...levels import Level
from ...relations import beyond_techniques
from ...rules import Cell, Constraint, Rules
from ...variants.clue import Frozen
from ...variants.grids import is_jigsaw
from ...variants.regions import Chaos
from ...variants.sampling import Dice, Sampler
from ..counting.solver import HIGHEST_LIMIT, TRIAL_CONFLICTS, Solver
from ..reasoning.board import TechniqueId
from ..reasoning.reasoner import Reasoner
from .builder import Builder
from .deductions import Depth
from .scattering import scattered

_LEVELS = dict(zip(Depth, [Level.BEGINNER] * 2 + [Level.ADVANCED] + [Level.EXPERT] * 2, strict=True))

Test = Callable[[Rules, bytes], bool]  # whether some rules and givens will do


class Thinned(NamedTuple):
    """This is a puzzle as `Builder` gives one, and what it keeps of its layout."""

    rules: Rules
    givens: bytes
    solution: bytes
    kept: int  # a bit for each cell, and then for each clue


class Layout(NamedTuple):
    """This is all that a seed decides."""

    rules: Rules  # without the clues
    solution: bytes
    kinds: dict[str, list[Constraint]]  # the clues of each, by its name

    @property
    def clues(self) -> list[Constraint]:
        return [clue for kind in self.kinds.values() for clue in kind]

    def left_in(self, rules: Rules) -> list[list[Constraint]]:
        """List the clues of each kind that some rules still have."""
        return [[clue for clue in kind if clue in rules.constraints] for kind in self.kinds.values()]


class Setter:
    """This sets puzzles for one thread. Inside `with setter.stopwatch`, its expiry raises `TimeoutError`.

    `variants` are those that `Builder` fills a grid under, and `everywhere` other rules for the whole grid.
    """

    def __init__(
        self,
        size: int,
        variants: Collection[str],
        orbits: Sequence[Sequence[Cell]],
        everywhere: Sequence[type[Frozen]],
        samplers_on: Callable[[Rules], dict[str, list[Sampler]]],
    ) -> None:
        self._builder = Builder(size, [*variants, "jigsaw"] if Chaos in everywhere else variants, orbits)
        self._solver, self._reasoner = Solver(), Reasoner()
        self._size, self._orbits, self._samplers_on = size, orbits, samplers_on
        self._everywhere = sorted(everywhere, key=lambda kind: not hasattr(kind, "extras_for"))
        self.stopwatch = self._solver.stopwatch

    def layout(self, seed: bytes) -> Layout | None:
        """Return None if the seed leads to no grid. Raises `ValueError` if the rules do not go together."""
        if not (full := self._builder.build(seed, Depth.SINGLES, self._size**2)):
            return None
        rules, dice = full.rules, Dice(seed)
        for kind in self._everywhere:
            rules = kind.added_to(rules)
        known = [0] * len(rules.cells)
        if Chaos in self._everywhere:  # its regions are the jigsaw's pieces, which are in reading order
            digits = bytes(len(full.solution)) if self._everywhere[1:] else full.solution
            known = [*digits, *(full.rules.houses_of(cell)[0].number for cell in rules.grid_cells)]
        if not (solution := self._filled(rules, known, dice) if self._everywhere else full.solution):
            if not is_jigsaw(full.rules):
                raise ValueError("no grid keeps all its rules")
            return None
        samplers = self._samplers_on(rules)
        clues = scattered(list(samplers.values()), list(map(rules.face, solution)), rules, dice)
        return Layout(rules, solution, dict(zip(samplers, clues, strict=True)))

    def build(self, seed: bytes, depth: int, fewest_clues: int = 0) -> Thinned | None:
        """Take givens away, and then clues, as long as the techniques of a depth still solve the puzzle.

        Past the last depth, one solution is enough. None if the seed does not serve.
        """
        if not (layout := self.layout(seed)) or not all(layout.kinds.values()):
            return None
        rules, dice = layout.rules.adding(*layout.clues), Dice(seed[::-1])
        orbits, is_minimal = dice.shuffled(self._orbits), depth > max(Depth)
        givens = layout.solution[: len(rules.grid_cells)].ljust(len(rules.cells), b"\0")
        easy: Test = functools.partial(self._is_solved, Depth(min(depth, max(Depth))))
        fewest = fewest_clues
        if beyond_techniques(rules):  # the solver stands in, and it slows down sharply as the last givens go
            easy, fewest = self._is_soon_unique, fewest if is_minimal else max(fewest, len(rules.cells) // 4)
        if rules.extras and not easy(rules, givens):
            return None
        for test in [easy, self._is_unique] if is_minimal else [easy]:
            for orbit in orbits:
                fewer = _without(givens, orbit)
                if fewer != givens and _count(fewer) >= fewest and test(rules, fewer):
                    givens = fewer
            # Where givens stay to make up their number, so many clues could go that little variant was left.
            if not fewest_clues or _count(givens) >= fewest_clues + max(map(len, orbits)):
                rules = self._pruned(layout, rules, givens, test, dice)
        if depth == Depth.TRIALS:  # one step past the techniques, as more make most puzzles too hard
            beyond = self._lessened(layout, rules, givens, orbits, fewest_clues)
            rules, givens = next((each for each in beyond if self._is_unique(*each)), (rules, givens))
        last = (clues[0] for clues in layout.left_in(rules) if is_minimal and not clues[1:])
        if any(self._is_unique(_dropping(rules, clue), givens) for clue in last):
            return None
        return _built(layout, [*map(bool, givens), *(clue in rules.constraints for clue in layout.clues)])

    def rebuild(self, seed: bytes, kept: int) -> Thinned | None:
        """Return the puzzle that keeps some givens and clues of a seed, if it has one solution."""
        if not (layout := self.layout(seed)) or kept >> (count := len(layout.solution) + len(layout.clues)):
            return None
        built = _built(layout, [bool(kept >> place & 1) for place in range(count)])
        return built if self._is_unique(built.rules, built.givens) else None

    def _pruned(self, layout: Layout, rules: Rules, givens: bytes, test: Test, dice: Dice) -> Rules:
        """Each turn tries a clue of the kind that has the most left, and the last of a kind stays."""
        untried = list(map(dice.shuffled, layout.left_in(rules)))
        counts = list(map(len, untried))
        while open_kinds := [kind for kind, clues in enumerate(untried) if clues and counts[kind] > 1]:
            kind = max(open_kinds, key=counts.__getitem__)
            if test(fewer := _dropping(rules, untried[kind].pop()), givens):
                rules, counts[kind] = fewer, counts[kind] - 1
        return rules

    def _lessened(
        self, layout: Layout, rules: Rules, givens: bytes, orbits: Sequence[Sequence[Cell]], fewest: int
    ) -> list[tuple[Rules, bytes]]:
        """List the puzzles that lack one more given or clue."""
        fewer = (_without(givens, orbit) for orbit in orbits if givens[orbit[0]])
        return [
            *((rules, each) for each in fewer if _count(each) >= fewest),
            *((_dropping(rules, clue), givens) for clues in layout.left_in(rules) for clue in clues[1:]),
        ]

    def _filled(self, rules: Rules, digits: list[int], dice: Dice) -> bytes | None:
        """Give each empty cell a random digit that leaves a solution, so the solver's order never shows."""
        if not (known := self._solution(rules, digits)):
            return None
        for cell in (cell for cell in rules.cells if not digits[cell]):
            taken = {digits[peer] for peer in rules.peers[cell]}
            for digit in dice.shuffled(each for each in rules.digits if each not in taken):
                digits[cell] = digit
                if found := known if known[cell] == digit else self._solution(rules, digits):
                    known = found
                    break
        return known

    def _solution(self, rules: Rules, digits: Sequence[int]) -> bytes | None:
        return next(self._begun(rules, digits).solutions(), None)

    def _is_unique(self, rules: Rules, givens: bytes) -> bool:
        return self._begun(rules, givens).count(2) == 1

    def _is_soon_unique(self, rules: Rules, givens: bytes) -> bool:
        try:
            return self._begun(rules, givens, TRIAL_CONFLICTS).count(2) == 1
        except TimeoutError:
            if self.stopwatch.expired:
                raise
            return False

    def _begun(self, rules: Rules, digits: Sequence[int], most_conflicts: int = HIGHEST_LIMIT) -> Solver:
        self._solver.begin(rules, [1 << digit >> 1 or -1 for digit in digits], most_conflicts, wanted=2)
        return self._solver

    def _is_solved(self, depth: Depth, rules: Rules, givens: bytes) -> bool:
        if self.stopwatch.expired:
            raise TimeoutError
        self._reasoner.board.skipped = (depth == Depth.SINGLES) << TechniqueId.NAKED_PAIR
        return self._reasoner.level_of(rules, givens, _LEVELS[depth]) is not None


def _count(givens: bytes) -> int:
    return len(givens) - givens.count(0)


def _without(givens: bytes, cells: Sequence[Cell]) -> bytes:
    fewer = bytearray(givens)
    for cell in cells:
        fewer[cell] = 0
    return bytes(fewer)


def _dropping(rules: Rules, clue: Constraint) -> Rules:
    return replace(rules, constraints=tuple(each for each in rules.constraints if each is not clue))


def _built(layout: Layout, are_kept: Sequence[bool]) -> Thinned:
    """There is a flag for each cell, and then for each clue."""
    clues = itertools.compress(layout.clues, are_kept[len(layout.solution) :])
    givens = bytes(map(operator.mul, layout.solution, are_kept))
    kept = sum(is_kept << place for place, is_kept in enumerate(are_kept))
    return Thinned(layout.rules.adding(*clues), givens, layout.solution, kept)
