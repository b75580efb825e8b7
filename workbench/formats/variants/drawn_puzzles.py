"""Putting a puzzle together from its rules and its drawings, with an account of how those were read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from strategies import Rules
from strategies.rules import digits_in

from ...puzzles.puzzle import Puzzle
from ..answers import solution_in
from .drawings import Drawing, as_fpuzzles_drawings
from .drawn_clues import DrawnClues, clues_in
from .editors import Remarks, as_text


def with_drawings(
    digits: Sequence[int],
    rules: Rules,
    drawings: Sequence[Drawing],
    told: Mapping[str, object],
    remarks: Remarks,
    finish: Callable[[Rules], Rules] = lambda rules: rules,
) -> Puzzle:
    """`told` has the title, author, rules and solution, and `finish` adds the rules that depend on the clues.

    Nothing is solved here. A reading that the stored solution breaks is dropped. Any other is among the
    puzzle's doubts, so the verdict is `unread-rules` unless there is exactly one solution.
    """
    reading = clues_in(drawings, as_text(told.get("rules")), rules)
    solution = list(digits_in(solution_in(told.get("solution"), Puzzle.blank(rules))))
    if reading.clues and solution:
        keeps_givens = all(given in (0, digit) for given, digit in zip(digits, solution, strict=True))
        if not keeps_givens or finish(rules.adding(*reading.clues)).broken_by(solution):
            reading = DrawnClues([], list(dict.fromkeys(drawings)))
    if reading.clues:
        remarks.doubt(f"what the drawings mean, if not {reading}")
    for drawing in reading.left:
        remarks.count(drawing.noun)
    rules = finish(rules.adding(*reading.clues))
    remarks.leftovers = as_fpuzzles_drawings(reading.left, rules) | remarks.leftovers
    about = replace(remarks.about(rules, told), drawn=str(reading))
    return Puzzle.from_digits(digits, rules=rules, about=about)
