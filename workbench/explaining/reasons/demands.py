"""How the steps of variants speak of clues and of what they demand, such as a sum by the rule of 45."""

from collections.abc import Iterable, Iterator, Sequence

from strategies import Cell
from strategies.general.reasoning.demands import is_cage, keepers_of
from strategies.step import Demand, side_of

from ...language.rule_words import clue_in_words, constraint_in_words
from ..phrases import class_in_words, digits_in_short
from .registry import Case


def seen_through(case: Case, pairs: Iterable[tuple[Cell, Cell]]) -> Iterator[str]:
    """Name the clues by which some cells see each other, as no house shows that."""
    keepers, wording = keepers_of(case.position.rules), case.wording
    found = (keepers[cell][other] for cell, other in pairs if other in keepers[cell])
    if clues := dict.fromkeys(clue_in_words(keeper, wording) for keeper in found):
        yield case.say("constraint.seen-through", clues=wording.listing(clues))


def rules_behind(case: Case) -> Iterator[str]:
    """State the rule of each kind of clue that a step uses, unless the reader has been told."""
    if case.states_rules:
        yield from dict.fromkeys(constraint_in_words(clue, case.wording) for clue in case.clues)


def source_of(case: Case, demand: Demand, *, briefly: bool = False) -> str:
    """Return what to call a demand within a sentence."""
    if demand.constraint:
        return clue_in_words(demand.constraint, case.wording)
    houses = case.wording.houses(demand.houses)
    if demand.others:
        return case.say("constraint.leftovers-of", area=houses)
    key = "constraint.sum-named" if briefly else "constraint.sum-of"
    return case.say(key, area=houses, equation=written(case, demand))


def state_of(case: Case, cell: Cell, digits: Iterable[int]) -> str:
    """Say that a cell holds one of some digits."""
    return case.say(
        "constraint.state", cell=case.wording.cell(cell), values=digits_in_short(digits, case.wording)
    )


def alternation(case: Case, links: Sequence[Demand], *, is_news: bool = True) -> Iterator[str]:
    """Say that two classes of digits take turns along a line, if they do."""
    from strategies.general.arguments.classes import alternation_of

    rules, wording = case.position.rules, case.wording
    if links[1:] and (classes := alternation_of(links, rules.size)):
        one, other = (class_in_words(digits, wording) for digits in classes)
        cells = {cell for link in links for cell in link.cells}
        unused = {digit for cell, digit in case.step.eliminations if cell in cells}.difference(*classes)
        if unused or is_news:
            yield case.say("class.alternate", one=one, other=other)
        if unused:
            yield case.say("class.unused", digits=wording.digits(sorted(unused)))


def derivation(case: Case, demand: Demand) -> list[str]:
    """Tell how the rule of 45 gives a sum."""
    totals = [_total(case, part) for part in demand.parts]
    addition = " + ".join(map(str, totals))
    area = {cell for house in demand.houses for cell in house.cells}
    key = "difference" if -1 in demand.weights else "innies" if demand.cells[0] in area else "outies"
    noun = "cages" if all(is_cage(part) for part in demand.parts) else "sums"
    values = {
        "area": case.wording.houses(demand.houses),
        "whole": len(demand.houses) * sum(case.position.rules.faces),
        "parts": case.say(f"constraint.{noun}"),
        "totals": f"{addition} = {sum(totals)}" if len(totals) > 1 else addition,
        "inside": case.wording.cells(side_of(demand, 1)),
        "outside": case.wording.cells(side_of(demand, -1)),
        "equation": written(case, demand),
    }
    return [case.say("constraint.area", **values), case.say(f"constraint.{key}", **values)]


def written(case: Case, demand: Demand) -> str:
    """Write a sum as an equation, such as `r1c2 + r1c3 = r1c1`."""
    weights, total = dict(zip(demand.cells, demand.weights, strict=True)), _total(case, demand)

    def term(cell: Cell) -> str:
        times, name = abs(weights[cell]), case.wording.cell(cell)
        return f"{times}×{name}" if times > 1 else name

    left, right = (" + ".join(map(term, side_of(demand, sign))) for sign in (1, -1))
    if not (left and right):
        return f"{left or right} = {total if left else -total}"
    if total:
        right += f" + {total}" if total > 0 else f" - {-total}"
    return f"{left} = {right}"


def _total(case: Case, demand: Demand) -> int:
    return case.position.rules.face(demand.total, sum(demand.weights))
