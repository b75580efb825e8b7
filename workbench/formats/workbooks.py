"""Excel workbooks. A sheet is read as the tab-separated text that it would be saved as."""

import datetime
import io
import itertools
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import UnreadableError
from .headers import LINE_BREAK

LARGEST_WORKBOOK = 1 << 30  # bytes, unpacked
ROWS_PER_BLOCK = 1024


def read_sheets(blocks: Iterator[bytes]) -> list[tuple[str, Iterator[str]]]:
    """Each sheet's name, and its text in blocks of whole lines."""
    import openpyxl

    data = io.BytesIO()
    for block in blocks:
        data.write(block)
        _check_size(data.tell())
    try:
        members = zipfile.ZipFile(data).infolist()
        _check_size(sum(member.file_size for member in members))
        if not any(member.filename == "[Content_Types].xml" for member in members):
            raise UnreadableError(
                "not an .xlsx workbook; unpack a .zip first, or save an .ods as .xlsx or CSV"
            )
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            workbook = openpyxl.load_workbook(data, read_only=True, data_only=True)
    except UnreadableError:
        raise
    except Exception as error:  # a damaged archive can fail in any way
        raise UnreadableError(f"this archive is not a readable .xlsx workbook ({error})") from error
    return [(sheet.title, _text_of(sheet)) for sheet in workbook.worksheets]


def _check_size(size: int) -> None:
    if size > LARGEST_WORKBOOK:
        raise UnreadableError(
            f"the workbook unpacks to more than {LARGEST_WORKBOOK >> 30} GB; save it as CSV"
        )


def _text_of(sheet: Any) -> Iterator[str]:
    try:
        sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
        rows = sheet.iter_rows(values_only=True)
        block = list(itertools.islice(rows, ROWS_PER_BLOCK))
        width = max(map(len, block), default=0)
        # A sheet does not store an empty last row or column, and a grid can have one of each.
        if width >= 8 and all(len(_cell(value)) <= 1 for row in block for value in row):
            width, block = max(width, 9), block + [()] * (len(block) == 8)
        while block:
            yield "".join(_line(row, width) for row in block)
            block = list(itertools.islice(rows, ROWS_PER_BLOCK))
    except Exception as error:
        raise UnreadableError(f"the sheet is damaged ({error})") from error


def _line(row: Iterable[object], width: int) -> str:
    cells = [_cell(value) for value in row]
    return "\t".join(cells + [""] * (width - len(cells))) + "\n"


def _cell(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 1e39:
        return f"{value:.5E}"  # a sheet keeps only a number's first 15 digits
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    text = "" if value is None else LINE_BREAK.join(str(value).strip().splitlines())
    return '"' + text.replace('"', '""') + '"' if '"' in text or "\t" in text else text
