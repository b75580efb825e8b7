"""Any chain, told from its proof: one line for each candidate that it forces."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from strategies import Candidate, Step
from strategies.proofs.nodes import ProofNode
from strategies.proofs.parts import digits_among

from ...language.rule_words import clue_in_words
from ...language.wording import equation
from ..phrases import candidates_in, fact, in_clauses, indented
from .registry import ANY_CHAIN, Case, explains, reasoning


class Sentence(NamedTuple):
    text: str
    nodes: tuple[ProofNode, ...] = ()  # what it establishes
    is_inference: bool = False  # within a case, after its supposition
    inner: Case | None = None  # the chain that it announces


@explains(ANY_CHAIN, as_lines=True)
def chain(case: Case) -> Iterator[str]:
    for sentence in sentences_of(case):
        lines = [sentence.text, *indented(reasoning(sentence.inner) if sentence.inner else ())]
        yield from indented(lines) if sentence.is_inference else lines


def sentences_of(case: Case) -> Iterator[Sentence]:
    """Yield the sentences of one chain, without those of its inner chains."""
    yield from map(Sentence, _opening(case))
    for assumption in case.proof.graph["assumptions"]:
        yield Sentence(case.say("chain.suppose", fact=_fact(case, assumption)), (assumption,))
        yield from (each._replace(is_inference=True) for each in _Narrator(case, assumption).sentences())
    yield Sentence(_closing(case))


def _opening(case: Case) -> Iterator[str]:
    graph, wording = case.proof.graph, case.wording
    cases = [node.candidate for node in graph["assumptions"]]
    if graph["kind"] == "cell":
        digits = wording.digits(digit for _, digit in cases)
        yield case.say("chain.cell-cases", cell=wording.cell(graph["cell"]), digits=digits)
    elif graph["kind"] == "region":
        cells, house = wording.cells(cell for cell, _ in cases), wording.house(graph["house"])
        yield case.say("chain.region-cases", house=house, digit=graph["digit"], cells=cells)
    elif graph["kind"] == "double":
        yield case.say("chain.double-cases", on=fact(cases[0], wording))
    elif graph["kind"] == "braid":
        yield case.say("chain.length", length=graph["length"])


def _closing(case: Case) -> str:
    graph, wording = case.proof.graph, case.wording
    first, last = graph["assumptions"][0], graph["ends"][-1]
    match graph["kind"]:
        case "alternating" if first.candidates == last.candidates:
            return case.say("chain.self-proving", fact=_fact(case, last))
        case "alternating":
            ends = {"first": _fact(case, first._replace(holds=True)), "last": _fact(case, last)}
            return wording.sentences([case.say("chain.alternating", **ends), *_clashes(case, first, last)])
        case "chain":
            return case.say("chain.self-refuting")
        case "contradiction":
            cell, digit = last.candidate
            return case.say("chain.contradiction", cell=wording.cell(cell), digit=digit)
        case "braid" if "cell" in graph:
            return case.say("chain.empty-cell", cell=wording.cell(graph["cell"]))
        case "braid":
            return case.say("chain.empty-house", digit=graph["digit"], house=wording.house(graph["house"]))
        case "cycle":
            offs, ons = (
                wording.listing(_name(case, node) for node in case.proof if node.holds == holds)
                for holds in (False, True)
            )
            return case.say("chain.cycle", ons=ons, offs=offs)
    return case.say("chain.agreed", fact=_fact(case, last), count=len(graph["ends"]))


def _clashes(case: Case, *ends: ProofNode) -> Iterator[str]:
    """Name the clues by which an end rules a candidate out, as no house shows that."""
    if case.position.rules.constraints and case.step.chain and case.step.chain.path:
        from strategies.proofs.link_graph import links_at

        links = links_at({end.candidate for end in ends}, case.position)
        edges = (links.edges[end.candidate, lost] for end in ends for lost in case.step.eliminations)
        clues = (clue_in_words(edge["constraint"], case.wording) for edge in edges if "constraint" in edge)
        if named := dict.fromkeys(clues):
            yield case.say("variant.clashes", clues=case.wording.listing(named))


def _fact(case: Case, node: ProofNode) -> str:
    if node.more_cells:
        return _about_group(case, "chain.group-is" if node.holds else "chain.group-is-not", node)
    return fact(node.candidate, case.wording, node.holds)


def _name(case: Case, node: ProofNode) -> str:
    """Name a node as `r1c2=3`, or "the 3 in r1c2 or r1c3"."""
    if node.more_cells:
        return _about_group(case, "chain.group", node)
    return equation(node.candidate, case.wording)


def _about_group(case: Case, key: str, node: ProofNode) -> str:
    return case.wording.say(key, digit=node.candidate.digit, cells=case.wording.cells(node.cells))


class _Narrator:
    """This tells one branch. A candidate that a weak link rules out is mentioned where it is needed."""

    def __init__(self, case: Case, assumption: ProofNode) -> None:
        self._case, self._proof, self._wording = case, case.proof, case.wording
        self._assumption = assumption
        self._inner_steps: set[Step] = set()

    def sentences(self) -> Iterator[Sentence]:
        proof, previous, kind = self._proof, self._assumption, self._proof.graph["kind"]
        for node in (node for node in proof if node.branch == self._assumption.branch):
            reason = proof.nodes[node]["reason"]
            if reason == "strong":
                yield self._forced(node, previous)
            elif reason == "step":
                yield from self._inner_step(node)
            elif reason == "weak" and node in proof.graph["ends"] and kind not in ("cycle", "braid"):
                yield self._ruled_out([node])
            if reason != "weak":
                previous = node
        if kind == "cycle":
            yield self._forced(self._assumption, previous)
        elif kind == "braid":
            yield self._ruled_out(proof.graph["ends"])

    def _ruled_out(self, nodes: Sequence[ProofNode]) -> Sentence:
        return Sentence(self._wording.say("chain.alone", causes=self._causes(nodes)), tuple(nodes))

    def _forced(self, node: ProofNode, previous: ProofNode) -> Sentence:
        parents, wording = list(self._proof.pred[node]), self._wording
        why = self._why(node, self._proof.edges[parents[0], node] if parents else self._proof.nodes[node])
        result = _fact(self._case, node) if node.more_cells else equation(node.candidate, wording)
        key = "chain.then" if parents in ([], [previous]) else "chain.follows"
        return Sentence(wording.say(key, causes=self._causes(parents), result=result, why=why), (node,))

    def _why(self, node: ProofNode, link: Mapping[str, Any]) -> str:
        wording = self._wording
        if "als" in link:
            digits = digits_among(self._case.position, link["als"])
            return wording.say("chain.set", cells=wording.cells(link["als"]), digits=wording.digits(digits))
        if link["house"]:
            house, count = wording.house(link["house"]), len(node.cells)
            return wording.say("chain.last-place", digit=node.candidate.digit, house=house, count=count)
        return wording.say("chain.last-candidate")

    def _causes(self, ruled_out: Iterable[ProofNode]) -> str:
        """Tell why some candidates are out: what clashes with them, or that this was said before."""
        by_cause: dict[ProofNode | None, list[Candidate]] = {}
        for node in ruled_out:
            is_weak = self._proof.nodes[node]["reason"] == "weak"
            cause = next(iter(self._proof.pred[node])) if is_weak else None
            by_cause.setdefault(cause, []).extend(node.candidates)
        clauses = (self._cause(cause, victims) for cause, victims in by_cause.items())
        return in_clauses(clauses, self._wording)

    def _cause(self, cause: ProofNode | None, victims: list[Candidate]) -> str:
        wording = self._wording
        candidates = candidates_in(victims, wording)
        if cause is None:
            return wording.say("chain.known", candidates=candidates, count=len(victims))
        name = _name(self._case, cause)
        if constraint := self._proof.nodes.get(ProofNode(victims[0], False), {}).get("constraint"):
            clue = clue_in_words(constraint, wording)
            return wording.say("variant.link", cause=name, candidates=candidates, clue=clue)
        if all(victim.cell == cause.candidate.cell for victim in victims):
            digits = wording.digits(victim.digit for victim in victims)
            return wording.say("chain.rules-out-here", cause=name, digits=digits)
        return wording.say("chain.rules-out", cause=name, candidates=candidates)

    def _inner_step(self, node: ProofNode) -> Iterator[Sentence]:
        proof, wording = self._proof, self._wording
        step = proof.nodes[node]["step"]
        if step in self._inner_steps:
            return
        self._inner_steps.add(step)
        if untold := [parent for parent in proof.pred[node] if proof.nodes[parent]["reason"] == "weak"]:
            yield self._ruled_out(untold)
        name = wording.technique(step.technique)
        inner = Case(step, wording, proof.nodes[node].get("proof"), self._case)
        effects = tuple(n for n in proof if n.branch == node.branch and proof.nodes[n].get("step") == step)
        if step.chain:
            number = self._case.inner_chains[step].number
            yield Sentence(wording.say("chain.inner-chain", name=name, number=number), effects, inner=inner)
        else:
            text = wording.sentences(reasoning(inner))
            yield Sentence(wording.say("chain.inner", name=name, text=text), effects)
