"""The solution paths of a whole collection, as a JSON document a line."""

import functools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Unpack, cast

from strategies import Ladder, Position, Step
from strategies.tracer import Move, Tracer, is_compiled

from ..batch.entrywise import SMALL_BATCH_ROWS, Prose, Row, in_small_batches, table_of, within_slice
from ..batch.pool import thread_count, work_through
from ..batch.table import Table
from ..engines.backtracking import Backtracking
from ..engines.child import can_travel
from ..engines.engine import Limits
from ..errors import UnmetRequestError
from ..formats import Batch, Entry, Reading, Source, Sources
from ..ladders import LadderLike, load_ladder
from ..language import Wording
from ..processes import Child
from ..puzzle import Puzzle, Status
from .paths import DEEPER, solution_path
from .records import step_record
from .transcripts import as_record, key_numbers

QUICK_BATCH_ROWS = 256
LAYOUT = Prose(lambda row: row["trace"] + "\n")

_EFFECTS = ("technique", "placements", "eliminations")
_UNSOLVED = {"status": Status.TIMEOUT, "message": "the steps stop short of the solution"}


@dataclass(frozen=True)
class TraceRequest:
    ladder: Ladder
    wording: Wording = field(default_factory=Wording)
    time_limit: float | None = 60
    text: bool = True
    states: bool = False
    shortest: bool = False
    key_steps: bool = False

    def __post_init__(self) -> None:
        Limits(seconds=self.time_limit)

    def document(self, puzzle: Puzzle) -> Row:
        """Raises `ImproperPuzzleError` unless the puzzle has exactly one solution."""
        path = solution_path(puzzle, ladder=self.ladder, time_limit=self.time_limit, shortest=self.shortest)
        if self.text:
            document = as_record(path, self.wording, key_steps=self.key_steps)
        else:
            document = as_record(replace(path, steps=()), self.wording)
            document["steps"] = list(map(_effects, path.steps))
            document |= {"key_steps": key_numbers(path)} if self.key_steps else {}
        if self.states:
            _add_states(document, path.start, path.steps)
        return document


def traces(
    sources: Source | Iterable[Source],
    *,
    text: bool = True,
    states: bool = False,
    ladder: LadderLike = "classic",
    wording: Wording | None = None,
    shortest: bool = False,
    key_steps: bool = False,
    time_limit: float | None = 60,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> Iterator[dict[str, Any]]:
    """The document of `wb explain --format jsonl` for each entry. A bad one has a `status` and a `message`.

    Without `text`, a step has only its technique and effects. `states` adds the board before it.

    >>> next(traces("datasets/beginner.txt", text=False))["steps"][0].keys()
    dict_keys(['technique', 'placements', 'eliminations'])
    """
    request = TraceRequest(
        load_ladder(ladder), wording or Wording(), time_limit, text, states, shortest, key_steps
    )
    tables = trace_batches(Sources(sources, **reading), request, jobs)
    return (json.loads(line) for table in tables for line in table["trace"].codes)


def trace_batches(batches: Iterable[Batch], request: TraceRequest, jobs: int | None) -> Iterator[Table]:
    """Tables with each entry's document in `trace`."""
    may_travel = thread_count(jobs) > 1 and is_compiled(request.ladder)  # a child would lack the plug-ins
    new_worker = functools.partial(_InChild if may_travel else _Writer, request)
    rows = SMALL_BATCH_ROWS if request.text or request.states else QUICK_BATCH_ROWS
    return work_through(in_small_batches(batches, rows), new_worker, jobs)


class _Writer:
    def __init__(self, request: TraceRequest) -> None:
        self._request, self._engine, ladder = request, Backtracking(), request.ladder
        self._tracer = None
        if is_compiled(ladder) and not (request.text or request.shortest or request.key_steps):
            deeper = [technique for technique in DEEPER if technique.id not in ladder.ids]
            self._tracer = Tracer(Ladder(ladder.name, [*ladder.techniques, *deeper]))

    def work(self, batch: Batch) -> tuple[Table, int]:
        rows = list(map(self._row, within_slice(batch)))
        return table_of(batch, rows, ["trace", "message"]), len(rows)

    def abort(self) -> None:
        if self._tracer:
            self._tracer.abort()

    def _row(self, entry: Entry) -> Row:
        status, message = Status.UNREADABLE, entry.message
        if entry.puzzle:
            try:
                line, solved = self._compiled(entry.puzzle) or self._told(entry.puzzle)
                verdict: Row = {"status": Status.OK} if solved else _UNSOLVED
                return verdict | {"trace": line}
            except UnmetRequestError as error:
                status, message = getattr(error, "status", Status.UNSUPPORTED), str(error)
        origin = {"source": entry.source, "line": entry.line, "puzzle": entry.puzzle and str(entry.puzzle)}
        verdict = {"status": status, "message": message}
        return verdict | {"trace": _line(origin | verdict | {"solved": False, "steps": []})}

    def _told(self, puzzle: Puzzle) -> tuple[str, bool]:
        """Its line, and whether it is solved."""
        document = self._request.document(puzzle)
        return _line(document), document["solved"]

    def _compiled(self, puzzle: Puzzle) -> tuple[str, bool] | None:
        """The same, if a kernel can make it."""
        request = self._request
        if not (self._tracer and puzzle.is_standard) or puzzle.marks or puzzle.about.progress:
            return None
        if self._engine.search(puzzle, Limits(2, request.time_limit, listed=1)).count != 1:
            return None
        moves, solved = self._tracer.moves(puzzle.givens, request.time_limit)
        document: Row = {"puzzle": puzzle.givens, "solved": solved, "ladder": request.ladder.name}
        if not request.states:
            return f'{_line(document)[:-1]}, "steps": [{", ".join(map(_move_line, moves))}]}}', solved
        steps = [Step(*move) for move in moves]
        document["steps"] = list(map(_effects, steps))
        _add_states(document, puzzle.position, steps)
        return _line(document), solved


class _InChild(_Writer):
    """Writing holds the GIL. The first batch is done at home, so that a few puzzles start no process."""

    _child: Child | None = None
    _is_warm = False

    def work(self, batch: Batch) -> tuple[Table, int]:
        if not self._is_warm or not all(map(can_travel, batch.variants.values())):
            self._is_warm = True
            return super().work(batch)
        self._child = self._child or Child(functools.partial(_Writer, self._request))
        return cast("tuple[Table, int]", self._child.call("work", batch))

    def abort(self) -> None:
        super().abort()
        if self._child:
            self._child.kill()


def _effects(step: Step) -> Row:
    record = step_record(step)
    return {key: record[key] for key in _EFFECTS}


@functools.lru_cache(maxsize=1 << 14)
def _move_line(move: Move) -> str:
    """Most are singles, which recur from puzzle to puzzle."""
    return _line(_effects(Step(*move)))


def _add_states(document: Row, position: Position, steps: Iterable[Step]) -> None:
    for record, step in zip(document["steps"], steps, strict=True):
        record["state"] = {"grid": str(position), "candidates": list(map(sorted, position.candidates))}
        position = position.after(step)


def _line(document: Row) -> str:
    return json.dumps(document, ensure_ascii=False)
