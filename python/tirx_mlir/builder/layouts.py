"""The layouts that the hardware needs, for `layout=` of `alloc` and `view`.

Each takes a shape and a dtype, which those functions pass by themselves. The last two dimensions
are a matrix, and any before them count matrices. In registers, a matrix of one column has a number
for each row of a wider one, and a matrix of one row has a number for each column.
"""

from collections.abc import Sequence

from tirx_mlir import _core
from tirx_mlir._layout import Layout
from tirx_mlir.builder._types import DType


def _named(name: str, shape: Sequence[int], dtype: str | DType) -> Layout:
    try:
        return Layout._from_plain(_core.layout_named(name, shape, DType(dtype).element_text))
    except _core.Error as error:
        # The builder gives it the place of the tensor.
        raise _core.Error(str(error).partition("error: ")[2]) from None


def swizzled(shape: Sequence[int], dtype: str | DType) -> Layout:
    """Shared memory with the widest swizzle that fits, for TMA, `ldmatrix` and tensor cores."""
    return _named("swizzled", shape, dtype)


def mma_a(shape: Sequence[int], dtype: str | DType) -> Layout:
    """A warp's A of `gemm`, which is M by K, or a transposed B."""
    return _named("mma_a", shape, dtype)


def mma_b(shape: Sequence[int], dtype: str | DType) -> Layout:
    """A warp's B of `gemm`, which is K by N, or a transposed A."""
    return _named("mma_b", shape, dtype)


def mma_d(shape: Sequence[int], dtype: str | DType) -> Layout:
    """A warp's C or D of `gemm`."""
    return _named("mma_d", shape, dtype)


def wgmma_a(shape: Sequence[int], dtype: str | DType) -> Layout:
    """A warpgroup's A of `gemm_async`, in registers."""
    return _named("wgmma_a", shape, dtype)


def wgmma_d(shape: Sequence[int], dtype: str | DType) -> Layout:
    """A warpgroup's result of `gemm_async`, in registers."""
    return _named("wgmma_d", shape, dtype)


def tcgen05_a(shape: Sequence[int], dtype: str | DType) -> Layout:
    """The A of `gemm_async`, in tensor memory."""
    return _named("tcgen05_a", shape, dtype)


def tcgen05_d(shape: Sequence[int], dtype: str | DType) -> Layout:
    """The result of `gemm_async`, in tensor memory."""
    return _named("tcgen05_d", shape, dtype)


def row_per_thread(shape: Sequence[int], dtype: str | DType) -> Layout:
    """A warpgroup's registers with a row for each thread, as they come from tensor memory."""
    return _named("row_per_thread", shape, dtype)
