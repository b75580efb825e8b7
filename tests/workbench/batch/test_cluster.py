"""A real scheduler and real worker processes, all on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
import time

import pytest

from workbench import __version__
from workbench.batch import cluster

distributed = pytest.importorskip("distributed")

EASY = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def connect(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def add_workers(self, count, *options):
        before = len(self.client.nthreads())
        for _ in range(count):
            self._start("worker", self.address, "--nthreads", "1", "--no-nanny", *options)
        wait_until(lambda: len(self.client.nthreads()) == before + count)
        return self.processes[-count:]

    def end(self, workers):
        for worker in workers:
            worker.kill()
        wait_until(lambda: not self.client.nthreads())

    def _start(self, role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *ON_LOOPBACK, *map(str, options)]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("dask"))
    try:
        started.connect()
        with started.client:
            yield started
    finally:
        for process in started.processes:
            process.kill()
            process.wait()


def test_a_killed_worker_changes_nothing(wb, dask, rated, tmp_path):
    puzzles = [row["puzzle"] for row in rated if float(row["er"]) < 8] * 25 + ["." * 81, "1" * 80]
    (path := tmp_path / "in.csv").write_text(
        "id,puzzle\n" + "".join(f"{n},{p}\n" for n, p in enumerate(puzzles))
    )
    command = ["rate", path, "--keep-columns", "--format", "csv"]
    expected = wb(*command)
    victim, survivor = dask.add_workers(2)
    (address,) = (worker for worker, pid in dask.client.run(os.getpid).items() if pid == victim.pid)

    def kill_at_work():
        wait_until(lambda: dask.client.processing()[address])
        victim.kill()

    (killer := threading.Thread(target=kill_at_work)).start()
    ran = wb(*command, "--cluster", dask.address)
    killer.join()
    assert victim.wait(timeout=1) != 0
    assert (ran.status, ran.rows) == (1, expected.rows)
    dask.end([survivor])


def test_variants_are_rated_there_as_here(wb, dask):
    command = ["rate", EASY, "2x2k:p,_a_______caa_ab_,6_5a6a5_5a4d9b", "." * 36, "--format", "csv"]
    command.insert(1, "0123456789abcdef01234567-6x6-jigsaw-non-consecutive-thermo-d5")
    workers = dask.add_workers(1)
    assert wb(*command, "--cluster", dask.address).out == wb(*command).out
    assert wb(*command).out.count(",ok,") == 3
    dask.end(workers)


def test_predictions_are_marked_there_as_here(wb, dask, tmp_path):
    (path := tmp_path / "replies.csv").write_text(f"puzzle,prediction\n{EASY},r1c1=4\n{EASY},r1c1=5\n")
    command, workers = ["score", path, "--each", "--steps", "--format", "jsonl"], dask.add_workers(1)
    assert wb(*command, "--cluster", dask.address).out == wb(*command).out
    assert wb(*command).out.count('"first_false": "r1c1=') == 1
    dask.end(workers)


def test_a_worker_of_another_version_is_refused(wb, dask, tmp_path):
    (preload := tmp_path / "older.py").write_text("import workbench\nworkbench.__version__ = '0.0.1'\n")
    workers = dask.add_workers(1, "--preload", preload)
    ran = wb("rate", EASY, "--format", "csv", "--cluster", dask.address)
    assert (ran.status, ran.out) == (2, "")
    assert f"has version 0.0.1 of sudoku-workbench; install version {__version__}" in ran.err
    dask.end(workers)


def test_a_failure_under_another_dask_is_blamed_on_that(wb, dask, tmp_path):
    (preload := tmp_path / "older.py").write_text(
        "import distributed.versions, workbench.batch.driver\n"
        "distributed.versions._version_cached = lambda package: '2020.1.0'\n"
        "workbench.batch.driver._errand = None\n"
    )
    workers = dask.add_workers(1, "--preload", preload)
    ran = wb("rate", EASY, "--cluster", dask.address)
    assert ran.status == 2 and "has distributed 2020.1.0 and this machine has" in ran.err
    dask.end(workers)


def test_a_cluster_without_workers_is_refused(wb, dask, monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.2)
    assert "has no workers" in wb("rate", EASY, "--cluster", dask.address).err


def test_a_lost_scheduler_is_reported_without_a_traceback(rated, tmp_path):
    (path := tmp_path / "in.txt").write_text("".join(f"{row['puzzle']}\n" for row in rated) * 100)
    own = Cluster(tmp_path)
    try:
        own.connect()
        own.add_workers(1)
        own.client.close()
        options = ["-o", tmp_path / "out.csv", "--cluster", own.address]
        command = [sys.executable, "-m", "workbench", "rate", path, *options]
        own.processes.append(run := subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        wait_until((tmp_path / ".out.csv.checkpoint").exists)
        own.scheduler.kill()
        lines = run.communicate(timeout=60)[1].splitlines()
    finally:
        for process in own.processes:
            process.kill()
            process.wait()
    assert run.returncode == 2 and "the connection to its scheduler was lost" in lines[-1]
    assert [line for line in lines if not line.startswith("wb: ")] == []


def test_an_unreachable_scheduler(wb, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        ran = wb("rate", EASY, "--cluster", address, "-o", tmp_path / "out.csv")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert f"no Dask scheduler answers at {address}" in ran.err


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1"])
def test_an_address_needs_a_host_and_a_port(wb, address):
    assert "is not a scheduler's address" in wb("rate", EASY, "--cluster", address).err
