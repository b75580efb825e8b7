"""Files that hold no puzzle that can be read, known by how they begin, so that a refusal can name them."""

import re

from ..language.unreadable import Unreadable, UnreadableError

HEAD_BYTES = 512

# Each has the key of its message.
_BINARY = {
    r"\xd0\xcf\x11\xe0": "xls",
    r"BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18": "packed",
    r".{257}ustar": "tar",
    r"\x80[\x02-\x05]": "pickle",
    r"\x89HDF|MATLAB \d\.\d MAT": "hdf5",
    r"ARROW1|FEA1|\xff\xff\xff\xff": "arrow",
    r"SQLite format 3": "sqlite",
    r"%PDF-": "pdf",
    r"\xac\xed\0\x05": "java",
    r"bplist0": "plist",
    r"\x7fELF|MZ.\0|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe": "program",
    r"RIFF....(?:WAVE|AVI )|OggS\0|ID3[\x02-\x04]": "media",
    r"GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*": "gif",
}
_TEXT = {
    r"version https://git-lfs\.": "lfs",
    r"(?>c(?:[ \t].*)?\n\s*)*+p\s+w?cnf\s": "dimacs",
    r"(?:<\?xml.*?>\s*)?<(?:!DOCTYPE )?ksudoku\b": "ksudoku",
    r"(?>#.*\n)*+(?:[\d ]+\n){0,8}(?>\d+ +)*+u\d\b[u\d ]*\n": "sdx",
    r"(?>%.*\n\s*)*+(?:\w+\(\d, ?\d, ?\d\)\.\s*){8}": "facts",
    r"\{\\rtf": "rtf",
}


def _any_of(signatures: dict[str, str]) -> str:
    return "|".join(f"(?P<{kind}>{signature})" for signature, kind in signatures.items())


_ANY_BINARY, _ANY_TEXT = re.compile(_any_of(_BINARY).encode(), re.DOTALL), re.compile(_any_of(_TEXT))


def refuse_foreign_bytes(head: bytes) -> None:
    if match := _ANY_BINARY.match(head):
        raise UnreadableError(Unreadable(str(match.lastgroup)))


def refuse_foreign_text(head: str) -> None:
    if match := _ANY_TEXT.match(head):
        raise UnreadableError(Unreadable(str(match.lastgroup)))
