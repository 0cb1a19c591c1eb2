"""Runs leaky_relu.mlir with tirx-run, on a GPU if there is one, and checks the result."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tirx_mlir

SOURCE = Path(__file__).with_name("leaky_relu.mlir")


def has_gpu() -> bool:
    try:
        tirx_mlir.compile(tirx_mlir.load(SOURCE))
    except tirx_mlir.Error:
        return False
    return True


def main() -> None:
    x = np.random.default_rng(0).normal(size=(4, 256)).astype(np.float32)
    options = [] if has_gpu() else ["--sim"]
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "x.npy"), x)
        np.save(Path(folder, "y.npy"), np.zeros_like(x))
        command = [sys.executable, "-m", "tirx_mlir", str(SOURCE.resolve()), *options]
        subprocess.run([*command, "x.npy", "y.npy", "0.125"], cwd=folder, check=True)
        y = np.load(Path(folder, "y.out.npy"))
    expected = np.where(x > 0, x, x / 8).reshape(4, 16, 16).transpose(0, 2, 1).reshape(4, 256)
    np.testing.assert_array_equal(y, expected)
    print(f"All {y.size} values from the {'simulator' if options else 'GPU'} equal NumPy's.")


if __name__ == "__main__":
    main()
