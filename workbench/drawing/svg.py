"""SVG elements, a board's shapes as SVG, and figures that can be laid side by side.

There are no style sheets, ids or markers, so any number of pictures can share a page, and
editors and word processors show them as browsers do.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..diagram import Curve, Dot, Label, Outline, Path, Point, Ruling, Shape
from ..diagram.shapes import INK
from ..support.markup import Markup, joined, number, tag
from .wrapping import indent_of, wrap

Attributes = dict[str, str | float | None]

MUTED = "#59626d"
PAPER = "#fff"
FONTS = Markup("'DejaVu Sans',Verdana,sans-serif")
CHINESE_FONTS = Markup("'Noto Sans CJK SC','PingFang SC','Microsoft YaHei',") + FONTS


class Figure(NamedTuple):
    """These are SVG elements within a rectangle whose corner is the origin."""

    width: float
    height: float
    body: str


def pair(point: Point) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def path_through(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


def group(elements: Iterable[str], **attributes: str | float | None) -> str:
    content = joined(elements)
    return content and tag("g", content, **attributes)


def text(words: str, at: Point, **attributes: str | float | None) -> str:
    return tag("text", words, x=at.real, y=at.imag, **attributes)


def draw_shapes(shapes: Iterable[Shape], origin: Point, cell: float) -> str:
    """Render the shapes of a grid whose corner is at an origin, and whose cells have some side."""
    return joined(_element(shape, origin, cell) for shape in shapes)


def _element(shape: Shape, origin: Point, cell: float) -> str:
    def through(points: Iterable[Point]) -> str:
        return path_through(origin + cell * point for point in points)

    if isinstance(shape, Label):
        font: Attributes = {"font_size": cell * shape.size, "fill": shape.fill, "text_anchor": "middle"}
        font["font_weight"] = "bold" if shape.is_bold else None
        return text(shape.text, origin + cell * shape.baseline, **font, class_=_class_of(shape))
    pen = pen_for(shape.stroke, shape.width, getattr(shape, "dashes", ()), cell)
    match shape:
        case Ruling(edges):
            path = "".join(through([start]) + _run(end - start, cell) for start, end in edges)
            if cell * shape.width <= 1.01:  # a hairline has SVG's own width
                return tag("path", d=path, stroke=shape.stroke)
            return tag("path", d=path, **pen, stroke_linecap="square")
        case Path(points):
            ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
            return tag("path", d=through(points), fill="none", **pen, **ends)
        case Curve(points):
            start, *rest = (pair(origin + cell * point) for point in points)
            return tag("path", d=f"M{start}Q{' '.join(rest)}", fill="none", **pen)
        case Dot(centre, radius, fill):
            at, pen = origin + cell * centre, {"fill": fill or "none", **pen}
            return tag("circle", cx=at.real, cy=at.imag, r=cell * radius, **pen, class_=_class_of(shape))
        case Outline(loops, fill):
            path = "".join(f"{through(loop)}z" for loop in loops)
            return tag("path", d=path, fill=fill or "none", **pen)


def pen_for(colour: str, width: float, dashes: Iterable[float], scale: float = 1) -> Attributes:
    pattern = " ".join(number(scale * length) for length in dashes) or None
    return {"stroke": colour, "stroke_width": scale * width, "stroke_dasharray": pattern} if colour else {}


def _run(way: Point, cell: float) -> str:
    return f"{'v' if way.imag else 'h'}{cell * abs(way):g}"


def _class_of(shape: Dot | Label) -> str | None:
    return "literal" if shape.is_literal else None


def moved(figure: Figure, to: Point) -> str:
    return group([figure.body], transform=f"translate({pair(to)})") if to else figure.body


def flow(figures: Iterable[Figure], width: float, *, gap: float, row_gap: float | None = None) -> Figure:
    """Set figures from left to right, in as many rows as it takes to keep within a width."""
    x = y = right = bottom = 0.0
    parts = []
    for figure in figures:
        if not figure.body:
            continue
        if x and x + figure.width > width:
            x, y = 0, bottom + (gap if row_gap is None else row_gap)
        parts.append(moved(figure, complex(x, y)))
        right, bottom = max(right, x + figure.width), max(bottom, y + figure.height)
        x += figure.width + gap
    return Figure(right, bottom, joined(parts))


def beside(figures: Iterable[Figure], *, gap: float) -> Figure:
    return flow(figures, float("inf"), gap=gap)


def stacked(figures: Iterable[Figure], *, gap: float) -> Figure:
    return flow(figures, 0, gap=gap)


def paragraphs(words: str, width: float, *, size: float = 15, bold: bool = False) -> Figure:
    """Set a text that keeps its lines and their indentation, wrapped to a width."""
    leading, lines = size * 1.45, []
    for line in words.splitlines():
        indent = indent_of(line, size, width)
        lines += [(indent, part) for part in wrap(line.strip(), width - indent, size * (1.13 if bold else 1))]
    body = group(
        (text(part, complex(x, size + row * leading)) for row, (x, part) in enumerate(lines) if part),
        font_size=size,
        font_weight="bold" if bold else None,
    )
    return Figure(width, len(lines) * leading, body)


def document(figure: Figure, title: str, *, margin: float = 0, language: str | None = None) -> str:
    """Return a figure as a file of its own, or as an element of a page."""
    width, height = round(figure.width + 2 * margin), round(figure.height + 2 * margin)
    fonts = CHINESE_FONTS if language == "zh" else FONTS
    content = [
        tag("title", title) if title else "",
        tag("rect", width=width, height=height, fill=PAPER),
        moved(figure, complex(margin, margin)),
    ]
    frame = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}", "role": "img"}
    look = {"font_family": fonts, "fill": INK, "xml:lang": language}
    return tag("svg", *content, xmlns="http://www.w3.org/2000/svg", **frame, **look)
