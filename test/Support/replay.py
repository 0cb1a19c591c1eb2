"""Makes the calls that `tvm_host` noted, to the CUDA driver or to the simulator."""

import ctypes
import re
import struct
import weakref
from ctypes import byref, c_uint, c_uint32, c_uint64, c_void_p
from typing import NamedTuple

ADDRESS_BITS = 40
MAP_BYTES = 128
ATTRIBUTES = {"cooperative": 2, "cluster": 4, "dependent": 6, "preferred": 11}
MAX_DYNAMIC_SHARED, LARGE_CLUSTERS = 8, 14


class Array(NamedTuple):
    shape: tuple
    dtype: str
    strides: tuple | None = None


class HostBytes(NamedTuple):
    """An argument that is an address, such as that of a tensor map."""


class Attribute(ctypes.Structure):
    _fields_ = (("id", c_uint64), ("value", c_uint * 16))


class Config(ctypes.Structure):
    _fields_ = (
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared", c_uint),
        ("stream", c_void_p),
        ("attributes", ctypes.POINTER(Attribute)),
        ("count", c_uint),
    )


def simulator(table):
    """The functions of a `tirxrt::cuda::Driver`, under the names that they have in CUDA."""
    places = {"cuGetErrorString": 1, "cuLibraryLoadData": 9, "cuLibraryUnload": 10}
    places |= {"cuLibraryGetKernel": 11, "cuKernelSetAttribute": 13, "cuLaunchKernelEx": 14}
    places |= {"cuTensorMapEncodeTiled": 15}
    entries = ctypes.cast(table, ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_int)))
    return {name: entries[place] for name, place in places.items()}


def call(driver, name, *arguments):
    if status := driver[name](*arguments):
        text = ctypes.c_char_p()
        driver["cuGetErrorString"](status, byref(text))
        raise RuntimeError(text.value.decode())


def encode(driver, type_, address, numbers):
    """`numbers` are the sizes, strides, box, element strides and four modes."""
    rank = (len(numbers) - 3) // 4
    storage = ctypes.create_string_buffer(2 * MAP_BYTES)
    at = ctypes.addressof(storage) // MAP_BYTES * MAP_BYTES + MAP_BYTES
    wide = (c_uint64 * (2 * rank))(*numbers[: 2 * rank - 1])
    narrow = (c_uint32 * (2 * rank))(*numbers[2 * rank - 1 : -4])
    lists = (wide, byref(wide, 8 * rank), narrow, byref(narrow, 4 * rank))
    fields = (type_, rank, c_void_p(address), *lists, *numbers[-4:])
    call(driver, "cuTensorMapEncodeTiled", c_void_p(at), *fields)
    return ctypes.string_at(at, MAP_BYTES)


def parameter_types(ptx, name):
    """The type of each, and whether it is an array."""
    return re.findall(rf"\.param (?:\.align \d+ )?\.(\w+)[^,]* {name}_param_\d+(\[?)", ptx)


class Library:
    """A cubin or PTX, which stays loaded as long as any function that `prepare` gave."""

    def __init__(self, driver, image):
        self.driver, self.handle = driver, c_void_p()
        call(driver, "cuLibraryLoadData", byref(self.handle), image, None, None, 0, None, None, 0)
        weakref.finalize(self, driver["cuLibraryUnload"], self.handle)

    def prepare(self, ptx, calls, addresses):
        """Gives a function that makes the launches. `addresses` has one for each argument."""
        driver, maps, launches = self.driver, {}, []

        def relocate(address):
            number, offset = divmod(address, 1 << ADDRESS_BITS)
            return addresses[number - 1] + offset if 0 < number <= len(addresses) else address

        def pack(value, type_, is_map):
            if is_map:
                address = value["address"]
                return maps.get(address) or ctypes.string_at(relocate(address), MAP_BYTES)
            if isinstance(value, float):
                return struct.pack("d" if type_.endswith("64") else "f", value)
            integer = relocate(value["address"]) if isinstance(value, dict) else value
            return struct.pack("Q", integer % 2**64)

        for noted in calls:
            if noted["call"] == "encode":
                address = relocate(noted["address"])
                maps[noted["at"]] = encode(driver, noted["type"], address, noted["numbers"])
                continue
            kernel = c_void_p()
            call(driver, "cuLibraryGetKernel", byref(kernel), self.handle, noted["name"].encode())
            call(driver, "cuKernelSetAttribute", MAX_DYNAMIC_SHARED, noted["shared"], kernel, 0)
            call(driver, "cuKernelSetAttribute", LARGE_CLUSTERS, int("cluster" in noted), kernel, 0)
            attributes = [
                Attribute(id_, (1,) if noted[key] == 1 else tuple(noted[key]))
                for key, id_ in ATTRIBUTES.items()
                if key in noted
            ]
            shapes = (tuple(noted["grid"]), tuple(noted["block"]), noted["shared"])
            config = Config(*shapes, None, (Attribute * 4)(*attributes), len(attributes))
            types = parameter_types(ptx, noted["name"])
            values = [pack(v, *type_) for v, type_ in zip(noted["parameters"], types, strict=True)]
            launches.append((config, kernel, (ctypes.c_char_p * len(values))(*values)))

        def launch(stream=None):
            for config, kernel, parameters in launches:
                config.stream = stream
                call(self.driver, "cuLaunchKernelEx", byref(config), kernel, parameters, None)

        return launch


def prepare(driver, image, ptx, calls, addresses):
    return Library(driver, image).prepare(ptx, calls, addresses)
