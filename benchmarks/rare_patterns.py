"""Check the exotic ladder on a table of hard puzzles, with the columns `puzzle` and `te_depth`.

    python benchmarks/rare_patterns.py measures.csv [--every N]

Each step of the ladder is compared with the solution, and so is every instance of each rarer pattern at
the start, before the ladder's first key step and where it ends. All of those are also put into words and
marks. The exit status is 1 if a step is unsound, or if no tridagon is found in a puzzle of depth 3.
"""

import argparse
import csv
import functools
import sys
import time
from collections import Counter
from pathlib import Path

from strategies import LADDERS, TECHNIQUES, Candidate, Position, Step
from strategies.ladder import load_ladders
from strategies.proofs.marks import marks_of
from workbench import Explanation, solve
from workbench.explaining.shortening import BASICS

EXOTIC = LADDERS["exotic"]
RARE = [id_ for id_ in EXOTIC.ids if id_ not in LADDERS["modern"].ids]


def instances_along(start: Position, steps: list[Step]) -> list[Step]:
    first_key = next((step.position for step in steps if step.technique not in BASICS), start)
    positions = dict.fromkeys([start, first_key, functools.reduce(Position.after, steps, start)])
    return [step for position in positions for id_ in RARE for step in TECHNIQUES[id_].find_all(position)]


def count_unsound(puzzle: str, steps: list[Step]) -> int:
    truth = {Candidate(cell, int(digit)) for cell, digit in enumerate(solve(puzzle).solution)}
    unsound = [s for s in steps if not (truth.issuperset(s.placements) and truth.isdisjoint(s.eliminations))]
    for step in unsound:
        print(f"{puzzle}: unsound {step}")
    return len(unsound)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth puzzle")
    arguments = parser.parse_args()
    with arguments.table.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))[:: arguments.every]
    load_ladders(EXOTIC)
    tally, puzzles, instances = Counter(), Counter(), Counter()
    for row in rows:
        start, began = Position.from_digits(row["puzzle"]), time.process_time()
        steps = list(EXOTIC.steps(start))
        tally["seconds"] += time.process_time() - began
        others, used = instances_along(start, steps), {step.technique for step in steps}
        for step in (step for step in steps + others if step.technique in RARE):
            assert Explanation(step).text and marks_of(step, step.position).candidates
            instances[step.technique] += 1
        puzzles.update(used)
        tally.update(steps=len(steps), unsound=count_unsound(row["puzzle"], steps + others))
        if row["te_depth"] == "3":
            found = any(step.technique == "tridagon" for step in steps + others)
            tally.update(deep=1, tridagons=found, taken="tridagon" in used)
    for id_ in RARE:
        print(f"{id_}: used in {puzzles[id_]} puzzles; {instances[id_]} instances checked")
    print(
        f"{len(rows)} puzzles, {tally['steps']} steps, {1000 * tally['seconds'] / len(rows):.0f} ms a puzzle"
    )
    print(f"unsound: {tally['unsound']}")
    print(f"tridagons: {tally['tridagons']} of {tally['deep']} puzzles of depth 3; taken in {tally['taken']}")
    return 1 if tally["unsound"] or tally["tridagons"] < tally["deep"] else 0


if __name__ == "__main__":
    sys.exit(main())
