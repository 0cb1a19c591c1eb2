"""Random Python gives the same values as a kernel in the simulator as it does on NumPy."""

import runpy

import numpy as np
import pytest
import tirx_mlir
from python_programs import KERNEL_PRELUDE, PRELUDE, PYTHON_PRELUDE, SIZE, SLOTS, THREADS, Program
from tirx_mlir import builder as T
from tirx_mlir.builder._flow import carrying, jumps, syntax

BATCH = 25

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")


def load(path, prelude, bodies):
    path.write_text("\n".join([prelude, PRELUDE, *("\n".join(lines) for lines in bodies)]) + "\n")
    return runpy.run_path(str(path))


def arguments_for(seed):
    generator = np.random.default_rng(seed)
    x = generator.integers(-5, 12, SIZE).astype(np.int32)
    y = (generator.integers(-16, 16, SIZE) / 4).astype(np.float32)
    return x, y, np.zeros((THREADS, SLOTS), np.int32), np.zeros(THREADS, np.float32)


def disagreeing(seeds, folder):
    """The text of each program whose kernel computes something else than its Python."""
    programs = [Program(seed) for seed in seeds]
    built = load(folder / "kernels.py", KERNEL_PRELUDE, (each.kernel for each in programs))
    plain = load(folder / "plain.py", PYTHON_PRELUDE, (each.python for each in programs))
    module = T.module(*(built[each.name] for each in programs))
    kernels = tirx_mlir.compile(module, arch="sm_90a", cache=False, defer_ptxas=True)
    wrong = []
    for program in programs:
        expected, actual = arguments_for(program.seed), arguments_for(program.seed)
        for t in range(THREADS):
            plain[program.name](*expected, t)
        kernels[program.name].simulate(*actual)
        if not all(map(np.array_equal, actual, expected)):
            wrong.append("\n".join(program.kernel))
    return wrong


@pytest.mark.parametrize(
    "first",
    [
        pytest.param(first, marks=[pytest.mark.sweep] * (first >= 150))
        for first in range(0, 5150, BATCH)
    ],
)
def test_a_kernel_agrees_with_its_python(first, tmp_path):
    wrong = disagreeing(range(first, first + BATCH), tmp_path)
    assert not wrong, min(wrong, key=len)


@pytest.mark.parametrize(
    ("owner", "name", "mistake"),
    [
        (syntax.Rewriter, "_rewrite_UnaryOp", lambda self, node: self.rewrite(node.operand)),
        (carrying._Scalar, "is_unchanged", lambda self, last: True),
        (jumps.Jump, "take", lambda self: None),
    ],
    ids=["not and minus are dropped", "loops carry nothing", "jumps are dropped"],
)
def test_a_broken_builder_is_noticed(owner, name, mistake, tmp_path, monkeypatch):
    monkeypatch.setattr(owner, name, mistake)

    def is_noticed(seed):
        (folder := tmp_path / str(seed)).mkdir()
        try:
            return bool(disagreeing([seed], folder))
        except tirx_mlir.Error:
            return False  # Only wrong values count.

    assert any(map(is_noticed, range(100)))
