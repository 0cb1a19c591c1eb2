import functools
from collections import defaultdict

import pytest
import tirx_mlir


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _every_kernel_is_checked():
    """A test that is about a plain run, or about a kernel with a race, passes `check=False`."""
    with pytest.MonkeyPatch.context() as patch:
        checked = functools.partialmethod(tirx_mlir.Kernel.simulate, check=True)
        patch.setattr(tirx_mlir.Kernel, "simulate", checked)
        yield


def pytest_terminal_summary(terminalreporter):
    """Prints what tests recorded as left out, under the reason for it."""
    notes = defaultdict(list)
    for report in terminalreporter.getreports("passed"):
        for heading, text in report.user_properties:
            notes[heading].append(text)
    for heading, texts in sorted(notes.items()):
        terminalreporter.section(f"{heading}: {len(texts)}", sep="-")
        # A long list would bury the failures, which are printed above it.
        if len(texts) > 50 and terminalreporter.verbosity < 0:
            terminalreporter.write_line("Pass -v to list them.")
            continue
        separator = "\n" if any(" " in text for text in texts) else " "
        terminalreporter.write_line(separator.join(sorted(texts)))
