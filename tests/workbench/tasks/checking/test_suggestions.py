"""What a setter asks of a draft: clues to add, values to try, and clues to cut down."""

import itertools
import json
import math
from dataclasses import dataclass, replace

import pytest

from strategies import variants as v
from strategies.variants.places import gap_in
from workbench import Puzzle, Status, WorkbenchError, check, rate, solve
from workbench.batch.kit import Kit
from workbench.tasks.checking.findings import gap_findings, reductions_finding, suggestions_finding
from workbench.tasks.checking.names import Names
from workbench.tasks.checking.suggestions import Bench

DRAFT = ".Shape~6x6.Thermo~R1C1~R1C2~R2C3.Cage~7~R3C1~R4C1.Renban~R5C2~R5C3~R6C4.~R2C2_5~R4C4_2~R6C6_1~R3C5_6"
FINISHED = f"{DRAFT}.Cage~10~R1C4~R2C4"
LOOSE = "......6.1........43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
QUICK = {"engines": "backtracking"}


@dataclass(frozen=True)
class Multiplied(v.Clue):
    total: int

    def holds(self, digits):
        return math.prod(digits) == self.total


def count(line):
    return solve(Puzzle.parse(line), limit=10_000).count


def suggested(line, *kinds, limit=10_000):
    return list(Bench(Puzzle.parse(line), Kit(), None, limit).suggestions(kinds))


@pytest.mark.parametrize(
    "kind", ["given", "dot", "cage", "thermo", "sandwich", "little-killer", "quad", "multiplied"]
)
@pytest.mark.parametrize("draft", [DRAFT, ".Shape~4x4~0-3.~R1C1_0~R2C3_1"], ids=["6x6", "from 0"])
def test_an_item_added_to_the_line_leaves_the_solutions_that_are_told(draft, kind):
    counts = [(each.solutions, count(draft + each.clue)) for each in suggested(draft, kind)]
    assert counts
    assert counts == sorted(counts)
    assert all(0 < told == found < count(draft) for told, found in counts)


def test_no_dot_leaves_fewer_than_the_best():
    draft = ".Shape~6x6.~R2C2_5~R4C4_2~R6C6_1~R3C5_6~R1C1_1~R5C2_3~R1C4_4"
    puzzle = Puzzle.parse(draft)
    edges = [(a, b) for a in puzzle.rules.cells for b in puzzle.rules.neighbours(a) if a < b]
    dotted = (puzzle.rules.adding(kind(edge)) for kind in (v.Difference, v.Ratio) for edge in edges)
    counts = sorted(filter(None, (solve(replace(puzzle, rules=each), limit=10_000).count for each in dotted)))
    assert [each.solutions for each in suggested(draft, "dot")] == counts[:10]


def test_with_more_solutions_than_are_listed_the_counts_are_still_true():
    found = suggested(LOOSE, "cage")
    assert solve(LOOSE, limit=20_000).count == 20_000
    assert found[0].solutions < 100
    assert [each.solutions for each in found] == [solve(each.puzzle, limit=10_000).count for each in found]


def test_suggestions_keep_clear_of_what_is_drawn():
    thermometer, cage, renban = Puzzle.parse(DRAFT).rules.constraints
    assert all({*each.added.cells}.isdisjoint(cage.cells) for each in suggested(DRAFT, "cage"))
    lines = [each.added for each in suggested(DRAFT, "whisper", "thermo")]
    assert {type(line) for line in lines} == {v.Whisper, v.Thermometer}
    assert all({*line.cells}.isdisjoint(thermometer.cells + renban.cells) for line in lines)
    assert not any(gap_in(line, v.grid(6)) for line in lines)


def test_one_that_leaves_one_solution_is_rated_as_the_puzzle_would_be(wb):
    ran = wb("check", DRAFT, "--suggest", "given,cage", "--engines", "backtracking", "--format", "jsonl")
    best, *others = json.loads(ran.out)["suggestions"]
    rating = rate(DRAFT + best["clue"], grade=True)
    assert (ran.status, best["solutions"], len(others)) == (1, 1, 9)
    assert (best["grade"], best["difficulty"]) == (rating.grade, rating.difficulty)
    assert (
        f"    {best['clue']}\n" in wb("check", DRAFT, "--suggest", "given", "--engines", "backtracking").out
    )


def test_a_table_has_them_as_json(wb):
    order = ("check", DRAFT, "--try", ".~R1C4_?", "--engines", "backtracking", "--format")
    (row,) = wb(*order, "csv").rows
    assert json.loads(row["tried"]) == json.loads(wb(*order, "jsonl").out)["tried"]


def test_a_finished_or_broken_puzzle_gets_none():
    assert check(FINISHED, suggest="cage", **QUICK).suggestions == ()
    assert check(f"{DRAFT}.Cage~3~R2C2~R2C3", suggest="cage", **QUICK).suggestions == ()


@pytest.mark.parametrize(
    "item",
    [".Cage~?~R5C5~R5C6", ".~R1C4_?", ".Sandwich~?~C1", ".XSum~R2~~?", ".Multiplied~?~R1C4~R2C4~R4C2"],
)
def test_the_values_of_a_clue_share_out_the_solutions(item):
    tried = check(DRAFT, try_item=item, **QUICK).tried
    assert sum(each.solutions for each in tried) == count(DRAFT) == 32
    assert all(each.solutions == count(DRAFT + item.replace("?", str(each.value))) for each in tried)


def test_a_tried_clue_takes_the_place_of_its_like():
    totals = {
        each.value: each.solutions for each in check(FINISHED, try_item=".Cage~?~R2C4~R1C4", **QUICK).tried
    }
    assert (totals[10], sum(totals.values())) == (1, 32)


def test_values_are_counted_up_to_the_limit():
    tried = check(LOOSE, try_item=".~R1C3_?", limit=5000, **QUICK).tried
    grids = {digit: f"..{digit}{LOOSE[3:]}" for digit in range(1, 10)}
    counts = {digit: solve(grid, limit=5000).count for digit, grid in grids.items()}
    assert {each.value: each.solutions for each in tried} == {d: n for d, n in counts.items() if n}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"suggest": "cgae"}, "did you mean 'cage'"),
        ({"suggest": "anti-knight"}, "all over the grid"),
        ({"suggest": "regex"}, "a way to write a rule"),
        ({"try_item": ".Cage~3~R1C1~R1C2"}, r"with a \?"),
        ({"try_item": ".Cage~?~R1C1~R9C9"}, "R9C9 is not a cell"),
        ({"try_item": ".~R1C1_?~R1C2_3"}, "more than one clue"),
    ],
)
def test_a_wrong_request_is_refused_with_its_cause(options, cause):
    with pytest.raises(WorkbenchError, match=cause):
        check(DRAFT, **options, **QUICK)


def test_a_cancelled_kit_ends_the_search():
    bench = Bench(Puzzle.parse(DRAFT), kit := Kit(), None)
    kit.cancel()
    with pytest.raises(TimeoutError):
        next(bench.suggestions(["cage"]))


def test_a_line_that_can_be_shorter_and_a_total_that_can_go(wb):
    line = ".Shape~4x4.Cage~8~R2C2~R3C2~R3C3.Thermo~R1C1~R1C2~R1C3~R1C4.~R4C3_2"
    for draft in (line, FINISHED):
        result = check(draft, minimal=True, **QUICK)
        mends = reductions_finding(result.reductions, Names(result.puzzle)).mends
        assert all(solve(mend.puzzle).solution == result.solution for mend in mends)
    row = json.loads(wb("check", line, "--minimal", "--engines", "backtracking", "--format", "jsonl").out)
    assert row["reducible"] == [
        "cage (8) at r2c2 r3c2 r3c3: leave out its total",
        "thermometer at r1c1 r1c2 r1c3 r1c4: leave out r1c1",
    ]


@pytest.mark.parametrize(
    ("item", "leap"),
    [
        (".Thermo~R1C1~R2C2~R2C4", "from r2c2 to r2c4"),
        (".Arrow~R1C1~R3C1~R3C2", "from r1c1 to r3c1"),
        (".Whisper~2~R1C4~R2C1", "from r1c4 to r2c1"),
        (".Thermo~R1C1~R2C2~R2C3", None),
        (".Renban~R1C1~R1C3~R1C2", None),
        (".Cage~5~R1C1~R3C3", None),
    ],
)
def test_a_line_whose_cells_do_not_touch_gets_a_warning(wb, item, leap):
    (row,) = wb("check", f".Shape~4x4{item}", "--engines", "backtracking", "--format", "csv").rows
    assert row["status"] == Status.MULTIPLE_SOLUTIONS
    assert f"leaps {leap}" in row["message"] if leap else "leaps" not in row["message"]


def test_the_findings_have_chinese_words():
    names = Names(Puzzle.parse(f"{FINISHED}.Whisper~1~R1C1~R1C6"), lang="zh")
    reductions = check(FINISHED, minimal=True, **QUICK).reductions
    findings = [suggestions_finding(suggested(DRAFT, "cage"), names), reductions_finding(reductions, names)]
    texts = itertools.chain(*([each.text, *each.items] for each in [*findings, *gap_findings(names)]))
    assert not any(word in text for text in texts for word in ("solution", "cage", "leap", "leave"))
    assert len(findings[0].mends) == 10


def test_a_clue_is_named_with_the_digits_that_it_lists():
    puzzle = Puzzle.parse(".Shape~4x4.ContainAtLeast~1_2~R1C1~R1C2~R2C1")
    (clue,) = puzzle.rules.constraints
    assert Names(puzzle).rule(clue) == "cage of listed digits (1 2) at r1c1 r1c2 r2c1"
    dot = Puzzle.parse(".Shape~4x4").rules.adding(v.Difference((0, 1), 2))
    assert "（2）" in Names(Puzzle("." * 16, rules=dot), lang="zh").rule(*dot.constraints)
