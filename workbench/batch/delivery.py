"""Where the rows of a batch go as they come: straight to a stream, or to a draft that can be resumed."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Protocol

from ..cli.output import is_stream, open_output, put_in_place, say
from ..errors import WorkbenchError
from .checkpoints import Draft, Plan, Tally
from .layouts import Layout, Packed


class Destination(Protocol):
    file: BinaryIO

    @property
    def tally(self) -> Tally:
        """Of the rows that it has."""

    def add(self, data: bytes, tally: Tally) -> None: ...


class _Stream:
    def __init__(self, stream: BinaryIO) -> None:
        self.tally, self.file = Tally(), stream

    def add(self, data: bytes, tally: Tally) -> None:
        self.file.write(data)
        self.file.flush()
        self.tally = tally


@contextlib.contextmanager
def streamed(output: Path | None, layout: Layout) -> Iterator[Destination]:
    with open_output(output) as stream:
        if not isinstance(layout, Packed):
            yield _Stream(stream)
            return
        if stream.isatty():
            raise WorkbenchError("this format is not for a terminal; add -o FILE")
        with tempfile.TemporaryFile() as draft:
            yield _Stream(draft)
            layout.pack(draft, stream)


def resumable(
    output: Path | None, layout: Layout, plan: Plan | str, *, resume: bool
) -> contextlib.AbstractContextManager[Destination]:
    """A draft if there can be one, even without `resume`. In place of a plan comes the reason for none."""
    if output is None or is_stream(output):
        plan = "-o FILE"
    elif isinstance(plan, Plan):
        return _drafted(output, layout, plan, resume)
    if resume:
        raise WorkbenchError(f"--resume needs {plan}")
    return streamed(output, layout)


@contextlib.contextmanager
def _drafted(output: Path, layout: Layout, plan: Plan, resume: bool) -> Iterator[Destination]:
    draft = _open_draft(output, plan, resume)
    try:
        yield draft
        if isinstance(layout, Packed):
            draft.save()
            with draft.packed.open("wb") as stream:
                layout.pack(draft.file, stream)
            put_in_place(draft.packed, output.resolve())
        else:
            draft.file.close()
            put_in_place(draft.path, output.resolve())
    except BaseException as error:
        advice = ""
        if draft.set_aside():
            advice = "the same command with --resume goes on from where it stopped"
        if isinstance(error, OSError):
            cause = f"cannot write {output}: {error.strerror or error}"
            raise WorkbenchError(f"{cause}; once that is mended, {advice}" if advice else cause) from error
        if advice:
            say(f"wb: {output} is unfinished after {draft.tally.entries:,} entries; {advice}")
        raise
    draft.discard()


def _open_draft(output: Path, plan: Plan, resume: bool) -> Draft:
    try:
        draft = Draft(output.resolve(), plan)
    except OSError as error:
        raise WorkbenchError(f"cannot write {output}: {error.strerror}") from error
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(draft.file.close)
        if resume and draft.was_left:
            draft.resume()
            say(f"wb: resuming after {draft.tally.entries:,} entries")
        else:
            draft.restart()
            if resume:
                say(f"wb: {output} has no unfinished run, so this one starts from the beginning")
            elif draft.was_left:
                say(f"wb: starting {output} again, as --resume was not given")
        on_failure.pop_all()
    return draft
