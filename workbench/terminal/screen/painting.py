"""The board as styled characters."""

from rich.segment import Segment
from rich.style import Style

from strategies import PEERS, Candidate, Cell
from strategies.proofs.marks import Role
from strategies.rules import DIGITS

from ...diagram import diagram_of
from ...game.scene import Scene
from . import looks
from .scales import GUTTER, Scale

# By whether the horizontal and the vertical line are those of boxes.
_CROSSINGS = {(True, True): "╋", (True, False): "━", (False, True): "┃", (False, False): "┼"}
_TOP, _BOTTOM, _SIDES = "┏┳┳┓", "┗┻┻┛", "┣╋╋┫"


def paint(scene: Scene, scale: Scale, lettered: bool) -> list[list[Segment]]:
    return _Painter(scene, scale, lettered).paint()


class _Painter:
    def __init__(self, scene: Scene, scale: Scale, lettered: bool) -> None:
        self._scene, self._scale, self._state, self._marks = scene, scale, scene.state, scene.reply.marks
        self._diagram, self._lettered = diagram_of(scene.state.puzzle.rules), lettered
        self._canvas = [[Segment(" ", looks.CELL_LINE)] * scale.width for _ in range(scale.height)]
        wrong = (cell for cell, digit in scene.reply.wrong if scene.state.digits[cell] == digit)
        troubled = {*scene.state.clashes, *scene.state.dead_cells, *wrong}
        self._troubled = set() if scene.reply.solution else troubled

    def paint(self) -> list[list[Segment]]:
        self._lines()
        for cell in range(81):
            self._cell(cell)
        self._labels()
        if self._scene.cursor is not None:
            self._cursor(self._scene.cursor)
        return [list(Segment.simplify(line)) for line in self._canvas]

    def _write(self, x: int, y: int, text: str, style: Style) -> None:
        """The style is laid over the ground that is already there."""
        for column, character in enumerate(text, x):
            ground = (self._canvas[y][column].style or Style()).background_style
            self._canvas[y][column] = Segment(character, ground + style)

    def _lines(self) -> None:
        scale, bands, stacks = self._scale, self._diagram.bands, self._diagram.stacks
        rules = {scale.corner(9 * row)[1] - 1: row for row in (range(9) if scale.ruled else bands[:-1])}
        rules[scale.height - 1] = 9
        for y in range(scale.height):
            heavy = rules.get(y) in bands
            if y in rules:
                style = looks.BOX_LINE if heavy else looks.CELL_LINE
                self._write(GUTTER, y, ("━" if heavy else "─") * (scale.width - GUTTER), style)
            for column in range(10):
                between_boxes = column in stacks
                if heavy and between_boxes:
                    sign = {0: _TOP, 9: _BOTTOM}.get(rules[y], _SIDES)[stacks.index(column)]
                else:
                    sign = _CROSSINGS[heavy, between_boxes] if y in rules else "│┃"[between_boxes]
                style = looks.BOX_LINE if heavy or between_boxes else looks.CELL_LINE
                self._write(GUTTER + column * (scale.cell_width + 1), y, sign, style)

    def _labels(self) -> None:
        scale, cursor = self._scale, self._scene.cursor
        row, column = (None, None) if cursor is None else divmod(cursor, 9)
        for line in range(9):
            x, y = scale.corner(10 * line)
            across, down = (looks.CURSOR if line == own else looks.LABEL for own in (column, row))
            self._write(x + scale.cell_width // 2 - 1, 0, f" {line + 1} ", across)
            self._write(
                0, y + (scale.cell_height - 1) // 2, self._diagram.row_labels(self._lettered)[line], down
            )

    def _cursor(self, cell: Cell) -> None:
        left, top = self._scale.corner(cell)
        for y in range(top, top + self._scale.cell_height):
            self._write(left - 1, y, "▐", looks.CURSOR)
            self._write(left + self._scale.cell_width, y, "▌", looks.CURSOR)

    def _cell(self, cell: Cell) -> None:
        scale, solution = self._scale, self._scene.reply.solution
        left, top = scale.corner(cell)
        for y in range(top, top + scale.cell_height):
            self._write(left, y, " " * scale.cell_width, Style(bgcolor=self._ground(cell)))
        middle = left + scale.cell_width // 2, top + (scale.cell_height - 1) // 2
        if digit := (solution or self._state.digits)[cell]:
            self._digit(Candidate(cell, digit), left, top)
        elif cell in self._troubled and not self._state.struck_in(cell):
            self._write(middle[0] - 1, middle[1], "!∅!", looks.WRONG)
        elif self._is_ruled_out(cell):
            self._write(*middle, "×", looks.WRONG)
        else:
            self._candidates(cell, left, top)

    def _ground(self, cell: Cell) -> str:
        scene, marks, digits = self._scene, self._marks, self._state.digits
        chosen = scene.only_digit or (0 if scene.cursor is None else digits[scene.cursor])
        if cell in self._troubled:
            return looks.WRONG_GROUND
        if cell in marks.cells:
            return looks.CELL_GROUNDS.get(marks.cells[cell], looks.HOUSE_GROUND)
        if any(cell in house.cells for house in marks.houses):
            return looks.HOUSE_GROUND
        if any(cell in house.cells for house in marks.cover_houses):
            return looks.COVER_GROUND
        if cell == scene.cursor:
            return looks.CURSOR_GROUND
        if chosen and digits[cell] == chosen and not scene.reply.heading:
            return looks.SAME_DIGIT_GROUND
        return looks.OTHER_SQUARE if cell % 2 and not self._scale.ruled else looks.SQUARE

    def _digit(self, placed: Candidate, left: int, top: int) -> None:
        state, scale, (cell, digit) = self._state, self._scale, placed
        is_given, trial = state.is_given(cell), 0 if self._scene.reply.solution else state.trial_at(cell)
        style, middle = self._ink(placed), left + scale.cell_width // 2
        sign = "!" if cell in self._troubled else "*" if cell in self._marks.cells else ""
        label = f"T{trial}" if trial else ""
        if scale.cell_height == 3:
            for y, row in enumerate(looks.figure(digit, heavy=is_given), top):
                self._write(middle - 1, y, row, style)
            self._write(left + scale.cell_width - 1, top, sign, style)
            self._write(left, top, label, looks.TRIAL_LABEL)
            return
        brackets = sign * 2 or ("<>" if trial else "[]" if is_given else "()")
        self._write(middle - 1, top, f"{brackets[0]}{digit}{brackets[1]}", style)
        if scale.cell_height == 2:
            self._write(middle - 1, top + 1, label, looks.TRIAL_LABEL)

    def _ink(self, placed: Candidate) -> Style:
        state = self._state
        if placed.cell in self._troubled:
            return looks.WRONG
        if state.is_given(placed.cell):
            return looks.GIVEN
        if placed not in state.entries:
            return looks.REVEALED
        return looks.ON_TRIAL if state.trials and placed not in state.trials[0].entries else looks.ENTRY

    def _is_ruled_out(self, cell: Cell) -> bool:
        """Without candidates, a hidden single is shown by the cells that placed digits shut it out of."""
        scene, marks = self._scene, self._marks
        if scene.candidates_shown or scene.reply.needs_candidates or cell in marks.cells:
            return False
        witnesses = {witness for witness, role in marks.cells.items() if role is Role.EXTRA}
        return any(cell in house.cells for house in marks.houses) and bool(witnesses & PEERS[cell])

    def _candidates(self, cell: Cell, left: int, top: int) -> None:
        scene, scale = self._scene, self._scale
        shown = [c for c in (Candidate(cell, digit) for digit in DIGITS) if scene.shows(c)]
        if scale.cell_height == 1:
            shown = [c for c in shown if scene.mark(c) or c.digit == scene.only_digit][: scale.cell_width]
            if not shown:
                self._write(left + 1, top, "·", looks.BLANK)
        for number, candidate in enumerate(shown):
            x, y = scale.slot(candidate.digit) or (number, 0)
            mark = scene.mark(candidate)
            style, sign = looks.MARKS[mark] if mark else self._unmarked_look(candidate)
            self._write(left + x, top + y, str(candidate.digit), style)
            if scale.cell_height == 3:
                self._write(left + x - 1, top + y, sign, Style(color=style.color))

    def _unmarked_look(self, candidate: Candidate) -> tuple[Style, str]:
        if candidate not in self._state.position:
            return looks.STRUCK, " "
        return looks.SINGLED_OUT if candidate.digit == self._scene.only_digit else looks.CANDIDATE, " "
