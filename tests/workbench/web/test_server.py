"""The guards, the limits and the processes, seen from outside."""

import socket

import pytest

from workbench.game.supply import bundled
from workbench.web.app import MOST_UPLOAD_BYTES

EASY = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"


def test_every_path_needs_the_token(server):
    page = server.request(f"/?token={server.token}")
    assert page.status == 200 and "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert server.request(f"/{server.token}/main.js").status == 200
    for path in ("/", "/?token=", "/?token=%E4%B8%AD", "/main.js", f"/{server.token[:-1]}/setup", "//setup"):
        refused = server.request(path)
        assert refused.status == 403 and "wb serve" in refused.text and server.token not in refused.text
    assert server.request("/ask/play.games", "{}").status == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),  # as through a tunnel
        ({"Host": "[::1]:9", "Origin": "http://[::1]:9"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
def test_host_and_origin(server, headers, status):
    assert server.request(f"/{server.token}/ask/play.games?tab=test", "{}", **headers).status == status


def test_no_request_names_a_file(server, tmp_path):
    (file := tmp_path / "puzzle.txt").write_text(EASY)
    (ladder := tmp_path / "ladder.toml").write_text('techniques = ["naked-single"]')
    game = server.ask("play.look", page={})["game"]
    assert "error" in server.ask("read", content=str(file))
    assert "error" in server.ask("editor.look", sheet={"puzzle": str(file)})
    assert "error" in server.ask("play.look", page={"game": f"../games/{game}"})
    for name, id_ in (("../elsewhere", bundled()[0].game_id), ("abc123", str(file))):
        assert "error" in server.ask("play.look", page={"game": name, "id": id_, "level": "beginner"})
    assert "error" in server.ask("play.command", page={"game": game}, line=f"open {file}")
    server.ask("play.command", page={"game": game}, line=f"copy givens {tmp_path / 'copy.txt'}")
    assert not (tmp_path / "copy.txt").exists()
    paths = [
        server.ask("study.path", place={"sheet": {"puzzle": EASY}, "ladder": n}) for n in ("", str(ladder))
    ]
    assert paths[0] == paths[1]
    assert server.request(f"/{server.token}/../app.py").status == 404


@pytest.mark.parametrize(
    ("question", "arguments"),
    [
        ("play._begin", {"page": {}}),
        ("nothing", {}),
        ("wait", {"job": "gone"}),
        ("play.enter", {"page": {}, "tool": "colour", "digit": 1, "cells": [-1]}),
        ("play.enter", {"page": {}, "tool": "pencil", "digit": 10, "cells": [1]}),
        ("editor.look", {"sheet": {"puzzle": EASY, "moves": "place r1c3=1"}}),
        ("study.walk", {"place": {"sheet": {"puzzle": EASY}, "step": 0, "other": 999}}),
        ("practice.exercise", {"technique": "x-wong"}),
    ],
)
def test_a_senseless_question_gets_an_error(server, question, arguments):
    assert server.ask(question, **arguments).keys() == {"error"}


def test_the_limits_of_a_request(server):
    refused = server.request(
        f"/{server.token}/ask/read", "", **{"Content-Length": str(MOST_UPLOAD_BYTES + 1)}
    )
    assert (refused.status, "32 MB" in refused.text) == (413, True)
    assert server.request(f"/{server.token}/ask/play.games", "[1").status == 400
    shelf = server.ask("read", content=f"{EASY}\n" * 300)
    assert (len(shelf["entries"]), shelf["hasMore"]) == (200, True)


def test_a_slow_search_blocks_no_move_and_has_a_limit(endless, serve, wb):
    server = serve(*endless.arguments, "--time-limit", 1)
    wb("play", EASY)
    page = {"game": server.ask("play.look", page={})["game"]}
    hint = server.post("play.command", page=page, line="hint")
    endless.wait_for_its_start()
    assert server.post("play.enter", page=page, tool="place", digit=4, cells=[0])["text"] == "r1c1=4"
    assert "stopped after 1 s" in server.ask("wait", job=hint["job"])["error"]
    endless.wait_for_its_end()
    assert server.ask("play.look", page=page)["board"]["digits"][0] == 4


def test_an_unclear_reading_is_neither_played_nor_studied_until_it_is_confirmed(server):
    sheet = {"puzzle": EASY, "doubtful": "r1c3 r1c7"}
    assert server.ask("play.open", sheets=[sheet]) == {}
    sheet = server.ask("editor.change", sheet=sheet, cells=[2], digit=9, is_given=True)["sheet"]
    verdict = server.ask("study.verdict", sheet=sheet)
    assert not verdict["isPlayable"] and "unclear at r1c7." in verdict["findings"][1]["text"]
    assert verdict["heading"] == "Check the cells marked ?"
    assert server.ask("study.verdict", sheet=verdict["findings"][0]["mends"][0]["sheet"])["isPlayable"]


def test_a_port_in_use(wb):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = wb("serve", "--no-browser", "--port", port := taken.getsockname()[1])
    assert (ran.status, ran.out) == (2, "") and f"port {port} is in use" in ran.err


def test_a_source_without_a_puzzle_is_refused_at_once(wb, tmp_path):
    (file := tmp_path / "notes.txt").write_text("nothing here")
    ran = wb("serve", file, "--no-browser", "--port", 0)
    assert (ran.status, ran.out) == (2, "") and "no puzzle" in ran.err


@pytest.mark.parametrize("is_loopback", [True, False])
def test_another_host_gets_a_warning(wb, monkeypatch, is_loopback):
    monkeypatch.setattr("workbench.web.serving.is_loopback", lambda address: is_loopback)
    monkeypatch.setattr("workbench.web.serving.Workers", lambda settings: None)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    ran = wb("serve", "--no-browser", "--port", 0)
    assert ran.out.split()[-1].startswith("http://127.0.0.1:")
    assert ("lets other machines connect" in ran.err) is not is_loopback


def test_one_undo_takes_back_a_strike_in_several_cells(server, shared_saves, wb, monkeypatch):
    monkeypatch.setenv("WB_DATA_DIR", str(server.folder))
    page = {"game": server.ask("play.open", sheets=[{"puzzle": EASY}])["game"]}
    strike = {"page": page, "tool": "pencil", "removes": True}
    before = server.ask("play.enter", **strike, digit=5, cells=[0])["board"]["candidates"]
    after = server.ask("play.enter", **strike, digit=2, cells=[0, 1, 3])["board"]["candidates"]
    assert [cell for cell in range(81) if before[cell] != after[cell]] == [0, 1, 3]
    assert "Went back 3 moves" in wb("play", "--resume", stdin="undo\n").out
    assert server.ask("play.look", page=page)["board"]["candidates"] == before
    assert server.ask("play.command", page=page, line="redo")["board"]["candidates"] == after


def test_a_game_that_was_studied_goes_on_with_its_history(server, shared_saves):
    page = {"game": server.ask("play.open", sheets=[{"puzzle": EASY}])["game"]}
    server.ask("play.enter", page=page, tool="pencil", digit=5, cells=[0], removes=True)
    server.ask("play.command", page=page, line="apply")
    sheet = server.ask("play.sheet", page=page)["sheet"]
    assert server.ask("play.open", sheets=[sheet])["game"] == page["game"]


def test_a_clash_is_named_once(server):
    findings = server.ask("search.advice", sheet={"puzzle": "11" + "." * 79})["findings"]
    assert sum("repeats 1: r1c1 and r1c2." in each["text"] for each in findings) == 1
