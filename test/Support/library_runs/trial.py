"""Runs a library kernel under the checker, and repeats each launch from NVRTC's PTX.

The library's own code makes the inputs and the launches. Memory is saved before each launch, so
that both compilers' code starts from the same bytes, whatever the earlier launches have done.
Grids that wait for each other count as one launch. The run ends when a kernel comes up again.
"""

import contextlib
import ctypes
import os
import traceback
from dataclasses import dataclass, field

import library
import replay
import torch
import tvm
import tvm_host
from tirx_kernels import registry
from tirx_mlir import _core, _tensors
from tirx_mlir._simulated_gpu.torch_operators import Storages

from library_runs import comparison, process
from library_runs.run import Finished

SEED = 1


@dataclass
class Comparison:
    """Of one launch."""

    instructions: int
    differences: list
    is_identical: bool
    #: Whether the comparison failed once an input was damaged.
    can_fail: bool


@dataclass
class Outcome:
    launches: list = field(default_factory=list)
    #: The class and the report of each.
    findings: list = field(default_factory=list)
    #: Why the simulator stopped, or the values were wrong by a reference.
    failure: str | None = None

    def assert_agreement(self):
        assert self.failure is None, self.failure
        differences = [each for launch in self.launches for each in launch.differences]
        assert not differences, differences
        assert max(self.launches, key=lambda each: each.instructions).can_fail


def hook(owner, name):
    """Replaces a method by a function that is given the original first."""

    def install(replacement):
        original = getattr(owner, name)
        setattr(owner, name, lambda *arguments, **more: replacement(original, *arguments, **more))

    return install


@contextlib.contextmanager
def on_the_host():
    with torch._C.DisableTorchFunction(), torch._C._DisableTorchDispatch():
        yield


def view_bytes(block):
    start, size = block.extent
    return torch.frombuffer((ctypes.c_uint8 * size).from_address(start), dtype=torch.uint8)


class Trial:
    def __init__(self, name, run, edit_for_tvm=lambda json: json, check=True):
        self.edit_for_tvm = edit_for_tvm
        self.name, self.run, self.outcome = name, run, Outcome()
        self.gpu = process.make_gpu(name, sms=run.sms, seed=SEED, check=check).__enter__()
        self.machine = self.gpu._machine
        #: By compiled module, its function. By grid, which kernel it is, and its twin.
        self.functions, self.twins = {}, {}
        self.dtypes, self.launched = {}, set()
        #: Of the launch at hand: the memory before it, and each grid with its stream.
        self.before, self.grids = None, []

        hook(tvm.tirx, "build")(self.build)
        hook(Storages, "add")(self.add_storage)
        hook(self.machine, "make_grids")(self.make_grids)
        hook(self.machine.timeline, "_start")(self.start)
        self.list_findings = process.keep_findings(self.gpu, self.finish)

    def go(self):
        module = registry.load_kernel(self.name, strict=True)
        try:
            self.run.launch(module, self.run.get_config(module))
            self.gpu.synchronize()
        except Finished:
            pass
        except (AssertionError, _core.Error):
            self.outcome.failure = traceback.format_exc()
        self.outcome.findings = self.list_findings()
        return self.outcome

    def build(self, original, module, *arguments, **keywords):
        built = original(module, *arguments, **keywords)
        settings = {key: value for key, value in os.environ.items() if key.startswith("TVM_CUDA_")}
        self.functions[built.kernel._compiled] = module, settings
        return built

    def add_storage(self, original, storages, tensor, device):
        original(storages, tensor, device)
        self.dtypes[storages.get_block(tensor)] = (
            self.run.bytes_hold if tensor.dtype == torch.uint8 else tensor.dtype
        )

    def ask_tvm(self, kernel, described):
        """NVRTC's PTX, and the calls that TVM's host code makes to the driver."""
        self.gpu._undo.close()
        os.environ.pop("CUDA_HOME", None)
        module, settings = self.functions[kernel._compiled]
        function = library.Function(self.edit_for_tvm(tvm.ir.save_json(module)), settings)
        arch = library.compile_arch(self.name)
        # This NVRTC is older than sm_107a, but passes its instructions on.
        ptx = library.peer_ptx(function, arch).replace(
            f".target {arch}", f".target {self.gpu.arch}"
        )
        return ptx, library.cached(tvm_host.driver_calls, function, arch, described)

    def describe(self, argument):
        """What TVM's host code is given in its place, and the address that that stands for."""
        if isinstance(argument, ctypes.c_void_p):
            return replay.HostBytes() if argument.value else None, argument.value
        if (tensor := _tensors.as_tensor(argument)) is None:
            return argument, 0
        described = replay.Array(tuple(tensor.shape), f"{tensor.dtype}", tuple(tensor.strides))
        return described, _tensors.device_address(tensor)

    def make_grids(self, original, kernel, arguments):
        """Each grid gets a twin, in which nothing of our compiler or launcher takes part."""
        made = original(kernel, arguments)
        described, addresses = zip(*map(self.describe, arguments), strict=True)
        ptx, calls = process.in_child(lambda: self.ask_tvm(kernel, list(described)))
        driver = replay.simulator(_core.simulator_driver())
        holding = _core.Simulation(0, 0, lambda *_: None)
        holding.hold_launches()
        holding.run(replay.prepare(driver, ptx.encode(), ptx, calls, addresses))
        twins = iter(holding.take_grid, None)
        for number, (grid, twin) in enumerate(zip(made[-1], twins, strict=True)):
            self.twins[grid] = (kernel._compiled, kernel.name, number), twin
        return made

    def start(self, original, stream, launch):
        kernel, _ = self.twins[launch.grid]
        if not self.grids:
            if kernel in self.launched:
                raise Finished
            self.alive = self.machine.memory.reachable()
            with on_the_host():
                self.before = self.read_memory()
        self.launched.add(kernel)
        self.grids.append((launch.grid, stream.number))
        original(stream, launch)

    def read_memory(self):
        return {
            block: view_bytes(block).clone().view(self.dtypes[block]) for block, _ in self.alive
        }

    def write_memory(self, contents):
        for block, values in contents.items():
            view_bytes(block).copy_(values.view(torch.uint8))

    def repeat(self, grids, contents):
        """Gives the memory afterwards, and the number of instructions."""
        self.write_memory(contents)
        simulation = _core.Simulation(SEED, 10**7, lambda *_: None)
        simulation.set_multiprocessors(self.run.sms)
        for block, _ in self.machine.memory.reachable():
            simulation.map_memory("a tensor", *block.extent, True, block.address)
        for grid, stream in grids:
            while simulation.is_stream_busy(stream):
                simulation.run_grids(False)
            simulation.start_grid(grid, 0, stream, [], True)
        while any(simulation.is_stream_busy(stream) for _, stream in grids):
            simulation.run_grids(False)
        return self.read_memory(), simulation.instructions

    def finish(self):
        grids, self.grids = self.grids, []
        if not grids or any(kind in ("fault", "deadlock") for kind, _ in self.list_findings()):
            return
        with on_the_host():
            ours = self.read_memory()
            twins = [(self.twins[grid][1], stream) for grid, stream in grids]
            theirs, instructions = self.repeat(twins, self.before)
            self.outcome.launches.append(
                Comparison(
                    instructions,
                    comparison.find_differences(self.before, ours, theirs, self.run),
                    not any(comparison.differ(ours[at], theirs[at]).any() for at in ours),
                    any(self.notices_damage(at, grids, theirs) for at in self.rank_inputs(theirs)),
                )
            )
            self.write_memory(ours)

    def rank_inputs(self, after):
        """What is only read comes first, and of that the largest that holds no indices."""

        def rank(block):
            values = self.before[block]
            is_written = bool(comparison.differ(values, after[block]).any())
            return is_written, values.dtype in (torch.int32, torch.int64), -values.nbytes

        return sorted(self.before, key=rank)

    def notices_damage(self, block, grids, right):
        """Zeroes one in 17 of its elements, which no stride of a power of two avoids."""

        def pick(values):
            return values.view(torch.uint8).view(len(values), -1)[(len(values) - 1) % 17 :: 17]

        values = self.before[block].clone()
        pick(values).zero_()
        try:
            damaged, _ = self.repeat(grids, self.before | {block: values})
        except _core.Error:
            return False
        # The damage itself does not count.
        pick(damaged[block]).copy_(pick(right[block]))
        return bool(comparison.find_differences(self.before, damaged, right, self.run))


def try_kernel(name, run, **options):
    return process.in_child(lambda: Trial(name, run, **options).go())
