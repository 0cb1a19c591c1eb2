"""`apache-tvm-tirx`, which runs in an environment of its own."""

import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
import twins

import tools

PYTHON = str(tools.ROOT / ".venv-standalone" / "bin" / "python")
PRELUDE = """\
import numpy as np, tirx_mlir, tvm_tirx
from tvm_tirx.backend.cuda.launch import KernelAttributes, LaunchConfig
from tvm_tirx.script import tirx as T
"""


def run(tmp_path, code, **options):
    script = tmp_path / "author.py"
    script.write_text(PRELUDE + textwrap.dedent(code))
    return tools.run(PYTHON, script, cwd=tmp_path, **options)


def test_the_same_kernels_give_the_same_values(tmp_path):
    results = []
    for python in sys.executable, PYTHON:
        tools.run(python, Path(twins.__file__), tmp_path / "values.npz")
        results.append(list(np.load(tmp_path / "values.npz").values()))
    for first, second in zip(*results, strict=True):
        np.testing.assert_array_equal(first, second)
    given = [array for arrays in twins.make_arguments() for array in arrays]
    changed = [not np.array_equal(*pair) for pair in zip(given, results[1], strict=True)]
    assert changed == [False, True, True, False, True, True]
    np.testing.assert_array_equal(results[1][4], given[3][5] + given[3][2, 3])


def test_its_min_and_max_keep_a_nan(tmp_path):
    code = """
        @T.function
        def extremes(A: T.Tensor((3, 3), "float32")):
            T.device_entry(launch=LaunchConfig(grid=1, block=3))
            t = T.cuda.thread_idx("x")
            A[t, 2] = T.max(A[t, 0], A[t, 1]) * 10.0 + T.min(A[t, 0], A[t, 1])

        a = np.array([[1, 2, 0], [np.nan, 2, 0], [1, np.nan, 0]], "f")
        tirx_mlir.compile(extremes, arch="sm_80").simulate(a)
        print(a[:, 2].tolist())
    """
    assert run(tmp_path, code).stdout == "[21.0, nan, nan]\n"


def test_its_compile_can_be_switched_over(tmp_path):
    code = """
        @T.function
        def halve(A: T.Tensor((32,), "float32")):
            T.device_entry(
                launch=LaunchConfig(grid=1, block=32),
                kernel_attrs=KernelAttributes(max_registers_per_thread=40),
            )
            A[T.cuda.lane_id()] = A[T.cuda.lane_id()] / A[0]

        target = {"kind": "cuda", "arch": "sm_90a"}
        with tirx_mlir.tvm_compat.install():
            fast = tvm_tirx.tirx.compile(halve, target).mod.kernel
            no_flags = {"backend_config": {"cuda": {"nvrtc": []}}}
            exact = tvm_tirx.tirx.compile(halve, target | no_flags)
        assert isinstance(tvm_tirx.tirx.compile(halve, target), tvm_tirx.codegen.Executable)
        assert fast.arch == "sm_90a" and ".maxnreg 40" in fast.ptx and "div.approx" in fast.ptx
        assert "div.rn.f32" in exact["halve"].ptx
        open("halve.json", "w").write(tvm_tirx.ir.save_json(halve))
    """
    run(tmp_path, code)
    imported = tools.run("tirx-compile", tmp_path / "halve.json", "--emit=mlir").stdout
    assert 'author.py":11:' in imported


@pytest.mark.parametrize(
    ("launch", "statement", "message"),
    [
        ("priority=1", "A[0] = 1.0", "the launch option 'priority' is not supported"),
        ("", "T.prefetch(A.data, 0, 3, 1)", "unknown intrinsic 'tirx.prefetch'"),
        (
            "",
            'T.evaluate(T.Call("tirx.cuda.tile.apply", [], ty="void"))',
            "tile calls are not supported",
        ),
    ],
)
def test_what_we_lack_is_named(tmp_path, launch, statement, message):
    code = f"""
        @T.function
        def kernel(A: T.Tensor((32,), "float32")):
            T.device_entry(launch=LaunchConfig(grid=1, block=32, {launch}))
            {statement}
        tirx_mlir.from_tvm(kernel)
    """
    errors = run(tmp_path, code, check=False).stderr
    assert f"author.py:{7 if launch else 8}:" in errors
    assert message in errors
