"""Runs each kernel of kernels.mlir and the first example against PyTorch, on any device."""

import torch
from torch.testing import assert_close


def normal(*shape, device, dtype=torch.float16):
    generator = torch.Generator().manual_seed(sum(shape))
    return torch.randn(shape, generator=generator).to(device, dtype)


def leaky_relu(kernel, device):
    x = normal(3, 256, device=device, dtype=torch.float32)
    y = torch.zeros_like(x)
    kernel(x, y, 0.125)
    assert_close(y, torch.nn.functional.leaky_relu(x, 0.125).view(3, 16, 16).mT.reshape(3, 256))


def mma(kernel, device):
    a, b = normal(16, 16, device=device), normal(8, 16, device=device)
    d = torch.zeros(16, 8, device=device)
    kernel(a, b, d)
    assert_close(d, (a.double() @ b.double().T).float(), atol=1e-4, rtol=1e-4)


def wgmma(kernel, device):
    a, b = normal(50, 64, device=device), normal(8, 64, device=device)
    d = torch.ones(64, 8, device=device)
    kernel(a, b, d)
    assert_close(d[:50], (a.double() @ b.double().T).float(), atol=1e-4, rtol=1e-4)
    assert not d[50:].any()


def swap_in_cluster(kernel, device):
    x = torch.arange(6 * 64, dtype=torch.int32, device=device).view(6, 64)
    expected = x[[1, 0, 3, 2, 5, 4]]
    kernel(x)
    assert_close(x, expected)


def reverse_rows(kernel, device):
    x = torch.arange(6 * 64, dtype=torch.int32, device=device).view(6, 64)
    expected = x.flip(0)
    kernel(x)
    assert_close(x, expected)


ALL = [leaky_relu, mma, wgmma, swap_in_cluster, reverse_rows]
