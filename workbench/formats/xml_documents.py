"""Open Sudoku's XML, in which every `game` element is a puzzle, and other XML with puzzles as text."""

from collections.abc import Iterator
from xml.parsers import expat

from ..errors import UnreadableError
from .entries import Found
from .fields import puzzle_in_cell
from .text import Lines

DEEPEST = 100


def read_xml(lines: Lines) -> Iterator[Found]:
    parser = expat.ParserCreate()
    found: list[Found] = []
    depth = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > DEEPEST:
            raise UnreadableError(f"XML nested more than {DEEPEST} deep", lines.number)
        if name == "game":
            data = attributes.get("data") or attributes.get("cell_data", "")
            value = puzzle_in_cell(data) or f"the game's data is {data[:40]!r}, which is not a puzzle"
            found.append(Found(skipped + parser.CurrentLineNumber, value))

    def end(_name: str) -> None:
        nonlocal depth
        depth -= 1

    def text(content: str) -> None:
        if value := puzzle_in_cell(content):
            found.append(Found(skipped + parser.CurrentLineNumber, value))

    def refuse_entity(*_: object) -> None:
        raise UnreadableError("XML that declares entities is not read", lines.number)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse_entity
    while not next(lines.ahead(), "<").strip():
        lines.take()
    skipped = lines.number
    try:
        while (line := lines.take()) is not None:
            parser.Parse(line.lstrip() + "\n")
            yield from found
            found.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        found.append(
            Found(
                min(skipped + error.lineno, lines.number),
                f"broken XML: {expat.ErrorString(error.code)}",
            )
        )
    yield from found
