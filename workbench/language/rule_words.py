"""The rules of a puzzle in words, which name its clues as the pictures draw them."""

import inspect
from collections.abc import Iterator

from strategies import Rules, variants as v
from strategies.rules import Constraint
from strategies.variants.clue import noun_for

from .wording import Wording

MOST_CELLS_NAMED = 6


def rules_in_words(rules: Rules, wording: Wording | None = None) -> list[str]:
    """A sentence or two for the grid, and for each kind of constraint.

    One of your own says its `words`, a dict by language, or else the start of its docstring.

    >>> rules_in_words(v.with_variant(v.grid(6), "anti-knight"), Wording("en"))
    ['Fill each row, column and box with the digits 1 to 6, once each.',
     "Cells a knight's move apart hold different digits."]
    """
    wording = (wording or Wording()).on(rules)
    sentences = [*_of_houses(rules, wording), *(_of_constraint(c, rules, wording) for c in rules.constraints)]
    return list(dict.fromkeys(sentences))


def _of_houses(rules: Rules, wording: Wording) -> Iterator[str]:
    kinds = dict.fromkeys(house.kind for house in rules.houses)
    boxes = [house.cells for house in rules.houses if house.kind == "box"]
    is_regular = len({tuple(cell - box[0] for cell in box) for box in boxes}) == 1
    names = [kind for kind in ("row", "column", "box") if kind in kinds]
    nouns = (wording.say(f"rules.{'piece' if name == 'box' and not is_regular else name}") for name in names)
    yield wording.say("rules.grid", houses=wording.listing(nouns), size=rules.size)
    for kind in (kind for kind in kinds if kind not in names):
        yield wording.say(f"rules.{kind if kind in ('diagonal', 'window', 'group') else 'other'}")


def _of_constraint(constraint: Constraint, rules: Rules, wording: Wording) -> str:
    name = type(constraint).__name__
    if getattr(v, name, None) is not type(constraint):
        return _of_own(constraint, wording)
    values = vars(constraint) | {"size": rules.size}
    match constraint:
        case v.Thermometer(slow=True):
            name = "SlowThermometer"
        case v.Arrow(bulb=(_, _, *_)):
            name = "PillArrow"
        case v.Fortress() | v.Indexer():
            name = constraint.noun.title().replace(" ", "")
        case v.NonConsecutive(spared=spared) if spared:
            name = "SparingNonConsecutive"
        case v.NoRatio(ratios=ratios):
            values["ratios"] = wording.listing((f"1:{ratio}" for ratio in ratios), "or")
        case v.Entropic(classes=classes):
            for number, third in enumerate(("low", "middle", "high")):
                values[third] = "–".join(
                    map(
                        str,
                        sorted({classes.index(number) + 1, classes.index(number) + classes.count(number)}),
                    )
                )
        case _ if v.label_of(constraint, rules):
            name = f"Labelled{name}"
    return wording.say(f"rule.{name}", **values)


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
    named = (
        wording.cells(cells)
        if len(cells) <= MOST_CELLS_NAMED
        else f"{wording.cell(cells[0])}…{wording.cell(cells[-1])}"
    )
    noun = noun_for(constraint)
    return wording.say("rules.own", noun=noun[0].upper() + noun[1:], cells=named, words=words)
