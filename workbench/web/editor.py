"""The editor's questions: what there is to draw, each change to a sheet, and the drafts that keep them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from strategies import Candidate, Cell, House, Rules, variants as v
from strategies.variants.clue import CellOrder, Form, drawn_cells, form_of, is_built_in

from ..diagram import diagram_of
from ..drawing.puzzle_picture import heading_for
from ..drawing.svg import draw_shapes
from ..engines.verdicts import solves
from ..game import changes
from ..game.clue_kinds import ClueKind, empty_grid, kinds_for, name_of
from ..game.drafts import Drafts, revision_of
from ..game.editor import with_digit
from ..game.refusals import RefusalError
from ..game.state import State
from ..game.words import Words
from ..language import Wording
from ..language.rule_words import clue_in_words, constraint_in_words
from ..language.unreadable import Unreadable, cause_in
from ..puzzles.iss import item_text
from ..puzzles.placing import Rule, parts_of
from ..puzzles.puzzle import Puzzle, with_about
from ..support.errors import WorkbenchError
from ..support.markup import Markup, tag
from ..support.phrasing import capitalised
from .answers import Answer
from .sheets import Sheet, sheet_of, state_in
from .verdicts import draft_board

# The part of an example that its picture shows: a corner and a side, in cells.
_VIEWS = {
    Form.EDGE: (0.6, 0.1, 0.8),
    Form.CORNER: (0.6, 0.6, 0.8),
    Form.CELL: (1, 1, 1),
    Form.OUTSIDE: (0, -1, 1),
}
_CELL = 20


class Editor:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._drafts = wording, Drafts()

    def look(self, sheet: Sheet) -> Answer:
        """Show a sheet as it looks before anything is solved."""
        return self._look(sheet, state_in(sheet))

    def _look(self, sheet: Sheet, state: State) -> Answer:
        rules, wording = state.rules, self._wording.on(state.rules)
        return {
            "sheet": sheet,
            "title": heading_for(state.puzzle, wording),
            "rules": Words(wording).on(rules).own_rules(state.puzzle),
            "board": draft_board(state, wording),
            "clues": [_row_of(part, wording) for part in parts_of(rules)],
        }

    def change(self, sheet: Sheet, draft: str = "", revision: str = "", **change: Any) -> Answer:
        """Save a sheet as a draft, after a change if one is given. It shows only once it is on the disk."""
        made: Sequence[Rule] = ()
        if change:
            try:
                state, made = _changed(state_in(sheet), change)
            except ValueError as error:
                cause = cause_in(error)
                refusal = Unreadable("misdrawn", cause=cause) if cause.key == "other" else cause
                raise WorkbenchError(refusal) from error
            sheet = sheet_of(state)
        state = state_in(sheet)  # as the page will send it back
        answer = self._look(sheet, state) | {"chosen": _index_of(made, parts_of(state.rules))}
        try:
            name = self._drafts.write(sheet, draft, revision)
        except OSError as error:
            folder = self._drafts.folder
            warning = self._wording.say("web.editor.unsaved", folder=folder, cause=error.strerror)
            return answer | {"draft": draft, "revision": revision, "unsaved": warning}
        return answer | {"draft": name, "revision": revision_of(sheet), "unsaved": ""}

    def latest(self, sheet: Sheet, draft: str, revision: str) -> Answer:
        """Give a newer sheet, if this one was saved and another window has gone on with its draft."""
        current = self._drafts.revision(draft)
        if revision_of(sheet) != revision or current in (None, revision):
            return {}
        return {"newer": (texts := self._drafts.read(draft).texts), "revision": revision_of(texts)}

    def blank(
        self, size: int, box: list[int] | None = None, lowest: int = 1, is_samurai: bool = False
    ) -> Answer:
        rules = v.overlapping() if is_samurai else v.grid(size, (box[0], box[1]) if box else None)
        return {"sheet": sheet_of(State(Puzzle.blank(replace(rules, lowest=lowest))))}

    def drafts(self) -> Answer:
        """List the drafts, latest first, and say why any cannot be opened."""
        rows, damage, words = [], [], Words(self._wording)
        for name in self._drafts.names():
            try:
                draft = self._drafts.read(name)
                puzzle = state_in(draft.texts).puzzle
            except (WorkbenchError, RefusalError) as error:
                cause = words.error(error)
                damage.append(cause if name in cause else f"{self._drafts.path(name)}: {cause}")
                continue
            kind, count = words.kind(puzzle.rules), puzzle.clues + len(puzzle.rules.constraints)
            details = self._wording.say("web.drafts.details", count=count, time=draft.saved_at, name=name)
            fields = {**draft.texts, "draft": name, "revision": revision_of(draft.texts)}
            row = {"title": heading_for(puzzle, self._wording) or kind, "details": details, "fields": fields}
            rows.append((draft.saved_at, row))
        latest = [row for _, row in sorted(rows, key=lambda each: each[0], reverse=True)]
        return {"drafts": latest, "damage": damage, "folder": str(self._drafts.folder)}

    def kinds(self, sheet: Sheet) -> Answer:
        rules = state_in(sheet).rules
        grid, kinds = empty_grid(rules.size, rules.lowest), kinds_for(rules.size, rules.lowest)
        return {"kinds": [self._kind(kind, grid) for kind in kinds if kind.form is not Form.GRID]}

    def switches(self, sheet: Sheet) -> Answer:
        """List the rules for the whole grid, and say which it has."""
        rules = state_in(sheet).rules
        labels = {kind.name: kind.label(self._wording) for kind in kinds_for(rules.size, rules.lowest)}
        present, switches = set(parts_of(rules)), []
        for name, parts in changes.grid_rules(rules).items():
            label = capitalised(labels.get(name) or self._wording.say(f"web.kind.{name}"))
            switches.append({"name": name, "label": label, "isOn": present.issuperset(parts)})
        return {"switches": switches}

    def _kind(self, kind: ClueKind, grid: Rules) -> Answer:
        rules, is_diagonal = grid.adding(kind.example), kind.variety.kind.is_diagonal
        diagram, (x, y, side) = diagram_of(rules, 0.6), _VIEWS.get(kind.form, (0, 0, 2))
        shapes = Markup(draw_shapes([*diagram.under, *diagram.over], 0, _CELL))
        view = " ".join(f"{_CELL * each:g}" for each in (x - is_diagonal, y, side, side))
        return {
            "name": kind.name,
            "form": kind.form,
            "label": capitalised(kind.label(self._wording)),
            "rule": constraint_in_words(kind.example, self._wording.on(rules)),
            "picture": tag("svg", shapes, aria_hidden="true", viewBox=view),
            "sign": "" if kind.sign is None else str(kind.sign),
            "hasNumber": kind.has_number,
            "needsNumber": kind.needs_number,
            "listsDigits": kind.variety.lists_digits,
            "isDiagonal": is_diagonal,
            "isInParts": isinstance(kind.example, v.Clone | v.SameValues | v.EqualSums),
        }


def _row_of(part: Rule, wording: Wording) -> Answer:
    rules = wording.rules
    if isinstance(part, House):
        return {"label": capitalised(wording.house(part)), "form": Form.GRID, "cells": part.cells}
    form, is_fixed = form_of(part, rules), getattr(part, "cell_order", None) is CellOrder.FIXED
    return {
        "label": capitalised(clue_in_words(part, wording).removeprefix("the ")),
        "kind": name_of(part) if is_built_in(part) else type(part).__name__,
        "form": form,
        "cells": [rules.shown_at(cell) for cell in drawn_cells(part)],
        "written": changes.written_on(part),
        "isDirected": form in (Form.LINE, Form.EDGE) and (is_fixed or isinstance(part, v.Arrow)),
        "item": item_text(part, rules),
    }


def _index_of(made: Sequence[Rule], parts: list[Rule]) -> int | None:
    """Find the first of some new clues among a puzzle's parts, or else one of its kind on its cells."""
    places = [(name_of(part), drawn_cells(part)) for part in parts]
    found = [parts.index(each) for each in made if each in parts]
    found += [places.index(p) for each in made if (p := (name_of(each), drawn_cells(each))) in places]
    return found[0] if found else None


def _changed(state: State, change: dict[str, Any]) -> tuple[State, Sequence[Rule]]:
    """Make a change, and give the clues that it made. Those that it takes the place of are `old`."""
    puzzle, rules = state.puzzle, state.rules
    old = [parts_of(rules)[at] for at in change.get("old", ())]
    cells: list[Cell] = [rules.cells[cell] for cell in change.get("cells", ())]
    made: Sequence[Rule] = ()
    match change:
        case {"digit": int(digit), "is_given": is_given}:
            state = with_digit(state, Candidate(cells[0], digit), is_given=is_given)
            puzzle = state.puzzle
        case {"about": {"title": str(title), "author": str(author), "prose": str(prose)}}:
            puzzle = with_about(puzzle, title=title, author=author, prose=prose)
        case {"region": True}:
            puzzle = changes.with_region(puzzle, cells) if cells else changes.with_regions(puzzle, [])
        case {"switch": name, "is_on": is_on}:
            parts = changes.grid_rules(rules)[name]
            puzzle = changes.with_parts(puzzle, parts if is_on else (), parts)
        case {"kind": name, "written": written}:
            made = [changes.drawn(name, cells, written, rules)]
        case {"written": written}:
            made = [changes.renumbered(old[0], written, rules)]
        case {"item": text}:
            made = changes.typed(text, rules)
    if made or old:
        puzzle = changes.with_parts(puzzle, made, old)
    if (stored := puzzle.about.solution) and not solves(stored, puzzle):
        puzzle = with_about(puzzle, solution="")
    return replace(state, puzzle=puzzle), made
