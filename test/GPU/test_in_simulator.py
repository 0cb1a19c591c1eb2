"""What a GPU is asked to do holds in the simulator, so that the bundle cannot rot unseen."""

import checks
import pack
import peer
import pytest
import torch
import tvm_ffi
from cases import CASES
from recorded import Recorded


@pytest.mark.parametrize("check", checks.ALL)
def test_against_pytorch(check):
    check(pack.compile_own()[check.__name__].simulate, "cpu")


@pytest.mark.parametrize("name", ["act_and_mul", "radix_topk_single_cta"])
def test_a_recorded_run_can_be_repeated(name, tmp_path):
    pack.pack_case(tmp_path, CASES[name])
    run = Recorded(tmp_path / f"{name}.pt", "cpu")
    assert tvm_ffi.load_module(tmp_path / f"{name}.so").implements_function(run.name)
    with pytest.raises(AssertionError):
        run.check()
    peer.compile_ours(CASES[name].function(), pack.ARCH).simulate(*run.arguments, seed=5)
    run.check()


def test_a_random_program_is_recorded(tmp_path):
    pack.pack_program(tmp_path, 0)
    run = Recorded(tmp_path / "random0.pt", "cpu")
    assert torch.float8_e5m2 in [value.dtype for value in run.notes["results"].values()]
    run.arguments = list(run.notes["results"].values())
    run.check()
