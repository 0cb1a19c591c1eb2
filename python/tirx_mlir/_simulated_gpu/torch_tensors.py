"""PyTorch's CUDA tensors, which are CPU tensors whose storage `Memory` knows.

Each call of PyTorch's comes here first. It is given the CPU wherever it names a CUDA device, and
its operators then pass through `Operators`, which puts them on a stream.
"""

from collections.abc import Callable
from typing import Any, NoReturn

import torch
import torch.utils._device
from torch.overrides import TorchFunctionMode, redispatch_function

from tirx_mlir._simulated_gpu.machine import Machine, refuse
from tirx_mlir._simulated_gpu.torch_operators import Operators, Storages, find_tensors

_HOST = torch.device("cpu")
_T = torch.Tensor
#: These read a tensor's values past the operators.
_READERS = {_T.tolist, _T.__repr__, _T.__format__, _T.__reduce_ex__, _T.__deepcopy__}
#: These take tensors from the host beside those of a device.
_MIXERS = {
    *(_T.__getitem__, _T.__setitem__, _T.index_put, _T.index_put_, torch.index_put),
    *(_T.expand_as, _T.view_as, _T.reshape_as, _T.resize_as_, _T.is_same_size),
    *(_T.new_tensor, _T.tensor_split, torch.tensor_split, torch._has_compatible_shallow_copy_type),
}
#: These call back into the user's code.
_BACKWARDS = {_T.backward, torch.autograd.backward, torch.autograd.grad}


class Tensors(TorchFunctionMode):
    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self._machine = machine
        self.storages = Storages(machine.memory)
        self.operators = Operators(machine, self.storages, self)
        self._replacements: dict[Any, Callable[..., Any]] = {
            torch.device: self._make_device,
            torch.as_tensor: self._convert(torch.as_tensor),
            torch.asarray: self._convert(torch.asarray),
            _T.to: self._to,
            _T.type_as: lambda tensor, other: self._to(tensor, other),
            _T.cpu: lambda tensor, **options: self._move(tensor, None, **options),
            _T.cuda: self._cuda,
            _T.copy_: self._copy,
            _T.pin_memory: lambda tensor: self.storages.pin(self._move(tensor, None, copy=True)),
            _T.is_pinned: self.storages.is_pinned,
            _T.data_ptr: self.storages.get_address,
            _T.record_stream: lambda _tensor, _stream: None,
        }
        #: What a tensor on a device says, given the index of that.
        self._answers: dict[Any, Callable[[int], Any]] = {
            _T.device: lambda index: torch.device("cuda", index),
            _T.is_cuda: lambda _: True,
            _T.is_cpu: lambda _: False,
            _T.get_device: lambda index: index,
            _T.numpy: self._refuse_numpy,
            _T.__array__: self._refuse_numpy,
            _T.__cuda_array_interface__: lambda _: refuse("`__cuda_array_interface__`"),
        }

    def get_index(self, device: Any) -> int | None:
        """Which CUDA device that is, if any."""
        device = self._make_device(device)
        if device.type != "cuda":
            return None
        machine = self._machine
        return machine.require_device(
            machine.current_device if device.index is None else device.index
        )

    def __torch_function__(
        self, function: Any, types: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        keywords = dict(keywords or {})
        accessor = getattr(function, "__name__", None)
        key = function.__self__ if accessor in ("__get__", "__set__") else function
        if key in self._replacements:
            return self._replacements[key](*arguments, **keywords)
        if key in self._answers and (index := self.storages.get_device(arguments[0])) is not None:
            return self._answers[key](index)
        if key is not function:
            return function(*arguments, **keywords)

        tensors = list(find_tensors([*arguments, *keywords.values()]))
        source = self._find_common_device(function, tensors)
        pins = keywords.pop("pin_memory", False)
        target = self._take_device(function, keywords, source)
        if source is not None and function in _READERS:
            self.operators.synchronize(source)
            result = function(*arguments, **keywords)
            if function is _T.__deepcopy__:
                self.storages.add(result, source)
            return result
        with self.operators.placed_on(target, involves_device=source is not None):
            if function in _BACKWARDS:
                with self:
                    return redispatch_function(function, types, arguments, keywords)
            result = function(*arguments, **keywords)
        return self.storages.pin(result) if pins else result

    def _find_common_device(self, function: Any, tensors: list[torch.Tensor]) -> int | None:
        places = [self.storages.get_device(tensor) for tensor in tensors]
        devices = [place for place in places if place is not None]
        if devices and function not in _MIXERS and function not in _BACKWARDS:
            for tensor, place in zip(tensors, places, strict=True):
                if place != devices[0] and (place is not None or tensor.dim() != 0):
                    other = "cpu" if place is None else f"cuda:{place}"
                    raise RuntimeError(
                        "Expected all tensors to be on the same device, but "
                        f"{function.__name__} got cuda:{devices[0]} and {other}"
                    )
        return devices[0] if devices else None

    def _take_device(
        self, function: Any, keywords: dict[str, Any], usual: int | None
    ) -> int | None:
        """The device of the result. `keywords` are left with the host in its place."""
        device = keywords.get("device")
        if device is None and function in torch.utils._device._device_constructors():
            device = torch.utils._device.CURRENT_DEVICE
        if device is None:
            return usual
        index = self.get_index(device)
        keywords["device"] = device if index is None else _HOST
        return index

    @staticmethod
    def _make_device(*arguments: Any, **keywords: Any) -> torch.device:
        is_index = len(arguments) == 1 and isinstance(arguments[0], int)
        return torch.device(*["cuda"] * is_index, *arguments, **keywords)

    @staticmethod
    def _refuse_numpy(index: int) -> NoReturn:
        raise TypeError(f"a tensor on cuda:{index} cannot become NumPy's; call .cpu() first")

    def _move(self, tensor: torch.Tensor, target: int | None, **options: Any) -> torch.Tensor:
        source = self.storages.get_device(tensor)
        options["copy"] = options.get("copy", False) or source != target
        with self.operators.placed_on(target, involves_device=source is not None):
            return tensor.to(**options)

    def _to(self, tensor: torch.Tensor, *arguments: Any, **keywords: Any) -> torch.Tensor:
        target = self.storages.get_device(tensor)
        first = arguments[0] if arguments else None
        if isinstance(first, torch.Tensor):
            target, arguments = self.storages.get_device(first), (first.dtype, *arguments[1:])
        elif isinstance(first, str | int | torch.device) or (arguments and first is None):
            keywords["device"], arguments = first, arguments[1:]
        keywords |= dict(zip(["dtype", "non_blocking", "copy"], arguments, strict=False))
        return self._move(tensor, self._take_device(_T.to, keywords, target), **keywords)

    def _cuda(
        self, tensor: torch.Tensor, device: Any = None, non_blocking: bool = False, **options: Any
    ) -> torch.Tensor:
        return self._move(tensor, self.get_index("cuda" if device is None else device), **options)

    def _copy(self, target: torch.Tensor, source: Any, non_blocking: bool = False) -> torch.Tensor:
        with self.operators.placed_on(self.storages.get_device(target), involves_device=True):
            return target.copy_(source)

    def _convert(self, function: Callable[..., torch.Tensor]) -> Callable[..., torch.Tensor]:
        """For a function that shares the memory of its argument where it can."""

        def convert(data: Any, *arguments: Any, **keywords: Any) -> torch.Tensor:
            source = self.storages.get_device(data) if isinstance(data, torch.Tensor) else None
            target = self._take_device(function, keywords, source)
            with self.operators.placed_on(source, involves_device=False):
                converted = function(data, *arguments, **keywords)
            return self._move(converted, target)

        return convert
