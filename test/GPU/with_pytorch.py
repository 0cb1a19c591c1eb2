"""Kernels for `torch_op` and `autotune`, and checks that hold on any device."""

import tirx_mlir
import torch
from tirx_mlir import builder as T

ROW = T.tensor("n", "float32")


def make_axpy(threads, *, sign=1, skipped=0, shared=0):
    """`out = a * x + y`, and `y += 1`. The keywords spoil it in one way each."""
    assert threads % 32 == 0, "whole warps only"

    @T.function
    def axpy(a: T.float32, x: ROW, y: ROW, out: ROW):
        (n,) = x.shape
        with T.kernel():
            i = T.cta_id((n + threads - 1) // threads) * threads + T.thread_id(threads)
            with T.if_(i < n - skipped):
                value = a * x[i] + y[i] * sign
                if shared:
                    staged = T.alloc(shared // 4, "float32", "shared.dyn")
                    staged[i % threads] = value
                    value = staged[i % threads]
                out[i] = value
                y[i] += 1.0

    return axpy


def allocate_like_x(x):
    return torch.empty_like(x)


def axpy_in_pytorch(a, x, y, out):
    out.copy_(a * x + y)
    y += 1


def draw_arguments(n, device):
    x, y = torch.randn(n, device=device), torch.randn(n, device=device)
    return 2.0, x, y, torch.zeros(n, device=device)


def check_compiled(operator, device, **options):
    """`operator` allocates `out`. All sizes must go through one graph."""

    def model(axpy, x, y):
        return axpy(0.5, x.sin(), y).relu() + y

    compiled = torch.compile(model, fullgraph=True, dynamic=True, **options)
    for n, stance in (100, "default"), (333, "fail_on_recompile"):
        _, x, y, _ = draw_arguments(n, device)
        expected = (0.5 * x.sin() + y).relu() + (y + 1), y + 1
        with torch.compiler.set_stance(stance):
            torch.testing.assert_close((compiled(operator, x, y), y), expected)


def check_tuning(**options):
    """Gives the result, whose first and last configs are the only sound ones."""
    configs = [
        {"threads": 32},
        {"threads": 48},
        {"threads": 2048},
        {"threads": 64, "shared": 300_000},
        {"threads": 64, "sign": -1},
        {"threads": 256},
    ]
    arguments = draw_arguments(options.pop("n"), "cuda")
    before = [tensor.clone() for tensor in arguments[1:]]
    tuning = tirx_mlir.autotune(make_axpy, configs, arguments, **options)
    assert all(map(torch.equal, arguments[1:], before))
    assert [trial.config for trial in tuning.trials if not trial.dropped] == [
        configs[0],
        configs[-1],
    ]
    tuning.kernel(*arguments)
    torch.testing.assert_close(arguments[3], 2 * before[0] + before[1])
    return tuning
