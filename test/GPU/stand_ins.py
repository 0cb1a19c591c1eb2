"""Stand-ins for the GPU, with which the comparison of run times can run without one."""

import contextlib
import json
from functools import partial
from types import SimpleNamespace

import replay
from run_time.workload import Workload
from tirx_mlir import _core, _simulation


class FakeCuda:
    """What the comparison uses of `torch.cuda`. Its clock moves only by the work that is queued."""

    def __init__(self):
        self.microseconds = 0
        self._capturing = None

    def queue(self, work, microseconds=1):
        """Runs `work`, or during a capture, adds it to the graph."""
        if self._capturing:
            self._capturing.nodes.append(partial(self.queue, work, microseconds))
        else:
            work()
            self.microseconds += microseconds

    def _sleep(self, cycles):
        self.microseconds += cycles

    def current_stream(self):
        return SimpleNamespace(cuda_stream=None)

    def CUDAGraph(self):
        nodes = []
        return SimpleNamespace(nodes=nodes, replay=lambda: [node() for node in nodes])

    @contextlib.contextmanager
    def graph(self, graph):
        self._capturing = graph
        yield
        self._capturing = None

    def Event(self, *, enable_timing):
        event = SimpleNamespace(synchronize=lambda: None)
        event.record = lambda: setattr(event, "milliseconds", self.microseconds / 1000)
        event.elapsed_time = lambda end: end.milliseconds - event.milliseconds
        return event


class SimulatedWorkload(Workload):
    """TVM's side runs from its PTX. Any access outside the arguments is an error."""

    def __init__(self, path, kernel, cuda):
        notes = json.loads(path.read_text())
        theirs = replay.Library(replay.simulator(_core.simulator_driver()), notes["ptx"].encode())
        super().__init__(notes, "cpu", kernel.simulate, theirs)
        self.cuda = cuda

    def bind(self, data):
        ours, theirs = super().bind(data)
        simulated = partial(_simulation.run, theirs, [], data.tensors, seed=1, step_limit=10**8)
        return partial(self.cuda.queue, ours), partial(self.cuda.queue, simulated)
