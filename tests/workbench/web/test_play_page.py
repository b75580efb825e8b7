"""Play: no work is lost, nothing acts on what is not shown, and there is always a way on."""

import json

import pytest

import workbench
from strategies import variants as v
from workbench.game.events import write_event
from workbench.game.supply import bundled

expect = pytest.importorskip("playwright.sync_api").expect

# r1c2 has 5 and 8, r1c3 has 7 and 8, and the first row ends as 257189463.
STARTER = bundled()[0].game.puzzle.givens
ALMOST = "." + "".join(map(str, bundled()[0].game.solution[1:-1])) + "."  # r1c1 is 2
LAST_DIGIT = str(bundled()[0].game.solution[-1])
KILLER = str(workbench.puzzle_for_id("0123456789abcdef01234567-4x4-killer-d1"))  # it begins 3124

# The answer to the next command is held back as a job, until the page has asked `waitsLeft` more times.
SLOW_COMMANDS = """() => {
    const real = fetch;
    let held;
    window.waitsLeft = Infinity;
    window.fetch = async (url, options) => {
        if (!held && String(url).includes("play.command")) held = real(url, options);
        else if (!options.body.includes?.('"slow"')) return real(url, options);
        await new Promise((resolve) => setTimeout(resolve, 50));
        return window.waitsLeft-- > 0 ? Response.json({job: "slow"}) : held;
    };
}"""
LOSE_AN_ANSWER = """() => {
    const real = fetch;
    window.fetch = async (url, options) => {
        const response = await real(url, options);
        if (!String(url).includes("play.enter")) return response;
        window.fetch = real;
        throw new TypeError("the connection broke");
    };
}"""


def at(visit, puzzle, cell, **options):
    player = visit("play", puzzle=puzzle, **options)
    player.cell(cell).click()
    return player


def deafen(player):
    """The page hears no news of its game, as in the moment before it asks."""
    player.page.route("**/play.news*", lambda route: route.fulfill(json={"hasNews": False}))


def test_a_win_outlasts_one_more_tap_and_a_restart(visit, shared_saves):
    player = at(visit, ALMOST, "r1c1")
    player.type("2", "ArrowUp", "ArrowLeft", LAST_DIGIT, "1")
    player.sees("The puzzle is solved.")
    player.sees("Solved!")
    expect(player.button("replay")).to_be_visible()
    won = player.fields["game"]
    player.type("Z", LAST_DIGIT)
    player.reads("r1c1: candidates 2")
    player.reads(f"r9c9: your {LAST_DIGIT}")
    assert shared_saves.read(won).game.is_solved and len(shared_saves.read(won).game.events) == 2
    assert shared_saves.read(player.fields["game"]).game.played == 1


def test_a_warning_stays_until_saving_works(visit, shared_saves):
    shared_saves.folder.write_text("a file is in the folder's way")
    try:
        player = at(visit, STARTER, "r1c2")
        player.type("5", "ArrowRight", "7")
        player.reads("r1c3: your 7")
        player.sees("The game cannot be saved")
        player.press("中文")
        player.sees("无法把对局保存到")
    finally:
        shared_saves.folder.unlink()
    expect(player.page.locator(".warning")).to_be_hidden()
    assert shared_saves.read(player.fields["game"]).game.played == 2


def test_a_slow_new_game_is_waited_for_and_untouched_ones_leave_no_file(visit, server, shared_saves):
    player = at(visit, KILLER, "r1c1")
    player.page.evaluate(SLOW_COMMANDS)
    player.press("New game")
    player.press("advanced")
    player.button("Stop").wait_for()
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    for view in ("Study", "Play"):
        player.page.get_by_role("link", name=view).click()
    player.page.evaluate("window.waitsLeft = 3")
    player.sees("Sudoku · advanced")
    assert len(shared_saves.survey()[0]) == 1
    again = server.ask("play.look", tab="another", page=player.fields)  # as after the end of its process
    assert again | {"seconds": 0} == server.ask("play.look", page=player.fields) | {"seconds": 0}
    player.type("a")
    player.sees("(hint)")
    player.type("g")
    rows = player.page.locator(".saved button")
    expect(rows).to_have_count(2)
    assert [text.split("\n")[0] for text in rows.all_inner_texts()] == ["Sudoku · advanced", "4×4 Killer"]


def test_the_page_follows_the_terminal_and_refuses_a_move_on_a_stale_board(
    visit, wb, shared_saves, monkeypatch
):
    monkeypatch.setenv("WB_DATA_DIR", str(shared_saves.folder.parent))
    player = at(visit, STARTER, "r1c3")
    wb("play", "--resume", stdin="r1c2=5\n")
    player.reads("r1c2: your 5")
    deafen(player)
    wb("play", "--resume", stdin="r1c3=7\n")
    player.type("7")
    player.sees("The game had moved on")
    player.reads("r1c3: your 7")
    assert [record.game.played for record in shared_saves.survey()[0]] == [2]


def test_a_retry_after_a_lost_answer_erases_nothing(visit, shared_saves):
    player = at(visit, STARTER, "r1c3")
    deafen(player)
    player.page.evaluate(LOSE_AN_ANSWER)
    player.type("7", "7")
    player.sees("The game had moved on")
    player.reads("r1c3: your 7")
    player.rest()
    assert list(map(write_event, shared_saves.survey()[0][0].game.events)) == ["place r1c3=7"]


def test_with_own_marks_hints_and_trials_leave_their_work_on_the_board(visit, shared_saves):
    player = at(visit, KILLER, "r1c1")
    player.reads("r1c1: empty")
    player.type("t", "3", "f")
    player.reads("r1c1: candidates 1 2 4")
    player.type("t", "3")
    player.sees("3 has been ruled out in r1c1.")
    player.type("Shift+Digit3", "Shift+Digit2")
    player.reads("r1c1: candidates 1 3 4")
    player.type("m")
    player.sees("No mistakes so far")
    player.type("Z")
    player.sees("Back at the start")
    boards = set()
    while not player.page.get_by_text("Solved!").count():
        board = player.page.locator(".picture").inner_html()
        assert board not in boards
        boards.add(board)
        with player.page.expect_response("**/play.command*"):
            player.type("a")
        player.rest()
    assert len(boards) > 16


def test_the_choice_of_marks_belongs_to_the_game(visit):
    player = at(visit, STARTER, "r1c2")
    player.press("My own")
    player.reads("r1c2: empty")
    visit("play", game=player.fields["game"]).reads("r1c2: empty")
    player.paste(ALMOST)
    player.reads("r1c1: candidates 2")


def test_nothing_is_written_under_a_filter_or_the_solution(visit, shared_saves):
    player = at(visit, STARTER, "r1c2")
    player.type("d", "8")
    player.reads("r1c2: candidates 8")
    player.type("Enter")
    player.press("Digit")
    player.reads("r1c2: candidates 5 8")
    player.type("S", "8")
    player.sees("This is the solution.")
    expect(player.page.locator(".pad")).to_be_hidden()
    player.type("Escape")
    player.reads("r1c2: candidates 5 8")
    assert not shared_saves.survey()[0][0].game.events


def test_a_refusal_leaves_the_buttons_of_a_trial_and_a_replay(visit):
    player = at(visit, STARTER, "r1c2")
    player.type("t", "8", "5")
    player.sees("r1c2 holds a trial")
    expect(player.button("it failed")).to_be_visible()
    player.type("m")
    player.sees("No mistakes so far")
    player.press("withdraw it")
    player.type("R", "h")
    player.sees("This is a replay")
    player.press("next move")
    player.sees("Move 2 of 2")
    player.type("h", "Escape")
    expect(player.page.locator(".pad")).to_be_visible()


def test_slips_and_double_clicks_do_no_more_than_was_meant(visit, shared_saves):
    player = at(visit, STARTER, "r1c2")
    box, mouse = player.cell("r1c2").bounding_box(), player.page.mouse
    mouse.move(x := box["x"] + box["width"] - 2, y := box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(x + 11, y)
    mouse.up()
    expect(player.page.locator("[aria-selected=true]")).to_have_count(1)
    player.cell("r1c2").drag_to(player.cell("r1c3"))
    player.type("8", "t", "8")
    player.sees("Select one cell")
    player.needs_chromium()
    for tool in ("Pencil", "Trial"):
        player.press(tool)
        player.click_candidate("r1c2", 5, click_count=2)
    player.type("5", "ArrowRight", "t", "7")
    player.sees("T2 r1c3=7")
    player.button("it failed").dblclick()
    player.sees("Trial r1c3=7 failed")
    player.click_candidate("r1c3", 8, click_count=2)
    player.reads("r1c3: your 8")
    events = list(map(write_event, shared_saves.survey()[0][0].game.events))
    assert events == ["try r1c2=5", "try r1c3=7", "fail r1c3=7", "place r1c3=8"]


def test_keys_work_on_other_layouts(visit):
    player = at(visit, STARTER, "r1c3")
    for key, code, held, label in [
        ("?", "Digit7", "shiftKey", "r1c3: candidates 8"),  # Russian
        ("я", "KeyZ", "ctrlKey", "r1c3: candidates 7 8"),
        ("8", "Digit8", "shiftKey", "r1c3: candidates 7"),  # AZERTY
        ("è", "Digit7", "", "r1c3: your 7"),
        ("г", "KeyU", "", "r1c3: candidates 7"),
        ("]", "Digit6", "altKey", "r1c3: empty"),  # a German Mac
    ]:
        event = json.dumps({"key": key, "code": code, held: True})
        player.page.evaluate(f"dispatchEvent(new KeyboardEvent('keydown', {event}))")
        player.reads(label)


def test_a_large_grid_has_its_letters_in_keys_and_messages_and_can_be_zoomed(visit):
    rows = ["123456789ABCDEFG"[n:] + "123456789ABCDEFG"[:n] for r in range(16) for n in [r % 4 * 4 + r // 4]]
    player = at(visit, "".join(rows).replace("A", ".", 1).replace("F", ".", 1), "r1c10", phone=(375, 553))
    player.type("a")
    player.sees("r1c10=A")
    player.type("h", "h")
    player.sees("r1c15 is F")
    player.press("Larger cells")
    assert player.page.locator(".candidates text, .placed text").first.bounding_box()["height"] >= 10
    player.cell("r1c15").click()
    player.type("f")
    player.reads("r1c15: your F")


def test_a_pause_outlasts_a_reload_and_a_chinese_browser_starts_in_chinese(visit):
    player = at(visit, STARTER, "r1c2", locale="zh-CN")
    player.press("暂停")
    player.page.reload()
    player.reads("r1c2：候选数 5 8")
    expect(player.cell("r1c2")).to_be_hidden()
    player.press("继续")
    expect(player.cell("r1c2")).to_be_visible()


@pytest.mark.parametrize("phone", [(375, 553), (390, 720)], ids=str)
def test_a_phone_shows_the_reply_and_its_buttons_with_the_board(visit, phone):
    player = at(visit, ALMOST, "r1c1", phone=phone)
    board, reply = player.page.locator(".cells"), player.page.locator(".reply")
    player.type("t", "2")
    player.has_in_sight("it failed", "withdraw it", board, reply, "9", "Trial", "More")
    player.type("w", "1", "m")
    player.has_in_sight("roll back", board, reply, "More")
    player.type("2", "ArrowUp", "ArrowLeft", LAST_DIGIT)
    player.has_in_sight("new game", "replay", board, player.page.get_by_text("Solved!"))


def test_a_samurai_is_played_across_its_holes(visit):
    rules = v.overlapping()
    empty = workbench.Puzzle("." * len(rules.cells), rules=rules)
    (solution,) = workbench.solve(empty, limit=1, list_all=True).listed
    left, right, last = (rules.parse_cell(name) for name in ("r1c9", "r1c13", "r11c11"))
    givens = "".join("." if cell in (left, right, last) else sign for cell, sign in enumerate(solution))
    user = visit("play", puzzle=str(workbench.Puzzle(givens, rules=rules)))
    user.cell("r1c9").click()
    assert user.page.locator("[role=gridcell]").count() == 369
    user.type(solution[left], "ArrowRight", solution[right])
    user.rest()
    expect(user.cell("r1c13")).to_have_attribute("aria-selected", "true")
    user.audit()
    user.type("h", "h")
    user.sees("r11c11")
    user.cell("r11c11").click()
    user.type(solution[last])
    user.sees("Solved")


def test_a_game_that_is_left_unsaved_is_kept_until_saving_works(visit, shared_saves):
    shared_saves.folder.write_text("a file is in the folder's way")
    try:
        player = at(visit, STARTER, "r1c2")
        player.type("5")
        player.reads("r1c2: your 5")
        left = player.fields["game"]
        player.paste(KILLER)
        player.sees("4×4 Killer")
        player.page.go_back()
        player.reads("r1c2: your 5")
        player.sees("The game cannot be saved")
        player.type("n")
        player.press("beginner")
        player.sees("Sudoku · beginner")
    finally:
        shared_saves.folder.unlink()
    expect(player.page.locator(".warning")).to_be_hidden()
    assert shared_saves.read(left).game.played == 1


def test_a_grid_with_other_unread_rules_is_another_game_and_says_so(visit):
    player = at(visit, STARTER, "r1c2", phone=(375, 553))
    player.type("5")
    player.reads("r1c2: your 5")
    games = [player.fields["game"]]
    for unread in ("fog", "ghosts", "fog"):
        player.page.evaluate("hash => location.hash = hash", f"#play?puzzle={STARTER}&unread={unread}")
        player.has_in_sight(player.page.locator(".reply", has_text=unread))
        player.reads("r1c2: candidates 5 8")
        games.append(player.fields["game"])
    assert len(set(games)) == 3 and games[1] == games[3]


def test_a_digit_that_a_filter_hides_is_not_pencilled(visit, shared_saves):
    player = at(visit, STARTER, "r1c2")
    player.type("d", "5")
    player.reads("r1c2: candidates 5")
    player.click_candidate("r1c2", 8, button="right")
    player.sees("The filter hides that digit")
    player.type("Shift+Digit8", "Shift+Digit5", "Escape")
    player.reads("r1c2: candidates 8")
    assert shared_saves.survey()[0][0].game.played == 1


def test_on_a_phone_a_pause_shows_the_way_on(visit):
    player = at(visit, STARTER, "r1c2", phone=(375, 553), unread="fog", prose="A long rule. " * 30)
    player.page.evaluate("scrollTo(0, 300)")
    assert player.page.evaluate("scrollY") == 300
    player.press("Pause")
    expect(player.button("Go on")).to_be_in_viewport(ratio=1)
