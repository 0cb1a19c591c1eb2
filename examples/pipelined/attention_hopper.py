"""Causal flash attention for sm_90a. One warp feeds TMA, and two warpgroups share the queries."""

import math
from typing import Annotated

from tirx_mlir import builder as T
from tirx_mlir.builder import layouts, tile

#: The queries of a CTA, the keys of a step, and the size of a head.
BLOCK, D = 128, 128
#: Scores are scaled so that their powers are those of 2.
SCALE = math.log2(math.e) / math.sqrt(D)

Heads = Annotated[T.Tensor, T.tensor(("heads", "n", D), "bfloat16")]


def weigh(score: T.Value, peak: T.Value) -> T.Value:
    """The weight of a score, where that of `peak` is 1."""
    weight: T.Value = T.ptx.ex2.approx.ftz.f32(T.float32, T.math.fma(score, SCALE, peak * -SCALE))
    return weight


class Softmax:
    """The softmax of rows that arrive a block of columns at a time."""

    def __init__(self) -> None:
        self.peak, self.total, self.decay = (
            T.alloc((64, 1), "float32", layout=layouts.wgmma_d) for _ in range(3)
        )
        tile.fill(self.peak, -math.inf)
        tile.fill(self.total, 0.0)

    def update(self, scores: T.Tensor) -> None:
        """Turns scores into weights. Earlier weights must then be multiplied by `decay`."""
        tile.copy(self.decay, self.peak)
        tile.max(self.peak, scores, accumulate=True, scope="warpgroup")
        tile.map(self.decay, self.decay, self.peak, body=weigh)
        tile.map(scores, scores, self.peak, body=weigh)
        tile.mul(self.total, self.total, self.decay)
        tile.sum(self.total, scores, accumulate=True, scope="warpgroup")


@T.function
def attention(q: Heads, k: Heads, v: Heads, o: Heads) -> None:
    heads, n, _ = q.shape
    blocks = (n + BLOCK - 1) // BLOCK
    with T.kernel(min_blocks_per_sm=1):
        order, head = T.cta_id(blocks, heads)
        group, warp = T.warpgroup_id(3), T.warp_id(12)
        T.lane_id(32)
        # The last queries see the most keys, so they start first.
        steps = blocks - order
        top = (steps - 1) * BLOCK
        Q = T.alloc((1, BLOCK, D), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        K = T.alloc((2, BLOCK, D), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        V = T.alloc((2, BLOCK, D), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        queries, keys, values = (T.Pipeline(buffer, consumers=8) for buffer in (Q, K, V))

        if group == 2:
            T.ptx.setmaxnreg.dec.sync.aligned.u32(24)
            if warp == 8:
                queries.load(0, q[head, top : top + BLOCK, :])
                # From the diagonal backwards, so that only the first step needs a mask.
                for step in T.range(steps, unroll=False):
                    first = top - step * BLOCK
                    keys.load(step, k[head, first : first + BLOCK, :])
                    values.load(step, v[head, first : first + BLOCK, :])
            return

        T.ptx.setmaxnreg.inc.sync.aligned.u32(240)
        own = group * 64
        mine = Q[queries.wait(0), own : own + 64, :]
        scores = T.alloc((64, BLOCK), "float32", layout=layouts.wgmma_d)
        weights = T.alloc((64, BLOCK), "bfloat16", layout=layouts.wgmma_a)
        sums = T.alloc((64, D), "float32", layout=layouts.wgmma_d)
        softmax = Softmax()

        def start_scores(step: T.Value | int) -> None:
            tile.gemm_async(scores, mine, K[keys.wait(step), :, :], False, scope="warpgroup")
            T.ptx.wgmma_commit_group.sync.aligned()

        def start_sums(step: T.Value) -> None:
            block = V[step % values.stages, :, :]
            tile.gemm_async(sums, weights, block, True, transpose_b=True, scope="warpgroup")
            T.ptx.wgmma_commit_group.sync.aligned()

        tile.fill(sums, 0.0)
        start_scores(0)
        T.ptx.wgmma_wait_group.sync.aligned(0)
        keys.release(0)
        tile.map(scores, scores, body=lambda x, i, j: x if j <= own + i else -math.inf)
        softmax.update(scores)
        tile.cast(weights, scores)
        values.wait(0)

        for step in T.range(1, steps, unroll=False):
            start_scores(step)
            start_sums(step - 1)
            # The tensor cores add up the last step's values during this step's softmax.
            T.ptx.wgmma_wait_group.sync.aligned(1)
            keys.release(step)
            softmax.update(scores)
            # Here, this wait also keeps ptxas from moving the next one ahead of the softmax.
            values.wait(step)
            T.ptx.wgmma_wait_group.sync.aligned(0)
            values.release(step - 1)
            tile.mul(sums, sums, softmax.decay)
            tile.cast(weights, scores)

        start_sums(steps - 1)
        T.ptx.wgmma_wait_group.sync.aligned(0)
        out = T.alloc((64, D), "bfloat16", layout=layouts.wgmma_d)
        tile.reciprocal(softmax.total, softmax.total)
        tile.mul(out, sums, softmax.total)
        # By way of the queries' shared memory, so that the stores fill whole lines.
        tile.copy(mine, out, scope="warpgroup")
        T.cuda.warpgroup_sync(1 + group)
        tile.copy(o[head, top + own : top + own + 64, :], mine, masked=True, scope="warpgroup")
