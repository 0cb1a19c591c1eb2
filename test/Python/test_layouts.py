"""Each operation on random layouts, against a list of where every element is."""

import itertools
import math
import random
import xml.etree.ElementTree as ElementTree
from collections import Counter

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import Layout, Multiple

AXES = ["m", "m", "laneid", "warpid"]
SEEDS = range(300)


def draw_layout(rng, swizzles=False):
    shard = []
    for _ in range(rng.randint(1, 4)):
        extent, axis = rng.choice([1, 2, 2, 3, 4, 4, 6]), rng.choice(AXES)
        if shard and rng.random() < 0.4:
            # It goes on where the last one ends, so that the two can merge.
            shard.insert(0, (extent, shard[0][0] * shard[0][1], shard[0][2]))
        else:
            shard.insert(0, (extent, rng.choice([0, 1, 2, 5, 8, 16]), axis))
    offsets = {axis: rng.randrange(9) for axis in rng.sample(AXES, rng.randint(0, 2))}
    swizzle = (rng.randint(0, 2), rng.randint(0, 2), 2) if swizzles else None
    return Layout(shard, offsets=offsets, swizzle=swizzle)


def draw_shape(rng, size):
    first = rng.choice([n for n in range(1, size + 1) if size % n == 0])
    return first, size // first


def places(layout):
    """Written from the definition, with nothing of the compiler's."""
    found = []
    for digits in itertools.product(*(range(it.extent) for it in layout.shard)):
        point = Counter({axis: value or 0 for axis, value in layout.offsets})
        for digit, (_, stride, axis) in zip(digits, layout.shard, strict=True):
            point[axis] += digit * stride
        if layout.swizzle:
            base, width, distance, _ = layout.swizzle
            point["m"] ^= (point["m"] >> base + distance & 2**width - 1) << base
        found.append([point[axis] for axis in AXES[1:]])
    return np.array(found)


def test_apply_and_canonicalize():
    shortened = 0
    for rng in map(random.Random, SEEDS):
        layout = draw_layout(rng, swizzles=True)
        applied = [layout.apply(index) for index in range(layout.size)]
        assert [[at.get(axis, 0) for axis in AXES[1:]] for at in applied] == places(layout).tolist()
        canonical = layout.canonicalize()
        np.testing.assert_array_equal(places(canonical), places(layout))
        assert canonical.canonicalize() == canonical
        shortened += len(canonical.shard) < len(layout.shard)
    assert shortened > len(SEEDS) / 3


def is_a_sum_of_rows_and_columns(grid):
    return (grid == grid[:, :1] + grid[:1] - grid[0, 0]).all()


def test_group():
    grouped = 0
    for rng in map(random.Random, SEEDS):
        layout = draw_layout(rng)
        shape = draw_shape(rng, layout.size)
        grid = places(layout).reshape(*shape, -1)
        try:
            rows, columns = map(places, layout.group(shape))
        except tirx_mlir.Error:
            assert not is_a_sum_of_rows_and_columns(grid)
            continue
        np.testing.assert_array_equal(rows[:, None] + columns + grid[0, 0], grid)
        grouped += 1
    assert grouped > len(SEEDS) / 2


def test_tile():
    for rng in map(random.Random, SEEDS):
        inner, outer = (Layout(draw_layout(rng).shard) for _ in range(2))
        (a, b), (c, d) = (
            (layout.shard[0].extent, layout.size // layout.shard[0].extent)
            for layout in (inner, outer)
        )
        span = places(inner).max(0) + 1
        expected = places(outer).reshape(c, 1, d, 1, 3) * span + places(inner).reshape(a, 1, b, 3)
        tiled = inner.tile((a, b), outer, (c, d))
        np.testing.assert_array_equal(places(tiled), expected.reshape(-1, 3))


def test_slice():
    sliced = 0
    for rng in map(random.Random, SEEDS):
        layout = draw_layout(rng, swizzles=True)
        shape = draw_shape(rng, layout.size)
        starts = [rng.randrange(size) for size in shape]
        extents = [rng.randint(1, n - start) for n, start in zip(shape, starts, strict=True)]
        try:
            part = layout.slice(shape, starts, extents)
        except tirx_mlir.Error:
            continue
        box = tuple(slice(at, at + n) for at, n in zip(starts, extents, strict=True))
        expected = places(layout).reshape(*shape, 3)[box]
        np.testing.assert_array_equal(places(part), expected.reshape(-1, 3))
        sliced += 1
    assert sliced > len(SEEDS) / 2


def test_a_slice_with_a_symbolic_start_holds_for_every_start():
    sliced = 0
    for rng in map(random.Random, SEEDS):
        layout = draw_layout(rng)
        step, extent = rng.choice([1, 2, 4]), rng.randint(1, min(4, layout.size))
        try:
            part = places(layout.slice([layout.size], [Multiple(step)], [extent]))
        except tirx_mlir.Error:
            continue
        for start in range(0, layout.size - extent + 1, step):
            expected = places(layout)[start : start + extent]
            np.testing.assert_array_equal(part - part[0], expected - expected[0])
        sliced += extent > 1
    assert sliced > len(SEEDS) / 5


def test_thread_view():
    for rng in map(random.Random, SEEDS):
        layout = draw_layout(rng)
        ranges = (range(it.extent if it.axis == "m" else 1) for it in layout.shard)
        grid = places(layout).reshape(*(it.extent for it in layout.shard), 3)
        expected = [grid[digits][0] for digits in itertools.product(*ranges)]
        assert places(layout.thread_view())[:, 0].tolist() == expected


def test_its_text_is_mlirs():
    layout = Layout([(8, 4, "laneid"), (2, 1)], [(4, 1, "laneid")], {"m": 6}, (3, 2, 3))
    assert str(layout) in tirx_mlir.parse(f"module attributes {{a.b = {layout}}} {{}}").text()


def test_drawing():
    layout = Layout([(2, 2, "laneid"), (2, 1, "laneid"), (2, 1)])
    assert layout.draw((2, 4)) == "laneid:m\n0:0 0:1 1:0 1:1\n2:0 2:1 3:0 3:1"
    banks = Layout([(4, 32), (2, 1)], swizzle=(0, 2, 5)).draw(bank_bits=32)
    assert banks == "bank\n0 1\n1 0\n2 3\n3 2"
    boxes = ElementTree.fromstring(layout.svg((2, 4))).findall("{*}rect")
    assert (len(boxes), len({box.get("fill") for box in boxes})) == (8, 4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Layout([(2, 1, "<b>")]), "<b>"),
        (lambda: Layout([(0, 1)]), "extent"),
        (lambda: Layout([(4, 1)]).apply((1, 2), (2, 2)), "not an element"),
        (lambda: Layout([(4, 1)]).group((3, 2)), "cannot have the shape"),
        (lambda: Layout([(4, 1)]).slice([4], [3], [2]), "does not lie within"),
        (lambda: Layout([(math.prod([64] * 3), 1)]).draw(), "at most"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        call()
