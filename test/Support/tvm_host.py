"""Runs the host code that TVM generates, and notes what it asks of the driver.

Argument number n, counted from 1, is given the address n << 40, so that the notes hold for
arrays anywhere.
"""

import ctypes

import tvm
import tvm_ffi
from recording import gpu_tensor
from replay import ADDRESS_BITS, Array, HostBytes
from tirx_kernels import runner

# The driver's enumerators, as TVM's runtime picks them. All other types have a byte.
MAP_TYPES = {"uint16": 1, "int16": 1, "uint32": 2, "int32": 3, "uint64": 4, "int64": 5}
MAP_TYPES |= {"float16": 6, "float32": 7, "float64": 8, "bfloat16": 9, "float4_e2m1fn": 14}
SHAPES = {"blockIdx": "grid", "threadIdx": "block", "clusterCtaIdx": "cluster"}
SHAPES |= {"preferredClusterCtaIdx": "preferred"}
FLAGS = {"tirx.use_programtic_dependent_launch": "dependent"}
FLAGS |= {"tirx.use_cooperative_launch": "cooperative"}


def only_function(function):
    loaded = tvm.ir.load_json(function.json)
    return next(iter(loaded.functions.values())) if isinstance(loaded, tvm.IRModule) else loaded


def stand_in(number, argument):
    address = number << ADDRESS_BITS
    if isinstance(argument, Array):
        return gpu_tensor(argument.shape, argument.dtype, address, argument.strides)
    return ctypes.c_void_p(address) if isinstance(argument, HostBytes) else argument


def describe_launch(name, tags, values):
    launch = {"call": "launch", "name": name, "grid": [1] * 3, "block": [1] * 3, "shared": 0}
    sized = [tag for tag in tags if tag.split(".")[0] in SHAPES or "dyn_shared" in tag]
    count = len(values) - len(sized)
    launch["parameters"] = [
        {"address": value.value or 0} if isinstance(value, ctypes.c_void_p) else value
        for value in values[:count]
    ]
    for tag, value in zip(sized, values[count:], strict=True):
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


def describe_encoding(at, dtype, rank, address, *numbers):
    override = numbers[4 * rank + 3] if len(numbers) > 4 * rank + 3 else -1
    return {
        "call": "encode",
        "at": at.value,
        "type": override if override >= 0 else MAP_TYPES.get(str(dtype), 0),
        "address": address.value,
        "numbers": list(numbers[: 4 * rank + 3]),
    }


def driver_calls(function, arch, arguments):
    """Replaces TVM's CUDA runtime for good, so call it through `library.cached`."""
    tags, calls = {}, []

    @tvm.instrument.pass_instrument
    class FindKernels:
        def run_after_pass(self, module, info):
            for name, lowered in module.functions.items():
                if lowered.attrs and lowered.attrs.get("calling_conv") == 2:
                    tags[name.name_hint] = [*map(str, lowered.attrs["tirx.kernel_launch_params"])]

    with tvm.transform.PassContext(instruments=[FindKernels()]):
        host = runner.compile_kernel(only_function(function), arch=arch).mod
    host.clear_imports()
    recorders = {
        "runtime.cuTensorMapEncodeTiled": lambda *values: calls.append(describe_encoding(*values)),
        "__tvm_set_device": lambda *_: None,
    }
    for name in tags:
        recorders[name] = lambda *values, name=name: calls.append(
            describe_launch(name, tags[name], values)
        )
    for name, recorder in recorders.items():
        tvm_ffi.register_global_func(name, recorder, override=True)
    host(*(stand_in(number, argument) for number, argument in enumerate(arguments, 1)))
    return calls
