"""Pictures of layouts."""

import xml.etree.ElementTree as ElementTree
from typing import NamedTuple

MAX_ELEMENTS = 1 << 16
STORAGE_AXES = ("m", "TCol")


class Cell(NamedTuple):
    label: str
    #: The cells of one thread, lane or bank have the same.
    owner: tuple[int | None, ...]


class Grid(NamedTuple):
    legend: str
    rows: list[list[Cell]]


def arrange(points: list[dict[str, int | None]], width: int, bank_bits: int | None) -> Grid:
    if bank_bits is not None:
        indices = (point.get("m", 0) for point in points)
        points = [{"bank": m and m * bank_bits // 32 % 32} for m in indices]
    axes = sorted(points[0], key=lambda axis: axis in STORAGE_AXES)
    cells = [
        Cell(
            ":".join("?" if point[axis] is None else str(point[axis]) for axis in axes),
            tuple(point[axis] for axis in axes if axis not in STORAGE_AXES),
        )
        for point in points
    ]
    return Grid(":".join(axes), [cells[i : i + width] for i in range(0, len(cells), width)])


def _label_width(grid: Grid) -> int:
    return max(len(cell.label) for row in grid.rows for cell in row)


def as_text(grid: Grid) -> str:
    width = _label_width(grid)
    lines = (" ".join(cell.label.rjust(width) for cell in row) for row in grid.rows)
    return "\n".join([grid.legend, *lines])


def as_svg(grid: Grid) -> str:
    width, height = 8 * _label_width(grid) + 8, 20
    size = {"width": str(width * len(grid.rows[0])), "height": str(height * (len(grid.rows) + 1))}
    style = {"xmlns": "http://www.w3.org/2000/svg", "font-family": "monospace", "font-size": "12"}
    root = ElementTree.Element("svg", size | style)
    ElementTree.SubElement(root, "text", x="0", y="14").text = grid.legend
    hues: dict[tuple[int | None, ...], int] = {}
    for y, row in enumerate(grid.rows, 1):
        for x, cell in enumerate(row):
            # Steps of the golden angle keep neighbours apart.
            hue = hues.setdefault(cell.owner, len(hues) * 137 % 360)
            box = {"x": x * width, "y": y * height, "width": width, "height": height}
            paint = {"fill": f"hsl({hue}, 70%, 85%)", "stroke": "white"}
            ElementTree.SubElement(root, "rect", {key: str(n) for key, n in box.items()} | paint)
            place = {"x": str(x * width + 4), "y": str(y * height + 14)}
            ElementTree.SubElement(root, "text", place).text = cell.label
    return ElementTree.tostring(root, encoding="unicode")
