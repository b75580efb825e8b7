"""A lesson on one technique: the idea, and a worked example.

`examples/*.toml` holds a position for each technique, as its digits and the candidates struck from
it. The step is found when the lesson is asked for. benchmarks/examples.py searches for positions.
"""

import functools
import itertools
import tomllib
from importlib import resources

from strategies import Candidate, Position, Step, Technique, parse_cell

from ..formats.writers import pencilmark_grid, plainest_grid
from ..language import Wording
from .explanation import Explanation
from .paths import next_step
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
    """An instance of a technique, if a position is stored for it."""
    if (example := _examples().get(technique.id)) is None:
        return None
    struck = (item.split("<>") for item in example.get("struck", "").split())
    position = Position.from_digits(example["digits"]).without(
        Candidate(parse_cell(cell), int(digit)) for cell, digits in struck for digit in digits
    )
    return next_step(position, technique=technique, time_limit=None)


def lesson(technique: Technique, wording: Wording) -> str:
    facts = [wording.say("lesson.level", level=wording.level(technique.level))]
    if technique.er:
        facts.append(wording.say("lesson.rating", er=technique.er))
    heading = wording.say("lesson.heading", name=wording.technique(technique), id=technique.id)
    paragraphs = [f"{heading}\n{wording.sentences(facts)}"]
    if wording.has(key := f"technique.{technique.id}.lesson"):
        paragraphs.append(wording.say(key))
    elif technique.description:
        paragraphs.append(technique.description)
    if (step := example_of(technique)) and step.position:
        draw = plainest_grid if technique.family in ("single", "direct") else pencilmark_grid
        paragraphs += [wording.say("lesson.example"), draw(step.position)]
        text = Explanation(step, wording).text
        if text.count("\n") < LONGEST_EXAMPLE:
            paragraphs.append(text)
        else:
            paragraphs += [_abridged(step, wording), wording.say("lesson.abridged", id=technique.id)]
    return "\n\n".join(paragraphs)


def _abridged(step: Step, wording: Wording) -> str:
    """The outer chain, with just the conclusion of each inner one."""
    kept = []
    for is_inner, run in itertools.groupby(reasoning(Case(step, wording)), lambda line: line[:4].isspace()):
        kept += list(run)[-1 if is_inner else 0 :]
    return "\n".join(kept)
