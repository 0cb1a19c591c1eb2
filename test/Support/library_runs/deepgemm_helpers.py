"""What the library's builders ask of DeepGEMM, under DeepGEMM's names for it."""

import torch

from library_runs import foreign, quantisation
from library_runs.quantisation import FP4_MAX, FP8, FP8_MAX, find_peaks, spread

#: How many keys a multiprocessor takes at a time in the paged kernels.
KEYS_PER_SPLIT = 256


def ceil_div(size, unit):
    return -(-size // unit)


def align(size, unit):
    return ceil_div(size, unit) * unit


def normalise(matrix, peaks, limit, group, use_ue8m0):
    """Gives the matrix with no magnitude above `limit`, and the scales that undo that."""
    scales = quantisation.round_up_to_power_of_two(peaks / limit) if use_ue8m0 else peaks / limit
    return matrix.float() / spread(scales, group, matrix.shape[1]), scales


def per_token_cast_to_fp8(matrix, use_ue8m0, gran_k=128, use_packed_ue8m0=False):
    values, scales = normalise(matrix, find_peaks(matrix, gran_k), FP8_MAX, gran_k, use_ue8m0)
    return values.to(FP8), quantisation.pack_exponents(scales) if use_packed_ue8m0 else scales


def per_token_cast_to_fp4(matrix, use_ue8m0, gran_k=128, use_packed_ue8m0=False):
    values, scales = normalise(matrix, find_peaks(matrix, gran_k), FP4_MAX, gran_k, use_ue8m0)
    pairs = quantisation.encode_fp4(values).view(torch.int8)
    return pairs, quantisation.pack_exponents(scales) if use_packed_ue8m0 else scales


def per_channel_cast_to_fp8(matrix, use_ue8m0, gran_k=128):
    return [each.T.contiguous() for each in per_token_cast_to_fp8(matrix.T, use_ue8m0, gran_k)]


def per_block_cast_to_fp8(matrix, use_ue8m0, gran_k=128):
    peaks = spread(find_peaks(find_peaks(matrix, gran_k).T, gran_k), gran_k, len(matrix)).T
    values, scales = normalise(matrix, peaks, FP8_MAX, gran_k, use_ue8m0)
    return values.to(FP8), scales[::gran_k]


def per_custom_dims_cast_to_fp8(matrix, dims, use_ue8m0):
    assert dims == (0,)
    values, scales = per_token_cast_to_fp8(matrix, use_ue8m0, matrix.shape[1])
    return values, scales.flatten()


def cast_back_from_fp4(pairs, scales, gran_k, use_packed_ue8m0):
    values = quantisation.decode_fp4(pairs)
    scales = quantisation.unpack_exponents(scales) if use_packed_ue8m0 else scales
    return values * spread(scales, gran_k, values.shape[-1])


def transform_sf_into_required_layout(scales, rows, _depth, recipe, _groups=None):
    """Words of exponents for each row. A column is contiguous, and starts at 16 bytes' bounds."""
    words = quantisation.pack_exponents(spread(scales.mT, recipe[0], rows).mT)
    return torch.nn.functional.pad(words.mT, (0, -rows % 4)).contiguous()[..., :rows].mT


def get_k_grouped_mn_major_tma_aligned_packed_ue8m0_tensor(scales, _layout, depths, gran_k, *_):
    """No word holds exponents of two groups."""
    groups = scales.split([ceil_div(depth, gran_k) for depth in depths])
    return torch.cat([quantisation.pack_exponents(group.T).T for group in groups]).contiguous()


def get_paged_mqa_logits_metadata(lengths, _page_size, sms, indices=None):
    """The query and the split of its keys at which each multiprocessor starts, and the end."""
    assert indices is None
    splits = [
        (query, split)
        for query, length in enumerate(lengths[:, -1:].expand_as(lengths).flatten().tolist())
        for split in range(ceil_div(length, KEYS_PER_SPLIT))
    ]
    starts = [ceil_div(len(splits) * sm, sms) for sm in range(sms + 1)]
    splits.append((lengths.numel(), 0))
    return torch.tensor([splits[at] for at in starts], dtype=torch.int32, device=lengths.device)


def get_num_sms():
    return torch.cuda.get_device_properties(0).multi_processor_count


def set_mk_alignment_for_contiguous_layout(_alignment):
    """Only layouts that no run uses depend on it."""


def install():
    casts = per_token_cast_to_fp8, per_token_cast_to_fp4, cast_back_from_fp4
    casts += per_channel_cast_to_fp8, per_block_cast_to_fp8, per_custom_dims_cast_to_fp8
    foreign.provide("deep_gemm.utils", *casts)
    foreign.provide("deep_gemm.utils.math", *casts, ceil_div, align)
    return foreign.provide(
        "deep_gemm",
        transform_sf_into_required_layout,
        get_k_grouped_mn_major_tma_aligned_packed_ue8m0_tensor,
        get_paged_mqa_logits_metadata,
        get_num_sms,
        set_mk_alignment_for_contiguous_layout,
    )
