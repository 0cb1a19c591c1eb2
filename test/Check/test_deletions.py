"""Deletes each barrier, wait and fence in turn from real kernels, and counts what is reported."""

import collections

import ml_dtypes
import numpy as np
import peer
import pytest
import tirx_mlir
from cases import CASES
from cases.case import Data
from deletions import MISSED, REPORTED, Subject
from tiles.gemm_mma import gemm_mma
from tiles.gemm_tcgen05 import gemm_tcgen05
from tiles.gemm_wgmma import gemm_wgmma

import tools

pytestmark = [pytest.mark.sweep, pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")]

#: With sizes at which the stages of a pipeline are used again, where the case has sizes.
WARP_SPECIALISED = {
    "alphamoe_fp8_blockscale_qwen3next": {},
    "cudnn_sm100_dense_blockscaled_gemm_persistent_amax": {"K": 1024},
    "cudnn_sm100_dense_gemm_persistent_swiglu": {"K": 512},
    "deepgemm_sm100_fp8_gemm_1d1d": {"N": 2048},
    "deepgemm_sm100_fp8_mqa_logits": {},
    "flash_attention4": {"seq_len": 768},
    "fp16_bf16_gemm": {"M": 1024, "N": 512, "K": 512},
    "msa_prefill_multishape": {},
    "nvfp4_gemm": {},
    "sparse_flashmla_prefill_head64_phase1": {},
}


def subjects():
    for name, sizes in WARP_SPECIALISED.items():
        case = CASES[name].resized(**sizes)
        kernel = peer.compile_ours(case.function(), "sm_100a")
        yield name, Subject(kernel, lambda case=case: case.make_arguments(Data()))
    bf16 = ml_dtypes.bfloat16
    for gemm, arch, inputs, output in [
        (gemm_mma, "sm_80", np.float16, np.float32),
        (gemm_wgmma, "sm_90a", bf16, bf16),
        (gemm_tcgen05, "sm_100a", bf16, bf16),
    ]:
        a, b = (np.random.default_rng(n).normal(size=(n, 384)).astype(inputs) for n in (128, 256))
        arrays = [a, b, np.zeros((128, 256), output)]
        kernel = tirx_mlir.compile(gemm(128, 256, 384), arch=arch)
        yield gemm.__name__, Subject(kernel, arrays.copy)
    for name, dtype in ("bulk_copy", np.float32), ("tensor_memory", np.int32):
        module = tirx_mlir.load(tools.ROOT / "examples" / f"{name}.mlir")
        arrays = [np.arange(32, dtype=dtype), np.zeros(32, dtype)]
        yield name, Subject(tirx_mlir.compile(module, arch="sm_100a"), arrays.copy)


def test_nine_in_ten_are_reported(record_property):
    outcomes, missed = collections.Counter(), collections.Counter()
    for _, subject in subjects():
        for number, site in enumerate(subject.sites):
            outcomes[outcome := subject.judge(number)] += 1
            missed[site[0].split()[0].rstrip(";")] += outcome == MISSED
    for outcome, count in outcomes.items():
        record_property("deletions", f"{outcome}: {count}")
    for instruction, count in (+missed).items():
        record_property("deletions that are not reported", f"{instruction}: {count}")
    assert outcomes[REPORTED] >= 0.9 * (outcomes[REPORTED] + outcomes[MISSED]) > 200
