"""Checks the JSON of a chain step against the rules of Sudoku. It imports nothing from the project.

A board is the set of its candidates, each as (row, column, digit). A fact is about a set of
candidates, mostly of one: it holds if one of them does.
"""

import itertools
import re

NINE = range(1, 10)


class BadProofError(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise BadProofError(complaint)


def parse(fact):
    """`r1c2<>3` as ({(1, 2, 3)}, False), and `r1c2,r1c3=4` as ({(1, 2, 4), (1, 3, 4)}, True)."""
    cells, sign, digit = re.fullmatch(r"([rc\d,]+)(=|<>)(\d)", fact).groups()
    return frozenset((int(cell[1]), int(cell[3]), int(digit)) for cell in cells.split(",")), sign == "="


def box(row, column):
    return (row - 1) // 3 * 3 + (column + 2) // 3


def clash(a, b):
    if a[:2] == b[:2]:
        return a[2] != b[2]
    return a[2] == b[2] and (a[0] == b[0] or a[1] == b[1] or box(*a[:2]) == box(*b[:2]))


def all_clash(these, those):
    return all(clash(a, b) for a in these for b in those)


def group(board, place, digit):
    """The candidates of a cell, or of a digit in a house. The solution has exactly one of them."""
    if "cell" in place:
        return board & {(int(place["cell"][1]), int(place["cell"][3]), d) for d in NINE}
    kind, number = place["house"].split()
    index = {"row": lambda r, c: r, "column": lambda r, c: c, "box": box}[kind]
    return board & {(r, c, digit) for r in NINE for c in NINE if index(r, c) == int(number)}


def start(puzzle):
    """The board and the filled cells of 81 characters."""
    board, filled = set(itertools.product(NINE, NINE, NINE)), set()
    givens = [f"r{i // 9 + 1}c{i % 9 + 1}={d}" for i, d in enumerate(puzzle) if d != "."]
    take(board, filled, {"placements": givens, "eliminations": []})
    return board, filled


def take(board, filled, step):
    for fact in step["eliminations"] + step["placements"]:
        (candidate,), holds = parse(fact)
        require(candidate in board, f"{fact} is not about a candidate")
        board.remove(candidate)
        if holds:
            filled.add(candidate)
            board -= {other for other in board if clash(candidate, other)}


def check(board, step):
    """Raise `BadProofError` unless every link holds and the effects follow."""
    proof = step["proof"]
    facts = [parse(node["fact"]) for node in proof["nodes"]]
    for number in range(len(facts)):
        check_node(board, proof, facts, number)
    effects = [parse(fact) for fact in step["placements"] + step["eliminations"]]
    require(effects, "it has no effect")
    assumed, ends = ([facts[number] for number in proof[key]] for key in ("assumptions", "ends"))
    if proof["kind"] in ("double", "cell", "region"):
        check_cases(board, proof, assumed)
        branches = [[proof["nodes"][n]["branch"] for n in proof[key]] for key in ("assumptions", "ends")]
        require(branches[0] == branches[1] == list(range(len(assumed))), "a case lacks a branch of its own")
        require(len({*ends, *effects}) == 1, "the cases do not all lead to the effect")
        return
    require(len(assumed) == 1, "it assumes more than one thing")
    ((first, first_holds),) = assumed
    if proof["kind"] == "alternating":
        require(not first_holds and ends[0][1], "it does not lead from OFF to ON")
        check_either([first], [ends[0][0]], effects)
    elif proof["kind"] == "braid":
        check_braid(board, step, facts, ends)
        require(first_holds and effects == [(first, False)], "the effect is not the target's removal")
    elif proof["kind"] == "cycle":
        around = [[(number - 1) % len(facts)] for number in range(len(facts))]
        require([node["parents"] for node in proof["nodes"]] == around, "it is not a loop")
        check_either([c for c, holds in facts if holds], [c for c, holds in facts if not holds], effects)
    else:
        opposed = ends if proof["kind"] == "contradiction" else [*assumed, *ends]
        require(set(opposed) == {(ends[0][0], False), (ends[0][0], True)}, "there is no contradiction")
        require(effects == [(first, not first_holds)], "the effect is not the assumption's opposite")


def check_braid(board, step, facts, ends):
    """Its last cell or house loses everything, it is as long as it says, and a whip never jumps."""
    proof = step["proof"]
    emptied = group(board, proof, proof.get("digit"))
    require(emptied and set(ends) == {(frozenset([c]), False) for c in emptied}, "something is left")
    placed = [number for number, (_, holds) in enumerate(facts) if holds]
    require(len(placed) == proof["length"], "its length is wrong")
    links = [*(proof["nodes"][number]["parents"] for number in placed[1:]), proof["ends"]]
    for before, lost in zip(placed, links, strict=True):
        is_linked = any(all_clash(facts[before][0], facts[number][0]) for number in lost)
        require(is_linked or step["technique"] != "whip", "the whip is broken")


def check_node(board, proof, facts, number):
    node, (candidates, holds) = proof["nodes"][number], facts[number]
    parents, reason = [facts[parent] for parent in node["parents"]], node["reason"]
    (digit,) = {candidate[2] for candidate in candidates}
    require(candidates <= board, f"{node['fact']} is not about a candidate")
    require(all(proof["nodes"][p]["branch"] == node["branch"] for p in node["parents"]), "branches mix")
    require((reason == "assumption") == (number in proof["assumptions"]), "an assumption is not declared")
    if reason == "assumption" and proof["kind"] == "cycle":
        reason = "strong" if holds else "weak"  # the link that closes the loop
    else:
        require(all(parent < number for parent in node["parents"]), "the argument is circular")
    ruled_out = {candidate for parent, parent_holds in parents if not parent_holds for candidate in parent}
    if reason == "weak":
        members = group(board, node, digit)
        causes = [parent for parent, parent_holds in parents if parent_holds and not parent & candidates]
        is_linked = any(cause | candidates <= members for cause in causes)
        require(not holds and is_linked, f"no weak link to {node['fact']}")
    elif reason == "strong" and "als" in node:
        require(holds, "a set only forces")
        check_set(board, node, ruled_out, candidates)
    elif reason == "strong":
        left = group(board, node, digit) - ruled_out
        require(holds and left and left <= candidates, f"no strong link to {node['fact']}")
    elif reason == "step":
        require(not holds, "an inner step only removes")
        check_inner_step(board - ruled_out, node["step"], *candidates)
    else:
        require(reason == "assumption", f"{reason} is no reason")


def check_set(board, node, ruled_out, forced):
    """Without the forced candidates, some cells of a house would have fewer digits than cells."""
    members = set().union(*(group(board, {"cell": cell}, None) for cell in node["als"]))
    require(all(c in group(board, node, c[2]) for c in members), "the set is not in the house")
    digits = {digit for *_, digit in members - ruled_out - forced}
    require(len(digits) < len(set(node["als"])), f"no strong link to {node['fact']}")


def check_inner_step(board, step, removed):
    """The board has lost only the node's parents, so none of them may be missing."""
    if "proof" in step:
        check(board, step)
        facts = [parse(fact) for fact in step["placements"] + step["eliminations"]]
        is_removed = any(clash(c, removed) if holds else c == removed for (c,), holds in facts)
        require(is_removed, "it is not removed")
        return
    if step["technique"] == "naked-pair":
        groups = [group(board, {"cell": cell}, None) for cell in step["cells"]]
    else:
        groups = [group(board, {"house": house}, d) for house in step["houses"] for d in step["digits"]]
    for choice in itertools.product(*groups):
        if not any(clash(a, b) for a, b in itertools.combinations(choice, 2)):
            require(any(clash(c, removed) for c in choice), "the pattern can be filled without removing it")


def check_cases(board, proof, assumed):
    if proof["kind"] == "double":
        cases = {(assumed[0][0], holds) for holds in (False, True)}
    else:
        cases = {(frozenset([candidate]), True) for candidate in group(board, proof, proof.get("digit"))}
    require(cases and cases == set(assumed), "a case is missing")


def check_either(these, those, effects):
    """All of these hold, or all of those."""
    for doomed, holds in effects:
        is_refuted = all(any(all_clash(doomed, other) for other in side) for side in (these, those))
        require(is_refuted and not holds, f"{set(doomed)} is not removed in both cases")
