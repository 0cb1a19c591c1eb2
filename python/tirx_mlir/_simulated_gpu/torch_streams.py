"""The classes of `torch.cuda` for streams, events and graphs."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import torch

from tirx_mlir import _core
from tirx_mlir._simulated_gpu import streams
from tirx_mlir._simulated_gpu.machine import Machine


class Attached:
    """PyTorch's constructors take no machine, so these classes are told of it."""

    machine: ClassVar[Machine]
    #: The device that an argument of `torch.cuda` names.
    get_index: ClassVar[Callable[[Any], int]]


class Stream(Attached):
    def __init__(self, device: Any = None, priority: int = 0) -> None:
        self.own = self.machine.timeline.create_stream(Attached.get_index(device))
        self.priority = priority

    @staticmethod
    def wrap(own: streams.Stream) -> "Stream":
        stream = Stream.__new__(Stream)
        stream.own, stream.priority = own, 0
        return stream

    @property
    def device(self) -> torch.device:
        return torch.device("cuda", self.own.device)

    @property
    def device_index(self) -> int:
        return self.own.device

    @property
    def cuda_stream(self) -> int:
        return self.own.handle

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.cuda_stream

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stream) and self.own is other.own

    def __hash__(self) -> int:
        return hash(self.own)

    def __enter__(self) -> "Stream":
        self._context = use_stream(self)
        self._context.__enter__()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._context.__exit__(*exception)

    def record_event(self, event: "Event | None" = None) -> "Event":
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: "Event") -> None:
        event.wait(self)

    def wait_stream(self, stream: "Stream") -> None:
        self.wait_event(stream.record_event())

    def query(self) -> bool:
        return self.record_event().query()

    def synchronize(self) -> None:
        self.machine.timeline.synchronize(self.own)


class ExternalStream(Stream):
    def __init__(self, stream_ptr: int, device: Any = None) -> None:
        self.own = self.machine.timeline.find_stream(Attached.get_index(device), stream_ptr)
        self.priority = 0


def current_stream(device: Any = None) -> Stream:
    return Stream.wrap(Attached.machine.torch_streams[Attached.get_index(device)])


def set_stream(stream: Stream) -> None:
    Attached.machine.current_device = stream.own.device
    Attached.machine.torch_streams[stream.own.device] = stream.own


@contextlib.contextmanager
def use_stream(stream: Stream | None) -> Iterator[None]:
    with contextlib.ExitStack() as restore:
        if stream is not None:
            restore.callback(set_stream, current_stream())
            restore.callback(set_stream, current_stream(stream.own.device))
            set_stream(stream)
        yield


class Event(Attached):
    def __init__(self, enable_timing: bool = False, blocking: bool = False) -> None:
        self._has_timing = enable_timing
        self._mark: streams.Mark | None = None

    def record(self, stream: Stream | None = None) -> None:
        self._mark = self.machine.timeline.record((stream or current_stream()).own)

    def wait(self, stream: Stream | None = None) -> None:
        if self._mark:
            self.machine.timeline.wait((stream or current_stream()).own, self._mark)

    def query(self) -> bool:
        return not self._mark or self.machine.timeline.has_passed(self._mark, waits=False)

    def synchronize(self) -> None:
        if self._mark:
            self.machine.timeline.has_passed(self._mark, waits=True)

    def elapsed_time(self, end_event: "Event") -> float:
        """The milliseconds that the simulation took, which say nothing about a GPU's."""
        if not (self._has_timing and end_event._has_timing):
            raise _core.Error("both events must be made with enable_timing=True")
        if not (self._mark and end_event._mark and self.query() and end_event.query()):
            raise _core.Error("both events must have been recorded and reached")
        return 1000 * (end_event._mark.seconds - self._mark.seconds)


class CUDAGraph(Attached):
    def __init__(self, keep_graph: bool = False) -> None:
        self._graph: streams.Graph | None = None

    def capture_begin(self, pool: object = None, capture_error_mode: str = "global") -> None:
        self._graph = self.machine.timeline.begin_capture(current_stream().own)

    def capture_end(self) -> None:
        self.machine.timeline.end_capture(self._require_graph())

    def replay(self) -> None:
        graph = self._require_graph()
        self.machine.timeline.replay(graph, current_stream(graph.origin.device).own)

    def reset(self) -> None:
        self._graph = None

    def pool(self) -> tuple[int, int]:
        """Graphs keep their tensors alive, so they share no memory."""
        return 0, 0

    def _require_graph(self) -> streams.Graph:
        if not self._graph:
            raise _core.Error("nothing has been captured in this graph")
        return self._graph


@contextlib.contextmanager
def capture(
    cuda_graph: CUDAGraph,
    pool: object = None,
    stream: Stream | None = None,
    capture_error_mode: str = "global",
) -> Iterator[None]:
    Attached.machine.timeline.synchronize_device(Attached.machine.current_device)
    with use_stream(stream or Stream()):
        cuda_graph.capture_begin()
        try:
            yield
        except BaseException:
            with contextlib.suppress(_core.Error):
                cuda_graph.capture_end()
            cuda_graph.reset()
            raise
        cuda_graph.capture_end()
