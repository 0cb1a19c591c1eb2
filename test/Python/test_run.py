"""The tool tirx-run, and how arrays reach the simulator."""

import sys

import kernels
import ml_dtypes
import numpy as np
import pytest
import tirx_mlir

import tools

EXAMPLES = tools.ROOT / "examples"


def tirx_run(folder, source, *arguments, **arrays):
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    return tools.run("tirx-run", source, *arguments, check=False, cwd=folder)


def test_only_changed_arrays_are_saved(tmp_path):
    x, y = np.full((1, 256), -2, np.float32), np.zeros((1, 256), np.float32)
    arguments = [EXAMPLES / "leaky_relu.mlir", "--sim", "x.npy", "y.npy", "0.25"]
    assert tirx_run(tmp_path, *arguments, x=x, y=y).returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["x.npy", "y.npy", "y.out.npy"]
    assert (np.load(tmp_path / "y.out.npy") == -0.5).all()
    assert not np.load(tmp_path / "y.npy").any()


def test_in_place_through_a_link_with_a_negative_number(tmp_path):
    x = np.full((1, 256), -2, np.float32)
    (tmp_path / "link.npy").symlink_to("y.npy")
    arguments = ["--sim", "x.npy", "link.npy", "-5e-1", "--in-place"]
    assert tirx_run(tmp_path, EXAMPLES / "leaky_relu.mlir", *arguments, x=x, y=x).returncode == 0
    assert (np.load(tmp_path / "y.npy") == 1).all()


def test_a_float_of_one_byte(tmp_path):
    body = """%x = tirx.load %p[%t] : !tirx.tensor<1xf8E5M2>
        %y = tirx.narrow_cast %x : f8E5M2 to f32
        tirx.call intrinsic "cuda.printf" ["%g"](%y) : (f32) -> ()"""
    (tmp_path / "k.mlir").write_text(kernels.source("%p: !tirx.tensor<1xf8E5M2>", body, threads=1))
    p = np.array([2.5], ml_dtypes.float8_e5m2)
    assert tirx_run(tmp_path, "k.mlir", "p.npy", "--sim", p=p).stdout == "2.5"


@pytest.mark.parametrize("kind", ["bfloat16", "complex64", "archive"])
def test_an_array_that_does_not_fit_gives_one_line(tmp_path, kind):
    with open(tmp_path / "x.npy", "wb") as file:
        save = np.savez if kind == "archive" else np.save
        save(file, np.zeros((1, 256), "f" if kind == "archive" else getattr(ml_dtypes, kind, kind)))
    result = tirx_run(tmp_path, EXAMPLES / "leaky_relu.mlir", "--sim", "x.npy", "x.npy", "1")
    assert result.returncode == 1
    assert result.stderr.startswith("error: ")
    assert result.stderr.count("\n") == 1


def test_narrow_floats_and_printing(tmp_path):
    body = """%x = tirx.load %p[%t] : !tirx.tensor<1xbf16>
        tirx.call intrinsic "cuda.printf" ["%d: %.1f\\n"](%n, %x) : (i32, bf16) -> ()"""
    source = kernels.source("%p: !tirx.tensor<1xbf16>, %n: i32", body, threads=1)
    (tmp_path / "k.mlir").write_text(source)
    p = np.array([2.5], ml_dtypes.bfloat16)
    assert tirx_run(tmp_path, "k.mlir", "p.npy", "-3", "--sim", p=p).stdout == "-3: 2.5\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x.npy", "none.npy", "1"], "cannot read none.npy"),
        (["x.npy", "x.npy", "one"], "'one' is neither a .npy file nor a number"),
        (["x.npy", "x.npy", "1"], "argument 1 must have the dtype float32"),
    ],
)
def test_bad_arguments(tmp_path, arguments, message):
    result = tirx_run(tmp_path, EXAMPLES / "leaky_relu.mlir", "--sim", *arguments, x=np.zeros(3))
    assert result.returncode == 1
    assert message in result.stderr


def test_the_walk_through_of_a_missing_wait():
    text = (EXAMPLES / "bulk_copy.mlir").read_text()
    wait = next(line for line in text.splitlines() if "cuda.mbarrier_wait" in line)
    x, y = np.arange(32, dtype=np.float32), np.zeros(32, np.float32)
    kernels.compile_text(text).simulate(x, y)
    assert (y == 2 * x).all()
    kernels.compile_text(text.replace(wait, "")).simulate(x, y, check=False)
    assert (np.abs(y) > 1e19).all()
    with pytest.raises(tirx_mlir.Error, match="waits for bytes that an mbarrier expects"):
        kernels.compile_text(
            text.replace("b64(%full, %bytes)", "b64(%full, %more)").replace(
                "%bytes =", "%more = arith.constant 256 : i32 %bytes ="
            )
        ).simulate(x, y)


def test_any_array_is_aligned_as_on_a_gpu_but_its_views_are_not():
    body = """%at = tirx.address_of %p[%c0] : !tirx.ptr<i64>
        %x = tirx.load %q[%c0] : !tirx.ptr<i64>
        tirx_ptx.st global.v4.b64(%at, %x, %x, %x, %x)
            : (!tirx.ptr<i64>, i64, i64, i64, i64) -> ()"""
    kernel = kernels.build("%p: !tirx.ptr<i64>, %q: !tirx.ptr<i64>", body, threads=1)
    for array in [np.arange(size) for size in range(6, 40)]:
        kernel.simulate(array, array[5:])
        assert array[:6].tolist() == [5, 5, 5, 5, 4, 5]
        with pytest.raises(tirx_mlir.Error, match=r"aligned.* 32 bytes"):
            kernel.simulate(array[1:], array)


def test_the_example_that_runs_leaky_relu():
    result = tools.run(sys.executable, EXAMPLES / "run_leaky_relu.py")
    assert "All 1024 values" in result.stdout
