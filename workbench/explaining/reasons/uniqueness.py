"""Patterns that a puzzle with one solution cannot end in: rectangles, loops and the bivalue grave."""

from collections.abc import Iterator

from strategies.proofs.parts import extras_of_grave

from ..phrases import candidates_in, marks
from .registry import Case, explains


@explains("unique-rectangle-1", "unique-loop-1")
def loop_with_one_guardian(case: Case) -> Iterator[str]:
    yield case.say("loop.deadly")
    yield case.say("loop.lone-cell")


@explains("unique-rectangle-2", "unique-rectangle-5", "unique-loop-2")
def loop_with_one_extra_digit(case: Case) -> Iterator[str]:
    yield case.say("loop.deadly")
    yield case.say("loop.lone-digit", them=_the_guardians(case))


@explains("unique-rectangle-3", "unique-loop-3")
def loop_with_subset(case: Case) -> Iterator[str]:
    yield case.say("loop.deadly")
    yield case.say("loop.way-out")
    is_hidden = case.step.eliminations[0].cell in case.step.subset_cells
    yield case.say("loop.hidden" if is_hidden else "loop.naked")


@explains("unique-rectangle-4", "unique-loop-4")
def loop_with_strong_link(case: Case) -> Iterator[str]:
    yield case.say("loop.deadly")
    yield case.say("loop.locked", other_digit=case.step.eliminations[0].digit)


@explains("unique-rectangle-6")
def rectangle_with_x_wing(case: Case) -> Iterator[str]:
    (other,) = set(case.step.digits) - set(case.step.subset_digits)
    yield case.say("loop.deadly")
    yield case.say("rectangle.diagonal", other_digit=other)


@explains("hidden-rectangle")
def hidden_rectangle(case: Case) -> Iterator[str]:
    ((target, digit),), corners, wording = case.step.eliminations, case.step.cells, case.wording
    opposite = corners[3 - corners.index(target)]
    yield case.say("loop.deadly")
    yield case.say(
        "rectangle.hidden",
        target=wording.cell(target),
        other_digit=digit,
        neighbours=wording.cells(cell for cell in corners if cell not in (target, opposite)),
        opposite=wording.cell(opposite),
        marks=marks(case.position, opposite, wording),
    )


_GRAVE_ENDINGS = {"bug-1": "lone-cell", "bug-2": "lone-digit", "bug-3": "naked", "bug-4": "locked"}


@explains(*_GRAVE_ENDINGS)
def grave(case: Case) -> Iterator[str]:
    extras = extras_of_grave(case.step, case.position)
    yield case.say("grave.deadly", extras=candidates_in(extras, case.wording), count=len(extras))
    yield case.say(f"grave.{_GRAVE_ENDINGS[case.step.technique]}", them=_the_guardians(case))


def _the_guardians(case: Case) -> str:
    return case.say("loop.both" if len(case.step.extra_cells) == 2 else "loop.all")
