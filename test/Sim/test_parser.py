"""PTX that is malformed gets a message, and soon."""

from ctypes import byref, c_void_p

import pytest
import replay
from tirx_mlir import _core


def load(ptx):
    driver = replay.simulator(_core.simulator_driver())
    replay.call(
        driver, "cuLibraryLoadData", byref(c_void_p()), ptx.encode(), None, None, 0, None, None, 0
    )


@pytest.mark.parametrize(
    ("ptx", "message"),
    [
        (".entry k(a_long_word) { ret; }", "expected a parameter at 'a_long_word'"),
        (".entry k(.parameter .u64 p", "expected a parameter at '.parameter'"),
        (".entry k() { shfl " + "a|" * 1_000_000, "expected ';'"),
    ],
    ids=["no state space", "misspelt state space", "endless pairs"],
)
def test_malformed(ptx, message):
    with pytest.raises(RuntimeError, match=message):
        load(ptx)
