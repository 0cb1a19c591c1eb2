"""These fail for wrong values. The times are only reported."""

import pytest
import rivals
import torch
import tvm_ffi

pytestmark = pytest.mark.gpu


@pytest.fixture
def attention(packed):
    return tvm_ffi.load_module(packed / "attention.so").attention


@pytest.fixture
def gemm_gelu(packed):
    return tvm_ffi.load_module(packed / "gemm_gelu.so").gemm_gelu


def count_sms():
    return torch.cuda.get_device_properties(0).multi_processor_count


@pytest.mark.parametrize("n", [1, 127, 129, 1000])
def test_ragged_attention(attention, n):
    rivals.check_attention(attention, 3, n, "cuda")


@pytest.mark.parametrize("sizes", [(1, 1, 1), (129, 257, 65), (3001, 2003, 517)])
def test_ragged_gemm_gelu(gemm_gelu, sizes):
    rivals.check_gemm_gelu(gemm_gelu, *sizes, count_sms(), "cuda")


@pytest.mark.parametrize(("heads", "n"), [(128, 2048), (32, 8192)])
def test_attention_beside_pytorch(attention, heads, n, capsys):
    q, k, v, o = rivals.check_attention(attention, heads, n, "cuda")
    with capsys.disabled():
        back_ends = rivals.list_attention_back_ends(q, k, v)
        assert back_ends
        title, operations = f"Attention, {heads} heads of {n}", 2 * heads * n * n * 128
        print("\n" + rivals.compare(title, operations, lambda: attention(q, k, v, o), back_ends))


@pytest.mark.parametrize("size", [4096, 8192])
def test_gemm_gelu_beside_cublas(gemm_gelu, size, capsys):
    a, b, bias, c, sms = rivals.check_gemm_gelu(gemm_gelu, size, size, size, count_sms(), "cuda")
    cublas = {
        "cuBLAS's product alone": lambda: torch.mm(a, b.T, out=c),
        "cuBLASLt with bias and GELU": lambda: torch._addmm_activation(bias, a, b.T, use_gelu=True),
    }
    for launch in cublas.values():
        launch()
    line = rivals.compare(
        f"GEMM of {size}", 2 * size**3, lambda: gemm_gelu(a, b, bias, c, sms), cublas
    )
    with capsys.disabled():
        print(f"\n{line}")
