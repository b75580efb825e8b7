"""A run of `wb rate`: from its options to its work, its layout and where that goes."""

import contextlib
import functools
import hashlib
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import typer

from ..batch.checkpoints import Plan
from ..batch.delivery import resumable
from ..batch.layouts import Layout, csv_layout, jsonl_layout
from ..batch.pool import Work
from ..batch.table import Table
from ..errors import WorkbenchError
from ..formats import Batch, Sources
from ..rating.human import CAVEAT
from ..rating.overview import Summary
from ..rating.rater import Rater, load_kernels, rate_batches
from ..rating.request import COLUMNS, CROSS_CHECK_COLUMNS, Filter, RatingRequest
from ..rating.templates import line_layout, template_layout
from ..rating.verifying import CounterexampleError, verified
from .batches import conclude, open_sources, write_tables
from .output import Exit, say


@dataclass(frozen=True)
class RatingRun:
    names: list[str]  # of the sources
    options: RatingRequest
    ladder_arguments: list[str]
    plugins: list[Path]
    verify: bool
    format: str  # or `template`
    template: str | None
    output: Path | None
    keep_columns: bool
    cross_check: bool
    resume: bool
    cluster: str | None
    jobs: int | None

    def __post_init__(self) -> None:
        if self.keep_columns and self.format in ("line", "template"):
            raise WorkbenchError("this format has no place for --keep-columns; use csv, jsonl or parquet")
        local = {"--cross-check": self.cross_check, "--plugin": self.plugins, "--verify": self.verify}
        if self.cluster is not None and (option := next(filter(local.get, local), None)):
            raise WorkbenchError(f"{option} runs on this machine only; leave out --cluster")

    def carry_out(self) -> None:
        keep_text = "%g" in (self.template or "")
        sources = open_sources(self.names, self.output, keep_text=keep_text, keep_fields=self.keep_columns)
        work, kept = self._keeping_columns(sources) if self.keep_columns else (self._work, [])
        layout = self._layout([*CROSS_CHECK_COLUMNS * self.cross_check, *kept])
        plan = self._plan(sources) if self.output else "-o FILE"
        with (
            _stopping_at_a_counterexample(),
            resumable(self.output, layout, plan, resume=self.resume) as destination,
        ):
            batches = sources.after(destination.tally.entries)
            if self.verify:
                batches = verified(batches, self.options.ladder, self.options.time_limit)
            complain = self.template is not None
            write_tables(sources, work(batches), layout, destination, complain=complain)
        if self.options.human and self.template is not None:  # the other formats carry it
            say(f"wb: {CAVEAT}")
        if self.verify:
            say("wb: every step agrees with its puzzle's solution")
        if disputed := destination.tally.disputed:
            say(f"wb: THE ENGINES DISAGREE on {disputed:,} of the entries. Trust none of those verdicts.")
            raise typer.Exit(Exit.ENGINES_DISAGREE)
        conclude(destination.tally, self.output)

    def _work(self, batches: Iterable[Batch]) -> Iterator[Table]:
        new_rater = functools.partial(Rater, self.options)
        if self.cluster is not None:
            from ..batch.cluster import work_on_cluster

            yield from work_on_cluster(self.cluster, batches, new_rater, self.jobs)
        elif self.cross_check:
            from ..checking.cross_check import cross_checked

            load_kernels(self.options)
            for table in cross_checked(batches, new_rater, self.jobs, self.options.time_limit):
                for row in table.select(table["agree"].codes == 0).records():
                    say(f"wb: {row['source']}, line {row['line']}: {row['message']}")
                yield table
        else:
            yield from rate_batches(batches, self.options, self.jobs)

    def _keeping_columns(self, sources: Sources) -> tuple[Work, list[str]]:
        from ..batch.kept import KeptColumns

        kept = KeptColumns(sources, self.options.reserved_names)
        if kept.renamed:
            changes = ", ".join(f"{name} as {new_name}" for name, new_name in kept.renamed.items())
            say(f"wb: names that the results use are changed: keeping {changes}")
        if not kept.names:
            say("wb: the input has no named columns beside its puzzles, so none are kept")
        return functools.partial(kept.beside, self._work), kept.names

    def _layout(self, added: list[str]) -> Layout:
        options = self.options
        match self.format:
            case "csv":
                return csv_layout([*options.columns, *added])
            case "jsonl":
                return jsonl_layout([*COLUMNS, *options.human_columns, *added], techniques=options.ladder.ids)
            case "parquet":
                from ..batch.parquet_layout import ParquetLayout

                command = shlex.join(["wb", "rate", *self.names, *self._arguments()])
                about = {"ladder": options.ladder.name, "techniques": options.ladder.ids, "command": command}
                return ParquetLayout([*options.columns, *added], about)
            case "line":
                return line_layout(human=options.human)
            case "template":
                return template_layout(self.template or "", human=options.human)
        return Summary(tuple(added), human=options.human)

    def _plan(self, sources: Sources) -> Plan | str:
        if self.format == "text":
            return "a format with a row for each puzzle, such as csv"
        if (inputs := sources.fingerprints()) is None:
            return "files as its input, as it cannot tell whether a pipe's content changed"
        inputs += [(str(path), hashlib.sha256(path.read_bytes()).hexdigest()) for path in self.plugins]
        return Plan(list(map(list, inputs)), self._arguments(), list(self.options.ladder.ids))

    def _arguments(self) -> list[str]:
        """The options that decide the results, in one spelling."""
        keep, time_limit = self.options.keep, self.options.time_limit
        values = {
            "--template": self.template,
            "--format": None if self.format == "template" else self.format,
            "--level": None if keep.levels == Filter().levels else ",".join(sorted(keep.levels)),
            "--min-er": keep.min_er,
            "--max-er": keep.max_er,
            "--technique": ",".join(sorted(keep.techniques)) or None,
            "--time-limit": None if time_limit == RatingRequest().time_limit else time_limit,
        }
        flags = {
            "--pearl": keep.pearl,
            "--diamond": keep.diamond,
            "--verify": self.verify,
            "--human": self.options.human,
            "--cross-check": self.cross_check,
            "--keep-columns": self.keep_columns,
        }
        words = [word for name, value in values.items() if value is not None for word in (name, str(value))]
        return [*self.ladder_arguments, *words, *filter(flags.get, flags)]


@contextlib.contextmanager
def _stopping_at_a_counterexample() -> Iterator[None]:
    try:
        yield
    except CounterexampleError as error:
        say(f"wb: {error}. The position before that step, which wb hint reads:")
        say(str(error.position))
        raise typer.Exit(Exit.NOT_ALL_OK) from error
