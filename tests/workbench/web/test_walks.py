import re

import pytest

from strategies import TECHNIQUES
from strategies.proofs.proof import proof_of
from workbench import Puzzle, Wording, solution_path
from workbench.drawing.proof_graph import node_name
from workbench.explaining.lessons import example_of
from workbench.web.walks import walk_of

CHAINS = "forcing-chain se-cycle continuous-loop aic als-aic nishio multiple-chain nested-chain braid".split()


def names_in(svg):
    return {name.replace("&gt;", ">") for name in re.findall('data-mark="(.*?)"', svg)}


@pytest.mark.parametrize("technique", CHAINS)
def test_the_frames_light_every_node_in_the_order_of_the_sentences(technique):
    step = example_of(TECHNIQUES[technique])
    walk = walk_of(step, Puzzle(str(step.position)), Wording("en"), None)
    frames, lit = walk["frames"], set()
    for frame in frames:
        branch = frame["branch"]
        drawn = names_in(walk["boards"][branch + 1]["svg"]) | names_in(walk["graphs"][branch])
        assert {name for name in frame["marks"] if ">" not in name} <= drawn
        assert {(branch, name) for name in frame["causes"]} <= lit
        lit |= {(branch, name) for name in frame["marks"]}
    assert {(node.branch, node_name(node)) for node in proof_of(step)} <= lit
    assert [frame["line"] for frame in frames] == sorted(frame["line"] for frame in frames)


def test_a_chain_is_named_for_the_pattern_that_it_is():
    puzzle = Puzzle(".2...5..........9.5.........1.86.2....4....1.7..4....5...17...2.62.5..418..6.....")
    step = next(step for step in solution_path(puzzle).steps if step.chain)
    assert walk_of(step, puzzle, Wording("en"), None)["name"] == "Forcing chain (a two-string kite)"
