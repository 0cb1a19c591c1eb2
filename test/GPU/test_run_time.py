import os
from pathlib import Path

import pytest
import torch
from run_time import comparison
from run_time.report import Report

pytestmark = pytest.mark.gpu


def test_at_production_shapes(packed, capsys):
    """Fails if a kernel faults or the cubins disagree. The times are only reported."""
    paths = sorted(packed.glob("workloads/*.json"))
    assert paths
    report = Report(torch.cuda.get_device_name())
    for path, outcome in comparison.measure_all(paths):
        report.add(*path.stem.split("."), outcome)
        # After every row, so that a run that is cut short leaves those that it has.
        if folder := os.environ.get("OUT"):
            Path(folder, "run-time.md").write_text(str(report), encoding="utf-8")
    with capsys.disabled():
        print(f"\n{report}")
    assert not report.failures
