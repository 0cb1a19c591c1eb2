"""The simulator's speed on scalar code and on tensor cores, with threads, and its memory."""

import functools
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import checker
import library
import ml_dtypes
import numpy as np
import tirx_mlir
from tirx_mlir import _core

sys.path.append(str(Path(__file__).parents[1] / "examples"))

from tiles.gemm_mma import gemm_mma
from tiles.gemm_tcgen05 import gemm_tcgen05
from tiles.gemm_wgmma import gemm_wgmma

SIZE = 2048

# Integer and float arithmetic, a comparison, a load and a branch on each trip.
SCALAR = """
tirx.func @scalar(%p: !tirx.ptr<f32>, %n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [256]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %mask = arith.constant 255 : i32
    %half = arith.constant 0.5 : f32
    %result:2 = scf.for %i = %c0 to %n step %c1
        iter_args(%hash = %t, %sum = %half) -> (i32, f32) : i32 {
      %product = arith.muli %hash, %n : i32
      %shifted = arith.shrui %hash, %c1 : i32
      %next = arith.xori %product, %shifted : i32
      %index = arith.andi %next, %mask : i32
      %x = tirx.load %p[%index] : !tirx.ptr<f32>
      %scaled = math.fma %sum, %half, %x : f32
      %odd = arith.cmpi slt, %next, %i : i32
      %chosen = arith.select %odd, %scaled, %sum : f32
      scf.yield %next, %chosen : i32, f32
    } {tirx.unroll_hint = 1}
    tirx.store %result#1, %p[%t] : !tirx.ptr<f32>
  }
  tirx.return
}"""


def take_best(run: Callable[[], object]) -> float:
    return min(timeit.repeat(run, number=1, repeat=5))


def time_scalar() -> None:
    kernel = tirx_mlir.compile(tirx_mlir.parse(SCALAR), arch="sm_100a")
    launcher = kernel._compiled.launcher("scalar", simulated=True)
    values = np.ones(256, np.float32)
    simulation = _core.Simulation(0, 10**9, lambda *_: None)
    simulation.map_memory("p", values.ctypes.data, values.nbytes, True, values.ctypes.data)
    seconds = take_best(lambda: simulation.run(launcher, values, 200_001))
    rate = simulation.instructions / 5 / seconds
    print(f"scalar code: {rate / 1e6:.0f} million warp instructions a second")


def time_gemm(title: str, kernel: tirx_mlir.Kernel, dtype: Any, result_dtype: Any) -> None:
    a, b = np.random.default_rng(0).normal(size=(2, SIZE, SIZE)).astype(dtype)
    d = np.zeros((SIZE, SIZE), result_dtype)
    one, two = (
        take_best(functools.partial(kernel.simulate, a, b, d, threads=count)) for count in (1, 2)
    )
    expected = a.astype(np.float32) @ b.astype(np.float32).T
    np.testing.assert_allclose(d.astype(np.float32), expected, rtol=1e-2, atol=1e-1)
    print(f"{title}: {2 * SIZE**3 / one / 1e9:.1f} GFLOP/s, {one / two:.2f} times that on two")


def time_gemms() -> None:
    built = library.build("fp16_bf16_gemm", dtype="fp16", M=SIZE, N=SIZE, K=SIZE)
    bf16 = ml_dtypes.bfloat16
    for title, program, arch, *dtypes in [
        ("fp16_bf16_gemm", tirx_mlir.parse(built[0].json), "sm_100a", np.float16, np.float16),
        ("tcgen05", gemm_tcgen05(SIZE, SIZE, SIZE), "sm_100a", bf16, bf16),
        ("wgmma", gemm_wgmma(SIZE, SIZE, SIZE), "sm_90a", bf16, bf16),
        ("mma", gemm_mma(SIZE, SIZE, SIZE), "sm_80", np.float16, np.float32),
    ]:
        time_gemm(title, tirx_mlir.compile(program, arch=arch), *dtypes)


def time_threads() -> None:
    kernel, arguments, _ = checker.many_threads(20_000)
    one, two = (
        take_best(functools.partial(kernel.simulate, *arguments, threads=count)) for count in (1, 2)
    )
    print(f"a reduction of 20,000 blocks: {one:.2f} s, {one / two:.2f} times as fast on two")


def measure_memory(blocks: int) -> None:
    _, size = library.isolated(checker.measure, checker.many_threads, blocks, False)
    *_, array_bytes = checker.many_threads(blocks)
    added = (size - array_bytes) / 2**20
    print(f"a reduction of {blocks:,} blocks: {added:.1f} MiB beside its arrays")


if __name__ == "__main__":
    time_scalar()
    time_gemms()
    time_threads()
    measure_memory(200)
    measure_memory(20_000)
