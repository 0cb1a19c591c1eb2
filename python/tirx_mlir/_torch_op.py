"""Kernels as custom operators of PyTorch."""

import inspect
import keyword
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir._kernel import Kernel
from tirx_mlir._signature import Access, Parameter, Signature, bind, read_signature

if TYPE_CHECKING:
    import torch
    from torch._library.custom_ops import CustomOpDef

#: The types of a schema, by the pattern of MLIR's. A `SymInt` keeps a size dynamic.
_SCALARS = {r"i1": "bool", r"i\d+|index": "SymInt", r"b?f\d+\w*": "float"}


def _declare(parameter: Parameter, position: int, is_mutated: bool) -> str:
    """The parameter as it stands in a schema."""
    name = parameter.name
    # PyTorch's compiler writes Python that passes these by name.
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
        raise _core.Error(f"a parameter of an operator cannot be called {name!r}")
    if parameter.is_memory:
        alias = f"(a{position}!)" if is_mutated else ""
        return f"Tensor{alias}{'?' * parameter.type.startswith('!tirx.ptr')} {name}"
    for pattern, spelling in _SCALARS.items():
        if re.fullmatch(pattern, parameter.type):
            # A schema has no way to write an infinity.
            has_default = parameter.default is not None and math.isfinite(parameter.default)
            return f"{spelling} {name}" + f"={parameter.default!r}" * has_default
    advice = "; take the tensor, and encode its map in the function"
    raise _core.Error(
        f"an operator takes tensors and numbers, but {name!r} is a {parameter.type}"
        + advice * (parameter.type == "!tirx.tensor_map")
    )


def _find_mutated(
    signature: Signature, inputs: Sequence[Parameter], declared: Iterable[str] | None
) -> set[str]:
    tensors = [each for each in inputs if each.is_memory]
    if declared is None:
        return {each.name for each in tensors if each.access & (Access.WRITE | Access.UNKNOWN)}
    mutated = signature.require_memory("mutates", declared)
    if both := mutated - {each.name for each in tensors}:
        raise _core.Error(f"{min(both)!r} is among the outputs, so cannot be in mutates too")
    for each in tensors:
        if Access.WRITE in each.access and each.name not in mutated:
            raise _core.Error(f"the kernel writes to {each.name!r}; add it to mutates or outputs")
    return mutated


class _Allocator:
    """Calls the user's function for an output with the arguments that it names."""

    def __init__(self, output: str, make: Callable[..., Any], inputs: Sequence[str]) -> None:
        if not callable(make):
            raise _core.Error(f"outputs[{output!r}] must be a function that allocates the tensor")
        self._output, self._make = output, make
        self._wanted = []
        for name, parameter in inspect.signature(make).parameters.items():
            if name in inputs:
                self._wanted.append(name)
            elif parameter.default is parameter.empty:
                listed = ", ".join(inputs)
                raise _core.Error(f"outputs[{output!r}] takes {name!r}, which is none of {listed}")

    def __call__(self, given: Mapping[str, Any]) -> "torch.Tensor":
        import torch

        tensor = self._make(**{name: given[name] for name in self._wanted})
        if not isinstance(tensor, torch.Tensor):
            found = type(tensor).__name__
            raise _core.Error(f"outputs[{self._output!r}] must give a tensor, but gave a {found}")
        return tensor


def torch_op(
    name: str,
    kernel: Kernel,
    *,
    outputs: Mapping[str, Callable[..., "torch.Tensor"]] | None = None,
    mutates: Iterable[str] | None = None,
    simulate: bool = False,
) -> "CustomOpDef":
    """Registers `kernel` as the PyTorch operator `name`, such as `"mylib::gemm"`, and returns it.

    The operator takes the kernel's arguments, except those in `outputs`, which it allocates and
    returns. For each, `outputs` has a function whose parameters are named after other arguments.
    `mutates` names the arguments that the kernel writes. By default, those are all that it cannot
    be shown only to read. With `simulate`, tensors on the CPU go to the simulator.
    """
    import torch

    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*::[A-Za-z_]\w*", name, re.ASCII):
        raise _core.Error(f'an operator has a name such as "mylib::gemm", but got {name!r}')
    if not isinstance(kernel, Kernel):
        found = type(kernel).__name__
        raise _core.Error(f"torch_op takes what tirx_mlir.compile returns, but got a {found}")
    if not isinstance(outputs, Mapping | None):
        raise _core.Error("outputs is a dict with a function that allocates each output")
    signature, outputs = read_signature(kernel), outputs or {}
    if signature.has_result:
        raise _core.Error(f"{kernel.name} returns a value, and an operator can return only outputs")
    signature.require_memory("outputs", outputs)
    inputs = [each for each in signature.parameters if each.name not in outputs]
    names = [each.name for each in inputs]
    mutated = _find_mutated(signature, inputs, mutates)
    declared = ", ".join(_declare(each, n, each.name in mutated) for n, each in enumerate(inputs))
    if not any(each.is_memory for each in inputs):
        raise _core.Error("an operator must take a tensor, which tells PyTorch the device")
    if not mutated and not outputs:
        raise _core.Error(
            "PyTorch drops an operator that neither writes nor returns a tensor; "
            "name what it writes in mutates or outputs"
        )
    allocators = {output: _Allocator(output, make, names) for output, make in outputs.items()}

    def call(launch: Callable[..., Any] | None, arguments: Sequence[Any]) -> Any:
        # PyTorch leaves out the last arguments if they equal their defaults.
        given = dict(zip(names, bind(inputs, tuple(arguments), {}), strict=True))
        results = {output: allocate(given) for output, allocate in allocators.items()}
        if launch is not None:
            by_name = given | results
            values = [by_name[each.name] for each in signature.parameters]
            # DLPack refuses a tensor that requires a gradient.
            launch(*(x.detach() if getattr(x, "requires_grad", False) else x for x in values))
        tensors = tuple(results.values())
        return tensors[0] if len(tensors) == 1 else tensors or None

    def on_cpu(*arguments: Any) -> Any:
        if not simulate:
            raise _core.Error(
                f"{name} needs tensors on a GPU; to run those on the CPU in the simulator, "
                "register it with simulate=True"
            )
        return call(kernel.simulate, arguments)

    operator: CustomOpDef = torch.library.custom_op(
        name,
        lambda *arguments: call(kernel, arguments),
        mutates_args=sorted(mutated),
        device_types="cuda",
        schema=f"({declared}) -> ({', '.join(['Tensor'] * len(outputs))})",
    )
    operator.register_kernel("cpu", on_cpu)
    operator.register_fake(lambda *arguments: call(None, arguments))
    return operator
