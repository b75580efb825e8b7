"""Breaking text into lines, for pictures and for books."""

import re
import unicodedata
from collections.abc import Callable, Iterator

# A Chinese character or a word, with the punctuation that must stay on its line.
_WORD = re.compile(r"(?:[（“]?[\u3400-\u9fff]|[^\s\u3000-\u9fff\uff00-\uffef]+|\S)[，。；：、！？）”]*\s*")


def width_of(words: str, size: float) -> float:
    """Return an estimate that errs on the wide side, as the viewer chooses the font."""
    return size * sum(map(_advance, words))


def wrap(
    line: str, width: float, size: float, measure: Callable[[str, float], float] = width_of
) -> Iterator[str]:
    """Break at spaces, and between Chinese characters except before their punctuation.

    >>> list(wrap("one two three", 50, 10)), list(wrap("一二三。四", 30, 10))
    (['one two', 'three'], ['一二', '三。四'])
    """
    current = ""
    for word in _WORD.findall(line):
        for piece in [word] if measure(word.rstrip(), size) <= width else word:
            if current and measure(current + piece.rstrip(), size) > width:
                yield current.rstrip()
                current = ""
            current += piece
    yield current.rstrip()


def indent_of(line: str, size: float, width: float) -> float:
    """Return the room for a line's leading spaces, which is at most half of the width."""
    return min((len(line) - len(line.lstrip())) * size / 2, width / 2)


def _advance(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in " .,:;'|!ijl":
        return 0.33
    if character in "()[]{}-/frtI":
        return 0.42
    if character in "mwMW%@":
        return 0.98
    return 0.64 if character.isascii() and character.isalnum() and not character.isupper() else 0.84
