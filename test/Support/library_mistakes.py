"""What the checker finds in the library.

Under the same title, `docs/checker.md` describes each mistake, and
`test/Check/test_library_mistakes.py` reduces it to a few lines.
"""

_FP8_GEMMS = [
    "deepgemm_sm100_fp8_bmm",
    "deepgemm_sm100_fp8_gemm_1d1d",
    "deepgemm_sm100_k_grouped_fp8_gemm_contiguous",
    "deepgemm_sm100_m_grouped_fp8_gemm_contiguous",
    "deepgemm_sm100_m_grouped_fp8_gemm_masked",
]
_PREFILLS_IN_PAIRS = [
    "sparse_flashmla_prefill_head128_phase1",
    "sparse_flashmla_prefill_head128_small_topk_phase1",
]

#: By title, the classes of its findings and the kernels that have it.
MISTAKES = {
    "A store is still reading at the exit": (
        {"lifetime"},
        [
            *_FP8_GEMMS,
            *_PREFILLS_IN_PAIRS,
            "cudnn_sm100_bsa_backward_blk128",
            "deepep_combine",
            "deepep_dispatch",
            "deepgemm_sm100_tf32_hc_prenorm_gemm",
            "flash_attention_backward_sm100",
            "flash_mla_sparse_fwd",
            "sm100_fp8_fp4_mega_moe",
            "sparse_flashmla_decode_head64",
            "sparse_flashmla_prefill_head64_phase1",
        ],
    ),
    "The second CTA of a pair publishes at too narrow a scope": (
        {"race"},
        [
            *_FP8_GEMMS,
            *_PREFILLS_IN_PAIRS,
            "cudnn_sm100_flex_attention_backward",
            "flash_attention_backward_sm100",
        ],
    ),
    "What one CTA has acquired is passed on at too narrow a scope": (
        {"race"},
        ["sm100_fp8_fp4_mega_moe"],
    ),
    "A stage is handed back with no proxy fence": (
        {"refill"},
        [
            "cudnn_sm100_gdn2_bprop_f16",
            "cudnn_sm100_gdn_prefill_f16",
            "cudnn_sm100_gdn_recompute_f16",
            "cudnn_sm100_kda_bprop_f16",
            "deepep_dispatch",
            "deepgemm_sm100_fp8_paged_mqa_logits",
            "gdn_cp_prefill_sm100",
        ],
    ),
    "One thread signals the grid for its whole CTA": (
        {"race"},
        ["deepep_combine", "radix_topk_multi_cta"],
    ),
    "One thread signals the grid for the bulk stores of other warps": (
        {"async"},
        ["deepep_combine"],
    ),
    "One thread hands back an accumulator for four warps": ({"async"}, ["nvfp4_gemm"]),
    "Tensor memory is freed while another warp reads it": (
        {"async"},
        ["cudnn_sm100_bsa_backward_blk64"],
    ),
    "A load whose result is not needed is never waited for": (
        {"async"},
        ["cudnn_sm100_bsa_forward_blk64", "gdn_cp_prefill_sm100"],
    ),
    "A tensor map is edited while a copy uses it": ({"async"}, ["gdn_prefill_sm100"]),
    "Writers wait for every other phase": ({"barrier"}, ["msa_prefill_multishape"]),
    "Padding is sent along": ({"uninitialised"}, ["deepep_dispatch"]),
    "A CTA exits before another has arrived at its mbarrier": ({"lifetime"}, []),
    "A round overwrites what the last has yet to read": ({"race"}, []),
    "One thread waits for the bulk stores of all": ({"async"}, []),
}

#: Mistakes that only other shapes or GPUs bring out, and that then spoil the result. For each
#: kernel, the title and what differs from its `Run`.
SPOILT = {
    "cudnn_sm100_gdn_bprop_f16": (
        "A round overwrites what the last has yet to read",
        {"changes": {"seq_lens": (192,)}},
    ),
    "fast_topk_clusters": (
        "A round overwrites what the last has yet to read",
        {"changes": {"seq_len": 4096}},
    ),
    "gdn_cp_prefill_sm100": ("Tensor memory is freed while another warp reads it", {"sms": 4}),
    "kda_decode_multishape": (
        "One thread waits for the bulk stores of all",
        {"label": "t1_b8_hv32_standard", "sms": 148},
    ),
    "radix_topk_single_cta": (
        "A round overwrites what the last has yet to read",
        {"changes": {"num_rows": 9}},
    ),
}

#: Where the config of a kernel's own test has other mistakes than that of its `Run`.
IN_OWN_TESTS = {
    "cudnn_sm100_moe_blockscaled_grouped_gemm_dglu_dbias": [
        "A CTA exits before another has arrived at its mbarrier"
    ],
    "fp16_bf16_gemm": ["A CTA exits before another has arrived at its mbarrier"],
    "msa_prefill_multishape": [],
}


def list_kernels(title):
    spoilt = [name for name, (each, _) in SPOILT.items() if each == title]
    tested = [name for name, titles in IN_OWN_TESTS.items() if title in titles]
    return {*MISTAKES[title][1], *spoilt, *tested}


def assert_those_of(findings, titles):
    expected = {kind for title in titles for kind in MISTAKES[title][0]}
    assert {kind for kind, _ in findings} == expected, "\n".join(report for _, report in findings)


def assert_known(findings, *names):
    titles = [title for title, (_, kernels) in MISTAKES.items() if set(names) & set(kernels)]
    assert_those_of(findings, titles)
