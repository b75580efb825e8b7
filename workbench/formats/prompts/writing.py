"""From a puzzle to its prompt."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from strategies import House, Rules
from strategies.rules import digits_in, numbered
from strategies.variants.outlines import corners_of, overlapping

from ...language import Language, Wording
from ...language.rule_words import rules_and_notes
from ...puzzles.alphabets import restricted_cells
from ...puzzles.puzzle import Puzzle
from .clues import Node, clue_nodes
from .lines import SPAN, Fields, templates, written

HOLE, BULLET, INDENT = "#", "- ", "  "


def as_prompt(puzzle: Puzzle, lang: str | None) -> str:
    """Of `about`, a prompt has only the alphabet. Raises `ValueError` for a clue that words cannot tell."""
    closing = Wording(lang).say("prompt.closing")
    return f"{description(puzzle, lang)}\n{grid_rows(puzzle, puzzle.givens)}\n\n{closing}"


def description(puzzle: Puzzle, lang: str | None) -> str:
    """Return all that comes before the grid."""
    kinds = list(dict.fromkeys(map(type, puzzle.rules.constraints)))
    clues = sorted(puzzle.rules.constraints, key=lambda clue: kinds.index(type(clue)))
    rules = replace(puzzle.rules, constraints=tuple(clues)) if kinds[1:] else puzzle.rules
    wording = Wording(lang, rules=rules)
    facts = [*_outline(rules, wording.lang), *_restrictions(puzzle)]
    nodes = [*(Node(written(key, fields, wording), []) for key, fields in facts), *clue_nodes(clues, wording)]
    listed = list(_lines(nodes, 0))
    is_needed = {"names": True, "spans": any(SPAN in line for line in listed), "holes": bool(rules.holes)}
    sentences = rule_sentences(wording, puzzle.about.alphabet)
    sentences += [wording.say(f"prompt.{note}") for note in is_needed if is_needed[note]]
    parts = [wording.say("prompt.rules"), *sentences], [wording.say("prompt.clues"), *listed]
    return "\n\n".join([wording.say("prompt.opening"), *map("\n".join, parts), wording.say("prompt.grid")])


def rule_sentences(wording: Wording, alphabet: str) -> list[str]:
    return [" ".join(sentence.split()) for sentence in rules_and_notes(wording.rules, wording, alphabet)]


def grid_rows(puzzle: Puzzle, grid: str) -> str:
    """Return a grid of the puzzle as a prompt shows it, and as it asks for the answer."""
    rules, signs = puzzle.rules, iter(puzzle.spelled(grid))
    return "\n".join(
        " ".join(HOLE if (row, column) in rules.holes else next(signs) for column in range(rules.columns))
        for row in range(rules.rows)
    )


def _lines(nodes: Iterable[Node], depth: int) -> Iterator[str]:
    for text, children in nodes:
        yield f"{INDENT * depth}{BULLET}{text}".rstrip()
        yield from _lines(children, depth + 1)


def _outline(rules: Rules, lang: Language) -> Iterator[tuple[str, Fields]]:
    yield "Outline", vars(rules) | {"highest": rules.faces[-1]}
    for extra in rules.extras:
        suffix = "-overlay" if extra.is_overlay else "-rows" if extra.columns or extra.label else ""
        yield f"Extra{suffix}", extra._asdict()
    left = {house.key: house for house in rules.houses}
    for key, fields in _families(rules):
        with contextlib.suppress(ValueError):
            if (keys := {house.key for house in houses_of(key, fields, rules)}) and keys <= left.keys():
                left = {each: house for each, house in left.items() if each not in keys}
                yield key, fields
    for house in left.values():
        key = f"House-{house.kind}"
        yield key if key in templates(lang) else "House", house._asdict() | {"cells": house.cells}


def _families(rules: Rules) -> Iterator[tuple[str, Fields]]:
    """Yield the lines that may stand for many of the houses."""
    if rules.holes and (corners := corners_of(rules)):
        yield "Grids", {"cells": [rules.cell_at(*corner) for corner in corners]}
    yield "Lines", {}
    for box in rules.boxes[:1]:
        row, column = rules.place_of(box.cells[-1])
        yield "Boxes", {"rows": row + 1, "columns": column + 1}


def houses_of(key: str, fields: Fields, rules: Rules) -> tuple[House, ...]:
    """Return the houses that a line stands for."""
    if key == "Grids":
        return overlapping(map(rules.place_of, fields["cells"]), rules.size).houses
    if key == "Boxes":
        return numbered("box", rules.blocks((fields["rows"], fields["columns"])))
    if key == "Lines":
        return rules.lines
    return (House(fields.get("kind", key.partition("-")[2]), fields["number"], fields["cells"]),)


def _restrictions(puzzle: Puzzle) -> Iterator[tuple[str, Fields]]:
    """Yield what the grid cannot show: the givens of extras, and candidates that are struck out."""
    rules = puzzle.rules
    for cell in rules.cells[len(rules.grid_cells) :]:
        if puzzle.givens[cell] != ".":
            yield "Given", {"cell": cell, "digit": rules.face(digits_in(puzzle.givens)[cell])}
    if puzzle.marks:
        for cell, faces in restricted_cells(puzzle.position).items():
            yield "Marks", {"cell": cell, "digits": faces}
