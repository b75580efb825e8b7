"""A whole solution as text, as one line a step, as a JSON value or as a web page."""

import itertools
import json
from collections.abc import Iterator
from typing import Any

from strategies import TECHNIQUES

from ..formats.writers import pencilmark_grid, plainest_grid
from ..language import Wording
from ..progress import log
from ..puzzle import Puzzle
from .explanation import Explanation
from .paths import SolutionPath
from .phrases import effects, indented

_SINGLES = ("naked-single", "hidden-single")


def explanations(path: SolutionPath, wording: Wording) -> list[Explanation]:
    return [Explanation(step, wording, path.ladder) for step in path.steps]


def as_text(path: SolutionPath, wording: Wording, *, verbose: bool = False, grids: bool = False) -> str:
    """Numbered paragraphs. Runs of singles are folded unless `verbose`; `grids` shows the candidates."""
    start, end = plainest_grid(path.start), [plainest_grid(path.end)] if path.steps else []
    return "\n\n".join([start, *_paragraphs(path, wording, verbose, grids), *end, outcome(path, wording)])


def _paragraphs(path: SolutionPath, wording: Wording, verbose: bool, grids: bool) -> Iterator[str]:
    def kind(numbered: tuple[int, Explanation]) -> tuple[str, bool]:
        return numbered[1].note, numbered[1].step.technique in _SINGLES

    for (note, are_singles), group in itertools.groupby(enumerate(explanations(path, wording), 1), kind):
        run = list(group)
        if note:
            yield note
        if are_singles and len(run) > 1 and not verbose:
            placements = ", ".join(effects(explanation.step, wording) for _, explanation in run)
            yield f"{run[0][0]}-{run[-1][0]}. " + wording.say("path.singles", placements=placements)
            continue
        for number, explanation in run:
            if grids and not are_singles and explanation.step.position:
                yield pencilmark_grid(explanation.step.position)
            first, *rest = str(explanation).split("\n")
            yield "\n".join([f"{number}. {first}", *indented(rest, len(str(number)))])


def as_compact(path: SolutionPath, wording: Wording) -> str:
    return "\n".join(f"{n}. {told.compact}" for n, told in enumerate(explanations(path, wording), 1))


def as_record(path: SolutionPath, wording: Wording) -> dict[str, Any]:
    return {
        "puzzle": str(Puzzle.from_position(path.start)),
        "solved": path.solved,
        "ladder": path.ladder.name,
        "steps": [explanation.record for explanation in explanations(path, wording)],
    }


def as_page(path: SolutionPath, wording: Wording) -> str:
    from ..drawing.slides import Slide, solution_page

    slides = [
        Slide(told.step, told.name, "\n".join(filter(None, [told.note, told.text])))
        for told in explanations(path, wording)
    ]
    return solution_page(path.start, slides, wording, outcome=outcome(path, wording))


def outcome(path: SolutionPath, wording: Wording) -> str:
    """How the solve ended, in a sentence or two."""
    if not path.solved:
        return wording.say("path.timed-out" if path.timed_out else "path.unsolved", count=len(path.steps))
    if not path.steps:
        return wording.say("path.full")
    deeper = (id_ for id_, technique in TECHNIQUES.items() if technique.family == "chain")
    order = [*_SINGLES, *path.ladder.ids, *(id_ for id_ in deeper if id_ not in path.ladder.ids)]
    rank = {id_: index for index, id_ in enumerate(order)}
    hardest = max(path.steps, key=lambda step: rank[step.technique])
    name = Explanation(hardest, wording, path.ladder).name
    return wording.say("path.solved", count=len(path.steps), hardest=name)


def transcript(path: SolutionPath, format_: str, wording: Wording, *, verbose: bool, grids: bool) -> str:
    """As `text`, `compact`, `json` or `html`."""
    if format_ == "json":
        return json.dumps(as_record(path, wording), ensure_ascii=False)
    if format_ == "compact" and (notes := [told.note for told in explanations(path, wording) if told.note]):
        log.info(notes[0])  # this format has no place for it
    writers = {"compact": as_compact, "html": as_page}
    return (
        writers[format_](path, wording)
        if format_ in writers
        else as_text(path, wording, verbose=verbose, grids=grids)
    )
