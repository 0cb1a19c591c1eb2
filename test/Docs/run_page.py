"""Runs the code blocks of one page in order, in the current folder.

A `text` block is what the block before it prints, where `...` stands for anything.
"""

import contextlib
import doctest
import io
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run_python(code, number, variables):
    # TVMScript and our diagnostics read the source from its file.
    path = Path(f"block{number}.py").absolute()
    path.write_text(code)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(code, path, "exec"), variables)
    return printed.getvalue()


def run_shell(code):
    if code.startswith("scripts/"):
        # These set up and run the tests, so one of them is running this.
        assert all(os.access(ROOT / line.split()[0], os.X_OK) for line in code.splitlines())
        return ""
    command = ["bash", "-euo", "pipefail", "-c", code]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout
    return result.stdout


def main(page):
    variables, printed = {"__name__": "__main__"}, ""
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)
    for number, (language, code) in enumerate(blocks):
        if language == "python":
            printed = run_python(code, number, variables)
        elif language == "sh":
            printed = run_shell(code)
        elif language == "text":
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(code, printed, flags), printed
        elif language in ("cmake", "cpp"):
            sources = (ROOT / "examples" / "linalg_compiler").iterdir()
            built = [" ".join(path.read_text().split()) for path in sources]
            assert any(" ".join(code.split()) in text for text in built), code
        else:
            # test_reference.py parses MLIR, and a block with no language is a diagram.
            assert language in ("mlir", ""), language


if __name__ == "__main__":
    main(Path(sys.argv[1]))
