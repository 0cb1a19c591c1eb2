"""`pytest --simulated-gpu=ARCH` runs the whole session within `simulated_gpu`."""

from collections.abc import Generator

import pytest

import tirx_mlir

_GPU = pytest.StashKey["tirx_mlir.SimulatedGPU"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tirx-mlir")
    group.addoption("--simulated-gpu", metavar="ARCH", help="run CUDA code on a simulated GPU")
    group.addoption(
        "--simulated-gpu-check",
        choices=["on", "strict"],
        help="also look for races and missing fences",
    )
    group.addoption(
        "--simulated-gpu-ignore",
        action="append",
        metavar="WHAT",
        help="a class of finding, or FILE:LINE, that the check is to leave out",
    )
    for name, meaning in [
        ("seed", "decides the order of warps, and when asynchronous work happens"),
        ("sms", "the number of multiprocessors, in place of the GPU's own"),
        ("devices", "the number of GPUs"),
        ("threads", "the host threads that run each grid"),
    ]:
        group.addoption(f"--simulated-gpu-{name}", type=int, metavar="N", help=meaning)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """This comes before any `conftest.py`, which may well ask whether there is a GPU."""
    given = vars(early_config.known_args_namespace)
    prefix = "simulated_gpu_"
    options = {
        name.removeprefix(prefix): value
        for name, value in given.items()
        if name.startswith(prefix) and value is not None
    }
    if given["simulated_gpu"] is None:
        if options:
            raise pytest.UsageError(f"--simulated-gpu-{next(iter(options))} needs --simulated-gpu")
        return
    if options.get("check") == "on":
        options["check"] = True
    try:
        gpu = tirx_mlir.simulated_gpu(given["simulated_gpu"], **options).__enter__()
    except tirx_mlir.Error as error:
        raise pytest.UsageError(f"--simulated-gpu: {error}") from None
    early_config.stash[_GPU] = gpu
    early_config.add_cleanup(lambda: gpu.__exit__(None))


def pytest_report_header(config: pytest.Config) -> list[str]:
    gpu = config.stash.get(_GPU, None)
    return [f"GPU: {gpu.arch}, simulated by tirx-mlir"] if gpu else []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """A grid that still waits when its test ends fails that test, and not a later one."""
    gpu = item.config.stash.get(_GPU, None)
    try:
        yield
        if gpu:
            gpu.synchronize()
    finally:
        if gpu:
            gpu._machine.timeline.abandon()
