"""On inputs from its own builder, each kernel computes what NVRTC's PTX does, and is checked."""

import dataclasses

import library_mistakes as mistakes
import pytest
from library_runs import RUNS, trial

pytestmark = pytest.mark.library_run

#: One of each kind of builder, and of each family of instructions.
QUICK = {
    "cudnn_sm100_dense_blockscaled_gemm_persistent_amax",
    "deepgemm_sm100_fp8_gemm_1d1d",
    "dense_blockscaled_gemm_sm107",
    "filtered_topk",
    "flash_attention4",
    "flashinfer_rmsnorm_fp4quant",
    "mla_dsv4_multishape",
    "selective_state_update_stp_simple",
}


def each_of(names):
    marked = [pytest.param(name, marks=[pytest.mark.sweep] * (name not in QUICK)) for name in names]
    return pytest.mark.parametrize("name", marked)


@each_of(RUNS)
def test_agrees_with_nvrtc(name, record_property):
    outcome = trial.try_kernel(name, RUNS[name])
    outcome.assert_agreement()
    mistakes.assert_known(outcome.findings, name)
    if not all(each.is_identical for each in outcome.launches):
        record_property("near NVRTC's results, but not bit for bit", name)


def test_that_is_every_kernel_for_one_gpu():
    assert len(RUNS) == 101
    assert RUNS.keys() > QUICK


@each_of(name for name, run in RUNS.items() if run.steps > 1)
def test_only_fused_operations_need_a_wider_bound(name, monkeypatch):
    # The first two turn them off for us, and the last for NVRTC.
    monkeypatch.setenv("TVM_CUDA_COMPILE_MODE", "nvcc")
    monkeypatch.setenv("TVM_CUDA_NVCC_NO_FAST_MATH", "1")
    monkeypatch.setenv("TVM_CUDA_NVRTC_EXTRA_OPTS", "--fmad=false")
    outcome = trial.try_kernel(name, RUNS[name])
    outcome.assert_agreement()
    assert all(each.is_identical for each in outcome.launches)


@each_of(mistakes.SPOILT)
def test_the_checker_explains_a_wrong_result(name):
    title, differences = mistakes.SPOILT[name]
    run = RUNS[name]
    changes = run.changes | differences.get("changes", {})
    outcome = trial.try_kernel(name, dataclasses.replace(run, **differences | {"changes": changes}))
    assert outcome.failure or any(each.differences for each in outcome.launches)
    assert {kind for kind, _ in outcome.findings} >= mistakes.MISTAKES[title][0]
