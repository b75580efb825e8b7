"""The rarer patterns."""

import itertools
from collections.abc import Iterator

from strategies import Candidate, Cell, House, houses_of
from strategies.proofs import parts

from ...language.wording import equation
from ..phrases import candidates_in, fact, in_clauses, indented
from .registry import Case, explains

MOST_TEMPLATES_LISTED = 6


@explains("franken-fish", "mutant-fish")
def complex_fish(case: Case) -> Iterator[str]:
    step = case.step
    yield case.say("complex-fish.finned" if step.extra_cells else "complex-fish.plain")
    if twice := [cell for cell in step.extra_cells if len(set(houses_of(cell)) & set(step.houses)) > 1]:
        yield case.say("complex-fish.overlap", twice=case.wording.cells(twice))
    yield case.say("complex-fish.unless" if step.extra_cells else "complex-fish.full")


@explains("multi-colouring")
def multi_colouring(case: Case) -> Iterator[str]:
    step, cells = case.step, case.wording.cells
    first, second = parts.clashing_colours(step, case.position)
    yield case.say("clusters.colours", first=cells(first), second=cells(second))
    one, other = map(case.wording.cell, next(parts.sightings(first, second)))
    yield case.say("clusters.clash", one=one, other=other)
    if step.eliminations[0].cell in first:
        one, other = map(case.wording.cell, next(parts.sightings(first, step.extra_cells)))
        yield case.say("clusters.wrap", one=one, other=other)
    else:
        yield case.say("clusters.trap")


@explains("death-blossom", as_lines=True)
def death_blossom(case: Case) -> Iterator[str]:
    wording, position, (shared,) = case.wording, case.position, case.step.extra_digits
    yield case.say("blossom.stem")
    for digit, petal in parts.petals_of(case.step, position).items():
        yield case.say(
            "blossom.petal",
            digit=digit,
            petal=wording.cells(petal),
            rest=wording.digits(each for each in parts.digits_among(position, petal) if each != digit),
            places=wording.cells(parts.places_in(position, petal, shared)),
        )
    yield case.say("blossom.shared")


@explains("template", as_lines=True)
def template(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    claims, ways = parts.claims_before(step, case.position)
    if claims:
        yield case.say("templates.rounds")
        for digit, run in itertools.groupby(claims, lambda claim: claim.digit):
            these = wording.cells(cell for cell, _ in run)
            yield "  " + case.say("templates.claim", digit=digit, these=these)
    if len(ways) <= MOST_TEMPLATES_LISTED:
        yield case.say("templates.listed", count=len(ways))
        yield from indented(map(wording.cells, ways))
    else:
        yield case.say("templates.counted", count=len(ways))
    cells = wording.cells(cell for cell, _ in step.placements or step.eliminations)
    yield case.say("templates.always" if step.placements else "templates.never", these=cells)


@explains("sk-loop", "msls", as_lines=True)
def multi_sector(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    links = parts.sector_links(step, case.position)
    yield case.say(f"sectors.{step.technique}", count=len(step.cells))
    for house in _round_the_loop(step.houses) if step.technique == "sk-loop" else links:
        if house in links:
            these = wording.digits(links[house])
            yield "  " + case.say("sectors.link", house=wording.house(house), these=these)
    yield case.say("sectors.full", count=len(step.cells))


def _round_the_loop(houses: tuple[House, ...]) -> list[House]:
    boxes, columns, rows = (
        [house for house in houses if house.kind == kind] for kind in ("box", "column", "row")
    )
    return [boxes[0], rows[0], boxes[1], columns[1], boxes[3], rows[1], boxes[2], columns[0]]


@explains("exocet", as_lines=True)
def exocet(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    boxes = _boxes(case, step.cells + step.extra_cells)
    yield case.say("exocet.base", boxes=boxes)
    for digit, cover in parts.cross_covers(step, case.position).items():
        key = "exocet.cover" if cover else "exocet.absent"
        yield "  " + case.say(key, digit=digit, cover=wording.houses(sorted(cover)))
    yield case.say("exocet.forced", boxes=boxes)
    yield case.say("exocet.targets")


@explains("tridagon", as_lines=True)
def tridagon(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    guardians = parts.guardians_of(step, case.position)
    yield case.say("tridagon.shape", boxes=_boxes(case, step.cells))
    yield case.say("tridagon.impossible")
    yield case.say("tridagon.guardians", guardians=candidates_in(guardians, wording), count=len(guardians))
    consequences, removers = parts.refutation_of(step, case.position)
    if not consequences:
        yield case.say("tridagon.one-cell" if len(step.extra_cells) == 1 else "tridagon.clash")
        return
    yield case.say("chain.suppose", fact=fact(step.eliminations[0], wording))
    for single, house, rivals in consequences:
        why = "chain.last-place" if house else "chain.last-candidate"
        why = case.say(why, digit=single.digit, house=house and wording.house(house), count=1)
        causes, result = _ruling_out(case, rivals, removers), equation(single, wording)
        key = "chain.follows" if rivals else "chain.then"
        yield "  " + case.say(key, causes=causes, result=result, why=why)
    yield "  " + case.say("chain.alone", causes=_ruling_out(case, guardians, removers))
    yield case.say("tridagon.unguarded")


def _boxes(case: Case, cells: tuple[Cell, ...]) -> str:
    return case.wording.houses(sorted({houses_of(cell)[0] for cell in cells}))


def _ruling_out(case: Case, victims: list[Candidate], removers: dict[Candidate, Candidate]) -> str:
    wording, clauses = case.wording, []
    for cause in dict.fromkeys(removers[victim] for victim in victims):
        lost = candidates_in((victim for victim in victims if removers[victim] == cause), wording)
        clauses.append(wording.say("chain.rules-out", cause=equation(cause, wording), candidates=lost))
    return in_clauses(clauses, wording)
