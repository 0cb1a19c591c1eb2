"""What a launcher asks of the driver, and what it refuses."""

import ctypes
import struct

import ml_dtypes
import numpy as np
import pytest
import tirx_mlir
import tvm_ffi
from recording import driver, gpu_tensor, python, record

import tools

EXAMPLE = tools.ROOT / "examples" / "leaky_relu.mlir"


@pytest.fixture(autouse=True)
def _recording_driver():
    driver()


def build(parameters, body="", entry="", host="", ids="%t = tirx.scope_id thread in cta [32]"):
    text = f"""tirx.func @f({parameters}) {{ {host}
        tirx.device_entry {entry} {{ {ids}
        {body} }} tirx.return }}"""
    return tirx_mlir.compile(tirx_mlir.parse(text, "k.mlir"), arch="sm_90a")


@pytest.fixture(scope="module")
def relu():
    return tirx_mlir.compile(tirx_mlir.load(EXAMPLE), arch="sm_90a")


def test_sizes_become_the_grid(relu):
    x, y = gpu_tensor([5, 256], address=0x1000), gpu_tensor([5, 256], address=0x2004)
    (launch,) = record(relu, x, y, 0.5, sizes=[8, 8, 4])
    assert launch == {
        "call": "launch",
        "name": "leaky_relu_kernel",
        "device": 0,
        "stream": 0,
        "shared": 0,
        "grid": [5, 1, 1],
        "block": [256, 1, 1],
        "parameters": [struct.pack(*p).hex() for p in [("Q", 0x1000), ("Q", 0x2004), ("f", 0.5)]],
    }


def test_an_empty_grid_launches_nothing(relu):
    assert record(relu, gpu_tensor([0, 256]), gpu_tensor([0, 256]), 1) == []


def test_the_tensors_device_and_its_stream(relu):
    x = gpu_tensor([1, 256], device=1)
    with tvm_ffi.use_raw_stream(tvm_ffi.device("cuda:1"), 77):
        (launch,) = record(relu, x, x, 1)
    assert (launch["device"], launch["stream"]) == (1, 77)
    context = ctypes.c_void_p()
    driver().cuCtxGetCurrent(ctypes.byref(context))
    assert context.value is None


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (3, "argument 2 must be a tensor, but is an integer"),
        (gpu_tensor([1, 256], "float16"), "must have the dtype float32, but has float16"),
        (gpu_tensor([256]), "must have 2 dimensions, but has 1"),
        (gpu_tensor([1, 255]), "must have a size of 256 in dimension 1, but has 255"),
        (gpu_tensor([2, 256], strides=[512, 1]), "a stride of 256 in dimension 0, but has 512"),
        (gpu_tensor([1, 256], device=1), "must be on cuda:0 like the tensors before it"),
        (np.zeros((1, 256), np.float32), "must be on a CUDA device, but is in host memory"),
        (gpu_tensor([1, 256], address=0x1002), "aligned to 4 bytes, but its address is 0x1002"),
    ],
)
def test_a_wrong_argument_is_named(relu, y, message):
    with pytest.raises(tirx_mlir.Error, match=rf"leaky_relu.mlir:8: .*{message}"):
        relu(gpu_tensor([1, 256]), y, 1)


def test_argument_count(relu):
    with pytest.raises(tirx_mlir.Error, match="expected 3 arguments, but got 0"):
        relu()


def test_a_size_must_fit_its_type(relu):
    with pytest.raises(tirx_mlir.Error, match="a size of at most 2147483647 in dimension 0"):
        relu(gpu_tensor([1 << 31, 256]), gpu_tensor([1, 256]), 1)


def test_alignment_is_what_the_code_relies_on():
    kernel = build(
        "%a: !tirx.tensor<64xf32>",
        """%p = tirx.data %a : !tirx.tensor<64xf32>
        tirx_ptx.st global.v4.b32(%p, %t, %t, %t, %t)
            : (!tirx.ptr<f32>, i32, i32, i32, i32) -> ()""",
    )
    assert record(kernel, gpu_tensor([64], address=0x1010))
    with pytest.raises(tirx_mlir.Error, match="must be aligned to 16 bytes"):
        kernel(gpu_tensor([64], address=0x1008))


@pytest.mark.parametrize(
    ("type_", "dtype", "values"),
    [
        ("i1", np.bool_, [True, 0]),
        ("i8", np.int8, [-128, 127]),
        ("i32 {tirx.unsigned}", np.uint32, [2**32 - 1]),
        ("i64", np.int64, [-(2**63)]),
        ("f64", np.float64, [0.1, 3]),
        ("f16", np.float16, [0.1, -0.0, 65519.9, 65520, 2049, 2051, 3e-8, 1e-5, float("inf")]),
        ("bf16", ml_dtypes.bfloat16, [0.1, 259, -1e-40, 3.4e38]),
        ("f8E4M3FN", ml_dtypes.float8_e4m3fn, [0.3, -17]),
    ],
)
def test_scalars(type_, dtype, values):
    bare = type_.split()[0]
    kernel = build(
        f"%x: {type_}, %p: !tirx.ptr<{bare}>", f"tirx.store %x, %p[%t] : !tirx.ptr<{bare}>"
    )
    for value in values:
        with np.errstate(over="ignore"):
            expected = np.array(value, dtype).tobytes()
        (launch,) = record(kernel, value, None, sizes=[len(expected)])
        assert launch["parameters"] == [expected.hex()], value


def test_a_scalar_must_fit():
    kernel = build("%x: i8")
    for value, message in [(128, "must fit in int8, but is 128"), (0.5, "must be an integer")]:
        with pytest.raises(tirx_mlir.Error, match=message):
            kernel(value)


def test_launch_attributes():
    kernel = build(
        "%n: i32",
        entry="attributes {cooperative, dependent_launch, dynamic_shared_bytes = 100000}",
        ids="""%b = tirx.scope_id cta in kernel [%n] %t = tirx.scope_id thread in cta [32]
            %c = tirx.scope_id cta in cluster [2] preferred [4]""",
    )
    (launch,) = record(kernel, 8)
    wanted = {"cluster": [2, 1, 1], "preferred": [4, 1, 1], "dependent": 1, "cooperative": 1}
    assert launch.items() >= (wanted | {"shared": 100000}).items()
    with pytest.raises(tirx_mlir.Error, match=r"k.mlir:2: the grid's 7 CTAs along x are not whole"):
        kernel(7)


def test_limits_are_named():
    kernel = build(
        "%y: i32, %threads: i32, %bytes: i32",
        """%pool = tirx.alloc_tensor symbols [%bytes] : !tirx.tensor<?xi32, shared.dyn>
        tirx.store volatile %t, %pool[%t] : !tirx.tensor<?xi32, shared.dyn>""",
        ids="%b:2 = tirx.scope_id cta in kernel [1, %y] "
        "%t = tirx.scope_id thread in cta [%threads]",
    )
    assert [record(kernel, 1, 1, n)[0]["shared"] for n in (1, 50000, 2)] == [4, 200000, 8]
    for arguments, message in [
        ((65536, 1, 1), "the grid has 65536 along y, where a GPU allows 0 to 65535"),
        ((1, 2000, 1), "the block has 2000 along x, where a GPU allows 1 to 1024"),
        ((1, 1, 60000), "240000 bytes of dynamic and 0 of static .* allows 232448 in all"),
    ]:
        with pytest.raises(tirx_mlir.Error, match=message):
            kernel(*arguments)


def test_host_code_runs():
    module = tirx_mlir.parse("""
        tirx.func private @once(%n: i32) {
          %c3 = arith.constant 3 : i32
          %ok = arith.cmpi ne, %n, %c3 : i32
          tirx.assert %ok, "100% not three" kind "ValueError"
          tirx.device_entry {
            %b = tirx.scope_id cta in kernel [%n]
            %t = tirx.scope_id thread in cta [1]
          }
          tirx.return
        }
        tirx.func @repeat(%n: i32) -> i32 {
          %c1 = arith.constant 1 : i32
          scf.for %i = %c1 to %n step %c1 : i32 {
            tirx.call @once(%i) : (i32) -> ()
          }
          tirx.return %n : i32
        }""")
    kernel = tirx_mlir.compile(module, arch="sm_90a")
    assert [launch["grid"][0] for launch in record(kernel, 3)] == [1, 2]
    assert kernel(-4) == -4
    with pytest.raises(tirx_mlir.Error, match="<string>:5: 100% not three"):
        kernel(9)


def test_host_code_cannot_read_the_gpu():
    host = "%c = arith.constant 0 : i32 %n = tirx.load %p[%c] : !tirx.ptr<i32>"
    with pytest.raises(tirx_mlir.Error, match=r"k.mlir:1:.* host code cannot reach a tensor's"):
        build("%p: !tirx.ptr<i32>", "tirx.store %n, %p[%t] : !tirx.ptr<i32>", host=host)


def test_tensor_maps_of_the_caller():
    kernel = build(
        "%m: !tirx.tensor_map", "tirx_ptx.prefetch tensormap(%m) : (!tirx.tensor_map) -> ()"
    )
    tensor, maps = gpu_tensor([32, 64], "bfloat16", 0x4000, [128, 1], device=1), []
    (encode,) = record(lambda: maps.append(tirx_mlir.TensorMap(tensor, [8, 64], swizzle=128)))
    numbers = [64, 32, 256, 64, 8, 1, 1, 0, 3, 0, 0]
    assert encode == {"call": "encode", "type": 9, "address": 0x4000, "numbers": numbers}
    for argument in (maps[0], ctypes.c_void_p(maps[0].address)):
        assert record(kernel, argument, sizes=[128])[0]["parameters"] == [bytes(maps[0]).hex()]
    with pytest.raises(tirx_mlir.Error, match="must be a TensorMap"):
        kernel(None)
    with pytest.raises(tirx_mlir.Error, match=r"box size must be .* to 256, but is 300"):
        tirx_mlir.TensorMap(tensor, [300, 64])


def test_arch_defaults_to_the_gpu():
    assert tirx_mlir.compile(tirx_mlir.load(EXAMPLE)).arch == "sm_90a"


def test_exported_library(relu, tmp_path):
    relu.export(tmp_path / "from_python.so")
    tools.run(
        "tirx-compile", EXAMPLE, "--arch=sm_90a", "--emit=so", "-o", tmp_path / "from_tool.so"
    )
    x = gpu_tensor([3, 256])
    for path in tmp_path.iterdir():
        assert path.stat().st_size < len(relu.cubin) + (1 << 20)
        needed = tools.run("llvm-objdump-22", "-p", path).stdout
        assert {line.split()[1] for line in needed.splitlines() if "NEEDED" in line} <= {
            "libc.so.6",
            "libm.so.6",
        }
        library = tvm_ffi.load_module(path)
        assert (
            record(library.leaky_relu, x, x, 2) == record(relu, x, x, 2) == record(library, x, x, 2)
        )
        with pytest.raises(TypeError, match="must be a tensor"):
            library.leaky_relu(x, None, 2)


def test_without_a_driver(tmp_path):
    build("").export(tmp_path / "k.so")
    code = f"""
import ctypes.util, sys, tvm_ffi
library = tvm_ffi.load_module({str(tmp_path / "k.so")!r})
try:
    library.f()
    print("launched" if ctypes.util.find_library("cuda") else "no error")
except RuntimeError as error:
    print(error, "tirx_mlir" in sys.modules)"""
    output = python(code, with_driver=False)
    assert "launched" in output or "NVIDIA driver" in output
    assert "True" not in output


def test_cpp_example(relu, tmp_path):
    relu.export(tmp_path / "relu.so")
    program = tools.BIN.parent / "test" / "call_from_cpp"
    result = tools.run(program.as_posix(), tmp_path / "relu.so", "--empty")
    assert "launched 0 rows" in result.stdout


def test_nvrtc_runs_beside_the_recording_driver():
    """Other tests start NVRTC in a worker that may have run these first."""
    code = """
from cuda.bindings import nvrtc
_, program = nvrtc.nvrtcCreateProgram(b"__global__ void k() {}", b"k.cu", 0, [], [])
print(nvrtc.nvrtcCompileProgram(program, 0, [])[0].name)"""
    assert python(code, with_driver=True) == "NVRTC_SUCCESS\n"
