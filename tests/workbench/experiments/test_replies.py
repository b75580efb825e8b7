import json
import random
import re

import pytest
from hypothesis import given, settings, strategies as st

from strategies import variants as v
from workbench import Puzzle, WorkbenchError, generate, prompt, reward, solve
from workbench.formats.prompts.writing import grid_rows
from workbench.formats.writers import boxed

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
RIGHT = solve(PUZZLE).solution
WRONG = RIGHT[1] + RIGHT[0] + RIGHT[2:]


def rows(grid):
    return re.findall(".{9}", grid)


def lines(grid, form="{row}", gap=" ", end="\n"):
    return end.join(
        form.format(n=n, row=gap.join(row), z="一二三四五六七八九"[n - 1])
        for n, row in enumerate(rows(grid), 1)
    )


def moves(grid, form):
    cells = (cell for cell in range(81) if PUZZLE[cell] == ".")
    return "\n".join(form.format(r=cell // 9 + 1, c=cell % 9 + 1, d=grid[cell]) for cell in cells)


def table(grid):
    head = "|   | " + " | ".join(f"C{n}" for n in range(1, 10)) + " |\n" + "|:-:" * 10 + "|\n"
    return head + lines(grid, "| **R{n}** | {row} |", " | ")


def latex(grid):
    return (
        r"\begin{array}{|ccc|ccc|ccc|} \hline "
        + lines(grid, gap=" & ", end=r" \\ ")
        + r" \\ \hline \end{array}"
    )


FORMS = {
    "line": lambda g: g,
    "spreadsheet": lambda g: f"{g}.0",
    "sentence": lambda g: f"After some work, the solution is {g}. I hope that helps!",
    "spaced-sentence": lambda g: f"**Final answer:** {' '.join(g)}.",
    "rows-after-words": lambda g: f"So the grid is {lines(g)}",
    "empty-cells": lambda g: "Answer: " + "".join(d for d, p in zip(g, PUZZLE, strict=True) if p == "."),
    "tags": lambda g: f"<think>Row 1 needs 2, 3, 4.</think>\n<answer>\n{lines(g)}\n</answer>",
    "tags-upper": lambda g: f"I will put it between <answer> and </answer>.\n<ANSWER>{g}</ANSWER>",
    "tag-cut-by-stop": lambda g: f"Here:\n<answer>\n{lines(g, gap='')}",
    "tag-on-first-row": lambda g: f"<answer>{lines(g)}</answer> Let me know if r1c1 = 9 is unclear.",
    "boxed": lambda g: rf"So r1c1 is $\boxed{{4}}$, and in all $\boxed{{\text{{{g}}}}}$.",
    "boxed-array": lambda g: rf"\[ \boxed{{{latex(g)}}} \]",
    "digit-boxed-last": lambda g: f"{lines(g)}\n\nThe corner is \\boxed{{4}}.",
    "latex-lines": lambda g: "$$\n\\begin{bmatrix}\n" + lines(g, r"{row} \\", " & ") + "\n\\end{bmatrix}\n$$",
    "latex-bold": lambda g: latex(g).replace("7", r"\textcolor{blue}{\mathbf{7}}"),
    "fence": lambda g: "```text\n" + "\n".join(boxed(g)) + "\n```\nEach row has 1 2 3 4 5 6 7 8 9.",
    "box-drawing": lambda g: "\n".join(boxed(g)).translate(str.maketrans("|-+", "│─┼")),
    "broken-bars": lambda g: "\n".join(boxed(g)).replace("|", "¦"),
    "notes": lambda g: lines(g, "{row}  hard row"),
    "bands": lambda g: "\n\n".join("\n".join(lines(g).split("\n")[at : at + 3]) for at in (0, 3, 6)),
    "markdown": table,
    "numbered-table": lambda g: (
        "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n" + "|---" * 10 + "|\n" + lines(g, "| {n} | {row} |", " | ")
    ),
    "header": lambda g: "    1 2 3 4 5 6 7 8 9\n" + lines(g, "{n} | {row}"),
    "numbered-list": lambda g: lines(g, "{n}. {row}", ", "),
    "labelled": lambda g: lines(g, "- **Row {n}:** [{row}] ✓", ", "),
    "labelled-remarks": lambda g: lines(g, "Row {n}: {row} (all 9 digits)"),
    "rows-among-prose": lambda g: lines(g, "Now the next row, with care.\nRow {n} is {row}."),
    "chinese": lambda g: "最终答案如下：\n" + lines(g, "第{z}行：{row}", "，"),
    "full-width": lambda g: lines(g).translate(str.maketrans("123456789", "１２３４５６７８９")),
    "json": lambda g: (
        "```json\n" + json.dumps({"solution": [list(map(int, row)) for row in rows(g)]}) + "\n```"
    ),
    "json-strings": lambda g: json.dumps({"grid": rows(g)}),
    "json-indented": lambda g: "Here:\n" + json.dumps([list(map(int, row)) for row in rows(g)], indent=2),
    "python": lambda g: "grid = [\n" + lines(g, "    [{row}],  # row {n}", ", ") + "\n]",
    "html": lambda g: "<table>" + lines(g, "<tr><td>{row}</td></tr>", "</td><td>", "") + "</table>",
    "echo-first": lambda g: f"{prompt(PUZZLE)}\n\nThe puzzle:\n{table(PUZZLE)}\n\nSolved:\n{table(g)}",
    "echo-last": lambda g: f"{lines(g)}\n\nCompare the givens:\n{lines(PUZZLE)}",
    "checked": lambda g: (
        f"{lines(g)}\n\nCheck:\n"
        + lines("123456789" * 9, "Row {n}: {row} ✓")
        + "\n"
        + lines(g[::-1], "Column {n}: {row}")
    ),
    "corrected": lambda g: f"{lines(g[::-1])}\n\nWait, that breaks the givens. Corrected:\n\n{lines(g)}",
    "corrected-tags": lambda g: (
        f"<answer>{g[::-1]}</answer>\nOr rather, that was wrong.\n<answer>{g}</answer>"
    ),
    "amended": lambda g: f"{lines('1' + g[1:])}\nOops, a typo: r1c1 should be {g[0]}.",
    "moves": lambda g: moves(g, "r{r}c{c}={d}"),
    "moves-in-words": lambda g: (
        "Suppose R1C1 is 2. That leads to a contradiction.\n"
        + moves(g, "* Place **{d}** in row {r}, column {c}.")
    ),
    "moves-in-tags": lambda g: moves(g, "Next.\n<ANSWER>\nr{r}c{c}: {d}\n</ANSWER>"),
    "moves-in-chinese": lambda g: moves(g, "第{r}行第{c}列填{d}。"),
    "moves-in-json": lambda g: moves(g, '{{"r{r}c{c}": {d}}}'),
    "records": lambda g: moves(g, '{{"row": {r}, "col": {c}, "value": {d}}}'),
    "words-after-rows": lambda g: f"array([{lines(g, '[{row}],', ', ')}]) is the solution<|im_end|>",
    "rows-in-a-sentence": lambda g: f"So we get {' '.join(rows(g))} and that is it",
    "labels-on-one-line": lambda g: lines(g, "Row {n}: {row}.", end=" "),
    "labels-from-0": lambda g: "\n".join(f"Row {n}: {row}" for n, row in enumerate(rows(g))),
    "columns-checked": lambda g: f"{lines(g)}\n\nThe columns:\n" + "\n".join(g[c::9] for c in range(9)),
    "stage-recalled": lambda g: f"{lines(g)}\n\nThe hard part came here:\n{lines(g[:20] + PUZZLE[20:])}",
    "form-recalled": lambda g: f"You want <answer>9 rows of 9 digits</answer>.\n{lines(g)}",
    "pointed-at": lambda g: f"{lines(g)}\n\\boxed{{\\text{{The solution is the grid above}}}}",
    "reasons-last": lambda g: f"<answer>{g}</answer><reasoning>Not {g[::-1]}.</reasoning>",
    "tried-again": lambda g: f"{lines(g[::-1])}\nThis fails. Try another:\n{lines(g)}",
    "row-amended": lambda g: f"{lines('1' + g[1:])}\nCorrection: Row 1: {g[:9]}",
    "chat": lambda g: [{"role": "user", "content": RIGHT}, {"role": "assistant", "content": lines(g)}],
}


@pytest.mark.parametrize("form", FORMS)
def test_an_answer_is_found_in_each_form_and_its_mistakes_count(form):
    assert reward(PUZZLE, FORMS[form](RIGHT)) == 1
    assert 0.4 < reward(PUZZLE, FORMS[form](WRONG)) < 0.5
    assert reward(PUZZLE, FORMS[form](WRONG), partial=False) == 0


@pytest.mark.parametrize(
    "text",
    [
        f"{RIGHT}\n{WRONG}",
        f"{lines(RIGHT)}\n\n{lines(WRONG)}",
        f"It is either {WRONG} or {RIGHT}.",
        f"Option 1:\n{lines(WRONG)}\n\nOption 2:\n{lines(RIGHT)}",
        f"<answer>{WRONG}\n{RIGHT}</answer>",
        f"<answer>{WRONG}</answer> or <answer>{RIGHT}</answer>",
        f"<answer>{RIGHT}</answer><answer>{WRONG}</answer>",
        f"<answer>{RIGHT}</answer> No: <answer>{RIGHT[:70]}</answer>",
        f"{RIGHT}\n<answer>{WRONG}</answer>\n{RIGHT}",
        f"<think>{RIGHT}</think>I give up.",
        f"{RIGHT}4",
        f"<answer>7 {lines(RIGHT)}</answer>",
        f"{RIGHT}\n<answer>No solution</answer>",
        f"Answer 1: {WRONG}\nAnswer 2: {RIGHT}",
        f"It is one of these: {WRONG}, {RIGHT}",
        f"{lines(WRONG)}\n\n{lines(RIGHT)}",
        f"<answer>{WRONG}</answer><answer>{RIGHT}</answer>",
        "\n".join(moves(str(digit) * 81, "r{r}c{c}={d}") for digit in range(1, 10)),
        moves(RIGHT, "r{r}c{c} is {d} or 1"),
    ],
    ids=range(19),
)
def test_listing_several_answers_does_not_earn_the_best(text):
    assert reward(PUZZLE, text) < 0.5


def test_what_takes_no_reasoning_earns_nothing():
    dice, start = random.Random(1), Puzzle(PUZZLE).position
    guess = "".join(
        str(digit or dice.choice(sorted(left)))
        for digit, left in zip(start.digits, start.candidates, strict=True)
    )
    another = solve("." * 81, limit=1).solution
    assert [reward(PUZZLE, text) for text in (PUZZLE, prompt(PUZZLE), guess, another, "5" * 81, "")] == [
        0
    ] * 6


def test_any_solution_of_an_ambiguous_puzzle_is_right():
    ambiguous = PUZZLE[:40] + "." * 41
    first, *_, last = solve(ambiguous, limit=150, list_all=True).listed
    assert (reward(ambiguous, first), reward(ambiguous, last)) == (1, 1)
    assert reward(ambiguous, last[:-2] + last[-1] + last[-2]) < 0.5


def test_a_valid_grid_that_breaks_a_clue_or_a_struck_candidate_is_wrong():
    grid = "1234341221434321"
    assert [
        reward(f".Shape~4x4{item}", grid) == 1
        for item in (".Cage~3~R1C1~R1C2", ".Cage~4~R1C1~R1C2", ".~R1C1_2_3")
    ] == [True, False, False]


def _emptied(rules, **about):
    full = Puzzle("." * len(rules.cells), rules=rules)
    solution = solve(full, limit=1).solution
    stored = solution.translate(str.maketrans(rules.symbols, "123456789ABCDEFG"[: rules.size]))
    return Puzzle("..." + stored[3:], rules=rules), stored


@pytest.mark.parametrize(
    "rules", [v.grid(16), v.overlapping(), v.board(6, 6, lowest=0)], ids=["16", "samurai", "from-0"]
)
def test_other_grids_are_answered_as_their_prompts_ask(rules):
    puzzle, solution = _emptied(rules)
    assert reward(puzzle, f"{prompt(puzzle)}\nIt is:\n{grid_rows(puzzle, solution)}\nDone.") == 1
    assert reward(puzzle, "Thus\n" + "\n".join(boxed(puzzle.spelled(solution), rules=rules))) == 1
    assert reward(puzzle, f"It is:\n{grid_rows(puzzle, solution[1] + solution[1:])}") < 0.5
    numbers = [str(rules.face(int(sign, 36))) for sign in solution]
    assert reward(puzzle, "So\n" + "\n".join(map(", ".join, rules.in_rows(numbers)))) == 1


def test_unread_rules_are_never_rewarded():
    (killer,) = generate(size=4, variant="killer", seed=1)
    assert reward(killer, killer.solution) == 1
    with pytest.raises(WorkbenchError, match="unread-rules"):
        reward(prompt(killer).replace("Rules:", "Rules:\nAll corners are odd."), killer.solution)


PIECES = [
    *"<answer> </answer> \\boxed{ } | r1c1 r0c0 = ≠ 1 9 0 . ² ٣ 一 第 行 Row if or".split(),
    *"– , : [ ] \ud800 \ue000 \0 é".split(),
    " ",
    "\n",
    RIGHT[:9],
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_no_text_raises(text):
    assert 0 <= reward(PUZZLE, text) < 1


@pytest.mark.parametrize(
    "value",
    [None, 7, float("nan"), float("inf"), b"\xff", [], {}, [[1, 2]], "[" * 5000, 10**5000],
    ids=range(10),
)
def test_nor_does_any_other_value(value):
    assert reward(PUZZLE, value) == 0
