"""PyTorch's CUDA tensors on the simulated GPU behave as on a real one."""

import copy
import ctypes
import io
import threading

import device_kernels as kernels
import numpy as np
import pytest
import tirx_mlir
import torch
import tvm_ffi
from device_kernels import build
from tirx_mlir import builder as T


@pytest.fixture(autouse=True)
def gpu():
    with tirx_mlir.simulated_gpu("sm_90a", devices=2, check=True) as gpu:
        yield gpu


def row(device="cuda"):
    return torch.arange(32, dtype=torch.int32, device=device)


def in_context(context):
    with context:
        return torch.ones(3)


MAKERS = {
    "factory": lambda: torch.ones(3, device="cuda"),
    "index": lambda: torch.ones(3, device=0),
    "list": lambda: torch.tensor([1.0, 1, 1], device="cuda:0"),
    "numpy": lambda: torch.as_tensor(np.ones(3, np.float32), device="cuda"),
    "cuda": lambda: torch.ones(3).cuda(),
    "to": lambda: torch.ones(3, dtype=torch.int8).to("cuda", torch.float32),
    "to a tensor": lambda: torch.ones(3).to(torch.zeros(1, device="cuda")),
    "like": lambda: torch.ones_like(torch.zeros(3, device="cuda")),
    "new": lambda: row().new_tensor([1, 1, 1]).float(),
    "arithmetic": lambda: (row()[:3] * 0 + torch.tensor(1)).float(),
    "host index": lambda: torch.ones(5, device="cuda")[torch.tensor([0, 1, 2])],
    "mask": lambda: torch.ones(32, device="cuda")[row() < 3],
    "list of tensors": lambda: torch.cat([torch.ones(n, device="cuda") for n in (1, 2)]),
    "out": lambda: torch.add(torch.ones(3).cuda(), 0, out=torch.empty(0, device="cuda")),
    "peer": lambda: torch.ones(3, device="cuda:1").to("cuda:0"),
    "default": lambda: in_context(torch.device("cuda")),
    "module": lambda: torch.nn.LayerNorm(3).cuda().weight,
    "deepcopy": lambda: copy.deepcopy(torch.ones(3, device="cuda")),
    "dlpack": lambda: torch.from_dlpack(tvm_ffi.from_dlpack(torch.ones(3, device="cuda"))),
}


@pytest.mark.parametrize("way", MAKERS)
def test_ways_onto_the_device(way):
    tensor = MAKERS[way]()
    assert (tensor.device, tensor.is_cuda) == (torch.device("cuda", 0), True)
    assert tensor.data_ptr() % 256 == 0 and tensor.tolist() == [1, 1, 1]
    assert tensor.cpu().device == torch.device("cpu") and not tensor.to("cpu").is_cuda


def test_a_transfer_copies():
    array = np.zeros(4, np.float32)
    for there in torch.from_numpy(array).cuda(), torch.as_tensor(array, device="cuda"):
        back = there.cpu()
        there += 1
        assert not array.any() and not back.any() and there.cuda() is there


def test_what_a_gpu_refuses():
    with pytest.raises(RuntimeError, match="same device, but add got cuda:0 and cpu"):
        row() + row("cpu")
    with pytest.raises(RuntimeError, match="got cuda:0 and cuda:1"):
        row() + row("cuda:1")
    with pytest.raises(TypeError, match=r"call \.cpu\(\) first"):
        row().numpy()
    with pytest.raises(tirx_mlir.Error, match="no cuda:2"):
        row("cuda:2")
    with pytest.raises(tirx_mlir.Error, match="y must be on a CUDA device"):
        build(kernels.increment)(row(), row("cpu"))
    with pytest.raises(tirx_mlir.Error, match="on one device, but are on cuda:0 and cuda:1"):
        build(kernels.increment)(row(), row("cuda:1"))
    with pytest.raises(tirx_mlir.Error, match="for sm_80, so cannot run on a simulated sm_90a"):
        build(kernels.increment, arch="sm_80")(row(), row())


@pytest.mark.parametrize("defer_ptxas", [False, True])
def test_a_kernel_takes_the_default_arch(defer_ptxas):
    kernel, y = tirx_mlir.compile(kernels.increment, defer_ptxas=defer_ptxas), row()
    kernel(row(), y)
    assert kernel.arch == "sm_90a" and y.tolist() == list(range(1, 33))


def test_pinned_memory_is_reachable():
    y = torch.zeros(32, dtype=torch.int32, pin_memory=True)
    build(kernels.increment)(row("cpu").pin_memory(), y)
    assert y.is_pinned() and not y.is_cuda and y.tolist() == list(range(1, 33))


def test_a_table_of_addresses():
    cells, y = [torch.full((1,), n * n, device="cuda").int() for n in range(32)], row()
    build(kernels.gather)(torch.tensor([cell.data_ptr() for cell in cells], device="cuda"), y)
    assert y.tolist() == [n * n for n in range(32)]


def test_only_live_tensors_are_reachable():
    kernel, x, y = build(kernels.load_from), row() + 5, row()
    address = x.data_ptr()
    assert address == x.untyped_storage().data_ptr() == x[1:].data_ptr() - 4
    kernel(address, y)
    assert y[0] == 5
    del x
    for gone in address, row("cpu").data_ptr():
        with pytest.raises(tirx_mlir.Error, match="out of bounds"):
            kernel(gone, y)
    with pytest.raises(tirx_mlir.Error, match=r"y\[32\]"):
        kernel(y.data_ptr() + 4, y)


def test_a_tensor_that_grows_moves():
    x, y = torch.empty(1, dtype=torch.int32, device="cuda"), row()
    old = x.data_ptr()
    x.resize_(32).fill_(7)
    build(kernels.load_from)(x.data_ptr(), y)
    assert x.data_ptr() != old and y.tolist() == [7] * 32


@T.function
def load_box(description: T.tensor_map, y: kernels.Row):
    with T.kernel():
        t = T.thread_id(32)
        tile = T.alloc(32, "int32", "shared", align=128)
        full = T.alloc(1, "uint64", "shared")
        with T.if_(t == 0):
            T.ptx.mbarrier_init.shared.b64(full.data, 1)
            T.ptx.fence_proxy["async"]()
            T.ptx.mbarrier_arrive["expect_tx.shared.b64"](full.data, 128)
            form = "1d.shared::cluster.global.mbarrier::complete_tx::bytes"
            T.ptx.cp_async_bulk_tensor[form](tile.data, description, 32, full.data)
        T.cuda.cta_sync()
        T.cuda.mbarrier_wait(full.data, 0)
        y[t] = tile[t]


def encode_with_ctypes(x):
    storage = (ctypes.c_uint64 * 16)()
    wide, narrow = ctypes.c_uint64 * 1, ctypes.c_uint32 * 1
    encode = ctypes.CDLL("libcuda.so.1").cuTensorMapEncodeTiled
    fields = 3, 1, x.data_ptr(), wide(64), wide(), narrow(32), narrow(1), 0, 0, 0, 0
    assert encode(storage, *fields[:5], narrow(300), *fields[6:]) == 1
    assert encode(storage, *fields) == 0
    return storage, ctypes.c_void_p(ctypes.addressof(storage))


def encode_with_bindings(x):
    from cuda.bindings import driver

    lists = [driver.cuuint64_t(64)], [], [driver.cuuint32_t(32)], [driver.cuuint32_t(1)]
    kind = driver.CUtensorMapDataType.CU_TENSOR_MAP_DATA_TYPE_INT32
    _, encoded = driver.cuTensorMapEncodeTiled(kind, 1, x.data_ptr(), *lists, 0, 0, 0, 0)
    return encoded, ctypes.c_void_p(encoded.getPtr())


def encode_with_tvm(x):
    storage = (ctypes.c_uint64 * 16)()
    at, data = ctypes.c_void_p(ctypes.addressof(storage)), ctypes.c_void_p(x.data_ptr())
    encode = tvm_ffi.get_global_func("runtime.cuTensorMapEncodeTiled")
    encode(at, "int32", 1, data, 64, 32, 1, 0, 0, 0, 0)
    return storage, at


def encode_with_ours(x):
    return None, tirx_mlir.TensorMap(x, box=[32])


@pytest.mark.parametrize(
    "encode", [encode_with_ours, encode_with_tvm, encode_with_ctypes, encode_with_bindings]
)
def test_tensor_maps(encode):
    x, y = torch.arange(64, dtype=torch.int32, device="cuda"), row()
    _alive, description = encode(x)
    build(load_box)(description, y)
    assert y.tolist() == list(range(32, 64))


def test_fresh_memory_is_garbage():
    assert (torch.empty(100, device="cuda") > 1e30).all()


def test_a_device_has_its_own_random_numbers():
    def draw(between):
        torch.manual_seed(1)
        return between(), torch.rand(3).tolist()

    first, again = (draw(lambda: torch.rand(3, device="cuda").tolist()) for _ in range(2))
    assert first == again and first[1] == draw(list)[1]
    generator = torch.Generator(device="cuda").manual_seed(1)
    assert generator.device.type == "cuda" and isinstance(torch.default_generator, torch.Generator)
    assert torch.rand(3, device="cuda", generator=generator).tolist() == first[0]


def test_a_kernel_in_a_backward_pass():
    class Next(torch.autograd.Function):
        forward = staticmethod(lambda _, x: x.clone())

        @staticmethod
        def backward(_, gradient):
            result = torch.empty(32, dtype=torch.int32, device="cuda")
            build(kernels.increment)(gradient.int(), result)
            return result.float()

    x = torch.zeros(32, device="cuda", requires_grad=True)
    (Next.apply(x) * 3).sum().backward()
    assert x.grad.is_cuda and x.grad.tolist() == [4] * 32


def test_a_kernel_as_an_operator():
    @torch.library.custom_op("simulated::increment", mutates_args=(), device_types="cuda")
    def increment(x: torch.Tensor) -> torch.Tensor:
        y = torch.empty_like(x)
        build(kernels.increment)(x, y)
        return y

    result = increment(row())
    assert result.is_cuda and result.tolist() == list(range(1, 33))


def test_saved_tensors_keep_their_values():
    file = io.BytesIO()
    torch.save(row(), file)
    assert torch.load(io.BytesIO(file.getvalue())).tolist() == list(range(32))


def with_autocast():
    with torch.autocast("cuda"):
        row() + 1


@pytest.mark.parametrize(
    ("use", "name"),
    [
        (lambda: ctypes.CDLL("libcublas.so.13"), "libcublas.so"),
        (lambda: ctypes.CDLL("libcuda.so.1").cuLaunchKernel, "the driver's cuLaunchKernel"),
        (lambda: row().__cuda_array_interface__, "`__cuda_array_interface__`"),
        (lambda: torch._C._cuda_getCurrentRawStream(0), "a stream of the real driver's"),
        (torch.cuda.cudart, "torch.cuda.cudart"),
        (with_autocast, "autocast"),
    ],
)
def test_what_it_lacks_is_named(use, name):
    with pytest.raises(tirx_mlir.Error) as raised:
        use()
    assert str(raised.value) == f"{__name__} uses {name}, which the simulated GPU does not have"


def test_other_threads_are_refused():
    kernel, x, errors = build(kernels.increment), row(), []

    def launch():
        with pytest.raises(tirx_mlir.Error) as raised:
            kernel(x, x)
        errors.append(str(raised.value))

    thread = threading.Thread(target=launch)
    thread.start()
    thread.join()
    assert errors == ["only the thread that entered simulated_gpu can launch kernels"]
