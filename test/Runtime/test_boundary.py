"""Values do not change on their way into and out of a launcher."""

import copy
import ctypes
import gc
import pickle

import ml_dtypes
import numpy as np
import pytest
import tirx_mlir
import tvm_ffi
from numbers_model import numpy_type
from recording import driver, gpu_tensor, python, record
from tirx_mlir import builder as T
from tvm.script import tirx as script

import scripts
import tools


@pytest.fixture(autouse=True)
def _recording_driver():
    driver()


def echoing(dtype):
    @T.function
    def echo(
        pad: T.int8,
        x: T.DType(dtype),
        wide: T.float64,
        out: T.tensor(1, dtype),
        rest: T.tensor(1, "float64"),
    ) -> T.DType(dtype):
        with T.kernel():
            T.thread_id(1)
            out[0], rest[0] = x, wide + pad
        return x

    return tirx_mlir.compile(echo, arch="sm_90a")


# Each value, or a value and what it rounds to.
SCALARS = {
    "bool": [True, np.True_, np.False_],
    "int8": [-128, np.int8(127), np.True_],
    "uint8": [255],
    "int16": [-32768],
    "uint16": [np.uint16(65535)],
    "int32": [np.int64(-7), -(2**31)],
    "uint32": [2**32 - 1],
    "int64": [-(2**63), 2**63 - 1],
    "uint64": [2**64 - 1, np.uint64(2**63 + 5), 7],
    "float8_e4m3fn": [ml_dtypes.float8_e4m3fn(-448), 2**-9],
    "float16": [
        1,
        np.float16(1.5),
        -(2**-24),
        -np.inf,
        (-65500.0, -65504),
        (1 + 2**-11 + 2**-40, 1 + 2**-10),
    ],
    "bfloat16": [
        ml_dtypes.bfloat16(42),
        2.0**-133,
        (1 + 2**-8 + 2**-40, 1 + 2**-7),
        (2**60 + 2**52 + 1, 2**60 + 2**53),
    ],
    "float32": [
        np.float32(1.5),
        ml_dtypes.bfloat16(3),
        -(2**100),
        (2**60 + 2**36 + 1, 2**60 + 2**37),
    ],
    "float64": [1 / 3, 2**200, 5e-324],
}


@pytest.mark.parametrize("dtype", SCALARS)
def test_a_scalar_goes_in_and_comes_out(dtype):
    kernel = echoing(dtype)
    for case in SCALARS[dtype]:
        value, expected = case if isinstance(case, tuple) else (case, np.array(case).item())
        out, rest = np.zeros(1, numpy_type(dtype)), np.zeros(1)
        assert kernel.simulate(-3, value, 0.1, out, rest) == expected
        assert (out.item(), rest.item()) == (expected, 0.1 - 3)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("uint64", 2**64), ("int64", 2**63), ("int64", -(2**63) - 1), ("uint32", 2**63)],
)
def test_a_large_integer_must_fit(dtype, value):
    with pytest.raises(tirx_mlir.Error, match=f"must fit in {dtype}"):
        echoing(dtype).simulate(0, value, 0, np.zeros(1, dtype), np.zeros(1))


def test_an_exported_library_takes_and_gives_64_unsigned_bits(tmp_path):
    echoing("uint64").export(tmp_path / "k.so")
    arrays = gpu_tensor([1], "uint64"), gpu_tensor([1], "float64")
    assert tvm_ffi.load_module(tmp_path / "k.so").echo(0, 2**64 - 1, 0, *arrays) == 2**64 - 1


def test_an_unsigned_result_of_tvms_function():
    @script.prim_func
    def echo(x: script.uint32) -> script.uint32:
        with script.attr(0, "tirx.device_entry", True):
            _ = script.thread_id([1])
        return x

    module = tirx_mlir.from_tvm(echo)
    for each in module, tirx_mlir.parse(scripts.parse(module.script())):
        assert tirx_mlir.compile(each, arch="sm_90a").simulate(2**32 - 1) == 2**32 - 1


def test_host_code_computes_on_halves():
    @T.function
    def scale(x: T.float16, y: T.bfloat16, out: T.tensor(2, "float32")):
        first, second = x * 3 + T.float16(T.float64(y)), y * 3 + T.bfloat16(T.float64(x))
        with T.kernel():
            T.thread_id(1)
            out[0], out[1] = first, second

    out = np.zeros(2, "f")
    tirx_mlir.compile(scale, arch="sm_90a").simulate(1.5, 0.25, out)
    assert out.tolist() == [4.75, 2.25]


def prefetching(encodes):
    @T.function
    def made(x: T.tensor(("n", 64), "float32"), blocks: T.int32):
        descriptor = T.encode_tensor_map(x, sizes=[64, x.shape[0]], strides=[256], box=[8, 8])
        given(descriptor, blocks)

    @T.function
    def given(descriptor: T.tensor_map, blocks: T.int32):
        with T.kernel():
            T.cta_id(blocks), T.thread_id(1)
            T.ptx.prefetch.tensormap(descriptor)

    return tirx_mlir.compile(made if encodes else given, arch="sm_90a")


@pytest.mark.parametrize("encodes", [True, False])
def test_an_empty_launch_takes_the_map_of_an_empty_tensor(encodes):
    kernel, x = prefetching(encodes), gpu_tensor([0, 64], address=0)
    argument = x if encodes else tirx_mlir.TensorMap(x, [8, 8])
    assert record(kernel, argument, 0) == []
    with pytest.raises(tirx_mlir.Error, match="cannot describe an empty tensor"):
        kernel(argument, 1)


def test_an_empty_launch_may_have_no_threads():
    @T.function
    def fill(y: T.tensor("n", "float32")):
        with T.kernel():
            y[T.cta_id(y.shape[0]) + T.thread_id(y.shape[0])] = 1

    assert record(tirx_mlir.compile(fill, arch="sm_90a"), gpu_tensor([0])) == []


def test_a_tensor_map_knows_its_device():
    kernel = prefetching(encodes=False)
    descriptor = tirx_mlir.TensorMap(gpu_tensor([64, 64], device=1), [8, 8])
    for each in descriptor, copy.copy(descriptor):
        assert record(kernel, each, 1)[0]["device"] == 1
    with pytest.raises(tirx_mlir.Error, match="on a CUDA device, but is of host memory"):
        kernel(tirx_mlir.TensorMap(np.zeros((64, 64), "f"), [8, 8]), 1)


def test_a_tensor_map_survives_a_copy():
    original = tirx_mlir.TensorMap(np.zeros((64, 64), "f"), box=[8, 8])
    twin, before = copy.deepcopy(original), bytes(original)
    assert twin.tensor is original.tensor
    assert twin.address != original.address
    del original
    gc.collect()
    assert bytes(twin) == before
    with pytest.raises(tirx_mlir.Error, match="cannot be pickled"):
        pickle.dumps(twin)


@pytest.mark.parametrize("is_exported", [False, True])
def test_an_old_driver_is_named(is_exported, tmp_path):
    kernel, version = echoing("int8"), ctypes.c_int.in_dll(driver(), "driverVersion")
    if is_exported:
        kernel.export(tmp_path / "k.so")
        kernel = tvm_ffi.load_module(tmp_path / "k.so").echo
    arguments = 0, 0, 0, gpu_tensor([1], "int8"), gpu_tensor([1], "float64")
    version.value = 12080
    try:
        with pytest.raises(Exception, match=r"driver 580 or later, but this one is for CUDA 12\.8"):
            kernel(*arguments)
    finally:
        version.value = 13000
    assert record(kernel, *arguments)


def test_finding_the_arch_makes_no_context():
    code = "import recording, ctypes, tirx_mlir._toolkit as t; d = recording.driver();"
    code += "print(t.default_arch(), ctypes.c_int.in_dll(d, 'numContextsMade').value)"
    assert (
        python(code, with_driver=True, PYTHONPATH=str(tools.ROOT / "test/Support")) == "sm_90a 0\n"
    )
