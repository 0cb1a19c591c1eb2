"""Runs a kernel of tile primitives in the simulator, through our dispatch and through TVM's."""

import contextlib
import re
import warnings
from dataclasses import dataclass
from unittest import mock

import ml_dtypes
import numpy as np
import tirx_mlir
import tvm
from tvm.script import tirx as T
from tvm.script.ir_builder import IRBuilder
from tvm.tirx.script import builder

import scripts

THREADS = {"thread": 1, "warp": 32, "warpgroup": 128, "cta": 192}
# The instructions that a variant is known by, each with the modifier that gives its width.
FAMILIES = {
    "ld.global": r"\.v(\d)",
    "st.global": r"\.v(\d)",
    "ld.shared": r"\.v(\d)",
    "st.shared": r"\.v(\d)",
    "ldmatrix": r"\.x(\d)",
    "stmatrix": r"\.x(\d)",
    "cp.async.c": r", (\d+)[,;]",
    "cp.async.bulk": "",
    "cp.reduce.async.bulk": "",
    "mma.sync": r"k(\d+)",
    "tcgen05.ld": r"\.x(\d+)",
    "tcgen05.st": r"\.x(\d+)",
    "tcgen05.cp": r"x(\d+)b",
    "tcgen05.mma": "",
    "shfl.sync.bfly": "",
    "f32x2": "",
}


def random(shape, dtype, seed=0):
    rng = np.random.default_rng([seed, *shape])
    dtype = np.dtype(getattr(ml_dtypes, dtype, dtype))
    if dtype.kind in "iu":
        return rng.integers(-100 * (dtype.kind == "i"), 100, shape).astype(dtype)
    return rng.normal(size=shape).astype(dtype)


def alloc(scope, shape, dtype, layout="default"):
    return T.alloc_buffer(shape, dtype, scope=scope, layout=layout, align=1024)


@contextlib.contextmanager
def when(condition):
    with builder.If(condition), builder.Then():
        yield


def do(*calls):
    for call in calls:
        T.evaluate(call)


def sync():
    do(T.cuda.cta_sync())


def fence_proxy():
    """What is written before this, and then synchronised, is there for TMA and tensor cores."""
    do(T.ptx.fence.proxy.async_.shared__cta())


def mbarrier(ids):
    """One that a single arrival completes."""
    pointer = T.alloc_buffer((1,), "uint64", scope="shared").ptr_to([0])
    with when(ids.thread == 0):
        do(T.ptx.mbarrier.init.shared.b64(pointer, T.uint32(1)))
    sync()
    return pointer


def expect_bytes(pointer, count):
    do(T.ptx.mbarrier.arrive.expect_tx.shared.b64(pointer, T.uint32(count)))


@dataclass
class Ids:
    thread: object
    cta: object


def build(body, arrays, threads, ctas=1):
    """`body` gets the ids, and a tensor for each array."""
    with IRBuilder() as frames, builder.prim_func():
        builder.func_name("kernel")
        tensors = [
            builder.arg(f"p{n}", tvm.tirx.decl_buffer(array.shape, array.dtype.name))
            for n, array in enumerate(arrays)
        ]
        with builder.attr(0, "tirx.device_entry", True):
            T.cta_id([ctas])
            cta = T.cta_id_in_cluster([ctas]) if ctas > 1 else 0
            if threads % 32 == 0:
                T.warp_id([threads // 32])
                T.lane_id([32])
            if threads % 128 == 0:
                T.warpgroup_id([threads // 128])
            body(Ids(T.thread_id([threads]), cta), *tensors)
    return frames.get()


def lowered_by_tvm(function, arch):
    target = tvm.target.Target({"kind": "cuda", "arch": arch})
    # Some of TVM's variants fail its own check, as they use variables of the kernel around them.
    with (
        target,
        warnings.catch_warnings(),
        mock.patch("tvm.s_tir.analysis.verify_well_formed"),
        mock.patch("tvm.tirx.analysis.verify_tirx_well_formed"),
    ):
        warnings.simplefilter("ignore")
        module = tvm.tirx.transform.BindTarget(target)(tvm.IRModule({"kernel": function}))
        return tvm.tirx.transform.LowerTIRx()(module)


def widths(ptx):
    found = {}
    for family, pattern in FAMILIES.items():
        lines = re.findall(rf"^(?!\s*(?:\.file|//)).*{re.escape(family)}.*", ptx, re.M)
        if lines:
            numbers = (re.search(pattern, line) if pattern else None for line in lines)
            found[family] = max(int(number[1]) if number else 1 for number in numbers)
    return found


def run(body, *arrays, threads=32, ctas=1, arch="sm_100a", peer=True, script=True, rtol=0):
    """Writes the arrays in place, and gives our PTX.

    With `peer`, TVM's dispatch must give the same values, by instructions that are no wider. With
    `script`, the kernel must come through TVMScript unchanged.
    """
    function = build(body, arrays, threads, ctas)
    copies = [array.copy() for array in arrays]
    kernel = tirx_mlir.compile(function, arch=arch, cache=False)
    kernel.simulate(*arrays)
    if script:
        scripts.round_trip(tirx_mlir.from_tvm(function), scripts.parse)
    if peer:
        theirs = tirx_mlir.compile(lowered_by_tvm(function, arch), arch=arch, cache=False)
        theirs.simulate(*copies)
        for ours, other in zip(arrays, copies, strict=True):
            np.testing.assert_allclose(ours.astype(float), other.astype(float), rtol, rtol)
        ours = widths(kernel.ptx)
        wider = {key: n for key, n in widths(theirs.ptx).items() if ours.get(key, 0) < n}
        assert not wider, f"TVM has {wider}, and we have {ours}"
    return kernel.ptx
