"""Layouts as plain values."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tirx_mlir import _core, _layout_drawing

if TYPE_CHECKING:
    from tirx_mlir._core import PlainLayout

Point = dict[str, int | None]


class Iter(NamedTuple):
    """One digit of a layout."""

    extent: int
    stride: int
    axis: str = "m"


class Swizzle(NamedTuple):
    """XORs `width` bits of the memory index, from `base + distance`, into those from `base`."""

    base: int
    width: int
    distance: int
    outer: bool = False


class Multiple(NamedTuple):
    """The start of a slice that is only known to be `plus` and a multiple of `of`."""

    of: int
    plus: int = 0


# Pickles name a class by its module, and only the public one is sure to stay.
Iter.__module__ = Swizzle.__module__ = Multiple.__module__ = "tirx_mlir"


@dataclass(frozen=True, init=False)
class Layout:
    """Where each element of a tensor lives: `#tirx.layout` in MLIR.

    An iter is `(extent, stride)` or `(extent, stride, axis)`. An offset of None is symbolic.
    """

    __module__ = "tirx_mlir"

    shard: tuple[Iter, ...]
    replica: tuple[Iter, ...]
    offsets: tuple[tuple[str, int | None], ...]
    swizzle: Swizzle | None

    def __init__(
        self,
        shard: Iterable[tuple[int, int] | tuple[int, int, str]],
        replica: Iterable[tuple[int, int] | tuple[int, int, str]] = (),
        offsets: Mapping[str, int | None] | None = None,
        swizzle: tuple[int, int, int] | tuple[int, int, int, bool] | None = None,
    ) -> None:
        vars(self).update(
            shard=tuple(itertools.starmap(Iter, shard)),
            replica=tuple(itertools.starmap(Iter, replica)),
            offsets=tuple(sorted((offsets or {}).items())),
            swizzle=Swizzle(*swizzle) if swizzle and swizzle[1] else None,
        )
        _core.layout_check(self._plain())

    def _plain(self) -> "PlainLayout":
        offsets = [(0, value, axis) for axis, value in self.offsets]
        return self.shard, self.replica, offsets, self.swizzle or (0, 0, 0, False)

    @staticmethod
    def _from_plain(plain: "PlainLayout") -> "Layout":
        shard, replica = (
            [Iter(n, step or 0, axis) for n, step, axis in part] for part in plain[:2]
        )
        return Layout(shard, replica, {axis: value for _, value, axis in plain[2]}, plain[3])

    def __str__(self) -> str:
        def on(value: int | None, axis: str) -> str:
            return ("?" if value is None else str(value)) + ("" if axis == "m" else f"@{axis}")

        def listed(iters: Sequence[Iter]) -> str:
            strides = ", ".join(on(stride, axis) for _, stride, axis in iters)
            return f"({', '.join(str(it.extent) for it in iters)}) : ({strides})"

        parts = [listed(self.shard)]
        if self.replica:
            parts.append(f"replica {listed(self.replica)}")
        if self.offsets:
            parts.append(f"offset ({', '.join(on(value, axis) for axis, value in self.offsets)})")
        if self.swizzle:
            numbers = ", ".join(map(str, self.swizzle[:3]))
            parts.append(f"swizzle({numbers}{', outer' * self.swizzle.outer})")
        return f"#tirx.layout<{', '.join(parts)}>"

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(it.extent for it in self.shard)

    def _apply_all(self, indices: Iterable[int]) -> list[Point]:
        points = _core.layout_apply(self._plain(), list(indices))
        return [{axis: value for _, value, axis in point} for point in points]

    def apply(self, index: int | Sequence[int], shape: Sequence[int] | None = None) -> Point:
        """The coordinate on each axis of an element, given by its number or within `shape`."""
        if isinstance(index, Sequence):
            sizes = self._covered(shape)
            if len(index) != len(sizes) or any(
                not 0 <= i < n for i, n in zip(index, sizes, strict=True)
            ):
                raise _core.Error(f"{tuple(index)} is not an element of the shape {sizes}")
            index = sum(i * math.prod(sizes[d + 1 :]) for d, i in enumerate(index))
        return self._apply_all([index])[0]

    def _covered(self, shape: Sequence[int] | None) -> tuple[int, ...]:
        sizes = tuple(it.extent for it in self.shard) if shape is None else tuple(shape)
        if math.prod(sizes) != self.size or any(size < 1 for size in sizes):
            raise _core.Error(f"a layout of {self.size} elements cannot have the shape {sizes}")
        return sizes

    def canonicalize(self) -> "Layout":
        """The same mapping in as few iters as there can be."""
        return self._from_plain(_core.layout_canonicalize(self._plain()))

    def group(self, shape: Sequence[int]) -> list["Layout"]:
        """The iters of each dimension."""
        return list(map(self._from_plain, _core.layout_group(self._plain(), self._covered(shape))))

    def tile(self, shape: Sequence[int], outer: "Layout", outer_shape: Sequence[int]) -> "Layout":
        """This layout once for each element of `outer`, whose strides count whole tiles."""
        inner = self._plain(), self._covered(shape)
        return self._from_plain(
            _core.layout_tile(*inner, outer._plain(), outer._covered(outer_shape))
        )

    def slice(
        self, shape: Sequence[int], starts: Sequence[int | Multiple], extents: Sequence[int]
    ) -> "Layout":
        """The layout of a box of elements."""
        known = [start if isinstance(start, Multiple) else Multiple(0, start) for start in starts]
        for size, start, extent in zip(shape, known, extents, strict=False):
            if start.of < 0 or start.plus < 0 or not 0 < extent <= size - start.plus:
                raise _core.Error(f"the region does not lie within the shape {tuple(shape)}")
        residues, moduli = [start.plus for start in known], [start.of for start in known]
        plain = _core.layout_slice(self._plain(), self._covered(shape), residues, moduli, extents)
        return self._from_plain(plain)

    def thread_view(self) -> "Layout":
        """The layout of the elements that one thread holds."""
        return self._from_plain(_core.layout_thread_view(self._plain()))

    def _cells(self, shape: Sequence[int] | None, bits: int | None) -> _layout_drawing.Grid:
        sizes = self._covered(shape)
        if self.size > _layout_drawing.MAX_ELEMENTS:
            raise _core.Error(f"at most {_layout_drawing.MAX_ELEMENTS} elements can be drawn")
        return _layout_drawing.arrange(self._apply_all(range(self.size)), sizes[-1], bits)

    def draw(self, shape: Sequence[int] | None = None, *, bank_bits: int | None = None) -> str:
        """A table of who holds each element, with the last dimension across.

        With `bank_bits`, the width of an element, it shows banks of shared memory instead.
        """
        grid = self._cells(shape, bank_bits)
        return _layout_drawing.Picture.of(_layout_drawing.as_text(grid), grid)

    def svg(self, shape: Sequence[int] | None = None, *, bank_bits: int | None = None) -> str:
        """The same as `draw`, in SVG, with a colour for each thread or bank."""
        grid = self._cells(shape, bank_bits)
        return _layout_drawing.Picture.of(_layout_drawing.as_svg(grid), grid)

    def _preview(self) -> _layout_drawing.Preview:
        """The matrix nearest to a square that splits no iter. Of two, the wider."""
        extents = [it.extent for it in self.shard]
        widths = [math.prod(extents[first:]) for first in range(max(len(extents), 1))]
        columns = min(widths, key=lambda width: max(width, self.size // width))
        rows = self.size // columns
        height, width = _layout_drawing.bound(rows, columns)
        points = self._apply_all(y * columns + x for y in range(height) for x in range(width))
        return _layout_drawing.Preview(_layout_drawing.arrange(points, width, None), rows, columns)

    def _repr_svg_(self) -> str:
        return self._preview().as_svg()

    def _repr_html_(self) -> str:
        return self._preview().as_html(str(self))
