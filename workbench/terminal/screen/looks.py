"""Colours and shapes. Whatever a colour says, a shape or a sign says too."""

import functools

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from strategies.proofs.marks import Role

# The greys are those of the 256-colour palette, so that they stay apart on terminals that have no more.
PAPER, SQUARE, OTHER_SQUARE = "#121212", "#1c1c1c", "#303030"
WHITE, BLUE, GREEN, RED, AMBER, VIOLET = "#eeeeee", "#5fd7ff", "#87d787", "#ff6b6b", "#ffd75f", "#d7afff"

THEME = Theme(
    "workbench",
    primary=BLUE,
    accent=AMBER,
    success=GREEN,
    error=RED,
    foreground="#d0d0d0",
    background=PAPER,
    surface=SQUARE,
    panel="#262626",
)

BOX_LINE = Style(color="#6c7a94", bgcolor=SQUARE)
CELL_LINE = Style(color="#3a3a3a", bgcolor=SQUARE)
FAINT_LINE = Style(color="#444c5c", bgcolor=SQUARE)
CAGE_LINE = Style(color="#a8a8a8", bgcolor=SQUARE)
CAGE_WALL = Style(color="#afc3e7", bgcolor=SQUARE)
TOTAL = Style(color=GREEN, bold=True)
LABEL = Style(color="#6c7a94", bgcolor=SQUARE)
CURSOR = Style(color=AMBER, bold=True)

GIVEN = Style(color=WHITE, bold=True)
ENTRY = Style(color=BLUE)
ON_TRIAL = Style(color=VIOLET)
REVEALED = Style(color=GREEN)
WRONG = Style(color=RED, bold=True)
TRIAL_LABEL = Style(color=VIOLET, reverse=True)
BLANK = Style(color="#626262")
CANDIDATE = Style(color="#949494")
STRUCK = Style(color="#585858", strike=True)
SINGLED_OUT = Style(color=AMBER, bold=True)

CURSOR_GROUND, SAME_DIGIT_GROUND, WRONG_GROUND = "#4a4426", "#2c3d55", "#5f1f24"
HOUSE_GROUND, COVER_GROUND = "#1f2f4d", "#20402f"
CELL_GROUNDS = {Role.PATTERN: "#2f4a73", Role.EXTRA: "#553d70", Role.SUBSET: "#5a4a20"}


@functools.cache
def ground_for(tint: str) -> str:
    """Turn a clue's colour on paper into a ground in the dark."""
    hue, saturation, _ = Color.parse(tint).hsl
    return Color.from_hsl(hue, saturation * 0.45, 0.24).hex


@functools.cache
def ink_for(colour: str) -> Style:
    hue, saturation, _ = Color.parse(colour).hsl
    return Style(color=Color.from_hsl(hue, saturation, 0.8).hex, bold=True)


def _chip(colour: str, attribute: str = "none") -> Style:
    """The style is reversed, so that it stands out on a terminal without colour."""
    return Style(color=colour, bgcolor=PAPER, reverse=True) + Style.parse(attribute)


# A marked candidate's style, and the sign before it where there is room for one.
MARKS: dict[str, tuple[Style, str]] = {
    "placed": (_chip(GREEN, "bold"), "="),
    "eliminated": (_chip(RED, "strike"), "×"),
    "wrong": (_chip(RED, "strike"), "!"),
    Role.PATTERN: (_chip(BLUE), " "),
    Role.EXTRA: (_chip(VIOLET), "*"),
    Role.SUBSET: (_chip(AMBER), "*"),
    Role.ON: (_chip(BLUE), "+"),
    Role.OFF: (_chip(AMBER, "underline"), "-"),
    Role.BOTH: (_chip(VIOLET, "underline"), "±"),
}

_FIGURES = """
╶┐ |╭─╮|╭─╮|╷ ╷|┌─╴|╭─╮|╶─┐|╭─╮|╭─╮
 │ |╭─╯| ─┤|╰─┤|╰─╮|├─╮|  │|├─┤|╰─┤
╶┴╴|╰─╴|╰─╯|  ╵|╰─╯|╰─╯|  ╵|╰─╯|╰─╯
"""
_HEAVY = str.maketrans("─│╭╮╰╯┌┐├┤┴╴╵╶╷", "━┃┏┓┗┛┏┓┣┫┻╸╹╺╻")


def figure(digit: int, heavy: bool) -> list[str]:
    """Draw a digit three characters high and wide."""
    rows = (row.split("|")[digit - 1] for row in _FIGURES.strip("\n").split("\n"))
    return [row.translate(_HEAVY) if heavy else row for row in rows]
