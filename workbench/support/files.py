"""Writing files so that nothing is lost: the old one stays until the new one is whole."""

import contextlib
import errno
import os
import platform
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from .errors import WorkbenchError

F = TypeVar("F", bound=str)

# The formats that each suffix may stand for. The first that a command has is taken.
_NAMED_LIKE_THEIR_SUFFIX = "csv json jsonl parquet pdf svg png html dot graphml cnf mzn npy npz".split()
_SUFFIXES = {f".{name}": [name] for name in _NAMED_LIKE_THEIR_SUFFIX} | {
    ".txt": ["line", "text"],
    ".sdm": ["line"],
    ".ndjson": ["jsonl"],
    ".htm": ["html"],
    ".gv": ["dot"],
    ".pbtxt": ["cpsat"],
}


def choose_format(asked: F | None, output: Path | None, formats: Sequence[F]) -> F:
    """Return the format asked for, or else the one that the output's suffix stands for, or else the first."""
    if asked is not None or output is None or not output.suffix:
        return formats[0] if asked is None else asked
    for name in _SUFFIXES.get(output.suffix.lower(), ()):
        if name in formats:
            return cast("F", name)
    offered = (suffix for suffix, names in _SUFFIXES.items() if not set(names).isdisjoint(formats))
    raise WorkbenchError(f"{output}: no format has that suffix; use {', '.join(offered)}, or add --format")


def spare_inputs(output: Path | None, inputs: Iterable[Path | int]) -> None:
    """Refuse an output that is also one of some inputs, which are paths or file descriptors."""
    if output and output.is_file() and any(os.path.samestat(output.stat(), os.stat(i)) for i in inputs):
        raise WorkbenchError(f"{output} is also an input; write to another file")


def check_folder(folder: Path, names: Iterable[str], inputs: Collection[Path]) -> Path:
    """Refuse a folder that cannot take some files, and give the nearest part of its path that exists."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise WorkbenchError(f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise WorkbenchError(f"cannot write in {nearest}: permission denied")
    for path in (folder / name for name in names):
        if path.is_dir():
            raise WorkbenchError(f"{path} is a folder, and a file of that name is to be written")
        spare_inputs(path, inputs)
    return nearest


@contextlib.contextmanager
def all_or_none(folder: Path, names: Sequence[str], inputs: Collection[Path]) -> Iterator[Path]:
    """Provide a scratch folder, whose files move into the real one when all are whole."""
    drafts = partial_for(check_folder(folder, names, inputs) / "drafts")
    parents = {Path(name).parent for name in names}
    for parent in parents:
        check_folder(folder / parent, [], [])
    try:
        with naming_failures(folder):
            for parent in parents:
                (drafts / parent).mkdir(parents=True, exist_ok=True)
            yield drafts
            for parent in parents:
                (folder / parent).mkdir(parents=True, exist_ok=True)
            for name in names:
                put_in_place(drafts / name, folder / name)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def partial_for(target: Path) -> Path:
    """Return a new name beside it. Unlike a temporary file, what is made there gets the usual permissions."""
    return target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Provide a new file, which takes the path only if all goes well and it is on the disk.

    Raises `OSError`.
    """
    target = path.resolve()
    partial = partial_for(target)
    try:
        with partial.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        put_in_place(partial, target)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


@contextlib.contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Open standard output, a device or a pipe, or else a file that is `replacing` any old one."""
    if path is None or str(path) == "-":
        with naming_failures(Path("-")):
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.flush()
        return
    with naming_failures(path), path.open("wb") if is_stream(path) else replacing(path) as stream:
        yield stream


@contextlib.contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, TimeoutError) or (is_closed_pipe(error) and is_stream(path)):
            raise
        name = "to standard output" if str(path) == "-" else path
        raise WorkbenchError(f"cannot write {name}: {error.strerror or error}") from error


def is_closed_pipe(error: Exception) -> bool:
    """Tell whether the reader of the output has gone. Windows tells of that as an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and platform.system() == "Windows")


def write_output(path: Path | None, content: str | bytes) -> None:
    """Write a whole result to a file or to standard output. Text gets a last newline."""
    with open_output(path) as stream:
        stream.write(f"{content}\n".encode() if isinstance(content, str) else content)


def is_stream(path: Path) -> bool:
    """Tell whether it is standard output, a device or a pipe."""
    return str(path) == "-" or (path.exists() and not path.is_file())


def put_in_place(partial: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, partial)
    partial.replace(target)


@contextlib.contextmanager
def turn_in(folder: Path) -> Iterator[None]:
    """Make a folder if need be, and keep other windows from writing in it meanwhile."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("ab") as turn:
        lock(turn, waits=True)
        yield


def lock(file: BinaryIO, *, waits: bool = False) -> bool:
    """Take an open file for this process alone. The system lifts the lock however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if waits else msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a network drive that has no locks
    return True
