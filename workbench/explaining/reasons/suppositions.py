"""Dead ends, splits into cases, trials and searches. Each step within them has one short line."""

import itertools
from collections.abc import Iterator, Sequence

from strategies import Candidate, Cell, Step
from strategies.catalogue import SINGLES
from strategies.step import Split

from ...language.rule_words import clue_in_words
from ...language.wording import effects
from ..phrases import candidates_in, fact, indented
from .demands import rules_behind, source_of
from .registry import Case, explains, reasoning


@explains("trial", "dead-end", as_lines=True)
def trial(case: Case) -> Iterator[str]:
    (supposed,), told, wording = case.step.eliminations, case.step.trial, case.wording
    assert told
    if case.step.technique == "trial" and case.states_rules:
        yield case.say("trial.opening")
    yield from _rules(case)
    yield case.say("chain.suppose", fact=fact(supposed, wording))
    yield from indented(_consequences(case, told.steps))
    if told.house:
        yield case.say("chain.empty-house", digit=told.digit, house=wording.house(told.house))
    elif told.demand:
        yield case.say("trial.unmet", source=source_of(case, told.demand))
    elif told.cell is not None and told.digit:
        yield case.say("trial.repeat", fact=fact(Candidate(told.cell, told.digit), wording))
    elif told.cell is not None:
        yield case.say("chain.empty-cell", cell=wording.cell(told.cell))


@explains("case-split", as_lines=True)
def case_split(case: Case) -> Iterator[str]:
    split, wording = case.step.argument, case.wording
    assert isinstance(split, Split)
    yield from _rules(case)
    digits = wording.digits(dict.fromkeys(digit for (_, digit), _ in split.cases))
    yield case.say("split.house" if split.house else "split.cell", digits=digits)
    lost = candidates_in(case.step.eliminations, wording)
    for supposed, steps in split.cases:
        yield case.say("split.case" if steps else "split.at-once", fact=fact(supposed, wording), lost=lost)
        yield from indented(_consequences(case, steps))
    yield case.say("split.agree", lost=lost)


@explains("wide-rule")
def wide_rule(case: Case) -> Iterator[str]:
    if (demand := case.step.demand) and demand.constraint:
        yield from rules_behind(case)
        yield case.say("wide-rule.one", clue=clue_in_words(demand.constraint, case.wording))
    else:
        yield case.say("wide-rule.all")


def _rules(case: Case) -> Iterator[str]:
    if rules := list(rules_behind(case)):
        yield case.wording.sentences(rules)


def _consequences(case: Case, steps: Sequence[Step]) -> Iterator[str]:
    wording = case.wording
    for is_single, run in itertools.groupby(steps, lambda step: step.technique in SINGLES):
        if is_single:
            placements = wording.say("joint.comma").join(_single(case, each) for each in run)
            yield wording.say("path.singles", placements=placements)
            continue
        for step in run:
            inner, name = Case(step, wording, states_rules=False), wording.technique(step.technique)
            if step.trial:
                yield from [wording.say("trial.inner", name=name), *indented(reasoning(inner))]
            else:
                yield inner.say("trial.step", cause=_cause(inner, name), effects=_changes(inner))


def _single(case: Case, step: Step) -> str:
    placement = effects(step, case.wording)
    if not step.houses:
        return placement
    return case.say("trial.hidden", placement=placement, house=case.wording.houses(step.houses))


def _cause(case: Case, name: str) -> str:
    step = case.step
    if step.demand:
        key = "required" if step.technique == "required-digit" else "clue"
        return case.say(f"trial.{key}", source=source_of(case, step.demand))
    if step.technique == "no-repeat":
        clues = case.wording.listing(clue_in_words(each, case.wording) for each in case.clues)
        return case.say("trial.differ", clues=clues)
    return case.say("trial.pattern", name=name)


def _changes(case: Case) -> str:
    """Write what each cell loses or keeps, whichever is less, as in `r1c1<>2/3, r1c2=4/5`."""
    step, wording = case.step, case.wording
    lost: dict[Cell, list[int]] = {}
    for cell, digit in step.eliminations:
        lost.setdefault(cell, []).append(digit)
    changes = [effects(step, wording)] if step.placements else []
    for cell, digits in lost.items():
        kept = sorted(case.position.candidates[cell].difference(digits))
        sign, shown = ("=", kept) if 0 < len(kept) < len(digits) else ("<>", digits)
        changes.append(f"{wording.cell(cell)}{sign}{'/'.join(map(wording.digit, shown))}")
    return wording.say("joint.comma").join(changes)
