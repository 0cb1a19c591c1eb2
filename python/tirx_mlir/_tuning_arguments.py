"""The arguments on which configs are tried: how they are put back, and compared."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from tirx_mlir import _core
from tirx_mlir._signature import Access, Signature
from tirx_mlir._tensor_map import TensorMap

#: Configs may sum in different orders. A narrower float may differ by one step.
_RTOLS = {torch.float64: 1e-9, torch.float32: 1e-4, torch.float16: 4e-3, torch.bfloat16: 3e-2}
#: How many elements tell the typical size of a result.
_SAMPLE = 1 << 16


def find_tensors(arguments: Sequence[Any]) -> dict[int, torch.Tensor]:
    """By position. Writing to these leaves autograd's record of the user's tensors alone."""
    tensors = {}
    for position, argument in enumerate(arguments):
        value = argument.tensor if isinstance(argument, TensorMap) else argument
        if isinstance(value, torch.Tensor) and value.is_cuda:
            tensors[position] = value.data
        elif hasattr(value, "__dlpack__"):
            raise _core.Error(
                f"autotune needs PyTorch's tensors on a GPU, and argument {position + 1} is not one"
            )
    if len({tensor.device for tensor in tensors.values()}) != 1:
        raise _core.Error("autotune needs tensors among the arguments, all on one GPU")
    return tensors


def _span(tensor: torch.Tensor) -> torch.Tensor:
    """The bytes from its first element to its last, which can be written even if it is expanded."""
    steps = zip(tensor.shape, tensor.stride(), strict=True)
    count = 1 + sum((size - 1) * stride for size, stride in steps) if tensor.numel() else 0
    return tensor.as_strided([count], [1]).view(torch.uint8)


def _as_numbers(tensor: torch.Tensor) -> torch.Tensor:
    """PyTorch has few operators for the narrow floats, and none for packed ones."""
    if "float4" in str(tensor.dtype):
        return tensor.view(torch.uint8)
    return tensor.float() if "float8" in str(tensor.dtype) else tensor


def _find_typical_size(before: torch.Tensor, after: torch.Tensor) -> float:
    """Of the elements that were written, since the rest may be garbage."""
    written = after[(after != before) & (after != 0) & after.isfinite()]
    sample = written[:: len(written) // _SAMPLE + 1]
    return float(sample.double().abs().median()) if len(sample) else 0.0


class _Expectation:
    """What one tensor should hold after a run."""

    def __init__(
        self, before: torch.Tensor, after: torch.Tensor, rtol: float | None, atol: float | None
    ) -> None:
        self._values = after
        self._tolerances: tuple[float, float] | None = None
        if (numbers := _as_numbers(after)).is_floating_point():
            rtol = _RTOLS.get(after.dtype, torch.finfo(after.dtype).eps) if rtol is None else rtol
            if atol is None:
                atol = rtol * _find_typical_size(_as_numbers(before), numbers)
            self._tolerances = rtol, atol

    def describe_difference(self, tensor: torch.Tensor) -> str | None:
        found, wanted = _as_numbers(tensor), _as_numbers(self._values)
        if self._tolerances is None:
            wrong = found != wanted
        else:
            wide = torch.float64 if found.dtype == torch.float64 else torch.float32
            close = torch.isclose(
                found.to(wide), wanted.to(wide), *self._tolerances, equal_nan=True
            )
            wrong = ~close
        if not (count := int(wrong.count_nonzero())):
            return None
        flat, index = int(wrong.flatten().to(torch.uint8).argmax()), list[int]()
        for size in reversed(wrong.shape):
            flat, remainder = divmod(flat, size)
            index.insert(0, remainder)
        style = ".9g" if self._tolerances else ""
        got, right = (format(each[tuple(index)].item(), style) for each in (found, wanted))
        return f"{count} of {wrong.numel()} elements differ; {index} is {got}, not {right}"


class TrialArguments:
    """Saves the user's tensors, so that every run can start from the same values."""

    def __init__(
        self,
        arguments: Sequence[Any],
        signature: Signature,
        scratch: set[str],
        tolerances: tuple[float | None, float | None],
    ) -> None:
        if len(arguments) != len(signature.parameters):
            raise _core.Error(
                f"the kernel takes {len(signature.parameters)} arguments, but got {len(arguments)}"
            )
        self._tensors = find_tensors(arguments)
        self._parameters, self._tolerances = signature.parameters, tolerances
        for position, parameter in enumerate(self._parameters):
            is_address = not parameter.type.startswith(("i", "f", "bf"))
            if is_address and position not in self._tensors and arguments[position] is not None:
                raise _core.Error(
                    f"autotune cannot save and restore what {parameter.name!r} points to; "
                    "pass a tensor, or a TensorMap of one"
                )
        self.values = [
            self._tensors[position] if isinstance(argument, torch.Tensor) else argument
            for position, argument in enumerate(arguments)
        ]
        self._compared = [n for n in self._tensors if self._parameters[n].name not in scratch]
        spans = {position: _span(tensor) for position, tensor in self._tensors.items()}
        self._saved = {position: (span, span.clone()) for position, span in spans.items()}
        self._spoiled: list[int] = []
        self._expected: dict[int, _Expectation] = {}

    @property
    def has_expectations(self) -> bool:
        return bool(self._expected)

    def restore(self) -> None:
        # In no other mode may a tensor that was made in this one be written.
        with torch.inference_mode():
            for span, saved in self._saved.values():
                span.copy_(saved)

    def _start_trial(self) -> None:
        self.restore()
        with torch.inference_mode():
            for position in self._spoiled:
                # Every element changes, and a bool stays valid.
                is_bool = self._tensors[position].dtype == torch.bool
                self._saved[position][0].bitwise_xor_(1 if is_bool else 0xFF)

    def _is_pure_output(self, position: int) -> bool:
        def overlaps(span: torch.Tensor, other: torch.Tensor) -> bool:
            return -len(other) < other.data_ptr() - span.data_ptr() < len(span)

        own = self._saved[position][0]
        return self._parameters[position].access == Access.WRITE and not any(
            overlaps(own, span) for other, (span, _) in self._saved.items() if other != position
        )

    def _get_initial(self, position: int) -> torch.Tensor:
        """What a tensor holds at the start of a trial, which must be now."""
        tensor = self._tensors[position]
        if position in self._spoiled:
            return tensor.clone()
        return self._saved[position][1].view(tensor.dtype).as_strided(tensor.shape, tensor.stride())

    def _learn(self, reference: Callable[..., Any]) -> dict[int, bool]:
        """Takes what `reference` leaves for right. Says of each tensor whether it was already."""
        self._start_trial()
        before = {position: self._get_initial(position) for position in self._compared}
        reference(*self.values)
        for position, old in before.items():
            # The inputs then take no more memory.
            is_same = position not in self._spoiled and torch.equal(*self._saved[position])
            new = old if is_same else self._tensors[position].clone()
            self._expected[position] = _Expectation(old, new, *self._tolerances)
        return {n: self._expected[n].describe_difference(old) is None for n, old in before.items()}

    def forget_expectations(self) -> None:
        self._spoiled, self._expected = [], {}

    def expect_results_of(self, reference: Callable[..., Any]) -> bool:
        """Returns whether `reference` changes anything, without which no config could fail."""
        was_right = self._learn(reference)
        # An output that holds its result from an earlier run would pass a config that skips it.
        self._spoiled = [n for n in self._compared if was_right[n] and self._is_pure_output(n)]
        if self._spoiled:
            was_right = self._learn(reference)
        return not all(was_right.values())

    def check(self, kernel: Callable[..., Any]) -> str | None:
        """Runs `kernel`, and says how its results differ, if they do."""
        self._start_trial()
        kernel(*self.values)
        for position, expected in self._expected.items():
            if difference := expected.describe_difference(self._tensors[position]):
                return f"in {self._parameters[position].name!r}, {difference}"
        return None
