import itertools

import pytest

from strategies import TECHNIQUES
from workbench import (
    ImproperPuzzleError,
    Judgement,
    Puzzle,
    WorkbenchError,
    generate,
    judge,
    solution_path,
    solve,
)
from workbench.experiments.claims import claims_in
from workbench.experiments.marking import marked
from workbench.experiments.statements import Stance
from workbench.tasks.proper import solution_of

PUZZLE = Puzzle("..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......")


def told(text):
    """Those that are only supposed are in brackets."""
    claims = [(claim.text(PUZZLE.rules), claim.stance) for claim in claims_in(text, PUZZLE)]
    return " ".join(claim if stance is Stance.ASSERTED else f"[{claim}]" for claim, stance in claims)


@pytest.mark.parametrize(("text", "expected"), [
    ("**R3C4** must be **7**.", "r3c4=7"),
    ("We can't place 5 in r1c1, and we rule out r1c2=5. So r1c4=5 is false.", "r1c1<>5 r1c2<>5 r1c4<>5"),
    ("Neither r1c1 nor r1c2 is 5. 不能把5填在r1c4。", "r1c1<>5 r1c2<>5 r1c4<>5"),
    ("Putting 5 in r1c1 causes a conflict, and r1c2=5 fails too.", "[r1c1=5] [r1c2=5]"),
    ("Let r1c1=5. Then r1c2=7, a contradiction.", "[r1c1=5] [r1c2=7]"),
    ("One of r1c1 and r1c2 is 4. The cage r1c1 r1c2 is 9. r1c1 contains 3 candidates.", ""),
    ("Hidden single: 4 in r1c1", "r1c1=4"),
    ("<think>r1c1=5</think>\n> r1c2=7", "r1c1=5 r1c2=7"),
    ("The row of r1c1 contains 9, 6 and 1. The box containing r1c1 contains 3.", ""),
    ("The cell in row 3, column 4 has to be a 7", "r3c4=7"),
    ("Column 4, row 3 is therefore 7; cell (1, 2) = 5", "r3c4=7 r1c2=5"),
    (r"$r_{3}c_{4} \neq 7$, and $\text{R1C2} = \boxed{5}$", "r3c4<>7 r1c2=5"),
    ("C4=7 and A2 is not 5", "r3c4=7 r1c2<>5"),
    ("The only place for 7 in box 2 is R3C4. Then 5 must go in r1c2.", "r3c4=7 r1c2=5"),
    ("This leaves 3 for R1C4. Only 5 fits in R1C8. R2C1's only candidate is 5.", "r1c4=3 r1c8=5 r2c1=5"),
    ("r3c4 = 15 - 8 = 7", "r3c4=7"),
    ("Candidates:\n- R3C4: {2, 7}\n- r1c2 can only be 5 or 8", "r3c4=2,7 r1c2=5,8"),
    ("Eliminate 2 and 7 from r1c1 and r1c2", "r1c1<>2,7 r1c2<>2,7"),
    ("Since 5 is in r3c4, r3c2 cannot be 5, 7 goes in r1c2", "r3c2<>5 r1c2=7"),
    ("第三行第四列只能是7，所以第1行第2列不能填5。", "r3c4=7 r1c2<>5"),
    ("r1c1 + r1c2 = 9. The sum of r2c1 and r2c2 is 7. r4c4 is 2 more than r4c5.", ""),
    ("7 must go in r3c4 or r3c5. r1c1 could be 4. r10c1 = 3. r1c1 = 12.", ""),
    ("Is it true that r1c1 = 5? r1c1=2 would clash.", "[r1c1=5] [r1c1=2]"),
    ("Either r1c1 is 5 or r2c2 is 3.", "[r1c1=5] [r2c2=3]"),
    ("If r1c1 were 5, r1c2 would be 7, a contradiction, so r1c1 is 4.", "[r1c1=5] [r1c2=7] r1c1=4"),
    ("Suppose r1c1=5.\nr1c2=7.\nr2c1=8.\nContradiction! Backtrack.\nr1c1=4",
     "[r1c1=5] [r1c2=7] [r2c1=8] r1c1=4"),
    ("Let's try R1C1 = 5. Then R1C2 = 7. No conflict so far.\nr2c1=8", "r1c1=5 r1c2=7 r2c1=8"),
    ("Try r1c1=4. Now assume r1c2=2. Then r2c1=8, which is impossible. Contradiction.\nr1c2=7",
     "r1c1=4 [r1c2=2] [r2c1=8] r1c2=7"),
    ("Case 1: r1c1=5, so r1c2=7.\nCase 2: r1c1=4, so r1c2=8.", "[r1c1=5] [r1c2=7] r1c1=4 r1c2=8"),
    ("假设r1c1=5，那么r1c2=7，矛盾。所以r1c1=4。", "[r1c1=5] [r1c2=7] r1c1=4"),
    ("Let's try row 1: r1c1 must be 5. Wait, that's wrong. r1c1=4.", "r1c1=5 r1c1=4"),
])  # fmt: skip
def test_claims_as_models_write_them(text, expected):
    assert told(text) == expected


def test_each_step_of_a_path_costs_one_and_its_opposite_is_false(rated):
    puzzles = [row["puzzle"] for row in rated if float(row["er"]) < 7.3][::90]
    for step in (step for puzzle in puzzles for step in solution_path(puzzle).steps):
        for effect in step.effects[:2]:
            assert judge(step.position, effect) == Judgement(True, step.technique, 1), (step.position, effect)
            assert not judge(
                step.position, effect.replace("=", "<>") if "=" in effect else effect.replace("<>", "=")
            )


def singles_in(position):
    return {
        each
        for id_ in ("naked-single", "hidden-single")
        for step in TECHNIQUES[id_].find_all(position)
        for each in step.placements
    }


def test_few_steps_are_the_fewest_that_a_search_of_all_orders_finds(rated):
    for row in [row for row in rated if float(row["er"]) <= 2.3][:60:10]:
        start, fewest = Puzzle(row["puzzle"]).position, {}
        reached = {start}
        for depth in (1, 2, 3):
            moves = [(position, each) for position in reached for each in singles_in(position)]
            fewest = {each: depth for _, each in moves} | fewest
            reached = {position.place(each) for position, each in moves if depth < 3}
        for cell, digit in enumerate(map(int, solve(start).solution)):
            if not start.digits[cell]:
                steps = judge(start, f"{start.rules.cell_name(cell)}={digit}").steps
                assert min(steps, 4) == fewest.get((cell, digit), 4)


@pytest.mark.parametrize(
    "order",
    [{"level": "expert"}, {"size": 6, "variant": "killer"}, {"size": 6, "variant": "anti-knight"}],
    ids=str,
)
def test_every_cell_is_reached_in_no_more_steps_than_the_ladder_takes(order):
    (made,) = generate(seed=2, **order)
    path = solution_path(made)
    found = [judge(made, step.effects[0]) for step in path.steps if step.placements]
    assert all(each.true and 1 <= each.steps <= 2 * len(path.steps) for each in found)
    assert found[-1].steps < len(path.steps) and any(
        TECHNIQUES[each.technique].family != "single" for each in found
    )


def test_a_judgement_does_not_depend_on_the_claims_before_it(rated):
    puzzle = Puzzle(next(row["puzzle"] for row in rated if 7 < float(row["er"]) < 7.3))
    solution = solve(puzzle).solution
    wrong = [each for each in puzzle.position if str(each.digit) != solution[each.cell]]
    claims = [f"{puzzle.rules.cell_name(cell)}<>{digit}" for cell, digit in wrong[::4]]
    alone = [judge(PUZZLE, "r1c1=4") and judge(puzzle, claim) for claim in claims]
    assert [judge(puzzle, claim) for claim in reversed(claims)] == alone[::-1]
    assert len({each.technique for each in alone}) > 1


def test_what_the_board_shows_costs_nothing_and_bad_input_is_refused():
    assert judge(PUZZLE, "r1c3=9") == judge(PUZZLE, "r1c1<>9") == Judgement(True, None, 0)
    for claim in ("r10c1=3", "r1c1=0", "r1c1=4, r1c2=7", "hello"):
        with pytest.raises(WorkbenchError, match="not one claim"):
            judge(PUZZLE, claim)
    with pytest.raises(ImproperPuzzleError, match="at least 2"):
        judge("." * 81, "r1c1=4")


def marks(text, puzzle=PUZZLE):
    return marked(puzzle, solution_of(puzzle), text, None)


def test_a_transcript_is_marked_from_the_position_that_it_has_reached():
    row = marks("r1c3 is 9.\nr1c1=4\nSuppose r1c2=2. Contradiction.\nr9c9=5\nr9c9=9\nr1c1=4")
    assert [each["verdict"] for each in row["marks"]] == "known earned supposed false leap known".split()
    assert (row["first_false"], row["first_false_line"], row["first_leap_line"], row["earned"]) == (
        "r9c9=5",
        4,
        5,
        1 / 3,
    )


def test_padding_and_hiding_do_not_raise_the_shares():
    assert marks("r9c9=9\n" + "r1c3=9. r1c1 is not 9. r9c9=9.\n" * 20)["earned"] == 0
    assert marks("Suppose r1c1=4. Then r9c9=9. Contradiction.")["explained"] == 0
    assert marks("r1c1=4")["explained"] == 1 / PUZZLE.givens.count(".")


def test_a_hard_step_is_earned_only_if_the_text_names_or_argues_it(rated):
    paths = (solution_path(row["puzzle"]) for row in rated if 6.6 < float(row["er"]) < 7.2)
    step = next(step for step in itertools.chain.from_iterable(path.steps for path in paths) if step.chain)
    puzzle, claim = Puzzle.from_position(step.position), step.effects[0]
    texts = [
        claim,
        f"By a forcing chain, {claim}",
        f"Suppose {claim.replace('<>', '=')}. That fails. So {claim}",
    ]
    assert [marks(text, puzzle)["earned"] for text in texts] == [0, 1, 1]
