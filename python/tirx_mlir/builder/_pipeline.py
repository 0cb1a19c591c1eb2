"""Hands stages of memory from some warps to others."""

import contextlib
import math
from collections.abc import Iterator

import tirx_mlir.builder.cuda as cuda
import tirx_mlir.builder.ptx as ptx
import tirx_mlir.builder.tile as tile
from tirx_mlir.builder._control import if_
from tirx_mlir.builder._memory import Pointer, Region, Tensor, address_of, alloc
from tirx_mlir.builder._trace import fail
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import INT32, Value, convert

Step = Value | int


@contextlib.contextmanager
def _in_one_lane() -> Iterator[None]:
    """Always the same lane, so that a `tcgen05.commit` follows the products that it issued."""
    with if_(cuda.elect_sync() != 0):
        yield


def _count_bits(dtype: DType) -> int:
    """A bool and a float of 6 bits are each stored in a byte."""
    return (8 if dtype.bits in (1, 6) else dtype.bits) * dtype.lanes


class Pipeline:
    """A ring of stages, each of which producers fill and consumers then empty.

    Both sides number their steps 0, 1, 2 and so on, and step `i` uses stage `i % stages`. All
    threads of the CTA make the pipeline together, and whole warps call its methods.

    With two stages, `acquire(0)` and `acquire(1)` return at once, and `acquire(2)` waits until
    each consumer has called `release(0)`. `wait(i)` waits for each producer's `commit(i)`.
    """

    def __init__(
        self,
        *buffers: Tensor,
        stages: int | None = None,
        producers: int = 1,
        consumers: int = 1,
        tensor_memory: bool = False,
    ) -> None:
        """`buffers` are what `load` fills. The first dimension of each counts the stages.

        `producers` and `consumers` count warps. With `tensor_memory`, the handovers also order
        the `tcgen05` instructions of the two sides.
        """
        counts = [buffer.shape[0] if buffer.shape else None for buffer in buffers]
        counts += [] if stages is None else [stages]
        if not all(isinstance(n, int) and n == counts[0] and n > 0 for n in counts or [None]):
            fail("a pipeline needs one number of stages: `stages`, or each buffer's first size")
        if not (1 <= producers <= 32 and 1 <= consumers <= 32):
            fail("a pipeline has from 1 to 32 warps of producers, and of consumers")
        self.stages: int = counts[0]  # type: ignore[assignment]
        self._buffers, self._orders_tensor_memory = buffers, tensor_memory
        # The first row says when each stage is full, and the second when it is empty.
        self._barriers = alloc((2, self.stages), "uint64", "shared.dyn", align=8)
        with if_(cuda.thread_rank() == 0):
            for stage in range(self.stages):
                ptx.mbarrier_init.shared.b64(self._full(stage), producers)
                ptx.mbarrier_init.shared.b64(self._empty(stage), consumers)
            ptx.fence_proxy.async_.shared__cta()
        cuda.cta_sync()

    def _split(self, step: Step) -> tuple[Step, Step]:
        """The stage of a step, and the parity of its trip around the ring."""
        if not isinstance(step, Value) and step < 0:
            fail(f"the steps of a pipeline count from 0, but got {step}")
        return step % self.stages, step // self.stages & 1

    def _full(self, stage: Step) -> Pointer:
        return address_of(self._barriers[0, stage])

    def _empty(self, stage: Step) -> Pointer:
        return address_of(self._barriers[1, stage])

    def _wait(self, barrier: Pointer, parity: Step) -> None:
        cuda.mbarrier_wait(barrier, convert(parity, INT32))
        if self._orders_tensor_memory:
            ptx.tcgen05_fence.fence__after_thread_sync()

    def _arrive(self, barrier: Pointer, after_products: bool) -> None:
        if self._orders_tensor_memory and not after_products:
            ptx.tcgen05_fence.fence__before_thread_sync()
        cuda.warp_sync()
        with _in_one_lane():
            if after_products:
                ptx.tcgen05_commit.cta_group__1.mbarrier__arrive__one.shared__cluster.b64(barrier)
            else:
                ptx.mbarrier_arrive.shared.b64(barrier, 1)

    def acquire(self, step: Step) -> Step:
        """A producer waits until the stage is empty. Returns the stage."""
        stage, parity = self._split(step)
        # A new barrier counts as having ended the phase before its first.
        self._wait(self._empty(stage), parity ^ 1)
        return stage

    def commit(self, step: Step, *, after_products: bool = False) -> None:
        """A producer has filled the stage, or will have once its `tcgen05` products are done."""
        self._arrive(self._full(self._split(step)[0]), after_products)

    def load(self, step: Step, *sources: Tensor | Region) -> None:
        """Acquires the stage, has TMA copy a source to each buffer, and commits."""
        if not sources or len(sources) != len(self._buffers):
            fail(f"this pipeline has {len(self._buffers)} buffers, but got {len(sources)} sources")
        stage = self.acquire(step)
        bits = sum(math.prod(each.shape[1:]) * _count_bits(each.dtype) for each in self._buffers)
        # No lane may still be waiting for this phase when the next one ends.
        cuda.warp_sync()
        with _in_one_lane():
            # Consumers may have read the stage with ordinary loads.
            ptx.fence_proxy.async_.shared__cta()
            barrier = self._full(stage)
            ptx.mbarrier_arrive.expect_tx.shared.b64(barrier, bits // 8)
            for buffer, source in zip(self._buffers, sources, strict=True):
                whole = [slice(None)] * (len(buffer.shape) - 1)
                tile.copy_async(buffer[stage, *whole], source, mbar=barrier)

    def wait(self, step: Step) -> Step:
        """A consumer waits until the stage is full. Returns the stage."""
        stage, parity = self._split(step)
        self._wait(self._full(stage), parity)
        return stage

    def release(self, step: Step, *, after_products: bool = False) -> None:
        """A consumer is done with the stage, or will be once its `tcgen05` products are."""
        self._arrive(self._empty(self._split(step)[0]), after_products)
