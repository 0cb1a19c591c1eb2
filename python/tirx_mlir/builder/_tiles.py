"""Tile ops."""

from collections.abc import Iterator
from typing import Any

from tirx_mlir import _core
from tirx_mlir.builder._launch import exec_scope
from tirx_mlir.builder._memory import Region, Tensor, unwrap
from tirx_mlir.builder._trace import emit, fail, here, inside, integers, segments
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import INT32, INT64, Value, as_condition, convert


def _flatten(option: Any) -> Iterator[Any]:
    if isinstance(option, list | tuple):
        for part in option:
            yield from _flatten(part)
    else:
        yield option


def _argument(value: Any, tiles: list[Region | Tensor]) -> _core.Value:
    # A scalar is signed, unless a tile has elements of its width that are not.
    if isinstance(value, Value) and value.dtype.kind == "uint":
        return convert(value, None if value.dtype in [t.type.dtype for t in tiles] else INT64).ir
    if isinstance(value, float) and any(tile.type.dtype.bits == 64 for tile in tiles):
        return convert(value, DType("float64")).ir
    return unwrap(value)


def build(
    mnemonic: str,
    arguments: tuple[Any, ...],
    own: dict[str, Any],
    scope: str,
    variant: str | None,
    options: dict[str, Any],
) -> None:
    """`own` has the attributes that only this op has, and for `select` its condition."""
    tiles = [argument for argument in arguments if isinstance(argument, Region | Tensor)]
    if not tiles:
        fail(f"'{mnemonic}' needs a tensor or a region")
    operands = [_argument(argument, tiles) for argument in arguments]
    constants = {
        name: int(value) if isinstance(value, bool) else value
        for name, value in options.items()
        if isinstance(value, int | str)
    }
    named = [
        (name, unwrap(part))
        for name, value in options.items()
        if name not in constants and value is not None
        for part in _flatten(value)
    ]
    condition = own.pop("condition", None)
    if "axes" in own:
        own["axes"] = integers([*_flatten(own["axes"])])
    attributes = own | segments(operands, named)
    attributes |= {"scope": exec_scope(scope), "variant": variant, "options": constants or None}
    attributes["option_names"] = [name for name, _ in named] or None
    operands += [value for _, value in named]
    op = emit(f"tirx_tile.{mnemonic}", operands, [], attributes, regions=int(bool(condition)))
    if condition:
        with inside(op, 0, [("i32", here())] * len(tiles[0].type.shape)) as region:
            indices = [Value(index, INT32) for index in region.block.arguments]
            emit("tirx_tile.yield", [as_condition(condition(*indices))])
