"""The folder of drafts: one file each, replaced whole after every change."""

import hashlib
import json
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..formats.drafts import texts_in, write_draft
from ..language.unreadable import Unreadable, cause_in
from ..support.errors import WorkbenchError
from ..support.files import replacing, turn_in
from .saves import data_folder, new_name


class Draft(NamedTuple):
    name: str
    texts: dict[str, str]
    saved_at: datetime


def revision_of(texts: Mapping[str, str]) -> str:
    """Return a digest that changes with all that is saved."""
    return hashlib.sha256(write_draft(texts)).hexdigest()[:12]


class Drafts:
    """No draft is ever deleted, and none is replaced by someone who has not seen it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "drafts"

    def write(self, texts: Mapping[str, str], name: str = "", seen: str = "") -> str:
        """Save a draft and return its name, or raise `OSError`.

        It replaces the file of that name only if that still has the revision which was `seen`.
        Otherwise it becomes a draft of its own.
        """
        with turn_in(self.folder):
            if self.revision(name) not in (seen, revision_of(texts)):
                name = ""
            while not name or (not seen and self.path(name).exists()):
                name, seen = new_name(), ""
            with replacing(self.path(name)) as file:
                file.write(write_draft(texts))
        return name

    def read(self, name: str) -> Draft:
        """Raises `WorkbenchError` if there is no such draft, or its file is damaged."""
        if name not in self.names():
            raise WorkbenchError(Unreadable("no-draft", name=name[:40]))
        try:
            texts = texts_in(json.loads((path := self.path(name)).read_bytes()))
            return Draft(name, texts, datetime.fromtimestamp(path.stat().st_mtime).astimezone())
        except (OSError, ValueError, RecursionError) as error:
            raise WorkbenchError(Unreadable("within", part=str(path), cause=cause_in(error))) from error

    def revision(self, name: str) -> str | None:
        try:
            return revision_of(self.read(name).texts)
        except WorkbenchError:
            return None

    def names(self) -> list[str]:
        return [path.stem for path in self.folder.glob("*.json")]

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"
