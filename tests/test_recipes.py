"""The commands in the manual's recipes run. Its Python examples are doctests."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def follow(wb, tmp_path, monkeypatch):
    def run(page):
        monkeypatch.chdir(tmp_path)
        for line in re.findall(r"^wb (?!serve|play)(.*)", (ROOT / "docs" / page).read_text("utf-8"), re.M):
            words = shlex.split(line, comments=True)
            ran = wb(*(ROOT / word if word.startswith("datasets") else word for word in words))
            assert ran.status == 0, (line, ran.err)

    return run


def test_those_for_each_kind_of_user(follow, tmp_path):
    follow("README.md")
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
    assert len(list((tmp_path / "column").glob("*.svg"))) == 12


def test_those_for_experiments(follow, tmp_path):
    follow("experiments.md")
    assert len((tmp_path / "traces.jsonl").read_text().splitlines()) == 40
    assert "Cactus plot" in (tmp_path / "comparison" / "index.html").read_text("utf-8")
