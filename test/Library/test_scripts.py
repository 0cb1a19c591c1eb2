"""TVM reads what we print of its library, and its compiler makes the same of it."""

import library
import pytest
import tirx_mlir
from library_runs import RUNS, trial

import scripts

pytestmark = pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")

QUICK = {"flashinfer_rmsnorm_fp4quant", "fp16_bf16_gemm", "stable_sort_topk_by_value"}


@pytest.mark.parametrize("name", library.names())
def test_a_second_round_trip_changes_nothing(name):
    for function in library.build(name):
        scripts.round_trip(tirx_mlir.parse(function.json))


def print_and_parse(json):
    return scripts.to_json(tirx_mlir.parse(json).script())


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.sweep] * (name not in QUICK)) for name in RUNS]
)
def test_tvm_compiles_the_script_to_the_same_values(name):
    trial.try_kernel(name, RUNS[name], edit_for_tvm=print_and_parse, check=False).assert_agreement()
