import numpy as np
import pytest
import tirx_mlir
import tvm
import tvm_ffi
from recording import driver, gpu_tensor, record
from tirx_mlir.tvm_compat import RuntimeModule, install
from tvm import compile as captured_before_the_switch
from tvm.script import tirx as T

TARGET = tvm.target.Target({"kind": "cuda", "arch": "sm_90a"})


@T.prim_func
def square(a: T.Buffer((32,), "float32")):
    T.device_entry()
    _ = T.cta_id([1])
    t = T.thread_id([32])
    a[t] = a[t] * a[t]


def build():
    return captured_before_the_switch(square, target=TARGET, tir_pipeline="tirx")


def test_every_way_to_call(tmp_path):
    driver()
    with install():
        built = build()
    built.export_library(tmp_path / "k.so")
    ways = [built, built.mod, built.jit().main, built["square"], built.mod.get_function("square")]
    ways.append(tvm_ffi.load_module(tmp_path / "k.so").square)
    for call in ways:
        assert record(call, gpu_tensor([32]))[0]["name"] == "square_kernel"
    with pytest.raises(AttributeError):
        built.mod.get_function("other")
    assert not isinstance(build().mod, RuntimeModule)


def test_other_uses_are_left_to_tvm():
    @T.prim_func
    def on_cpu(a: T.Buffer((1,), "int32")):
        a[0] = 7

    a = tvm.runtime.tensor(np.zeros(1, np.int32))
    with install():
        tvm.compile(on_cpu, target="llvm")(a)
    assert a.numpy() == 7


def test_option_variables(monkeypatch):
    with install():
        assert "mul.ftz.f32" in build().mod.kernel.ptx
        monkeypatch.setenv("TVM_CUDA_PTXAS_REG_LEVEL", "3")
        monkeypatch.setenv("TVM_CUDA_NVRTC_EXTRA_OPTS", "--ftz=false -DSOMETHING")
        with pytest.warns(tirx_mlir.CompileWarning, match="cannot honour -DSOMETHING"):
            kernel = build().mod.kernel
        assert "mul.f32" in kernel.ptx
        assert b"-regUsageLevel 3" in kernel.cubin
