"""Filling the sections of a book with problems, from sources or from the generator."""

import contextlib
import datetime
import itertools
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from strategies import LADDERS, Ladder, Level

from ..formats import Entry, Sources
from ..formats.ladders import ladder_with
from ..generating.production import Production, generate
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.progress import Progress, log, note
from ..tasks.rating.grades import grades_named
from ..tasks.rating.request import levels_named
from .design import Design, check_size
from .problems import Problem, problems_in

TRIES = 20  # for each puzzle of an order, to find one that is no repeat: small grids have few


@dataclass(frozen=True)
class Section:
    """This says what a section is to hold. Without sources, `conditions` are an order to the generator."""

    design: Design  # the book's, with the section's own `per_page`, `sort` and `lesson`
    title: str = ""
    text: str = ""
    sources: Sources | None = None
    conditions: Mapping[str, Any] = field(default_factory=dict)  # the arguments of `generate`
    ladder: Ladder = LADDERS["classic"]
    count: int | None = None
    dates: Sequence[datetime.date] = ()  # one for each puzzle, in a column
    name: str = ""  # for messages


class Chapter(NamedTuple):
    section: Section
    problems: list[Problem]


class Selection:
    """This says what the sections of one book have taken so far."""

    def __init__(self, design: Design, sections: Sequence[Section]) -> None:
        self._design, self._sections = design, sections
        self.left_out: dict[str, None] = {}  # why, for each entry that could not be printed
        self._taken: set[tuple[str, Puzzle]] = set()
        self._met: set[Puzzle] = set()  # the canonical forms of those in the book
        self._progress = _Filling(sections)

    def chapters(self) -> list[Chapter]:
        """If the sections have dates, there is one chapter, in the order of those."""
        with self._progress:
            chapters = [Chapter(section, self._fill(section)) for section in self._sections]
        if any(section.dates for section in self._sections):
            dated = (problem for chapter in chapters for problem in chapter.problems)
            return [Chapter(Section(self._design), sorted(dated, key=lambda each: str(each.date)))]
        return chapters

    def _fill(self, section: Section) -> list[Problem]:
        problems, self._progress.run = [], None
        try:
            with contextlib.closing(self._read(section) if section.sources else self._made(section)) as found:
                for problem in itertools.islice(found, section.count):
                    problems.append(problem)
                    self._progress.done += 1
                    check_size(self._progress.done)
            if len(problems) < (section.count or 0):
                raise UnmetRequestError(f"it needs {section.count} puzzles, and only {len(problems)} fit")
            if not problems and section.count is None:
                raise UnmetRequestError("there is no puzzle to print, so no book was written")
        except TimeoutError as error:
            found_so_far = f"{len(problems)} of {section.count} found{self._progress.awaiting}"
            raise UnmetRequestError(
                f"{section.name}time ran out with {found_so_far}; raise max_seconds, or ask for less"
            ) from error
        except WorkbenchError as error:
            raise type(error)(f"{section.name}{error}") from error
        dates = itertools.chain(section.dates, itertools.repeat(None))
        return [replace(problem, date=next(dates)) for problem in arranged(problems, section.design)]

    def _read(self, section: Section) -> Generator[Problem]:
        """A section with a count passes over what earlier ones took, so that several can share a source."""
        assert section.sources
        levels, grades = section.conditions.get("level"), grades_named(section.conditions.get("grade"))
        taken = self._taken.copy() if section.count else set()
        for item in problems_in(section.sources):
            if isinstance(item, Entry):
                self._leave_out(item.origin, item.message)
            elif (item.origin, item.puzzle) in taken or (levels and item.level not in levels_named(levels)):
                continue
            elif not grades or (item := item.graded()).grade in grades:
                if problem := as_set_in(section, item):
                    self._taken.add((item.origin, item.puzzle))
                    self._met.add(item.form)
                    yield problem
                elif section.count is None:
                    self._leave_out(item.origin, f"it is solved without {section.design.lesson}")

    def _made(self, section: Section) -> Generator[Problem]:
        """Repeats come only when the tries are spent."""
        repeats = []
        puzzles = generate(TRIES * (section.count or 0), ladder=section.ladder, **section.conditions)
        self._progress.run = puzzles.run
        if warning := puzzles.run.order.warning:
            note(f"{section.name}{warning}")
        for made in puzzles:
            problem = Problem(made.puzzle, made.filling, made.level, made.id, made.grade)
            if problem.form in self._met:
                repeats.append(problem)
            elif exercise := as_set_in(section, problem):
                self._met.add(problem.form)
                yield exercise
        yield from filter(None, (as_set_in(section, problem) for problem in repeats))

    def _leave_out(self, origin: str, cause: str) -> None:
        if (message := f"left out {origin}: {cause}") not in self.left_out:
            self.left_out[message] = None
            log.warning(message)


class _Filling(Progress):
    """This progress also tells what a slow order is waiting for."""

    def __init__(self, sections: Sequence[Section]) -> None:
        counts = [section.count for section in sections]
        super().__init__(lambda: None if None in counts else sum(filter(None, counts)))
        self.run: Production | None = None

    @property
    def awaiting(self) -> str:
        return f", waiting for {run.awaited}" if (run := self.run) and run.awaited else ""

    def describe(self, done: int) -> str:
        return super().describe(done) + self.awaiting


def as_set_in(section: Section, problem: Problem) -> Problem | None:
    """After a lesson, a problem becomes an exercise. One that does not need the technique gives None."""
    lesson = section.design.lesson
    return problem.as_exercise(lesson, ladder_with(lesson, section.ladder)) if lesson else problem


def arranged(problems: Iterable[Problem], design: Design) -> list[Problem]:
    """Grade problems if need be, and sort them if that is asked for. Those without a rating come last."""
    listed = [each.graded() if design.show_grades or design.sort == "grade" else each for each in problems]
    if design.sort == "grade":
        listed.sort(key=lambda problem: (problem.grade is None, problem.grade))
    elif design.sort == "level":
        listed.sort(key=lambda problem: [*Level, None].index(problem.level))
    return listed


def warn_of_repeats(problems: Sequence[Problem]) -> None:
    def name(index: int) -> str:
        origin = problems[index].origin
        return f"puzzle {index + 1} ({origin})" if origin else f"puzzle {index + 1}"

    firsts: dict[Puzzle, int] = {}
    for index, problem in enumerate(problems):
        if (first := firsts.setdefault(problem.form, index)) != index:
            disguise = "" if problem.puzzle == problems[first].puzzle else " in disguise"
            log.warning(f"{name(index)} repeats {name(first)}{disguise}")
