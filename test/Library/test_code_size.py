"""The machine code of a few kernels does not slip against NVRTC's."""

import cubins
import library
import pytest

import tools

# The most SASS instructions and registers, as ratios to NVRTC's with the same ptxas.
LIMITS = {
    "rmsnorm": (0.97, 1.0),
    "fp16_bf16_gemm": (0.98, 1.0),
    "flash_attention4": (0.99, 1.0),
    "flashinfer_rmsnorm": (1.06, 1.1),
    "cudnn_sm100_gemm_proj_rope_mxfp8_bf16in": (0.98, 1.0),
    "cudnn_sm100_kda_bprop_f16": (0.97, 1.0),
}


@pytest.mark.parametrize("name", LIMITS)
def test_counts(name):
    function = library.build(name)[0]
    ours = cubins.measure(tools.assemble(function.json, *function.flags()).cubin)
    theirs = cubins.measure(library.peer_cubin(function, "sm_100a"))
    instructions, registers = LIMITS[name]
    assert ours.instructions <= instructions * theirs.instructions
    assert ours.registers <= registers * theirs.registers
    assert ours.in_loops <= 1.03 * theirs.in_loops
    assert ours.stack <= theirs.stack
    assert ours.spills <= theirs.spills
    # No loop is left rolled, and no access is narrowed.
    assert (ours.accesses, ours.accessed_bytes) == (theirs.accesses, theirs.accessed_bytes)


@pytest.mark.parametrize(
    ("name", "number", "resource"),
    [
        ("flash_attention_backward_sm100", 0, "stack"),
        ("cudnn_sm100_gdn2_bprop_f16", 1, "stack"),
        ("cudnn_sm100_dsa_sparse_attention_backward", 0, "registers"),
    ],
)
def test_an_alternative_makes_up_for_the_first_build(name, number, resource):
    function = library.build(name)[number]
    first, kept = (
        cubins.measure(tools.assemble(function.json, *flags).cubin)
        for flags in (["--skip-pass=tirx-alternatives"], [])
    )
    theirs = cubins.measure(library.peer_cubin(function, "sm_100a"))
    assert getattr(kept, resource) <= getattr(theirs, resource) < getattr(first, resource)
    assert kept.in_loops <= first.in_loops
