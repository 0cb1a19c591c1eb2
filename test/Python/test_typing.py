"""mypy, and so an editor, understands the builder, with the wrappers that the build generates."""

import os
import re
import subprocess
import sys

import tools

MISTAKES = """
from tirx_mlir import builder as T

def mistakes(x: T.Tensor) -> None:
    T.tile.copy(x)
    T.tile.copy(x, x, scope="block")
    T.tile.copy(x, x, cache="banana")
    T.tile.sum(x, 1.0)
    T.tile.mapp(x)
    reveal_type(T.ptx.ld.global_.L2__128B.v4)
"""


def test_the_tutorial_is_accepted_and_mistakes_are_not(tmp_path):
    page = (tools.ROOT / "docs" / "tutorial.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    (tmp_path / "tutorial.py").write_text("\n".join(blocks))
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    folders = [tools.BIN.parent / "python", tools.ROOT / "examples"]
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent"]
    command += [f"--cache-dir={tools.BIN.parent / 'mypy'}", "tutorial.py", "mistakes.py"]
    result = subprocess.run(
        [*command, *sorted((tools.ROOT / "examples" / "pipelined").glob("*.py"))],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": os.pathsep.join(map(str, folders))},
        capture_output=True,
        text=True,
    )
    refused = re.findall(r"^(\S+): error", result.stdout, re.M)
    assert refused == [f"mistakes.py:{line}" for line in range(5, 10)], result.stdout
    # A modifier that the instruction's class did not list would give a plain `Instruction`.
    assert 'Revealed type is "tirx_mlir.builder.ptx._ld"' in result.stdout
