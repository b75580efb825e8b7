import pytest

from strategies import TECHNIQUES
from workbench import Explanation, Wording, all_steps, solution_path
from workbench.explaining.lessons import example_of


@pytest.mark.parametrize(
    ("pattern", "chain"),
    [
        ("skyscraper", "forcing-chain"),
        ("skyscraper", "se-forcing-chain"),
        ("skyscraper", "whip"),
        ("pointing", "whip"),
        ("claiming", "whip"),
        ("two-string-kite", "x-chain"),
        ("empty-rectangle", "aic"),
        ("finned-x-wing", "nishio"),
        ("x-wing", "se-cycle"),
        ("xy-wing", "xy-chain"),
        ("xyz-wing", "multiple-chain"),
        ("w-wing", "aic"),
        ("remote-pair", "xy-chain"),
    ],
)
def test_a_chain_says_which_pattern_it_is(pattern, chain):
    position, english = example_of(TECHNIQUES[pattern]).position, Wording("en")
    told = [Explanation(step, english) for step in all_steps(position, technique=chain)]
    named = next(each for each in told if each.likeness == pattern)
    words = english.say(f"likeness.{pattern}")
    assert all(words in text for text in (named.text, named.compact, str(named).splitlines()[0]))
    assert named.record["likeness"] == pattern and named.record["technique"] == chain


@pytest.mark.parametrize(
    ("size", "puzzle"),
    [
        ("pair", "....4...9..1....6....9.7..3...7....4..2.1938.7....269.4.....918...1.6.7.....8...."),
        ("triple", ".....8.91....9.76..7.1....3.26.....9...8......13...68...9...1...6...1.7..87.32.5."),
    ],
)
def test_subsets_are_known_among_whips(size, puzzle):
    steps = solution_path(puzzle, ladder="braids").steps
    assert {f"naked-{size}", f"hidden-{size}"} <= {Explanation(step).likeness for step in steps}


@pytest.mark.parametrize("technique", ["skyscraper", "aic", "als-aic", "dynamic-chain"])
def test_other_steps_claim_no_likeness(technique):
    assert Explanation(example_of(TECHNIQUES[technique])).likeness is None


def test_plain_chains_are_named_by_their_links(rated):
    chains = [
        step
        for row in rated[::8]
        for step in solution_path(row["puzzle"]).steps
        if step.technique == "forcing-chain"
    ]
    eurekas = {name: [] for name in ("x-chain", "xy-chain")}
    for told in map(Explanation, chains):
        eurekas.get(told.likeness, []).append(told.eureka.split(" =>")[0])
    assert min(chain.count(" = ") for chain in eurekas["x-chain"]) == 3
    assert {chain.count(" = ") for chain in eurekas["xy-chain"]} == {0}
