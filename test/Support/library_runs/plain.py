"""Kernels whose builders need nothing but PyTorch, where the smallest config is not the one to run.

Most of these have only production shapes, which are cut down here.
"""

from library_runs.run import Run, through_test

_SPARSE_PREFILL = {"s_q": 2, "s_kv": 512, "topk": 256}

RUNS = {
    "cudnn_sm100_csa_compressor_fwd": Run({"seq_lens": (9, 16)}),
    "cudnn_sm100_dsa_sparse_attention_backward": Run({"seqlen_q": 8, "seqlen_kv": 256}),
    "cudnn_sm100_gemm_proj_rope_mxfp8_bf16in": Run({"k_dim": 512, "num_heads": 4}),
    "cudnn_sm100_gemm_proj_rope_mxfp8_mxfp8in": Run({"k_dim": 512, "num_heads": 4}),
    "filtered_topk": Run({"k": 256}, unordered=True),
    "flash_attention4": Run({"seq_len": 256, "num_qo_heads": 2, "num_kv_heads": 1}),
    "flash_mla_sparse_fwd": Run(_SPARSE_PREFILL),
    "fp16_bf16_gemm": Run({"M": 512, "N": 512, "K": 512}),
    "kda_forward_portfolio_multishape": Run({"seq_lens": (70, 1)}),
    "msa_prefill_multishape": Run({"batch_size": 1, "seqlen_q": 128, "seqlen_kv": 1024}),
    "radix_topk_single_cta": Run(unordered=True),
    "sparse_flashmla_decode_head64": Run({"b": 2, "s_kv": 512, "topk": 128}),
    "sparse_flashmla_prefill_head128_phase1": Run(_SPARSE_PREFILL),
    "sparse_flashmla_prefill_head128_small_topk_phase1": Run(_SPARSE_PREFILL),
    "sparse_flashmla_prefill_head64_phase1": Run(_SPARSE_PREFILL),
}
