"""The game's messages, and the things on a board put into words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from strategies import STANDARD, Candidate, Cell, House, Rules

from ..engines.verdicts import Verdict
from ..language import Wording
from ..language.rule_words import (
    clue_with_cells,
    constraint_in_words,
    drawn_clues,
    drawn_in_words,
    noun_in_words,
    rules_and_notes,
)
from ..language.unreadable import cause_in
from ..language.wording import effects, equation
from ..puzzles.clue_table import families_in
from ..puzzles.puzzle import Puzzle, Status
from ..support.markup import printable
from ..support.phrasing import capitalised
from .events import Event, Hinted, Jotting
from .game import Game
from .refusals import RefusalError
from .replies import Reply, Tone
from .saves import SavedGame
from .state import State

_HEADINGS = {
    Status.OK: "one", Status.MULTIPLE_SOLUTIONS: "several", Status.NO_SOLUTION: "none", Status.CLASH: "none",
    Status.UNREAD_RULES: "unread",
}  # fmt: skip
MOST_NOUNS = 3  # kinds of clue in a title, beside the usual variants


def clock(seconds: float) -> str:
    """Write a time as a timer shows it.

    >>> clock(65), clock(3725.9)
    ('1:05', '1:02:05')
    """
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


@dataclass(frozen=True)
class Words:
    wording: Wording

    def __call__(self, key: str, about: Candidate | None = None, /, **values: object) -> str:
        """Say the message `play.KEY`. A candidate fills its fields `cell` and `digit`."""
        if about is not None:
            values |= {"cell": self.wording.cell(about.cell), "digit": about.digit}
        return self.wording.say(f"play.{key}", **values)

    def on(self, rules: Rules) -> "Words":
        """Give the same words for the cells of another grid."""
        return Words(self.wording.on(rules))

    def error(self, error: Exception) -> str:
        if isinstance(error, RefusalError):
            return printable(self(f"refusal.{error.key}", error.about, **error.values), lines=True)
        return printable(cause_in(error).words(self.wording), lines=True)

    def for_the_ear(self, text: str) -> str:
        """Spell out cells and signs, and leave out chain notation."""
        text = text.partition(self.wording.say("step.eureka", chain="").strip())[0]
        text = re.sub(r"r(\d+)c(\d+)", lambda cell: self("speech.cell", row=cell[1], column=cell[2]), text)
        text = text.replace("<>", self("speech.is-not")).replace("=", self("speech.is"))
        return "\n\n".join(filter(None, map(str.strip, text.split("\n"))))

    def title(self, record: SavedGame) -> str:
        level = self.wording.level(record.level) if record.level else ""
        return " · ".join(filter(None, [self.name(record.game.puzzle), level, record.game_id]))

    def name(self, puzzle: Puzzle) -> str:
        return printable(" ".join(puzzle.about.title.split())) or self.kind(puzzle.rules)

    def kind(self, rules: Rules) -> str:
        """Name the kind of puzzle that has some rules, as players do.

        >>> from strategies import variants as v
        >>> killer = v.grid(6).adding(v.Cage((0, 1), 3))
        >>> Words(Wording("en")).kind(killer), Words(Wording("en")).kind(STANDARD)
        ('6×6 Killer', 'Sudoku')
        >>> Words(Wording("en")).kind(killer.adding(v.Renban((2, 3))))
        '6×6 Killer, Renban'
        """
        outline, named, others = "", [], {}
        for name, clue in families_in(rules):
            if name in ("samurai", "overlapping"):
                outline = self(f"title-of-{name}")
            elif self.wording.has(f"play.variant.{name}"):
                named.append(self(f"variant.{name}"))
            elif clue is not None:
                others[type(clue)] = capitalised(noun_in_words(clue, self.wording))
        if len(others) <= MOST_NOUNS:
            named += others.values()
        names = ", ".join(dict.fromkeys(named))
        if outline:
            return f"{outline} {names}".strip()
        size = "" if rules.shape == STANDARD.shape else f"{rules.rows}×{rules.columns} "
        return size + (names or self("title-of-variant" if rules.constraints else "title"))

    def event(self, event: Event) -> str:
        if isinstance(event, Hinted):
            name = self.wording.technique(event.technique)
            return self("event.hint", name=name, effects=effects(event.step, self.wording))
        if isinstance(event, Jotting):
            cells = sorted({cell for cell, _ in (*event.added, *event.removed)})
            return self(f"event.{event.pen}", cells=self.wording.cells(cells))
        return self(f"event.{event.action}", event.candidate)

    def trials(self, state: State) -> str:
        """List the open trials, as in `T1 r1c2=3, T2 r4c4=5`."""
        tried = (equation(trial.candidate, self.wording) for trial in state.trials)
        return ", ".join(f"T{number} {text}" for number, text in enumerate(tried, 1))

    def contradiction(self, state: State) -> str:
        """Describe the plainest contradiction, if there is any."""
        if state.clashes:
            return self("contradiction.clash", cells=self.wording.cells(state.clashes))
        for constraint, cells in state.breaches:
            rule = constraint_in_words(constraint, self.wording)
            return self("contradiction.rule", cells=self.wording.cells(cells), rule=rule)
        if state.dead_cells:
            return self("contradiction.cell", cells=self.wording.cells(state.dead_cells))
        if state.homeless:
            house, digit = state.homeless[0]
            return self("contradiction.house", house=self.wording.house(house), digit=digit)
        return ""

    def rules(self, puzzle: Puzzle) -> str:
        """Give the rules in our words and then in the setter's, a line each."""
        about = puzzle.about
        lines = rules_and_notes(puzzle.rules, self.wording, unread=about.unread, prose=about.prose)
        return printable("\n".join(lines), lines=True)

    def own_rules(self, puzzle: Puzzle) -> list[str]:
        """List the lines of its rules, unless they are just those of the plain 9x9."""
        return self.rules(puzzle).split("\n") if puzzle.about.unread or not puzzle.is_standard else []

    def verdict(self, puzzle: Puzzle, verdict: Verdict) -> Reply:
        """Give a verdict its heading and its tone. It has a text where the count does not say it all."""
        heading, count = self(f"setting.{_HEADINGS.get(verdict.status, 'undecided')}"), verdict.count or 0
        if verdict.status is Status.UNREAD_RULES:
            unread = puzzle.about.unread_with(count)
            solutions = ("none", "one", "several")[min(count, 2)]
            return Reply(self(f"unread.{solutions}", unread=printable(", ".join(unread))), heading)
        tone = Tone.GOOD if verdict.status is Status.OK else Tone.NEUTRAL if count else Tone.BAD
        return Reply("" if verdict.status in _HEADINGS else verdict.message, heading, tone)

    def doubts(self, puzzle: Puzzle) -> str:
        """Name the cells that a picture left unclear."""
        return self("setting.doubtful", cells=self.wording.cells(puzzle.about.doubtful))

    def clues(self, rules: Rules) -> str:
        """Describe all that a drawing adds to the digits, a line each."""
        return "\n".join(drawn_in_words(rules, self.wording, regions=True))

    def cell(self, state: State, cell: Cell) -> str:
        """Say what a cell holds, or else its candidates, and name the clues that it is part of."""
        clues = (clue for clue in drawn_clues(state.rules) if cell in clue.cells)
        return " · ".join([self._content(state, cell), *(clue_with_cells(c, self.wording) for c in clues)])

    def _names(self, cells: Iterable[Cell]) -> str:
        return " ".join(map(self.wording.cell, cells))

    def _digits(self, digits: Iterable[int]) -> str:
        return " ".join(map(self.wording.digit, digits))

    def _content(self, state: State, cell: Cell) -> str:
        about = Candidate(cell, state.digits[cell])
        if number := state.trial_at(cell):
            return self("cell.trial", about, number=number)
        if about.digit:
            return self("cell.given" if state.is_given(cell) else "cell.entry", about)
        candidates = self._digits(sorted(state.position.candidates[cell])) or self("cell.none")
        struck = self._digits(state.struck_in(cell))
        return self("cell.struck" if struck else "cell.open", about, candidates=candidates, struck=struck)

    def _places(self, state: State, house: House, digit: int) -> str:
        """Say where a digit stands in a house, or else where it can go."""
        if placed := [cell for cell in house.cells if state.digits[cell] == digit]:
            return self("cell.placed", cells=self.wording.cells(placed))
        return self._names(state.position.places(house, digit)) or self("cell.none")

    def house(self, state: State, house: House) -> str:
        places = {digit: self._places(state, house, digit) for digit in state.rules.digits}
        return "\n".join(f"{self.wording.digit(digit)}: {text}" for digit, text in places.items())

    def summary(self, record: SavedGame) -> str:
        moves = [event for _, event in record.game.moves]
        counts = {"moves": len(moves), "hints": record.hints, "mistakes": record.mistakes}
        lines = [self("summary.counts", time=clock(record.seconds), **counts)]
        if hinted := [event.technique for event in moves if isinstance(event, Hinted)]:
            names = self.wording.listing(map(self.wording.technique, dict.fromkeys(hinted)))
            lines.append(self("summary.techniques", names=names))
        if record.saw_solution:
            lines.append(self("summary.saw-solution"))
        return "\n".join(lines)

    def date(self, record: SavedGame) -> str:
        return f"{record.saved_at.astimezone():%Y-%m-%d %H:%M}"

    def progress(self, game: Game) -> str:
        return self("saved.solved" if game.is_solved else "saved.open", count=game.state.position.empty_cells)

    def saved_game(self, record: SavedGame) -> str:
        """Describe a game in one line, for the list of saved games."""
        game = record.game
        fields = [
            printable(record.name),
            self.date(record),
            f"{clock(record.seconds):>7}",
            f"{self.progress(game):<10}",
            self.wording.level(record.level) if record.level else self("saved.own"),
        ]
        if game.puzzle.about.title or not game.puzzle.is_standard:
            fields.append(self.name(game.puzzle))
        return "  ".join(fields)
