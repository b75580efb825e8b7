"""One candidate looked at closely: its links, and what follows if it is true."""

from dataclasses import replace

from strategies import Candidate, Ladder, Level, Position
from strategies.catalogue import VARIANT_TECHNIQUES
from strategies.proofs.link_graph import links_at
from strategies.proofs.marks import Link, LinkKind, Marks, Role

from ..game.state import State
from ..game.words import Words
from ..language import Wording
from ..language.rule_words import clue_in_words
from ..language.wording import equation
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from .answers import Answer
from .boards import board_of

# These hold whether or not a position has a solution.
_PLAIN = Ladder(
    "plain",
    ["naked-single", "hidden-single"],
    extras=(t for t in VARIANT_TECHNIQUES.values() if t.level is Level.BEGINNER),
)


def inspection_of(chosen: Candidate, position: Position, puzzle: Puzzle, wording: Wording) -> Answer:
    if chosen not in position:
        raise WorkbenchError(Words(wording)("refusal.not-candidate", chosen))
    views = {
        "links": _links(chosen, position, wording),
        "follows": _consequences(chosen, position, wording),
    }
    return {"name": equation(chosen, wording)} | {
        name: {"lines": lines, "board": board_of(position, puzzle, wording, marks)}
        for name, (lines, marks) in views.items()
    }


def _links(chosen: Candidate, position: Position, wording: Wording) -> tuple[list[str], Marks]:
    linked = links_at({chosen}, position)[chosen]
    rivals = {rival: LinkKind(linked[rival]["kind"]) for rival in sorted(linked)}
    lines = []
    for kind in (LinkKind.STRONG, LinkKind.WEAK):
        listed = wording.listing(equation(rival, wording) for rival in rivals if rivals[rival] is kind)
        key = kind if listed else f"no-{kind}"
        lines.append(wording.say(f"web.links.{key}", candidates=listed))
    roles = {rival: Role.PATTERN if kind is LinkKind.STRONG else Role.OFF for rival, kind in rivals.items()}
    every = (Link(chosen, rival, kind, directed=False) for rival, kind in rivals.items())
    links = tuple(link for link in every if link.kind is LinkKind.STRONG or link.end.cell != chosen.cell)
    return lines, Marks(candidates={**roles, chosen: Role.ON}, links=links, assumptions=(chosen,))


def _consequences(chosen: Candidate, position: Position, wording: Wording) -> tuple[list[str], Marks]:
    """Take the plainest steps, until there are none or something breaks."""
    state, placed = State(Puzzle.from_position(position), frozenset([chosen])), list[Candidate]()
    while not (state.is_contradictory or state.position.is_full):
        if not (steps := _PLAIN.next_steps(state.position)):
            break
        placed += steps[0].placements
        struck = state.struck.union(steps[0].eliminations)
        state = replace(state, entries=state.entries.union(placed), struck=struck)
    listed = wording.listing(equation(candidate, wording) for candidate in placed)
    end = "solved" if state.position.is_full else "open"
    lines = [wording.say("web.follows.singles" if placed else "web.follows.none", candidates=listed)]
    if trouble := Words(wording).contradiction(state) or _clue_in_trouble(state.position, wording):
        lines += [trouble, wording.say("web.follows.false", candidate=equation(chosen, wording))]
    else:
        lines.append(wording.say(f"web.follows.{end}"))
    return lines, Marks(
        candidates=dict.fromkeys([chosen, *placed], Role.ON),
        cells=dict.fromkeys(state.troubled_cells, Role.SUBSET),
        houses=state.troubled_houses,
        assumptions=(chosen,),
        eliminations=tuple(c for c in position if c not in state.position and not state.digits[c.cell]),
    )


def _clue_in_trouble(position: Position, wording: Wording) -> str:
    """No step is made from a clue that cannot be filled, so its cells may all still have candidates."""
    if not position.rules.constraints:
        return ""
    from strategies.general.arguments.counts import unfillable

    clue = demand.constraint if (demand := unfillable(position)) else None
    return wording.say("web.follows.unfillable", clue=clue_in_words(clue, wording)) if clue else ""
