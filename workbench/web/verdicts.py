"""Whether a sheet can be studied and, if it cannot, what to mend."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from strategies import Candidate, Cell
from strategies.proofs.marks import Marks, Role
from strategies.rules import digits_in

from ..engines.backtracking import Backtracking
from ..explaining import Mistakes
from ..game.playable import examined, is_playable
from ..game.replies import Tone
from ..game.state import State
from ..game.words import Words
from ..language import Wording
from ..puzzles.puzzle import Puzzle, Status, with_about, with_givens
from ..tasks.checking.diagnosis import Examination
from ..tasks.checking.findings import Finding, findings_of, gap_findings
from ..tasks.checking.names import Names
from .answers import Answer
from .boards import board_of
from .sheets import sheet_of

MOST_MENDS = 8  # for one finding

_FLAWS = (Status.CLASH, Status.NO_SOLUTION, Status.MULTIPLE_SOLUTIONS)  # which a diagnosis is for


def draft_board(
    state: State, wording: Wording, wrong: Collection[Cell] = (), pointed_out: Iterable[Candidate] = ()
) -> Answer:
    """Draw the digits, the cells that a picture left unclear, and the candidates if any are struck."""
    about, position = state.puzzle.about, state.position
    marks = Marks(
        cells=dict.fromkeys(about.settled, Role.PATTERN) | dict.fromkeys(about.doubtful, Role.EXTRA),
        candidates={each: Role.SUBSET for each in pointed_out if not state.digits[each.cell]},
    )
    shown = position if state.puzzle.marks or state.struck else position.without(position)
    board = board_of(shown, state.puzzle, wording, marks, wrong={*state.clashes, *wrong})
    return board | {"doubtful": about.doubtful}


def verdict_on(state: State, words: Words) -> Answer:
    """Say whether a sheet can be studied, and whether it can be played. There may be `advice_on` it too."""
    puzzle, wording, findings = state.puzzle, words.wording, []
    about, (verdict, _) = puzzle.about, examined(puzzle)
    if about.doubtful:
        sure = replace(state, puzzle=with_about(puzzle, doubtful=()))
        findings.append(_finding("", [(wording.say("web.mend.accept"), sure)]))
        findings.append(_finding(words.doubts(puzzle)))
    mistakes = state.mistakes(digits_in(verdict.solution or ""))
    if mistakes:
        findings.append(_finding(mistakes.text(wording), _without_mistakes(state, mistakes, wording)))
    if verdict.status is Status.MULTIPLE_SOLUTIONS and state.entries:
        printed = replace(state, puzzle=with_givens(puzzle, state.entries), entries=frozenset())
        mends = [(wording.say("web.mend.print"), printed)] if examined(printed.puzzle)[0].solution else []
        findings.append(_finding(wording.say("web.study.not-givens", count=len(state.entries)), mends))
    is_sound, told = is_playable(verdict) and not findings, words.verdict(puzzle, verdict)
    findings += _warnings(state, wording)
    if about.settled:
        findings.append(_finding(words("settled", cells=wording.cells(about.settled))))
    if told.text:
        findings.append(_finding(told.text))
    wrong = [cell for cell, _ in (*mistakes.entries, *mistakes.removals)]
    return {
        "heading": wording.say("web.study.unclear") if about.doubtful else told.heading,
        "tone": Tone.NEUTRAL if told.tone is Tone.GOOD and not is_sound else told.tone,
        "findings": findings,
        "board": draft_board(state, wording, wrong, mistakes.removals) if mistakes else None,
        "hasSolution": bool(verdict.solution),
        "hasSeveral": verdict.status is Status.MULTIPLE_SOLUTIONS,
        "hasAdvice": verdict.status in _FLAWS,
        "isPlayable": is_sound,
    }


def _warnings(state: State, wording: Wording) -> list[Answer]:
    """Point out what is allowed, and is likely a slip of the setter's."""
    rules, findings = state.rules, laid_out(gap_findings(names_for(state, wording)), state)
    short = [box.cells[0] for box in rules.boxes if len(box.cells) < rules.size]
    if short and rules.rows == rules.size:
        text = wording.say("web.editor.short", cells=wording.cells(short), size=rules.size)
        findings.append(_finding(text))
    return findings


def advice_on(state: State, wording: Wording, engine: Backtracking, time_limit: float) -> Answer:
    """Lay out the diagnosis of a puzzle without one solution."""
    diagnosis = Examination(state.puzzle, engine, time_limit).diagnose()
    every = findings_of(diagnosis, names_for(state, wording))
    found = {(each.key, *(each.cells or ())): each for each in every}.values()  # houses overlap in a clash
    suspects = [] if diagnosis.count else [cell for each in found for cell in each.cells or ()]
    return {
        "findings": laid_out(found, state),
        "board": draft_board(state, wording, suspects, (c for each in found for c in each.candidates)),
    }


def names_for(state: State, wording: Wording) -> Names:
    return Names(state.puzzle, wording.notation, wording.lang, wording.letters)


def laid_out(findings: Iterable[Finding], state: State, most: int | None = MOST_MENDS) -> list[Answer]:
    """A finding's mends stand for its list. The player's moves go on in each."""

    def going_on(puzzle: Puzzle) -> State:
        entries = frozenset(entry for entry in state.entries if puzzle.givens[entry.cell] == ".")
        return State(puzzle, entries, state.struck)

    answers = []
    for each in findings:
        text = each.text if each.mends else "\n  ".join([each.text, *each.items])
        answers.append(_finding(text, ((label, going_on(puzzle)) for label, puzzle in each.mends), most))
    return answers


def _finding(text: str, mends: Iterable[tuple[str, State]] = (), most: int | None = MOST_MENDS) -> Answer:
    """Each mend is a label, and the sheet to go on with."""
    shown = list(mends)[:most]
    return {"text": text, "mends": [{"label": label, "sheet": sheet_of(state)} for label, state in shown]}


def _without_mistakes(state: State, mistakes: Mistakes, wording: Wording) -> Iterator[tuple[str, State]]:
    """Offer to mend all the mistakes if there are several, and each by itself."""

    def without(*wrong: Candidate) -> State:
        entries, removals = set(wrong) & set(mistakes.entries), set(wrong) & set(mistakes.removals)
        return replace(state, entries=state.entries - entries, struck=state.struck - removals)

    if len(every := (*mistakes.entries, *mistakes.removals)) > 1:
        yield wording.say("web.mend.mistakes"), without(*every)
    for each in every:
        key = "remove" if each in mistakes.entries else "restore"
        cell, digit = wording.cell(each.cell), wording.digit(each.digit)
        yield wording.say(f"diagnosis.mend.{key}", cell=cell, given=digit, digit=digit), without(each)
