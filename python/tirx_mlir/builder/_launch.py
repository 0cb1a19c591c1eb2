"""Kernels, their ids, and the tensor maps that the host makes for them."""

from collections.abc import Sequence
from typing import Any, overload

from tirx_mlir.builder._control import Block
from tirx_mlir.builder._memory import Index, Pointer, Tensor, TensorMap
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import (
    Attrs,
    check_innermost,
    close_scope,
    dictionary,
    emit,
    fail,
    integers,
    open_scope,
    segments,
)
from tirx_mlir.builder._types import tensor_map
from tirx_mlir.builder._values import INT32, Value, as_index

_DYNAMIC = -(2**63)
_GROUPS = ("kernel", "cluster", "cta_pair", "cta", "warpgroup", "warp", "thread")


def exec_scope(name: str) -> bytes:
    if name not in _GROUPS:
        fail(f"a group of threads is one of {', '.join(_GROUPS)}, but got {name!r}")
    return f"#tirx.exec_scope<{name}>".encode()


class _Kernel(Block):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__()
        self._attributes = {name: as_python(value) for name, value in options.items()}

    def _begin(self) -> None:
        attributes = self._attributes | segments([], [], [], [])
        self._scope = open_scope(emit("tirx.device_entry", attributes=attributes, regions=1))

    def _end(self) -> None:
        check_innermost(self._scope)
        emit("tirx.yield")
        close_scope(self._scope)


def kernel(
    *,
    min_blocks_per_sm: int | None = None,
    max_blocks_per_cluster: int | None = None,
    max_registers: int | None = None,
    required_block_size: bool = False,
    dynamic_shared_bytes: int | None = None,
    dependent_launch: bool = False,
    cooperative: bool = False,
) -> Block:
    """`with kernel():` runs on the GPU. The options are those of `tirx.device_entry`."""
    return _Kernel(locals())


def scope_id(child: str, parent: str, *extents: Any, preferred: Sequence[Any] = ()) -> Any:
    """The index of this thread's `child` in its `parent`, or a tuple for several extents."""
    attributes = {"child": exec_scope(child), "parent": exec_scope(parent)}
    operands = []
    for name, sizes in ("static_extents", extents), ("static_preferred", preferred):
        sizes = [*map(as_python, sizes)]
        attributes[name] = integers([n if isinstance(n, int) else _DYNAMIC for n in sizes])
        operands.append([as_index(size) for size in sizes if not isinstance(size, int)])
    attributes |= segments(*operands)
    types = ["i32"] * max(len(extents), 1)
    op = emit("tirx.scope_id", operands[0] + operands[1], types, attributes, named=True)
    ids = tuple(Value(result, INT32) for result in op.results)
    return ids if len(ids) > 1 else ids[0]


class _Id:
    """The index of this thread's `child` in its `parent`. The extents say how many there are."""

    def __init__(self, child: str, parent: str) -> None:
        self._groups = child, parent

    @overload
    def __call__(self, extent: Index = ..., /, *, preferred: Sequence[Index] = ()) -> Value: ...
    @overload
    def __call__(
        self, x: Index, y: Index, /, *z: Index, preferred: Sequence[Index] = ()
    ) -> tuple[Value, ...]: ...
    def __call__(self, *extents: Any, preferred: Sequence[Index] = ()) -> Any:
        return scope_id(*self._groups, *extents, preferred=preferred)


cluster_id = _Id("cluster", "kernel")
cta_id = _Id("cta", "kernel")
cta_id_in_cluster = _Id("cta", "cluster")
warpgroup_id = _Id("warpgroup", "cta")
warp_id = _Id("warp", "cta")
lane_id = _Id("thread", "warp")
thread_id = _Id("thread", "cta")


def encode_tensor_map(
    data: Tensor | Pointer,
    *,
    sizes: Sequence[Any],
    strides: Sequence[Any] = (),
    box: Sequence[Any],
    element_strides: Sequence[Any] | None = None,
    interleave: int = 0,
    swizzle: int = 0,
    l2_promotion: int = 0,
    oob_fill: int = 0,
    attrs: Attrs = None,
) -> TensorMap:
    """Outside a kernel, describes `data` for TMA, as `tirx.encode_tensor_map` does."""
    address = data.data if isinstance(data, Tensor) else data
    if address.type.dtype is None:
        fail("this pointer has no element type; reinterpret it")
    descriptor = emit("tirx.alloc_tensor_map", [], [tensor_map.text], named=True).results[0]
    lists = (
        sizes,
        strides,
        box,
        [1] * len(sizes)
        if element_strides is None or not len(element_strides)
        else element_strides,
    )
    groups = [[descriptor], [address.ir], *([*map(as_index, numbers)] for numbers in lists)]
    attributes = {
        "element_type": address.type.dtype.element_text.encode(),
        "interleave": interleave,
        "swizzle": swizzle,
        "l2_promotion": l2_promotion,
        "oob_fill": oob_fill,
    }
    operands = [value for group in groups for value in group]
    emit("tirx.encode_tensor_map", operands, [], attributes | segments(*groups) | dictionary(attrs))
    return TensorMap(descriptor, tensor_map)
