import gzip
import importlib.util

import pytest

import workbench

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"


def test_a_picture_is_known_by_its_bytes(studio, tmp_path):
    picture = studio.saved(studio.board())
    (tmp_path / "puzzle.txt").write_bytes(picture)
    entries = workbench.read([tmp_path / "puzzle.txt", picture, gzip.compress(picture)])
    assert [entry.puzzle.givens for entry in entries] == [PUZZLE] * 3


def test_folders_skip_pictures_unless_asked(studio, tmp_path):
    for name in ("a.jpeg", "b.WEBP"):
        studio.board().save(tmp_path / name)
    with pytest.raises(workbench.WorkbenchError, match="--pictures"):
        workbench.read(tmp_path)
    (tmp_path / "c.txt").write_text(PUZZLE)
    assert [len(list(workbench.read(tmp_path, pictures=asked))) for asked in (False, True)] == [1, 3]


def test_without_the_extra(studio, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    (entry,) = workbench.read(studio.saved(studio.board()))
    assert "pip install opencv-python-headless pi-heif" in entry.message
