"""Time and memory of reading files at and past the limits, each in a process that may map only 2 GB."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
MB = 1 << 20
CAP = 2048 * MB
CORNER = Path(__file__).parents[1] / "tests" / "data" / "field" / "corner.xlsx"

FILES = {
    "a puzzle": lambda: PUZZLE,
    "60 MB line of digits": lambda: "12.4" * 15 * MB,
    "60 MB line of letters": lambda: "a" * 60 * MB,
    "60 MB line of words": lambda: "ab 1 " * 12 * MB,
    "60 MB line of cells": lambda: "1,0," * 15 * MB,
    "60 MB line of brackets": lambda: "x" + "[1]" * 20 * MB,
    "60 MB line of JSON": lambda: json.dumps({"puzzle": PUZZLE, "other": [1] * 20 * MB}),
    "65 MB line": lambda: "1" * 65 * MB + "\n",
    "70 MB of JSON": lambda: json.dumps([PUZZLE] * 850_000, indent=1),
    "a million blank lines": lambda: "\n" * 10**6 + PUZZLE,
    "a million empty rows": lambda: f"id,puzzle\n1,{PUZZLE}\n" + ",\n" * 10**6,
    "a workbook with a far cell": CORNER.read_bytes,
}


def measure(path: Path) -> str:
    with subprocess.Popen(
        [sys.executable, "-m", "workbench", "convert", path, "--jobs", "1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    ) as process:
        assert process.stdout
        said = process.stdout.read().decode().partition("\n")[0]
        usage = os.wait4(process.pid, 0)[2]
    return f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss // 1024:5} MB  {said[:60]}"


def write(name: str, path: Path) -> None:
    content = FILES[name]()
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in FILES:
            write(name, path := Path(folder, "input"))
            print(f"{name:28}{measure(path)}", flush=True)
