"""`autotune` on the simulated GPU, with timers that say what a test needs."""

import itertools
import multiprocessing
import re
import threading
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

import numpy as np
import pytest
import tirx_mlir
import torch
from tirx_mlir import _autotune, _gpu_timer, autotune
from tirx_mlir import builder as T
from with_package import fetch
from with_pytorch import axpy_in_pytorch, check_tuning, draw_arguments, make_axpy

SIZES = {"threads": [32, 128, 64]}

pytestmark = pytest.mark.filterwarnings("ignore:.*needs 300000 bytes")


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path))


@pytest.fixture
def gpu():
    with tirx_mlir.simulated_gpu("sm_90a", devices=2):
        yield


@pytest.fixture
def arguments(gpu):
    return draw_arguments(300, "cuda")


def prefer_wide(kernel, arguments, restore):
    """It leaves the arguments changed, as any timer may."""
    kernel(*arguments)
    return 1024 / int(re.search(r"\.(?:max|req)ntid\s+(\d+)", kernel.ptx)[1])


def tune(configs, arguments, make_kernel=make_axpy, **options):
    return autotune(make_kernel, configs, arguments, **{"timer": prefer_wide} | options)


def list_drops(tuning):
    return [trial.dropped for trial in tuning.trials]


@pytest.mark.parametrize("reference", [None, axpy_in_pytorch])
def test_each_drop_has_its_reason(gpu, reference):
    tuning = check_tuning(n=300, timer=prefer_wide, reference=reference)
    assert (tuning.config, tuning.kernel.arch) == ({"threads": 256}, "sm_90a")
    standard = "the reference" if reference else "config threads=32"
    expected = [
        r"threads=256: 4\.0 us",
        r"threads=32: 32\.0 us",
        r"threads=48: dropped \(build\): AssertionError: whole warps only",
        r"threads=2048: dropped \(compile\): .*with_pytorch.py:\d+.*2048",
        r"threads=64, shared=300000: dropped \((compile|launch)\): .*shared memory",
        rf"threads=64, sign=-1: dropped \(values\): against {standard}, in 'out', 300 of 300",
    ]
    for pattern, line in zip(expected, str(tuning).splitlines(), strict=True):
        assert re.match(pattern, line), line


def test_the_first_config_that_runs_is_the_standard(arguments):
    configs = [{"threads": 48}, {"threads": 32, "skipped": 300}, {"threads": 32}]
    tuning = tune([*configs, {"threads": 64, "skipped": 1}], arguments)
    assert list_drops(tuning) == ["build", "values", None, "values"]
    assert "changes no tensor" in tuning.trials[1].reason
    assert "config threads=32, in 'y', 1 of 300 elements differ; [299]" in tuning.trials[3].reason


def make_fill(threads, value, dtype="float32", skipped=0):
    @T.function
    def fill(out: T.tensor(128, dtype), work: T.tensor(1, "int32")):
        with T.kernel():
            i = T.cta_id(128 // threads) * threads + T.thread_id(threads)
            with T.if_(i >= skipped):
                out[i] = value
            with T.if_(i == 0):
                work[0] = threads

    return fill


def tune_fill(out, values, **options):
    dtype = str(out.dtype).removeprefix("torch.")
    configs = [
        {"threads": threads, "value": value, "dtype": dtype}
        for threads, value in zip([32, 64, 128], values, strict=False)
    ]
    arguments = out, torch.zeros(1, dtype=torch.int32, device="cuda")
    return list_drops(tune(configs, arguments, make_fill, **{"scratch": ["work"]} | options))


@pytest.mark.parametrize(
    ("dtype", "values", "options"),
    [
        (torch.float32, [1e-9, 1.00001e-9, 1.01e-9], {}),
        (torch.float32, [1.0, 1.01, 1.1], {"rtol": 0.02}),
        (torch.float32, [1.0, 1.5, 2.0], {"rtol": 0, "atol": 0.6}),
        (torch.float32, [float("nan"), float("nan"), 1.0], {}),
        (torch.bfloat16, [1.0, 1.02, 1.1], {}),
        (torch.float8_e4m3fn, [1.0, 1.125, 1.5], {}),
        (torch.int32, [10**6, 10**6, 10**6 + 1], {"rtol": 0.5}),
    ],
    ids=str,
)
def test_tolerances(gpu, dtype, values, options):
    out = torch.empty(128, dtype=dtype, device="cuda")
    assert tune_fill(out, values, **options) == [None, None, "values"]


def test_only_scratch_may_differ(gpu):
    assert tune_fill(torch.zeros(128, device="cuda"), [1.0, 1.0], scratch=[]) == [None, "values"]


@pytest.mark.parametrize("value", [3.0, 0.0])
def test_an_output_that_is_right_already_hides_nothing(gpu, value):
    out = torch.full([128], value, device="cuda")
    arguments = out, torch.zeros(1, dtype=torch.int32, device="cuda")
    configs = {"threads": [32], "value": [value], "skipped": [0, 1]}
    assert list_drops(tune(configs, arguments, make_fill)) == [None, "values"]
    assert (out == value).all()


def test_tensors_are_untouched_even_after_an_interruption(gpu):
    pool = torch.randn(3, 128, device="cuda:1")
    x, y = pool[0].detach().requires_grad_(), pool[1]
    before, version = pool.clone(), y._version

    def interrupt(kernel, arguments, restore):
        kernel(*arguments)
        assert not torch.equal(pool, before)
        restore()
        assert torch.equal(pool, before)
        kernel(*arguments)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tune(SIZES, (2.0, x, y, x), timer=interrupt, reference=axpy_in_pytorch)
    assert torch.equal(pool, before)
    assert y._version == version


def test_tensors_of_inference_mode(gpu):
    with torch.inference_mode():
        arguments = draw_arguments(100, "cuda")
    assert tune(SIZES, arguments).config == {"threads": 128}


def test_a_tensor_map(gpu):
    x, y = torch.randn(16, 64, device="cuda"), torch.zeros(8, 32, device="cuda")
    tiles = tirx_mlir.TensorMap(x, box=[8, 32])
    tuning = tune([{}], (tiles, y), lambda: fetch, reference=lambda _, y: y.copy_(x[8:, 32:]))
    assert str(tuning) == "no options: 32.0 us"
    with pytest.raises(tirx_mlir.Error, match="cannot save and restore what 'tiles' points to"):
        tune([{}], (tiles.address, y), lambda: fetch)


def test_tvmscript(gpu):
    from tiles.softmax import softmax

    def reference(x, y):
        y.copy_(x.softmax(1))

    arguments = torch.randn(8, 128, device="cuda"), torch.empty(8, 128, device="cuda")
    for from_cache in False, True:
        configs = {"rows": [4, 8], "columns": [128]}
        tuning = tune(configs, arguments, softmax, reference=reference)
        assert (list_drops(tuning), tuning.from_cache) == (["launch", None], from_cache)


def test_a_function_may_compile_for_itself(arguments):
    def make_kernel(flag):
        return tirx_mlir.compile(make_axpy(32), ptxas_options=[flag], defer_ptxas=True)

    configs = {"flag": ["--no-such-flag", "-O1"]}
    assert list_drops(tune(configs, arguments, make_kernel)) == ["compile", None]
    with pytest.raises(tirx_mlir.Error, match="options cannot apply"):
        tune(configs, arguments, make_kernel, fast_math=True)


def test_configs_compile_at_once(arguments, monkeypatch):
    all_started = threading.Barrier(3, timeout=60)

    def compile_together(program, **options):
        all_started.wait()
        return compile_alone(program, **options)

    compile_alone = _autotune.compile
    monkeypatch.setattr(_autotune, "compile", compile_together)
    assert list_drops(tune(SIZES, arguments, threads=3)) == [None] * 3


def test_a_hit_compiles_only_the_winner_and_launches_nothing(arguments, monkeypatch):
    timer, configs = mock.Mock(side_effect=prefer_wide), {"threads": [32, 128, 48]}
    first = tune(configs, arguments, timer=timer)
    assert (first.from_cache, timer.call_count) == (False, 2)
    monkeypatch.setattr(_autotune, "compile", compile := mock.Mock(side_effect=_autotune.compile))
    with mock.patch.object(tirx_mlir.Kernel, "__call__") as launch:
        second = tune(configs, (0.5, *draw_arguments(300, "cuda")[1:]), timer=timer)
    assert (compile.call_count, launch.call_count, timer.call_count) == (1, 0, 2)
    assert (second.from_cache, second.trials, second.config) == (True, first.trials, first.config)
    assert second.kernel.cubin == first.kernel.cubin


def tune_sizes():
    with tirx_mlir.simulated_gpu("sm_90a"):
        return tune(SIZES, draw_arguments(100, "cuda"), reference=axpy_in_pytorch)


def test_another_process_has_a_hit():
    first = tune_sizes()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        second = other.submit(tune_sizes).result()
    assert (first.from_cache, second.from_cache, second.trials) == (False, True, first.trials)
    assert second.kernel.cubin == first.kernel.cubin


def test_what_starts_a_new_search(tmp_path):
    def is_hit(n=64, offset=0, configs=({"threads": 32},), sms=None, **options):
        with tirx_mlir.simulated_gpu("sm_90a", sms=sms):
            x, y, out = (tensor[offset:] for tensor in draw_arguments(n + offset, "cuda")[1:])
            return tune(configs, (2.0, x, y, out), **options).from_cache

    assert [is_hit(cache=False), list(tmp_path.iterdir())] == [False, []]
    assert [is_hit(), is_hit()] == [False, True]
    changes = [
        {"n": 65},
        {"offset": 1},
        {"configs": [{"threads": 32}, {"threads": 64}]},
        {"make_kernel": lambda threads: make_axpy(threads, sign=-1)},
        {"sms": 7},
        {"fast_math": True},
        {"rtol": 0.1},
        {"reference": axpy_in_pytorch},
        {"reference": tirx_mlir.compile(make_axpy(32), arch="sm_90a")},
        {"reference": tirx_mlir.compile(make_axpy(64), arch="sm_90a")},
        {"timer": lambda *_: 1.0},
        {"cache": False},
    ]
    assert [change for change in changes if is_hit(**change)] == []
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes()[:-1])
    assert [is_hit(), is_hit()] == [False, True]


def test_a_fault_names_its_config(arguments, monkeypatch):
    def fault(kernel, arguments, restore):
        error = RuntimeError("CUDA error: an illegal memory access was encountered")
        patch.setattr(torch.cuda, "synchronize", mock.Mock(side_effect=error))
        torch.cuda.synchronize()

    expected = "config threads=32 faulted on the GPU.*illegal memory access"
    with monkeypatch.context() as patch, pytest.raises(tirx_mlir.Error, match=expected):
        tune(SIZES, arguments, timer=fault)


def test_the_events_enclose_only_the_launch(monkeypatch):
    log, milliseconds = [], itertools.chain([20.0] * 3, [9.0, 1.0, 2.0, 3.0, 4.0])
    with tirx_mlir.simulated_gpu("sm_86"), monkeypatch.context() as patch:
        timer = _gpu_timer.GPUTimer()
        assert timer._filler.nbytes >= 2 * torch.cuda.get_device_properties().L2_cache_size
        timer._filler = mock.Mock(sum=lambda: log.append("flush"))
        patch.setattr(torch.cuda.Event, "record", lambda _: log.append("event"))
        patch.setattr(torch.cuda.Event, "elapsed_time", lambda *_: next(milliseconds))
        assert timer(log.append, ["launch"], lambda: log.append("restore")) == 3000
    assert log == ["restore", "flush", "event", "launch", "event"] * 8


def test_the_whole_search_with_events(monkeypatch):
    """Only the refusal stands between this and a search on a real GPU."""
    monkeypatch.setattr(_autotune._simulated_gpu, "is_active", lambda: False)
    monkeypatch.setattr(_gpu_timer, "_MOST_RUNS", 5)
    with tirx_mlir.simulated_gpu("sm_86", check=True):
        tuning = check_tuning(n=100)
    assert tuning.trials[0].microseconds > 0


def test_nothing_is_timed_without_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(tirx_mlir.Error, match="there is no GPU"):
        tune(SIZES, draw_arguments(8, "cpu"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"timer": None}, "a simulated GPU cannot time a kernel"),
        ({"timer": lambda *_: float("nan")}, "a timer gives microseconds"),
        ({"configs": []}, "one or more dicts"),
        ({"configs": {"threads": 32}}, "must list the values"),
        ({"configs": {"threads": [1, 2]}}, r"every config\nthreads=1 \(build\)(.|\n)*threads=2"),
        ({"make_kernel": make_axpy(32)}, "a function that builds a program"),
        ({"reference": lambda a, x, y, out: a * x + y}, "the reference changes no tensor"),
        ({"scratch": ["a"]}, "scratch names 'a'"),
        ({"rtol": -1}, "rtol must be a number"),
        ({"threads": 0}, "threads must be an integer"),
        ({"arguments": [2.0, np.zeros(4)]}, "argument 2 is not one"),
        ({"arguments": [2.0]}, "needs tensors among the arguments"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(arguments, change, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        tune(**{"configs": [{"threads": 32}], "arguments": arguments} | change)
