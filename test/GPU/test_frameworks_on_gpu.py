import pickle

import pytest
import torch

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch finds no GPU"),
]


@pytest.fixture
def checks(tmp_path, monkeypatch):
    """It is imported here, so that a fault in the wheel leaves the other tests running."""
    import with_pytorch

    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path))
    return with_pytorch


@pytest.fixture
def operator(checks):
    import tirx_mlir

    kernel = pickle.loads(pickle.dumps(tirx_mlir.compile(checks.make_axpy(128))))
    return tirx_mlir.torch_op("on_gpu::axpy", kernel, outputs={"out": checks.allocate_like_x})


def test_opcheck(checks, operator):
    torch.library.opcheck(operator, checks.draw_arguments(1000, "cuda")[:3])


@pytest.mark.parametrize("backend", ["aot_eager", "inductor"])
def test_an_operator_under_torch_compile(checks, operator, backend):
    torch.compiler.reset()
    checks.check_compiled(operator, "cuda", backend=backend)


def test_autotune(checks, capsys):
    """A CTA of one warp leaves half of each SM idle, so it is slower at any bandwidth."""
    n = 1 << 26
    tuning = checks.check_tuning(n=n)
    with capsys.disabled():
        print(f"\n{tuning}")
    assert (tuning.config, tuning.from_cache) == ({"threads": 256}, False)
    terabytes_per_second = 16e-6 * n / tuning.trials[-1].microseconds
    assert 0.05 < terabytes_per_second < 20
    again = checks.check_tuning(n=n)
    assert (again.trials, again.from_cache) == (tuning.trials, True)
