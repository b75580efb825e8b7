"""A bound book for a print shop: its front matter, its sections, and the answers at the back."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from strategies import STANDARD, Step
from strategies.catalogue import TECHNIQUES

from ..diagram.mark_styles import IN_PRINT
from ..diagram.marks import key_to
from ..drawing.fonts import Style
from ..drawing.legend import words_for_mark
from ..drawing.puzzle_picture import heading_for, rules_for
from ..explaining import Explanation
from ..explaining.lessons import example_of, idea_of
from ..language.rule_words import rules_in_words
from .clue_examples import examples_for
from .design import Design
from .galley import LEADING, Card, Galley, words_in
from .paper import INCH
from .pdf import CENTRE, RIGHT, Page, Text, bar
from .printed_grids import DIGIT_SIZE, LEAST_LINE, PrintedGrid
from .problems import Problem
from .sections import Chapter
from .typefaces import Fonts

# A thicker book opens less flat. The inner margin, in inches, for up to so many pages:
GUTTERS = {150: 0.625, 300: 0.75, 500: 0.875, 700: 1.0, math.inf: 1.125}

_PUZZLES_A_PAGE, _SOLUTIONS_A_PAGE = (4, 2, 1), (12, 9, 6, 4, 2, 1)
_ROOMY_CELL, _LARGE_CELL = 21, 44  # points, for pencilmarks; and for children and large print
_SOLUTION_DIGIT = 9
_LARGEST_FOR_A_CHILD = 6
_CHINESE_LINE_END = re.compile(r"(?<=[\u3000-\uffff])\s*\n\s*")  # which stands for no space


def bound_volume(chapters: Sequence[Chapter], design: Design, fonts: Fonts) -> list[Page]:
    """A wider gutter may take more pages, and those a wider one still."""
    volume, pages = _Volume(chapters, design, fonts), list[Page]()
    for most, inches in GUTTERS.items():
        if len(pages) <= most:
            pages = volume.pages(INCH * inches)
            if len(pages) <= most:
                break
    return pages


class _Volume:
    def __init__(self, chapters: Sequence[Chapter], design: Design, fonts: Fonts) -> None:
        self._chapters, self._design, self._fonts = chapters, design, fonts
        self._say, self._wording = design.say, design.wording
        self._problems = dict(enumerate((each for chapter in chapters for each in chapter.problems), 1))
        self._titles = [self._title_of(chapter, number) for number, chapter in enumerate(chapters, 1)]
        self._standard = rules_in_words(STANDARD, self._wording)
        self._rules = {number: self._rules_of(each) for number, each in self._problems.items()}
        self._examples = examples_for((each.puzzle for each in self._problems.values()), self._wording)
        numbers = iter(self._problems)
        self._numbers = [list(itertools.islice(numbers, len(chapter.problems))) for chapter in chapters]

    def pages(self, gutter: float) -> list[Page]:
        self._galley = Galley(self._design, self._fonts, gutter)
        self._sizes = self._galley.sizes
        self._starts: list[int] = []  # the page of each part that the contents list
        self._asked_on: dict[int, int] = {}  # each puzzle's page
        self._answered_on: dict[int, int] = {}
        design, galley, say = self._design, self._galley, self._say
        exercises = {number: each for number, each in self._problems.items() if each.step}
        parts = [say("introduction")] if design.introduction.strip() else []
        parts += [say("rules"), *self._titles]
        if design.solutions:
            parts += [say("steps"), say("solutions")] if exercises else [say("solutions")]
        self._title_pages()
        entries = list(self._contents(parts)) if len(self._chapters) > 1 else []
        self._preliminaries()
        for chapter, title, numbers in zip(self._chapters, self._titles, self._numbers, strict=True):
            self._chapter(chapter, title, numbers)
        if design.solutions:
            if exercises:
                self._steps(exercises)
            self._solutions()
            self._refer_to_answers()
        for (page, entry), start in zip(entries, self._starts, strict=False):
            page.items.append(entry._replace(words=str(start)))
        return [*galley.pages, Page()] if galley.number % 2 else galley.pages

    def _title_of(self, chapter: Chapter, number: int) -> str:
        """A book's only section needs no title."""
        title, lesson = " ".join(chapter.section.title.split()), chapter.section.design.lesson
        if title or lesson:
            return title or self._wording.technique(lesson or "")
        return self._say("section", number=number) if len(self._chapters) > 1 else ""

    def _title_pages(self) -> None:
        design, galley, sizes = self._design, self._galley, self._sizes
        galley.turn(head=False, folio=False)
        size, height = sizes.title, galley.bottom - galley.top
        widths = (self._fonts.width_of(word, 1, Style.BOLD) for word in words_in(design.heading))
        widest = max(widths, default=1)
        while size > sizes.body and (
            size * widest > galley.width or galley.height_of(design.heading, size, Style.BOLD) > height / 3
        ):
            size -= 1
        galley.y += height / 5
        galley.write(design.heading, size, Style.BOLD, CENTRE)
        self._flourish()
        subtitle = design.subtitle or self._say("puzzle_count", count=len(self._problems))
        galley.write(subtitle, 1.3 * sizes.body, align=CENTRE)
        galley.y = max(galley.y, galley.top + height * 3 / 4)
        galley.write(design.author, 1.3 * sizes.body, Style.BOLD, CENTRE)
        if design.copyright.strip():
            galley.turn(head=False, folio=False)
            galley.y = max(galley.top, galley.bottom - galley.height_of(design.copyright, sizes.small))
            galley.write(design.copyright, sizes.small)

    def _flourish(self) -> None:
        galley = self._galley
        start = complex(galley.left + galley.width * 3 / 8, galley.y)
        galley.add(bar(start, galley.width / 4, 2 * LEAST_LINE))
        galley.y += 1.5 * self._sizes.body

    def _contents(self, parts: Iterable[str]) -> Iterator[tuple[Page, Text]]:
        """Yield where each part's number is to stand."""
        galley, size = self._galley, 1.1 * self._sizes.body
        galley.start(self._say("contents"))
        self._heading(galley.part)
        for part in parts:
            galley.write(part, size, inset=3 * size)
            at = complex(galley.left + galley.width, galley.y - size * (LEADING - 0.5))
            yield galley.pages[-1], Text(at, "", size, align=RIGHT)

    def _open(self, part: str, **manner: bool) -> None:
        self._galley.start(part, **manner)
        self._starts.append(self._galley.number)

    def _heading(self, words: str) -> None:
        self._galley.write(words, self._sizes.heading, Style.BOLD)

    def _subheading(self, words: str) -> None:
        self._galley.y += self._sizes.body / 2
        self._galley.make_room(5 * self._sizes.body)
        self._galley.write(words, self._sizes.body, Style.BOLD)

    def _prose(self, text: str, align: float = 0) -> None:
        """An empty line ends a paragraph."""
        paragraphs = (_CHINESE_LINE_END.sub("", each).split() for each in re.split(r"\n\s*\n", text))
        self._galley.write("\n".join(map(" ".join, paragraphs)), self._sizes.body, align=align)

    def _preliminaries(self) -> None:
        """Write the introduction and the rules. Sections with the same rules share a heading."""
        if self._design.introduction.strip():
            self._open(self._say("introduction"))
            self._heading(self._say("introduction"))
            self._prose(self._design.introduction)
        self._open(self._say("rules"), on_the_right=self._galley.number == 1)
        self._heading(self._say("rules"))
        self._prose(self._say("rules_intro"))
        examples = dict(self._examples)  # each is shown once
        titles = defaultdict[tuple[str, ...], list[str]](list)
        for numbers, title in zip(self._numbers, self._titles, strict=True):
            titles[self._all_rules(numbers)].append(title)
        for rules, alike in titles.items():
            if len(titles) > 1:
                self._subheading(self._wording.listing(alike))
            for sentence in rules:
                if example := examples.pop(sentence, None):
                    self._galley.illustrate(sentence, example)
                else:
                    self._galley.write(sentence, self._sizes.body)

    def _rules_of(self, problem: Problem) -> list[str]:
        """Word a puzzle's rules, in characters that can be printed."""
        return list(map(self._fonts.legible, rules_for(problem.puzzle, self._wording))) or self._standard

    def _all_rules(self, numbers: Sequence[int]) -> tuple[str, ...]:
        """List the rules of some puzzles. Those that all of them have come first."""
        each = [self._rules[number] for number in numbers]
        shared = _common_to(each)
        others = dict.fromkeys(sentence for rules in each for sentence in rules if sentence not in shared)
        return (*shared, self._say("rules_vary"), *others) if others else tuple(shared)

    def _chapter(self, chapter: Chapter, title: str, numbers: Sequence[int]) -> None:
        galley, section, shared = self._galley, chapter.section, _common_to([self._rules[n] for n in numbers])
        told = [] if shared == self._standard else shared
        if section.design.lesson:
            self._lesson(title, section.text, section.design.lesson, told)
        elif title or section.text:
            span = self._say("puzzle_range", first=numbers[0], last=numbers[-1]) if numbers[1:] else ""
            self._divider(title or self._say("puzzles"), span, section.text, self._wording.sentences(told))
        else:
            self._open(self._say("puzzles"), head=True)
        cards = [self._question(number, shared) for number in numbers]
        per_page = section.design.per_page
        self._asked_on |= galley.grids(cards, [per_page] if per_page else _PUZZLES_A_PAGE)

    def _divider(self, title: str, *texts: str) -> None:
        self._open(title)
        self._galley.y += (self._galley.bottom - self._galley.top) / 5
        self._galley.write(title, 1.2 * self._sizes.heading, Style.BOLD, CENTRE)
        self._flourish()
        for text in texts:
            self._prose(text, CENTRE)

    def _question(self, number: int, shared: Sequence[str]) -> Card:
        """Under a puzzle stand the rules that the rest of its section does not share."""
        design, problem = self._design, self._problems[number]
        puzzle, wording, step = problem.puzzle, self._wording, problem.step
        aside = wording.technique(step.technique) if step else design.difficulty(problem.level, problem.grade)
        own = wording.sentences(each for each in self._rules[number] if each not in shared)
        notes = self._fonts.legible(heading_for(puzzle, wording)), own, str(problem.date or "")
        is_large = design.large_print or max(puzzle.rules.extent) <= _LARGEST_FOR_A_CHILD
        cell, game_id = _LARGE_CELL if is_large else _ROOMY_CELL, design.id_of(problem.id)
        return Card(number, problem.question, self._say("puzzle", number=number), aside, cell, game_id, notes)

    def _lesson(self, title: str, text: str, technique_id: str, rules: Sequence[str]) -> None:
        self._open(title)
        self._heading(title)
        technique = TECHNIQUES[technique_id]
        for paragraph in (text, idea_of(technique, self._wording), self._say("cell_names")):
            self._prose(paragraph)
        task = self._wording.sentences([self._say("lesson_task"), *rules])
        if step := example_of(technique):
            card = Card(len(self._asked_on) + 1, PrintedGrid.of_step(step), self._say("example"), "")
            self._explain(card, step, task)
        else:
            self._prose(task)

    def _explain(self, card: Card, step: Step, *afterword: str) -> int:
        """Set a step's grid, key and text, and return the page of the grid."""
        galley, size = self._galley, self._sizes.caption
        text = "\n".join([Explanation(step, self._wording).text, *afterword])
        galley.figure(card, galley.height_of(text, size) + 4 * self._sizes.small)
        page = galley.number
        assert card.plate.marks
        samples = key_to(card.plate.marks, IN_PRINT)
        galley.key(
            (words_for_mark(each.name, step.technique, self._wording), each.shapes) for each in samples
        )
        galley.write(text, size)
        return page

    def _answer(self, number: int, plate: PrintedGrid) -> Card:
        page = self._say("page", number=self._asked_on[number])
        return Card(number, plate, self._say("puzzle", number=number), page, _SOLUTION_DIGIT / DIGIT_SIZE)

    def _steps(self, exercises: dict[int, Problem]) -> None:
        self._open(self._say("steps"))
        self._heading(self._say("steps"))
        for number, problem in exercises.items():
            assert problem.step
            card = self._answer(number, PrintedGrid.of_step(problem.step, problem.puzzle))
            self._answered_on[number] = self._explain(card, problem.step)

    def _solutions(self) -> None:
        self._divider(self._say("solutions"))
        cards = [self._answer(number, problem.solved) for number, problem in self._problems.items()]
        self._answered_on = self._galley.grids(cards, _SOLUTIONS_A_PAGE) | self._answered_on

    def _refer_to_answers(self) -> None:
        for page, numbers in itertools.groupby(self._asked_on, self._asked_on.__getitem__):
            pages = [self._answered_on[number] for number in numbers]
            first, last = min(pages), max(pages)
            where = self._say("page" if first == last else "pages", number=first, first=first, last=last)
            self._galley.footnote(page, self._say("answers_on", where=where))


def _common_to(rules: Sequence[Sequence[str]]) -> list[str]:
    return [sentence for sentence in rules[0] if all(sentence in others for others in rules)]
