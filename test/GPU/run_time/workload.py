"""One kernel at one config, with both of its cubins loaded."""

import ctypes
import json

import replay
import torch
import tvm_ffi

from run_time.data import Data, Tiles
from run_time.recipes import RECIPES

# Enumerators of cuTensorMapEncodeTiled.
MAP_TYPES = {torch.float16: 6, torch.float32: 7, torch.bfloat16: 9}
NO_INTERLEAVE, NO_SWIZZLE, PROMOTE_128_BYTES, FILL_WITH_ZEROS = 0, 0, 2, 0


def encode(driver, tiles):
    """The tensor map, in host memory that is aligned as the driver's type is."""
    tensor, box = tiles
    strides = [stride * tensor.element_size() for stride in tensor.stride()[:-1]]
    numbers = [*tensor.shape[::-1], *strides[::-1], *box[::-1], *[1] * len(box)]
    numbers += [NO_INTERLEAVE, NO_SWIZZLE, PROMOTE_128_BYTES, FILL_WITH_ZEROS]
    encoded = replay.encode(driver, MAP_TYPES[tensor.dtype], tensor.data_ptr(), numbers)
    storage = ctypes.create_string_buffer(2 * replay.MAP_BYTES)
    offset = -ctypes.addressof(storage) % replay.MAP_BYTES
    storage[offset : offset + replay.MAP_BYTES] = encoded
    return (ctypes.c_char * replay.MAP_BYTES).from_buffer(storage, offset)


def find_address(argument):
    if isinstance(argument, ctypes.Array):
        return ctypes.addressof(argument)
    return argument.data_ptr() if hasattr(argument, "data_ptr") else 0


def for_launcher(argument):
    is_map = isinstance(argument, ctypes.Array)
    return ctypes.c_void_p(ctypes.addressof(argument)) if is_map else argument


class Workload:
    """Ours is launched by its exported function, and TVM's by the calls that its host code made."""

    def __init__(self, notes, device, ours, theirs):
        self.notes, self.device, self.ours, self.theirs = notes, device, ours, theirs

    @classmethod
    def load(cls, path):
        notes = json.loads(path.read_text())
        ours = tvm_ffi.load_module(path.with_suffix(".so"))[notes["function"]]
        theirs = replay.Library(
            ctypes.CDLL("libcuda.so.1"), path.with_suffix(".cubin").read_bytes()
        )
        return cls(notes, "cuda", ours, theirs)

    def make_data(self, seed):
        return Data(RECIPES[self.notes["name"]], self.notes["config"], self.device, seed)

    def bind(self, data):
        """Our launch and TVM's, on PyTorch's current stream and on the very same memory."""
        arguments = [
            encode(self.theirs.driver, value) if isinstance(value, Tiles) else value
            for value in data.arguments
        ]
        addresses = [*map(find_address, arguments)]
        launch = self.theirs.prepare(self.notes["ptx"], self.notes["calls"], addresses)
        return (
            lambda: self.ours(*map(for_launcher, arguments)),
            lambda: launch(torch.cuda.current_stream().cuda_stream),
        )
