"""The jobs of examples/pipelined, written for Triton. It runs in `.venv-triton`.

For each line of its input, which names a job, it compiles that and prints the seconds. These
kernels are not warp-specialised, which would take Triton longer.
"""

import sys
import time

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def attend(
    queries: tl.tensor,
    keys: tl.tensor_descriptor,
    values: tl.tensor_descriptor,
    first: tl.tensor,
    state: tl.tuple,
    MASKS: tl.constexpr,
) -> tl.tuple:
    peak, total, sums = state
    scores = tl.dot(queries, keys.load([first, 0]).T) * 0.12751743
    if MASKS:
        seen = tl.arange(0, 128)[None, :] <= tl.arange(0, 128)[:, None]
        scores = tl.where(seen, scores, -float("inf"))
    higher = tl.maximum(peak, tl.max(scores, 1))
    weights, decay = tl.exp2(scores - higher[:, None]), tl.exp2(peak - higher)
    sums = tl.dot(weights.to(tl.bfloat16), values.load([first, 0]), sums * decay[:, None])
    return higher, total * decay + tl.sum(weights, 1), sums


@triton.jit
def open_head(start: tl.tensor, n: tl.tensor) -> tl.tensor_descriptor:
    head = start + tl.program_id(1).to(tl.int64) * n * 128
    return tl.make_tensor_descriptor(head, [n, 128], [128, 1], [128, 128])


@triton.jit
def attention(q: tl.tensor, k: tl.tensor, v: tl.tensor, o: tl.tensor, n: tl.tensor) -> None:
    top = tl.program_id(0) * 128
    queries, keys, values = open_head(q, n).load([top, 0]), open_head(k, n), open_head(v, n)
    peak = tl.full((128,), -float("inf"), tl.float32)
    state = peak, tl.zeros((128,), tl.float32), tl.zeros((128, 128), tl.float32)
    for first in range(0, top, 128):
        state = attend(queries, keys, values, first, state, False)
    _, total, sums = attend(queries, keys, values, top, state, True)
    open_head(o, n).store([top, 0], (sums / total[:, None]).to(tl.bfloat16))


@triton.jit
def gemm_gelu(
    a: tl.tensor,
    b: tl.tensor,
    bias: tl.tensor,
    c: tl.tensor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    a_stride: tl.tensor,
    b_stride: tl.tensor,
    c_stride: tl.tensor,
) -> None:
    lefts = tl.make_tensor_descriptor(a, [m, k], [a_stride, 1], [128, 64])
    rights = tl.make_tensor_descriptor(b, [n, k], [b_stride, 1], [256, 64])
    results = tl.make_tensor_descriptor(c, [m, n], [c_stride, 1], [128, 256])
    down, across = tl.cdiv(m, 128), tl.cdiv(n, 256)
    for number in range(tl.program_id(0), down * across, tl.num_programs(0)):
        first, within = number // (16 * across) * 16, number % (16 * across)
        height = tl.minimum(down - first, 16)
        top, left = (first + within % height) * 128, within // height * 256
        sums = tl.zeros((128, 256), tl.float32)
        for at in range(0, k, 64):
            sums = tl.dot(lefts.load([top, at]), rights.load([left, at]).T, sums)
        columns = left + tl.arange(0, 256)
        x = sums + tl.load(bias + columns, columns < n, 0.0)[None, :]
        inner = x * (0.7978845608 + 0.0356774081 * x * x)
        tanh = tl.inline_asm_elementwise(
            "tanh.approx.f32 $0, $1;", "=f,f", [inner], tl.float32, True, 1
        )
        results.store([top, left], (0.5 * x * (1 + tanh)).to(tl.bfloat16))


#: The kernel, the GPU and the stages of each job.
JOBS = {
    "attention_hopper": (attention, 90, 2),
    "attention_blackwell": (attention, 100, 2),
    "gemm_gelu": (gemm_gelu, 90, 3),
}


def time_build(job: str) -> float:
    function, capability, stages = JOBS[job]
    names = function.arg_names
    pointers = names[:4]
    signature = {name: "*bf16" if name in pointers else "i32" for name in names}
    aligned = {
        (position,): [["tt.divisibility", 16]]
        for position, name in enumerate(names)
        if name in pointers or name.endswith("stride")
    }
    start = time.perf_counter()
    compiled = triton.compile(
        ASTSource(function, signature, {}, aligned),
        target=GPUTarget("cuda", capability, 32),
        options={"num_warps": 8, "num_stages": stages},
    )
    seconds = time.perf_counter() - start
    assert compiled.asm["cubin"] and "cp.async.bulk.tensor" in compiled.asm["ptx"]
    return seconds


if __name__ == "__main__":
    for line in sys.stdin:
        print(time_build(line.strip()), flush=True)
