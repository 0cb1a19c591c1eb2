"""How run times are taken, kept apart from faults, and reported."""

import contextlib
import os
import time
from functools import partial
from types import SimpleNamespace

import pytest
import test_run_time
import torch
from run_time import comparison, timing
from run_time.comparison import Times
from run_time.report import Report
from run_time.worker import Failure, Worker
from stand_ins import FakeCuda


def test_turns_alternate_and_only_launches_are_timed(monkeypatch):
    cuda, log = FakeCuda(), []
    monkeypatch.setattr(timing, "torch", SimpleNamespace(cuda=cuda))
    monkeypatch.setattr(timing, "WARM_UP_ROUNDS", 2)

    def taking(microseconds, letter):
        return partial(cuda.queue, partial(log.append, letter), microseconds)

    rivals = [[taking(3, "a")] * 2, [taking(5, "b")] * 2]
    times = timing.take_turns(rivals, rounds=2, reset=taking(100, "-"))
    assert "".join(log) == "-aa-bb-bb-aa" * 2
    assert times == [pytest.approx([3, 3]), pytest.approx([5, 5])]


def test_an_outlier_moves_neither_time_nor_spread():
    assert Times.summarise([2] * 9 + [500], [4] * 10) == (2, 4, 0)


@pytest.mark.parametrize(
    ("function", "argument", "seconds", "reason"),
    [
        (int, "x", 60, "ValueError: invalid literal for int() with base 10: 'x'"),
        (os._exit, 3, 60, "the process ended with status 3"),
        (time.sleep, 60, 0.1, "no answer in 0.1 s"),
    ],
)
def test_a_worker_is_replaced_only_after_a_failure(function, argument, seconds, reason):
    with Worker() as worker:
        before = worker.attempt(os.getpid, seconds=60)
        assert worker.attempt(os.getpid, seconds=60) == before
        assert worker.attempt(function, argument, seconds=seconds) == Failure(reason)
        after = worker.attempt(os.getpid, seconds=60)
    assert isinstance(after, int)
    assert after != before


def test_what_comes_after_the_deadline_is_not_started(monkeypatch):
    monkeypatch.setattr(comparison, "SECONDS_FOR_ALL", 0.5)
    outcomes = dict(comparison.measure_all([0.6, 60], time.sleep))
    assert outcomes == {0.6: None, 60: Failure("not reached in 0.5 s")}


def test_the_report():
    report = Report("an H100")
    report.add("fast", "small", Times(1, 8, 0.01))
    report.add("even", "small", Times(103, 100, 0))
    report.add("broken", "small", Failure("an illegal\naddress"))
    report.add("slow", "large", Times(200, 100, 0.02))
    assert str(report).splitlines()[2:] == [
        "| `fast` | `small` | 1.00 | 8.00 | 0.125 | 0.010 |",
        "| `even` | `small` | 103.00 | 100.00 | 1.030 | 0.000 |",
        "| `slow` | `large` | 200.00 | 100.00 | 2.000 | 0.020 |",
        "",
        "On an H100, the geometric mean of 3 ratios is 0.636. The goal is at most 1.00.",
        "",
        "Above 1.03:",
        "",
        "- `slow` at `large`: 2.000",
        "",
        "Not timed:",
        "",
        "- `broken` at `small`: an illegal address",
    ]


def test_a_fault_fails_the_run_but_leaves_the_other_figures(tmp_path, monkeypatch, capsys):
    outcomes = {"a.small": Failure("it faulted"), "b.large": Times(2, 1, 0)}
    (tmp_path / "workloads").mkdir()
    for stem in outcomes:
        (tmp_path / "workloads" / f"{stem}.json").touch()
    monkeypatch.setenv("OUT", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "an H100")
    monkeypatch.setattr(comparison, "measure_all", partial(map, lambda x: (x, outcomes[x.stem])))
    monkeypatch.setattr(capsys, "disabled", contextlib.nullcontext)
    with pytest.raises(AssertionError, match="it faulted"):
        test_run_time.test_at_production_shapes(tmp_path, capsys)
    written = (tmp_path / "run-time.md").read_text(encoding="utf-8")
    assert "| `b` | `large` | 2.00 | 1.00 | 2.000 |" in written
    assert written in capsys.readouterr().out
