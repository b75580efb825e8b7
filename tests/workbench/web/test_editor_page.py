"""The editor in a browser: drawing by mouse, keys and touch, and a draft that is never lost."""

import json
import os
import random
from pathlib import Path

import pytest

import workbench
from workbench.game.drafts import Drafts

expect = pytest.importorskip("playwright.sync_api").expect

FINISHED = json.loads((Path(__file__).parents[2] / "data/drafts/version-1.json").read_text())["puzzle"]
FOUR = "." * 16
KEYS = [*"tttt]][1234uy", *"Enter Escape Space Delete Backspace ArrowDown Shift+ArrowLeft".split()]
PLUGIN = '''
from dataclasses import dataclass
from math import prod
from strategies.variants import Clue, Form

@dataclass(frozen=True)
class Product(Clue):
    """The digits multiply to the number."""
    total: int
    form = Form.CAGE
    def holds(self, digits):
        return prod(digits) == self.total
'''


def comes_to(setter, puzzle):
    """Wait until the page has a puzzle."""
    setter.page.wait_for_function(
        "line => new URLSearchParams(location.hash.split('?')[1]).get('puzzle') === line", arg=puzzle
    )


def saved(setter, folder):
    return Drafts(folder / "drafts").read(setter.fields["draft"]).texts


def test_a_puzzle_is_set_by_mouse_from_nothing_to_its_export(visit, server):
    setter = visit("study")
    for label in ("Drafts", "6×6"):
        setter.press(label)
    setter.is_told("At least 10,000 solutions")
    setter.press("Line")
    setter.drag("r1c1 r1c2 r2c3 r3c3 r2c3")  # it turns back
    setter.drag("r2c3 r2c4")  # and goes on
    setter.press("Arrow")
    setter.drag("r4c5 r5c5 r6c6")
    setter.rest()
    setter.press("Reverse")
    setter.press("Cage")
    setter.drag("r4c1 r4c2")
    setter.type("1", "1")
    for tool, kind, cells in (("Edge", "Black dot", "r5c2 r5c3"), ("Corner", "Quadruple", "r2c5 r3c6")):
        setter.press(tool)
        setter.press(kind)
        setter.page.mouse.click(*setter.middle(cells))
    setter.type("1", "2")
    setter.press("Line")
    setter.press("Renban")
    setter.drag("r3c2 r3c3 r4c4")
    for label in ("Outside", "Sandwich", "From r1c3 to r6c3", "5"):
        setter.press(label)
    expect(setter.page.locator(".verdict")).to_have_text("6 solutions")
    setter.reads("r1c4: candidates 3 4 5")
    for label in ("Cage", "Suggest"):
        setter.press(label)
    setter.page.get_by_role("button", name="Cage (9) at r1c3 r1c4: 1 solution").click()
    setter.page.get_by_label("Logical path").check()
    setter.button("11 cage at r4c1 spare").wait_for()
    setter.button("Arrow at r6c6 break-in").wait_for()
    setter.audit()
    setter.press("Rules")
    setter.page.get_by_label("Title", exact=True).fill("<b>First</b>")
    setter.page.get_by_label("Author").fill("A setter")
    setter.audit()
    setter.press("Done")
    setter.sees("<b>First</b> by A setter")
    assert saved(setter, server.folder) == {"puzzle": FINISHED, "title": "<b>First</b>", "author": "A setter"}
    setter.press("Export")
    setter.press("SudokuPad link")
    (exported,) = workbench.read(setter.page.get_by_role("textbox").input_value())
    assert (exported.puzzle, exported.puzzle.about.author) == (workbench.Puzzle.parse(FINISHED), "A setter")
    setter.type("Escape")
    setter.press("Step through it")
    expect(setter.page.locator(".steps [aria-current]")).to_contain_text("break-in")


def test_keys_draw_every_form_and_undo_takes_each_change_back(visit):
    setter = visit("study", puzzle=FOUR, edit=1)
    setter.is_told("288 solutions")
    keys = [
        "ArrowRight 1",
        "t Shift+ArrowRight ArrowDown ArrowRight Space Enter",  # a line, with a slanting step
        "t Shift+ArrowDown 1 0",
        "Backspace",
        "t Shift+ArrowLeft",
        "t Space 3",
        "t ] Space",
        "t ] Shift+ArrowLeft 5",
        "t Shift+ArrowUp Enter",
    ]
    lines = [FOUR]
    for strokes in keys:
        setter.type(*strokes.split())
        setter.rest()
        lines.append(setter.fields["puzzle"])
    assert lines[-2] == (
        ".Shape~4x4.Thermo~R1C2~R1C3~R2C4.Cage~1~R2C4~R3C4.WhiteDot~R3C3~R3C4.Quad~R3C3~3"
        ".And~Even~R3C3.~R3C3_2_4.End.ExactSandwich~5~R3C4~R3C3~R3C2~R3C1.~R1C1_1"
    )
    setter.sees("fewer than 4 cells")
    del lines[3]  # all the keys of one number are one change
    setter.page.reload()
    setter.is_told("No solution")
    for line in lines[-2::-1]:
        setter.type("Control+z")
        comes_to(setter, line)
    setter.type(*["Control+y"] * len(lines))
    comes_to(setter, lines[-1])


def test_clues_are_drawn_and_changed_by_touch_on_a_small_phone(visit):
    setter = visit("study", puzzle=FOUR, edit=1, phone=(375, 553), locale="zh-CN")
    setter.needs_chromium()
    setter.is_told("288 个解")
    setter.button("线").tap()
    touch, points = setter.page.context.new_cdp_session(setter.page), ["r4c1", "r3c1", "r2c2"]
    for kind, cell in zip(("touchStart", "touchMove", "touchMove"), points, strict=True):
        x, y = setter.middle(cell)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    setter.page.wait_for_timeout(300)  # a finger that lifts in motion flings, and the next tap only ends that
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    comes_to(setter, line := ".Shape~4x4.Thermo~R4C1~R3C1~R2C2")
    for part in (setter.button("框"), setter.cell("r1c1"), setter.cell("r1c2")):
        part.tap()
    setter.has_in_sight(*map(setter.page.locator, (".verdict", ".cells", ".pad")), "杀手框", "撤销", "完成")
    for part in (setter.button("7"), setter.button("改形状"), setter.cell("r1c3"), setter.button("完成")):
        part.tap()
    comes_to(setter, f"{line}.Cage~7~R1C1~R1C2~R1C3")
    setter.audit()
    for part in (setter.button("线"), setter.cell("r3c1"), setter.button("擦除")):
        part.tap()
    comes_to(setter, ".Shape~4x4.Cage~7~R1C1~R1C2~R1C3")


def test_a_draft_with_several_solutions_has_a_path(visit):
    setter = visit("study", puzzle=FINISHED.rpartition(".")[0], edit=1)
    setter.is_told("6 solutions")
    setter.press("Edit")
    setter.sees("Step 1:")
    setter.type("End")
    setter.sees("only another clue can go further")


def test_a_second_window_follows_and_never_overwrites(visit, server):
    first = visit("study", puzzle=FOUR, edit=1)
    first.cell("r1c1").click()
    first.type("1")
    first.is_told("72 solutions")
    second = visit("study", **first.fields)
    second.cell("r4c4").click()
    first.type("2")
    second.reads("r1c2: given 2")
    second.page.route("**/editor.latest*", lambda route: route.fulfill(json={}))  # it has yet to hear
    first.type("3")
    first.reads("r1c3: given 3")
    second.type("1")
    second.sees("yours goes on as a copy")
    assert saved(first, server.folder)["puzzle"] == "123" + "." * 13
    assert saved(second, server.folder)["puzzle"] == "12" + "." * 13 + "1"
    second.press("Drafts")
    second.audit()
    second.page.get_by_role("button", name=first.fields["draft"]).click()
    second.reads("r1c3: given 3")


def test_a_plugins_clue_is_drawn_and_its_draft_outlasts_a_full_disk_and_a_crash(visit, serve, tmp_path):
    (plugin := tmp_path / "products.py").write_text(PLUGIN)
    server = serve("--plugin", plugin)
    server.folder.mkdir(exist_ok=True)
    (obstacle := server.folder / "drafts").write_text("")
    setter = visit("study", url=server.url, puzzle=FOUR, edit=1, title="Products")
    for label in ("Cage", "Product"):
        setter.press(label)
    setter.sees("The digits multiply to the number.")
    setter.drag("r1c1 r1c2")
    setter.type("1", "2")
    setter.is_told("48 solutions")
    setter.sees("The draft is not saved")
    obstacle.unlink()
    setter.sees("Saved as")
    expect(setter.page.locator(".study .warning")).to_be_hidden()
    server.close()
    assert saved(setter, server.folder) == {"puzzle": ".Shape~4x4.Product~12~R1C1~R1C2", "title": "Products"}
    setter.sees("The server is not answering")
    setter.page.close()
    setter.errors[:] = [error for error in setter.errors if "net::ERR" not in error]


@pytest.mark.parametrize("seed", range(int(os.environ.get("WB_TEST_SEEDS", "1"))))
def test_after_random_drawing_the_page_shows_its_draft_and_undo_leads_back(visit, server, seed):
    dice, setter = random.Random(seed), visit("study", puzzle=FOUR, edit=1)
    setter.is_told("288 solutions")
    x, y, side, _ = setter.page.locator(".cells").bounding_box().values()
    for _ in range(25):
        setter.type(*dice.choices(KEYS, k=2))
        for action in (setter.page.mouse.down, setter.page.mouse.up):
            if action == setter.page.mouse.down or dice.random() < 0.6:
                setter.page.mouse.move(*(start + side * dice.uniform(0.2, 0.8) for start in (x, y)))
            action()
    setter.rest()
    puzzle = workbench.Puzzle.parse(saved(setter, server.folder)["puzzle"])
    assert setter.fields["puzzle"] == str(puzzle)
    expect(setter.page.locator(".clues li")).to_have_count(len(puzzle.rules.constraints))
    assert not any("went wrong" in answer for answer in setter.page.locator(".notice").all_inner_texts())
    setter.type(*"u" * 75)
    comes_to(setter, FOUR)
