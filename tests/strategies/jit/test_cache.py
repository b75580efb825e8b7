"""Compiling, and the cache, on a small kernel in files of its own."""

import os
import subprocess
import sys

import pytest

from strategies.jit import cache

HELPER = """
from strategies.jit import kernel, table

BONUS = table([{bonus}])

@kernel
def bonus() -> int:
    return BONUS[0]
"""
KERNEL = """
from typing import Annotated
from strategies.jit import Int16, bits, entry, record
from helper import bonus

@record
class Sums:
    items: Annotated[list[Int16], 4]
    neighbour: int

@entry
def total(sums: Sums, mask: int) -> int:
    for index in bits(mask):
        sums.items[index] += index
    return sums.items[1] + sums.items[3] + bonus()
"""
PROGRAM = """
import sys
import logging
from sums import Sums, total

logging.basicConfig(level="INFO", stream=sys.stdout, format="compiled%(message).0s")
logging.root.handlers[0].terminator = " "
print(total(Sums(), int(sys.argv[1])), "numba" in sys.modules)
"""


class Project:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        (folder / "tmp").mkdir()
        (folder / "sums.py").write_text(KERNEL)
        (folder / "program.py").write_text(PROGRAM)
        self.write_helper(100)

    def write_helper(self, bonus, comment=""):
        (self.folder / "helper.py").write_text(comment + HELPER.format(bonus=bonus))

    def start(self, mask=0b1010, **settings):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        environment |= {"WB_CACHE_DIR": str(self.cache), "TMPDIR": str(self.folder / "tmp")} | settings
        command = [sys.executable, "-B", self.folder / "program.py", str(mask)]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    def run(self, **settings):
        return self.start(**settings).communicate()[0].strip()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_it_compiles_once_and_again_only_when_the_code_changes(project):
    assert project.run() == "compiled 104 False"
    project.write_helper(100, "# a comment\n")
    assert project.run() == "104 False"
    project.write_helper(200)
    assert project.run() == "compiled 204 False"


def test_two_first_runs_at_once_and_then_a_damaged_cache(project):
    runs = [project.start(), project.start()]
    assert [run.communicate()[0].split()[-2] for run in runs] == ["104", "104"]
    (stored,) = project.cache.rglob("*.o")
    intact = stored.read_bytes()
    for damaged in (intact[: len(intact) // 2], intact[:99] + bytes(len(intact) - 99)):
        stored.write_bytes(damaged)
        assert project.run() == "compiled 104 False"
    assert project.run() == "104 False"


def test_a_cache_that_cannot_be_written_falls_back_to_a_private_folder(project):
    project.cache.write_text("a file is in the way")
    assert project.run() == "compiled 104 False"
    assert project.run() == "104 False"
    if hasattr(os, "getuid"):
        (fallback,) = (project.folder / "tmp").iterdir()
        fallback.chmod(0o777)
        assert project.run() == "compiled 104 False"


def test_only_long_unused_code_is_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("WB_CACHE_DIR", str(tmp_path))
    (folder := tmp_path / "kernels").mkdir()
    (folder / "recent.o").touch()
    (folder / "old.o").touch()
    os.utime(folder / "old.o", (0, 0))
    cache.write("new", b"code")
    assert (folder / "recent.o").exists()
    assert not (folder / "old.o").exists()


def test_kernels_run_as_plain_python(project):
    assert project.run(NUMBA_DISABLE_JIT="1") == "104 False"


def test_bounds_checking_stops_an_overrun(project):
    assert project.run(NUMBA_BOUNDSCHECK="1") == "compiled 104 False"
    overrun = project.start(mask=0b10000, NUMBA_BOUNDSCHECK="1")
    assert overrun.communicate()[0] == ""
    assert overrun.returncode
