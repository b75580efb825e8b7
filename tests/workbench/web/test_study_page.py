"""Study and Practice: the user's work stays, what is wrong is shown, and each finding has its mend."""

import io
import json
import re

import pytest

import workbench
from strategies import TECHNIQUES, Candidate, cell_name
from workbench.explaining.lessons import example_of
from workbench.formats.variants.links import unpack
from workbench.formats.writers import pencilmark_grid
from workbench.web.sheets import sheet_at

expect = pytest.importorskip("playwright.sync_api").expect

# Its solution begins 479382651.
EASY = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
KILLER = str(workbench.puzzle_for_id("0123456789abcdef01234567-4x4-killer-d1"))
SMALL_PHONE = (375, 553)

# Drawing a PNG holds the GIL for longer than the process waits for its page.
SLOW_PNG = """
import ctypes
from workbench.web import answers, study

def _slowly(svg, draw=study.to_png):
    ctypes.PyDLL(None).sleep(2)
    ctypes.CDLL(None).sleep(1)
    return draw(svg)

def nothing(position):
    return []

answers.FORSAKEN_SECONDS, study.to_png = 1.5, _slowly
"""


def example(technique):
    position = example_of(TECHNIQUES[technique]).position
    return sheet_at(workbench.Puzzle(str(position)), position)


def picture_of(puzzle):
    pytest.importorskip("cv2")
    from PIL import Image

    from workbench.drawing.png import to_png

    drawn = (
        Image.open(io.BytesIO(to_png(workbench.puzzle_svg(puzzle)))).reduce(2)
        if puzzle
        else Image.new("L", (99, 99))
    )
    drawn.convert("L").save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def exported_link(student):
    student.press("Export")
    student.press("SudokuPad link")
    link = student.page.get_by_role("textbox").input_value()
    return json.loads(unpack(link.partition("fpuzzles")[2]))


def test_chosen_steps_outlast_a_double_click_and_editing_and_travel_in_a_link(visit):
    student = visit("study", puzzle=EASY, choices="0.1", step=2, other=1)
    student.needs_chromium()
    student.button("Take this step and go on").dblclick(delay=200)
    student.sees("Step 3:")
    for _ in range(2):
        student.press("Edit")
    student.sees("Step 3:")
    assert student.fields["choices"] == "0.1-1.1"
    link = student.page.evaluate("location.href")
    student.press("Take back my step 2")
    student.sees("Take back my step 1")
    other = visit("play")
    other.cell("r1c1").wait_for()
    other.paste(link)
    other.sees("Take back my step 2")


def test_editing_shows_and_keeps_eliminations_and_its_undo_outlasts_a_change_of_language(visit):
    student = visit("study", puzzle=EASY, moves="strike r1c1=2,strike r1c1=7", edit=1)
    student.cell("r1c2").click()
    student.type("7")
    student.reads("r1c2: given 7")
    student.reads("r1c1: candidates 4 5 8")
    student.press("中文")
    student.press("撤销")
    student.reads("r1c2：候选数 2 5 7 8")
    student.reads("r1c1：候选数 4 5 8")


def test_the_open_dialog_keeps_what_it_cannot_read(visit):
    student = visit("study")
    student.press("Open")
    student.page.get_by_role("textbox").fill(EASY[1:])
    student.press("Open")
    student.has_in_sight(student.page.get_by_role("dialog").get_by_role("alert"))
    student.type("Escape")
    student.press("Open")
    expect(student.page.get_by_role("textbox")).to_have_value(EASY[1:])


def test_why_something_cannot_be_read_is_told_in_the_pages_language(visit):
    student = visit("study", locale="zh-CN")
    student.cell("r1c1").wait_for()
    for content, cause in [
        (EASY[1:].encode(), "有 80 格"),
        (b"\x89PNG cut short", "图片已损坏"),
        (b"GIF89a\x09\0\x09\0\x80\0\0", "PNG 或 JPEG"),
    ]:
        student.drop(content)
        student.sees(cause)


def test_a_sudokupad_link_has_what_convert_keeps_even_after_a_game(visit):
    cells = [{"value": int(d), "given": True} if d != "." else {} for d in EASY]
    drawing = [{"cells": ["R1C1"], "value": "hello"}]
    solution = list(map(int, workbench.solve(EASY).solution))
    document = {
        "size": 9,
        "grid": [cells[n : n + 9] for n in range(0, 81, 9)],
        "text": drawing,
        "solution": solution,
    }
    player = visit("play")
    player.cell("r1c1").wait_for()
    player.paste(json.dumps(document))
    player.reads("r1c1: candidates 2 4 5 7 8")
    player.cell("r1c1").click()
    player.type("4", "ArrowRight", "Shift+Digit2")
    player.sees("Struck 2 from r1c2")
    player.press("More")
    player.press("Study this position")
    player.sees("Step 1:")
    exported = exported_link(player)
    assert (exported["text"], exported["solution"]) == (drawing, solution)
    assert exported["grid"][0][:2] == [{"value": 4}, {"centerPencilMarks": [5, 7, 8]}]


def test_a_puzzle_with_unread_rules_gets_no_mend_and_can_be_played(visit):
    student = visit("study", puzzle=EASY, unread="the green cells")
    student.sees("Not all rules were read")
    student.sees("Step 1:")
    student.page.evaluate(
        "hash => location.hash = hash", f"#study?puzzle={EASY.replace('9', '.')}&unread=a+fog"
    )
    student.sees("Not read: a fog. The rules that were read allow several solutions.")
    student.rest()
    expect(student.page.locator(".findings button")).to_have_count(0)
    student.press("Play")
    student.reads("r1c3: candidates 2 5 8 9")
    student.type("h")
    student.sees("That needs the rules that were not read.")


def test_each_photo_stays_with_its_reading_and_a_refused_one_can_be_typed_beside(visit):
    student = visit("study", phone=SMALL_PHONE)
    student.sees("Type the givens")
    student.drop(picture_of(EASY))
    photo = student.page.locator(".photo img")
    student.is_told("One solution")
    first = photo.get_attribute("src")
    student.tap(student.cell("r9c1"))
    student.has_in_sight(
        *map(student.page.locator, (".photo", ".cells", ".pad")), "Printed", "Undo", "Study it"
    )
    student.drop(picture_of(None))
    student.sees("The photo was not read: no whole 9x9 grid")
    expect(photo).not_to_have_attribute("src", first)
    student.type("5")
    student.reads("r9c1: given 5")
    student.page.evaluate("history.back()")
    student.reads("r1c3: given 9")
    expect(photo).to_have_attribute("src", first)


def test_a_printed_digit_that_was_taken_for_the_players_is_put_right(visit):
    sheet = {"puzzle": EASY.replace("9", ".", 1), "moves": "place r1c3=9", "doubtful": "r1c7"}
    student = visit("study", phone=SMALL_PHONE, **sheet)
    student.sees("The picture is unclear at r1c7.")
    student.reads("r1c7: given 6, unclear in the photo")
    expect(student.page.locator(".swatches > span")).to_have_text(["printed", "the player's", "unclear"])
    student.audit()
    student.press("The reading is right")
    student.rest()
    student.press("They are all printed")
    student.reads("r1c3: given 9")
    student.press("Undo")
    student.cell("r1c3").click()
    student.press("Player's")
    student.type("9", "2")
    student.reads("r1c4: your 2")
    student.press("Printed")
    student.cell("r1c3").click()
    student.type("9")
    student.reads("r1c3: given 9")


def test_a_typo_with_several_solutions_and_a_wrong_total_have_their_mends(visit):
    student = visit("study", puzzle=EASY.replace("9", "5", 1))
    student.sees(re.compile(r"\d solutions"))
    expect(student.page.locator(".findings button").first).to_have_text("Change r1c3 from 5 to 9")
    student.paste(KILLER.replace("Cage~4~", "Cage~6~"))
    student.press("Change the cage (6) at r1c1 r1c2 to 4")
    student.is_told("One solution")
    assert student.fields["puzzle"] == KILLER


@pytest.mark.parametrize("is_posted", [True, False], ids=["in the source", "by the player"])
def test_a_wrongly_struck_candidate_is_shown_and_restored_alone(visit, is_posted):
    puzzle = workbench.Puzzle(EASY)
    position = puzzle.position.without([Candidate(0, 2), Candidate(0, 4)])
    student = visit(
        "study", **sheet_at(workbench.Puzzle.from_position(position) if is_posted else puzzle, position)
    )
    expect(student.page.locator(".picture [data-mark='0.4']")).to_be_visible()
    student.press("Restore 4 in r1c1")
    student.is_told("One solution")
    student.reads("r1c1: candidates 4 5 7 8")


def test_a_post_that_has_lost_its_pencilmarks_says_so_before_the_game(visit):
    marks = pencilmark_grid(workbench.Puzzle(EASY).position).split("\n")
    marks[2] = marks[2].replace(" 6 ", " ", 1)
    player = visit("play")
    player.cell("r1c1").wait_for()
    player.paste("\n".join([EASY, *marks]))
    player.sees("its pencilmarks could not be read")
    player.sees("Step 1:")


def test_quick_arrows_skip_no_chain(visit):
    student, held = visit("study", **example("forcing-chain"), step=2), []
    student.sees("Step 2:")
    student.page.route("**/study.walk*", lambda route: held.append(route), times=1)
    with student.page.expect_request("**/study.walk*"):
        student.type("ArrowUp")
    student.type("ArrowRight", "ArrowRight")
    assert student.fields["step"] == "1"
    held[0].continue_()
    student.sees("Step 1:")
    student.type("ArrowRight")
    student.sees("Link 1 of")


def test_a_slow_png_arrives(visit, serve, tmp_path):
    (plugin := tmp_path / "slow.py").write_text(SLOW_PNG)
    (ladder := tmp_path / "ladder.toml").write_text('techniques = ["nothing", "hidden-single"]')
    student = visit("study", url=serve("--plugin", plugin, "--ladder", ladder).url, puzzle=EASY)
    student.sees("Step 1:")
    student.needs_chromium()
    student.press("Export")
    with student.page.expect_download() as download:
        student.press("Picture (PNG)")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_practice_by_touch(visit):
    step = example_of(TECHNIQUES["x-wing"])
    learner = visit("practice", phone=SMALL_PHONE, technique="x-wing", **example("x-wing"))

    def mark(cell, digit):
        learner.tap(learner.cell(cell_name(cell)))
        learner.tap(learner.button(str(digit)))

    true = next(c for c in step.position if workbench.solve(step.position).solution[c.cell] == str(c.digit))
    for candidate in (true, *step.eliminations):
        mark(*candidate)
    learner.tap(learner.button("Check"))
    verdict = learner.page.get_by_text(f"You marked that {cell_name(true.cell)} is not {true.digit}")
    learner.has_in_sight(verdict, learner.page.locator(".cells"), "Check", "Show me", "9")
    expect(learner.page.locator("[aria-invalid=true]")).to_have_attribute(
        "aria-label", re.compile(cell_name(true.cell))
    )
    mark(*true)
    expect(verdict).to_be_hidden()
    learner.press("中文")
    learner.tap(learner.button("检查"))
    learner.has_in_sight(learner.page.get_by_text("正确。"), "下一题")


def test_practice_keeps_its_technique_under_keys_and_in_study(visit):
    learner = visit("practice", technique="skyscraper", **example("skyscraper"))
    learner.sees("Skyscraper is the next step here")
    learner.page.get_by_role("combobox").focus()
    learner.type("ArrowDown", "h", "a")
    learner.press("Study this position")
    learner.sees("Step 1: Skyscraper")
    learner.sees("r1c2<>3 removes that candidate")


def test_a_link_that_is_cut_short_does_not_get_the_last_verdict(visit):
    student = visit("study", puzzle=EASY)
    student.is_told("One solution")
    student.paste(f"#study?puzzle={EASY[:-5]}")
    student.button("Try again").wait_for()
    assert not student.page.locator(".verdict").text_content()
