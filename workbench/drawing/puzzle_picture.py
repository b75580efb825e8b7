"""A puzzle as it is set: its title, its grid with the clues, and its rules in words."""

from dataclasses import replace
from pathlib import Path

from strategies.rules import SYMBOLS

from ..diagram import Label, diagram_of
from ..diagram.board import BoardStyle, paint
from ..diagram.shapes import INK
from ..formats import PuzzleLike, as_puzzle
from ..language import Wording
from ..puzzles.puzzle import Puzzle
from ..support.files import write_output
from .svg import MUTED, Figure, document, draw_shapes, paragraphs, stacked

CELL = 64
NARROWEST_TEXT = 440

_STYLE = BoardStyle(line=("#8d949c", 0.016), wall=(INK, 0.05), digit_size=0.58)


def puzzle_svg(puzzle: PuzzleLike, wording: Wording | None = None, *, shade_givens: bool = False) -> str:
    """Return a puzzle of any rules as the text of an SVG picture.

    Candidates show only where it restricts them. With `Wording(in_black=True)` it is in black ink.
    """
    puzzle, wording = as_puzzle(puzzle), wording or Wording()
    grid, title = _grid(puzzle, wording.in_black, shade_givens), heading_for(puzzle, wording)
    width, size = max(grid.width, NARROWEST_TEXT), max(15, grid.width / 56)
    parts = [paragraphs(title, width, size=size * 1.3, bold=True), grid]
    parts += [stacked((paragraphs(rule, width, size=size) for rule in rules_for(puzzle, wording)), gap=5)]
    return document(stacked(parts, gap=12), title or puzzle.givens, margin=16, language=wording.lang)


def write_picture(puzzle: Puzzle, wording: Wording, output: Path, *, shade_givens: bool = False) -> None:
    """Write a puzzle as PNG if that is the output's suffix, and else as SVG."""
    from .png import to_png

    svg = puzzle_svg(puzzle, wording, shade_givens=shade_givens)
    write_output(output, to_png(svg) if output.suffix.lower() == ".png" else svg)


def heading_for(puzzle: Puzzle, wording: Wording) -> str:
    title, author = (" ".join(text.split())[:120] for text in (puzzle.about.title, puzzle.about.author))
    return signed(title, author, wording).strip()


def signed(title: str, author: str, wording: Wording) -> str:
    """Follow a title with its author, if it has one."""
    return wording.say("rules.heading", title=title, author=author) if author else title


def rules_for(puzzle: Puzzle, wording: Wording) -> list[str]:
    """Word a puzzle's rules, but for the plain 9x9's. The setter's words follow where ours may miss some."""
    from ..language.rule_words import rules_and_notes

    about = puzzle.about
    prose = about.prose if about.unread else ""
    sentences = rules_and_notes(puzzle.rules, wording, about.alphabet, about.unread, prose)
    return sentences[1:] if puzzle.is_standard else sentences


def _grid(puzzle: Puzzle, in_black: bool, shade_givens: bool) -> Figure:
    diagram, symbols = diagram_of(puzzle.rules, in_black=in_black), puzzle.spelled(SYMBOLS)
    style = replace(_STYLE, shades_givens=shade_givens)
    board = paint(diagram, style, puzzle.spelled(puzzle.givens), candidates=puzzle.shown_candidates)
    size = 0.24 * diagram.candidate_scale
    candidates = (Label(at, symbols[each.digit - 1], size, MUTED) for each, at in board.spots.items())
    margin = CELL * diagram.margin + 2
    width, height = (CELL * count + 2 * margin for count in (diagram.columns, diagram.rows))
    return Figure(width, height, draw_shapes([*board.shapes, *candidates], margin * (1 + 1j), CELL))
