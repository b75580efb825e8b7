"""The arguments across clues and houses: joints, counts, and cells with the same digit."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from strategies import Candidate, Cell, House
from strategies.general.reasoning.demands import is_cage
from strategies.step import Count, Demand, Joint, Sameness, Term
from strategies.variants import Arrow, Cage

from ...language import Listing
from ...language.rule_words import clue_in_words
from ..phrases import candidates_in, class_in_words, digits_in_short, in_clauses
from .demands import alternation, derivation, rules_behind, source_of, state_of, written
from .registry import Case, explains

MOST_FAILURES, MOST_TRIED = 3, 24  # that a joint's step names, and that are looked for
MOST_FORCED = 7  # candidates that one failure names
MOST_FILLINGS, MOST_FILLED = 4, 6  # rows and cells, for a joint's fillings to be listed


@explains("whole-clue", "clue-pair", "clue-trio")
def joint(case: Case) -> Iterator[str]:
    joined, wording = case.step.argument, case.wording
    assert isinstance(joined, Joint)
    names = [*dict.fromkeys(source_of(case, demand, briefly=True) for demand in joined.demands)]
    parts = wording.listing([*names, *map(wording.house, joined.houses)])
    yield case.say("joint-step.together" if parts.words[1:] else "joint-step.whole", parts=parts)
    if case.states_rules:
        yield case.say("joint-step.cells")
    yield from rules_behind(case)
    for demand in (demand for demand in joined.demands if demand.houses):
        yield from derivation(case, demand)
    yield from alternation(case, joined.demands)
    failures = _failures(case, joined)
    rest = sorted(set(case.step.eliminations).difference(*failures.values()))
    if rest and (listed := _fillings(case, joined)):
        yield listed
        return
    for (cell, cause), doomed in failures.items():
        digits = digits_in_short((digit for _, digit in doomed), wording)
        yield case.say("joint-step.if", cell=wording.cell(cell), values=digits, cause=cause)
    if rest and (sets := _sets(case, joined)):
        yield sets
    elif rest:
        each = [candidates_in([candidate], wording) for candidate in rest]
        named = wording.listing(each if len(rest) < 3 else [case.say("joint-step.rest")])
        key = "none" if not failures else "likewise" if len(rest) < 3 else "others"
        yield case.say(f"joint-step.{key}", rest=named)


def _failures(case: Case, joined: Joint) -> dict[tuple[Cell, str], list[Candidate]]:
    """Tell for a few cells why some candidates fail. Those that fail in one part alone come last."""
    from strategies.general.arguments.failures import failure_of

    found = [(each, failure_of(joined, each, case.position)) for each in case.step.eliminations[:MOST_TRIED]]
    failed = [(each, failure) for each, failure in found if failure]
    short = [(each, why) for each, why in failed if sum(map(len, why.forced.values())) <= MOST_FORCED]
    short = short or [(each, why) for each, why in failed if len(why.forced) <= 4][:1]
    causes: dict[tuple[Cell, str], list[Candidate]] = {}
    for doomed, failure in sorted(short, key=lambda each: len(each[1].forced) or MOST_FORCED + 1):
        causes.setdefault((doomed.cell, _cause(case, joined, doomed.cell, *failure)), []).append(doomed)
    return dict(itertools.islice(causes.items(), MOST_FAILURES))


def _cause(
    case: Case,
    joined: Joint,
    supposed: Cell,
    forced: Mapping[Cell, Sequence[int]],
    part: Demand | House | None,
) -> str:
    wording = case.wording
    if part is None:
        twice = wording.digits(forced[min(forced)])
        return case.say("joint-step.clash", these=wording.cells(forced), twice=twice)
    key = "forces" if forced else "fails"
    if isinstance(part, House):
        name = wording.house(part)
    elif forced and {supposed, *forced} >= set(part.cells):
        key, name = "breaks", source_of(case, part, briefly=True)
    elif part.constraint and sum(each.constraint == part.constraint for each in joined.demands) > 1:
        name = wording.cells(cell for cell in dict.fromkeys(part.cells) if cell != supposed)
    else:
        name = source_of(case, part, briefly=True)
    states = (state_of(case, cell, digits) for cell, digits in forced.items())
    return case.say(f"joint-step.{key}", states=wording.listing(states), part=name)


def _fillings(case: Case, joined: Joint) -> str | None:
    """List the ways to fill the clues' empty cells, if they are few."""
    from strategies.general.arguments.filler import filler

    position, wording = case.position, case.wording
    shown = {*Joint(joined.demands).cells, *case.narrowed}
    places = [at for at, cell in enumerate(joined.cells) if cell in shown and not position.digits[cell]]
    rows = filler().fillings(joined, position.rules, position.masks) if len(places) <= MOST_FILLED else None
    if rows is None or len(ways := sorted(set(map(tuple, rows[:, places].tolist())))) > MOST_FILLINGS:
        return None
    these = wording.cells(joined.cells[at] for at in places)
    listed = wording.listing("-".join(map(wording.digit, way)) for way in ways)
    return case.say("joint-step.listed", these=these, ways=listed)


def _sets(case: Case, joined: Joint) -> str | None:
    """List the sets of digits that are left for each cage that the step narrows, if they are few."""
    from strategies.general.arguments.filler import filler

    position, wording, narrowed = case.position, case.wording, set(case.narrowed)
    cages = [each for each in joined.demands if is_cage(each) and not narrowed.isdisjoint(each.cells)]
    if not cages or (rows := filler().fillings(joined, position.rules, position.masks)) is None:
        return None
    states = []
    for cage in cages:
        places = list(map(joined.cells.index, cage.cells))
        sets = sorted({tuple(sorted(row)) for row in rows[:, places].tolist()})
        if len(sets) > MOST_FILLINGS:
            return None
        sums = wording.listing("+".join(map(wording.digit, digits)) for digits in sets)
        states.append(case.say("joint-step.sets-of", sums=sums, clue=source_of(case, cage)))
    return case.say("joint-step.sets", states=in_clauses(states, wording))


@explains("counting", "set-equivalence")
def count(case: Case) -> Iterator[str]:
    counted, wording = case.step.argument, case.wording
    assert isinstance(counted, Count)
    fixed = [term for term in counted.terms if term.total is not None]
    face = case.position.rules.face
    bounded = [(term, face(most, sum(term.weights))) for term, most in _bounded(case, counted)]
    added, taken = ([term for term in fixed if sign * _times(term) > 0] for sign in (1, -1))
    if added and taken:
        yield case.say("count.against", added=_wholes(case, added), taken=_wholes(case, taken))
    elif fixed:
        yield case.say("count.add", added=_wholes(case, fixed))
    yield from rules_behind(case)
    excess = -sum(face(term.total or 0, sum(term.weights)) for term in fixed)
    high, low = ([(term, most) for term, most in bounded if sign * term.weights[0] > 0] for sign in (1, -1))
    if high and low:
        key = "equal" if not excess else "more" if excess > 0 else "less"
        yield case.say(f"count.{key}", excess=abs(excess))
    else:
        yield case.say("count.total", total=excess if high else -excess)
    for key, side in (("most", high), ("least", low)):
        if side:
            parts = wording.listing(_part(case, term, abs(most)) for term, most in side)
            total = abs(sum(most for _, most in side))
            yield case.say(f"count.{key}{'' if high and low else '-alone'}", total=total, parts=parts)
    spare = sum(most for _, most in bounded) - excess
    yield case.say("count.spare" if spare else "count.tight", spare=spare)


def _bounded(case: Case, counted: Count) -> list[tuple[Term, int]]:
    """Return the terms without a fixed total, each with the most that it can make."""
    from strategies.general.arguments.counts import reach_of

    rules, masks = case.position.rules, case.position.masks
    terms = (term for term in counted.terms if term.total is None)
    return [(term, reach_of(term, counted.digits, rules, masks).most) for term in terms]


def _times(term: Term) -> int:
    return term.weights[0] // (term.demand.weights[0] if term.demand else 1)


def _wholes(case: Case, terms: Sequence[Term]) -> Listing:
    wording, names = case.wording, []
    for times in sorted({abs(_times(term)) for term in terms}):
        alike = [term for term in terms if abs(_times(term)) == times]
        houses = sorted(term.house for term in alike if term.house)
        some: list[str] = [
            wording.houses(run) for _, run in itertools.groupby(houses, lambda each: each.kind)
        ]
        some += _sums(case, [term.demand for term in alike if term.demand])
        names += some if times == 1 else [case.say("count.times", whole=name, times=times) for name in some]
    return wording.listing(names)


def _sums(case: Case, demands: Sequence[Demand]) -> Iterator[str]:
    """Several cages with one total, or several arrows, share their noun."""
    alike: dict[str, list[Demand]] = {}
    for demand in demands:
        clue = demand.constraint
        if not clue or len(demand.cells) < len(set(clue.cells)):
            yield case.say("count.equation", clue=source_of(case, demand), equation=written(case, demand))
        elif type(clue) in (Cage, Arrow):
            alike.setdefault(clue_in_words(clue, case.wording, placed=False), []).append(demand)
        else:
            yield source_of(case, demand)
    for name, some in alike.items():
        firsts = sorted(min(each.cells) if is_cage(each) else each.cells[0] for each in some)
        yield case.say("count.clues", clue=name, these=case.wording.cells(firsts))


def _part(case: Case, term: Term, bound: int) -> str:
    cells, times = "+".join(map(case.wording.cell, term.cells)), abs(term.weights[0])
    cells = cells if times == 1 else f"{times}×({cells})" if term.cells[1:] else f"{times}×{cells}"
    if term.house:
        return case.say("count.part-in", part=cells, bound=bound, house=case.wording.house(term.house))
    return case.say("count.part", part=cells, bound=bound)


@explains("digit-classes")
def digit_classes(case: Case) -> Iterator[str]:
    counted, wording = case.step.argument, case.wording
    assert isinstance(counted, Count)
    bounded, narrowed = _bounded(case, counted), set(case.narrowed)
    side = "most" if bounded[0][0].weights[0] > 0 else "least"
    spare = sum(most for _, most in bounded) + (counted.terms[0].total or 0)
    yield case.say("classes.house", count=len(counted.digits), kind=class_in_words(counted.digits, wording))
    yield from rules_behind(case)
    clues = [(term, most) for term, most in bounded if term.demand]
    lone = [term.cells[0] for term, _ in bounded if not (term.demand or spare) and term.cells[0] in narrowed]
    in_clues = narrowed.difference(lone)
    aims = [(term, most) for term, most in clues if term.demand and in_clues.intersection(term.demand.cells)]
    sure = [term.cells[0] for term, most in bounded if most and not term.demand]
    for term, most in clues:
        if (most or side == "most") and (lone or aims != [(term, most)]):
            yield case.say(f"classes.{side}", count=abs(most), piece=_piece(case, term))
    if sure or side == "most":
        key = f"classes.cells-{side}" if sure else "classes.no-cells"
        yield case.say(key, these=wording.cells(sorted(sure)))
    limits = [(term, spare - most if side == "least" else most - spare) for term, most in aims]
    limits = [(term, n) for term, n in limits if (n < len(term.cells) if side == "least" else n > 0)]
    if not spare and (limits[1:] or (limits and lone)):
        yield case.say(f"classes.tight-{side}")
    else:
        for term, count in limits:
            key = f"classes.left-{side}" if count else "classes.left-none"
            yield case.say(key, count=count, piece=_piece(case, term))
    if lone:
        yield case.say(f"classes.lone-{side}", these=wording.cells(lone))


def _piece(case: Case, term: Term) -> str:
    assert term.demand
    clue = source_of(case, term.demand)
    if not case.states_rules and term.demand.constraint and {*term.cells} == {*term.demand.constraint.cells}:
        return clue
    return case.say("classes.piece", clue=clue, these=case.wording.cells(term.cells))


@explains("same-digit")
def same_digit(case: Case) -> Iterator[str]:
    sameness, wording = case.step.argument, case.wording
    assert isinstance(sameness, Sameness)
    yield case.say("same.start", cell=wording.cell(sameness.start))
    yield from rules_behind(case)
    for cells, house, demand in sameness.matches:
        source = wording.house(house) if house else source_of(case, demand) if demand else ""
        yield case.say("same.house" if house else "same.clue", source=source, these=wording.cells(cells))
    named = {match.demand.constraint for match in sameness.matches if match.demand}
    if others := [clue_in_words(clue, wording) for clue in case.clues if clue not in named]:
        yield case.say("same.kept-out", clues=wording.listing(dict.fromkeys(others)))
    yield case.say("same.shared")
