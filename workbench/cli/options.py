"""Arguments and options that mean the same in every command.

A group of options that make one value together are the parameters of a function or a class. A command
that annotates a parameter with that group has those options, and gets the value.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from strategies.measures import MEASURES

from ..engines.engine import DEFAULT_TIME_LIMIT as DEFAULT_TIME_LIMIT
from ..formats.ladders import LadderChoice
from ..language import Language, Notation, Wording
from ..support.errors import WorkbenchError
from ..support.files import choose_format, write_output
from ..support.phrasing import split_commas
from .exits import Exit, exit_for
from .help import Heading
from .parameters import Reads

if TYPE_CHECKING:
    from ..batch.jobs import Job
    from ..formats import Reading, Sources


def _sources(metavar: str) -> Any:
    help_ = "Files, folders, typed puzzles, game IDs from `wb generate`, or - for standard input."
    return typer.Argument(metavar=metavar, help=help_, show_default=False)


SourcesArgument = Annotated[list[str], _sources("SOURCE..."), Reads.SURELY]
OptionalSourcesArgument = Annotated[list[str] | None, _sources("[SOURCE...]"), Reads.SURELY]
SourceArgument = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="A puzzle, a game ID, a file with one puzzle, or - for standard input.",
        show_default=False,
    ),
    Reads.MAYBE,
]
OutputOption = Annotated[
    Path | None,
    Heading.OUTPUT.option(
        "--output", "-o", metavar="FILE", help="Write to this file. Its suffix chooses the format."
    ),
]
JobsOption = Annotated[
    int | None,
    Heading.RUNNING.option(
        "--jobs", "-j", min=1, metavar="N", help="How many threads to use.  [default: every core]"
    ),
]
TimeLimitOption = Annotated[
    float,
    Heading.RUNNING.option(
        min=0, metavar="SECONDS", help="Give up on a puzzle after this long. 0 means never."
    ),
]
MaxSecondsOption = Annotated[
    float,
    Heading.RUNNING.option(
        min=0, metavar="SECONDS", help="Stop after this long, and keep what was found. 0 means never."
    ),
]
PATTERN_HELP = "Put the givens in these cells. The file is a grid with a dot for each empty cell."
PartialOption = Annotated[
    bool,
    Heading.SETTING.option(
        "--partial", help="Accept a draft that still has several solutions, and go as far as logic can."
    ),
]
MeasureOption = Annotated[
    list[str] | None,
    Heading.COLUMNS.option(
        metavar="NAME,...",
        help=f"Add the measures that puzzle researchers use: {', '.join(MEASURES)}, or all. te is the depth "
        "of trial and error, and b, w and bxb are lengths of chains. docs/measures.md explains each.",
    ),
]
TitleOption = Annotated[
    str | None, Heading.OUTPUT.option(metavar="TEXT", help="The title of the book or the puzzle.")
]
AuthorOption = Annotated[str | None, Heading.OUTPUT.option(metavar="TEXT", help="The name of the author.")]
LangOption = Annotated[
    Language | None,
    Heading.OUTPUT.option("--lang", help="Write in English or Chinese.  [default: your system's language]"),
]
NotationOption = Annotated[
    Notation, Heading.OUTPUT.option("--notation", help="Name cells like r8c5 (rc) or like H5 (a1).")
]
WithoutOption = Annotated[
    list[str] | None,
    Heading.TECHNIQUES.option(
        metavar="ID,...",
        help="Leave out these techniques, or a whole family such as uniqueness. `wb techniques` lists them.",
    ),
]
PluginOption = Annotated[
    list[Path] | None,
    Heading.RUNNING.option(
        metavar="FILE.py", help="Run this Python file, to load your own clues, techniques or solvers."
    ),
    Reads.MAYBE,
]
ResumeOption = Annotated[
    bool, Heading.RUNNING.option("--resume", help="Continue an interrupted run that wrote to -o FILE.")
]
ClusterOption = Annotated[
    str | None,
    Heading.RUNNING.option(
        metavar="ADDRESS", help="Do the work on the Dask cluster whose scheduler is at this address."
    ),
]
LadderOption = Annotated[
    list[str] | None,
    Heading.TECHNIQUES.option(
        metavar="NAME|FILE",
        help="The ladder is the list of techniques to try, in order: classic, modern, exotic, braids, "
        "se (Sudoku Explainer's) or a TOML file. Puzzles are solved with classic unless you choose another.",
    ),
    Reads.LADDER,
]


def _chosen_ladder(
    ladder: LadderOption = None, without: WithoutOption = None, plugin: PluginOption = None
) -> LadderChoice:
    """Return the choice of a ladder, whose name is None unless one is given."""
    if len(names := list(dict.fromkeys(ladder or ()))) > 1:
        raise WorkbenchError(f"--ladder is given more than once ({', '.join(names)}); a run has one ladder")
    return LadderChoice(next(iter(names), None), split_commas(without), plugin or ())


def _ladder(
    ladder: LadderOption = None, without: WithoutOption = None, plugin: PluginOption = None
) -> LadderChoice:
    return _chosen_ladder(ladder or ["classic"], without, plugin)


@dataclass(frozen=True)
class Output:
    """This says where a command's results go, and in which of its formats."""

    path: Path | None
    asked_format: str | None
    formats: tuple[str, ...]

    @property
    def format(self) -> str:
        return choose_format(self.asked_format, self.path, self.formats)

    def write(self, content: str | bytes) -> None:
        write_output(self.path, content)


def formats(
    *names: str, help_: str = "The output format.", metavar: str | None = None
) -> Callable[..., Output]:
    """Return the group of `--format` and `--output`. The first format is the default."""
    option = Heading.OUTPUT.option("--format", metavar=metavar, help=f"{help_}  [default: {names[0]}]")

    def group(
        format_: Annotated[Literal[names] | None, option] = None,  # type: ignore[valid-type]
        output: OutputOption = None,
    ) -> Output:
        return Output(output, format_, names)

    return group


@dataclass(frozen=True)
class Batching:
    """This says how a command that gives a row for each entry runs."""

    keep_columns: Annotated[
        bool,
        Heading.OUTPUT.option(
            "--keep-columns", help="Copy the input table's other columns into the results."
        ),
    ] = False
    resume: ResumeOption = False
    cluster: ClusterOption = None
    jobs: JobsOption = None

    def run(self, job: "Job", sources: "Sources", output: Output) -> Exit:
        from ..batch.runs import Run

        run = Run(job, sources, self.jobs, self.cluster)
        return exit_for(run.write(output.path, output.format, resume=self.resume))

    def refuse(self, advice: str) -> None:
        """Refuse these options where the output has no rows."""
        if self.resume or self.cluster or self.keep_columns:
            raise WorkbenchError(
                f"--resume, --cluster and --keep-columns need a row for each puzzle; {advice}"
            )

    def sources(self, names: list[str], reading: "Reading") -> "Sources":
        from ..formats import Sources

        return Sources(names, keep_fields=self.keep_columns, **reading)


def _wording(lang: LangOption = None, notation: NotationOption = Notation.RC) -> Wording:
    return Wording(lang, notation)


def _reading(
    encoding: Annotated[
        str | None,
        Heading.READING.option(
            metavar="NAME", help="The encoding of text files, such as cp1252.  [default: detected]"
        ),
    ] = None,
    variant: Annotated[
        list[str] | None,
        Heading.READING.option(
            metavar="NAME,...",
            help="Add rules to every puzzle: diagonal, windoku, disjoint, anti-knight, anti-king or "
            "non-consecutive.",
        ),
    ] = None,
    box: Annotated[
        str | None,
        Heading.READING.option(
            metavar="RxC", help="The rows and columns of a box, such as 3x2.  [default: from the grid]"
        ),
    ] = None,
    alphabet: Annotated[
        str | None,
        Heading.READING.option(
            metavar="SYMBOLS", help="The symbols that stand for digits, such as 0-9A-F.  [default: detected]"
        ),
    ] = None,
    pictures: Annotated[
        bool, Heading.READING.option("--pictures", help="Also read the photos in a folder.")
    ] = False,
    ignore_unread: Annotated[
        bool,
        Heading.READING.option(
            "--ignore-unread", help="If a puzzle has a rule that wb cannot read, go on without that rule."
        ),
    ] = False,
    plugin: PluginOption = None,
) -> "Reading":
    return {
        "encoding": encoding,
        "pictures": pictures,
        "variant": ",".join(variant or ()) or None,
        "box": box,
        "alphabet": alphabet,
        "ignore_unread": ignore_unread,
        "plugins": plugin or (),
    }


def _design(
    title: TitleOption = None,
    author: AuthorOption = None,
    ink: Annotated[
        str | None,
        Heading.BOOK.option(
            metavar="black|colour",
            help="Print clues in black or in colour.  [default: black, but colour for a single picture]",
        ),
    ] = None,
    shade_givens: Annotated[
        bool, Heading.BOOK.option("--shade-givens", help="Shade the cells that hold givens.")
    ] = False,
    paper: Annotated[
        str | None,
        Heading.BOOK.option(
            metavar="SIZE",
            help="a4 and letter give loose sheets. Other sizes, such as 6x9, a5 or 130x200mm, give a bound "
            "book.  [default: a4]",
        ),
    ] = None,
    bound: Annotated[
        bool, Heading.BOOK.option("--bound", help="Make a bound book even on a4 or letter.")
    ] = False,
    large_print: Annotated[
        bool, Heading.BOOK.option("--large-print", help="Make a bound book in large type.")
    ] = False,
    per_page: Annotated[
        int | None,
        Heading.BOOK.option(
            metavar="1|2|4|6", help="How many puzzles go on a page.  [default: 4, or what fits a bound book]"
        ),
    ] = None,
    solutions: Annotated[
        bool | None,
        Heading.BOOK.option(
            "--solutions/--no-solutions", help="Print the solutions at the back.  [default: yes]"
        ),
    ] = None,
    with_ids: Annotated[
        bool | None,
        Heading.BOOK.option("--ids/--no-ids", help="Print each puzzle's game ID.  [default: yes]"),
    ] = None,
    level_names: Annotated[
        list[str] | None,
        Heading.BOOK.option(metavar="LEVEL=NAME,...", help="Rename the levels, as in beginner=Easy."),
    ] = None,
    show_grades: Annotated[
        bool, Heading.BOOK.option("--show-grades", help="Print grades from 1 to 10 in place of levels.")
    ] = False,
    sort: Annotated[
        str | None, Heading.BOOK.option(metavar="grade|level", help="Put the easiest puzzles first.")
    ] = None,
    lesson: Annotated[
        str | None,
        Heading.BOOK.option(
            metavar="ID",
            help="Open with a lesson on this technique. Each puzzle starts at the point where it is needed.",
        ),
    ] = None,
    font: Annotated[
        str | None,
        Heading.BOOK.option(metavar="NAME|FILE", help="A TrueType or OpenType font.  [default: DejaVu Sans]"),
        Reads.MAYBE,
    ] = None,
    lang: LangOption = None,
) -> dict[str, Any]:
    """Return only what is given, so that a book file can say the rest."""
    pairs = [item.partition("=") for item in split_commas(level_names)]
    if unpaired := [level for level, sign, _ in pairs if not sign]:
        raise WorkbenchError(f"a level is renamed as in beginner=Easy, not as {unpaired[0]!r}")
    names = {level.strip(): name.strip() for level, _, name in pairs}
    values = {"title": title, "paper": paper, "per_page": per_page, "solutions": solutions, "ids": with_ids}
    values |= {"sort": sort, "lesson": lesson, "font": font, "lang": lang, "author": author, "ink": ink}
    others = {"bound": bound, "large_print": large_print, "show_grades": show_grades, "level_names": names}
    others |= {"shade_givens": shade_givens}
    return {k: v for k, v in values.items() if v is not None} | {k: v for k, v in others.items() if v}


LadderOptions = Annotated[LadderChoice, _ladder]
BatchOptions = Annotated[Batching, Batching]
GridOutput = Annotated[Output, formats("line", "text", "csv", "jsonl", "parquet")]
ChosenLadderOptions = Annotated[LadderChoice, _chosen_ladder]
WordingOptions = Annotated[Wording, _wording]
ReadingOptions = Annotated["Reading", _reading]
BookOptions = Annotated[dict[str, Any], _design]
