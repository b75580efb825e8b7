"""Sudoku as a Gymnasium environment."""

import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Unpack, get_args

import numpy as np

from strategies import Candidate
from strategies.rules import digits_in, grid_text

from ..formats import Reading, Source, parted, read
from ..formats.ladders import LadderLike
from ..formats.prompts.writing import description, grid_rows
from ..formats.sources import failure_of
from ..generating.order import Conditions
from ..generating.production import generate
from ..language import Wording
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from ..tasks.proper import solution_of
from .claims import LONGEST_LEAD, claims_in
from .marking import Marker, Verdict
from .replies import final_answer, reply_text
from .statements import Claim

if TYPE_CHECKING:
    import gymnasium

    _Base = gymnasium.Env[Any, Any]
    _Text = gymnasium.spaces.Text
else:
    try:
        import gymnasium

        _Base, _Text = gymnasium.Env, gymnasium.spaces.Text
    except ImportError:  # the name `Env` must still be there, to say what is missing
        gymnasium, _Base, _Text = None, object, object

Observation = Literal["text", "array"]
Rewards = Literal["right", "earned", "solved"]

MOVES_FOR_A_CELL = 4  # until an episode is cut off
LONGEST_SAMPLE = 100  # characters

_UNDO = re.compile(r"(?:^|[>:：])\W*(?:undo|撤销)\W*(?:answer>)?\Z", re.IGNORECASE | re.MULTILINE)


class EnvOptions(Conditions, Reading, total=False):
    """These are the options of `generate`, or those for reading a source."""

    ladder: LadderLike
    max_seconds: float | None


class _AnyText(_Text):
    """A model may write anything, and a prompt may hold a setter's own words."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class Env(_Base):
    """This is a Gymnasium environment in which each episode is a puzzle, generated or drawn from a source.

    An action is text with moves such as `r1c2=3`, or `undo`. It may also be `undo_action`, or the number
    `cell * size + digit - 1`. An episode without a wrong move earns 1 in all, and none earns more.

    >>> env = Env(size=4, observation="array")
    >>> board, info = env.reset(seed=1)
    >>> board.shape, env.step("nonsense")[1] < 0
    ((4, 4), True)
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        source: Source | Iterable[Source] | None = None,
        *,
        observation: Observation = "text",
        rewards: Rewards = "right",
        lang: str | None = None,
        max_steps: int | None = None,
        seed: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[EnvOptions],
    ) -> None:
        if _Base is object:
            raise WorkbenchError('Env needs Gymnasium: pip install "sudoku-workbench[gym]"')
        for value, choices in (
            (observation, get_args(Observation)),
            (rewards, get_args(Rewards)),
            (render_mode or "ansi", ["ansi"]),
        ):
            if value not in choices:
                raise WorkbenchError(f"there is no {value!r}; choose from {', '.join(choices)}")
        if max_steps is not None and max_steps < 1:
            raise WorkbenchError("max_steps is at least 1")
        self._observation, self._rewards, self._wording = observation, rewards, Wording(lang)
        self._max_steps, self.render_mode = max_steps, render_mode
        self._conditions: dict[str, Any] = dict(options) if source is None else {}
        self._puzzles = [] if source is None else _puzzles_in(source, options)
        self.puzzle: Puzzle = self._puzzles[0] if self._puzzles else _generated(0, self._conditions)
        self._rules = rules = self.puzzle.rules
        for puzzle in self._puzzles:
            self._require_fit(puzzle)
        self.undo_action = len(rules.grid_cells) * rules.size
        self.transcript = ""
        self._steps_left = 0
        super().reset(seed=seed)
        if observation == "text":
            self.observation_space, self.action_space = _AnyText(LONGEST_SAMPLE), _AnyText(LONGEST_SAMPLE)
        else:
            shape = rules.rows, rules.columns
            self.observation_space = gymnasium.spaces.Box(0, rules.size, shape, np.uint8)
            self.action_space = gymnasium.spaces.Discrete(self.undo_action + 1)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin a new puzzle.

        `options` may give the `puzzle`, or conditions such as `grade`, which then stay for later episodes.
        """
        super().reset(seed=seed)
        changes = dict(options or {})
        given, lot = changes.pop("puzzle", None), int(self.np_random.integers(1 << 62))
        if self._puzzles:
            _refuse_conditions(changes)
        puzzles = self._puzzles if given is None else _puzzles_in(given, {})
        puzzle = puzzles[lot % len(puzzles)] if puzzles else _generated(lot, self._conditions | changes)
        self._require_fit(puzzle)
        self._solution = solution_of(puzzle)
        self._heading = description(puzzle, self._wording.lang) if self._observation == "text" else ""
        self._conditions |= changes
        self.puzzle, self.transcript, self._line = puzzle, "", str(puzzle)
        self._givens = digits_in(puzzle.grid_givens)
        self._digits, self._empty = bytearray(self._givens), self._givens.count(0)
        self.undo_action = len(self._givens) * puzzle.rules.size
        self._history: list[tuple[Candidate, int]] = []  # what a cell held before each move, and its pay
        self._pay = [0] * len(self._givens)
        self._steps_left = self._max_steps or MOVES_FOR_A_CELL * self._empty
        return self._observed(), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Make the moves of an action. A wrong digit stays on the board until it is undone or replaced."""
        if not self._steps_left:
            raise gymnasium.error.ResetNeeded("call reset to begin an episode")
        action = action.item() if getattr(action, "size", 0) == 1 else action
        action = int(action) if isinstance(action, int | float) else reply_text(action)
        moves = self._moves_in(action)
        if moves is None and self._history:
            points, result = self._undo(), "undone"
        elif moves:
            points = sum(self._move(move, str(action)) for move in moves)
            result = "right" if all(self._solution[cell] == digit for cell, digit in moves) else "wrong"
        else:
            points, result = -1, "invalid"
        is_solved = self._solution.startswith(self._digits)
        self._steps_left = 0 if is_solved else self._steps_left - 1
        reward = float(is_solved) if self._rewards == "solved" else points / self._empty
        is_cut_off = not (is_solved or self._steps_left)
        return self._observed(), reward, is_solved, is_cut_off, self._info() | {"result": result}

    def render(self) -> Any:
        return grid_rows(self.puzzle, grid_text(self._digits)) if self.render_mode else None

    def action_masks(self) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Tell which numbered actions fill an empty cell, or undo a move. It gives nothing else away."""
        is_empty = np.frombuffer(self._digits, np.uint8) == 0
        return np.append(np.repeat(is_empty, self.puzzle.rules.size), bool(self._history))

    def _moves_in(self, action: str | int) -> list[Candidate] | None:
        """Return None for undo. A text has one digit for a cell at most, so a list of all gains nothing."""
        if isinstance(action, str):
            if _UNDO.search(action.rstrip()[-200:]):
                return None
            grid = final_answer(self.puzzle, action) or ""
            moves = [Candidate(*each) for each in enumerate(digits_in(grid)) if each[1]]
            if moves[1:] and self._rewards == "earned":  # in the order that they were told
                claims = claims_in(action, self.puzzle)
                order = {claim.cell: at for at, claim in enumerate(claims) if claim.placed}
                moves.sort(key=lambda move: order.get(move.cell, len(claims)))
        elif action == self.undo_action:
            return None
        else:
            cell, digit = divmod(action, self.puzzle.rules.size)
            moves = [Candidate(cell, digit + 1)] if 0 <= action < self.undo_action else []
        open_moves = (move for move in moves if not self._givens[move.cell])
        return [move for move in open_moves if self._digits[move.cell] != move.digit]

    def _move(self, move: Candidate, words: str) -> int:
        """A digit that leaves the board gives back its pay, and a fine is never given back."""
        (cell, digit), rules = move, self.puzzle.rules
        self._history.append((Candidate(cell, self._digits[cell]), lost := self._pay[cell]))
        is_right = self._solution[cell] == digit
        self._pay[cell] = int(is_right and (self._rewards != "earned" or self._is_earned(move, words)))
        self._digits[cell] = digit
        self.transcript += f"{rules.cell_name(cell)}={self.puzzle.spelled(grid_text([digit]))}\n"
        return self._pay[cell] - lost - (not is_right)

    def _undo(self) -> int:
        (cell, digit), pay = self._history.pop()
        points, self._pay[cell], self._digits[cell] = pay - self._pay[cell], pay, digit
        self.transcript += "undo\n"
        return points

    def _is_earned(self, move: Candidate, words: str) -> bool:
        marker = Marker(self.puzzle, self._solution)
        for cell, digit in enumerate(self._digits):
            if digit == self._solution[cell]:
                marker.position = marker.position.place(Candidate(cell, digit))
        claim = Claim(move.cell, frozenset([move.digit]), lead=words[-LONGEST_LEAD:].lower())
        return marker.mark(claim).verdict is not Verdict.LEAP

    def _observed(self) -> Any:
        rules = self.puzzle.rules
        if self._observation == "text":
            rows = grid_rows(self.puzzle, grid_text(self._digits))
            return f"{self._heading}\n{rows}\n\n{self._wording.say('prompt.move')}"
        board = np.zeros((rules.rows, rules.columns), np.uint8)
        board[tuple(zip(*map(rules.place_of, rules.grid_cells), strict=True))] = list(self._digits)
        return board

    def _info(self) -> dict[str, Any]:
        return {"puzzle": self._line, "action_mask": self.action_masks().astype(np.int8)}

    def _require_fit(self, puzzle: Puzzle) -> None:
        rules, first = puzzle.rules, self._rules
        if self._observation == "array" and (rules.shape, rules.size) != (first.shape, first.size):
            raise WorkbenchError("arrays need grids of one shape; use text observations for several")
        if "." not in puzzle.grid_givens:
            raise WorkbenchError("a full grid leaves no move to make")


def _generated(seed: int, conditions: dict[str, Any]) -> Puzzle:
    return next(generate(seed=seed, jobs=1, **conditions)).puzzle


def _refuse_conditions(names: Collection[str]) -> None:
    if names:
        raise WorkbenchError(f"{', '.join(names)} is for generated puzzles, and these come from a source")


def _puzzles_in(source: Source | Iterable[Source], options: Any) -> list[Puzzle]:
    others, reading = parted(options)
    _refuse_conditions(others)
    puzzles = []
    for entry in read(source, **reading):
        if entry.puzzle is None:
            raise WorkbenchError(failure_of(entry))
        puzzles.append(entry.puzzle)
    if not puzzles:
        raise WorkbenchError("the source holds no puzzle")
    return puzzles
