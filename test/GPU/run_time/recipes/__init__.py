"""For each kernel, a function from a `Data` and one of the library's configs to the arguments.

A recipe knows only the options that the chosen configs use. Its shapes and scalars must not depend
on the seed, since TVM's launch is noted once, when the bundle is packed.
"""

from run_time.recipes import elementwise, selection, sparse_attention, state_update

RECIPES = {
    "act_and_mul": elementwise.act_and_mul,
    "fast_topk_clusters": selection.in_clusters,
    "filtered_topk": selection.in_one_cta,
    "merge_state": elementwise.merge_state,
    "msa_sparse_atten_fwd_combine_sm100": sparse_attention.combine,
    "msa_sparse_prepare_flat_schedule_sm100": sparse_attention.flat_schedule,
    "msa_sparse_prepare_fwd_split_atomic_sm100": sparse_attention.assign_splits,
    "mxfp8_quantize": elementwise.mxfp8_quantize,
    "radix_topk_multi_cta": selection.in_several_ctas,
    "radix_topk_single_cta": selection.in_one_cta,
    "selective_state_update_mtp_vertical": state_update.several_tokens,
    "selective_state_update_stp_horizontal": state_update.horizontal,
    "selective_state_update_stp_simple": state_update.simple,
    "selective_state_update_stp_vertical": state_update.vertical,
    "stable_sort_topk_by_value": selection.stable_sort,
}
