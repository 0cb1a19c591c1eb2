"""The kernels from DeepGEMM, whose builders call that library."""

import torch

from library_runs import deepgemm_helpers, deepgemm_products, foreign, mega_moe
from library_runs.run import Run, through_test


def against_products(module, config):
    deepgemm_helpers.install()
    deepgemm_products.install()
    through_test(module, config)


def with_short_groups(module, config):
    """The capacity of a group is no part of the config."""
    module.MAX_M = 256
    against_products(module, config)


def prepare_without(kernel, module, config):
    """The builder only looks for DeepGEMM's own kernel. The test has an oracle besides that."""
    deepgemm_helpers.install()
    foreign.provide("deep_gemm", **{kernel: None})
    return module.prepare_data(**config)


def launch_logits(module, config):
    data = prepare_without("fp8_fp4_mqa_logits", module, config)
    module._assert_correct(data, module._launch_tirx_mqa(data), name="TIRx")


def launch_paged_logits(module, config):
    data = prepare_without("fp8_fp4_paged_mqa_logits", module, config)
    module._assert_correct(data, module._launch_tirx_paged_mqa(data), name="TIRx")


def launch_prenorm(module, config):
    data = prepare_without("tf32_hc_prenorm_gemm", module, config)
    # The oracle counts on cuBLAS to round to TF32, which the CPU's product does not.
    rounded = (data["b"].view(torch.int32) + 2**12) & -(2**13)
    data["reference_d"] = data["a"].float() @ rounded.view(torch.float32).T
    module._assert_correct(data, *module._launch_tirx_hc(data), name="TIRx")


LOGITS = Run({"seq_len": 16, "seq_len_kv": 512}, launch=launch_logits)
PAGED_LOGITS = Run(
    {"batch_size": 4, "max_num_pages": 16, "num_pages": 32, "page_size": 64},
    launch=launch_paged_logits,
)
GROUPS = {"num_groups": 2, "expected_m_per_group": 100, "N": 256, "K": 640}

RUNS = {
    "deepgemm_sm100_fp4_mqa_logits": LOGITS,
    "deepgemm_sm100_fp8_mqa_logits": LOGITS,
    "deepgemm_sm100_fp4_paged_mqa_logits": PAGED_LOGITS,
    "deepgemm_sm100_fp8_paged_mqa_logits": PAGED_LOGITS,
    "deepgemm_sm100_fp8_bmm": Run({"H": 2, "R": 640, "D": 256, "B": 32}, launch=against_products),
    "deepgemm_sm100_fp8_gemm_1d1d": Run({"M": 256, "N": 256, "K": 640}, launch=against_products),
    "deepgemm_sm100_k_grouped_fp8_gemm_contiguous": Run(
        {"num_groups": 2, "M": 256, "N": 128, "expected_k_per_group": 256}, launch=against_products
    ),
    "deepgemm_sm100_m_grouped_fp8_gemm_contiguous": Run(GROUPS, launch=against_products),
    "deepgemm_sm100_m_grouped_fp8_gemm_masked": Run(GROUPS, launch=with_short_groups),
    "deepgemm_sm100_tf32_hc_prenorm_gemm": Run(
        {"m": 70, "k": 512, "num_splits": 2}, launch=launch_prenorm
    ),
    "sm100_fp8_fp4_mega_moe": Run(label="p1_tok16_h1024_i512_e2_k2_bm32", launch=mega_moe.launch),
}
