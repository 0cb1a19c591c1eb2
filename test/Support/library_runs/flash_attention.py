"""The kernels from FlashAttention, whose builders call that library or FlashInfer."""

import torch
from tirx_kernels.runner import compile_kernel

from library_runs import attention, foreign, nvfp4
from library_runs.run import Run


def launch_fp4(module, config):
    nvfp4.provide_flashinfer()
    data = module.prepare_data(**{key: config[key] for key in config if key != "is_causal"})
    module.build_tirx_launch(compile_kernel(module.get_kernel(**config)), data, config)()
    inputs = module.dequantized_inputs(data, config)
    expected = module.reference_attention_fp64(*inputs, data["softmax_scale"], config["is_causal"])
    # The library's own bound, which allows for probabilities of four bits.
    assert module._error_stats(data["out_tirx"], expected)[1] > 0.98


def _flash_attn_fwd(q, k, v, softmax_scale, causal, **_):
    visible = torch.ones(q.shape[1], k.shape[1], dtype=torch.bool, device=q.device)
    return attention.attend_by_token(q, k, v, softmax_scale, visible.tril() if causal else visible)


def _flash_attn_bwd(q, k, v, dout, softmax_scale, causal, **_):
    with torch.enable_grad():
        inputs = [each.detach().requires_grad_() for each in (q, k, v)]
        return torch.autograd.grad(_flash_attn_fwd(*inputs, softmax_scale, causal)[0], inputs, dout)


def launch_backward(module, config):
    """The library's test allows an error that is larger than these gradients."""
    foreign.provide("flash_attn.cute.interface", _flash_attn_fwd, _flash_attn_bwd)
    data, expected = module._prepare_official_workload(**config)
    module.setup(data, *data["Q"].transpose(1, 2).shape)
    for name, gradient in zip(["dQ", "dK", "dV"], expected, strict=True):
        foreign.assert_near(data[name], gradient.float(), 2**-9)


RUNS = {
    "flash_attention4_fp4": Run(
        {"num_qo_heads": 1, "num_kv_heads": 1}, "nvfp4_nvfp4_b1_s256_h32kv32_d128", launch_fp4
    ),
    "flash_attention_backward_sm100": Run({"seq_len": 256, "num_heads": 1}, launch=launch_backward),
}
