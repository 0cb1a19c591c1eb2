"""Library kernels are clean, but for what `docs/checker.md` lists."""

import peer
import pytest
import tirx_mlir
from cases import CASES
from cases.case import Data

import tools

pytestmark = pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")

#: Each is reduced in `test/Check/test_library_mistakes.py`.
KNOWN = {
    "deepgemm_sm100_fp8_gemm_1d1d": {"race", "lifetime"},
    "msa_prefill_multishape": {"barrier"},
    "sparse_flashmla_prefill_head64_phase1": {"lifetime"},
}


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.sweep) for n in (1, 2, 3))]
)
@pytest.mark.parametrize("name", CASES)
def test_findings(name, seed):
    case, findings = CASES[name], []
    kernel = peer.compile_ours(case.function(), "sm_100a")
    try:
        kernel.simulate(*case.make_arguments(Data()), seed=seed, check=True)
    except tirx_mlir.CheckError as error:
        findings = error.findings
    assert {each.kind for each in findings} == KNOWN.get(name, set()), "\n".join(map(str, findings))


def test_the_docs_list_them():
    page = (tools.ROOT / "docs/checker.md").read_text()
    assert {name for name in CASES if f"| `{name}` |" in page} == KNOWN.keys()
