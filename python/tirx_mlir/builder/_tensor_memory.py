"""Columns of Blackwell's tensor memory."""

import contextlib
from collections.abc import Iterator

import tirx_mlir.builder.cuda as cuda
import tirx_mlir.builder.ptx as ptx
from tirx_mlir.builder import layouts
from tirx_mlir.builder._control import if_
from tirx_mlir.builder._memory import Tensor, alloc, view
from tirx_mlir.builder._trace import fail
from tirx_mlir.builder._types import DType, tensor

_MIN_COLUMNS, _MAX_COLUMNS = 32, 512


def _count_columns(shape: tuple[int, ...], dtype: DType) -> int:
    layout = tensor(shape, dtype, "tmem", layout=layouts.tcgen05_d).layout
    assert layout
    span = 1 + sum((it.extent - 1) * it.stride for it in layout.shard if it.axis == "TCol")
    return span * dtype.bits * dtype.lanes // 32


def _synchronise() -> None:
    ptx.tcgen05_fence.fence__before_thread_sync()
    cuda.cta_sync()
    ptx.tcgen05_fence.fence__after_thread_sync()


@contextlib.contextmanager
def tensor_memory(*matrices: tuple[tuple[int, ...], str | DType]) -> Iterator[list[Tensor]]:
    """`with tensor_memory((shape, dtype), ...) as tensors:` allocates them, and frees them after.

    They have the layout of an A or a result of `gemm_async`. All threads of the CTA must enter and
    leave the block, and a kernel has at most one.
    """
    starts = [0]
    for shape, dtype in matrices:
        starts.append(starts[-1] + _count_columns(shape, DType(dtype)))
    if not 0 < starts[-1] <= _MAX_COLUMNS:
        fail(f"tensor memory has {_MAX_COLUMNS} columns, but these need {starts[-1]}")
    # The hardware hands out a power of two.
    columns = max(1 << (starts[-1] - 1).bit_length(), _MIN_COLUMNS)
    slot = alloc(1, "uint32", "shared.dyn", align=4)
    with if_(cuda.thread_rank() < 32):
        ptx.tcgen05_alloc.cta_group__1.sync.aligned.shared__cta.b32(slot.data, columns)
        ptx.tcgen05_relinquish_alloc_permit.cta_group__1.sync.aligned()
    _synchronise()
    address = slot[0]
    yield [
        view(address + start, shape, dtype, layout=layouts.tcgen05_d)
        for start, (shape, dtype) in zip(starts, matrices, strict=False)
    ]
    _synchronise()
    with if_(cuda.thread_rank() < 32):
        ptx.tcgen05_dealloc.cta_group__1.sync.aligned.b32(address, columns)
