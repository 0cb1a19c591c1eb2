"""Pictures of layouts."""

import xml.etree.ElementTree as ElementTree
from typing import NamedTuple

MAX_ELEMENTS = 1 << 16
#: A notebook stores each picture, and a browser is slow with many more cells.
MAX_PREVIEW_ROWS, MAX_PREVIEW_COLUMNS = 32, 64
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


def _make_svg(grid: Grid) -> ElementTree.Element:
    width, height = 8 * _label_width(grid) + 8, 20
    across = max(width * len(grid.rows[0]), 8 * len(grid.legend))
    size = {"width": str(across), "height": str(height * (len(grid.rows) + 1))}
    style = {"xmlns": "http://www.w3.org/2000/svg", "font-family": "monospace", "font-size": "12"}
    root = ElementTree.Element("svg", size | style)
    # The text is black, whatever the theme of the page.
    root.set("style", "background: white")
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
    return root


def as_svg(grid: Grid) -> str:
    return ElementTree.tostring(_make_svg(grid), encoding="unicode")


def bound(rows: int, columns: int) -> tuple[int, int]:
    """How much of a matrix a notebook shows."""
    return min(rows, MAX_PREVIEW_ROWS), min(columns, MAX_PREVIEW_COLUMNS)


class Preview(NamedTuple):
    """What a notebook shows of a matrix of `rows` and `columns`."""

    corner: Grid
    rows: int
    columns: int

    def _label(self) -> Grid:
        shown, whole = bound(self.rows, self.columns), (self.rows, self.columns)
        extent = f"{whole}" if shown == whole else f"the first {shown} of {whole}"
        return self.corner._replace(legend=f"{self.corner.legend} in {extent}")

    def as_svg(self) -> str:
        return as_svg(self._label())

    def as_html(self, caption: str = "") -> str:
        """Notebooks shrink a bare SVG to their width, where this scrolls."""
        root = ElementTree.Element("div", style="overflow-x: auto")
        if caption:
            ElementTree.SubElement(root, "pre").text = caption
        root.append(svg := _make_svg(self._label()))
        svg.set("style", f"{svg.get('style')}; max-width: none")
        return ElementTree.tostring(root, encoding="unicode", method="html")


class Picture(str):
    """Text that a notebook shows as the cells which it was made from."""

    _preview: Preview

    @staticmethod
    def of(text: str, grid: Grid) -> "Picture":
        picture, whole = Picture(text), (len(grid.rows), len(grid.rows[0]))
        height, width = bound(*whole)
        corner = grid._replace(rows=[row[:width] for row in grid.rows[:height]])
        picture._preview = Preview(corner, *whole)
        return picture

    def _repr_svg_(self) -> str:
        return self._preview.as_svg()

    def _repr_html_(self) -> str:
        return self._preview.as_html()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A stored pickle must not name this class."""
        return str, (str(self),)
