"""A whole solution as text, as one line a step, as a JSON value or as a web page."""

import itertools
import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from strategies import STANDARD, Rules, Step
from strategies.catalogue import SINGLES
from strategies.difficulty import break_in_of, rank_of
from strategies.ladder import hardest_of
from strategies.proofs.uses import clues_of
from strategies.step import equations
from strategies.variants import is_jigsaw

from ..formats.writers import boxed, pencilmark_grid, plainest_grid
from ..language import Wording
from ..language.rule_words import clue_in_words, drawn_in_words, rules_and_notes
from ..language.wording import effects
from ..puzzles.puzzle import Puzzle, Status
from ..support.progress import log
from .drafts import what_is_left
from .explanation import Explanation
from .paths import SolutionPath, techniques_beyond
from .phrases import indented
from .records import effects_record
from .shortening import braid_length, is_among

_MOST_NAMED = 6  # clues or cells, in the lines on a break-in


class _Passage(NamedTuple):
    """This is a step, or a run of steps that is folded into one line."""

    first: int  # its number
    steps: list[Explanation]
    is_folded: bool = False

    @property
    def number(self) -> str:
        return f"{self.first}-{self.first + len(self.steps) - 1}" if self.steps[1:] else str(self.first)

    def summary(self, wording: Wording) -> str:
        changes = ", ".join(effects(told.step, wording) for told in self.steps)
        names = dict.fromkeys(told.name for told in self.steps if told.step.technique not in SINGLES)
        if not names:
            return wording.say("path.singles", placements=changes)
        return wording.say("path.routine", techniques=wording.say("joint.comma").join(names), effects=changes)


def _explanations(path: SolutionPath, wording: Wording, *, states_rules: bool = True) -> list[Explanation]:
    """The rule of a kind of clue is stated only by the first step that reasons with it, if at all."""
    told, stated = [], set[type]()
    for step in path.steps:
        is_reasoned = states_rules and (step.demand or step.argument or step.trial)
        kinds = set(map(type, clues_of(step))) if is_reasoned else set()
        told.append(Explanation(step, wording, path.ladder, states_rules=not kinds <= stated))
        if step.argument or step.trial or (step.demand and not step.demand.weights):  # a sum is its own rule
            stated |= kinds
    return told


def _passages(
    path: SolutionPath, wording: Wording, folded: Collection[str], *, states_rules: bool = True
) -> Iterator[_Passage]:
    """A lone single is no shorter for being folded, so it is told."""

    def kind(numbered: tuple[int, Explanation]) -> tuple[bool, bool]:
        return numbered[1].beyond_ladder, is_among(numbered[1].step, folded)

    every = _explanations(path, wording, states_rules=states_rules)
    for (_, folds), group in itertools.groupby(enumerate(every, 1), kind):
        numbers, run = zip(*group, strict=True)
        if folds and (len(run) > 1 or run[0].step.technique not in SINGLES):
            yield _Passage(numbers[0], list(run), is_folded=True)
        else:
            yield from (_Passage(number, [told]) for number, told in zip(numbers, run, strict=True))


def _note(path: SolutionPath, told: Explanation) -> str:
    """A shortened path may leave the ladder before that is stuck."""
    if told.beyond_ladder and path.shortened_from is not None:
        return told.wording.say("path.outgrown", ladder=path.ladder.name)
    return told.note


def as_text(
    path: SolutionPath,
    wording: Wording,
    *,
    verbose: bool = False,
    grids: bool = False,
    key_steps: bool = False,
) -> str:
    """Return numbered paragraphs. Singles and repeats are folded unless `verbose`."""
    folded = path.routine if key_steps else () if verbose else {*SINGLES, "no-repeat"}
    parts = [plainest_grid(path.start)]
    if rules := _rules_of(path, wording):
        parts += [rules, *_drawn_in(path.start.rules, wording)]
        if lines := opening(path, wording):
            parts.append("\n".join(lines))
    parts += _paragraphs(path, wording, folded, grids)
    if path.is_draft:
        parts.append(pencilmark_grid(path.end))
    elif path.steps:
        parts.append(plainest_grid(path.end))
    return "\n\n".join([*parts, outcome(path, wording, key_steps=key_steps)])


def _rules_of(path: SolutionPath, wording: Wording) -> str:
    """Word the rules and any that were not read, unless it is a plain 9x9."""
    if (rules := path.start.rules) == STANDARD and not path.unread:
        return ""
    return wording.sentences(rules_and_notes(rules, wording.on(rules), unread=path.unread))


def _drawn_in(rules: Rules, wording: Wording) -> Iterator[str]:
    """Yield what a grid of text cannot show."""
    wording = wording.on(rules)
    if is_jigsaw(rules):
        numbers = {cell: str(box.number) for box in rules.boxes for cell in box.cells}
        layout = boxed([numbers.get(cell, ".") for cell in rules.cells], rules=rules)
        yield "\n".join([wording.say("variant.boxes"), *layout])
    if lines := drawn_in_words(rules, wording, regions=False):
        yield "\n".join(indented(lines))


def opening(path: SolutionPath, wording: Wording) -> list[str]:
    """Return three lines on the break-in: where it is, what it does, and how much like it follows."""
    if not path.steps or rank_of(step := break_in_of(path.steps)) < 1:
        return []
    told, number = Explanation(step, wording, path.ladder), path.steps.index(step) + 1
    lines = [wording.say("opening.where", number=number, nudge=told.nudge), _what_it_does(told)]
    if path.solved:
        alike = (each for each in path.steps[number:] if rank_of(each) == rank_of(step))
        later = Counter(Explanation(each, wording, path.ladder).name for each in alike)
        names = wording.listing(
            wording.say("opening.counted", name=name, count=n) for name, n in later.items()
        )
        key = "opening.more" if later else "opening.alone"
        lines.append(wording.say(key, count=later.total(), techniques=names))
    return lines


def _what_it_does(told: Explanation) -> str:
    """Tell which cells a break-in narrows, and which clues it uses if its nudge does not name them."""
    step, wording = told.step, told.wording

    def named(kind: str, names: list[str]) -> str:
        is_long = len(names) > _MOST_NAMED
        return wording.say(f"opening.{kind}", count=len(names)) if is_long else wording.listing(names)

    cells = dict.fromkeys(wording.cell(cell) for cell, _ in (*step.placements, *step.eliminations))
    narrows = wording.say("opening.narrows", cells=named("cells", list(cells)))
    clues = [clue_in_words(clue, wording) for clue in clues_of(step)]
    if all(clue in told.nudge for clue in clues):
        return narrows
    return wording.sentences([wording.say("opening.uses", clues=named("clues", clues)), narrows])


def _paragraphs(path: SolutionPath, wording: Wording, folded: Collection[str], grids: bool) -> Iterator[str]:
    said = ""
    for passage in _passages(path, wording, folded, states_rules=False):
        told = passage.steps[0]
        if (note := _note(path, told)) and note != said:
            yield note
        said = note if path.shortened_from is None else note or said
        if passage.is_folded:
            yield f"{passage.number}. {passage.summary(wording)}"
            continue
        if grids and told.step.technique not in SINGLES and told.step.position:
            yield pencilmark_grid(told.step.position)
        first, *rest = str(told).split("\n")
        yield "\n".join([f"{passage.number}. {first}", *indented(rest, len(passage.number))])


def as_reasoning(path: SolutionPath, wording: Wording) -> str:
    """Tell every step in turn, as a solver would. Nothing is said before the step that finds it."""
    told = _explanations(path, wording, states_rules=False)
    return "\n".join(f"{number}. {each}" for number, each in enumerate(told, 1))


def _as_compact(path: SolutionPath, wording: Wording, *, key_steps: bool = False) -> str:
    return "\n".join(
        f"{passage.number}. {passage.summary(wording) if passage.is_folded else passage.steps[0].compact}"
        for passage in _passages(path, wording, path.routine if key_steps else ())
    )


def as_record(path: SolutionPath, wording: Wording | None, *, key_steps: bool = False) -> dict[str, Any]:
    """All the steps are always there, so that they can be replayed. Without a wording they are bare."""
    record: dict[str, Any] = {
        "puzzle": str(Puzzle.from_position(path.start)),
        "solved": path.solved,
        "ladder": path.ladder.name,
    }
    if path.status is not Status.OK:
        record |= {"status": path.status, "message": path.message}
    if path.shortened_from is not None:
        record |= {"shortened_from": path.shortened_from, "timed_out": path.timed_out}
    if path.is_draft:
        false = path.false_candidates
        record["false_candidates"] = None if false is None else equations(false, "<>", path.end.rules)
    if key_steps:
        record["key_steps"] = _key_numbers(path)
    if wording is None:
        return record | {"steps": list(map(effects_record, path.steps))}
    return record | {"steps": [told.record for told in _explanations(path, wording)]}


def _key_numbers(path: SolutionPath) -> list[int]:
    return [number for number, step in enumerate(path.steps, 1) if not is_among(step, path.routine)]


def _as_page(path: SolutionPath, wording: Wording, *, key_steps: bool = False) -> str:
    from ..drawing.slides import Slide, solution_page

    slides, wording = [], wording.on(path.start.rules)
    for passage in _passages(path, wording, path.routine if key_steps else ()):
        told = passage.steps[0]
        if passage.is_folded:
            step, name, text = _merged(passage), wording.say("path.routine-title"), passage.summary(wording)
        else:
            step, name, text = told.step, told.name, told.text
        slides.append(Slide(step, name, "\n".join(filter(None, [_note(path, told), text])), passage.number))
    ending = outcome(path, wording, key_steps=key_steps)
    return solution_page(path.start, slides, wording, outcome=ending, rules=_rules_of(path, wording))


def _merged(passage: _Passage) -> Step:
    steps = [told.step for told in passage.steps]
    placements = tuple(candidate for step in steps for candidate in step.placements)
    eliminations = tuple(candidate for step in steps for candidate in step.eliminations)
    return Step("routine", placements, eliminations, position=steps[0].position)


def outcome(path: SolutionPath, wording: Wording, *, key_steps: bool = False) -> str:
    """Tell how the solve ended, in a few sentences."""
    if path.is_draft:
        key = "path.timed-out" if path.timed_out else "draft.end"
        stop = wording.say(key, count=len(path.steps), empty=path.empty_cells)
        return wording.sentences([stop, what_is_left(path.false_candidates, wording.on(path.end.rules))])
    if not path.solved:
        return wording.say("path.timed-out" if path.timed_out else "path.unsolved", count=len(path.steps))
    if not path.steps:
        return wording.say("path.full")
    name = Explanation(_hardest(path), wording, path.ladder).name
    sentences = [wording.say("path.solved", count=len(path.steps), hardest=name)]
    if longest := max(lengths := list(map(braid_length, path.steps))):
        sentences.append(wording.say("path.longest", number=lengths.index(longest) + 1, length=longest))
    if key_steps and (numbers := _key_numbers(path)):
        sentences.append(wording.say("path.keys", numbers=wording.listing(numbers)))
    return wording.sentences([*sentences, *_about_the_search(path, wording)])


def _hardest(path: SolutionPath) -> Step:
    order = path.ladder.techniques + techniques_beyond(path.ladder, path.start.rules)
    hardest = hardest_of((step.technique for step in path.steps), order)
    return next(step for step in path.steps if step.technique == hardest)


def _about_the_search(path: SolutionPath, wording: Wording) -> Iterator[str]:
    if before := path.shortened_from:
        count = len(path.key_steps)
        key = "path.shortened" if count < before else "path.not-shortened"
        yield wording.say(key, before=before, count=count)
        if path.timed_out:
            yield wording.say("path.search-timed-out")


def transcript(
    path: SolutionPath, format_: str, wording: Wording, *, verbose: bool, grids: bool, key_steps: bool = False
) -> str:
    """Lay a path out as `text`, `compact`, `json` or `html`. `key_steps` folds the routine ones."""
    if format_ == "json":
        return json.dumps(as_record(path, wording, key_steps=key_steps), ensure_ascii=False)
    if format_ == "html":
        return _as_page(path, wording, key_steps=key_steps)
    if format_ == "text":
        return as_text(path, wording, verbose=verbose, grids=grids, key_steps=key_steps)
    notes = dict.fromkeys(_note(path, told) for told in _explanations(path, wording))
    ending = [outcome(path, wording)] if path.is_draft else _about_the_search(path, wording)
    if aside := wording.sentences(filter(None, [*notes, *ending])):
        log.info(aside)  # this format has no place for it
    return _as_compact(path, wording, key_steps=key_steps)
