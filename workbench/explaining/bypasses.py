"""Whether a finished puzzle can be done without a technique, or without a clue."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from strategies import TECHNIQUES, Candidate, Ladder, Rules, Step
from strategies.difficulty import break_in_of
from strategies.proofs.uses import clues_of
from strategies.rules import Constraint
from strategies.variants.clue import has_a_place, noun_for

from ..engines.engine import DEFAULT_TIME_LIMIT
from ..formats import PuzzleLike, as_puzzle
from ..formats.ladders import LadderLike, load_ladder
from ..language import Wording
from ..language.rule_words import clue_in_words
from ..language.wording import equation
from ..puzzles.clue_names import varieties_called
from ..puzzles.clue_table import variety_of
from ..puzzles.placing import without_rules
from ..puzzles.puzzle import Puzzle, with_about, with_givens
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.phrasing import split_commas
from ..tasks.solving import solve
from .explanation import Explanation
from .paths import SolutionPath, path_within, solution_path
from .phrases import indented
from .records import uses_record
from .transcripts import opening, outcome

BREAK_IN = "break-in"

Spared = str | Constraint | Candidate  # the id of a technique or a family, a clue, or a given


@dataclass(frozen=True)
class Bypass:
    """This is the way that a solver takes without one technique or clue."""

    without: Spared
    path: SolutionPath

    @property
    def possible(self) -> bool | None:
        """Tell whether that way leads to the one solution. It is None if time ran out."""
        return None if self.path.timed_out else self.path.solved


@dataclass(frozen=True)
class Bypasses:
    """This holds a puzzle's own solution, and the ways round some of its techniques and clues."""

    path: SolutionPath
    tried: tuple[Bypass, ...]

    def text(self, wording: Wording) -> str:
        wording = wording.on(self.path.start.rules)
        paragraphs = ["\n".join(_way_in(self.path, wording))]
        for bypass in self.tried:
            path, name = bypass.path, self._name(bypass.without, wording)
            key = {True: "possible", False: "several" if path.is_draft else "stuck", None: "unknown"}
            verdict = wording.say(
                f"bypass.{key[bypass.possible]}", name=name, count=len(path.steps), empty=path.empty_cells
            )
            way = _way_in(path, wording) if path.solved else []
            paragraphs.append("\n".join([verdict, *indented(way)]))
        return "\n\n".join(paragraphs)

    def laid_out(self, format_: str, wording: Wording) -> str:
        """Return it as `text` or `json`."""
        if format_ == "text":
            return self.text(wording)
        record = {
            "break_in": _break_in_record(self.path.steps),
            "bypasses": list(map(self._record, self.tried)),
        }
        return json.dumps(record, ensure_ascii=False)

    def _record(self, bypass: Bypass) -> dict[str, Any]:
        spared, path, english = bypass.without, bypass.path, Wording("en").on(self.path.start.rules)
        return {
            "without": spared if isinstance(spared, str) else self._name(spared, english),
            "possible": bypass.possible,
            "unique": not path.is_draft,
            "steps": len(path.steps),
            "empty": path.empty_cells,
            "break_in": _break_in_record(path.steps) if path.solved else None,
        }

    def _name(self, spared: Spared, wording: Wording) -> str:
        if isinstance(spared, Candidate):
            return wording.say("bypass.given", given=equation(spared, wording))
        if not isinstance(spared, str):
            return clue_in_words(spared, wording)
        if spared not in (*TECHNIQUES, *self.path.ladder.ids):
            return wording.say("bypass.family", family=spared)
        return wording.say("bypass.technique", name=Explanation(Step(spared), wording, self.path.ladder).name)


def bypasses(
    puzzle: PuzzleLike,
    without: str | Iterable[str] = BREAK_IN,
    *,
    ladder: LadderLike = "classic",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Bypasses:
    """Solve a puzzle again without each of some techniques and clues, one at a time.

    A name is a technique's id, a family, a kind of clue, a cell (for the clues and the given in it) or
    `break-in` (for its technique and its clues). The time limit is for each solve.
    """
    puzzle, ladder = as_puzzle(puzzle), load_ladder(ladder)
    puzzle = with_about(puzzle, progress=None, solution="")
    named = {name: _named(name, puzzle, ladder) for name in split_commas(without) if name != BREAK_IN}
    own = solution_path(puzzle, ladder=ladder, time_limit=time_limit)
    if not (own.solved and own.steps):
        raise UnmetRequestError(outcome(own, Wording()))
    step = break_in_of(own.steps)
    named[BREAK_IN] = [step.technique, *clues_of(step)]
    spared = dict.fromkeys(each for name in split_commas(without) for each in named[name])
    return Bypasses(own, tuple(Bypass(each, _way(each, puzzle, own, time_limit)) for each in spared))


def _named(name: str, puzzle: Puzzle, ladder: Ladder) -> list[Spared]:
    known = ladder.offered.values()
    if any(name in (each.id, each.family) for each in known):
        return [name]
    if found := [*_clues_called(name, puzzle.rules)] or [*_in_cell(name, puzzle)]:
        return found
    kinds = dict.fromkeys(noun_for(each).replace(" ", "-") for each in puzzle.rules.constraints)
    choices = ["a technique's id", "a cell with a clue or a given", *kinds]
    raise WorkbenchError(f"this puzzle has no {name!r} to bypass; name {', '.join(choices)} or {BREAK_IN}")


def _clues_called(name: str, rules: Rules) -> Iterator[Spared]:
    """Yield the clues of a kind, named as `--variant` names it or by the start of its noun."""
    named, start = varieties_called(name), name.lower().replace("-", " ")
    for clue in rules.constraints:
        noun = noun_for(clue).lower().replace("-", " ")
        if variety_of(clue) in named or any(part.startswith(start) for part in (noun, *noun.split())):
            yield clue


def _in_cell(name: str, puzzle: Puzzle) -> Iterator[Spared]:
    rules = puzzle.rules
    try:
        cell = rules.parse_cell(name)
    except ValueError:
        return
    yield from (clue for clue in rules.constraints if cell in clue.cells and has_a_place(clue, rules))
    if digit := puzzle.position.digits[cell]:
        yield Candidate(cell, digit)


def _way(spared: Spared, puzzle: Puzzle, own: SolutionPath, time_limit: float | None) -> SolutionPath:
    if isinstance(spared, str):
        return path_within(own, spared, time_limit)
    if isinstance(spared, Candidate):
        less = with_givens(puzzle, [(spared.cell, 0)])
    else:
        less = without_rules(puzzle, [spared])
    if (found := solve(less, time_limit=time_limit)).solution:
        return solution_path(less, ladder=own.ladder, time_limit=time_limit)
    start, is_known = less.position, found.count is not None
    return SolutionPath(start, (), start, own.ladder, timed_out=not is_known, is_draft=is_known)


def _way_in(path: SolutionPath, wording: Wording) -> list[str]:
    return opening(path, wording) or [outcome(path, wording)]


def _break_in_record(steps: Sequence[Step]) -> dict[str, Any]:
    step = break_in_of(steps)
    return {"step": steps.index(step) + 1, "technique": step.technique, "uses": uses_record(step)}
