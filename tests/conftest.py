import csv
import io
import os
import random
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

DATA = Path(__file__).parent / "data"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """The output, read as CSV."""
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _unskipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _unskipped((yield))


def _unskipped(report):
    """In CI, a test that cannot run is a failure."""
    if report.skipped and os.environ.get("WB_NO_SKIPS") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"skipped, though WB_NO_SKIPS is set: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)


@pytest.fixture
def wb(capsys, monkeypatch):
    """Run a command line in this process."""
    from workbench.cli.app import run

    def command(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command


@pytest.fixture(scope="session")
def spawn():
    """Start a command line as a process of its own, with its streams piped."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, as would a child

    def start(*arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [sys.executable, "-m", "workbench", *map(str, arguments)], text=True, **pipes | options
        )

    return start


@pytest.fixture(scope="session")
def data():
    return DATA


@pytest.fixture(scope="session")
def rated():
    """Puzzles from all over the scale: dicts of puzzle, er, ep, ed and level."""
    return list(csv.DictReader((DATA / "ratings.csv").read_text().splitlines()))


@pytest.fixture(scope="session")
def disguise():
    """A puzzle's 81 characters under a seeded random symmetry."""

    def apply(puzzle, seed):
        chance = random.Random(seed)
        rows, columns = (
            [3 * band + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]
            for _ in range(2)
        )
        across, down = chance.choice([(1, 9), (9, 1)])
        labels = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
        return "".join(puzzle[row * down + column * across] for row in rows for column in columns).translate(
            labels
        )

    return apply
