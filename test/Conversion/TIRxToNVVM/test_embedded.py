"""Our ops among upstream's, in the simulator."""

import sys
from pathlib import Path

import kernels
import numpy as np
import replay
from cases.case import Data
from tirx_mlir import _core, _simulation

import tools

WINDOW = "memref<?x4xf32, strided<[?, 2], offset: ?>>"
VIEW = "!tirx.tensor<?x4xf32, strides = [?, 2], offset = ?, align = 4>"
SHARED = "memref<32xf32, #gpu.address_space<workgroup>>"


def test_a_tensor_is_a_memref_and_back():
    kernel = kernels.build(
        "%x: !tirx.tensor<?x?xf32>, %y: !tirx.tensor<3x4xf32>, %start: i32",
        f"""%m = tirx.to_memref %x : !tirx.tensor<?x?xf32> to memref<?x?xf32>
        %first = arith.index_cast %start : i32 to index
        %one = arith.constant 1 : index
        %width = memref.dim %m, %one : memref<?x?xf32>
        %w = memref.reinterpret_cast %m
            to offset: [%first], sizes: [%first, 4], strides: [%width, 2]
            : memref<?x?xf32> to {WINDOW}
        %v = tirx.from_memref %w : {WINDOW} to {VIEW}
        %value = tirx.load %v[%b, %t] : {VIEW}
        %row = arith.index_cast %b : i32 to index
        %other = memref.load %m[%row, %one] : memref<?x?xf32>
        %sum = arith.addf %value, %other : f32
        tirx.store %sum, %y[%b, %t] : !tirx.tensor<3x4xf32>""",
        threads=4,
        blocks=3,
    )
    x, y = np.arange(33, dtype="f").reshape(3, 11) ** 2, np.zeros((3, 4), "f")
    kernel.simulate(x, y, 3)
    np.testing.assert_array_equal(y, x[:, 3::2] + x[:, 1:2])


def test_our_ops_in_a_gpu_func():
    kernel = kernels.compile_text(f"""
    !all = !tirx.tensor<32xf32>
    !staged = !tirx.tensor<32xf32, shared, align = 4>
    module attributes {{gpu.container_module}} {{
      gpu.module @kernels {{
        gpu.func @reverse(%x: !all) workgroup(%s: {SHARED}) kernel
            attributes {{known_block_size = array<i32: 32, 1, 1>}} {{
          %staged = tirx.from_memref %s : {SHARED} to !staged
          tirx_tile.copy cta %staged, %x : !staged, !all
          tirx.call intrinsic "cuda.cta_sync"() : () -> ()
          %i = gpu.thread_id x
          %lane = tirx.scope_id thread in warp
          %last = arith.constant 31 : i32
          %skips = arith.cmpi eq, %lane, %last : i32
          scf.if %skips {{
            tirx.exit
          }}
          %mirror = arith.subi %last, %lane : i32
          %value = memref.load %s[%i] : {SHARED}
          %negated = tirx_ptx.neg ftz.f32(%value) : (f32) -> f32
          tirx.store %negated, %x[%mirror] : !all
          gpu.return
        }}
      }}
      tirx.func @host(%x: !all) {{
        %c1 = arith.constant 1 : i32
        %c32 = arith.constant 32 : i32
        tirx.launch @kernels::@reverse grid [%c1] block [%c32] args(%x : !all)
        tirx.return
      }}
    }}""")
    x = np.arange(1, 33, dtype="f")
    expected = np.concatenate([x[:1], -x[-2::-1]])
    kernel.simulate(x)
    np.testing.assert_array_equal(x, expected)


def test_wgmma_through_upstreams_conversion(tmp_path):
    """Stock mlir-opt, with the plugin, takes the kernel all the way to PTX."""
    steps = [
        "tirx-prepare-for-nvvm{chip=sm_90a isa-version=80}",
        "gpu.module(convert-gpu-to-nvvm)",
        "reconcile-unrealized-casts",
        "tirx-finish-nvvm",
        "gpu-module-to-binary{format=isa}",
    ]
    plugin = tools.BIN.parent / "lib" / "TIRxPlugin.so"
    binary = tools.run(
        "mlir-opt-22",
        Path(__file__).with_name("upstream-wgmma.mlir"),
        *(f"--load-{kind}-plugin={plugin}" for kind in ("dialect", "pass")),
        f"--pass-pipeline=builtin.module({','.join(steps)})",
    ).stdout
    extract = tools.ROOT / "test" / "Tools" / "extract_object.py"
    ptx = tools.run(sys.executable, extract, stdin=binary).stdout

    (tmp_path / "product.ptx").write_text(ptx)
    ptxas = _core.Options("", None, None, True, False, [], None, 0).find_in_toolkit("bin/ptxas")
    assembled = tools.run(ptxas, "-arch=sm_90a", "product.ptx", cwd=tmp_path)
    assert assembled.stdout + assembled.stderr == ""

    data, random = Data(), np.random.default_rng(0)
    a, b = (data.given(random.integers(-4, 5, (rows, 64)), "float16") for rows in (64, 8))
    d = data.given(random.integers(-4, 5, (64, 8)), "float32")
    expected = 3 * (d + a.astype("f") @ b.astype("f").T)
    call = {"call": "launch", "name": "product", "shared": 0, "grid": [1, 1, 1]}
    call["block"] = [128, 1, 1]
    call["parameters"] = [{"address": n << replay.ADDRESS_BITS} for n in (1, 2, 3)]
    driver = replay.simulator(_core.simulator_driver())
    launch = replay.prepare(driver, ptx.encode(), ptx, [call], [x.ctypes.data for x in (a, b, d)])
    _simulation.run(launch, [], [a, b, d], 0, 10**6, check=True)
    np.testing.assert_array_equal(d, expected)
