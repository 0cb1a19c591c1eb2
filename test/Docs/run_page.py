"""Runs the code blocks of one page in order, in the current folder.

A `text` block is what the block before it prints, where `...` stands for anything.

A block that opens with `python file=NAME` is saved under that name. After it, a block that opens
with `text without=WORD` is how that script's output ends when it fails for want of the lines that
hold WORD.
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


def run_python(code, path, variables):
    # TVMScript and our diagnostics read the source from its file.
    path.write_text(code)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(code, path, "exec"), variables)
    return printed.getvalue()


def run_without(word, path):
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(line for line in lines if word not in line))
    result = subprocess.run([sys.executable, path], capture_output=True, text=True)
    assert result.returncode == 1, result.stderr
    return result.stderr.replace(f"{path.parent}{os.sep}", "")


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
    variables, printed, script = {"__name__": "__main__"}, "", None
    blocks = re.findall(r"^```(\w*)([^\n]*)\n(.*?)^```", page.read_text(), re.M | re.S)
    for number, (language, words, code) in enumerate(blocks):
        options = dict(word.split("=") for word in words.split())
        if language == "python":
            script = Path(options.get("file", f"block{number}.py")).absolute()
            printed = run_python(code, script, variables)
        elif language == "sh":
            printed = run_shell(code)
        elif language == "text":
            if "without" in options:
                code, printed = f"...{code}", run_without(options["without"], script)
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
