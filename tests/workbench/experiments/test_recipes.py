import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_commands_of_the_manual_run(wb, tmp_path, monkeypatch):
    """Its Python examples are doctests."""
    lines = re.findall(r"^wb (.*)", (ROOT / "docs" / "experiments.md").read_text("utf-8"), re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    for line in lines:
        words = [ROOT / word if word.startswith("datasets") else word for word in shlex.split(line)]
        ran = wb(*words, "--jobs", 1)
        assert ran.status == 0, (line, ran.err)
    assert len((tmp_path / "traces.jsonl").read_text().splitlines()) == 40
    assert "Cactus plot" in (tmp_path / "comparison" / "index.html").read_text("utf-8")
