"""The editor's questions, without a browser: every kind of clue, the drafts, and the searches."""

import itertools
import json
import threading
from pathlib import Path

import pytest

import workbench
from strategies import variants as v
from strategies.variants.clue import Form, drawn_cells
from workbench import Puzzle, Wording, WorkbenchError
from workbench.batch.kit import Kit
from workbench.game.clue_kinds import kinds_for
from workbench.game.drafts import Drafts, revision_of
from workbench.puzzles.clue_table import VARIETIES
from workbench.web.editor import Editor
from workbench.web.searches import Searches

SAMPLE = Path(__file__).parents[2] / "data/drafts/version-1.json"
FINISHED = json.loads(SAMPLE.read_text())["puzzle"]
FOUR = {"puzzle": "." * 16}


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setenv("WB_DATA_DIR", str(tmp_path))
    return Editor(Wording("en"))


def after(editor, sheet, *changes):
    for change in changes:
        sheet = editor.change(sheet, **change)["sheet"]
    return sheet


def rules_of(sheet):
    return Puzzle.parse(sheet["puzzle"]).rules


@pytest.mark.parametrize(("size", "lowest"), [(6, 1), (9, 0), (12, 1)])
def test_every_kind_is_drawn_selected_typed_again_and_removed(editor, size, lowest):
    blank = editor.blank(size, lowest=lowest)["sheet"]
    for kind in kinds_for(size, lowest):
        if kind.form is Form.GRID or not kind.example.__module__.startswith("strategies"):
            continue
        cells, written = list(drawn_cells(kind.example)), str(kind.sign or "12"[: 2 * kind.has_number])
        look = editor.change(blank, kind=kind.name, cells=cells, written=written)
        (clue,) = look["clues"]
        assert (look["chosen"], clue["kind"], clue["form"]) == (0, kind.name, kind.form)
        assert sorted(clue["cells"]) == sorted(cells) and (clue["written"] or "") == written
        assert after(editor, blank, {"item": clue["item"]}) == look["sheet"]
        assert after(editor, look["sheet"], {"old": [0]}) == blank


def test_only_clues_that_need_more_than_cells_and_a_number_must_be_typed():
    assert set(VARIETIES) - {kind.name for kind in kinds_for(9, 1)} == {
        *"SparingNonConsecutive WeightedSum Doppelganger ConnectedValues CountedConnectedValues".split(),
        *"Chaos ChaosArrow ChaosCount Pair AllPairs Regex Nfa OneOf AnyOf".split(),
    }


def test_each_rule_for_the_whole_grid_is_switched_on_and_off(editor):
    blank = editor.blank(9)["sheet"]
    for name in (each["name"] for each in editor.switches(blank)["switches"]):
        sheet = after(editor, blank, {"switch": name, "is_on": True})
        assert [each["name"] for each in editor.switches(sheet)["switches"] if each["isOn"]] == [name]
        assert after(editor, sheet, {"switch": name, "is_on": False}) == blank


def test_a_negative_rule_and_a_fortress_follow_the_clues_beside_them(editor):
    dot = {"kind": "Difference", "cells": [1, 0], "written": ""}
    sheet = after(editor, FOUR, {"switch": "NonConsecutive", "is_on": True}, dot)
    assert rules_of(sheet).constraints[0].spared == {(0, 1)}
    assert not rules_of(after(editor, sheet, {"old": [1]})).constraints[0].spared
    sheet = after(editor, FOUR, *({"kind": "Minimum", "cells": [cell], "written": ""} for cell in (0, 1)))
    assert set(rules_of(sheet).constraints) == set(v.Fortress.among([0, 1], v.grid(4), is_maximum=False))


def test_regions_are_drawn_one_by_one(editor):
    pieces = [[0, 1, 2, 4], [3, 7, 6, 5]]
    sheet = after(editor, FOUR, *({"region": True, "cells": cells} for cells in pieces))
    assert rules_of(sheet) == v.jigsaw(4, "aaababbbccddccdd")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"region": True, "cells": [0, 1, 2, 3, 4]}, "at most 4 cells"),
        ({"kind": "DoubleArrow", "cells": [0, 1], "written": ""}, "at least 3 cells"),
        ({"kind": "Clone", "cells": [0, 1, 2], "written": ""}, "same number of cells"),
        ({"kind": "Cage", "cells": [0, 1], "written": "1A"}, "1A cannot be written"),
        ({"item": ".Cage~3~R1C1~R9C9"}, "R9C9"),
        ({"item": ".Nothing~R1C1"}, "Nothing"),
        ({"item": " "}, "no clue"),
    ],
)
def test_a_change_that_is_refused_says_why_and_saves_nothing(editor, change, cause):
    with pytest.raises(WorkbenchError, match=cause):
        editor.change(FOUR, **change)
    assert not Drafts().names()


def test_a_stored_solution_goes_once_it_no_longer_fits(editor):
    sheet = FOUR | {"solution": "1234341221434321"}
    assert "solution" in after(editor, sheet, {"kind": "Cage", "cells": [0, 1], "written": "3"})
    assert "solution" not in after(editor, sheet, {"kind": "Cage", "cells": [0, 1], "written": "4"})


def test_of_many_who_change_one_draft_at_once_none_is_overwritten(tmp_path):
    drafts = Drafts(tmp_path)
    name, sheets = drafts.write(FOUR), [FOUR | {"title": str(number)} for number in range(8)]
    threads = [threading.Thread(target=drafts.write, args=(each, name, revision_of(FOUR))) for each in sheets]
    for act, thread in itertools.product(("start", "join"), threads):
        getattr(thread, act)()
    assert sorted(drafts.read(each).texts["title"] for each in drafts.names()) == list("01234567")


def test_a_damaged_draft_is_named_and_left_alone(editor):
    saved = editor.change(FOUR)
    (path := Drafts().path(saved["draft"])).write_text("{")
    again = editor.change(FOUR | {"title": "Mine"}, saved["draft"], saved["revision"])
    listed = editor.drafts()
    assert again["draft"] != saved["draft"] and path.read_text() == "{"
    assert [row["title"] for row in listed["drafts"]] == ["Mine"] and path.name in listed["damage"][0]


def test_a_drafts_file_is_a_source_with_its_title_author_and_rules(editor, wb):
    (entry,) = workbench.read(SAMPLE)
    about = entry.puzzle.about
    assert (str(entry.puzzle), about.title, about.author) == (FINISHED, "First try", "A setter")
    saved = editor.change(
        {"puzzle": FINISHED, "title": about.title, "author": about.author, "prose": about.prose}
    )
    assert Drafts().path(saved["draft"]).read_bytes() == SAMPLE.read_bytes()
    assert next(workbench.read(b"```json\n" + SAMPLE.read_bytes() + b"```")).puzzle.about == about
    assert "126345345621231564654213463152512436" in wb("solve", SAMPLE).out
    exported = json.loads(wb("convert", SAMPLE, "--format", "fpuzzles").out)
    assert (exported["title"], exported["author"]) == ("First try", "A setter")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"puzzle": None}, "'puzzle' is missing"),
        ({"cages": "R1C1"}, "'cages'"),
        ({"puzzle": FINISHED + "~R9C9"}, "R9C9"),
        ({"doubtful": "r1c1"}, "unclear in r1c1"),
    ],
)
def test_a_draft_that_cannot_be_taken_as_it_is_is_refused(fields, cause):
    (entry,) = workbench.read(json.dumps(json.loads(SAMPLE.read_text()) | fields).encode())
    assert entry.puzzle is None and cause in entry.message


def test_the_count_and_the_true_candidates_are_those_of_the_solutions():
    sheet, searches = {"puzzle": FINISHED.rpartition(".")[0]}, Searches(Kit(), Wording("en"), 60)
    grids = [
        [int(sign) for sign in grid]
        for grid in workbench.solve(sheet["puzzle"], limit=99, list_all=True).listed
    ]
    assert searches.count(sheet)["heading"] == f"{len(grids)} solutions"
    assert searches.candidates(sheet)["board"]["candidates"] == [
        sorted(set(c)) for c in zip(*grids, strict=True)
    ]


@pytest.mark.parametrize("item", [".Cage~3~R1C1~R1C2", ".WhiteDot~R1C1~R1C2", ".V~R1C1~R1C2", ".XSum~R1~~5"])
def test_the_numbers_of_a_clue_share_out_the_solutions(item):
    found = Searches(Kit(), Wording("en"), 60).values({"puzzle": f".Shape~4x4{item}"}, 0)
    assert sum(int(mend["label"].split()[1]) for mend in found["findings"][0]["mends"]) == 288


def test_a_search_that_is_stopped_ends_and_its_process_goes_on(server):
    sheet = {"puzzle": ".Shape~9x9.AntiKnight"}
    assert server.ask("search.count", "test-aside", sheet=FOUR)["count"] == 288
    job = server.post("search.suggestions", "test-aside", sheet=sheet, kind="Cage")["job"]
    server.post("stop", "test-aside", job=job)
    assert "error" in server.ask("wait", "test-aside", job=job)
    assert server.ask("search.count", "test-aside", sheet=FOUR)["count"] == 288
