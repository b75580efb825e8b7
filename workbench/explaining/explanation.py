"""A step in words, at every length from a nudge to its whole proof."""

import functools
from dataclasses import dataclass, field
from typing import Any

from strategies import Ladder, Step
from strategies.proofs.nodes import Proof
from strategies.proofs.parts import digits_among
from strategies.step import Count, Joint, Sameness
from strategies.variants.clue import has_a_place

from ..language import Wording
from ..language.rule_words import clue_in_words
from ..language.wording import effects, equation
from ..support.markup import printable
from .eureka import eureka_lines
from .likenesses import likeness_of
from .phrases import indented, run_of
from .reasons import Case, reasoning
from .records import step_record, uses_record

MOST_NAMED = 3  # houses and clues, in a nudge


@dataclass(frozen=True)
class Explanation:
    """This holds the texts of a step, each worked out when it is first asked for.

    The ladder, if there is one, names your own techniques and tells whether the step lies beyond it.

    >>> from workbench.explaining import next_step
    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> Explanation(next_step(puzzle), Wording("en")).nudge
    'Hidden single: look at box 1.'
    """

    step: Step
    wording: Wording = field(default_factory=Wording)
    ladder: Ladder | None = None
    states_rules: bool = field(default=True, kw_only=True)  # false if the reader knows its clues' rules

    def __post_init__(self) -> None:
        if position := self.step.position:
            object.__setattr__(self, "wording", self.wording.on(position.rules))
            object.__setattr__(self, "ladder", self.ladder and self.ladder.on(position.rules))

    def __str__(self) -> str:
        """Return the name and the full text."""
        if "\n" not in self.text:
            return self.wording.say("step.titled", name=self.name, text=self.text)
        heading = self.wording.say("step.titled", name=title_of(self), text=effects(self.step, self.wording))
        return "\n".join([heading, *indented(self.text.split("\n"))])

    @property
    def name(self) -> str:
        known = {technique.id: technique for technique in self.ladder.techniques} if self.ladder else {}
        return self.wording.technique(known.get(self.step.technique, self.step.technique))

    @property
    def beyond_ladder(self) -> bool:
        return self.ladder is not None and self.step.technique not in self.ladder.ids

    @property
    def note(self) -> str:
        """Say that the ladder is stuck, if this step lies beyond it; otherwise say nothing."""
        if self.ladder is None or not self.beyond_ladder:
            return ""
        return self.wording.say("path.stuck", ladder=printable(self.ladder.name))

    @property
    def nudge(self) -> str:
        """Return the technique and where to look, without the answer."""
        step, wording = self.step, self.wording
        if self._proof:
            starts = dict.fromkeys(cell for node in self._proof.graph["assumptions"] for cell in node.cells)
            return wording.say("nudge.start", name=self.name, region=wording.cells(starts))
        if isinstance(step.argument, Sameness):
            return wording.say("nudge.start", name=self.name, region=wording.cell(step.argument.start))
        return wording.say("nudge.region", name=self.name, region=self._region())

    def _region(self) -> str:
        step, wording = self.step, self.wording
        if step.demand and (clue := step.demand.constraint) and has_a_place(clue, wording.rules):
            return clue_in_words(clue, wording)
        if isinstance(step.argument, Joint | Count) and self.case.clues:
            clues = (clue_in_words(each, wording) for each in self.case.clues[:MOST_NAMED])
            return wording.listing([*map(wording.house, step.houses), *clues][:MOST_NAMED])
        if step.houses:
            return wording.houses(step.houses)
        cells = step.cells or [cell for cell, _ in (*step.placements, *step.eliminations)]
        return wording.houses(
            sorted({house for cell in cells for house in wording.rules.houses_of(cell)[:1]})
        )

    @functools.cached_property
    def text(self) -> str:
        """Return what was seen, why it follows and what changes.

        Chains take several lines, and end in Eureka.
        """
        lines = reasoning(self.case)
        if self.likeness:
            lines.append(self.wording.say("likeness.text", pattern=_pattern_name(self)))
        if self.eureka and "\n" in self.eureka:
            lines += [self.wording.say("step.eureka-lines"), *indented(self.eureka.split("\n"))]
        elif self.eureka:
            lines.append(self.wording.say("step.eureka", chain=self.eureka))
        return "\n".join(lines)

    @functools.cached_property
    def likeness(self) -> str | None:
        """Return the familiar pattern that a chain is, such as `skyscraper`."""
        return likeness_of(self.step, self._proof) if self._proof else None

    @functools.cached_property
    def eureka(self) -> str | None:
        """Return a chain in Eureka notation; one that branches takes several lines. None for a pattern."""
        if not self._proof:
            return None
        lines = eureka_lines(self._proof, self.wording)
        return ("\n" if len(lines) > 1 else " ").join([*lines, f"=> {effects(self.step, self.wording)}"])

    @property
    def compact(self) -> str:
        """Return the step on one line."""
        step, wording = self.step, self.wording
        summary = _outline(self._proof, wording) if self._proof else _pattern(step, wording)
        text = f"{summary} => {effects(step, wording)}".removeprefix(" => ")
        return wording.say("step.titled", name=title_of(self), text=text)

    @property
    def record(self) -> dict[str, Any]:
        """Return the step as `--format json` gives it."""
        chain = {"eureka": self.eureka, "likeness": self.likeness}
        return {
            **step_record(self.step, self._proof),
            "uses": uses_record(self.step, self._proof),
            "name": self.name,
            "nudge": self.nudge,
            "text": self.text,
            **{key: value for key, value in chain.items() if value},
            "beyond_ladder": self.beyond_ladder,
        }

    @functools.cached_property
    def case(self) -> Case:
        """Return the evidence from which it is worded."""
        return Case(self.step, self.wording, states_rules=self.states_rules)

    @property
    def _proof(self) -> Proof | None:
        return self.case.proof if self.step.chain and self.step.position else None


def title_of(told: Explanation) -> str:
    """Return its name, and the familiar pattern that it is."""
    if not told.likeness:
        return told.name
    return told.wording.say("likeness.name", name=told.name, pattern=_pattern_name(told))


def _pattern_name(told: Explanation) -> str:
    return told.wording.say(f"likeness.{told.likeness}")


def _pattern(step: Step, wording: Wording) -> str:
    """Write a pattern as `(27)r1c1,r1c5 [row 1]`. A single's cell and digit are in its effect already."""
    is_single = [(step.cells, step.digits)] == [((cell,), (digit,)) for cell, digit in step.placements]
    groups = [] if is_single else [(step.digits, step.cells)]
    subset_digits = step.subset_digits
    if step.technique == "als-xy-wing" and step.position:  # it records only its hinge's restricted digits
        subset_digits = tuple(digits_among(step.position, step.subset_cells))
    groups += [(step.extra_digits, step.extra_cells), (subset_digits, step.subset_cells)]
    if step.extra_cells == step.cells:
        groups = groups[1:]
    terms = " + ".join(
        (f"({run_of(digits, wording)})" if digits else "") + ",".join(map(wording.cell, cells))
        for digits, cells in groups
        if cells
    )
    houses = " / ".join(wording.houses(houses) for houses in (step.houses, step.cover_houses) if houses)
    return f"{terms} [{houses}]".strip() if houses else terms


def _outline(proof: Proof, wording: Wording) -> str:
    """Write Eureka if each case fits on a line, or else the cases and their ends: `r1c1=2 -> r5c5<>4`."""
    if len(lines := eureka_lines(proof, wording)) == len(proof.graph["assumptions"]):
        return " || ".join(lines)
    starts, ends = (
        dict.fromkeys(equation(node.candidate, wording, node.holds) for node in proof.graph[key])
        for key in ("assumptions", "ends")
    )
    return f"{' || '.join(starts)} -> {' & '.join(ends)}"
