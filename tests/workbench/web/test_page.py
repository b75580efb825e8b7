"""Each view, as a user meets it."""

import io
import json
import re

import pytest

import workbench
from strategies import TECHNIQUES, cell_name
from workbench.explaining.lessons import example_of
from workbench.game.supply import bundled
from workbench.web.sheets import sheet_at, state_in

expect = pytest.importorskip("playwright.sync_api").expect

STARTER = bundled()[0]  # r1c2 has 5 and 8, r1c3 has 7 and 8, and the first row ends as 257189463
EASY = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
KILLER = "0123456789abcdef01234567-4x4-killer-d1"


def example(technique):
    position = example_of(TECHNIQUES[technique]).position
    return sheet_at(workbench.Puzzle(str(position)), position)


def test_marks_colours_trials_and_history(visit):
    player = visit("play", puzzle=STARTER.game.puzzle.givens)
    player.click_candidate("r1c3", 8, button="right")
    player.reads("r1c3: candidates 7")
    player.press("My own")
    player.cell("r1c2").drag_to(player.cell("r1c3"))
    player.type("8", "c", "2", "c")
    player.reads("r1c2: candidates 8")
    expect(player.page.locator("[role=gridcell][data-colour='2']")).to_have_count(2)
    player.cell("r1c2").click()
    player.type("Shift+Digit5", "t", "8")
    player.reads("r1c2: 8, trial T1")
    player.reads("r1c3: candidates 7")
    player.audit()
    player.press("withdraw it")
    player.reads("r1c2: candidates 5 8")
    player.type("]")
    player.reads("r1c2: empty")
    player.type("[", "8", "m")
    player.sees("1 mistake")
    player.page.reload()
    player.press("roll back")
    player.reads("r1c2: candidates 5 8")
    player.type("Control+z", "Control+z")
    player.sees("Undone: Trial r1c2=8")
    player.press("Pause")
    expect(player.cell("r1c2")).to_be_hidden()
    player.press("Go on")
    player.type("R")
    player.sees("Move 1 of 2: Struck 8 from r1c3")


def test_a_hint_comes_in_stages_with_arrows_and_is_spoken(visit):
    player = visit("play", **example("forcing-chain"))
    player.cell("r1c1").wait_for()
    player.page.evaluate("""() => {
        speechSynthesis.getVoices = () => [{localService: true, lang: 'en-GB'}];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
        speechSynthesis.speak = (utterance) => { window.spoken = utterance.text };
    }""")
    player.type("s")
    player.press("Hint")
    player.sees("Forcing chain:")
    assert not player.page.locator(".board .head").count()
    player.press("show why")
    player.sees("Suppose")
    assert player.page.locator(".board .head").count() >= 3
    assert re.search(r"Suppose row \d column \d is not", player.page.evaluate("window.spoken"))
    player.press("take the step")
    player.sees("Forcing chain (hint)")


def test_a_killer_is_played_to_the_end_by_touch_in_chinese(visit):
    moves = ",".join(f"place r{cell // 4 + 1}c{cell % 4 + 1}={d}" for cell, d in enumerate("312424134231"))
    player = visit("play", phone=(390, 844), puzzle=str(workbench.puzzle_for_id(KILLER)), moves=moves)
    player.sees("cage")
    player.tap(player.page.get_by_role("button", name="中文"))
    player.sees("撤销")
    player.audit()
    for column, digit in enumerate("1342", 1):
        player.tap(player.cell(f"r4c{column}"))
        player.tap(player.page.locator(".pad").get_by_text(digit))
    player.sees("完成！")
    player.sees("错误：0")


def test_a_killed_server_loses_nothing_and_the_terminal_shares_the_game(visit, serve, wb):
    first = serve(STARTER.game_id)
    player = visit(url=first.url)
    player.cell("r1c2").click()
    player.type("5", "ArrowRight", "p", "Shift+Digit7")
    player.sees("Pencilmarks changed in r1c3")
    first.close()
    player.type("7")
    player.sees("The server is not answering")
    assert all("ERR_CONNECTION" in error or "/ask/" in error for error in player.errors)
    player.page.close()
    player.errors.clear()
    assert "r1c2: your 5" in wb("play", "--resume", stdin="r1c2\nr2c6=3\n").out
    player = visit(url=serve(STARTER.game_id).url)
    for label in ("r1c2: your 5", "r1c3: candidates 7", "r2c6: your 3"):
        player.reads(label)
    wb("play", "--resume", stdin="r1c3=7\n")
    player.reads("r1c3: your 7")
    player.type("u")
    player.sees("Undone: r1c3=7")


def test_practice(visit):
    learner = visit("practice", phone=(390, 844), technique="x-wing")
    learner.sees("X-wing is the next step here")
    position = state_in(learner.fields).position
    assert workbench.next_step(position).technique == "x-wing"
    true = next(c for c in position if workbench.solve(position).solution[c.cell] == str(c.digit))
    learner.click_candidate(cell_name(true.cell), true.digit)
    learner.press("Check")
    learner.sees("that goes against the solution")
    learner.audit()
    for cell, digit in (true, *TECHNIQUES["x-wing"].find_all(position)[-1].eliminations):
        learner.click_candidate(cell_name(cell), digit)
    learner.press("Check")
    learner.sees("Right.")
    expect(learner.page.locator(".board .cover")).to_have_count(2)


def test_a_bad_address_leaves_no_trace(visit):
    student = visit("study", puzzle="123")
    student.sees("is not a puzzle's own line")
    student.page.evaluate(f"location.hash = '#study?puzzle={EASY}'")
    student.is_told("One solution")
    expect(student.page.get_by_role("alert")).to_have_count(0)
    student.page.evaluate("location.hash = '#practice?technique=of-a-plug-in'")
    student.sees("Pointing is the next step here")


def test_study_mends_a_typo_walks_forks_and_exports(visit):
    student = visit("study")
    student.press("Open")
    student.page.get_by_role("textbox").fill(f"{EASY[:80]}x{EASY}\n{'9' + EASY[1:]}\n{EASY}")
    student.audit()
    student.press("Open")
    student.is_told("No solution")
    student.sees("Row 1 repeats 9: r1c1 and r1c3.")
    student.press("Remove the 9 in r1c1")
    student.sees("beginner · ER 2.6 (Pointing)")
    student.press("Study it")
    student.sees("Step 1: Hidden single")
    student.press("All here")
    row = student.page.locator(".steps button").filter(has_text="Claiming").first
    effects = row.locator("small").inner_text()
    row.click()
    student.press("Take this step and go on")
    student.sees("Step 2:")
    student.page.reload()
    expect(student.page.locator(".steps button").first).to_have_text(f"Claiming break-in{effects}")
    student.sees("Step 2:")
    student.click_candidate("r3c5", 4)
    student.sees("Strong links, where exactly one of the two is true: r3c6=4.")
    student.click_candidate("r1c2", 2)
    student.press("If true")
    student.sees(re.compile("Singles then give|No single follows"))
    student.audit()
    student.press("Export")
    student.needs_chromium()
    with student.page.expect_download() as download:
        student.press("Picture (SVG)")
    assert "Step 2: " in download.value.path().read_text("utf-8")
    student.press("Export")
    student.press("SudokuPad link")
    assert next(workbench.read(student.page.get_by_role("textbox").input_value())).puzzle.givens == EASY


def test_givens_are_typed_row_by_row(visit):
    student = visit("study", puzzle="." * 11 + EASY[11:])
    student.sees(re.compile(r"\d solutions"))
    student.sees("to leave one")
    student.type("5", "Backspace")
    student.page.keyboard.type("0 9...6.1.6")
    student.is_told("One solution")
    assert f"puzzle={EASY}&" in student.page.url


def test_a_nested_chain_is_lit_link_by_link(visit):
    student = visit(
        "study", puzzle="1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    )
    student.page.locator(".steps button").filter(has_text="Nested").first.click()
    student.page.locator(".opener").first.wait_for()
    student.type("ArrowRight", "ArrowRight")
    student.sees("Link 2 of")

    def lit(figure):
        return student.page.locator(f"{figure} .lit").evaluate_all(
            "all => all.map(each => each.dataset.mark)"
        )

    (box,) = (name for name in lit(".graph") if name[0] != ">")
    assert box[1:] in lit(".board") and [name for name in lit(".board") if name.endswith(f">{box[1:]}")]
    assert (
        cell_name(int(box[1:].partition(".")[0]))
        in student.page.locator(".lines [aria-current]").inner_text()
    )
    student.press("Inner chain 1")
    expect(student.page.locator(".lines li ol [aria-current]")).to_contain_text("Suppose")
    expect(student.page.locator(".board .outer")).to_be_visible()
    student.audit()
    student.type("ArrowLeft", "ArrowLeft")
    expect(student.page.locator(".lines [aria-current]")).to_contain_text("Inner chain 1")
    expect(student.page.locator(".lines li ol, .board .outer")).to_have_count(0)


def test_a_dropped_picture_is_corrected_beside_its_photo(visit):
    pytest.importorskip("cv2")
    from PIL import Image

    from workbench.drawing.png import to_png

    drawn = Image.open(io.BytesIO(to_png(workbench.puzzle_svg("9" + EASY[1:])))).convert("L").reduce(2)
    drawn.save(picture := io.BytesIO(), "PNG")
    player = visit("play")
    player.cell("r1c1").wait_for()
    player.drop(picture.getvalue())
    player.is_told("No solution")
    photo, board = (player.page.locator(part).bounding_box() for part in (".photo img", ".cells"))
    assert photo["x"] + photo["width"] < board["x"] and photo["y"] == pytest.approx(board["y"], abs=8)
    player.cell("r1c1").click()
    player.type("0")
    player.is_told("One solution")
    player.press("Play")
    player.reads("r1c1: candidates 2 4 5 7 8")


def test_a_title_and_rules_stay_text(visit):
    title = "<b id=bold>A & B</b>"
    grid = [
        [{"value": int(d), "given": True} if d != "." else {} for d in EASY[r : r + 9]]
        for r in range(0, 81, 9)
    ]
    document = {
        "size": 9,
        "title": title,
        "author": "a setter",
        "ruleset": f"{title} rules",
        "grid": grid,
        "odd": [{"cell": "R1C3"}],
    }
    student = visit("study")
    student.sees("Type the givens")
    student.drop(json.dumps(document).encode())
    student.is_told("Not all rules were read")
    student.sees("allow exactly one solution")
    student.sees(re.compile(f"{title}.* a setter"))
    student.press("Play")
    student.sees(f"{title} rules")
    assert not student.page.locator("#bold").count()


def test_a_search_holds_up_nothing_and_is_ended_by_its_button_or_by_a_change(visit, serve, endless):
    server = serve(*endless.arguments, "--time-limit", 0)
    student = visit("study", url=server.url, puzzle=EASY)
    student.sees("ER 2.6")
    student.sees("Thinking")
    endless.wait_for_its_start()
    assert "board" in server.ask("editor.look", tab="another", sheet={"puzzle": EASY})
    student.press("Stop")
    student.sees("Try again")
    endless.wait_for_its_end()
    student.press("Edit")
    student.page.get_by_label("Logical path").check()
    endless.wait_for_its_start()
    student.cell("r1c1").click()
    student.type("4")
    student.reads("r1c1: given 4")
    endless.wait_for_its_end()
    student.button("Step through it").wait_for()


def test_the_page_needs_its_token_and_refuses_a_large_file(visit, server):
    stranger = visit(url=server.url.partition("?")[0])
    stranger.sees("Open the URL that wb serve printed")
    stranger.page.close()  # or a late refusal could still come
    assert all("403" in error for error in stranger.errors)
    stranger.errors.clear()
    student = visit("study")
    student.press("Open")
    student.page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(33 << 20)], "large"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    student.sees("over the limit of 32 MB")
