"""Attention in PyTorch, for the builders that need a forward pass. Heads come before tokens."""

import torch


def attend(q, k, v, scale, visible):
    """Gives the result in f32, and the logarithm of each row's denominator."""
    scores = (q.float() @ k.float().mT * scale).masked_fill(~visible, -torch.inf)
    return scores.softmax(-1) @ v.float(), scores.logsumexp(-1)


def attend_by_token(q, k, v, scale, visible):
    """For tensors in which tokens come before heads. The result has their type."""
    out, lse = attend(*(each.transpose(1, 2) for each in (q, k, v)), scale, visible)
    return out.transpose(1, 2).to(q.dtype).contiguous(), lse
