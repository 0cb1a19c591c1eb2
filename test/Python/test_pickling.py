import copy
import multiprocessing
import pickle
import pickletools
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
import tirx_mlir
import tvm_ffi
from tirx_mlir import Layout, Multiple, _pickling
from tirx_mlir import builder as T

import tools

STORED = tools.ROOT / "test" / "Fixtures" / "pickles"
LAYOUT = Layout([(8, 4, "laneid"), (64, 1)], [(4, 1, "laneid")], {"m": None}, (2, 1, 3))


@T.function
def reverse(x: T.tensor(64, "float32")):
    with T.kernel():
        t = T.thread_id(64)
        tile = T.alloc(64, "float32", "shared")
        tile[t] = x[t]
        x[t] = tile[63 - t]


@T.function
def third(x: T.tensor(32, "float32")):
    with T.kernel():
        x[T.thread_id(32)] /= 3.0


def twin_of(value, protocol=None):
    return pickle.loads(pickle.dumps(value, protocol))


def find_race(kernel):
    with pytest.raises(tirx_mlir.CheckError) as caught:
        kernel.simulate(np.zeros(64, np.float32), check=True)
    return {(site.file, site.line, site.text.strip()) for site in caught.value.findings[0].sites}


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_modules_and_layouts_come_back_whole(protocol):
    module = T.module(reverse, third)
    for twin in twin_of(module, protocol), copy.copy(module), copy.deepcopy(module):
        assert twin == module
        assert twin.text(locations=True) == module.text(locations=True)
    for twin in twin_of(LAYOUT, protocol), copy.deepcopy(LAYOUT):
        assert (twin, hash(twin), str(twin)) == (LAYOUT, hash(LAYOUT), str(LAYOUT))


@pytest.mark.parametrize(
    "option",
    [
        {"arch": "sm_80"},
        {"fast_math": True},
        {"ftz": True},
        {"line_info": False},
        {"bounds_check": True},
        {"ptxas_options": ["-O0"]},
    ],
    ids=str,
)
def test_a_kernel_keeps_its_options(option):
    module = tirx_mlir.load(tools.ROOT / "examples" / "leaky_relu.mlir")
    program = module if "bounds_check" in option else third
    kernel = tirx_mlir.compile(program, **{"arch": "sm_90a"} | option)
    twin = twin_of(kernel)
    assert (twin.arch, twin.ptx, twin.cubin) == (kernel.arch, kernel.ptx, kernel.cubin)
    assert twin.cubin != tirx_mlir.compile(program, arch="sm_90a").cubin


def test_loading_repeats_no_report_and_runs_no_deferred_ptxas(capsys):
    options = {"defer_ptxas": True, "ptxas_options": ["--no-such-flag"], "print_ir_after_all": True}
    kernel = tirx_mlir.compile(third, arch="sm_90a", **options)
    assert "IR Dump" in capsys.readouterr().err
    twin = twin_of(kernel)
    assert capsys.readouterr().err == ""
    with pytest.raises(tirx_mlir.Error, match="no-such-flag"):
        assert twin.cubin


def test_one_function_of_several_is_still_that_one(tmp_path):
    both = tirx_mlir.compile(T.module(reverse, third), arch="sm_90a")
    assert (twin_of(both).name, twin_of(both).names) == (None, ["reverse", "third"])
    twin, x = twin_of(both["third"]), np.full(32, 6, np.float32)
    twin.simulate(x)
    assert (x == 2).all()
    twin.export(tmp_path / "twin.so")
    assert tvm_ffi.load_module(tmp_path / "twin.so").implements_function("third")


def test_another_process_finds_the_same_race(tmp_path, monkeypatch):
    kernel, module = tirx_mlir.compile(reverse, arch="sm_90a"), T.module(third)
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        sites = other.submit(find_race, kernel).result()
        returned = other.submit(copy.deepcopy, [kernel, module, LAYOUT]).result()
    assert sites == find_race(kernel)
    assert {text for _, _, text in sites} == {"tile[t] = x[t]", "x[t] = tile[63 - t]"}
    assert [returned[0].ptx, *returned[1:]] == [kernel.ptx, module, LAYOUT]


def test_jit_keys_a_kernel_by_what_its_pickle_holds(capsys):
    @tirx_mlir.jit(arch="sm_90a")
    def make(other):
        print(other.name, other.arch)
        return third

    kernel = tirx_mlir.compile(third, arch="sm_90a")
    for other in kernel, twin_of(kernel), tirx_mlir.compile(third, arch="sm_80"):
        make(other)
    make(tirx_mlir.compile(reverse, arch="sm_80"))
    assert capsys.readouterr().out == "third sm_90a\nthird sm_80\nreverse sm_80\n"


def test_a_pickle_names_only_what_is_kept():
    values = tirx_mlir.compile(third, arch="sm_90a"), LAYOUT, Multiple(8)
    steps = pickletools.genops(pickle.dumps(values, 3))
    assert {argument for step, argument, _ in steps if step.name == "GLOBAL"} == {
        "tirx_mlir._pickling load_kernel",
        *(f"tirx_mlir {name}" for name in ("parse", "Layout", "Iter", "Swizzle", "Multiple")),
    }


def test_an_option_of_a_later_release_is_named():
    with pytest.raises(tirx_mlir.Error, match="a later release pickled this kernel, with speed"):
        _pickling.load_kernel(T.module(third), "third", {"arch": "sm_90a", "speed": 11})


def test_the_stored_pickle_opens():
    stored = pickle.loads((STORED / "first.pickle").read_bytes())
    assert stored["layout"] == LAYOUT
    (choice,) = [op for op in stored["module"].walk() if op.name == "tirx_ptx.selp"]
    assert (choice.location.file, choice.location.line) == ("leaky_relu.mlir", 24)

    kernel = stored["kernel"]
    assert (kernel.name, kernel.arch) == ("leaky_relu", "sm_90a")
    assert ".ftz" in kernel.ptx
    x = np.linspace(-1, 1, 256, dtype=np.float32).reshape(1, 256)
    y = np.empty_like(x)
    kernel.simulate(x, y, 0.5)
    assert (np.maximum(x, x / 2).reshape(16, 16) == y.reshape(16, 16).T).all()
