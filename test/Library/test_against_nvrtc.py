"""Three kernels in depth, against the code of TVM and NVRTC."""

import re
from pathlib import Path

import cubins
import library
import pytest

import tools

KERNELS = ["rmsnorm", "fp16_bf16_gemm", "flash_attention4"]
ARCH = "sm_100a"
SYNCHRONISING = r"(?:cp\.async|cp\.reduce|prefetch|tcgen05|mbarrier|bar|barrier|fence|setmaxnreg)"


def load(name, config="first"):
    (function,) = library.build(name, config)
    return function


def instruction_kinds(ptx):
    code = re.sub(r"//.*", "", ptx)
    return set(re.findall(rf"(?<![\w.:]){SYNCHRONISING}\.[\w.:]+", code))


def launch_bounds(ptx):
    pattern = r"^\.(maxntid|reqntid|minnctapersm|maxnreg|maxclusterrank|reqnctapercluster) (.*)"
    return {name: re.sub(r"(, 1)+$", "", sizes) for name, sizes in re.findall(pattern, ptx, re.M)}


@pytest.mark.parametrize("config", ["first", "middle"])
@pytest.mark.parametrize("name", KERNELS)
def test_same_instructions_and_bounds(name, config):
    function = load(name, config)
    ours, theirs = tools.compile_text(function.json).stdout, library.peer_ptx(function, ARCH)
    assert instruction_kinds(ours) == instruction_kinds(theirs) != set()
    assert launch_bounds(ours) == launch_bounds(theirs) != {}


@pytest.mark.parametrize("name", KERNELS[:2])
def test_no_more_stack(name):
    function = load(name)
    ours = tools.assemble(function.json, *function.flags()).cubin
    theirs = library.peer_cubin(function, ARCH)
    assert cubins.usage(ours, "STACK") <= cubins.usage(theirs, "STACK")


@pytest.mark.parametrize("name", KERNELS)
def test_stock_tools_take_the_device_code(name):
    imported = tools.compile_text(load(name).json, emit="mlir").stdout
    flags = [f"--tirx-lower-to-nvvm=chip={ARCH}", "--mlir-print-local-scope"]
    lowered = tools.run("tirx-opt", *flags, stdin=imported).stdout
    device = re.search(r"^  gpu\.module .*?^  \}", lowered, re.M | re.S)[0]
    translate = ["mlir-translate-22", "--mlir-to-llvmir", "--no-implicit-module"]
    # The flag lets `tirx.*` attributes by. An op of ours would not parse.
    llvm = tools.run(*translate, "--allow-unregistered-dialect", stdin=device).stdout
    assert re.search(r"^define ptx_kernel void @\w+_kernel\(", llvm, re.M)


@pytest.mark.parametrize("name", KERNELS)
def test_lines_are_the_authors_and_change_no_code(name):
    function = load(name)
    ptx = tools.compile_text(function.json).stdout
    files = dict(re.findall(r'\.file\s+(\d+) "(.*)"', ptx))
    source = library.registry.kernel_index()[name].source_path
    # The function may have been cached from another installation of the library.
    own = [number for number, path in files.items() if Path(path).parts[-2:] == source.parts[-2:]]
    lines = {int(line) for line in re.findall(rf"\.loc\s+{own[0]} (\d+)", ptx)}
    assert len(lines) > 20
    assert max(lines) <= len(source.read_text().splitlines())

    with_lines = tools.assemble(function.json, *function.flags()).cubin
    without = tools.assemble(function.json, *function.flags(), "--line-info=false").cubin
    assert source.name.encode() in with_lines
    assert source.name.encode() not in without
    assert cubins.sass(with_lines) == cubins.sass(without)
