"""Getting a copy to a clipboard or a file."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from ..game.copies import copy_of
from ..game.refusals import RefusalError
from ..game.replay import Reviewer
from ..game.replies import Reply, Tone
from ..game.state import State
from ..support.markup import printable


def copy(subject: str, file: str, state: State, reviewer: Reviewer) -> Reply:
    """Copy to a file, or else to the clipboard. A path may take long to work out."""
    words = reviewer.words
    text, name = copy_of(subject, state, reviewer), words(f"copy.{subject}")
    if file:
        _write_new(Path(os.path.expanduser(file)), text)
        return Reply(words("copy.to-file", name=name, file=printable(file)), tone=Tone.GOOD, aside=True)
    if to_clipboard(text):
        return Reply(words("copy.to-clipboard", name=name), tone=Tone.GOOD, aside=True)
    return Reply(aside=True, to_copy=text)


def _write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise RefusalError("file-exists", file=path) from None
    except (OSError, ValueError) as error:
        raise RefusalError("unwritable", file=path, cause=getattr(error, "strerror", error)) from error


def to_clipboard(text: str) -> bool:
    """Tell whether one of the system's programs took the text."""
    for program in _clipboard_programs():
        if shutil.which(program[0]):
            data = text.encode("utf-16-le" if program == ["clip.exe"] else "utf-8")  # it would copy a BOM
            with contextlib.suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(program, input=data, stdout=quiet, stderr=quiet, timeout=5, check=True)
                return True
    return False


def _clipboard_programs() -> Iterator[list[str]]:
    if sys.platform == "darwin":
        yield ["pbcopy"]
    if os.environ.get("WAYLAND_DISPLAY"):
        yield ["wl-copy"]
    if os.environ.get("DISPLAY"):
        yield from (["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"])
    yield ["clip.exe"]
    if os.environ.get("TMUX"):
        yield ["tmux", "load-buffer", "-w", "-"]
