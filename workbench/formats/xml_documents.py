"""XML, as a tree for `documents` to search: an element is an object of its attributes and children."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from ..language.unreadable import Unreadable, UnreadableError
from .documents import DEEPEST, TOO_DEEP, Items, search, text_at
from .entries import Found
from .fields import NEARLY_A_PUZZLE
from .text import Lines

MOST_SIBLINGS = 1000  # so many are a collection, which is searched as it comes


@dataclass
class _Element:
    name: str
    line: int
    attributes: dict[str, Any]
    children: dict[str, Items] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)

    def add(self, child: "_Element") -> None:
        siblings = self.children.setdefault(child.name, Items())
        siblings.line = siblings.line or child.line
        siblings.append(child.value())

    def value(self) -> Any:
        record = self.attributes | {
            k: items if len(items) > 1 else items[0] for k, items in self.children.items()
        }
        if self.name == "game" and (data := record.pop("data", None) or record.pop("cell_data", None)):
            return record | _open_sudoku(data)
        text = self._text()
        if len(record) == len(self.children) == 1 and not text:
            ((name, items),) = self.children.items()
            if len(items) > 1 and (name == "item" or self.name == f"{name}s"):
                return items  # the element only wraps a list
        return record | {"text": text} if record and text else record or text

    def _text(self) -> Any:
        text = "".join(self.texts)
        lines = [text_at(self.line + at, line) for at, line in enumerate(text.split("\n")) if line.strip()]
        are_puzzles = all(len(word) >= NEARLY_A_PUZZLE and " " not in word for word in map(str.strip, lines))
        if len(lines) > 1 and are_puzzles:
            return lines
        may_have_blanks = "\n" not in text and len(text) in (9, 81) and not self.children
        return text_at(self.line, text if may_have_blanks else text.strip())


def _open_sudoku(data: Any) -> dict[str, Any]:
    """An export has `digit|notes|editable|` for each cell, with more kinds of notes in later versions."""
    version, _, cells = data.partition("\n")
    parts = cells.strip().split("|")[:-1]
    if not version.startswith("version") or not parts or len(parts) % 81:
        return {"puzzle": data}
    each = len(parts) // 81
    return {"puzzle": text_at(data.line, "".join(parts[::each])), "editable": parts[each - 1 :: each]}


def read_xml(lines: Lines) -> Iterator[Found]:
    parser, skipped = expat.ParserCreate(), lines.number
    open_elements, found = [_Element("", 0, {})], list[Found]()

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > DEEPEST:
            raise UnreadableError(TOO_DEEP, lines.number)
        line = skipped + parser.CurrentLineNumber
        open_elements.append(_Element(name, line, {key: text_at(line, v) for key, v in attributes.items()}))

    def end(name: str) -> None:
        child, parent = open_elements.pop(), open_elements[-1]
        parent.add(child)
        if len(parent.children[name]) >= MOST_SIBLINGS:
            found.extend(search(parent.attributes | {name: parent.children.pop(name)}))

    def refuse_entity(*_: object) -> None:
        raise UnreadableError(Unreadable("entities"), lines.number)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: open_elements[-1].texts.append(text)
    parser.EntityDeclHandler, parser.buffer_text = refuse_entity, True
    fault = []
    try:
        while text := lines.take_block():
            parser.Parse(text if parser.CurrentByteIndex > 0 else text.lstrip(" \t"))
            yield from found
            found.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        cause = Unreadable("broken-xml", detail=expat.ErrorString(error.code))
        fault = [Found(min(skipped + error.lineno, lines.number), cause)]
    while len(open_elements) > 1:
        end(open_elements[-1].name)
    yield from sorted([*found, *search(open_elements[0].value())], key=lambda each: each.line)
    yield from fault
