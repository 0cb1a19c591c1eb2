"""`defer_ptxas` gives the same kernel, and runs ptxas only for what needs a cubin."""

import numpy as np
import pytest
import tirx_mlir
import tvm_ffi
from recording import driver, gpu_tensor, record
from tirx_mlir import _core

import tools

TEXT = (tools.ROOT / "examples" / "leaky_relu.mlir").read_text()
REFUSED = {"ptxas_options": ["--no-such-option"]}


def build(**options):
    return tirx_mlir.compile(tirx_mlir.parse(TEXT), arch="sm_90", **{"cache": False} | options)


def test_it_is_the_same_kernel():
    deferred, whole = build(defer_ptxas=True), build()
    assert (deferred.ptx, deferred.cubin) == (whole.ptx, whole.cubin)
    assert deferred.resources_by_kernel == whole.resources_by_kernel != {}


def test_simulating_needs_no_ptxas():
    x, y = np.full((1, 256), -2, np.float32), np.zeros((1, 256), np.float32)
    build(defer_ptxas=True, **REFUSED).simulate(x, y, 0.5, check=True)
    assert (y == -1).all()


@pytest.mark.parametrize(
    "use",
    [
        lambda kernel, _: kernel.cubin,
        lambda kernel, _: kernel.resources,
        lambda kernel, folder: kernel.export(folder / "k.so"),
        lambda kernel, _: kernel(gpu_tensor([1, 256]), gpu_tensor([1, 256]), 0.5),
    ],
)
def test_the_errors_of_ptxas_come_when_it_runs(use, tmp_path):
    kernel = build(defer_ptxas=True, **REFUSED)
    with pytest.raises(tirx_mlir.Error, match="no-such-option"):
        use(kernel, tmp_path)


@pytest.mark.parametrize("wrap", [lambda kernel: kernel, lambda kernel: tvm_ffi.Array([kernel])[0]])
def test_it_launches_as_the_other_does(wrap):
    driver()
    arguments = gpu_tensor([10, 256]), gpu_tensor([10, 256]), 0.5
    launches = [
        [call for call in record(wrap(build(defer_ptxas=defer)), *arguments) if "grid" in call]
        for defer in (True, False)
    ]
    assert launches[0] == launches[1] != []


def test_the_cache_keeps_the_two_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path))
    assert [build(cache=True, defer_ptxas=True).from_cache for _ in range(2)] == [False, True]
    assert not build(cache=True).from_cache
    assert build(cache=True, defer_ptxas=True).cubin == build(cache=True).cubin != b""


def test_the_c_api_refuses_what_needs_a_cubin(tmp_path):
    options = _core.Options("sm_90", None, None, True, False, [], None, 0)
    options.defer_ptxas()
    binary, _ = _core.compile(TEXT.encode(), "k.mlir", options, False)
    for use in (
        lambda: binary.export(tmp_path / "k.so"),
        lambda: _core.Executable(binary, False, ""),
    ):
        with pytest.raises(tirx_mlir.Error, match="no cubin, as ptxas was deferred"):
            use()
