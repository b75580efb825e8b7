"""The real program in a real terminal, which delivers keys and clicks in its own way."""

import os
import shlex
import shutil
import subprocess
import sys
import time

import pytest

from strategies import Candidate
from workbench.game.events import write_event
from workbench.game.supply import bundled
from workbench.terminal.screen.scales import fit

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")

RECORD = bundled()[0]


@pytest.fixture
def terminal():
    server = ["tmux", "-u", "-f", os.devnull, "-L", f"wb-test-{os.urandom(4).hex()}"]

    class Terminal:
        def __call__(self, *arguments):
            return subprocess.check_output([*server, *map(str, arguments)], encoding="utf-8")

        def start(self, width, height, *arguments):
            line = shlex.join([sys.executable, "-m", "workbench", "play", *arguments])
            self("new", "-d", "-x", width, "-y", height, f"{line}; echo status $?; sleep 120")

        def wait_for(self, text):
            deadline = time.monotonic() + 60
            while text not in (screen := self("capture-pane", "-p")):
                assert time.monotonic() < deadline, screen
                time.sleep(0.05)
            return screen

    yield Terminal()
    subprocess.run([*server, "kill-server"], check=False)


def strike_by_mouse(terminal, size):
    screen = terminal.wait_for("? help")
    assert RECORD.game_id in screen
    top, left = next(
        (y, line.index("┏") - fit(*size)[0].verticals[0])
        for y, line in enumerate(screen.split("\n"))
        if "┏" in line
    )
    x, y = next(spot for spot, there in fit(*size)[0].targets.items() if there == Candidate(1, 8))
    terminal("send-keys", "-l", "".join(f"\x1b[<2;{left + x + 1};{top + y + 1}{end}" for end in "Mm"))
    terminal.wait_for("Struck 8 from r1c2")


def test_a_game_is_played_to_the_end(terminal, saves):
    terminal.start(80, 24, RECORD.game_id)
    strike_by_mouse(terminal, (80, 24))
    for seen in ("show why", "take the step", "(hint)"):
        terminal("send-keys", "h")
        terminal.wait_for(seen)
    keys = ["C-z", "Left"]
    for cell, digit in enumerate(RECORD.game.solution):
        keys += [digit] * (RECORD.game.puzzle.givens[cell] == ".") + ["Right"] + ["Down"] * (cell % 9 == 8)
    terminal("send-keys", *keys)
    assert "Moves: 46" in terminal.wait_for("Solved!")
    terminal("send-keys", "q")
    assert "wb play --replay" in terminal.wait_for("status 0")
    assert saves.survey()[0][0].game.is_solved


def test_a_first_run_starts_and_quits_without_waiting_for_the_compiler(terminal, tmp_path, monkeypatch):
    # A compiler that never answers: its start-up waits for as long as the game lives.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys, time\n"
        "parent = os.getppid()\n"
        "if 'strategies.jit.compiler' in sys.orig_argv:\n"
        "    while os.getppid() == parent:\n"
        "        time.sleep(0.1)\n"
        "    os._exit(1)\n"
    )
    for name in ("PYTHONPATH", "WB_CACHE_DIR", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)
    terminal.start(80, 24, "--level", "expert")
    screen = terminal.wait_for("? help")
    assert any(record.game_id in screen for record in bundled() if record.level == "expert")
    terminal("set-buffer", RECORD.game.puzzle.givens)
    terminal("paste-buffer", "-p")
    terminal.wait_for("r5c5: candidates 1 3 8")
    terminal("send-keys", "h")
    assert "wb:" not in terminal.wait_for("Compiling")
    terminal("send-keys", "q")
    terminal.wait_for("status 0")


def test_a_large_screen_takes_clicks_and_bursts_of_keys_reach_their_dialogs(terminal, saves, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")  # as a parent may have left it
    terminal.start(140, 45, RECORD.game_id)
    strike_by_mouse(terminal, (140, 45))
    terminal("send-keys", "-l", "u:r1c2=8\r\r:r1c33\x7f=7\r?q:time\r\r")
    terminal("send-keys", "-l", "Z")
    terminal.wait_for("clock runs on")
    terminal("send-keys", "-l", "Yn\r\r")
    while RECORD.game_id in terminal.wait_for("? help"):
        time.sleep(0.05)
    terminal("send-keys", "q")
    terminal.wait_for("status 0")
    (game,) = (record.game for record in saves.survey()[0] if record.game_id == RECORD.game_id)
    assert list(map(write_event, game.events)) == ["place r1c2=8", "place r1c3=7"]
