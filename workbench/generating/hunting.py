"""A hunt: best-first search among the neighbours of puzzles, for the ones that go furthest in some measure.

Cheap measures rank every new puzzle. Only the most promising is appraised, and if it is still the most
promising then, its neighbours come next. All threads share the ranking.
"""

import contextlib
import heapq
import itertools
import random
import threading
import time
from collections.abc import Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np

from strategies.ladder import SE
from strategies.measures import RESISTANCE, SPARE_CLUES
from strategies.sieve import load_sieve

from ..batch.driver import tables_of
from ..batch.jobs import TABLE_FORMATS
from ..batch.layouts import Template
from ..batch.pool import MOST_JOBS, thread_count
from ..batch.statuses import complaint_of
from ..batch.table import Column, Grids, Numbers, Table
from ..engines.engine import DEFAULT_TIME_LIMIT, check_time_limit
from ..formats import Reading, Source, Sources
from ..puzzles.puzzle import Status
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.files import open_output
from ..support.phrasing import check_count
from ..support.progress import Progress, log, note
from ..tasks.rating.templates import line_pieces
from ..tasks.solving import Solve
from .clue_patterns import PatternLike
from .scouting import Goal, Lead, Scale, Scout

if TYPE_CHECKING:
    import pandas as pd

MOST_LEADS = 100_000  # then the less promising half is forgotten
MOST_SEEN = 4_000_000  # likewise
MOST_HEIRS = 64  # of one puzzle's neighbours, so that no family crowds the others out
PATIENCE = 1000  # ratings without a record, after which a low climb is given up
WAKE_SECONDS = 0.05


class Catch(NamedTuple):
    givens: bytes
    form: int
    value: int
    scale: Scale


class _Climb:
    """A climb is the leads that descend from one start."""

    def __init__(self, goal: Goal) -> None:
        self.leads: list[tuple[int, int, Lead]] = []  # a heap
        self._goal, self._turns = goal, itertools.count()
        self._height = self._since_record = 0

    def rank(self, leads: list[Lead]) -> None:
        for lead in leads:
            heapq.heappush(self.leads, (-lead.promise(self._goal), next(self._turns), lead))
            if lead.is_appraised:
                self._since_record = 0 if lead.value > self._height else self._since_record + 1
                self._height = max(self._height, lead.value)
        if len(self.leads) > MOST_LEADS:
            self.leads = sorted(self.leads)[: MOST_LEADS // 2]

    @property
    def has_stalled(self) -> bool:
        """Tell whether the hunt has stalled in ER.

        Higher ground is harder to find again, so patience doubles for each 0.2 above 9.8.
        """
        return self._since_record > PATIENCE << max(0, self._height - 98) // 2


class Hunt:
    """A hunt keeps the ranking that its threads share. The function `hunt` describes the arguments."""

    def __init__(
        self,
        seeds: Sources,
        goal: Goal,
        count: int,
        *,
        max_seconds: float | None,
        seed: int | str | None,
        time_limit: float | None,
        jobs: int | None,
    ) -> None:
        assumed = seeds.assumptions
        if assumed.variants or assumed.constraints or assumed.box not in (None, (3, 3)):
            raise WorkbenchError("a hunt is for the standard 9x9; leave out --variant, --box and constraints")
        check_count(count, 1)
        check_time_limit(max_seconds)
        check_time_limit(time_limit)
        self._sources, self.goal, self._count = seeds, goal, count
        self._max_seconds, self._time_limit = max_seconds, time_limit
        self._jobs = min(thread_count(jobs), MOST_JOBS)
        self._dice = random.Random(None if seed is None else str(seed))

        self.best: list[Catch] = []  # in order
        self.met = self.given_up = self.bad_seeds = 0
        self._seeds: list[bytes] = []  # that are yet to be appraised, the next one last
        self._climb, self._may_start_afresh = _Climb(goal), False
        self._seen: dict[int, None] = {}
        self._busy, self._told = 0, ""
        self._lock, self._over = threading.Lock(), threading.Event()

    def run(self) -> None:
        """Hunt until time is up or the goal is reached. After Ctrl-C, `best` has what was found."""
        self._read_seeds()
        self._may_start_afresh = not self._seeds and self.goal == Goal("er", 1, self.goal.until)
        measures = [RESISTANCE, SPARE_CLUES, *filter(None, [self.goal.measure])]
        load_sieve(SE, digging=True, measures=measures, rare=self.goal.what != "clues")
        dice = (random.Random(self._dice.random()) for _ in range(self._jobs))
        scouts = [Scout(self.goal, self._time_limit, each) for each in dice]
        self._started = time.monotonic()
        with _Watch(self), ThreadPoolExecutor(self._jobs, "scout") as executor:
            work = [executor.submit(self._work, scout) for scout in scouts]
            try:
                while not self._over.is_set() and self.seconds < (self._max_seconds or np.inf):
                    if wait(work, WAKE_SECONDS, FIRST_EXCEPTION).done:
                        break
            finally:
                self._over.set()
                while wait(work, WAKE_SECONDS / 10).not_done:  # a scout that starts a task resets its clock
                    for scout in scouts:
                        scout.abort()
        for future in work:
            future.result()
        if self._seeds:
            note(f"the hunt ended before it had looked at {len(self._seeds):,} of its seeds")
        if self.given_up:
            note(f"puzzles passed over for taking longer than --time-limit: {self.given_up:,}")

    def write(self, path: Path | None, format_: str) -> None:
        """Hunt, and write the best, on Ctrl-C too. Raises `UnmetRequestError` if they fall short."""
        names, interruption = list(self.table().columns), None
        others = [name for name in names if name not in ("puzzle", *Scale._fields)]
        layout = Template(line_pieces(others)) if format_ == "line" else TABLE_FORMATS[format_](names)
        with open_output(path) as file:
            try:
                self.run()
            except KeyboardInterrupt as error:
                if not self.best:
                    raise
                interruption = error
            if not self.best:
                raise UnmetRequestError(self.shortfall)
            file.write(layout.opening() + layout.rows(self.table()))
        if interruption:
            raise interruption
        if self.shortfall:
            raise UnmetRequestError(self.shortfall)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def standing(self) -> str:
        return self.goal.in_words(self.best[0].value) if self.best else "nothing"

    @property
    def shortfall(self) -> str:
        """Return what to say of a finished hunt that missed its goal; empty if it did not."""
        if not self.best and self.goal.pattern:
            return (
                "time ran out before a minimal puzzle with this pattern was found. Raise --max-seconds, "
                "or let clues be spare with wb generate --pattern"
            )
        if not self.best or (self.goal.until is not None and not self._has_arrived()):
            return f"time ran out with {self.standing} as the best. Raise --max-seconds (0 for no limit)"
        return ""

    def table(self) -> Table:
        best = list(self.best)
        scales = np.array([catch.scale for catch in best], np.int64).reshape(-1, 3)
        columns: dict[str, Column] = {
            "puzzle": Grids(np.array([catch.givens for catch in best], "S81")),
            "clues": Numbers(np.array([81 - catch.givens.count(b".") for catch in best], np.int64)),
        }
        for name, tenths in zip(Scale._fields, scales.T, strict=True):
            columns[name] = Numbers(tenths, decimals=1)
        if self.goal.measure:
            columns[self.goal.measure.column] = Numbers(np.array([catch.value for catch in best], np.int64))
        return Table(columns, len(best))

    def _read_seeds(self) -> None:
        sources = self._sources.noting_skipped()
        for table in tables_of(Solve(time_limit=self._time_limit), sources, self._jobs):
            for row in table.records():
                if cause := row["message"] if row["status"] != Status.OK else self.goal.misfit(row["puzzle"]):
                    self.bad_seeds += 1
                    log.warning(complaint_of(row | {"message": cause}))
                else:
                    self._seeds.append(row["puzzle"].encode())
        if self.bad_seeds and not self._seeds:
            raise WorkbenchError("none of the seeds can be used")
        self._seeds.reverse()

    def _work(self, scout: Scout) -> None:
        while not self._over.is_set():
            climb, task = self._take_task()
            if task is not None:
                self._follow(scout, climb, task)
                with self._lock:
                    self._busy -= 1
                    if not self._seeds:
                        self._tell_of_any_record()
                        if self._has_arrived():
                            self._over.set()
            elif self._busy:  # it will soon have neighbours to share
                self._over.wait(WAKE_SECONDS / 10)
            else:
                self._rank(climb, self._unseen(scout.leads(scout.random_puzzles(), 0)))

    def _take_task(self) -> tuple[_Climb, bytes | Lead | None]:
        """Return a seed, or else the most promising lead, and the climb that its finds will belong to."""
        with self._lock:
            if self._may_start_afresh and self._climb.has_stalled:
                self._climb = _Climb(self.goal)
            climb = self._climb
            if not (self._seeds or climb.leads):
                return climb, None
            self._busy += 1
            return climb, self._seeds.pop() if self._seeds else heapq.heappop(climb.leads)[-1]

    def _follow(self, scout: Scout, climb: _Climb, task: bytes | Lead) -> None:
        if isinstance(task, bytes):
            leads = scout.leads([seed := scout.minimal_within(task)], 0)
            if not leads or not all(self._appraise(scout, climb, lead) for lead in self._unseen(leads)):
                # It is too hard to have the measure, or to be rated in time. Its neighbours may not be.
                self._rank(climb, self._unseen(scout.leads(scout.neighbours(seed), 0)))
        elif task.is_appraised or task.spare_clues:
            self._rank(climb, self._unseen(scout.leads(scout.neighbours(task.givens), task.value)))
        else:
            self._appraise(scout, climb, task)

    def _appraise(self, scout: Scout, climb: _Climb, lead: Lead) -> bool:
        """Tell whether it has a value, and so stays in the running."""
        try:
            value, scale = scout.appraise(lead)
            if value is not None and not lead.spare_clues and (scale or self._is_among_the_best(value)):
                self._keep(Catch(lead.givens, lead.form, value, scale or scout.rate(lead.givens)))
        except TimeoutError:
            self.given_up += not self._over.is_set()
            return False
        if value is not None:
            self._rank(climb, [lead._replace(value=value, is_appraised=True)])
        return value is not None

    def _unseen(self, leads: list[Lead]) -> list[Lead]:
        with self._lock:
            new = list({lead.form: lead for lead in leads if lead.form not in self._seen}.values())
            self.met += len(new)
            self._seen.update(dict.fromkeys(lead.form for lead in new[:MOST_HEIRS]))
            if len(self._seen) > MOST_SEEN:
                recent = itertools.islice(self._seen, MOST_SEEN // 2, None)
                self._seen = dict.fromkeys([*recent, *(catch.form for catch in self.best)])
        return new[:MOST_HEIRS]

    def _rank(self, climb: _Climb, leads: list[Lead]) -> None:
        with self._lock:
            climb.rank(leads)

    def _is_among_the_best(self, value: int) -> bool:
        best = self.best
        return len(best) < self._count or self.goal.sign * (value - best[-1].value) > 0

    def _keep(self, catch: Catch) -> None:
        """Rank a catch. Of equals the earlier goes first, but in a hunt for ER the higher EP and ED."""

        def merit(each: Catch) -> list[int]:
            parts = each.scale if self.goal.what == "er" else [each.value]
            return [self.goal.sign * part for part in parts]

        with self._lock:
            self.best = sorted([*self.best, catch], key=merit, reverse=True)[: self._count]

    def _tell_of_any_record(self) -> None:
        if self.best and self.standing != self._told:
            self._told = self.standing
            note(f"{self.standing} after {self.seconds:.0f} s: {self.best[0].givens.decode()}")

    def _has_arrived(self) -> bool:
        return bool(self.best) and self.goal.is_met_by(self.best[0].value)


class _Watch(Progress):
    def __init__(self, hunt: Hunt) -> None:
        super().__init__(lambda: None)
        self._hunt = hunt

    def describe(self, done: int) -> str:
        clock = timedelta(seconds=round(self._hunt.seconds))
        return f"{clock}  {super().describe(self._hunt.met)}  best: {self._hunt.standing}"


def hunt(
    seeds: Source | Iterable[Source] = (),
    *,
    maximise: str | None = None,
    minimise: str | None = None,
    until: float | None = None,
    pattern: PatternLike | None = None,
    count: int = 20,
    max_seconds: float | None = 60,
    seed: int | str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Return the `count` best minimal puzzles that a climb from some seeds, or from random puzzles, finds.

    Give `er`, `clues` or a measure to `maximise` or to `minimise`. The hunt ends after `max_seconds`, on
    reaching the value `until`, or when it is interrupted, and gives what it has, with the columns of
    `wb hunt --format csv`. `pattern` is a file, its text, or a `Puzzle`.

    >>> bool(hunt(minimise="clues", until=21)["clues"][0] <= 21)
    True
    """
    goal, sources = Goal.of(maximise, minimise, until, pattern), Sources(seeds, **reading)
    run = Hunt(sources, goal, count, max_seconds=max_seconds, seed=seed, time_limit=time_limit, jobs=jobs)
    with contextlib.suppress(KeyboardInterrupt):
        run.run()
    table = run.table()
    return table.frame(table.columns)
