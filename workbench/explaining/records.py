"""Steps and proofs as JSON values. Cells are always written as r8c5, and houses in English."""

from typing import Any

from strategies import Step, cell_name
from strategies.proofs.proof import Proof, ProofNode


def step_record(step: Step, proof: Proof | None = None) -> dict[str, Any]:
    """A step's technique and effects, and whatever evidence it has."""
    evidence = {
        "cells": [cell_name(cell) for cell in step.cells],
        "digits": list(step.digits),
        "houses": [str(house) for house in step.houses],
        "cover_houses": [str(house) for house in step.cover_houses],
        "extra_cells": [cell_name(cell) for cell in step.extra_cells],
        "extra_digits": list(step.extra_digits),
        "subset_cells": [cell_name(cell) for cell in step.subset_cells],
        "subset_digits": list(step.subset_digits),
        "difficulty": step.difficulty,
        "proof": proof and _proof_record(proof),
    }
    return {
        "technique": step.technique,
        "placements": list(step.effects[: len(step.placements)]),
        "eliminations": list(step.effects[len(step.placements) :]),
        **{key: value for key, value in evidence.items() if value},
    }


def _proof_record(proof: Proof) -> dict[str, Any]:
    numbers = {node: number for number, node in enumerate(proof)}
    return {
        "kind": proof.graph["kind"],
        **_place(proof.graph),
        **{name: proof.graph[name] for name in ("digit", "length") if name in proof.graph},
        "assumptions": [numbers[node] for node in proof.graph["assumptions"]],
        "ends": [numbers[node] for node in proof.graph["ends"]],
        "nodes": [_node_record(proof, node, numbers) for node in proof],
    }


def _node_record(proof: Proof, node: ProofNode, numbers: dict[ProofNode, int]) -> dict[str, Any]:
    about, cells = proof.nodes[node], ",".join(map(cell_name, node.cells))
    record = {
        "fact": f"{cells}{'=' if node.holds else '<>'}{node.candidate.digit}",
        "branch": node.branch,
        "reason": about["reason"],
        "parents": [numbers[parent] for parent in proof.pred[node]],
        **_place(next(iter(proof.pred[node].values()), about)),
    }
    if "step" in about:
        record["step"] = step_record(about["step"], about.get("proof"))
    return record


def _place(about: dict[str, Any]) -> dict[str, Any]:
    if "als" in about:
        return {"house": str(about["house"]), "als": [cell_name(cell) for cell in about["als"]]}
    if about.get("house"):
        return {"house": str(about["house"])}
    return {} if about.get("cell") is None else {"cell": cell_name(about["cell"])}
