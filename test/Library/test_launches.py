"""Through the library's own compile path, each kernel is launched as TVM would."""

import ctypes
import os

import library
import pytest
import tirx_mlir.tvm_compat
import tvm
import tvm_ffi
from recording import driver, gpu_tensor, record
from tirx_kernels import runner
from tvm import tirx

# The driver's enumerators, as TVM's runtime picks them. All other types have a byte.
MAP_TYPES = {"uint16": 1, "int16": 1, "uint32": 2, "int32": 3, "uint64": 4, "int64": 5}
MAP_TYPES |= {"float16": 6, "float32": 7, "float64": 8, "bfloat16": 9, "float4_e2m1fn": 14}
SHAPES = {"blockIdx": "grid", "threadIdx": "block", "clusterCtaIdx": "cluster"}
SHAPES |= {"preferredClusterCtaIdx": "preferred"}
FLAGS = {"tirx.use_programtic_dependent_launch": "dependent"}
FLAGS |= {"tirx.use_cooperative_launch": "cooperative"}
SIZE = 128


def only_function(function):
    loaded = tvm.ir.load_json(function.json)
    return next(iter(loaded.functions.values())) if isinstance(loaded, tvm.IRModule) else loaded


def make_arguments(function):
    """Every integer, symbolic sizes included, is SIZE."""

    def value(expression):
        analyzer = tvm.sym.Analyzer()
        for var in tirx.analysis.undefined_vars(expression):
            analyzer.bind(var, tirx.const(SIZE, var.ty.dtype))
        return int(analyzer.simplify(expression))

    arguments = []
    for number, parameter in enumerate(function.params, 1):
        type_ = parameter.ty
        if isinstance(type_, tirx.BufferType):
            shape, strides = [value(n) for n in type_.shape], [value(n) for n in type_.strides]
            arguments.append(gpu_tensor(shape, str(type_.dtype), number << 40, strides or None))
        elif isinstance(type_, tvm.ir.PointerType):
            arguments.append(ctypes.c_void_p(HOST_BYTES))
        else:
            arguments.append(
                1.0 if "float" in str(type_.dtype) else 1 if "bool" in str(type_.dtype) else SIZE
            )
    return arguments


HOST_BUFFER = ctypes.create_string_buffer(256)
HOST_BYTES = ctypes.addressof(HOST_BUFFER) // 128 * 128 + 128


def describe_launch(name, tags, values):
    launch = {"call": "launch", "name": name, "grid": [1] * 3, "block": [1] * 3, "shared": 0}
    sized = [tag for tag in tags if tag.split(".")[0] in SHAPES or "dyn_shared" in tag]
    for tag, value in zip(sized, values[len(values) - len(sized) :], strict=True):
        group, axis = tag.split(".")
        if group in SHAPES:
            launch.setdefault(SHAPES[group], [1] * 3)["xyz".index(axis)] = value
        else:
            launch["shared"] = value
    launch |= {FLAGS[tag]: 1 for tag in tags if tag in FLAGS}
    cluster = launch.pop("cluster", [1] * 3)
    if launch.get("preferred") == cluster:
        del launch["preferred"]
    if "tirx.use_required_block_dimension" in tags:
        grid = [ctas // size for ctas, size in zip(launch["grid"], cluster, strict=True)]
        return launch | {"grid": grid, "block": [1] * 3}
    return launch | ({"cluster": cluster} if cluster != [1] * 3 else {})


def run_host_code_of_tvm(function, arch):
    """Runs what TVM generates for the host, with recorders in place of its CUDA runtime."""
    tags, calls = {}, []

    @tvm.instrument.pass_instrument
    class FindKernels:
        def run_after_pass(self, module, info):
            for name, lowered in module.functions.items():
                if lowered.attrs and lowered.attrs.get("calling_conv") == 2:
                    tags[name.name_hint] = list(
                        map(str, lowered.attrs["tirx.kernel_launch_params"])
                    )

    def encode(_map, dtype, rank, address, *numbers):
        override = numbers[4 * rank + 3] if len(numbers) > 4 * rank + 3 else -1
        type_ = override if override >= 0 else MAP_TYPES.get(str(dtype), 0)
        fields = {"type": type_, "address": address.value, "numbers": list(numbers[: 4 * rank + 3])}
        calls.append({"call": "encode", **fields})

    source = only_function(function)
    with tvm.transform.PassContext(instruments=[FindKernels()]):
        host = runner.compile_kernel(source, arch=arch).mod
    host.clear_imports()
    recorders = {"runtime.cuTensorMapEncodeTiled": encode, "__tvm_set_device": lambda *_: None}
    for name in tags:
        recorders[name] = lambda *values, name=name: calls.append(
            describe_launch(name, tags[name], values)
        )
    for name, recorder in recorders.items():
        tvm_ffi.register_global_func(name, recorder, override=True)
    host(*make_arguments(source))
    return calls


@pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")
@pytest.mark.parametrize("name", library.names())
def test_launch(name, monkeypatch, record_property):
    driver()
    functions, arch = library.build(name), library.native_arch(name).replace("107", "100")
    if isinstance(functions, library.Failure):
        return
    for function in functions:
        monkeypatch.setattr(os, "environ", os.environ | function.settings)
        source = only_function(function)
        try:
            with tirx_mlir.tvm_compat.install(), runner.cpu_prepare_compile_scope():
                built = runner.compile_kernel(source, arch=arch)
        except tirx_mlir.Error:
            assert isinstance(library.peer_cubin(function, arch), library.Failure)
            return
        assert isinstance(built.mod, tirx_mlir.tvm_compat.RuntimeModule)
        ours = record(built, *make_arguments(source))
        for call in ours:
            for key in ("device", "stream", "parameters"):
                call.pop(key, None)
        assert ours == library.cached(run_host_code_of_tvm, function, arch) != []
    record_property("launched as by TVM", name)
