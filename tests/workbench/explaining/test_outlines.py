"""Explaining and playing on other digits and outlines."""

import random
from dataclasses import replace

import pytest

import workbench
from strategies import TECHNIQUES, Candidate, variants as v
from strategies.catalogue import VARIANT_TECHNIQUES
from strategies.proofs.uses import uses_of
from workbench import Puzzle, Wording
from workbench.game.commands import Command, Verb, parse_command
from workbench.language.rule_words import clue_with_cells
from workbench.puzzles.puzzle import with_givens
from workbench.tasks.proper import solution_of

FRAMES = [
    ".Shape~6x6~0-5.Cage~7~R1C1~R1C2~R2C1.Arrow~R4C4~R5C5~R6C5",
    ".Shape~4x6.AntiKing",
    ".Shape~6x6~7.Renban~R1C1~R1C2~R1C3.AntiKnight",
    ".Shape~6x6.Var~A~~2.Arrow~VA1~R1C1~R2C2.Thermo~VA1~VA2.WhiteDot~VA1~VA2.Or.~R3C3_1.X~R4C4~R4C5.End",
    ".Shape~15x15~9.Grids~R1C1~R7C7",
]


def minimal(frame):
    """A seeded puzzle with no given to spare."""
    rules = Puzzle.parse(frame).rules
    (solution,) = workbench.solve(frame, limit=1, list_all=True).listed
    digits = [rules.symbols.index(sign) + 1 for sign in solution] + [0] * (len(rules.cells) - len(solution))
    for cell in random.Random(1).sample(rules.cells, len(digits)):
        fewer = [*digits[:cell], 0, *digits[cell + 1 :]]
        digits = fewer if workbench.solve(Puzzle.from_digits(fewer, rules=rules)).count == 1 else digits
    return Puzzle.from_digits(digits, rules=rules)


@pytest.mark.parametrize("frame", FRAMES)
def test_every_step_is_true_and_has_words(frame):
    puzzle = minimal(frame)
    path, solution = workbench.solution_path(puzzle), solution_of(puzzle)
    assert path.end.digits == tuple(solution)
    for step in path.steps:
        assert all(solution[cell] != digit for cell, digit in step.eliminations)
        assert str(workbench.Explanation(step, Wording("zh")))


def test_fish_are_found_in_each_grid_of_a_samurai():
    rules = v.overlapping()
    start = Puzzle("." * len(rules.cells), rules=rules).position
    others = [f"r{row}c{column}" for row in (16, 20) for column in range(13, 22) if column not in (16, 20)]
    (step,) = TECHNIQUES["x-wing"].find_all(
        start.without(Candidate(rules.parse_cell(name), 1) for name in others)
    )
    assert len(step.eliminations) == 14 and "r13c16<>1" in step.effects


def test_digits_from_zero_are_told_and_typed_by_their_faces():
    puzzle = Puzzle.parse(".Shape~1x3~0-2.~R1C1_1~R1C2_2")
    (step,) = workbench.solution_path(puzzle).steps
    assert step.effects == ("r1c3=0",) and str(workbench.Explanation(step, Wording("en"))).endswith("is 0.")
    assert parse_command("r1c3=0", puzzle.rules) == Command(Verb.PLACE, *step.placements[0])


@pytest.mark.parametrize("rule", ["4x4.FullRank~C1~11.FullRank~R2~5", "6x6.ConnectedValues~~1_2_3_4"])
def test_a_rule_too_wide_for_the_techniques_is_searched(rule):
    """The givens are the fewest of a first solution that leave no other, so the rule is needed."""
    puzzle = Puzzle.parse(f".Shape~{rule}")
    (solution,) = workbench.solve(puzzle, limit=1, list_all=True).listed
    puzzle = replace(puzzle, givens=solution)
    for cell in puzzle.rules.cells:
        if workbench.solve(fewer := with_givens(puzzle, [(cell, 0)])).count == 1:
            puzzle = fewer
    path = workbench.solution_path(puzzle)
    searches = [step for step in path.steps if step.technique == "wide-rule"]
    assert str(path.end) == solution and searches
    assert all("earch" in workbench.Explanation(step, Wording("en")).text for step in searches)
    rating = workbench.rate(puzzle, grade=True)
    assert (rating.status, rating.level, rating.hardest, rating.grade) == ("ok", "hardcore", "wide-rule", 10)


def test_unknown_regions_and_a_choice_that_is_too_long_to_read():
    rating = workbench.rate(next(iter(workbench.generate(1, size=4, variant="chaos", seed=1))).puzzle)
    assert rating.status == "unsupported" and "chaos construction" in rating.message
    long_choice = ".Shape~1x4.Or" + ".Thermo~R1C1~R1C2~R1C3~R1C4" * 7 + ".End"
    assert workbench.rate(long_choice).hardest == "wide-rule"


def told(frame, id_):
    """The words of each step that a technique has on an empty grid."""
    steps = TECHNIQUES[id_].find_all(Puzzle.parse(frame).position)
    return " ".join(workbench.Explanation(step, Wording("en")).text for step in steps)


@pytest.mark.parametrize(("items", "id_", "words"), [
    (".Thermo~R1C1~R1C2~R1C3", "thermometer-bounds", "at least 0, 1 and 2."),
    (".Cage~3~R1C1~R1C2~R1C3", "cage-combination", "only 0+1+2."),
    (".Sum~3~R1C1~R1C2~R1C3", "sum-bounds", "needs at least 1."),
    (".Arrow~R2C4~R1C1~R1C2~R1C3", "arrow-bounds", "the shaft adds up to at least 3."),
    (".Cage~12~R1C1~R1C2~R1C3~R1C4", "innies-outies", "12, which leaves the innies: r1c5 + r1c6 = 3."),
    (".Sum~9~R1C1~R1C2~R1C3.Sum~4~R1C4~R1C5~R2C6", "counting", "the first makes 2 more"),
    (".Sum~-1_=_-1_-2~R1C1~R2C4", "sum-bounds", "r1c1 + 2×r2c4 = 1."),
])  # fmt: skip
def test_sums_are_told_by_face_value(items, id_, words):
    assert words in told(".Shape~6x6~0-5" + items, id_)


@pytest.mark.parametrize("shape", ["6x6.Var~A", "4x6", "6x6~7", "6x6~0-5", "8x9~6.Grids~R1C1~R3C4"])
def test_arguments_reach_any_outline_and_take_no_short_house_for_a_full_one(shape, follows):
    start = Puzzle.parse(f".Shape~{shape}.Cage~5~R1C1~R1C2.Cage~6~R1C4~R1C5.Arrow~R4C1~R3C1~R2C1").position
    arguments = [each for each in VARIANT_TECHNIQUES.values() if each.family == "argument"]
    steps = [step for each in arguments for step in list(each.find_all(start))[:3]]
    assert steps and all(follows(step, uses_of(step)) for step in steps)


def test_clues_that_start_together_are_told_apart():
    words = told(".Shape~6x6.Arrow~R1C1~R1C2~R1C3.Arrow~R1C1~R2C1~R3C1", "arrow-bounds")
    assert "the arrow at r1c1 through r1c2" in words and "the arrow at r1c1 through r2c1" in words


def test_a_rule_in_python_is_listed_with_its_tag_and_goes_into_a_link():
    rules = v.grid(4).adding(v.Pair((0, 1), lambda a, b: a == 4 * b), v.Pair((2, 3), lambda a, b: a == b + 1))
    puzzle = Puzzle("." * 16, rules=rules.adding(v.Nfa.of((8, 9), 0, max, lambda most: most == 3)))
    assert clue_with_cells(rules.constraints[1], Wording("en").on(rules)) == "pair rule (b): r1c3 r1c4"
    assert (
        Puzzle.parse(str(puzzle)) == next(workbench.read(workbench.convert(puzzle, "link").encode())).puzzle
    )


def test_the_rules_within_a_choice_have_tags_of_their_own():
    rules = v.grid(4).adding(v.AnyOf([v.Pair((0, 1), {(1, 2)}), v.AnyOf([v.Regex((0, 1), "3."), v.Odd(5)])]))
    words = " ".join(workbench.rules_in_words(rules, Wording("en")))
    assert "[pair rule (b): r1c1 r1c2]" in words and "marked (b)" in words and "()" not in words
    assert "marked (c), read from the mark, match the regular expression “3.”." in words
