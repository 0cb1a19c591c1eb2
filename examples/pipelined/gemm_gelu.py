"""C = gelu(A B^T + bias) for sm_90a. One warp feeds TMA, and two warpgroups multiply."""

from typing import Annotated

from tirx_mlir import builder as T
from tirx_mlir.builder import layouts, tile

M, N, K, STAGES = 128, 256, 64, 4
#: Shared memory has room for this many columns of the result at a time.
HALF = N // 2
#: CTAs that run together cover a band of this many rows of tiles, and so share them in L2.
BAND = 16


def matrix(rows: str, columns: str, stride: str) -> T.TensorType:
    """Any size, in rows that start at multiples of 16 bytes, as TMA and wide stores need."""
    return T.tensor((rows, columns), "bfloat16", strides=(stride, 1), multiples={stride: 8})


def gelu(x: T.Value) -> T.Value:
    """PyTorch's approximation by tanh."""
    inner = x * T.math.fma(x * x, 0.0356774081, 0.7978845608)
    result: T.Value = T.math.fma(0.5 * x, T.ptx.tanh.approx.f32(T.float32, inner), 0.5 * x)
    return result


def locate(number: T.Value, down: T.Value, across: T.Value) -> tuple[T.Value, T.Value]:
    """The first row and column of a tile. Tiles are numbered down each column of a band."""
    first, within = number // (BAND * across) * BAND, number % (BAND * across)
    height = T.min(down - first, BAND)
    return (first + within % height) * M, within // height * N


@T.function
def gemm_gelu(
    a: Annotated[T.Tensor, matrix("m", "k", "a_stride")],
    b: Annotated[T.Tensor, matrix("n", "k", "b_stride")],
    bias: Annotated[T.Tensor, T.tensor("n", "bfloat16")],
    c: Annotated[T.Tensor, matrix("m", "n", "c_stride")],
    sms: Annotated[T.Value | int, T.int32] = 132,
) -> None:
    """Each of `sms` CTAs takes every `sms`th tile."""
    (m, n), k = c.shape, a.shape[1]
    down, across, depth = (m + M - 1) // M, (n + N - 1) // N, (k + K - 1) // K
    with T.kernel(min_blocks_per_sm=1):
        cta, group, warp = T.cta_id(sms), T.warpgroup_id(3), T.warp_id(12)
        T.lane_id(32)
        As = T.alloc((STAGES, M, K), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        Bs = T.alloc((STAGES, N, K), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        Cs = T.alloc((2, 64, HALF), "bfloat16", "shared.dyn", layout=layouts.swizzled)
        pipe = T.Pipeline(As, Bs, consumers=8)
        step = T.int32(0)

        if group == 2:
            T.ptx.setmaxnreg.dec.sync.aligned.u32(40)
            if warp == 8:
                for number in T.range(cta, down * across, sms, unroll=False):
                    top, left = locate(number, down, across)
                    for at in T.range(0, k, K, unroll=False):
                        pipe.load(
                            step, a[top : top + M, at : at + K], b[left : left + N, at : at + K]
                        )
                        step += 1
            return

        T.ptx.setmaxnreg.inc.sync.aligned.u32(232)
        own = group * 64
        sums = T.alloc((64, N), "float32", layout=layouts.wgmma_d)
        for number in T.range(cta, down * across, sms, unroll=False):
            for i in T.range(depth, unroll=False):
                s = pipe.wait(step + i)
                tile.gemm_async(
                    sums, As[s, own : own + 64, :], Bs[s, :, :], i > 0, scope="warpgroup"
                )
                T.ptx.wgmma_commit_group.sync.aligned()
                # This product runs on while the stage of the last one is handed back.
                T.ptx.wgmma_wait_group.sync.aligned(1)
                if i > 0:
                    pipe.release(step + i - 1)
            step += depth
            T.ptx.wgmma_wait_group.sync.aligned(0)
            pipe.release(step - 1)

            top, left = locate(number, down, across)
            biases = T.alloc((1, HALF), "bfloat16", layout=layouts.wgmma_d)
            out = T.alloc((64, HALF), "bfloat16", layout=layouts.wgmma_d)
            for half in 0, HALF:
                columns = slice(left + half, left + half + HALF)
                tile.copy(biases, bias[columns], masked=True, scope="warpgroup")
                tile.map(out, sums[:, half : half + HALF], biases, body=lambda x, y: gelu(x + y))
                # By way of shared memory, so that the stores fill whole lines.
                tile.copy(Cs[group, :, :], out, scope="warpgroup")
                T.cuda.warpgroup_sync(1 + group)
                result = c[top + own : top + own + 64, columns]
                tile.copy(result, Cs[group, :, :], masked=True, scope="warpgroup")
                T.cuda.warpgroup_sync(1 + group)
