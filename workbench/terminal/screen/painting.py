"""The board as styled characters."""

from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from strategies import Candidate, Cell
from strategies.proofs.marks import Role

from ...game.scene import Scene
from . import looks
from .overlay import Spot, overlay_of
from .scales import OUTSIDE_WIDTH, BoardScale

# By their arms: 1 for left, 2 for right, 4 for up and 8 for down.
_HEAVY_JOINTS, _LIGHT_JOINTS = " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋", " ╴╶─╵┘└┴╷┐┌┬│┤├┼"


class _Border(NamedTuple):
    level: str
    upright: str
    style: Style


_WALL, _WALL_IN_A_CAGE = _Border("━", "┃", looks.BOX_LINE), _Border("╍", "╏", looks.FAINT_LINE)
_CAGE, _PLAIN = _Border("─", "│", looks.CAGE_LINE), _Border("─", "│", looks.CELL_LINE)
_UNCAGED = _Border("┈", "┊", looks.CELL_LINE)
_CAGE_ON_A_WALL, _OPEN = _Border("━", "┃", looks.CAGE_WALL), _Border(" ", " ", looks.CELL_LINE)


def paint(scene: Scene, scale: BoardScale, lettered: bool) -> list[list[Segment]]:
    return _Painter(scene, scale, lettered).paint()


class _Painter:
    def __init__(self, scene: Scene, scale: BoardScale, lettered: bool) -> None:
        self._scene, self._scale, self._state, self._marks = scene, scale, scene.state, scene.reply.marks
        self._diagram, self._lettered = scale.diagram, lettered
        self._overlay, self._rules = overlay_of(scale.diagram), scale.diagram.rules
        self._canvas = [[Segment(" ", looks.CELL_LINE)] * scale.width for _ in range(scale.height)]
        wrong = (cell for cell, digit in scene.reply.wrong if scene.state.digits[cell] == digit)
        troubled = {*scene.state.troubled_cells, *wrong}
        self._troubled = set() if scene.reply.solution else troubled

    def paint(self) -> list[list[Segment]]:
        self._lines()
        for cell in self._diagram.cells:
            self._cell(cell)
        self._labels()
        if self._scene.cursor is not None:
            self._cursor(self._scene.cursor)
        self._clues()
        return [list(Segment.simplify(line)) for line in self._canvas]

    def _write(self, x: int, y: int, text: str, style: Style) -> None:
        """The style is laid over the ground that is already there."""
        for column, character in enumerate(text[: self._scale.width - x], x):
            ground = (self._canvas[y][column].style or Style()).background_style
            self._canvas[y][column] = Segment(character, ground + style)

    def _lines(self) -> None:
        scale = self._scale
        for cell in self._diagram.cells:
            (row, column), (left, top) = self._rules.place_of(cell), scale.corner(cell)
            for line in (column, column + 1):
                border = self._border(2 * line, 2 * row + 1)
                for y in range(top, top + scale.cell_height):
                    self._write(scale.verticals[line], y, border.upright, border.style)
            for line in scale.horizontals.keys() & {row, row + 1}:
                border = self._border(2 * column + 1, 2 * line)
                self._write(left, scale.horizontals[line], border.level * scale.cell_width, border.style)
        for row, y in scale.horizontals.items():
            for column, x in enumerate(scale.verticals):
                self._write(x, y, *self._joint(2 * column, 2 * row))

    def _border(self, x: int, y: int) -> _Border:
        """The place is the middle of a cell's side, counted in half cells."""
        side, across = complex(x, y) / 2, 0.5j if x % 2 else 0.5
        is_wall = side in self._diagram.walled_sides
        cells = [
            cell for cell in map(self._diagram.cell_under, (side - across, side + across)) if cell is not None
        ]
        if len(cells) < 2:
            return _WALL if is_wall else _OPEN
        one, other = map(self._overlay.cages.get, cells)
        if one != other:
            return _CAGE_ON_A_WALL if is_wall else _CAGE
        if one is not None:
            return _WALL_IN_A_CAGE if is_wall else _OPEN
        return _WALL if is_wall else _UNCAGED if self._overlay.cages else _PLAIN

    def _joint(self, x: int, y: int) -> tuple[str, Style]:
        arms = [self._border(x + right, y + down) for right, down in ((-1, 0), (1, 0), (0, -1), (0, 1))]
        style = next((each for each in (_CAGE_ON_A_WALL, _WALL, _CAGE) if each in arms), _PLAIN).style
        heavy = sum(1 << k for k, arm in enumerate(arms) if arm in (_WALL, _CAGE_ON_A_WALL, _WALL_IN_A_CAGE))
        light = sum(1 << k for k, arm in enumerate(arms) if arm != _OPEN)
        return _HEAVY_JOINTS[heavy] if heavy else _LIGHT_JOINTS[light], style

    def _labels(self) -> None:
        """Above the narrowest cells, numbers count on from 0 after 9."""
        scale, cursor = self._scale, self._scene.cursor
        row, column = (None, None) if cursor is None else self._rules.place_of(cursor)
        for line, x in enumerate(scale.verticals[: self._rules.columns]):
            style = looks.CURSOR if line == column else looks.LABEL
            self._centred(x + 1 + scale.cell_width // 2, 0, f"{line + 1:>2} ", style)
        for line, label in enumerate(self._diagram.row_labels(self._lettered)):
            y, style = scale.top_of(line), looks.CURSOR if line == row else looks.LABEL
            self._write(0, y + (scale.cell_height - 1) // 2, label.rjust(len(str(self._rules.rows))), style)

    def _clues(self) -> None:
        """A total stands on the line above its cell's left corner."""
        signs = self._overlay.signs if self._scale.ruled else {}
        for spot, (text, colour) in signs.items():
            x, y = self._place(spot)
            self._write(max(x - (len(text) - 1) // 2, 0), y, text, looks.ink_for(colour))
        for cell, total in self._overlay.totals.items():
            left, top = self._scale.corner(cell)
            self._write(left, top - 1, total, looks.TOTAL)

    def _place(self, spot: Spot) -> tuple[int, int]:
        """Find a spot on the screen. Within a cell it is the bottom right corner, which has no candidate."""
        scale, (x, y), end = self._scale, spot, 2 * self._diagram.rows
        near_x, near_y = min(max(x, 0), 2 * self._diagram.columns), min(max(y, 0), end)
        left, top = scale.verticals[near_x // 2], scale.horizontals[near_y // 2]
        if x % 2 and y % 2 and spot == (near_x, near_y):
            return left + scale.cell_width, top + scale.cell_height
        left += near_x % 2 * (scale.cell_width + 1) // 2 + (x - near_x) * OUTSIDE_WIDTH // 2
        return left, top + near_y % 2 * (scale.cell_height + 1) // 2 + (y - near_y + (y > end)) // 2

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
            self._centred(*middle, "!∅!", looks.WRONG)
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
        if tint := self._overlay.tints.get(cell):
            return looks.ground_for(tint)
        is_other = sum(self._rules.place_of(cell)) % 2 and not self._scale.ruled and not self._overlay.tints
        return looks.OTHER_SQUARE if is_other else looks.SQUARE

    def _digit(self, placed: Candidate, left: int, top: int) -> None:
        state, scale, (cell, digit) = self._state, self._scale, placed
        is_given, trial = state.is_given(cell), 0 if self._scene.reply.solution else state.trial_at(cell)
        style, middle = self._ink(placed), left + scale.cell_width // 2
        sign = "!" if cell in self._troubled else "*" if cell in self._marks.cells else ""
        label = f"T{trial}" if trial else ""
        if scale.cell_height == 3 and self._rules.faces[0] == 1 and self._rules.size <= 9:
            for y, row in enumerate(looks.figure(digit, heavy=is_given), top):
                self._write(middle - 1, y, row, style)
            self._write(left + scale.cell_width - 1, top, sign, style)
            self._write(left, top, label, looks.TRIAL_LABEL)
            return
        brackets = sign * 2 or ("<>" if trial else "[]" if is_given else "()")
        top += (scale.cell_height - 1) // 2
        self._centred(middle, top, f"{brackets[0]}{self._rules.symbols[digit - 1]}{brackets[1]}", style)
        if scale.cell_height > 1:
            self._write(middle - 1, top + 1, label, looks.TRIAL_LABEL)

    def _centred(self, x: int, y: int, three: str, style: Style) -> None:
        """The narrowest cells have room for the middle character alone."""
        if self._scale.cell_width == 1:
            self._write(x, y, three[1], style)
        else:
            self._write(x - 1, y, three, style)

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
        peers = self._state.rules.peers[cell]
        return any(cell in house.cells for house in marks.houses) and bool(witnesses & peers)

    def _candidates(self, cell: Cell, left: int, top: int) -> None:
        scene, scale = self._scene, self._scale
        shown = [c for c in (Candidate(cell, digit) for digit in self._state.rules.digits) if scene.shows(c)]
        if scale.cell_height == 1 and not (scale.ruled and 0 < len(shown) < scale.cell_width):
            shown = [c for c in shown if scene.mark(c) or c.digit == scene.only_digit]
            if len(shown) > scale.cell_width:
                del shown[scale.cell_width - 1 :]
                self._write(left + len(shown), top, "…", looks.CANDIDATE)
            elif not shown:
                self._write(left + scale.cell_width // 2, top, "·", looks.BLANK)
        for number, candidate in enumerate(shown):
            x, y = scale.slot(candidate.digit) or (number, 0)
            mark = scene.mark(candidate)
            style, sign = looks.MARKS[mark] if mark else self._unmarked_look(candidate)
            self._write(left + x, top + y, self._rules.symbols[candidate.digit - 1], style)
            if scale.is_roomy:
                self._write(left + x - 1, top + y, sign, Style(color=style.color))

    def _unmarked_look(self, candidate: Candidate) -> tuple[Style, str]:
        if candidate not in self._state.position:
            return looks.STRUCK, " "
        return looks.SINGLED_OUT if candidate.digit == self._scene.only_digit else looks.CANDIDATE, " "
