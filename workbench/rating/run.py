"""A run of `wb rate`: from its options to its work, its layout and where that goes."""

import functools
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from strategies import Ladder
from strategies.catalogue import VARIANT_TECHNIQUES

from ..batch.checkpoints import Plan, Tally
from ..batch.delivery import deliver
from ..batch.layouts import Layout, jsonl_layout
from ..batch.pool import Worker, thread_count, work_through
from ..batch.results import Results, has_columns
from ..batch.table import Table
from ..errors import WorkbenchError
from ..files import choose_format, is_stream, spare_inputs
from ..formats import Batch, Reading, Source, Sources
from ..formats.sources import listed_sources
from ..ladders import LadderChoice, LadderLike
from ..phrasing import option_words, split_commas
from ..progress import note
from .human import CAVEAT
from .overview import Summary
from .rater import Rater, load_kernels
from .request import (
    COLUMNS,
    CROSS_CHECK_COLUMNS,
    Filter,
    Names,
    RatingRequest,
    bounds_of,
    levels_named,
    measures_named,
)
from .templates import line_layout, template_layout

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("text", "csv", "jsonl", "parquet", "line")


class RatingRun:
    """All that `wb rate` does. The arguments are its options, and `frame` or `write` carries it out.

    >>> RatingRun("datasets/expert.txt", technique="x-wing", cross_check=True).frame()["agree"].all()
    np.True_
    """

    def __init__(
        self,
        sources: Source | Iterable[Source],
        *,
        ladder: LadderLike | LadderChoice = "classic",
        time_limit: float | None = 60,
        level: Names = None,
        min_er: float | None = None,
        max_er: float | None = None,
        technique: Names = None,
        pearl: bool = False,
        diamond: bool = False,
        measure: Names = None,
        at_least: Mapping[str, int] | None = None,
        at_most: Mapping[str, int] | None = None,
        er: bool = True,
        canonical: bool = False,
        human: bool = False,
        grade: bool = False,
        verify: bool = False,
        cross_check: bool = False,
        keep_columns: bool = False,
        cluster: str | None = None,
        jobs: int | None = None,
        **reading: Unpack[Reading],
    ) -> None:
        if isinstance(ladder, Ladder):
            loaded, self._choice, self._ladder_files = ladder, LadderChoice(ladder.name), []
        else:
            self._choice = ladder if isinstance(ladder, LadderChoice) else LadderChoice(os.fspath(ladder))
            loaded, self._ladder_files = self._choice.load(), self._choice.files
        bounds = bounds_of(at_least, at_most)
        keep = Filter(
            levels_named(level), min_er, max_er, tuple(split_commas(technique)), pearl, diamond, bounds
        )
        self._asks_for_extras = not set(keep.techniques).isdisjoint(VARIANT_TECHNIQUES)
        self._request = RatingRequest(
            loaded, time_limit, keep, human, measures_named(measure), er, self._asks_for_extras, grade
        )
        self._names, self._reading = listed_sources(sources), reading
        self._verify, self._cross_check, self._keep_columns = verify, cross_check, keep_columns
        self._canonical, self._cluster, self._jobs = canonical, cluster, jobs
        thread_count(jobs)
        local = {"--cross-check": cross_check, "--plugin": self._choice.plugins, "--verify": verify}
        if cluster is not None and (option := next(filter(local.get, local), None)):
            raise WorkbenchError(f"{option} runs on this machine only; leave out --cluster")

    def frame(self) -> "pd.DataFrame":
        """The rows, with the columns of `wb rate --format csv`."""
        sources = Sources(self._names, keep_fields=self._keep_columns, **self._reading)
        return self._results(sources).frame(if_empty=lambda: Rater(self._request).work(Batch(""))[0])

    def write(
        self,
        output: str | os.PathLike[str] | None = None,
        format: str | None = None,
        *,
        template: str | None = None,
        resume: bool = False,
    ) -> Tally:
        """Write the rows as they come, and count the `entries` and the `bad` ones."""
        path = None if output is None else Path(output)
        if template is not None and format:
            raise WorkbenchError("--template is a format of its own; leave out --format")
        format = choose_format(format, path, FORMATS) if template is None else "template"
        has_columns(format, keep_columns=self._keep_columns and format != "text")
        keep_text = "%g" in (template or "")
        sources = Sources(self._names, keep_text=keep_text, keep_fields=self._keep_columns, **self._reading)
        spare_inputs(path, [*self._ladder_files, *sources.files])
        # Rows that are added to a draft keep its columns, though an earlier release read no variants.
        left = Plan.left_for(path.resolve()) if resume and path else None
        is_plain = left is not None and tuple(left.techniques) == self._request.ladder.ids
        counts = format not in ("line", "template") and not is_plain
        results = self._results(sources.noting_skipped(), counts=counts)
        arguments = self._arguments(sources, format, template)
        layout = self._layout(format, template, results, arguments)
        plan = self._plan(sources, format, path, arguments)
        if isinstance(plan, str) and resume:
            raise WorkbenchError(f"--resume needs {plan}")
        tally = deliver(
            sources,
            results.work,
            layout,
            path,
            plan=None if isinstance(plan, str) else plan,
            resume=resume,
            complain=template is not None,
        )
        if self._request.human and template is not None:  # the other formats carry it
            note(CAVEAT)
        if self._verify:
            note("every step agrees with its puzzle's solution")
        return tally

    def _results(self, sources: Sources, *, counts: bool = True) -> Results:
        """Without `counts` of the techniques, there is no need to look ahead for variants."""
        if sources.keeps_fields:
            sources.copy_pipes()
        self._request = replace(
            self._request, variants=self._asks_for_extras or (counts and sources.has_variants())
        )
        columns = [*self._request.columns, *CROSS_CHECK_COLUMNS * self._cross_check]
        return Results(sources, self._work, columns, self._request.reserved_names)

    def _work(self, batches: Iterable[Batch]) -> Iterator[Table]:
        request = self._request
        new_rater: Callable[[], Worker[Table]] = functools.partial(Rater, request)
        if self._canonical:
            from .canonical import CanonicalRater

            new_rater = functools.partial(CanonicalRater, request)
        if self._verify:
            from .verifying import verified

            batches = verified(batches, request.ladder, request.time_limit)
        if self._cluster is not None:
            from ..batch.cluster import work_on_cluster

            return work_on_cluster(self._cluster, batches, new_rater, self._jobs)
        load_kernels(request)
        if self._cross_check:
            from ..checking.cross_check import cross_checked

            return cross_checked(batches, new_rater, self._jobs, request.time_limit)
        return work_through(batches, new_rater, self._jobs)

    def _layout(self, format_: str, template: str | None, results: Results, arguments: list[str]) -> Layout:
        request = self._request
        added = results.columns[len(request.columns) :]
        match format_:
            case "text":
                return Summary(request, added)
            case "jsonl":
                return jsonl_layout([*COLUMNS, *request.optional_columns, *added], techniques=request.counted)
            case "csv" | "parquet":
                about = {"ladder": request.ladder.name, "techniques": request.counted}
                return results.layout(format_, ["rate", *arguments], **about)
            case "line":
                return line_layout(request)
            case "template":
                return template_layout(template or "", request)
        raise WorkbenchError(f"there is no format {format_!r}; choose from {', '.join(FORMATS)}")

    def _plan(self, sources: Sources, format_: str, output: Path | None, arguments: list[str]) -> Plan | str:
        """Or else what the run lacks to be resumed."""
        if output is None or is_stream(output):
            return "-o FILE"
        if format_ == "text":
            return "a format with a row for each puzzle, such as csv"
        if (inputs := sources.fingerprints()) is None:
            return "files as its input, as it cannot tell whether a pipe's content changed"
        inputs += [
            (str(path), hashlib.sha256(path.read_bytes()).hexdigest()) for path in self._choice.plugins
        ]
        return Plan(list(map(list, inputs)), arguments, list(self._request.counted))

    def _arguments(self, sources: Sources, format_: str, template: str | None) -> list[str]:
        """The options that decide the results, in one spelling."""
        keep, time_limit = self._request.keep, self._request.time_limit
        values = {
            "--template": template,
            "--format": None if format_ == "template" else format_,
            "--level": None if keep.levels == Filter().levels else ",".join(sorted(keep.levels)),
            "--min-er": keep.min_er,
            "--max-er": keep.max_er,
            "--technique": ",".join(sorted(keep.techniques)) or None,
            "--measure": ",".join(measure.id for measure in self._request.measures) or None,
            "--at-least": ",".join(f"{b.measure.id}={b.least}" for b in keep.bounds) or None,
            "--at-most": ",".join(f"{b.measure.id}={b.most}" for b in keep.bounds if b.has_most) or None,
            "--time-limit": None if time_limit == RatingRequest().time_limit else time_limit,
            **sources.options,
            "--pearl": keep.pearl,
            "--diamond": keep.diamond,
            "--no-er": not self._request.er,
            "--canonical": self._canonical,
            "--verify": self._verify,
            "--human": self._request.human,
            "--grade": self._request.grade,
            "--cross-check": self._cross_check,
            "--keep-columns": self._keep_columns,
        }
        return [*self._choice.arguments, *option_words(values)]
