"""A sheet is a puzzle, and a position in it, as a few texts: the page keeps them in its address."""

import functools
from collections.abc import Sequence

from strategies import Position

from ..formats.drafts import TEXT_NAMES, puzzle_in, texts_of
from ..game.events import Action, Event, Move, parse_event, write_event
from ..game.game import moves_to
from ..game.state import State
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError

Sheet = dict[str, str]

SHEET_FIELDS = (*TEXT_NAMES, "id")


def sheet_of(state: State) -> Sheet:
    """A strike is kept even while a digit hides it, as that digit may be erased again."""
    moves = [Move(Action.PLACE, entry) for entry in sorted(state.entries)]
    moves += [Move(Action.STRIKE, struck) for struck in sorted(state.struck)]
    sheet = texts_of(state.puzzle) | {"moves": ",".join(write_event(move, state.rules) for move in moves)}
    return {key: text for key, text in sheet.items() if text}


def sheet_at(puzzle: Puzzle, position: Position) -> Sheet:
    return sheet_of(_after(puzzle, moves_to(position, puzzle)))


def state_in(sheet: Sheet) -> State:
    """Raises `WorkbenchError` or `RefusalError` for a sheet that is damaged."""
    try:
        puzzle = puzzle_in(sheet)
        moves = [parse_event(move, puzzle.rules) for move in sheet.get("moves", "").split(",") if move]
    except ValueError as error:
        raise WorkbenchError(str(error)) from error
    return _after(puzzle, moves)


def _after(puzzle: Puzzle, moves: Sequence[Event]) -> State:
    """The strikes come first and are not checked, as a digit may hide them."""
    strikes = {move for move in moves if isinstance(move, Move) and move.action is Action.STRIKE}
    start = State(puzzle, struck=frozenset(move.candidate for move in strikes))
    return functools.reduce(State.after, (move for move in moves if move not in strikes), start)
