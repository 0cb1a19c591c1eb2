"""The backward kernels from cuDNN whose builders run its forward pass."""

import functools
from types import SimpleNamespace

import torch
from tirx_kernels.runner import compile_kernel

from library_runs import attention, foreign
from library_runs.run import Run


def mark_chosen(chosen_blocks, key_blocks):
    """For each block of queries and each of keys, whether the former attends to the latter."""
    return (chosen_blocks[..., None] == torch.arange(key_blocks, device="cuda")).any(-2)


def attend_to_blocks(block, q, k, v, chosen_blocks, *_, softmax_scale, **_options):
    chosen = mark_chosen(chosen_blocks, k.shape[2] // block)
    visible = chosen.repeat_interleave(block, -2).repeat_interleave(block, -1)
    out, lse = attention.attend(q, k, v, softmax_scale, visible)
    return out.to(q.dtype), lse


def list_queries_by_key(chosen_blocks, _count, key_blocks, bucket_size_blocks, **_):
    """For each block of keys, where its list of blocks of queries starts, and those lists."""
    assert chosen_blocks.shape[2] <= bucket_size_blocks
    chosen = mark_chosen(chosen_blocks, key_blocks).mT
    starts = torch.nn.functional.pad(chosen.sum(-1).cumsum(-1), (1, 0))
    lists = chosen.nonzero()[:, -1].reshape(*chosen.shape[:2], -1)
    return starts.int(), lists.int(), 1, key_blocks


def compile_all(module, config):
    return [compile_kernel(function) for function in module.get_kernel(**config)]


def launch_block_sparse(module, config):
    module._data.load_reference_module = lambda _name: SimpleNamespace(
        bsa_attn_fwd=functools.partial(attend_to_blocks, 128),
        bsa_attn_fwd_blk64_cutedsl=functools.partial(attend_to_blocks, 64),
        _build_bucketed_k2q_csr=list_queries_by_key,
    )
    data = module.prepare_data(**config)
    module._data.tirx_launch(compile_all(module, config), data)()
    module._data.validate_outputs(data, sources=("tirx",))


def follow_delta_rule(first_state, k, v, gate, beta):
    """The state of each head before the first token of a sequence and after each."""
    states = [first_state]
    for key, value, decay, rate in zip(k, v, gate.exp(), beta, strict=True):
        state = states[-1] * decay[:, None, None]
        error = value[..., None] - state @ key[..., None]
        states.append(state + rate[:, None, None] * error * key[:, None])
    return torch.stack(states)


def launch_delta_rule(module, config):
    names = ["q", "k", "v", "gate", "beta"]
    # Its checkpoints are filled in below.
    module._prepare_state_checkpoints = lambda _data: None
    data = module._prepare_data(config)
    # The builder's gates decay so fast that the states at either end would hardly matter.
    data["gate"] /= 16
    q, *others = inputs = [data[name].detach().float().requires_grad_() for name in names]
    states = follow_delta_rule(data["initial_state"][0], *others)
    data["checkpoints"].copy_(states.detach()[: -1 : module._BT])
    module._tirx_launch(compile_all(module, data["config"]), data)()
    module._validate_outputs(data, sources=("tirx",))
    out = (states[1:] @ q[..., None]).squeeze(-1) * data["config"]["scale"]
    loss = (out * data["do"]).sum() + (states[-1] * data["d_final_state"]).sum()
    for name, gradient in zip(names, torch.autograd.grad(loss, inputs), strict=True):
        foreign.assert_near(data["tirx"][f"d{name}"], gradient, 2**-6)


# The stand-ins take whole blocks, as many for each query, and heads before tokens.
BLOCK_SPARSE = {"kv_blocks": 2, "block_count_mode": "fixed", "tensor_layout": "bhsd"}
BLOCK_SPARSE |= {"block_count_pattern": None, "seqlen_q": 256}

RUNS = {
    "cudnn_sm100_bsa_backward_blk128": Run(
        BLOCK_SPARSE | {"seqlen_kv": 384}, launch=launch_block_sparse
    ),
    "cudnn_sm100_bsa_backward_blk64": Run(
        BLOCK_SPARSE | {"seqlen_kv": 192}, launch=launch_block_sparse
    ),
    # One chunk, because with more the kernel has a race that changes the gate's gradient: a warp
    # stages the state for the next chunk over partial sums that another has yet to read.
    "cudnn_sm100_gdn_bprop_f16": Run(
        {"seq_lens": (64,), "num_sms": 4, "use_initial_state": True, "use_dstate_in": True},
        "basic_bf16_full",
        launch_delta_rule,
    ),
}
