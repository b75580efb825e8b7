"""Setting text and grids on pages, one thing under another. Lengths are in points."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..diagram import Shape
from ..diagram.mark_styles import TYPE_SIZE
from ..diagram.marks import KEY_WIDTH
from ..drawing.fonts import Style
from ..drawing.wrapping import indent_of
from ..support.errors import WorkbenchError
from .clue_examples import ClueExample
from .design import Design
from .paper import INCH, MM
from .pdf import CENTRE, LEFT, RIGHT, Drawing, Page, Text, bar
from .printed_grids import DIGIT_SIZE, LEAST_LINE, LEAST_TYPE, PrintedGrid
from .typefaces import Fonts

MARGIN = INCH / 2  # at the top, the bottom and the outer edge
LEADING = 1.4
_OVERHANG = 0.03  # of a cell: the half of a wall that lies outside its grid


class Sizes(NamedTuple):
    """These are sizes of type."""

    title: float
    heading: float
    body: float
    caption: float
    small: float
    tiny: float


_NORMAL, _LARGE = Sizes(30, 20, 10.5, 10, 8.5, 7), Sizes(36, 26, 16, 16, 14, 12)


@dataclass(frozen=True)
class Card:
    """This is a grid with its captions."""

    number: int
    plate: PrintedGrid
    label: str  # over it, on the left
    aside: str  # and on the right
    roomy_cell: float = 0  # the smallest that is pleasant
    id: str = ""
    notes: Sequence[str] = ()


class _Line(NamedTuple):
    words: str
    size: float
    style: Style


class Galley:
    """The pages face each other, and each has its gutter at the inner edge."""

    def __init__(self, design: Design, fonts: Fonts, gutter: float) -> None:
        self._design, self._fonts, self._gutter = design, fonts, gutter
        self._for_press = design.is_bound  # then a grid that is too small is refused
        self.sizes = _LARGE if design.large_print else _NORMAL
        self._gap = 1.6 * self.sizes.caption  # between grids
        self.width = design.page.width - gutter - MARGIN
        self.top = MARGIN + 2.6 * self.sizes.small
        self._foot = design.page.height - MARGIN - self.sizes.small / 4
        self.bottom = self._foot - 2 * self.sizes.small
        self.pages: list[Page] = []
        self.y = self.top
        self.part = ""  # the running head of right-hand pages

    @property
    def number(self) -> int:
        return len(self.pages)

    @property
    def left(self) -> float:
        """Return the left edge of the text on the last page."""
        return self._left_of(self.number)

    def _left_of(self, number: int) -> float:
        return self._gutter if number % 2 else MARGIN

    def add(self, *items: Text | Drawing) -> None:
        self.pages[-1].items += items

    def turn(self, *, head: bool = True, folio: bool = True) -> None:
        self.pages.append(Page())
        self.y, size, left = self.top, self.sizes.small, self.left
        side = RIGHT if self.number % 2 else LEFT
        outer = left + side * self.width
        if head:
            words = self._cut((self.part if side else "") or self._design.heading, size, self.width)
            self.add(Text(complex(outer, MARGIN + size), words, size, align=side))
            self.add(bar(complex(left, MARGIN + 1.6 * size), self.width, LEAST_LINE))
        if folio:
            self.add(Text(complex(outer, self._foot), str(self.number), size, Style.BOLD, side))

    def start(self, part: str, *, on_the_right: bool = True, head: bool = False) -> None:
        """Start a part on a new page, after a blank one if need be."""
        if on_the_right and self.number % 2:
            self.pages.append(Page())
        self.part = part
        self.turn(head=head)
        self.pages[-1].bookmark = part

    def footnote(self, number: int, words: str) -> None:
        """Set a note at the inner edge of a page."""
        side, size = LEFT if number % 2 else RIGHT, self.sizes.small
        at = complex(self._left_of(number) + side * self.width, self._foot)
        note = Text(at, self._cut(words, size, self.width - 3 * size), size, align=side)
        self.pages[number - 1].items.append(note)

    def make_room(self, height: float) -> None:
        if self.y + height > self.bottom and self.y > self.top:
            self.turn()

    def write(
        self, text: str, size: float, style: Style = Style.REGULAR, align: float = LEFT, *, inset: float = 0
    ) -> None:
        """Each line of the text is a paragraph, and keeps its indentation. `inset` spares the right edge."""
        for indent, lines in self._paragraphs(text, size, style, self.width - inset, even=align == CENTRE):
            for line in lines:
                self.make_room(size * LEADING)
                at = complex(self.left + indent + align * (self.width - indent), self.y + size)
                self.add(Text(at, line, size, style, align))
                self.y += size * LEADING
            self.y += size / 2

    def height_of(self, text: str, size: float, style: Style = Style.REGULAR) -> float:
        paragraphs = self._paragraphs(text, size, style, self.width)
        return sum(size * (len(lines) * LEADING + 0.5) for _, lines in paragraphs)

    def key(self, entries: Iterable[tuple[str, Sequence[Shape]]]) -> None:
        """Set samples of marks, each before its words, in as many rows as they take."""
        size, x = self.sizes.small, self.width
        unit = size / TYPE_SIZE
        sample = unit * KEY_WIDTH
        for words, shapes in entries:
            width = sample + 0.2 * size + self._fonts.width_of(words, size)
            if x + width > self.width:
                self.make_room(1.7 * size)
                x, self.y = 0, self.y + 1.7 * size
            at = complex(self.left + x, self.y - 0.85 * size)
            self.add(
                Drawing(at + sample / 2, unit, shapes), Text(at + sample + (0.2 + 0.36j) * size, words, size)
            )
            x += width + 0.8 * size
        self.y += size / 2

    def illustrate(self, text: str, example: ClueExample) -> None:
        """Write a paragraph, with an example under it if the two fit on one page."""
        size = self.sizes.body
        cell = max(example.least_cell * self.sizes.tiny / LEAST_TYPE, 2.8 * size)
        width, height = cell * example.size.real, cell * example.size.imag
        together = self.height_of(text, size) + height
        if width + size > self.width or together > self.bottom - self.top:
            self.write(text, size)
            return
        self.make_room(together)
        self.write(text, size)
        self.add(example.drawn(complex(self.left + size, self.y), cell, self._design, self.sizes.tiny))
        self.y += height + size

    def figure(self, card: Card, below: float) -> None:
        """Set one grid in the text, with room for some height under it. Two share a page where they can."""
        whole, least = self.bottom - self.top, self._least(card)
        heights = self.bottom - self.y - below, whole / 2 - below, whole - below, whole
        sides = [self._fit(card, self.width, height)[0] for height in heights]
        rest, half = sides[:2]
        if rest + below / 3 >= least:  # then only the end of the text goes overleaf
            rest = max(rest, least)
        side = next((side for side in (half, rest, *sides[2:]) if side >= least), None)
        if side is None:
            raise self._misfit(card, 1, sides[-1])
        self.make_room(self._head + side + min(below * 2 / 3, whole / 3) - self.sizes.small)
        self.y = self._place(card, self.left, self.y, (self.width, whole), side) + self.sizes.small / 2

    def grids(self, cards: Sequence[Card], choices: Sequence[int]) -> dict[int, int]:
        """Fill new pages, each with the first number of grids that is roomy, or else with the last.

        The result gives the page of each card's number.
        """
        pages = {}
        while cards:
            for count in choices:
                on_page = cards[:count]
                side, across = max((self._side(on_page, n, count // n), n) for n in _divisors(count))
                width, height = self._slot(across, count // across)
                if all(self._is_roomy(card, side, width, height) for card in on_page):
                    break
            else:
                may_be_small = side > 0 and not self._for_press
                if not may_be_small and (misfit := next((c for c in on_page if side < self._least(c)), None)):
                    raise self._misfit(misfit, count, side)
            if self.y > self.top:
                self.turn()
            used = self._head + side + max(_height(self._fit(card, width, height)[1]) for card in on_page)
            for index, card in enumerate(on_page):
                row, column = divmod(index, across)
                y = self.top + row * (height + self._gap) + (height - used) / 2
                self._place(card, self.left + column * (width + self._gap), y, (width, height), side)
                pages[card.number] = self.number
            cards, self.y = cards[count:], self.bottom
        return pages

    @property
    def _head(self) -> float:
        return 1.7 * self.sizes.caption

    def _least(self, card: Card) -> float:
        """Return the smallest side that its grid may have."""
        cell = _LARGE.body / DIGIT_SIZE if self._design.large_print else 0
        return max(card.plate.least_side, cell * card.plate.span)

    def _is_roomy(self, card: Card, side: float, width: float, height: float) -> bool:
        is_large = side >= max(self._least(card), card.roomy_cell * card.plate.span)
        return is_large and all(line.size >= LEAST_TYPE for line in self._fit(card, width, height)[1])

    def _slot(self, across: int, down: int) -> tuple[float, float]:
        gap, height = self._gap, self.bottom - self.top
        return (self.width + gap) / across - gap, (height + gap) / down - gap

    def _side(self, cards: Sequence[Card], across: int, down: int) -> float:
        return min(self._fit(card, *self._slot(across, down))[0] for card in cards)

    def _fit(self, card: Card, width: float, height: float) -> tuple[float, list[_Line]]:
        """Return the largest grid that a slot holds, and the lines under it.

        On loose sheets those shrink until they take at most half of it.
        """
        sizes, is_crowded = self.sizes, self._caption_width(card) > width
        if self._fonts.width_of(card.label, sizes.caption, Style.BOLD) > width:
            return 0, []
        notes = [card.aside, *card.notes] if is_crowded else card.notes
        texts = [_Line(note, sizes.small, Style.REGULAR) for note in notes]
        texts.append(_Line(card.id, sizes.tiny, Style.MONOSPACED))
        lines = self._wrapped(texts, width)
        while not self._for_press and _height(lines) > height / 2:
            texts = [text._replace(size=0.95 * text.size) for text in texts]
            lines = self._wrapped(texts, width)
        side = min(
            width / (1 + 2 * _OVERHANG / card.plate.span) - LEAST_LINE,
            height - self._head - _height(lines) - 2,
        )
        return max(0, side), lines

    def _wrapped(self, texts: Iterable[_Line], width: float) -> list[_Line]:
        wrap = self._fonts.wrap
        return [text._replace(words=line) for text in texts if text.words for line in wrap(*text, width)]

    def _place(self, card: Card, left: float, y: float, slot: tuple[float, float], side: float) -> float:
        """Captions are as wide as the grid, or as wide as they must be. The result is the bottom."""
        size, width, (_, lines) = self.sizes.caption, slot[0], self._fit(card, *slot)
        caption = self._caption_width(card)
        over = max(side, min(caption, width))
        under = max([side, *(self._fonts.width_of(*line) for line in lines)])
        x = left + (width - over) / 2
        self.add(Text(complex(x, y + 1.1 * size), card.label, size, Style.BOLD))
        if card.aside and caption <= width:
            self.add(Text(complex(x + over, y + 1.1 * size), card.aside, size, align=RIGHT))
        corner = complex(left + (width - side) / 2, y + self._head)
        totals = LEAST_TYPE if card.plate.position else self.sizes.tiny  # candidates need the room
        self.add(card.plate.drawn(corner, side, self._design, for_press=self._for_press, totals=totals))
        y += self._head + side + 2
        for line in lines:
            y += line.size * LEADING
            self.add(Text(complex(left + (width - under) / 2, y - line.size / 4), *line))
        return y

    def _caption_width(self, card: Card) -> float:
        size, width_of = self.sizes.caption, self._fonts.width_of
        return width_of(card.label, size, Style.BOLD) + width_of(f"  {card.aside}".rstrip(), size)

    def _misfit(self, card: Card, count: int, side: float) -> WorkbenchError:
        need = "large print" if self._least(card) > card.plate.least_side else "type of 7 pt"
        place, remedy = (f"{count} to a page", "fewer to a page or ") if count > 1 else ("a page", "")
        return WorkbenchError(
            f"puzzle {card.number} does not fit {place} of {self._design.page.name}: its grid would be "
            f"{side / MM:.0f} mm wide, and {need} needs {self._least(card) / MM:.0f} mm; "
            f"use {remedy}larger paper"
        )

    def _paragraphs(
        self, text: str, size: float, style: Style, width: float, *, even: bool = False
    ) -> Iterator[tuple[float, list[str]]]:
        """`even` narrows the lines for as long as that takes no more, so that no word is left alone."""
        for paragraph in filter(str.strip, text.splitlines()):
            indent = indent_of(paragraph, size, width)
            lines = self._fonts.wrap(paragraph, size, style, room := width - indent)
            while even and lines[1:] and (room := room - size) > width / 2:
                narrower = self._fonts.wrap(paragraph, size, style, room)
                if len(narrower) > len(lines) or words_in(" ".join(narrower)) != words_in(paragraph):
                    break
                lines = narrower
            yield indent, lines

    def _cut(self, text: str, size: float, width: float) -> str:
        if self._fonts.width_of(text := " ".join(text.split()), size) <= width:
            return text
        return self._fonts.wrap(text, size, Style.REGULAR, width - size)[0] + "…"


def words_in(text: str) -> list[str]:
    """Split a text into the pieces that a line should not break in. Chinese has none."""
    return re.findall("[!-\u2fff]+", " ".join(text.split()))


def _height(lines: Iterable[_Line]) -> float:
    return LEADING * sum(line.size for line in lines)


def _divisors(count: int) -> list[int]:
    return [number for number in range(1, count + 1) if not count % number]
