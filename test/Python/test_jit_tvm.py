"""`jit` of functions that build with TVM."""

import importlib
import os
import runpy
import sys

import numpy as np
import pytest
import tirx_mlir
import torch

import tools

SCRIPT = """
from __future__ import annotations

import tirx_mlir, tvm
from tvm.script import tirx as T

BODY = MACRO = 1
SIZE = 1
LOCAL = "int32"
OBJECT = tvm.tirx.IntImm("int32", 0)
unrelated = (n for n in ())

@T.inline
def add(out):
    out[0] = out[0] + MACRO * 10

@T.jit
def template(out: T.Buffer((1,), "int32"), *, N: T.constexpr):
    T.device_entry()
    T.cta_id([1])
    T.thread_id([1])
    out[0] = T.int32(N / 2 * 2)

def make():
    print("built")

    @T.prim_func
    def write(out: T.Buffer((SIZE,), "int32")):
        T.device_entry()
        T.cta_id([1])
        T.thread_id([1])
        first: T.let[T.Var("first", LOCAL)] = BODY + OBJECT
        out[0] = first
        add(out)

    return write

def enclose(size):
    def make():
        @T.prim_func
        def write(out: T.Buffer((size,), "int32")):
            T.evaluate(0)

        return write

    return tirx_mlir.jit(make, arch="sm_90")()

def specialize(n):
    print("built")
    return template.specialize(N=n)
"""


@pytest.fixture
def author(tmp_path, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "jit_author.py").write_text(SCRIPT)
    yield importlib.import_module("jit_author")
    del sys.modules["jit_author"]


@pytest.fixture
def start(capsys):
    def call(make, *arguments, size=1):
        out = np.zeros(size, np.int32)
        tirx_mlir.jit(make, arch="sm_90")(*arguments).simulate(out)
        return int(out[0]), "built" in capsys.readouterr().out

    return call


def test_the_globals_that_a_script_names(author, start):
    assert [start(author.make), start(author.make)] == [(11, True), (11, False)]
    author.BODY = 2
    assert start(author.make) == (12, True)
    author.OBJECT = author.tvm.tirx.IntImm("int32", 1)
    assert start(author.make) == (13, True)
    author.SIZE = 2
    assert [start(author.make, size=2), start(author.make, size=2)] == [(13, True), (13, False)]


def test_a_macro_keeps_the_globals_of_its_definition(author, start):
    author.MACRO = 2
    assert start(author.make) == (11, True)
    # As in a process that had this value from the beginning.
    text = SCRIPT.replace("BODY = MACRO = 1", "BODY, MACRO = 1, 2")
    exec(compile(text, author.__file__, "exec"), vars(author))
    assert start(author.make) == (21, True)


def test_a_macro_that_sees_the_globals_of_its_user(author, start, tmp_path):
    path = tmp_path / "macros.py"
    path.write_text("@T.macro(hygienic=False)\ndef add(out):\n    out[0] = out[0] + MACRO * 100\n")
    author.add = runpy.run_path(str(path), {"T": author.T})["add"]
    assert [start(author.make), start(author.make)] == [(101, True), (101, False)]
    author.MACRO = 2
    assert start(author.make) == (201, True)


def test_a_local_that_tvm_takes_from_the_stack_is_an_error(author):
    with pytest.raises(tirx_mlir.Error, match="cannot key the local 'size' of enclose"):
        author.enclose(1)


def test_earlier_specialisations_do_not_count(author, start):
    assert [start(author.specialize, n) for n in (2, 4, 2)] == [(2, True), (4, True), (2, False)]


def test_objects_of_tvm_as_arguments(author, start):
    T, specialize = author.T, author.specialize
    values = [T.exp, T.log, T.float16, T.float32, T.ptx, T.cuda, T.ptx.add.f32, T.ptx.add.f64]
    values += [author.tvm.DataType("int8"), author.tvm.DataType("uint8"), torch.int8, torch.uint8]
    for is_first in True, False:
        for value in values:
            assert start(lambda _: specialize(2), value) == (2, is_first), value


def test_a_tensor_is_an_error(author):
    with pytest.raises(tirx_mlir.Error, match=r"torch\.Tensor; pass .* a shape or a dtype"):
        tirx_mlir.jit(author.specialize, arch="sm_90")(torch.zeros(1))


def test_a_hit_does_not_import_tvm(tmp_path):
    code = """if True:
        import hashlib, sys, tirx_mlir
        sys.modules["torch"] = None  # TVM would import it, which is slow

        @tirx_mlir.jit(arch="sm_90a")
        def build(rows):
            from tiles.softmax import softmax
            return softmax(rows, 128)

        print(hashlib.md5(build(4).cubin).hexdigest(), "tvm" in sys.modules)"""
    environment = os.environ | {"TIRX_MLIR_CACHE_DIR": str(tmp_path)}
    command = sys.executable, "-B", "-c", code
    examples = tools.ROOT / "examples"
    miss, hit = (tools.run(*command, cwd=examples, env=environment).stdout for _ in range(2))
    assert miss.endswith("True\n")
    assert hit == miss.replace("True", "False")


def test_the_order_of_library_kernels_does_not_count(tmp_path, monkeypatch):
    """The library's language keeps tables, and puts a tracer of its own in place."""
    from tirx_kernels import registry

    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path))
    module = registry.load_kernel("act_and_mul", strict=True)
    build = tirx_mlir.jit(module.get_kernel, arch="sm_100a")
    configs = [{k: v for k, v in config.items() if k != "label"} for config in module.CONFIGS[:2]]

    def stored():
        return {(path, path.stat().st_ino) for path in tmp_path.iterdir()}

    misses, after_misses = [build(**config).ptx for config in configs], stored()
    assert [build(**config).ptx for config in reversed(configs)] == misses[::-1]
    assert stored() == after_misses
