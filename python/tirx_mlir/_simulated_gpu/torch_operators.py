"""PyTorch's operators on device tensors. The CPU computes them, in the order of their stream."""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from typing import Any, cast

import torch
from torch.overrides import TorchFunctionMode, redispatch_function
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map_only

from tirx_mlir import _core
from tirx_mlir._simulated_gpu.machine import Machine, refuse
from tirx_mlir._simulated_gpu.memory import GARBAGE, Block, Extent, Memory

_aten = torch.ops.aten
_ALLOCATORS = {_aten.empty, _aten.empty_like, _aten.empty_strided, _aten.empty_permuted}
_ALLOCATORS |= {_aten.new_empty, _aten.new_empty_strided}
_PRODUCTS = {_aten.mm.default, _aten.bmm.default, _aten.addmm.default, _aten.baddbmm.default}
_NEEDS_VALUES = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}
_get_host_address = cast(Any, torch._C.StorageBase).data_ptr


def _fill_with_garbage(tensor: torch.Tensor) -> None:
    cast(Any, tensor.untyped_storage()).fill_(GARBAGE)


def find_tensors(values: Iterable[Any]) -> Iterator[torch.Tensor]:
    for value in values:
        if isinstance(value, torch.Tensor):
            yield value
        elif isinstance(value, list | tuple):
            yield from find_tensors(value)


def _measure(storage: torch.UntypedStorage) -> Extent:
    return _get_host_address(storage), storage.nbytes()


class Storages:
    """Tells where a tensor is. Its methods are for use outside the modes."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def find(self, storage: torch.UntypedStorage) -> Block | None:
        # One that came through DLPack is a second storage over the same bytes.
        return self._memory.get(storage) or (
            None if storage.resizable() else self._memory.find(_get_host_address(storage))
        )

    def get_block(self, tensor: torch.Tensor) -> Block | None:
        is_plain = tensor.is_cpu and torch._C._has_storage(tensor)
        return self.find(tensor.untyped_storage()) if is_plain else None

    def get_device(self, tensor: torch.Tensor) -> int | None:
        block = self.get_block(tensor)
        return block.device if block else None

    def get_address(self, tensor: torch.Tensor) -> int:
        block = self.get_block(tensor)
        return self._memory.translate(block, tensor.data_ptr()) if block else tensor.data_ptr()

    def get_storage_address(self, storage: torch.UntypedStorage) -> int:
        block, address = self.find(storage), _get_host_address(storage)
        return self._memory.translate(block, address) if block else address

    def add(self, tensor: torch.Tensor, device: int | None) -> None:
        if tensor.is_cpu and torch._C._has_storage(tensor):
            self._memory.add(tensor.untyped_storage(), _measure, device)

    def pin(self, tensor: torch.Tensor) -> torch.Tensor:
        self.add(tensor, None)
        return tensor

    def is_pinned(self, tensor: torch.Tensor) -> bool:
        block = self.get_block(tensor)
        return block is not None and block.device is None


@functools.cache
def _list_new_results(operator: Any) -> list[bool]:
    """For each result, whether it is new, and not an argument or a view of one."""
    is_lift = operator is _aten.lift_fresh.default
    return [is_lift or result.alias_info is None for result in operator._schema.returns]


def _pair_results(operator: Any, results: Any) -> list[torch.Tensor]:
    """The results that are new."""
    flags = _list_new_results(operator)
    listed = [results] if len(flags) == 1 else results or ()
    return list(find_tensors(each for each, is_new in zip(listed, flags, strict=True) if is_new))


def _only_rearranges(operator: Any) -> bool:
    is_view = operator.is_view or operator is _aten._unsafe_view.default
    return bool(is_view or torch.Tag.inplace_view in operator.tags)


def _needs_values(operator: Any, tensors: list[torch.Tensor]) -> bool:
    """Whether the host has to see values to know the result or its shape."""
    if operator.overloadpacket is _aten.index:
        return any(index.dtype in (torch.bool, torch.uint8) for index in tensors[1:])
    return not _NEEDS_VALUES.isdisjoint(operator.tags)


class Operators(TorchDispatchMode):
    def __init__(self, machine: Machine, storages: Storages, tensors: TorchFunctionMode) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._machine, self._storages, self._tensors = machine, storages, tensors
        self.generators = [torch._C.Generator() for _ in range(machine.devices)]
        self._target: int | None = None
        self._is_listening = False

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Otherwise the first operator would import PyTorch's compiler."""
        return False

    @contextlib.contextmanager
    def placed_on(self, device: int | None, *, involves_device: bool) -> Iterator[None]:
        """Within this, what operators make is on `device`, or for None on the host."""
        is_needed = involves_device or device is not None
        if is_needed and torch.is_autocast_enabled("cuda"):
            refuse("autocast")
        before = self._target, self._is_listening
        self._target, self._is_listening = device, self._is_listening or is_needed
        try:
            with self if is_needed and not before[1] else contextlib.nullcontext():
                yield
        finally:
            self._target, self._is_listening = before

    def synchronize(self, device: int) -> None:
        self._machine.timeline.synchronize(self._machine.torch_streams[device])

    def __torch_dispatch__(
        self, operator: Any, _types: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        keywords = keywords or {}
        self._is_listening = False
        try:
            if operator.namespace not in ("aten", "prim", "prims", "profiler"):
                return self._call_extension(operator, arguments, keywords)
            with torch._C.DisableTorchFunction():
                return self._submit(operator, arguments, keywords)
        finally:
            self._is_listening = True

    def _call_extension(self, operator: Any, arguments: Any, keywords: Any) -> Any:
        """An operator that is written in Python runs as the rest of the user's code does."""
        key = torch._C.DispatchKey.CPU
        if operator.has_kernel_for_dispatch_key(torch._C.DispatchKey.CUDA):
            key = torch._C.DispatchKey.CUDA
            if f"{operator.name().replace('::', '/')}/CUDA" not in torch.library._impls:
                refuse(f"the compiled CUDA operator {operator.name()}")
        with self._tensors:
            return redispatch_function(operator._op_dk, (), (key, *arguments), keywords)

    def _submit(self, operator: Any, arguments: Any, keywords: Any) -> Any:
        timeline, streams = self._machine.timeline, self._machine.torch_streams
        target = self._target
        if operator.overloadpacket in _ALLOCATORS or operator is _aten.lift_fresh.default:
            return self._adopt(operator, operator(*arguments, **keywords))
        if _only_rearranges(operator):
            return operator(*arguments, **keywords)

        tensors = list(find_tensors([*arguments, *keywords.values()]))
        sources = {each for each in map(self._storages.get_device, tensors) if each is not None}
        if target is None or _needs_values(operator, tensors):
            for device in sources:
                self.synchronize(device)
            return self._adopt(operator, self._compute(target, operator, arguments, keywords))

        # A copy between devices is ordered with the current streams of both.
        stream, peers = streams[target], [streams[each] for each in sources - {target}]
        for peer in peers:
            timeline.wait(stream, timeline.record(peer))
        if timeline.is_idle(stream) and not stream.capture:
            stream.follows_grid = False
            results = self._adopt(operator, self._compute(target, operator, arguments, keywords))
        else:
            results = self._defer(target, operator, arguments, keywords)
        for peer in peers:
            timeline.wait(peer, timeline.record(stream))
        return results

    def _adopt(self, operator: Any, results: Any) -> Any:
        for tensor in _pair_results(operator, results) if self._target is not None else ():
            self._storages.add(tensor, self._target)
            if operator.overloadpacket in _ALLOCATORS and tensor.is_cpu:
                _fill_with_garbage(tensor)
        return results

    def _compute(self, device: int | None, operator: Any, arguments: Any, keywords: Any) -> Any:
        if operator in _PRODUCTS and arguments[0].dtype in (torch.float16, torch.bfloat16):
            # cuBLAS sums in f32 too, and most CPUs are very slow at anything narrower.
            widened = [tensor.float() for tensor in arguments]
            return operator(*widened, **keywords).to(arguments[0].dtype)
        with self._using_generator(device, operator):
            try:
                return operator(*arguments, **keywords)
            except NotImplementedError as error:
                cause = str(error).partition(". ")[0]
                message = f"the simulated GPU has {operator.name()} only as the CPU does: {cause}"
                raise _core.Error(message) from None

    @contextlib.contextmanager
    def _using_generator(self, device: int | None, operator: Any) -> Iterator[None]:
        """Random numbers for a device leave the host's sequence alone."""
        if device is None or torch.Tag.nondeterministic_seeded not in operator.tags:
            yield
            return
        host, own = torch.default_generator, self.generators[device]
        saved = host.get_state()
        host.set_state(own.get_state())
        try:
            yield
        finally:
            own.set_state(host.get_state())
            host.set_state(saved)

    def _defer(self, device: int, operator: Any, arguments: Any, keywords: Any) -> Any:
        """Gives results that are only filled in when the stream, or a replay, gets here."""

        def freeze(tensor: torch.Tensor) -> torch.Tensor:
            # The caller may go on to change its shape, or if it is the host's, its values.
            return tensor.detach() if self._storages.get_block(tensor) else tensor.clone()

        def describe(tensor: torch.Tensor) -> torch.Tensor:
            shape = tensor.shape, tensor.stride()
            return torch.empty_strided(*shape, dtype=tensor.dtype, device="meta")

        def allocate(like: torch.Tensor) -> torch.Tensor:
            tensor = torch.empty_strided(like.shape, like.stride(), dtype=like.dtype, device="cpu")
            _fill_with_garbage(tensor)
            return tensor

        frozen = tree_map_only(torch.Tensor, freeze, (arguments, keywords))
        shapes, options = tree_map_only(torch.Tensor, describe, frozen)
        options |= {"device": torch.device("meta")} if "device" in options else {}
        options |= {"generator": None} if "generator" in options else {}
        originals = dict(
            zip(
                map(id, find_tensors([*shapes, *options.values()])),
                find_tensors([*arguments, *keywords.values()]),
                strict=True,
            )
        )
        results = tree_map_only(
            torch.Tensor,
            lambda like: originals[id(like)] if id(like) in originals else allocate(like),
            operator(*shapes, **options),
        )
        outputs = [tensor.detach() for tensor in _pair_results(operator, results)]

        def run() -> None:
            no_modes = torch._C._DisableTorchDispatch()
            with torch._C.DisableTorchFunction(), no_modes, torch.no_grad():
                computed = _pair_results(operator, self._compute(device, operator, *frozen))
                for output, value in zip(outputs, computed, strict=True):
                    output.data.copy_(value)

        self._machine.timeline.submit(self._machine.torch_streams[device], run)
        return self._adopt(operator, results)
