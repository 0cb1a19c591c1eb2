"""Causal flash attention for sm_100a.

One warp feeds TMA, one has the tensor core multiply, and in a warpgroup each thread takes the
softmax of one query. Scores, weights and sums pass between them through tensor memory.
"""

import math
from typing import Annotated

from tirx_mlir import builder as T
from tirx_mlir.builder import layouts, tile

#: The queries of a CTA, the keys of a step, and the size of a head.
BLOCK, D = 128, 128
#: Scores are scaled so that their powers are those of 2.
SCALE = math.log2(math.e) / math.sqrt(D)
#: The columns of the sums that a thread holds at a time.
PART = 32

Heads = Annotated[T.Tensor, T.tensor(("heads", "n", D), "bfloat16")]


def weigh(score: T.Value, peak: T.Value) -> T.Value:
    """The weight of a score, where that of `peak` is 1."""
    weight: T.Value = T.ptx.ex2.approx.ftz.f32(T.float32, T.math.fma(score, SCALE, peak * -SCALE))
    return weight


def rows(columns: int, dtype: str = "float32") -> T.Tensor:
    return T.alloc((BLOCK, columns), dtype, layout=layouts.row_per_thread)


def fetch(source: T.Region) -> T.Tensor:
    """Brings f32 from tensor memory into registers."""
    held = rows(source.shape[-1])
    tile.copy_async(held, source, scope="warpgroup")
    T.ptx.tcgen05_wait.wait__ld.sync.aligned()
    return held


@T.function
def attention(q: Heads, k: Heads, v: Heads, o: Heads) -> None:
    heads, n, _ = q.shape
    blocks = (n + BLOCK - 1) // BLOCK
    with T.kernel(min_blocks_per_sm=1):
        order, head = T.cta_id(blocks, heads)
        group, warp = T.warpgroup_id(2), T.warp_id(8)
        T.lane_id(32)
        # The last queries see the most keys, so they start first.
        steps = blocks - order
        top = (steps - 1) * BLOCK
        Q = T.alloc((1, BLOCK, D), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        K = T.alloc((3, BLOCK, D), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        V = T.alloc((2, BLOCK, D), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        queries, keys, values = (T.Pipeline(buffer) for buffer in (Q, K, V))
        scored = T.Pipeline(stages=2, consumers=4, tensor_memory=True)
        # The one stage is both the weights and the sums that they are added to.
        weighted = T.Pipeline(stages=1, producers=4, tensor_memory=True)

        with T.tensor_memory(
            ((2, BLOCK, BLOCK), "float32"), ((BLOCK, BLOCK), "bfloat16"), ((BLOCK, D), "float32")
        ) as (scores, weights, sums):
            mine = Q[0, :, :]

            def start_scores(step: T.Value | int) -> None:
                block = K[keys.wait(step), :, :]
                tile.gemm_async(
                    scores[scored.acquire(step), :, :], mine, block, False, scope="warp"
                )
                scored.commit(step, after_products=True)
                keys.release(step, after_products=True)

            if warp == 4:
                queries.load(0, q[head, top : top + BLOCK, :])
                # From the diagonal backwards, so that only the first step needs a mask.
                for step in T.range(steps, unroll=False):
                    first = top - step * BLOCK
                    keys.load(step, k[head, first : first + BLOCK, :])
                    values.load(step, v[head, first : first + BLOCK, :])
            elif warp == 5:
                queries.wait(0)
                start_scores(0)
                for step in T.range(steps, unroll=False):
                    # The next scores are computed during this step's softmax.
                    if step + 1 < steps:
                        start_scores(step + 1)
                    block = V[values.wait(step), :, :]
                    weighted.wait(step)
                    tile.gemm_async(sums, weights, block, step > 0, transpose_b=True, scope="warp")
                    values.release(step, after_products=True)
                    weighted.release(step, after_products=True)
            elif group == 0:
                peak, total, decay, rounded = rows(1), rows(1), rows(1), rows(BLOCK, "bfloat16")
                tile.fill(peak, -math.inf)
                tile.fill(total, 0.0)
                for step in T.range(steps, unroll=False):
                    row = fetch(scores[scored.wait(step), :, :])
                    scored.release(step)
                    if step == 0:
                        tile.map(row, row, body=lambda x, i, j: x if j <= i else -math.inf)
                    tile.copy(decay, peak)
                    tile.max(peak, row, accumulate=True)
                    tile.map(decay, decay, peak, body=weigh)
                    tile.map(row, row, peak, body=weigh)
                    tile.mul(total, total, decay)
                    tile.sum(total, row, accumulate=True)
                    tile.cast(rounded, row)

                    weighted.acquire(step)
                    tile.copy_async(weights, rounded, scope="warpgroup")
                    if step > 0:
                        for at in T.range(0, D, PART, unroll=False):
                            part = fetch(sums[:, at : at + PART])
                            tile.mul(part, part, decay)
                            tile.copy_async(sums[:, at : at + PART], part, scope="warpgroup")
                    T.ptx.tcgen05_wait.wait__st.sync.aligned()
                    weighted.commit(step)

                weighted.acquire(steps)
                tile.reciprocal(total, total)
                # By way of the queries' shared memory, so that the stores fill whole lines.
                T.ptx.fence_proxy.async_.shared__cta()
                for at in T.range(0, D, PART, unroll=False):
                    out = rows(PART, "bfloat16")
                    tile.mul(out, fetch(sums[:, at : at + PART]), total)
                    tile.copy(Q[0, :, at : at + PART], out, scope="warpgroup")
                T.cuda.warpgroup_sync(1)
                tile.copy(o[head, top : top + BLOCK, :], mine, masked=True, scope="warpgroup")
