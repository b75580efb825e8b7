"""What one more clue would do to a draft: how many solutions it leaves, and how hard the puzzle then is."""

import bisect
import functools
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from strategies import Candidate, Constraint, House, Rules
from strategies.rules import digits_in
from strategies.variants import OneOf
from strategies.variants.clue import number_field_of, number_of, tidied, with_number
from strategies.variants.places import Cells, Spot, spots_taken
from strategies.variants.sampling import Dice, Sampler, Solution, numbers_for

from ...batch.kit import Kit
from ...engines.backtracking import Backtracking
from ...engines.engine import Enumeration
from ...engines.verdicts import digits_by_cell
from ...puzzles.clue_names import GIVEN, samplers_for, suggested_name
from ...puzzles.iss import item_text, read_item
from ...puzzles.iss.arguments import names_of
from ...puzzles.placing import without_rules
from ...puzzles.puzzle import Puzzle, Status, with_givens
from ...support.errors import WorkbenchError
from .budget import Budget
from .diagnosis import COUNT_LIMIT

MOST_SUGGESTIONS = 10
MOST_LISTED = 200_000  # solutions, however high the limit; of more, some are picked to stand for all
MOST_SPREAD = 300_000  # cells in those that are picked
MOST_COUNTED = 200  # clues of one kind that are rare among them, and are then counted in full
ALL_SHAPES_UP_TO = 3  # cells; longer lines and cages are grown at random
MOST_GROWN = 200
MOST_FILLINGS = 100_000  # of a clue that is tried, to find the values that it can have


@dataclass(frozen=True)
class Suggestion:
    """A suggestion is a clue, and what it makes of a draft. Only a puzzle with one solution is rated."""

    clue: str  # as an ISS item, which can be added to the puzzle's line
    solutions: int  # counted up to the limit
    added: Candidate | Constraint = field(repr=False)
    puzzle: Puzzle = field(repr=False)  # with the clue
    value: int | None = None  # that stands for the `?` of an item that is tried
    grade: int | None = None
    difficulty: float | None = None
    break_in: str | None = None

    @property
    def record(self) -> dict[str, object]:
        """Return it as JSON has it."""
        names = ["clue", "solutions", "value", "grade", "difficulty", "break_in"]
        if self.value is None:
            names.remove("value")
        return {name: getattr(self, name) for name in names}


class Bench:
    """A bench tries clues on one draft. It raises `TimeoutError` at its limit, or if the kit is cancelled."""

    def __init__(self, puzzle: Puzzle, kit: Kit, time_limit: float | None, limit: int = COUNT_LIMIT) -> None:
        self._puzzle, self._kit, self._limit = puzzle, kit, limit
        self._engine = kit.tool(Backtracking)
        self._engine.prepare_for(replace(puzzle, rules=puzzle.rules.adding(OneOf(0, frozenset()))))
        self._budget = Budget(self._engine, time_limit)

    def suggestions(self, kinds: Iterable[str]) -> Iterator[Suggestion]:
        """Yield the clues of some kinds that leave fewest solutions. Among equals, the kinds take turns."""
        rules, census = self._puzzle.rules, self._census(self._puzzle)
        if len(census.solutions) < 2:
            return
        drawn = set[Spot]().union(*(spots_taken(clue, rules) for clue in rules.constraints))
        ranked = []
        for kind in map(suggested_name, kinds):
            samplers = [Sampler(OneOf, rules)] if kind == GIVEN else samplers_for(kind, rules)
            clues = (self._clues(each, census, set() if kind == GIVEN else drawn) for each in samplers)
            best = self._best(itertools.chain(*clues), census)
            ranked += [(count, turn, clue) for turn, (count, clue) in enumerate(best)]
        counts = {clue: count for count, _, clue in sorted(ranked, key=lambda each: each[:2])}
        for clue, count in itertools.islice(counts.items(), MOST_SUGGESTIONS):
            yield self._rated(_suggestion(self._puzzle, clue, min(count, self._limit)))

    def values(self, item: str) -> Iterator[Suggestion]:
        """Yield a clue with each value for its `?` that leaves a solution.

        It takes the place of any like it on the same cells. Raises `WorkbenchError` if it cannot be read.
        """
        rules = self._puzzle.rules
        clues = clues_for(item, rules)
        model = next(iter(clues.values()))
        if isinstance(model, OneOf):
            rest = with_givens(self._puzzle, [(model.cell, 0)])
        else:
            rest = without_rules(self._puzzle, [each for each in rules.constraints if _is_like(each, model)])
        census = self._census(rest)
        if len({number_of(each) for each in clues.values()}) > 1:  # the `?` is its number, which may be large
            for number in set(_numbers(model, census)).difference(range(max(clues))):
                clues[number] = with_number(model, number)
        for value, clue in sorted(clues.items()):
            count = census.keeping(clue) if census.is_whole else self._count(rest, clue, self._limit)
            if count:
                yield self._rated(replace(_suggestion(rest, clue, min(count, self._limit)), value=value))

    def _census(self, puzzle: Puzzle) -> "_Census":
        most = min(max(self._limit, COUNT_LIMIT), MOST_LISTED)
        found = self._search(puzzle, most, most)
        grids = self._spread(puzzle) if found.is_enough else found.solutions
        faces = bytes(max(0, puzzle.rules.face(digit)) for digit in range(256))
        return _Census([bytes(digits_in(grid)).translate(faces) for grid in grids], not found.is_enough)

    def _spread(self, puzzle: Puzzle) -> list[str]:
        """Find solutions that differ widely, as the first ones do not. Each has three random candidates."""
        grids, dice = self._engine.witnesses(puzzle, self._budget.seconds_left()), Dice(b"")
        columns = list(map(sorted, digits_by_cell(grids, puzzle)))
        candidates = [(cell, digit) for cell, digits in enumerate(columns) if digits[1:] for digit in digits]
        for _ in range(MOST_SPREAD // len(columns)):
            given = with_givens(puzzle, [dice.choice(candidates) for _ in range(3)])
            grids += self._search(given, 1, 1).solutions
        return list(dict.fromkeys(grids))

    def _clues(self, sampler: Sampler, census: "_Census", taken: set[Spot]) -> Iterator[Constraint]:
        """Yield all the small clues that some solution may keep, and then some longer ones."""
        for cells in sampler.shapes(ALL_SHAPES_UP_TO, taken):
            self._budget.seconds_left()
            if not (sampler.grows and census.varying.isdisjoint(cells)):
                yield from sampler.proposals(cells, census.examples(cells))
        starts, dice = [place for place in sampler.places if place[0] in census.varying], Dice(b"")
        for _ in range(MOST_GROWN if sampler.grows and starts else 0):
            self._budget.seconds_left()
            if clue := sampler.at(dice.choice(starts), dice.choice(census.solutions), dice, taken):
                yield clue

    def _best(self, clues: Iterable[Constraint], census: "_Census") -> list[tuple[int, Constraint]]:
        """Keep those that leave fewest solutions, but not none or all. Among equals, the first win."""
        best, seen = list[tuple[int, Constraint]](), set()
        wanted = MOST_SUGGESTIONS if census.is_whole else MOST_COUNTED
        for clue in clues:
            below = best[-1][0] if len(best) == wanted else len(census.solutions)
            if below == 1:
                break
            if 0 < (count := census.keeping(clue, below)) < below and (tidy := tidied(clue)) not in seen:
                seen.add(tidy)
                bisect.insort(best, (count, clue), key=lambda each: each[0])
                del best[wanted:]
        if census.is_whole:
            return best
        counted = list[tuple[int, Constraint]]()
        for _, clue in best:
            most = counted[MOST_SUGGESTIONS - 1][0] if counted[MOST_SUGGESTIONS - 1 :] else self._limit
            bisect.insort(counted, (self._count(self._puzzle, clue, most), clue), key=lambda each: each[0])
        return counted[:MOST_SUGGESTIONS]

    def _rated(self, suggestion: Suggestion) -> Suggestion:
        if suggestion.solutions > 1:
            return suggestion
        from ..rating.rater import Rate

        row = Rate(time_limit=self._budget.seconds_left(), grade=True).record(suggestion.puzzle, self._kit)
        if row["status"] == Status.TIMEOUT:
            raise TimeoutError
        return replace(suggestion, **{name: row[name] for name in ("grade", "difficulty", "break_in")})

    def _count(self, puzzle: Puzzle, clue: Constraint, limit: int) -> int:
        return self._search(_suggestion(puzzle, clue, 0).puzzle, limit).found

    def _search(self, puzzle: Puzzle, limit: int, listed: int = 0) -> Enumeration:
        found = self._budget.search(puzzle, limit, listed)
        if found.refusal:
            raise WorkbenchError(found.refusal)
        return found


class _Census:
    """A census holds all the solutions of a draft, or else some that differ widely."""

    def __init__(self, solutions: Sequence[Solution], is_whole: bool) -> None:
        self.solutions, self.is_whole = solutions, is_whole
        self._columns = list(zip(*solutions, strict=True))
        self.digits = [sorted(set(column)) for column in self._columns]
        self.varying = {cell for cell, digits in enumerate(self.digits) if digits[1:]}
        self._tally = functools.lru_cache(maxsize=16)(self._counted)

    def keeping(self, clue: Constraint, enough: float = math.inf) -> int:
        """Count the solutions that keep a clue, until they are enough."""
        total = 0
        for digits, count in self._tally(tuple(clue.cells)) if self.solutions else ():
            if clue.holds(digits) and (total := total + count) >= enough:
                break
        return total

    def examples(self, cells: Cells) -> list[Solution]:
        """List a solution for each way in which some cells are filled, the rarest way first."""
        example = dict(zip(self._fillings(cells), self.solutions, strict=True))
        return [example[digits] for digits, _ in reversed(self._tally(cells))]

    def _counted(self, cells: Cells) -> list[tuple[tuple[int, ...], int]]:
        return Counter(self._fillings(cells)).most_common()

    def _fillings(self, cells: Cells) -> Iterator[tuple[int, ...]]:
        return zip(*(self._columns[cell] for cell in cells), strict=True)


def check_item(item: str) -> None:
    """Raise `WorkbenchError` unless a text is one ISS item with one `?`."""
    if not re.fullmatch(r"\.?[^.?]*\?[^.?]*", item.strip()):
        raise WorkbenchError(
            f"a clue to try is one item with a ? for its number, as in '.Cage~?~R1C1~R1C2', not {item[:60]!r}"
        )


def clues_for(item: str, rules: Rules) -> dict[int, Constraint]:
    """Read an item with each value for its `?`, up to the most that its cells could total."""
    check_item(item)
    clues, causes, top = dict[int, Constraint](), list[Exception](), rules.faces[-1] * rules.size
    for value in itertools.count():
        if value > top:
            break
        try:
            read = read_item(item.replace("?", str(value)), rules)
        except ValueError as error:
            causes.append(error)
            continue
        if len(read) > 1 or any(isinstance(each, House) for each in read):
            raise WorkbenchError(f"cannot try {item[:60]}: it is more than one clue")
        for clue in read:
            if not isinstance(clue, House) and (not number_field_of(clue) or number_of(clue) is not None):
                clues[value] = clue
                top = max(4 * rules.size, rules.faces[-1] * len(getattr(clue, "line", clue.cells)))
    if not clues:
        cause = causes[:2][-1] if causes else "it is no clue"  # the first may be only about the value 0
        raise WorkbenchError(f"cannot try {item[:60]}: {cause}")
    return clues


def _numbers(clue: Constraint, census: _Census) -> list[int]:
    """List the numbers that a clue has in some solution, and perhaps more."""
    fillings: Iterable[Sequence[int]] = ([grid[cell] for cell in clue.cells] for grid in census.solutions)
    if not census.is_whole and math.prod(len(census.digits[cell]) for cell in clue.cells) <= MOST_FILLINGS:
        fillings = itertools.product(*(census.digits[cell] for cell in clue.cells))
    return numbers_for(clue, fillings)


def _is_like(one: Constraint, other: Constraint) -> bool:
    """Tell whether two clues differ at most in their number, or in the digits that they list."""
    return type(one) is type(other) and tuple(tidied(one).cells) == tuple(tidied(other).cells)


def _suggestion(puzzle: Puzzle, clue: Constraint, count: int) -> Suggestion:
    rules = puzzle.rules
    if isinstance(clue, OneOf) and len(clue.digits) == 1:
        (face,) = clue.digits
        given = Candidate(clue.cell, rules.faces.index(face) + 1)
        is_struck = not puzzle.allows(*given)  # a given would override the marks
        changed = replace(puzzle, rules=rules.adding(clue)) if is_struck else with_givens(puzzle, [given])
        return Suggestion(f".~{names_of(rules)[clue.cell]}_{face}", count, given, changed)
    return Suggestion(
        item_text(clue, replace(rules, constraints=())),
        count,
        clue,
        replace(puzzle, rules=rules.adding(clue)),
    )
