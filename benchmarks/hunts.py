"""How much CPU time `wb hunt` needs to reach some targets from random puzzles, on one thread.

    python benchmarks/hunts.py [--seeds 1 2 3] [--max-seconds 1200] [--er 10] [--fewest 18] [--most 34]

Each hunt stops at its target. CP-SAT then checks that its best puzzle is minimal.
"""

import argparse
import sys
import time

import workbench


def is_minimal(givens: str) -> bool:
    fewer = [f"{givens[:cell]}.{givens[cell + 1 :]}" for cell in range(81) if givens[cell] != "."]
    counts = [workbench.solve(puzzle, engine="cpsat").count for puzzle in (givens, *fewer)]
    return counts == [1] + [2] * len(fewer)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs="+", default=["1", "2", "3"])
    parser.add_argument("--max-seconds", type=float, default=1200)
    parser.add_argument("--er", type=float, default=10)
    parser.add_argument("--fewest", type=int, default=18)
    parser.add_argument("--most", type=int, default=34)
    options, failed = parser.parse_args(), False
    workbench.hunt(maximise="er", until=9, seed="to compile all first")
    for direction, what, target in (
        ("minimise", "clues", options.fewest),
        ("maximise", "clues", options.most),
        ("maximise", "er", options.er),
    ):
        for seed in options.seeds:
            started = time.process_time()
            found = workbench.hunt(
                **{direction: what}, until=target, max_seconds=options.max_seconds, seed=seed, jobs=1
            )
            spent, best = time.process_time() - started, found.iloc[0]
            sound = is_minimal(best["puzzle"])
            failed |= not sound
            verdict = f"{best['puzzle']} is {'' if sound else 'NOT '}minimal"
            print(
                f"{direction} {what}, seed {seed}: {best[what]} after {spent:.1f} s; {verdict}",
                flush=True,
            )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
