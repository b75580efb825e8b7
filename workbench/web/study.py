"""The questions of the Study view."""

import base64
import functools
from dataclasses import replace
from typing import TypedDict

from strategies import LADDERS, STANDARD, Candidate, Ladder, Position, Step
from strategies.difficulty import break_in_of
from strategies.proofs.marks import family_of
from strategies.proofs.uses import uses_of

from ..drawing.pictures import position_svg
from ..drawing.png import to_png
from ..drawing.puzzle_picture import puzzle_svg
from ..explaining import Explanation, SolutionPath, all_steps, solution_path
from ..explaining.bypasses import bypasses
from ..explaining.illustrations import numbered_svg
from ..explaining.transcripts import as_text, opening, outcome
from ..formats.drafts import write_draft
from ..game.copies import line_of
from ..game.words import Words
from ..language import Wording
from ..language.unreadable import cause_in
from ..language.wording import effects
from ..puzzles.placing import parts_of
from ..support.errors import WorkbenchError
from ..tasks.converting import exported
from ..tasks.rating.ratings import rate
from .answers import Answer
from .boards import board_of
from .inspections import inspection_of
from .sheets import Sheet, sheet_at, state_in
from .verdicts import verdict_on
from .walks import walk_of

_FIRST_SECONDS = 0.5  # for the steps that show while the rest of a path is sought
_PATH_SHARE = 0.8  # of the time limit, so that the steps found so far arrive before it


class PathPlace(TypedDict, total=False):
    """This says where in a puzzle's solution the page is."""

    sheet: Sheet
    ladder: str  # a built-in one; by default that of the command line
    isWhole: bool  # for a setter: no first steps are told early, as only a whole path drops those not needed
    choices: list[list[int]]  # the path left the ladder at this step, for that one of all on offer; in order
    step: int  # from 0; past the last, the path's end
    other: int | None  # one of all on offer there, to look at in the step's place


class Study:
    def __init__(self, ladder: Ladder, wording: Wording, time_limit: float) -> None:
        self._ladder, self._wording, self._time_limit = ladder, wording, time_limit * _PATH_SHARE

    def verdict(self, sheet: Sheet) -> Answer:
        state = state_in(sheet)
        return verdict_on(state, Words(self._wording.on(state.rules)))

    def rating(self, sheet: Sheet) -> Answer:
        rating, wording = rate(state_in(sheet).puzzle, time_limit=self._time_limit), self._wording
        parts = [wording.level(rating.level)] if rating.level else []
        if rating.er and rating.er_technique:
            name = wording.technique(rating.er_technique)
            parts.append(wording.say("web.study.er", er=rating.er, name=name))
        return {"text": " · ".join(parts)}

    def path(self, place: PathPlace, whole: bool = False) -> Answer:
        path = self._path(place, whole=whole)
        lines, parts = opening(path, self._wording), parts_of(path.start.rules)
        key = break_in_of(path.steps) if lines else None
        return {
            "steps": [self._row(step, path) for step in path.steps],
            "hasMore": path.timed_out,
            "opening": lines,
            "outcome": outcome(path, self._wording),
            "breakIn": path.steps.index(key) if key else None,
            "uses": [parts.index(each) for each in (uses_of(key) if key else ()) if each in parts],
        }

    def bypasses(self, place: PathPlace) -> Answer:
        """Say whether the puzzle can be done without its break-in. The path has told what that is."""
        puzzle, ladder = state_in(place["sheet"]).puzzle, self._ladder_at(place)
        text = bypasses(puzzle, ladder=ladder, time_limit=self._time_limit).text(self._wording)
        return {"text": text.partition("\n\n")[2]}

    def others(self, place: PathPlace) -> Answer:
        """List all the steps on offer."""
        path = self._path(place)
        return {"steps": [self._row(step, path) for step in self._others(path, place["step"])]}

    def walk(self, place: PathPlace, inner: int = 0) -> Answer:
        path, puzzle, wording = self._path(place), state_in(place["sheet"]).puzzle, self._wording
        if step := self._step(path, place):
            return walk_of(step, puzzle, wording, path.ladder, inner)
        return {
            "name": wording.say("page.result"),
            "boards": [board_of(path.end, puzzle, wording)],
            "lines": [{"text": outcome(path, wording)}],
            "graphs": [],
            "frames": [],
        }

    def candidate(self, place: PathPlace, cell: int, digit: int) -> Answer:
        puzzle, chosen = state_in(place["sheet"]).puzzle, Candidate(cell, digit)
        return inspection_of(chosen, self._position(place), puzzle, self._wording.on(puzzle.rules))

    def sheet(self, place: PathPlace) -> Answer:
        """Give the sheet of the position that is shown."""
        return {"sheet": sheet_at(state_in(place["sheet"]).puzzle, self._position(place))}

    def export(self, place: PathPlace, subject: str) -> Answer:
        """Give a `text`, or a `file` in Base64. Without a step in the place, it is the puzzle as set."""
        state, has_step = state_in(place["sheet"]), "step" in place
        match subject:
            case "json":
                return _file(write_draft(place["sheet"]))
            case "svg" | "png":
                svg = self._picture(place) if has_step else puzzle_svg(state.puzzle, self._wording)
                return _file(to_png(svg) if subject == "png" else svg.encode())
            case "sudokupad":
                played = state_in(self.sheet(place)["sheet"]) if has_step else state
                try:
                    return {"text": exported(played.with_progress, "link")}
                except ValueError as error:
                    raise WorkbenchError(cause_in(error)) from error
            case "path" if has_step:
                path = replace(self._path(place, whole=True), unread=state.puzzle.about.unread)
                return {"text": as_text(path, self._wording)}
            case "step" if has_step:
                step = self._step(path := self._path(place), place)
                told = Explanation(step, self._wording, path.ladder) if step else outcome(path, self._wording)
                return {"text": str(told)}
        return {"text": line_of(state.puzzle, self._position(place) if has_step else None)}

    def _picture(self, place: PathPlace) -> str:
        path, wording = self._path(place), self._wording
        if not (step := self._step(path, place)):
            return position_svg(path.end, wording, givens=state_in(place["sheet"]).puzzle.position)
        told = Explanation(step, wording, path.ladder)
        return numbered_svg(told, place["step"] + 1, state_in(place["sheet"]).puzzle)

    def _ladder_at(self, place: PathPlace) -> Ladder:
        return LADDERS.get(place.get("ladder", ""), self._ladder)

    def _position(self, place: PathPlace) -> Position:
        return self._path(place).before(place["step"])

    def _path(self, place: PathPlace, *, whole: bool = False) -> SolutionPath:
        """Find the path as far as a moment's search gets, and further if it takes that to reach the place."""
        start, ladder = state_in(place["sheet"]).position, self._ladder_at(place)
        # A variant's path is pruned as a whole, so its parts would not be numbered as `wb explain` does.
        seconds = self._time_limit if place.get("isWhole") or start.rules != STANDARD else _FIRST_SECONDS
        path = _path_from(start, ladder, seconds)
        for number, other in place.get("choices", ()):
            path = self._reaching(number, path, ladder)
            step = self._other(path, number, other)
            rest = _path_from(path.before(number).after(step), ladder, seconds)
            path = replace(rest, start=path.start, steps=(*path.steps[:number], step, *rest.steps))
        return self._reaching(len(path.steps) if whole else place.get("step", 0), path, ladder)

    def _reaching(self, number: int, path: SolutionPath, ladder: Ladder) -> SolutionPath:
        if number < len(path.steps) or not path.timed_out:
            return path
        rest = _path_from(path.end, ladder, self._time_limit)
        return replace(rest, start=path.start, steps=path.steps + rest.steps)

    def _others(self, path: SolutionPath, number: int) -> list[Step]:
        return _steps_at(path.before(number), path.ladder, self._time_limit)

    def _other(self, path: SolutionPath, number: int, other: int) -> Step:
        if other not in range(len(steps := self._others(path, number))):
            raise WorkbenchError(self._wording.say("web.study.no-such-step"))
        return steps[other]

    def _step(self, path: SolutionPath, place: PathPlace) -> Step | None:
        if (other := place.get("other")) is not None:
            return self._other(path, place["step"], other)
        return next(iter(path.steps[place["step"] :]), None)

    def _row(self, step: Step, path: SolutionPath) -> Answer:
        return {
            "name": Explanation(step, self._wording, path.ladder).name,
            "effects": effects(step, self._wording),
            "isSingle": family_of(step) == "single",
        }


@functools.lru_cache(maxsize=32)
def _path_from(position: Position, ladder: Ladder, time_limit: float) -> SolutionPath:
    return solution_path(position, ladder=ladder, time_limit=time_limit, partial=True)


@functools.lru_cache(maxsize=32)
def _steps_at(position: Position, ladder: Ladder, time_limit: float) -> list[Step]:
    """Steps that differ only in their house count as one."""
    steps: dict[object, Step] = {}
    for step in all_steps(position, ladder=ladder, time_limit=time_limit, partial=True):
        steps.setdefault((step.technique, step.effects), step)
    return list(steps.values())


def _file(content: bytes) -> Answer:
    return {"file": base64.b64encode(content).decode()}
