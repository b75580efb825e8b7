"""The solutions that a table keeps beside its puzzles. Only a check pays for reading them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Unpack

from ...formats import Batch, Reading, Source, Sources, as_puzzle
from ...formats.answers import answer_text, is_solution_name, solution_among
from ...formats.sources import only_puzzle
from ...puzzles.puzzle import Puzzle, with_about

NO_GRID = "?"  # as a stored solution


class SourcesWithSolutions(Sources):
    """Each puzzle of these sources has its row's solution in `about`."""

    def __init__(
        self, sources: Source | Iterable[Source], *, keep_fields: bool, **reading: Unpack[Reading]
    ) -> None:
        super().__init__(sources, keep_fields=True, **reading)
        self.keeps_fields = keep_fields

    def __iter__(self) -> Iterator[Batch]:
        for batch in super().__iter__():
            unusual = dict(batch.unusual)
            for row, fields in enumerate(_solution_fields(batch.fields)):
                if fields and (puzzle := batch.entry(row).puzzle) and (grid := _stored(puzzle, fields)):
                    unusual[row] = with_about(puzzle, solution=grid)
            yield replace(batch, unusual=unusual)


def puzzle_with_solution(source: Source, **reading: Unpack[Reading]) -> Puzzle:
    """Return the one puzzle in a source as `as_puzzle` does, with the solution if a table has one for it."""
    if not isinstance(source, str | bytes | os.PathLike):
        return as_puzzle(source, **reading)
    sources = SourcesWithSolutions(source, keep_fields=False, **reading)
    return only_puzzle(entry for batch in sources for entry in batch)


def _solution_fields(fields: Any) -> Iterator[dict[str, Any]]:
    if not isinstance(fields, list):
        fields = fields.select(list(filter(is_solution_name, fields.schema.names))).to_pylist()
    return ({name: value for name, value in row.items() if is_solution_name(name)} for row in fields)


def _stored(puzzle: Puzzle, fields: dict[str, Any]) -> str:
    """Return a row's solution. Unless its column is `solution`, a short value may be a count or a remark."""
    meant = {
        name: value
        for name, value in fields.items()
        if len(answer_text(value)) > (0 if name.lower() == "solution" else len(puzzle.givens) // 2)
    }
    return (solution_among(meant, puzzle) or puzzle.about.solution or NO_GRID) if meant else ""
