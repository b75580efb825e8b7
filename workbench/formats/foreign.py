"""Files that hold no puzzle that can be read, known by how they begin, so that a refusal can name them."""

import re

from ..errors import UnreadableError

HEAD_BYTES = 512

_AS_TEXT = "export the puzzle from it as text"
_BINARY = {
    rb"\xd0\xcf\x11\xe0": "an old .xls or an encrypted workbook; save it as .xlsx or CSV",
    rb"BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18": (
        "a packed file that is not .gz; unpack it first, or into a pipe"
    ),
    rb".{257}ustar": "a tar archive; unpack it first",
    rb"\x80[\x02-\x05]": "a Python pickle, which is not safe to open; save it as CSV",
    rb"\x89HDF|MATLAB \d\.\d MAT": "an HDF5 or MATLAB data file; save it as CSV",
    rb"ARROW1|FEA1|\xff\xff\xff\xff": "an Arrow or Feather file; save it as Parquet",
    rb"SQLite format 3": "an SQLite database; export its table as CSV",
    rb"%PDF-": "a PDF; copy its text, or save its page as a picture",
    rb"\xac\xed\0\x05": f"a Java program's save; {_AS_TEXT}",
    rb"bplist0": f"an Apple property list; {_AS_TEXT}",
    rb"\x7fELF|MZ.\0|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe": "a program, and not a text file",
    rb"RIFF....(?:WAVE|AVI )|OggS\0|ID3[\x02-\x04]": "sound or video, and not a text file",
}
_TEXT = {
    r"version https://git-lfs\.": "a Git LFS pointer, and not the file itself; run git lfs pull",
    r"(?>c(?:[ \t].*)?\n\s*)*+p\s+w?cnf\s": "a DIMACS formula for a SAT solver, and not a puzzle",
    r"(?:<\?xml.*?>\s*)?<(?:!DOCTYPE )?ksudoku\b": f"a game saved by KSudoku; {_AS_TEXT}",
    r"(?>#.*\n)*+(?:[\d ]+\n){0,8}(?>\d+ +)*+u\d\b[u\d ]*\n": "a SudoCue .sdx position; save it as .sdk",
    r"(?>%.*\n\s*)*+(?:\w+\(\d, ?\d, ?\d\)\.\s*){8}": "a logic program's facts; write the puzzle as a grid",
    r"\{\\rtf": "rich text (RTF); save it as plain text",
}


def refuse_foreign_bytes(head: bytes) -> None:
    for signature, kind in _BINARY.items():
        if re.match(signature, head, re.DOTALL):
            raise UnreadableError(kind)


def refuse_foreign_text(head: str) -> None:
    for signature, kind in _TEXT.items():
        if re.match(signature, head):
            raise UnreadableError(kind)
