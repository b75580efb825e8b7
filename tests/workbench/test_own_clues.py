"""A clue describes itself, so one of a user's own gets all that a built-in one does."""

import itertools
import json
import operator
from dataclasses import dataclass

import pytest

import workbench
from strategies import Allowed, Distinct, Linear, variants as v
from workbench import Puzzle, Wording
from workbench.diagram import diagram_of
from workbench.terminal.screen.overlay import Overlay

PLUGIN = '''
from dataclasses import dataclass
from math import prod
from strategies.variants import Clue, Form

@dataclass(frozen=True)
class Times(Clue):
    """The digits multiply to the total."""

    total: int
    form = Form.CAGE

    def holds(self, digits):
        return prod(digits) == self.total
'''
LINE = (
    ".Shape~4x4.Times~2~R1C1~R1C2.Times~3~R1C1~R2C1.Times~12~R1C3~R2C3~R3C3.Times~12~R3C4~R4C1.~R1C3_3~R3C1_2"
)


@pytest.mark.parametrize(
    "command",
    ["solve", "check", "rate", "explain", "hint", "canon", "dedupe", "convert --format link",
     "print -o {}/a.pdf", "print -o {}/a.svg", "dataset --split 100/0/0 -o {}/set", "report -o {}/report"],
)  # fmt: skip
def test_every_command_takes_a_plugin_s_clue(spawn, tmp_path, command):
    (plugin := tmp_path / "times.py").write_text(PLUGIN)
    name, *options = command.format(tmp_path).split()
    process = spawn(name, LINE, "--plugin", plugin, *options)
    out, err = process.communicate()
    assert process.returncode == 0, out + err


@pytest.mark.parametrize(
    ("form", "cells"),
    [
        ("line", (0, 1, 6)),
        ("cage", (0, 1)),
        ("edge", (0, 1)),
        ("corner", (0, 1, 4, 5)),
        ("cell", (5,)),
        ("outside", (0, 1, 2, 3)),
    ],
)
def test_a_clue_is_drawn_worded_and_written_by_its_form(form, cells):
    @dataclass(frozen=True)
    class AtMost(v.Clue):
        """The digits make no more than the number."""

        most: int

        def holds(self, digits):
            return sum(digits) <= self.most

    AtMost.form = v.Form(form)
    puzzle = Puzzle("." * 16, rules=v.grid(4).adding(AtMost(cells, 17)))
    (glyph,), overlay = diagram_of(puzzle.rules).glyphs, Overlay(diagram_of(puzzle.rules))
    assert (glyph.form, glyph.label) == (form, "17")
    assert ">17<" in workbench.puzzle_svg(puzzle)
    assert "17" in [*overlay.totals.values(), *(text for text, _ in overlay.signs.values())]
    assert "no more than" in workbench.rules_in_words(puzzle.rules, Wording("en"))[1]
    assert json.loads(workbench.convert(puzzle, "fpuzzles")).keys() & {"line", "cage", "text", "rectangle"}


@dataclass(frozen=True)
class Rising(v.Clue):
    def holds(self, digits):
        return all(a < b for a, b in itertools.pairwise(digits))

    def relations(self):
        yield from (Allowed(pair, operator.lt) for pair in itertools.pairwise(self.cells))
        yield Distinct(self.cells)


@dataclass(frozen=True)
class Total(v.Clue):
    total: int

    def holds(self, digits):
        return len(set(digits)) == len(digits) and sum(digits) == self.total

    def relations(self):
        return [Distinct(self.cells), Linear(self.cells, self.total)]


@pytest.mark.parametrize(
    ("variant", "copy"),
    [("thermo", lambda clue: Rising(clue.cells)), ("killer", lambda clue: Total(clue.cells, clue.total))],
)
def test_an_equal_clue_is_reasoned_about_alike(variant, copy):
    for made in workbench.generate(3, size=6, variant=variant, seed=1):
        own = Puzzle(made.puzzle.givens, rules=v.grid(6).adding(*map(copy, made.puzzle.rules.constraints)))
        built_in, copied = (
            [
                (step.technique, step.placements, step.eliminations)
                for step in workbench.solution_path(each).steps
            ]
            for each in (made.puzzle, own)
        )
        assert copied == built_in


@dataclass(frozen=True)
class Formless(v.Clue):
    total: int

    def holds(self, digits):
        return sum(digits) == self.total


def test_generated_cages_of_a_clue_without_a_form_do_not_overlap():
    for seed in range(1, 4):
        (made,) = workbench.generate(size=6, variant="formless", seed=seed)
        cells = [cell for clue in made.puzzle.rules.constraints for cell in clue.cells]
        assert cells and len(cells) == len(set(cells))
