import ctypes
import statistics

import checks
import pytest
import replay
import torch
import tvm_ffi
from recorded import Recorded
from run_time import timing

pytestmark = pytest.mark.gpu


@pytest.mark.parametrize("check", checks.ALL)
def test_against_pytorch(exported, check):
    for index in range(torch.cuda.device_count()):
        check(exported[check.__name__], f"cuda:{index}")


def test_the_callers_stream(exported):
    """On any other stream, the kernel would run before its input is written."""
    x = torch.zeros(2, 64, dtype=torch.int32, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**8)
        x[0] = 7
        exported.swap_in_cluster(x)
    torch.cuda.synchronize()
    assert x[:, 0].tolist() == [0, 7]


def test_graph_capture(exported):
    x, y = torch.ones(2, 1, 256, device="cuda")
    graph = timing.capture(lambda: exported.leaky_relu(x, y, 0.5))
    x.fill_(-4)
    graph.replay()
    assert (y == -2).all()


def repeat(path):
    run = Recorded(path, "cuda")
    module = tvm_ffi.load_module(path.with_suffix(".so"))
    module[run.name](*run.arguments)
    torch.cuda.synchronize()
    return run


def test_the_simulator_agrees(packed, subtests):
    paths = sorted(packed.glob("*.pt"))
    assert paths
    for path in paths:
        with subtests.test(path.stem):
            repeat(path).check()


def test_tvms_cubins_agree(packed, subtests):
    paths = sorted(packed.glob("*.cubin"))
    assert paths
    driver = ctypes.CDLL("libcuda.so.1")
    for path in paths:
        with subtests.test(path.stem):
            run = Recorded(path.with_suffix(".pt"), "cuda")
            addresses = [x.data_ptr() if torch.is_tensor(x) else 0 for x in run.arguments]
            ptx, calls = run.notes["ptx"], run.notes["calls"]
            launch = replay.prepare(driver, path.read_bytes(), ptx, calls, addresses)
            launch()
            run.check()


def median_microseconds(*functions):
    times = timing.take_turns([[function] * 10 for function in functions], rounds=15)
    return map(statistics.median, times)


def test_the_tile_gemm_beside_cublas(packed, capsys):
    gemm = tvm_ffi.load_module(packed / "gemm_wgmma.so").gemm_wgmma
    a, b, c, expected = torch.randn(4, 8192, 8192, dtype=torch.bfloat16, device="cuda")
    both = (lambda: gemm(a, b, c)), (lambda: torch.mm(a, b.T, out=expected))
    for function in both:
        function()
    torch.testing.assert_close(c, expected, rtol=2**-6, atol=0.05)
    ours, cublas = median_microseconds(*both)
    with capsys.disabled():
        print(f"\nGEMM: {2e-6 * 8192**3 / ours:.0f} TFLOP/s, {cublas / ours:.3f} times cuBLAS's")


def test_the_tile_softmax_beside_pytorch(packed, capsys):
    softmax = tvm_ffi.load_module(packed / "softmax.so").softmax
    x, y = torch.randn(2, 65536, 2048, device="cuda")
    softmax(x, y)
    torch.testing.assert_close(y, x.softmax(1), rtol=1e-4, atol=0)
    ours, pytorch, copy = median_microseconds(
        lambda: softmax(x, y), lambda: x.softmax(1), lambda: y.copy_(x)
    )
    with capsys.disabled():
        print(f"\nSoftmax: {2e-3 * x.nbytes / ours:.0f} GB/s, {pytorch / ours:.3f} times PyTorch's")
        print(f"and {copy / ours:.3f} times a copy's")


def test_the_package(packed):
    """It is imported here, so that a fault in the wheel leaves the other tests running."""
    import with_package

    for index in range(torch.cuda.device_count()):
        with_package.compile_and_run(f"cuda:{index}")


def test_the_simulators_guesses(packed, subtests):
    """This comes last, as a kernel that faults takes the context with it."""
    paths = sorted(packed.glob("questions/*.pt"))
    assert paths
    for path in paths:
        with subtests.test(path.stem):
            run = repeat(path)
            answer, guess = run.arguments[1].tolist(), run.notes["results"][1].tolist()
            assert answer == guess, f"the GPU gives {' '.join(f'{word:x}' for word in answer)}"
