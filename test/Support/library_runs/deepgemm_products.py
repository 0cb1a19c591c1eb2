"""DeepGEMM's products in PyTorch, for the library's tests to compare its kernels with."""

import torch

from library_runs import deepgemm_helpers, foreign, quantisation


def widen(operand, group):
    values, words = operand
    values = quantisation.decode_fp4(values) if values.dtype == torch.int8 else values.float()
    scales = quantisation.unpack_exponents(words)
    return values * quantisation.spread(scales, group, values.shape[-1])


def multiply(a, b, recipe_a, recipe_b, **_):
    return widen(a, recipe_a[1]) @ widen(b, recipe_b[1]).mT


def fp8_fp4_gemm_nt(a, b, out, c, **recipes):
    out.copy_(multiply(a, b, **recipes) + (0 if c is None else c))


def m_grouped_fp8_fp4_gemm_nt_contiguous(a, b, out, group_of_row, **recipes):
    """Padding has the group -1, and is zero whichever it is multiplied with."""
    rows = torch.arange(len(out), device=out.device)
    out.copy_(multiply(a, b, **recipes)[group_of_row.long(), rows])


def m_grouped_fp8_fp4_gemm_nt_masked(a, b, out, *_, **recipes):
    out.copy_(multiply(a, b, **recipes))


def fp8_einsum(expression, x, y, out, recipe):
    assert expression == "bhr,hdr->bhd"
    out.copy_(torch.einsum(expression, widen(x, recipe[2]), widen(y, recipe[2])))


def k_grouped_fp8_gemm_tn_contiguous(a, b, out, depths, _layout, c, recipe, **_):
    def split(values, words):
        counts = [deepgemm_helpers.ceil_div(depth, 4 * recipe[2]) for depth in depths]
        groups = zip(values.T.split(depths, dim=1), words.T.split(counts, dim=1), strict=True)
        return [widen(group, recipe[2]) for group in groups]

    out.copy_(c + torch.stack([x @ y.T for x, y in zip(split(*a), split(*b), strict=True)]))


def install():
    foreign.provide(
        "deep_gemm",
        fp8_fp4_gemm_nt,
        m_grouped_fp8_fp4_gemm_nt_contiguous,
        m_grouped_fp8_fp4_gemm_nt_masked,
        fp8_einsum,
        k_grouped_fp8_gemm_tn_contiguous,
    )
