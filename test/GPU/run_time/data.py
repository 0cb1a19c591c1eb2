"""Makes a kernel's arguments from a recipe and a seed, since they are too large to pack."""

from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import torch

#: Those of an H100 SXM or an H200. Kernels and schedules are sized for them.
NUM_SMS = 132
#: In every byte, this is a NaN among floats and -1 among integers.
UNWRITTEN = 0xFF


class Tiles(NamedTuple):
    """An argument that is a tensor map. The box is in the order of the tensor's dimensions."""

    tensor: torch.Tensor
    box: tuple


def as_bytes(tensor):
    return tensor.view(torch.uint8)


class Data:
    """The arguments of one launch. On the device "meta" they have shapes but take no memory."""

    def __init__(self, recipe, config, device, seed=0):
        self.device = device
        #: For tables of indices, which are small enough to be made on the host.
        self.random = np.random.default_rng(seed)
        self._generator = torch.Generator("cpu" if device == "meta" else device).manual_seed(seed)
        self._outputs, self._initial = [], []
        #: From the outputs to what must agree, where a kernel may choose among several answers.
        self.canonical = lambda *outputs: outputs
        #: Whether floats are only moved, and so must be equal.
        self.exact = False
        self.arguments = recipe(self, SimpleNamespace(**config))

    def _empty(self, shape, dtype):
        return torch.empty(shape, dtype=getattr(torch, dtype), device=self.device)

    def normal(self, shape, dtype, scale=1.0):
        return self._empty(shape, dtype).normal_(0, scale, generator=self._generator)

    def uniform(self, shape, dtype, low, high):
        return self._empty(shape, dtype).uniform_(low, high, generator=self._generator)

    def zeros(self, shape, dtype="int32"):
        return self._empty(shape, dtype).zero_()

    def table(self, values, dtype="int32"):
        return torch.from_numpy(np.array(values, dtype, order="C")).to(self.device)

    def output(self, shape, dtype):
        tensor = self._empty(shape, dtype)
        as_bytes(tensor).fill_(UNWRITTEN)
        return self.updated(tensor)

    def updated(self, tensor):
        self._outputs.append((tensor, tensor.clone()))
        self._initial.append(self._outputs[-1])
        return tensor

    def workspace(self, words):
        """The kernel finds it zeroed, and may leave anything in it."""
        tensor = self.zeros(words)
        self._initial.append((tensor, tensor.clone()))
        return tensor

    @property
    def tensors(self):
        return [value for value in self.arguments if torch.is_tensor(value)]

    def restore(self):
        for tensor, initial in self._initial:
            tensor.copy_(initial)

    def copy_results(self):
        """Two kernels that did nothing would agree, as would two that gave only NaNs."""
        for number, (tensor, initial) in enumerate(self._outputs, 1):
            if torch.equal(as_bytes(tensor), as_bytes(initial)):
                raise AssertionError(f"output {number} was not written")
            if not tensor.isfinite().all():
                raise AssertionError(f"output {number} is not finite")
        return self.canonical(*(tensor.clone() for tensor, _ in self._outputs))
