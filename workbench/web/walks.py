"""A step as the page walks through it: boards, graphs and lines, and frames that light them together."""

import functools
from collections.abc import Iterator
from dataclasses import replace

from strategies import Ladder, Step
from strategies.proofs.marks import LinkKind, Marks, link_between, marks_of, proof_marks
from strategies.proofs.nodes import Proof, ProofNode
from strategies.proofs.proof import InnerChain

from ..drawing.legend import draw_legend
from ..drawing.marked_board import mark_name
from ..drawing.pictures import MOST_LINKS_ON_A_BOARD, graphs_of_cases, inner_caption, with_outer_assumptions
from ..drawing.proof_graph import draw_branch, node_name
from ..explaining import Explanation
from ..explaining.explanation import title_of
from ..explaining.phrases import conclusion
from ..explaining.reasons import Case
from ..explaining.reasons.chains import Sentence, sentences_of
from ..language import Wording
from ..language.wording import effects
from ..puzzles.puzzle import Puzzle
from .answers import Answer
from .boards import board_of, svg_of

LEGEND_WIDTH = 400


def walk_of(step: Step, puzzle: Puzzle, wording: Wording, ladder: Ladder | None, inner: int = 0) -> Answer:
    """Lay out a step, or one of its inner chains. The first board shows the whole, and each case has one."""
    assert step.position
    told, wording = _told(step, step.position, wording, ladder), wording.on(puzzle.rules)
    heading = {"name": title_of(told), "effects": effects(step, wording), "note": told.note}
    if not step.chain:
        marks = marks_of(step, step.position)
        lines = [{"text": line.strip(), "isIndented": line.startswith(" ")} for line in told.text.split("\n")]
        return heading | {
            "boards": [board_of(step.position, puzzle, wording, marks)],
            "legend": svg_of(draw_legend([marks], step.technique, wording, LEGEND_WIDTH)),
            "lines": lines,
            "graphs": list(map(svg_of, graphs_of_cases(step, wording))),
            "frames": [],
        }
    case = told.case
    if not inner:
        chain = InnerChain(0, case.proof, ())
        is_short = "\n" not in (eureka := told.eureka or "") and not case.inner_chains
        return heading | _chain(case, chain, puzzle) | {"eureka": eureka if is_short else ""}
    step, chain = list(case.inner_chains.items())[inner - 1]
    heading = {"name": inner_caption(chain, wording), "effects": effects(step, wording), "note": ""}
    return heading | _chain(Case(step, wording, chain.proof, case), chain, puzzle)


@functools.lru_cache(maxsize=4)
def _told(step: Step, _position: object, wording: Wording, ladder: Ladder | None) -> Explanation:
    """A nested proof takes seconds, and each inner chain needs it. Steps compare without positions."""
    return Explanation(step, wording, ladder)


def _chain(case: Case, chain: InnerChain, puzzle: Puzzle) -> Answer:
    step, proof, wording = case.step, case.proof, case.wording
    branches = [start.branch for start in proof.graph["assumptions"]]
    whole, *parts = (with_outer_assumptions(proof_marks(step, proof, b), chain) for b in (None, *branches))
    legend = draw_legend([whole, *parts], step.technique, wording, LEGEND_WIDTH)
    sentences = [*sentences_of(case), Sentence(conclusion(step, wording))]
    graphs = (draw_branch(proof, each, wording, case.inner_chains, live=True) for each in branches)
    lines = [
        {"text": text, "isIndented": is_inference, "inner": inner and case.inner_chains[inner.step].number}
        for text, _, is_inference, inner in sentences
    ]
    return {
        "boards": [board_of(case.position, puzzle, wording, marks) for marks in (_untangled(whole), *parts)],
        "graphs": list(map(svg_of, graphs)),
        "legend": svg_of(legend),
        "lines": lines,
        "context": [mark_name(node.candidate) for node in chain.under],
        "frames": list(_frames(proof, sentences)),
    }


def _untangled(marks: Marks) -> Marks:
    """Too many links say nothing when all are shown at once."""
    return replace(marks, links=(), groups=()) if len(marks.links) > MOST_LINKS_ON_A_BOARD else marks


def _frames(proof: Proof, sentences: list[Sentence]) -> Iterator[Answer]:
    """Make a frame for each link. Its `marks` are new or lit again, and they rest on its `causes`."""
    told: set[ProofNode] = set()
    for line, sentence in enumerate(sentences):
        inferred = sentence.nodes if sentence.is_inference else ()
        parents = dict.fromkeys(parent for node in inferred for parent in proof.pred[node])
        untold = (node for node in (*parents, *sentence.nodes) if node not in told)
        weak = [node for node in untold if proof.nodes[node]["reason"] == "weak"]
        rest = [node for node in sentence.nodes if node not in weak]
        for nodes in [*([node] for node in weak), *filter(None, [rest])]:
            told.update(nodes)
            links = [(parent, node) for node in nodes if sentence.is_inference for parent in proof.pred[node]]
            arrows = (link_between(a.candidates, b.candidates, LinkKind.WEAK) for a, b in links)
            yield {
                "line": line,
                "branch": nodes[0].branch,
                "marks": [
                    *(name for node in nodes for name in _names(node)),
                    *(mark_name(arrow.start, arrow.end) for arrow in arrows),
                    *(f">{node_name(node)}" for _, node in links),
                ],
                "causes": [name for parent, _ in links for name in _names(parent)],
            }


def _names(node: ProofNode) -> list[str]:
    return [node_name(node), *map(mark_name, node.candidates)]
