"""Reading a small TOML file that a user has typed: a ladder file or a book file."""

import re
from pathlib import Path
from typing import Any

from ..language.unreadable import UnreadableError
from .decoding import text_of

LARGEST_FILE = 1 << 20


def settings_in(path: Path, kind: str, version: int) -> dict[str, Any]:
    """Read a file of some kind, up to a version. Raises `ValueError` with a cause that says what to mend."""
    import tomllib

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise ValueError(f"a {kind} file may not be larger than {LARGEST_FILE >> 20} MB")
        settings = tomllib.loads(text := text_of(data))
    except OSError as error:
        raise ValueError(error.strerror) from error
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"this is not TOML: {error}{_advice_on(text, str(error))}") from error
    except (RecursionError, UnreadableError) as error:
        raise ValueError("this is not a text file in TOML") from error
    if str(settings.get("version", version)) not in (versions := [str(n + 1) for n in range(version)]):
        known = " or ".join(versions)
        raise ValueError(f"this release reads {kind} files of version {known}, not {settings['version']!r}")
    return settings


def _advice_on(text: str, error: str) -> str:
    found = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    if line == "[section]":
        return "; each section begins with [[section]]"
    if "\\" in line:
        return "; write a path with /, or in 'single quotes'"
    if "=" in line:
        return f'; that line is {line[:80]!r}; text goes in "straight quotes"'
    return f"; that line is {line[:80]!r}" if line else ""
