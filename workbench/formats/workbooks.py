"""Excel workbooks. A sheet is read as the tab-separated text that it would be saved as."""

import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from ..language.unreadable import Unreadable, UnreadableError
from ..support.progress import note
from .fields import UNCOMPUTED
from .headers import LINE_BREAK

LARGEST_WORKBOOK = 1 << 30  # bytes, unpacked
ROWS_PER_BLOCK = 1024
WIDEST_PADDED = 200  # columns

_STRICT = b"purl.oclc.org/ooxml"
_BARE_FORMULA = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^>]*/>)(?!\s*<(?:\w+:)?v>[^<])")


def read_sheets(blocks: Iterator[bytes]) -> list[tuple[str, Iterator[str]]]:
    """Return each sheet's name, and its text in blocks of whole lines."""
    import openpyxl

    data = io.BytesIO()
    for block in blocks:
        data.write(block)
        _check_size(data.tell())
    try:
        archive = zipfile.ZipFile(data)
        _check_archive(archive)
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            workbook = openpyxl.load_workbook(data, read_only=True, data_only=True)
            sheets = [_rows_of(sheet, values_only=True) for sheet in workbook.worksheets]
            if _has_bare_formulas(archive):
                written = openpyxl.load_workbook(data, read_only=True).worksheets
                sheets = list(map(_with_formulas_named, workbook.worksheets, written))
    except UnreadableError:
        raise
    except Exception as error:  # a damaged archive can fail in any way
        raise UnreadableError(Unreadable("archive", detail=str(error))) from error
    return [(sheet.title, _text_of(rows)) for sheet, rows in zip(workbook.worksheets, sheets, strict=True)]


def _check_archive(archive: zipfile.ZipFile) -> None:
    _check_size(sum(member.file_size for member in archive.infolist()))
    names = archive.namelist()
    if "word/document.xml" in names:
        raise UnreadableError(Unreadable("word"))
    if "[Content_Types].xml" not in names:
        raise UnreadableError(Unreadable("zip"))
    if "xl/workbook.xml" in names and _STRICT in archive.open("xl/workbook.xml").read(4096):
        raise UnreadableError(Unreadable("strict"))


def _has_bare_formulas(archive: zipfile.ZipFile) -> bool:
    """Programs that write formulas without working them out store no value beside them."""
    for name in archive.namelist():
        with archive.open(name) as file:
            end = b""
            while name.startswith("xl/worksheets/") and (block := file.read(1 << 20)):
                if _BARE_FORMULA.search(end + block):
                    return True
                end = block[-200:]
    return False


def _rows_of(sheet: Any, *, values_only: bool = False) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    yield from sheet.iter_rows(values_only=values_only)


def _with_formulas_named(stored: Any, written: Any) -> Iterator[list[object]]:
    is_told = False
    for row in zip(_rows_of(stored), _rows_of(written), strict=True):
        values = list(map(_value_of, *row))
        if UNCOMPUTED in values and not is_told:
            note(f"the sheet {stored.title} has {UNCOMPUTED}; open it in a spreadsheet program and save it")
            is_told = True
        yield values


def _value_of(stored: Any, written: Any) -> object:
    """A formula whose stored value is empty text has the type `str`."""
    is_uncomputed = written.data_type == "f" and stored.value is None and stored.data_type != "str"
    return UNCOMPUTED if is_uncomputed else stored.value


def _check_size(size: int) -> None:
    if size > LARGEST_WORKBOOK:
        raise UnreadableError(Unreadable("large-workbook", most=LARGEST_WORKBOOK >> 30))


def _text_of(rows: Iterator[Any]) -> Iterator[str]:
    try:
        block = list(itertools.islice(rows, ROWS_PER_BLOCK))
        width = min(max(map(len, block), default=0), WIDEST_PADDED)
        # A sheet does not store an empty last row or column, and a grid can have one of each.
        if width >= 8 and all(len(_cell(value)) <= 1 for row in block for value in row):
            width = max(width, 9)
            if len(block) == 8:
                block.append(())
        empty = _line((), width)
        while block:
            yield "".join([_line(row, width) if row else empty for row in block])
            block = list(itertools.islice(rows, ROWS_PER_BLOCK))
    except Exception as error:
        raise UnreadableError(Unreadable("sheet", detail=str(error))) from error


def _line(row: Iterable[object], width: int) -> str:
    cells = ["" if value is None else _cell(value) for value in row]
    return "\t".join(cells + [""] * (width - len(cells))) + "\n"


def _cell(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 1e39:
        return f"{value:.5E}"  # a sheet keeps only a number's first 15 digits
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    text = "" if value is None else re.sub(r"(?:_x000D_|\r)\n?|\n", LINE_BREAK, str(value))
    return '"' + text.replace('"', '""') + '"' if '"' in text or "\t" in text else text
