from collections import defaultdict

import pytest


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


def pytest_terminal_summary(terminalreporter):
    """Prints what tests recorded as left out, under the reason for it."""
    notes = defaultdict(list)
    for report in terminalreporter.getreports("passed"):
        for heading, text in report.user_properties:
            notes[heading].append(text)
    for heading, texts in sorted(notes.items()):
        terminalreporter.section(f"{heading}: {len(texts)}", sep="-")
        terminalreporter.write_line(
            ("\n" if any(" " in text for text in texts) else " ").join(sorted(texts))
        )
