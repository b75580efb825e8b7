"""The rules of a puzzle in words, which name its clues as the pictures draw them."""

import functools
import inspect
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from strategies import Rules, variants as v
from strategies.rules import USUAL_KINDS, Cell, Constraint
from strategies.variants.clue import (
    Form,
    drawn_cells,
    form_of,
    has_a_place,
    is_built_in,
    noun_for,
    number_field_of,
    number_of,
    numbers_on,
)
from strategies.variants.general import tags_of
from strategies.variants.outlines import corners_of

from ..support.markup import printable
from ..support.phrasing import capitalised
from .locales import Language
from .wording import Wording, catalogue

MOST_CELLS_NAMED = 6
MOST_PAIRS_LISTED = 30
LONGEST_PROSE = 3000  # characters of a setter's own

# Each ban says that no mark of its kind is missing.
_BANS = {v.Difference: v.NonConsecutive, v.Ratio: v.NoRatio, v.XV: v.NoXV}


def rules_in_words(rules: Rules, wording: Wording | None = None) -> list[str]:
    """Return a sentence or two for the grid, and for each kind of constraint.

    One of your own says its `words`, a dict by language, or else the start of its docstring.

    >>> rules_in_words(v.with_variant(v.grid(6), "anti-knight"), Wording("en"))
    ['Fill each row, column and box with the digits 1 to 6, once each.',
     "Cells a knight's move apart hold different digits."]
    """
    return list(clues_by_words(rules, wording or Wording()))


def clues_by_words(rules: Rules, wording: Wording) -> dict[str, Constraint | None]:
    """Return the rules in words, each with the last of the puzzle's constraints that it tells of, if any."""
    wording = wording.on(rules)
    told: dict[str, Constraint | None] = dict.fromkeys(_of_houses(rules, wording))
    by_likeness: dict[object, str] = {}
    for clue in rules.constraints:
        if (likeness := _likeness_of(clue, wording)) not in by_likeness:
            by_likeness[likeness] = constraint_in_words(clue, wording)
        told[by_likeness[likeness]] = clue
        for part in _parts_of(clue) if isinstance(clue, v.AnyOf) else ():
            told.setdefault(constraint_in_words(part, wording))
    return told | {words: told.get(words) for words in _of_missing_marks(rules, wording)}


def _likeness_of(clue: Constraint, wording: Wording) -> object:
    """Return a key that clues share only if they have the same words."""
    name = getattr(clue, "variety", "") if is_built_in(clue) and not wording.rules.extras else ""
    fields = _fields_of_rule(name, wording.lang)
    if fields is None or not fields <= {number_field_of(clue)}:
        return id(clue)
    return name, number_of(clue) if fields or wording.has(f"rule.Labelled{name}") else None


@functools.cache
def _fields_of_rule(variety: str, language: Language) -> set[str] | None:
    """Return the fields, other than its look, that a variety's rule names; or None if it has no words."""
    template = catalogue(language).get(f"rule.{variety}")
    return set(re.findall(r"\{(\w+)", template)) - {"look"} if template else None


def rules_and_notes(
    rules: Rules, wording: Wording, alphabet: str = "", unread: Sequence[str] = (), prose: str = ""
) -> list[str]:
    """Follow the rules with how the digits are written, what was not read, and the setter's own words."""
    sentences = rules_in_words(rules, wording)
    if alphabet:
        sentences.append(wording.say("rules.alphabet", symbols=" ".join(alphabet)))
    elif rules.faces[-1] > 9:
        sentences.append(wording.say("rules.letters"))
    if unread:
        sentences.append(wording.say("rules.unread", unread=", ".join(unread)))
    return [*sentences, *filter(str.strip, prose[:LONGEST_PROSE].splitlines())]


def _parts_of(choice: v.AnyOf) -> Iterator[Constraint]:
    """Yield the clues that a choice names, so that their rules are told too."""
    for part in choice.parts:
        if isinstance(part, v.AnyOf):
            yield from _parts_of(part)
        elif not isinstance(part, v.OneOf | v.WeightedSum):
            yield part


def constraint_in_words(constraint: Constraint, wording: Wording) -> str:
    """Return the rule that one constraint stands for."""
    if not is_built_in(constraint):
        return _of_own(constraint, wording)
    rules, name = wording.rules, getattr(constraint, "variety", "")
    is_labelled = wording.has(f"rule.Labelled{name}") and v.label_of(constraint, rules)
    look = wording.say(f"look.{name}") if wording.has(f"look.{name}") else ""
    fields = vars(constraint) | _details(constraint, wording)
    words = wording.say(f"rule.Labelled{name}" if is_labelled else f"rule.{name}", look=look, **fields)
    words = words if isinstance(constraint, v.OneOf) else capitalised(words)
    is_of_regions = rules.extras and any(rules.shown_at(cell) != cell for cell in constraint.cells)
    if is_of_regions and not isinstance(constraint, v.Chaos | v.ChaosArrow | v.ChaosCount | v.AnyOf):
        key = f"rule.Regions{name}"
        return wording.say(key) if wording.has(key) else wording.say("rules.of-regions", words=words)
    return words


def noun_in_words(constraint: Constraint, wording: Wording) -> str:
    """Return what to call a constraint's kind."""
    key = f"noun.{type(constraint).__name__}.name"
    is_worded = (
        is_built_in(constraint) and key in catalogue(wording.lang) and not getattr(constraint, "label", "")
    )
    return wording.say(key) if is_worded else printable(noun_for(constraint))


def clue_in_words(constraint: Constraint, wording: Wording, *, placed: bool = True) -> str:
    """Return what to call one constraint within a sentence.

    >>> clue_in_words(v.Cage((0, 1), 12), Wording("en")), clue_in_words(v.Ratio((0, 9)), Wording("en"))
    ('the 12 cage at r1c1', 'the black dot between r1c1 and r2c1')
    """
    cells, form = constraint.cells, form_of(constraint, wording.rules)
    noun = noun_in_words(constraint, wording)
    if value := _value_of(constraint, form):
        noun = wording.say("clue.valued", value=value, noun=noun)
    is_everywhere = form is Form.GRID or (len(cells) == len(wording.rules.cells) and form is not Form.OUTSIDE)
    if is_everywhere or not placed:
        return wording.say("clue.whole", noun=noun)
    if form in (Form.EDGE, Form.OUTSIDE) and cells[1:]:
        key = "clue.between" if form is Form.EDGE else "clue.along"
        first, last = wording.cell(cells[0]), wording.cell(drawn_cells(constraint)[-1])
        return wording.say(key, noun=noun, first=first, last=last)
    named = {"noun": noun, "cell": wording.cell(_first_of(constraint))}
    if (other := _telling_cells(wording.rules).get(constraint)) is None:
        return wording.say("clue.at", **named)
    return wording.say("clue.through", other=wording.cell(other), **named)


def _first_of(clue: Constraint) -> Cell:
    return min(clue.cells) if isinstance(clue, v.Cage) else drawn_cells(clue)[0]


@functools.lru_cache(maxsize=16)
def _telling_cells(rules: Rules) -> dict[Constraint, Cell]:
    """Where clues of one name start together, as two arrows may, find each a cell that others lack."""
    alike: dict[object, list[Constraint]] = {}
    for clue in (clue for clue in rules.constraints if clue.cells):
        name = noun_for(clue), _value_of(clue, form_of(clue, rules)), _first_of(clue)
        alike.setdefault(name, []).append(clue)
    telling = {}
    for clues in alike.values():
        uses = Counter(cell for clue in clues for cell in set(clue.cells))
        for clue in clues:
            if uses[cell := min(clue.cells, key=uses.__getitem__)] < len(clues):
                telling[clue] = cell
    return telling


def _value_of(clue: Constraint, form: Form) -> str:
    """Return the number that a clue is known by. Built-in lines and dots are known by their look."""
    is_known = form in (Form.LINE, Form.EDGE) and is_built_in(clue)
    return "" if is_known else "-".join(map(str, numbers_on(clue)))


def drawn_clues(rules: Rules) -> list[Constraint]:
    """Return the constraints that have a place of their own in the grid."""
    return [each for each in rules.constraints if has_a_place(each, rules)]


def drawn_in_words(rules: Rules, wording: Wording, *, regions: bool) -> list[str]:
    """Describe what a drawing adds to the digits, a line each. A jigsaw's `regions` may be left out."""
    houses = [*(rules.boxes if regions and v.is_jigsaw(rules) else ()), *rules.extra_houses]
    lines = [f"{wording.house(house)}: {' '.join(map(wording.cell, house.cells))}" for house in houses]
    return [*lines, *(clue_with_cells(clue, wording) for clue in drawn_clues(rules))]


def clue_with_cells(clue: Constraint, wording: Wording) -> str:
    """Name a clue and list its cells in their own order, so a line is told from its bulb.

    >>> clue_with_cells(v.Cage((0, 1), 12), Wording("en"))
    '12 cage: r1c1 r1c2'
    """
    name = clue_in_words(clue, wording, placed=False).removeprefix("the ")
    label, tag = v.label_of(clue, wording.rules), tags_of(wording.rules).get(clue)
    is_told = label == _value_of(clue, form_of(clue, wording.rules)) or label in name.split()
    shown = [name, "" if is_told else label, tag and f"({tag})"]
    return f"{' '.join(filter(None, shown))}: {' '.join(map(wording.cell, clue.cells))}"


def _of_houses(rules: Rules, wording: Wording) -> Iterator[str]:
    kinds = dict.fromkeys(house.kind for house in rules.houses)
    is_regular = not v.is_jigsaw(rules)
    names = [kind for kind in USUAL_KINDS if kind in kinds]
    nouns = (wording.say(f"rules.{'piece' if name == 'box' and not is_regular else name}") for name in names)
    key = "no-houses" if not names else "grid" if rules.full_houses == rules.houses else "short-houses"
    yield wording.say(
        f"rules.{key}", houses=wording.listing(nouns), lowest=rules.lowest, size=rules.faces[-1]
    )
    if rules.holes and names and len(corners := corners_of(rules)) > 1:
        yield wording.say("rules.overlapping", count=len(corners), size=rules.size)
    for extra in (extra for extra in rules.extras if not extra.is_overlay):
        name = f"{extra.name} ({printable(extra.label)})" if extra.label else extra.name
        yield wording.say("rules.extra", name=name)
    for kind in (kind for kind in kinds if kind not in names):
        yield wording.say(f"rules.{kind if kind in ('diagonal', 'window', 'group') else 'other'}")


def _of_missing_marks(rules: Rules, wording: Wording) -> Iterator[str]:
    """Many solvers take it that every dot is given, unless they are told otherwise."""
    kinds = set(map(type, rules.constraints))
    names = [mark.__name__ for mark, ban in _BANS.items() if mark in kinds and ban not in kinds]
    if names[:2] == ["Difference", "Ratio"]:
        names[:2] = ["Dot"]
    return (wording.say(f"rules.missing.{name}") for name in names)


def _details(clue: Constraint, wording: Wording) -> dict[str, object]:
    """Work out the fields that the words of some clues need, beyond their own."""
    rules, say = wording.rules, wording.say
    match clue:
        case v.Sandwich():
            return {"lowest": rules.lowest, "size": rules.faces[-1]}
        case v.NoRatio():
            return {"ratios": wording.listing((f"1:{ratio}" for ratio in clue.ratios), "or")}
        case v.Entropic():
            return {name: _third_of(clue, at) for at, name in enumerate(("low", "middle", "high"))}
        case v.Pair():
            return _tagged(clue, wording) | {"pairs": _pairs_of(clue, wording)}
        case v.EqualSums():
            sums = ("+".join(map(wording.cell, piece)) for piece in clue.pieces)
            return _tagged(clue, wording) | {"groups": " = ".join(sums)}
        case v.Regex() | v.Nfa():
            return _tagged(clue, wording)
        case v.OneOf() | v.WeightedSum() | v.AnyOf():
            return _tagged(clue, wording) | {"claim": _claim(clue, wording)}
        case v.ConnectedValues():
            extra = rules.extra_of(clue.cells[0])
            digits = wording.listing(sorted(clue.digits), "or")
            return {"digits": digits, "where": extra.name if extra else say("rules.whole")}
        case v.ChaosCount() | v.ChaosArrow():
            own = say("rules.own-cell-left-out" if clue.offset else "rules.own-cell-counts")
            return {
                "own": own,
                "counted": _counted_by(clue, wording) if isinstance(clue, v.ChaosCount) else "",
            }
    return {}


def _tagged(clue: Constraint, wording: Wording) -> dict[str, object]:
    """Return the tag and the label that name a rule which has no look of its own."""
    label = (own := getattr(clue, "label", "")) and wording.say("rules.label", label=printable(own))
    return {"tag": tags_of(wording.rules).get(clue, ""), "label": label}


def _third_of(clue: v.Entropic, third: int) -> str:
    digits = [str(digit) for digit, each in enumerate(clue.classes, 1) if each == third]
    return "–".join(dict.fromkeys(digits[:1] + digits[-1:]))


def _counted_by(clue: v.ChaosCount, wording: Wording) -> str:
    rules, cell = wording.rules, clue.cell
    if cell in rules.grid_cells and clue.tidied() == v.ChaosCount.around(cell, rules, clue.offset).tidied():
        return wording.say("rules.cells-around")
    cells = wording.cells(map(rules.shown_at, clue.labels))
    return wording.say("rules.listed-cells", cell=wording.cell(cell), first=cells.words[0], cells=cells)


def _pairs_of(clue: v.Pair, wording: Wording) -> str:
    """List the pairs that are allowed or, if those are fewer, the others."""
    allowed = clue.table(wording.rules)
    banned = [pair for pair in itertools.product(wording.rules.faces, repeat=2) if pair not in allowed]
    key, listed = ("banned", banned) if len(banned) < len(allowed) else ("allowed", allowed)
    if len(listed) > MOST_PAIRS_LISTED and clue.label:
        return ""
    return wording.say(f"rules.pairs-{key}", pairs=" ".join(f"{a}-{b}" for a, b in listed) or "–")


def _claim(clue: Constraint, wording: Wording) -> str:
    """Say what one clue demands of which cells, for where no picture shows it."""
    match clue:
        case v.OneOf():
            return f"{wording.cell(clue.cell)} = {wording.listing(sorted(clue.digits), 'or') or '–'}"
        case v.WeightedSum():
            terms = map(_term, clue.weights, map(wording.cell, clue.cells))
            return f"{' '.join(terms).removeprefix('+ ')} = {clue.total}"
        case v.AnyOf():
            branches = (
                wording.listing(f"[{_claim(part, wording)}]" for part in each) for each in clue.branches
            )
            return wording.say("rules.or").join(branches)
    is_outside = form_of(clue, wording.rules) is Form.OUTSIDE
    return (clue_in_words if is_outside else clue_with_cells)(clue, wording)


def _term(weight: int, cell: str) -> str:
    factor = "" if abs(weight) == 1 else f"{abs(weight)}×"
    return f"{'−' if weight < 0 else '+'} {factor}{cell}"


def _of_own(constraint: Constraint, wording: Wording) -> str:
    kind, cells = type(constraint), constraint.cells
    docstring = inspect.cleandoc(vars(kind).get("__doc__") or "").split("\n\n")[0].replace("\n", " ")
    if docstring.startswith(f"{kind.__name__}("):  # a dataclass makes one up
        docstring = ""
    words = (
        getattr(constraint, "words", {}).get(wording.lang) or docstring or wording.say("rules.undescribed")
    )
    if len(cells) == len(wording.rules.cells):
        return str(words)
    ends = f"{wording.cell(cells[0])}…{wording.cell(cells[-1])}" if len(cells) > MOST_CELLS_NAMED else ""
    named = ends or wording.cells(cells)
    noun = f"{noun_for(constraint)} {v.label_of(constraint, wording.rules)}".strip()
    return wording.say("rules.own", noun=capitalised(noun), cells=named, words=words)
