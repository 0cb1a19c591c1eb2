import numpy as np
import pytest
import tirx_mlir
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
def test_program(seed):
    program = Program(seed)
    expected = program.draw_arguments()
    actual = [array.copy() for array in expected]
    program.evaluate(expected)
    options = {"arch": ARCHES[seed % len(ARCHES)], "fast_math": False, "ftz": False}
    tirx_mlir.compile(program.function, cache=False, **options).simulate(*actual, seed=seed)
    for dtype, ours, right in zip(TYPES, actual, expected, strict=True):
        np.testing.assert_array_equal(comparable(ours), comparable(right), err_msg=dtype)
