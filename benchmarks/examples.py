"""Search puzzles for worked examples, and print them for workbench/explaining/examples/.

    python benchmarks/examples.py SOURCE... [--only ID,...] [--ladders NAME,...]

It prefers a position where the technique is a ladder's next step, then a typical instance, then a
short explanation.
"""

import argparse

from strategies import TECHNIQUES, Position, Step, cell_name
from strategies.proofs.proof import proof_of
from workbench.explaining import Explanation, next_step, solution_path
from workbench.formats import read
from workbench.language import Wording

ENGLISH = Wording("en")
INNER_TECHNIQUES = {
    "dynamic-plus-chain": ["pointing", "claiming", "naked-pair", "hidden-pair", "x-wing"],
    "nested-chain": ["se-forcing-chain", "se-cycle"],
    "nested-multiple-chain": ["multiple-chain"],
    "nested-dynamic-chain": ["dynamic-chain"],
    "doubly-nested-chain": ["nested-chain"],
}


def cost(step: Step) -> int:
    text = Explanation(step, ENGLISH).text
    return len(text) + 10**6 * is_atypical(step, text) + 5 * len(struck(step.position).split())


def is_atypical(step: Step, text: str) -> bool:
    """Whether an instance would pass for a simpler technique."""
    if step.technique in INNER_TECHNIQUES:
        inner = {inner.technique for _, inner in proof_of(step).nodes(data="step") if inner}
        return inner.isdisjoint(INNER_TECHNIQUES[step.technique])
    if step.technique == "dynamic-chain":
        return proof_of(step).graph["kind"] != "contradiction"
    if step.technique in ("aic", "continuous-loop", "als-aic"):
        proof = proof_of(step)
        lacks_a_set = step.technique == "als-aic" and not any(als for *_, als in proof.edges(data="als"))
        digits = {node.candidate.digit for node in proof}
        return lacks_a_set or len(digits) < 2 or not any(node.more_cells for node in proof)
    if step.technique in ("skyscraper", "two-string-kite", "w-wing"):
        return False
    if step.technique == "empty-rectangle":
        return len(step.cells + step.extra_cells) < 6
    if step.technique.startswith("unique-loop"):
        return len(step.cells) == 4
    if step.technique.endswith("-single"):
        return step.position.digits.count(0) < 50 or len(step.position.candidates[step.cells[0]]) == 2
    return step.chain is not None and text.count("\n") < 6


def struck(position: Position) -> str:
    lost = map(frozenset.difference, Position.from_digits(position.digits).candidates, position.candidates)
    return " ".join(f"{cell_name(c)}<>{''.join(map(str, sorted(d)))}" for c, d in enumerate(lost) if d)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--only", default=",".join(TECHNIQUES))
    parser.add_argument("--ladders", default="classic,se,modern")
    arguments = parser.parse_args()
    found = {id_: [] for id_ in arguments.only.split(",")}
    positions = []
    for entry in read(arguments.sources):
        for ladder in arguments.ladders.split(","):
            for step in solution_path(entry.puzzle, ladder=ladder, time_limit=None).steps:
                found.get(step.technique, []).append(step)
                positions += [step.position] if step.eliminations else []
    print("version = 1")
    for id_, steps in found.items():
        tried = [step.position for step in steps[:60]] or positions[:300]
        if examples := [step for p in tried if (step := next_step(p, technique=id_, time_limit=None))]:
            position = min(examples, key=cost).position
            print(f'\n[examples.{id_}]\ndigits = "{position}"')
            if marks := struck(position):
                print(f'struck = "{marks}"')


if __name__ == "__main__":
    main()
