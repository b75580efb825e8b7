import json
import shutil

import pytest

import workbench
from workbench.game import saves as saves_module
from workbench.game.events import parse_event, write_event
from workbench.game.supply import bundled
from workbench.puzzles.game_ids import puzzle_for_id


def test_bundled_games_are_what_their_ids_name():
    for record in bundled():
        assert puzzle_for_id(record.game_id) == record.game.puzzle
        assert workbench.solve(record.game.puzzle).solution == "".join(map(str, record.game.solution))
        assert workbench.rate(record.game.puzzle).level == record.level


@pytest.fixture
def sample(saves, data):
    saves.folder.mkdir(parents=True)
    return shutil.copy(data / "saves" / "version-1.json", saves.folder / "sample.json")


def test_the_sample_of_version_1_still_resumes(wb, sample):
    ran = wb("play", "--resume", stdin="r1c3\ntime\nredo\n")
    assert "T1 r1c3=7" in ran.out and "1:35" in ran.out and "Redone: r4c4=8" in ran.out


@pytest.mark.parametrize("version", range(1, saves_module.VERSION + 1))
def test_each_version_opens_whole_and_is_written_as_the_latest(saves, data, version):
    saves.folder.mkdir(parents=True)
    path = shutil.copy(data / "saves" / f"version-{version}.json", saves.folder / "old.json")
    old, record = json.loads(path.read_text("utf-8")), saves.read("old")
    saves.write(record)
    new = json.loads(path.read_text("utf-8"))
    kept = [key for key, value in old.items() if value != "" and key not in ("version", "saved_at")]
    assert [new[key] for key in kept] == [old[key] for key in kept]
    assert new["version"] == saves_module.VERSION and saves.read("old") == record


def test_a_window_that_stands_open_on_an_old_version_makes_no_copy(saves, sample):
    idle, active = saves.read("sample"), saves.read("sample")
    active.game = active.game.redo()
    for record in (active, idle):
        saves.write(record)
    assert saves.survey()[0] == [active]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        {"version": 2},
        {"version": 4},
        {"own_marks": "yes"},
        {"solution": ""},
        {"played": 99},
        {"played": 1.5},
        {"restarted_from": 2},
        {"seconds": float("nan")},
        {"events": ["place r1c1=3"]},
        {"events": ["fail r1c2=5"]},
        {"events": [7]},
        {"solution": "1" * 81},
        {"givens": "." * 80},
        {"level": "hard"},
        {"id": "\x1b[2J"},
        {"saved_at": "0001-01-01T00:00:00+23:00"},
    ],
    ids=str,
)
def test_a_damaged_save_is_reported_and_kept(wb, saves, sample, damage):
    content = (
        damage if isinstance(damage, bytes) else json.dumps(json.loads(sample.read_text()) | damage).encode()
    )
    (bad := saves.folder / "bad.json").write_bytes(content)
    listed, named, latest = wb("play", "--list"), wb("play", "--resume", "bad"), wb("play", "--resume")
    assert (listed.status, named.status, latest.status) == (1, 2, 0)
    assert all("bad.json: this saved game is damaged" in ran.err for ran in (listed, named, latest))
    assert "sample" in listed.out and bad.read_bytes() == content


def test_an_oversized_save_is_refused(wb, sample, monkeypatch):
    monkeypatch.setattr(saves_module, "LARGEST_FILE", 100)
    assert "larger than" in wb("play", "--resume", "sample").err


def test_a_write_that_fails_leaves_the_last_save_and_the_game(play, saves, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    play("r1c2=5")
    monkeypatch.setattr("os.fsync", full)
    assert all("No space left" in play(line).text for line in ("r2c6=3", "r1c3=7")) and play.game.played == 3
    (record,), damage = saves_module.Saves(saves.folder).survey()
    assert (
        record.game.played == 1
        and not damage
        and len([each for each in saves.folder.iterdir() if each.name != ".lock"]) == 1
    )


def test_two_windows_on_one_game_lose_no_moves(play, sit_down, saves):
    play("r1c2=5")
    other = sit_down()
    other(f"resume {play.session.record.name}", "r2c6=3")
    play("r1c3=7")
    assert {write_event(record.game.events[-1]) for record in saves.survey()[0]} == {
        "place r2c6=3",
        "place r1c3=7",
    }


@pytest.mark.parametrize("idles_first", [True, False])
def test_a_window_where_only_the_clock_runs_makes_no_copy_of_the_game(play, sit_down, saves, idles_first):
    play("r1c2=5")
    idle = sit_down()
    idle(f"resume {play.session.record.name}")
    if idles_first:
        idle.session.save()
    play("r1c3=7")
    assert play.session.record.name in idle.session.close()
    (record,), _ = saves.survey()
    assert record.game == play.game


@pytest.mark.parametrize("rules", [{}, {"odd": [{"cell": "R1C3"}]}])
def test_a_save_keeps_what_the_source_said(sit_down, saves, rules):
    cells = [{"value": int(d), "given": True} if d != "." else {} for d in bundled()[0].game.puzzle.givens]
    grid = [cells[start : start + 9] for start in range(0, 81, 9)]
    told = {"title": "Dawn", "author": "A setter", "ruleset": "Normal sudoku rules apply."}
    sit_down(json.dumps({"size": 9, "grid": grid} | told | rules).encode())("r1c2=5")
    (record,), _ = saves.survey()
    about = record.game.puzzle.about
    assert [about.title, about.author, about.prose] == list(told.values())
    assert json.loads(record.on_disk)["version"] == saves_module.VERSION


def test_pencilmarks_and_colours_survive_a_game_in_the_terminal(play, saves, wb):
    for jotting in ("pencil r1c2=5 r1c2=8 r1c3=8 r1c3=1", "colour r1c1=2 r1c2=2", "pencil r1c3<>1"):
        play.session.playing.play(parse_event(jotting))
    play.session.save()
    out = wb("play", "--resume", stdin="undo\nredo\ntry r1c2=8\nwithdraw\nr1c2-8\nreplay\n").out
    assert "Undone: Pencilmarks changed in r1c3" in out and "Move 1 of 3: Trial r1c2=8" in out
    (record,), _ = saves.survey()
    assert record.game.puzzle == play.game.puzzle
    assert record.game.state.pencilled == {(1, 5), (2, 8)} and record.game.state.colours == {(0, 2), (1, 2)}
    assert (2, 8) not in record.game.states[4].pencilled  # the trial's 8 sees it


def test_a_new_game_keeps_the_old_one(play):
    play("r1c2=5")
    old = play.game
    play("new expert", "apply")
    assert workbench.rate(play.game.puzzle).level == "expert" and len(play("list").text.split("\n")) == 2
    play("resume")
    assert play.game == old


def test_a_killed_game_resumes_with_its_history(spawn, wb):
    with spawn("play", bundled()[0].game_id) as game:
        game.stdin.write("r1c2=5\nr2c6=3\nundo\n")
        game.stdin.flush()
        assert any(line.startswith("Undone") for line in game.stdout)
        game.kill()
    out = wb("play", "--resume", stdin="redo\nundo\nundo\n").out
    assert "Redone: r2c6=3" in out and "Undone: r1c2=5" in out
