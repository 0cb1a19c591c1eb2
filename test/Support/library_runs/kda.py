"""The backward kernel of KDA, whose builder runs the forward pass of Flash Linear Attention."""

from itertools import pairwise

import torch

from library_runs import foreign
from library_runs.run import Run


def list_chunks(cu_seqlens, chunk_size):
    return [
        slice(first, min(first + chunk_size, end))
        for start, end in pairwise(cu_seqlens.tolist())
        for first in range(start, end, chunk_size)
    ]


def chunk_local_cumsum(increments, chunk_size, cu_seqlens):
    chunks = list_chunks(cu_seqlens, chunk_size)
    return torch.cat([increments[:, chunk].float().cumsum(1) for chunk in chunks], 1)


def spread_heads(tensor, like):
    return tensor.float().repeat_interleave(like.shape[-2] // tensor.shape[-2], -2)


def chunk_kda_fwd_intra(q, k, v, gk, beta, scale, cu_seqlens, chunk_size):
    """How much each token of a chunk reads of those before it, by its query and by its key."""
    by_query, by_key = v.new_zeros(2, *v.shape[:3], chunk_size).unbind()
    for chunk in list_chunks(cu_seqlens, chunk_size):
        queries, keys, gates = (spread_heads(x[0, chunk], v).transpose(0, 1) for x in (q, k, gk))
        decayed = (gates[:, :, None] - gates[:, None]).clamp(max=0).exp2() * keys[:, None]
        count = keys.shape[1]
        reads = (queries[:, :, None] * decayed).sum(-1).tril() * scale
        overlaps = (keys[:, :, None] * decayed).sum(-1).tril(-1) * beta[0, chunk].T[..., None]
        inverse = (torch.eye(count, device=v.device) + overlaps).inverse()
        by_query[0, chunk, :, :count] = reads.transpose(0, 1)
        by_key[0, chunk, :, :count] = inverse.transpose(0, 1)
    return None, None, None, None, by_query.clone(), by_key.clone()


def compute_loss(case, q, k, v, beta, first_states):
    """Token by token, for a single sequence."""
    chunks = list_chunks(case["cu_seqlens"], case["chunk_size"])
    steps = [case["g"][0, chunk].diff(dim=0, prepend=0 * case["g"][0, :1]) for chunk in chunks]
    queries, keys = (spread_heads(each[0], v) for each in (q, k))
    state, loss = first_states[0], 0
    for token, step in enumerate(torch.cat(steps)):
        state = state * step.exp2()[..., None]
        error = v[0, token, :, None] - keys[token, :, None] @ state
        state = state + beta[0, token, :, None, None] * keys[token, ..., None] * error
        out = (queries[token, :, None] @ state).squeeze(1) * case["scale"]
        loss = loss + (out * case["do"][0, token]).sum()
    return loss + (state * case["dht"][0]).sum()


def launch(module, config):
    foreign.provide("fla.ops.utils", chunk_local_cumsum)
    foreign.provide("fla.ops.kda.chunk_intra", chunk_kda_fwd_intra)
    case = module.prepare_data(**config)
    module._launcher(case)()
    gradients = {"q": "dq", "k": "dk", "v": "dv", "beta": "db", "initial_state": "dh0"}
    inputs = [case[name].detach().float().requires_grad_() for name in gradients]
    expected = torch.autograd.grad(compute_loss(case, *inputs), inputs)
    for name, gradient in zip(gradients.values(), expected, strict=True):
        foreign.assert_near(case[name], gradient, 2**-5)


RUNS = {
    "kda_backward_packed": Run(
        {"num_qk_heads": 2, "num_v_heads": 4, "seq_lens": (79,), "gate_profile": "init"},
        launch=launch,
    )
}
