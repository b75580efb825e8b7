"""A lesson on one technique: the idea, and a worked example.

`examples/*.toml` holds a position for each technique, as its digits and the candidates struck from
it. The step is found when the lesson is asked for. benchmarks/examples.py searches for positions.
A technique for variants has a whole puzzle instead.
"""

import functools
import itertools
import tomllib
from importlib import resources

from strategies import Candidate, Position, Step, Technique, parse_cell
from strategies.catalogue import VARIANT_TECHNIQUES
from strategies.ladder import CLASSIC

from ..formats import as_position
from ..formats.writers import pencilmark_grid, plainest_grid
from ..language import Wording
from .explanation import Explanation
from .paths import next_step, uses_of
from .reasons import Case, reasoning

LONGEST_EXAMPLE = 100  # lines


@functools.cache
def _examples() -> dict[str, dict[str, str]]:
    examples: dict[str, dict[str, str]] = {}
    for file in (resources.files(__package__) / "examples").iterdir():
        if file.name.endswith(".toml"):
            examples |= tomllib.loads(file.read_text(encoding="utf-8"))["examples"]
    return examples


@functools.cache
def example_of(technique: Technique) -> Step | None:
    """Return an instance of a technique, if a position is stored for it."""
    if (example := _examples().get(technique.id)) is None:
        return None
    if "puzzle" in example:
        return _first_in(example["puzzle"], technique)
    struck = (item.split("<>") for item in example.get("struck", "").split())
    position = Position.from_digits(example["digits"]).without(
        Candidate(parse_cell(cell), int(digit)) for cell, digits in struck for digit in digits
    )
    return next_step(position, technique=technique, time_limit=None)


def _first_in(puzzle: str, technique: Technique) -> Step | None:
    """Return its first use in a puzzle's solution; or if that has none, its first instance on the way."""
    start = as_position(puzzle)
    uses = uses_of(technique.id, start, CLASSIC)
    every = CLASSIC.on(start.rules).steps(start)  # with those that the solution does not need
    instances = (each for step in every if step.position for each in technique.find_all(step.position))
    return next(itertools.chain(uses, instances), None)


def idea_of(technique: Technique, wording: Wording) -> str:
    key = f"technique.{technique.id}.lesson"
    return wording.say(key) if wording.has(key) else technique.description


def lesson(technique: Technique, wording: Wording) -> str:
    facts = [wording.say("lesson.level", level=wording.level(technique.level))]
    if technique.id in VARIANT_TECHNIQUES:
        facts.append(wording.say("variant.only"))
    if technique.er:
        facts.append(wording.say("lesson.rating", er=technique.er))
    heading = wording.say("lesson.heading", name=wording.technique(technique), id=technique.id)
    paragraphs = [f"{heading}\n{wording.sentences(facts)}", *filter(None, [idea_of(technique, wording)])]
    if (step := example_of(technique)) and step.position:
        draw = plainest_grid if technique.family in ("single", "direct") else pencilmark_grid
        paragraphs += [wording.say("lesson.example"), draw(step.position)]
        if puzzle := _examples()[technique.id].get("puzzle"):
            paragraphs.append(wording.say("variant.puzzle", puzzle=puzzle))
        text = Explanation(step, wording).text
        if text.count("\n") < LONGEST_EXAMPLE:
            paragraphs.append(text)
        else:
            paragraphs += [_abridged(step, wording), wording.say("lesson.abridged", id=technique.id)]
    return "\n\n".join(paragraphs)


def _abridged(step: Step, wording: Wording) -> str:
    """Return the outer chain, with just the conclusion of each inner one."""
    kept = []
    for is_inner, run in itertools.groupby(reasoning(Case(step, wording)), lambda line: line[:4].isspace()):
        kept += list(run)[-1 if is_inner else 0 :]
    return "\n".join(kept)
