"""TVM's CUDA device. Its tensors are host tensors that only Python takes for the device's."""

import contextlib
import ctypes
import functools
import json
import math
import sys
from typing import Any

import numpy
import tvm
import tvm_ffi
from tvm.runtime import _ffi_api as runtime
from tvm.runtime.vm import VirtualMachine

from tirx_mlir import _core, _runtime_module, _tensor_map, _tensors
from tirx_mlir._kernel import Kernel
from tirx_mlir._simulated_gpu import driver
from tirx_mlir._simulated_gpu.machine import Machine, Patch, refuse
from tirx_mlir._simulated_gpu.memory import GARBAGE, Block
from tirx_mlir._simulated_gpu.streams import Stream

_CUDA = tvm_ffi.DLDeviceType.kDLCUDA
_ENCODER = "runtime.cuTensorMapEncodeTiled"


def _get_attribute(machine: Machine, index: int, attribute: int) -> object:
    """The numbers are those of TVM's `DeviceAttrKind`."""
    if attribute == 0:
        return int(0 <= index < machine.devices)
    gpu = machine.properties
    answers = {
        1: gpu.max_threads_per_block,
        2: gpu.warp_size,
        3: gpu.shared_memory_per_block,
        4: f"{gpu.major}.{gpu.minor}",
        5: gpu.name,
        7: gpu.multi_processor_count,
        8: json.dumps([1024, 1024, 64]),
        9: gpu.regs_per_multiprocessor,
        11: 13000,
        12: None,
        13: gpu.L2_cache_size,
        14: gpu.total_memory,
        15: gpu.total_memory - machine.memory.count_bytes(machine.require_device(index)),
    }
    return answers[attribute] if attribute in answers else refuse(f"device attribute {attribute}")


def _allocate(machine: Machine, shape: Any, dtype: Any, device: int) -> Any:
    # The host's code in TVM wants 64 bytes of alignment.
    size, alignment = (math.prod(shape) * dtype.bits * dtype.lanes + 7) // 8, 64
    owner = numpy.full(size + alignment, GARBAGE, numpy.uint8)
    start = owner.ctypes.data + -owner.ctypes.data % alignment
    block = machine.memory.add(owner, lambda _: (start, size), machine.require_device(device))
    machine.memory.translate(block, start)
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    layout = tuple(shape), strides, dtype.type_code, dtype.bits
    return tvm_ffi.from_dlpack(_core.to_dlpack(owner, start, *layout, None, dtype.lanes))


def _encode(machine: Machine, at: Any, dtype: Any, rank: int, data: Any, *numbers: int) -> None:
    def get_address(value: Any) -> int:
        if isinstance(value, tvm_ffi.Tensor):
            return int(value.data_ptr())
        return (value.value or 0) if isinstance(value, ctypes.c_void_p) else int(value or 0)

    count, dtype = 4 * rank + 3, tvm_ffi.dtype(str(dtype))
    if len(numbers) not in (count, count + 1):
        raise _core.Error(f"{_ENCODER} takes {count} numbers for a rank of {rank}")
    if numbers[count:] and numbers[count] >= 0:
        type_ = numbers[count]
    else:
        type_ = _tensor_map.choose_type(dtype, "fp4_padded" if dtype.bits == 4 else None)
    driver.encode_tiled(machine, get_address(at), type_, get_address(data), numbers[:count])


def _replace_target(machine: Machine, patch: Patch) -> None:
    """A CUDA target with no `arch` takes the device's."""
    initialise = tvm.target.Target.__init__

    def with_arch(self: Any, target: Any, *arguments: Any, **keywords: Any) -> None:
        if isinstance(target, str) and (target == "cuda" or target.startswith("{")):
            target = {"kind": target} if target == "cuda" else json.loads(target)
        if isinstance(target, dict) and target.get("kind") == "cuda":
            target = {"arch": machine.arch} | target
        initialise(self, target, *arguments, **keywords)

    patch(tvm.target.Target, "__init__", with_arch)


def _adapt_virtual_machine(machine: Machine, patch: Patch) -> None:
    """It allocates in C++, so runs on the host, and lends its tensors to each launch."""
    set_up = VirtualMachine._setup_device

    def on_the_host(self: Any, devices: Any, memory_cfg: Any) -> None:
        listed = devices if isinstance(devices, list | tuple) else [devices]
        moved = [tvm.cpu() if each.dlpack_device_type() == _CUDA else each for each in listed]
        set_up(self, moved, memory_cfg)

    def launch(kernel: Kernel, *arguments: Any) -> Any:
        # Each block lasts as long as its owner here.
        owners = []
        for tensor in (each for each in arguments if isinstance(each, tvm_ffi.Tensor)):
            if not machine.memory.find(tvm_ffi.Tensor.data_ptr(tensor)):
                owners.append(functools.partial(_tensors.byte_range, tensor))
                machine.memory.add(owners[-1], lambda measure: measure(), machine.current_device)
        result = kernel(*arguments)
        machine.timeline.synchronize_device()
        return result

    patch(VirtualMachine, "_setup_device", on_the_host)
    patch(_runtime_module, "_for_native_callers", lambda each: functools.partial(launch, each))


def _forget_probes() -> None:
    """TVM's helpers for tests remember whether there is a GPU."""
    for probe in vars(sys.modules.get("tvm.testing.env", _core)).values():
        if hasattr(probe, "cache_clear"):
            probe.cache_clear()


def install(machine: Machine, patch: Patch, undo: contextlib.ExitStack) -> None:
    timeline, plain = machine.timeline, tvm_ffi.Tensor

    def find_block(tensor: Any) -> Block | None:
        return machine.memory.find(plain.data_ptr(tensor)) if isinstance(tensor, plain) else None

    def get_device(tensor: Any) -> Any:
        block = find_block(tensor)
        if block and block.device is not None:
            return tvm.cuda(block.device)
        return plain.device.__get__(tensor)

    def get_stream(device: Any, handle: int) -> Stream:
        return timeline.find_stream(machine.require_device(device.index), handle)

    def for_cuda(name: str, function: Any, position: int = 0) -> None:
        original = getattr(runtime, name)

        def choose(*arguments: Any) -> Any:
            device = arguments[position]
            kind = device if isinstance(device, int) else device.dlpack_device_type()
            return (function if kind == _CUDA else original)(*arguments)

        patch(runtime, name, choose)

    def after_synchronizing(name: str) -> None:
        original = getattr(runtime, name)

        def copy(*arguments: Any) -> None:
            for block in filter(None, map(find_block, arguments)):
                if block.device is not None:
                    timeline.synchronize(machine.get_ffi_stream(block.device))
            original(*arguments)

        patch(runtime, name, copy)

    for_cuda("GetDeviceAttr", lambda _, index, which: _get_attribute(machine, index, which))
    for_cuda(
        "TVMTensorAllocWithScope",
        lambda shape, dtype, device, _: _allocate(machine, shape, dtype, device.index),
        position=2,
    )
    for_cuda(
        "Device_StreamCreate", lambda on: timeline.create_stream(get_stream(on, 0).device).handle
    )
    for_cuda("Device_StreamFree", get_stream)
    for_cuda("Device_StreamSync", lambda *stream: timeline.synchronize(get_stream(*stream)))
    for_cuda(
        "Device_SetStream",
        lambda on, handle: undo.enter_context(tvm_ffi.use_raw_stream(on, handle or 0)),
    )
    for name in "TVMTensorCopyFromBytes", "TVMTensorCopyToBytes", "TVMTensorCopyFromTo":
        after_synchronizing(name)
    patch(tvm.runtime.Tensor, "device", property(get_device))
    patch(tvm.runtime.Tensor, "data_ptr", lambda self: machine.translate(plain.data_ptr(self)))

    def register(name: str, function: Any) -> None:
        if original := tvm_ffi.get_global_func(name, allow_missing=True):
            undo.callback(tvm_ffi.register_global_func, name, original, override=True)
        else:
            undo.callback(tvm_ffi.remove_global_func, name)
        tvm_ffi.register_global_func(name, function, override=True)

    register(_ENCODER, lambda *arguments: _encode(machine, *arguments))
    register(
        "runtime.Device_StreamSyncFromTo",
        lambda on, first, then: timeline.wait(
            get_stream(on, then), timeline.record(get_stream(on, first))
        ),
    )
    is_enabled = runtime.RuntimeEnabled
    patch(runtime, "RuntimeEnabled", lambda kind: kind == "cuda" or is_enabled(kind))
    _replace_target(machine, patch)
    _adapt_virtual_machine(machine, patch)
    _forget_probes()
    undo.callback(_forget_probes)
