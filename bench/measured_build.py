"""The build that is measured: the one whose Python package comes first on the path."""

import importlib.util
from pathlib import Path


def _find() -> Path:
    package = importlib.util.find_spec("tirx_mlir")
    if package is None or package.origin is None:
        raise SystemExit("tirx_mlir has not been built")
    return Path(package.origin).parents[2]


FOLDER = _find()
COMPILER = FOLDER / "bin" / "tirx-compile"
