"""Records for fine-tuning: a puzzle's prompt, and a reply that reasons its way to the answer."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from strategies import LADDERS

from ..batch.driver import tables_of
from ..batch.jobs import FEW_ROWS, Job
from ..batch.kit import Kit
from ..batch.table import Column, Row, Values
from ..explaining.paths import solution_path
from ..explaining.traces import UNSOLVED
from ..explaining.transcripts import as_reasoning
from ..formats.entries import batches_of_lines
from ..formats.prompts.writing import as_prompt, grid_rows
from ..language import Wording
from ..puzzles.puzzle import About, Puzzle, Status
from ..support.errors import UnmetRequestError
from ..support.markup import printable
from ..support.progress import log

MESSAGES = "messages"


@dataclass(frozen=True)
class Chat(Job):
    lang: str
    time_limit: float | None

    @property
    def results(self) -> dict[str, Column]:
        return {"record": Values()}

    @property
    def needs_process(self) -> bool:
        return True

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        puzzle = replace(puzzle, about=About())  # explanations name digits, and know no other alphabet
        try:
            question = as_prompt(puzzle, self.lang)
            path = solution_path(puzzle, ladder=LADDERS["modern"], time_limit=self.time_limit)
        except (ValueError, UnmetRequestError) as error:
            return {"status": Status.UNSUPPORTED, "message": str(error)}
        if not path.solved:
            return dict(UNSOLVED)
        answer = f"<answer>\n{grid_rows(puzzle, str(path.end))}\n</answer>"
        reply = "\n\n".join(filter(None, [as_reasoning(path, Wording(self.lang)), answer]))
        messages = [{"role": "user", "content": question}, {"role": "assistant", "content": reply}]
        record = {MESSAGES: messages, "puzzle": str(puzzle), "solution": puzzle.shown(str(path.end))}
        return {"status": Status.OK, "record": json.dumps(record)}


def add_messages(path: Path, job: Chat, jobs: int | None, copies: int = 0) -> Counter[str]:
    """Rewrite a file of JSON Lines as chats, and count the `originals` and `copies` that are left out."""
    plain, lost = path.rename(path.with_suffix(".plain")), Counter[str]()
    with plain.open("rb") as lines, plain.open("rb") as again, path.open("wb") as file:
        batches = batches_of_lines((json.loads(line)["puzzle"] for line in again), FEW_ROWS)
        told = (row for table in tables_of(job, batches, jobs) for row in table.records())
        for number, (line, row) in enumerate(zip(lines, told, strict=True)):
            if row["record"]:
                chat = json.loads(row["record"])
                text = json.dumps(chat | json.loads(line) | chat, ensure_ascii=False)
                file.write(f"{text}\n".encode(errors="backslashreplace"))
            else:
                log.warning(printable(f"{path.name} leaves out {row['puzzle'][:90]}: {row['message']}"))
                lost["copies" if number % (1 + copies) else "originals"] += 1
    plain.unlink()
    return lost
