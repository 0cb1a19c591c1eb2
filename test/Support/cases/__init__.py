"""Library kernels at small shapes, with seeded inputs that are valid for them.

TVM and the library are imported on use, since tests of `quick.py` take `Data` from here.
"""

from cases import attention, gemm, normalisation, quantisation, recurrence, selection
from cases.case import CASES, Case

__all__ = [
    "CASES",
    "Case",
    "attention",
    "gemm",
    "normalisation",
    "quantisation",
    "recurrence",
    "selection",
]
