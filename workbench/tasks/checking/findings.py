"""A diagnosis as findings, each in words and with its mends. `wb check` and the page only lay them out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from strategies.rules import Candidate, Cell, digits_in
from strategies.variants.clue import with_number

from ...puzzles.placing import Rule, with_rule, without_rules
from ...puzzles.puzzle import Puzzle, with_givens, with_marks
from ...support.phrasing import capitalised
from .diagnosis import COUNT_LIMIT, Diagnosis, Reduction, Repair, RuleRepair
from .names import Names

if TYPE_CHECKING:
    from .suggestions import Suggestion

MOST_CLUES_NAMED = 4  # in the label of a mend


class Mend(NamedTuple):
    """A mend is a change to offer: its label, and the puzzle that it makes."""

    label: str
    puzzle: Puzzle


@dataclass(frozen=True)
class Finding:
    """A finding is one thing to say about a puzzle. Its key names its message, under `diagnosis`."""

    key: str
    text: str
    items: Sequence[str] = ()  # a list that the text leads to
    cells: Sequence[Cell] | None = None  # to point out; None if it needs no grid
    candidates: Sequence[Candidate] = ()  # to point out in empty cells
    mends: Sequence[Mend] = field(default=(), repr=False)


def findings_of(diagnosis: Diagnosis, names: Names, limit: int = COUNT_LIMIT) -> list[Finding]:
    """Word the diagnosis of the puzzle that `names` is for. Its count of solutions stopped at `limit`."""
    reporter = _Reporter(diagnosis, names)
    return list(reporter.ambiguity(limit) if diagnosis.count else reporter.contradiction())


def clues_finding(claim: str, givens: Iterable[Candidate], rules: Sequence[Rule], names: Names) -> Finding:
    """Follow a claim with the givens that it is about, and list the rules under it."""
    say = names.wording.say
    listed = say("joint.comma").join(map(names.given, givens))
    key = "givens-and-rules" if listed and rules else "rules" if rules else "givens"
    items = [say("diagnosis.rule", rule=names.rule(rule)) for rule in rules]
    return Finding("clues", say(f"diagnosis.clues.{key}", claim=claim, givens=listed), items)


def suggestions_finding(
    suggestions: Sequence["Suggestion"], names: Names, limit: int = COUNT_LIMIT, key: str = "suggestions"
) -> Finding:
    """Word some suggestions or, with the key `tried`, the values of a clue. Each has an item and a mend."""
    say, items, mends = names.wording.say, [], []
    for each in suggestions:
        clue = names.given(each.added) if isinstance(each.added, Candidate) else names.rule(each.added)
        precision = "count" if each.solutions < limit else "at-least"
        effect = say(f"diagnosis.effect.{precision}", count=each.solutions)
        if each.grade:
            rating = "rated" if each.break_in else "graded"
            technique = each.break_in and names.wording.technique(each.break_in)
            effect = say(f"diagnosis.effect.{rating}", effect=effect, technique=technique, **each.record)
        items.append(say(f"diagnosis.effect.{key}", name=clue, effect=effect, value=each.value))
        mends.append(Mend(say("diagnosis.mend.take", clue=clue), each.puzzle))
    key = key if suggestions else f"no-{key}"
    return Finding(key, say(f"diagnosis.{key}"), items, mends=mends)


def minimality_finding(givens: Sequence[Candidate], rules: Sequence[Rule], names: Names) -> Finding:
    """Word the clues that a puzzle can do without, or that there are none."""
    if givens or rules:
        return clues_finding(names.wording.say("diagnosis.spare"), givens, rules, names)
    return Finding("minimal", names.wording.say("diagnosis.minimal"))


def reductions_finding(reductions: Sequence[Reduction], names: Names) -> Finding:
    """Word the clues that can be cut down. Each has an item and a mend."""
    items = [reduction_in_words(each, names) for each in reductions]
    mends = [
        Mend(capitalised(item), with_rule(names.puzzle, *each))
        for item, each in zip(items, reductions, strict=True)
    ]
    return Finding("reductions", names.wording.say("diagnosis.reductions"), items, mends=mends)


def reduction_in_words(reduction: Reduction, names: Names) -> str:
    rule, reduced = reduction
    cut = names.wording.listing(names.cell(cell) for cell in rule.cells if cell not in reduced.cells)
    key = "drop-total" if rule.cells == reduced.cells else "shorten"
    return names.wording.say(f"diagnosis.{key}", rule=names.rule(rule), cells=cut)


def gap_findings(names: Names) -> list[Finding]:
    """Warn of each line whose cells do not touch."""
    rules, findings = names.puzzle.rules, []
    for clue in rules.constraints:
        from strategies.variants.places import gap_in  # a plain puzzle does without the variants

        if gap := gap_in(clue, rules):
            first, second = map(names.cell, gap)
            text = names.wording.say("diagnosis.gap", rule=names.rule(clue), first=first, second=second)
            findings.append(Finding("gap", text, cells=gap))
    return findings


class _Reporter:
    def __init__(self, diagnosis: Diagnosis, names: Names) -> None:
        self._found, self._names, self._listing = diagnosis, names, names.wording.listing
        self._puzzle, self._unmarked = names.puzzle, replace(names.puzzle, marks=None)

    def contradiction(self) -> Iterator[Finding]:
        found, names = self._found, self._names
        if found.struck:
            yield self._struck(found.struck)
            return
        for clash in found.clashes:
            house, cells = names.wording.house(clash.house), names.wording.cells(clash.cells)
            text = self._say("clash", house=house, digit=names.digit(clash.digit), cells=cells)
            yield Finding("clash", capitalised(text), cells=clash.cells)
        if found.conflict or found.conflicting_rules:
            yield self._conflict(found.conflict, found.conflicting_rules)
        elif not found.clashes:
            yield Finding("regions", self._say("regions"))
            return
        if found.repairs or found.rule_repairs:
            yield self._typos("typos")
        else:
            key = "no-typo-found" if found.conflicting_rules or found.is_cut_short else "no-typo"
            yield Finding(key, self._say(key))

    def ambiguity(self, limit: int) -> Iterator[Finding]:
        found, names, cells = self._found, self._names, self._found.differing
        is_exact = found.count < limit and not found.is_cut_short
        count = self._say("count" if is_exact else "at-least", count=found.count)
        differing = self._say("differing", count=len(cells), cells=names.wording.cells(cells))
        digits = [Candidate(cell, grid[cell]) for grid in map(digits_in, found.solutions) for cell in cells]
        text = names.wording.sentences([count, differing])
        yield Finding("solutions", text, cells=cells, candidates=digits)
        if found.repairs:
            yield self._typos("ranked-typos")
        additions = found.additions
        key = "add" if len(additions) <= MOST_CLUES_NAMED else "add-many"
        clues, mended = self._listing(map(names.given, additions)), with_givens(self._puzzle, additions)
        claim = self._say("add-many" if additions[1:] else "add", count=len(additions))
        mend = self._mend(key, mended, clues=clues, count=len(additions))
        yield replace(clues_finding(claim, additions, (), names), mends=[mend])

    def _struck(self, struck: Sequence[Candidate]) -> Finding:
        names, mends = self._names, []
        for each in struck:
            restored = with_marks(self._puzzle, [each], allowed=True)
            about = {"cell": names.cell(each.cell), "digit": names.digit(each.digit)}
            mends.append(self._mend("restore", restored, **about))
        mends.append(self._mend("restore-all", self._unmarked))
        listed = names.wording.say("joint.comma").join(map(names.struck, struck))
        text = self._say("struck", count=len(struck), candidates=listed)
        return Finding("struck", text, cells=[cell for cell, _ in struck], candidates=struck, mends=mends)

    def _conflict(self, givens: Sequence[Candidate], rules: Sequence[Rule]) -> Finding:
        count = len(givens) + len(rules)
        key = "one" if count == 1 else "some" if self._found.is_cut_short else "fewest"
        claim = self._say(f"conflict.{key}", count=count, noun=self._say("clue" if rules else "given"))
        local = (rule for rule in rules if len(rule.cells) < len(self._puzzle.givens))
        cells = [*(cell for cell, _ in givens), *(cell for rule in local for cell in rule.cells)]
        return replace(clues_finding(claim, givens, rules, self._names), cells=cells)

    def _typos(self, key: str) -> Finding:
        repairs = [*map(self._repair, self._found.repairs), *map(self._rule_repair, self._found.rule_repairs)]
        items, mends = [item for item, _ in repairs], [mend for _, each in repairs for mend in each]
        return Finding(key, self._say(key), items, mends=mends)

    def _repair(self, repair: Repair) -> tuple[str, list[Mend]]:
        names = self._names
        about = {"cell": names.cell(repair.cell), "given": names.digit(repair.given)}
        mends = []
        for digit in repair.digits:
            changed = with_givens(self._unmarked, [(repair.cell, digit)])
            mends.append(self._mend("change", changed, digit=names.digit(digit), **about))
        if repair.removable:
            mends.append(self._mend("remove", with_givens(self._unmarked, [(repair.cell, 0)]), **about))
        key = "change-or-remove" if repair.removable else "change"
        return self._say(key, digits=self._listing(map(names.digit, repair.digits), "or"), **about), mends

    def _rule_repair(self, repair: RuleRepair) -> tuple[str, list[Mend]]:
        rule, name = repair.rule, self._names.rule(repair.rule)
        mends = [
            self._mend("renumber", with_rule(self._unmarked, rule, with_number(rule, n)), rule=name, number=n)
            for n in repair.numbers
        ]
        key = "renumber"
        if repair.removable:
            mends.append(self._mend("drop", without_rules(self._unmarked, [rule]), rule=name))
            key = "renumber-or-drop" if repair.numbers else "drop"
        return self._say(key, rule=name, numbers=self._listing(repair.numbers, "or")), mends

    def _mend(self, key: str, puzzle: Puzzle, **values: object) -> Mend:
        return Mend(self._say(f"mend.{key}", **values), puzzle)

    def _say(self, key: str, **values: object) -> str:
        aside = self._names.wording.say("diagnosis.aside") if self._puzzle.marks else ""
        return self._names.wording.say(f"diagnosis.{key}", aside=aside, **values)
