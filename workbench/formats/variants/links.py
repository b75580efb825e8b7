"""Links to f-puzzles, SudokuPad and Sudoku Maker, which hold a whole puzzle packed with lz-string."""

import base64
import json
import re
from urllib.parse import unquote

from ...language.unreadable import refusal
from ...puzzles.puzzle import Puzzle
from .detection import LINE_IN_A_LINK, reader_for
from .sudokupad import parse_shorthand

MOST_UNPACKED = 4 << 20  # characters

_REFUSALS = {r"/penpa-edit": "penpa", r"(?:/|puzzleid=)scf\S{20}": "scf"}
_PACKED = re.compile(
    r"(?:[?&]load=|(?:^|[/=])(?:fpuzzles|fpuz|scl|ctc)(?=N4|[\w+/%]{40})|^(?=N4[IS][gw]))([\w+/=% ]*)", re.A
)
_MAKER = re.compile(r"sudokumaker\.app/?\S*?[?&]puzzle=([\w+$% -]+)|^(N4Ig[\w+$%]*-[\w+$%-]*)$", re.A)
_BASE64 = re.compile("[A-Za-z0-9+/]+")
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))  # a code has its lowest bit first


def read_link(text: str) -> Puzzle | None:
    """Return the puzzle in a line with a link, or None if it stands there as 81 cells.

    Raises `ValueError`.
    """
    may_be_makers = "sudokumaker" in text or text.startswith("N4Ig")
    packed = (_MAKER.search(text) if may_be_makers else None) or _PACKED.search(text)
    if not packed or "/penpa-edit" in text:
        if LINE_IN_A_LINK.search(text):
            return None
        raise refusal(next((why for form, why in _REFUSALS.items() if re.search(form, text)), "short-link"))
    content = unpack(unquote(packed[packed.lastindex or 0]).replace(" ", "+").replace("-", "/"))
    try:
        document = json.loads(content)
    except ValueError:
        document = parse_shorthand(content)
    if not (read := reader_for(document, is_linked=True)):
        raise refusal("other-link")
    return read(document)


def link_to(document: str) -> str:
    """Return a SudokuPad link, from f-puzzles JSON that is all ASCII."""
    import lzstring

    return f"https://sudokupad.app/fpuzzles{lzstring.compress_to_base64(document)}"


def unpack(payload: str) -> str:
    """Return the text in lz-string's Base64.

    The libraries cannot stop at a limit, and a link can hold gigabytes.
    """
    if len(payload) > MOST_UNPACKED:
        raise refusal("large-link", most=MOST_UNPACKED >> 20)
    signs = match[0] if (match := _BASE64.match(payload)) else ""
    data = base64.b64decode(signs + "A" * (-len(signs) % 4)).translate(_MIRRORED)
    words, text, before = ["", "", ""], "", ""  # codes 0 and 1 bring a new character, and 2 ends
    bits = held = at = 0  # the bits at hand, their number, and the bytes that they were taken from
    known, width, mask = len(words), 2, 0b11  # a code has the bits that it takes to count the words
    while True:
        if held < 48:  # fewer than a code and a character may take
            if at > len(data) + 32:
                raise refusal("damaged-link")
            bits, held, at = bits | int.from_bytes(data[at : at + 32], "little") << held, held + 256, at + 32
        code, bits, held = bits & mask, bits >> width, held - width
        if 2 < code < known:
            word = words[code]
        elif code == known and before:
            word = before + before[0]
        elif code < 2:
            size = 8 << code
            word, bits, held = chr(bits & (1 << size) - 1), bits >> size, held - size
            words.append(word)
        elif code == 2 and 8 * at - held <= 6 * len(signs):
            break
        else:
            raise refusal("damaged-link")
        text += word
        if len(text) > MOST_UNPACKED:
            raise refusal("large-link", most=MOST_UNPACKED >> 20)
        if before:
            words.append(before + word[0])
        before, known = word, len(words)
        if known > mask:
            width, mask = width + 1, 2 * mask + 1
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
