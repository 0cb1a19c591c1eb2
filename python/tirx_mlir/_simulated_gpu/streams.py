"""Streams, events and graphs.

Work runs as soon as it is submitted, so that an error is raised by the call that made it. Only a
grid that waits for a write from outside is left running, and what follows it in its stream is
queued. The checker is told what CUDA guarantees, which is less than this order.
"""

import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from tirx_mlir import _core, _findings
from tirx_mlir._simulated_gpu.memory import Memory

#: For each stream's number, how many of its grids are known to have ended.
Clock = Counter[int]


@dataclass(eq=False)
class Mark:
    """The point in a stream at which an event was recorded."""

    #: The capture that it belongs to, if any.
    graph: "Graph | None" = None
    clock: Clock | None = None
    seconds: float = 0


@dataclass
class Launch:
    grid: _core.Grid
    keeps_alive: object


@dataclass
class Record:
    mark: Mark


@dataclass
class Wait:
    mark: Mark


#: A function stands for a kernel or a copy of PyTorch's, which the host carries out.
Work = Launch | Record | Wait | Callable[[], object]


@dataclass(eq=False)
class Stream:
    device: int
    number: int
    #: What CUDA's functions take for it, which for a default stream is 0.
    handle: int
    #: Each with what the host knew when it was submitted.
    queue: deque[tuple[Work, Clock]] = field(default_factory=deque)
    clock: Clock = field(default_factory=Counter)
    last_launch: Launch | None = None
    follows_grid: bool = False
    capture: "Graph | None" = None


@dataclass(eq=False)
class Graph:
    """The work of the stream that began a capture, and of those that waited for it."""

    origin: Stream
    nodes: list[tuple[Stream, Work]] = field(default_factory=list)

    def has_unjoined_work(self) -> bool:
        joined, awaited = {self.origin}, set()
        for stream, work in reversed(self.nodes):
            if isinstance(work, Record):
                joined |= {stream} if work.mark in awaited else set()
            elif isinstance(work, Wait):
                awaited |= {work.mark} if stream in joined else set()
            elif stream not in joined:
                return True
        return False


class Timeline:
    """All streams of all devices."""

    def __init__(self, simulation: _core.Simulation, memory: Memory, devices: int) -> None:
        self._simulation, self._memory = simulation, memory
        self._streams = [Stream(device, device, 0) for device in range(devices)]
        self._host_clock: Clock = Counter()
        #: The streams on which the branches of graphs run.
        self._branches: dict[tuple[Stream, Stream], Stream] = {}

    def create_stream(self, device: int) -> Stream:
        number = len(self._streams)
        # CUDA keeps the lowest handles for its own streams.
        self._streams.append(Stream(device, number, number << 8))
        return self._streams[number]

    def find_stream(self, device: int, handle: int) -> Stream:
        number = handle >> 8 if handle else device
        if number >= len(self._streams) or self._streams[number].handle != handle:
            raise _core.Error(f"{handle:#x} is not a stream of the simulated GPU")
        if (stream := self._streams[number]).device != device:
            raise _core.Error(f"the stream is on cuda:{stream.device}, and not on cuda:{device}")
        return stream

    def is_idle(self, stream: Stream) -> bool:
        return not stream.queue and not self._simulation.is_stream_busy(stream.number)

    def submit(self, stream: Stream, work: Work) -> None:
        if stream.capture:
            stream.capture.nodes.append((stream, work))
            return
        stream.queue.append((work, self._host_clock))
        self.run()

    def record(self, stream: Stream) -> Mark:
        mark = Mark(stream.capture)
        self.submit(stream, Record(mark))
        return mark

    def wait(self, stream: Stream, mark: Mark) -> None:
        if mark.graph and mark.graph.origin.capture is mark.graph and not stream.capture:
            stream.capture = mark.graph
        if mark.graph is not stream.capture:
            raise _core.Error("a stream can only wait for an event of the capture that it is in")
        self.submit(stream, Wait(mark))

    def has_passed(self, mark: Mark, *, waits: bool) -> bool:
        """If it has, the host knows so from now on."""
        if mark.graph:
            raise _core.Error("the host cannot wait for a stream while a graph is captured from it")
        self.run(until=mark if waits else None)
        if mark.clock is not None:
            self._host_clock = self._host_clock | mark.clock
        return mark.clock is not None

    def synchronize(self, stream: Stream) -> None:
        mark = Mark(stream.capture)
        if not stream.capture:
            stream.queue.append((Record(mark), self._host_clock))
        self.has_passed(mark, waits=True)

    def synchronize_device(self, device: int | None = None) -> None:
        for stream in self._streams:
            if device in (None, stream.device):
                self.synchronize(stream)

    def begin_capture(self, stream: Stream) -> Graph:
        if stream.capture or not stream.handle:
            raise _core.Error("a graph is captured from a stream of its own, not the default one")
        stream.capture = Graph(stream)
        return stream.capture

    def end_capture(self, graph: Graph) -> None:
        for stream in self._streams:
            stream.capture = None if stream.capture is graph else stream.capture
        if graph.has_unjoined_work():
            raise _core.Error("the capture ends before its stream has waited for all its branches")

    def replay(self, graph: Graph, stream: Stream) -> None:
        marks: dict[Mark, Mark] = {}
        for captured, work in graph.nodes:
            if captured is not graph.origin and (stream, captured) not in self._branches:
                self._branches[stream, captured] = self.create_stream(captured.device)
            target = stream if captured is graph.origin else self._branches[stream, captured]
            if isinstance(work, Record):
                marks[work.mark] = self.record(target)
            elif isinstance(work, Wait):
                self.wait(target, marks[work.mark])
            else:
                self.submit(target, work)

    def run(self, until: Mark | None = None) -> None:
        """Goes as far as it can. To reach `until`, it does not give up on grids that wait."""
        try:
            while self._start_what_is_ready() and not (until and until.clock is not None):
                busy = self._list_busy()
                self._simulation.run_grids(until is None)
                if busy == self._list_busy():
                    break
        except BaseException:
            self.abandon()
            self._raise_findings()
            raise
        if not self._list_busy():
            self._raise_findings()

    def abandon(self) -> None:
        """Drops all that has not run, so that the devices can be used again after an error."""
        self._simulation.cancel_grids()
        for stream in self._streams:
            self._host_clock = self._host_clock | stream.clock
            for work, _ in stream.queue:
                if isinstance(work, Record):
                    work.mark.clock = Counter()
            stream.queue.clear()
            stream.capture, stream.follows_grid = None, False

    def _raise_findings(self) -> None:
        try:
            _findings.raise_any(self._simulation)
        finally:
            self._simulation.clear_findings()

    def _list_busy(self) -> list[Stream]:
        return [each for each in self._streams if self._simulation.is_stream_busy(each.number)]

    def _start_what_is_ready(self) -> bool:
        """Returns whether any grid now runs."""
        while any([self._take_next(stream) for stream in self._streams]):  # noqa: C419
            pass
        return bool(self._list_busy())

    def _take_next(self, stream: Stream) -> bool:
        if self._simulation.is_stream_busy(stream.number):
            return False
        stream.last_launch = None
        if not stream.queue:
            return False
        work, host_clock = stream.queue[0]
        if isinstance(work, Wait) and work.mark.clock is None:
            return False
        stream.queue.popleft()
        stream.clock = stream.clock | host_clock
        if isinstance(work, Launch):
            self._start(stream, work)
        elif isinstance(work, Record):
            work.mark.clock, work.mark.seconds = stream.clock, time.perf_counter()
        elif isinstance(work, Wait):
            stream.clock = stream.clock | (work.mark.clock or Counter())
        else:
            work()
        stream.follows_grid = isinstance(work, Launch)
        return True

    def _start(self, stream: Stream, launch: Launch) -> None:
        stream.last_launch = Launch(launch.grid, (launch, self._memory.reachable()))
        self._memory.unmap_stale()
        ended = [stream.clock[number] for number in range(len(self._streams))]
        place = stream.device, stream.number, ended, stream.follows_grid
        self._simulation.start_grid(launch.grid, *place)
        stream.clock = stream.clock + Counter([stream.number])
