"""A file for each grid and each solution, and a CSV file that lists them."""

import io
import re
import string
from collections.abc import Sequence
from pathlib import Path

from ..batch.layouts import csv_line
from ..diagram.shapes import INK
from ..drawing.fonts import Style
from ..drawing.png import MOST_PIXELS, rendered
from ..drawing.puzzle_picture import rules_for
from ..drawing.svg import FONTS, PAPER, draw_shapes
from ..support.errors import WorkbenchError
from ..support.files import all_or_none, write_output
from ..support.markup import tag
from ..support.progress import Progress
from .design import Design
from .paper import INCH, MM, length_of
from .pdf import Drawing, Page, pdf_of
from .printed_grids import PrintedGrid
from .problems import Problem
from .schedule import WEEKDAYS
from .typefaces import Fonts

SUFFIXES = (".svg", ".png", ".pdf")
COLUMNS = "n date weekday file solution_file level grade rules id puzzle solution".split()

_WIDTH = 90 * MM  # unless a grid needs more
_RIM, _LEAST_RIM = 0.03, 0.8  # of a cell, and in points: room for the outer wall
_SVG_UNITS = 1000  # across the picture
_FIELD = re.compile(r"\{(n|date)(?::(0[1-9])d?)?\}")


def is_pattern(output: Path) -> bool:
    """A mistyped field counts too, so that it is refused."""
    return bool(_FIELD.search(str(output)) or re.search(r"\{(n|date)\b.*\}", output.name, re.IGNORECASE))


def check_pattern(pattern: Path, *, has_dates: bool) -> None:
    if pattern.suffix.lower() not in SUFFIXES:
        raise WorkbenchError(f"{pattern}: the name of a grid must end in {', '.join(SUFFIXES)}")
    if is_pattern(pattern.parent):
        raise WorkbenchError(f"{pattern}: {{n}} and {{date}} belong in the file's name, not in a folder's")
    if unknown := re.search(r"\{.*?\}", _FIELD.sub("", pattern.name)):
        raise WorkbenchError(f"{pattern}: a name may have {{n}}, {{n:03}} or {{date}}, not {unknown[0]}")
    if "{date" in pattern.name and not has_dates:
        raise WorkbenchError("{date} needs a book file with a start and an end")


def write_column(problems: Sequence[Problem], design: Design, pattern: Path, inputs: Sequence[Path]) -> None:
    """Until every file is whole the old ones stay, so that no grid is left beside another's solution."""
    suffix, fonts, rows = pattern.suffix.lower(), Fonts(design), [COLUMNS]
    files: dict[str, tuple[PrintedGrid, float]] = {}
    for number, problem in enumerate(map(Problem.graded, problems), 1):
        name = _file_name(pattern.name, number, problem)
        plates = {name: (problem.question, design.width)}
        if design.solutions:
            answer = PrintedGrid.of_step(problem.step, problem.puzzle) if problem.step else problem.solved
            plates[f"solutions/{name}"] = answer, design.solution_width or design.width
        for file, (plate, asked) in plates.items():
            files[file] = plate, _width_of(plate, asked, design, number, suffix)
        rows.append(_row(number, problem, list(plates), design))
    index = f"{_FIELD.sub('', pattern.stem).strip(string.punctuation + ' ')}-index.csv".lstrip("-")
    with (
        all_or_none(pattern.parent, [*files, index], inputs) as drafts,
        Progress(files.__len__, "files") as progress,
    ):
        for file, (plate, width) in files.items():
            write_output(drafts / file, _picture(plate, width, suffix, design, fonts))
            progress.done += 1
        write_output(drafts / index, "\n".join(map(csv_line, rows)))


def _file_name(pattern: str, number: int, problem: Problem) -> str:
    def filled(field: re.Match[str]) -> str:
        return format(number, field[2] or "") if field[1] == "n" else str(problem.date)

    return _FIELD.sub(filled, pattern)


def _row(number: int, problem: Problem, files: Sequence[str], design: Design) -> list[str]:
    puzzle, date, level = problem.puzzle, problem.date, problem.level
    return [
        str(number),
        str(date or ""),
        WEEKDAYS[date.weekday()] if date else "",
        files[0],
        files[1] if design.solutions else "",
        design.level_names.get(level, level) if level else "",
        str(problem.grade or ""),
        design.wording.sentences(rules_for(puzzle, design.wording)),
        design.id_of(problem.id),
        str(puzzle),
        puzzle.shown(problem.solution) if design.solutions else "",
    ]


def _width_of(plate: PrintedGrid, asked: str | None, design: Design, number: int, suffix: str) -> float:
    least = plate.least_side + 2 * _rim(plate, plate.least_side) + 0.1
    width = length_of(asked, design.dpi) if asked else max(_WIDTH, least)
    if width < least:
        raise WorkbenchError(
            f"puzzle {number} does not fit in {asked}: type of 7 pt needs {least / MM + 0.5:.0f}mm"
        )
    if suffix == ".png" and (width / INCH * design.dpi) ** 2 > MOST_PIXELS:
        raise WorkbenchError(f"a PNG has at most {MOST_PIXELS:,} pixels; lower the width or the dpi")
    return width


def _rim(plate: PrintedGrid, width: float) -> float:
    return max(_RIM * width / plate.span, _LEAST_RIM)


def _picture(plate: PrintedGrid, width: float, suffix: str, design: Design, fonts: Fonts) -> bytes:
    rim = _rim(plate, width)
    drawing = plate.drawn(rim * (1 + 1j), width - 2 * rim, design)
    if suffix == ".pdf":
        return pdf_of([Page([drawing])], (width, width), design, fonts)
    if suffix == ".svg":
        return f"{_svg(drawing, width, f'{width / MM:.5g}mm', fonts)}\n".encode()
    return _png(_svg(drawing, width, str(round(width / INCH * design.dpi)), fonts), design.dpi, fonts)


def _svg(drawing: Drawing, width: float, side: str, fonts: Fonts) -> str:
    scale = _SVG_UNITS / width
    shapes = draw_shapes(drawing.shapes, scale * drawing.origin, scale * drawing.cell)
    paper = tag("rect", width=_SVG_UNITS, height=_SVG_UNITS, fill=PAPER)
    frame = {"width": side, "height": side, "viewBox": f"0 0 {_SVG_UNITS} {_SVG_UNITS}"}
    family = f'"{fonts.first(Style.REGULAR).family}",{FONTS}'
    svg = tag("svg", paper, shapes, xmlns="http://www.w3.org/2000/svg", **frame, font_family=family)
    return svg.replace(INK, "#000")  # a press would mix a screen's softer black from four inks


def _png(svg: str, dpi: int, fonts: Fonts) -> bytes:
    """The PNG records its resolution, so that a layout program gives it the right size."""
    from PIL import Image

    png = rendered(svg, own_fonts=[fonts.first(style).file for style in (Style.REGULAR, Style.BOLD)])
    Image.open(io.BytesIO(png)).convert("RGB").save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
