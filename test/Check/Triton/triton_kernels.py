"""Prints a kernel of ours as Triton compiles it, which chooses all its barriers and fences.

It runs in `.venv-triton`, as `triton_kernels.py KERNEL CAPABILITY STYLE`.
"""

import json
import sys

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def open_matrix(start, rows, COLUMNS: tl.constexpr, BOX: tl.constexpr, STYLE: tl.constexpr):
    if STYLE == "pointers":
        return start + tl.arange(0, BOX[0])[:, None] * COLUMNS + tl.arange(0, BOX[1])[None, :]
    else:
        return tl.make_tensor_descriptor(start, [rows, COLUMNS], [COLUMNS, 1], [BOX[0], BOX[1]])


@triton.jit
def read(matrix, row, column, COLUMNS: tl.constexpr, STYLE: tl.constexpr):
    if STYLE == "pointers":
        return tl.load(matrix + row * COLUMNS + column)
    else:
        return matrix.load([row, column])


@triton.jit
def write(matrix, row, column, values, COLUMNS: tl.constexpr, STYLE: tl.constexpr):
    if STYLE == "pointers":
        tl.store(matrix + row * COLUMNS + column, values.to(tl.float16))
    else:
        matrix.store([row, column], values.to(tl.float16))


@triton.jit
def gemm(a, b, c, rows, depth, STYLE: tl.constexpr):
    """c = a b^T, for `rows` x 512 matrices. Each program has a row of tiles."""
    left = open_matrix(a, rows, 512, (128, 64), STYLE)
    right = open_matrix(b, rows, 512, (128, 64), STYLE)
    out = open_matrix(c, rows, 256, (128, 128), STYLE)
    top = tl.program_id(0) * 128
    for side in range(0, rows, 128):
        sums = tl.zeros((128, 128), tl.float32)
        for k in tl.range(0, depth, 64, warp_specialize=STYLE == "specialised"):
            x, y = read(left, top, k, 512, STYLE), read(right, side, k, 512, STYLE)
            sums = tl.dot(x, y.T, sums)
        write(out, top, side, sums, 256, STYLE)


@triton.jit
def attention(q, k, v, o, rows, STYLE: tl.constexpr):
    """One head of depth 64, with a running softmax."""
    top = tl.program_id(0) * 128
    queries = read(open_matrix(q, rows, 64, (128, 64), STYLE), top, 0, 64, STYLE)
    keys = open_matrix(k, rows, 64, (64, 64), STYLE)
    values = open_matrix(v, rows, 64, (64, 64), STYLE)
    peak, total = tl.full((128,), -1e30, tl.float32), tl.zeros((128,), tl.float32)
    mixed = tl.zeros((128, 64), tl.float32)
    for first in tl.range(0, rows, 64, warp_specialize=STYLE == "specialised"):
        scores = tl.dot(queries, read(keys, first, 0, 64, STYLE).T) * 0.125
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights, decay = tl.exp(scores - higher[:, None]), tl.exp(peak - higher)
        peak, total = higher, total * decay + tl.sum(weights, 1)
        block = read(values, first, 0, 64, STYLE)
        mixed = tl.dot(weights.to(tl.float16), block, mixed * decay[:, None])
    write(open_matrix(o, rows, 64, (128, 64), STYLE), top, 0, mixed / total[:, None], 64, STYLE)


def compile_kernel(name, capability, style):
    function = {"gemm": gemm, "attention": attention}[name]
    types = {"rows": "i32", "depth": "i32", "STYLE": "constexpr"}
    signature = {parameter: types.get(parameter, "*fp16") for parameter in function.arg_names}
    aligned = {(n,): [["tt.divisibility", 16]] for n in range(len(signature) - 1)}
    compiled = triton.compile(
        ASTSource(function, signature, {"STYLE": style}, aligned),
        target=GPUTarget("cuda", int(capability), 32),
        options={"num_warps": 4, "num_stages": 3},
    )
    facts = compiled.metadata
    return {
        "ptx": compiled.asm["ptx"],
        "shared": facts.shared,
        "threads": facts.num_warps * 32,
        "scratch": facts.global_scratch_size,
    }


if __name__ == "__main__":
    json.dump(compile_kernel(*sys.argv[1:]), sys.stdout)
