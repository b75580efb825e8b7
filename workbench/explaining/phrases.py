"""The pieces that all explanations are made of."""

import itertools
from collections.abc import Iterable

from strategies import Candidate, Cell, Position, Step

from ..language import Listing, Wording


def evidence(step: Step, wording: Wording) -> dict[str, Listing]:
    """Return a step's evidence in words, under the names that `Step` and the catalogues use."""
    return {
        "cells": wording.cells(step.cells),
        "digits": wording.digits(step.digits),
        "houses": wording.houses(step.houses),
        "cover_houses": wording.houses(step.cover_houses),
        "extra_cells": wording.cells(step.extra_cells),
        "extra_digits": wording.digits(step.extra_digits),
        "subset_cells": wording.cells(step.subset_cells),
        "subset_digits": wording.digits(step.subset_digits),
    }


def fact(candidate: Candidate, wording: Wording, holds: bool = True) -> str:
    """Say "r1c2 is 3", or "r1c2 is not 3"."""
    key = "step.is" if holds else "step.is-not"
    return wording.say(key, cell=wording.cell(candidate.cell), digit=candidate.digit)


def run_of(digits: Iterable[int], wording: Wording) -> str:
    """Write digits as `27`; or `2,17` where a digit can have two figures."""
    return ("," if wording.rules.size > 9 else "").join(map(wording.digit, digits))


def marks(position: Position, cell: Cell, wording: Wording) -> str:
    """Return a cell's candidates, as in `{2,7}`."""
    return "{" + ",".join(map(wording.digit, sorted(position.candidates[cell]))) + "}"


def with_marks(position: Position, cells: Iterable[Cell], wording: Wording) -> Listing:
    """List some cells with their candidates, as in "r1c1 {2,7} and r1c5 {2,9}"."""
    return wording.listing(f"{wording.cell(cell)} {marks(position, cell, wording)}" for cell in cells)


def candidates_in(candidates: Iterable[Candidate], wording: Wording, key: str = "step.candidates") -> str:
    """Say "2 and 7 in r1c1 and r1c2; 3 in r1c5", grouped by cell or by digit, whichever is shorter."""
    digits_of: dict[Cell, list[int]] = {}
    cells_of: dict[int, list[Cell]] = {}
    for cell, digit in sorted(candidates):
        digits_of.setdefault(cell, []).append(digit)
        cells_of.setdefault(digit, []).append(cell)
    by_cell = _gather(digits_of)
    by_digit = [(digits, cells) for cells, digits in _gather(cells_of)]
    groups = min(by_cell, by_digit, key=len)
    clauses = [
        wording.say(key, digits=wording.digits(sorted(digits)), cells=wording.cells(cells))
        for digits, cells in groups
    ]
    if all(len(digits) == len(cells) == 1 for digits, cells in groups):
        return wording.listing(clauses)
    return in_clauses(clauses, wording)


def in_clauses(clauses: Iterable[str], wording: Wording) -> str:
    """Join some clauses with the language's semicolon."""
    return wording.say("joint.clause").join(clauses)


def _gather(values_of: dict[int, list[int]]) -> list[tuple[list[int], list[int]]]:
    """Return each distinct list of values, with the keys that have it."""
    keys_of: dict[tuple[int, ...], list[int]] = {}
    for key, values in values_of.items():
        keys_of.setdefault(tuple(values), []).append(key)
    return [(list(values), keys) for values, keys in keys_of.items()]


def conclusion(step: Step, wording: Wording) -> str:
    """Return what the step changes."""
    sentences = []
    if step.placements:
        placements = wording.listing(fact(candidate, wording) for candidate in step.placements)
        sentences.append(wording.say("step.place", placements=placements))
    if step.eliminations:
        eliminations = candidates_in(step.eliminations, wording, "step.from")
        key = "step.remove-too" if step.placements else "step.remove"
        sentences.append(wording.say(key, eliminations=eliminations))
        if (step.demand or step.argument) and (left := _left_by(step, wording)):
            sentences[-1] = min(sentences[-1], left, key=len)
    return wording.sentences(sentences)


def _left_by(step: Step, wording: Wording) -> str | None:
    """Tell which candidates stay in the cells that a step narrows, if some do in each."""
    after = step.before.without(step.eliminations)
    left = {cell: sorted(after.candidates[cell]) for cell, _ in step.eliminations}
    if not all(left.values()):
        return None
    states = (
        wording.say("constraint.left", cells=wording.cells(cells), values=digits_in_short(digits, wording))
        for digits, cells in _gather(left)
    )
    return wording.say("step.place", placements=in_clauses(states, wording))


def digits_in_short(digits: Iterable[int], wording: Wording) -> Listing:
    """List some digits in order, and write a run of three or more as `1–4`."""
    words = []
    for _, numbered in itertools.groupby(enumerate(digits), lambda each: each[1] - each[0]):
        run = [wording.digit(digit) for _, digit in numbered]
        words += [f"{run[0]}–{run[-1]}"] if run[2:] else run
    return wording.listing(words)


def class_in_words(digits: tuple[int, ...], wording: Wording) -> str:
    """Name a class of digits, as in "low digits (1–4)"."""
    from strategies.general.arguments.classes import classes_of

    name = classes_of(wording.rules.size).get(digits) or "other"
    if name in ("odd", "even"):
        name = "odd" if wording.rules.face(digits[0]) % 2 else "even"
    return wording.say(f"class.{name}", digits=digits_in_short(digits, wording))


def indented(lines: Iterable[str], by: int = 2) -> list[str]:
    return [" " * by + line if line else line for line in lines]
