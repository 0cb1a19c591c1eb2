"""The functions of `torch.cuda`."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

import torch

from tirx_mlir._simulated_gpu import torch_streams
from tirx_mlir._simulated_gpu.machine import Machine, Patch, refuse
from tirx_mlir._simulated_gpu.torch_streams import Attached, Stream, current_stream
from tirx_mlir._simulated_gpu.torch_tensors import Tensors


class _AnyGenerator(type(torch.Generator)):  # type: ignore[misc]
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, torch._C.Generator)


class _Generator(torch._C.Generator, metaclass=_AnyGenerator):
    """The CPU's generator, whatever device it is for."""

    _device: torch.device

    def __new__(cls, device: Any = "cpu") -> "_Generator":
        generator = super().__new__(cls)
        generator._device = torch.device(device)
        return generator

    def __init__(self, device: Any = "cpu") -> None:
        pass

    @property
    def device(self) -> torch.device:  # type: ignore[override]
        return self._device


def _do_nothing(*_arguments: object, **_keywords: object) -> None:
    pass


def _refuse_caller() -> None:
    """Whatever of PyTorch's has not been replaced here starts by initialising CUDA."""
    caller = sys._getframe(1)
    refuse(f"{caller.f_globals['__name__']}.{caller.f_code.co_name}")


def _describe_devices(machine: Machine) -> dict[str, Any]:
    gpu, get_index = machine.properties, Attached.get_index

    def get_properties(device: Any = None) -> Any:
        get_index(device)
        return gpu

    def count_allocated(device: Any = None) -> int:
        return machine.memory.count_bytes(get_index(device))

    def set_device(device: Any) -> None:
        machine.current_device = get_index(device)

    @contextlib.contextmanager
    def use_device(device: Any) -> Iterator[None]:
        before = machine.current_device
        if not isinstance(device, int) or device >= 0:
            set_device(device)
        try:
            yield
        finally:
            machine.current_device = before

    return {
        "is_available": lambda: True,
        "is_initialized": lambda: True,
        "is_bf16_supported": lambda including_emulation=True: True,
        "device_count": lambda: machine.devices,
        "current_device": lambda: machine.current_device,
        "set_device": set_device,
        "device": use_device,
        "device_of": lambda tensor: use_device(tensor.get_device()),
        "can_device_access_peer": lambda device, peer: get_index(device) != get_index(peer),
        "get_device_properties": get_properties,
        "get_device_name": lambda device=None: get_properties(device).name,
        "get_device_capability": lambda device=None: (get_properties(device).major, gpu.minor),
        "memory_allocated": count_allocated,
        "memory_reserved": count_allocated,
        "mem_get_info": lambda device=None: (
            gpu.total_memory - count_allocated(device),
            gpu.total_memory,
        ),
        "synchronize": lambda device=None: machine.timeline.synchronize_device(get_index(device)),
        **dict.fromkeys(["init", "empty_cache", "ipc_collect", "_sleep"], _do_nothing),
        "_lazy_init": _refuse_caller,
    }


def _describe_streams(machine: Machine) -> dict[str, Any]:
    return {
        "Stream": Stream,
        "ExternalStream": torch_streams.ExternalStream,
        "Event": torch_streams.Event,
        "CUDAGraph": torch_streams.CUDAGraph,
        "graph": torch_streams.capture,
        "graph_pool_handle": lambda: (0, 0),
        "stream": torch_streams.use_stream,
        "set_stream": torch_streams.set_stream,
        "current_stream": current_stream,
        "default_stream": lambda device=None: torch_streams.ExternalStream(0, device),
        "is_current_stream_capturing": lambda: current_stream().own.capture is not None,
    }


def _describe_generators(generators: list[torch.Generator]) -> dict[str, Any]:
    def get(device: Any = None) -> torch.Generator:
        return generators[Attached.get_index(device)]

    def seed_all(seed: int) -> None:
        for generator in generators:
            generator.manual_seed(seed)

    return {
        "default_generators": tuple(generators),
        "manual_seed": lambda seed: get().manual_seed(seed),
        "manual_seed_all": seed_all,
        "initial_seed": lambda: get().initial_seed(),
        "get_rng_state": lambda device=None: get(device).get_state(),
        "set_rng_state": lambda state, device=None: get(device).set_state(state),
    }


def install(machine: Machine, patch: Patch, undo: contextlib.ExitStack) -> None:
    tensors = Tensors(machine)

    def get_index(device: Any) -> int:
        index = tensors.get_index("cuda" if device is None else device)
        if index is None:
            raise ValueError(f"expected a CUDA device, but got {device}")
        return index

    patch(Attached, "machine", machine)
    patch(Attached, "get_index", get_index)
    functions = _describe_devices(machine) | _describe_streams(machine)
    for name, function in (functions | _describe_generators(tensors.operators.generators)).items():
        patch(torch.cuda, name, function)
    for name in "range_push", "range_pop", "mark":
        patch(torch.cuda.nvtx, name, _do_nothing)
    patch(torch, "Generator", _Generator)
    patch(torch.UntypedStorage, "data_ptr", lambda self: tensors.storages.get_storage_address(self))
    # This is how Triton and other libraries find the stream to launch their own kernels on.
    patch(torch._C, "_cuda_getCurrentRawStream", lambda _: refuse("a stream of the real driver's"))
    undo.enter_context(tensors)
