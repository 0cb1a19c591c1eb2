"""The library's tests pass as they are, where their reference needs only PyTorch."""

import traceback

import library_mistakes as mistakes
import pytest
from library_runs import RUNS, process
from library_runs.run import Run
from tirx_kernels import registry

QUICK = ["fp16_bf16_gemm", "kda_decode_multishape", "mla_dsv4_multishape"]
#: These take the checker a quarter of an hour each.
HUGE = [
    "sparse_flashmla_prefill_head128_phase1",
    "sparse_flashmla_prefill_head128_small_topk_phase1",
]
SLOW = [
    "alphamoe_fp8_blockscale_qwen3next",
    "cudnn_sm100_moe_blockscaled_grouped_gemm_dglu_dbias",
    "cudnn_sm100_moe_grouped_gemm_dglu_dbias",
    "flash_mla_sparse_fwd",
    "flashinfer_fused_add_rmsnorm",
    "flashinfer_fused_add_rmsnorm_quant",
    "msa_decode_multishape",
    "msa_prefill_multishape",
    "sparse_flashmla_prefill_head64_phase1",
    "vsa_multishape",
]
#: These call another GPU library in their smaller configs.
LABELS = {
    "cudnn_sm100_moe_blockscaled_grouped_gemm_dglu_dbias": (
        "pair_e4_t1024_n512_k512_dndy_ge_e4_e8v32_cf32_de4_bn_t256x256_c2x2_bpas"
    ),
    "flashinfer_fused_add_rmsnorm": "gemma_bf16_m3_h1048576_xc_rc_pdl1_cluster1_sync_fallback",
    "flashinfer_fused_add_rmsnorm_quant": (
        "bf16_e5m2_m3_h131073_xc_rc_yc_pdl1_s1_fragment513_rolled"
    ),
}


def run_test(name, label=None, check=True):
    """Gives why it fails, if it does, and the checker's findings."""

    def run():
        with process.make_gpu(name, check=check) as gpu:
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


@pytest.mark.library_run
@pytest.mark.sweep
@pytest.mark.parametrize("name", HUGE)
def test_passes_unchecked(name):
    failure, _ = run_test(name, check=False)
    assert failure is None, failure


@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=pytest.mark.library_run) for name in QUICK),
        *(pytest.param(name, marks=[pytest.mark.library_run, pytest.mark.sweep]) for name in SLOW),
        *(pytest.param(name, marks=pytest.mark.sweep) for name in HUGE),
    ],
)
def test_passes(name):
    failure, findings = run_test(name, LABELS.get(name))
    assert failure is None, failure
    if name in mistakes.IN_OWN_TESTS:
        mistakes.assert_those_of(findings, mistakes.IN_OWN_TESTS[name])
    else:
        mistakes.assert_known(findings, name)


@pytest.mark.library_run
@pytest.mark.sweep
def test_one_that_fails_by_a_race_of_its_own():
    name = "kda_decode_multishape"
    title, differences = mistakes.SPOILT[name]
    failure, findings = run_test(name, differences["label"])
    assert "Tensor-likes are not close" in failure
    mistakes.assert_those_of(findings, [title])


@pytest.mark.library_run
def test_that_is_fifteen():
    assert len({*QUICK, *SLOW, *HUGE} & RUNS.keys()) == 15
