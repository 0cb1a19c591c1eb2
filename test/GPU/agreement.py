"""When two runs of a kernel count as having given the same results."""

import torch

#: Elements that are widened at a time, since a result can take gigabytes.
CHUNK = 1 << 24


def assert_agree(actual, expected, *, exact=False):
    """Approximate instructions may differ in their last bits, unless the run was exact."""
    assert actual.shape == expected.shape, f"{actual.shape} is not {expected.shape}"
    is_float = actual.is_floating_point()
    bound = 4 * max(torch.finfo(actual.dtype).eps, 2**-20) if is_float and not exact else 0.0
    for found, wanted in zip(*(x.flatten().split(CHUNK) for x in (actual, expected)), strict=True):
        if is_float:
            found, wanted = found.double(), wanted.double()
        floor = bound and bound * wanted.abs().mean().item()
        torch.testing.assert_close(found, wanted, rtol=bound, atol=floor, equal_nan=True)
