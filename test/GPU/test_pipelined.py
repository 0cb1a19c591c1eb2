"""The builder's examples in the simulator, held to the checks that a GPU makes of them."""

import functools
import inspect
import re
from pathlib import Path

import pytest
import rivals
import tirx_mlir
import torch
from pipelined import attention_blackwell, attention_hopper, gemm_gelu
from stand_ins import FakeCuda

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")

EXAMPLES = {
    "attention_hopper": (attention_hopper.attention, "sm_90a"),
    "attention_blackwell": (attention_blackwell.attention, "sm_100a"),
    "gemm_gelu": (gemm_gelu.gemm_gelu, "sm_90a"),
}


@functools.cache
def build(name):
    function, arch = EXAMPLES[name]
    return tirx_mlir.compile(function, arch=arch, cache=False)


def simulating(name, seed):
    torch.manual_seed(seed)
    return functools.partial(build(name).simulate, seed=seed, check="strict")


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_is_short_and_keeps_to_registers(name):
    source = Path(inspect.getfile(inspect.unwrap(EXAMPLES[name][0]))).read_text()
    assert len(source.splitlines()) < 150
    resources = build(name).resources
    assert (resources.stack, resources.spill_stores, resources.spill_loads) == (0, 0, 0)
    assert "st.global.v4" in build(name).ptx


def test_ptxas_leaves_the_softmax_beside_a_running_product():
    """It would rather wait first, which changes no value."""
    _, rest = re.split(r"DEPBAR.LE gsb0, 0x1", build("attention_hopper").sass)
    assert rest.partition("DEPBAR")[0].count("MUFU.EX2") >= 64


@pytest.mark.parametrize(("heads", "n"), [(1, 1), (2, 129), (1, 531)])
@pytest.mark.parametrize("name", ["attention_hopper", "attention_blackwell"])
def test_attention(name, heads, n):
    rivals.check_attention(simulating(name, seed=n), heads, n, "cpu")


@pytest.mark.parametrize(
    ("m", "n", "k", "sms"), [(1, 1, 1, 132), (200, 261, 333, 3), (2200, 300, 8, 5)]
)
def test_gemm_gelu(m, n, k, sms):
    rivals.check_gemm_gelu(simulating("gemm_gelu", seed=m), m, n, k, sms, "cpu")


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", EXAMPLES)
def test_other_sizes_and_orders(name, seed):
    launch = simulating(name, seed)
    m, n, k = torch.randint(1, 900, [3]).tolist()
    if name == "gemm_gelu":
        rivals.check_gemm_gelu(launch, m, n, k, 1 + seed % 4, "cpu")
    else:
        rivals.check_attention(launch, 2, n, "cpu")


def test_the_checks_notice_one_wrong_value():
    def spoiling(name):
        def launch(*arguments):
            simulating(name, seed=0)(*arguments)
            arguments[3][..., -1, -1] += 0.1

        return launch

    with pytest.raises(AssertionError, match="Mismatched elements: 1 /"):
        rivals.check_attention(spoiling("attention_hopper"), 1, 9, "cpu")
    with pytest.raises(AssertionError, match="Mismatched elements: 1 /"):
        rivals.check_gemm_gelu(spoiling("gemm_gelu"), 9, 9, 9, 1, "cpu")


def test_only_back_ends_that_run_are_rivals():
    assert list(rivals.list_attention_back_ends(*torch.randn(3, 1, 8, 128))) == ["FLASH_ATTENTION"]


def test_a_faster_kernel_has_a_ratio_above_one(monkeypatch):
    cuda = FakeCuda()
    for name in "_sleep", "CUDAGraph", "graph", "Event":
        monkeypatch.setattr(torch.cuda, name, getattr(cuda, name))
    ours, theirs = (functools.partial(cuda.queue, lambda: None, time) for time in (4, 6))
    line = rivals.compare("Job", 8 * 10**6, ours, {"theirs": theirs})
    assert line == "Job: 2 TFLOP/s, 1.500 times theirs"
