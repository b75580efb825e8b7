import asyncio
import threading

from textual import events

from strategies import Candidate, parse_cell
from workbench import read
from workbench.game import playing
from workbench.game.events import write_event
from workbench.game.supply import bundled
from workbench.terminal.screen.app import GameApp
from workbench.terminal.screen.scales import scales_for

LARGE, MEDIUM, COMPACT, TINY = scales_for()


class Seat:
    """A pilot, with the words of the game."""

    def __init__(self, pilot, session):
        self.pilot, self.session, self.screen = pilot, session, pilot.app.game_screen

    @property
    def moves(self):
        game = self.session.record.game
        return [write_event(event) for event in game.events[: game.played]]

    async def press(self, *keys):
        for key in keys:
            self.pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        while self.screen.waiting:
            await self.pilot.pause(0.01)

    async def at(self, name, *keys):
        await self.click(name)
        await self.press(*keys)

    async def click(self, name, digit=0, button=1):
        target = Candidate(parse_cell(name), digit)
        spot = next(spot for spot, there in self.screen.board.scale.targets.items() if there == target)
        await self.pilot.click(self.screen.board, offset=spot, button=button)
        await self.settle()

    async def paste(self, text):
        self.pilot.app.post_message(events.Paste(text))
        await self.settle()

    def cell(self, name):
        """Its characters, line by line."""
        board = self.screen.board
        left, top = board.scale.corner(parse_cell(name))
        lines = range(top, top + board.scale.cell_height)
        return [board.render_line(y).text[left : left + board.scale.cell_width] for y in lines]

    def style(self, name, digit):
        board = self.screen.board
        (left, top), (x, y) = board.scale.corner(parse_cell(name)), board.scale.slot(digit)
        return next(iter(board.render_line(top + y).crop(left + x, left + x + 1))).style

    def text(self, id_):
        return str(self.screen.query_one(f"#{id_}").content)


def on_screen(test):
    """Run a test at 80x24, on the first bundled puzzle."""

    async def run(session, fixtures):
        async with GameApp(session, session.welcome()).run_test(size=(80, 24)) as pilot:
            await test(Seat(pilot, session), **fixtures)

    def wrapper(play, tmp_path, monkeypatch, data):
        offered = {"tmp_path": tmp_path, "monkeypatch": monkeypatch, "data": data}
        names = test.__code__.co_varnames[1 : test.__code__.co_argcount]
        asyncio.run(run(play.session, {name: offered[name] for name in names}))

    return wrapper


@on_screen
async def test_givens_entries_candidates_and_clashes_differ_without_colour(seat):
    assert bundled()[0].game_id in seat.text("name")
    assert seat.cell("r1c2") == ["    5", "  8  "]
    await seat.at("r1c2", "5")
    assert (seat.cell("r1c1")[0], seat.cell("r1c2")[0]) == (" [2] ", " (5) ")
    await seat.press("2")
    assert seat.cell("r1c1")[0] == seat.cell("r1c2")[0] == " !2! "
    await seat.press("0", "right", "down", "down", "x", "1", "8", "x", "enter")
    assert seat.moves[-4:] == ["erase r1c2=2", "strike r3c3=1", "strike r3c3=8", "place r3c3=7"]


@on_screen
async def test_the_mouse_places_strikes_and_restores(seat):
    await seat.click("r1c3", 8, button=3)
    assert seat.style("r1c3", 8).strike and not seat.style("r1c3", 7).strike
    await seat.click("r1c3", 8, button=3)
    await seat.click("r1c3", 1)  # no such candidate, so this only selects
    await seat.click("r1c3", 7)
    assert seat.moves == ["strike r1c3=8", "restore r1c3=8", "place r1c3=7"]


@on_screen
async def test_views(seat):
    await seat.press("d", "7", "]")
    assert seat.cell("r1c5") == ["     ", "  8  "] and "only 8" in seat.text("modes")
    await seat.press("escape", "p")
    await seat.click("r1c5", 8)
    assert not "".join(seat.cell("r1c5")).strip() and seat.text("cell") == "r1c5: candidates 3 6 7 8"
    for key, line in {"r": "7: r1c3 r1c5", "c": "9: r9c5", "b": "3: r1c5 r2c6"}.items():
        await seat.press(key)
        assert line in seat.text("message").split("\n")
    await seat.press("S")
    assert seat.cell("r1c5")[0] == " (8) " and not seat.moves
    await seat.press("8")
    assert seat.moves == ["place r1c5=8"] and not "".join(seat.cell("r1c2")).strip()


@on_screen
async def test_history_keys(seat):
    await seat.at("r1c2", "5", "right", "x", "8", "x", "right", "right", "3", "m")
    assert "3 in r1c5" in seat.text("message") and seat.cell("r1c5")[0] == " !3! "
    for keys, played in [("M", 2), ("u", 1), ("y", 2), ("Z", 0), ("y", 2), ("Y", 3), ("z", 2)]:
        await seat.press(keys)
        assert len(seat.moves) == played
    await seat.at("r1c3", "z", "8")
    assert seat.moves == ["place r1c2=5"]


@on_screen
async def test_trials(seat):
    await seat.at("r1c3", "t", "7", "left", "t", "8")
    assert (seat.cell("r1c3")[1].strip(), seat.cell("r1c2")[1].strip()) == ("T1", "T2")
    assert "Contradiction" in seat.text("message")
    await seat.press("f")
    assert seat.style("r1c2", 8).strike
    await seat.press("w")
    assert seat.cell("r1c3") == ["     ", " 78  "] and not seat.style("r1c2", 8).strike


@on_screen
async def test_a_hint_is_marked_and_its_offer_can_be_clicked(seat):
    await seat.press("h")
    assert not seat.style("r2c6", 3).reverse
    await seat.press("h")
    assert seat.style("r2c6", 3).reverse
    await seat.pilot.pause()
    await seat.pilot.click("#offers", offset=(6, 0))
    assert seat.moves == ["hint naked-single r2c6=3"]
    await seat.press("p", "h", "h")
    assert "×" in "".join(seat.screen.board.render_line(y).text for y in range(22))


@on_screen
async def test_a_slow_hint_does_not_hold_the_game_up_or_arrive_late(seat, monkeypatch):
    release, find_hint = threading.Event(), playing.find_hint
    monkeypatch.setattr(playing, "find_hint", lambda *a, **k: release.wait() and find_hint(*a, **k))
    await seat.pilot.press("a", "a")
    (pending,) = seat.screen.waiting
    assert "play on" in seat.text("message")
    await seat.pilot.press("3")
    release.set()
    pending.future.result()
    await seat.settle()
    assert seat.moves == ["place r5c5=3"]


@on_screen
async def test_replay(seat):
    await seat.at("r1c2", "5", "right", "8", "0", "R")
    for key, words in [
        ("right", "Mistake"),
        ("end", "3 of 3"),
        ("left", "2 of 3"),
        ("home", "Hidden single"),
    ]:
        await seat.press(key)
        assert words in seat.text("message")
    assert seat.style("r1c2", 5).reverse
    await seat.press("7", "escape")
    assert len(seat.moves) == 3 and seat.cell("r1c2")[0] == " (5) "


@on_screen
async def test_typing_givens(seat):
    await seat.press("n", "6", "5", "5")
    assert "No solution" in seat.text("message")
    await seat.press("backspace", "0", "3", "a")
    assert "Several solutions" in seat.text("message") and seat.session.state.puzzle.clues == 3
    assert seat.session.state.puzzle.givens[:3:2] == "53"
    await seat.press("enter", "escape")
    assert seat.session.state.puzzle == bundled()[0].game.puzzle


@on_screen
async def test_pasting_and_the_menus(seat):
    other = bundled()[7].game.puzzle
    await seat.press("3")
    await seat.paste("[bold]nonsense\rhere")
    assert seat.moves == ["place r5c5=3"]
    await seat.paste("\r".join(other.givens[start : start + 9] for start in range(0, 81, 9)))
    assert seat.session.state.puzzle == other
    await seat.press("n", "4")
    assert "hardcore" in seat.text("name")
    await seat.press("g", "2")
    assert seat.moves == ["place r5c5=3"]
    await seat.press("n", "5")
    await seat.paste("1........\n" + ".........\n" * 8)
    assert "Several solutions" in seat.text("message")


@on_screen
async def test_pastes_arrive_with_the_terminals_line_ends(seat, data):
    for name in ("sheet-tabs.tsv", "sheet-commas.csv", "nested.json", "unicode-box.txt"):
        text = (data / "formats" / name).read_text(encoding="utf-8")
        for line_end in ("\r", "\r\r"):
            await seat.paste(bundled()[0].game_id + line_end)
            assert seat.session.state.puzzle == bundled()[0].game.puzzle
            await seat.paste(text.replace("\n", line_end))
            assert seat.session.state.puzzle in [entry.puzzle for entry in read(data / "formats" / name)]


@on_screen
async def test_the_menu_that_invites_a_paste_takes_one(seat):
    other = bundled()[7].game.puzzle
    await seat.press("n")
    await seat.paste(other.givens)
    assert seat.pilot.app.screen is seat.screen and seat.session.state.puzzle == other


@on_screen
async def test_copying_typed_commands_and_help(seat, tmp_path):
    await seat.press("e", "2")
    assert seat.pilot.app.clipboard == f"{bundled()[0].game.puzzle}\n"
    await seat.press("e", "7")
    await seat.paste(str(tmp_path / "path.txt"))
    await seat.press("enter")
    assert "Solved in" in (tmp_path / "path.txt").read_text()
    await seat.press(":", *"a2=5", "enter", "?", "7")
    assert seat.pilot.app.screen is not seat.screen
    await seat.press("escape")
    assert seat.pilot.app.screen is seat.screen and seat.moves == ["place r1c2=5"]


@on_screen
async def test_every_size_shows_the_whole_board(seat):
    await seat.press("h", "h")
    await seat.pilot.resize_terminal(8, 3)
    sizes = {(120, 40): LARGE, (80, 50): LARGE, (100, 33): MEDIUM, (60, 18): TINY, (80, 24): COMPACT}
    for size, scale in sizes.items():
        await seat.pilot.resize_terminal(*size)
        await seat.pilot.pause()
        assert seat.screen.board.scale == scale
        for id_ in ("BoardView", "#offers", "#status"):
            assert seat.screen.region.contains_region(seat.screen.query_one(id_).region)
        if scale == LARGE:
            assert seat.cell("r1c7") == ["     3 ", " 4 5 6 ", "   8   "]
