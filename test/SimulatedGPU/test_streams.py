"""Streams, events and graphs order work as CUDA's do, and no more."""

import device_kernels as kernels
import pytest
import tirx_mlir
import torch
import tvm_ffi
from device_kernels import build
from tirx_mlir import builder as T


@pytest.fixture(autouse=True)
def gpu():
    with tirx_mlir.simulated_gpu("sm_90a", check=True) as gpu:
        yield gpu


def rows(count):
    return [torch.zeros(32, dtype=torch.int32, device="cuda") for _ in range(count)]


def increment(x, y):
    build(kernels.increment)(x, y)


def wait_for_event(first, second, _):
    second.wait_event(first.record_event())


ORDERS = {
    "event": wait_for_event,
    "stream": lambda first, second, _: second.wait_stream(first),
    "host waits for the stream": lambda first, *_: first.synchronize(),
    "host waits for an event": lambda first, *_: first.record_event().synchronize(),
    "host waits for the device": lambda *_: torch.cuda.synchronize(),
    "host reads a value": lambda _, __, y: y[0].item(),
    "host copies": lambda _, __, y: y.cpu(),
}


def run_on_two_streams(order):
    (x, y, z), first, second = rows(3), torch.cuda.Stream(), torch.cuda.Stream()
    with torch.cuda.stream(first):
        increment(x, y)
        order(first, second, y)
    with torch.cuda.stream(second):
        increment(y, z)
        return z.tolist()


@pytest.mark.parametrize("order", ORDERS)
def test_what_orders_two_streams(order):
    assert run_on_two_streams(ORDERS[order]) == [2] * 32


@pytest.mark.parametrize("order", [lambda *_: None, lambda a, b, _: a.wait_stream(b)])
def test_unordered_streams_race(order):
    with pytest.raises(tirx_mlir.CheckError, match="no event or synchronisation orders their"):
        run_on_two_streams(order)


def test_memory_that_is_used_again_has_no_history():
    for stream in torch.cuda.Stream(), torch.cuda.Stream(), torch.cuda.Stream():
        with torch.cuda.stream(stream):
            increment(*rows(2))


def start_receiving():
    mailbox, (y,) = torch.zeros(2, 32, dtype=torch.int32, device="cuda"), rows(1)
    build(kernels.make_receive, "acquire.gpu")(mailbox, y)
    return mailbox, y


def test_a_grid_waits_for_one_that_is_launched_later():
    mailbox, y = start_receiving()
    doubled, done = y * 2, torch.cuda.current_stream().record_event()
    increment(doubled, y)
    assert not done.query()
    with torch.cuda.stream(torch.cuda.Stream()):
        build(kernels.make_signal, "release.gpu")(rows(1)[0] + 10, mailbox.data_ptr())
    assert done.query() and y.tolist() == [21] * 32


def test_a_grid_waits_for_the_host():
    mailbox, y = start_receiving()
    with torch.cuda.stream(torch.cuda.Stream()):
        mailbox.fill_(3)
    assert y.tolist() == [3] * 32


def test_a_grid_that_waits_for_ever():
    mailbox, y = start_receiving()
    # This comes after it in the same stream.
    mailbox.fill_(3)
    with pytest.raises(tirx_mlir.Error, match="deadlock"):
        torch.cuda.synchronize()
    increment(rows(1)[0], y)
    assert y.tolist() == [1] * 32


def test_tensors_of_tvm_ffi_take_its_stream():
    x, y, z = rows(3)
    with torch.cuda.stream(torch.cuda.Stream()):
        increment(*map(tvm_ffi.from_dlpack, (x, y)))
    increment(y, z)
    with pytest.raises(tirx_mlir.CheckError), tvm_ffi.use_torch_stream(torch.cuda.Stream()):
        increment(*map(tvm_ffi.from_dlpack, (z, x)))


def test_a_graph_runs_when_it_is_replayed():
    (x, y), graph = rows(2), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        assert torch.cuda.is_current_stream_capturing()
        increment(x * 2, y)
        x.copy_(y)
        total = y.sum()
    assert not y.any()
    for expected in 1, 3, 7:
        graph.replay()
        assert y.tolist() == [expected] * 32 and total == 32 * expected


@pytest.mark.parametrize("branches_race", [False, True])
def test_a_graph_with_branches(branches_race):
    (x, y, z), graph, side = rows(3), torch.cuda.CUDAGraph(), torch.cuda.Stream()
    with torch.cuda.graph(graph):
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            increment(x, y)
        increment(y if branches_race else x, z)
        torch.cuda.current_stream().wait_stream(side)
        increment(y + z, x)
    if branches_race:
        with pytest.raises(tirx_mlir.CheckError):
            graph.replay()
    else:
        graph.replay()
        graph.replay()
        assert x.tolist() == [9] * 32


def leave_a_branch(x):
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        x += 1


@pytest.mark.parametrize(
    ("body", "message"),
    [(lambda x: x[0].item(), "host cannot wait"), (leave_a_branch, "waited for all its branches")],
)
def test_what_a_capture_refuses(body, message):
    (x,) = rows(1)
    with pytest.raises(tirx_mlir.Error, match=message), torch.cuda.graph(torch.cuda.CUDAGraph()):
        body(x)
    assert not x.any()


def make_dependent(waits):
    @T.function
    def dependent(x: kernels.Row, y: kernels.Row):
        with T.kernel(dependent_launch=True):
            t = T.thread_id(32)
            if waits:
                T.ptx.griddepcontrol.wait()
            y[t] = x[t]

    return dependent


def test_a_dependent_launch_overlaps_the_call_before():
    x, y, z = rows(3)
    increment(x, y)
    build(make_dependent, True)(y, z)
    increment(x, y)
    x += 1
    build(make_dependent, False)(y, z)
    increment(x, y)
    with pytest.raises(tirx_mlir.CheckError, match=r"\[dependency\]"):
        build(make_dependent, False)(y, z)


def test_events_measure_the_simulation():
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    increment(*rows(2))
    with pytest.raises(tirx_mlir.Error, match="must have been recorded"):
        start.elapsed_time(end)
    end.record()
    assert start.elapsed_time(end) > 0
