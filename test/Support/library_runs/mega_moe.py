"""DeepGEMM's mixture of experts on one rank, whose symmetric buffer is plain device memory."""

from types import SimpleNamespace

import torch

from library_runs import deepgemm_helpers, foreign
from library_runs.deepgemm_products import widen
from library_runs.quantisation import FP8


def make_buffer(spec, config):
    layout = spec.get_deepgemm_symm_buffer_layout(config)
    workspace = spec.get_deepgemm_workspace_layout(config)
    buffer = torch.zeros(layout.total_bytes, dtype=torch.int8, device="cuda")
    tokens, ring = workspace.num_max_tokens_per_rank, workspace.num_ring_tokens

    def view(offset, dtype, rows, columns):
        return buffer[offset:][: rows * columns * dtype.itemsize].view(dtype).view(rows, columns)

    def view_scales(offset, width):
        return view(offset, torch.int32, width // 128, workspace.num_sf_ring_tokens).T

    return SimpleNamespace(
        **vars(config) | {"num_max_tokens_per_rank": tokens},
        buffer=buffer,
        handle=SimpleNamespace(buffer_ptrs=[buffer.data_ptr()]),
        group=SimpleNamespace(size=lambda: 1, rank=lambda: 0),
        x=view(layout.input_token_offset, FP8, tokens, config.hidden),
        x_sf=view(layout.input_sf_offset, torch.int32, tokens, config.hidden // 128),
        topk_idx=view(layout.input_topk_idx_offset, torch.int64, tokens, config.num_topk),
        topk_weights=view(layout.input_topk_weights_offset, torch.float32, tokens, config.num_topk),
        l1_acts=view(layout.l1_token_offset, FP8, ring, config.hidden),
        l1_acts_sf=view_scales(layout.l1_sf_offset, config.hidden),
        l2_acts=view(layout.l2_token_offset, FP8, ring, config.intermediate_hidden),
        l2_acts_sf=view_scales(layout.l2_sf_offset, config.intermediate_hidden),
    )


def reorder_rows(weights, order):
    return torch.empty_like(weights).copy_(weights[:, order.flatten()])


def arrange_weights(values, scales, *, is_gated):
    rows = torch.arange(values.shape[1], device="cuda")
    if is_gated:
        # Eight rows of the gate alternate with the eight that they gate.
        alternating = rows.view(2, -1, 8).transpose(0, 1)
        values, scales = reorder_rows(values, alternating), reorder_rows(scales, alternating)
    # A lane of tensor memory holds the scales of four rows that are 32 apart.
    return values, reorder_rows(scales, rows.view(-1, 4, 32).mT)


def compute_expected(case, first, second):
    limit = case.config.activation_clamp
    chosen = case.topk_idx
    hidden = torch.einsum("th,tkih->tki", widen(case.x_fp8, 32), widen(first, 32)[chosen])
    gate, up = hidden.bfloat16().float().chunk(2, dim=-1)
    active = torch.nn.functional.silu(gate.clamp(max=limit)) * up.clamp(-limit, limit)
    active *= case.topk_weights[..., None]
    narrow = deepgemm_helpers.per_token_cast_to_fp8(active.flatten(0, 1), True, 32, True)
    return torch.einsum("tki,tkhi->th", widen(narrow, 32).view_as(up), widen(second, 32)[chosen])


def launch(module, config):
    from tirx_kernels.ported.deepgemm._sm100_fp8_fp4_mega_moe import data, spec

    config, weights = module._make_config(**config), []

    def get_symm_buffer_for_mega_moe(*_):
        return make_buffer(spec, config)

    def transform_weights_for_mega_moe(first, second):
        weights.extend([first, second])
        return arrange_weights(*first, is_gated=True), arrange_weights(*second, is_gated=False)

    deep_gemm = deepgemm_helpers.install()
    foreign.provide("deep_gemm", get_symm_buffer_for_mega_moe, transform_weights_for_mega_moe)
    case = data.create_case(deep_gemm, config, group=None, rank_idx=0, num_ranks=1)
    result, expected = data.run_tirx_mega_moe(case), compute_expected(case, *weights)
    # Each expert's share and their sum are rounded to bf16.
    foreign.assert_near(result, expected, 2**-7)
