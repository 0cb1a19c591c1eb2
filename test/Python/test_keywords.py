"""A kernel's arguments by name, and their defaults."""

import pickle

import numpy as np
import pytest
import tirx_mlir
import torch
from tirx_mlir import builder as T


@T.function
def affine(y: T.tensor(1, "float64"), x: T.int64, scale: T.float64 = 0.1, negates: T.bool_ = False):
    with T.kernel():
        T.thread_id(1)
        y[0] = T.select(negates, -x, x) * scale


@T.function
def store(y: T.tensor(1, "float64"), x: T.int64):
    with T.kernel():
        T.thread_id(1)
        y[0] = x


CALLS = [
    ((3,), {}, 3 * 0.1),
    ((3, 2.0), {}, 6),
    ((), {"negates": True, "x": 3}, -3 * 0.1),
    ((3,), {"scale": 4}, 12),
]


@pytest.mark.parametrize(("arguments", "keywords", "expected"), CALLS)
@pytest.mark.parametrize("way", ["compiled", "pickled", "stored"])
def test_simulating(way, arguments, keywords, expected):
    program = tirx_mlir.parse(T.module(affine).bytecode()) if way == "stored" else affine
    kernel, y = tirx_mlir.compile(program, arch="sm_90a"), np.zeros(1)
    if way == "pickled":
        kernel = pickle.loads(pickle.dumps(kernel))
    kernel.simulate(y, *arguments, **keywords)
    assert y[0] == expected


@pytest.mark.parametrize("defer_ptxas", [False, True])
def test_launching(defer_ptxas):
    with tirx_mlir.simulated_gpu("sm_90a"):
        y = torch.zeros(1, dtype=torch.float64, device="cuda")
        kernel = tirx_mlir.compile(affine, defer_ptxas=defer_ptxas)
        for arguments, keywords, expected in CALLS:
            kernel(y, *arguments, **keywords)
            assert y.item() == expected
        tirx_mlir.compile(store, defer_ptxas=defer_ptxas)(x=7, y=y)
        assert y.item() == 7


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((), {}, "no argument is given for 'x'"),
        ((1,), {"x": 1}, "the argument 'x' is given twice"),
        ((1,), {"sclae": 1}, "there is no parameter 'sclae', only y, x, scale, negates"),
    ],
)
def test_mistakes(arguments, keywords, message):
    with pytest.raises(TypeError, match=message):
        tirx_mlir.compile(affine, arch="sm_90a").simulate(np.zeros(1), *arguments, **keywords)


def test_an_operator_has_the_same_defaults():
    operator = tirx_mlir.torch_op(
        "keywords::affine", tirx_mlir.compile(affine, arch="sm_90a"), simulate=True
    )
    y = torch.zeros(1, dtype=torch.float64)

    @torch.compile(backend="aot_eager", fullgraph=True)
    def call(y, arguments, keywords):
        operator(y, *arguments, **keywords)

    for arguments, keywords, expected in CALLS:
        call(y, arguments, keywords)
        assert y.item() == expected


def test_defaults_keep_all_their_bits():
    @T.function
    def extremes(y: T.tensor(2, "uint64"), most: T.uint64 = 2**64 - 1, low: T.float32 = -np.inf):
        with T.kernel():
            T.thread_id(1)
            y[0], y[1] = most, low < -3e38

    y = np.zeros(2, "uint64")
    tirx_mlir.compile(extremes, arch="sm_90a").simulate(y)
    assert y.tolist() == [2**64 - 1, 1]


def test_keywords_reach_the_launcher_itself():
    """The simulated GPU replaces this call. Here the launcher refuses a tensor on the host."""
    y = torch.zeros(1, dtype=torch.float64)
    for function in store, affine:
        with pytest.raises(tirx_mlir.Error, match=r"argument 1 \('y'\) must be on a CUDA device"):
            tirx_mlir.compile(function, arch="sm_90a")(x=7, y=y)
