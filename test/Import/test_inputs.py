"""The JSON that the lit tests import is what TVM saves for their scripts."""

import sys
from pathlib import Path

import pytest

import tools

UPDATE = Path(__file__).with_name("update_inputs.py")
STANDALONE = str(tools.ROOT / ".venv-standalone" / "bin" / "python")


@pytest.mark.parametrize("python", [sys.executable, STANDALONE], ids=["tvm", "standalone"])
def test_no_input_is_stale(python):
    result = tools.run(python, UPDATE, "--check", check=False)
    assert result.returncode == 0, f"run {python} {UPDATE}\n{result.stdout}{result.stderr}"
