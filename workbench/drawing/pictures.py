"""Whole pictures: of a position, of a step, and of a position's links."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from strategies import STANDARD, Position, Step
from strategies.proofs.marks import Link, LinkKind, Marks, Role, marks_of, proof_marks

from ..formats import PuzzleLike, as_position, as_puzzle
from ..language import Wording
from ..language.wording import effects
from ..puzzles.puzzle import with_about
from ..support.errors import WorkbenchError
from .legend import draw_legend
from .marked_board import SIDE, draw_board
from .puzzle_picture import rules_for
from .svg import Figure, beside, document, flow, paragraphs, stacked

if TYPE_CHECKING:
    from strategies.proofs.link_graph import LinkGraph
    from strategies.proofs.proof import InnerChain

MOST_LINKS_ON_A_BOARD = 24  # beyond which each branch gets a board
MOST_EFFECTS = 8  # in the title of a step
MOST_INNER_CHAINS = 12
MOST_WEAK_LINKS = 150
_WIDEST_ROW = 2 * SIDE + 40


class Panel(NamedTuple):
    """This is a board, and the graph of what is on it if the proof branches."""

    caption: str
    marks: Marks
    board: Figure
    graph: Figure = Figure(0, 0, "")


def position_svg(
    position: PuzzleLike, wording: Wording | None = None, *, givens: Position | None = None
) -> str:
    """Return an SVG picture of a position's digits and candidates, with a variant's rules in words."""
    puzzle, wording = as_puzzle(position), wording or Wording()
    position = position if isinstance(position, Position) else as_position(puzzle)
    board = draw_board(position, Marks(), wording, givens)
    if not (rules := rules_for(with_about(puzzle, alphabet=""), wording)):
        return document(board, str(position), margin=6)
    told = stacked([board, paragraphs("\n".join(rules), board.width)], gap=6)
    return document(told, str(position), margin=6, language=wording.lang)


def step_svg(
    step: Step,
    wording: Wording | None = None,
    *,
    title: str = "",
    text: str = "",
    givens: PuzzleLike | None = None,
) -> str:
    """Return a step on the position where it was found, with a legend, and a text if one is given."""
    if not isinstance(step, Step):
        raise WorkbenchError("step_svg takes a Step, as next_step gives; position_svg draws a puzzle")
    wording = (wording or Wording()).on(step.position.rules if step.position else STANDARD)
    title = title or f"{wording.technique(step.technique)}: {effects(step, wording, MOST_EFFECTS)}"
    panels = list(panels_of(step, wording, givens=None if givens is None else as_position(givens)))
    return _compose(title, panels, step.technique, text, wording)


def links_svg(position: Position, links: "LinkGraph", title: str, wording: Wording) -> str:
    """Where the weak links would black out the board, it shows the strong ones and says so."""
    every = [Link(a, b, LinkKind(link["kind"]), directed=False) for a, b, link in links.edges(data=True)]
    shown = [link for link in every if link.kind is LinkKind.STRONG]
    weak = len(every) - len(shown)
    text = wording.say("picture.link-counts", strong=len(shown), weak=weak)
    if weak > MOST_WEAK_LINKS:
        text += "\n" + wording.say("picture.weak-left-out")
    else:
        shown = every
    linked = {candidate: Role.PATTERN for link in shown for candidate in (link.start, link.end)}
    marks = Marks(candidates=linked, links=tuple(shown))
    return _compose(title, [Panel("", marks, draw_board(position, marks, wording))], "links", text, wording)


def panels_of(
    step: Step, wording: Wording, *, givens: Position | None = None, most_inner: int = MOST_INNER_CHAINS
) -> Iterator[Panel]:
    """Yield the boards of a step, and then those of the first chains nested in it."""
    if step.position is None:
        raise WorkbenchError(f"this {step.technique} step has no position to be drawn on")
    if not step.chain:
        marks = marks_of(step, step.position)
        yield Panel(
            "",
            marks,
            draw_board(step.position, marks, wording, givens),
            beside(graphs_of_cases(step, wording), gap=16),
        )
        return
    from strategies.proofs.proof import InnerChain, inner_chains, proof_of

    proof = proof_of(step)
    inner = inner_chains(proof)
    for chain, about in [(step, InnerChain(0, proof, ())), *itertools.islice(inner.items(), most_inner)]:
        yield from _chain_panels(chain, about, wording, givens, inner)


def graphs_of_cases(step: Step, wording: Wording) -> list[Figure]:
    """Draw the graphs of a dead end or of a split. That of a trial would be too large to read."""
    if step.technique not in ("dead-end", "case-split"):
        return []
    from strategies.proofs.suppositions import supposition_proof

    from .proof_graph import draw_branch

    proof = supposition_proof(step)
    return [draw_branch(proof, start.branch, wording, {}) for start in proof.graph["assumptions"]]


def _chain_panels(
    step: Step,
    chain: "InnerChain",
    wording: Wording,
    givens: Position | None,
    inner: dict[Step, "InnerChain"],
) -> Iterator[Panel]:
    from strategies.proofs.nodes import is_path

    from .proof_graph import claim, draw_branch

    def panel(marks: Marks, graph: Figure, *captions: str) -> Panel:
        assert step.position is not None
        caption = " · ".join(filter(None, [inner_caption(chain, wording), *captions]))
        marks = with_outer_assumptions(marks, chain)
        return Panel(caption, marks, draw_board(step.position, marks, wording, givens), graph)

    proof = chain.proof
    marks, assumptions = proof_marks(step, proof), proof.graph["assumptions"]
    graphs = (
        [] if is_path(proof) else [draw_branch(proof, start.branch, wording, inner) for start in assumptions]
    )
    crowded = len(marks.links) > MOST_LINKS_ON_A_BOARD or Role.BOTH in marks.candidates.values()
    if len(assumptions) == 1 or not crowded:
        yield panel(marks, beside(graphs, gap=16))
        return
    for start, graph in zip(assumptions, graphs, strict=True):
        caption = wording.say("picture.case", claim=claim(start, wording))
        yield panel(proof_marks(step, proof, start.branch), graph, caption)


def inner_caption(chain: "InnerChain", wording: Wording) -> str:
    """Name an inner chain, and say what it supposes. The outermost chain has no caption."""
    from .proof_graph import claim

    claims = wording.listing(claim(node, wording) for node in chain.under)
    return claims and wording.say("picture.inner-under", number=chain.number, claims=claims)


def with_outer_assumptions(marks: Marks, chain: "InnerChain") -> Marks:
    """Return a chain's marks, with what the chains around it suppose."""
    outer = {node.candidate: Role.ON if node.holds else Role.OFF for node in chain.under}
    return replace(marks, outer_assumptions=outer)


def _compose(title: str, panels: list[Panel], topic: str, text: str, wording: Wording) -> str:
    captioned = [
        stacked([paragraphs(caption, SIDE, size=16, bold=True), beside([board, graph], gap=20)], gap=4)
        for caption, _, board, graph in panels
    ]
    boards = flow(captioned, max(_WIDEST_ROW, *(figure.width for figure in captioned)), gap=24)
    width = min(boards.width, 1200)
    parts = [
        paragraphs(title, width, size=20, bold=True),
        draw_legend([panel.marks for panel in panels], topic, wording, width),
        boards,
        paragraphs(text, width),
    ]
    return document(stacked(parts, gap=10), title, margin=18, language=wording.lang)
