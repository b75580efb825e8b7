"""The solution paths of a whole collection, as a JSON document a line."""

import contextlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, Unpack

from strategies import Ladder, Position, Step
from strategies.technique import Search
from strategies.tracer import is_compiled

from ..batch.checkpoints import Plan
from ..batch.driver import tables_of
from ..batch.jobs import FEW_ROWS, Job
from ..batch.kit import Kit
from ..batch.layouts import Layout, Prose
from ..batch.table import Column, Row, Values
from ..engines.engine import DEFAULT_TIME_LIMIT, Limits, check_time_limit, time_limit_option
from ..formats import Reading, Source, Sources
from ..formats.ladders import LadderLike, load_ladder
from ..language import Wording
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import UnmetRequestError
from .paths import solution_path
from .quick_traces import Teller, bare_line, encoded, tracer_for
from .records import effects_record
from .transcripts import as_record

QUICK_BATCH_ROWS = 256

UNSOLVED = {"status": Status.TIMEOUT, "message": "the steps stop short of the solution"}


class _Documents(Prose):
    hides_causes = True


@dataclass(frozen=True)
class Trace(Job):
    """This job explains each puzzle, and puts the JSON document into the column `trace`."""

    ladder: Ladder
    wording: Wording = field(default_factory=Wording)
    time_limit: float | None = DEFAULT_TIME_LIMIT
    text: bool = True
    states: bool = False
    shortest: bool = False
    key_steps: bool = False
    partial: bool = False
    lacking: frozenset[str] = frozenset()  # the techniques that an earlier release's draft does not record

    name = "explain"

    def __post_init__(self) -> None:
        check_time_limit(self.time_limit)

    @property
    def results(self) -> dict[str, Column]:
        return {"trace": Values()}

    @property
    def options(self) -> dict[str, object]:
        words = {
            "--ladder": self.ladder.name,
            "--lang": self.wording.lang,
            "--notation": self.wording.notation,
        }
        flags = {
            "--no-text": not self.text,
            "--states": self.states,
            "--shortest": self.shortest,
            "--key-steps": self.key_steps,
            "--partial": self.partial,
        }
        return {**words, **flags, **time_limit_option(self.time_limit)}

    @property
    def provenance(self) -> dict[str, Any]:
        return {"techniques": tuple(id_ for id_ in self.ladder.with_extras.ids if id_ not in self.lacking)}

    def resuming(self, plan: Plan) -> Self:
        extras = frozenset(each.id for each in self.ladder.extras)
        return replace(self, lacking=extras.difference(plan.techniques))

    @property
    def batch_rows(self) -> int:
        return FEW_ROWS if self.text or self.states else QUICK_BATCH_ROWS

    @property
    def needs_process(self) -> bool:
        return is_compiled(self.ladder)  # a child would lack the plug-ins

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        return _Documents(lambda row, _: f"{line_of(row)}\n")

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        if self._suits_the_kernel(puzzle, kit):
            with contextlib.suppress(TimeoutError):
                return self._compiled(puzzle, kit)
        try:
            return self._told(puzzle)
        except UnmetRequestError as error:
            return {"status": getattr(error, "status", Status.UNSUPPORTED), "message": str(error)}

    def _told(self, puzzle: Puzzle) -> Row:
        path = solution_path(
            puzzle,
            ladder=self.ladder,
            time_limit=self.time_limit,
            shortest=self.shortest,
            partial=self.partial,
        )
        document = as_record(path, self.wording if self.text else None, key_steps=self.key_steps)
        if self.states:
            _add_states(document, path.start, path.steps)
        status = Status.OK if path.status is Status.MULTIPLE_SOLUTIONS else path.status  # it is a draft
        verdict = {"status": status, "message": path.message} if path.is_complete else UNSOLVED
        return {**verdict, "trace": encoded(document)}

    def _suits_the_kernel(self, puzzle: Puzzle, kit: Kit) -> bool:
        if (self.text and self.states) or self.shortest or self.key_steps or not is_compiled(self.ladder):
            return False
        if not puzzle.is_standard or puzzle.marks or puzzle.about.progress or puzzle.about.unread:
            return False
        return kit.engine().search(puzzle, Limits(2, self.time_limit, listed=1)).count == 1

    def _compiled(self, puzzle: Puzzle, kit: Kit) -> Row:
        """Return the row of `_told`, from a kernel's moves. Raises `TimeoutError`."""
        moves, solved = kit.tool(tracer_for, self.ladder).moves(puzzle.givens, self.time_limit)
        document: Row = {"puzzle": puzzle.givens, "solved": solved, "ladder": self.ladder.name}
        verdict: Row = {"status": Status.OK} if solved else UNSOLVED
        if self.states:
            steps = [Step(*move) for move in moves]
            document["steps"] = list(map(effects_record, steps))
            _add_states(document, puzzle.position, steps)
            return verdict | {"trace": encoded(document)}
        if self.text:
            with Search(self.time_limit) as search:
                lines = list(
                    kit.tool(Teller, self.wording, self.ladder).lines(puzzle.position, moves, search)
                )
        else:
            lines = list(map(bare_line, moves))
        return verdict | {"trace": f'{encoded(document)[:-1]}, "steps": [{", ".join(lines)}]}}'}


def line_of(row: Row) -> str:
    """An entry that cannot be explained gets a document with the cause."""
    told = {name: row[name] for name in ("source", "line", "puzzle", "status", "message")}
    return row["trace"] or encoded(told | {"solved": False, "steps": []})


def traces(
    sources: Source | Iterable[Source],
    *,
    text: bool = True,
    states: bool = False,
    ladder: LadderLike = "classic",
    wording: Wording | None = None,
    shortest: bool = False,
    key_steps: bool = False,
    partial: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> Iterator[dict[str, Any]]:
    """Yield the document of `wb explain --format jsonl` for each entry.

    A bad one has a `status` and a `message`.

    Without `text`, a step has only its technique and effects. `states` adds the board before it.

    >>> next(traces("datasets/beginner.txt", text=False))["steps"][0].keys()
    dict_keys(['technique', 'placements', 'eliminations'])
    """
    job = Trace(
        load_ladder(ladder), wording or Wording(), time_limit, text, states, shortest, key_steps, partial
    )
    tables = tables_of(job, Sources(sources, **reading), jobs)
    return (json.loads(line_of(row)) for table in tables for row in table.records())


def _add_states(document: Row, position: Position, steps: Iterable[Step]) -> None:
    for record, step in zip(document["steps"], steps, strict=True):
        rules = position.rules
        candidates = [sorted(map(rules.face, digits)) for digits in position.candidates]
        record["state"] = {"grid": rules.spelled(str(position)), "candidates": candidates}
        position = position.after(step)
