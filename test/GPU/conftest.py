"""These tests also run as the bundle, where there is no TVM and nothing of the checkout."""

from pathlib import Path

import pytest
import torch
import tvm_ffi

PACKED = Path(__file__).with_name("packed")


@pytest.fixture(scope="session")
def packed(tmp_path_factory):
    """The folder of exported kernels and their data."""
    if not torch.cuda.is_available():
        pytest.skip("PyTorch finds no GPU")
    if torch.cuda.get_device_capability() != (9, 0):
        pytest.skip("the kernels are for sm_90a, and there is no such GPU")
    if PACKED.exists():
        return PACKED
    import pack

    return pack.pack_kernels(tmp_path_factory.mktemp("packed"))


@pytest.fixture
def exported(packed):
    return tvm_ffi.load_module(packed / "own.so")
