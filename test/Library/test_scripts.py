"""TVM reads what we print of its library, and its compiler makes the same of it."""

import re

import library
import pytest
import tirx_mlir
from library_runs import RUNS, trial

import scripts

pytestmark = pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")

QUICK = {"flashinfer_rmsnorm_fp4quant", "fp16_bf16_gemm", "stable_sort_topk_by_value"}
#: TVM parses these scripts, but stops with an error while it compiles them.
REFUSED = {
    "cudnn_sm100_bsa_forward_blk128",
    "cudnn_sm100_bsa_forward_blk64",
    "cudnn_sm100_moe_blockscaled_grouped_gemm_dglu_dbias",
    "cudnn_sm103_flex_attention_forward",
    "kda_backward_packed",
    "msa_sparse_atten_fwd_nvfp4_kv_sm100",
    "sparse_flashmla_decode_head64",
}
COMPILED = [name for name in RUNS if name not in REFUSED]


@pytest.mark.parametrize("name", library.names())
def test_a_second_round_trip_changes_nothing(name):
    for function in library.build(name):
        scripts.round_trip(tirx_mlir.parse(function.json))


def print_and_parse(json):
    return scripts.to_json(tirx_mlir.parse(json).script())


@pytest.mark.sweep
@pytest.mark.parametrize("name", sorted(REFUSED))
def test_tvm_refuses_the_script(name):
    outcome = trial.try_kernel(name, RUNS[name], edit_for_tvm=print_and_parse, check=False)
    assert re.search("exceeds range of int32|reinterpret expects source", outcome.failure)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.sweep] * (n not in QUICK)) for n in COMPILED]
)
def test_tvm_compiles_the_script_to_the_same_values(name):
    trial.try_kernel(name, RUNS[name], edit_for_tvm=print_and_parse, check=False).assert_agreement()
