"""The examples are clean even by the letter, and each mistake of one line in them is reported."""

import importlib.util
import re
import sys

import ml_dtypes
import numpy as np
import pytest
import tirx_mlir

import tools

HOPPER, BLACKWELL, AMPERE = "gemm_wgmma", "gemm_tcgen05", "gemm_mma"
BUILDS = {
    AMPERE: ("sm_80", np.float16, np.float32),
    HOPPER: ("sm_90a", ml_dtypes.bfloat16, ml_dtypes.bfloat16),
    BLACKWELL: ("sm_100a", ml_dtypes.bfloat16, ml_dtypes.bfloat16),
}
PLAIN_ARRIVAL = "T.ptx.mbarrier.arrive.shared.b64(empty.ptr_to([s]), T.uint32(1))"

# The example, an edit, how it is checked, and what is said.
MISTAKES = {
    "a tile is refilled too early": (
        *(AMPERE, "1.0)\n                T.cuda.cta_sync()", "1.0)", True),
        r"the `cp.async` of warp \d writes (it|`[AB]s)",
    ),
    "no fence after the wait": (
        *(BLACKWELL, "T.ptx.tcgen05.fence__after_thread_sync()", "T.evaluate(0)", "strict"),
        r"`tcgen05.fence::after_thread_sync` after \[tcgen05\]",
    ),
    "tensor memory is freed too early": (
        *(BLACKWELL, "out)\n        T.cuda.cta_sync()", "out)", True),
        r"of tensor memory and warp 0 frees it|of tensor memory are not allocated",
    ),
    "a stage is released by its thread": (
        *(BLACKWELL, "T.ptx[COMMIT](empty.ptr_to([s]))", PLAIN_ARRIVAL, True),
        r"warp 1 released `empty\[0\]` before its `tcgen05.mma` had finished",
    ),
    "no barrier after init": (
        *(BLACKWELL, "shared__cta()\n        T.cuda.cta_sync()", "shared__cta()", True),
        r"no mbarrier has been initialised at `\w+\[0\]`|before warp 1 has initialised it",
    ),
    "the stage that is being read is released": (
        *(HOPPER, "wait_group.sync.aligned(1)", "wait_group.sync.aligned(2)", True),
        r"warp \d released `empty\[0\]` before its `wgmma.mma_async` had finished",
    ),
    "two consumers, and a count of one": (
        *(HOPPER, "T.uint32(2))", "T.uint32(1))", True),
        r"may arrive at `empty\[0\]` a phase early",
    ),
    "no last wait": (
        *(HOPPER, "T.ptx.wgmma.wait_group.sync.aligned(0)", "T.evaluate(0)", True),
        "reads an accumulator of a `wgmma` that may not have finished",
    ),
    "too many bytes are expected": (
        *(HOPPER, "(M + N) * K * 2", "(M + N) * K * 4", False),
        r"`full\[0\]` is in phase 0, with 1 of 1 arrivals and 49152 of 98304 bytes",
    ),
    "more registers than the pool has": (
        *(HOPPER, "u32(232)", "u32(240)", False),
        "registers beyond the CTA's pool: it has 168 and asks for 240",
    ),
    "registers are decreased to more": (
        *(HOPPER, "u32(40)", "u32(176)", False),
        "cannot decrease to 176 registers, as this warp has 168",
    ),
}


def simulate(name, path, **options):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    arch, inputs, output = BUILDS[name]
    kernel = tirx_mlir.compile(getattr(module, name)(128, 256, 384), arch=arch)
    a, b = (np.random.default_rng(n).normal(size=(n, 384)).astype(inputs) for n in (128, 256))
    kernel.simulate(a, b, np.zeros((128, 256), output), **options)


@pytest.mark.parametrize("name", BUILDS)
def test_clean_by_the_letter(name):
    for seed in range(4):
        simulate(name, tools.ROOT / f"examples/tiles/{name}.py", check="strict", seed=seed)


@pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_reported(mistake, tmp_path):
    name, old, new, check, report = MISTAKES[mistake]
    text = (tools.ROOT / f"examples/tiles/{name}.py").read_text()
    assert old in text
    path = tmp_path / "edited.py"
    path.write_text(text.replace(old, new))
    with pytest.raises(tirx_mlir.Error, match=report) as caught:
        simulate(name, path, check=check)
    assert re.search(r"edited.py:\d+: error: ", str(caught.value))
    if check == "strict":
        simulate(name, path, check=True)
