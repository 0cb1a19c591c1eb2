"""What IPython asks of a layout, and of a drawing of one."""

import pickle
import xml.etree.ElementTree as ElementTree

import pytest
from tirx_mlir import Layout

FRAGMENT = Layout([(2, 2), (8, 4, "laneid"), (4, 1, "laneid"), (2, 1)])


def read(markup):
    """The legend, and the rows of labels."""
    legend, *cells = ElementTree.fromstring(markup).findall(".//{*}text")
    rows = {}
    for cell in cells:
        rows.setdefault(cell.get("y"), []).append(cell.text)
    return legend.text, list(rows.values())


@pytest.mark.parametrize("method", ["_repr_svg_", "_repr_html_"])
def test_a_layout_and_its_drawings_show_the_same_cells(method):
    _, *lines = FRAGMENT.draw((16, 8)).splitlines()
    for shown in FRAGMENT, FRAGMENT.svg((16, 8)), FRAGMENT.draw((16, 8)):
        assert read(getattr(shown, method)()) == ("laneid:m in (16, 8)", [*map(str.split, lines)])


@pytest.mark.parametrize(
    ("extents", "shape"),
    [([], (1, 1)), ([1], (1, 1)), ([32], (1, 32)), ([32, 2], (32, 2)), ([2, 2, 2], (2, 4))],
)
def test_the_shape_is_near_a_square(extents, shape):
    _, rows = read(Layout([(extent, 1) for extent in extents])._repr_svg_())
    assert (len(rows), len(rows[0])) == shape


def test_a_large_layout_shows_its_corner():
    huge = Layout([(1 << 20, 1 << 10), (1 << 10, 1)])
    legend, rows = read(huge._repr_html_())
    assert legend == "m in the first (32, 64) of (1048576, 1024)"
    assert rows == [[str(y * 1024 + x) for x in range(64)] for y in range(32)]
    assert len(huge._repr_html_()) < 300_000


def test_a_large_drawing_is_whole_and_shows_its_corner():
    drawing = Layout([(40, 100), (100, 1)]).svg(bank_bits=32)
    assert [len(row) for row in read(drawing)[1]] == [100] * 40
    legend, rows = read(drawing._repr_svg_())
    assert legend == "bank in the first (32, 64) of (40, 100)"
    assert rows == [[str((y * 100 + x) % 32) for x in range(64)] for y in range(32)]


def test_the_caption_is_escaped():
    layout = Layout([(4, 1)], offsets={"m": None})
    page = ElementTree.fromstring(layout._repr_html_())
    assert page.find("pre").text == str(layout) == "#tirx.layout<(4) : (1), offset (?)>"


def test_a_drawing_is_stored_as_plain_text():
    drawing = FRAGMENT.draw()
    assert isinstance(drawing, str)
    assert b"tirx_mlir" not in pickle.dumps(drawing)
    assert pickle.loads(pickle.dumps(drawing)) == drawing
