"""Times the simulator on scalar code, and on a tensor-core GEMM."""

import time

import library
import numpy as np
import tirx_mlir
from tirx_mlir import _core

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


def time_scalar() -> None:
    kernel = tirx_mlir.compile(tirx_mlir.parse(SCALAR), arch="sm_100a")
    launcher = kernel._compiled.launcher("scalar", simulated=True)
    values = np.ones(256, np.float32)
    simulation = _core.Simulation(0, 10**9, lambda *_: None)
    simulation.map_memory("p", values.ctypes.data, values.nbytes, True, values.ctypes.data)
    start = time.perf_counter()
    simulation.run(launcher, values, 200_001)
    rate = simulation.instructions / (time.perf_counter() - start)
    print(f"scalar code: {rate / 1e6:.1f} million warp instructions a second")


def time_gemm(size: int = 512) -> None:
    built = library.build("fp16_bf16_gemm", dtype="fp16", M=size, N=size, K=size)
    kernel = tirx_mlir.compile(tirx_mlir.parse(built[0].json), arch="sm_100a")
    a, b, d = np.random.default_rng(0).normal(size=(3, size, size)).astype(np.float16)
    start = time.perf_counter()
    kernel.simulate(a, b, d)
    seconds = time.perf_counter() - start
    np.testing.assert_allclose(d, a.astype(float) @ b.astype(float).T, rtol=1e-3, atol=1e-2)
    print(f"{size} x {size} x {size} tcgen05 GEMM: {seconds:.2f} s")


if __name__ == "__main__":
    time_scalar()
    time_gemm()
