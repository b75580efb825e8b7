import json
import random
from dataclasses import replace

import pytest

import workbench
from strategies import LADDERS, TECHNIQUES, Candidate, Ladder, Position, Rules, Step, Technique
from strategies.rules import digits_in
from strategies.soundness import UnsoundStepError, require_sound
from workbench import ImproperPuzzleError, Puzzle, WorkbenchError, bypasses, solution_path, solve
from workbench.formats import as_puzzle
from workbench.puzzles.puzzle import with_givens

DRAFT = ".Shape~6x6.Arrow~R1C6~R2C5~R1C4~R1C3.Arrow~R4C6~R3C6~R3C5~R4C4.Arrow~R5C1~R6C2~R5C3~R6C4"
ARROWS = f"{DRAFT}.Arrow~R2C4~R2C3~R3C2.~R4C4_2"
HARD = ".2...5..........9.5.........1.86.2....4....1.7..4....5...17...2.62.5..418..6....."
# Its two solutions differ in a rectangle, which the uniqueness techniques would resolve.
TWO = "..3456789456789123789123456..4365897365897214897214365531642978642978531978531642"


def true_candidates(puzzle):
    grids = solve(puzzle, list_all=True, engine="backtracking").listed
    return {Candidate(*each) for grid in grids for each in enumerate(digits_in(grid))}


def drafts():
    dice = random.Random(1)
    for entry in list(workbench.read("datasets/expert.txt"))[:6]:
        givens = [cell for cell, sign in enumerate(entry.puzzle.givens) if sign != "."]
        yield with_givens(entry.puzzle, [(dice.choice(givens), 0)])
    for variant in ("killer", "thermo", "kropki"):
        puzzle = next(iter(workbench.generate(1, size=6, variant=variant, seed=3))).puzzle
        yield replace(puzzle, rules=replace(puzzle.rules, constraints=puzzle.rules.constraints[3:]))


@pytest.mark.parametrize("ladder", ["classic", "modern"])
def test_a_draft_loses_no_solution_and_names_just_its_false_candidates(ladder):
    several = 0
    for puzzle in drafts():
        path, true = solution_path(puzzle, partial=True, ladder=ladder), true_candidates(puzzle)
        assert all(each in path.end or path.end.digits[each.cell] == each.digit for each in true)
        if path.is_draft:
            several += 1
            assert set(path.false_candidates) == set(path.end) - true
            assert not {TECHNIQUES[step.technique].family for step in path.steps} & {"uniqueness", "trial"}
    assert several >= 6


def test_a_draft_is_refused_unless_it_is_asked_for(wb):
    assert wb("explain", DRAFT).status == wb("hint", DRAFT).status == 1
    told = wb("explain", DRAFT, "--partial")
    assert told.status == 0 and "left though no solution has them: 2 in r1c1" in told.out
    assert wb("hint", DRAFT, "--partial").out.startswith("Arrow bounds")
    assert "多个解" in wb("explain", TWO, "--partial", "--lang", "zh").out
    assert "only another clue" in wb("explain", TWO, "--partial", "--format", "html").out


def test_a_draft_in_json_and_in_a_batch(wb):
    record = json.loads(wb("explain", DRAFT, "--partial", "--format", "json").out)
    assert (record["solved"], record["status"]) == (False, "multiple-solutions")
    assert "r1c1<>2" in record["false_candidates"]
    batch = wb("explain", TWO, HARD, "--partial", "--format", "jsonl", "--no-text")
    draft, finished = map(json.loads, batch.out.splitlines())
    assert batch.status == 0 and draft["false_candidates"] == [] and finished["solved"]


def test_partial_changes_nothing_for_one_solution_or_none():
    assert solution_path(HARD, partial=True) == solution_path(HARD)
    with pytest.raises(ImproperPuzzleError):
        solution_path(f"{DRAFT}.~R4C6_5", partial=True)


def test_a_hint_says_when_logic_has_nothing_left_to_find(wb):
    hint = wb("hint", TWO, "--partial", "--all")
    assert hint.status == 1 and "Every candidate that is left is in some solution" in hint.err
    assert "rests on there being one" in wb("hint", TWO, "--partial", "--technique", "bug-1").err


def test_an_entry_is_a_mistake_only_if_no_solution_has_it():
    assert not workbench.find_mistakes("1" + TWO[1:], TWO, partial=True)
    assert not workbench.find_mistakes("2" + TWO[1:], TWO, partial=True)
    assert workbench.find_mistakes("3" + TWO[1:], TWO, partial=True).entries == ((0, 3),)


@pytest.mark.parametrize(
    ("effects", "fault"),
    [
        ({"placements": (Candidate(0, 2),)}, "places 1 in r1c1, where the solution has 0"),
        ({"eliminations": (Candidate(0, 1),)}, "removes 0 from r1c1"),
    ],
)
def test_an_unsound_step_is_told_in_face_values(effects, fault):
    position = Position.from_digits("." * 16, rules=replace(Rules.boxed(2, 2), lowest=0))
    with pytest.raises(UnsoundStepError, match=fault):
        require_sound(Step("own", **effects, position=position), set(enumerate([1] * 16)))


def test_a_technique_of_ones_own_may_not_lose_a_solution():
    guess = Technique("guess", lambda position: [Step("guess", (next(iter(position)),))])
    with pytest.raises(UnsoundStepError, match="places 1 in r1c1, where a solution has 2"):
        solution_path(
            "..." + TWO[3:].replace("4", ".").replace("5", "."), partial=True, ladder=Ladder("own", [guess])
        )


def test_the_break_in_is_tried_without_its_technique_and_each_of_its_clues(wb):
    found = bypasses(ARROWS)
    technique, *clues = found.tried
    assert technique.possible and technique.without not in {step.technique for step in technique.path.steps}
    assert clues and all(each.possible is False and each.path.is_draft for each in clues)
    record = json.loads(wb("explain", ARROWS, "--bypass", "break-in", "--format", "json").out)
    assert record["break_in"]["technique"] == technique.without
    assert len(record["break_in"]["uses"]["clues"]) == len(clues) == len(record["bypasses"]) - 1


def test_a_technique_that_is_needed_is_not_replaced_by_a_stronger_ladder(wb):
    (chain,) = bypasses(HARD, "forcing-chain").tried
    assert chain.possible is False and {step.technique for step in chain.path.steps} < set(
        LADDERS["classic"].ids
    )
    assert bypasses(HARD, "forcing-chain", ladder="modern").tried[0].possible
    assert "cannot be solved: logic ends" in wb("explain", HARD, "--bypass", "chain").out


def test_clues_are_named_by_kind_or_by_cell():
    assert len(bypasses(ARROWS, "arrow").tried) == 4
    spare = str(with_givens(as_puzzle(ARROWS), [(0, int(solve(ARROWS).solution[0]))]))
    (given,) = bypasses(Puzzle.parse(spare), "r1c1").tried
    assert given.possible and given.path.start == as_puzzle(ARROWS).position
    with pytest.raises(WorkbenchError, match=r"no 'thermo' to bypass.*arrow"):
        bypasses(ARROWS, "thermo")


def test_a_thermometers_bounds_are_told_by_face_value(wb):
    told = wb("hint", ".Shape~4x4~0-3.Thermo~R1C1~R1C2~R1C3", "--partial").out
    assert "at least 0, 1 and 2" in told and "at most 1, 2 and 3" in told


def test_a_rule_that_a_draft_only_has_in_words_is_not_passed_over(wb):
    draft = '{"format": "sudoku-workbench-draft", "version": 1, "puzzle": "1234341221434...", "rules": "%s"}'
    assert wb("check", "-", stdin=draft % "Normal rules apply.").status == 0
    ran = wb("check", "-", stdin=draft % "All corners are odd.")
    assert (ran.status, "All corners are odd" in ran.out) == (1, True)
