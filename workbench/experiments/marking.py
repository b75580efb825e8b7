"""Marking a piece of reasoning, claim by claim, from the position that it has reached."""

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from strategies import LADDERS, TECHNIQUES, Candidate, Level, Position, Technique
from strategies.technique import Search

from ..engines.engine import DEFAULT_TIME_LIMIT
from ..engines.verdicts import beyond_patterns
from ..language import Language, Wording
from ..puzzles.puzzle import Puzzle
from .claims import claims_in
from .judging import patterns_among, rungs_for
from .routes import Link, Routes, Rungs, hardest_in
from .statements import Claim, Stance

REACH = 2  # steps that one claim may stand for, such as a pair and the single that it leaves

COUNTS = ("claims", "false_claims", "leaps", "supposed")
FIRSTS = ("first_false", "first_false_line", "first_leap", "first_leap_line")
COLUMNS = (*COUNTS, "earned", "explained", *FIRSTS, "marks")


class Verdict(StrEnum):
    EARNED = "earned"
    LEAP = "leap"  # true, but it does not follow yet
    FALSE = "false"
    KNOWN = "known"  # the board shows it already
    SUPPOSED = "supposed"
    UNTOLD = "untold"  # true, but time ran out or the techniques do not know the rules


class Mark(NamedTuple):
    claim: Claim
    verdict: Verdict
    technique: str | None = None  # of the hardest step to a claim that is earned


class Marker:
    """This keeps the board that a solver's true claims have led to. False ones leave it as it was."""

    def __init__(
        self, puzzle: Puzzle, solution: bytes, time_limit: float | None = DEFAULT_TIME_LIMIT
    ) -> None:
        self.position, self._solution, self._time_limit = puzzle.position, solution, time_limit
        self._rungs = patterns_among(rungs_for(LADDERS["classic"], puzzle.rules))
        self._knows_rules = not beyond_patterns(puzzle)

    def mark(self, claim: Claim) -> Mark:
        is_true = self._solution[claim.cell] in claim.digits
        if claim.stance is Stance.SUPPOSED or (claim.stance is Stance.UNCLEAR and not is_true):
            return Mark(claim, Verdict.SUPPOSED)
        if not is_true or claim.is_shown_by(self.position):
            return Mark(claim, Verdict.KNOWN if is_true else Verdict.FALSE)
        mark, route = Mark(claim, Verdict.UNTOLD), None
        with contextlib.suppress(TimeoutError):
            if route := self._route(claim):
                mark = Mark(claim, Verdict.EARNED, hardest_in(route, self._rungs))
            elif self._knows_rules:
                mark = Mark(claim, Verdict.LEAP)
        if not route and claim.stance is Stance.UNCLEAR:
            return Mark(claim, Verdict.SUPPOSED)
        # All that its steps remove stays removed, as in a solver's pencilmarks.
        used = [each for link in route or () for each in link.eliminations]
        self.position = _after(claim, self.position.without(used))
        return mark

    def _route(self, claim: Claim) -> list[Link] | None:
        position = self.position
        routes = Routes(position, self._rungs, fills=False)
        if link := routes.single(claim):
            return [link]
        if not self._knows_rules:
            return None
        named = [each for each in _named_in(claim.lead) if each.applies_to(position.rules)]
        suppositions = [each.id for each in named if not each.is_pattern]
        with Search(self._time_limit) as search:
            patterns = [[each] for each in named if each.is_pattern and each.family != "single"]
            if not claim.placed and (link := routes.one_step(claim, [*patterns, *self._rungs], search)):
                return [link]
            route = routes.to(claim, search)
            if route and sum(not _is_routine(link.technique) for link in route) <= REACH:
                return route
            if claim.placed and (route := _through(patterns, claim, position, search)):
                return route
        if (claim.settles or suppositions) and _is_forced(claim, position):
            return [Link([*suppositions, "trial"][0])]
        return None


def _through(patterns: Rungs, claim: Claim, position: Position, search: Search) -> list[Link] | None:
    """Return a step of a technique that the text names, with the single that it leaves."""
    for step in (step for rung in patterns for step in search.find(rung, position, every=True)):
        if (claim.cell, claim.placed) in step.placements:
            return [Link(step.technique)]
        if not step.placements and (single := Routes(position.after(step), []).single(claim)):
            return [Link(step.technique, step.eliminations), single]
    return None


def _is_routine(id_: str) -> bool:
    """Tell whether it only reads one clue, which solvers do without saying so."""
    return TECHNIQUES[id_].family == "constraint" and TECHNIQUES[id_].level is Level.BEGINNER


def _is_forced(claim: Claim, position: Position) -> bool:
    """Tell whether each digit that a claim rules out breaks the rules, by the easier techniques alone."""
    from strategies.general.reasoning.reasoner import reasoner

    own = reasoner()
    for supposed in map(position.place, claim.ruled_out_in(position)):
        own.level_of(supposed.rules, supposed.digits, Level.ADVANCED, supposed.masks)
        if not own.board.marks.fault:
            return False
    return True


def _after(claim: Claim, position: Position) -> Position:
    if claim.placed:
        return position.place(Candidate(claim.cell, claim.placed))
    return position.without(claim.ruled_out_in(position))


def _named_in(words: str) -> Iterator[Technique]:
    squeezed = re.sub("[- ]", "", words)
    return (each for each, names in _names() if any(name in squeezed for name in names))


@functools.cache
def _names() -> list[tuple[Technique, list[str]]]:
    """Return the names of each in both languages, without spaces and hyphens."""
    wordings = [Wording(language) for language in Language]
    return [
        (each, [re.sub("[- ]", "", wording.technique(each).lower()) for wording in wordings])
        for each in TECHNIQUES.values()
    ]


def marked(puzzle: Puzzle, solution: bytes, text: str, time_limit: float | None) -> dict[str, Any]:
    """Return the `COLUMNS` of a transcript, and its `tally`, which can be added to those of others.

    Repeating what the board shows counts for nothing.
    """
    marker, rules = Marker(puzzle, solution, time_limit), puzzle.rules
    marks = list(map(marker.mark, claims_in(text, puzzle)))
    counts = Counter(mark.verdict for mark in marks)
    cells = [mark.claim.cell for mark in marks if mark.verdict is Verdict.EARNED and mark.claim.placed]
    tally = Counter(
        claims=counts[Verdict.EARNED] + counts[Verdict.LEAP] + counts[Verdict.FALSE],
        false_claims=counts[Verdict.FALSE],
        leaps=counts[Verdict.LEAP],
        supposed=counts[Verdict.SUPPOSED],
        earned=counts[Verdict.EARNED],
        explained=sum(cell in rules.grid_cells for cell in cells),
        to_explain=puzzle.grid_givens.count("."),
    )
    row = summary_of(tally)
    for verdict in (Verdict.FALSE, Verdict.LEAP):
        first = next((mark.claim for mark in marks if mark.verdict is verdict), None)
        row[f"first_{verdict}"] = first and first.text(rules)
        row[f"first_{verdict}_line"] = first and first.line
    listed = [
        {"line": claim.line, "claim": claim.text(rules), "verdict": str(verdict), "technique": technique}
        for claim, verdict, technique in marks
    ]
    return row | {"marks": listed, "tally": tally}


def summary_of(tally: Counter[str]) -> dict[str, Any]:
    """Return the counts of some transcripts, and the shares of claims and of cells that they earn."""
    return {
        **{name: tally[name] for name in COUNTS},
        "earned": tally["earned"] / tally["claims"] if tally["claims"] else None,
        "explained": tally["explained"] / tally["to_explain"] if tally["to_explain"] else None,
    }
