from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import ml_dtypes
import numpy as np
import tirx_mlir

BF16, FP8 = np.dtype(ml_dtypes.bfloat16), np.dtype(ml_dtypes.float8_e4m3fn)
UNWRITTEN = 0xFE
CASES = {}


class Data:
    """Makes the arrays of one run, and remembers what each is for."""

    def __init__(self, seed=0):
        self.random = np.random.default_rng(seed)
        self.inputs, self.outputs = [], []
        #: Gives what the outputs should be, as far as NumPy is to check them.
        self.reference = None
        #: Brings the outputs into one order, where a kernel may choose any.
        self.canonical = None

    @property
    def unordered(self):
        return self.canonical is not None

    def given(self, values, dtype):
        """Aligned as on a GPU, since tensor maps and NVRTC's kernels get the plain address."""
        values = np.asarray(values).astype(dtype)
        storage = np.empty(values.nbytes + 256, np.uint8)
        start = -storage.ctypes.data % 256
        array = storage[start : start + values.nbytes].view(dtype).reshape(values.shape)
        array[...] = values
        return array

    def normal(self, shape, dtype, scale=1.0, mean=0.0):
        self.inputs.append(self.given(self.random.normal(mean, scale, shape), dtype))
        return self.inputs[-1]

    def zeros(self, shape, dtype="int32"):
        return self.given(np.zeros(shape), dtype)

    def output(self, shape, dtype):
        array = self.zeros(shape, dtype)
        array.view(np.uint8)[...] = UNWRITTEN
        return self.updated(array)

    def updated(self, array):
        self.outputs.append(array)
        return array


def flat(*arrays):
    return [array.reshape(-1) for array in arrays]


def as_bytes(*arrays):
    return [array.reshape(-1).view(np.uint8) for array in arrays]


def tile_map(array, *box, swizzle=128):
    return tirx_mlir.TensorMap(array, box, swizzle=swizzle)


def wide(array):
    return array.astype(np.float64)


@dataclass(frozen=True)
class Case:
    name: str
    config: dict
    #: From a `Data` to the kernel's arguments.
    make_arguments: Callable

    def resized(self, **sizes):
        """For a case whose arguments take their sizes by the config's names, in lower case."""
        lower = {name.lower(): size for name, size in sizes.items()}
        return Case(self.name, self.config | sizes, partial(self.make_arguments, **lower))

    def function(self):
        import library

        return library.build(self.name, **self.config)[0]


def case(name, **config):
    """`config` replaces entries of the kernel's first one."""
    return lambda function: CASES.setdefault(name, Case(name, config, function))
