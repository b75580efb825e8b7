"""Check the techniques against HoDoKu's regression library, by Bernhard Hobiger.

    python benchmarks/hodoku_cases.py hodoku-cases.txt

A line is `:code:digits:grid:deleted:eliminations:placements:extra`, with candidates written as digit,
row, column. A case is met if the instances of its technique have, together, all of its effects; a `-x`
case, if there is no instance. The exit status is 1 if under 95% of the pattern cases, or of the rarer
patterns' cases, are met, if a `-x` case has an instance, or if no chain technique reaches an effect of a
chain case.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from strategies import LADDERS, TECHNIQUES, Candidate, Position
from strategies.ladder import load_ladders
from workbench import all_steps

BAR = 0.95


def by_code(text: str) -> dict[str, str]:
    return dict(item.split(":") for item in text.split())


PATTERNS = by_code("""
    0000:hidden-single 0002:hidden-single 0003:naked-single 0100:pointing 0101:claiming
    0110:naked-pair 0111:naked-triple 0200:naked-pair 0201:naked-triple 0202:naked-quad
    0210:hidden-pair 0211:hidden-triple 0212:hidden-quad 0300:x-wing 0301:swordfish 0302:jellyfish
    0310:finned-x-wing 0311:finned-swordfish 0312:finned-jellyfish
    0320:sashimi-x-wing 0321:sashimi-swordfish 0322:sashimi-jellyfish
    0400:skyscraper 0401:two-string-kite 0402:empty-rectangle 0404:two-string-kite 0405:empty-rectangle
    0500:simple-colouring 0501:simple-colouring
    0600:unique-rectangle-1 0601:unique-rectangle-2 0602:unique-rectangle-3 0603:unique-rectangle-4
    0604:unique-rectangle-5 0605:unique-rectangle-6 0606:hidden-rectangle 0610:bug-1 0703:remote-pair
    0800:xy-wing 0801:xyz-wing 0803:w-wing 0901:als-xz 0902:als-xy-wing 1101:sue-de-coq
""")
RARE = by_code("""
    033:franken-fish 034:franken-fish 035:mutant-fish 036:mutant-fish
    0502:multi-colouring 0503:multi-colouring 0904:death-blossom 120:template
""")
CHAINS = by_code("""
    0403:x-chain 0701:x-chain 0702:xy-chain 0706:continuous-loop 0707:aic 0708:aic
    0709:continuous-loop 0710:aic 0711:aic
""")


class Case(NamedTuple):
    line: int
    code: str
    position: Position
    effects: set[str]


def candidates(text: str) -> list[Candidate]:
    return [
        Candidate((int(row) - 1) * 9 + int(column) - 1, int(digit)) for digit, row, column in text.split()
    ]


def read_case(number: int, line: str) -> Case:
    _, code, _, grid, deleted, eliminations, placements, *_ = line.split(":")
    effects = {f"r{row}c{column}<>{digit}" for digit, row, column in eliminations.split()}
    effects |= {f"r{row}c{column}={digit}" for digit, row, column in placements.split()}
    return Case(
        number, code, Position.from_digits(grid.replace("+", "")).without(candidates(deleted)), effects
    )


def effects_of(technique: str, position: Position) -> set[str]:
    """Those of `wb hint --all --technique ID`."""
    return {effect for step in all_steps(position, technique=technique) for effect in step.effects}


def relatives(technique: str) -> list[str]:
    """What may account for a miss: two fish at once can be of both kinds, and chains can use sets."""
    if technique.startswith("finned"):
        return [technique.replace("finned", "sashimi")]
    return ["als-aic", "dynamic-chain"] if TECHNIQUES[technique].family == "chain" else []


def judge(case: Case, tally: Counter[tuple[str, bool]]) -> None:
    rare = RARE.get(case.code[:4]) or RARE.get(case.code[:3])
    technique = rare or PATTERNS.get(case.code[:4]) or CHAINS.get(case.code[:4])
    if technique is None or (case.code.startswith("06") and case.code.endswith("-2")):
        return
    found = effects_of(technique, case.position)
    kind = "rare" if rare else "pattern" if case.code[:4] in PATTERNS else "chain"
    kind = "forbidden" if case.code.endswith("-x") else kind
    wrong = found if kind == "forbidden" else case.effects - found
    tally[kind, not wrong] += 1
    if wrong:
        verb = "finds" if kind == "forbidden" else "misses"
        print(f"line {case.line}, {case.code}: {technique} {verb} {' '.join(sorted(wrong))}")
    for relative in relatives(technique) if kind != "forbidden" else ():
        if wrong and (reached := wrong & effects_of(relative, case.position)):
            print(f"  {relative} reaches {' '.join(sorted(reached))}")
            wrong -= reached
    if kind == "chain":
        tally["any chain", not wrong] += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path)
    lines = parser.parse_args().cases.read_text(encoding="utf-8").splitlines()
    load_ladders(LADDERS["exotic"])
    tally: Counter[tuple[str, bool]] = Counter()
    for number, line in enumerate(lines, 1):
        if line.startswith(":"):
            judge(read_case(number, line), tally)
    totals = {kind: tally[kind, True] + tally[kind, False] for kind, _ in tally}
    for kind, label in {
        "pattern": "pattern cases met",
        "rare": "cases of the rarer patterns met",
        "forbidden": "-x cases without an instance",
        "chain": "chain cases met by the technique of that name",
        "any chain": "chain cases met by some chain technique",
    }.items():
        print(f"{label}: {tally[kind, True]} of {totals.get(kind, 0)}")
    patterns_pass = all(tally[kind, True] >= BAR * totals.get(kind, 1) for kind in ("pattern", "rare"))
    return 0 if patterns_pass and not tally["forbidden", False] and not tally["any chain", False] else 1


if __name__ == "__main__":
    sys.exit(main())
