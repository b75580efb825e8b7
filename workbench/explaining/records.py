"""Steps and proofs as JSON values. Cells are always written as r8c5, and houses in English."""

from collections.abc import Sequence
from typing import Any

from strategies import Candidate, Constraint, House, Rules, Step
from strategies.proofs.nodes import Proof, ProofNode
from strategies.proofs.uses import uses_of
from strategies.step import Argument, Count, Demand, Split, Term, Trial, equations
from strategies.variants.clue import noun_for


def effects_record(step: Step) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "placements": equations(step.placements, "=", step.rules),
        "eliminations": equations(step.eliminations, "<>", step.rules),
    }


def step_record(step: Step, proof: Proof | None = None) -> dict[str, Any]:
    """Return a step's technique and effects, and whatever evidence it has."""
    rules = step.rules
    cell_name = rules.cell_name
    evidence = {
        "cells": [cell_name(cell) for cell in step.cells],
        "digits": list(map(rules.face, step.digits)),
        "houses": [str(house) for house in step.houses],
        "cover_houses": [str(house) for house in step.cover_houses],
        "extra_cells": [cell_name(cell) for cell in step.extra_cells],
        "extra_digits": list(map(rules.face, step.extra_digits)),
        "subset_cells": [cell_name(cell) for cell in step.subset_cells],
        "subset_digits": list(map(rules.face, step.subset_digits)),
        "difficulty": step.difficulty,
        "proof": proof and _proof_record(proof, rules),
        **_demand_record(step.demand, rules),
        "trial": step.trial and _trial_record(step.trial, rules),
        **_argument_record(step.argument, rules),
    }
    return effects_record(step) | {key: value for key, value in evidence.items() if value}


def _constraint_record(constraint: Constraint, rules: Rules) -> dict[str, Any]:
    cells = () if len(constraint.cells) == len(rules.cells) else constraint.cells
    return {"name": noun_for(constraint), "cells": list(map(rules.cell_name, cells))}


def _demand_record(demand: Demand | None, rules: Rules) -> dict[str, Any]:
    record = {}
    if demand and demand.constraint:
        record["constraint"] = _constraint_record(demand.constraint, rules)
    if demand and demand.weights and not demand.others:
        record["sum"] = _sum_record(demand, rules)
    return record


def _sum_record(sum_: Demand | Term, rules: Rules, *, adds_digits: bool = True) -> dict[str, Any]:
    total = sum_.total
    if adds_digits and total is not None:
        total = rules.face(total, sum(sum_.weights))
    return {"terms": dict(zip(map(rules.cell_name, sum_.cells), sum_.weights, strict=True)), "total": total}


def uses_record(step: Step, proof: Proof | None = None) -> dict[str, Any]:
    """Return the houses and the clues that a step rests on."""
    rules, uses = step.rules, uses_of(step, proof)
    return {
        "houses": [str(each) for each in uses if isinstance(each, House)],
        "clues": [_constraint_record(each, rules) for each in uses if not isinstance(each, House)],
    }


def _argument_record(argument: Argument | None, rules: Rules) -> dict[str, Any]:
    match argument:
        case Split(cases):
            return {"cases": [_case_record(supposed, steps, rules) for supposed, steps in cases]}
        case Count(terms, digits):
            return {"count": [_sum_record(term, rules, adds_digits=not digits) for term in terms]}
    return {}


def _case_record(supposed: Candidate, steps: Sequence[Step], rules: Rules) -> dict[str, Any]:
    return {"supposed": equations([supposed], "=", rules)[0], "steps": list(map(step_record, steps))}


def _trial_record(trial: Trial, rules: Rules) -> dict[str, Any]:
    broken = _place(trial._asdict(), rules) | ({"digit": rules.face(trial.digit)} if trial.digit else {})
    broken |= _demand_record(trial.demand, rules)
    return {"steps": [step_record(step) for step in trial.steps], "contradiction": broken}


def _proof_record(proof: Proof, rules: Rules) -> dict[str, Any]:
    numbers = {node: number for number, node in enumerate(proof)}
    return {
        "kind": proof.graph["kind"],
        **_place(proof.graph, rules),
        **{name: proof.graph[name] for name in ("digit", "length") if name in proof.graph},
        "assumptions": [numbers[node] for node in proof.graph["assumptions"]],
        "ends": [numbers[node] for node in proof.graph["ends"]],
        "nodes": [_node_record(proof, node, numbers, rules) for node in proof],
    }


def _node_record(
    proof: Proof, node: ProofNode, numbers: dict[ProofNode, int], rules: Rules
) -> dict[str, Any]:
    about, cells = proof.nodes[node], ",".join(map(rules.cell_name, node.cells))
    record = {
        "fact": f"{cells}{'=' if node.holds else '<>'}{rules.face(node.candidate.digit)}",
        "branch": node.branch,
        "reason": about["reason"],
        "parents": [numbers[parent] for parent in proof.pred[node]],
        **_place(next(iter(proof.pred[node].values()), about), rules),
    }
    if "step" in about:
        record["step"] = step_record(about["step"], about.get("proof"))
    return record


def _place(about: dict[str, Any], rules: Rules) -> dict[str, Any]:
    cell_name = rules.cell_name
    if "constraint" in about:
        return {"constraint": _constraint_record(about["constraint"], rules)}
    if "als" in about:
        return {"house": str(about["house"]), "als": [cell_name(cell) for cell in about["als"]]}
    if about.get("house"):
        return {"house": str(about["house"])}
    return {} if about.get("cell") is None else {"cell": cell_name(about["cell"])}
