import random

import pytest

import workbench
from strategies import LADDERS, TECHNIQUES, Candidate
from strategies.catalogue import VARIANT_TECHNIQUES
from strategies.proofs.link_graph import forcing_chains
from workbench.explaining import exercises
from workbench.explaining.exercises import exercise_for, judge, practicable
from workbench.explaining.lessons import example_of

CLASSIC = LADDERS["classic"]


@pytest.mark.parametrize("technique", ["hidden-pair", "skyscraper", "cage-combination", "exocet"])
def test_nothing_easier_applies(technique, monkeypatch):
    monkeypatch.setattr(exercises, "FRESH_SECONDS", 0.3)
    puzzle, position = exercise_for(practicable(CLASSIC)[technique], CLASSIC, random.Random(1))
    assert not workbench.find_mistakes(position, puzzle)
    assert technique in {
        workbench.next_step(position, ladder=name).technique for name in ("classic", "exotic")
    }


def test_each_technique_of_the_variants_has_an_exercise_in_its_lesson(monkeypatch):
    monkeypatch.setattr(exercises, "_new_puzzles", lambda *_: ())
    for id_ in practicable(CLASSIC).keys() & VARIANT_TECHNIQUES:
        _, position = exercise_for(TECHNIQUES[id_], CLASSIC, random.Random(1))
        assert workbench.next_step(position).technique == id_


def test_an_answer_is_judged_against_every_instance():
    pointing = TECHNIQUES["pointing"]
    position = workbench.Puzzle(str(example_of(TECHNIQUES["hidden-single"]).position)).position
    steps, solution = pointing.find_all(position), workbench.solve(position).solution
    everything = {candidate for step in steps for candidate in step.eliminations}
    longest = max(steps, key=lambda step: len(step.eliminations))
    true, false = (
        [c for c in position if (solution[c.cell] == str(c.digit)) is holds] for holds in (True, False)
    )

    def verdict(eliminations, placements=()):
        return judge(pointing, position, placements, eliminations).outcome

    assert len(steps) > 1
    assert {verdict(step.eliminations) for step in steps} == {verdict(everything)} == {"right"}
    assert verdict(longest.eliminations[:1]) == verdict([]) == "incomplete"
    assert verdict([next(c for c in false if c not in everything)]) == verdict([], true[:1]) == "unfounded"
    assert verdict([*longest.eliminations, true[0]]) == verdict([], false[:1]) == "false"


def test_what_a_placement_rules_out_may_be_struck_too():
    step = example_of(single := TECHNIQUES["hidden-single"])
    ((cell, digit),) = step.placements
    others = [Candidate(cell, other) for other in step.position.candidates[cell] - {digit}]
    assert others and judge(single, step.position, step.placements, others).outcome == "right"


def test_any_chain_counts_however_long():
    chain = TECHNIQUES["forcing-chain"]
    position = example_of(chain).position
    answers = {step.eliminations for step in forcing_chains(position)}
    assert len(answers) > 5
    assert {judge(chain, position, (), answer).outcome for answer in answers} == {"right"}
