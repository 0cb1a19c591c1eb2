"""The builder's examples beside what PyTorch has for the same jobs."""

import statistics

import torch
from run_time import timing
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

BACK_ENDS = [SDPBackend.CUDNN_ATTENTION, SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION]


def draw(*shape, device, scale=1.0):
    return (scale * torch.randn(*shape)).to(device, torch.bfloat16)


def draw_rows(rows, columns, device, scale=1.0):
    """Each row starts at a multiple of 16 bytes, and is followed by NaNs up to the next."""
    padded = torch.full((rows, -(-columns // 8) * 8), torch.nan, dtype=torch.bfloat16)
    padded[:, :columns] = scale * torch.randn(rows, columns)
    return padded.to(device)[:, :columns]


def attend(q, k, v):
    """The fused back ends need a batch."""
    return functional.scaled_dot_product_attention(q[None], k[None], v[None], is_causal=True)[0]


def check_attention(launch, heads, n, device):
    """Returns the arguments. The queries are large, so that the running maximum matters."""
    q, k, v = (draw(heads, n, 128, device=device, scale=scale) for scale in (3, 1, 1))
    o = torch.full_like(q, torch.nan)
    launch(q, k, v, o)
    for head in {0, heads // 2, heads - 1}:
        expected = attend(*(each[head, None].float() for each in (q, k, v)))
        torch.testing.assert_close(o[head, None].float(), expected, rtol=2**-7, atol=0.01)
    return q, k, v, o


def check_gemm_gelu(launch, m, n, k, sms, device):
    """Returns the arguments."""
    a, b = draw_rows(m, k, device), draw_rows(n, k, device, scale=k**-0.5)
    bias, c = draw(n, device=device), draw_rows(m, n, device).fill_(torch.nan)
    launch(a, b, bias, c, sms)
    expected = functional.gelu(a.float() @ b.float().T + bias.float(), approximate="tanh")
    torch.testing.assert_close(c.float(), expected, rtol=2**-7, atol=0.005)
    assert c.as_strided((m, c.stride(0)), c.stride())[:, n:].isnan().all()
    return a, b, bias, c, sms


def list_attention_back_ends(q, k, v):
    """A launch for each of PyTorch's fused back ends that takes these tensors."""

    def make_launch(back_end):
        def launch():
            with sdpa_kernel(back_end):
                attend(q, k, v)

        return launch

    launches = {}
    for back_end in BACK_ENDS:
        try:
            make_launch(back_end)()
        except RuntimeError as error:
            print(f"{back_end.name} is left out: {error}")
        else:
            launches[back_end.name] = make_launch(back_end)
    return launches


def compare(title, operations, ours, rivals):
    """One line, with our rate and our speed as a multiple of each rival's."""
    times = timing.take_turns([[each] * 10 for each in (ours, *rivals.values())], rounds=15)
    own, *others = map(statistics.median, times)
    ratios = [f"{time / own:.3f} times {name}" for name, time in zip(rivals, others, strict=True)]
    return f"{title}: {1e-6 * operations / own:.0f} TFLOP/s, {', '.join(ratios)}"
