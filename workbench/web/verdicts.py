"""Whether a sheet can be studied and, if it cannot, what to mend."""

from collections.abc import Iterator
from dataclasses import replace

from strategies import Candidate, House
from strategies.proofs.marks import Marks, Role

from ..checking.diagnosis import COUNT_LIMIT, Diagnosis, Examination
from ..checking.names import Rule
from ..engines.backtracking import Backtracking
from ..explaining import find_mistakes
from ..explaining.phrases import equation
from ..game.replies import Tone
from ..game.state import State
from ..game.supply import solutions_of
from ..game.words import Words
from ..language import Wording
from ..language.rule_words import clue_in_words
from ..puzzle import Puzzle, with_givens
from .boards import board_of
from .jobs import Answer
from .sheets import sheet_of

MOST_MENDS = 8


def draft_board(state: State, wording: Wording, wrong: frozenset[int] = frozenset()) -> Answer:
    """The digits alone, with the cells that a picture left unclear."""
    about, position = state.puzzle.about, state.position
    marks = Marks(
        cells=dict.fromkeys(about.settled, Role.PATTERN) | dict.fromkeys(about.doubtful, Role.EXTRA)
    )
    bare = position if state.puzzle.marks else position.without(position)
    return board_of(bare, state.puzzle, wording, marks, wrong={*state.clashes, *wrong})


def verdict_on(state: State, words: Words) -> Answer:
    """A mend is a sheet to go on with. A puzzle without one solution also has `advice_on` it."""
    puzzle, wording = state.puzzle, words.wording
    count, lines, mends = len(solutions_of(puzzle)), [], []
    if puzzle.about.settled:
        lines.append(words("settled", cells=wording.cells(puzzle.about.settled)))
    if puzzle.about.doubtful:
        lines.append(words("setting.doubtful", cells=wording.cells(puzzle.about.doubtful)))
        sure = replace(state, puzzle=replace(puzzle, about=replace(puzzle.about, doubtful=())))
        mends.append(_mend(wording.say("web.mend.accept"), sure))
    if count == 1 and (mistakes := find_mistakes(state.position, puzzle)):
        lines.append(mistakes.text(wording))
        entries, struck = (
            state.entries.difference(mistakes.entries),
            state.struck.difference(mistakes.removals),
        )
        mends.append(_mend(wording.say("web.mend.mistakes"), replace(state, entries=entries, struck=struck)))
    is_ready, heading = count == 1 and not mends, words(f"setting.{('none', 'one', 'several')[count]}")
    return {
        "heading": wording.say("web.study.unclear") if puzzle.about.doubtful else heading,
        "tone": Tone.GOOD if is_ready else Tone.NEUTRAL if count else Tone.BAD,
        "lines": lines,
        "mends": mends,
        "isUnique": count == 1,
        "isReady": is_ready,
    }


def advice_on(state: State, wording: Wording, time_limit: float) -> Answer:
    found = Examination(state.puzzle, Backtracking(), time_limit).diagnose()
    suspects = {cell for cell, _ in (*found.conflict, *found.struck)}
    suspects.update(
        cell for rule in found.conflicting_rules if len(rule.cells) <= state.rules.size for cell in rule.cells
    )
    mends = [
        _mend(
            label,
            replace(
                state,
                puzzle=puzzle,
                entries=frozenset(e for e in state.entries if puzzle.givens[e.cell] == "."),
            ),
        )
        for label, puzzle in list(_mended(found, state.puzzle, wording))[:MOST_MENDS]
    ]
    return {
        "lines": list(_findings(found, state, wording)),
        "mends": mends,
        "board": draft_board(state, wording, frozenset(suspects)),
    }


def _mend(label: str, state: State) -> Answer:
    return {"label": label, "sheet": sheet_of(state)}


def _findings(found: Diagnosis, state: State, wording: Wording) -> Iterator[str]:
    def name(rule: Rule) -> str:
        return wording.house(rule) if isinstance(rule, House) else clue_in_words(rule, wording)

    if found.count:
        key = (
            "web.advice.at-least" if found.count >= COUNT_LIMIT or found.is_cut_short else "web.advice.count"
        )
        yield wording.say(key, count=found.count)
        return
    for cells in dict.fromkeys(wording.cells(clash.cells) for clash in found.clashes):  # houses overlap
        yield wording.say("play.contradiction.clash", cells=cells)
    if clues := [*(equation(clue, wording) for clue in found.conflict), *map(name, found.conflicting_rules)]:
        yield wording.say("web.advice.conflict", clues=wording.listing(clues))
    if found.struck:
        yield wording.say(
            "web.advice.struck", candidates=wording.listing(equation(c, wording) for c in found.struck)
        )
    for rule, numbers, removable in found.rule_repairs:
        if numbers:
            yield wording.say("web.advice.renumber", clue=name(rule), numbers=wording.listing(numbers, "or"))
        if removable:
            yield wording.say("web.advice.drop", clue=name(rule))
    if not found.struck:
        yield wording.say("web.advice.typos" if found.repairs else "web.advice.no-typo")


def _mended(found: Diagnosis, puzzle: Puzzle, wording: Wording) -> Iterator[tuple[str, Puzzle]]:
    unmarked = replace(puzzle, marks=None)
    if found.additions:
        clues = wording.listing(equation(clue, wording) for clue in found.additions)
        key = "web.mend.add" if len(found.additions) <= 4 else "web.mend.add-many"
        yield wording.say(key, clues=clues, count=len(found.additions)), with_givens(puzzle, found.additions)
    if found.struck:
        yield wording.say("web.mend.unstrike"), unmarked
    for cell, given, digits, removable in found.repairs:
        for digit in digits + (0,) * removable:
            key = "web.mend.change" if digit else "web.mend.remove"
            label = wording.say(key, cell=wording.cell(cell), given=given, digit=digit)
            yield label, with_givens(unmarked, [Candidate(cell, digit)])
