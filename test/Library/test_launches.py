"""Through the library's own compile path, each kernel is launched as TVM would."""

import ctypes
import os

import library
import pytest
import tirx_mlir.tvm_compat
import tvm
import tvm_host
from recording import driver, record
from replay import Array, HostBytes
from tirx_kernels import runner
from tvm import tirx

SIZE = 128
HOST_BUFFER = ctypes.create_string_buffer(256)
HOST_BYTES = ctypes.c_void_p(ctypes.addressof(HOST_BUFFER) // 128 * 128 + 128)


def describe(parameter):
    """Every integer, symbolic sizes included, is SIZE."""

    def value(expression):
        analyzer = tvm.sym.Analyzer()
        for var in tirx.analysis.undefined_vars(expression):
            analyzer.bind(var, tirx.const(SIZE, var.ty.dtype))
        return int(analyzer.simplify(expression))

    type_ = parameter.ty
    if isinstance(type_, tirx.BufferType):
        strides = [*map(value, type_.strides)]
        return Array([*map(value, type_.shape)], str(type_.dtype), strides or None)
    if isinstance(type_, tvm.ir.PointerType):
        return HostBytes()
    return 1.0 if "float" in str(type_.dtype) else 1 if "bool" in str(type_.dtype) else SIZE


def without(calls, *keys):
    return [{key: value for key, value in call.items() if key not in keys} for call in calls]


@pytest.fixture
def _more_shared_memory():
    """The kernels for the newest GPUs need it."""
    limit = ctypes.c_int.in_dll(driver(), "maxShared")
    previous, limit.value = limit.value, 1 << 20
    yield
    limit.value = previous


@pytest.mark.usefixtures("_more_shared_memory")
@pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")
@pytest.mark.parametrize("name", library.compilable())
def test_launch(name, monkeypatch):
    functions, arch = library.build(name), library.compile_arch(name)
    for function in functions:
        monkeypatch.setattr(os, "environ", os.environ | function.settings)
        source = tvm_host.only_function(function)
        with tirx_mlir.tvm_compat.install(), runner.cpu_prepare_compile_scope():
            built = runner.compile_kernel(source, arch=arch)
        assert isinstance(built.mod, tirx_mlir.tvm_compat.RuntimeModule)
        arguments = [describe(parameter) for parameter in source.params]
        stand_ins = [
            HOST_BYTES if isinstance(argument, HostBytes) else tvm_host.stand_in(number, argument)
            for number, argument in enumerate(arguments, 1)
        ]
        ours = without(record(built, *stand_ins), "device", "stream", "parameters")
        theirs = library.cached(tvm_host.driver_calls, function, arch, arguments)
        assert ours == without(theirs, "at", "parameters") != []
