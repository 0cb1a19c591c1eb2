"""Reads cubins with NVIDIA's tools."""

import importlib.metadata
import os
import re
import subprocess
import tempfile
from pathlib import Path


def _tool(name: str) -> Path:
    files = importlib.metadata.files(f"nvidia-cuda-{name}") or []
    return next(Path(file.locate()).resolve() for file in files if file.name == name)


def _dump(cubin: bytes, option: str) -> str:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        file.write(cubin)
        file.flush()
        environment = os.environ | {"NVDISASM_PATH": str(_tool("nvdisasm").parent)}
        return subprocess.check_output(
            [_tool("cuobjdump"), option, file.name], env=environment, text=True
        )


def sass(cubin: bytes) -> list[str]:
    """The machine instructions, without the padding after each kernel."""
    instructions = re.findall(r"^\s+/\*[0-9a-f]{4,}\*/\s+(.*?) ?;", _dump(cubin, "-sass"), re.M)
    return [text for text in instructions if text != "NOP"]


def usage(cubin: bytes, resource: str) -> int:
    """The most that a kernel uses of `resource`, such as REG or STACK."""
    return max(map(int, re.findall(rf"\b{resource}:(\d+)", _dump(cubin, "-res-usage"))))
