"""Digits locked into cells or lines: intersections, subsets and fish."""

from collections.abc import Iterator

from strategies import houses_of

from .registry import Case, explains


@explains("pointing", "claiming", "direct-pointing", "direct-claiming")
def intersection(case: Case) -> Iterator[str]:
    yield case.say("intersection.text")
    for cell, _ in case.step.placements:
        (neighbour,) = (house for house in houses_of(cell) if house.kind == case.step.houses[0].kind)
        wording = case.wording
        yield case.say("intersection.direct", target=wording.cell(cell), neighbour=wording.house(neighbour))


@explains("naked-pair", "naked-triple", "naked-quad", "naked-set")
def naked_subset(case: Case) -> Iterator[str]:
    yield case.say("subset.naked")


@explains(
    "hidden-pair", "hidden-triple", "hidden-quad", "hidden-set", "direct-hidden-pair", "direct-hidden-triple"
)
def hidden_subset(case: Case) -> Iterator[str]:
    yield case.say("subset.hidden")
    for cell, digit in case.step.placements:
        yield case.say("subset.direct", target=case.wording.cell(cell), digit=digit)


@explains("x-wing", "swordfish", "jellyfish", "large-fish")
def fish(case: Case) -> Iterator[str]:
    yield case.say("fish.text")


@explains(
    *(f"{kind}-{fish}" for kind in ("finned", "sashimi") for fish in ("x-wing", "swordfish", "jellyfish"))
)
def finned_fish(case: Case) -> Iterator[str]:
    yield case.say("finned.text", box=case.wording.house(houses_of(case.step.extra_cells[0])[0]))
