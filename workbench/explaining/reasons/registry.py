"""Which function words which technique."""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from strategies import Cell, Constraint, Position, Step
from strategies.proofs.nodes import Proof
from strategies.proofs.proof import InnerChain, inner_chains, proof_of
from strategies.proofs.uses import clues_of

from ...language import Listing, Wording
from ..phrases import conclusion, evidence


@dataclass(frozen=True)
class Case:
    """This is a step to be put into words."""

    step: Step
    wording: Wording
    known_proof: Proof | None = None
    outer: "Case | None" = None  # if this is a step within a chain
    states_rules: bool = True  # false if the reader has been told the rules of its clues

    def __post_init__(self) -> None:
        if self.step.position:
            object.__setattr__(self, "wording", self.wording.on(self.step.position.rules))

    @property
    def position(self) -> Position:
        return self.step.before

    @functools.cached_property
    def proof(self) -> Proof:
        return self.known_proof or proof_of(self.step)

    @functools.cached_property
    def inner_chains(self) -> dict[Step, InnerChain]:
        return self.outer.inner_chains if self.outer else inner_chains(self.proof)

    @functools.cached_property
    def clues(self) -> list[Constraint]:
        """List the clues that the step uses."""
        return clues_of(self.step)

    @functools.cached_property
    def evidence(self) -> dict[str, Listing]:
        return evidence(self.step, self.wording)

    @functools.cached_property
    def narrowed(self) -> list[Cell]:
        """List the cells that lose a candidate."""
        return list(dict.fromkeys(cell for cell, _ in self.step.eliminations))

    def say(self, key: str, /, **values: object) -> str:
        """Return a message that may use the step's evidence as well as these values."""
        return self.wording.say(key, **{**self.evidence, **values})


Reasons = Callable[[Case], Iterable[str]]

ANY_CHAIN = "any chain"  # not a possible id

_REGISTERED: dict[str, tuple[Reasons, bool]] = {}


def explains(*ids: str, as_lines: bool = False) -> Callable[[Reasons], Reasons]:
    """Register the function that gives some techniques' sentences, all but the conclusion.

    They make one paragraph, unless each is to have a line of its own.
    """

    def register(reasons: Reasons) -> Reasons:
        _REGISTERED.update(dict.fromkeys(ids, (reasons, as_lines)))
        return reasons

    return register


def reasoning(case: Case) -> list[str]:
    """Return the lines that say what was seen, why it follows and what changes."""
    step = case.step
    default = _REGISTERED[ANY_CHAIN] if step.chain else (_from_evidence, False)
    reasons, as_lines = _REGISTERED.get(step.technique, default) if step.position else (_from_evidence, False)
    sentences = [*reasons(case), conclusion(step, case.wording)]
    return sentences if as_lines else [case.wording.sentences(sentences)]


def _from_evidence(case: Case) -> Iterator[str]:
    if case.wording.has(key := f"technique.{case.step.technique}.text"):
        yield case.say(key)
    else:
        given = [name for name, words in case.evidence.items() if words]
        yield from (case.say(f"evidence.{name}") for name in given or ["none"])
        if case.step.reason:
            yield case.step.reason
