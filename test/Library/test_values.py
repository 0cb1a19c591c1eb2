"""In the simulator, library kernels compute what NumPy does, from our PTX and from NVRTC's."""

import ml_dtypes
import numpy as np
import peer
import pytest
from cases import CASES
from cases.case import Data

ARCH = "sm_100a"
pytestmark = pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")


def agree(actual, expected, steps):
    """Floats may be that many steps of their type apart, and so may sums that cancel."""
    if actual.dtype.kind in "iu":
        return np.array_equal(actual, expected)
    # Approximate instructions and the order of sums leave f32 about 20 good bits.
    step = max(float(ml_dtypes.finfo(actual.dtype).eps), 2**-20)
    steps = 0 if actual.itemsize == 1 else steps
    ours, theirs = actual.astype(np.float64), np.asarray(expected).astype(np.float64)
    bound = steps * step * (np.abs(theirs) + np.abs(theirs).mean())
    return bool((np.abs(ours - theirs) <= bound).all())


def outcome(case, launch):
    data = Data()
    launch(case.make_arguments(data))
    return data, data.canonical(*data.outputs) if data.unordered else data.outputs


def has_reference(case):
    case.make_arguments(data := Data())
    return data.reference is not None


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if has_reference(case)])
def test_values(name):
    case = CASES[name]
    function = case.function()
    kernel = peer.compile_ours(function, ARCH)
    for launch in (
        lambda arguments: kernel.simulate(*arguments, seed=1, check=False),
        lambda arguments: peer.simulate_nvrtc(function, ARCH, arguments),
    ):
        data, outputs = outcome(case, launch)
        for actual, expected in zip(outputs, data.reference(), strict=False):
            assert agree(actual, expected, steps=3)


@pytest.mark.sweep
@pytest.mark.parametrize("name", CASES)
def test_an_alternative_build_gives_the_same_bits(name):
    case = CASES[name]
    function = case.function()
    kernel = peer.compile_ours(function, ARCH)
    _, first = outcome(case, lambda arguments: kernel.simulate(*arguments, seed=1, check=False))
    _, other = outcome(
        case, lambda arguments: peer.simulate_rematerialized(kernel, function, arguments, seed=1)
    )
    assert [array.tobytes() for array in other] == [array.tobytes() for array in first]
