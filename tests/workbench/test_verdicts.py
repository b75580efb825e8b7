"""A verdict is about the whole puzzle, and every command gives the same one."""

import json
import re
from dataclasses import dataclass

import pandas as pd
import pytest

import workbench
from strategies import Distinct, Ladder, variants as v
from workbench import Puzzle, Status, WorkbenchError
from workbench.engines.backtracking import Backtracking

PROPER = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
OPEN = PROPER.replace("9", ".")
ROW_COMMANDS = ["solve", "check", "rate", "canon", "dedupe"]


def fpuzzles(givens, ruleset="", **fields):
    size = round(len(givens) ** 0.5)
    cells = [{} if sign == "." else {"value": int(sign), "given": True} for sign in givens]
    rows = [cells[start : start + size] for start in range(0, len(cells), size)]
    return json.dumps({"size": size, "grid": rows, "ruleset": ruleset, **fields})


def only(text):
    (entry,) = workbench.read(text.encode())
    return entry.puzzle


def status_of(text):
    return workbench.solve(only(text)).status


@pytest.mark.parametrize("command", ROW_COMMANDS)
@pytest.mark.parametrize("givens", [PROPER, OPEN, "1" + PROPER[1:]], ids=["one", "many", "none"])
def test_every_command_says_that_a_rule_is_unread(wb, command, givens):
    text = fpuzzles(givens, "Both diagonals contain 1-9.")
    ran = wb(command, "-", "--format", "csv", stdin=text)
    (row,) = ran.rows
    assert (ran.status, row["status"]) == (1, "unread-rules")
    assert "Both diagonals" in row["message"]
    (ignoring,), (plain,) = (
        wb(command, "-", "--format", "csv", *options, stdin=source).rows
        for source, options in ((text, ["--ignore-unread"]), (givens, []))
    )
    assert ignoring["status"] == plain["status"]


def test_the_one_solution_that_the_rules_allow_is_still_given(wb):
    text, plain = fpuzzles(PROPER, "Grey cells are odd."), workbench.rate(PROPER)
    (solved,), (rated,) = (wb(name, "-", "--format", "csv", stdin=text).rows for name in ("solve", "rate"))
    assert solved["solution"] == workbench.solve(PROPER).solution
    assert (rated["level"], float(rated["er"])) == (plain.level, plain.er)
    assert "unread-rules" in wb("rate", "-", "--format", "line", stdin=text).out
    explained = wb("explain", "-", stdin=text)
    assert explained.status == 1 and "Grey cells" in explained.out + explained.err and "r1c1" in explained.out


def test_a_stored_solution_that_agrees_makes_it_ok():
    solution = list(map(int, workbench.solve(PROPER).solution))
    assert status_of(fpuzzles(PROPER, "Grey cells are odd.", solution=solution)) is Status.OK
    assert status_of(fpuzzles(PROPER, "Grey cells are odd.", solution=solution[::-1])) is Status.UNREAD_RULES


def test_it_gets_no_mend(wb):
    assert workbench.check(OPEN).diagnosis.repairs or workbench.check(OPEN).diagnosis.additions
    told = wb("check", "-", stdin=fpuzzles(OPEN, "Grey cells are odd.")).out
    assert "Grey cells" in told and "dding" not in told


def test_it_is_no_repeat_and_is_left_out_of_data_sets_and_books(wb, tmp_path):
    text = "\n".join([PROPER, *(fpuzzles(PROPER, f"Cells on a line sum to {total}.") for total in (5, 5, 6))])
    assert len(wb("dedupe", "-", "--format", "csv", stdin=text).rows) == 4
    ran = wb("dataset", "-", "-o", tmp_path / "set", "--split", "100/0/0", stdin=text)
    assert ran.err.count("sum to") == 3
    assert len((tmp_path / "set" / "train.csv").read_text().splitlines()) == 2
    assert wb("print", "-", "-o", tmp_path / "book.pdf", stdin=text).err.count("sum to") == 3


def test_it_can_still_be_drawn_and_converted(wb, tmp_path):
    drawing = [{"lines": [["R1C1", "R1C2"]], "outlineC": "#FF0000", "width": 0.2}]
    text = fpuzzles(OPEN, "Digits on the red line are primes.", line=drawing)
    assert json.loads(wb("convert", "-", "--format", "fpuzzles", stdin=text).out)["line"] == drawing
    assert "are primes" in workbench.puzzle_svg(only(text))


@pytest.mark.parametrize(
    "sentence",
    [
        "Every row has an even digit in its middle.",
        "No two touching cells total 7.",
        "The four corners hold the same number.",
        "Ones never neighbour twos.",
        "Box 5 is a magic square.",
        "Digits in a cage multiply to its clue.",
        "每个角上的数字都是奇数。",
    ],
)
def test_a_sentence_about_the_grid_is_unread(sentence):
    cage = [{"cells": ["R1C3"], "value": "9"}]
    assert (
        status_of(fpuzzles(PROPER, f"Normal sudoku rules apply. {sentence}", killercage=cage))
        == "unread-rules"
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "Normal sudoku rules apply.",
        "Place the digits 1 to 9 once each in every row, column and 3x3 box.",
        "Some digits are already given.",
        "Complete the grid so each row, column and box has the numbers 1 to 9.",
        "Daily Sudoku. There are no other rules. Only 24 givens! Hint: look at the 7s.",
        "在空格内填入数字1到9，使得每行、每列及每个宫内的数字都不重复。",
        "Digits in a cage sum to the number in its corner, and do not repeat.",
        "Have fun! Thanks to my testers.",
    ],
)
def test_usual_rules_present_clues_and_greetings_are_harmless(sentence):
    assert status_of(fpuzzles(PROPER, sentence, killercage=[{"cells": ["R1C3"], "value": "9"}])) is Status.OK


def test_any_unknown_text_is_enough_without_a_single_solution():
    assert status_of(fpuzzles(PROPER, "Mind the gap.")) is Status.OK
    assert status_of(fpuzzles(OPEN, "Mind the gap.")) is Status.UNREAD_RULES
    assert status_of(fpuzzles(OPEN, "Normal sudoku rules apply.")) is Status.MULTIPLE_SOLUTIONS


@pytest.mark.parametrize("seed", range(3))
def test_our_own_words_for_every_clue_are_recognised(every_clue, seed):
    for clue in every_clue(v.grid(9), seed):
        puzzle = Puzzle("." * 81, rules=v.grid(9).adding(clue))
        about = only(workbench.convert(puzzle, "fpuzzles")).about
        assert about.unread + about.unclear == (), clue


@pytest.mark.parametrize(("cells", "unread"), [((0, 1), ()), ((0,), ("1 coloured cell",)), ((0, 1, 5), None)])
def test_a_colour_that_only_tints_a_clue_is_no_rule(cells, unread):
    document = json.loads(fpuzzles("." * 16, killercage=[{"cells": ["R1C1", "R1C2"], "value": "3"}]))
    for cell in cells:
        document["grid"][cell // 4][cell % 4] = {"c": "#A8A8A8"}
    puzzle = only(json.dumps(document))
    assert puzzle.about.unread == (("3 coloured cells",) if unread is None else unread)
    assert json.loads(workbench.convert(puzzle, "fpuzzles"))["grid"] == document["grid"]


@dataclass(frozen=True)
class Lax(v.Clue):
    """Its relations allow what it bans."""

    def holds(self, digits):
        return False

    def relations(self):
        yield Distinct(self.cells)


LAX = Puzzle(PROPER, rules=v.grid(9).adding(Lax((0, 1))))


@pytest.mark.parametrize("command", ["solve", "check", "rate"])
def test_a_clue_that_contradicts_itself_is_unsupported(wb, command):
    ran = wb(command, str(LAX), "--format", "csv")
    assert (ran.status, ran.rows[0]["status"]) == (1, "unsupported")
    assert "relations" in ran.rows[0]["message"]


def test_a_clue_that_contradicts_itself_is_not_explained_or_played(sit_down):
    with pytest.raises(WorkbenchError, match="relations"):
        workbench.solution_path(LAX)
    with pytest.raises(Exception, match="relations"):
        sit_down(str(LAX))


def steps_within(steps):
    for step in steps:
        yield step.technique
        yield from steps_within(step.trial.steps if step.trial else ())


@pytest.mark.parametrize("others", [["naked-single"], ["hidden-single", "no-repeat"]])
def test_a_trial_uses_only_what_its_ladder_holds(others):
    ladder, used = Ladder("few", [*others, "trial"]), set()
    for made in workbench.generate(1, size=6, variant="thermo", seed=2):
        trials = [step for step in workbench.solution_path(made.puzzle, ladder=ladder).steps if step.trial]
        used |= set(steps_within(trials))
    assert {others[0], "trial"} <= used <= {*others, "trial"}


def test_an_ablation_of_variants_agrees_with_leaving_out(wb, tmp_path):
    made = wb("generate", "--size", 6, "--variant", "killer", "-n", 8, "--seed", 1).out
    ladder = tmp_path / "few.toml"
    ladder.write_text('name = "few"\ntechniques = ["naked-single", "hidden-single", "sum-bounds", "trial"]\n')
    solved = [
        sum(
            row["solved"].lower() == "true"
            for row in wb("rate", "-", "--format", "csv", "--ladder", ladder, *less, stdin=made).rows
        )
        for less in ([], ["--without", "trial"])
    ]
    assert solved[0] > solved[1]
    wb("report", "-", "--ladder", ladder, "--ablate", "-o", tmp_path / "report", stdin=made)
    needed = pd.read_csv(tmp_path / "report" / "techniques.csv", index_col="technique")["needed"]
    assert needed["trial"] == solved[0] - solved[1]


def test_options_that_would_mislead_are_refused_or_answered(wb, tmp_path):
    (plugin := tmp_path / "fixed.py").write_text(
        "from strategies.variants import Cage\nclues = [Cage((0, 1), 3)]\n"
    )
    assert wb("generate", "--plugin", plugin).status == 2
    assert "leave out" in wb("hunt", "--maximise", "er", "--max-seconds", 1, "--plugin", plugin).err
    assert wb("rate", PROPER, "--ladder", "classic", "--ladder", "se").status == 2
    assert wb("rate", OPEN, "--template", "%r").out.split()[0] == "-"
    assert "one solution" in wb("check", OPEN, "--minimal", "--format", "csv").rows[0]["message"]


@pytest.mark.parametrize(
    ("single", "many"),
    [
        (workbench.solve, workbench.solve_many),
        (workbench.check, workbench.check_many),
        (workbench.rate, workbench.rate_many),
    ],
)
@pytest.mark.parametrize(
    "options",
    [
        {"variant": "diagonal"},
        {"constraints": [v.Cage((0, 1), 3)]},
        {"ignore_unread": True, "time_limit": 30},
    ],
)
def test_twins_take_the_same_options(single, many, options):
    status = single(PROPER, **options).status
    assert (status is Status.OK) == ("time_limit" in options)
    assert many([PROPER], **options)["status"].tolist() == [status]


def test_parse_is_the_strict_inverse_of_str(every_clue):
    puzzles = [Puzzle(PROPER), Puzzle("1" + "." * 35, rules=v.grid(6)), Puzzle("." * 16, rules=v.grid(4))]
    puzzles += [Puzzle(PROPER, rules=v.grid(9).adding(clue)) for clue in every_clue(v.grid(9), 1)]
    puzzles.append(Puzzle.from_position(Puzzle(PROPER).position.without([(0, 2)])))
    assert [Puzzle.parse(str(puzzle)) for puzzle in puzzles] == puzzles
    for loose in (f"{PROPER} easy", PROPER[:-1], " ".join(PROPER), ""):
        with pytest.raises(WorkbenchError):
            Puzzle.parse(loose)


@pytest.mark.parametrize("form", ["{title}\n{grid}\n", "{title}\n\n{drawn}\n"])
def test_a_title_that_names_a_variant_counts_without_a_single_solution(form):
    def status(title, grid):
        drawn = "\n".join(v.grid(9).in_rows(grid))
        return status_of(form.format(title=title, grid=grid, drawn=drawn))

    assert status("Anti-knight Sudoku", OPEN) is Status.UNREAD_RULES
    assert status("Anti-knight Sudoku", PROPER) is Status.OK
    assert status("Diagonal symmetry", OPEN) is Status.MULTIPLE_SOLUTIONS


@pytest.mark.parametrize(
    "command", ["convert", "convert --format grid", "convert --format pencilmarks", "dedupe", "canon"]
)
@pytest.mark.parametrize(
    "fields", [{}, {"killercage": [{"cells": ["R1C3"], "value": "9"}]}], ids=["plain", "killer"]
)
def test_an_unread_rule_survives_our_own_output(wb, command, fields):
    other = workbench.solve(PROPER).solution[:-1] + "."
    written = wb(
        *command.split(), "-", stdin=f"{fpuzzles(OPEN, 'Corners are odd.', **fields)}\n{other}\n"
    ).out
    first, second = wb("solve", "-", "--format", "csv", stdin=written).rows
    assert (first["status"], second["status"]) == ("unread-rules", "ok")
    assert first["message"].count("not read") == 1 and "Corners are odd" in first["message"]


@pytest.mark.parametrize(
    ("clue", "sentence"),
    [
        (None, "Normal sudoku rules apply (plus anti-knight)."),
        (None, "Anti-king, good luck!"),
        (None, "Digits cannot repeat in the marked cells."),
        (None, "There is no negative constraint, but all corners are odd."),
        (None, "Every 1 sits directly above a 2."),
        (v.Cage((0, 1), 5), "All cages have different totals."),
        (v.Cage((0, 1), 5), "Every cage must contain a 9."),
        (v.Thermometer((0, 1)), "Digits decrease from the bulb of a thermometer."),
        (v.Difference((0, 1)), "Digits joined by a white dot are not consecutive."),
        (v.Difference((0, 1)), "Every possible dot is shown."),
        (v.Whisper((0, 1)), "Neighbours on a green line differ by at most 5."),
        (v.Odd(0), "Digits in grey circles are even."),
    ],
)
def test_a_twist_on_the_usual_words_is_unread(clue, sentence):
    puzzle = Puzzle(PROPER, rules=v.grid(9).adding(*[clue] * bool(clue)))
    document = json.loads(workbench.convert(puzzle, "fpuzzles")) | {"ruleset": sentence}
    assert only(json.dumps(document)).about.unread


EASY_LINE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"


@pytest.mark.parametrize(("limit", "wanted"), [(None, None), (7, 60), (600, 600)])
def test_reasoning_counts_solutions_for_at_least_a_minute(limit, wanted, monkeypatch):
    limits, search = [], Backtracking.search
    monkeypatch.setattr(
        Backtracking, "search", lambda self, *given: limits.append(given[1].seconds) or search(self, *given)
    )
    workbench.solution_path(EASY_LINE, time_limit=limit)
    workbench.next_step(EASY_LINE, time_limit=limit)
    assert limits == [wanted, wanted]


def test_a_disguise_changes_no_canonical_minutes():
    disguises = [workbench.shuffle(EASY_LINE, seed=seed) for seed in range(4)]
    assert workbench.rate_many(disguises, canonical=True, human=True)["minutes"].nunique(dropna=False) == 1


def test_a_filter_is_refused_for_one_puzzle():
    with pytest.raises(TypeError, match="rate_many"):
        workbench.rate(EASY_LINE, level="hardcore")


def test_the_game_refuses_a_puzzle_in_the_player_s_language(wb):
    ran = wb("play", "123" + "." * 78, "--lang", "zh", stdin="")
    assert "多个解" in ran.err + ran.out and "solutions" not in ran.err + ran.out


@pytest.mark.parametrize("command", ["rate --format csv", "explain --format jsonl", "hint --format text"])
def test_no_output_overwrites_a_ladder_that_another_extends(command, wb, tmp_path):
    (base := tmp_path / "base.toml").write_text(text := 'techniques = ["hidden-single"]')
    (child := tmp_path / "child.toml").write_text('extends = "base.toml"')
    ran = wb(*command.split(), EASY_LINE, "--ladder", child, "-o", base)
    assert (ran.status, "also an input" in ran.err, base.read_text()) == (2, True, text)


def test_an_array_cannot_be_resumed(wb, tmp_path):
    ran = wb("convert", EASY_LINE, "-o", tmp_path / "grids.npy", "--resume")
    assert ran.status == 2 and "--resume" in ran.err


def test_a_clash_is_named_as_the_puzzle_has_it():
    assert workbench.solve("AA" + "." * 70 + "BCDEFGHI.", alphabet="A-I").message.startswith(
        "box 1 has A twice"
    )
    jigsaw = "1..." + ".1.." + "." * 8 + " 1112132233423444"
    assert workbench.solve(jigsaw.replace(".1..", "1...", 1)).message.startswith("region 1 has 1 twice")


def test_a_stored_solution_puts_no_unread_rule_into_a_prompt_or_a_data_set(tmp_path):
    solution = workbench.solve(EASY_LINE).solution
    record = json.dumps({"puzzle": EASY_LINE, "rules": "Fog covers the cells.", "solution": solution})
    with pytest.raises(workbench.WorkbenchError, match="not read"):
        workbench.prompt(record)
    assert workbench.dataset([record, EASY_LINE[::-1]], tmp_path, split="100/0/0")["counts"]["rejected"] == 1


def test_an_explanation_names_what_was_not_read(wb):
    assert "fog" in wb("explain", f"{EASY_LINE}  # unread-rules: not read: fog").out


@pytest.mark.parametrize("variant", [None, "diagonal"])
def test_a_symmetry_refuses_a_count_of_clues_at_once(variant):
    with pytest.raises(workbench.WorkbenchError, match="multiple of 4, or one more"):
        workbench.generate(symmetry="rotate90", clues=30, variant=variant)


def test_editing_keeps_the_player_s_digits(wb):
    record = json.dumps({"puzzle": EASY_LINE, "current": "4" + EASY_LINE[1:]})
    assert "your 4" in wb("play", record, "--edit", stdin="start\nr1c1\n").out


def test_an_answer_that_leaves_an_extra_cell_no_digit_is_wrong():
    puzzle = ".Shape~4x4.Var~A.Arrow~VA~R1C1~R1C2"
    assert workbench.check_answer(puzzle, "4321214334121234").wrong == (0, 1)
    assert workbench.check_answer(puzzle, "1234341221434321").result == "correct"


def test_a_mistyped_number_is_mended_however_large(wb):
    givens = ".~R1C3_3~R1C4_4.~R1C1_1~R2C3_1~R3C1_2~R4C2_3"
    assert "change it to 11" in wb("check", f".Shape~4x4.Sum~12_=_1_2~R1C3~R1C4{givens}").out


def test_an_answer_is_read_alike_by_a_check_and_a_reward():
    puzzle, rows = "1234341221434...", ["1234", "3412", "2143", "4321"]
    latex = " \\\\\n".join(map(" & ".join, rows))
    lettered = "\n".join(f"{name} {' '.join(row)}" for name, row in zip("abcd", rows, strict=True))
    for answer in (latex, lettered):
        assert workbench.check_answer(puzzle, answer).result == "correct"
        assert workbench.reward(puzzle, answer) == 1


@pytest.mark.parametrize("size", [6, 9])
def test_a_disguise_keeps_a_stored_solution_right(wb, size):
    (made,) = workbench.generate(1, size=size, seed=1)
    table = f"puzzle,solution\n{made.puzzle},{made.solution}\n"
    (row,) = wb("convert", "-", "--seed", "1", "--keep-columns", "--format", "csv", stdin=table).rows
    assert row["solution"] == workbench.solve(row["puzzle"]).solution != made.solution


@pytest.mark.parametrize(
    "command", ["convert --seed 1 --keep-columns", "dataset --augment 1 --split 100/0/0"]
)
def test_a_disguise_moves_lists_and_masks_and_leaves_the_rest(wb, tmp_path, command):
    (made,) = workbench.generate(1, seed=1)
    mask = re.sub("[1-9]", "1", str(made.puzzle)).replace(".", "0")
    rows = [list(map(int, made.solution[at : at + 9])) for at in range(0, 81, 9)]
    columns = {"puzzle": str(made.puzzle), "rows": [rows], "mask": mask, "seen": pd.Timestamp("2020-01-01")}
    pd.DataFrame(columns).to_parquet(source := tmp_path / "in.parquet")
    name, *options = command.split()
    assert wb(name, source, *options, "--format", "parquet", "-o", tmp_path / "out").status == 0
    row = pd.read_parquet(tmp_path / ("out" if name == "convert" else "out/train.parquet")).iloc[-1]
    assert (
        "".join(str(digit) for each in row["rows"] for digit in each)
        == workbench.solve(row["puzzle"]).solution
    )
    assert [sign == "1" for sign in row["mask"]] == [sign != "." for sign in row["puzzle"]]
    assert (row["puzzle"] != str(made.puzzle), row["seen"]) == (True, columns["seen"])


def test_the_numbers_of_the_columns_under_an_answer_are_no_row():
    (made,) = workbench.generate(1, seed=1)
    rows = [f"{name} {' '.join(made.solution[9 * at : 9 * at + 9])}" for at, name in enumerate("ABCDEFGHI")]
    assert workbench.check_answer(made.puzzle, "\n".join([*rows, "  1 2 3 4 5 6 7 8 9"])).result == "correct"


def test_a_lesson_takes_only_puzzles_that_need_it(wb, tmp_path):
    game_id = "2dca21a5c821233493de7493-6x6-killer-d3"
    assert (
        "without naked-pair" in wb("print", game_id, "--lesson", "naked-pair", "-o", tmp_path / "a.pdf").err
    )


def test_groups_that_match_through_a_third_get_one_letter():
    items = ".SameValues~2~R1C1~R4C4.SameValues~2~R2C5~R5C8.SameValues~2~R4C4~R2C5"
    cages = json.loads(workbench.convert(f".Shape~9x9{items}", "fpuzzles"))["cage"]
    assert [cage["value"] for cage in cages] == ["A"] * 4


@pytest.mark.parametrize("form", [" ".join, list, lambda grid: list(map(float, grid)), lambda grid: [grid]])
@pytest.mark.parametrize("size", [4, 9])
def test_a_disguise_moves_a_solution_in_any_form_and_no_other_numbers(wb, size, form):
    (made,) = workbench.generate(1, size=size, seed=1)
    others = {"id": "2024010112300010", "counts": [2] * size**2}
    record = json.dumps({"puzzle": str(made.puzzle), "solution": form(made.solution), **others})
    out = wb("convert", "-", "--seed", "1", "--keep-columns", "--format", "jsonl", stdin=record).out
    assert wb("check", "-", stdin=out).status == 0 and json.loads(out).items() >= others.items()


def test_an_array_takes_no_grid_whose_title_may_be_a_rule():
    with pytest.raises(workbench.WorkbenchError, match="not read"):
        workbench.to_array("Thermo Sudoku\n123" + "." * 78)
