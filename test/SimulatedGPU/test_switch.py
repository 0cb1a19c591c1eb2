"""Entering and leaving `simulated_gpu`, what its device says, and its pytest plugin."""

import ctypes
import sys

import device_kernels as kernels
import numpy as np
import pytest
import tirx_mlir
import torch
import tvm
import tvm.testing
import tvm_ffi
from device_kernels import build
from tirx_mlir import builder as T
from tvm import relax
from tvm.script import relax as R
from tvm.script import tirx as Tx

import tools


def take_stock():
    owners = torch, torch._C, torch.cuda, torch.cuda.nvtx, torch.UntypedStorage, ctypes.CDLL
    owners += tvm.tirx, tvm.runtime._ffi_api, tvm.runtime.Tensor, tirx_mlir.Kernel
    return (
        [dict(vars(owner)) for owner in owners],
        sorted(tvm_ffi.registry.list_global_func_names()),
        (torch._C._len_torch_function_stack(), tvm.testing.env.has_cuda()),
    )


def test_it_leaves_nothing_behind():
    with tirx_mlir.simulated_gpu("sm_90a"):
        pass
    before = take_stock()
    with pytest.raises(KeyError), tirx_mlir.simulated_gpu("sm_90a"):
        x = torch.zeros(32, dtype=torch.int32, device="cuda")
        assert tvm.testing.env.has_cuda() and torch.cuda.is_available()
        raise KeyError
    assert take_stock() == before and not x.is_cuda
    with pytest.raises(tirx_mlir.Error, match="must be on a CUDA device"):
        build(kernels.increment)(x, x)


def test_a_grid_that_still_waits_at_the_end():
    with pytest.raises(tirx_mlir.Error, match="deadlock"), tirx_mlir.simulated_gpu("sm_90a"):
        mailbox = torch.zeros(2, 32, dtype=torch.int32, device="cuda")
        build(kernels.make_receive, "acquire.gpu")(mailbox, mailbox[1])
    assert torch._C._len_torch_function_stack() == 0


@pytest.mark.parametrize(
    ("arch", "options", "message"),
    [
        ("sm_75", {}, "there is no simulated sm_75, only sm_80"),
        ("hopper", {}, "arch is a name such as"),
        ("sm_90a", {"devices": 0}, "devices must be an integer from 1 to 64"),
        ("sm_90a", {"sms": 1.5}, "sms must be an integer"),
        ("sm_90a", {"check": True, "threads": 2}, "check= needs threads=1"),
    ],
)
def test_wrong_options(arch, options, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        tirx_mlir.simulated_gpu(arch, **options)


def test_it_cannot_be_nested():
    with tirx_mlir.simulated_gpu("sm_90a"):
        with pytest.raises(tirx_mlir.Error, match="nested"), tirx_mlir.simulated_gpu("sm_80"):
            pass
        assert torch.cuda.get_device_capability() == (9, 0)


@pytest.mark.parametrize(
    ("arch", "sms", "version", "count"),
    [("sm_90a", None, "9.0", 132), ("sm_100a", None, "10.0", 148), ("sm_103a", 4, "10.3", 4)],
)
def test_what_the_device_says(arch, sms, version, count):
    with tirx_mlir.simulated_gpu(arch, sms=sms, devices=2):
        theirs, properties = tvm.cuda(1), torch.cuda.get_device_properties(1)
        assert theirs.compute_version == f"{properties.major}.{properties.minor}" == version
        assert theirs.multi_processor_count == properties.multi_processor_count == count
        assert theirs.exist and not tvm.cuda(2).exist and torch.cuda.device_count() == 2


@T.function
def meet(y: T.tensor("n", "int32")):
    with T.kernel(cooperative=True):
        block, _ = T.cta_id(y.shape[0]), T.thread_id(1024)
        T.cuda.grid_sync()
        y[block] = 1


def test_the_multiprocessors_bound_a_cooperative_launch():
    with tirx_mlir.simulated_gpu("sm_90a", sms=2):
        y = torch.zeros(5, dtype=torch.int32, device="cuda")
        build(meet)(y[:4])
        assert y.tolist() == [1, 1, 1, 1, 0]
        with pytest.raises(tirx_mlir.Error, match="2 SMs hold only 4"):
            build(meet)(y)


def test_code_for_tvm():
    @Tx.prim_func
    def double(x: Tx.Buffer((32,), "float32"), y: Tx.Buffer((32,), "float32")):
        Tx.device_entry()
        t = Tx.thread_id([32])
        y[t] = x[t] * 2

    values = np.arange(32, dtype=np.float32)
    with tirx_mlir.simulated_gpu("sm_100a", check=True):
        device = tvm.cuda()
        built = tvm.compile(tvm.IRModule({"main": double}), "cuda", tir_pipeline="tirx")
        x, y = tvm.runtime.tensor(values, device), tvm.runtime.empty((32,), "float32", device)
        built(x, y)
        device.sync()
        assert y.device == device and x.copyto(tvm.cpu()).device == tvm.cpu()
        np.testing.assert_array_equal(y.numpy(), 2 * values)
        assert torch.from_dlpack(y).is_cuda and torch.from_dlpack(y).data_ptr() == y.data_ptr()
        with pytest.raises(tirx_mlir.Error, match="x must be on a CUDA device"):
            built(tvm.runtime.tensor(values), y)

        device.set_raw_stream(device.create_raw_stream())
        built(y, x)
        device.set_raw_stream(0)
        with pytest.raises(tirx_mlir.CheckError):
            built(x, y)


def test_a_relax_model():
    builder, x = relax.BlockBuilder(), relax.Var("x", R.Tensor((8, 32), "float32"))
    with builder.function("main", [x]):
        builder.emit_func_output(relax.op.nn.softmax(relax.op.matmul(x, relax.op.permute_dims(x))))
    values = np.random.default_rng(0).normal(0, 0.2, (8, 32)).astype(np.float32)
    with tirx_mlir.simulated_gpu("sm_90a", check=True):
        assert tvm.runtime.enabled("cuda")
        target = tvm.target.Target("cuda")
        built = tvm.compile(
            builder.get(), target, relax_pipeline=relax.get_default_pipeline(target)
        )
        machine = relax.VirtualMachine(built, tvm.cuda())
        result = machine["main"](tvm.runtime.tensor(values, tvm.cuda())).numpy()
    weights = np.exp(values @ values.T)
    np.testing.assert_allclose(result, weights / weights.sum(axis=1, keepdims=True), rtol=1e-5)


USERS_TESTS = """
import pytest, torch
import device_kernels as kernels

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")

def zeros(*shape):
    return torch.zeros(shape, dtype=torch.int32, device="cuda")

def test_that_hangs():
    kernels.build(kernels.make_receive, "acquire.gpu")(zeros(2, 32), zeros(32))

def test_with_a_race():
    x = zeros(33)
    kernels.build(kernels.increment)(x[:32], x[1:])

def test_that_is_right():
    y = zeros(32)
    kernels.build(kernels.increment)(zeros(32), y)
    assert y.sum() == 32 and torch.cuda.device_count() == 2
"""


def test_the_pytest_plugin(tmp_path, monkeypatch):
    (tmp_path / "test_users.py").write_text(USERS_TESTS)
    monkeypatch.setenv("PYTHONPATH", str(tools.ROOT / "test" / "Support"), prepend=":")

    def run(*options):
        command = "-m", "pytest", "-p", "tirx_mlir.pytest_plugin", "-v", *options
        return tools.run(sys.executable, *command, cwd=tmp_path, check=False).stdout

    output = run("--simulated-gpu=sm_90a", "--simulated-gpu-check=on", "--simulated-gpu-devices=2")
    for name, outcome in ("that_hangs", "FAILED"), ("with_a_race", "FAILED"), ("right", "PASSED"):
        assert f"{name} {outcome}" in output, output
    assert "deadlock" in output and "[lockstep]" in output and "GPU: sm_90a, simulated" in output
