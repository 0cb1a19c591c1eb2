"""cuDNN's attention under any mask, whose builders ask that library for a plan of the mask."""

import math
from types import SimpleNamespace

import torch
from tirx_kernels.ported.cudnn import _reference
from tirx_kernels.runner import compile_kernel

from library_runs import attention, foreign, mask_plan
from library_runs.run import Run


def create_mask_plan(endpoints, q, k, _v, **_):
    return SimpleNamespace(_runtime_args=(mask_plan.plan_forward(endpoints, q, k), None, None))


def launch_hd256(module, config):
    foreign.provide("cudnn.flex_attention", create_mask_plan)
    data = module.prepare_data(**config)
    module._tirx_launch(module._compile_tirx(config), data)()
    module._assert_guards(torch, "tirx", data["tirx"])
    module._assert_immutable(torch, data)
    visible = mask_plan.find_visible(data["mask_func"], config["seqlen"])
    out, lse = attention.attend_by_token(*map(data.get, "qkv"), data["softmax_scale"], visible)
    foreign.assert_near(data["tirx"]["out"], out.float(), 2**-7)
    foreign.assert_near(data["tirx"]["lse"], lse, 2**-16)


def launch_sm103(module, config):
    _reference.load_reference_module = lambda name: foreign.provide(name, create_mask_plan)
    data = module.prepare_data(**config)
    module._tirx_launch(compile_kernel(module.get_kernel(**config)), data)()
    # The library's tolerances, in a check that does not also need cuDNN's result.
    out, lse = module._oracle(data)
    torch.testing.assert_close(data["tirx"]["out"], out, atol=0.004, rtol=0.008)
    torch.testing.assert_close(data["tirx"]["lse"], lse, atol=2e-6, rtol=2e-6)


def preprocess(out, out_gradient, row_sums, lse, lse_log2, *_):
    row_sums.copy_((out.float() * out_gradient.float()).sum(-1).mT)
    lse_log2.copy_(lse / math.log(2))


def post_dq(sums, dq, scale, *_):
    """Each 64 rows of the sums are in strips of four columns, from either half in turn."""
    batch, queries, heads, _ = dq.shape
    strips = sums.view(batch, heads, queries // 64, -1, 2, 64, 4)
    dq.copy_(strips.permute(0, 2, 5, 1, 4, 3, 6).reshape_as(dq) * scale)


class BackwardHelpers:
    """All that the builder of the backward kernel takes from cuDNN, for whole tiles of queries."""

    #: The builder makes sure that cuDNN's kernel, which is not used here, has been assembled.
    _tirx_ptx92_audit = True

    def create_mask_plan(self, endpoints, _q, k, _v, **_):
        self.visible = mask_plan.find_visible(endpoints, k.shape[1])
        plan = SimpleNamespace(bwd_tensors=mask_plan.plan_backward(endpoints, k.shape[1]))
        return SimpleNamespace(_runtime_args=(plan, None, None))

    def _flex_attn_fwd(self, q, k, v, softmax_scale, **_):
        return attention.attend_by_token(q, k, v, softmax_scale, self.visible)

    def _flex_attn_bwd(self, q, *_, **_options):
        by_head = q.transpose(1, 2).shape
        shapes = {"dq_accum": by_head, "dpsum": by_head[:-1], "lse_log2": by_head[:-1]}
        shapes |= dict.fromkeys(["dk_accum", "dv_accum", *(f"d{x}_semaphore" for x in "qkv")])
        specs = [(name, shape, torch.float32) for name, shape in shapes.items()]
        bundle = SimpleNamespace(workspace_specs=specs, preprocess=preprocess, post_dq=post_dq)
        return None, None, None, bundle


def launch_backward(module, config):
    builder = module._data
    builder._prepare_source_ptx92 = lambda: [BackwardHelpers()] * 3
    data = module.prepare_data(**config)
    builder.target_launch(compile_kernel(module.get_kernel(**config)), data)()
    builder.finish_target(data)
    builder._validate_redzones(data["tirx"], "tirx")
    for name, expected in builder.analytic_oracle(data).items():
        # The library allows an error that is larger than these gradients.
        foreign.assert_near(data["tirx"][name], expected, 2**-7)


ONE_HEAD = {"num_q_heads": 1, "num_kv_heads": 1}

# In each of these masks, some tiles are visible as a whole and some in part.
RUNS = {
    "cudnn_sm100_flex_attention_forward_hd256": Run(
        ONE_HEAD | {"seqlen": 200}, "c_bf16_cta1_fixed_mha_causal_lse", launch_hd256
    ),
    "cudnn_sm103_flex_attention_forward": Run(
        {"seqlen_kv": 384, "kv_blocks": 4, "mask_pattern": "mixed"},
        "c_qs1_1cta_bf16_d128_full_b1_sq128_sk256_h2",
        launch_sm103,
    ),
    "cudnn_sm100_flex_attention_backward": Run(
        ONE_HEAD | {"seqlen_q": 384, "seqlen_kv": 256}, "c255_d128_dv128_bfloat16", launch_backward
    ),
}
