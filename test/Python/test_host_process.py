"""The process that hosts the compiler, and its files, come to no harm."""

import copy
import os
import subprocess
import sys

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

import tools

EXAMPLE = tools.ROOT / "examples" / "leaky_relu.mlir"


def in_a_process(code, folder):
    """Runs `code` with the example as `module`. Nothing may go to standard error."""
    start = f"import tirx_mlir\nmodule = tirx_mlir.load({str(EXAMPLE)!r})\n"
    command = [sys.executable, "-c", start + code]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=200)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_no_signal_handler_is_changed_and_nothing_is_printed_at_exit(tmp_path):
    code = """
import ctypes, tvm_ffi
def caught():
    return [line for line in open("/proc/self/status") if line.startswith(("SigCgt", "SigIgn"))]
import threading; threading.Thread().start()
before = caught()
kernel = tirx_mlir.compile(module, arch="sm_90a", cache=False)
kernel.export("k.so"), module.save("k.mlirbc")
print(caught() == before)
# As a library does that keeps a kernel for good.
ctypes.pythonapi.Py_IncRef(ctypes.py_object(kernel))"""
    assert in_a_process(code, tmp_path) == "True\n"


def test_a_full_disk_is_an_error(tmp_path):
    """A limit on the size of files stands in for it."""
    (tmp_path / "old").write_text("old")
    code = """
import resource
kernel = tirx_mlir.compile(module, arch="sm_90a", cache=False)
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
assemble = lambda _: tirx_mlir.compile(module, arch="sm_80", cache=False)
for write in assemble, kernel.export, module.save:
    try:
        write("old")
    except tirx_mlir.Error as error:
        print("File too large" in str(error))"""
    assert in_a_process(code, tmp_path).split() == ["True"] * 3
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_deep_input_on_a_small_stack(tmp_path):
    code = """
import threading
nested = "scf.if %c { " * 900 + "tirx.store %t, %p[%t] : !tirx.ptr<i32>" + " }" * 900
chain = "".join(f"%n{i + 1} = arith.xori %n{i}, %n0 : i32 " for i in range(50_000))
text = f'''tirx.func @k(%p: !tirx.ptr<i32>, %c: i1, %n0: i32) {{ {chain} tirx.device_entry {{
    %t = tirx.scope_id thread in cta [%n50000] {nested} }} tirx.return }}'''
def work():
    deep = tirx_mlir.parse(text)
    same = tirx_mlir.parse(deep.bytecode()) == deep and deep.run("cse").walk()
    ptx = tirx_mlir.compile(deep, arch="sm_90a", cache=False).ir("ptx")
    print(bool(same and deep.text()), "st.global" in ptx)
threading.stack_size(128 << 10)
thread = threading.Thread(target=work)
thread.start()
thread.join()"""
    assert in_a_process(code, tmp_path) == "True True\n"


@pytest.mark.parametrize(
    ("a", "b", "message"), [(0, 0, "by zero"), (-(2**31), -1, "the least integer")]
)
@pytest.mark.parametrize("operator", ["__floordiv__", "__mod__"])
def test_host_code_does_not_trap(operator, a, b, message):
    @T.function
    def divide(a: T.int32, b: T.int32) -> T.int32:
        with T.kernel():
            T.thread_id(1)
        return getattr(a, operator)(b)

    kernel = tirx_mlir.compile(divide, arch="sm_90a")
    assert kernel.simulate(-7, 2) == getattr(-7, operator)(2)
    with pytest.raises(
        tirx_mlir.Error, match=rf"test_host_process.py:\d+: host code divides {message}"
    ):
        kernel.simulate(a, b)


def compile_example(**options):
    return tirx_mlir.compile(tirx_mlir.load(EXAMPLE), **{"arch": "sm_90a"} | options)


def test_a_percent_sign_in_a_path(tmp_path, monkeypatch):
    folder = tmp_path / "a%20b"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(folder / "cache"))
    assert [compile_example().from_cache for _ in range(2)] == [False, True]
    for path in "k.so", "k.so", folder / "100%.so":
        compile_example().export(path)
    assert sorted(os.listdir()) == ["100%.so", "cache", "k.so"]


def test_a_link_and_a_mode_are_kept(tmp_path):
    module, link, target = tirx_mlir.load(EXAMPLE), tmp_path / "link.mlir", tmp_path / "k.mlir"
    link.symlink_to("k.mlir")
    module.save(link)
    target.chmod(0o600)
    module.save(link)
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o600
    assert tirx_mlir.load(target) == module


@pytest.mark.parametrize("cc", ["", "cc -O2 '-Wl,-soname,two words'"])
def test_cc_may_be_empty_or_have_flags(cc, tmp_path, monkeypatch):
    monkeypatch.setenv("CC", cc)
    compile_example().export(tmp_path / "k.so")
    assert (b"two words" in (tmp_path / "k.so").read_bytes()) == bool(cc)


def test_a_file_of_options_is_read_each_time(tmp_path):
    cubins = []
    for level in "-O0", "-O3":
        (tmp_path / "options").write_text(level)
        cubins.append(
            compile_example(ptxas_options=["--options-file", str(tmp_path / "options")]).sass
        )
    assert cubins[0] != cubins[1]


@pytest.mark.parametrize(
    "option",
    [
        {"fast_math": 1},
        {"line_info": None},
        {"arch": 90},
        {"ptxas_options": [3]},
        {"skip_passes": ["cse"]},
    ],
)
def test_a_wrong_option_is_an_error(option):
    with pytest.raises(tirx_mlir.Error):
        compile_example(**option)


@pytest.mark.parametrize("option", [{"step_limit": 1e9}, {"step_limit": -1}, {"seed": "0"}])
def test_a_wrong_option_of_the_simulator_is_an_error(option):
    with pytest.raises(tirx_mlir.Error, match=next(iter(option))):
        compile_example().simulate(*np.zeros((2, 1, 256), "f"), 1, **option)


def test_a_kernel_is_its_own_copy():
    kernel = compile_example()
    assert copy.copy(kernel) is copy.deepcopy(kernel) is kernel
