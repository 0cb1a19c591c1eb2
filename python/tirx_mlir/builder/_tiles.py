"""Tile ops."""

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any, Literal

from tirx_mlir import _core
from tirx_mlir.builder._control import call_for_value
from tirx_mlir.builder._launch import exec_scope
from tirx_mlir.builder._memory import Region, Tensor, unwrap
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import emit, fail, here, inside, integers, segments
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import BOOL, FLOAT64, INT32, INT64, Value, convert, dtype_of

Tile = Tensor | Region
Scalar = Value | float
#: The threads that run an op together.
Group = Literal["thread", "warp", "warpgroup", "cta"]

#: An argument that may be left out although the one beside it is given. It then counts as 1.
_FACTORS = {"scale": "bias", "alpha": "beta", "beta": "alpha"}
#: What other languages call our keywords. As unknown options, they would only be warned of.
_OTHER_NAMES = {
    "accum": "accumulate",
    "axis": "axes",
    "dim": "axes",
    "mask": "masked",
    "other": "fill",
    "pred": "predicate",
    "reduce_axes": "axes",
    "reverse1": "reverse",
    "transA": "transpose_a",
    "transB": "transpose_b",
    "transpose_A": "transpose_a",
    "transpose_B": "transpose_b",
}


def _flatten(option: Any) -> Iterator[Any]:
    if isinstance(option, list | tuple):
        for part in option:
            yield from _flatten(part)
    elif option is not None:
        yield option


def _argument(value: Any, tiles: list[Tile]) -> _core.Value:
    # A scalar is signed, unless a tile has elements of its width that are not.
    if isinstance(value, Value) and value.dtype.kind == "uint":
        return convert(value, None if value.dtype in [t.type.dtype for t in tiles] else INT64).ir
    if isinstance(value, float) and any(tile.type.dtype.bits == 64 for tile in tiles):
        return convert(value, FLOAT64).ir
    return unwrap(value)


def _check_names(options: dict[str, Any], own: dict[str, Any]) -> None:
    for name, value in options.items():
        ours = _OTHER_NAMES.get(name)
        if ours is None or value is None:
            continue
        # One that only says what holds anyway does no harm.
        said = tuple(_flatten(value)) if ours == "axes" else value
        is_plain = all(isinstance(part, int) for part in _flatten(value))
        if not is_plain or said != own.get(ours, ours == "predicate"):
            fail(f"a tile op has no '{name}'; here that is called '{ours}'")


def _check_overhang(mnemonic: str, tiles: list[Tile], options: dict[str, Any]) -> None:
    is_tma = mnemonic == "copy_async" and (
        options.get("mbar") is not None or tiles[0].type.scope == "global"
    )
    for tile in tiles:
        may_overhang = tile.type.scope == "global" and (is_tma or options.get("masked"))
        if isinstance(tile, Region) and tile.overhang and not may_overhang:
            fail(f"{tile.overhang}; only a masked copy or TMA may pass the end of a global tensor")


def _as_constant(option: Any) -> int | str | None:
    option = as_python(option)
    return option if isinstance(option, str) else int(option) if isinstance(option, int) else None


def _takes(body: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(body).bind(*range(count))
    except TypeError:
        return False
    return True


def _build_region(
    op: _core.Operation, body: Callable[..., Any], elements: list[DType], rank: int, result: DType
) -> None:
    dtypes = elements + [INT32] * rank
    # A body may leave out the indices, and one with defaults keeps them.
    counts = [n for n in (len(elements), len(dtypes)) if _takes(body, n)]
    if not counts:
        fail(f"the body must take {len(elements)} elements, and then {rank} indices or none")
    count = counts[0] if elements else counts[-1]
    with inside(op, 0, [(dtype.text, here()) for dtype in dtypes]) as region:
        values = list(map(Value, region.block.arguments, dtypes))
        element = call_for_value(functools.partial(body, *values[:count]))
        emit("tirx_tile.yield", [convert(element, result).ir])


def build(
    mnemonic: str,
    named: dict[str, Any],
    own: dict[str, Any],
    scope: str,
    variant: str | None,
    options: dict[str, Any],
) -> None:
    """`named` has the op's arguments, and `own` its attributes and its region's function."""
    for factor, beside in _FACTORS.items():
        if named.get(factor) is None and named.get(beside) is not None:
            named[factor] = 1
    if isinstance(as_python(named.get("accumulate")), int | Value):
        named["accumulate"] = convert(named["accumulate"], BOOL)
    arguments = list(_flatten(list(named.values())))
    tiles = [argument for argument in arguments if isinstance(argument, Tile)]
    if not tiles:
        fail(f"'{mnemonic}' needs a tensor or a region")
    _check_names(options, own)
    _check_overhang(mnemonic, tiles, options)
    operands = [_argument(argument, tiles) for argument in arguments]

    # The op takes an integer to be signed, so it is given the element itself.
    element = tiles[0].type.dtype
    fill = options.get("fill")
    if fill is not None and not isinstance(fill, str) and dtype_of(fill).lanes == 1:
        options["fill"] = convert(fill, element.with_lanes(1))
    constants = {
        name: constant
        for name, value in options.items()
        if (constant := _as_constant(value)) is not None
    }
    values = [
        (name, unwrap(part))
        for name, value in options.items()
        if name not in constants
        for part in _flatten(value)
    ]
    condition, body = own.pop("condition", None), own.pop("body", None)
    if "axes" in own:
        own["axes"] = integers([*_flatten(own["axes"])])
    attributes = {name: as_python(value) for name, value in own.items()} | segments(
        operands, values
    )
    attributes |= {"scope": exec_scope(scope), "variant": variant, "options": constants or None}
    attributes["option_names"] = [name for name, _ in values] or None
    operands += [value for _, value in values]
    op = emit(
        f"tirx_tile.{mnemonic}", operands, [], attributes, regions=int(bool(condition or body))
    )
    rank = len(tiles[0].type.shape)
    if condition:
        _build_region(op, condition, [], rank, BOOL)
    if body:
        _build_region(op, body, [tile.type.dtype for tile in tiles[1:]], rank, element)
