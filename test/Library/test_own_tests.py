"""The library's tests pass as they are, where their reference needs only PyTorch."""

import traceback

import library_mistakes as mistakes
import pytest
from library_runs import RUNS, process
from library_runs.run import Run
from tirx_kernels import registry

pytestmark = pytest.mark.library_run

QUICK = ["fp16_bf16_gemm", "kda_decode_multishape", "mla_dsv4_multishape"]
SLOW = [
    "alphamoe_fp8_blockscale_qwen3next",
    "cudnn_sm100_moe_grouped_gemm_dglu_dbias",
    "msa_decode_multishape",
    "vsa_multishape",
]
#: Their smallest config has thousands of queries, which would take the checker many minutes.
#: `test_runs.py` checks them with fewer.
HUGE = [
    "sparse_flashmla_prefill_head128_phase1",
    "sparse_flashmla_prefill_head128_small_topk_phase1",
    "sparse_flashmla_prefill_head64_phase1",
    "flash_mla_sparse_fwd",
    "msa_prefill_multishape",
]


def run_test(name, label=None, **options):
    """Gives why it fails, if it does, and the checker's findings."""

    def run():
        with process.make_gpu(name, **options) as gpu:
            list_findings, module = (
                process.keep_findings(gpu),
                registry.load_kernel(name, strict=True),
            )
            try:
                module.run_test(**Run(label=label).get_config(module))
            except AssertionError:
                return traceback.format_exc(), list_findings()
            return None, list_findings()

    return process.in_child(run)


@pytest.mark.parametrize(
    "name", [*(pytest.param(name, marks=pytest.mark.sweep) for name in HUGE + SLOW), *QUICK]
)
def test_passes(name):
    failure, findings = run_test(name, check=name not in HUGE)
    assert failure is None, failure
    if name not in HUGE:
        mistakes.assert_known(findings, name)


@pytest.mark.sweep
def test_one_that_fails_by_a_race_of_its_own():
    name = "kda_decode_multishape"
    title, differences = mistakes.SPOILT[name]
    failure, findings = run_test(name, differences["label"], check=True)
    assert "Tensor-likes are not close" in failure
    assert {kind for kind, _ in findings} == mistakes.MISTAKES[title][0]


def test_that_is_twelve():
    assert len({*QUICK, *SLOW, *HUGE} & RUNS.keys()) == 12
