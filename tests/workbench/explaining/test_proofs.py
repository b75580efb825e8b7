import copy
import itertools

import pytest

from strategies import LADDERS, TECHNIQUES, Position
from strategies.proofs.proof import proof_of
from workbench.explaining import all_steps, solution_path
from workbench.explaining.lessons import example_of
from workbench.explaining.records import step_record

CHAINS = [
    "forcing-chain", "se-cycle", "se-forcing-chain", "nishio", "multiple-chain", "dynamic-chain",
    "dynamic-plus-chain", "nested-chain", "nested-multiple-chain", "nested-dynamic-chain",
]  # fmt: skip
BRAIDS = ["whip", "braid"]
MODERN_CHAINS = (
    "skyscraper two-string-kite empty-rectangle w-wing x-chain xy-chain continuous-loop aic als-aic".split()
)


def board_of(step):
    return {(cell // 9 + 1, cell % 9 + 1, digit) for cell, digit in step.position}


def record_of(step):
    return step_record(step, proof_of(step))


def inner_steps(record):
    for node in record.get("proof", {"nodes": []})["nodes"]:
        if "step" in node:
            yield node["step"]
            yield from inner_steps(node["step"])


@pytest.mark.parametrize(("ladder", "half"), [("classic", 0), ("se", 1), ("modern", 0)])
def test_every_chain_of_the_hard_puzzles_is_proved(ladder, half, rated, checker):
    hard = [row["puzzle"] for row in rated if row["level"] == "hardcore"]
    assert len(hard) > 300
    kinds = set()
    for puzzle in hard[half::2]:
        if ladder != "se":  # the compiled twin, for speed; both give the same steps
            steps = LADDERS[ladder].steps(Position.from_digits(puzzle))
        else:
            steps = solution_path(puzzle, ladder=ladder).steps
        for step in (step for step in steps if step.chain):
            checker.check(board_of(step), record := record_of(step))
            kinds.add(record["proof"]["kind"])
    assert (
        kinds
        >= {
            "classic": {"alternating"},
            "se": {"chain", "cycle", "cell", "region", "contradiction"},
            "modern": {"alternating", "cycle"},
        }[ladder]
    )


@pytest.mark.parametrize(("id_", "other"), [BRAIDS, BRAIDS[::-1]])
def test_every_whip_and_braid_of_some_solutions_is_proved(id_, other, rated, checker):
    starts = [Position.from_digits(row["puzzle"]) for row in rated if 7 < float(row["er"]) < 8.6][::16]
    steps = [step for start in starts for step in LADDERS["braids"].without(other).steps(start) if step.chain]
    steps += TECHNIQUES[id_].find_all(starts[0])[:20]  # where singles are still open
    assert {step.technique for step in steps} == {id_} and len(steps) > 100
    for step in steps:
        checker.check(board_of(step), record_of(step))


@pytest.mark.parametrize("id_", MODERN_CHAINS)
def test_every_instance_of_a_modern_chain_is_proved(id_, rated, checker):
    hard = [Position.from_digits(row["puzzle"]) for row in rated if row["level"] == "hardcore"]
    stuck = (next(s.position for s in LADDERS["se"].steps(start) if s.difficulty > 4) for start in hard)
    steps = list(itertools.islice((s for at in stuck for s in TECHNIQUES[id_].find_all(at)), 80))
    assert len(steps) > 20
    for step in steps:
        checker.check(board_of(step), record_of(step))


@pytest.mark.parametrize("id_", CHAINS[:6])
def test_chains_hold_where_singles_are_still_open(id_, rated, checker):
    steps = [step for row in rated[:12] for step in all_steps(row["puzzle"], technique=id_)]
    assert steps
    for step in steps:
        checker.check(board_of(step), record_of(step))


@pytest.mark.parametrize(
    ("id_", "inner"),
    [
        ("dynamic-plus-chain", {"pointing", "claiming", "naked-pair", "hidden-pair", "x-wing"}),
        ("nested-chain", {"se-forcing-chain", "se-cycle"}),
        ("nested-multiple-chain", {"multiple-chain"}),
        ("nested-dynamic-chain", {"dynamic-chain"}),
        ("doubly-nested-chain", {"nested-chain"}),
    ],
)
def test_nested_chains_are_proved_to_the_bottom(id_, inner, checker):
    step = example_of(TECHNIQUES[id_])
    checker.check(board_of(step), record := record_of(step))
    assert inner & {inner_step["technique"] for inner_step in inner_steps(record)}


def tamperings(record):
    """Ways to spoil a step, each as a path into the record and a new value."""
    proof = record["proof"]
    yield ("placements",), ["r1c1=1", "r1c1=2"]
    for number, node in enumerate(proof["nodes"]):
        at, fact = ("proof", "nodes", number), node["fact"]
        yield (*at, "fact"), fact.replace("=", "<>") if "=" in fact else fact.replace("<>", "=")
        if node["reason"] in ("weak", "strong"):
            yield (*at, "parents"), node["parents"][1:]
            yield (*at, "parents"), [number]
            yield (*at, "reason"), "assumption"
            if "als" in node:
                yield (*at, "als"), node["als"][:1]
            if "house" in node:
                yield (*at, "house"), node["house"][:-1] + str(int(node["house"][-1]) % 9 + 1)
        elif node["reason"] == "step":
            yield (*at, "parents"), []
            if "proof" in node["step"]:
                yield from (((*at, "step", *path), value) for path, value in tamperings(node["step"]))
    if proof["kind"] == "braid":
        yield ("proof", "length"), proof["length"] - 1
        yield ("proof", "ends"), proof["ends"][1:]
        if record["technique"] == "braid":
            yield ("technique",), "whip"
    if len(proof["assumptions"]) > 1:
        yield ("proof", "assumptions"), proof["assumptions"][1:]
        yield ("proof", "ends"), proof["ends"][1:]


@pytest.mark.parametrize("id_", CHAINS + MODERN_CHAINS + BRAIDS)
def test_tampered_proofs_are_rejected(id_, checker):
    step = example_of(TECHNIQUES[id_])
    board, record = board_of(step), record_of(step)
    checker.check(board, record)
    for (*path, last), value in tamperings(record):
        part = spoiled = copy.deepcopy(record)
        for key in path:
            part = part[key]
        part[last] = value
        with pytest.raises(checker.BadProofError):
            checker.check(board, spoiled)


@pytest.mark.parametrize("id_", CHAINS[:6] + MODERN_CHAINS + BRAIDS)
def test_a_proof_does_not_carry_other_eliminations(id_, checker):
    step = example_of(TECHNIQUES[id_])
    board, record = board_of(step), record_of(step)
    solution = solution_path(step.position).end.digits
    for cell in (cell for cell in range(81) if step.position.candidates[cell]):
        true_candidate = f"r{cell // 9 + 1}c{cell % 9 + 1}<>{solution[cell]}"
        with pytest.raises(checker.BadProofError):
            checker.check(board, record | {"eliminations": [*record["eliminations"], true_candidate]})


def test_a_strong_link_fails_when_a_third_candidate_comes_back(checker):
    step = example_of(TECHNIQUES["forcing-chain"])
    everything, _ = checker.start("." * 81)
    with pytest.raises(checker.BadProofError, match="no strong link"):
        checker.check(everything, record_of(step))
