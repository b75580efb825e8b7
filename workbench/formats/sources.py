"""Sources: files, folders, standard input, and puzzles or game IDs given directly."""

import bisect
import contextlib
import glob
import hashlib
import io
import itertools
import os
import re
import reprlib
import shutil
import sys
import tempfile
import weakref
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol, Self, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from strategies import Constraint, Position
from strategies.sieve import BATCH_ROWS

from ..language.unreadable import Unreadable
from ..puzzles.game_ids import is_game_id
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from ..support.progress import note
from . import variants
from .arrays import as_npy
from .decoding import check_encoding
from .entries import Batch, Entry, Fields, Found, Value
from .fields import CELL_SIGNS, NEARLY_A_PUZZLE, puzzles_in_line
from .headers import SAMPLE_ROWS, cell_text, columns_named, distinct, header_for
from .photos.pictures import SUFFIXES as PICTURES
from .plugins import constraints_in, load_engines
from .scanner import lone_code
from .side_fields import beside_each, columns_tell_rules
from .streams import read_stream
from .text import plain
from .unread_rules import may_tell_rules
from .variants.assumptions import Assumptions
from .variants.plain import plain_line


class HasPuzzle(Protocol):
    """This is a value such as a `GeneratedPuzzle`, an `Entry` or a `Rating`."""

    @property
    def puzzle(self) -> Puzzle | None: ...


PuzzleLike = Puzzle | Position | HasPuzzle | str | NDArray[Any]
Source = PuzzleLike | os.PathLike[str] | bytes

STANDARD_INPUT, ARGUMENT = "-", "argument"

# What a folder of puzzles holds beside them. Named on its own, such a file is read like any other.
_NOT_PUZZLES = set(".md .rst .html .pdf .svg .toml .py .pyc .ini .db".split())
_ONE_COLUMN = 'give a DataFrame with a column named puzzle, or the one column that holds them: table["grid"]'
_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,9}$")
_BOOKKEEPING = (".", "~$", "_SUCCESS", "_metadata", "_common_metadata")  # hidden, Excel's and Spark's


class Reading(TypedDict, total=False):
    """This holds the options of every function that reads sources."""

    encoding: str | None  # of text files; by default it is detected
    pictures: bool  # whether those in folders are read too
    variant: str | Iterable[str] | None  # rules to add, such as "diagonal,anti-knight"
    box: str | tuple[int, int] | None  # the rows and columns of a plain grid's boxes, such as "3x2"
    alphabet: str | None  # a plain grid's symbols, such as "0-9A-F"
    constraints: Iterable[Constraint]  # of your own, to add to every puzzle
    plugins: Iterable[str | os.PathLike[str]]  # Python files to run, for their constraints and kinds of clue
    ignore_unread: bool  # whether to judge by the rules that were read, though a source may hold more


def parted(options: Mapping[str, Any]) -> tuple[dict[str, Any], Reading]:
    """Return a function's own options, and those that say how to read. The first may name an engine."""
    reading = {name: value for name, value in options.items() if name in Reading.__annotations__}
    if "plugins" in reading:
        reading["plugins"] = list(reading["plugins"])
        load_engines(reading["plugins"])
    return {name: options[name] for name in options.keys() - reading.keys()}, cast("Reading", reading)


class _Text(NamedTuple):
    """This is content that was given directly."""

    data: bytes
    is_one_line: bool = False
    encoding: str | None = None


class _Alone(list[Source]):
    """This is a source that was not given in a list."""


class TableRows(list[Source]):
    """This holds the puzzles of a Series or a DataFrame, with its index and any other columns."""

    def __init__(self, table: Any) -> None:
        self.labels, self.others = table.index, None
        if hasattr(table, "columns"):
            names = list(map(str, table.columns))
            place = _puzzle_column(table, names)
            others = [other for other in range(len(names)) if other != place]
            self.others = table.iloc[:, others].set_axis(distinct(names[each] for each in others), axis=1)
            table = table.iloc[:, place]
        super().__init__(table)
        sample = list(range(min(len(self), SAMPLE_ROWS)))
        self._tells_rules = self.others is not None and columns_tell_rules(
            self.others.columns, self.fields(sample)
        )

    def may_tell_rules(self, rows: list[int]) -> bool:
        if self.others is None or self._tells_rules:
            return self._tells_rules
        values = self.others.iloc[rows].select_dtypes(exclude="number").to_numpy().ravel()
        return may_tell_rules(
            "\n".join(each for each in values if isinstance(each, str)), self.others.columns
        )

    def fields(self, rows: list[int]) -> list[Fields]:
        """Return the other columns of some rows, in plain Python values."""
        others = cast("Any", self.others).iloc[rows].astype(object)
        return [
            {name: _in_python(value) for name, value in row.items()}
            for row in others.where(others.notna(), None).to_dict("records") or [{}] * len(rows)
        ]


def _puzzle_column(table: Any, names: list[str]) -> int:
    """Unless just one column is named for puzzles, choose as in a file. A named one may hold any source."""
    named = columns_named(names, table.iloc[0] if len(table) else ())
    if len(named) != 1:
        rows = table.head(SAMPLE_ROWS).itertuples(index=False)
        sample = [[cell_text(_in_python(value)) for value in row] for row in rows]
        header = header_for(names, sample, by_name_only=bool(named))
        named = header.columns if header and header.span == 1 and not header.ambiguity else named
    if not named:
        raise WorkbenchError(_ONE_COLUMN)
    return named[0]


def _in_python(value: Any) -> Any:
    """Parquet's lists come into pandas as arrays, at any depth."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {name: _in_python(each) for name, each in value.items()}
    return list(map(_in_python, value)) if isinstance(value, list) else value


_Part = Path | str | _Text | Value  # a `str` is standard input, and a value needs no reading


class Sources:
    """This holds some sources, checked before anything is read. Iterating gives their entries in batches.

    Raises `WorkbenchError` for a file that is missing or cannot be opened. Any other item of a list or
    a Series that is no puzzle becomes an unreadable entry.
    """

    def __init__(
        self,
        sources: Source | Iterable[Source],
        *,
        keep_text: bool = False,
        keep_fields: bool = False,
        encoding: str | None = None,
        variant: str | Iterable[str] | None = None,
        box: str | tuple[int, int] | None = None,
        alphabet: str | None = None,
        pictures: bool = False,
        constraints: Iterable[Constraint] = (),
        plugins: Iterable[str | os.PathLike[str]] = (),
        ignore_unread: bool = False,
    ) -> None:
        check_encoding(encoding)
        self._skipped_suffixes = _NOT_PUZZLES if pictures else _NOT_PUZZLES | PICTURES
        self.plugins = list(dict.fromkeys(map(Path, plugins)))
        load_engines(self.plugins)
        constraints = [*constraints, *(each for path in self.plugins for each in constraints_in(path))]
        self.assumptions = Assumptions.of(variant, box, alphabet, constraints, ignore_unread)
        self.encoding = encoding
        self.skipped: list[Path] = []  # files in folders that are not read
        self._blank = Batch(ARGUMENT, texts=[] if keep_text else None, fields=[] if keep_fields else None)
        self.keeps_fields = keep_fields
        self._given = listed_sources(sources)
        parts = [self._parts_of(source, is_alone=isinstance(self._given, _Alone)) for source in self._given]
        self._rows = self._given if isinstance(self._given, TableRows) else None
        self._parts = [part for each in parts for part in each]
        self._items = [item for item, each in enumerate(parts) for _ in each]  # that gave each part
        self._starts: list[int] = []  # how many entries come before each part
        self._sizes = [_size(part) for part in self._parts]
        self._copies: dict[int, BinaryIO] = {}  # of pipes, by their place among the parts
        self._rows_read = self._bytes_read = 0

    @property
    def files(self) -> list[Path]:
        return [part for part in self._parts if isinstance(part, Path)]

    @property
    def names(self) -> list[str]:
        return [ARGUMENT if isinstance(each, bytes) else str(each) for each in self._given]

    @property
    def options(self) -> dict[str, object]:
        """Tell how they are read, as the options of a command."""
        has_pictures = self._skipped_suffixes.isdisjoint(PICTURES)
        return {
            "--encoding": self.encoding,
            **self.assumptions.options,
            "--pictures": has_pictures,
            "--plugin": self.plugins,
        }

    def index_of(self, entries: Iterable[int]) -> Any:
        """Return the labels of some entries that have been read, if a Series or a DataFrame gave them."""
        return None if self._rows is None else self._rows.labels.take(self._items_of(entries))

    def _items_of(self, entries: Iterable[int]) -> list[int]:
        return [self._items[bisect.bisect_right(self._starts, entry) - 1] for entry in entries]

    @property
    def expected_rows(self) -> int | None:
        """Return an estimate from what has been read so far, unless the input is a pipe."""
        if None in self._sizes or not self._bytes_read:
            return None
        return round(self._rows_read * sum(filter(None, self._sizes)) / self._bytes_read)

    def noting_skipped(self) -> Self:
        """Name the files that are passed over, once for a run."""
        for path in self.skipped:
            note(f"skipped {path}, which is not a puzzle file")
        return self

    def fingerprints(self) -> list[tuple[str, str]] | None:
        """Return each source's name and a digest of its content, or None if one is a pipe."""
        if None in self._sizes:
            return None
        return [(str(part) if isinstance(part, Path) else ARGUMENT, _digest(part)) for part in self._parts]

    def copy_pipes(self) -> None:
        """Read each pipe into a temporary file, so that the sources can be gone through twice."""
        for place, (part, size) in enumerate(zip(self._parts, self._sizes, strict=True)):
            if size is None and place not in self._copies:
                copy = self._copies[place] = tempfile.TemporaryFile()  # noqa: SIM115
                weakref.finalize(self, copy.close)
                with _open(part) as stream:
                    shutil.copyfileobj(stream, copy)

    def only(self, taker: str) -> Entry:
        """Return the one entry, which can still be read afterwards."""
        self.copy_pipes()
        return only_entry(itertools.chain.from_iterable(self), taker)

    def after(self, entries: int) -> Iterator[Batch]:
        """Yield the batches, less the first so many entries."""
        for batch in self:
            if batch.first + len(batch) > entries:
                yield batch.part(max(0, entries - batch.first), len(batch))

    def __iter__(self) -> Iterator[Batch]:
        self._rows_read = self._bytes_read = 0
        for batch in self.assumptions.during(self._batches()):
            batch = self.assumptions.applied_to(self._with_columns(batch))
            for start in range(0, len(batch), BATCH_ROWS):
                part = batch.part(start, start + BATCH_ROWS)
                part.first = self._rows_read
                self._rows_read += len(part)
                if part.fields is not None and self._rows and self._rows.others is not None:
                    part.fields = self._rows.fields(self._items_of(range(part.first, self._rows_read)))
                yield part

    def _with_columns(self, batch: Batch) -> Batch:
        """The other columns of a DataFrame may give rules, as those of a file do."""
        if not self._rows or self._rows.others is None:
            return batch
        rows = self._items_of(range(self._rows_read, self._rows_read + len(batch)))
        return beside_each(batch, self._rows.fields(rows)) if self._rows.may_tell_rules(rows) else batch

    def _batches(self) -> Iterator[Batch]:
        """Consecutive puzzles that were given directly share a batch, numbered as its lines."""
        direct, given, self._starts = self._blank.holding(), 0, []
        for place, (part, size) in enumerate(zip(self._parts, self._sizes, strict=True)):
            before = self._bytes_read
            if not isinstance(part, Path | str):
                given += 1
            self._starts.append(self._rows_read + len(direct))
            if isinstance(part, Value):
                direct.add(Found(given, part))
            else:
                yield direct
                direct = self._blank.holding()
                for batch in self._read(place, part):
                    if isinstance(part, _Text) and part.is_one_line:
                        batch.lines = [line and given for line in batch.lines]
                    yield batch
            self._bytes_read = before + (size or 0)
        yield direct

    def _read(self, place: int, part: Path | str | _Text) -> Iterator[Batch]:
        """Yield the batches of one part, and keep count of how far the reading has got."""
        before, size, encoding = self._bytes_read, self._sizes[place], self.encoding
        blank = self._blank.holding(source=ARGUMENT if isinstance(part, _Text) else str(part))
        if isinstance(part, _Text):
            encoding = part.encoding or encoding
            if encoding in (None, "utf-8") and (found := lone_code(part.data)):
                self._bytes_read += len(part.data)
                yield blank.holding(found)
                return
        with self._open(place) as stream:
            for batch in read_stream(stream, blank, encoding):
                if size:
                    self._bytes_read = before + (round(size * (batch.share or 0)) or stream.tell())
                yield batch

    def _open(self, place: int) -> contextlib.AbstractContextManager[BinaryIO]:
        if place not in self._copies:
            return _open(self._parts[place])
        self._copies[place].seek(0)
        return contextlib.nullcontext(self._copies[place])

    def _parts_of(self, source: Source, *, is_alone: bool) -> list[_Part]:
        in_series = isinstance(self._given, TableRows)
        if in_series and isinstance(source, str) and not re.search(r"\w|.{81}", source):
            return [Unreadable("other", cause=f"{source!r} is not a puzzle")]  # here - or * names no file
        if parts := self._resolve(source):
            return parts
        if is_alone or (not in_series and _names_a_file(source)):
            raise WorkbenchError(_refusal(source))
        return [Unreadable("other", cause=_refusal(source))]

    def _resolve(self, source: Source) -> list[_Part]:
        if puzzle := _own_puzzle(source):
            return [puzzle]
        if _is_array(source) or (isinstance(source, list) and isinstance(self._given, TableRows)):
            with contextlib.suppress(ValueError):  # such as ragged rows
                return [_Text(as_npy(np.asarray(source)), is_one_line=True)]
        if isinstance(source, bytes):
            return [_Text(source)]
        if not isinstance(source, str | os.PathLike):
            return []
        if isinstance(source, str):
            if source == STANDARD_INPUT:
                return [source]
            is_file = os.path.lexists(source) and source.strip(".")  # Windows takes any dots for the folder
            if not is_file and is_puzzle_text(source):
                return [_Text(source.encode(errors="replace"), "\n" not in source, "utf-8")]
        # Windows shells leave wildcards to the program.
        names = [source] if os.path.lexists(source) else _matching(os.fspath(source))
        return [file for name in names for file in self._files_in(Path(name))]

    def _files_in(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path]
        files: list[Path] = []
        for folder, subfolders, names in os.walk(path, onerror=_refuse):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            self.skipped += [Path(folder, name) for name in subfolders if os.path.islink(Path(folder, name))]
            for file in (Path(folder, name) for name in sorted(names) if not name.startswith(_BOOKKEEPING)):
                is_read = file.is_file() and file.suffix.lower() not in self._skipped_suffixes
                (files if is_read else self.skipped).append(file)
        if not files:
            has_pictures = any(file.suffix.lower() in PICTURES for file in self.skipped)
            advice = "; --pictures reads its pictures" if has_pictures else ""
            raise WorkbenchError(f"{path}: the folder holds no puzzle file{advice}")
        return files


def listed_sources(sources: Source | Iterable[Source]) -> Collection[Source]:
    """Return the sources so that they can be gone through again. A Series keeps its index."""
    if _is_one(sources):
        return _Alone([as_npy(np.asarray(sources)) if _is_array(sources) else cast("Source", sources)])
    if hasattr(sources, "iloc"):
        return TableRows(sources)
    if isinstance(sources, Mapping) or hasattr(sources, "columns"):
        raise WorkbenchError(_ONE_COLUMN)
    items = cast("Collection[Source]", sources)
    return items if isinstance(items, _Alone | TableRows) else list(items)


def _is_one(sources: object) -> bool:
    is_several = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | Position)
    return not is_several or _is_array(sources)


def _is_array(source: object) -> bool:
    """Tell whether it is an array of digits. One of texts or objects is a list of sources."""
    return isinstance(source, np.ndarray) and source.dtype.kind in "biuf"


def _own_puzzle(source: object) -> Puzzle | None:
    """Return the puzzle in a plain line or one of the library's own values, which need no reader."""
    if isinstance(source, str):
        return plain_line(source)
    if isinstance(source, Position):
        return Puzzle.from_position(source)
    puzzle = getattr(source, "puzzle", source)
    return puzzle if isinstance(puzzle, Puzzle) else None


def _matching(pattern: str) -> list[str]:
    return [] if "\0" in pattern else sorted(glob.glob(pattern))


def _names_a_file(source: object) -> bool:
    return isinstance(source, os.PathLike) or (isinstance(source, str) and bool(_FILE_NAME.search(source)))


def _refusal(source: object) -> str:
    if isinstance(source, Entry):
        return source.message
    if isinstance(source, str | os.PathLike) and (name := os.fspath(source)).strip():
        return f"{name[:300]}: no such file or folder, and not a puzzle"
    return f"{reprlib.repr(source)} is not a file name or a puzzle: give text, a path, a Puzzle or a Position"


def is_puzzle_text(text: str) -> bool:
    """Tell whether a text is meant as a puzzle, rather than as the name of a file or as a command."""
    signs = sum(sign in CELL_SIGNS for sign in plain(text))
    is_file_name = _FILE_NAME.search(text) and signs < 81
    is_dense = signs > len(text) // 4 or text.lstrip().startswith(("{", "["))  # JSON has long separators
    is_grid = signs >= (NEARLY_A_PUZZLE // 2 if is_dense else NEARLY_A_PUZZLE) and not is_file_name
    if is_grid or has_puzzle_form(text):
        return True
    return any(isinstance(value, Puzzle) or not is_file_name for value in puzzles_in_line(text))


def has_puzzle_form(text: str) -> bool:
    """Tell whether its form shows that a text is a puzzle or a game ID, however few digits it has."""
    has_lines = "\n" in text or "\r" in text.strip()  # a terminal pastes each line's end as a CR
    return has_lines or is_game_id(text) or variants.looks_like_variant(text)


def _size(part: _Part) -> int | None:
    if isinstance(part, _Text | Value):
        return len(part.data) if isinstance(part, _Text) else 82
    if isinstance(part, str) or (part.exists() and not part.is_file()):
        return None  # a pipe, which may be opened only once
    with _open(part) as stream:
        return os.fstat(stream.fileno()).st_size


def _digest(part: _Part) -> str:
    if isinstance(part, Unreadable):  # stored checkpoints have the digest of this spelling
        part = _Text(f"_Gap(cause={str(part)!r})".encode())
    with _open(part) as stream:
        return hashlib.file_digest(cast("io.RawIOBase", stream), "sha256").hexdigest()


def _open(part: _Part) -> contextlib.AbstractContextManager[BinaryIO]:
    """Streams are unbuffered, so that a read gives what a pipe has instead of waiting for more."""
    if isinstance(part, _Text | Value):
        return io.BytesIO(part.data if isinstance(part, _Text) else str(part).encode())
    if isinstance(part, str):
        return contextlib.nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
    try:
        return part.open("rb", buffering=0)
    except OSError as error:
        raise WorkbenchError(f"{part}: {error.strerror}") from error


def _refuse(error: OSError) -> None:
    raise WorkbenchError(f"{error.filename}: {error.strerror}") from error


def read(sources: Source | Iterable[Source], **reading: Unpack[Reading]) -> Iterator[Entry]:
    """Yield the entries of files, folders, `-` (standard input), bytes, or text that is a puzzle or game ID.

    The form is detected from the content. A bad entry has a message instead of a puzzle.

    >>> for entry in read("1" + "." * 80 + "\\n" + "2" + "." * 79):
    ...     print(entry.line, entry.puzzle.clues if entry.puzzle else entry.message)
    1 1
    2 80 cells instead of 81
    """
    return (entry for batch in Sources(sources, **reading) for entry in batch)


def as_position(source: PuzzleLike) -> Position:
    """Return where a player has got to in the one puzzle of a source, or else its start."""
    if isinstance(source, Position):
        return source
    puzzle = as_puzzle(source)
    return puzzle.about.progress or puzzle.position


def as_puzzle(source: Source, **reading: Unpack[Reading]) -> Puzzle:
    """Return the one puzzle in a source. Raises `WorkbenchError` if it is unreadable or not alone."""
    if (puzzle := _own_puzzle(source)) and not any(reading.values()):
        return puzzle
    if not _is_one(source):
        raise WorkbenchError(_refusal(source))
    return only_puzzle(read(source, **reading))


def only_entry(entries: Iterable[Entry], taker: str = "") -> Entry:
    """Return the one entry, or tell that `taker`, such as an option, is not for several."""
    first, *others = itertools.islice(entries, 2)
    if others:
        wanted = f"{taker} takes exactly one" if taker else "just one is wanted"
        raise WorkbenchError(f"there is more than one puzzle, and {wanted}; {others[0].origin} is the second")
    return first


def only_puzzle(entries: Iterable[Entry], taker: str = "") -> Puzzle:
    """Return the puzzle of the one entry. Raises `WorkbenchError` if it is unreadable or not alone."""
    first = next(entries := iter(entries))
    if first.puzzle is None:
        raise WorkbenchError(failure_of(first))
    only_entry(itertools.chain([first], entries), taker)
    return first.puzzle


def located(entry: Entry, cause: Unreadable) -> Unreadable:
    """Return a cause with its entry's file and line, if it has them."""
    if entry.source == ARGUMENT:
        return cause
    return Unreadable("entry.at", source=entry.source, line=entry.line, cause=cause)


def failure_of(entry: Entry) -> Unreadable:
    """Say why an entry has no puzzle, and where it is in its file, in a form for either language."""
    return located(entry, entry.failure or Unreadable("other", cause=entry.message))
