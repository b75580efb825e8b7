"""Singles, with the digits on the board that force them."""

import functools

from strategies import Candidate, Cell, House, Position
from strategies.proofs.marks import blockers_of
from strategies.variants import is_jigsaw

from ...language import Wording
from .registry import Case, explains


@explains("naked-single")
def naked_single(case: Case) -> list[str]:
    return [naked_reasons(case.step.placements[0], case.position, case.wording)]


@explains("hidden-single")
def hidden_single(case: Case) -> list[str]:
    return hidden_reasons(case.step.placements[0], case.step.houses[0], case.position, case.wording)


def naked_reasons(single: Candidate, position: Position, wording: Wording) -> str:
    seen = frozenset([position.digits[peer] for peer in position.rules.peers[single.cell]])
    return _naked(single, seen, wording)


def hidden_reasons(single: Candidate, house: House, position: Position, wording: Wording) -> list[str]:
    others = [cell for cell in house.cells if not position.digits[cell] and cell != single.cell]
    sentences = [_hidden("single.hidden" if others else "single.last-cell", single, house, wording)]
    blockers, lost = blockers_of(single, house, position) if others else ([], set[Cell]())
    digits, cells = wording.digit(single.digit), wording.cells
    if blockers:
        blocked = cells([cell for cell in others if cell not in lost])
        sentences.append(
            wording.say("single.blocked", digits=digits, blockers=cells(sorted(blockers)), blocked=blocked)
        )
    if lost:
        sentences.append(wording.say("single.lost", digits=digits, lost=cells(sorted(lost))))
    return sentences


@functools.lru_cache(maxsize=1 << 12)
def _naked(single: Candidate, seen: frozenset[int], wording: Wording) -> str:
    rules, seen, listing = wording.rules, seen - {0}, wording.digits
    lost = set(rules.digits) - seen - {single.digit}
    key = "naked" if not lost else "naked-after-removals" if seen else "naked-by-removals"
    kinds = [house.kind for house in rules.houses_of(single.cell)]
    is_usual = kinds == ["box", "row", "column"] and not is_jigsaw(rules)
    return wording.say(
        f"{'single' if is_usual else 'variant'}.{key}",
        cells=wording.cells([single.cell]),
        digits=listing([single.digit]),
        seen=listing(sorted(seen)),
        lost=listing(sorted(lost)),
    )


@functools.lru_cache(maxsize=1 << 12)
def _hidden(key: str, single: Candidate, house: House, wording: Wording) -> str:
    cells, digits = wording.cells([single.cell]), wording.digits([single.digit])
    return wording.say(key, cells=cells, digits=digits, houses=wording.house(house))
