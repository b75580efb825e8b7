"""From a prompt back to its puzzle. Only the words that a model sees are read."""

import itertools
from collections.abc import Iterable, Sequence

from strategies import STANDARD, Candidate, Rules
from strategies.rules import Extra

from ...language import Wording
from ...language.unreadable import Unreadable, cause_in
from ...language.wording import catalogue
from ...puzzles.alphabets import digits_by, parse_alphabet
from ...puzzles.iss.reading import DEEPEST
from ...puzzles.puzzle import About, Puzzle
from ...support.markup import printable
from . import OPENINGS
from .clues import Node, clues_in
from .lines import Fields, matched, pattern_for, value_of
from .writing import BULLET, HOLE, INDENT, houses_of, rule_sentences

MOST_LINES = 200_000


def read_prompt(opening: str, coming: Iterable[str]) -> tuple[Puzzle | Unreadable, int]:
    """Return the puzzle of a prompt, and how many of the lines after its first belong to it."""
    wording, lines = Wording(OPENINGS[opening]), list[str]()
    for line in itertools.islice(coming, MOST_LINES):
        if line.strip() in OPENINGS:
            break
        if line.strip() in (wording.say("prompt.closing"), wording.say("prompt.move")):
            try:
                return _puzzle_in(lines, wording), len(lines) + 1
            except ValueError as error:
                return Unreadable("prompt", cause=cause_in(error)), len(lines) + 1
        lines += [line.rstrip()]
    return Unreadable("prompt-cut"), len(lines)


def _puzzle_in(lines: Sequence[str], wording: Wording) -> Puzzle:
    if (heading := wording.say("prompt.grid")) not in lines:
        raise ValueError("it has no grid")
    above = lines[: lines.index(heading)]
    rows = [line.split() for line in lines[len(above) + 1 :] if line]
    sentences = [line for line in above if line and not line.lstrip().startswith(BULLET)]
    nodes = _tree(line for line in above if line.lstrip().startswith(BULLET))
    facts = [matched(node.text, wording.lang) for node in nodes]

    def told(rules: Rules, *kinds: str) -> list[tuple[str, Fields]]:
        found = ((key, texts) for key, texts in facts if key.partition("-")[0] in kinds)
        return [(key, {name: value_of(name, texts[name], rules) for name in texts}) for key, texts in found]

    rules = _bare(told(STANDARD, "Outline"), told(STANDARD, "Extra"), rows)
    houses = told(rules, *(families := ("Grids", "Lines", "Boxes", "House")))
    rules = rules.adding(*(house for key, fields in houses for house in houses_of(key, fields, rules)))
    others = (*families, "Outline", "Extra", "Given", "Marks")
    clues = [node for node, (key, _) in zip(nodes, facts, strict=True) if key.partition("-")[0] not in others]
    rules = rules.adding(*clues_in(clues, wording.on(rules)))

    listings = map(pattern_for(catalogue(wording.lang)["rules.alphabet"]).fullmatch, sentences)
    alphabet = next((parse_alphabet(match["symbols"].replace(" ", "")) for match in listings if match), "")
    digits = digits_by([sign for row in rows for sign in row if sign != HOLE], alphabet or rules.symbols)
    digits += [0] * (len(rules.cells) - len(digits))
    for _, given in told(rules, "Given"):
        digits[given["cell"]] = rules.faces.index(given["digit"]) + 1
    struck = [
        Candidate(marks["cell"], digit)
        for _, marks in told(rules, "Marks")
        for digit in rules.digits
        if rules.face(digit) not in marks["digits"]
    ]
    known = {*rule_sentences(wording.on(rules), alphabet), *catalogue(wording.lang).values()}
    unread = tuple(f"the line {printable(line[:60])!r}" for line in sentences if line not in known)
    return Puzzle.from_digits(digits, struck, rules=rules, about=About(alphabet=alphabet, unread=unread))


def _bare(
    outlines: list[tuple[str, Fields]], extras: list[tuple[str, Fields]], rows: list[list[str]]
) -> Rules:
    if len(outlines) != 1:
        raise ValueError("it must give the size of the grid once")
    outline = outlines[0][1]
    if len(rows) != outline["rows"] or any(len(row) != outline["columns"] for row in rows):
        raise ValueError(f"its grid is not of {outline['rows']} rows and {outline['columns']} columns")
    return Rules(
        outline.pop("highest") - outline["lowest"] + 1,
        (),
        holes=frozenset((r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == HOLE),
        extras=tuple(Extra(**fields, is_overlay=key.endswith("overlay")) for key, fields in extras),
        **outline,
    )


def _tree(lines: Iterable[str]) -> list[Node]:
    open_lists: list[list[Node]] = [[]]
    for line in lines:
        depth = line.index(BULLET) // len(INDENT)
        if depth >= min(len(open_lists), 2 * DEEPEST):
            raise ValueError(f"{line.strip()[:60]!r} is indented too far")
        open_lists[depth].append(node := Node(line.lstrip().removeprefix(BULLET), []))
        open_lists[depth + 1 :] = [node.children]
    return open_lists[0]
