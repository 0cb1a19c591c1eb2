import os
from unittest import mock

import ml_dtypes
import numpy as np

from cases.case import BF16, FP8, as_bytes, case, flat, tile_map, wide


@case("fp16_bf16_gemm", dtype="fp16", M=512, N=256, K=64)
def half_gemm(data, m=512, n=256, k=64):
    a, b = data.normal((m, k), "float16"), data.normal((n, k), "float16")
    data.reference = lambda: [wide(a) @ wide(b).T]
    return [a, b, data.output((m, n), "float16")]


FP8_CONFIG = {"M": 16, "N": 256, "K": 512}


@case("deepgemm_sm100_fp8_gemm_1d1d", **FP8_CONFIG)
def fp8_gemm(data, n=FP8_CONFIG["N"]):
    from tirx_kernels.ported.deepgemm import fp8_gemm_1d1d

    m, _, k = FP8_CONFIG.values()
    a, b, d = data.normal((m, k), FP8), data.normal((n, k), FP8), data.output((m, n), BF16)
    # A row has a power of two for each 128 of its values, four to a word.
    scales = [data.given(data.random.integers(125, 130, (rows, 4)), "uint8") for rows in (m, n)]

    def reference():
        left, right = (
            wide(x) * np.exp2(wide(scale) - 127).repeat(128, axis=1)
            for x, scale in zip((a, b), scales, strict=True)
        )
        return [left @ right.T]

    data.reference = reference
    with mock.patch.dict(os.environ, TIRX_PREPARE_NUM_SMS="2"):
        spec = fp8_gemm_1d1d._spec_for(FP8_CONFIG | {"N": n})
    store_width = spec.swizzle_cd_mode // d.itemsize
    maps = [
        tile_map(a, spec.load_block_m, spec.block_k),
        tile_map(b, spec.load_block_n, spec.block_k),
        tile_map(scales[0].view(np.int32).reshape(1, m), 1, spec.block_m, swizzle=0),
        tile_map(scales[1].view(np.int32).reshape(1, n), 1, spec.block_n, swizzle=0),
        tile_map(d, spec.store_block_m, store_width, swizzle=spec.swizzle_cd_mode),
    ]
    return [data.zeros(1), 1, m, n, k, *maps]


def in_scale_tiles(scales):
    """Each 128 rows of four factors lie as 32 lines of 16 bytes."""
    rows, columns = scales.shape
    return scales.reshape(rows // 128, 4, 32, columns // 4, 4).transpose(0, 3, 2, 1, 4)


@case("nvfp4_gemm", M=256, N=256, K=256)
def nvfp4_gemm(data):
    codes = data.random.integers(0, 16, (2, 256, 256), np.uint8)
    scales = data.random.uniform(0.5, 2, (2, 256, 16)).astype(FP8)
    left, right = wide(codes.view(ml_dtypes.float4_e2m1fn)) * wide(scales).repeat(16, axis=2)
    data.reference = lambda: [left @ right.T / 4]
    packed = [data.given(x[:, 0::2] | x[:, 1::2] << 4, "uint8") for x in codes]
    tiles = [data.given(in_scale_tiles(x), FP8).reshape(2, 4, 512).view(np.uint16) for x in scales]
    maps = [tile_map(x, 128, 128) for x in packed]
    maps += [tile_map(x, 1, 4, 256, swizzle=0) for x in tiles]
    return [*maps, tile_map(data.output((256, 256), BF16), 128, 64), data.given([0.25], "float32")]


@case("cudnn_sm100_dense_gemm_persistent_swiglu", M=256, N=256, K=128)
def swiglu_gemm(data, k=128):
    a, b = data.normal((256, k), BF16), data.normal((256, k), BF16, 0.1)
    data.reference = lambda: [0.75 * wide(b) @ wide(a).T]
    return [*as_bytes(a, b, data.output((256, 256), BF16), data.output((128, 256), BF16)), 0.75]


@case("cudnn_sm100_dense_blockscaled_gemm_persistent_amax", M=256, N=256, K=256)
def block_scaled_gemm(data, k=256):
    a, b = data.normal((256, k), FP8), data.normal((256, k), FP8)
    scales = data.random.integers(125, 130, (2, 256, k // 32))
    left, right = wide(np.stack([a, b])) * np.exp2(scales - 127.0).repeat(32, axis=2)
    data.reference = lambda: [right @ left.T]
    tiles = [data.given(in_scale_tiles(x), "uint8") for x in scales]
    c, largest = data.output((256, 256), BF16), data.updated(data.zeros(1, "float32"))
    return [*as_bytes(a, b, *tiles, c), largest]


@case("deepgemm_sm100_fp8_mqa_logits", seq_len=4, seq_len_kv=256)
def mqa_logits(data):
    q, kv = data.normal((4 * 64, 128), FP8), data.normal((256, 128), FP8)
    scales, weights = data.normal(256, "float32", 0.1, mean=1), data.normal((4, 64), "float32")
    scores = np.maximum(wide(q) @ wide(kv).T, 0).reshape(4, 64, 256)
    data.reference = lambda: [np.einsum("qh,qhk->qk", weights, scores) * scales]
    bounds = [data.given([bound] * 4, "int32") for bound in (0, 256)]
    maps = [tile_map(scales, 256, swizzle=0), tile_map(kv, 256, 128)]
    maps += [tile_map(weights, 2, 64, swizzle=0), tile_map(q, 128, 128)]
    return [4, 256, 0, 2, 256, *bounds, *flat(data.output((4, 256), "float32")), *maps]


@case("alphamoe_fp8_blockscale_qwen3next", num_tokens=1)
def mixture_of_experts(data):
    experts, chosen, hidden = 12, 10, 2048
    x = data.normal(hidden, BF16)
    first = data.normal((experts * 2, 128, hidden), FP8, 50)
    second = data.normal((experts * 16, 128, 128), FP8, 50)
    ids = data.given(data.random.permutation(experts)[:chosen], "int32")
    weights = data.given(data.random.dirichlet([4] * chosen), "float32")
    scales = [data.normal(size, "float32", 1e-4, mean=1e-3) for size in (16384, 8192)]
    results = [data.zeros(10240, "uint64"), data.output(hidden, BF16).view(np.uint16)]
    maps = [tile_map(array, 2, 128, 128) for array in (first, second)]
    return [ids, weights, x.view(np.int32), *scales, *results, *maps, 1.0]
