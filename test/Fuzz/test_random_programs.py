import numpy as np
import pytest
import tirx_mlir
import tvm
from programs import TYPES, Program

ARCHES = ["sm_80", "sm_90a", "sm_100a"]
QUICK = 60


def comparable(array):
    """Both zeros stay apart, and all NaNs become one."""
    return [repr(value) for value in array.ravel().tolist()]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "seed", [*range(QUICK), *(pytest.param(n, marks=pytest.mark.sweep) for n in range(QUICK, 3000))]
)
@pytest.mark.parametrize("route", ["direct", "through a script"])
def test_program(seed, route):
    program = Program(seed)
    expected = program.draw_arguments()
    actual = [array.copy() for array in expected]
    program.evaluate(expected)
    options = {"arch": ARCHES[seed % len(ARCHES)], "fast_math": False, "ftz": False}
    function = program.function
    if route != "direct":
        function = tvm.script.from_source(tirx_mlir.from_tvm(function).script())
    tirx_mlir.compile(function, cache=False, **options).simulate(*actual, seed=seed)
    for dtype, ours, right in zip(TYPES, actual, expected, strict=True):
        np.testing.assert_array_equal(comparable(ours), comparable(right), err_msg=dtype)
