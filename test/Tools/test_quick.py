"""The list of `scripts/test --quick` is current, and what it names imports without TVM."""

import re
import subprocess
import sys

import tools


def test_each_listed_path_gives_tests():
    code = "import quick; print(*quick.PATHS); print(*quick.EXCEPTIONS)"
    listed = tools.run(sys.executable, "-c", code, cwd=tools.ROOT / "test" / "Support").stdout
    paths, exceptions = (line.split() for line in listed.splitlines())
    command = [sys.executable, "-m", "pytest", "-p", "quick", "--collect-only", "-q"]
    result = subprocess.run(command, cwd=tools.ROOT, capture_output=True, text=True)
    collected = result.stdout
    assert result.returncode == 0, collected[-4000:] + result.stderr
    assert [path for path in paths if f"test/{path}" not in collected] == []
    for exception in exceptions:
        path, name = exception.split("::")
        assert re.search(rf"^def {name}\(", (tools.ROOT / "test" / path).read_text(), re.M)
        assert exception not in collected
