"""Inputs in NumPy, for the library kernels of the GPU bundle and of the tests that edit PTX.

TVM and the library are imported on use, since tests of `quick.py` take `Data` from here.
"""

from cases import attention, elementwise, gemm, recurrence, selection
from cases.case import CASES, Case

__all__ = ["CASES", "Case", "attention", "elementwise", "gemm", "recurrence", "selection"]
