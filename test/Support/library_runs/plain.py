"""Kernels whose builders need nothing but PyTorch, where the smallest config is not the one to run.

Most of these have only production shapes, which are cut down here.
"""

import torch

from library_runs.run import THROUGH_BF16, Run, up_to_the_reference

_SPARSE_PREFILL = {"s_q": 2, "s_kv": 512, "topk": 256}

RUNS = {
    "cudnn_sm100_csa_compressor_fwd": Run({"seq_lens": (9, 16)}),
    "cudnn_sm100_dsa_sparse_attention_backward": Run(
        {"seqlen_q": 8, "seqlen_kv": 256}, bytes_hold=torch.float32
    ),
    "cudnn_sm100_gdn2_bprop_f16": Run(steps=THROUGH_BF16),
    "cudnn_sm100_kda_bprop_f16": Run(steps=THROUGH_BF16),
    # With a shorter row there is no cluster, and then a race.
    "fast_topk_clusters": Run({"batch": 1, "seq_len": 16384}, unordered=True),
    "filtered_topk": Run({"k": 256}, unordered=True),
    "flash_attention4": Run({"seq_len": 256, "num_qo_heads": 2, "num_kv_heads": 1}),
    "flash_mla_sparse_fwd": Run(_SPARSE_PREFILL),
    "flashinfer_fused_dit_layernorm": Run(launch=up_to_the_reference),
    "fp16_bf16_gemm": Run({"M": 512, "N": 512, "K": 512}),
    # With fewer SMs it takes a kernel that frees tensor memory too early.
    "gdn_cp_prefill_sm100": Run(sms=148),
    "kda_forward_portfolio_multishape": Run({"seq_lens": (70, 1)}, steps=THROUGH_BF16),
    "msa_prefill_multishape": Run(
        {"seqlen_q": 128, "seqlen_kv": 2048, "num_qo_heads": 16, "num_kv_heads": 1},
        "flat_bf16_b1_q4096_kv4096_h64",
    ),
    "radix_topk_single_cta": Run(unordered=True),
    "sparse_flashmla_decode_head64": Run({"b": 2, "s_kv": 512, "topk": 128}),
    "sparse_flashmla_prefill_head128_phase1": Run(_SPARSE_PREFILL | {"d_qk": 576}),
    "sparse_flashmla_prefill_head128_small_topk_phase1": Run(_SPARSE_PREFILL),
    "sparse_flashmla_prefill_head64_phase1": Run(_SPARSE_PREFILL),
}
