"""Runs the built tools."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TIRX_BUILD_DIR", ROOT / "build")) / "bin"


def run(tool, *arguments, stdin=None, check=True, **options):
    """Runs one of our tools, or a program on PATH. Any crash fails the test."""
    program = BIN / tool if tool.startswith("tirx-") else tool
    result = subprocess.run(
        [program, *arguments],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
        **options,
    )
    assert result.returncode in ((0,) if check else (0, 1)), result.stderr[:4000]
    return result


def compile_text(source, *flags, emit="ptx", arch="sm_100a", check=True):
    """Compiles MLIR or JSON text to a textual output."""
    return run(
        "tirx-compile", "-", f"--arch={arch}", f"--emit={emit}", *flags, stdin=source, check=check
    )


def assemble(source, *flags, arch="sm_100a", check=True):
    """Compiles MLIR or JSON text, and returns the process with a `cubin` attribute."""
    with tempfile.TemporaryDirectory() as directory:
        output = Path(directory, "kernel.cubin")
        flags = (*flags, "--resources", "-o", output)
        result = compile_text(source, *flags, emit="cubin", arch=arch, check=check)
        result.cubin = output.read_bytes() if output.exists() else None
    return result


def errors(stderr):
    """The (line, message) of each error."""
    return [(int(n), text) for n, text in re.findall(r"^.*?:(\d+):\d+: error: (.*)", stderr, re.M)]
