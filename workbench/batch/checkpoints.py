"""Drafts: the rows of an unfinished run, with a checkpoint from which it can go on.

Both are hidden files beside the output. The checkpoint is replaced whole, and only once the bytes
that it counts are on the disk. So however a run ends, the last checkpoint is true, and what the
draft holds past it is cut off.
"""

import contextlib
import hashlib
import itertools
import json
import os
import re
import time
import zlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from .. import __version__
from ..support.errors import WorkbenchError
from ..support.files import lock, replacing

FORMAT_VERSION = 2
SECONDS_BETWEEN = 1.0
LARGEST_FILE = 64 << 20
_OPENING = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0)
_AFRESH = "leave out --resume to start again"


@dataclass(frozen=True)
class Tally:
    """A tally counts the entries that a run has written."""

    entries: int = 0
    bad: int = 0  # not `ok`
    disputed: int = 0  # by another engine


@dataclass(frozen=True)
class Plan:
    """A plan is all that decides a run's results."""

    command: str
    inputs: list[list[str]]  # each one's name and SHA-256
    options: list[str]  # as on the command line
    techniques: list[str]  # those with a column, as a ladder's file may be edited
    release: str = __version__  # not compared, as a later release must finish an earlier one's run
    columns: list[str] = field(default_factory=list)  # nor these; early releases did not record them

    def __post_init__(self) -> None:
        """Puzzles that were given directly count as one input, as a table may hold millions."""
        inputs = []
        for name, alike in itertools.groupby(self.inputs, lambda each: each[0]):
            digests = [digest for _, digest in alike]
            if len(digests) > 1:
                digests = [hashlib.sha256("".join(digests).encode()).hexdigest()]
            inputs.append([name, *digests])
        object.__setattr__(self, "inputs", inputs)

    @staticmethod
    def left_for(output: Path) -> "Plan | None":
        """Return the plan of an unfinished run, if there is one to resume."""
        with contextlib.suppress(OSError, WorkbenchError):
            if _hidden(output, "partial").stat().st_size:
                return Checkpoint.read(_hidden(output, "checkpoint")).plan
        return None

    def difference_from(self, earlier: "Plan") -> str:
        if self.command != earlier.command:
            return f"it was begun by wb {earlier.command}"
        if _by_name(self.options) != _by_name(earlier.options):
            return f"the options changed from '{' '.join(earlier.options)}' to '{' '.join(self.options)}'"
        if [name for name, _ in self.inputs] != (names := [name for name, _ in earlier.inputs]):
            return f"the input changed; it was {' '.join(names)[:200]}"
        pairs = zip(self.inputs, earlier.inputs, strict=True)
        if changed := [now[0] for now, before in pairs if now != before]:
            return f"the input {changed[0]} changed"
        return "" if self.techniques == earlier.techniques else "the ladder's techniques changed"


@dataclass(frozen=True)
class Checkpoint:
    plan: Plan
    tally: Tally = field(default_factory=Tally)
    size: int = 0  # of the draft
    crc32: int = 0

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        try:
            with path.open("rb") as file:
                saved = json.loads(file.read(LARGEST_FILE))
            if (version := saved.pop("version")) == 1:
                saved["plan"] = _from_version_1(saved["plan"])
            if version in (1, FORMAT_VERSION):
                plan, tally = Plan(**saved.pop("plan")), Tally(**saved.pop("tally"))
                checkpoint = cls(plan, tally, **saved)
                if all(number >= 0 for number in (checkpoint.size, *asdict(tally).values())):
                    return checkpoint
                raise ValueError("a negative count")
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise WorkbenchError(f"the checkpoint {path} is damaged; {_AFRESH}") from error
        raise WorkbenchError(
            f"{path}: this release reads versions up to {FORMAT_VERSION}, not {version!r}; {_AFRESH}"
        )

    def write(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=1).encode())


def _by_name(options: list[str]) -> list[str]:
    """Return each option with its value, so that their order does not count."""
    return sorted(re.split(r"\0(?=--)", "\0".join(options)))


def _from_version_1(plan: dict[str, Any]) -> dict[str, Any]:
    """Update an old plan. Only `wb rate` wrote those, and it spelled a time limit of 5 as 5.0."""
    pairs = itertools.pairwise(["", *plan["options"]])
    options = [f"{float(word):g}" if name == "--time-limit" else word for name, word in pairs]
    return plan | {"command": "rate", "options": options}


class Draft:
    """A draft becomes an output file once it is whole. Until it is closed, no other run can have it."""

    def __init__(self, output: Path, plan: Plan) -> None:
        self.path, self._checkpoint = _hidden(output, "partial"), _hidden(output, "checkpoint")
        self.packed = _hidden(output, "packed")  # for a format that is made from the draft
        self._output, self._state, self._saved_at = output, Checkpoint(plan), time.monotonic()
        self.file: BinaryIO = open(os.open(self.path, _OPENING, 0o666), "r+b", buffering=0)  # noqa: SIM115
        if not lock(self.file):
            self.file.close()
            raise WorkbenchError(f"another run is writing {output}")
        self.was_left = self._checkpoint.exists() and self.path.stat().st_size > 0

    @property
    def tally(self) -> Tally:
        return self._state.tally

    def restart(self) -> None:
        self._checkpoint.unlink(missing_ok=True)
        self.file.truncate(0)

    def resume(self) -> None:
        """Go on from the checkpoint. Raises `WorkbenchError`, and changes nothing, if that would be wrong."""
        saved = Checkpoint.read(self._checkpoint)
        if difference := self._state.plan.difference_from(saved.plan):
            raise WorkbenchError(f"cannot resume {self._output}: {difference}; {_AFRESH}")
        crc32, left = 0, saved.size
        while block := self.file.read(min(left, 1 << 20)):
            crc32, left = zlib.crc32(block, crc32), left - len(block)
        if left or crc32 != saved.crc32:
            raise WorkbenchError(f"cannot resume {self._output}: {self.path} is damaged; {_AFRESH}")
        self.file.truncate(saved.size)
        self._state = saved

    def add(self, data: bytes, tally: Tally) -> None:
        unwritten, state = memoryview(data), self._state
        while unwritten:
            unwritten = unwritten[self.file.write(unwritten) :]
        self._state = replace(
            state, tally=tally, size=state.size + len(data), crc32=zlib.crc32(data, state.crc32)
        )
        if not state.tally.entries or time.monotonic() - self._saved_at > SECONDS_BETWEEN:
            self.save()

    def save(self) -> None:
        os.fsync(self.file.fileno())
        self._state.write(self._checkpoint)
        self._saved_at = time.monotonic()

    def set_aside(self) -> bool:
        """Close the draft of a run that failed, and say whether there is anything to resume."""
        self.packed.unlink(missing_ok=True)
        if not self.tally.entries:
            self.discard()
            return False
        if not self.file.closed:
            with self.file, contextlib.suppress(OSError):  # or an earlier checkpoint stands
                self.file.truncate(self._state.size)
                self.save()
        return self._checkpoint.exists()

    def discard(self) -> None:
        self.file.close()
        for path in (self._checkpoint, self.packed, self.path):
            path.unlink(missing_ok=True)


def _hidden(output: Path, suffix: str) -> Path:
    name = output.name
    if len(encoded := os.fsencode(name)) > 200:  # the suffix must fit
        name = f"{name[:40]}{zlib.crc32(encoded):08x}"
    return output.with_name(f".{name}.{suffix}")
