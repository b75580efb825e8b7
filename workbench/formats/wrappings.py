"""What forums, mail and programs put around a puzzle."""

import re

_ROW = r"\d(?:[ ,]+\d){8}"
_WRAPPINGS = [
    (re.compile(pattern, re.IGNORECASE), inner)
    for pattern, inner in (
        (r"^(?:\s*>)+ ?", ""),  # a quoted message
        (r"\[/?(?:code|quote|pre|tt|size|font)(?:=[^\]]{0,40})?\]|</?(?:pre|code|br|p) ?/?>", " "),
        (r"(?<!\*)\*\*([0-9.]{81})\*\*(?!\*)", r"\1"),  # bold
        (r"\((\d(?:, ?\d){8})\)", r"[\1]"),  # a tuple
        (rf"^(?:\s*\w+ ?=)?\s*\[ ?({_ROW}) ?;\s*$", r"\1"),  # the first row in MATLAB
        (r"(?<![\d.])(\d)\.0+e\+00\b", r"\1"),  # numpy.savetxt
    )
]
_SIGNS = re.compile(r"[>\[(*]|e\+00")


def without_markup(line: str) -> str:
    """
    >>> without_markup("> > [code]4..2.9...").strip()
    '4..2.9...'
    """
    if not _SIGNS.search(line):
        return line
    for pattern, inner in _WRAPPINGS:
        line = pattern.sub(inner, line)
    return line
