"""The solver for variants beside ISS (sigh/Interactive-Sudoku-Solver), on one core.

    python benchmarks/variants.py DATA [--iss CHECKOUT] [--engine NAME] [--time-limit SECONDS] [--only TEXT]

Each program reads a puzzle's text and counts to two, in a process that has warmed up on other puzzles.
They take turns, and the times are CPU time. Where ISS cannot read a source, it gets the puzzle in its own
notation. A puzzle for which it then gives no right count is left out on both sides. ISS gets the best of up
to three runs of a quick puzzle, which leaves out the time of its compiler and of its tables for that puzzle.
Ours runs once, so ISS's first run is given too.

The last lines say how many times as fast as ISS we are on its hard examples, and on small, easy variants.
The times that the files record for ISS decide which those are, so the sets are the same in every run.
Those with common clues are the ones in variants.jsonl.
"""

import argparse
import json
import operator
import re
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from iss_examples import MISCOUNTED

import workbench
from workbench.engines.engine import Limits
from workbench.engines.registry import start_engine
from workbench.formats.variants.export import as_fpuzzles
from workbench.formats.variants.links import link_to

Case = dict[str, Any]  # a line of variants.jsonl

ISS_DRIVER = """
import { createInterface } from "node:readline";
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const { SimpleSolver } = await import(process.argv[1]);
for await (const line of createInterface({ input: process.stdin })) {
  const before = process.cpuUsage();
  let count = null;
  try { count = new SimpleSolver().countSolutions(JSON.parse(line), 2); } catch {}
  const spent = process.cpuUsage(before);
  console.log(JSON.stringify([count, (spent.user + spent.system) / 1000]));
}
"""
WARM_UP = "Solo's others"
HARD, EASY, COMMON = "ISS's hard examples", "Small, easy variants", "Of those, with common clues"
HARD_MS, EASY_MS = 100, 10
LARGE = r"(?:^|Shape~)\d\dx\d\d"


def cases_in(folder: Path) -> list[Case]:
    paths = (folder / part / "variants.jsonl" for part in ("oracle", "public"))
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


def more_examples(folder: Path, known: list[Case]) -> Iterator[Case]:
    """Yield the rest of the examples that ISS finishes and counts rightly."""
    texts = {case["text"] for case in known}
    for each in map(json.loads, (folder / "public" / "iss-examples.jsonl").read_text().splitlines()):
        if each["text"] not in texts and each["iss_ms"] is not None and each["name"] not in MISCOUNTED:
            yield each | {"id": f"example-{each['name']}", "kind": "", "format": "iss"}


def puzzle_of(case: Case) -> workbench.Puzzle:
    (entry,) = workbench.read(case["text"].encode())
    assert entry.puzzle, entry.message
    return entry.puzzle


def grade_of(case: Case) -> str | None:
    if not isinstance(recorded := case.get("iss_ms"), int | float):
        return None
    if recorded >= HARD_MS:
        return HARD if case["format"] == "iss" else None
    return EASY if recorded < EASY_MS and not re.search(LARGE, f"{case['kind']} {case['text']}") else None


def set_of(case: Case) -> str | None:
    """None for what is refused, or keeps its clues only as drawings."""
    source, kind = case["id"].partition("-")[0], case["kind"]
    if source == "solo":
        return (
            "Solo's killers"
            if "killer" in kind
            else f"Solo's {kind}"
            if kind in ("16x16", "25x25")
            else WARM_UP
        )
    if source == "iss":
        is_forum_code = "killer" in kind and "~" not in case["text"]
        return "Extreme killers" if is_forum_code else "Hard 16x16" if "16x16" in kind else "ISS's others"
    return {"fp": "f-puzzles", "example": "ISS's rest"}.get(source)


class Ours:
    def __init__(self, engine: str, time_limit: float) -> None:
        self._engine, self._limits = start_engine(engine), Limits(2, time_limit, listed=1)

    def run(self, case: Case) -> tuple[int | None, float]:
        started = time.process_time()
        puzzle = puzzle_of(case)
        found = self._engine.search(puzzle, self._limits)
        for solution in found.solutions:
            assert not puzzle.rules.broken_by([int(sign, 36) for sign in solution])
        return found.count, 1000 * (time.process_time() - started)


class Iss:
    def __init__(self, checkout: Path) -> None:
        module = (checkout / "js/sandbox/simple_solver.js").resolve().as_uri()
        command = ["node", "--input-type=module", "--eval", ISS_DRIVER, module]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def run(self, case: Case) -> tuple[int | None, list[float]]:
        if not isinstance(case.get("iss_ms"), int | float):
            return None, []  # it lacks the rule or the size, or does not finish
        assert self._node.stdin and self._node.stdout
        text = case["text"] if case["format"] == "iss" else puzzle_of(case).as_iss()
        times: list[float] = []
        while len(times) < 3 and sum(times) < 500:
            print(json.dumps(text), file=self._node.stdin, flush=True)
            count, milliseconds = json.loads(self._node.stdout.readline())
            times.append(milliseconds)
        return count, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--iss", type=Path, help="a checkout of ISS, to run under node")
    parser.add_argument("--engine", default="backtracking")
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--only", default="", help="the sets whose name has this text, such as: easy")
    arguments = parser.parse_args()
    sets: defaultdict[str | None, list[Case]] = defaultdict(list)
    known = cases_in(arguments.folder)
    for case in [*known, *more_examples(arguments.folder, known)]:
        if (name := set_of(case)) == WARM_UP or arguments.only in f"{name} {grade_of(case)}":
            sets[name].append(case)
    ours, iss = Ours(arguments.engine, arguments.time_limit), arguments.iss and Iss(arguments.iss)
    for case in sets.pop(WARM_UP):
        for program in filter(None, (ours, iss)):
            program.run(case)
    for text in (
        puzzle_of(case).as_iss(),
        link_to(as_fpuzzles(puzzle_of(case))),
    ):  # so that each reader is loaded
        ours.run(case | {"text": text})

    print(f"{'':16} puzzles unknown median ms  worst ms  compared  ours ms   ISS ms  speed")
    graded: defaultdict[str | None, list[tuple[float, list[float]]]] = defaultdict(list)
    for name, cases in sets.items():
        if name is None:
            continue
        times, pairs, unknown = [], [], 0
        for case in cases:
            count, spent = ours.run(case)
            assert count in (None, case["solutions"]), case["id"]
            times.append(spent)
            unknown += count is None
            if iss and (theirs := iss.run(case))[0] == case["solutions"]:
                pairs.append((spent, min(theirs[1])))
                graded[grade_of(case)].append((spent, theirs[1]))
                if grade_of(case) == EASY and not case["id"].startswith("example"):
                    graded[COMMON].append((spent, theirs[1]))
        line = f"{name:16}{len(cases):8}{unknown:8}{statistics.median(times):10.1f}{max(times):10.0f}"
        if pairs:
            own, other = map(sum, zip(*pairs, strict=True))
            line += f"{len(pairs):10}{own:9.0f}{other:9.0f}  {other / own:.2f}×"
        print(line, flush=True)
    for grade in filter(graded.get, (HARD, EASY, COMMON)):
        own = sum(spent for spent, _ in graded[grade])
        print(f"{grade} ({len(graded[grade])}): {own:.0f} ms")
        for name, chosen in (("best", min), ("first", operator.itemgetter(0))):
            other = sum(chosen(theirs) for _, theirs in graded[grade])
            typical = statistics.median(chosen(theirs) / spent for spent, theirs in graded[grade])
            print(f"    against ISS's {name} run: {other / own:.2f}× in all, {typical:.2f}× in the median")


if __name__ == "__main__":
    main()
